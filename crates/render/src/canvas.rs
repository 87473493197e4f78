//! What the renderer keeps for each view.

use crate::Frame;
use crate::passes::Inputs;
use crate::targets::Targets;

/// The textures of one size of picture.
pub(crate) struct Sheet {
    pub(crate) targets: Targets,
    pub(crate) inputs: Inputs,
    /// The revision of the textures that `inputs` binds.
    pub(crate) bound: u64,
    /// What its occlusion shows, with the revision that it was drawn at.
    pub(crate) occluded: Option<(Frame, u64)>,
}

#[derive(Default)]
pub(crate) struct Canvas {
    /// The sharp one, and the one for drafts.
    pub(crate) sheets: [Option<Sheet>; 2],
    pub(crate) is_draft: bool,
    /// What it shows, with the revision that it was drawn at.
    pub(crate) drawn: Option<(Frame, u64)>,
    /// Some lamps in it are still without their shadows.
    pub(crate) is_behind: bool,
}
