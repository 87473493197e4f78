//! The lines of an OBJ or MTL file.

/// Each statement with its line number. Continued lines are joined.
pub(super) fn statements(text: &str) -> impl Iterator<Item = (u32, std::borrow::Cow<'_, str>)> {
    let mut lines = text.split(if text.contains('\n') { '\n' } else { '\r' }).map(str::trim).zip(1..);
    std::iter::from_fn(move || {
        let (first, number) = lines.next()?;
        let mut line = std::borrow::Cow::from(first);
        while line.ends_with('\\') && !line.starts_with('#') {
            line.to_mut().pop();
            line.to_mut().extend([" ", lines.next().map_or("", |(next, _)| next)]);
        }
        Some((number, line))
    })
}

/// A statement's keyword, and the rest of it without a comment. A name may have a `#` inside it.
pub(super) fn split_statement(line: &str) -> (&str, &str) {
    let (keyword, rest) = line.split_once(|letter: char| letter.is_ascii_whitespace()).unwrap_or((line, ""));
    let is_named = matches!(keyword, "o" | "g" | "usemtl" | "newmtl" | "mtllib" | "map_Kd" | "map_Ke" | "map_d");
    // Windows writes a number that is not finite as `1.#IND`.
    let is_comment = |at: &usize| match is_named {
        true => rest[..*at].ends_with([' ', '\t']) && !rest[at + 1..].starts_with(char::is_numeric),
        false => !rest[..*at].ends_with("1."),
    };
    (keyword, rest[..rest.match_indices('#').map(|(at, _)| at).find(is_comment).unwrap_or(rest.len())].trim())
}
