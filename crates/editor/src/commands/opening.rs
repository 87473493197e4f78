//! Making cutters: doors, windows, the headroom of stairs, and any solid.

use blockyard_geometry::{Body, Bounds, FLUSH, Hit, Ray};
use blockyard_level::{Entity, EntityId, Outcome, Poly, Pose, Refusal, Shape, Side, Solid, refuse, round_lengths};
use glam::{DMat3, DQuat, DVec2, DVec3};

use crate::Context;
use crate::document::openings::{Opening, WIDEST_GAP, top_side, wall_of};
use crate::document::poly_walls::{face_toward, wall_behind};
use crate::document::walls::{Wall, nearest, walls_of};
use crate::interaction::action::{Action, action};
use crate::viewport::drawing_plane::grid_frame;
use crate::viewport::picking::{cast, surface};
use crate::viewport::snapping::{grid_step, snapped};

pub(crate) const ADD_HEADROOM: Action = action("stairs.headroom", "Add Headroom", add_headroom)
    .about("Cut an opening in whatever is overhead. It follows the stairs.")
    .requires(|cx| stairs_without_headroom(cx).map(drop))
    .in_context_menu();

/// Metres of clear height over a step, which is also the height of a door.
const HEADROOM: f64 = 2.25;
const TAKEN: &str = "There is an opening there already.";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OpeningKind {
    Door,
    Window,
}

impl OpeningKind {
    pub(crate) fn label(self) -> &'static str {
        ["Door", "Window"][self as usize]
    }

    /// Its width and height, and how far it is above the floor.
    fn measures(self) -> (DVec2, f64) {
        match self {
            Self::Door => (DVec2::new(1.25, HEADROOM), 0.0),
            Self::Window => (DVec2::splat(1.25), 1.0),
        }
    }
}

/// Where a door or a window would go. Its Z points out of the wall, toward the pointer.
pub(crate) struct OpeningPlan {
    pub(crate) wall: EntityId,
    pub(crate) pose: Pose,
    pub(crate) size: DVec3,
}

pub(crate) fn plan_opening(cx: &Context, kind: OpeningKind, at: DVec2) -> Outcome<OpeningPlan> {
    plan_sized_opening(cx, kind, kind.measures().0, at)
}

/// Where a pasted cutter goes, if it is shaped like a door or a window and the pointer is on a wall.
pub(crate) fn plan_pasted_opening(cx: &Context, solid: &Solid, at: DVec2) -> Option<OpeningPlan> {
    let kind = if solid.size.y >= 1.5 { OpeningKind::Door } else { OpeningKind::Window };
    let is_flat = solid.cutter && !solid.headroom && solid.size.z < solid.size.truncate().min_element();
    is_flat.then(|| plan_sized_opening(cx, kind, solid.size.truncate(), at).ok())?
}

fn plan_sized_opening(cx: &Context, kind: OpeningKind, size: DVec2, at: DVec2) -> Outcome<OpeningPlan> {
    let no_wall = || Refusal(format!("Point at a wall to put a {} through it.", kind.label().to_lowercase()));
    let hit = wall_under(cx, at);
    if is_in_opening(cx, at) {
        refuse!("{TAKEN}");
    }
    if let Some(plan) = plan_in_stretch(cx, kind, size, at) {
        return plan;
    }
    let hit = hit.ok_or_else(no_wall)?;
    let (body, solid) = cx.scene().body(hit.id).zip(cx.level().require(hit.id)?.solid.as_ref()).ok_or_else(no_wall)?;
    require_cuttable(cx, hit.id)?;
    let up = body.side_normal(top_side(body.pose.rotation));
    let out = hit.normal.reject_from_normalized(up).try_normalize().ok_or_else(no_wall)?;
    let rotation = DQuat::from_mat3(&DMat3::from_cols(up.cross(out), up, out));
    let frame = Pose { translation: grid_frame(body).translation, rotation };
    let wall = wall_of(solid, hit.face.side).ok_or_else(no_wall)?;
    let wall = Bounds::of_box(frame.inverse() * body.pose * Pose::at(wall.centre()), wall.size());

    let ((_, sill), spot) = (kind.measures(), frame.inverse().point(hit.point));
    let left = snapped(spot.x - size.x / 2.0, grid_step(cx));
    let x = if wall.size().x < size.x {
        wall.centre().x
    } else {
        left.min(wall.max.x - size.x).max(wall.min.x) + size.x / 2.0
    };
    // The pointer may be over a corner, where the wall is as deep as the room.
    let spot = spot.with_x(x);
    // An inset panel is sunk into its block, and the opening goes through the whole box.
    let is_whole_box = solid.as_block().is_some() && out.dot(body.side_normal(hit.face.side)) > 0.999_999;
    let (spot, least) = if is_whole_box { (spot.with_z(wall.max.z), wall.size().z) } else { (spot, 0.0) };
    let depth_at = |origin| depth_of_walls(cx, hit.id, Ray { origin, direction: -out }, least, size.y);
    let depth = depth_at(frame.point(spot)).or_else(|| depth_at(hit.point)).ok_or_else(no_wall)?;
    let courses = courses_of_wall(cx, frame, spot, depth, hit.id);
    let [foot, head] = courses
        .iter()
        .fold([wall.min.y, wall.max.y], |[foot, head], (_, [low, high])| [foot.min(*low), head.max(*high)]);
    let floors = [0.02, -depth - 0.02].map(|z| drop_to_floor(cx, frame.point(spot + DVec3::Z * z), -up, spot.y - foot));
    let floor = floors.into_iter().flatten().map(|drop| spot.y - drop).fold(foot, f64::max);
    // A wall too low for the usual sill still gets its window.
    let y = floor + sill.min(head - floor - size.y).max(0.0) + size.y / 2.0;
    let planned = Bounds::centred(DVec3::new(x, y, spot.z - depth / 2.0), round_lengths(size.extend(depth)));
    let x = clear_of_openings(cx, frame, planned, frame.inverse().point(hit.point).x, wall)?;
    let course =
        courses.iter().find(|(_, [low, high])| !(wall.min.y..=wall.max.y).contains(&y) && (*low..=*high).contains(&y));
    let wall = course.map_or(hit.id, |(id, _)| *id);
    cx.require_editable([wall])?;
    Ok(OpeningPlan {
        wall,
        pose: frame * Pose::at(planned.centre().with_x(x)),
        size: round_lengths(size.extend(depth)),
    })
}

