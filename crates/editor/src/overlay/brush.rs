use std::f64::consts::TAU;

use blockyard_geometry::{Body, Ray, Role};
use glam::{DVec2, DVec3};

use super::{Mark, Tone};
use crate::Editor;
use crate::gesture::snapped;

const SIDES: u32 = 64;

impl Editor {
    /// The brush's rim and core, draped over the terrain under the pointer.
    pub(super) fn add_brush(&self, marks: &mut Vec<Mark>) {
        let Some(hit) = self.pointer.at.and_then(|at| self.ground_at(at)) else { return };
        let Some(body @ Body { role: Role::Ground(terrain), .. }) = self.scene().body(hit.id) else { return };
        let (centre, up) = (hit.point.map(|part| snapped(part, self.brush_grid())), body.pose.axis(1));
        let draped = |offset: DVec2| {
            let flat = centre + body.pose.rotation * DVec3::new(offset.x, 0.0, offset.y);
            let from_above = Ray { origin: flat + up * 2.0 * terrain.size.y, direction: -up };
            self.view.project(body.cast(hit.id, from_above).map_or(flat, |hit| hit.point))
        };
        let radius = self.preferences.brush.radius_on(terrain);
        for (radius, width) in [(radius, 2.0), (radius / 2.0, 1.0)] {
            let ring: Vec<_> = (0..=SIDES)
                .map(|side| draped(DVec2::from_angle(f64::from(side) / f64::from(SIDES) * TAU) * radius))
                .collect();
            let is_usable = |at: &Option<DVec2>| at.is_some_and(|at| at.length() < 8.0 * self.view.size().length());
            let runs = ring.split(|at| !is_usable(at)).filter(|run| run.len() > 1);
            marks.extend(runs.map(|run| Mark::Line {
                points: run.iter().flatten().copied().collect(),
                width,
                tone: Tone::Accent,
                dashed: false,
            }));
        }
        marks.extend(draped(DVec2::ZERO).map(|at| Mark::Dot { at, radius: 3.0, tone: Tone::Accent, hollow: false }));
    }
}
