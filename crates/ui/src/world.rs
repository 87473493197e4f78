//! World Settings, in the inspector.

use blockyard_editor::{Editor, Slot};
use blockyard_level::World;
use blockyard_level::property::{Path, Section, Subject as _};
use egui::{RichText, Ui};

use crate::theme;
use crate::widgets::{Button, Fields, act, dropdown, heading, labelled_row, scrolling_rows};
use crate::{icons, properties};

pub(crate) fn show(ui: &mut Ui, editor: &mut Editor, fields: &mut Fields) {
    ui.horizontal(|ui| {
        ui.label(RichText::new(icons::GLOBE).font(theme::icon(15.0)).color(theme::palette(ui).accent));
        ui.label(RichText::new("World Settings").font(theme::bold(13.0)));
    });
    labelled_row(ui, "Camera", |ui| startup_camera(ui, editor));
    for (section, title) in [(Section::Sun, "Sun"), (Section::Sky, "Sky and air"), (Section::Player, "Player")] {
        heading(ui, title);
        for property in World::properties().filter(|property| property.section == section) {
            properties::row(ui, editor, fields, property, Slot::World(Path { property, part: None }));
        }
    }
}

fn startup_camera(ui: &mut Ui, editor: &mut Editor) {
    let present = editor.level().world().startup_camera;
    let name = |editor: &Editor, id: Option<_>| {
        id.and_then(|id| editor.level().get(id)).map_or("None".into(), |camera| camera.label())
    };
    let text = name(editor, present);
    let button = dropdown(ui, Button::new("Startup camera").text(&text).filled().row(""), |ui| {
        let options: Vec<_> = [None].into_iter().chain(editor.cameras().into_iter().map(Some)).collect();
        scrolling_rows(ui, &options, |ui, id| {
            if ui.add(Button::new(&name(editor, id)).on(id == present).row("")).clicked() {
                act(editor, |editor| editor.set_startup_camera(id));
            }
        });
    });
    button.on_hover_text("The startup camera. Play starts from it when there is no Player Start.");
}