fn require_cuttable(cx: &Context, id: EntityId) -> Outcome {
    cx.require_editable([id])?;
    match cx.level().require(id)? {
        wall if wall.solid.as_ref().is_some_and(|solid| !solid.cuttable) => {
            refuse!("{} has Can be cut turned off.", wall.label())
        }
        _ => Ok(()),
    }
}

/// The wall of a poly at a point on its surface. From above, it is the thinnest of those under the point.
fn wall_of_poly(poly: &Poly, point: DVec3, normal: DVec3, kind: OpeningKind, size: DVec2) -> Option<Wall> {
    const THICKEST_FROM_ABOVE: f64 = 1.0;
    let seated = |point, way, reach| {
        let front = face_toward(poly, point, way, reach)?;
        // A wall that leans is as thick as it is where the opening ends up.
        wall_behind(
            poly,
            front,
            wall_behind(poly, front, point, size)?.seat(point, size, kind.measures().1).translation,
            size,
        )
    };
    if normal.y.abs() < 0.5 {
        return seated(point, normal, 0.01);
    }
    let under =
        [DVec3::X, DVec3::Z].into_iter().filter_map(|way| seated(point - DVec3::Y * 0.5, way, THICKEST_FROM_ABOVE));
    under.filter(|wall| wall.thickness <= THICKEST_FROM_ABOVE).min_by(|a, b| a.thickness.total_cmp(&b.thickness))
}

/// `None` unless the pointer is on a wall of a plan, a sweep or a poly.
fn plan_in_stretch(cx: &Context, kind: OpeningKind, size: DVec2, at: DVec2) -> Option<Outcome<OpeningPlan>> {
    let hit = surface(cx, cx.view.ray(at))?;
    let (solid, pose) = (cx.level().get(hit.id)?.solid.as_ref()?, cx.level().world_pose(hit.id));
    let point = pose.inverse().point(hit.point);
    let walls = match solid.as_poly() {
        Some(poly) => Vec::from_iter(wall_of_poly(poly, point, pose.rotation.conjugate() * hit.normal, kind, size)),
        None => walls_of(solid),
    };
    let wall = nearest(&walls, point)
        .filter(|wall| solid.as_poly().is_some() || wall.distance_to(point) < wall.thickness / 2.0 + 0.15)?;
    Some(require_cuttable(cx, hit.id).and_then(|()| {
        if !wall.has_room_for(size.x) {
            refuse!("That wall is too short for a {}.", kind.label().to_lowercase());
        }
        let (frame, aimed) = (pose * wall.frame(), wall.frame().inverse().point(point));
        let along = snapped(aimed.x - size.x / 2.0, grid_step(cx).filter(|_| !wall.is_curved())) + size.x / 2.0;
        let seat = wall.frame().inverse() * wall.seat(wall.frame().point(aimed.with_x(along)), size, kind.measures().1);
        let (own, out) = (wall.depth_for(size.x), aimed.z.signum());
        let inward =
            Ray { origin: frame.point(seat.translation.with_z(out * own / 2.0)), direction: frame.axis(2) * -out };
        let depth = depth_of_walls(cx, hit.id, inward, own, size.y).filter(|_| !wall.is_curved()).unwrap_or(own);
        let planned =
            Bounds::centred(seat.translation.with_z(out * (own - depth) / 2.0), round_lengths(size.extend(depth)));
        let x = clear_of_openings(cx, frame, planned, aimed.x, wall.bounds_near(point))?;
        Ok(OpeningPlan {
            wall: hit.id,
            pose: frame * Pose::at(planned.centre().with_x(x)),
            size: round_lengths(size.extend(depth)),
        })
    }))
}

