//! Whether the void can be reached from inside a sealed level, however small the hole.
//!
//! As in a map's compiler, the faces divide space into convex cells, which are flooded from outside.

use std::collections::VecDeque;

use blockyard_geometry::{Body, Bounds, Ray};
use blockyard_level::quake::seals;
use blockyard_level::{EntityId, IdSet, ProblemKind, Progress};
use glam::DVec3;
use rustc_hash::FxHashMap;

use super::Problem;
use crate::Snapshot;
use crate::polygon::{Plane, area, middle, sides};

const MOST_CELLS: usize = 1_000_000;
/// Metres. A narrower crack is rounding.
const THINNEST: f64 = 0.002;
/// A cell with more faces than this is halved, down to this depth.
const FEW_FACES: usize = 16;
const DEEPEST_HALVING: usize = 36;

type Face = (Plane, Vec<DVec3>);

struct Split {
    plane: Plane,
    /// The cells in front and behind.
    cells: [usize; 2],
    /// Where the plane crosses the cell.
    section: Vec<DVec3>,
}

/// Each cell with what divides it, if anything does.
struct Tree(Vec<Option<Split>>);

impl Tree {
    /// `None` if it takes too many cells.
    async fn of(faces: Vec<Face>, bounds: Bounds, progress: &Progress) -> Option<Self> {
        let walls = DVec3::AXES
            .into_iter()
            .flat_map(|axis| [Plane::through(bounds.min, axis), Plane::through(bounds.max, -axis)]);
        let (mut cells, mut pending) = (vec![None], vec![(0, faces, Vec::from_iter(walls))]);
        while let Some((cell, faces, walls)) = pending.pop().filter(|_| cells.len() < MOST_CELLS) {
            let Some(plane) = divider(&faces, walls.len()) else { continue };
            let (centre, (across, along)) = (
                bounds.centre() - plane.normal * plane.height_of(bounds.centre()),
                plane.normal.any_orthonormal_pair(),
            );
            let whole = [across, along, -across, -along].map(|way| centre + way * bounds.size().length());
            let section = walls.iter().fold(whole.to_vec(), |left, wall| wall.front_of(&left));
            let sides = [plane, plane.flipped()].map(|side| {
                let parts = faces
                    .iter()
                    .map(|(own, corners)| (*own, side.front_of(corners)))
                    .filter(|(_, part)| part.len() > 2);
                pending.push((cells.len(), parts.collect(), [&walls[..], &[side]].concat()));
                cells.push(None);
                cells.len() - 1
            });
            cells[cell] = Some(Split { plane, cells: sides, section });
            if faces.len() > 256 || cells.len() % 128 == 1 {
                progress.advance(0.0).await;
            }
        }
        (cells.len() < MOST_CELLS).then_some(Self(cells))
    }

    fn cell_at(&self, point: DVec3) -> usize {
        let inner =
            |cell: &usize| self.0[*cell].as_ref().map(|it| it.cells[usize::from(it.plane.height_of(point) < 0.0)]);
        std::iter::successors(Some(0), inner).last().unwrap_or(0)
    }

    /// The pieces of a polygon in each of the smallest cells within one.
    fn pieces(&self, cell: usize, polygon: Vec<DVec3>) -> Vec<(usize, Vec<DVec3>)> {
        let (mut pieces, mut pending) = (Vec::new(), vec![(cell, polygon)]);
        while let Some((cell, polygon)) = pending.pop() {
            match &self.0[cell] {
                _ if polygon.len() < 3 => {}
                Some(Split { plane, cells, .. }) => pending
                    .extend([(cells[0], plane.front_of(&polygon)), (cells[1], plane.flipped().front_of(&polygon))]),
                None => pieces.push((cell, polygon)),
            }
        }
        pieces
    }

