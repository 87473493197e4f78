//! Cutters that go through a wall of their parent, such as doors and windows. Nothing marks one:
//! it is an opening for as long as it pierces the wall.

use std::sync::Arc;

use blockyard_geometry::{Bounds, FLUSH};
use blockyard_level::{Entity, EntityId, IdMap, Level, Outcome, Pose, Shape, Side, Solid, Transaction, round_lengths};
use glam::{DQuat, DVec3};

/// Metres. Walls with no more than this between them back onto each other.
pub(crate) const WIDEST_GAP: f64 = 0.05;

/// An opening, in the frame of the solid that it pierces.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Opening {
    pub(crate) side: Side,
    pub(crate) up: Side,
    pub(crate) wall: Bounds,
    pub(crate) cutter: Bounds,
}

/// The wall on one side of a solid. For a room that is the part between its other walls, and for
/// anything else the whole box.
pub(crate) fn wall_of(solid: &Solid, side: Side) -> Option<Bounds> {
    let (whole, axis) = (Bounds::centred(DVec3::ZERO, solid.size), side.axis());
    let Shape::Room(room) = solid.shape else { return Some(whole) };
    let [mut min, mut max] = room.inside(solid.size);
    (min[axis], max[axis]) =
        if side.sign() > 0.0 { (max[axis], whole.max[axis]) } else { (whole.min[axis], min[axis]) };
    (max[axis] > min[axis]).then_some(Bounds { min, max })
}

/// The side that is on top, for a solid that is turned by `rotation` in the world.
pub(crate) fn top_side(rotation: DQuat) -> Side {
    Side::toward(rotation.conjugate() * DVec3::Y)
}

impl Opening {
    pub(crate) fn of(level: &Level, entity: &Entity) -> Option<Self> {
        Self::in_host(level.get(entity.parent?)?.solid.as_ref()?, level.world_pose(entity.parent), entity)
    }

    /// `pose` is the host's in the world.
    fn in_host(host: &Solid, pose: Pose, entity: &Entity) -> Option<Self> {
        let size = entity.solid.as_ref().filter(|solid| solid.cutter && !solid.headroom)?.size;
        let (cutter, up) = (Bounds::of_box(entity.pose, size), top_side(pose.rotation));
        let pierced = Side::ALL.into_iter().filter_map(|side| {
            let (wall, axis) = (wall_of(host, side)?, side.axis());
            (spans(cutter, wall, axis) && cutter.overlaps(wall.grown(-FLUSH))).then_some(Self {
                side,
                up,
                wall,
                cutter,
            })
        });
        // In a corner or a low wall a cutter spans more than one. It goes through its thin way, and level if it can.
        let rank = |it: &Self| (it.side.axis() == up.axis(), cutter.size()[it.side.axis()]);
        pierced.min_by(|a, b| rank(a).partial_cmp(&rank(b)).unwrap_or(std::cmp::Ordering::Equal))
    }

    /// The height of the bottom of `bounds`, along the axis that is up.
    fn bottom(&self, bounds: Bounds) -> f64 {
        if self.up.sign() > 0.0 { bounds.min[self.up.axis()] } else { bounds.max[self.up.axis()] }
    }

    /// Whether it is in an upright wall, at about its foot, and tall enough to walk through.
    pub(crate) fn is_door(&self) -> bool {
        const HIGHEST_THRESHOLD: f64 = 0.5;
        const LOWEST_DOOR: f64 = 1.5;
        let (up, threshold) = (self.up.axis(), (self.bottom(self.cutter) - self.bottom(self.wall)) * self.up.sign());
        self.side.axis() != up && threshold < HIGHEST_THRESHOLD + FLUSH && self.cutter.size()[up] >= LOWEST_DOOR
    }

    /// How far some can slide together, each way, with none leaving its wall.
    pub(crate) fn shared_leeway(openings: &[Self]) -> Option<Bounds> {
        openings.iter().map(Self::leeway).reduce(|a, b| Bounds { min: a.min.max(b.min), max: a.max.min(b.max) })
    }

    fn leeway(&self) -> Bounds {
        let along = 1.0 - DVec3::AXES[self.side.axis()];
        let (min, max) = ((self.wall.min - self.cutter.min) * along, (self.wall.max - self.cutter.max) * along);
        Bounds { min: round_lengths(min.min(DVec3::ZERO)), max: round_lengths(max.max(DVec3::ZERO)) }
    }

    /// Its bounds once its wall has become `wall`: through it as before, and still within it. With `has_floor`, the
    /// foot of the wall is a floor that it keeps its height above.
    fn bounds_in(&self, wall: Bounds, has_floor: bool) -> Bounds {
        let mut moved = self.cutter;
        for axis in 0..3 {
            let (low, high) = (wall.min[axis] - self.cutter.min[axis], wall.max[axis] - self.cutter.max[axis]);
            let (is_up, was_within) = (axis == self.up.axis(), spans(self.wall, self.cutter, axis));
            let wanted = if is_up && has_floor { self.bottom(wall) - self.bottom(self.wall) } else { 0.0 };
            let ends = match () {
                () if axis == self.side.axis() => {
                    [wall.min[axis] - self.wall.min[axis], wall.max[axis] - self.wall.max[axis]]
                }
                () if !was_within => [wanted; 2],
                () if low <= high => [wanted.clamp(low, high); 2],
                () if is_up => [self.bottom(wall) - self.bottom(self.cutter); 2],
                () => [low.midpoint(high); 2],
            };
            moved.min[axis] += ends[0];
            moved.max[axis] += ends[1];
        }
        moved
    }
}

