//! Controls for the properties in the registry, tied to the editor's field gesture.

use blockyard_editor::{Editor, SharedValue, parse_number};
use blockyard_level::property::{Kind, Path, Property, Unit, Value};
use blockyard_level::{EntityId, Outcome, format_number};
use egui::{Id, Ui};

use crate::widgets::{Button, Field, FieldEnd, Fields, labelled_row, shared_width};
use crate::{icons, theme};

pub(crate) fn field_id(path: Path) -> Id {
    Id::unique(("property", path.property.path, path.part))
}

/// The row of one property of the selection, if every member has it.
pub(crate) fn row(ui: &mut Ui, editor: &mut Editor, fields: &mut Fields, property: &'static Property) {
    let whole = Path { property, part: None };
    let Some(shared) = editor.shared_value(whole) else { return };
    match (&property.kind, &shared.value) {
        (Kind::Numbers { parts, unit, .. }, _) => labelled_row(ui, property.label, |ui| {
            let width = shared_width(ui, 3);
            for (part, name) in parts.iter().enumerate() {
                number(ui, editor, fields, Path { property, part: Some(part) }, name, *unit, width);
            }
        }),
        (Kind::Switch { .. }, &Value::Switch(mut on)) => {
            let checkbox = ui.add(egui::Checkbox::new(&mut on, property.label).indeterminate(shared.mixed));
            if checkbox.clicked() {
                set(editor, whole, &Value::Switch(on || shared.mixed));
            }
        }
        (Kind::Choice { options, .. }, present) => labelled_row(ui, property.label, |ui| {
            for (id, label) in *options {
                let value = Value::Text((*id).into());
                if ui.add(Button::new(label).filled().on(!shared.mixed && value == *present)).clicked() {
                    set(editor, whole, &value);
                }
            }
        }),
        (Kind::Text { .. }, _) => {
            // Giving many things one name is never what is meant.
            let Some(primary) = editor.selection().primary() else { return };
            let label = if editor.selection().len() > 1 { "Primary's name" } else { property.label };
            labelled_row(ui, label, |ui| text(ui, editor, fields, field_id(whole), primary, whole, label));
        }
        _ => {}
    }
}

fn set(editor: &mut Editor, path: Path, value: &Value) {
    let ids: Vec<_> = editor.selection().ids().collect();
    let outcome = editor.finish_edit().and_then(|()| editor.set_property(&ids, path, value));
    editor.report(outcome);
}

/// A text property of one entity. Says whether the field has the keyboard.
pub(crate) fn text(
    ui: &mut Ui,
    editor: &mut Editor,
    fields: &mut Fields,
    id: Id,
    entity: EntityId,
    path: Path,
    label: &str,
) -> bool {
    let Some(record) = editor.level().get(entity) else { return false };
    let (Some(Value::Text(present)), hint) = (path.get(record), record.label()) else { return false };
    let field = Field { hint: &hint, ..Field::text(id, label, &present, ui.available_width()) };
    let binding = Binding { path, only: Some(entity), scrub: None };
    binding.show(ui, editor, fields, field, |text| Ok(Value::Text(text.into())))
}

fn number(ui: &mut Ui, editor: &mut Editor, fields: &mut Fields, path: Path, part: &str, unit: Unit, width: f32) {
    let Some(SharedValue { value: Value::Number(value), mixed }) = editor.shared_value(path) else { return };
    let palette = theme::palette(ui);
    let label = format!("{} {part}", path.property.label);
    let field = Field {
        id: field_id(path),
        label: label.trim(),
        resting: if mixed {
            String::new()
        } else {
            format!("{}{}", format_number((value * 1e3).round() / 1e3), unit.suffix())
        },
        editable: if mixed { String::new() } else { format_number(value) },
        hint: "Mixed",
        width,
        grip: Some(match part.chars().next().zip(path.part) {
            Some((letter, axis)) => (letter, theme::bold(11.0), palette.axes[axis % 3]),
            None => (icons::MOVE_HORIZONTAL, theme::icon(11.0), palette.weak),
        }),
    };
    let field = Field { hint: if mixed { field.hint } else { "" }, ..field };
    let binding = Binding { path, only: None, scrub: Some((value, if unit == Unit::Degrees { 1.0 } else { 0.01 })) };
    binding.show(ui, editor, fields, field, |text| parse_number(text, unit).map(Value::Number));
}

struct Binding {
    path: Path,
    /// The entity to edit, in place of the whole selection.
    only: Option<EntityId>,
    /// The present number, and how much a pixel of dragging changes it.
    scrub: Option<(f64, f64)>,
}

impl Binding {
    fn show(
        &self,
        ui: &mut Ui,
        editor: &mut Editor,
        fields: &mut Fields,
        field: Field,
        parse: impl Fn(&str) -> Outcome<Value>,
    ) -> bool {
        let id = field.id;
        let output = field.show(ui, fields);
        if output.began {
            self.begin(editor, false);
        }
        if let Some((grip, (value, per_pixel))) = output.grip.zip(self.scrub) {
            if grip.drag_started() && self.begin(editor, true) {
                ui.data_mut(|data| data.insert_temp(id, value));
            }
            let travel = grip.total_drag_delta().filter(|_| grip.dragged() && editor.is_editing(self.path));
            if let Some((travel, start)) = travel.zip(ui.data(|data| data.get_temp::<f64>(id))) {
                let value = blockyard_level::round_length(start + f64::from(travel.x.round()) * per_pixel);
                editor.preview_edit(Ok(Value::Number(value)));
            }
            if grip.drag_stopped() {
                self.end(editor, ui.input(|input| input.key_pressed(egui::Key::Escape)));
            }
        }
        if let Some(text) = output.typed.filter(|_| editor.is_editing(self.path)) {
            editor.preview_edit(parse(&text));
        }
        if let Some(end) = output.end {
            self.end(editor, end == FieldEnd::Escaped);
        }
        // The editor refused the gesture, or something else has ended it.
        if output.focused && !editor.is_editing(self.path) {
            ui.memory_mut(|memory| memory.surrender_focus(id));
        }
        output.focused
    }

    fn begin(&self, editor: &mut Editor, dragged: bool) -> bool {
        let ids = self.only.map_or_else(|| editor.selection().ids().collect(), |id| vec![id]);
        let outcome = editor.begin_edit(ids, self.path, dragged);
        editor.report(outcome)
    }

    fn end(&self, editor: &mut Editor, escaped: bool) {
        match (editor.is_editing(self.path), escaped) {
            (false, _) => {}
            (true, true) => editor.cancel_gesture(),
            (true, false) => {
                let outcome = editor.finish_edit();
                editor.report(outcome);
            }
        }
    }
}
