//! What the user is doing, as one enum. Each gesture previews from the committed level, so that
//! finishing it is one undo entry and cancelling it leaves nothing.

mod draft;
pub(crate) mod draw;
pub(crate) mod field;
pub(crate) mod marquee;
pub(crate) mod modeling;
pub(crate) mod paint;
pub(crate) mod place;
pub(crate) mod ruler;
pub(crate) mod scale;
pub(crate) mod sculpt;
mod slide;
pub(crate) mod track;
pub(crate) mod transform;
mod turn;
mod typed;

use blockyard_level::{EntityId, Level, Outcome, refuse, round_length};

use self::draw::Drawing;
use self::field::FieldEdit;
use self::marquee::Marquee;
use self::modeling::Operation;
use self::paint::Painting;
use self::place::Placing;
use self::ruler::Measuring;
use self::scale::Scaling;
use self::sculpt::Stroke;
use self::transform::Transform;
use crate::{Editor, Key};

#[derive(Default)]
pub(crate) enum Activity {
    #[default]
    Idle,
    Marquee(Marquee),
    Transforming(Box<Transform>),
    Scaling(Scaling),
    Drawing(Box<Drawing>),
    Modeling(Operation),
    Editing(FieldEdit),
    Measuring(Measuring),
    Painting(Painting),
    Placing(Placing),
    Sculpting(Box<Stroke>),
}

impl Activity {
    /// Whether a button is down for it in the viewport.
    pub(crate) fn holds_pointer(&self) -> bool {
        match self {
            Self::Idle | Self::Editing(_) => false,
            Self::Marquee(_) | Self::Transforming(_) | Self::Scaling(_) => true,
            Self::Painting(_) | Self::Placing(_) | Self::Sculpting(_) => true,
            Self::Measuring(measuring) => measuring.press.is_some(),
            Self::Drawing(drawing) => drawing.is_on_footprint(),
            Self::Modeling(operation) => operation.is_dragged(),
        }
    }

    pub(crate) fn is_typing(&self) -> bool {
        matches!(self, Self::Editing(edit) if !edit.dragged)
    }

    /// Whether `id` exists only in this gesture's preview.
    pub(crate) fn has_created(&self, level: &Level, id: EntityId) -> bool {
        match self {
            Self::Drawing(drawing) => drawing.solid == Some(id),
            Self::Placing(placing) => placing.placed.iter().any(|root| level.is_within(id, *root)),
            Self::Transforming(transform) => transform.copies.covers(level, id),
            _ => false,
        }
    }
}

/// Rounds to a whole number of steps, or without a step to a micrometre.
pub(crate) fn snapped(value: f64, step: Option<f64>) -> f64 {
    round_length(step.map_or(value, |step| (value / step).round() * step))
}

impl Editor {
    /// The open gesture's label.
    pub fn gesture(&self) -> Option<String> {
        Some(match &self.activity {
            Activity::Idle => return None,
            Activity::Marquee(_) => "Marquee".into(),
            Activity::Transforming(transform) => transform.label().into(),
            Activity::Drawing(drawing) => drawing.label(),
            Activity::Scaling(_) => "Scale".into(),
            Activity::Measuring(_) => "Measure".into(),
            Activity::Painting(_) => paint::LABEL.into(),
            Activity::Placing(placing) => placing.label().into(),
            Activity::Sculpting(stroke) => stroke.label().into(),
            Activity::Modeling(operation) => operation.kind.label().into(),
            Activity::Editing(edit) => edit.label(),
        })
    }

    /// The gate that every edit passes.
    pub(crate) fn require_may_edit(&self) -> Outcome {
        self.require_not_playing()?;
        self.access().require_editing()?;
        self.require_gesture_ended()
    }

    pub(crate) fn require_gesture_ended(&self) -> Outcome {
        match self.gesture() {
            Some(gesture) => refuse!("Finish {gesture} first, or press Escape to cancel it."),
            None => Ok(()),
        }
    }

    /// `step`, unless snapping is off or Shift suspends it.
    pub(crate) fn snap_step(&self, step: f64) -> Option<f64> {
        (self.preferences.snap && !self.pointer.modifiers.shift).then_some(step)
    }

    pub(crate) fn grid_step(&self) -> Option<f64> {
        self.snap_step(self.preferences.grid)
    }

    /// Puts back the level as it was before the gesture. A release that follows finds nothing to do.
    pub fn cancel_gesture(&mut self) {
        self.pointer.press = None;
        if !matches!(std::mem::take(&mut self.activity), Activity::Idle) {
            self.document.discard_preview();
        }
    }

    /// Makes way for something else. Only a field keeps what was typed into it.
    pub(crate) fn leave_gesture(&mut self) {
        if self.activity.is_typing() {
            let outcome = self.finish_edit();
            self.report(outcome);
        }
        self.cancel_gesture();
    }

