//! What floats over Play: the clock, the crosshair, the prompt and the caption.

use blockyard_editor::{Access, Editor};
use egui::{Align2, Color32, Context, Id, Rect, RichText, Stroke, Ui, vec2};

use super::clock::clock;
use super::journal;
use crate::theme::{GAP, LARGE, SMALL};
use crate::widgets::{Button, Fields, action_button, area, card};
use crate::{icons, theme};

/// The width of a viewport in which the panel starts open.
const ROOMY: f32 = 560.0;

pub(super) fn show(ui: &Ui, editor: &mut Editor, fields: &mut Fields, viewport: Rect, is_touched: bool) {
    let (ctx, has_logic) = (ui.ctx(), editor.scene().logic().len() > 0);
    if has_logic && !is_touched && !editor.is_paused() && editor.runtime().is_some_and(|it| it.camera().is_none()) {
        ui.painter().circle(
            viewport.center(),
            2.5,
            Color32::from_white_alpha(220),
            Stroke::new(1.0, Color32::from_black_alpha(140)),
        );
    }
    let Some(runtime) = editor.runtime() else { return };
    let usable = runtime.usable().map(|id| editor.level().name_of(Some(id))).filter(|_| !editor.is_paused());
    let prompt = usable.map(|name| format!("{} to use {name:.40}", if is_touched { "Tap" } else { "Press E" }));
    let lines = [
        (prompt, viewport.center() + vec2(0.0, 3.0 * LARGE), 13.0),
        (runtime.caption().map(String::from), viewport.center_bottom() - vec2(0.0, viewport.height() * 0.24), 16.0),
    ];
    for (text, at, size) in lines.into_iter().filter_map(|(text, at, size)| Some((text?, at, size))) {
        banner(ctx, text, at, size, viewport);
    }
    objectives(ctx, editor, viewport);
    if editor.is_paused() {
        pause_card(ctx, viewport, is_touched);
    }
    let memory = Id::unique("play panel is open");
    let mut is_open = has_logic && ctx.data(|data| data.get_temp(memory)).unwrap_or(false);
    let walked = editor.lengths().text((runtime.walked() / editor.lengths().scale).round() * editor.lengths().scale);
    let status = format!("{} · {walked}", clock(runtime.time(), editor.is_paused()));
    area(Id::unique("play panel"), Align2::LEFT_TOP, viewport.left_top() + vec2(GAP, GAP)).show(ctx, |ui| {
        card(ui, SMALL, |ui| {
            ui.horizontal(|ui| {
                ui.add_space(SMALL);
                ui.add(egui::Label::new(RichText::new(status).font(theme::bold(13.0))).extend())
                    .on_hover_text("The time played, and the distance walked");
                ui.add_space(SMALL);
                let is_narrow = viewport.width() < ROOMY;
                action_button(ui, editor, "play.stop_here", |button| if is_narrow { button.text("") } else { button });
                action_button(ui, editor, "note.here", |button| button.text(if is_narrow { "" } else { "Note" }));
                if editor.access() == Access::Editing && editor.watched_row().is_none() {
                    action_button(ui, editor, "play.record", |button| if is_narrow { button.text("") } else { button });
                }
                let chevron = if is_open { icons::CHEVRON_UP } else { icons::CHEVRON_DOWN };
                if has_logic
                    && ui
                        .add(Button::new("Logic").icon(chevron))
                        .on_hover_text("Variables, and what has happened")
                        .clicked()
                {
                    is_open = !is_open;
                    ctx.data_mut(|data| data.insert_temp(memory, is_open));
                }
            });
            if is_open {
                journal::show(ui, editor, fields);
            }
        })
    });
}

fn banner(ctx: &Context, text: String, at: egui::Pos2, size: f32, viewport: Rect) {
    area(Id::unique(("banner", &text)), Align2::CENTER_CENTER, at).interactable(false).show(ctx, |ui| {
        ui.set_max_width((viewport.width() - 4.0 * LARGE).min(520.0));
        card(ui, GAP, |ui| _ = ui.add(egui::Label::new(RichText::new(text).font(theme::bold(size))).wrap()));
    });
}

/// Those that have begun, and are not done.
fn objectives(ctx: &Context, editor: &Editor, viewport: Rect) {
    const MOST: usize = 6;
    let begun = editor
        .runtime()
        .into_iter()
        .flat_map(|it| it.active())
        .filter_map(|id| editor.level().get(id))
        .filter(|it| it.components().objective.is_some());
    let names = Vec::from_iter(begun.take(MOST).map(|it| format!("{:.40}", it.label())));
    if names.is_empty() {
        return;
    }
    let at = viewport.right_top() + vec2(-GAP, if viewport.width() < ROOMY { 6.0 * GAP } else { GAP });
    area(Id::unique(("objectives", &names)), Align2::RIGHT_TOP, at).interactable(false).show(ctx, |ui| {
        card(ui, GAP, |ui| {
            for name in &names {
                ui.horizontal(|ui| {
                    ui.label(RichText::new(icons::TARGET).font(theme::icon(13.0)).weak());
                    ui.add(egui::Label::new(name).extend());
                });
            }
        })
    });
}

fn pause_card(ctx: &Context, viewport: Rect, is_touched: bool) {
    area(
        Id::unique("paused"),
        Align2::CENTER_BOTTOM,
        viewport.center_bottom() - vec2(0.0, if is_touched { viewport.height() / 2.0 } else { GAP }),
    )
    .interactable(false)
    .show(ctx, |ui| {
        card(ui, GAP, |ui| {
            ui.label(RichText::new("Paused").font(theme::bold(16.0)));
            ui.add_space(GAP / 2.0);
            ui.add(
                egui::Label::new(if is_touched { "Tap to go on." } else { "Click to go on, or press Escape to stop." })
                    .extend(),
            );
        });
    });
}
