//! Numbers as people type them: `3*0.25`, `50cm`, `1,5`.

use blockyard_level::property::Unit;
use blockyard_level::{Notation, Outcome, Refusal, refuse, round_length};

const LENGTHS: &[(&str, f64)] =
    &[("mm", 0.001), ("cm", 0.01), ("km", 1000.0), ("m", 1.0), ("in", 0.0254), ("ft", 0.3048)];
const ANGLES: &[(&str, f64)] = &[("°", 1.0), ("deg", 1.0), ("rad", 180.0 / std::f64::consts::PI)];
/// Also bounds how deep the parser recurses.
const LONGEST: usize = 200;

/// Evaluates arithmetic with units, and gives metres or degrees. A bare number is in the unit of `notation`.
pub fn parse_number(text: &str, notation: impl Into<Notation>) -> Outcome<f64> {
    let Notation { unit, scale, suffix } = notation.into();
    if text.len() > LONGEST {
        refuse!("That is too long to be a number.");
    }
    let plain = text.to_lowercase().replace(',', ".").replace('−', "-").replace('×', "*");
    let (units, example) = match unit {
        Unit::Metres => (LENGTHS, "1.5, 3*0.25 or 50cm"),
        Unit::Degrees => (ANGLES, "45 or 90/4"),
        Unit::Speed => (&[("m/s", 1.0)][..], "5 or 10/2"),
        Unit::Seconds => (&[("ms", 0.001), ("s", 1.0)][..], "1.5 or 250ms"),
        Unit::Acceleration => (&[("m/s²", 1.0)][..], "20 or 2*9.8"),
        _ => (&[][..], "12 or 3*4"),
    };
    let own = matches!(suffix, " u" | " uu").then_some([("uu", 1.0), ("u", 1.0)]).into_iter().flatten();
    let units = units.iter().map(|(name, size)| (*name, size / scale)).chain(own).collect();
    let mut parser = Parser { rest: &plain, units };
    let value = parser.sum().map(|sum| sum * scale).filter(|_| parser.rest.trim().is_empty());
    let value = value.ok_or_else(|| Refusal(format!("\"{}\" is not a number. Try {example}.", text.trim())))?;
    if !value.is_finite() {
        refuse!("\"{}\" is not a finite number.", text.trim());
    }
    Ok(if value.abs() < 1e9 { round_length(value) } else { value })
}

struct Parser<'a> {
    rest: &'a str,
    units: Vec<(&'static str, f64)>,
}

impl Parser<'_> {
    fn take(&mut self, token: &str) -> bool {
        self.rest.trim_start().strip_prefix(token).map(|rest| self.rest = rest).is_some()
    }

    fn sum(&mut self) -> Option<f64> {
        let mut value = self.product()?;
        loop {
            match () {
                () if self.take("+") => value += self.product()?,
                () if self.take("-") => value -= self.product()?,
                () => return Some(value),
            }
        }
    }

    fn product(&mut self) -> Option<f64> {
        let mut value = self.factor()?;
        loop {
            match () {
                () if self.take("*") => value *= self.factor()?,
                () if self.take("/") => value /= self.factor()?,
                () => return Some(value),
            }
        }
    }

    fn factor(&mut self) -> Option<f64> {
        let value = match () {
            () if self.take("-") => return Some(-self.factor()?),
            () if self.take("+") => return self.factor(),
            () if self.take("(") => self.sum().filter(|_| self.take(")"))?,
            () => self.literal()?,
        };
        let units = self.units.clone();
        Some(value * units.iter().find(|(name, _)| self.take(name)).map_or(1.0, |(_, scale)| *scale))
    }

    /// The longest start of the text that reads as a number.
    fn literal(&mut self) -> Option<f64> {
        let text = self.rest.trim_start();
        let most = text.find(|letter: char| !letter.is_ascii_digit() && !".e+-".contains(letter)).unwrap_or(text.len());
        let (value, length) = (1..=most).rev().find_map(|length| Some((text[..length].parse().ok()?, length)))?;
        self.rest = &text[length..];
        Some(value)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn fields_take_arithmetic_units_and_a_decimal_comma() {
        for (text, metres) in [
            ("3*0.25", 0.75),
            ("50cm", 0.5),
            ("1,5", 1.5),
            (" 2 M - 30 cm ", 1.7),
            ("-(1+2)/4", -0.75),
            ("1e-3", 0.001),
            ("2-1-1", 0.0),
            (".1+.2", 0.3),
            ("(1+1)mm", 0.002),
        ] {
            assert_eq!(parse_number(text, Unit::Metres), Ok(metres), "{text}");
        }
        assert_eq!(parse_number("90°/4", Unit::Degrees), Ok(22.5));
    }

    #[test]
    fn what_is_not_a_finite_number_is_refused() {
        for text in
            ["", "abc", "1/0", "0/0", "1e999", "nan", "inf", "2+", "(1", "1.2.3", "45°", "1 2", &"(".repeat(9999)]
        {
            assert!(parse_number(text, Unit::Metres).is_err(), "{text}");
        }
    }
}
