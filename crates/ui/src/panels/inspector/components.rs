//! The inspector's section for each component that the selection has, and the list that adds others.

use std::sync::Arc;

use blockyard_editor::{Editor, Slot, edit_game_property, give_class, set_property};
use blockyard_level::property::{Path, Section, Subject as _, Value};
use blockyard_level::{Component, Entity, EntityId, GameValue, parse_game_value, write_game_value};
use egui::{Id, RichText, Ui};
use rustc_hash::FxHashMap;

use crate::panels::inspector::class;
use crate::theme::{GAP, ROW, SMALL};
use crate::widgets::{Button, Field, Fields, act, dropdown, note};
use crate::{icons, properties, theme};

/// More rows than this are edited through the file or a script.
const MOST_ROWS: usize = 100;

/// Whether all of the selection has a component, and whether any of it does.
pub(super) fn presence(editor: &Editor, component: Component) -> (bool, bool) {
    if component == Component::Class {
        let has = |id| editor.level().get(id).is_some_and(|it| it.class().is_some());
        return (editor.selection().ids().take(500).all(has), editor.selection().ids().take(500).any(has));
    }
    let shared = Path::parse(component.key()).ok().and_then(|path| editor.shared_value(path));
    shared.map_or((false, false), |it| {
        (!it.mixed && it.value == Value::Switch(true), it.mixed || it.value == Value::Switch(true))
    })
}

fn set(editor: &mut Editor, component: Component, on: bool) {
    act(editor, |editor| match component {
        Component::Class => give_class(editor, ""),
        _ => set_property(editor, Slot::Selection(Path::parse(component.key())?), &Value::Switch(on)),
    });
}

pub(crate) fn sections(ui: &mut Ui, editor: &mut Editor, fields: &mut Fields, of_logic: bool) {
    for component in Component::all().filter(|it| it.is_logic() == of_logic) {
        let (all, any) = presence(editor, component);
        // What its class has fields for is shown there.
        if !any
            || (component == Component::Properties
                && editor.selection().only().is_none()
                && presence(editor, Component::Class).0)
        {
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
            (Component::Class, _) => class::section(ui, editor, fields),
            (Component::Properties, Some(id)) => game_properties(ui, editor, fields, id),
            (Component::Properties, None) => note(ui, "Select one object to edit its keys and values."),
            (Component::Area, _) => note(ui, "Its name shows in the plan and in Play. A material changes its tint."),
            (Component::Route, id) => match id.and_then(|id| editor.survey.route(Some(id))) {
                Some(Ok(route)) => note(ui, blockyard_editor::describe_route(editor, route)),
                Some(Err(refusal)) => note(ui, &refusal.0),
                None => note(ui, "It goes by the stops under it."),
            },
            (Component::Trigger, _) => note(ui, "It is neither drawn nor solid in Play."),
            (Component::Pickup, _) => note(ui, "It vanishes on touch."),
            (Component::Checkpoint, _) => note(ui, "Once it is touched, the player respawns here."),
            (Component::Hazard, _) => note(ui, "Touching it respawns the player."),
            (Component::Ladder, _) => note(ui, "Walking into it climbs it."),
            (Component::Wire, None) => note(ui, "Select one wire to edit it."),
            _ => registered(ui, editor, fields, component),
        }
    }
}

fn registered(ui: &mut Ui, editor: &mut Editor, fields: &mut Fields, component: Component) {
    let is = |path: &str, value: Value| {
        Path::parse(path)
            .ok()
            .and_then(|path| editor.shared_value(path))
            .is_some_and(|it| !it.mixed && it.value == value)
    };
    let has_no_route = is("mover.route", Value::Reference(None));
    let is_idle = |path| match path {
        "light.angle" => is("light.kind", Value::Text("point".into())),
        "mover.axis" | "mover.pivot" | "mover.two_way" => is("mover.turn", Value::Number(0.0)),
        "mover.route" | "mover.speed" => has_no_route,
        "mover.translation" | "mover.turn" | "mover.duration" | "mover.easing" | "mover.wait" | "mover.reversed" => {
            !has_no_route && editor.selection().len() == 1
        }
        "mover.fits" => is("mover.fits", Value::Switch(false)),
        "enemy.route" | "enemy.speed" => is("enemy.route", Value::Reference(None)),
        _ => false,
    };
    let shown = Vec::from_iter(
        Entity::properties().iter().filter(|it| it.section == Section::Component(component.key()) && !is_idle(it.path)),
    );
    shown.into_iter().for_each(|property| {
        properties::row(ui, editor, fields, property, Slot::Selection(Path { property, part: None }))
    });
}

pub(crate) fn adder(ui: &mut Ui, editor: &mut Editor) {
    ui.add_space(GAP);
    dropdown(ui, Button::new("Add Component").icon(icons::PLUS).filled().row(""), |ui| {
        additions(ui, editor, false);
        crate::menus::submenu(ui, "Logic", |ui| additions(ui, editor, true));
        if let Some(source) = editor.selection().only() {
            crate::menus::submenu(ui, "Wire To", |ui| super::wires::new_wires(ui, editor, source));
        }
        if !presence(editor, Component::Class).0 {
            crate::menus::submenu(ui, "Game Entity", |ui| class::class_rows(ui, editor));
        }
    });
}

