//! The one gesture that may be open, whichever panel it began in, and the rules by which it ends.

use blockyard_level::Outcome;

use crate::context::GestureState;
use crate::document::Incoming;
use crate::{Context, Gesture, Key, Source};

#[derive(Default)]
pub(crate) struct OpenGesture(Option<Box<dyn Gesture>>);

impl OpenGesture {
    pub(crate) fn get(&self) -> Option<&dyn Gesture> {
        self.0.as_deref()
    }

    pub(crate) fn get_mut(&mut self) -> Option<&mut dyn Gesture> {
        self.0.as_deref_mut()
    }

    pub(crate) fn holds_pointer(&self) -> bool {
        self.get().is_some_and(Gesture::holds_pointer)
    }

    pub(crate) fn is_field(&self) -> bool {
        self.get().is_some_and(|it| matches!(it.source(), Source::Field { .. }))
    }

    pub(crate) fn begin(&mut self, cx: &mut Context, gesture: Box<dyn Gesture>) {
        let is_typing = gesture.source() == Source::Field { is_dragged: false };
        (cx.gesture, self.0) = (Some(GestureState { label: gesture.label(), is_typing }), Some(gesture));
    }

    fn close(&mut self, cx: &mut Context) -> Option<Box<dyn Gesture>> {
        cx.gesture = None;
        self.0.take()
    }

    /// Puts back the level as it was before the gesture.
    pub(crate) fn cancel(&mut self, cx: &mut Context) {
        if self.close(cx).is_some() {
            cx.document.discard_preview();
        }
    }

    /// Commits the gesture. A typed value that was refused is not swapped for the last good one.
    pub(crate) fn finish(&mut self, cx: &mut Context) -> Outcome {
        if let Some(refusal) = self.get().and_then(Gesture::refusal) {
            if !self.get().is_some_and(Gesture::outlasts_refusal) {
                self.cancel(cx);
            }
            return Err(refusal);
        }
        let Some(mut gesture) = self.close(cx) else { return Ok(()) };
        cx.admit(Incoming::Preview(&gesture.label()));
        gesture.finish(cx)
    }

    /// Makes way for something else. Only a field keeps what was typed into it.
    pub(crate) fn leave(&mut self, cx: &mut Context) {
        if cx.is_typing() {
            let outcome = self.finish(cx);
            cx.report(outcome);
        }
        self.cancel(cx);
    }

    pub(crate) fn interrupt(&mut self, cx: &mut Context) {
        if !cx.is_typing() && !self.get_mut().is_some_and(|it| it.outlasts_interruption(cx)) {
            self.cancel(cx);
        }
    }

    pub(crate) fn release(&mut self, cx: &mut Context) -> Outcome {
        let ends = self.get_mut().is_some_and(|it| it.holds_pointer() && !it.outlasts_release(cx));
        if ends {
            self.get_mut().into_iter().for_each(|it| it.prepare_release(cx));
        }
        if ends { self.finish(cx) } else { Ok(()) }
    }

    /// Says whether the key was taken.
    pub(crate) fn offer_key(&mut self, cx: &mut Context, key: Key, repeat: bool) -> Outcome<bool> {
        match self.get_mut() {
            Some(gesture) if key == Key::Enter && gesture.ends_with_enter() => {
                gesture.prepare_finish(cx, false);
                self.finish(cx).map(|()| true)
            }
            Some(gesture) => Ok(gesture.take_key(cx, key, repeat)),
            None => Ok(false),
        }
    }
}
