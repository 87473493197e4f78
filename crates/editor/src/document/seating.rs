//! Keeps doors and windows in the walls of plans, sweeps and polys.

use blockyard_geometry::modeling::{Element, ElementKind};
use blockyard_geometry::{Bounds, FLUSH};
use blockyard_level::{Entity, EntityId, Level, Outcome, Pose, Solid, Transaction, refuse, round_length};
use glam::{DQuat, DVec3};

use crate::document::openings::{Opening, cutters_in, wall_holding};
use crate::document::originals::Originals;
use crate::document::poly_walls::{wall_behind, walls_at};
use crate::document::walls::{Wall, nearest, walls_of};

/// An opening as it sat, which says how it is to sit.
pub(crate) struct Seated {
    id: EntityId,
    host: EntityId,
    size: DVec3,
    sill: f64,
    /// How much deeper than its wall it is, and how far it is off that one's middle.
    spare: [f64; 2],
}

impl Seated {
    pub(crate) fn new(id: EntityId, host: EntityId, opening: &Opening) -> Self {
        let (Opening { cutter, wall, .. }, through) = (opening, opening.side.axis());
        let size = DVec3::new(cutter.size()[2 - through], cutter.size().y, cutter.size()[through]);
        let needed = opening.stretch.map_or(wall.size()[through], |it| it.depth_for(size.x));
        let off_middle = if opening.stretch.is_some() { cutter.centre().z } else { 0.0 };
        Self { id, host, size, sill: cutter.min.y - wall.min.y, spare: [(size.z - needed).max(0.0), off_middle] }
    }

    /// Puts it in the nearest of `walls` to `point` that has room, both in its host's frame. Gives where it then is in that wall.
    fn put<'a>(
        &self,
        edit: &mut Transaction,
        walls: impl Iterator<Item = &'a Wall>,
        point: DVec3,
    ) -> Outcome<Option<Pose>> {
        let Some(wall) = nearest(walls.filter(|wall| wall.has_room_for(self.size.x)), point) else { return Ok(None) };
        let (host, old) = (edit.world_pose(self.host), edit.world_pose(self.id));
        let seat = wall.seat(point, self.size.truncate(), self.sill) * Pose::at(DVec3::Z * self.spare[1]);
        // It keeps whichever quarter turn it has in its wall.
        let turns = [0.0_f64, 90.0, 180.0, 270.0].map(|degrees| {
            host * seat * Pose { translation: DVec3::ZERO, rotation: DQuat::from_rotation_y(degrees.to_radians()) }
        });
        let own = edit.require(self.id)?.solid.as_ref().map_or(self.size, |solid| solid.size);
        let through = if (own.x - self.size.x).abs() <= (own.z - self.size.x).abs() { 2 } else { 0 };
        let fitting = turns.into_iter().skip(usize::from(through == 0)).step_by(2);
        let new = fitting
            .max_by(|a, b| a.axis(through).dot(old.axis(through)).total_cmp(&b.axis(through).dot(old.axis(through))))
            .unwrap_or(old);
        // A part cannot change alone, so a door from a prefab takes its frame along.
        let instance = edit
            .lineage(self.id)
            .take_while(|it| it.id != self.host)
            .filter(|it| it.prefab.is_some())
            .last()
            .map(|it| it.id);
        match instance {
            Some(instance) => edit.shift(instance, new * old.inverse())?,
            None => {
                let mut size = own;
                size[through] = round_length(wall.depth_for(self.size.x) + self.spare[0]);
                if (size - own).length() > 1e-5 {
                    edit.edit_solid(self.id, |solid| solid.resize(size.max(solid.shape.least_size())))?;
                }
                edit.set_world_pose(self.id, new)?;
            }
        }
        Ok(Some(seat))
    }

    /// After it has been dragged: into the wall that it is now nearest, unless another opening is there.
    pub(crate) fn settle(&self, edit: &mut Transaction) -> Outcome {
        let walls = edit.require(self.host)?.solid.as_ref().map_or(Vec::new(), walls_of);
        let point = edit.world_pose(self.host).inverse().point(edit.world_pose(self.id).translation);
        let Some(seat) = self.put(edit, walls.iter(), point)? else { return Ok(()) };
        let others = cutters_in(edit, self.host, &|id| edit.get(id).cloned());
        let is_hit = |solid: &Solid, pose: Pose| overlap((seat, self.size), (pose, solid.size));
        if others
            .iter()
            .any(|(it, pose)| it.id != self.id && it.solid.as_ref().is_some_and(|solid| is_hit(solid, *pose)))
        {
            refuse!("There is an opening there already.");
        }
        Ok(())
    }
}

