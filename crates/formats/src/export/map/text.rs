//! The lines of a Valve 220 map.

use std::io::Write as _;

use blockyard_level::quake::{MapTexture, to_units};
use glam::{DVec2, DVec3};

use crate::map_text::encode;

/// How a texture lies on one face, in the map's terms.
pub(super) struct Projection {
    pub(super) axes: [DVec3; 2],
    pub(super) offset: DVec2,
    pub(super) turn: f64,
    pub(super) scale: DVec2,
}

#[derive(Default)]
pub(super) struct Text(pub(super) Vec<u8>);

impl Text {
    pub(super) fn put(&mut self, text: &str) {
        encode(text, &mut self.0);
    }

    /// With a space after it, and never an exponent, which old compilers cannot read.
    fn number(&mut self, number: f64, per_unit: f64) {
        let number = if number.abs() < 1e6 { (number * per_unit).round() / per_unit + 0.0 } else { number };
        match number as i64 {
            whole if whole as f64 == number => self.0.extend(itoa::Buffer::new().format(whole).bytes()),
            _ => _ = write!(self.0, "{number}"),
        }
        self.0.push(b' ');
    }

    pub(super) fn numbers(&mut self, numbers: impl IntoIterator<Item = f64>) {
        self.put("( ");
        numbers.into_iter().for_each(|number| self.number(number, 1e9));
        self.put(") ");
    }

    /// The points are in map units, counter-clockwise from outside.
    pub(super) fn face(&mut self, [a, b, c]: [DVec3; 3], texture: &MapTexture, projection: &Projection) {
        [b, a, c].into_iter().for_each(|point| self.numbers(point.to_array()));
        self.put(&texture.name);
        for (axis, offset) in projection.axes.into_iter().zip(projection.offset.to_array()) {
            self.put(" [ ");
            to_units(axis, 1.0).to_array().into_iter().for_each(|part| self.number(part, 1e11));
            self.number(offset, 1e7);
            self.put("]");
        }
        self.put(" ");
        [projection.turn, projection.scale.x, projection.scale.y].into_iter().for_each(|it| self.number(it, 1e11));
        texture.flags.into_iter().flatten().for_each(|flag| _ = write!(self.0, "{flag} "));
        self.end_line();
    }

    /// In place of the space after the last number.
    pub(super) fn end_line(&mut self) {
        self.0.pop();
        self.0.push(b'\n');
    }
}
