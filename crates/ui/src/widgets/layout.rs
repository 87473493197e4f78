//! Labels, rows and lists.

use egui::{Align, Layout, RichText, Ui, vec2};

use crate::theme;
use crate::theme::{GAP, ROW, SMALL};
use crate::widgets::button::Button;

pub(crate) fn heading(ui: &mut Ui, text: &str) {
    ui.add_space(SMALL);
    ui.separator();
    ui.label(RichText::new(text).font(theme::bold(12.0)));
    ui.add_space(SMALL / 2.0);
}

/// A button that opens a list under it.
pub(crate) fn dropdown(ui: &mut Ui, button: Button, contents: impl FnOnce(&mut Ui)) -> egui::Response {
    let response = ui.add(button.opens_list());
    egui::Popup::menu(&response).show(|ui| {
        ui.set_width(response.rect.width().max(190.0) - GAP);
        ui.spacing_mut().item_spacing.y = 0.0;
        contents(ui);
    });
    response
}

/// The rows of a list that scrolls once it is long. Only those in view are laid out.
pub(crate) fn scrolling_rows<T: Copy>(ui: &mut Ui, items: &[T], row: impl FnMut(&mut Ui, T)) {
    scrolling_rows_of(ui, items, ROW, 14, row);
}

pub(crate) fn scrolling_rows_of<T: Copy>(
    ui: &mut Ui,
    items: &[T],
    row_height: f32,
    most_shown: usize,
    mut row: impl FnMut(&mut Ui, T),
) {
    let height = items.len().min(most_shown) as f32 * row_height;
    let scroll = egui::ScrollArea::vertical().max_height(height).min_scrolled_height(height);
    scroll.show_rows(ui, row_height, items.len(), |ui, rows| items[rows].iter().for_each(|item| row(ui, *item)));
}

pub(crate) fn note(ui: &mut Ui, text: impl Into<String>) {
    ui.add(egui::Label::new(RichText::new(text).size(12.0).weak()).wrap());
}

pub(crate) fn warning(ui: &mut Ui, text: impl Into<String>) {
    ui.add(egui::Label::new(RichText::new(text).size(12.0).color(theme::palette(ui).warning)).wrap());
}

/// A label in a column of one width, so that the controls beside labels line up.
pub(crate) fn labelled_row<T>(ui: &mut Ui, label: &str, contents: impl FnOnce(&mut Ui) -> T) -> T {
    const LABEL_WIDTH: f32 = 66.0;
    let row = ui.horizontal(|ui| {
        ui.allocate_ui_with_layout(vec2(LABEL_WIDTH, ROW), Layout::left_to_right(Align::Center), |ui| {
            ui.set_min_width(LABEL_WIDTH);
            ui.add(egui::Label::new(RichText::new(label).size(12.0).weak()).extend());
        });
        contents(ui)
    });
    row.inner
}

/// The width of each of `count` controls that share the rest of a row.
pub(crate) fn shared_width(ui: &Ui, count: usize) -> f32 {
    ((ui.available_width() + SMALL) / count as f32 - SMALL).floor().max(ROW)
}

/// `1 solid`, `1,130 solids`.
pub(crate) fn count(number: usize, one: &str, many: &str) -> String {
    let digits = number.to_string();
    let groups: Vec<_> = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
    format!("{} {}", groups.join(","), if number == 1 { one } else { many })
}
