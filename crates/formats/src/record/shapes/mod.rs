//! One record for each shape.

pub(super) mod arch;
pub(super) mod block;
pub(super) mod convex;
pub(super) mod cylinder;
pub(super) mod plan;
pub(super) mod poly;
pub(super) mod ramp;
pub(super) mod record;
pub(super) mod roof;
pub(super) mod room;
pub(super) mod round;
pub(super) mod spiral;
pub(super) mod stairs;
pub(super) mod sweep;