    /// For each cell, its neighbours, with the middle and the normal of what they share.
    async fn portals(&self, progress: &Progress) -> Vec<Vec<(usize, [DVec3; 2])>> {
        let mut portals = vec![Vec::new(); self.0.len()];
        for (place, Split { plane, cells, section }) in self.0.iter().flatten().enumerate() {
            for (front, piece) in self.pieces(cells[0], section.clone()) {
                for (back, piece) in self.pieces(cells[1], piece) {
                    if 2.0 * area(&piece) > THINNEST * sides(&piece).map(|(from, to)| from.distance(to)).sum::<f64>() {
                        portals[front].push((back, [middle(&piece), plane.normal]));
                        portals[back].push((front, [middle(&piece), plane.normal]));
                    }
                }
            }
            if place % 32 == 0 {
                progress.advance(0.0).await;
            }
        }
        portals
    }
}

/// A plane through the middle of many faces, or else that of the largest.
fn divider(faces: &[Face], depth: usize) -> Option<Plane> {
    if faces.len() > FEW_FACES && depth < DEEPEST_HALVING {
        let bounds = Bounds::around(faces.iter().flat_map(|(_, corners)| corners.iter().copied()))?;
        let axis = bounds.size().max_position();
        let mut places = Vec::from_iter(faces.iter().map(|(_, corners)| corners[0][axis]));
        let median = *places.select_nth_unstable_by(faces.len() / 2, f64::total_cmp).1;
        if median > bounds.min[axis] + 0.01 && median < bounds.max[axis] - 0.01 {
            return Some(Plane { normal: DVec3::AXES[axis], offset: median });
        }
    }
    faces.iter().max_by_key(|(_, corners)| area(corners).to_bits()).map(|(plane, _)| *plane)
}

pub async fn find(snapshot: &Snapshot, progress: &Progress) -> Option<Problem> {
    let Snapshot { level, scene } = snapshot;
    if !level.world().sealed && !level.holds_map() {
        return None;
    }
    let walls = IdSet::from_iter(level.walk().filter(|it| seals(level, it)).map(|it| it.id));
    let is_solid = |point| snapshot.solid_at(point, |id, _| walls.contains(&id)).is_some();
    let is_inside = |it: &&blockyard_level::Entity| {
        it.components().player_start.is_some() || (it.class().is_some() && it.forms() == 0 && it.group.is_none())
    };
    let lift = |it: &blockyard_level::Entity| {
        DVec3::Y * if it.components().player_start.is_some() { snapshot.player().height / 2.0 } else { 0.0 }
    };
    // A compiler takes an entity on a wall to be in it.
    let is_free = |point: DVec3| {
        [-1.0, 1.0].into_iter().all(|sign| !is_solid(point + DVec3::new(0.31, 0.57, 0.76) * sign * THINNEST))
    };
    let inmates =
        snapshot.fixtures().filter(is_inside).map(|it| (it.id, level.world_pose(it.id).translation + lift(it)));
    let (inmates, bounds) = (Vec::from_iter(inmates.filter(|(_, point)| is_free(*point))), scene.bounds()?.grown(2.0));
    let first = inmates.first()?.0;
    let bodies = level.walk().filter(|it| walls.contains(&it.id)).filter_map(|it| scene.body(it.id));
    let triangles = bodies.flat_map(|body| body.painted_triangles(bounds)).take(MOST_CELLS);
    let faces = triangles.filter_map(|(corners, _)| Some((Plane::of(corners)?, corners.to_vec())));
    let Some(tree) = Tree::of(faces.collect(), bounds, progress).await else {
        let text = "The level has too many faces to be searched for leaks.".into();
        return Some(Problem { is_error: false, ..Problem::new(snapshot, ProblemKind::Leak, first, text) });
    };
    let (portals, outside) = (tree.portals(progress).await, bounds.min + 0.5);
    let homes =
        FxHashMap::<usize, (EntityId, DVec3)>::from_iter(inmates.into_iter().rev().map(|it| (tree.cell_at(it.1), it)));
    let (mut pending, mut ways_out) =
        (VecDeque::from([tree.cell_at(outside)]), FxHashMap::from_iter([(tree.cell_at(outside), None)]));
    while let Some(cell) = pending.pop_front() {
        if let Some(&(id, point)) = homes.get(&cell) {
            let way = std::iter::successors(ways_out[&cell], |(cell, _)| ways_out[cell]).map(|(_, point)| point);
            let line = pulled_tight(snapshot, &walls, [point].into_iter().chain(way).chain([outside]).collect());
            return Some(at_gap(snapshot, &walls, line, id));
        }
        for &(next, [point, normal]) in &portals[cell] {
            if !ways_out.contains_key(&next)
                && [-1.0, 1.0].into_iter().all(|sign| !is_solid(point + normal * sign * THINNEST))
            {
                ways_out.insert(next, Some((cell, point)));
                pending.push_back(next);
            }
        }
        if cell % 16 == 0 {
            progress.advance(0.0).await;
        }
    }
    None
}

