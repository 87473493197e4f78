//! Something that the user has begun and not finished. It previews from the committed level,
//! so that finishing it is one undo entry and cancelling it leaves nothing.

use std::any::Any;

use blockyard_level::{EntityId, Outcome, Refusal};
use glam::DVec2;

use crate::viewport::handles::Handles;
use crate::{Context, Handle, Key, Modifiers, Overlay};

/// An input and its effect.
pub(crate) type Hints = Vec<(&'static str, &'static str)>;

pub(crate) const NO_SNAP: (&str, &str) = ("Shift", "no snapping");
pub(crate) const CANCEL: (&str, &str) = ("Esc", "cancel");

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Cursor {
    #[default]
    Arrow,
    Crosshair,
    Move,
    Grab,
    Grabbing,
}

/// Where a gesture takes its input from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    Viewport,
    /// It is dragged from a panel into the viewport.
    Panel,
    /// It stays in the Logic panel or the Timeline.
    Sheet,
    /// A press anywhere else commits it.
    Field {
        is_dragged: bool,
    },
}

/// What the left button does while a gesture is open and no button is down for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OnPress {
    Nothing,
    Finishes,
    /// With the hint.
    Acts(&'static str),
    Drags(&'static str),
}

pub trait Gesture: Any {
    /// Of its undo entry.
    fn label(&self) -> String;

    /// The most useful first.
    fn hints(&self) -> Hints;

    fn source(&self) -> Source {
        Source::Viewport
    }

    /// Whether a button is down for it, whose release ends it.
    fn holds_pointer(&self) -> bool {
        true
    }

    /// Previews it again. `at` is `None` while the pointer is outside the viewport or is moving the camera.
    fn update(&mut self, _cx: &mut Context, _at: Option<DVec2>) {}

    fn ends_with_enter(&self) -> bool {
        false
    }

    /// Says whether it took the key.
    fn take_key(&mut self, _cx: &mut Context, _key: Key, _repeat: bool) -> bool {
        false
    }

    /// Takes the release of its button, and says whether it goes on.
    fn outlasts_release(&mut self, _cx: &mut Context) -> bool {
        false
    }

    /// Takes the loss of the pointer or the focus, and says whether it goes on.
    fn outlasts_interruption(&mut self, _cx: &mut Context) -> bool {
        false
    }

    /// Why what was typed or chosen cannot be done. Finishing then commits nothing.
    fn refusal(&self) -> Option<Refusal> {
        None
    }

    /// Whether it then stays open, for a better value.
    fn outlasts_refusal(&self) -> bool {
        false
    }

    /// Runs once its preview has been committed.
    fn finish(&mut self, _cx: &mut Context) -> Outcome {
        Ok(())
    }

    fn on_press(&self, _handle: Option<Handle>, _modifiers: Modifiers) -> OnPress {
        OnPress::Nothing
    }

    /// After [`OnPress::Acts`].
    fn take_press(&mut self, _cx: &mut Context) -> Outcome {
        Ok(())
    }

    /// Previews what is to be committed, where that is not what shows.
    fn prepare_finish(&mut self, _cx: &mut Context, _is_by_press: bool) {}

    /// The same, when it ends by the release of its button.
    fn prepare_release(&mut self, _cx: &mut Context) {}

    /// After [`OnPress::Drags`].
    fn begin_drag(&mut self, _cx: &mut Context, _press: DVec2) {}

    /// `None` leaves those of the tool.
    fn handles(&self, _cx: &Context) -> Option<Handles> {
        Some(Handles::new())
    }

    fn overlay(&self, _cx: &Context, _overlay: &mut Overlay) {}

    /// `None` leaves it to what a press would do.
    fn cursor(&self) -> Option<Cursor> {
        self.holds_pointer().then_some(Cursor::Grabbing)
    }

    /// What is outlined through walls.
    fn outlined(&self) -> Option<EntityId> {
        None
    }
}
