//! Upper bounds on the bytes that values take in the level file.

/// Bytes that cover any key and the punctuation around it.
pub(crate) const KEY_BYTES: u64 = 20;

pub(crate) fn count_on<const N: usize>(switches: [bool; N]) -> u64 {
    switches.into_iter().map(u64::from).sum()
}

pub(crate) fn numbers_bytes<const N: usize>(values: [f64; N]) -> u64 {
    values.into_iter().map(|value| number_bytes(value) + 2).sum()
}

pub(crate) fn number_bytes(value: f64) -> u64 {
    let whole = match value.abs() {
        ..1e3 => 1 + count_on([value.abs() >= 10.0, value.abs() >= 100.0]),
        large => (large as u64).checked_ilog10().map_or(1, |digits| u64::from(digits) + 1),
    };
    let has_decimals = |scale: f64| (value * scale).round_ties_even() / scale == value;
    let decimals = match () {
        () if value.trunc() == value => 0,
        () if has_decimals(1e3) => 4,
        () if has_decimals(1e6) => 7,
        () => 28,
    };
    u64::from(value < 0.0) + whole + decimals
}

/// As JSON, with its escapes.
pub(crate) fn text_bytes(text: &str) -> u64 {
    text.bytes().map(|byte| if byte < b' ' { 6 } else { 1 + u64::from(byte == b'"' || byte == b'\\') }).sum()
}
