//! A profile that is drawn out along a path.

mod line;
mod pieces;

use std::sync::Arc;

use glam::{DVec3, Vec3Swizzles as _};

pub use self::line::Station;
pub use self::pieces::{Piece, Pieces, Ring};
use crate::file_size::{number_bytes, numbers_bytes};
use crate::limits::{MAX_SIDE, MIN_SIDE};
use crate::property::{Property, Section, Unit};
use crate::shapes::parameters::{InBox, Parameters, check_length};
use crate::{Outcome, outline, refuse, round_length};

pub use self::pieces::Profile;

/// The two sides of each segment are faces of their own.
#[derive(Clone, Debug, PartialEq)]
pub struct Sweep {
    /// Along the middle of the base. If it ends where it began, it is a loop.
    pub path: Arc<[DVec3]>,
    /// None, or for each segment how far its middle bows out to the right.
    pub bends: Arc<[f64]>,
    pub profile: Profile,
    pub width: f64,
    pub height: f64,
    /// Of the corners between straight segments.
    pub radius: f64,
    /// It keeps to an edge of its parent.
    pub follows: bool,
}

impl Sweep {
    pub fn new(path: impl Into<Arc<[DVec3]>>, profile: Profile) -> Self {
        let [width, height] = profile.usual_size();
        Self { path: path.into(), bends: Arc::new([]), profile, width, height, radius: 0.0, follows: false }
    }

    /// The path with its arcs and rounded corners, in short straight pieces.
    pub fn line(&self) -> Vec<Station> {
        line::flattened(&self.path, &self.bends, self.radius)
    }

    pub fn pieces(&self) -> Pieces {
        Pieces::along(&self.line(), self.profile, self.width, self.height)
    }

    pub fn bend(&self, segment: usize) -> f64 {
        self.bends.get(segment).copied().unwrap_or(0.0)
    }

    pub fn set_bends(&mut self, bends: impl Iterator<Item = f64>) {
        let bends = Vec::from_iter(bends.map(|bend| bend + 0.0));
        self.bends = if bends.iter().all(|bend| *bend == 0.0) { Arc::new([]) } else { bends.into() };
    }

    /// Of its top over its path.
    pub fn tallness(&self) -> f64 {
        match self.profile {
            Profile::Pipe => self.width,
            Profile::Stairs => 0.0,
            _ => self.height,
        }
    }

    fn rise(&self) -> f64 {
        round_length(self.path[self.path.len() - 1].y - self.path[0].y)
    }

    /// Spreads it evenly along the path.
    pub fn set_rise(&mut self, rise: f64) {
        let mut along = vec![0.0; self.path.len()];
        for pair in self.line().windows(2) {
            along[pair[0].segment + 1] += pair[0].at.xz().distance(pair[1].at.xz());
        }
        (1..along.len()).for_each(|index| along[index] += along[index - 1]);
        let height = |along_here: f64| round_length(self.path[0].y + rise * along_here / along[along.len() - 1]);
        self.path = self.path.iter().zip(&along).map(|(point, along)| point.with_y(height(*along))).collect();
    }
}

impl Parameters for Sweep {
    const KEY: &str = "sweep";
    const LABEL: &str = "Sweep";

    fn fitted_to(_: DVec3) -> Option<Self> {
        None
    }

    fn properties() -> Vec<Property<InBox<Self>>> {
        type Own = Property<InBox<Sweep>>;
        let all = [
            Own::choice(
                ("sweep.profile", "Profile"),
                Profile::OPTIONS,
                |it| it.shape.profile as usize,
                |it, choice| {
                    it.shape.profile = Profile::ALL[choice];
                    [it.shape.width, it.shape.height] = it.shape.profile.usual_size();
                },
            ),
            Own::number(
                ("sweep.width", "Width"),
                Unit::Metres,
                |_| MIN_SIDE..=MAX_SIDE,
                |it| it.shape.width,
                |it, width| it.shape.width = width,
            ),
            Own::number(
                ("sweep.height", "Height"),
                Unit::Metres,
                |_| MIN_SIDE..=MAX_SIDE,
                |it| (it.shape.profile != Profile::Pipe).then_some(it.shape.height),
                |it, height| it.shape.height = height,
            ),
            Own::number(
                ("sweep.radius", "Rounding"),
                Unit::Metres,
                |_| 0.0..=MAX_SIDE,
                |it| it.shape.radius,
                |it, radius| it.shape.radius = radius,
            ),
            Own::number(
                ("sweep.rise", "Rise"),
                Unit::Metres,
                |_| -MAX_SIDE..=MAX_SIDE,
                |it| it.shape.rise(),
                |it, rise| it.shape.set_rise(rise),
            )
            .derived(),
        ];
        let follows = Own::switch(("sweep.follows", "Follows"), |it| it.shape.follows, |it, on| it.shape.follows = on);
        all.into_iter().map(|property| property.shown_in(Section::Shape)).chain([follows]).collect()
    }

