/// What a map has no counterpart for.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Loss {
    Meshes,
    Unseen,
    Areas,
    Others,
    Switches,
    Respelled,
    Logic,
    Turns,
    Keys,
}
