//! Carrying out a plan for one offset.

use blockyard_geometry::{Bounds, modeling, solid_mesh};
use blockyard_level::{
    Convex, EntityId, FaceId, Outcome, Pose, Refusal, Shape, Solid, Stairs, Transaction, refuse, round_length,
    round_lengths,
};
use glam::{DMat3, DQuat, DVec3};

use crate::Context;
use crate::commands::edit_mesh::{naming, painted};
use crate::document::points::Points;
use crate::stretch::plan::{Change, Item, Plan};
use crate::viewport::snapping::snapped;

/// Why a stretch cannot be done, and the solids to point out.
pub(crate) struct Obstacle {
    pub(crate) cause: Refusal,
    pub(crate) ids: Vec<EntityId>,
}

impl From<Refusal> for Obstacle {
    fn from(cause: Refusal) -> Self {
        Self { cause, ids: Vec::new() }
    }
}

impl From<Obstacle> for Refusal {
    fn from(obstacle: Obstacle) -> Self {
        obstacle.cause
    }
}

impl Plan {
    /// Previews it. What goes only a part of the way goes in whole steps, if there is a step. A refusal leaves no preview.
    pub(crate) fn preview(&self, cx: &mut Context, offset: DVec3, step: Option<f64>) -> Result<(), Obstacle> {
        let moved = |share: DVec3| {
            DVec3::select(share.cmpeq(DVec3::ONE), offset, (share * offset).map(|part| snapped(part, step)))
        };
        let items = if offset == DVec3::ZERO { &[] } else { &self.items[..] };
        let edit =
            |edit: &mut Transaction| items.iter().try_for_each(|item| item.apply(edit, self.rotation, offset, &moved));
        let outcome = cx.document.preview(edit).map_err(Obstacle::from).and_then(|()| self.check_contacts(cx));
        outcome.inspect_err(|_| cx.document.discard_preview())
    }

    fn check_contacts(&self, cx: &Context) -> Result<(), Obstacle> {
        let is_broken =
            |ids: &&[_; 2]| cx.scene().body(ids[0]).zip(cx.scene().body(ids[1])).is_some_and(|(a, b)| !a.touches(b));
        let Some(ids) = self.contacts.iter().find(is_broken) else { return Ok(()) };
        let [one, other] = [cx.level().require(ids[0])?.label(), cx.level().require(ids[1])?.label()];
        let cause = Refusal(format!("{one} would come away from {other}. Take in both, or neither."));
        Err(Obstacle { cause, ids: ids.into() })
    }
}

