use blockyard_geometry::{Body, Collision, Role};
use blockyard_level::{EntityId, Face, FaceId, Side};

const SIDE_SHIFT: u32 = 4;
const NO_CAP: u32 = 1 << 17;
const AREA: u32 = 1 << 18;
const OWN_FACE_SHIFT: u32 = 19;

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
    pub(crate) fn bits(self, id: EntityId, body: &Body, has_alpha: bool) -> u32 {
        let flags = [self.selected, self.primary, self.in_focus, body.role == Role::Marker];
        let flags: u32 = flags.into_iter().zip(0..).map(|(on, bit)| u32::from(on) << bit).sum();
        // Tells neighbours apart in the outline mask. Zero is the background.
        let tag = (id.0 % 255) as u32 + 1;
        let is_outline = matches!(body.role, Role::Cutter { .. } | Role::Picture(_));
        let side = side_bits(self.selected_face.map(|face| face.side));
        let own_face = self.selected_face.filter(|face| face.id.own_index().is_some()).map_or(0, |face| face.id.0);
        // Water is no wall in a floor plan.
        let is_liquid = body.collision() == Collision::None && has_alpha;
        let kind = if body.role == Role::Area { AREA } else { NO_CAP * u32::from(is_liquid) };
        flags | kind | side << SIDE_SHIFT | u32::from(is_outline) << 7 | tag << 8 | own_face << OWN_FACE_SHIFT
    }
}

pub(crate) fn side_bits(side: Option<Side>) -> u32 {
    side.map_or(0, |side| side.index() as u32 + 1)
}

/// A shader knows faces only by their sides. So the id of a selected face that is less than a side goes in the style's
/// spare bits, and the body is baked with that side selected on that face's triangles alone.
pub(crate) fn selected_own_face(style: u32) -> Option<FaceId> {
    Some(FaceId(style >> OWN_FACE_SHIFT)).filter(|id| id.own_index().is_some())
}

pub(crate) fn style_on(style: u32, face: Option<Face>) -> u32 {
    let is_elsewhere = selected_own_face(style).is_some_and(|id| face.is_none_or(|face| face.id != id));
    style & !(u32::MAX << OWN_FACE_SHIFT) & !(if is_elsewhere { 7 << SIDE_SHIFT } else { 0 })
}
