//! Cutters that go through a wall of the solid that they are under, such as doors and windows. Nothing marks one:
//! it is an opening for as long as it pierces the wall.

use std::sync::Arc;

use blockyard_geometry::{Bounds, FLUSH};
use blockyard_level::{Entity, EntityId, Level, Outcome, Pose, Shape, Side, Solid, Transaction, round_lengths};
use glam::{DQuat, DVec3};

use crate::document::poly_walls::walls_at;
use crate::document::walls::{Wall, nearest, walls_of};

/// Metres. Walls with no more than this between them back onto each other.
pub(crate) const WIDEST_GAP: f64 = 0.05;

/// An opening, in the frame of the solid that it pierces, or in a plan, a sweep or a poly that of its stretch of wall.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Opening {
    pub(crate) side: Side,
    pub(crate) up: Side,
    pub(crate) wall: Bounds,
    pub(crate) cutter: Bounds,
    pub(crate) stretch: Option<Wall>,
}

/// The wall on one side of a solid. For a room that is the part between its other walls, and for
/// anything else the whole box, unless it is drawn from points.
pub(crate) fn wall_of(solid: &Solid, side: Side) -> Option<Bounds> {
    let (whole, axis) = (Bounds::centred(DVec3::ZERO, solid.size), side.axis());
    let Shape::Room(room) = solid.shape else { return solid.own_centre.is_none().then_some(whole) };
    let [mut min, mut max] = room.inside(solid.size);
    (min[axis], max[axis]) =
        if side.sign() > 0.0 { (max[axis], whole.max[axis]) } else { (whole.min[axis], min[axis]) };
    (max[axis] > min[axis]).then_some(Bounds { min, max })
}

/// The side that is on top, for a solid that is turned by `rotation` in the world.
pub(crate) fn top_side(rotation: DQuat) -> Side {
    Side::toward(rotation.conjugate() * DVec3::Y)
}

/// The nearest ancestor that is no mere group, if that is a solid.
fn host_of<'a>(level: &'a Level, entity: &Entity) -> Option<&'a Arc<Entity>> {
    level.ancestors(entity).find(|outer| outer.group.is_none() || outer.solid.is_some()).filter(|it| it.solid.is_some())
}

/// The solid that an opening, a group of them or a flight's headroom is part of.
pub(crate) fn wall_holding<'a>(level: &'a Level, entity: &Entity) -> Option<&'a Arc<Entity>> {
    let is_headroom = entity.solid.as_ref().is_some_and(|solid| solid.cutter && solid.headroom);
    host_of(level, entity).filter(|_| is_headroom || Opening::all_in(level, entity).next().is_some())
}

/// Each cutter under `outer` with only groups between, and its pose in that one's frame. `find` gives the records.
pub(super) fn cutters_in(
    level: &Level,
    outer: EntityId,
    find: &dyn Fn(EntityId) -> Option<Arc<Entity>>,
) -> Vec<(Arc<Entity>, Pose)> {
    let (mut found, mut pending) = (Vec::new(), vec![(outer, Pose::IDENTITY)]);
    while let Some((parent, frame)) = pending.pop() {
        for child in level.children(Some(parent)).iter().filter_map(find).filter(|it| it.parent == Some(parent)) {
            let pose = frame * child.pose;
            match &child.solid {
                Some(solid) if solid.cutter => found.push((child, pose)),
                None if child.group.is_some() => pending.push((child.id, pose)),
                _ => {}
            }
        }
    }
    found
}

impl Opening {
    pub(crate) fn of(level: &Level, entity: &Entity) -> Option<Self> {
        let (cutter, host) = (entity.solid.as_ref().filter(|solid| solid.cutter)?, host_of(level, entity)?);
        let between = level.ancestors(entity).take_while(|outer| outer.id != host.id);
        let pose = between.fold(entity.pose, |inner, outer| outer.pose * inner);
        Self::in_host(host.solid.as_ref()?, level.world_pose(host.id), cutter, pose)
    }

