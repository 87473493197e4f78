//! A link, with what is in it and what takes its room.

use blockyard_editor::Editor;
use blockyard_level::{Entity, Level};
use egui::{Event, Ui};

use crate::dialogs::Link;
use crate::dialogs::live::Together;
use crate::theme::{GAP, ROW};
use crate::widgets::{Button, Field, FieldEnd, Fields, count, heading, note, warning};
use crate::{HostCommand, Sharing, icons};

const MOST_SIZES: usize = 4;

pub(crate) struct Share {
    /// The link, or why there is none.
    pub(crate) link: Result<Link, String>,
    holds: String,
    left_out: Option<String>,
    sizes: Vec<(String, usize)>,

    /// Where the user has put the file, for a level that is too large.
    address: String,
    /// The `?src=` link to that.
    pub(crate) source: Link,
    pub(crate) together: Together,
}

impl Share {
    pub(crate) fn new(Sharing { link, level, left_out, sizes, relay }: Sharing) -> Self {
        let (holds, left_out) = (contents_of(&level), left_out.describe());
        Self {
            link: link.map(Link::new),
            holds,
            left_out,
            sizes,
            address: String::new(),
            source: Link::new(String::new()),
            together: Together::new(relay),
        }
    }

    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        editor: &mut Editor,
        fields: &mut Fields,
        commands: &mut Vec<HostCommand>,
    ) {
        // It must fit a window of 720 pixels with all that it may have to say.
        egui::ScrollArea::vertical()
            .max_height(ui.ctx().content_rect().height() * 0.74)
            .min_scrolled_height(ui.ctx().content_rect().height() * 0.74)
            .show(ui, |ui| match editor.company.reach.clone() {
                Some(reach) => {
                    self.together.show(ui, (editor, &reach), fields, commands);
                    heading(ui, "Or send a copy of it as it is now");
                    self.copy(ui, false, fields, commands);
                }
                None => {
                    self.copy(ui, true, fields, commands);
                    self.contents(ui);
                    self.together.offer(ui, editor, fields, commands);
                }
            });
    }

    fn copy(&mut self, ui: &mut Ui, is_primary: bool, fields: &mut Fields, commands: &mut Vec<HostCommand>) {
        match &mut self.link {
            Ok(link) => {
                ui.label("The whole level and your camera are inside the link, so no server ever sees them.");
                link.show(ui, "There, send the file instead.");
            }
            Err(reason) => warning(ui, &*reason),
        }
        ui.add_space(GAP);
        ui.horizontal(|ui| {
            self.link.iter().for_each(|link| link.copy_button(ui, is_primary, commands));
            if ui.add(Button::new("Download the File").icon(icons::ARROW_DOWN_TO_LINE).filled()).clicked() {
                commands.push(HostCommand::DownloadShared);
            }
        });
        if self.link.is_err() {
            self.offer_source_link(ui, fields, commands);
        }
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
                (self.address, self.source.is_copied) = (typed, None);
            }
            let is_keyed = !output.focused && ui.input(|input| input.events.contains(&Event::Copy));
            if ui.add(self.source.button().filled()).clicked()
                || is_keyed
                || matches!(output.end, Some(FieldEnd::Entered(_)))
            {
                commands.push(HostCommand::CopySourceLink(self.address.clone()));
            }
        });
    }
}

fn contents_of(level: &Level) -> String {
    let those = |is_one: fn(&Entity) -> bool| level.walk().filter(|entity| is_one(entity)).count();
    let is_other = |it: &Entity| {
        it.solid.is_none() && !it.has_assets() && it.components.is_some() && it.components().note.is_none()
    };
    let counts = [
        (level.solid_count(), "solid", "solids"),
        (those(|it| it.model.is_some()), "mesh", "meshes"),
        (those(|it| it.terrain.is_some()), "terrain", "terrains"),
        (those(|it| it.reference.is_some()), "reference image", "reference images"),
        (level.materials().textures().count(), "texture", "textures"),
        (level.prefabs().iter().count(), "prefab", "prefabs"),
        (those(|it| it.components().note.is_some()), "note with its author", "notes with their authors"),
        (those(is_other), "other object", "other objects"),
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
