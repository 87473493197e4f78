//! The ruler. It measures from a press to its release, or from one click to the next.

use blockyard_level::{Outcome, format_number, refuse};
use glam::{DVec2, DVec3};

use super::Activity;
use crate::Editor;
use crate::pointer::CLICK_RADIUS;

/// CSS pixels within which a corner takes the ruler's end from the grid.
const CORNER_REACH: f64 = 10.0;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Measuring {
    pub(crate) ends: [DVec3; 2],
    /// Where the button went down, for as long as it is down.
    pub(super) press: Option<DVec2>,
}

impl Measuring {
    pub(super) fn update(&mut self, editor: &Editor, at: DVec2) {
        self.ends[1] = editor.ruler_point(at).unwrap_or(self.ends[1]);
    }

    /// Takes the release of the first press, and says whether that was a click and the ruler goes on.
    pub(super) fn outlasts_release(&mut self, at: DVec2) -> bool {
        self.press.take().is_some_and(|press| press.distance(at) <= CLICK_RADIUS)
    }
}

/// A length to the millimetre.
pub(crate) fn metres(length: f64) -> String {
    format!("{} m", format_number((length * 1e3).round() / 1e3))
}

impl Editor {
    /// The two ends of what the ruler last measured. They go when another tool is taken up.
    pub fn measurement(&self) -> Option<[DVec3; 2]> {
        self.measured.filter(|_| !matches!(self.activity, Activity::Measuring(_)))
    }

    /// A corner near `at`, or else the grid point on the surface there. On an image that is being scaled, nothing snaps.
    pub(crate) fn ruler_point(&self, at: DVec2) -> Option<DVec3> {
        if let Ok((_, image)) = self.single_reference() {
            return self.view.ray(at).plane_point(image.pose.translation, image.pose.axis(1));
        }
        let step = self.grid_step();
        let on_slope = || {
            self.surface(self.view.ray(at))
                .filter(|hit| self.canvas_at(at).is_none_or(|it| it.normal().dot(hit.normal) < 0.999))
        };
        let corner = step.and_then(|_| self.visible_corner(at, CORNER_REACH));
        corner.or_else(|| Some(on_slope()?.point)).or_else(|| Some(self.canvas_at(at)?.snapped_point(step)))
    }

    pub(crate) fn start_measuring(&mut self, press: DVec2) -> Outcome {
        let Some(point) = self.ruler_point(press) else {
            refuse!("Start the ruler on the ground or on a surface.");
        };
        self.activity = Activity::Measuring(Measuring { ends: [point; 2], press: Some(press) });
        Ok(())
    }

    pub(super) fn keep_measurement(&mut self, Measuring { ends: [from, to], .. }: Measuring) -> Outcome {
        self.measured = (from != to).then_some([from, to]);
        self.say(format!("Measured {}", metres(from.distance(to))));
        Ok(())
    }
}
