//! What each entity does in a stretch, and how far that can go.

use std::collections::BTreeSet;

use blockyard_geometry::{Body, Bounds, FLUSH, Role, solid_mesh};
use blockyard_level::limits::MIN_SIDE;
use blockyard_level::{Entity, EntityId, IdMap, Pose, Shape, Side, Solid};
use glam::{BVec3, DMat3, DQuat, DVec3};

use crate::Context;
use crate::document::followers::is_follower;
use crate::document::openings::{Opening, wall_holding};
use crate::document::points::Points;
use crate::stretch::reach::{Reach, square_axes};

/// Shares of the offset, along the axes of the stretch.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Change {
    Whole(DVec3),
    /// It cannot follow along the axes that are `blocked`.
    Sides {
        low: DVec3,
        high: DVec3,
        blocked: BVec3,
    },
    /// For each point of a convex solid or a poly.
    Corners(Vec<DVec3>),
    /// For each point of a plan or a sweep, and how much more its top goes.
    Points(Vec<DVec3>, DVec3),
}

const STAYS: Change = Change::Whole(DVec3::ZERO);

pub(super) struct Item {
    pub(super) id: EntityId,
    /// In the world, before the stretch.
    pub(super) pose: Pose,
    pub(super) change: Change,
}

/// How far the offset can go one way, and what would turn inside out past that.
type Limit = Option<(f64, EntityId)>;

#[derive(Default)]
pub(crate) struct Plan {
    /// Of its axes.
    pub(super) rotation: DQuat,
    /// Parents first.
    pub(super) items: Vec<Item>,
    /// By the side that the offset is toward.
    limits: [Limit; 6],
    /// What plans and sweeps add to [`Self::outward`].
    outward: DVec3,
    /// Solids that touch, and do not go as one.
    pub(super) contacts: Vec<[EntityId; 2]>,
}

impl Plan {
    /// For `ids`, whose own places and those of `reach` are taken in axes that are turned by `rotation`.
    pub(crate) fn new(cx: &Context, reach: &dyn Reach, rotation: DQuat, ids: &[EntityId]) -> Self {
        let (level, mut plan, mut changes) = (cx.level(), Self { rotation, ..Self::default() }, IdMap::default());
        for (entity, body) in ids.iter().filter_map(|id| level.get(*id).zip(cx.scene().body(*id))) {
            let unit = level.lineage(entity.id).filter(|outer| is_rigid(cx, outer)).last().unwrap_or(entity);
            let is_in_wall = (body.is_cutter() || unit.id != entity.id)
                && level.lineage(unit.id).any(|it| wall_holding(level, it).is_some());
            let change = match &unit.solid {
                _ if is_in_wall || is_follower(level, entity) || changes.contains_key(&unit.id) => continue,
                Some(solid) if !is_rigid(cx, unit) => plan.change_of(reach, unit.id, body, solid),
                // The icon of a group says nothing of where its members are.
                None if unit.group.is_some() && unit.prefab.is_none() => continue,
                _ => Change::Whole(reach.share(rotation.conjugate() * level.world_pose(unit.id).translation)),
            };
            changes.extend((change != STAYS).then_some((unit.id, change)));
        }
        add_whole_groups(cx, &mut changes);
        for parent in Vec::from_iter(changes.keys().filter_map(|id| level.get(*id)).filter(|it| !is_rigid(cx, it))) {
            for child in level.children(Some(parent.id)).iter().filter_map(|id| level.get(id)) {
                if !changes.contains_key(&child.id) {
                    let is_held = wall_holding(level, child).is_some();
                    let change = if is_held || is_follower(level, child) {
                        plan.change_in_wall(cx, reach, child, (parent, &changes[&parent.id]))
                    } else {
                        STAYS
                    };
                    changes.insert(child.id, change);
                }
            }
        }
        plan.items = changes.into_iter().map(|(id, change)| Item { id, pose: level.world_pose(id), change }).collect();
        plan.items.sort_by_cached_key(|item| (level.lineage(item.id).count(), item.id));
        plan
    }

