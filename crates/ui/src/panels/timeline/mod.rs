//! The Timeline panel: a sequence's tracks as rows, and its clips as bars.

mod painting;

use blockyard_editor::actions::{Action, Listing};
use blockyard_editor::{Editor, Prompt, Wiring, sequence_at_hand};
use egui::{Align, Context, Id, Layout, RichText, Ui};

use crate::assets::views::AssetViews;
use crate::keyboard::Keyboard;
use crate::panels::panel::{Dock, Panel, PanelKind, Pass};
use crate::panels::sheet::{Listener, SheetInput};
use crate::theme::{GAP, LARGE, SMALL};
use crate::widgets::{Button, act, action_button, dropdown, note, scrolling_rows};
use crate::{icons, theme};

pub(super) const PANEL: PanelKind = PanelKind {
    name: "Timeline",
    toggle: Some(
        Action::of_panel("layout.timeline", "Timeline")
            .about("Sequences and fly-throughs, as clips on tracks.")
            .listed_in(Listing::Play),
    ),
    dock: Dock::Below,
    new: || Box::new(Timeline::default()),
};

const LISTENER: Listener = Listener {
    name: "Tracks",
    handle: Editor::handle_in_timeline,
    interrupt: Editor::interrupt_timeline,
    takes_key: Editor::is_timeline_key,
    has_focus: |editor| &mut editor.timeline.has_focus,
};
const NEW: [&str; 2] = ["create.sequence", "create.fly_through"];

#[derive(Default)]
struct Timeline(SheetInput);

impl Panel for Timeline {
    fn show(&mut self, ui: &mut Ui, Pass { editor, outcome, .. }: &mut Pass) {
        if editor.scene().sequences().next().is_none() {
            return invitation(ui, editor);
        }
        outcome.shows_timeline = true;
        egui::Frame::NONE.inner_margin(SMALL).show(ui, |ui| ui.horizontal(|ui| bar(ui, editor)));
        let rect = self.0.show(ui, editor, &LISTENER);
        let pointed = editor.timeline.shown(editor.level()).filter(|_| ui.rect_contains_pointer(rect));
        editor.with_gesture(|wiring: &mut Wiring, _| wiring.sequence = pointed);
        editor
            .timeline
            .contents(editor.level())
            .into_iter()
            .for_each(|contents| painting::paint(ui, editor, &contents, rect));
    }

    fn answer(&mut self, ctx: &Context, _: &Editor, _: &mut AssetViews, prompt: Prompt) -> bool {
        if prompt == Prompt::Timeline {
            ctx.memory_mut(|memory| memory.request_focus(LISTENER.id()));
        }
        prompt == Prompt::Timeline
    }

    fn double_click(&mut self, _: &Context, editor: &Editor) -> bool {
        self.0.take_double_click(editor.timeline.has_focus)
    }

    fn keyboard(&self, focused: Option<Id>) -> Option<Keyboard> {
        (focused == Some(LISTENER.id())).then_some(Keyboard::Panel(|key, modifiers| LISTENER.takes(key, modifiers)))
    }
}

fn invitation(ui: &mut Ui, editor: &mut Editor) {
    egui::Frame::NONE.inner_margin(LARGE).show(ui, |ui| {
        ui.label(RichText::new("No sequences yet").font(theme::bold(13.0)));
        note(ui, "A sequence moves what you have selected at set times. A fly-through visits the saved views.");
        ui.add_space(GAP);
        ui.horizontal_wrapped(|ui| {
            NEW.into_iter().for_each(|id| action_button(ui, editor, id, |button| button.filled()))
        });
    });
}

fn bar(ui: &mut Ui, editor: &mut Editor) {
    let (shown, is_narrow) = (sequence_at_hand(editor).ok(), ui.available_width() < 640.0);
    dropdown(
        ui,
        Button::new("Sequences").text(&editor.level().name_of(shown)).icon(icons::CHART_GANTT).filled().width(168.0),
        |ui| {
            scrolling_rows(ui, &Vec::from_iter(editor.scene().sequences()), |ui, id| {
                if ui.add(Button::new(&editor.level().name_of(Some(id))).on(shown == Some(id)).row("")).clicked() {
                    act(editor, |editor| editor.select(&[id]));
                }
            });
            ui.separator();
            NEW.into_iter().for_each(|id| action_button(ui, editor, id, |button| button.row("New")));
        },
    );
    let icon = if editor.timeline.is_running() { icons::PAUSE } else { icons::PLAY };
    action_button(ui, editor, "timeline.rewind", |button| button.text(""));
    action_button(ui, editor, "timeline.play", |button| button.icon(icon).text(""));
    action_button(ui, editor, "timeline.key", |button| button.filled());
    for (id, text) in [("timeline.add_track", "Track"), ("timeline.add_clip", "Clip"), ("timeline.split", "Split")] {
        action_button(ui, editor, id, |button| button.text(if is_narrow && text == "Split" { "" } else { text }));
    }
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        if ui
            .add(Button::new("Fit Sequence").icon(icons::SCAN).text(""))
            .on_hover_text("Fit it in the panel (F)")
            .clicked()
        {
            editor.fit_timeline();
        }
        action_button(ui, editor, "export.video", |button| button.text(if is_narrow { "" } else { "Video" }));
    });
}
