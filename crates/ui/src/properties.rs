//! Controls for the properties in the registry, tied to the editor's field gesture.

use blockyard_editor::{Editor, FieldEdit, SharedValue, Slot, parse_number, set_property, targets_for, value_of};
use blockyard_level::property::{Kind, Property, Unit, Value};
use blockyard_level::{Colour, Notation, Outcome};
use egui::{Id, Ui};

use crate::theme::{RADIUS, ROW};
use crate::widgets::{
    Button, Field, FieldEnd, Fields, act, colour_picker, dropdown, labelled_row, scrolling_rows, shared_width,
};
use crate::{icons, theme};

/// The row of one property, if all that `slot` stands for have it.
pub(crate) fn row<T>(ui: &mut Ui, editor: &mut Editor, fields: &mut Fields, property: &Property<T>, slot: Slot) {
    let Some(shared) = value_of(editor, slot) else { return };
    let label = property.label;
    match (property.kind, &shared.value) {
        (Kind::Numbers(parts, unit), _) => labelled_row(ui, label, |ui| {
            let width = shared_width(ui, parts.len());
            for (part, name) in parts.iter().enumerate() {
                number(ui, editor, fields, slot.part(part), [label, name], unit, width);
            }
        }),
        (Kind::Number(unit), _) => labelled_row(ui, label, |ui| {
            let width = shared_width(ui, 2);
            number(ui, editor, fields, slot, [label, ""], unit, width);
        }),
        (Kind::Switch, &Value::Switch(mut on)) => {
            let checkbox = ui.add(egui::Checkbox::new(&mut on, label).indeterminate(shared.mixed));
            if checkbox.clicked() {
                act(editor, |editor| set_property(editor, slot, &Value::Switch(on || shared.mixed)));
            }
        }
        (Kind::Choice(options), _) => labelled_row(ui, label, |ui| choice(ui, editor, slot, label, options, &shared)),
        // The row has room for one word.
        (Kind::Reference { needs }, _) => labelled_row(ui, label.rsplit(' ').next().unwrap_or(label), |ui| {
            reference(ui, editor, slot, [label, property.path], needs, &shared)
        }),
        (Kind::Colour, Value::Text(present)) => labelled_row(ui, label, |ui| {
            colour_well(ui, editor, slot, present);
            text(ui, editor, fields, field_id(slot), slot, label);
        }),
        (Kind::Text, _) => {
            // Giving many things one name is never what is meant.
            let (slot, label) = match (slot, editor.selection().primary()) {
                (Slot::Selection(path), Some(primary)) if property.path == "name" => {
                    (Slot::Entity(primary, path), if editor.selection().len() > 1 { "Primary's name" } else { label })
                }
                _ => (slot, label),
            };
            labelled_row(ui, label, |ui| text(ui, editor, fields, field_id(slot), slot, label));
        }
        _ => {}
    }
}

fn is_chosen(shared: &SharedValue, id: &str) -> bool {
    !shared.mixed && matches!(&shared.value, Value::Text(present) if present == id)
}

fn offer(
    ui: &mut Ui,
    editor: &mut Editor,
    slot: Slot,
    (options, shared): (&[(&str, &str)], &SharedValue),
    style: fn(Button) -> Button,
) {
    for (id, name) in options {
        if ui.add(style(Button::new(name).on(is_chosen(shared, id)))).clicked() {
            act(editor, |editor| set_property(editor, slot, &Value::Text((*id).into())));
        }
    }
}

fn choice(ui: &mut Ui, editor: &mut Editor, slot: Slot, label: &str, options: &[(&str, &str)], shared: &SharedValue) {
    if options.len() <= 2 {
        return offer(ui, editor, slot, (options, shared), |button| button.filled());
    }
    let present = options.iter().find(|(id, _)| is_chosen(shared, id)).map_or("Mixed", |(_, name)| name);
    dropdown(ui, Button::new(label).text(present).filled().row(""), |ui| {
        offer(ui, editor, slot, (options, shared), |button| button.row(""))
    });
}

