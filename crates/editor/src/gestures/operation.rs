//! An operation with one amount, which an arrow or a field sets.

use blockyard_level::{Outcome, Refusal, Transaction};
use glam::{DVec2, DVec3};

use crate::gestures::typed::Typed;
use crate::interaction::gesture::{CANCEL, Hints, NO_SNAP};
use crate::viewport::handles::{Handles, operation_arrow};
use crate::viewport::track::LineTrack;
use crate::{Context, Gesture, Handle, Key, Modifiers, OnPress, Overlay};

/// What an operation does with its amount.
pub(crate) trait Shaping {
    /// Of its undo entry.
    fn label(&self) -> &'static str;

    /// Beside its field.
    fn title(&self) -> String {
        self.label().into()
    }

    fn first_amount(&self) -> f64;

    fn apply(&mut self, edit: &mut Transaction, amount: f64) -> Outcome;

    /// The amount that a drag means, snapped and within limits.
    fn dragged(&self, cx: &Context, amount: f64) -> f64;

    /// Where the arrow stands for an amount, and the way that it points.
    fn arrow(&self, cx: &Context, amount: f64) -> Option<(DVec3, DVec3)>;

    /// Whether the pointer sets the amount just by moving, and a click applies it.
    fn follows_pointer(&self) -> bool {
        false
    }

    /// For one that does: takes what is under the pointer, and gives the amount if that or this has changed.
    fn aim(&mut self, _cx: &Context, _at: DVec2) -> Option<f64> {
        None
    }

    fn segments(&mut self) -> Option<&mut u32> {
        None
    }

    /// What the user might not expect of it.
    fn caveat(&self) -> Option<(&'static str, &'static str)> {
        None
    }

    fn overlay(&self, cx: &Context, amount: f64, overlay: &mut Overlay);

    /// Runs once it has been committed.
    fn finish(&mut self, _cx: &mut Context) {}
}

/// What the Amount field shows of the open operation.
#[derive(Clone, Debug, PartialEq)]
pub struct OperationState {
    pub title: String,
    pub amount: String,
    /// With its unit.
    pub readout: String,
    /// Of a bevel that can be rounded.
    pub segments: Option<u32>,
    /// Why the amount that was typed cannot be applied.
    pub refusal: Option<Refusal>,
}

pub struct Operation {
    shaping: Box<dyn Shaping>,
    /// The grip that is being dragged. Without one, it was opened with an arrow and a field.
    grip: Option<Handle>,
    amount: f64,
    segments: Option<u32>,
    has_previewed: bool,
    typed: Typed,
    /// The line being dragged along, and the amount at the press.
    drag: Option<(LineTrack, f64)>,
    refusal: Option<Refusal>,
    /// Why a drag has stopped short.
    obstacle: Option<Refusal>,
}

impl Operation {
    pub const MOST_SEGMENTS: u32 = 32;

    pub(crate) fn new(cx: &Context, mut shaping: impl Shaping + 'static) -> Self {
        Self {
            amount: shaping.first_amount(),
            segments: shaping.segments().copied(),
            shaping: Box::new(shaping),
            grip: None,
            has_previewed: false,
            typed: Typed::new(cx.lengths()),
            drag: None,
            refusal: None,
            obstacle: None,
        }
    }

    /// With no arrow and no field, for as long as a button is down.
    pub(crate) fn held_by(self, grip: Handle, track: LineTrack) -> Self {
        Self { grip: Some(grip), drag: Some((track, self.amount)), ..self }
    }

    /// `None` for a grip that is only being dragged.
    pub fn state(&self) -> Option<OperationState> {
        self.grip.is_none().then(|| OperationState {
            title: self.shaping.title(),
            amount: self.typed.text_or(self.amount),
            readout: self.typed.readout(self.amount),
            segments: self.segments,
            refusal: self.refusal.clone(),
        })
    }

    /// Previews the Amount field's value, unsnapped, or takes the reason why its text is no value.
    pub fn set_amount(&mut self, cx: &mut Context, amount: Outcome<f64>) {
        self.typed.clear();
        match amount {
            Ok(amount) => self.preview(cx, amount),
            Err(refusal) => self.refusal = Some(refusal),
        }
    }