    /// Of an entity itself, or of those in a group.
    pub(crate) fn all_in<'a>(level: &'a Level, entity: &Entity) -> impl Iterator<Item = Self> + use<'a> {
        let is_group = entity.group.is_some() && entity.solid.is_none();
        let inner = if is_group { cutters_in(level, entity.id, &|id| level.get(id).cloned()) } else { Vec::new() };
        Self::of(level, entity).into_iter().chain(inner.into_iter().filter_map(|(cutter, _)| Self::of(level, &cutter)))
    }

    /// `pose` is the host's in the world, and `within` the cutter's in the host.
    pub(super) fn in_host(host: &Solid, pose: Pose, solid: &Solid, within: Pose) -> Option<Self> {
        Self::among(host, &walls_of(host), pose, solid, within)
    }

    /// The same, given the host's `walls`.
    pub(super) fn among(host: &Solid, walls: &[Wall], pose: Pose, solid: &Solid, within: Pose) -> Option<Self> {
        let size = (!solid.headroom && solid.own_centre.is_none()).then_some(solid.size)?;
        if let Some(poly) = host.as_poly() {
            return walls_at(poly, within, size).find_map(|(_, wall)| Self::in_stretch(wall, size, within));
        }
        if let Some(&stretch) = nearest(walls, within.translation) {
            return Self::in_stretch(stretch, size, within);
        }
        let (cutter, up) = (Bounds::of_box(within, size), top_side(pose.rotation));
        let pierced = Side::ALL.into_iter().filter_map(|side| {
            let (wall, axis) = (wall_of(host, side)?, side.axis());
            (spans(cutter, wall, axis) && cutter.overlaps(wall.grown(-FLUSH))).then_some(Self {
                side,
                up,
                wall,
                cutter,
                stretch: None,
            })
        });
        // In a corner or a low wall a cutter spans more than one. It goes through its thin way, and level if it can.
        let rank = |it: &Self| (it.side.axis() == up.axis(), cutter.size()[it.side.axis()]);
        pierced.min_by(|a, b| rank(a).partial_cmp(&rank(b)).unwrap_or(std::cmp::Ordering::Equal))
    }

    pub(super) fn in_stretch(stretch: Wall, size: DVec3, within: Pose) -> Option<Self> {
        let (cutter, wall) =
            (Bounds::of_box(stretch.frame().inverse() * within, size), stretch.bounds_near(within.translation));
        let is_through = spans(cutter.grown(if stretch.is_curved() { 0.02 } else { 0.0 }), wall, 2)
            && cutter.overlaps(wall.grown(-FLUSH / 2.0));
        is_through.then_some(Self { side: Side::PosZ, up: Side::PosY, wall, cutter, stretch: Some(stretch) })
    }

    /// What its bounds are in, within its solid's frame.
    pub(crate) fn frame(&self) -> Pose {
        self.stretch.map_or(Pose::IDENTITY, |it| it.frame())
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

    /// The offsets at which `id`, an opening, would overlap another in its wall that `stays`.
    pub(crate) fn taken_offsets(level: &Level, id: EntityId, stays: impl Fn(EntityId) -> bool) -> Vec<Bounds> {
        let Some((entity, host)) = level.get(id).and_then(|it| Some((it, host_of(level, it)?))) else {
            return Vec::new();
        };
        let others = cutters_in(level, host.id, &|id| level.get(id).cloned());
        let others =
            Vec::from_iter(others.iter().filter(|(it, _)| stays(it.id)).filter_map(|(it, _)| Self::of(level, it)));
        let taken = |own: Self| {
            others.iter().filter(move |other| other.side == own.side && other.frame() == own.frame()).map(
                move |other| Bounds {
                    min: round_lengths(other.cutter.min - own.cutter.max),
                    max: round_lengths(other.cutter.max - own.cutter.min),
                },
            )
        };
        Self::all_in(level, entity).flat_map(taken).collect()
    }

    fn leeway(&self) -> Bounds {
        let along = 1.0 - DVec3::AXES[self.side.axis()];
        let (min, max) = ((self.wall.min - self.cutter.min) * along, (self.wall.max - self.cutter.max) * along);
        Bounds { min: round_lengths(min.min(DVec3::ZERO)), max: round_lengths(max.max(DVec3::ZERO)) }
    }

    /// Its bounds once its wall has become `wall`: through it as before, and still within it. With `has_floor`, the
    /// foot of the wall is a floor that it keeps its height above. `slid` is how far the edit itself has moved it.
    pub(super) fn bounds_in(&self, wall: Bounds, has_floor: bool, slid: DVec3) -> Bounds {
        let mut moved = self.cutter;
        for axis in 0..3 {
            let (low, high) = (wall.min[axis] - self.cutter.min[axis], wall.max[axis] - self.cutter.max[axis]);
            let (is_up, was_within) = (axis == self.up.axis(), spans(self.wall, self.cutter, axis));
            let wanted = match slid[axis].abs() > FLUSH {
                true => slid[axis],
                false if is_up && has_floor => self.bottom(wall) - self.bottom(self.wall),
                false => 0.0,
            };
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
pub(super) fn spans(outer: Bounds, inner: Bounds, axis: usize) -> bool {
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
        let host = host_of(edit, &entity).map(|host| host.id).filter(|host| {
            *host != room && edit.instance_around(id).is_none_or(|it| Some(it.id) == edit.open_instance)
        });
        let Some((opening, cutter)) = host.and(Opening::of(edit, &entity)).zip(entity.solid.as_ref()) else {
            continue;
        };
        let (pose, through) = (
            into_room * edit.world_pose(id),
            (into_room * edit.world_pose(host) * opening.frame()).axis(opening.side.axis()),
        );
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
