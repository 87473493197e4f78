use blockyard_editor::actions::{Action, MENUS, Menu};
use blockyard_editor::{Chord, Editor, Keymap, actions};
use egui::{Event, Key, Ui};

use crate::dialogs::list::list;
use crate::keys;
use crate::theme::GAP;
use crate::widgets::{Button, heading, note};

const GESTURES: [(&str, &str); 8] = [
    ("Look, and fly with W A S D Q E", "Right-drag"),
    ("Pan", "Middle-drag or Shift+wheel"),
    ("Orbit", "Alt+drag"),
    ("Turn the selection", "Ctrl+right-drag"),
    ("Drag a copy", "Alt+drag on the gizmo"),
    ("Start a marquee anywhere", "Hold M"),
    ("Snap to a corner while dragging", "Hold V"),
    ("Open a group", "Double-click"),
];

/// Lists every action with its keys, and rebinds them.
#[derive(Default)]
pub(crate) struct Shortcuts {
    filter: String,
    /// The action that the next key goes to.
    listening: Option<&'static Action>,
}

impl Shortcuts {
    pub(super) fn show(&mut self, ui: &mut Ui, editor: &mut Editor) {
        self.listen(ui, editor);
        note(ui, "Click an action and press its new keys. Backspace clears them, and Escape keeps them.");
        let filter =
            egui::TextEdit::singleline(&mut self.filter).hint_text("Filter").margin(6.0).desired_width(f32::INFINITY);
        ui.add(filter).accessible_name("Filter");
        let filter = self.filter.trim().to_lowercase();
        list(ui, actions::all().count()).show(ui, |ui| {
            for menu in MENUS {
                let listed: Vec<_> = titled(menu).filter(|(title, _)| title.to_lowercase().contains(&filter)).collect();
                if !listed.is_empty() {
                    heading(ui, menu.title);
                }
                listed.into_iter().for_each(|(title, action)| self.row(ui, editor, &title, action));
            }
            if filter.is_empty() {
                heading(ui, "With the pointer");
                for (goal, way) in GESTURES {
                    egui::Frame::NONE.inner_margin(egui::vec2(GAP, 0.0)).show(ui, |ui| {
                        egui::Sides::new().show(ui, |ui| ui.label(goal), |ui| ui.weak(way));
                    });
                }
            }
        });
        ui.add_space(GAP);
        if ui
            .add_enabled(!editor.preferences().keymap.is_default(), Button::new("Restore All Defaults").filled())
            .clicked()
        {
            editor.change_preferences(|it| it.keymap = Keymap::default());
        }
    }

    fn row(&mut self, ui: &mut Ui, editor: &Editor, title: &str, action: &'static Action) {
        let is_listening = self.listening.is_some_and(|other| other.id == action.id);
        let chords: Vec<_> = action
            .chords(&editor.preferences().keymap)
            .into_iter()
            .map(|chord| keys::chord_text(ui.ctx(), chord))
            .collect();
        let label = format!("Keys for {}", action.label);
        let detail = if is_listening { "Press the new keys…".into() } else { chords.join(" or ") };
        if ui.add(Button::new(&label).text(title).on(is_listening).row(detail)).clicked() {
            self.listening = Some(action);
        }
    }

    fn listen(&mut self, ui: &Ui, editor: &mut Editor) {
        let Some(action) = self.listening else { return };
        let pressed = ui.input(|input| {
            input.events.iter().find_map(|event| match event {
                Event::Key { key, pressed: true, modifiers, .. } => Some((*key, keys::key(*key)?, *modifiers)),
                _ => None,
            })
        });
        let Some((raw_key, key, modifiers)) = pressed else { return };
        ui.input_mut(|input| input.events.retain(|event| !matches!(event, Event::Key { .. } | Event::Text(_))));
        self.listening = None;
        if raw_key != Key::Escape {
            let mut preferences = editor.preferences().clone();
            let chord = (raw_key != Key::Backspace).then_some(Chord { key, modifiers: keys::modifiers(modifiers) });
            let outcome = actions::rebind(&mut preferences.keymap, action, chord);
            if editor.report(outcome) {
                editor.set_preferences(preferences);
                editor.say("Shortcut changed");
            }
        }
    }
}

/// A menu's actions, each with its submenu's name unless its own already says that.
fn titled(menu: &Menu) -> impl Iterator<Item = (String, &'static Action)> {
    menu.sections.iter().flat_map(|section| {
        section.actions().map(|action| match section.submenu {
            Some(submenu) if !action.label.contains(submenu) => (format!("{submenu} › {}", action.label), action),
            _ => (action.label.to_owned(), action),
        })
    })
}
