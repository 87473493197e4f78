use egui::Ui;

use crate::theme::ROW;

/// A list that scrolls once it would take more than half the window.
pub(super) fn list(ui: &Ui, rows: usize) -> egui::ScrollArea {
    list_of(ui, rows, ROW)
}

pub(super) fn list_of(ui: &Ui, rows: usize, row_height: f32) -> egui::ScrollArea {
    let height =
        (rows as f32 * (row_height + ui.spacing().item_spacing.y)).min(ui.ctx().content_rect().height() * 0.55);
    egui::ScrollArea::vertical().max_height(height).min_scrolled_height(height).auto_shrink(false)
}
