//! What a selected entity will do in Play: a mover's open pose, an enemy's sight, a route and a launcher's arc.

use blockyard_geometry::Ray;
use blockyard_level::{Colour, Enemy, Entity, Mover};
use blockyard_play::{arc_of, clear_distance, eyes_of, launch_point};
use glam::{DQuat, DVec2, DVec3};

use crate::viewport::marks::segment;
use crate::viewport::wire_marks::add_arrow;
use crate::{Context, Mark, Tone};

const MOST_GHOST_EDGES: usize = 600;
const MOST_STOPS: usize = 200;
const SIGHT: Tone = Tone::Tint(Colour([235, 60, 50]));
const GHOST: Tone = Tone::Tint(Colour([90, 200, 255]));

pub(super) fn add_logic(cx: &Context, entity: &Entity, marks: &mut Vec<Mark>) {
    let (own, level) = (entity.components(), cx.level());
    own.mover.filter(|it| it.route.is_none()).into_iter().for_each(|mover| add_ghost(cx, entity, mover, marks));
    own.enemy.into_iter().for_each(|enemy| add_sight(cx, entity, enemy, marks));
    if let Some(launcher) = own.launcher {
        let (from, velocity) = (
            launch_point(cx.scene().subtree_bounds(level, entity.id)),
            level.world_pose(entity.id).rotation * launcher.velocity,
        );
        let arc = arc_of(cx.scene(), from, velocity, level.world().player.gravity);
        add_line(cx, &arc, GHOST, marks);
        marks.extend(arc.last().and_then(|end| cx.view.project(*end)).map(|at| Mark::Dot {
            at,
            radius: 6.0,
            tone: GHOST,
            hollow: true,
        }));
    }
    let of_owner = || level.get(entity.parent?)?.components().route().or(Some(entity.id));
    let (stops, back_to) =
        level.route_from(own.route().or_else(|| own.waypoint.and_then(|_| of_owner().or(Some(entity.id)))));
    let places = stops
        .iter()
        .chain(back_to.map(|place| &stops[place]))
        .take(MOST_STOPS)
        .map(|id| level.world_pose(*id).translation);
    for ends in Vec::from_iter(places).windows(2).filter_map(|pair| segment(&cx.view, pair[0], pair[1])) {
        add_arrow(marks, [ends[0], ends[1]], GHOST, 12.0);
    }
}

fn add_line(cx: &Context, points: &[DVec3], tone: Tone, marks: &mut Vec<Mark>) {
    let lines = points.windows(2).filter_map(|pair| segment(&cx.view, pair[0], pair[1]));
    marks.extend(lines.map(|points| Mark::Line { points, width: 1.5, tone, dashed: false }));
}

fn add_ghost(cx: &Context, entity: &Entity, mover: Mover, marks: &mut Vec<Mark>) {
    let (level, own) = (cx.level(), cx.level().world_pose(entity.id));
    let outer = level.world_pose(entity.parent);
    let motion = outer * mover.far_pose(entity.pose) * own.inverse();
    let bodies =
        level.subtrees([entity.id]).filter_map(|part| cx.scene().body(part.id)).filter(|body| body.is_surface());
    let edges = bodies
        .flat_map(|body| body.edges())
        .take(MOST_GHOST_EDGES)
        .filter_map(|[from, to]| segment(&cx.view, motion.point(from), motion.point(to)));
    marks.extend(edges.map(|points| Mark::Line { points, width: 1.2, tone: GHOST, dashed: false }));
    let way = (0..=24).map(|step| (outer * mover.pose_at(entity.pose, f64::from(step) / 24.0)).translation);
    let points: Option<Vec<DVec2>> =
        way.map(|point| cx.view.project(point).filter(|at| at.abs().max_element() < 1e4)).collect();
    marks.extend(points.map(|points| Mark::Line { points, width: 1.5, tone: GHOST, dashed: true }));
}

/// It is looked along at the height of the eyes, and drawn at the feet, where it reads as a plan.
fn add_sight(cx: &Context, entity: &Entity, enemy: Enemy, marks: &mut Vec<Mark>) {
    const DEGREES_PER_RAY: f64 = 2.0;
    let (level, pose) = (cx.level(), cx.level().world_pose(entity.id));
    let [feet, origin] = [entity.feet(level.world()), eyes_of(entity, level.world())].map(|point| pose.point(point));
    let (ahead, count) =
        ((-pose.axis(2)).with_y(0.0).normalize_or(DVec3::NEG_Z), (enemy.angle / DEGREES_PER_RAY).ceil());
    let rim = (0..=count as u32).map(|ray| {
        let direction = DQuat::from_rotation_y(((f64::from(ray) / count - 0.5) * enemy.angle).to_radians()) * ahead;
        feet + direction
            * clear_distance(cx.scene(), Ray { origin, direction }, enemy.range, |id| level.is_within(id, entity.id))
    });
    let outline = Vec::from_iter([feet].into_iter().chain(rim).chain([feet]));
    let wedges = outline[1..outline.len() - 1].windows(2).filter_map(|pair| {
        let [a, b] = [pair[0], pair[1]].map(|end| segment(&cx.view, feet, end).map(|ends| ends[1]));
        Some([cx.view.project(feet)?, a?, b?])
    });
    marks.push(Mark::Triangles { corners: wedges.flatten().collect(), opacity: 0.22, tone: SIGHT });
    add_line(cx, &outline, SIGHT, marks);
}