/// The problem, placed where its line is most closely hemmed in.
fn at_gap(snapshot: &Snapshot, walls: &IdSet, line: Vec<DVec3>, inmate: EntityId) -> Problem {
    const STEP: f64 = 0.1;
    const MOST_STEPS: f64 = 500.0;
    const FAR: f64 = 1e3;
    const VIEWING_DISTANCE: f64 = 12.0;
    let hit = |origin, direction| {
        blockyard_play::first_hit(&snapshot.scene, Ray { origin, direction }, FAR, |id, _: &Body| walls.contains(&id))
    };
    let free = |point, way| hit(point, way).map_or(FAR, |(distance, _)| distance);
    // A hole has walls around it along two axes. Of places that are as tight, the outermost counts.
    let width = |(point, _): &(DVec3, DVec3)| {
        let mut widths = DVec3::AXES.map(|axis| ((free(*point, axis) + free(*point, -axis)) / THINNEST) as u64);
        widths.sort_unstable();
        [widths[1], widths[0]]
    };
    let places = line.windows(2).flat_map(|ends| {
        let steps = (ends[0].distance(ends[1]) / STEP).clamp(1.0, MOST_STEPS) as u32;
        (1..=steps).map(move |step| (ends[0].lerp(ends[1], f64::from(step) / f64::from(steps)), ends[0] - ends[1]))
    });
    let (gap, back) = places.rev().min_by_key(width).unwrap_or((line[0], DVec3::Y));
    let (back, spot) = (back.normalize_or(DVec3::Y), Bounds::point(gap));
    let mut cutter = None;
    snapshot.scene.search(
        |bounds| bounds.overlaps(spot.grown(STEP)),
        |id, body| cutter = cutter.or(body.is_cutter().then_some(id)),
    );
    let around = DVec3::AXES.into_iter().flat_map(|axis| [axis, -axis]).filter_map(|way| hit(gap, way));
    let blamed = cutter.or(around.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, id)| id)).unwrap_or(inmate);
    let text = format!("The level leaks at {}.", snapshot.name(blamed));
    // Seen right along it, the line would be a dot.
    let aside = (back + back.any_orthonormal_vector() * 0.3).normalize();
    let way = if free(gap, aside) > free(gap, back).min(VIEWING_DISTANCE) / 2.0 { aside } else { back };
    let eye = Some(gap + way * (free(gap, way) * 0.9).clamp(STEP, VIEWING_DISTANCE));
    Problem { bounds: spot.grown(0.5), line, eye, ..Problem::new(snapshot, ProblemKind::Leak, blamed, text) }
}

/// Without the bends that it can do without. It ends as soon as it is in the open.
fn pulled_tight(snapshot: &Snapshot, walls: &IdSet, way: Vec<DVec3>) -> Vec<DVec3> {
    let is_clear = |origin: DVec3, direction: DVec3, length: f64| {
        let is_wall = |id, _: &Body| walls.contains(&id);
        blockyard_play::first_hit(&snapshot.scene, Ray { origin, direction }, length, is_wall).is_none()
    };
    let (mut line, ways) = (Vec::<DVec3>::new(), DVec3::AXES.into_iter().flat_map(|axis| [axis, -axis]));
    for point in way {
        while let [.., before, _] = line[..]
            && is_clear(before, (point - before).normalize_or(DVec3::Y), point.distance(before))
        {
            line.pop();
        }
        line.push(point);
        if let Some(out) = ways.clone().find(|way| is_clear(point, *way, f64::MAX)) {
            line.push(point + out * 8.0);
            break;
        }
    }
    line
}
