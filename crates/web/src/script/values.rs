//! Values on their way to and from scripts.

use blockyard_editor::{Controls, Runtime, Selection};
use blockyard_level::limits::MAX_ID;
use blockyard_level::property::Value;
use blockyard_level::{EntityId, GameValue, Outcome, refuse};
use glam::{DVec2, DVec3};
use js_sys::Array;
use serde_json::json;
use wasm_bindgen::prelude::*;

pub(super) fn selection_json(selection: &Selection) -> serde_json::Value {
    json!({
        "ids": selection.ids().map(|id| id.0).collect::<Vec<_>>(),
        "primary": selection.primary().map(|id| id.0),
        "face": selection.side().map(|side| side.id()),
    "faceId": selection.face().map(|face| face.id.name()),
        "elements": selection.elements().map(|it| json!({ "kind": it.kind.name(), "count": it.count() })),
    })
}

pub(super) fn text(value: &JsValue, what: &str) -> Outcome<String> {
    value.as_string().map_or_else(|| refuse!("{what} must be a string."), Ok)
}

fn number(value: &JsValue) -> Outcome<f64> {
    value.as_f64().map_or_else(|| refuse!("A list of numbers must hold only numbers."), Ok)
}

pub(super) fn metres(value: &JsValue) -> Outcome<f64> {
    value.as_f64().filter(|it| it.is_finite()).map_or_else(|| refuse!("A height must be a finite number."), Ok)
}

pub(super) fn entity_id(value: &JsValue) -> Outcome<EntityId> {
    match value.as_f64() {
        Some(id) if id.fract() == 0.0 && (1.0..=MAX_ID as f64).contains(&id) => Ok(EntityId(id as u64)),
        _ => refuse!("An id must be a positive integer."),
    }
}

pub(super) fn list<T>(value: &JsValue, what: &str, item: fn(&JsValue) -> Outcome<T>) -> Outcome<Vec<T>> {
    match value.dyn_ref::<Array>() {
        Some(items) => items.iter().map(|value| item(&value)).collect(),
        None => refuse!("{what} must be an array."),
    }
}

pub(super) fn point(value: &JsValue) -> Outcome<DVec3> {
    match list(value, "A point", number)?[..] {
        [x, y, z] if DVec3::new(x, y, z).is_finite() => Ok(DVec3::new(x, y, z)),
        _ => refuse!("A point must be three finite numbers."),
    }
}

pub(super) fn page_place(value: &JsValue) -> Outcome<DVec2> {
    let part = |key: &str| js_sys::Reflect::get(value, &key.into()).ok()?.as_f64().filter(|part| part.is_finite());
    part("x")
        .zip(part("y"))
        .map_or_else(|| refuse!("A place on the page must have a finite x and y."), |at| Ok(at.into()))
}

pub(super) fn property_value(value: &JsValue) -> Outcome<Value> {
    let simple =
        value.as_bool().map(Value::Switch).or(value.as_f64().map(Value::Number)).or(value.as_string().map(Value::Text));
    simple.map_or_else(
        || list(value, "A value that is not a number, a string or a boolean", number).map(Value::Numbers),
        Ok,
    )
}

pub(super) fn game_value(value: &JsValue) -> Outcome<GameValue> {
    let parsed = || serde_json::from_str(&js_sys::JSON::stringify(value).ok()?.as_string()?).ok();
    match value.as_string().map(GameValue::String).or_else(parsed) {
        None | Some(GameValue::Null) => {
            refuse!("A value of properties must be something that JSON can hold, or null to remove it.")
        }
        Some(value) => Ok(value),
    }
}

/// What `advance` holds down, how far it turns first, and whether it clicks.
pub(super) fn play_inputs(value: &JsValue) -> Outcome<(Controls, DVec2, bool)> {
    const KEYS: [&str; 11] =
        ["forward", "back", "left", "right", "run", "jump", "crouch", "use", "click", "turn", "tilt"];
    let given = value.dyn_ref::<js_sys::Object>().map(js_sys::Object::keys).unwrap_or_default();
    if given.iter().any(|key| !KEYS.contains(&&*key.as_string().unwrap_or_default()))
        || !(value.is_object() || value.is_undefined())
    {
        refuse!("The inputs are an object with any of {}.", KEYS.join(", "));
    }
    let read = |key: &str| js_sys::Reflect::get(value, &key.into()).unwrap_or_default();
    let [forward, back, left, right, run, jump, crouch, uses, clicks, ..] = KEYS.map(|key| read(key).is_truthy());
    let turn = DVec2::from(
        ["turn", "tilt"].map(|key| read(key).as_f64().unwrap_or(if read(key).is_undefined() { 0.0 } else { f64::NAN })),
    );
    if !turn.abs().cmple(DVec2::splat(3600.0)).all() {
        refuse!("turn and tilt are degrees, from -3,600 to 3,600.");
    }
    let heading = DVec2::new(f64::from(right) - f64::from(left), f64::from(forward) - f64::from(back));
    Ok((Controls { heading, run, jump, crouch, uses }, turn, clicks))
}

pub(super) fn play_json(runtime: &Runtime) -> serde_json::Value {
    let variables = serde_json::Map::from_iter(runtime.variables().map(|(id, value)| (id.to_string(), value.into())));
    let events = runtime.journal().map(|it| json!({ "time": it.time, "source": it.source.map(|id| id.0), "event": it.event.key(), "wire": it.wire.map(|id| id.0) }));
    json!({ "time": runtime.time(), "walked": runtime.walked(), "variables": variables, "active": Vec::from_iter(runtime.active().map(|id| id.0)), "events": Vec::from_iter(events), "faults": runtime.faults() })
}
