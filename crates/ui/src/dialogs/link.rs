//! A link to be copied.

use egui::{Event, Role, Sense, Stroke, StrokeKind, Ui, WidgetInfo, vec2};

use crate::theme::{GAP, RADIUS, ROW, SMALL};
use crate::widgets::{Button, count, note, paint_line, warning};
use crate::{HostCommand, icons, keys, theme};

/// Several chat apps take no longer message than this.
const CHAT_LIMIT: usize = 2000;

pub(crate) struct Link {
    text: String,
    /// `None` until the browser has answered.
    pub(crate) is_copied: Option<bool>,
    is_selected: bool,
}

impl Link {
    pub(crate) fn new(text: String) -> Self {
        Self { text, is_copied: None, is_selected: false }
    }

    /// `instead` says what to do where it is too long.
    pub(super) fn show(&mut self, ui: &mut Ui, instead: &str) {
        ui.add_space(GAP);
        self.is_selected |= link_box(ui, &self.text, self.is_selected || self.is_copied == Some(false));
        note(ui, count(self.text.len(), "character", "characters"));
        if self.text.len() > CHAT_LIMIT {
            warning(ui, format!("Some chat apps cut messages at 2,000 characters. {instead}"));
        }
        if self.is_copied == Some(false) {
            let keys = blockyard_editor::Chord::parse("Ctrl+C").map(|chord| keys::chord_text(ui.ctx(), chord));
            warning(
                ui,
                format!("The browser did not allow copying. Press {} to copy the link.", keys.unwrap_or_default()),
            );
        }
    }

    pub(super) fn button(&self) -> Button<'static> {
        let (text, icon) =
            if self.is_copied == Some(true) { ("Copied", icons::CHECK) } else { ("Copy Link", icons::COPY) };
        Button::new(text).icon(icon).width(104.0)
    }

    pub(super) fn copy_button(&self, ui: &mut Ui, is_primary: bool, commands: &mut Vec<HostCommand>) {
        let is_keyed = ui.input(|input| input.events.iter().any(|it| matches!(it, Event::Copy | Event::Cut)));
        if ui.add(if is_primary { self.button().primary() } else { self.button().filled() }).clicked() || is_keyed {
            commands.push(HostCommand::CopyLink(self.text.clone()));
        }
    }
}

/// A link may be a million characters, so only its start is drawn and it is selected whole. Says whether it was pressed.
fn link_box(ui: &mut Ui, link: &str, is_selected: bool) -> bool {
    let palette = theme::palette(ui);
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), ROW + 4.0), Sense::click_and_drag());
    response.widget_info(|| WidgetInfo::selected(Role::TextInput, true, is_selected, "Link"));
    let outline = if is_selected { Stroke::new(1.0, palette.accent) } else { Stroke::NONE };
    ui.painter().rect(rect, RADIUS, palette.control, outline, StrokeKind::Inside);
    let line = rect.shrink2(vec2(GAP, SMALL + 2.0));
    if is_selected {
        ui.painter().rect_filled(line, 0, ui.visuals().selection.bg_fill);
    }
    let ink = if is_selected { palette.text } else { palette.weak };
    paint_line(ui, line, link.chars().take(200).collect(), theme::regular(12.0), ink);
    let response = response.on_hover_cursor(egui::CursorIcon::Text);
    response.is_pointer_button_down_on() || response.clicked() || response.has_focus()
}