/// Whether `outer` reaches at least as far as `inner` both ways along an axis.
fn spans(outer: Bounds, inner: Bounds, axis: usize) -> bool {
    outer.min[axis] <= inner.min[axis] + FLUSH && outer.max[axis] >= inner.max[axis] - FLUSH
}

/// Deepens each of `cutters` that is an opening and ends against or inside a wall of `room`, so that it goes through that too.
pub(crate) fn deepen_through(edit: &mut Transaction, cutters: &[EntityId], room: EntityId) -> Outcome {
    let Some(solid) =
        edit.require(room)?.solid.clone().filter(|it| it.cuttable && !it.cutter && matches!(it.shape, Shape::Room(_)))
    else {
        return Ok(());
    };
    let into_room = edit.world_pose(room).inverse();
    for &id in cutters {
        let entity = edit.require(id)?.clone();
        let Some((opening, cutter)) =
            Opening::of(edit, &entity).zip(entity.solid.as_ref()).filter(|_| entity.parent != Some(room))
        else {
            continue;
        };
        let (pose, through) =
            (into_room * edit.world_pose(id), (into_room * edit.world_pose(entity.parent)).axis(opening.side.axis()));
        let (reach, axis) = (Bounds::of_box(pose, cutter.size), through.abs().max_position());
        let backs_onto = |wall: &Bounds| {
            let is_within = (0..3).all(|other| other == axis || spans(*wall, Bounds::point(reach.centre()), other));
            through[axis].abs() > 1.0 - 1e-9
                && is_within
                && reach.grown(WIDEST_GAP).overlaps(*wall)
                && !spans(reach, *wall, axis)
        };
        let Some(wall) =
            [true, false].into_iter().filter_map(|far| wall_of(&solid, Side::on_axis(axis, far))).find(backs_onto)
        else {
            continue;
        };
        let (along, grown) = (DVec3::AXES[axis], reach.union(wall));
        let stretch = (pose.rotation.conjugate() * along).abs() * (grown.size() - reach.size()).dot(along);
        edit.edit_solid(id, |cutter| cutter.resize(round_lengths(cutter.size + stretch)))?;
        edit.set_world_pose(id, into_room.inverse() * Pose::at((grown.centre() - reach.centre()) * along) * pose)?;
    }
    Ok(())
}

/// Runs after every edit. Where that has changed a solid's shape, its openings go with their walls and its headroom with its box.
pub(crate) fn carry_openings(edit: &mut Transaction) -> Outcome {
    if edit.only_moves() {
        return Ok(());
    }
    let reshaped = edit.changed().filter_map(|(before, after)| {
        let (old, new, id) = (before?.solid.as_ref()?, after?.solid.as_ref()?, after?.id);
        (!old.has_shape_of(new) && !edit.children(Some(id)).is_empty()).then(|| (id, old.clone(), new.clone()))
    });
    let reshaped = Vec::from_iter(reshaped);
    if reshaped.is_empty() {
        return Ok(());
    }
    let originals: IdMap<_> = edit.changed().filter_map(|(before, _)| Some((before?.id, before?.clone()))).collect();
    reshaped.into_iter().try_for_each(|(id, old, new)| carry_those_of(edit, id, [&old, &new], &originals))
}

fn carry_those_of(
    edit: &mut Transaction,
    id: EntityId,
    [old, new]: [&Solid; 2],
    originals: &IdMap<Arc<Entity>>,
) -> Outcome {
    let original = |id| originals.get(&id).or(edit.get(id)).cloned();
    let lineage = std::iter::successors(original(id), |it| original(it.parent?));
    let old_pose = lineage.fold(Pose::IDENTITY, |inner, outer| outer.pose * inner);
    let children = edit.children(Some(id)).iter().filter_map(original).filter(|child| child.parent == Some(id));
    let cutters = children.filter(|child| child.solid.as_ref().is_some_and(|solid| solid.cutter));
    let cutters: Vec<_> = cutters.map(|child| (Opening::in_host(old, old_pose, &child), child)).collect();
    let shift = old_pose.inverse().point(edit.world_pose(id).translation);
    let shifted = |bounds: Bounds| Bounds { min: bounds.min + shift, max: bounds.max + shift };
    for (opening, child) in cutters {
        let Some(cutter) = &child.solid else { continue };
        let before = Bounds::of_box(child.pose, cutter.size);
        let growth = (new.size - old.size) / 2.0;
        let after = match opening.and_then(|opening| Some((opening, wall_of(new, opening.side)?))) {
            Some((opening, wall)) => opening.bounds_in(shifted(wall), matches!(new.shape, Shape::Room(_))),
            None if cutter.headroom => shifted(Bounds { min: before.min - growth, max: before.max + growth }),
            None => continue,
        };
        let stretch = glam::DMat3::from_quat(child.pose.rotation.conjugate()).abs() * (after.size() - before.size());
        // The edit may have given it a size of its own.
        let resized = |size: DVec3| if stretch.length() < 1e-7 { size } else { round_lengths(size + stretch) };
        edit.edit(child.id, |entity| {
            entity.pose = Pose { translation: after.centre() - shift, ..child.pose }.tidied(child.pose);
            entity.solid.iter_mut().for_each(|solid| solid.resize(resized(solid.size).max(solid.shape.least_size())));
            Ok(())
        })?;
    }
    Ok(())
}
