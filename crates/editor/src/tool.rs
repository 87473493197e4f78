use blockyard_level::ShapeKind;

use crate::OpeningKind;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tool {
    #[default]
    Select,
    Move,
    Rotate,
    Scale,
    Draw(ShapeKind),
    Pierce(OpeningKind),
    Sculpt,
    Ruler,
}

impl Tool {
    /// The name that scripts see.
    pub fn id(self) -> &'static str {
        match self {
            Self::Select => "select",
            Self::Move => "move",
            Self::Rotate => "rotate",
            Self::Scale => "scale",
            Self::Draw(ShapeKind::Block) => "draw",
            Self::Draw(kind) => kind.key(),
            Self::Pierce(OpeningKind::Door) => "door",
            Self::Pierce(OpeningKind::Window) => "window",
            Self::Sculpt => "sculpt",
            Self::Ruler => "ruler",
        }
    }
}
