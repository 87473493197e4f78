//! The text of a map's keys. The games read bytes, and one with its high bit set is a letter of their own font.

use std::borrow::Cow;

/// Where those letters are kept, as later engines keep them.
const PRIVATE_USE: u32 = 0xE000;

/// Says under which game's rules the map's editor opens it. It is kept among the keys of `worldspawn`.
pub(crate) const GAME: &str = "// Game";

/// The same, where only its textures and its primitives tell.
pub(crate) const LIKELY_GAME: &str = "// Likely game";
/// Comes before the number of each earlier value of a key that stands more than once.
pub(crate) const REPEAT: char = '\n';

/// Loses no byte.
pub(crate) fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let (text, None) = crate::text::decode(bytes) else {
        let letter = |byte: &u8| char::from_u32(PRIVATE_USE + u32::from(*byte));
        let chunks = bytes.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(bytes).utf8_chunks();
        return chunks
            .flat_map(|chunk| chunk.valid().chars().chain(chunk.invalid().iter().filter_map(letter)))
            .collect::<String>()
            .into();
    };
    text
}

pub(crate) fn encode(text: &str, out: &mut Vec<u8>) {
    for letter in text.chars() {
        match u32::from(letter).checked_sub(PRIVATE_USE) {
            Some(byte @ 0x80..=0xFF) => out.push(byte as u8),
            _ => out.extend(letter.encode_utf8(&mut [0; 4]).bytes()),
        }
    }
}

/// What stands between quotes at the start of `rest`, once the first is passed. A backslash escapes a quote, unless it ends a Windows path.
pub(crate) fn spelling_in(rest: &str) -> Option<&str> {
    let mut is_in_quotation = false;
    let mut is_escaped = |at: usize| {
        let (on_line, next) = (rest[at + 1..].trim_start_matches([' ', '\t']), rest[at + 1..].trim_start());
        let ends_path =
            on_line.starts_with(['\n', '\r', '}', '/']) && (next.is_empty() || next.starts_with(['"', '{', '}', '/']));
        is_in_quotation = !is_in_quotation;
        rest[..at].ends_with('\\') && (!ends_path || !is_in_quotation)
    };
    Some(&rest[..rest.match_indices('"').map(|(at, _)| at).find(|at| !is_escaped(*at))?])
}

pub(crate) fn value_of(spelling: &str) -> String {
    spelling.replace("\\\"", "\"").replace("\r\n", "\n")
}

/// A spelling that no reader can take for more than one value. Not all of them know an escaped quote.
pub(crate) fn spell(value: &str) -> String {
    let mut text =
        value.replace("\r\n", "\n").replace(['\n', '\r'], "\\n").replace('"', "'").replace(['\0', '\u{1A}'], " ");
    if text.ends_with('\\') {
        text.replace_range(text.len() - 1.., "/");
    }
    text
}
