//! The others in a live level, as a row of initials.

use blockyard_editor::{Editor, Person};
use egui::{Align2, Color32, Id, Rect, Role, Sense, Stroke, Ui, WidgetInfo, vec2};

use crate::theme::{self, GAP, SMALL};
use crate::widgets::{Button, area, card, dropdown, run, scrolling_rows_of};

const SIDE: f32 = 26.0;
const MOST_IN_ROW: usize = 6;

/// Over the top of the viewport, while the level is live.
pub(crate) fn show(ctx: &egui::Context, editor: &mut Editor, viewport: Rect) {
    if editor.company.reach.is_none() {
        return;
    }
    let (own, others) = (editor.company.own(&editor.preferences().author), editor.company.people().to_vec());
    let followed = editor.company.followed().cloned();
    // Beside the axis widget.
    area(
        Id::unique(("people", others.len(), followed.is_some())),
        Align2::RIGHT_TOP,
        viewport.right_top() + vec2(-96.0, GAP),
    )
    .show(ctx, |ui| {
        card(ui, SMALL, |ui| {
            ui.horizontal(|ui| {
                ui.spacing_mut().item_spacing.x = SMALL;
                if chip(ui, &own, &format!("{} (you)", own.name), false)
                    .on_hover_text("You. Click to change your name, or to invite others.")
                    .clicked()
                {
                    run(editor, "file.share");
                }
                for person in others.iter().take(MOST_IN_ROW) {
                    let (label, is_followed) = (format!("Follow {}", person.name), followed.as_ref() == Some(person));
                    if chip(ui, person, &label, is_followed).on_hover_text(&label).clicked() {
                        editor.toggle_following(person.presence.seat);
                    }
                }
                if let Some(rest) = others.get(MOST_IN_ROW..).filter(|rest| !rest.is_empty()) {
                    dropdown(ui, Button::new("More People").text(&format!("+{}", rest.len())), |ui| {
                        scrolling_rows_of(ui, &Vec::from_iter(rest), SIDE, 10, |ui, person| {
                            if ui.add(Button::new(&format!("Follow {}", person.name)).row("")).clicked() {
                                editor.toggle_following(person.presence.seat);
                            }
                        });
                    });
                }
                followed.iter().for_each(|person| _ = ui.weak(format!(" Following {} ", person.name)));
            });
        });
    });
}

fn chip(ui: &mut Ui, person: &Person, label: &str, is_followed: bool) -> egui::Response {
    let (rect, response) = ui.allocate_exact_size(vec2(SIDE, SIDE), Sense::click());
    response.widget_info(|| WidgetInfo::selected(Role::Button, true, is_followed, label));
    let [red, green, blue] = person.colour.0;
    let ring = if is_followed || response.hovered() || response.has_focus() {
        Stroke::new(2.0, theme::palette(ui).text)
    } else {
        Stroke::NONE
    };
    ui.painter().circle(rect.center(), SIDE / 2.0 - 2.0, Color32::from_rgb(red, green, blue), ring);
    let initial = String::from_iter(person.name.chars().take(1).flat_map(char::to_uppercase));
    ui.painter().text(rect.center(), Align2::CENTER_CENTER, initial, theme::bold(12.0), Color32::from_gray(20));
    response
}
