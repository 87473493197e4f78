use blockyard_level::{Notation, Refusal};

use crate::{Key, parse_number};

const LONGEST: usize = 40;

/// A number typed in the middle of a gesture, which then stands in for the pointer. It is read as a field's is.
#[derive(Clone, Debug)]
pub(crate) struct Typed {
    text: String,
    notation: Notation,
}

impl Typed {
    pub(crate) fn new(notation: Notation) -> Self {
        Self { text: String::new(), notation }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.text.is_empty()
    }

    pub(crate) fn clear(&mut self) {
        self.text.clear();
    }

    /// Says whether it took the key. Once a number has begun, no letter is a shortcut.
    pub(crate) fn take(&mut self, key: Key) -> bool {
        let letter = match key {
            Key::Char(first @ ('0'..='9' | '.' | ',' | '-' | '+' | '(')) => first,
            // In a gesture it is far more often Extrude, pressed too soon, than an exponent. So it must not read as one.
            Key::Char('E') if !self.text.is_empty() => '?',
            Key::Char(letter) if !self.text.is_empty() => letter.to_ascii_lowercase(),
            Key::Space if !self.text.is_empty() => ' ',
            Key::Backspace => {
                self.text.pop();
                return true;
            }
            _ => return false,
        };
        self.text.extend((self.text.len() < LONGEST).then_some(letter));
        true
    }

    /// Of as much as is a number, so that the preview stays while `3/4` is only `3/`.
    pub(crate) fn value(&self) -> Option<f64> {
        (1..=self.text.len()).rev().find_map(|length| parse_number(self.text.get(..length)?, self.notation).ok())
    }

    /// Why the whole of it is no number.
    pub(crate) fn refusal(&self) -> Option<Refusal> {
        parse_number(&self.text, self.notation).err().filter(|_| !self.text.is_empty())
    }

    /// What has been typed, or else `value`.
    pub(crate) fn text_or(&self, value: f64) -> String {
        if self.text.is_empty() { self.rounded(value) } else { self.text.clone() }
    }

    /// The same with its unit, and what a sum comes to.
    pub(crate) fn readout(&self, value: f64) -> String {
        let (text, suffix) = (self.text_or(value), self.notation.suffix);
        match parse_number(&text, self.notation) {
            Ok(_) if text.replace(',', ".").parse::<f64>().is_ok() => format!("{text}{suffix}"),
            Ok(sum) => format!("{text} = {}{suffix}", self.rounded(sum)),
            Err(_) => text,
        }
    }

    /// The readout, or in its place the start of why a value cannot be had.
    pub(crate) fn readout_unless(&self, value: f64, refusal: Option<&Refusal>) -> String {
        refusal.map_or_else(|| self.readout(value), |why| format!("{:.110}", why.0))
    }

    fn rounded(&self, value: f64) -> String {
        self.notation.number(if self.notation.scale == 1.0 { (value * 1e5).round() / 1e5 } else { value })
    }
}
