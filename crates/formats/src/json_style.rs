use std::io::{Result, Write};

use serde::Serialize;
use serde_json::ser::{Formatter, Serializer};

/// Appends `value` as JSON on one line, spaced as a person would write it.
pub(crate) fn write_json(out: &mut Vec<u8>, value: &impl Serialize) {
    value.serialize(&mut Serializer::with_formatter(out, Spaced)).expect("records are plain data, written to memory");
}

pub(crate) fn to_json(value: &impl Serialize) -> String {
    let mut json = Vec::new();
    write_json(&mut json, value);
    String::from_utf8(json).expect("JSON is UTF-8")
}

struct Spaced;

impl Formatter for Spaced {
    /// The shortest digits that read back exactly, with no `.0` on whole numbers.
    fn write_f64<W: ?Sized + Write>(&mut self, out: &mut W, value: f64) -> Result<()> {
        if value == 0.0 {
            out.write_all(b"0")
        } else if let Some(thousandths) = whole_thousandths(value) {
            write_thousandths(out, thousandths)
        } else if value.abs() < 1e-9 {
            write!(out, "{value:e}")
        } else {
            write!(out, "{value}")
        }
    }

    fn begin_array_value<W: ?Sized + Write>(&mut self, out: &mut W, first: bool) -> Result<()> {
        out.write_all(if first { b"" } else { b", " })
    }

    fn begin_object_key<W: ?Sized + Write>(&mut self, out: &mut W, first: bool) -> Result<()> {
        self.begin_array_value(out, first)
    }

    fn begin_object_value<W: ?Sized + Write>(&mut self, out: &mut W) -> Result<()> {
        out.write_all(b": ")
    }
}

/// Most numbers are on a grid, and far quicker to write as integers.
fn whole_thousandths(value: f64) -> Option<i32> {
    let thousandths = (value * 1e3).round_ties_even() as i32;
    (f64::from(thousandths) / 1e3 == value).then_some(thousandths)
}

fn write_thousandths<W: ?Sized + Write>(out: &mut W, thousandths: i32) -> Result<()> {
    let (whole, rest) = (thousandths.unsigned_abs() / 1000, thousandths.unsigned_abs() % 1000);
    out.write_all(if thousandths < 0 { b"-" } else { b"" })?;
    Spaced.write_u32(out, whole)?;
    let digit = |place: u32| b'0' + (rest / place % 10) as u8;
    let length =
        [1000, 100, 10].into_iter().zip([0, 2, 3]).find(|(step, _)| rest.is_multiple_of(*step)).map_or(4, |it| it.1);
    out.write_all(&[b'.', digit(100), digit(10), digit(1)][..length])
}

#[cfg(test)]
mod tests {
    #[test]
    fn numbers_on_a_grid_are_written_as_any_other() {
        for thousandths in (-3000..3000).chain([i32::MIN, i32::MAX, 1_000_000_001]) {
            for value in [f64::from(thousandths) / 1e3, f64::from(thousandths) * 7.1] {
                assert_eq!(super::to_json(&value), value.to_string());
            }
        }
    }
}
