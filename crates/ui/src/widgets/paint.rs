use egui::{Ui, vec2};

use crate::theme::GAP;

pub(crate) const WHOLE_TEXTURE: egui::Rect = egui::Rect::from_min_max(egui::Pos2::ZERO, egui::pos2(1.0, 1.0));

/// Draws one line from the left of `rect`, cut short with an ellipsis if it must be.
pub(crate) fn paint_line(ui: &Ui, rect: egui::Rect, text: String, font: egui::FontId, colour: egui::Color32) {
    let mut job = egui::text::LayoutJob::simple_singleline(text, font, colour);
    job.wrap = egui::text::TextWrapping::truncate_at_width(rect.width().max(GAP));
    let galley = ui.painter().layout_job(job);
    ui.painter().galley(rect.left_center() - vec2(0.0, galley.size().y / 2.0), galley, colour);
}
