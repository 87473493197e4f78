//! The kinds of mistake that are looked for in a level, and those that an entity is excused.

use crate::property::definition::named;

named!(ProblemKind {
    StartInSolid = "start_in_solid" "Start inside a solid",
    StartOverNothing = "start_over_nothing" "Start over nothing",
    Unreachable = "unreachable" "Out of reach",
    Pit = "pit" "Pit",
    SmallDoorway = "small_doorway" "Small doorway",
    WalledUp = "walled_up" "Walled-up door",
    FailedCut = "failed_cut" "Failed cut",
    Duplicate = "duplicate" "Two solids in one place",
    Flicker = "flicker" "Flickering faces",
    DeadWire = "dead_wire" "Logic that cannot act",
    Leak = "leak" "Leak",
    BrokenRun = "broken_run" "Broken run",
});

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Ignores(u16);

impl Ignores {
    pub const NONE: Self = Self(0);

    pub fn has(self, kind: ProblemKind) -> bool {
        self.0 >> kind as u16 & 1 == 1
    }

    pub fn with(self, kind: ProblemKind, is_ignored: bool) -> Self {
        Self(self.0 & !(1 << kind as u16) | u16::from(is_ignored) << kind as u16)
    }

    pub fn kinds(self) -> impl Iterator<Item = ProblemKind> {
        ProblemKind::ALL.iter().copied().filter(move |kind| self.has(*kind))
    }
}
