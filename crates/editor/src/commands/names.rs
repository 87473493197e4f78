//! Telling assets of one name apart.

/// `name`, with a number after it if it is `taken`.
pub(crate) fn free_name<'a>(name: &str, taken: impl Iterator<Item = &'a str>) -> String {
    let taken = rustc_hash::FxHashSet::from_iter(taken);
    let mut names = (1..).map(|copy| if copy == 1 { name.into() } else { format!("{name} {copy}") });
    names.find(|name: &String| name.is_empty() || !taken.contains(&**name)).unwrap_or_default()
}

/// Whether [`free_name`] may have made `own` of `name`.
pub(crate) fn stands_for(own: &str, name: &str) -> bool {
    own == name || own.rsplit_once(' ').is_some_and(|(stem, number)| stem == name && number.parse::<u32>().is_ok())
}
