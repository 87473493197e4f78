use blockyard_editor::{Editor, edit_array, parse_number, selected_array};
use blockyard_level::property::Unit;
use blockyard_level::{Array, format_number};
use egui::{Id, Ui};

use crate::widgets::{Field, Fields, LengthField, heading, labelled_row, shared_width};

pub(super) fn section(ui: &mut Ui, editor: &mut Editor, fields: &mut Fields) {
    let Some((prefab, array)) = selected_array(editor).map(|(id, array)| (id, array.clone())) else { return };
    heading(ui, "Array");
    let mut number =
        |ui: &mut Ui, editor: &mut Editor, (label, unit): (&str, Unit), value: f64, set: fn(&mut Array, f64)| {
            labelled_row(ui, label, |ui| {
                let (text, width) = (format_number(value), shared_width(ui, 2));
                let field = Field {
                    resting: text.clone() + unit.suffix(),
                    ..Field::text(Id::unique((label, prefab)), label, &text, width)
                };
                field.edit(ui, fields, editor, move |editor, text| {
                    let number = parse_number(text, unit)?;
                    edit_array(editor, |array| set(array, number))
                });
            });
        };
    number(ui, editor, ("Count", Unit::Count), array.count.into(), |array, count| array.count = count.round() as u32);
    if !array.path.is_empty() {
        return labelled_row(ui, "Spacing", |ui| {
            let field = LengthField {
                label: "Spacing",
                metres: Some(array.spacing).filter(|it| *it > 0.0),
                hint: "End to end",
                width: shared_width(ui, 2),
            };
            field.edit(ui, fields, editor, |cx, spacing| edit_array(cx, |array| array.spacing = spacing));
        });
    }
    number(ui, editor, ("Turn", Unit::Degrees), array.turn, |array, turn| array.turn = turn);
    labelled_row(ui, "Step", |ui| {
        let width = shared_width(ui, 3);
        for (axis, label) in ["Step X", "Step Y", "Step Z"].into_iter().enumerate() {
            let field = LengthField { label, metres: Some(array.step[axis]), hint: "", width };
            field.edit(ui, fields, editor, move |cx, step| edit_array(cx, |array| array.step[axis] = step));
        }
    });
}
