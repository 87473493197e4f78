//! World Settings, in the inspector.

use blockyard_editor::{Editor, Slot};
use blockyard_level::property::{Path, Section, Subject as _};
use blockyard_level::{Units, World};
use egui::{RichText, Ui};

use crate::widgets::{Fields, heading};
use crate::{icons, properties, theme};

pub(crate) fn show(ui: &mut Ui, editor: &mut Editor, fields: &mut Fields) {
    ui.horizontal(|ui| {
        ui.label(RichText::new(icons::GLOBE).font(theme::icon(15.0)).color(theme::palette(ui).accent));
        ui.label(RichText::new("World Settings").font(theme::bold(13.0)));
    });
    let camera = ui.scope(|ui| rows(ui, editor, fields, Section::Identity)).response;
    camera.on_hover_text("The startup camera. Play starts from it when there is no Player Start.");
    for (section, title) in [
        (Section::Units, "Units"),
        (Section::Sun, "Sun"),
        (Section::Sky, "Sky and air"),
        (Section::Player, "Player"),
        (Section::Game, "Problems"),
    ] {
        heading(ui, title);
        rows(ui, editor, fields, section);
    }
}

fn rows(ui: &mut Ui, editor: &mut Editor, fields: &mut Fields, section: Section) {
    let is_quake = editor.level().world().units == Units::Quake;
    for property in
        World::properties().iter().filter(|it| it.section == section && (is_quake || it.path != "quake_scale"))
    {
        properties::row(ui, editor, fields, property, Slot::World(Path { property, part: None }));
    }
}
