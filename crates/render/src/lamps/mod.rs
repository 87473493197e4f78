//! Point and spot lights.

mod grid;
mod shadows;

use blockyard_geometry::Bounds;
use blockyard_level::{Colour, EntityId, IdMap, Light, LightKind, Pose};
use glam::DVec3;

pub(crate) use self::grid::{Grid, GridTables};
pub(crate) use self::shadows::{Atlas, LAMP_NEAR, ShadowFace};

/// Past this many, the places where bodies have changed are taken together.
const MOST_CHANGES: usize = 256;

#[derive(Clone, Copy)]
struct Lamp {
    id: EntityId,
    pose: Pose,
    light: Light,
    /// A bit for each of its shadow's six faces that has to be drawn.
    stale_faces: u8,
}

impl Lamp {
    fn reach(&self) -> Bounds {
        Bounds::point(self.pose.translation).grown(self.light.range)
    }

    fn direction(&self) -> DVec3 {
        self.pose.rotation * DVec3::NEG_Z
    }

    /// Radians from a spot's direction to the edge of its cone.
    fn half_angle(&self) -> Option<f64> {
        (self.light.kind == LightKind::Spot).then(|| self.light.angle.to_radians() / 2.0)
    }
}

#[derive(Default)]
pub(crate) struct Lamps {
    /// Its place here is each one's place in the GPU's tables.
    all: Vec<Lamp>,
    places: IdMap<usize>,
    /// `None` once a lamp has changed.
    grid: Option<Grid>,
    /// Where bodies have changed since shadows were last drawn.
    changes: Vec<Bounds>,
}

impl Lamps {
    pub(crate) fn set(&mut self, id: EntityId, lamp: Option<(Pose, Light)>) {
        match (self.places.get(&id).copied(), lamp) {
            (None, None) => return,
            (None, Some((pose, light))) => {
                self.places.insert(id, self.all.len());
                self.all.push(Lamp { id, pose, light, stale_faces: u8::MAX });
            }
            (Some(place), Some((pose, light))) => {
                let old = &mut self.all[place];
                if (old.pose, old.light) == (pose, light) {
                    return;
                }
                let casts_alike = (old.pose, old.light.range, old.light.kind, old.light.angle)
                    == (pose, light.range, light.kind, light.angle);
                *old = Lamp { id, pose, light, stale_faces: if casts_alike { old.stale_faces } else { u8::MAX } };
            }
            (Some(place), None) => {
                self.places.remove(&id);
                self.all.swap_remove(place);
                if let Some(moved) = self.all.get_mut(place) {
                    moved.stale_faces = u8::MAX;
                    self.places.insert(moved.id, place);
                }
            }
        }
        self.grid = None;
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.all.is_empty()
    }

    pub(crate) fn has_spots(&self) -> bool {
        self.all.iter().any(|lamp| lamp.light.kind == LightKind::Spot)
    }

    /// To be told where something that gives shade has come or gone.
    pub(crate) fn note_change(&mut self, bounds: Bounds) {
        match self.changes.get_mut(MOST_CHANGES) {
            Some(rest) => *rest = rest.union(bounds),
            None => self.changes.push(bounds),
        }
    }

    pub(crate) fn forget_shadows(&mut self) {
        self.all.iter_mut().for_each(|lamp| lamp.stale_faces = u8::MAX);
    }
}

/// With the shaders' gamma of 2.2, which is not quite sRGB.
pub(crate) fn linear(Colour(parts): Colour, strength: f64) -> [f32; 3] {
    parts.map(|part| ((f64::from(part) / 255.0).powf(2.2) * strength) as f32)
}
