//! The page of a sequence, a track or some clips.

use blockyard_editor::{Editor, Slot, set_clip_property};
use blockyard_level::property::{Kind, Path, Section, Subject as _};
use blockyard_level::{Clip, Component, Entity, EntityId};
use egui::Ui;

use crate::properties;
use crate::widgets::{Button, Fields, act, dropdown, heading, labelled_row, run, warning};

fn is_idle(clip: &Clip, target: Option<&Entity>, path: &str) -> bool {
    let kind = target.and_then(|it| it.driven_path(&clip.property)).map(|it| it.property.kind);
    match path {
        "clip.translation" => clip.translation.is_none(),
        "clip.rotation_degrees" => clip.degrees.is_none(),
        "clip.value" => kind.is_none_or(|it| it == Kind::Colour),
        "clip.colour" => kind != Some(Kind::Colour),
        "clip.view" => !clip.view && target.is_none_or(|it| it.components().camera.is_none()),
        _ => false,
    }
}

fn changes(ui: &mut Ui, editor: &mut Editor, clip: &Clip, target: Option<&Entity>) {
    let options = Vec::from_iter(
        [(String::new(), "Nothing".into())].into_iter().chain(target.into_iter().flat_map(Entity::driven_paths)),
    );
    let present = options.iter().find(|it| it.0 == clip.property).map_or(&clip.property, |it| &it.1);
    labelled_row(ui, "Changes", |ui| {
        dropdown(ui, Button::new("Changes").text(present).filled().row(""), |ui| {
            for (path, label) in &options {
                if ui.add(Button::new(label).on(label == present).row("")).clicked() {
                    act(editor, |editor| set_clip_property(editor, path));
                }
            }
        })
    });
}

/// A click on a row selects the track first, and then its clips.
fn track_of_row(editor: &Editor) -> Option<EntityId> {
    let first = editor
        .selection()
        .ids()
        .next()
        .filter(|id| editor.level().get(*id).is_some_and(|it| it.components().track.is_some()))?;
    editor.selection().primary().filter(|last| *last != first && editor.level().is_within(*last, first)).map(|_| first)
}

pub(super) fn page(ui: &mut Ui, editor: &mut Editor, fields: &mut Fields, primary: &Entity, role: Component) {
    if let Some(track) = track_of_row(editor) {
        heading(ui, "Track");
        for path in ["name", "track.target"].into_iter().filter_map(|it| Path::parse(it).ok()) {
            properties::row(ui, editor, fields, path.property, Slot::Entity(track, path));
        }
        return editor
            .level()
            .get(track)
            .and_then(|it| editor.level().fault_of(it))
            .into_iter()
            .for_each(|fault| warning(ui, fault));
    }
    let (target, clip) = (editor.level().target_of(primary.id).cloned(), primary.components().clip.as_ref());
    for property in
        Entity::properties().iter().filter(|it| it.path == "name" || it.section == Section::Component(role.key()))
    {
        match clip {
            Some(clip) if is_idle(clip, target.as_ref(), property.path) => {}
            Some(clip) if property.path == "clip.property" => changes(ui, editor, clip, target.as_ref()),
            _ => properties::row(ui, editor, fields, property, Slot::Selection(Path { property, part: None })),
        }
    }
    editor.level().fault_of(primary).into_iter().for_each(|fault| warning(ui, fault));
    if role == Component::Sequence
        && ui.add(Button::new("Show Timeline").icon(crate::icons::CHART_GANTT).filled().row("")).clicked()
    {
        run(editor, "logic.show");
    }
}
