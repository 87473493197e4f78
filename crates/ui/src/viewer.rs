//! The window of someone who has opened a link. Its controls are large enough for a finger.

use blockyard_editor::{
    Access, Editor, actions, fly_throughs, go_to_saved_view, present_view, preview, saved_views, set_revealing,
    tier_path, tiers_in,
};
use blockyard_level::EntityId;
use egui::{Align, Align2, Context, Id, Layout, Panel, Rect, RichText, Ui, vec2};

use crate::dialogs::one_line;
use crate::theme::{GAP, LARGE, SMALL};
use crate::widgets::{Button, act, action_button, action_control, area, card, count, dropdown, scrolling_rows_of};
use crate::{Host, HostCommand, NARROW, Notice, bars, icons, theme};

const HEIGHT: f32 = 36.0;
const LIST_WIDTH: f32 = 300.0;

const MORE: [&str; 12] = [
    "view.frame_all",
    "view.top",
    "view.perspective",
    "view.slice",
    "view.fast",
    "file.share",
    "file.download",
    "file.save",
    "export.glb",
    "export.png",
    "export.plan",
    "file.recent",
];

pub(crate) fn top_bar(
    ui: &mut Ui,
    editor: &mut Editor,
    host: &Host,
    is_touched: bool,
    commands: &mut Vec<HostCommand>,
) {
    bars::strip(Panel::top("viewer bar"), ui, HEIGHT + 12.0, theme::palette(ui).bar, |ui| {
        let is_narrow = ui.available_width() < NARROW;
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            dropdown(ui, Button::new("More").height(HEIGHT), |ui| more(ui, editor, host, commands));
            if editor.access() == Access::Viewing {
                action_button(ui, editor, "file.edit_copy", |button| button.filled().height(HEIGHT));
            }
            // The touch controls have their own Stop.
            if !(is_touched && editor.is_playing()) {
                let play = if editor.is_playing() { "play.stop" } else { "play.start" };
                action_button(ui, editor, play, |button| button.primary().height(HEIGHT));
            }
            if !is_narrow {
                ui.label(RichText::new("Read-only  ").size(12.0).weak());
            }
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                let name = RichText::new(one_line(&editor.level().settings().name)).font(theme::bold(14.0));
                ui.add(egui::Label::new(name).truncate());
            });
        });
    });
}

pub(crate) fn too_narrow() -> Notice {
    let text = "This level is kept in this browser. Editing it needs a wider window, and a mouse.".into();
    Notice { text, buttons: vec![("Open in the Viewer", HostCommand::View), ("Download", HostCommand::Download)] }
}

fn more(ui: &mut Ui, editor: &mut Editor, host: &Host, commands: &mut Vec<HostCommand>) {
    for action in MORE.into_iter().filter_map(|id| actions::find(id).ok()) {
        let text = if action.id == "export.glb" { "Export as GLB" } else { action.label };
        let button = Button::new(action.label).text(text).row("").height(HEIGHT).on(action.is_on(editor) == Some(true));
        action_control(ui, editor, action, button, false);
    }
    let reveal = Button::new("Show Hidden Objects").row("").height(HEIGHT).on(editor.is_revealing());
    if editor.access() == Access::Viewing
        && ui.add(reveal).on_hover_text("What the author has hidden, and the cutters that make the openings.").clicked()
    {
        let reveals = !editor.is_revealing();
        set_revealing(editor, reveals);
    }
    if host.is_framed && ui.add(Button::new("Open in a New Tab").row("").height(HEIGHT)).clicked() {
        commands.push(HostCommand::OpenInNewTab);
    }
}

/// Where the visitor is among the tiers, and what is selected or how to begin.
pub(crate) fn cards(ctx: &Context, editor: &mut Editor, viewport: Rect, is_touched: bool) {
    let path = tier_path(editor);
    if !path.is_empty() {
        area(Id::unique("tiers"), Align2::LEFT_TOP, viewport.left_top() + vec2(GAP, GAP)).show(ctx, |ui| {
            // The axis widget has the other corner.
            ui.set_max_width(viewport.width() - 110.0);
            card(ui, SMALL, |ui| _ = ui.horizontal_wrapped(|ui| tiers(ui, editor, &path)));
        });
    }
    tour(ctx, editor, viewport);
    note_buttons(ctx, editor, viewport);
    let hint = (is_touched && editor.selection().is_empty() && !editor.is_as_played())
        .then(|| "Drag to turn · Pinch to zoom · Tap to select".into());
    let pinning =
        (editor.tool() == "note").then(|| format!("{} where the note goes", if is_touched { "Tap" } else { "Click" }));
    if let Some(text) = pinning.or(describe_selection(editor)).or(hint) {
        let place =
            viewport.center_bottom() - vec2(0.0, if viewport.width() < 1000.0 { HEIGHT + 2.0 * LARGE } else { LARGE });
        area(Id::unique(("viewer caption", &text)), Align2::CENTER_BOTTOM, place).interactable(false).show(ctx, |ui| {
            ui.set_max_width(viewport.width() - 2.0 * LARGE);
            card(ui, GAP, |ui| _ = ui.add(egui::Label::new(text).truncate()));
        });
    }
}

