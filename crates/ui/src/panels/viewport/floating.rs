//! The controls that float over the scene while an operation or a group is open.

use blockyard_editor::{
    Editor, Operation, is_scaling_reference, leave_groups_to, measurement, parse_number, scale_reference,
};
use egui::{Align2, Context, Id, Rect, RichText, Ui, vec2};

use crate::theme::{GAP, LARGE, SMALL};
use crate::widgets::{Button, Field, FieldEnd, Fields, act, action_button, area, card, count, note, run};
use crate::{icons, theme};

/// The Amount field of an open modeling operation, with Apply and Cancel.
pub(super) fn amount_bar(ctx: &Context, editor: &mut Editor, fields: &mut Fields, viewport: Rect) {
    let Some(operation) = editor.gesture_as().and_then(Operation::state) else { return };
    let contents = |ui: &mut Ui| {
        ui.add_space(SMALL);
        ui.label(RichText::new(&operation.title).font(theme::bold(13.0)));
        ui.add_space(GAP);
        let field = Field::text(Id::unique("amount"), "Amount", &operation.amount, 124.0);
        let output = Field { resting: operation.readout.clone(), ..field }.show(ui, fields);
        let before_id = Id::unique("amount before typing");
        if output.began {
            ui.data_mut(|data| data.insert_temp(before_id, operation.amount.clone()));
        }
        let reverted =
            ui.data(|data| data.get_temp::<String>(before_id)).filter(|_| output.end == Some(FieldEnd::Escaped));
        if let Some(text) = reverted.or(output.typed) {
            editor.with_gesture(|it: &mut Operation, cx| it.set_amount(cx, parse_number(&text, cx.lengths())));
        }
        if let Some(segments) = operation.segments {
            for (label, icon, step) in [("Fewer segments", icons::MINUS, -1), ("More segments", icons::PLUS, 1)] {
                if ui.add(Button::new(label).icon(icon).text("")).clicked() {
                    editor.with_gesture(|it: &mut Operation, cx| {
                        it.set_segments(cx, segments.saturating_add_signed(step))
                    });
                }
                if step < 0 {
                    ui.label(count(segments as usize, "segment", "segments"));
                }
            }
        }
        if ui.add(Button::new("Apply").primary()).clicked() || matches!(output.end, Some(FieldEnd::Entered(_))) {
            let outcome = editor.finish_gesture();
            editor.report(outcome);
        }
        if ui.add(Button::new("Cancel").filled()).clicked() {
            editor.cancel_gesture();
        }
    };
    let place = viewport.center_bottom() - vec2(0.0, LARGE);
    area(Id::unique(("amount bar", &operation.title)), Align2::CENTER_BOTTOM, place).show(ctx, |ui| {
        card(ui, 6.0, |ui| {
            ui.horizontal(contents);
            operation.refusal.iter().for_each(|refusal| note(ui, &refusal.0));
        })
    });
}

/// Asks how far apart the ruler's two points on a reference image really are.
pub(super) fn scale_bar(ctx: &Context, editor: &mut Editor, fields: &mut Fields, viewport: Rect) {
    if !is_scaling_reference(editor) {
        return;
    }
    let (field_id, ends) = (Id::unique("real distance"), measurement(editor));
    let contents = |ui: &mut Ui| {
        ui.add_space(SMALL);
        let Some(ends @ [from, to]) = ends else {
            ui.data_mut(|data| data.remove::<[glam::DVec3; 2]>(field_id));
            ui.label("To scale the image, mark two points on it whose distance you know.");
            if ui.add(Button::new("Skip").filled()).clicked() {
                run(editor, "tool.select");
            }
            return;
        };
        // The field takes the keyboard once for each pair of points.
        if !ui.is_sizing_pass() && ui.data(|data| data.get_temp(field_id)) != Some(ends) {
            ui.memory_mut(|memory| memory.request_focus(field_id));
            ui.data_mut(|data| data.insert_temp(field_id, ends));
        }
        ui.label(RichText::new("Real distance").font(theme::bold(13.0)));
        ui.add_space(GAP);
        let lengths = editor.lengths();
        let measured = lengths.number(lengths.rounded(from.distance(to)));
        let field = Field::text(field_id, "Real distance", &measured, 92.0);
        let output = Field { resting: measured.clone() + lengths.suffix, ..field }.show(ui, fields);
        ui.weak("Enter scales the image ");
        if let Some(FieldEnd::Entered(text)) = output.end {
            let outcome = parse_number(&text, editor.lengths()).and_then(|distance| scale_reference(editor, distance));
            if !editor.report(outcome) {
                ui.data_mut(|data| data.remove::<[glam::DVec3; 2]>(field_id));
                ui.request_repaint();
            }
        }
    };
    let place = viewport.center_bottom() - vec2(0.0, LARGE);
    area(Id::unique(("scale bar", ends.is_some())), Align2::CENTER_BOTTOM, place)
        .show(ctx, |ui| card(ui, 6.0, |ui| _ = ui.horizontal(contents)));
}

