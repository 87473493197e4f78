use blockyard_editor::Pane;
use egui::{Pos2, Rect};
use glam::DVec2;

/// Where the viewport is in this pass.
#[derive(Clone, Copy)]
pub(crate) struct Placement {
    pub(crate) rect: Rect,
    /// Whether the pointer is on it, and not on something over it.
    pub(crate) hovered: bool,
    pub(crate) layer: egui::LayerId,
}

impl Placement {
    pub(crate) fn to_view(self, at: Pos2) -> DVec2 {
        DVec2::new((at.x - self.rect.left()).into(), (at.y - self.rect.top()).into())
    }

    pub(crate) fn rect_of(self, pane: &Pane) -> Rect {
        Rect::from_min_max(self.to_window(pane.corner), self.to_window(pane.corner + pane.view.size()))
    }

    pub(crate) fn to_window(self, at: DVec2) -> Pos2 {
        self.rect.min + egui::vec2(at.x as f32, at.y as f32)
    }
}
