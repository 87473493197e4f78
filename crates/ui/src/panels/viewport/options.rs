//! What the draw tool in hand will use, which floats over the scene while it waits.

use blockyard_editor::{Editor, draw_options, set_draw_height, set_elevation, set_wall_thickness};
use egui::{Align2, Context, Id, Rect, Ui, vec2};

use crate::theme::{GAP, SMALL};
use crate::widgets::{Fields, LengthField, action_button, area, card};

const FIELD_WIDTH: f32 = 58.0;

pub(super) fn draw_bar(ctx: &Context, editor: &mut Editor, fields: &mut Fields, viewport: Rect) {
    if !editor.is_drawing() {
        return;
    }
    let (options, tool) = (draw_options(editor), editor.tool());
    let contents = |ui: &mut Ui| {
        let field = |ui: &mut Ui, text: &str, label, metres| {
            ui.add_space(SMALL);
            ui.weak(text);
            LengthField { label, metres, hint: "Auto", width: FIELD_WIDTH }
        };
        field(ui, "Elevation", "Elevation", Some(editor.elevation().height)).edit(ui, fields, editor, set_elevation);
        action_button(ui, editor, "grid.lock_elevation", |button| button.text(""));
        field(ui, "Height", "Draw height", options.height).edit(ui, fields, editor, set_draw_height);
        if tool.starts_with("path") {
            field(ui, "Width", "Path width", options.thickness).edit(ui, fields, editor, set_wall_thickness);
        }
        if matches!(tool, "draw" | "room" | "outline") {
            field(ui, "Wall", "Wall thickness", options.thickness).edit(ui, fields, editor, set_wall_thickness);
        }
        for (id, text) in [("wall.left", "Left"), ("wall.centre", "On"), ("wall.right", "Right")]
            .into_iter()
            .filter(|_| tool == "draw")
        {
            action_button(ui, editor, id, |button| button.text(text).small());
        }
    };
    area(Id::unique(("draw bar", tool)), Align2::LEFT_TOP, viewport.left_top() + vec2(GAP, GAP))
        .show(ctx, |ui| card(ui, SMALL, |ui| _ = ui.horizontal(contents)));
}
