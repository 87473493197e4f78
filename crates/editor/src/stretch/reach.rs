//! Which places a stretch takes along, and how far.

use blockyard_geometry::{Body, Bounds, FLUSH, Role};
use blockyard_level::{EntityId, IdSet, Pose, Shape, Side};
use glam::{BVec3, DMat3, DQuat, DVec3};

use crate::Context;
use crate::document::openings::wall_of;

/// Places are in the frame of the stretch.
pub(crate) trait Reach {
    /// A point's share of the offset, along each axis.
    fn share(&self, point: DVec3) -> DVec3;

    /// The shares of the low and the high sides of a box.
    fn sides(&self, bounds: Bounds) -> [DVec3; 2] {
        [self.share(bounds.min), self.share(bounds.max)]
    }

    /// Whether a turned solid that cannot be lengthened may just go with its middle.
    fn is_loose(&self) -> bool {
        false
    }
}

/// For each axis, whether one of the axes of `rotation` lies along it.
pub(super) fn square_axes(rotation: DQuat) -> BVec3 {
    let axes = DMat3::from_quat(rotation).abs();
    axes.x_axis.max(axes.y_axis).max(axes.z_axis).cmpgt(DVec3::splat(1.0 - 1e-9))
}

/// Whether it is a wall or a floor that is thin along `axis`, and `ratio` times as large the other ways.
pub(super) fn is_slab(body: &Body, axis: usize, ratio: f64) -> bool {
    const THICKEST: f64 = 1.0;
    let size = body.bounds().size();
    let is_thin = size[axis] <= THICKEST && (0..3).all(|other| other == axis || size[other] >= ratio * size[axis]);
    is_thin && matches!(body.role, Role::Solid { .. }) && square_axes(body.pose.rotation).test(axis)
}

/// All that is in the box goes the whole way.
impl Reach for Bounds {
    fn share(&self, point: DVec3) -> DVec3 {
        DVec3::splat(self.grown(FLUSH).overlaps(Self::point(point)).into())
    }

    /// A side cannot bend, so it goes whole if any of it is in the box. What would only be carried goes by its middle.
    fn sides(&self, bounds: Bounds) -> [DVec3; 2] {
        let own = self.grown(FLUSH);
        let is_within = |point: DVec3| point.cmpge(own.min) & point.cmple(own.max) & BVec3::splat(own.overlaps(bounds));
        let (low, high) = (is_within(bounds.min), is_within(bounds.max));
        let stays = low & high & BVec3::splat(!is_within(bounds.centre()).all());
        [low, high].map(|side| DVec3::from(side & !stays))
    }
}

/// Resizes several things in proportion, from one side of their bounds, and leaves walls as thick as they are.
pub(crate) struct Spread {
    side: Side,
    /// From the lowest up: where each stretch of room between walls begins and ends, and how much room is below it.
    gaps: Vec<[f64; 3]>,
}

impl Spread {
    pub(crate) fn new(cx: &Context, ids: &[EntityId], bounds: Bounds, side: Side) -> Self {
        let (axis, mut walls) = (side.axis(), Vec::new());
        for (body, solid) in ids.iter().filter_map(|id| cx.scene().body(*id).zip(cx.level().get(*id)?.solid.as_ref())) {
            match solid.shape {
                _ if !body.is_surface() || !square_axes(body.pose.rotation).test(axis) => {}
                Shape::Room(_) => {
                    let own = Side::ALL.into_iter().filter(|side| body.side_normal(*side)[axis].abs() > 0.5);
                    let own = own.filter_map(|side| wall_of(solid, side));
                    walls.extend(own.map(|wall| Bounds::of_box(body.pose * Pose::at(wall.centre()), wall.size())));
                }
                _ => walls.extend(is_slab(body, axis, 2.0).then(|| body.bounds())),
            }
        }
        let (mut walls, [start, end]) =
            (Vec::from_iter(walls.iter().map(|it| [it.min[axis], it.max[axis]])), [bounds.min[axis], bounds.max[axis]]);
        walls.sort_by(|a, b| a[0].total_cmp(&b[0]));
        let (mut gaps, mut reached, mut room) = (Vec::new(), start, 0.0);
        for [from, to] in walls.into_iter().chain([[end; 2]]) {
            if from > reached + FLUSH {
                gaps.push([reached, from, room]);
                room += from - reached;
            }
            reached = reached.max(to);
        }
        Self { side, gaps: if gaps.is_empty() { vec![[start, end, 0.0]] } else { gaps } }
    }
}

impl Reach for Spread {
    fn share(&self, point: DVec3) -> DVec3 {
        let room_below = |place: f64| {
            let [from, to, below] = self.gaps[self.gaps.partition_point(|gap| gap[0] <= place).saturating_sub(1)];
            below + (place.min(to) - from).max(0.0)
        };
        let share = (room_below(point[self.side.axis()]) / room_below(f64::MAX).max(FLUSH) * 1e9).round() / 1e9;
        DVec3::AXES[self.side.axis()] * if self.side.sign() > 0.0 { share } else { 1.0 - share }
    }

    fn is_loose(&self) -> bool {
        true
    }
}

/// Takes what lies in one plane.
pub(crate) struct InPlane {
    axis: usize,
    place: f64,
}

impl Reach for InPlane {
    fn share(&self, point: DVec3) -> DVec3 {
        DVec3::AXES[self.axis] * f64::from((point[self.axis] - self.place).abs() < FLUSH)
    }
}

impl InPlane {
    /// The plane of one side of a solid, in that solid's axes, with the solids whose faces join that one within it.
    pub(crate) fn from_side(cx: &Context, (id, body): (EntityId, &Body), side: Side) -> (Self, Vec<EntityId>) {
        let frame = Pose { translation: DVec3::ZERO, ..body.pose };
        let plane = Self { axis: side.axis(), place: frame.inverse().point(body.side_centre(side))[side.axis()] };
        let face_of = |corners: Vec<DVec3>| {
            let corners = corners.into_iter().map(|corner| frame.inverse().point(corner));
            let in_plane = Vec::from_iter(corners.filter(|corner| plane.share(*corner) != DVec3::ZERO));
            Bounds::around(in_plane.iter().copied()).filter(|_| in_plane.len() >= 3)
        };
        let (mut found, mut pending) = (IdSet::from_iter([id]), Vec::from_iter(face_of(body.corners().into())));
        while let Some(face) = pending.pop().map(|face| face.grown(FLUSH)) {
            let near = Bounds::of_box(frame * Pose::at(face.centre()), face.size());
            cx.scene().search(
                |bounds| bounds.overlaps(near),
                |other, body| {
                    let is_part = cx.document.require_no_closed_parts([other]).is_err();
                    if matches!(body.role, Role::Solid { .. }) && !is_part && !found.contains(&other) {
                        let own = face_of(body.vertices()).filter(|own| own.overlaps(face));
                        found.extend(own.map(|_| other));
                        pending.extend(own);
                    }
                },
            );
        }
        (plane, found.into_iter().collect())
    }
}
