use blockyard_geometry::{Body, Role};
use blockyard_level::{EntityId, Face};

/// How a body stands out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Style {
    pub selected: bool,
    pub primary: bool,
    pub selected_face: Option<Face>,
    /// Stays bright while [`crate::Frame::dimmed`] is set.
    pub in_focus: bool,
}

impl Style {
    /// The bits that `common.wgsl` names.
    pub(crate) fn bits(self, id: EntityId, body: &Body) -> u32 {
        let flags = [self.selected, self.primary, self.in_focus, body.role == Role::Marker];
        let flags: u32 = flags.into_iter().zip(0..).map(|(on, bit)| u32::from(on) << bit).sum();
        // Tells neighbours apart in the outline mask. Zero is the background.
        let tag = (id.0 % 255) as u32 + 1;
        let is_outline = matches!(body.role, Role::Cutter { .. } | Role::Picture(_));
        flags | face_bits(self.selected_face) << 4 | u32::from(is_outline) << 7 | tag << 8
    }
}

pub(crate) fn face_bits(face: Option<Face>) -> u32 {
    face.map_or(0, |face| face.index() as u32 + 1)
}
