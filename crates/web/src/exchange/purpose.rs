use blockyard_editor::ImagePurpose;
use glam::DVec2;

/// Why files were brought.
#[derive(Clone, Copy, Default)]
pub(crate) enum Purpose {
    /// Each becomes a new level, models and maps too.
    #[default]
    Open,
    Import,
    /// With the open level.
    Compare,
    /// A backup of the library.
    Restore,
    Image(ImagePurpose),
    /// Levels are opened, models are imported, and images go where they were let go.
    Drop(Destination),
}

/// Where an image from the user is to go.
#[derive(Clone, Copy)]
pub(crate) struct Destination {
    pub(crate) purpose: ImagePurpose,
    /// In the viewport.
    pub(crate) at: Option<DVec2>,
}