/// The options of a choice, as rows of a list that is open.
pub(crate) fn choice_rows<T>(ui: &mut Ui, editor: &mut Editor, property: &Property<T>, slot: Slot) {
    if let (Kind::Choice(options), Some(shared)) = (property.kind, value_of(editor, slot)) {
        offer(ui, editor, slot, (options, &shared), |button| button.row(""));
    }
}

fn reference(
    ui: &mut Ui,
    editor: &mut Editor,
    slot: Slot,
    [label, path]: [&str; 2],
    needs: Option<&str>,
    shared: &SharedValue,
) {
    let (present, label) = (shared.value.target(), format!("{label:.1}{}", label[1..].to_lowercase()));
    let name = |editor: &Editor, id: Option<_>| {
        id.and_then(|id| editor.level().get(id)).map_or("None".into(), |it| editor.level().title_of(it))
    };
    let text = if shared.mixed { "Mixed".into() } else { name(editor, present) };
    dropdown(ui, Button::new(&label).text(&text).filled().row(""), |ui| {
        let targets = targets_for(editor, path, needs);
        let options: Vec<_> = [None].into_iter().chain(targets.into_iter().map(Some)).collect();
        scrolling_rows(ui, &options, |ui, id| {
            if ui.add(Button::new(&name(editor, id)).on(id == present && !shared.mixed).row("")).clicked() {
                act(editor, |editor| set_property(editor, slot, &Value::Reference(id)));
            }
        });
    });
}

/// A patch of the colour, which opens a picker. Each drag in that is one gesture.
fn colour_well(ui: &mut Ui, editor: &mut Editor, slot: Slot, present: &str) {
    let [red, green, blue] = Colour::parse(present).unwrap_or(Colour::WHITE).0;
    let colour = egui::Color32::from_rgb(red, green, blue);
    let well = ui.add(Button::new("Pick a colour").text("").width(2.0 * ROW));
    let outline = egui::Stroke::new(1.0, theme::palette(ui).line);
    ui.painter().rect(well.rect.shrink(2.0), RADIUS, colour, outline, egui::StrokeKind::Inside);
    egui::Popup::menu(&well).close_behavior(egui::PopupCloseBehavior::CloseOnClickOutside).show(|ui| {
        if let Some(colour) = colour_picker(ui, field_id(slot).with("picker"), colour)
            && (is_editing(editor, slot) || begin(editor, slot, true))
        {
            editor.with_gesture(|field: &mut FieldEdit, cx| {
                field.preview(cx, Ok(Value::Text(Colour([colour.r(), colour.g(), colour.b()]).to_string())))
            });
        }
        if ui.input(|input| input.key_pressed(egui::Key::Escape)) {
            end(editor, slot, true);
        }
    });
}

/// A text property. Says whether the field has the keyboard.
pub(crate) fn text(ui: &mut Ui, editor: &mut Editor, fields: &mut Fields, id: Id, slot: Slot, label: &str) -> bool {
    let Some(SharedValue { value: Value::Text(present), mixed }) = value_of(editor, slot) else { return false };
    let (present, hint) =
        if mixed { (String::new(), "Mixed".into()) } else { (present, owner_label(editor, slot).unwrap_or_default()) };
    let field = Field { hint: &hint, ..Field::text(id, label, &present, ui.available_width()) };
    Binding { slot, scrub: None }.show(ui, editor, fields, field, |text| Ok(Value::Text(text.into())))
}

fn number(
    ui: &mut Ui,
    editor: &mut Editor,
    fields: &mut Fields,
    slot: Slot,
    [name, part]: [&str; 2],
    unit: Unit,
    width: f32,
) {
    let Some(SharedValue { value: Value::Number(value), mixed }) = value_of(editor, slot) else { return };
    let (palette, label, notation) =
        (theme::palette(ui), format!("{name} {part}"), editor.level().world().notation(unit));
    let field = Field {
        id: field_id(slot),
        label: label.trim(),
        resting: if mixed { String::new() } else { fitted(ui, value, notation, width) },
        editable: if mixed { String::new() } else { notation.number(value) },
        hint: if mixed { "Mixed" } else { "" },
        width,
        grip: Some(match part.chars().next() {
            Some(letter @ 'X'..='Z') => (letter, theme::bold(11.0), palette.axes[letter as usize - 'X' as usize]),
            _ => (icons::MOVE_HORIZONTAL, theme::icon(11.0), palette.weak),
        }),
    };
    let per_pixel = match unit {
        Unit::Degrees => 1.0,
        Unit::Count => 0.125,
        Unit::Speed | Unit::Acceleration | Unit::Seconds => 0.05,
        _ if notation.scale != 1.0 => notation.scale,
        _ => 0.01,
    };
    let binding = Binding { slot, scrub: Some((value, per_pixel)) };
    binding.show(ui, editor, fields, field, |text| parse_number(text, notation).map(Value::Number));
}