    fn check(&self) -> Outcome {
        outline::check_points("sweep.path", 2, self.path.iter().map(|at| at.length()))?;
        if let Some(index) = self.path.windows(2).position(|pair| pair[0].xz().distance(pair[1].xz()) < MIN_SIDE) {
            refuse!(
                "sweep.path has two points in one place, or one straight over the other, at its point {}",
                index + 1
            );
        }
        if ![0, self.path.len() - 1].contains(&self.bends.len()) || self.bends.iter().any(|bend| bend.abs() > MAX_SIDE)
        {
            refuse!("sweep.bends must hold one length of at most 100 km for each segment");
        }
        if !(0.0..=MAX_SIDE).contains(&self.radius) {
            refuse!("sweep.radius must be between 0 m and 100000 m");
        }
        check_length("sweep.width", self.width).and(check_length("sweep.height", self.height))?;
        let line = self.line();
        if line.len() < 2 {
            refuse!("sweep.path folds back on itself, so that its rounding leaves nothing");
        }
        if pieces::meetings(&line, self.width, self.height.max(self.tallness())).count() > pieces::MOST_MEETINGS {
            refuse!("sweep.path may run into itself at most 2,000 times");
        }
        Ok(())
    }

    fn bounds(&self) -> Option<[DVec3; 2]> {
        Some(self.pieces().bounds())
    }

    /// What the path cannot give goes to the profile.
    fn grow_by(&mut self, growth: DVec3) {
        let right = |ends: &[glam::DVec2]| (ends[1] - ends[0]).perp().normalize_or_zero();
        let (count, mut flat) = (self.path.len(), Vec::from_iter(self.path.iter().map(|point| point.xz())));
        // The middles of its arcs grow with it, and give the new bends.
        flat.extend(Vec::from_iter(
            flat.windows(2).zip(self.bends.iter()).map(|(ends, bend)| ends[0].midpoint(ends[1]) + right(ends) * bend),
        ));
        let [low, high] = outline::bounds(flat.iter().copied());
        let is_thin = (high - low).cmplt(glam::DVec2::splat(MIN_SIDE));
        let along = glam::DVec2::select(is_thin, glam::DVec2::ZERO, growth.xz());
        self.width = round_length(self.width + (growth.xz() - along).element_sum());
        let grown = Vec::from_iter(outline::grown_by(&flat, along));
        self.path = grown.iter().zip(self.path.iter()).map(|(at, old)| DVec3::new(at.x, old.y, at.y)).collect();
        let arcs = grown.windows(2).zip(&grown[count..]).zip(self.bends.to_vec());
        self.set_bends(arcs.map(
            |((ends, middle), old)| if old == 0.0 { old } else { round_length((middle - ends[0]).dot(right(ends))) },
        ));

        let (lowest, highest) =
            self.path.iter().fold((f64::MAX, f64::MIN), |(low, high), at| (at.y.min(low), at.y.max(high)));
        if matches!(self.profile, Profile::Floor | Profile::Stairs | Profile::Pipe) && highest - lowest > MIN_SIDE {
            let scale = (1.0 + growth.y / (highest - lowest)).max(0.0);
            self.path = self.path.iter().map(|at| at.with_y(round_length(lowest + (at.y - lowest) * scale))).collect();
        } else {
            let own = if self.profile == Profile::Pipe { &mut self.width } else { &mut self.height };
            *own = round_length(*own + growth.y);
        }
    }

    fn file_bytes(&self) -> u64 {
        let points = self.path.iter().map(|at| 2 + numbers_bytes(at.to_array()));
        200 + points.chain(self.bends.iter().map(|bend| 2 + number_bytes(*bend))).sum::<u64>()
    }

    fn triangles(&self, _: DVec3) -> u64 {
        let curves = if self.radius > 0.0 { self.path.len() } else { self.bends.len() };
        let length: f64 = self.path.windows(2).map(|pair| pair[0].distance(pair[1])).sum::<f64>()
            + 4.0 * self.bends.iter().map(|it| it.abs()).sum::<f64>();
        40 * (self.path.len() + (48 * curves).min(line::MOST_STATIONS) + self.profile.most_extra_pieces(length)) as u64
    }

    fn flip(&mut self, axis: usize) -> bool {
        if axis != 1 {
            self.path = self.path.iter().map(|at| at * (1.0 - 2.0 * DVec3::AXES[axis]) + 0.0).collect();
            self.set_bends(self.bends.clone().iter().map(|bend| -bend));
        }
        axis != 1
    }

    fn own_faces(&self) -> usize {
        2 * self.path.len().saturating_sub(1)
    }

    fn flipped_face(&self, index: usize, _: usize) -> usize {
        index ^ 1
    }
}
