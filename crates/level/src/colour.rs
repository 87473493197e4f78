use std::fmt;

use crate::{Outcome, refuse};

/// Red, green and blue in sRGB, written as `#rrggbb`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Colour(pub [u8; 3]);

impl Colour {
    pub const WHITE: Self = Self([255; 3]);

    pub const fn from_hex(hex: u32) -> Self {
        Self([(hex >> 16) as u8, (hex >> 8) as u8, hex as u8])
    }

    /// From light, as glTF gives it. Each part is kept between zero and one.
    pub fn from_linear(parts: [f64; 3]) -> Self {
        let encode = |it: f64| if it <= 0.003_130_8 { it * 12.92 } else { 1.055 * it.powf(1.0 / 2.4) - 0.055 };
        Self::from_shares(parts.map(encode))
    }

    /// From sRGB parts between zero and one.
    pub fn from_shares(parts: [f64; 3]) -> Self {
        Self(parts.map(|part| (part * 255.0).round() as u8))
    }

    pub fn shares(self) -> [f64; 3] {
        self.0.map(|part| f64::from(part) / 255.0)
    }

    pub fn to_linear(self) -> [f64; 3] {
        self.shares().map(|it| if it <= 0.040_45 { it / 12.92 } else { ((it + 0.055) / 1.055).powf(2.4) })
    }

    /// Also reads `#rgb`, and either form without its sign.
    pub fn parse(text: &str) -> Outcome<Self> {
        let digits = text.trim().trim_start_matches('#');
        let hex = u32::from_str_radix(digits, 16).ok().filter(|_| !digits.starts_with('+'));
        match (hex, digits.len()) {
            (Some(hex), 6) => Ok(Self::from_hex(hex)),
            (Some(hex), 3) => Ok(Self([8, 4, 0].map(|shift| (hex >> shift & 15) as u8 * 17))),
            _ => refuse!("colour must be written as #rrggbb"),
        }
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "#{:02x}{:02x}{:02x}", self.0[0], self.0[1], self.0[2])
    }
}
