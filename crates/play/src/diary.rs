//! All that has happened in a run, for recording it and for checking it.

use blockyard_level::{EntityId, WireAction, WireEvent};
use glam::DVec3;

/// Past this it is not written until it has been taken.
const LONGEST: usize = 200_000;
/// Metres between the places that are noted.
const STRIDE: f64 = 3.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fact {
    Raised(EntityId, WireEvent),
    /// By a wire. A source of `None` is the level.
    Did {
        source: Option<EntityId>,
        action: WireAction,
        target: EntityId,
    },
    /// By the player.
    Defeated(EntityId),
    /// The player has stood here, and says whether they were running.
    Passed(bool),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Entry {
    pub time: f64,
    pub feet: DVec3,
    pub fact: Fact,
}

#[derive(Default)]
pub struct Diary {
    pub entries: Vec<Entry>,
    /// Where the player last stood.
    pub stood: Option<DVec3>,
    noted: Option<DVec3>,
}

impl Diary {
    pub fn is_full(&self) -> bool {
        self.entries.len() >= LONGEST
    }

    pub(crate) fn write(&mut self, time: f64, feet: DVec3, facts: impl Iterator<Item = Fact>) {
        self.entries.extend(facts.map(|fact| Entry { time, feet, fact }).take(LONGEST - self.entries.len()));
    }

    pub(crate) fn stand(&mut self, time: f64, feet: DVec3, runs: bool) {
        self.stood = Some(feet);
        if self.noted.get_or_insert(feet).distance(feet) >= STRIDE {
            self.noted = Some(feet);
            self.write(time, feet, [Fact::Passed(runs)].into_iter());
        }
    }
}