    pub fn set_segments(&mut self, cx: &mut Context, segments: u32) {
        if let Some(own) = self.shaping.segments() {
            *own = segments.clamp(1, Self::MOST_SEGMENTS);
            self.segments = Some(*own);
            self.preview(cx, self.amount);
        }
    }

    fn preview(&mut self, cx: &mut Context, amount: f64) {
        let outcome = cx.document.preview(|edit| self.shaping.apply(edit, amount));
        self.amount = if outcome.is_ok() { amount } else { self.amount };
        (self.refusal, self.has_previewed) = (outcome.err(), true);
    }
}

impl Gesture for Operation {
    fn label(&self) -> String {
        self.shaping.label().into()
    }

    fn hints(&self) -> Hints {
        if self.holds_pointer() || self.shaping.follows_pointer() {
            return vec![
                (if self.holds_pointer() { "Release" } else { "Click" }, "apply"),
                ("0–9", "type the amount"),
                NO_SNAP,
                CANCEL,
            ];
        }
        let usual = [("Drag the arrow", "set and apply"), ("0–9", "type the amount"), ("Enter", "apply"), CANCEL];
        self.shaping.caveat().into_iter().chain(usual).collect()
    }

    fn holds_pointer(&self) -> bool {
        self.drag.is_some()
    }

    fn update(&mut self, cx: &mut Context, at: Option<DVec2>) {
        if !self.has_previewed {
            self.preview(cx, self.amount);
        }
        let Some(at) = at.filter(|_| self.typed.value().is_none()) else { return };
        if let Some(amount) = self.shaping.aim(cx, at) {
            return self.preview(cx, amount);
        }
        let pulled = self.drag.and_then(|(track, at_press)| Some(at_press + track.distance(&cx.view, at)?));
        if let Some(amount) = pulled.map(|amount| self.shaping.dragged(cx, amount)) {
            if amount != self.amount || self.refusal.is_some() {
                self.preview(cx, amount);
            }
            self.obstacle = self.refusal.take();
        }
    }

    fn ends_with_enter(&self) -> bool {
        true
    }

    fn take_key(&mut self, cx: &mut Context, key: Key, _: bool) -> bool {
        let is_taken = self.typed.take(key);
        if is_taken {
            self.preview(cx, self.typed.value().unwrap_or(self.shaping.first_amount()));
        }
        is_taken
    }

    /// One that was opened takes back only the drag of its arrow.
    fn outlasts_interruption(&mut self, cx: &mut Context) -> bool {
        if let Some((_, at_press)) = self.drag.take().filter(|_| self.grip.is_none()) {
            self.typed.clear();
            self.preview(cx, at_press);
        }
        self.grip.is_none()
    }

    fn refusal(&self) -> Option<Refusal> {
        self.typed.refusal().or_else(|| self.refusal.clone())
    }

    fn outlasts_refusal(&self) -> bool {
        self.grip.is_none() && !self.holds_pointer()
    }

    fn finish(&mut self, cx: &mut Context) -> Outcome {
        self.shaping.finish(cx);
        Ok(())
    }

    fn on_press(&self, handle: Option<Handle>, modifiers: Modifiers) -> OnPress {
        match handle {
            _ if self.shaping.follows_pointer() => OnPress::Finishes,
            Some(Handle::Arrow) if !modifiers.shift => OnPress::Drags("set the amount"),
            _ => OnPress::Nothing,
        }
    }

    fn begin_drag(&mut self, cx: &mut Context, press: DVec2) {
        let arrow = self.shaping.arrow(cx, self.amount);
        self.drag = arrow.map(|(origin, direction)| (LineTrack::new(&cx.view, origin, direction, press), self.amount));
        self.typed.clear();
    }

    fn handles(&self, cx: &Context) -> Option<Handles> {
        let arrow =
            self.shaping.arrow(cx, self.amount).and_then(|(origin, way)| operation_arrow(&cx.view, origin, way));
        self.grip.is_none().then(|| Vec::from_iter(arrow.map(|figure| (Handle::Arrow, figure))))
    }

    fn overlay(&self, cx: &Context, overlay: &mut Overlay) {
        if self.holds_pointer() {
            overlay.held = self.grip.or(Some(Handle::Arrow));
            overlay.readout = Some(self.typed.readout_unless(self.amount, self.obstacle.as_ref()));
        }
        self.shaping.overlay(cx, self.amount, overlay);
    }
}