/// Where more openings like one can go, in the world: toward the further end of its wall.
pub(crate) struct WallRun {
    pub(crate) along: DVec3,
    pub(crate) width: f64,
    /// From it to the last place that has room, if the wall is curved.
    pub(crate) curve: Vec<DVec3>,
}

impl WallRun {
    pub(crate) fn from(level: &Level, entity: &Entity) -> Option<Self> {
        let (opening, host) = Opening::of(level, entity).zip(wall_holding(level, entity))?;
        let Opening { side, up, wall, cutter, stretch } = opening;
        let (axis, pose) =
            ((side.axis() != up.axis()).then(|| 3 - side.axis() - up.axis())?, level.world_pose(host.id));
        let (width, way) = (cutter.size()[axis], (wall.centre() - cutter.centre())[axis].signum());
        let mut curve = Vec::new();
        if let Some(own) = stretch.filter(Wall::is_curved) {
            let (all, start) = (walls_of(host.solid.as_ref()?), own.foot_near(own.frame().point(cutter.centre())));
            let all = Vec::from_iter(all.into_iter().filter(|it| it.segment == own.segment));
            let place = all.iter().position(|it| it.ends == own.ends)?;
            curve = match 2 * place < all.len() {
                true => all[place..].iter().map(|it| it.ends[1]).collect(),
                false => all[..=place].iter().rev().map(|it| it.ends[0]).collect(),
            };
            let end = *curve.last()?;
            curve.retain(|at| at.distance(end) > width * 0.75 && at.distance(start) > 0.01);
            curve = [start].into_iter().chain(curve).map(|at| pose.point(at)).collect();
            curve.truncate(if curve.len() > 1 { curve.len() } else { 0 });
        }
        Some(Self { along: (pose * opening.frame()).axis(axis) * way, width, curve })
    }
}

fn overlap((frame, size): (Pose, DVec3), (pose, other): (Pose, DVec3)) -> bool {
    Bounds::centred(DVec3::ZERO, size).grown(-2.0 * FLUSH).overlaps(Bounds::of_box(frame.inverse() * pose, other))
}