/// Whether the pointer is in a doorway or a window, as it is just after making one.
fn is_in_opening(cx: &Context, at: DVec2) -> bool {
    let ray = cx.view.ray(at);
    let reach = surface(cx, ray).map_or(f64::INFINITY, |hit| hit.distance);
    let first =
        cast(cx, ray, |id, body| body.is_cutter() && cx.is_shown(id, body)).filter(|hit| hit.distance <= reach + FLUSH);
    first.and_then(|hit| cx.level().get(hit.id)).is_some_and(|cutter| Opening::of(cx.level(), cutter).is_some())
}

/// Where along the wall an opening goes that is `aimed` at: as planned, or moved aside from its neighbours.
fn clear_of_openings(cx: &Context, frame: Pose, planned: Bounds, aimed: f64, wall: Bounds) -> Outcome<f64> {
    let (width, mut free) = (planned.size().x, [wall.min.x.min(planned.min.x), wall.max.x.max(planned.max.x)]);
    let near = Bounds::centred(planned.centre(), planned.size() + DVec3::X * 2.0 * width).grown(-FLUSH);
    let in_world = Bounds::of_box(frame * Pose::at(near.centre()), near.size());
    cx.scene().search_cutters(
        |bounds| bounds.overlaps(in_world),
        |id, body| {
            let other = Bounds::of_box(frame.inverse() * body.pose, body.size);
            if other.overlaps(near) && cx.level().get(id).is_some_and(|it| Opening::of(cx.level(), it).is_some()) {
                free[0] = if other.min.x < aimed { free[0].max(other.max.x) } else { free[0] };
                free[1] = if other.max.x > aimed { free[1].min(other.min.x) } else { free[1] };
            }
        },
    );
    if free[1] - free[0] < width - FLUSH {
        refuse!("{TAKEN}");
    }
    Ok(planned.centre().x.min(free[1] - width / 2.0).max(free[0] + width / 2.0))
}

/// The solids that are stacked flush with a wall, each with its heights in `frame`. Together they are one wall.
fn courses_of_wall(cx: &Context, frame: Pose, spot: DVec3, depth: f64, wall: EntityId) -> Vec<(EntityId, [f64; 2])> {
    const REACH: f64 = 16.0;
    let along = |z: f64| {
        let ray = Ray { origin: frame.point(spot + DVec3::new(0.0, -REACH, z)), direction: frame.axis(1) };
        cx.document.solid_spans(ray, 2.0 * REACH).into_iter().map(|(id, span)| (id, span.map(|it| it + spot.y - REACH)))
    };
    // A floor reaches out past the wall.
    let floors = Vec::from_iter(along(0.02).chain(along(-depth - 0.02)).map(|(id, _)| id));
    let all = Vec::from_iter(along(-0.02_f64.min(depth / 2.0)).filter(|(id, _)| *id == wall || !floors.contains(id)));
    let mut stacks = all.chunk_by(|(_, [_, top]), (_, [bottom, _])| *bottom <= top + WIDEST_GAP);
    stacks.find(|stack| stack.iter().any(|(id, _)| *id == wall)).unwrap_or_default().into()
}

/// The upright face under the pointer. Seen from above, the top of a wall stands for its nearest side.
fn wall_under(cx: &Context, at: DVec2) -> Option<Hit> {
    let hit = surface(cx, cx.view.ray(at)).filter(|hit| hit.cutter.is_none())?;
    if hit.normal.y.abs() < 0.5 {
        return Some(hit);
    }
    let (body, solid) = (cx.scene().body(hit.id)?, cx.level().get(hit.id)?.solid.as_ref()?);
    let (local, top) = (body.pose.inverse().point(hit.point), top_side(body.pose.rotation));
    let sides = Side::ALL.into_iter().filter(|side| side.axis() != top.axis());
    let walls = sides.filter_map(|side| Some((side, wall_of(solid, side)?)));
    let is_under = |(side, wall): &(Side, Bounds)| {
        let axis = side.axis();
        let is_thin = 2.0 * wall.size()[axis] <= wall.size()[3 - axis - top.axis()] && wall.size()[top.axis()] > 1.0;
        is_thin && (wall.min[axis]..=wall.max[axis]).contains(&local[axis])
    };
    let (side, wall) =
        walls.filter(is_under).max_by(|a, b| local.dot(a.0.normal()).total_cmp(&local.dot(b.0.normal())))?;
    let mut spot = local;
    spot[side.axis()] = (wall.centre() + side.normal() * wall.size() / 2.0)[side.axis()];
    spot[top.axis()] = wall.centre()[top.axis()];
    Some(Hit { point: body.pose.point(spot), normal: body.side_normal(side), face: side.into(), ..hit })
}