/// A number as its field shows it at rest. Where it is tight, the space before the unit goes, and then the unit.
fn fitted(ui: &Ui, value: f64, notation: Notation, width: f32) -> String {
    const BESIDE_TEXT: f32 = 20.0;
    let digits = notation.number(notation.rounded(value));
    let fits = |text: &String| {
        ui.painter().layout_no_wrap(text.clone(), theme::regular(12.0), egui::Color32::WHITE).size().x
            <= width - BESIDE_TEXT
    };
    [notation.suffix, notation.suffix.trim_start()]
        .into_iter()
        .map(|suffix| format!("{digits}{suffix}"))
        .find(fits)
        .unwrap_or(digits)
}

struct Binding {
    slot: Slot,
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
        let (id, slot) = (field.id, self.slot);
        let output = field.show(ui, fields);
        if output.began {
            begin(editor, slot, false);
        }
        if let Some((grip, (value, per_pixel))) = output.grip.zip(self.scrub) {
            if grip.drag_started() && begin(editor, slot, true) {
                ui.data_mut(|data| data.insert_temp(id, value));
            }
            let travel = grip.total_drag_delta().filter(|_| grip.dragged() && is_editing(editor, slot));
            if let Some((travel, start)) = travel.zip(ui.data(|data| data.get_temp::<f64>(id))) {
                let value = blockyard_level::round_length(start + f64::from(travel.x.round()) * per_pixel);
                editor.with_gesture(|field: &mut FieldEdit, cx| field.preview(cx, Ok(Value::Number(value))));
            }
            // Escape goes on to the editor, which cancels the drag.
            if grip.drag_stopped() && !ui.input(|input| input.key_pressed(egui::Key::Escape)) {
                end(editor, slot, false);
            }
        }
        if let Some(text) = output.typed.filter(|_| is_editing(editor, slot)) {
            editor.with_gesture(|field: &mut FieldEdit, cx| field.preview(cx, parse(&text)));
        }
        if let Some(how) = output.end {
            end(editor, slot, how == FieldEnd::Escaped);
        }
        // The editor refused the gesture, or something else has ended it.
        if output.focused && !is_editing(editor, slot) {
            ui.memory_mut(|memory| memory.surrender_focus(id));
        }
        output.focused
    }
}

pub(crate) fn field_id(slot: Slot) -> Id {
    match slot {
        Slot::Selection(path) | Slot::Entity(_, path) => Id::unique(("property", path.property.path, path.part)),
        Slot::Material(id, path) => Id::unique(("material", id, path.property.path)),
        Slot::World(path) => Id::unique(("world", path.property.path)),
    }
}

/// What a blank name stands for.
fn owner_label(editor: &Editor, slot: Slot) -> Option<String> {
    match slot {
        Slot::Entity(id, _) => Some(editor.level().get(id)?.label()),
        Slot::Material(id, _) => Some(editor.level().materials().get(id)?.label()),
        Slot::Selection(_) | Slot::World(_) => None,
    }
}

/// Opens a field's gesture, and says whether that was allowed.
fn begin(editor: &mut Editor, slot: Slot, dragged: bool) -> bool {
    let outcome = editor.begin(|cx| FieldEdit::new(cx, slot, dragged));
    editor.report(outcome)
}

fn end(editor: &mut Editor, slot: Slot, escaped: bool) {
    match (is_editing(editor, slot), escaped) {
        (false, _) => {}
        (true, true) => editor.cancel_gesture(),
        (true, false) => act(editor, |_| Ok(())),
    }
}

fn is_editing(editor: &Editor, slot: Slot) -> bool {
    editor.gesture_as::<FieldEdit>().is_some_and(|field| field.slot() == slot)
}
