use std::collections::BTreeMap;

use crate::components::data::Data;
use crate::file_size::{KEY_BYTES, number_bytes, text_bytes};
use crate::{Outcome, refuse};

/// Text, a number, true or false, or a list or an object of those.
pub type GameValue = serde_json::Value;

/// Free keys and values for the game.
pub type Properties = BTreeMap<String, GameValue>;

const DEEPEST: usize = 32;

impl Data for Properties {
    const KEY: &str = "properties";
    const LABEL: &str = "Properties";

    fn file_bytes(&self) -> u64 {
        KEY_BYTES + object_bytes(self.iter())
    }

    fn check(&self) -> Outcome {
        if self.contains_key("") {
            refuse!("a key of properties cannot be empty");
        }
        if self.values().any(|value| depth_of(value) > DEEPEST) {
            refuse!("a value of properties nests at most {DEEPEST} deep");
        }
        Ok(())
    }
}

fn depth_of(value: &GameValue) -> usize {
    let inner = value.as_array().into_iter().flatten().chain(value.as_object().into_iter().flat_map(|it| it.values()));
    inner.map(|inner| 1 + depth_of(inner)).max().unwrap_or(0)
}

fn object_bytes<'a>(rows: impl Iterator<Item = (&'a String, &'a GameValue)>) -> u64 {
    rows.map(|(key, value)| 6 + text_bytes(key) + value_bytes(value)).sum()
}

fn value_bytes(value: &GameValue) -> u64 {
    match value {
        GameValue::Null | GameValue::Bool(_) => 5,
        GameValue::Number(number) => number.as_f64().filter(|it| it.abs() < 1e15).map_or(310, number_bytes),
        GameValue::String(text) => 2 + text_bytes(text),
        GameValue::Array(items) => 2 + items.iter().map(|item| 2 + value_bytes(item)).sum::<u64>(),
        GameValue::Object(rows) => 2 + object_bytes(rows.iter()),
    }
}

/// What is typed as `100`, `false` or `["a"]` has that type, and anything else is text. Quotes make any of them text.
pub fn parse_game_value(typed: &str) -> GameValue {
    let is_exact = |value: &GameValue| value.as_f64().is_none_or(|number| number.abs() < 9e15) && !value.is_null();
    serde_json::from_str(typed).ok().filter(is_exact).unwrap_or_else(|| typed.into())
}

/// As [`parse_game_value`] reads it.
pub fn write_game_value(value: &GameValue) -> String {
    value.as_str().filter(|text| parse_game_value(text) == *value).map_or_else(|| value.to_string(), String::from)
}
