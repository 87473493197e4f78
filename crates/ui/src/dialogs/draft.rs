//! The text of a new note.

use blockyard_editor::{Editor, finish_note};
use blockyard_level::Note;
use egui::{Id, Key, KeyboardShortcut, Modifiers, TextEdit, Ui, vec2};

use crate::theme::GAP;
use crate::widgets::{Button, act};

pub(crate) struct Draft {
    text: String,
    author: String,
    is_new: bool,
}

impl Draft {
    pub(crate) fn new(author: &str) -> Self {
        Self { text: String::new(), author: author.into(), is_new: true }
    }

    pub(crate) fn has_text(&self) -> bool {
        !self.text.trim().is_empty()
    }

    pub(super) fn show(&mut self, ui: &mut Ui, editor: &mut Editor) {
        let id = Id::unique("note text");
        if !ui.is_sizing_pass() && std::mem::take(&mut self.is_new) {
            ui.memory_mut(|memory| memory.request_focus(id));
        }
        let text =
            TextEdit::multiline(&mut self.text).id(id).hint_text("What do you think?").char_limit(Note::LONGEST_TEXT);
        let text = text.return_key(KeyboardShortcut::new(Modifiers::SHIFT, Key::Enter)).desired_rows(3);
        egui::ScrollArea::vertical()
            .max_height(160.0)
            .show(ui, |ui| ui.add(text.desired_width(f32::INFINITY).margin(GAP)).accessible_name("Note text"));
        ui.add_space(GAP);
        ui.horizontal(|ui| {
            let author = TextEdit::singleline(&mut self.author).hint_text("Your name").char_limit(Note::LONGEST_AUTHOR);
            ui.add(author.desired_width(ui.available_width() - 120.0).margin(vec2(GAP, 7.0)))
                .accessible_name("Your name");
            let is_entered = ui.input(|input| input.key_pressed(Key::Enter) && !input.modifiers.shift);
            if ui.add(Button::new("Add Note").primary().height(30.0).width(ui.available_width())).clicked()
                || is_entered
            {
                act(editor, |editor| finish_note(editor, &self.text, &self.author));
            }
        });
    }
}
