//! One record for each shape. All have a size and a log.

pub(super) mod arch;
pub(super) mod block;
pub(super) mod convex;
pub(super) mod cylinder;
pub(super) mod ramp;
pub(super) mod record;
pub(super) mod room;
pub(super) mod stairs;
