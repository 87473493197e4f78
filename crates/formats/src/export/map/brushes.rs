//! A body as brushes.

use blockyard_geometry::{Body, HalfSpace, Mesh, Patch, Thinning, Triangle, brushes_of, modeling, solid_mesh};
use blockyard_level::quake::to_units;
use blockyard_level::{Entity, Look, Outcome, Pose, Progress, Shape, Side, Solid, Terrain};
use glam::{DVec3, Vec3};

/// More strain the compilers.
const MOST_SIDES: usize = 64;
/// Metres by which a corner may be off the grid or a plane, because lengths are rounded.
const ROUNDING: f64 = 4e-6;
/// Metres of ground under the lowest point of a terrain.
const GROUND_DEPTH: f64 = 1.0;

pub(super) struct Face {
    /// In map units, counter-clockwise from outside.
    pub(super) points: [DVec3; 3],
    /// In the world.
    pub(super) normal: DVec3,
    pub(super) look: Look,
}

pub(super) type Brush = Vec<Face>;

/// Takes planes in one frame to a map.
#[derive(Clone, Copy)]
struct Frame {
    pose: Pose,
    units_per_metre: f64,
}

impl Frame {
    fn exact_face(self, plane: &HalfSpace, look: Look) -> Face {
        let points = plane.points.map(|point| to_units(self.pose.point(point), self.units_per_metre));
        Face { points, normal: self.pose.rotation * plane.normal, look }
    }

    fn face(self, plane: &HalfSpace, look: Look) -> Face {
        let snapped = |it: f64| if (it - it.round()).abs() < ROUNDING * self.units_per_metre { it.round() } else { it };
        let face = self.exact_face(plane, look);
        Face { points: face.points.map(|point| point.map(snapped)), ..face }
    }
}

pub(super) async fn of_solid(
    entity: &Entity,
    solid: &Solid,
    body: &Body,
    units_per_metre: f64,
    progress: &Progress,
) -> Outcome<Vec<Brush>> {
    let frame = Frame { pose: body.pose, units_per_metre };
    let look =
        |it: &Triangle| Look { material: body.material_of(it), alignment: body.alignment_of(it).unwrap_or_default() };
    if let Some(brush) = body.mesh().and_then(|mesh| as_it_came(entity, solid, mesh, frame, look)) {
        return Ok(vec![brush]);
    }
    let Some(mesh) = body.mesh().filter(|_| !solid.is_plain() || body.is_cut()) else {
        return Ok(vec![
            Side::ALL
                .iter()
                .filter_map(|side| {
                    Some(frame.face(&side_of_box(*side, body.size)?, body.paint.look(Some((*side).into()))))
                })
                .collect(),
        ]);
    };
    // The posts of a railing reach into its rails, until it is made one poly.
    let united = matches!(solid.shape, Shape::Sweep(_)).then(|| modeling::from_cut_body(solid, body).ok()).flatten();
    if let Some(painted) = united {
        let mut poly = solid.clone();
        painted.put_in(&mut poly);
        let frame = Frame { pose: body.pose * Pose::at(poly.centre() - solid.centre()), ..frame };
        return split(&solid_mesh(&poly), |it| poly.paint.look(it.face), (solid, frame), progress).await;
    }
    split(mesh, look, (solid, frame), progress).await
}

async fn split(
    mesh: &Mesh,
    look: impl Fn(&Triangle) -> Look,
    (solid, frame): (&Solid, Frame),
    progress: &Progress,
) -> Outcome<Vec<Brush>> {
    // One that came as a brush goes as one.
    let most_sides =
        if matches!(solid.shape, Shape::Convex(_)) { blockyard_level::MapSource::MOST_PLANES } else { MOST_SIDES };
    let inside = Look { material: solid.paint.whole, ..Look::default() };
    let face = |side: &blockyard_geometry::BrushSide| {
        frame.face(&side.plane, side.triangle.map_or(inside, |it| look(&mesh.triangles[it])))
    };
    Ok(brushes_of(mesh, &look, most_sides, progress)
        .await?
        .iter()
        .map(|brush| brush.sides.iter().map(face).collect())
        .collect())
}

fn side_of_box(side: Side, size: DVec3) -> Option<HalfSpace> {
    let [across, up] = [1, 2].map(|next| DVec3::AXES[(side.axis() + next) % 3] * size);
    let corner = (side.normal() * size - across * side.sign() - up) / 2.0;
    HalfSpace::through([corner, corner + across * side.sign(), corner + up])
}

/// The planes that a map gave, while they still make the solid.
fn as_it_came(
    entity: &Entity,
    solid: &Solid,
    mesh: &Mesh,
    frame: Frame,
    look: impl Fn(&Triangle) -> Look,
) -> Option<Brush> {
    const NEAR: f64 = 1e-4;
    let planes =
        entity.map.as_ref()?.planes.iter().map(|points| HalfSpace::through(points.map(|it| it - solid.centre())));
    let planes = planes.collect::<Option<Vec<_>>>()?;
    // Each triangle lies in one of them, or spans some that are nearly one, and no corner is outside any.
    let is_on = |plane: &HalfSpace, point: &DVec3| plane.height(*point) > -NEAR;
    let is_corner = |point: &DVec3| planes.iter().filter(|plane| is_on(plane, point)).count() >= 3;
    let spans = |it: &Triangle| {
        planes.iter().any(|plane| mesh.points(it).iter().all(|point| plane.height(*point) > -10.0 * NEAR))
    };
    let holds = planes.iter().all(|plane| plane.heights(&mesh.positions)[1] < NEAR)
        && mesh.positions.iter().all(is_corner)
        && mesh.triangles.iter().all(spans);
    let face = |plane: &HalfSpace| {
        let likeness = |it: &&Triangle| mesh.normal(it).dot(plane.normal);
        // The first triangle of each face is its largest.
        let firsts = mesh.triangles.chunk_by(|a, b| a.face == b.face).map(|face| &face[0]);
        Some(frame.exact_face(plane, look(firsts.max_by(|a, b| likeness(a).total_cmp(&likeness(b)))?)))
    };
    planes.iter().map(face).collect::<Option<_>>().filter(|_| holds)
}

/// A column under each triangle.
pub(super) fn of_terrain(terrain: &Terrain, thinning: &Thinning, pose: Pose, units_per_metre: f64) -> Vec<Brush> {
    let (frame, look) = (Frame { pose, units_per_metre }, Look { material: terrain.paint, ..Look::default() });
    let (foot, mut brushes) = (Patch::whole(terrain).bounds(terrain).min.y - GROUND_DEPTH, Vec::new());
    for part in Patch::tiles(terrain).map(|tile| thinning.mesh(terrain, tile)) {
        for triangle in &part.triangles {
            let top @ [a, b, c] = triangle.map(|corner| Vec3::from(part.positions[corner as usize]).as_dvec3());
            let walls =
                [(a, b), (b, c), (c, a)].map(|(from, to)| [from.with_y(foot), to.with_y(foot), to.with_y(foot + 1.0)]);
            let planes = [top, [a, c, b].map(|corner| corner.with_y(foot))].into_iter().chain(walls);
            brushes.extend(
                planes.map(|points| Some(frame.face(&HalfSpace::through(points)?, look))).collect::<Option<Brush>>(),
            );
        }
    }
    brushes
}