/// The way out of open groups, Isolate, a pivot and a work plane. Gives the height that is free below it.
pub(super) fn breadcrumb(ctx: &Context, editor: &mut Editor, viewport: Rect) -> f32 {
    let modes = [
        (editor.is_isolating(), "Leave Isolate", "view.isolate"),
        (editor.pivot().is_some(), "Reset Pivot", "pivot.reset"),
        (editor.elevation().work_plane.is_some(), "Reset Work Plane", "grid.reset"),
    ];
    if editor.open_groups().is_empty() && modes.iter().all(|(is_on, ..)| !is_on) {
        return viewport.top();
    }
    let groups: Vec<_> = editor.open_groups().iter().filter_map(|id| Some(editor.level().get(*id)?.label())).collect();
    let contents = |ui: &mut Ui| {
        for (depth, name) in ["Level".to_owned()].iter().chain(&groups).enumerate().filter(|_| !groups.is_empty()) {
            if depth > 0 {
                ui.weak("›");
            }
            let label = format!("Go to {name}");
            if depth == groups.len() {
                ui.label(RichText::new(format!(" {name} ")).font(theme::bold(13.0)));
            } else if ui.add(Button::new(&label).text(name)).clicked() {
                editor.leave_gesture();
                let outcome = leave_groups_to(editor, depth);
                editor.report(outcome);
            }
        }
        if let Some(prefab) = editor.edited_instance().and_then(|id| editor.level().get(id)?.prefab) {
            let reach = count(editor.level().instances_of(prefab).count(), "instance", "instances");
            ui.label(RichText::new(format!("Editing the prefab: {reach} ")).color(theme::palette(ui).accent));
            if ui.add(Button::new("Done").filled()).clicked() {
                let depth = editor.open_groups().iter().position(|open| Some(*open) == editor.edited_instance());
                editor.leave_gesture();
                act(editor, |editor| leave_groups_to(editor, depth.unwrap_or(0)));
            }
        }
        for (is_on, label, id) in modes {
            if is_on && ui.add(Button::new(label).icon(icons::X).filled()).clicked() {
                run(editor, id);
            }
        }
    };
    let place = viewport.left_top() + vec2(GAP, GAP);
    let shown = area(Id::unique("breadcrumb"), Align2::LEFT_TOP, place)
        .show(ctx, |ui| card(ui, SMALL, |ui| _ = ui.horizontal(contents)));
    shown.response.rect.bottom()
}

pub(super) fn keep_bar(ctx: &Context, editor: &mut Editor, viewport: Rect) {
    if measurement(editor).is_some() && !is_scaling_reference(editor) {
        area(Id::unique("keep bar"), Align2::CENTER_BOTTOM, viewport.center_bottom() - vec2(0.0, LARGE))
            .show(ctx, |ui| card(ui, SMALL, |ui| action_button(ui, editor, "ruler.keep", |button| button)));
    }
}

pub(super) fn area_name(ctx: &Context, editor: &Editor, viewport: Rect) {
    let Some(name) = editor.player_area() else { return };
    area(Id::unique(("area", &name)), Align2::CENTER_TOP, viewport.center_top() + vec2(0.0, LARGE))
        .interactable(false)
        .show(ctx, |ui| {
            card(ui, GAP, |ui| {
                _ = ui.add(egui::Label::new(RichText::new(format!("{name:.40}")).font(theme::bold(14.0))).extend())
            });
        });
}
