use blockyard_editor::Editor;
use blockyard_editor::actions::{Action, MENUS};
use egui::{Key, Modifiers, Ui};

use crate::keys;
use crate::theme::{GAP, ROW};
use crate::widgets::{Button, action_control, note, run};

const MOST_ROWS: usize = 12;

/// Finds any action by typing part of its name, or what other editors call it.
#[derive(Default)]
pub(crate) struct Palette {
    query: String,
    highlighted: usize,
}

impl Palette {
    pub(super) fn show(&mut self, ui: &mut Ui, editor: &mut Editor) {
        let [down, up] = [Key::ArrowDown, Key::ArrowUp]
            .map(|key| ui.input_mut(|input| input.count_and_consume_key(Modifiers::NONE, key)));
        let entered = ui.input(|input| input.key_pressed(Key::Enter));
        let edit = egui::TextEdit::singleline(&mut self.query)
            .hint_text("Type a command")
            .margin(GAP)
            .desired_width(f32::INFINITY);
        let field = ui.add(edit).accessible_name("Command");
        field.request_focus();

        let found = matches(&self.query, editor);
        let from = if field.changed() { 0 } else { self.highlighted };
        self.highlighted = (from + down).saturating_sub(up).min(found.len().saturating_sub(1));
        let first = (self.highlighted + 1).saturating_sub(MOST_ROWS);
        for (index, (title, action)) in found.iter().enumerate().skip(first).take(MOST_ROWS) {
            let button = Button::new(title).on(index == self.highlighted).row(keys::shortcut(ui.ctx(), editor, action));
            if action_control(ui, editor, action, button, false).clicked() {
                ui.close();
            }
        }
        match found.get(self.highlighted) {
            Some((_, action)) if entered => {
                run(editor, action.id);
                ui.close();
            }
            Some((_, action)) => action.availability(editor).err().into_iter().for_each(|why| note(ui, why.0)),
            None => _ = ui.allocate_ui(egui::vec2(ui.available_width(), ROW), |ui| note(ui, "No command matches.")),
        }
    }
}

/// Actions whose place, name and synonyms hold every word. Those that can run come first, then the closest names.
fn matches(query: &str, editor: &Editor) -> Vec<(String, &'static Action)> {
    let query = query.trim().to_lowercase();
    let titled = MENUS.iter().flat_map(|menu| {
        menu.sections.iter().flat_map(move |section| {
            section
                .actions()
                .map(move |action| (format!("{} › {}", section.submenu.unwrap_or(menu.title), action.label), action))
        })
    });
    let has_all = |title: &str, synonyms: &str| {
        let title = title.to_lowercase();
        query.split_whitespace().all(|word| title.contains(word) || synonyms.split(' ').any(|it| it.starts_with(word)))
    };
    let mut found = Vec::from_iter(titled.filter(|(title, action)| has_all(title, super::synonyms::of(action.id))));
    found.sort_by_key(|(title, action)| {
        let (label, is_refused) = (action.label.to_lowercase(), action.availability(editor).is_err());
        (label != query, is_refused, !label.starts_with(&query), !label.contains(&query), !has_all(title, ""))
    });
    found
}
