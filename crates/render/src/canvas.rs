//! What the renderer keeps for each view.

use crate::Frame;
use crate::passes::Inputs;
use crate::targets::Targets;

#[derive(Default)]
pub(crate) struct Canvas {
    pub(crate) targets: Option<Targets>,
    /// `None` once the targets or the materials have changed.
    pub(crate) inputs: Option<Inputs>,
    /// What the output and the occlusion show, each with the revision that it was drawn at.
    pub(crate) drawn: Option<(Frame, u64)>,
    pub(crate) occluded: Option<(Frame, u64)>,
}