/// The saved views, in turn or from a list.
fn tour(ctx: &Context, editor: &mut Editor, viewport: Rect) {
    let (views, flight) = (saved_views(editor), fly_throughs(editor).first().copied());
    if views.is_empty() && flight.is_none() {
        return;
    }
    let (present, is_narrow) = (present_view(editor), viewport.width() < NARROW);
    let name = present.map_or("Tour".into(), |id| editor.level().name_of(Some(id)));
    let contents = |ui: &mut Ui| {
        if let Some(id) = flight {
            let icon = if editor.timeline.is_running() { icons::PAUSE } else { icons::FILM };
            if ui
                .add(
                    Button::new("Fly-Through")
                        .icon(icon)
                        .text(if is_narrow { "Fly" } else { "Fly-Through" })
                        .height(HEIGHT),
                )
                .clicked()
            {
                act(editor, |editor| preview(editor, id));
            }
        }
        if views.is_empty() {
            return;
        }
        dropdown(
            ui,
            Button::new("Saved Views").text(&name).height(HEIGHT).width(if is_narrow { 84.0 } else { 170.0 }),
            |ui| {
                scrolling_rows_of(ui, &views, HEIGHT, 8, |ui, id| {
                    if ui
                        .add(
                            Button::new(&editor.level().name_of(Some(id)))
                                .row("")
                                .height(HEIGHT)
                                .on(Some(id) == present),
                        )
                        .clicked()
                    {
                        act(editor, |editor| go_to_saved_view(editor, id));
                    }
                });
            },
        );
        action_button(ui, editor, "view.next", |button| button.text("").height(HEIGHT).width(HEIGHT));
    };
    area(Id::unique("tour"), Align2::LEFT_BOTTOM, viewport.left_bottom() + vec2(GAP, -GAP))
        .show(ctx, |ui| card(ui, SMALL, |ui| _ = ui.horizontal(contents)));
}

fn note_buttons(ctx: &Context, editor: &mut Editor, viewport: Rect) {
    let written = editor.notebook.loose.len();
    let contents = |ui: &mut Ui| {
        action_button(ui, editor, "tool.note", |button| button.height(HEIGHT));
        if let Some(send) = actions::find("note.send").ok().filter(|_| written > 0) {
            let (text, is_sent) = (format!("Send {written}"), editor.notebook.sent == written);
            let button = Button::new(send.label).text(&text).height(HEIGHT);
            action_control(ui, editor, send, if is_sent { button.filled() } else { button.primary() }, true);
        }
    };
    let place = viewport.right_bottom() - vec2(GAP, GAP);
    area(Id::unique(("note buttons", written)), Align2::RIGHT_BOTTOM, place)
        .show(ctx, |ui| card(ui, SMALL, |ui| _ = ui.horizontal(contents)));
}

fn tiers(ui: &mut Ui, editor: &mut Editor, path: &[EntityId]) {
    let label_of = |editor: &Editor, id| editor.level().get(id).map_or_else(String::new, |entity| entity.label());
    if ui.add(Button::new("Go to Level").text("Level").height(HEIGHT)).clicked() {
        act(editor, |editor| editor.select(&[]));
    }
    for (depth, &tier) in path.iter().enumerate() {
        let name = label_of(editor, tier);
        let label = format!("Choose instead of {name}");
        let text = if name.chars().count() > 24 { format!("{name:.23}…") } else { name };
        dropdown(ui, Button::new(&label).text(&text).filled().height(HEIGHT), |ui| {
            ui.set_width(LIST_WIDTH);
            let others = tiers_in(editor, path[..depth].last().copied());
            scrolling_rows_of(ui, &others, HEIGHT, 8, |ui, other| {
                if ui.add(Button::new(&label_of(editor, other)).row("").height(HEIGHT).on(other == tier)).clicked() {
                    act(editor, |editor| editor.select(&[other]));
                }
            });
        });
    }
}

fn describe_selection(editor: &Editor) -> Option<String> {
    let primary = editor.level().get(editor.selection().primary()?)?;
    let name =
        editor.selection().only().map_or_else(|| count(editor.selection().len(), "", "selected"), |_| primary.label());
    let lengths = editor.lengths();
    let size = (editor.selection_bounds()?.size() / lengths.scale * 100.0).round() / 100.0 * lengths.scale;
    Some(format!("{name} · {}", lengths.size(size)))
}
