//! What every shape tells of itself.

use std::ops::RangeInclusive;

use glam::DVec3;

use crate::limits::{MAX_SIDE, MIN_SIDE};
use crate::property::Property;
use crate::{Outcome, format_number, refuse, round_length};

/// Metres that a wall or a pier leaves open, at least.
const LEAST_OPENING: f64 = 0.01;
/// Lets an exact limit through where arithmetic rounds just below the decimal that was typed.
pub(crate) const SLACK: f64 = 1e-11;

/// The numbers that one kind of shape keeps. Every shape fills its solid's box.
pub(crate) trait Parameters: Clone + 'static {
    /// In the level file, and at the start of its properties' paths.
    const KEY: &str;
    const LABEL: &str;

    /// The usual ones, thinned where a box of `size` is too small for them. `None` if a box alone is not enough to make it.
    fn fitted_to(size: DVec3) -> Option<Self>;

    fn properties() -> Vec<Property<InBox<Self>>> {
        Vec::new()
    }

    /// Whatever the ranges of its properties leave unchecked. Nothing else is asked of one that fails.
    fn check(&self) -> Outcome {
        Ok(())
    }

    /// For one whose own numbers give its box: the lowest corner and the highest, from its entity's origin.
    fn bounds(&self) -> Option<[DVec3; 2]> {
        None
    }

    /// Changes those numbers so that its box grows by about this much.
    fn grow_by(&mut self, _growth: DVec3) {}

    /// An upper bound on what its own keys take in the level file.
    fn file_bytes(&self) -> u64;

    /// An upper bound on those of its mesh.
    fn triangles(&self, size: DVec3) -> u64;

    /// The smallest box that it fits in.
    fn least_size(&self) -> DVec3 {
        DVec3::splat(MIN_SIDE)
    }

    /// Shrinks whatever no longer fits.
    fn follow_size(&mut self, _size: DVec3) {}

    /// Mirrors it along an axis, and says whether it could. Along X it must be able to, or be symmetric.
    fn flip(&mut self, _axis: usize) -> bool {
        false
    }

    /// How many faces it tells apart, at most. Without any, its faces are the six sides.
    fn own_faces(&self) -> usize {
        0
    }

    /// The own face that this one is the mirror image of.
    fn flipped_face(&self, index: usize, _axis: usize) -> usize {
        index
    }

    /// The own face of `earlier` that this one takes its material from.
    fn earlier_face(&self, index: usize, _earlier: &Self) -> usize {
        index
    }
}

/// A shape as its properties see it.
pub(crate) struct InBox<S> {
    pub(crate) shape: S,
    pub(crate) size: DVec3,
    /// For the solid's log, where the property's label and value do not say what was done.
    pub(crate) log_line: Option<String>,
}

/// A thickness that resizing keeps.
pub(crate) struct Walls {
    pub(crate) thickness: f64,
    /// How many times it is met along each axis.
    pub(crate) counts: DVec3,
}

impl Walls {
    pub(crate) fn least_size(&self) -> DVec3 {
        self.counts
            .map(|count| if count > 0.0 { round_length(count * self.thickness + LEAST_OPENING) } else { MIN_SIDE })
    }

    pub(crate) fn range_in(&self, size: DVec3) -> RangeInclusive<f64> {
        let each =
            (0..3).filter(|axis| self.counts[*axis] > 0.0).map(|axis| (size[axis] - LEAST_OPENING) / self.counts[axis]);
        // Where the box is too small for any thickness, the fault is the size's.
        MIN_SIDE..=each.fold(MAX_SIDE, f64::min).max(MIN_SIDE) + SLACK
    }
}

/// A usual thickness, or a quarter of `side` if that is less.
pub(crate) fn thinned(usual: f64, side: f64) -> f64 {
    usual.min((side / 4.0 * 1e3).floor() / 1e3).max(MIN_SIDE)
}

pub(crate) fn check_length(key: &str, length: f64) -> Outcome {
    if !(MIN_SIDE..=MAX_SIDE).contains(&length) {
        refuse!("{key} must be between 0.001 m and 100000 m, not {} m", format_number(length));
    }
    Ok(())
}