/// Each goes with its own wall. Where corners have come or gone, it takes the wall that is nearest.
pub(super) fn reseat_openings(
    edit: &mut Transaction,
    id: EntityId,
    [old, new]: [&Solid; 2],
    originals: &Originals,
) -> Outcome {
    let (before, after, old_pose) = (walls_of(old), walls_of(new), originals.world_pose(edit, id));
    let into_new = edit.world_pose(id).inverse() * old_pose;
    let segments = |walls: &[Wall]| walls.iter().map(|wall| wall.segment).max();
    let ends_of = |walls: &[Wall], segment| {
        let mut own = walls.iter().filter(|wall| wall.segment == segment);
        let first = own.next()?;
        Some([first.ends[0], own.next_back().unwrap_or(first).ends[1]])
    };
    let mut placed = Vec::<[(Pose, DVec3); 2]>::new();
    for (cutter, pose) in cutters_in(edit, id, &|id| originals.get(edit, id)) {
        let Some(opening) = cutter.solid.as_ref().and_then(|solid| Opening::among(old, &before, old_pose, solid, pose))
        else {
            continue;
        };
        if !edit.contains(cutter.id) || opening.side.axis() == 1 {
            continue;
        }
        let (seated, was) = (Seated::new(cutter.id, id, &opening), into_new.point(pose.translation));
        let mut point = edit.world_pose(id).inverse().point(edit.world_pose(cutter.id).translation);
        let segment = opening.stretch.map(|it| it.segment).filter(|_| segments(&before) == segments(&after));
        if let Some((from, to)) =
            segment.and_then(|it| ends_of(&before, it).zip(ends_of(&after, it))).filter(|_| point.distance(was) < FLUSH)
        {
            // It stays where it is along a wall of which one end does.
            let moves = [0, 1].map(|end| to[end] - into_new.point(from[end]));
            point += if moves[0].length() < moves[1].length() { moves[0] } else { moves[1] };
        }
        let is_on_a_wall = |at: DVec3| {
            nearest(&after, at)
                .is_some_and(|wall| wall.foot_near(at).with_y(at.y).distance(at) < FLUSH + seated.spare[1].abs())
        };
        let half = into_new.rotation * opening.frame().axis(0) * seated.size.x / 2.0;
        // A corner that is added along a wall changes nothing.
        if segment.is_none() && is_on_a_wall(point - half) && is_on_a_wall(point + half) {
            continue;
        }
        let is_past = |wall: &Wall| {
            wall.ends.iter().any(|end| end.distance(wall.foot_near(point)) < FLUSH)
                && wall.distance_to(point) > seated.size.x
        };
        if segment.is_none() && nearest(&after, point).is_some_and(is_past) {
            refuse!("{} would lose its wall. Move it or delete it first.", cutter.label());
        }
        let segment = segment.or(nearest(&after, point).map(|wall| wall.segment).filter(|_| opening.stretch.is_some()));
        let in_own =
            seated.put(edit, after.iter().filter(|wall| segment.is_none_or(|it| it == wall.segment)), point)?;
        let Some(seat) = in_own else {
            refuse!("{} would have no wall that is long enough for {}.", edit.require(id)?.label(), cutter.label());
        };
        let own = [(pose, cutter.solid.as_ref().map_or(seated.size, |it| it.size)), (seat, seated.size)];
        if placed.iter().any(|other| overlap(own[1], other[1]) && !overlap(own[0], other[0])) {
            refuse!(
                "{} would be too short for {} and the openings beside it.",
                edit.require(id)?.label(),
                cutter.label()
            );
        }
        placed.push(own);
    }
    Ok(())
}

/// In a poly, each goes with the face that it is in, and is as deep as the wall behind that. One whose face is gone,
/// or has become too small, stays where it is.
pub(super) fn follow_faces(
    edit: &mut Transaction,
    id: EntityId,
    [old, new]: [&Solid; 2],
    originals: &Originals,
) -> Outcome {
    let Some((old, new)) = old.as_poly().zip(new.as_poly()) else { return Ok(()) };
    for (cutter, pose) in cutters_in(edit, id, &|id| originals.get(edit, id)) {
        let Some(size) = cutter.solid.as_ref().filter(|it| !it.headroom && it.own_centre.is_none()).map(|it| it.size)
        else {
            continue;
        };
        let found =
            walls_at(old, pose, size).find_map(|(face, wall)| Some((face, Opening::in_stretch(wall, size, pose)?)));
        let Some((face, opening)) = found.filter(|_| edit.contains(cutter.id)) else { continue };
        let Some(front) = Element::at(old, ElementKind::Face, face).place_in(new) else { continue };
        let moves = old.faces().of(face).iter().filter_map(|vertex| {
            Some([
                old.vertices()[*vertex],
                new.vertices()[Element::at(old, ElementKind::Vertex, *vertex).place_in(new)?],
            ])
        });
        // It keeps its place from the corner that moves least.
        let [from, to] = moves.min_by(|a, b| a[0].distance(a[1]).total_cmp(&b[0].distance(b[1]))).unwrap_or_default();
        let [was, is] = [old.normal(face), new.normal(front)].map(|normal| normal.x.atan2(normal.z));
        let (mut seated, point) =
            (Seated::new(cutter.id, id, &opening), to + DQuat::from_rotation_y(is - was) * (pose.translation - from));
        let wall = wall_behind(new, front, point, seated.size.truncate());
        let is_as_before = |wall: &Wall| {
            opening.stretch.is_some_and(|it| it.ends == wall.ends && (it.thickness - wall.thickness).abs() < FLUSH)
        };
        if let Some(wall) = wall.filter(|wall| !is_as_before(wall)) {
            seated.sill = (point.y - seated.size.y / 2.0 - wall.ends[0].y).max(seated.sill.min(0.0));
            seated.put(edit, [wall].iter(), point)?;
        }
    }
    Ok(())
}
