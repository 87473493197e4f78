//! Small cards that float over the scene.

use blockyard_editor::{Editor, OperationKind, actions, parse_number};
use blockyard_level::format_number;
use blockyard_level::property::Unit;
use egui::{Align2, Context, Frame, Id, Margin, Pos2, Rect, RichText, Ui, vec2};

use crate::theme::{self, GAP, LARGE, SMALL};
use crate::widgets::{Button, Field, FieldEnd, Fields, act, count, run};
use crate::{icons, keys};

const TOAST_SECONDS: f64 = 7.0;

pub(crate) fn area(id: Id, pivot: Align2, at: Pos2) -> egui::Area {
    egui::Area::new(id).order(egui::Order::Middle).pivot(pivot).fixed_pos(at).fade_in(false)
}

pub(crate) fn card(ui: &mut Ui, margin: f32, contents: impl FnOnce(&mut Ui)) {
    Frame::popup(ui.style()).inner_margin(Margin::same(margin as i8)).show(ui, contents);
}

/// The Amount field of an open modeling operation, with Apply and Cancel.
pub(super) fn amount_bar(ctx: &Context, editor: &mut Editor, fields: &mut Fields, viewport: Rect) {
    let Some(operation) = editor.operation() else { return };
    let title = match operation.kind {
        OperationKind::Bevel => operation.kind.label().into(),
        kind => format!("{} {}", kind.label(), operation.face.label()),
    };
    let contents = |ui: &mut Ui| {
        ui.add_space(SMALL);
        ui.label(RichText::new(title).font(theme::bold(13.0)));
        ui.add_space(GAP);
        let field = Field::text(Id::unique("amount"), "Amount", &operation.amount, 92.0);
        let output = Field { resting: format!("{} m", operation.amount), ..field }.show(ui, fields);
        let before_id = Id::unique("amount before typing");
        if output.began {
            ui.data_mut(|data| data.insert_temp(before_id, operation.amount.clone()));
        }
        let reverted =
            ui.data(|data| data.get_temp::<String>(before_id)).filter(|_| output.end == Some(FieldEnd::Escaped));
        if let Some(text) = reverted.or(output.typed) {
            editor.set_amount(parse_number(&text, Unit::Metres));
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
    area(Id::unique("amount bar"), Align2::CENTER_BOTTOM, place)
        .show(ctx, |ui| card(ui, 6.0, |ui| _ = ui.horizontal(contents)));
}

/// Asks how far apart the ruler's two points on a reference image really are.
pub(super) fn scale_bar(ctx: &Context, editor: &mut Editor, fields: &mut Fields, viewport: Rect) {
    if !editor.is_scaling_reference() {
        return;
    }
    let (field_id, ends) = (Id::unique("real distance"), editor.measurement());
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
        let measured = format_number((from.distance(to) * 1e3).round() / 1e3);
        let field = Field::text(field_id, "Real distance", &measured, 92.0);
        let output = Field { resting: format!("{measured} m"), ..field }.show(ui, fields);
        ui.weak("Enter scales the image ");
        if let Some(FieldEnd::Entered(text)) = output.end {
            let outcome = parse_number(&text, Unit::Metres).and_then(|distance| editor.scale_reference(distance));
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

/// The way out of open groups and of Isolate.
pub(super) fn breadcrumb(ctx: &Context, editor: &mut Editor, viewport: Rect) {
    if editor.open_groups().is_empty() && !editor.is_isolating() {
        return;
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
                let outcome = editor.leave_groups_to(depth);
                editor.report(outcome);
            }
        }
        if let Some(prefab) = editor.edited_instance().and_then(|id| editor.level().get(id)?.prefab) {
            let reach = count(editor.level().instances_of(prefab).count(), "instance", "instances");
            ui.label(RichText::new(format!("Editing the prefab: {reach} ")).color(theme::palette(ui).accent));
            if ui.add(Button::new("Done").filled()).clicked() {
                let depth = editor.open_groups().iter().position(|open| Some(*open) == editor.edited_instance());
                act(editor, |editor| editor.leave_groups_to(depth.unwrap_or(0)));
            }
        }
        if editor.is_isolating() && ui.add(Button::new("Leave Isolate").icon(icons::X).filled()).clicked() {
            run(editor, "view.isolate");
        }
    };
    let place = viewport.left_top() + vec2(GAP, GAP);
    area(Id::unique("breadcrumb"), Align2::LEFT_TOP, place)
        .show(ctx, |ui| card(ui, SMALL, |ui| _ = ui.horizontal(contents)));
}

/// The progress of a long import or export. Says whether Cancel was clicked.
pub(crate) fn task_card(ctx: &Context, (label, share): &(String, f64), viewport: Rect) -> bool {
    let mut cancelled = false;
    let contents = |ui: &mut Ui| {
        ui.add_space(SMALL);
        ui.label(label);
        let bar = egui::ProgressBar::new(*share as f32)
            .desired_width(140.0)
            .desired_height(GAP)
            .fill(theme::palette(ui).accent);
        let name = format!("Progress: {:.0}%", share * 100.0);
        ui.add(bar).widget_info(|| egui::WidgetInfo::labeled(egui::Role::ProgressIndicator, true, &name));
        cancelled = ui.add(Button::new("Cancel").filled()).clicked();
    };
    area(Id::unique("task"), Align2::CENTER_TOP, viewport.center_top() + vec2(0.0, LARGE))
        .show(ctx, |ui| card(ui, 6.0, |ui| _ = ui.horizontal(contents)));
    cancelled
}

/// Shows the latest refusal for a few seconds, or until something succeeds.
#[derive(Default)]
pub(crate) struct Toast {
    serial: u64,
    since: f64,
}

impl Toast {
    pub(crate) fn show(&mut self, ctx: &Context, editor: &Editor, viewport: Rect) {
        let (message, now) = (editor.message(), ctx.input(|input| input.time));
        if self.serial != message.serial {
            *self = Self { serial: message.serial, since: now };
        }
        let remaining = self.since + TOAST_SECONDS + message.text.len() as f64 * 0.03 - now;
        if !message.is_refusal || remaining <= 0.0 {
            return;
        }
        ctx.request_repaint_after_secs(remaining as f32);
        let place = viewport.center_bottom() - vec2(0.0, 4.0 * LARGE);
        let toast = area(Id::unique(("toast", self.serial)), Align2::CENTER_BOTTOM, place).order(egui::Order::Tooltip);
        toast.interactable(false).show(ctx, |ui| {
            ui.set_max_width((viewport.width() - 4.0 * LARGE).clamp(200.0, 520.0));
            card(ui, GAP + 2.0, |ui| {
                ui.horizontal_top(|ui| {
                    ui.label(
                        RichText::new(icons::TRIANGLE_ALERT).font(theme::icon(15.0)).color(theme::palette(ui).warning),
                    );
                    ui.add_space(SMALL);
                    ui.add(egui::Label::new(&message.text).wrap());
                });
            });
        });
    }
}

/// The first visit's card. Says whether it was closed.
pub(crate) fn welcome(ctx: &Context, editor: &Editor, viewport: Rect) -> bool {
    let key_of = |id| actions::find(id).map(|action| keys::shortcut(ctx, editor, action)).unwrap_or_default();
    let mut closed = false;
    let contents = |ui: &mut Ui| {
        ui.set_width(290.0);
        ui.horizontal(|ui| {
            ui.label(RichText::new("Welcome to Blockyard").font(theme::bold(14.0)));
            ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                closed = ui.add(Button::new("Close the welcome card").icon(icons::X).text("")).clicked();
            });
        });
        egui::Grid::new("welcome").spacing(vec2(GAP + SMALL, 0.0)).show(ui, |ui| {
            for (goal, way) in [
                ("Look", "Right-drag, and fly with W A S D"),
                ("Draw", &format!("Press {}, drag a footprint, then click", key_of("tool.draw"))),
                ("Build", &format!("{} draws a room, and {} adds a door", key_of("tool.room"), key_of("tool.door"))),
                ("Shape", "Click a solid and drag its grips"),
                ("Play", &format!("Press {} to walk through it", key_of("play.start"))),
                ("Share", "Share puts the whole level in a link"),
            ] {
                ui.label(RichText::new(goal).color(theme::palette(ui).accent));
                ui.label(way);
                ui.end_row();
            }
        });
    };
    let place = viewport.left_bottom() + vec2(LARGE, -LARGE);
    area(Id::unique("welcome"), Align2::LEFT_BOTTOM, place).show(ctx, |ui| card(ui, GAP + SMALL, contents));
    closed
}
