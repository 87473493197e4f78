//! The Play panel: the copy's variables, actions to fire in it, and what has happened so far.

use blockyard_editor::{Editor, Happening, parse_number};
use blockyard_level::property::Unit;
use blockyard_level::{EntityId, Wire, WireAction, WireEvent, format_number};
use egui::{Id, Sense, Ui, vec2};

use super::clock::clock;
use crate::theme::{GAP, ROW};
use crate::widgets::{
    Button, Field, FieldEnd, Fields, act, dropdown, note, paint_line, scrolling_rows, scrolling_rows_of, warning,
};
use crate::{icons, theme};

const WIDTH: f32 = 250.0;
const MOST_FAULTS: usize = 3;

pub(super) fn show(ui: &mut Ui, editor: &mut Editor, fields: &mut Fields) {
    let Some(runtime) = editor.runtime() else { return };
    let (variables, journal) = (Vec::from_iter(runtime.variables()), Vec::from_iter(runtime.journal().rev()));
    ui.set_width(WIDTH);
    runtime.faults().iter().rev().take(MOST_FAULTS).for_each(|fault| warning(ui, fault));
    let states = runtime.active().filter_map(|id| editor.level().get(id)).filter(|it| it.components().state.is_some());
    let states = Vec::from_iter(states.take(8).map(|it| it.label()));
    if !states.is_empty() {
        note(ui, format!("  State: {}", states.join(", ")));
    }
    ui.spacing_mut().item_spacing.y = 2.0;
    ui.push_id("variables", |ui| {
        scrolling_rows_of(ui, &variables, ROW, 4, |ui, row| variable(ui, editor, fields, row))
    });
    dropdown(ui, Button::new("Fire an Action").icon(icons::ZAP).filled().row(""), |ui| actions(ui, editor));
    if journal.is_empty() {
        note(ui, "  Nothing has happened yet.");
    }
    ui.push_id("events", |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        scrolling_rows_of(ui, &journal, ROW - 6.0, 7, |ui, happening| event(ui, editor, happening))
    });
}

fn variable(ui: &mut Ui, editor: &mut Editor, fields: &mut Fields, (id, value): (EntityId, f64)) {
    const FIELD_WIDTH: f32 = 72.0;
    let name = editor.level().name_of(Some(id));
    ui.horizontal(|ui| {
        let (rect, _) = ui.allocate_exact_size(vec2(WIDTH - FIELD_WIDTH - 2.0 * GAP, ROW), Sense::hover());
        paint_line(ui, rect.with_min_x(rect.left() + GAP), name.clone(), theme::regular(12.0), theme::palette(ui).text);
        let (label, number) = (format!("Value of {name}"), format_number(value));
        let end = Field::text(Id::unique(("variable in play", id)), &label, &number, FIELD_WIDTH).show(ui, fields).end;
        if let Some(FieldEnd::Entered(text) | FieldEnd::Blurred(text)) = end {
            act(editor, |editor| editor.fire(id, WireAction::Set, parse_number(&text, Unit::None)?));
        }
    });
}

/// Those of each kind of thing, and all that the selected one has.
fn actions(ui: &mut Ui, editor: &mut Editor) {
    let (level, selected) = (editor.level(), editor.selection().primary());
    let entities = selected
        .into_iter()
        .chain(editor.scene().logic().filter(|id| Some(*id) != selected))
        .filter_map(|id| level.get(id));
    let all = entities.flat_map(|entity| {
        let is_usual = move |action: &WireAction| match action {
            WireAction::Set => false,
            _ if Some(entity.id) == selected => true,
            WireAction::Show => entity.components().enemy.is_some(),
            WireAction::Teleport => entity.components().checkpoint.is_some(),
            action => {
                !matches!(action, WireAction::Hide | WireAction::Enable | WireAction::Disable | WireAction::Toggle)
            }
        };
        entity.actions().filter(is_usual).map(|action| (entity.id, action))
    });
    ui.set_width(WIDTH);
    scrolling_rows(ui, &Vec::from_iter(all), |ui, (id, action)| {
        if ui.add(Button::new(&editor.level().deed_of(Wire::new(WireEvent::Start, action, id))).row("")).clicked() {
            act(editor, |editor| editor.fire(id, action, 1.0));
        }
    });
}

fn event(ui: &mut Ui, editor: &mut Editor, Happening { time, source, event, wire }: Happening) {
    let level = editor.level();
    let deed = wire
        .and_then(|id| level.get(id)?.components().wire)
        .map_or(String::new(), |wire| format!(" → {}", level.deed_of(wire)));
    let text = format!("{} {}{deed}", source.map_or("Level".into(), |id| level.name_of(Some(id))), event.key());
    let chosen = wire.or(source);
    let row =
        Button::new(&text).small().row(clock(time, true)).on(chosen.is_some() && chosen == editor.selection().only());
    if ui.add(row).on_hover_text(&text).clicked() {
        act(editor, |editor| editor.select(chosen.as_slice()));
    }
}
