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
