//! A machine, its states and the transitions between them.

use glam::DVec2;

use crate::components::data::Data;
use crate::components::wire::conditional;
use crate::file_size::KEY_BYTES;
use crate::limits::{LONGEST_WAIT, MAX_BENDS, WIDEST_DIAGRAM};
use crate::property::definition::{amount, flag, pointer};
use crate::property::{Property, Unit};
use crate::{Condition, EntityId, Outcome, refuse};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Machine;

impl Data for Machine {
    const KEY: &str = "machine";
    const LABEL: &str = "Machine";

    fn file_bytes(&self) -> u64 {
        KEY_BYTES
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct State {
    /// In the diagram's pixels, from its parent.
    pub at: DVec2,
    /// With none among its siblings, the first is.
    pub initial: bool,
}

impl Data for State {
    const KEY: &str = "state";
    const LABEL: &str = "State";

    fn properties() -> Vec<Property<Self>> {
        vec![
            flag!("state.initial", "Initial", initial),
            Property::<Self>::numbers(
                ("state.at", "At"),
                (&["X", "Y"], Unit::None),
                |_, _| -WIDEST_DIAGRAM..=WIDEST_DIAGRAM,
                |it| Some(it.at.into()),
                |it, at| {
                    it.at = at.into();
                    Ok(())
                },
            ),
        ]
    }

    fn file_bytes(&self) -> u64 {
        110
    }
}

/// It is taken when it is fired, or else once its time is up and its condition holds, if it has either.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Transition {
    pub from: Option<EntityId>,
    pub to: Option<EntityId>,
    /// Seconds in `from`. Zero is none.
    pub after: f64,
    pub condition: Option<Condition>,
    /// In the diagram's pixels, from the machine.
    pub bends: Vec<DVec2>,
}

impl Data for Transition {
    const KEY: &str = "transition";
    const LABEL: &str = "Transition";

    fn properties() -> Vec<Property<Self>> {
        let own = [
            pointer!("transition.from", "From", from, Some(State::KEY)),
            pointer!("transition.to", "To", to, Some(State::KEY)),
            amount!("transition.after", "After", after, Seconds, 0.0..=LONGEST_WAIT),
        ];
        own.into_iter().chain(conditional!("transition")).collect()
    }

    fn file_bytes(&self) -> u64 {
        280 + 56 * self.bends.len() as u64
    }

    fn check(&self) -> Outcome {
        if self.bends.len() > MAX_BENDS
            || !self.bends.iter().all(|it| it.abs().cmple(DVec2::splat(WIDEST_DIAGRAM)).all())
        {
            refuse!("a transition has at most 64 bends, within 1,000,000 pixels");
        }
        Ok(())
    }
}
