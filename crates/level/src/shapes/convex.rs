use std::sync::Arc;

use glam::DVec3;

use crate::file_size::numbers_bytes;
use crate::shapes::parameters::Parameters;
use crate::{Outcome, refuse};

const MAX_CONVEX_POINTS: usize = 1024;

/// The hull of some points, stretched to fill the box. Each plane of it is a face of its own,
/// in the order of the points that they have.
#[derive(Clone, Debug, PartialEq)]
pub struct Convex(Arc<[DVec3]>);

impl Convex {
    pub fn new(points: Vec<DVec3>) -> Outcome<Self> {
        if !(4..=MAX_CONVEX_POINTS).contains(&points.len()) {
            refuse!("convex.points must hold 4 to {MAX_CONVEX_POINTS} points");
        }
        if points.iter().any(|point| point.abs().max_element() > 1e12) {
            refuse!("convex.points must be between -1e12 and 1e12");
        }
        let convex = Self(points.into_iter().map(|point| point + 0.0).collect());
        let fitted: Vec<_> = convex.fitted_to(DVec3::ONE).collect();
        // Each round takes the longest direction that is left, and flattens the points along it.
        let mut spokes: Vec<_> = fitted.iter().map(|point| point - fitted[0]).collect();
        for _ in 0..3 {
            let longest =
                spokes.iter().fold(DVec3::ZERO, |best, it| if it.length() > best.length() { *it } else { best });
            if longest.length() < 1e-5 || !fitted.iter().all(|point| point.is_finite()) {
                refuse!("convex.points must enclose a volume, and not lie in one plane");
            }
            spokes.iter_mut().for_each(|spoke| *spoke = spoke.reject_from(longest));
        }
        Ok(convex)
    }

    pub fn points(&self) -> &[DVec3] {
        &self.0
    }

    /// The points, stretched so that their bounds are a box of `size` about the origin.
    pub fn fitted_to(&self, size: DVec3) -> impl Iterator<Item = DVec3> {
        let low = self.0.iter().copied().fold(DVec3::INFINITY, DVec3::min);
        let high = self.0.iter().copied().fold(DVec3::NEG_INFINITY, DVec3::max);
        self.0.iter().map(move |point| ((point - low) / (high - low) - 0.5) * size)
    }
}

impl Parameters for Convex {
    const KEY: &str = "convex";
    const LABEL: &str = "Convex";

    fn fitted_to(_: DVec3) -> Option<Self> {
        None
    }

    fn file_bytes(&self) -> u64 {
        20 + self.0.iter().map(|point| 2 + numbers_bytes(point.to_array())).sum::<u64>()
    }

    fn triangles(&self, _: DVec3) -> u64 {
        self.own_faces() as u64
    }

    fn flip(&mut self, axis: usize) -> bool {
        self.0 = self.0.iter().map(|point| point * (1.0 - 2.0 * DVec3::AXES[axis]) + 0.0).collect();
        true
    }

    fn own_faces(&self) -> usize {
        2 * self.0.len()
    }
}
