use blockyard_level::{Outcome, refuse};
use glam::DVec3;

use crate::Editor;
use crate::wall_opening::Opening;

/// The directions of the arrow keys, and of Page Up and Page Down.
#[derive(Clone, Copy)]
pub(crate) enum Nudge {
    Right,
    Ahead,
    Above,
}

impl Editor {
    /// Moves the selection one grid step along the world axis nearest to a direction of the view.
    pub(crate) fn nudge(&mut self, direction: Nudge, sign: f64) -> Outcome {
        let viewpoint = self.view.viewpoint();
        let level_right = DVec3::new(viewpoint.yaw.cos(), 0.0, -viewpoint.yaw.sin());
        let axis = level_right.abs().max_position();
        let right = DVec3::AXES[axis] * level_right[axis].signum();
        let away = DVec3::Y.cross(right);
        // In a front or side view, moving away could not be seen, so the arrows keep to the screen.
        let is_elevation = viewpoint.orthographic && viewpoint.pitch.abs() < 0.1;
        let step = match (direction, is_elevation) {
            (Nudge::Right, _) => right,
            (Nudge::Ahead, false) | (Nudge::Above, true) => away,
            (Nudge::Ahead, true) | (Nudge::Above, false) => DVec3::Y,
        };
        let mut offset = step * sign * self.preferences.grid;
        if let Some((wall, leeway)) =
            self.selected_openings().and_then(|(wall, all)| Some((wall, Opening::shared_leeway(&all)?)))
        {
            offset = wall.rotation * (wall.rotation.conjugate() * offset).max(leeway.min).min(leeway.max);
            if offset.length() < 1e-6 {
                refuse!("That would take it out of its wall. The Move gizmo can do that.");
            }
        }
        self.shift_each("Nudge", self.editable_roots()?.into_iter().map(|root| (root, offset)).collect())
    }
}
