//! Notes, kept routes and the kinds of problem.

use blockyard_level::{KeptRoute, Note, Outcome, ProblemKind, Reply, Stop};
use glam::DVec3;

use crate::record::sparse::{Written, bare_record, named_record, sparse_record};

sparse_record!(
    /// What somebody thinks of this place.
    NoteRecord for Note {
        text: String,
        author: String,
        /// Where it was written from, in the entity's own frame.
        eye: [f64; 3],
        replies: Vec<ReplyRecord>,
        done: bool,
        /// The id of what it is pinned to.
        on: u64,
        /// Tells a note that comes back by link from those that have come already.
        key: String,
        /// The run that it was written during, in the entity's own frame.
        trail: Vec<[f64; 3]>,
    }
);

sparse_record!(
    ReplyRecord for Reply {
        text: String,
        author: String,
    }
);

bare_record!(
    /// A route by the children that are stops, in their order.
    RouteRecord for KeptRoute
);

sparse_record!(
    StopRecord for Stop {
        /// The id of what the route goes to, in place of this entity's origin.
        target: u64,
    }
);

impl Written<[f64; 3]> for Option<DVec3> {
    fn write(&self) -> [f64; 3] {
        self.unwrap_or_default().write()
    }

    fn read(numbers: [f64; 3]) -> Outcome<Self> {
        DVec3::read(numbers).map(Some)
    }
}

impl<R, T: Written<R>> Written<Vec<R>> for Vec<T> {
    fn write(&self) -> Vec<R> {
        self.iter().map(T::write).collect()
    }

    fn read(records: Vec<R>) -> Outcome<Self> {
        records.into_iter().map(T::read).collect()
    }
}

named_record!(ProblemRecord for ProblemKind {
    StartInSolid, StartOverNothing, Unreachable, Pit, SmallDoorway, WalledUp, FailedCut, Duplicate, Flicker, DeadWire, Leak, BrokenRun });