    /// Cancels whatever follows the pointer. A modeling operation and a focused field stay open.
    pub(crate) fn interrupt_drag(&mut self) {
        self.pointer.press = None;
        self.navigation.end_drag();
        match &self.activity {
            Activity::Modeling(operation) if operation.opened => self.drop_arrow(),
            activity if activity.is_typing() => {}
            _ => self.cancel_gesture(),
        }
    }

    /// Previews the gesture again for the pointer, the keys and the camera as they are now.
    pub(crate) fn update_gesture(&mut self) {
        // A drag stops at a limit: a refused preview leaves the last good one standing.
        let mut activity = std::mem::take(&mut self.activity);
        match (&mut activity, self.pointer.at.filter(|_| self.navigation.drag.is_none())) {
            (Activity::Painting(painting), at) => painting.update(self, at),
            (Activity::Placing(placing), at) => placing.update(self, at),
            (Activity::Idle | Activity::Editing(_), _) | (_, None) => {}
            (Activity::Marquee(marquee), Some(at)) => marquee.to = at,
            (Activity::Transforming(transform), Some(at)) => transform.update(self, at),
            (Activity::Sculpting(stroke), Some(at)) => stroke.update(self, at),
            (Activity::Scaling(scaling), Some(at)) => scaling.update(self, at),
            (Activity::Drawing(drawing), Some(at)) => drawing.update(self, at),
            (Activity::Modeling(operation), Some(at)) => operation.follow_pointer(self, at),
            (Activity::Measuring(measuring), Some(at)) => measuring.update(self, at),
        }
        self.activity = activity;
    }

    pub(crate) fn release_gesture(&mut self) -> Outcome {
        match &mut self.activity {
            Activity::Drawing(drawing) if drawing.is_on_footprint() => {
                drawing.begin_height(&self.view, self.pointer.at.unwrap_or_default());
                Ok(())
            }
            Activity::Measuring(measuring) if measuring.press.is_some() => {
                let goes_on = measuring.outlasts_release(self.pointer.at.unwrap_or_default());
                if goes_on { Ok(()) } else { self.finish_gesture() }
            }
            activity if activity.holds_pointer() => self.finish_gesture(),
            _ => Ok(()),
        }
    }

    /// Commits the gesture. A typed value that was refused is not swapped for the last good one.
    pub fn finish_gesture(&mut self) -> Outcome {
        let label = self.gesture().unwrap_or_default();
        let (refusal, created) = match std::mem::take(&mut self.activity) {
            Activity::Idle => return Ok(()),
            Activity::Marquee(marquee) => return self.select_in(marquee),
            Activity::Measuring(measuring) => return self.keep_measurement(measuring),
            Activity::Painting(painting) => (painting.refusal, Vec::new()),
            Activity::Placing(placing) => (placing.refusal, placing.placed),
            Activity::Sculpting(_) => (None, Vec::new()),
            Activity::Modeling(operation)
                if operation.opened && operation.refusal.is_some() && !operation.is_dragged() =>
            {
                let refusal = operation.refusal.clone();
                self.activity = Activity::Modeling(operation);
                return refusal.map_or(Ok(()), Err);
            }
            Activity::Modeling(operation) => (operation.refusal, Vec::new()),
            Activity::Scaling(scaling) => (scaling.refusal, Vec::new()),
            Activity::Editing(edit) => (edit.refusal, Vec::new()),
            Activity::Drawing(drawing) => (drawing.refusal, Vec::from_iter(drawing.solid)),
            Activity::Transforming(transform) => {
                if let Some(duplication) = transform.duplication {
                    self.remember_duplication(duplication);
                }
                (transform.refusal, transform.copies.ids().collect())
            }
        };
        self.pointer.press = None;
        if let Some(refusal) = refusal {
            self.document.discard_preview();
            return Err(refusal);
        }
        self.commit(&label);
        if !created.is_empty() {
            self.select_result(created);
        }
        Ok(())
    }

    /// Offers a key to the gesture, and says whether it was taken.
    pub(crate) fn key_in_gesture(&mut self, key: Key, repeat: bool) -> Outcome<bool> {
        Ok(match &mut self.activity {
            Activity::Idle | Activity::Marquee(_) | Activity::Editing(_) => false,
            Activity::Painting(_) | Activity::Placing(_) | Activity::Sculpting(_) => false,
            _ if key == Key::Enter => self.finish_gesture().map(|()| true)?,
            Activity::Transforming(transform) => transform.take_key(&self.view, key, repeat),
            Activity::Scaling(scaling) => scaling.typed.take(key),
            Activity::Drawing(drawing) => drawing.take_key(key),
            Activity::Modeling(_) => self.type_amount(key),
            Activity::Measuring(_) => false,
        })
    }
}
