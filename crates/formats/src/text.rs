use std::borrow::Cow;

use crate::ReadError;

/// The text in a file, however it was saved: UTF-8 or UTF-16, with or without a byte-order mark.
/// Bytes that are not UTF-8 are refused, because guessing a code page would garble names unseen.
pub(crate) fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, ReadError> {
    match bytes {
        [0xEF, 0xBB, 0xBF, rest @ ..] => utf8(rest),
        [0xFF, 0xFE, rest @ ..] => utf16(rest, u16::from_le_bytes),
        [0xFE, 0xFF, rest @ ..] => utf16(rest, u16::from_be_bytes),
        // Each format starts with an ASCII character, so a zero byte beside it gives UTF-16 away.
        [1..=127, 0, ..] => utf16(bytes, u16::from_le_bytes),
        [0, 1..=127, ..] => utf16(bytes, u16::from_be_bytes),
        _ => utf8(bytes),
    }
}

/// As [`decode`], for formats that name no encoding: what is not UTF-8 or UTF-16 is taken as Latin-1.
pub(crate) fn decode_any(bytes: &[u8]) -> Cow<'_, str> {
    decode(bytes).unwrap_or_else(|_| {
        Cow::Owned(bytes.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(bytes).iter().copied().map(char::from).collect())
    })
}

/// Text from a file, cut short and kept to one line for a message.
pub(crate) fn quoted(text: &str) -> String {
    format!("\"{}\"", format!("{text:.120}").replace(char::is_control, " "))
}

fn utf8(bytes: &[u8]) -> Result<Cow<'_, str>, ReadError> {
    str::from_utf8(bytes).map(Cow::Borrowed).map_err(|error| {
        if !bytes.trim_ascii_start().starts_with(b"{") {
            return ReadError::NotALevel("it is not a text file".into());
        }
        let line = line_at(bytes, error.valid_up_to());
        ReadError::invalid(format!("Line {line}"), "the text is not UTF-8 or UTF-16; save it as UTF-8")
    })
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<Cow<'_, str>, ReadError> {
    let (pairs, odd_byte) = bytes.as_chunks();
    let text: Result<String, _> = char::decode_utf16(pairs.iter().copied().map(unit)).collect();
    let text = text.ok().filter(|_| odd_byte.is_empty());
    text.map(Cow::Owned).ok_or_else(|| ReadError::NotALevel("it starts as UTF-16 text but does not go on so".into()))
}

/// The number, from one, of the line that holds byte `offset`.
pub(crate) fn line_at(bytes: &[u8], offset: usize) -> usize {
    1 + bytes.iter().take(offset).filter(|byte| **byte == b'\n').count()
}
