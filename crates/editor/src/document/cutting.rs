//! Cutting that takes too long to wait for. The host carries it on between frames.

use blockyard_level::{Outcome, Refusal, refuse};

use crate::Document;

/// A few milliseconds of it.
const STEP: u64 = 1000;

#[derive(Clone, Debug, PartialEq)]
pub enum Cutting {
    Done,
    /// With the share that is done.
    Running(f64),
    Cancelled,
    /// The level is past a limit, which this clause names.
    Refused(Refusal),
}

impl Document {
    pub fn cutting(&self) -> Cutting {
        match self.scene().check_cutting_limits() {
            _ if self.scene().uncut_count() == 0 => Cutting::Done,
            Err(cause) => Cutting::Refused(cause),
            Ok(()) if self.is_cutting_stopped => Cutting::Cancelled,
            Ok(()) => Cutting::Running(self.scene().cutting_progress()),
        }
    }

    pub fn is_cutting(&self) -> bool {
        matches!(self.cutting(), Cutting::Running(_))
    }

    pub fn continue_cutting(&mut self) {
        self.cut_some(STEP);
    }

    /// Solids that have not been cut yet stay as they are until it is resumed, or an edit is undone.
    pub fn cancel_cutting(&mut self) {
        self.is_cutting_stopped = true;
    }

    pub fn resume_cutting(&mut self) {
        self.is_cutting_stopped = false;
    }

    pub(crate) fn require_cutting_ended(&self) -> Outcome {
        if self.is_cutting() {
            refuse!("Solids are still being cut. Wait for that, or cancel it.");
        }
        Ok(())
    }
}
