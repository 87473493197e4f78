use blockyard_level::format_number;

use crate::Key;

/// A number typed in the middle of a gesture, which then stands in for the pointer.
#[derive(Clone, Debug, Default)]
pub(crate) struct Typed {
    digits: String,
    negative: bool,
}

impl Typed {
    /// Says whether the key was one for typing a number.
    pub(crate) fn take(&mut self, key: Key) -> bool {
        const LONGEST: usize = 12;
        match key {
            Key::Char(digit @ '0'..='9') => self.digits.extend((self.digits.len() < LONGEST).then_some(digit)),
            Key::Char('.' | ',') => self.digits.extend((!self.digits.contains('.')).then_some('.')),
            Key::Char('-') => self.negative = !self.negative,
            Key::Backspace => self.negative &= self.digits.pop().is_some(),
            _ => return false,
        }
        true
    }

    pub(crate) fn value(&self) -> Option<f64> {
        let magnitude = format!("0{}", self.digits).parse::<f64>().ok().filter(|_| !self.digits.is_empty())?;
        Some(if self.negative { -magnitude } else { magnitude })
    }

    /// What has been typed, or else `value`.
    pub(crate) fn text_or(&self, value: f64) -> String {
        match self.value() {
            Some(_) => format!("{}{}", if self.negative { "-" } else { "" }, self.digits),
            None => format_number((value * 1e5).round() / 1e5),
        }
    }
}
