//! The Selection section, and what can be typed for the selected elements of polys.

use blockyard_editor::{
    Editor, change_looks, has_only_polys, middle_of_elements, parse_number, place_elements, selected_looks,
};
use blockyard_geometry::modeling::ElementKind;
use blockyard_level::property::Unit;
use blockyard_level::{Alignment, Look, Notation};
use egui::{Id, Ui};

use crate::widgets::{Field, Fields, LengthField, action_button, heading, labelled_row, shared_width};

fn row(ui: &mut Ui, editor: &mut Editor, ids: &[&str]) {
    ui.horizontal(|ui| {
        let width = shared_width(ui, ids.len());
        ids.iter().for_each(|id| action_button(ui, editor, id, |button| button.filled().width(width)));
    });
}

pub(super) fn selection(ui: &mut Ui, editor: &mut Editor, fields: &mut Fields) {
    heading(ui, "Selection");
    if !has_only_polys(editor) {
        return row(ui, editor, &["select.mode_auto", "select.mode_object", "select.mode_face"]);
    }
    row(ui, editor, &["select.mode_auto", "select.mode_object"]);
    row(ui, editor, &["select.mode_vertex", "select.mode_edge", "select.mode_face"]);
    let (Some(kind), middle) = (editor.selection().elements().map(|it| it.kind), middle_of_elements(editor)) else {
        return;
    };
    let further: &[&str] = match kind {
        ElementKind::Vertex => &[],
        ElementKind::Edge => &["select.loop", "select.ring"],
        ElementKind::Face => &["select.coplanar"],
    };
    row(ui, editor, &[&["select.grow", "select.shrink"], further].concat());
    labelled_row(ui, "At", |ui| {
        if middle.is_none() || editor.gesture().is_some() {
            ui.disable();
        }
        let width = shared_width(ui, 3);
        for (axis, label) in ["Elements X", "Elements Y", "Elements Z"].into_iter().enumerate() {
            let field = LengthField { label, metres: middle.map(|middle| middle[axis]), hint: "", width };
            field.edit(ui, fields, editor, move |cx, place| place_elements(cx, axis, place));
        }
    });
}

type Number = (&'static str, fn(&mut Alignment) -> &mut f64);

pub(super) fn alignment(ui: &mut Ui, editor: &mut Editor, fields: &mut Fields) {
    let mut all = Vec::from_iter(selected_looks(editor).into_iter().map(|look| look.alignment));
    // Any click on a solid selects a face, and most are not for its texture.
    let is_textured = |look: &Look| {
        look.material
            .and_then(|id| editor.level().materials().get(id))
            .is_some_and(|it| it.in_maps.is_some() || it.tile_size().is_some())
    };
    let is_wanted = editor.tool() == "texture"
        || editor.selection().elements().is_some()
        || selected_looks(editor).iter().any(is_textured);
    if all.is_empty() || !is_wanted {
        return;
    }
    heading(ui, "Texture");
    let rows: [(&str, Notation, &[Number]); 3] = [
        (
            "Offset",
            editor.lengths(),
            &[("Texture offset X", |it| &mut it.offset.x), ("Texture offset Y", |it| &mut it.offset.y)],
        ),
        (
            "Scale",
            Unit::None.into(),
            &[("Texture scale X", |it| &mut it.scale.x), ("Texture scale Y", |it| &mut it.scale.y)],
        ),
        ("Turn", Unit::Degrees.into(), &[("Texture turn", |it| &mut it.turn)]),
    ];
    for (title, notation, numbers) in rows {
        labelled_row(ui, title, |ui| {
            let width = shared_width(ui, 2);
            for &(label, number) in numbers {
                let first = *number(&mut all[0]);
                let text =
                    if all.iter_mut().all(|it| *number(it) == first) { notation.number(first) } else { String::new() };
                let resting = if text.is_empty() { String::new() } else { text.clone() + notation.suffix };
                let id = Id::unique((label, editor.selection_revision()));
                Field { resting, hint: "Mixed", ..Field::text(id, label, &text, width) }.edit(
                    ui,
                    fields,
                    editor,
                    move |editor, text| {
                        let value = parse_number(text, notation)?;
                        change_looks(editor, "Align Texture", |look| *number(&mut look.alignment) = value)
                    },
                );
            }
        });
    }
    ui.horizontal(|ui| {
        let width = shared_width(ui, 4);
        for (id, text) in
            [("tool.texture", "Drag"), ("texture.fit", "Fit"), ("texture.reset", "Reset"), ("texture.lock", "Lock")]
        {
            action_button(ui, editor, id, |button| button.text(text).filled().width(width));
        }
    });
}