fn additions(ui: &mut Ui, editor: &mut Editor, of_logic: bool) {
    // Each of these comes from a tool of its own.
    let is_added = |it: &Component| {
        !matches!(
            it,
            Component::Measurement
                | Component::Class
                | Component::Wire
                | Component::Waypoint
                | Component::Note
                | Component::Route
                | Component::Stop
        )
    };
    for component in Component::all().filter(|it| is_added(it) && it.diagram().is_none() && it.is_logic() == of_logic) {
        let button = Button::new(component.label()).icon(icons::of_component(component)).row("");
        if ui
            .add_enabled(!presence(editor, component).0, button)
            .on_disabled_hover_text("The selection has this already.")
            .clicked()
        {
            set(editor, component, true);
        }
    }
}

/// The number of each row, which its fields keep when its key changes or it ceases to be the new one.
#[derive(Clone, Default)]
struct RowNumbers {
    by_key: FxHashMap<String, u64>,
    next: u64,
}

fn game_properties(ui: &mut Ui, editor: &mut Editor, fields: &mut Fields, id: EntityId) {
    let Some(entity) = editor.level().get(id).cloned() else { return };
    let Some(rows) = &entity.components().properties else { return };
    let (width, memory) = (((ui.available_width() - ROW) / 2.0 - SMALL).floor(), Id::unique("game properties"));
    let mut numbers: RowNumbers = ui.data(|data| data.get_temp(memory)).unwrap_or_default();
    numbers.by_key.retain(|key, _| rows.contains_key(key));
    let typed = class::shared_fields(editor);
    let has_control = |key: &str| {
        (key == "classname" && entity.components().class.is_some()) || typed.iter().any(|field| field.key == key)
    };
    for row in rows.iter().filter(|(key, _)| !has_control(key)).take(MOST_ROWS).map(Some).chain([None]) {
        let known = row.and_then(|(key, _)| numbers.by_key.get(key).copied());
        let number = known.unwrap_or(numbers.next);
        let key = ui.horizontal(|ui| game_property(ui, editor, fields, &entity, row, (number, width))).inner;
        if let Some(key) = key {
            numbers.next += u64::from(known.is_none());
            numbers.by_key.insert(key, number);
        }
    }
    ui.data_mut(|data| data.insert_temp(memory, numbers));
    if rows.len() > MOST_ROWS {
        note(ui, format!("{} more are not shown.", rows.len() - MOST_ROWS));
    }
}

/// One row, or with `None` the new one. Gives the key that it now has.
fn game_property(
    ui: &mut Ui,
    editor: &mut Editor,
    fields: &mut Fields,
    entity: &Arc<Entity>,
    row: Option<(&String, &GameValue)>,
    (number, width): (u64, f32),
) -> Option<String> {
    let (id, mut key) = (entity.id, row.map(|(key, _)| key.clone()));
    let rows = || entity.components().properties.iter().flatten();
    // A value that is typed before its key is kept under a stand-in.
    let spare =
        (1..).map(|number| format!("key{number}")).find(|name| rows().all(|(key, _)| key != name)).unwrap_or_default();
    let labels = row
        .map_or(["New key".into(), "New value".into()], |(key, _)| [format!("Key {key}"), format!("Value of {key}")]);
    let [key_id, value_id] = [0, 1].map(|column| Id::unique(("game property", id, number, column)));

    let (old, owner) = (key.clone(), entity.clone());
    let rename = move |editor: &mut Editor, new: &str| {
        let value = owner.components().properties.as_ref().and_then(|rows| rows.get(old.as_deref().unwrap_or(new)));
        edit_game_property(editor, id, old.as_deref(), Some((new, value.cloned().unwrap_or("".into()))))
    };
    let field = Field::text(key_id, &labels[0], row.map_or("", |(key, _)| key), width);
    let has = |editor: &Editor, key: &String| {
        editor.level().get(id).and_then(|it| it.components().properties.as_ref()).is_some_and(|it| it.contains_key(key))
    };
    let entered =
        (Field { hint: if row.is_some() { "Key" } else { "New key" }, ..field }).edit(ui, fields, editor, rename);
    let goes_on = entered.is_some() && ui.input(|input| input.key_pressed(egui::Key::Enter));
    if let Some(new) = entered {
        key = key.filter(|old| has(editor, old)).or(Some(new));
    }

    let text = row.map(|(_, value)| write_game_value(value)).unwrap_or_default();
    let (field, own) = (Field::text(value_id, &labels[1], &text, width), key.clone().unwrap_or(spare.clone()));
    let set = move |editor: &mut Editor, value: &str| {
        edit_game_property(editor, id, None, Some((&own, parse_game_value(value))))
    };
    if (Field { hint: "Value", ..field }).edit(ui, fields, editor, set).is_some() {
        key.get_or_insert(spare);
    }
    // Only now, or the value would also take the letters that came in this frame.
    if goes_on {
        ui.memory_mut(|memory| memory.request_focus(value_id));
    }
    if let Some((key, _)) = row
        && ui.add(Button::new(&format!("Remove {key}")).icon(icons::MINUS).text("")).clicked()
    {
        act(editor, |editor| edit_game_property(editor, id, Some(key), None));
    }
    key
}
