//! Modal dialogs. At most one is open.

mod draft;
mod library;
mod link;
mod list;
mod live;
mod palette;
mod share;
mod shortcuts;
mod snapshots;
mod synonyms;

use blockyard_editor::{Editor, Preferences, answer};
use egui::{Id, RichText, Ui};

use crate::theme::{GAP, LARGE};
use crate::widgets::{Button, Fields, act, action_button, note};
use crate::{Host, HostCommand, icons, theme};

pub(crate) use self::draft::Draft;
pub(crate) use self::library::{Library, one_line};
pub(crate) use self::link::Link;
pub(crate) use self::palette::Palette;
pub(crate) use self::share::Share;
pub(crate) use self::shortcuts::Shortcuts;
pub(crate) use self::snapshots::Snapshots;

pub(crate) enum Dialog {
    Palette(Palette),
    Shortcuts(Shortcuts),
    Share(Share),
    Library(Library),
    Snapshots(Snapshots),
    Notes(Vec<String>),
    Draft(Draft),
    NotesLink(Link),
    Preferences,
    About,
    Question,
}

impl Dialog {
    /// Says whether it stays open.
    pub(crate) fn show(
        &mut self,
        ctx: &egui::Context,
        editor: &mut Editor,
        fields: &mut Fields,
        host: &Host,
        commands: &mut Vec<HostCommand>,
    ) -> bool {
        let (title, width) = match self {
            Self::Palette(_) => ("Command Palette", 460.0),
            Self::Shortcuts(_) => ("Shortcuts", 480.0),
            Self::Share(_) => ("Share", 460.0),
            Self::Library(_) => ("Recent Levels", 560.0),
            Self::Snapshots(_) => ("Snapshots", 600.0),
            Self::Notes(_) => ("What was left out or changed", 520.0),
            Self::Draft(_) => ("Leave a Note", 400.0),
            Self::NotesLink(_) => ("Send Notes", 460.0),
            Self::Preferences => ("Preferences", 400.0),
            Self::About => ("About Blockyard", 400.0),
            Self::Question => ("This affects more than the selection", 420.0),
        };
        let id = Id::unique(title);
        let top = egui::vec2(0.0, (ctx.content_rect().height() * 0.14).round());
        let area = egui::Modal::default_area(id).anchor(egui::Align2::CENTER_TOP, top).fade_in(false);
        let frame = egui::Frame::window(&ctx.global_style());
        let was_typing = ctx.input(|input| input.key_pressed(egui::Key::Escape)) && fields.any();
        let modal = egui::Modal::new(id).area(area).frame(frame).show(ctx, |ui| {
            ui.set_width(f32::min(width, ctx.content_rect().width() - 4.0 * LARGE));
            if !matches!(self, Self::Palette(_)) {
                header(ui, title);
            }
            match self {
                Self::Palette(palette) => palette.show(ui, editor),
                Self::Shortcuts(shortcuts) => shortcuts.show(ui, editor),
                Self::Share(share) => share.show(ui, editor, fields, commands),
                Self::Library(library) => library.show(ui, editor, fields, commands),
                Self::Snapshots(snapshots) => snapshots.show(ui, fields, commands),
                Self::Notes(notes) => {
                    _ = list::list(ui, 2 * notes.len()).show(ui, |ui| notes.iter().for_each(|it| _ = ui.label(it)))
                }
                Self::Draft(draft) => draft.show(ui, editor),
Self::NotesLink(link) => {
ui.label("Send this link to the level's author. It holds only your notes, your name and the way that you walked.");
link.show(ui, "There, send it by mail instead.");
ui.add_space(GAP);
link.copy_button(ui, true, commands);
}
Self::Preferences => preferences(ui, editor),
                Self::About => about(ui, host),
                Self::Question => question(ui, editor),
            }
        });
        if let Self::Draft(draft) = self {
            // A stray tap beside it must not lose what has been typed.
            let stays = !modal.should_close() || (modal.backdrop_response.clicked() && draft.has_text());
            editor.notebook.draft.take_if(|_| !stays);
            return editor.notebook.draft.is_some();
        }
        if matches!(self, Self::Question) && modal.should_close() {
            _ = answer(editor, false);
        }
        // Escape leaves a field before it leaves the dialog.
        was_typing && matches!(self, Self::Library(_) | Self::Snapshots(_) | Self::Share(_)) || !modal.should_close()
    }
}

fn header(ui: &mut Ui, title: &str) {
    ui.horizontal(|ui| {
        ui.heading(title);
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            if ui.add(Button::new("Close dialog").icon(icons::X).text("")).clicked() {
                ui.close();
            }
        });
    });
    ui.add_space(GAP);
}

fn question(ui: &mut Ui, editor: &mut Editor) {
    let Some(question) = editor.question().cloned() else { return ui.close() };
    question.effects.iter().for_each(|effect| _ = ui.label(effect));
    ui.add_space(GAP);
    ui.horizontal(|ui| {
        if ui.add(Button::new(question.verb).primary()).clicked() {
            act(editor, |editor| answer(editor, true));
            ui.close();
        }
        if ui.add(Button::new("Cancel").filled()).clicked() {
            ui.close();
        }
    });
}

/// A row of buttons. Gives the one that was clicked.
fn choose<T: ToString + PartialEq>(ui: &mut Ui, options: impl IntoIterator<Item = T>, present: T) -> Option<T> {
    let is_clicked =
        |ui: &mut Ui, it: &T| ui.add(Button::new(&it.to_string()).filled().width(64.0).on(*it == present)).clicked();
    ui.horizontal(|ui| options.into_iter().filter(|option| is_clicked(ui, option)).last()).inner
}

fn preferences(ui: &mut Ui, editor: &mut Editor) {
    ui.label(RichText::new("Undo entries to keep").font(theme::bold(12.0)));
    let [least, most] = Preferences::HISTORY_LIMITS;
    let limits = std::iter::successors(Some(least), |limit| Some(limit * 4)).take_while(|limit| *limit <= most);
    if let Some(history_limit) = choose(ui, limits, editor.preferences().history_limit) {
        editor.change_preferences(|it| it.history_limit = history_limit);
    }
    note(ui, "The oldest entries also go once the history takes 256 MB.");
    ui.add_space(GAP);
    ui.label(RichText::new("Quake map units to the metre").font(theme::bold(12.0)));
    if let Some(units_per_metre) = choose(ui, [16, 32, 40, 52, 100], editor.preferences().units_per_metre) {
        editor.change_preferences(|it| it.units_per_metre = units_per_metre);
    }
    ui.add_space(GAP);
    ui.label(RichText::new("Appearance").font(theme::bold(12.0)));
    ui.horizontal(|ui| {
        ["view.light_theme", "view.fast", "view.adaptive"]
            .map(|id| action_button(ui, editor, id, |button| button.filled()))
    });
}

fn about(ui: &mut Ui, host: &Host) {
    ui.label("A 3D level editor in a browser tab. Your levels stay in this browser until you download or share them.");
    ui.add_space(GAP);
    note(ui, format!("Version {}, drawing with {}.", env!("CARGO_PKG_VERSION"), host.backend));
    note(
        ui,
        "Licensed under MIT or Apache-2.0. The Inter and Noto Sans CJK typefaces are under the SIL Open Font License, and the Lucide icons under ISC.",
    );
}
