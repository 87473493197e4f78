//! Lengths and names as people read them.

use glam::DVec3;

/// Rounds a computed length to a micrometre, so that files do not fill with float noise.
pub fn round_length(metres: f64) -> f64 {
    // Adding zero turns a negative zero into a positive one.
    (metres * 1e6).round() / 1e6 + 0.0
}

pub fn round_lengths(metres: DVec3) -> DVec3 {
    metres.map(round_length)
}

/// A number for people to read: at most six decimals and no trailing zeros.
pub fn format_number(value: f64) -> String {
    if value.abs() < 1e15 { round_length(value).to_string() } else { format!("{value:e}") }
}

pub fn format_size(size: DVec3) -> String {
    format!("{} m", size.to_array().map(format_number).join(" × "))
}

/// A name cut short and kept to one line, unless it is blank.
pub fn short_label(name: &str) -> Option<String> {
    const LONGEST: usize = 80;
    let mut letters = name.chars().map(|letter| if letter.is_control() { ' ' } else { letter });
    let mut label: String = letters.by_ref().take(LONGEST).collect();
    label.extend(letters.next().map(|_| '…'));
    (!name.trim().is_empty()).then_some(label)
}