    fn change_of(&mut self, reach: &dyn Reach, id: EntityId, body: &Body, solid: &Solid) -> Change {
        let pose = Pose { translation: DVec3::ZERO, rotation: self.rotation.conjugate() } * body.pose;
        if let Shape::Convex(convex) = &solid.shape {
            return self.change_of_corners(
                reach,
                id,
                convex.fitted_to(solid.size).map(|it| pose.point(it)).collect(),
                (pose, solid),
            );
        }
        if let Some(poly) = solid.as_poly() {
            let corners = poly.vertices().iter().map(|vertex| pose.point(vertex - solid.centre())).collect();
            return self.change_of_corners(reach, id, corners, (pose, solid));
        }
        if let Some(points) = Points::of(solid) {
            return self.change_of_points(reach, id, &points, (pose * Pose::at(-solid.centre()), solid));
        }
        let (is_square, mut blocked) = (square_axes(pose.rotation), BVec3::FALSE);
        let [mut low, mut high] = reach.sides(Bounds::of_box(pose, solid.size));
        if !is_square.all() {
            let corners = Bounds::centred(DVec3::ZERO, solid.size).corners().map(|corner| pose.point(corner));
            for axis in 0..3 {
                let is_high = |corner: &DVec3| is_square.test(axis) && corner[axis] > pose.translation[axis];
                let shared = |of_high| {
                    let of_side = corners.iter().filter(|corner| is_high(corner) == of_high);
                    let mut shares = of_side.map(|corner| reach.share(*corner)[axis]);
                    shares.next().filter(|first| shares.all(|share| share == *first))
                };
                let ends = shared(false).zip(shared(is_square.test(axis)));
                blocked.set(axis, ends.is_none() && !reach.is_loose());
                let middle = reach.share(pose.translation)[axis];
                (low[axis], high[axis]) = ends.unwrap_or((middle, middle));
            }
        }
        if low == high && !blocked.any() {
            return Change::Whole(low);
        }
        self.limit(id, high - low, DMat3::from_quat(pose.rotation).abs() * (solid.size - solid.shape.least_size()));
        Change::Sides { low, high, blocked }
    }

    /// A point stands for the upright edge over it, and goes if any of that is in reach.
    fn change_of_points(
        &mut self,
        reach: &dyn Reach,
        id: EntityId,
        points: &Points,
        (pose, solid): (Pose, &Solid),
    ) -> Change {
        let (up, feet) = (pose.axis(1), Vec::from_iter(points.all.iter().map(|at| pose.point(*at))));
        let [low, high] = reach.sides(Bounds::of_box(pose * Pose::at(solid.centre()), solid.size));
        let (upright, is_level) =
            (up.abs().cmpgt(DVec3::splat(1.0 - 1e-9)), points.all.iter().all(|at| at.y == points.all[0].y));
        let [bottom, top] = if up.element_sum() > 0.0 { [low, high] } else { [high, low] };
        let share = |foot: &DVec3| {
            let own = [0.0, 0.25, 0.5, 0.75, 1.0]
                .map(|part| reach.share(foot + up * points.tallness * part))
                .into_iter()
                .fold(DVec3::ZERO, DVec3::max);
            DVec3::select(upright & BVec3::splat(is_level), bottom, own)
        };
        let (shares, taller) = (
            Vec::from_iter(feet.iter().map(share)),
            DVec3::select(upright & BVec3::splat(is_level), top - bottom, DVec3::ZERO),
        );
        if taller == DVec3::ZERO && shares.iter().all(|share| *share == shares[0]) {
            return Change::Whole(shares[0]);
        }
        self.limit(id, taller * up, up.abs() * (solid.size.y - solid.shape.least_size().y));
        // No side may be pushed through its other end, nor a room's walls into each other.
        for side in 0..points.side_count() {
            let next = (side + 1) % feet.len();
            let span = feet[next] - feet[side];
            let spare = span.abs() - 2.0 * solid.shape.least_size().x;
            self.limit(
                id,
                DVec3::select(
                    span.abs().cmpgt(DVec3::splat(0.999 * span.length())),
                    (shares[next] - shares[side]) * span.signum(),
                    DVec3::ZERO,
                ),
                spare,
            );
            self.outward +=
                (shares[next] - shares[side]) * span.signum() * DVec3::from(span.abs().cmpgt(DVec3::splat(FLUSH)));
        }
        self.outward += taller * up;
        Change::Points(shares, taller)
    }

