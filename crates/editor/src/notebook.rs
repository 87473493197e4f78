use blockyard_level::LooseNote;

/// The notes that are not in the level.
#[derive(Default)]
pub struct Notebook {
    /// It has a place, and waits for its text.
    pub draft: Option<LooseNote>,
    /// Written in the viewer, or during Play.
    pub loose: Vec<LooseNote>,
    /// How many of those the latest link held.
    pub sent: usize,
}
