//! The one table of actions. Menus, the toolbar, shortcuts, the palette and scripts all read it.

/// An action that turns a preference on and off.
macro_rules! switch {
    ($id:literal, $label:literal, $field:ident) => {
        action($id, $label, |editor| {
            editor.preferences.$field = !editor.preferences.$field;
            Ok(())
        })
        .on_when(|editor| editor.preferences.$field)
        .any_time()
    };
}

mod arrange;
mod create;
mod edit;
mod file;
mod help;
mod offered;
mod play;
mod view;

use blockyard_level::{Outcome, Refusal};

use crate::{Access, Editor};

pub static MENUS: &[Menu] = &[file::MENU, edit::MENU, create::MENU, arrange::MENU, view::MENU, play::MENU, help::MENU];

pub struct Menu {
    pub title: &'static str,
    pub sections: &'static [Section],
}

/// Actions that stand together in a menu, between separators or in a submenu.
pub struct Section {
    pub submenu: Option<&'static str>,
    pub actions: &'static [Action],
}

const fn section(actions: &'static [Action]) -> Section {
    Section { submenu: None, actions }
}

const fn submenu(title: &'static str, actions: &'static [Action]) -> Section {
    Section { submenu: Some(title), actions }
}

/// What running an action does about an open gesture.
#[derive(Clone, Copy, PartialEq, Eq)]
enum DuringGesture {
    Refused,
    EndsIt,
    Allowed,
}

pub struct Action {
    /// The name that scripts use. It never changes.
    pub id: &'static str,
    pub label: &'static str,
    /// One sentence for a tooltip, where the label leaves something to say.
    pub about: &'static str,
    pub in_context_menu: bool,
    /// The default shortcuts.
    pub(crate) keys: &'static [&'static str],
    /// Whether holding the key runs it again.
    pub(crate) repeats: bool,
    during_gesture: DuringGesture,
    works_in_play: bool,
    /// The least access that it works with.
    needs: Access,
    requires: fn(&Editor) -> Outcome,
    is_on: Option<fn(&Editor) -> bool>,
    run: fn(&mut Editor) -> Outcome,
}

const fn action(id: &'static str, label: &'static str, run: fn(&mut Editor) -> Outcome) -> Action {
    Action {
        id,
        label,
        about: "",
        in_context_menu: false,
        keys: &[],
        repeats: false,
        during_gesture: DuringGesture::Refused,
        works_in_play: false,
        needs: Access::Editing,
        requires: |_| Ok(()),
        is_on: None,
        run,
    }
}

/// An action that needs something to be selected.
const fn on_selection(id: &'static str, label: &'static str, run: fn(&mut Editor) -> Outcome) -> Action {
    action(id, label, run).requires(Editor::require_selection)
}

impl Action {
    const fn keys(self, keys: &'static [&'static str]) -> Self {
        Self { keys, ..self }
    }

    const fn about(self, about: &'static str) -> Self {
        Self { about, ..self }
    }

    const fn in_context_menu(self) -> Self {
        Self { in_context_menu: true, ..self }
    }

    const fn repeats(self) -> Self {
        Self { repeats: true, ..self }
    }

    const fn ends_gesture(self) -> Self {
        Self { during_gesture: DuringGesture::EndsIt, ..self }
    }

    /// It changes nothing, so it also works in a tab that follows another.
    const fn read_only(self) -> Self {
        Self { needs: Access::Following, ..self }
    }

    const fn in_viewer(self) -> Self {
        Self { needs: Access::Viewing, ..self }
    }

    const fn in_play(self) -> Self {
        Self { works_in_play: true, ..self.read_only() }
    }

    /// In Play and in the viewer.
    const fn anywhere(self) -> Self {
        self.in_play().in_viewer()
    }

    const fn any_time(self) -> Self {
        Self { during_gesture: DuringGesture::Allowed, ..self }
    }

    /// It is asked on every frame, so it must be quick.
    const fn requires(self, requires: fn(&Editor) -> Outcome) -> Self {
        Self { requires, ..self }
    }

    const fn on_when(self, is_on: fn(&Editor) -> bool) -> Self {
        Self { is_on: Some(is_on), ..self }
    }

    /// Why its control is disabled. A focused field is no reason, because pressing a control commits it.
    pub fn availability(&self, editor: &Editor) -> Outcome {
        if editor.access() > self.needs {
            editor.access().require_editing()?;
        }
        if !self.works_in_play {
            editor.require_not_playing()?;
        }
        if self.during_gesture == DuringGesture::Refused && !editor.is_playing() && !editor.activity.is_typing() {
            editor.require_gesture_ended()?;
        }
        (self.requires)(editor)
    }

    /// `None` unless it is a switch or one of several choices.
    pub fn is_on(&self, editor: &Editor) -> Option<bool> {
        self.is_on.map(|is_on| is_on(editor))
    }

    /// The label, with what Undo or Redo would act on.
    pub fn title(&self, editor: &Editor) -> String {
        let object = match self.id {
            "edit.undo" => editor.gesture().or(editor.history().next_undo().map(String::from)),
            "edit.redo" => editor.history().next_redo().map(String::from),
            _ => None,
        };
        object.map_or(self.label.into(), |object| format!("{} {object}", self.label))
    }
}

pub fn all() -> impl Iterator<Item = &'static Action> {
    MENUS.iter().flat_map(|menu| menu.sections).flat_map(|section| section.actions)
}

pub fn find(id: &str) -> Outcome<&'static Action> {
    all().find(|action| action.id == id).ok_or_else(|| Refusal(format!("There is no action \"{id}\".")))
}

impl Editor {
    /// Runs an action from the table.
    pub fn run(&mut self, id: &str) -> Outcome {
        let action = find(id)?;
        action.availability(self)?;
        match action.during_gesture {
            _ if self.is_playing() => {}
            DuringGesture::Refused => self.require_gesture_ended().map(|()| self.pointer.press = None)?,
            DuringGesture::EndsIt => self.leave_gesture(),
            DuringGesture::Allowed => {}
        }
        (action.run)(self)?;
        self.update_gesture();
        Ok(())
    }
}
