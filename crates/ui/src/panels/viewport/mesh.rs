//! The bars that float over the scene while polys are edited or clipped.

use blockyard_editor::{Clipping, Editor, Kept};
use egui::{Align2, Context, Id, Rect, RichText, Ui, vec2};

use crate::theme;
use crate::theme::{GAP, LARGE, SMALL};
use crate::widgets::{Button, act, action_button, area, card};

fn bar(ctx: &Context, title: &str, viewport: Rect, contents: impl FnOnce(&mut Ui)) {
    let titled = |ui: &mut Ui| {
        ui.add_space(SMALL);
        ui.label(RichText::new(title).font(theme::bold(13.0)));
        ui.add_space(GAP);
        contents(ui);
    };
    area(Id::unique((title, "bar")), Align2::CENTER_BOTTOM, viewport.center_bottom() - vec2(0.0, LARGE))
        .show(ctx, |ui| card(ui, 6.0, |ui| _ = ui.horizontal(titled)));
}

pub(super) fn modes_bar(ctx: &Context, editor: &mut Editor, viewport: Rect) {
    let is_picking = matches!(editor.tool(), "select" | "move" | "rotate" | "scale");
    if editor.selection().elements().is_some() && editor.gesture().is_none() && is_picking {
        bar(ctx, "Edit Mesh", viewport, |ui| {
            for id in ["select.mode_vertex", "select.mode_edge", "select.mode_face"] {
                action_button(ui, editor, id, |button| button);
            }
            ui.add_space(GAP);
            action_button(ui, editor, "view.xray", |button| button);
            if ui.add(Button::new("Done").filled()).clicked() {
                act(editor, |editor| editor.run("model.edit_mesh"));
            }
        });
    }
}

pub(super) fn clip_bar(ctx: &Context, editor: &mut Editor, viewport: Rect) {
    let Some(kept) = editor.gesture_as().map(|clipping: &Clipping| clipping.kept) else { return };
    bar(ctx, "Keep", viewport, |ui| {
        for (choice, label) in [(Kept::Larger, "Larger side"), (Kept::Smaller, "Smaller side"), (Kept::Both, "Both")] {
            if ui.add(Button::new(label).on(choice == kept)).clicked() {
                editor.with_gesture(|clipping: &mut Clipping, _| clipping.kept = choice);
            }
        }
        ui.add_space(GAP);
        if ui.add(Button::new("Apply").primary()).clicked() {
            act(editor, Editor::confirm_gesture);
        }
        if ui.add(Button::new("Cancel").filled()).clicked() {
            editor.cancel_gesture();
        }
    });
}
