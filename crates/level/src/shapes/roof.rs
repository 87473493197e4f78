use std::sync::Arc;

use glam::{DVec2, DVec3, Vec3Swizzles as _};

use crate::file_size::numbers_bytes;
use crate::limits::MIN_SIDE;
use crate::outline::{self, area, sides};
use crate::property::{Property, Section, Unit};
use crate::shapes::parameters::{InBox, Parameters};
use crate::{Outcome, refuse, round_length};

/// Each is a boolean operation.
const MAX_CORNERS: usize = 256;
/// The planes beside these fan out, and cross many others.
const MAX_VALLEYS: usize = 32;
const PITCHES: std::ops::RangeInclusive<f64> = 1.0..=80.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum RoofKind {
    #[default]
    Hip,
    Gable,
    Shed,
}

/// It stands on its origin, with a flat underside.
#[derive(Clone, Debug, PartialEq)]
pub struct Roof {
    /// Of the walls under it.
    pub outline: Arc<[DVec2]>,
    pub kind: RoofKind,
    /// Degrees.
    pub pitch: f64,
    pub overhang: f64,
    /// At the eaves.
    pub thickness: f64,
    /// Picks another side for a shed's eaves, or the other way for a gable's ridge.
    pub turns: u32,
}

/// A plane that rises from an edge, toward the side that `perp` points to.
#[derive(Clone, Copy, Debug)]
pub struct Slope {
    pub edge: [DVec2; 2],
    /// How much it widens at each end, for each metre in.
    pub flare: [f64; 2],
}

impl Roof {
    pub fn over(outline: Arc<[DVec2]>, kind: RoofKind) -> Self {
        Self { outline, kind, pitch: 30.0, overhang: 0.5, thickness: 0.25, turns: 0 }
    }

    /// With a positive area.
    pub fn eaves(&self) -> Vec<DVec2> {
        // Growing by a hair also takes out the corners that lie along a side.
        let pieces = outline::offset(&self.outline, self.overhang.max(1e-6));
        pieces.into_iter().max_by(|a, b| area(a).total_cmp(&area(b))).unwrap_or_else(|| self.outline.to_vec())
    }

    /// For each side: the short ends of wings, or when it is turned the long ones.
    fn gables(&self, all: &[[DVec2; 2]]) -> Vec<bool> {
        let span = |index: usize| all[index % all.len()][1] - all[index % all.len()][0];
        let mut found = vec![false; all.len()];
        let mut shortest_first = Vec::from_iter((0..all.len()).filter(|_| self.kind == RoofKind::Gable));
        shortest_first.sort_by(|a, b| span(*a).length().total_cmp(&span(*b).length()));
        for index in shortest_first {
            let [before, own, after] = [index + all.len() - 1, index, index + 1].map(span);
            let is_end = before.perp_dot(own) > 0.0
                && own.perp_dot(after) > 0.0
                && before.normalize().dot(after.normalize()) < -0.7;
            let is_short = own.length() + 1e-5 * own.normalize().x.abs() <= before.length().max(after.length()) + 5e-6;
            found[index] = is_end
                && is_short == self.turns.is_multiple_of(2)
                && !found[(index + all.len() - 1) % all.len()]
                && !found[(index + 1) % all.len()];
        }
        found
    }

    /// Its planes, and how far in from the eaves its ridge is.
    pub fn slopes(&self, eaves: &[DVec2]) -> (Vec<Slope>, f64) {
        let (all, [low, high]) = (Vec::from_iter(sides(eaves)), outline::bounds(eaves.iter().copied()));
        let (count, length) = (all.len(), |[from, to]: [DVec2; 2]| from.distance(to));
        if self.kind == RoofKind::Shed {
            let longest = (0..count).max_by(|a, b| length(all[*a]).total_cmp(&length(all[*b]))).unwrap_or(0);
            let [from, to] = all[(longest + self.turns as usize) % count];
            let (along, middle) = ((to - from).normalize(), low.midpoint(high));
            let depths = || eaves.iter().map(|at| (at - middle).dot(along.perp()));
            let (near, far) = (depths().fold(f64::MAX, f64::min), depths().fold(f64::MIN, f64::max));
            let edge = [-1.0, 1.0].map(|way| middle + along.perp() * near + along * way * low.distance(high));
            return (vec![Slope { edge, flare: [0.0; 2] }], far - near);
        }
        let gables = self.gables(&all);
        let flare = |corner: usize| {
            let [before, after] = [corner + count - 1, corner].map(|index| index % count);
            let turn = (all[before][1] - all[before][0]).angle_to(all[after][1] - all[after][0]);
            let beside_gable = if gables[before] || gables[after] { (1.0 / turn.tan()).max(0.0) } else { 0.0 };
            if turn < 0.0 { (-turn / 2.0).tan() } else { beside_gable }.min(4.0)
        };
        let slopes = (0..count)
            .filter(|index| !gables[*index])
            .map(|index| Slope { edge: all[index], flare: [flare(index), flare(index + 1)] });
        // A hip's ridge is where the last of the outline goes, as that is shrunk.
        let [_, hip] = (0..22).fold([0.0, (high - low).min_element() / 2.0], |[inside, outside]: [f64; 2], _| {
            let middle = inside.midpoint(outside);
            if outline::offset(eaves, -middle).is_empty() { [inside, middle] } else { [middle, outside] }
        });
        let ends = (0..count).filter(|index| gables[*index]).map(|index| length(all[index]) / 2.0);
        (slopes.collect(), ends.fold(((hip + 1e-4) * 1e3).ceil() / 1e3, f64::max))
    }
}

