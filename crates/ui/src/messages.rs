//! What floats over the window to tell the user something.

use blockyard_editor::{Access, Editor, actions};
use egui::{Align2, Context, Id, Rect, RichText, Ui, vec2};

use crate::theme::{GAP, LARGE, SMALL};
use crate::widgets::{Button, area, card};
use crate::{icons, keys, theme};

const TOAST_SECONDS: f64 = 7.0;

/// The progress of a long import, export or cut. Says whether Cancel was clicked.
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
    // An area is placed by its last size, so one shared by all tasks would jump on its first frame.
    area(Id::unique(("task", label)), Align2::CENTER_TOP, viewport.center_top() + vec2(0.0, LARGE))
        .show(ctx, |ui| card(ui, 6.0, |ui| _ = ui.horizontal(contents)));
    cancelled
}

/// Shows the latest refusal or news for a few seconds, or until something succeeds.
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
        if !message.is_news || remaining <= 0.0 {
            return;
        }
        ctx.request_repaint_after_secs(remaining as f32);
        // Play and the viewer have cards of their own along the bottom.
        let rise = match editor.access() {
            Access::Viewing => 7.0 * LARGE,
            _ if editor.is_playing() => 5.0 * LARGE,
            _ => GAP,
        };
        let place = viewport.center_bottom() - vec2(0.0, rise);
        let toast = area(Id::unique(("toast", self.serial)), Align2::CENTER_BOTTOM, place).order(egui::Order::Tooltip);
        toast.interactable(false).show(ctx, |ui| {
            ui.set_max_width((viewport.width() - 4.0 * LARGE).clamp(200.0, 520.0));
            card(ui, GAP + 2.0, |ui| {
                ui.horizontal_top(|ui| {
                    let (icon, colour) = match message.is_refusal {
                        true => (icons::TRIANGLE_ALERT, theme::palette(ui).warning),
                        false => (icons::CHECK, theme::palette(ui).accent),
                    };
                    ui.label(RichText::new(icon).font(theme::icon(15.0)).color(colour));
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
