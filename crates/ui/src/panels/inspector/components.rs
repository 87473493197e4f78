//! The inspector's section for each component that the selection has, and the list that adds others.

use blockyard_editor::{Editor, Slot, edit_game_property, set_property};
use blockyard_level::property::{Path, Section, Subject as _, Value};
use blockyard_level::{Component, Entity, EntityId};
use egui::{Id, RichText, Ui};

use crate::theme::{GAP, ROW, SMALL};
use crate::widgets::{Button, Field, Fields, act, dropdown, note};
use crate::{icons, properties, theme};

/// More rows than this are edited through the file or a script.
const MOST_ROWS: usize = 100;

/// Whether all of the selection has a component, and whether any of it does.
fn presence(editor: &Editor, component: Component) -> (bool, bool) {
    let shared = Path::parse(component.key()).ok().and_then(|path| editor.shared_value(path));
    shared.map_or((false, false), |it| {
        (!it.mixed && it.value == Value::Switch(true), it.mixed || it.value == Value::Switch(true))
    })
}

fn set(editor: &mut Editor, component: Component, on: bool) {
    act(editor, |editor| set_property(editor, Slot::Selection(Path::parse(component.key())?), &Value::Switch(on)));
}

pub(crate) fn sections(ui: &mut Ui, editor: &mut Editor, fields: &mut Fields) {
    for component in Component::all() {
        let (all, any) = presence(editor, component);
        if !any {
            continue;
        }
        ui.add_space(SMALL);
        ui.separator();
        ui.horizontal(|ui| {
            ui.label(RichText::new(icons::of_component(component)).font(theme::icon(13.0)));
            ui.label(RichText::new(component.label()).font(theme::bold(12.0)));
            ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                let label = format!("Remove {}", component.label());
                if ui.add(Button::new(&label).icon(icons::X).text("")).on_hover_text(&label).clicked() {
                    set(editor, component, false);
                }
            });
        });
        match (component, editor.selection().only()) {
            _ if !all => note(ui, "Only some of the selection has this."),
            (Component::Properties, Some(id)) => game_properties(ui, editor, fields, id),
            (Component::Properties, None) => note(ui, "Select one object to edit its keys and values."),
            (Component::PlayerStart, _) => note(ui, "Play begins here, facing the arrow."),
            _ => registered(ui, editor, fields, component),
        }
    }
}

fn registered(ui: &mut Ui, editor: &mut Editor, fields: &mut Fields, component: Component) {
    let kind = Path::parse("light.kind").ok().and_then(|path| editor.shared_value(path));
    let is_point = kind.is_some_and(|kind| !kind.mixed && kind.value == Value::Text("point".into()));
    let shown = Entity::properties()
        .iter()
        .filter(|it| it.section == Section::Component(component.key()) && !(is_point && it.path == "light.angle"));
    shown.for_each(|property| {
        properties::row(ui, editor, fields, property, Slot::Selection(Path { property, part: None }))
    });
}

pub(crate) fn adder(ui: &mut Ui, editor: &mut Editor) {
    ui.add_space(GAP);
    dropdown(ui, Button::new("Add Component").icon(icons::PLUS).filled().row(""), |ui| {
        for component in Component::all() {
            let button = Button::new(component.label()).icon(icons::of_component(component)).row("");
            if ui
                .add_enabled(!presence(editor, component).0, button)
                .on_disabled_hover_text("The selection has this already.")
                .clicked()
            {
                set(editor, component, true);
            }
        }
    });
}

fn game_properties(ui: &mut Ui, editor: &mut Editor, fields: &mut Fields, id: EntityId) {
    let Some(entity) = editor.level().get(id).cloned() else { return };
    let Some(rows) = &entity.components().properties else { return };
    let width = ((ui.available_width() - ROW) / 2.0 - SMALL).floor();
    for (key, value) in rows.iter().take(MOST_ROWS) {
        ui.horizontal(|ui| {
            for (column, label, hint) in [(0, format!("Key {key}"), "Key"), (1, format!("Value of {key}"), "Value")] {
                let row = [key.clone(), value.clone()];
                let field = Field { hint, ..Field::text(Id::unique((id, &*label)), &label, &row[column], width) };
                field.edit(ui, fields, editor, move |editor, text| {
                    let new = if column == 0 { (text, &*row[1]) } else { (&*row[0], text) };
                    edit_game_property(editor, id, Some(&row[0]), Some(new))
                });
            }
            if ui.add(Button::new(&format!("Remove {key}")).icon(icons::MINUS).text("")).clicked() {
                act(editor, |editor| edit_game_property(editor, id, Some(key), None));
            }
        });
    }
    let (field, owner) = (Field::text(Id::unique((id, "New key")), "New key", "", width), entity.clone());
    let add = move |editor: &mut Editor, key: &str| {
        let value = owner.components().properties.as_ref().and_then(|rows| rows.get(key));
        edit_game_property(editor, id, None, Some((key, value.map_or("", String::as_str))))
    };
    if let Some(key) = (Field { hint: "New key", ..field }).edit(ui, fields, editor, add) {
        ui.memory_mut(|memory| memory.request_focus(Id::unique((id, &*format!("Value of {key}")))));
    }
    if rows.len() > MOST_ROWS {
        note(ui, format!("{} more are not shown.", rows.len() - MOST_ROWS));
    }
}
