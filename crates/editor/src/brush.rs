//! What one dab of a brush does to terrain.

use std::ops::RangeInclusive;

use blockyard_level::{HeightEdit, Heightfield, Terrain};
use glam::{DVec2, DVec3, Vec3Swizzles as _};
use serde::{Deserialize, Serialize};

/// Samples from a dab's centre to its rim. More would stall a stroke.
const WIDEST: f64 = 200.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum BrushKind {
    Raise,
    Lower,
    Smooth,
    Flatten,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Brush {
    pub kind: BrushKind,
    /// Metres.
    pub radius: f64,
    pub strength: f64,
    /// Whether dabs, and the height that Flatten aims for, keep to the grid.
    pub snap: bool,
}

impl Default for Brush {
    fn default() -> Self {
        Self { kind: BrushKind::Raise, radius: 4.0, strength: 0.5, snap: false }
    }
}

impl Brush {
    pub const RADII: RangeInclusive<f64> = 0.25..=500.0;
    pub const STRENGTHS: RangeInclusive<f64> = 0.01..=1.0;

    pub(crate) fn within_limits(self) -> Self {
        let within = |value: f64, range: RangeInclusive<f64>| value.max(*range.start()).min(*range.end());
        Self { radius: within(self.radius, Self::RADII), strength: within(self.strength, Self::STRENGTHS), ..self }
    }

    /// The radius that it has on this terrain, which is never so small as to fall between samples.
    pub(crate) fn radius_on(self, terrain: &Terrain) -> f64 {
        self.radius.max(terrain.spacing().max_element()).min(WIDEST * terrain.spacing().min_element())
    }

    /// `centre` is in the terrain's frame, and Flatten aims for its height.
    pub(crate) fn dab(self, terrain: &Terrain, heights: &mut HeightEdit, centre: DVec3) {
        let (radius, spacing) = (self.radius_on(terrain), terrain.spacing());
        let (middle, reach) = ((centre.xz() + terrain.size.xz() / 2.0) / spacing, radius / spacing);
        let [columns, rows] = [0, 1].map(|axis| {
            (middle[axis] - reach[axis]).ceil() as usize
                ..=terrain.last_sample()[axis].min((middle[axis] + reach[axis]) as usize)
        });
        let means = (self.kind == BrushKind::Smooth).then(|| Means::new(heights, &columns, &rows));
        let lift = radius * self.strength * 0.12 / terrain.rise();
        for (x, z) in rows.flat_map(|z| columns.clone().map(move |x| (x, z))) {
            let nearness = (1.0 - ((DVec2::new(x as f64, z as f64) - middle) / reach).length()).max(0.0);
            let weight = |nearness: f64| nearness * nearness * (3.0 - 2.0 * nearness);
            let old = f64::from(heights.get(x, z));
            let change = match (self.kind, &means) {
                (_, Some(means)) => {
                    (means.around(x, z, (reach.min_element() / 3.0).ceil() as usize) - old)
                        * weight(nearness)
                        * self.strength
                }
                (BrushKind::Flatten, _) => {
                    // Its core is wide, so that a pass leaves a level path.
                    let target = centre.y / terrain.rise() + f64::from(Heightfield::LEVEL);
                    (target - old) * weight((2.0 * nearness).min(1.0)) * (2.0 * self.strength).min(1.0)
                }
                (BrushKind::Lower, _) => -lift * weight(nearness),
                _ => lift * weight(nearness),
            };
            if change.abs() >= 0.5 {
                heights.set(x, z, (old + change).round() as u16);
            }
        }
    }
}

/// Running sums over a dab's square, which give the mean of any part of it at once.
struct Means {
    first: [usize; 2],
    size: [usize; 2],
    sums: Vec<u64>,
}

impl Means {
    fn new(heights: &HeightEdit, columns: &RangeInclusive<usize>, rows: &RangeInclusive<usize>) -> Self {
        let (first, size) = ([*columns.start(), *rows.start()], [columns, rows].map(|range| range.clone().count()));
        let (width, mut sums) = (size[0] + 1, vec![0; (size[0] + 1) * (size[1] + 1)]);
        for (x, z) in (0..size[1]).flat_map(|z| (0..size[0]).map(move |x| (x, z))) {
            let at = (z + 1) * width + x + 1;
            sums[at] = u64::from(heights.get(first[0] + x, first[1] + z)) + sums[at - 1] + sums[at - width]
                - sums[at - width - 1];
        }
        Self { first, size, sums }
    }

    /// The window shrinks evenly near an edge, so that a plain slope stays as it is.
    fn around(&self, x: usize, z: usize, reach: usize) -> f64 {
        let [(left, right), (top, bottom)] = [(x, 0), (z, 1)].map(|(place, axis)| {
            let place = place - self.first[axis];
            let reach = reach.min(place).min(self.size[axis] - 1 - place);
            (place - reach, place + reach + 1)
        });
        let sum = |x: usize, z: usize| self.sums[z * (self.size[0] + 1) + x];
        (sum(right, bottom) + sum(left, top) - sum(left, bottom) - sum(right, top)) as f64
            / ((right - left) * (bottom - top)) as f64
    }
}

/// The name of the tool that has the brush.
pub(crate) const SCULPT_TOOL: &str = "sculpt";
