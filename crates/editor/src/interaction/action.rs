//! A row of the action table. Menus, the toolbar, shortcuts, the palette and scripts all read these.

use blockyard_level::Outcome;

use crate::interaction::tool::Tool;
use crate::play::Play;
use crate::{Access, Chord, Context, Gesture, Keymap};

/// What running an action does about an open gesture.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum DuringGesture {
    Refused,
    EndsIt,
    CancelsItInstead,
    Allowed,
}

#[derive(Clone, Copy)]
pub(crate) enum Effect {
    Command(fn(&mut Context) -> Outcome),
    Tool(&'static dyn Tool),
    Gesture(fn(&Context) -> Outcome<Box<dyn Gesture>>),
    Play(fn(&mut Play, &mut Context) -> Outcome),
    /// It only opens or arranges a part of the window, which is told by a prompt.
    Window,
}

/// The menu that the action of a panel is in.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Listing {
    View,
    Play,
}

pub struct Action {
    pub(crate) listing: Listing,
    /// The name that scripts use. It never changes.
    pub id: &'static str,
    pub label: &'static str,
    /// One sentence for a tooltip, where the label leaves something to say.
    pub about: &'static str,
    pub in_context_menu: bool,
    /// Its shortcut commits a field, and is not held back by a menu or a dialog.
    pub works_while_typing: bool,
    /// The default shortcuts.
    pub(crate) keys: &'static [&'static str],
    /// Whether holding the key runs it again.
    pub(crate) repeats: bool,
    pub(crate) during_gesture: DuringGesture,
    works_in_play: bool,
    /// The least access that it works with.
    needs: Access,
    requires: fn(&Context) -> Outcome,
    is_on: Option<fn(&Context) -> bool>,
    /// What it would act on, for its title.
    object: fn(&Context) -> Option<&str>,
    pub(crate) effect: Effect,
}

pub(crate) const fn action(id: &'static str, label: &'static str, run: fn(&mut Context) -> Outcome) -> Action {
    row(id, label, Effect::Command(run))
}

pub(crate) const fn tool(id: &'static str, label: &'static str, tool: &'static dyn Tool) -> Action {
    row(id, label, Effect::Tool(tool)).ends_gesture()
}

pub(crate) const fn begins(
    id: &'static str,
    label: &'static str,
    start: fn(&Context) -> Outcome<Box<dyn Gesture>>,
) -> Action {
    row(id, label, Effect::Gesture(start))
}

pub(crate) const fn on_play(
    id: &'static str,
    label: &'static str,
    run: fn(&mut Play, &mut Context) -> Outcome,
) -> Action {
    row(id, label, Effect::Play(run))
}

pub(crate) const fn in_window(id: &'static str, label: &'static str) -> Action {
    row(id, label, Effect::Window)
}

const fn row(id: &'static str, label: &'static str, effect: Effect) -> Action {
    Action {
        id,
        label,
        listing: Listing::View,
        about: "",
        in_context_menu: false,
        works_while_typing: false,
        keys: &[],
        repeats: false,
        during_gesture: DuringGesture::Refused,
        works_in_play: false,
        needs: Access::Editing,
        requires: |_| Ok(()),
        is_on: None,
        object: |_| None,
        effect,
    }
}

impl Action {
    /// Shows or closes a panel.
    pub const fn of_panel(id: &'static str, label: &'static str) -> Self {
        in_window(id, label).any_time().in_play()
    }

    pub const fn listed_in(self, listing: Listing) -> Self {
        Self { listing, ..self }
    }

    pub(crate) const fn cancels_gesture_instead(self) -> Self {
        Self { during_gesture: DuringGesture::CancelsItInstead, ..self }
    }

    pub(crate) const fn acts_on(self, object: fn(&Context) -> Option<&str>) -> Self {
        Self { object, ..self }
    }

    pub(crate) const fn keys(self, keys: &'static [&'static str]) -> Self {
        Self { keys, ..self }
    }

    pub const fn about(self, about: &'static str) -> Self {
        Self { about, ..self }
    }

    pub(crate) const fn in_context_menu(self) -> Self {
        Self { in_context_menu: true, ..self }
    }

    pub(crate) const fn while_typing(self) -> Self {
        Self { works_while_typing: true, ..self }
    }

    pub(crate) const fn repeats(self) -> Self {
        Self { repeats: true, ..self }
    }

    pub(crate) const fn ends_gesture(self) -> Self {
        Self { during_gesture: DuringGesture::EndsIt, ..self }
    }

    /// It changes nothing, so it also works in a tab that follows another.
    pub(crate) const fn read_only(self) -> Self {
        Self { needs: Access::Following, ..self }
    }

    pub(crate) const fn in_viewer(self) -> Self {
        Self { needs: Access::Viewing, ..self }
    }

    pub(crate) const fn in_play(self) -> Self {
        Self { works_in_play: true, ..self.read_only() }
    }

    /// In Play and in the viewer.
    pub(crate) const fn anywhere(self) -> Self {
        self.in_play().in_viewer()
    }

    pub(crate) const fn any_time(self) -> Self {
        Self { during_gesture: DuringGesture::Allowed, ..self }
    }

    /// It is asked on every frame, so it must be quick.
    pub(crate) const fn requires(self, requires: fn(&Context) -> Outcome) -> Self {
        Self { requires, ..self }
    }

    pub(crate) const fn on_when(self, is_on: fn(&Context) -> bool) -> Self {
        Self { is_on: Some(is_on), ..self }
    }

    /// Why its control is disabled. A focused field is no reason, because pressing a control commits it.
    pub fn availability(&self, cx: &Context) -> Outcome {
        if cx.access() > self.needs {
            cx.access().require_editing()?;
        }
        if !self.works_in_play {
            cx.require_not_playing()?;
        }
        if self.during_gesture == DuringGesture::Refused && !cx.is_playing() && !cx.is_typing() {
            cx.require_gesture_ended()?;
        }
        (self.requires)(cx)
    }

    /// `None` unless it is a switch or one of several choices.
    pub fn is_on(&self, cx: &Context) -> Option<bool> {
        match self.effect {
            Effect::Tool(tool) => Some(cx.tool == tool.id()),
            _ => self.is_on.map(|is_on| is_on(cx)),
        }
    }

    /// The label, with what Undo or Redo would act on.
    pub fn title(&self, cx: &Context) -> String {
        (self.object)(cx).map_or(self.label.into(), |object| format!("{} {object}", self.label))
    }

    pub fn chords(&self, keymap: &Keymap) -> Vec<Chord> {
        keymap.chords(self.id, self.keys)
    }
}
