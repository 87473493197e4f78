//! What a press would do right now. The press itself, the hint bar and the cursor all read it from here.

use blockyard_geometry::Hit;
use blockyard_level::{EntityId, Outcome};

use crate::viewport::navigation::CameraMove;
use crate::{Context, Cursor, Gesture};

#[derive(Default)]
pub(crate) struct Intent {
    /// As the button goes down. Then there is no click and no drag.
    pub(crate) press: Option<Act>,
    /// If it is let go where it went down.
    pub(crate) click: Option<Act>,
    /// If the pointer moves away with it down.
    pub(crate) drag: Option<Act>,
}

pub(crate) struct Act {
    pub(crate) hint: Option<&'static str>,
    pub(crate) cursor: Cursor,
    pub(crate) deed: Deed,
    /// What it would select, for a faint outline.
    pub(crate) outlines: Option<EntityId>,
    /// What a second click, making a double-click, would be on.
    pub(crate) repeats_on: Option<Hit>,
    /// Whether it also works in a tab that follows another.
    pub(crate) is_read_only: bool,
}

type Work<T> = Box<dyn FnOnce(&mut Context) -> Outcome<T>>;

pub(crate) enum Deed {
    Command(Work<()>),
    Begin(Work<Box<dyn Gesture>>),
    Camera(CameraMove),
    FinishGesture,
    PressInGesture,
    DragInGesture,
}

impl Act {
    pub(crate) fn new(hint: impl Into<Option<&'static str>>, deed: Deed) -> Self {
        let is_read_only = matches!(deed, Deed::Camera(_));
        Self { hint: hint.into(), cursor: Cursor::Arrow, deed, outlines: None, repeats_on: None, is_read_only }
    }

    pub(crate) fn command(
        hint: impl Into<Option<&'static str>>,
        run: impl FnOnce(&mut Context) -> Outcome + 'static,
    ) -> Self {
        Self::new(hint, Deed::Command(Box::new(run)))
    }

    pub(crate) fn begin<G: Gesture>(
        hint: impl Into<Option<&'static str>>,
        start: impl FnOnce(&mut Context) -> Outcome<G> + 'static,
    ) -> Self {
        Self::new(hint, Deed::Begin(Box::new(|cx| Ok(Box::new(start(cx)?) as _))))
    }

    pub(crate) fn with_cursor(self, cursor: Cursor) -> Self {
        Self { cursor, ..self }
    }
}

impl Intent {
    pub(crate) fn pressing(act: Act) -> Self {
        Self { press: Some(act), ..Self::default() }
    }

    pub(crate) fn dragging(act: Act) -> Self {
        Self { drag: Some(act), ..Self::default() }
    }

    pub(crate) fn either(click: Option<Act>, drag: Option<Act>) -> Self {
        Self { press: None, click, drag }
    }
}
