use blockyard_editor::Editor;
use egui::{RichText, Ui};

use crate::theme::{self, GAP, RADIUS, ROW};
use crate::widgets::{Button, Field, FieldEnd, Fields, action_button, count, note, paint_line};
use crate::{HostCommand, icons};

/// Several chat apps take no longer message than this.
const CHAT_LIMIT: usize = 2000;

pub(crate) struct Share {
    /// The link, or why there is none.
    link: Result<String, String>,
    copied: bool,
    /// Where the user has put the file, for a level that is too large.
    address: String,
}

impl Share {
    pub(crate) fn new(link: Result<String, String>) -> Self {
        Self { link, copied: false, address: String::new() }
    }

    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        editor: &mut Editor,
        fields: &mut Fields,
        commands: &mut Vec<HostCommand>,
    ) {
        let palette = theme::palette(ui);
        let warning = match &self.link {
            Ok(link) => {
                ui.label("The whole level and your camera are inside the link, so no server ever sees them.");
                ui.add_space(GAP);
                let (rect, _) =
                    ui.allocate_exact_size(egui::vec2(ui.available_width(), ROW + 4.0), egui::Sense::hover());
                ui.painter().rect_filled(rect, RADIUS, palette.control);
                paint_line(
                    ui,
                    rect.shrink2(egui::vec2(GAP, 0.0)),
                    link.chars().take(200).collect(),
                    theme::regular(12.0),
                    palette.weak,
                );
                note(ui, count(link.len(), "character", "characters"));
                (link.len() > CHAT_LIMIT)
                    .then_some("Some chat apps cut messages at 2,000 characters. There, send the file instead.")
            }
            Err(reason) => Some(reason.as_str()),
        };
        if let Some(warning) = warning {
            ui.label(RichText::new(warning).color(palette.warning));
        }
        ui.add_space(GAP);
        ui.horizontal(|ui| {
            if let Ok(link) = &self.link {
                let (text, icon) = if self.copied { ("Copied", icons::CHECK) } else { ("Copy Link", icons::COPY) };
                if ui.add(Button::new("Copy Link").text(text).icon(icon).primary().width(104.0)).clicked() {
                    ui.copy_text(link.clone());
                    self.copied = true;
                }
            }
            action_button(ui, editor, "file.download", |button| button.filled().text("Download the File"));
        });
        if self.link.is_err() {
            self.offer_source_link(ui, fields, commands);
        }
    }

    fn offer_source_link(&mut self, ui: &mut Ui, fields: &mut Fields, commands: &mut Vec<HostCommand>) {
        ui.add_space(GAP);
        ui.label("Or put that file on a web host, and send a ?src= link to it. The host must let other sites read the file (CORS).");
        ui.horizontal(|ui| {
            let field = Field::text(
                egui::Id::unique("file address"),
                "File address",
                &self.address,
                ui.available_width() - 112.0,
            );
            let output = Field { hint: "https://…/level.blockyard", ..field }.show(ui, fields);
            self.address = output.typed.unwrap_or(std::mem::take(&mut self.address));
            if ui.add(Button::new("Copy Link").icon(icons::COPY).filled().width(104.0)).clicked()
                || matches!(output.end, Some(FieldEnd::Entered(_)))
            {
                commands.push(HostCommand::CopySourceLink(self.address.clone()));
            }
        });
    }
}
