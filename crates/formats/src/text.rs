use std::borrow::Cow;

/// The text in a file, which is UTF-8 unless a byte-order mark says UTF-16. With it comes a note, if some bytes were neither.
pub(crate) fn decode(bytes: &[u8]) -> (Cow<'_, str>, Option<String>) {
    let (text, _, has_bad_bytes) = encoding_rs::UTF_8.decode(bytes);
    let note = has_bad_bytes.then(|| {
let line = line_at(text.as_bytes(), text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0));
format!("Some bytes are not UTF-8, the first on line {line}, and were replaced. Save the file as UTF-8 to keep those letters.")
});
    (text, note)
}

/// Why a text that could not be read may hold nothing that makes sense.
pub(crate) const HAS_ZERO_BYTES: &str = "it has zero bytes, so it is not text, or is UTF-16 without a byte-order mark";

pub(crate) fn has_zero_bytes(text: &str) -> bool {
    text.bytes().take(2).any(|byte| byte == 0)
}

/// Text from a file, cut short and kept to one line for a message.
pub(crate) fn quoted(text: &str) -> String {
    format!("\"{}\"", format!("{text:.120}").replace(char::is_control, " "))
}

/// The number, from one, of the line that holds byte `offset`.
pub(crate) fn line_at(bytes: &[u8], offset: usize) -> usize {
    1 + bytes.iter().take(offset).filter(|byte| **byte == b'\n').count()
}
