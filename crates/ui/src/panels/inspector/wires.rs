//! An entity's wires out and in as sentences, and the page of one wire.

use blockyard_editor::{Editor, Slot, connect, set_property, set_wire_target};
use blockyard_level::property::{Path, Value};
use blockyard_level::{Component, Components, Entity, EntityId, Level, Outcome, Wire, WireAction};
use egui::Ui;

use crate::theme::GAP;
use crate::widgets::{
    Button, Fields, act, dropdown, heading, labelled_row, note, paragraph_button, scrolling_rows, warning,
};
use crate::{icons, properties};

const MOST_LISTED: usize = 40;

fn select(editor: &mut Editor, id: EntityId) {
    act(editor, |editor| editor.select(&[id]));
}

/// A row that wraps, and selects its wire.
fn sentence(ui: &mut Ui, editor: &mut Editor, id: EntityId, text: String) {
    let fault = editor.level().get(id).and_then(|it| editor.level().fault_of(it));
    if paragraph_button(ui, &text, false).clicked() {
        select(editor, id);
    }
    fault.into_iter().for_each(|fault| warning(ui, fault));
}

/// What a wire can point at. What acts in Play comes first.
fn targets(editor: &Editor) -> Vec<EntityId> {
    let mut all = Vec::from_iter(editor.level().walk().filter(|it| {
        it.diagram_role().is_none_or(|role| {
            role.diagram() != Some(Component::Scenario) && !matches!(role, Component::Track | Component::Clip)
        })
    }));
    all.sort_by_key(|it| (it.as_wire().is_some(), !it.components().has_logic(), it.components.is_none()));
    all.into_iter().map(|it| it.id).collect()
}

fn target_list(
    ui: &mut Ui,
    editor: &mut Editor,
    present: Option<EntityId>,
    choose: impl Fn(&mut Editor, EntityId) -> Outcome,
) {
    scrolling_rows(ui, &targets(editor), |ui, id| {
        let Some(entity) = editor.level().get(id) else { return };
        let title = editor.level().title_of(entity);
        if ui.add(Button::new(&title).icon(icons::of_entity(entity)).on(Some(id) == present).row("")).clicked() {
            act(editor, |editor| choose(editor, id));
        }
    });
}

pub(super) fn lists(ui: &mut Ui, editor: &mut Editor) {
    let Some(entity) = editor.selection().only().and_then(|id| editor.level().get(id)).cloned() else { return };
    let (level, id) = (editor.level(), entity.id);
    let from = |level: &Level, wire: EntityId| level.name_of(level.get(wire).and_then(|it| it.parent));
    let out = Vec::from_iter(level.wires_from(id).take(MOST_LISTED + 1).map(|(own, wire)| (own, level.sentence(wire))));
    let others = level.wires_to(id).filter(|(own, _)| level.get(*own).is_some_and(|it| it.parent != Some(id)));
    let into = Vec::from_iter(
        others
            .take(MOST_LISTED + 1)
            .map(|(own, wire)| (own, format!("{}: {}", from(level, own), level.sentence(wire)))),
    );
    let has_handle = entity.is_source() && entity.components().waypoint.is_none();
    for (title, rows, adds) in [("Wires out", out, true), ("Wires in", into, false)] {
        if rows.is_empty() && !(adds && has_handle) {
            continue;
        }
        heading(ui, title);
        if rows.is_empty() {
            let handle = if entity.is_placeless() { "the handle on its outliner row" } else { "its orange handle" };
            note(ui, format!("Drag {handle} to a target."));
        }
        let has_more = rows.len() > MOST_LISTED;
        rows.into_iter().take(MOST_LISTED).for_each(|(id, text)| sentence(ui, editor, id, text));
        if has_more {
            note(ui, "The outliner has the rest.");
        }
        if adds {
            dropdown(ui, Button::new("Add Wire").icon(icons::PLUS).filled().row(""), |ui| new_wires(ui, editor, id));
        }
    }
}

/// A row for each target that a wire from `source` could have.
pub(super) fn new_wires(ui: &mut Ui, editor: &mut Editor, source: EntityId) {
    target_list(ui, editor, None, |editor, target| connect(editor, source, target));
}

pub(super) fn choice(
    ui: &mut Ui,
    editor: &mut Editor,
    (label, path): (&str, &str),
    present: &str,
    options: Vec<(&str, &str)>,
) {
    labelled_row(ui, label, |ui| {
        dropdown(ui, Button::new(label).text(present).filled().row(""), |ui| {
            for (key, name) in options {
                if ui.add(Button::new(name).on(name == present).row("")).clicked() {
                    act(editor, |editor| {
                        set_property(editor, Slot::Selection(Path::parse(path)?), &Value::Text(key.into()))
                    });
                }
            }
        })
    });
}

/// It offers only the events and the actions that the two ends have.
pub(super) fn page(ui: &mut Ui, editor: &mut Editor, fields: &mut Fields, entity: &Entity, wire: Wire) {
    let level = editor.level();
    let [source, target] = [entity.parent, wire.target].map(|id| level.get(id?).cloned());
    let [from, to] = [entity.parent, wire.target].map(|id| level.name_of(id));
    ui.add(egui::Label::new(level.sentence(wire)).wrap());
    level.fault_of(entity).into_iter().for_each(|fault| warning(ui, fault));
    ui.add_space(GAP);
    if let Some(source) = &source
        && labelled_row(ui, "From", |ui| {
            ui.add(Button::new("Go to the source").text(&from).icon(icons::of_entity(source)).row(""))
        })
        .clicked()
    {
        select(editor, source.id);
    }
    let events = source.as_ref().map_or(Components::NONE, |it| it.components()).events();
    choice(ui, editor, ("On", "wire.on"), wire.on.label(), events.map(|it| (it.key(), it.label())).collect());
    labelled_row(ui, "Target", |ui| {
        dropdown(ui, Button::new("Target").text(&to).filled().row(""), |ui| {
            target_list(ui, editor, wire.target, |editor, target| set_wire_target(editor, entity.id, target))
        })
    });
    let actions = target.iter().flat_map(|it| it.actions());
    choice(ui, editor, ("Do", "wire.do"), wire.action.label(), actions.map(|it| (it.key(), it.label())).collect());
    let value = matches!(wire.action, WireAction::Set | WireAction::Add).then_some("wire.value");
    let condition =
        ["wire.if.variable", "wire.if.is", "wire.if.value"].into_iter().filter(|_| wire.condition.is_some());
    for path in value
        .into_iter()
        .chain(["wire.delay", "wire.once", "wire.if"])
        .chain(condition)
        .filter_map(|path| Path::parse(path).ok())
    {
        properties::row(ui, editor, fields, path.property, Slot::Selection(path));
    }
}
