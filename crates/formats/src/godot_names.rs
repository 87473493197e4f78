//! Godot's importer takes some endings of names as orders.

const HINTS: [&str; 13] = [
    "alpha",
    "col",
    "colonly",
    "convcol",
    "convcolonly",
    "navmesh",
    "noimp",
    "occ",
    "occonly",
    "rigid",
    "vcol",
    "vehicle",
    "wheel",
];
/// The signs that set a hint off, and those that Godot turns into an underscore first.
const JOINERS: [char; 8] = ['-', '_', '.', ':', '@', '/', '"', '%'];

/// The name with a space in place of whatever would make a hint of a word in it.
pub(crate) fn without_hints(name: &str) -> String {
    // It looks past a number at the end.
    let is_tail = |letter: char| letter.is_ascii_digit() || letter <= ' ' || JOINERS[1..].contains(&letter);
    let is_hint = |(at, sign): (usize, char)| {
        let rest = || name[at + 1..].chars().flat_map(char::to_lowercase);
        let follows = |hint: &&&str| rest().take(hint.len()).eq(hint.chars());
        let mut hints = HINTS.iter().filter(follows);
        (sign == '$' && hints.next().is_some())
            || (JOINERS.contains(&sign) && hints.any(|hint| rest().skip(hint.len()).all(is_tail)))
    };
    name.char_indices().map(|place| if is_hint(place) { ' ' } else { place.1 }).collect()
}
