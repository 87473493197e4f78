//! Setting a property as a gesture, from a field's focus to its blur.

use blockyard_level::property::Value;
use blockyard_level::{Outcome, Refusal};

use crate::commands::property::{Admitted, admit_slot};
use crate::interaction::gesture::Hints;
use crate::viewport::handles::Handles;
use crate::{Context, Gesture, Slot, Source};

pub struct FieldEdit {
    target: Admitted,
    is_dragged: bool,
    /// Why the latest value was not taken.
    refusal: Option<Refusal>,
}

impl FieldEdit {
    /// For a field that gained focus, or is being scrubbed.
    pub fn new(cx: &Context, slot: Slot, is_dragged: bool) -> Outcome<Self> {
        let mut target = admit_slot(cx, slot)?;
        (target.keeps_base, target.grid) = (true, cx.preferences.snap.then_some(cx.grid()));
        Ok(Self { target, is_dragged, refusal: None })
    }

    pub fn slot(&self) -> Slot {
        self.target.slot
    }

    /// Previews the field's value, or takes the reason why its text is no value. A dragged value stops at its limit.
    pub fn preview(&mut self, cx: &mut Context, value: Outcome<Value>) {
        let outcome = value.and_then(|value| {
            cx.document.preview(|edit| self.target.set(edit, value.clone(), self.is_dragged))?;
            self.target.remember_angles(cx, &value);
            Ok(())
        });
        self.refusal = outcome.err().filter(|_| !self.is_dragged);
        if self.refusal.is_some() {
            cx.document.discard_preview();
        }
    }
}

impl Gesture for FieldEdit {
    fn label(&self) -> String {
        self.target.slot.label(None)
    }

    fn hints(&self) -> Hints {
        vec![("Enter", "apply"), ("Esc", "revert")]
    }

    fn source(&self) -> Source {
        Source::Field { is_dragged: self.is_dragged }
    }

    fn holds_pointer(&self) -> bool {
        false
    }

    fn refusal(&self) -> Option<Refusal> {
        self.refusal.clone()
    }

    fn handles(&self, _: &Context) -> Option<Handles> {
        None
    }
}
