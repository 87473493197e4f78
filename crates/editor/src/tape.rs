//! A checked run that Play shows again.

use blockyard_level::EntityId;
use blockyard_play::{Input, Runtime, STEP};

pub(crate) struct Tape {
    steps: std::vec::IntoIter<(Input, EntityId)>,
    /// Time that has passed and is less than a step.
    owed: f64,
    /// That the latest step was for.
    pub(crate) row: Option<EntityId>,
    /// What is said at its end, and whether that is a failure.
    pub(crate) ending: (String, bool),
}

impl Tape {
    pub(crate) fn new(steps: Vec<(Input, EntityId)>, ending: (String, bool)) -> Self {
        Self { steps: steps.into_iter(), owed: 0.0, row: None, ending }
    }

    /// Says whether there is more.
    pub(crate) fn advance(&mut self, runtime: &mut Runtime, seconds: f64) -> bool {
        self.owed += seconds;
        for (input, row) in self.steps.by_ref().take((self.owed / STEP) as usize) {
            runtime.take(input);
            self.row = Some(row);
        }
        self.owed %= STEP;
        self.steps.len() > 0
    }
}