    fn change_of_corners(
        &mut self,
        reach: &dyn Reach,
        id: EntityId,
        corners: Vec<DVec3>,
        (pose, solid): (Pose, &Solid),
    ) -> Change {
        let shares = Vec::from_iter(corners.iter().map(|corner| reach.share(*corner)));
        if shares.iter().all(|share| *share == shares[0]) {
            return Change::Whole(shares[0]);
        }
        for (axis, along) in DVec3::AXES.into_iter().enumerate() {
            let mut row =
                Vec::from_iter(corners.iter().zip(&shares).map(|(corner, share)| (corner[axis], share[axis])));
            row.sort_by(|a, b| a.0.total_cmp(&b.0));
            let is_cut_across = row.windows(2).all(|pair| pair[0].1 == pair[1].1 || pair[1].0 - pair[0].0 > FLUSH);
            if is_cut_across && (row.is_sorted_by_key(|it| it.1) || row.is_sorted_by_key(|it| -it.1)) {
                row.windows(2).for_each(|pair| {
                    self.limit(id, along * (pair[1].1 - pair[0].1), along * (pair[1].0 - pair[0].0 - MIN_SIDE))
                });
                continue;
            }
            // A poly refuses by itself what would break it.
            if solid.as_poly().is_some() {
                continue;
            }
            // It is sheared, and can go on until a corner meets a face that goes as one.

            let mesh = solid_mesh(solid);
            for face in mesh.triangles.chunk_by(|a, b| a.face == b.face) {
                let points = Vec::from_iter(face.iter().flat_map(|it| mesh.points(it)).map(|it| pose.point(it)));
                let (own, normal) = (
                    Vec::from_iter(points.iter().map(|point| reach.share(*point)[axis])),
                    pose.rotation * mesh.normal(&face[0]),
                );
                let goes_as_one = own.iter().all(|share| *share == own[0]);
                for (corner, share) in corners.iter().zip(&shares).filter(|_| goes_as_one && normal[axis].abs() > 1e-9)
                {
                    let depth = (points[0] - corner).dot(normal);
                    if depth > FLUSH {
                        self.limit(id, along * (own[0] - share[axis]) * normal[axis], along * (depth - MIN_SIDE));
                    }
                }
            }
        }
        Change::Corners(shares)
    }

    /// A door or a window keeps its size and its wall. Along a wall that is lengthened, it goes by its middle.
    fn change_in_wall(
        &mut self,
        cx: &Context,
        reach: &dyn Reach,
        child: &Entity,
        (host, change): (&Entity, &Change),
    ) -> Change {
        let own = reach.share(self.rotation.conjugate() * cx.level().world_pose(child.id).translation);
        let (low, high) = match *change {
            Change::Whole(share) => return Change::Whole(share),
            Change::Sides { low, high, .. } => (low, high),
            Change::Corners(_) => return Change::Whole(own),
            // Its wall puts it back in place.
            Change::Points(..) => return Change::Whole(own.with_y(0.0)),
        };
        let mut share = DVec3::select(low.cmpeq(high), low, own);
        let turn = DMat3::from_quat(self.rotation.conjugate() * cx.level().world_pose(host.id).rotation).abs();
        for opening in Opening::all_in(cx.level(), child) {
            let (mut spare, up) = ((opening.wall.size() - opening.cutter.size()).max(DVec3::ZERO), opening.up.axis());
            spare[opening.side.axis()] = blockyard_level::limits::MAX_SIDE;
            self.limit(host.id, high - low, turn * spare);
            if opening.is_door() {
                share = DVec3::select(turn.col(up).cmpgt(DVec3::splat(0.5)), low, share);
            }
        }
        Change::Whole(share)
    }

    /// Along each axis, `id` grows by `growth` times the offset, and can lose `spare`.
    fn limit(&mut self, id: EntityId, growth: DVec3, spare: DVec3) {
        for axis in (0..3).filter(|axis| growth[*axis] != 0.0) {
            let (known, most) = (
                &mut self.limits[Side::on_axis(axis, growth[axis] < 0.0).index()],
                spare[axis].max(0.0) / growth[axis].abs(),
            );
            *known = known.filter(|(least, _)| *least <= most).or(Some((most, id)));
        }
    }