impl Parameters for Roof {
    const KEY: &str = "roof";
    const LABEL: &str = "Roof";

    fn fitted_to(_: DVec3) -> Option<Self> {
        None
    }

    fn properties() -> Vec<Property<InBox<Self>>> {
        type Own = Property<InBox<Roof>>;
        let all = [
            Own::choice(
                ("roof.kind", "Kind"),
                &[("hip", "Hip"), ("gable", "Gable"), ("shed", "Shed")],
                |it| it.shape.kind as usize,
                |it, choice| it.shape.kind = [RoofKind::Hip, RoofKind::Gable, RoofKind::Shed][choice],
            ),
            Own::number(
                ("roof.pitch", "Pitch"),
                Unit::Degrees,
                |_| PITCHES,
                |it| it.shape.pitch,
                |it, pitch| it.shape.pitch = pitch,
            ),
            Own::number(
                ("roof.overhang", "Overhang"),
                Unit::Metres,
                |_| 0.0..=100.0,
                |it| it.shape.overhang,
                |it, overhang| it.shape.overhang = overhang,
            ),
            Own::number(
                ("roof.thickness", "Thickness"),
                Unit::Metres,
                |_| MIN_SIDE..=100.0,
                |it| it.shape.thickness,
                |it, thickness| it.shape.thickness = thickness,
            ),
            Own::number(
                ("roof.turns", "Direction"),
                Unit::Count,
                |_| 0.0..=MAX_CORNERS as f64,
                |it| (it.shape.kind != RoofKind::Hip).then_some(f64::from(it.shape.turns)),
                |it, turns| it.shape.turns = turns as u32,
            ),
        ];
        all.map(|property| property.shown_in(Section::Shape)).into()
    }

    fn check(&self) -> Outcome {
        if self.outline.len() > MAX_CORNERS {
            refuse!("roof.outline must hold at most {MAX_CORNERS} points, not {}", self.outline.len());
        }
        if !PITCHES.contains(&self.pitch)
            || !(0.0..=100.0).contains(&self.overhang)
            || !(MIN_SIDE..=100.0).contains(&self.thickness)
        {
            refuse!(
                "roof.pitch must be between 1° and 80°, roof.overhang between 0 m and 100 m, and roof.thickness between 0.001 m and 100 m"
            );
        }
        outline::check("roof.outline", &self.outline)?;
        let (spans, way) =
            (Vec::from_iter(sides(&self.outline).map(|[from, to]| to - from)), area(&self.outline).signum());
        if sides(&spans).filter(|[one, next]| way * one.angle_to(*next) < -1e-3).count() > MAX_VALLEYS {
            refuse!("roof.outline must have at most {MAX_VALLEYS} corners that point inward");
        }
        Ok(())
    }

    fn bounds(&self) -> Option<[DVec3; 2]> {
        let eaves = self.eaves();
        let ([low, high], height) =
            (outline::bounds(eaves.iter().copied()), self.slopes(&eaves).1 * self.pitch.to_radians().tan());
        Some([DVec3::new(low.x, 0.0, low.y), DVec3::new(high.x, round_length(self.thickness + height), high.y)])
    }

    fn grow_by(&mut self, growth: DVec3) {
        let rise = self.pitch.to_radians().tan() + growth.y / self.slopes(&self.eaves()).1;
        self.pitch = round_length(rise.atan().to_degrees()).clamp(*PITCHES.start(), *PITCHES.end());
        self.outline = outline::grown_by(&self.outline, growth.xz()).collect();
    }

    fn file_bytes(&self) -> u64 {
        200 + self.outline.iter().map(|at| 2 + numbers_bytes(at.to_array())).sum::<u64>()
    }

    fn triangles(&self, _: DVec3) -> u64 {
        48 * self.outline.len() as u64
    }

    fn flip(&mut self, axis: usize) -> bool {
        if axis == 1 {
            return false;
        }
        // A shed must still fall the mirrored way, whichever side that now is.
        let fall = |roof: &Self| {
            roof.slopes(&roof.eaves()).0.first().map(|Slope { edge: [from, to], .. }| (to - from).perp().normalize())
        };
        let wanted =
            fall(self).filter(|_| self.kind == RoofKind::Shed).and_then(|it| outline::mirrored(&[it], axis).next());
        self.outline = outline::mirrored(&self.outline, axis).collect();
        let matches = |turns: &u32| {
            fall(&Self { turns: *turns, ..self.clone() }).zip(wanted).is_some_and(|(a, b)| a.distance(b) < 1e-5)
        };
        self.turns = wanted.and_then(|_| (0..MAX_CORNERS as u32).find(matches)).unwrap_or(self.turns);
        true
    }
}
