//! A drag that scales imported meshes, and spreads those of a group apart to match.

use blockyard_level::{EntityId, Outcome, Pose, Refusal, Transaction, refuse};
use glam::{DVec2, DVec3};

use super::typed::Typed;
use super::{Activity, snapped};
use crate::Editor;

const STEP: f64 = 0.1;
/// CSS pixels of travel that double the size.
const DOUBLING: f64 = 90.0;

pub(crate) struct Scaling {
    roots: Vec<EntityId>,
    /// What stays in place, and the axes to scale along.
    pub(crate) frame: Pose,
    /// `None` for all three.
    pub(crate) axis: Option<usize>,
    press: DVec2,
    /// The way on the screen that makes it larger.
    outward: DVec2,
    factor: f64,
    pub(super) typed: Typed,
    pub(super) refusal: Option<Refusal>,
}

impl Scaling {
    pub(super) fn update(&mut self, editor: &mut Editor, at: DVec2) {
        let pulled = ((at - self.press).dot(self.outward) / DOUBLING).exp2();
        let dragged =
            editor.snap_step(STEP).map_or((pulled * 1e3).round() / 1e3, |step| snapped(pulled, Some(step)).max(step));
        let factor = self.typed.value().unwrap_or(dragged);
        let factors = self.axis.map_or(DVec3::splat(factor), |axis| DVec3::ONE + DVec3::AXES[axis] * (factor - 1.0));
        let outcome = editor.document.preview(|edit| scale(edit, &self.roots, self.frame, factors));
        self.factor = if outcome.is_ok() { factor } else { self.factor };
        self.refusal = outcome.err().filter(|_| self.typed.value().is_some());
    }

    pub(crate) fn readout(&self) -> String {
        format!("× {}", self.typed.text_or(self.factor))
    }
}

/// A mesh that is turned against `frame` cannot shear, and is stretched along each of its own axes as far as that axis is.
fn scale(edit: &mut Transaction, roots: &[EntityId], frame: Pose, factors: DVec3) -> Outcome {
    if factors.min_element() <= 0.0 {
        refuse!("Scale by more than zero. Mirror makes a mirrored copy.");
    }
    let poses: Vec<_> = edit.subtrees(roots.iter().copied()).map(|it| (it.id, edit.world_pose(it.id))).collect();
    for (id, world) in poses.into_iter().filter(|_| factors != DVec3::ONE) {
        let local = frame.inverse() * world;
        let stretch = DVec3::from([0, 1, 2].map(|axis| (local.axis(axis) * factors).length()));
        edit.set_world_pose(id, Pose { translation: frame.point(local.translation * factors), ..world })?;
        edit.edit(id, |entity| {
            entity.model.iter_mut().for_each(|model| model.scale = (model.scale * stretch * 1e9).round() / 1e9);
            Ok(())
        })?;
    }
    Ok(())
}

impl Editor {
    /// Where the Scale gizmo stands: a single object's origin and axes, or under the middle of several.
    pub(crate) fn scale_frame(&self) -> Option<Pose> {
        self.require_scalable().ok()?;
        let (own, bounds) = (self.level().world_pose(self.selection.primary()?), self.selection_bounds()?);
        let is_one_mesh = self.level().get(self.selection.primary()?)?.model.is_some() && self.selection.len() == 1;
        let under_the_middle = bounds.centre().with_y(bounds.min.y);
        let is_origin_near = is_one_mesh && bounds.distance_to(own.translation) <= bounds.size().max_element();
        Some(Pose { translation: if is_origin_near { own.translation } else { under_the_middle }, ..own })
    }

    pub(crate) fn start_scaling(&mut self, axis: Option<usize>, press: DVec2) -> Outcome {
        let Some(frame) = self.scale_frame() else { return self.require_scalable() };
        let from_centre = self.view.project(frame.translation).zip(axis).map(|(centre, _)| press - centre);
        let outward = from_centre.unwrap_or(DVec2::new(1.0, -1.0)).normalize_or(DVec2::X);
        let (roots, typed) = (self.editable_roots()?, Typed::default());
        self.activity =
            Activity::Scaling(Scaling { roots, frame, axis, press, outward, factor: 1.0, typed, refusal: None });
        Ok(())
    }
}