    /// The offset as far as it can go, in whole steps if there is a step, and what stops it.
    pub(crate) fn limited(&self, mut offset: DVec3, step: Option<f64>) -> (DVec3, Option<EntityId>) {
        let mut stopper = None;
        for axis in 0..3 {
            let limit = self.limits[Side::on_axis(axis, offset[axis] > 0.0).index()];
            if let Some((most, id)) = limit.filter(|(most, _)| offset[axis].abs() > *most + 1e-9) {
                let step = step.unwrap_or(2e-6);
                (offset[axis], stopper) =
                    (((most / step + 1e-6).floor() * step).copysign(offset[axis]) + 0.0, Some(id));
            }
        }
        (offset, stopper)
    }

    /// Notes which solids must go on touching, of those that `counts` passes.
    pub(crate) fn find_contacts(&mut self, cx: &Context, counts: impl Fn(EntityId) -> bool) {
        let is_built = |id, body: &Body| {
            let is_solid = matches!(body.role, Role::Solid { .. })
                && (body.is_rendered() || body.collision() != blockyard_geometry::Collision::None);
            is_solid && counts(id) && !cx.level().lineage(id).any(|it| is_rigid(cx, it))
        };
        let changes = IdMap::from_iter(self.items.iter().map(|item| (item.id, &item.change)));
        for Item { id, change, .. } in &self.items {
            let Some(body) = cx.scene().body(*id).filter(|body| is_built(*id, body)) else { continue };
            let near = body.bounds().grown(FLUSH);
            cx.scene().search(
                |bounds| bounds.overlaps(near),
                |other, other_body| {
                    let is_new = changes.get(&other).is_none_or(|_| other > *id);
                    let go_as_one =
                        matches!(change, Change::Whole(_)) && changes.get(&other).copied().unwrap_or(&STAYS) == change;
                    if is_new && !go_as_one && is_built(other, other_body) && body.touches(other_body) {
                        self.contacts.push([*id, other]);
                    }
                },
            );
        }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.items.is_empty()
    }

    /// Each entity that takes part along an axis, and whether it changes its length.
    pub(crate) fn members(&self, axis: usize) -> impl Iterator<Item = (EntityId, bool)> {
        self.items.iter().filter_map(move |item| match &item.change {
            Change::Whole(share) => (share[axis] != 0.0).then_some((item.id, false)),
            Change::Sides { low, high, blocked } => {
                let stretches = low[axis] != high[axis] || blocked.test(axis);
                (stretches || low[axis] != 0.0).then_some((item.id, stretches))
            }
            Change::Corners(_) | Change::Points(..) => Some((item.id, true)),
        })
    }

    /// Along each axis, how many more solids an offset that way would lengthen than shorten.
    pub(crate) fn outward(&self) -> DVec3 {
        self.items
            .iter()
            .map(|item| if let Change::Sides { low, high, .. } = item.change { high - low } else { DVec3::ZERO })
            .sum::<DVec3>()
            + self.outward
    }
}

/// Whether it can only be moved, with all that is under it.
pub(crate) fn is_rigid(cx: &Context, entity: &Entity) -> bool {
    (entity.prefab.is_some() && Some(entity.id) != cx.edited_instance()) || entity.components().joint.is_some()
}

/// A group whose members all go as one goes with them, and they are left as they are in it.
fn add_whole_groups(cx: &Context, changes: &mut IdMap<Change>) {
    let level = cx.level();
    let above = BTreeSet::from_iter(changes.keys().filter_map(|id| level.get(*id)?.parent));
    let groups =
        above.into_iter().flat_map(|id| level.lineage(id)).filter(|it| it.group.is_some() && it.solid.is_none());
    let by_depth = BTreeSet::from_iter(groups.map(|it| (level.lineage(it.id).count(), it.id)));
    for (_, group) in by_depth.into_iter().rev().filter(|(_, id)| !cx.open_groups().contains(id)) {
        let mut all = level.children(Some(group)).iter().map(|child| changes.get(&child));
        if let Some(Some(first @ Change::Whole(_))) = all.next()
            && all.all(|change| change == Some(first))
        {
            changes.insert(group, first.clone());
        }
    }
}