impl Item {
    /// `moved` gives the distance for a share, along axes that are turned by `axes`.
    fn apply(&self, edit: &mut Transaction, axes: DQuat, offset: DVec3, moved: &dyn Fn(DVec3) -> DVec3) -> Outcome {
        let (entity, into_own) = (edit.require(self.id)?, self.pose.rotation.conjugate() * axes);
        let (shift, reshaped) = match (&self.change, &entity.solid) {
            (Change::Sides { blocked, .. }, _) if (*blocked & offset.cmpne(DVec3::ZERO)).any() => {
                refuse!("{} is turned, and cannot be lengthened that way. Take in all of it, or none.", entity.label())
            }
            (&Change::Sides { low, high, .. }, Some(solid)) => {
                let growth = round_lengths(DMat3::from_quat(into_own).abs() * (moved(high) - moved(low)));
                let new = (growth != DVec3::ZERO).then(|| resized(solid, round_lengths(solid.size + growth)));
                let drift = new.as_ref().map_or(DVec3::ZERO, |new| new.centre() - solid.centre());
                (axes * moved(low).midpoint(moved(high)) - self.pose.rotation * drift, new)
            }
            (Change::Points(shares, taller), Some(solid)) => {
                let (mut new, Some(mut points)) = (solid.clone(), Points::of(solid)) else { return Ok(()) };
                // A plan stands on its origin, so that goes up with it.
                let lift = DVec3::Y * (into_own * moved(shares[0])).y;
                points.all.iter_mut().zip(shares).for_each(|(point, share)| *point += into_own * moved(*share) - lift);
                points.put_in(&mut new);
                new.resize(new.size + into_own * moved(*taller));
                (self.pose.rotation * lift, Some(new).filter(|new| !new.has_shape_of(solid)))
            }
            (Change::Corners(shares), Some(solid @ Solid { shape: Shape::Convex(convex), .. })) => {
                let points =
                    convex.fitted_to(solid.size).zip(shares).map(|(point, share)| point + into_own * moved(*share));
                let Some((centre, solid)) = with_points(solid, points.collect()) else {
                    refuse!("{} would be flattened.", entity.label())
                };
                (self.pose.rotation * centre, Some(solid))
            }
            (Change::Corners(shares), Some(solid @ Solid { shape: Shape::Poly(poly), .. })) => {
                let points = poly
                    .vertices()
                    .iter()
                    .zip(shares)
                    .map(|(point, share)| round_lengths(point + into_own * moved(*share)));
                let bent = modeling::with_vertices(&painted(edit, self.id)?, points.collect())
                    .map_err(naming(edit, self.id))?;
                let mut new = solid.clone();
                bent.put_in(&mut new);
                (DVec3::ZERO, Some(new).filter(|new| !new.has_shape_of(solid)))
            }
            (&Change::Whole(share), _) => (axes * moved(share), None),
            _ => (DVec3::ZERO, None),
        };
        if let Some(locked) =
            edit.lineage(self.id).find(|it| it.locked).filter(|_| shift != DVec3::ZERO || reshaped.is_some())
        {
            refuse!(
                "{} is locked. Press Escape and unlock it in the outliner, or select what is to be stretched.",
                locked.label()
            );
        }
        if let Some(solid) = reshaped {
            edit.edit_solid(self.id, |own| *own = solid)?;
        }
        edit.set_world_pose(self.id, Pose::at(shift) * self.pose)
    }
}

fn resized(solid: &Solid, size: DVec3) -> Solid {
    let mut new = solid.clone();
    if let Shape::Stairs(Stairs::Count(count)) = solid.shape {
        let step = round_length(solid.size.y / f64::from(count));
        new.shape = Shape::Stairs(Stairs::Count(if size.y == solid.size.y {
            count
        } else {
            Stairs::Height(step).count(size.y)
        }));
    }
    new.resize(size);
    new
}

/// A convex solid of other points, and where its centre now is in its old frame.
fn with_points(solid: &Solid, points: Vec<DVec3>) -> Option<(DVec3, Solid)> {
    let bounds = Bounds::around(points.iter().copied())?;
    let convex = Convex::new(points.into_iter().map(|point| round_lengths(point - bounds.centre())).collect()).ok()?;
    let mut new = Solid { size: round_lengths(bounds.size()), shape: Shape::Convex(convex), ..solid.clone() };
    if !solid.paint.faces().is_empty() || !solid.paint.alignments().is_empty() {
        // A face may have been folded in two, and that renumbers the others.
        let (before, after) = (normals_of(solid), normals_of(&new));
        let was = |index| {
            let (_, normal) = after.iter().find(|(face, _)| face.own_index() == Some(index))?;
            before.iter().max_by(|a, b| a.1.dot(*normal).total_cmp(&b.1.dot(*normal)))?.0.own_index()
        };
        new.paint = new.paint_by(|side| side, was);
    }
    Some((bounds.centre(), new))
}

/// As if it filled a cube, so that a slope which has only been lengthened is still the same face.
fn normals_of(solid: &Solid) -> Vec<(FaceId, DVec3)> {
    let mesh = solid_mesh(&Solid { size: DVec3::ONE, ..solid.clone() });
    let mut normals = Vec::from_iter(mesh.triangles.iter().filter_map(|it| Some((it.face?.id, mesh.normal(it)))));
    normals.dedup_by_key(|(face, _)| *face);
    normals
}