/// How far it is along `ray` through `wall`, which is at least `least`, and through the walls that back onto it.
fn depth_of_walls(cx: &Context, wall: EntityId, ray: Ray, least: f64, height: f64) -> Option<f64> {
    const THICKEST_BACKING: f64 = 4.0;
    let spans = cx.document.solid_spans(ray, cx.scene().body(wall)?.size.length() + THICKEST_BACKING);
    let &(_, [_, own]) = spans.iter().find(|(id, [_, to])| *id == wall && *to > FLUSH)?;
    let is_wall = |id: EntityId, thickness: f64| {
        let size = cx.scene().body(id).map_or(DVec3::ZERO, |body| body.bounds().size());
        size.y >= height && size.x.max(size.z).min(size.y) >= 2.0 * thickness
    };
    let backing = spans.into_iter().filter(|(id, [from, to])| *id != wall && is_wall(*id, to - from));
    Some(
        backing.fold(
            own.max(least),
            |depth, (_, [from, to])| if from <= depth + WIDEST_GAP { depth.max(to) } else { depth },
        ),
    )
}

/// How far below `origin` the nearest floor is, within `reach`. A crate is no floor.
fn drop_to_floor(cx: &Context, origin: DVec3, direction: DVec3, reach: f64) -> Option<f64> {
    let is_floor = |body: &Body, thickness: f64| body.bounds().size().with_y(f64::MAX).min_element() >= 2.0 * thickness;
    let mut spans = cx.document.solid_spans(Ray { origin, direction }, reach).into_iter();
    let floor =
        spans.find(|(id, [from, to])| *from > 0.0 && cx.scene().body(*id).is_some_and(|it| is_floor(it, to - from)));
    floor.map(|(_, [from, _])| from)
}

pub(crate) fn add_opening(cx: &mut Context, kind: OpeningKind, at: DVec2) -> Outcome {
    let OpeningPlan { wall, pose, size } = match plan_opening(cx, kind, at) {
        // The second half of a double-click is no mistake to be warned of.
        Err(Refusal(cause)) if cause == TAKEN => {
            cx.say(cause);
            return Ok(());
        }
        plan => plan?,
    };
    let solid = Solid { cutter: true, ..Solid::block(size) };
    let id = cx.perform(&format!("Add {}", kind.label()), |edit| {
        let id = edit.create(Entity {
            name: kind.label().into(),
            parent: Some(wall),
            solid: Some(solid),
            ..Entity::empty()
        })?;
        edit.set_world_pose(id, pose).map(|()| id)
    })?;
    cx.select_result([id]);
    Ok(())
}

/// The selected stairs and their size, unless they have their headroom already.
pub(crate) fn stairs_without_headroom(cx: &Context) -> Outcome<(EntityId, DVec3)> {
    let (level, id) = (cx.level(), cx.selection().only());
    let solid = |id| level.get(id)?.solid.as_ref();
    let Some((id, stairs)) =
        id.zip(id.and_then(solid)).filter(|(_, it)| matches!(it.shape, Shape::Stairs(_) | Shape::Ramp(_)))
    else {
        refuse!("Select one flight of stairs or one ramp first.");
    };
    if level.children(Some(id)).iter().filter_map(solid).any(|child| child.headroom) {
        refuse!("{} has its headroom already.", level.require(id)?.label());
    }
    Ok((id, stairs.size))
}

pub(crate) fn add_headroom(cx: &mut Context) -> Outcome {
    let (stairs, size) = stairs_without_headroom(cx)?;
    cx.require_editable([stairs])?;
    // It starts at head height over the lowest step, so that it leaves alone what the stairs stand on.
    let (low, high) = (HEADROOM.min(size.y / 2.0) - size.y / 2.0, size.y / 2.0 + HEADROOM);
    let solid = Solid { cutter: true, headroom: true, ..Solid::block(round_lengths(size.with_y(high - low))) };
    let pose = Pose::at(round_lengths(DVec3::Y * low.midpoint(high)));
    let headroom =
        Entity { name: "Headroom".into(), parent: Some(stairs), pose, solid: Some(solid), ..Entity::empty() };
    cx.perform("Add Headroom", |edit| edit.create(headroom)).map(drop)
}
