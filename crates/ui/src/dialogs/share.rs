//! A link, with what is in it and what takes its room.

use blockyard_level::{Entity, Level};
use egui::{Event, RichText, Role, Sense, Stroke, StrokeKind, Ui, WidgetInfo, vec2};

use crate::theme::{GAP, RADIUS, ROW, SMALL};
use crate::widgets::{Button, Field, FieldEnd, Fields, count, heading, note, paint_line};
use crate::{HostCommand, Sharing, icons, keys, theme};

/// Several chat apps take no longer message than this.
const CHAT_LIMIT: usize = 2000;
const MOST_SIZES: usize = 4;

pub(crate) struct Share {
    /// The link, or why there is none.
    link: Result<String, String>,
    holds: String,
    left_out: Option<String>,
    sizes: Vec<(String, usize)>,
    /// `None` until the browser has answered.
    pub(crate) is_copied: Option<bool>,
    is_selected: bool,
    /// Where the user has put the file, for a level that is too large.
    address: String,
}

impl Share {
    pub(crate) fn new(Sharing { link, level, left_out, sizes }: Sharing) -> Self {
        let (holds, left_out) = (contents_of(&level), left_out.describe());
        Self { link, holds, left_out, sizes, is_copied: None, is_selected: false, address: String::new() }
    }

    pub(super) fn show(&mut self, ui: &mut Ui, fields: &mut Fields, commands: &mut Vec<HostCommand>) {
        let palette = theme::palette(ui);
        let warning = match &self.link {
            Ok(link) => {
                ui.label("The whole level and your camera are inside the link, so no server ever sees them.");
                ui.add_space(GAP);
                self.is_selected |= link_box(ui, link, self.is_selected || self.is_copied == Some(false));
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
                let is_keyed = ui.input(|input| input.events.iter().any(|it| matches!(it, Event::Copy | Event::Cut)));
                if ui.add(self.copy_button().primary()).clicked() || is_keyed {
                    commands.push(HostCommand::CopyLink(link.clone()));
                }
            }
            if ui.add(Button::new("Download the File").icon(icons::ARROW_DOWN_TO_LINE).filled()).clicked() {
                commands.push(HostCommand::DownloadShared);
            }
        });
        if self.link.is_err() {
            self.offer_source_link(ui, fields, commands);
        }
        if self.is_copied == Some(false) {
            let keys = blockyard_editor::Chord::parse("Ctrl+C").map(|chord| keys::chord_text(ui.ctx(), chord));
            let text =
                format!("The browser did not allow copying. Press {} to copy the link.", keys.unwrap_or_default());
            ui.label(RichText::new(text).color(palette.warning));
        }
        self.contents(ui);
    }

    fn copy_button(&self) -> Button<'static> {
        let (text, icon) =
            if self.is_copied == Some(true) { ("Copied", icons::CHECK) } else { ("Copy Link", icons::COPY) };
        Button::new(text).icon(icon).width(104.0)
    }

    fn contents(&self, ui: &mut Ui) {
        heading(ui, "What is in it");
        ui.label(&self.holds);
        if let Some(left_out) = &self.left_out {
            note(ui, format!("Left out: {left_out}."));
        }
        if self.sizes.len() > 1 || self.link.is_err() {
            heading(ui, "What takes the room");
            let all: usize = self.sizes.iter().map(|(_, size)| size).sum();
            let rest = self.sizes.get(MOST_SIZES..).filter(|rest| !rest.is_empty());
            let rest = rest.map(|rest| (format!("{} more", rest.len()), rest.iter().map(|(_, size)| size).sum()));
            for (name, size) in self.sizes.iter().take(MOST_SIZES).chain(&rest) {
                let detail = format!(
                    "{} · {}%",
                    count(size.div_ceil(1000), "KB", "KB"),
                    (100 * *size as u64 + all as u64 / 2) / all as u64
                );
                egui::Sides::new().shrink_left().truncate().height(ROW - GAP).show(
                    ui,
                    |ui| ui.label(name),
                    |ui| ui.weak(detail),
                );
            }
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
            if let Some(typed) = output.typed {
                (self.address, self.is_copied) = (typed, None);
            }
            let is_keyed = !output.focused && ui.input(|input| input.events.contains(&Event::Copy));
            if ui.add(self.copy_button().filled()).clicked()
                || is_keyed
                || matches!(output.end, Some(FieldEnd::Entered(_)))
            {
                commands.push(HostCommand::CopySourceLink(self.address.clone()));
            }
        });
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

fn contents_of(level: &Level) -> String {
    let those = |is_one: fn(&Entity) -> bool| level.walk().filter(|entity| is_one(entity)).count();
    let is_other = |it: &Entity| it.solid.is_none() && !it.has_assets() && it.components.is_some();
    let counts = [
        (level.solid_count(), "solid", "solids"),
        (those(|it| it.model.is_some()), "mesh", "meshes"),
        (those(|it| it.terrain.is_some()), "terrain", "terrains"),
        (those(|it| it.reference.is_some()), "reference image", "reference images"),
        (level.materials().textures().count(), "texture", "textures"),
        (level.prefabs().iter().count(), "prefab", "prefabs"),
        (those(is_other), "light or marker", "lights and markers"),
    ];
    let named =
        counts.into_iter().filter(|(number, ..)| *number > 0).map(|(number, one, many)| count(number, one, many));
    let list = Vec::from_iter(named).join(", ");
    let hidden = level.walk().filter(|it| it.group.is_none() && level.lineage(it.id).any(|it| it.hidden)).count();
    match (list.is_empty(), hidden) {
        (true, _) => "The level's name and World Settings.".into(),
        (_, 0) => format!("{list}, with all names and properties."),
        _ => format!(
            "{list}, with all names and properties. The reader can show {}.",
            count(hidden, "hidden object", "hidden objects")
        ),
    }
}
