//! What can be seen from a point. Glass, and whatever is not drawn, hides nothing.

use std::cell::Cell;

use blockyard_geometry::{Body, FloorQuad, Ray};
use blockyard_level::{EntityId, MaterialId, Progress};
use blockyard_play::EYES;
use glam::DVec3;
use rustc_hash::FxHashMap;

use crate::{Snapshot, Walkable};

/// Metres to which the edge of what is seen is found.
const FINEST: f64 = 0.13;

/// How much of a player shows, by their eyes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Seen {
    Not,
    OnlyStanding,
    Crouched,
}

impl Seen {
    pub const LEGEND: [([u8; 4], &str); 2] =
        [([255, 70, 60, 150], "Seen"), ([255, 205, 60, 150], "Seen only standing")];

    pub fn colour(self) -> Option<[u8; 4]> {
        [None, Some(Self::LEGEND[1].0), Some(Self::LEGEND[0].0)][self as usize]
    }
}

pub struct Sight<'a> {
    snapshot: &'a Snapshot,
    /// The next line most likely ends on the same thing.
    latest_blocker: Cell<Option<(EntityId, &'a Body)>>,
}

impl<'a> Sight<'a> {
    pub fn new(snapshot: &'a Snapshot) -> Self {
        Self { snapshot, latest_blocker: Cell::new(None) }
    }

    fn is_glass(&self, material: Option<MaterialId>) -> bool {
        material.and_then(|id| self.snapshot.level.materials().get(id)).is_some_and(|it| it.opacity < 1.0)
    }

    fn blocks(&self, (id, body): (EntityId, &Body), ray: Ray, length: f64) -> bool {
        let mut gone = 0.0;
        while let Some(hit) =
            body.cast_closed(id, Ray { origin: ray.at(gone), ..ray }).filter(|hit| gone + hit.distance < length)
        {
            let cutter = hit.cutter.and_then(|id| self.snapshot.scene.body(id));
            let is_glass = match cutter {
                _ if !body.is_solid() => {
                    body.materials().next().is_some() && body.materials().all(|it| self.is_glass(Some(it)))
                }
                Some(cutter) => self.is_glass(cutter.paint.on(Some(hit.face)).or(body.paint.whole)),
                None => self.is_glass(body.paint.on(Some(hit.face))),
            };
            if !is_glass {
                return true;
            }
            gone += hit.distance + 1e-4;
        }
        false
    }

    pub fn is_clear(&self, from: DVec3, to: DVec3) -> bool {
        let (direction, length) = (to - from).normalize_and_length();
        let (ray, scene, found) = (Ray { origin: from, direction }, &self.snapshot.scene, Cell::new(None));
        if self.latest_blocker.get().is_some_and(|blocker| self.blocks(blocker, ray, length)) {
            return false;
        }
        scene.search(
            |bounds| found.get().is_none() && ray.entry(bounds).is_some_and(|(entry, _)| entry < length),
            |id, body| {
                if body.is_surface() && body.is_rendered() && self.blocks((id, body), ray, length) {
                    found.set(Some(id));
                }
            },
        );
        found.get().inspect(|id| self.latest_blocker.set(scene.body(*id).map(|body| (*id, body)))).is_none()
    }

    pub fn eyes(&self, feet: DVec3, is_crouched: bool) -> DVec3 {
        let player = self.snapshot.player();
        feet + DVec3::Y * EYES * if is_crouched { player.crouched_height } else { player.height }
    }

    pub fn of_player(&self, eye: DVec3, feet: DVec3) -> Seen {
        match [true, false].into_iter().position(|is_crouched| self.is_clear(eye, self.eyes(feet, is_crouched))) {
            Some(0) => Seen::Crouched,
            Some(_) => Seen::OnlyStanding,
            None => Seen::Not,
        }
    }

    /// The floor where a player would be seen from `eye`.
    pub async fn floor(&self, walkable: &Walkable, eye: DVec3, progress: &Progress) -> Vec<FloorQuad> {
        let mut floor = Vec::new();
        for tile in walkable.flats() {
            let (mut pending, mut known) = (Vec::from_iter(tile.map(|(_, quad)| quad)), FxHashMap::default());
            while let Some(quad) = pending.pop() {
                let mut seen_at = |feet: DVec3| {
                    let key = (feet * DVec3::new(256.0, 8.0, 256.0)).round().as_i64vec3();
                    *known.entry(key).or_insert_with(|| self.of_player(eye, feet))
                };
                let seen = seen_at(quad.middle());
                if quad.size.max_element() <= FINEST || quad.corners().into_iter().all(|corner| seen_at(corner) == seen)
                {
                    floor.extend(seen.colour().map(|colour| quad.coloured(colour)));
                } else {
                    pending.extend(quad.halves());
                }
                if pending.len().is_multiple_of(32) {
                    progress.advance(0.0).await;
                }
            }
        }
        floor
    }
}
