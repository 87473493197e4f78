//! Quake 3's curved patches, as meshes that remember their control points.

use blockyard_geometry::Bounds;
use blockyard_level::limits::MAX_DISTANCE;
use blockyard_level::quake::to_metres;
use blockyard_level::{
    CurvedPatch, Entity, MapSource, MaterialId, MeshAsset, MeshPart, Model, Outcome, Pose, refuse, round_lengths,
};
use glam::{DVec2, DVec3};

use super::brush::tidy;

/// Along each piece of three control points.
const STEPS: usize = 6;

pub(super) fn triangle_count(patch: &CurvedPatch) -> usize {
    2 * patch.size().map(|count| count / 2 * STEPS).iter().product::<usize>()
}

/// `patch` is in the map's units.
pub(super) fn entity_of(mut patch: CurvedPatch, material: Option<MaterialId>, units_per_metre: f64) -> Outcome<Entity> {
    let bounds = Bounds::around(patch.points.iter().map(|(point, _)| to_metres(*point, units_per_metre)));
    let Some(bounds) = bounds.filter(|it| it.min.abs().max(it.max.abs()).length() < MAX_DISTANCE / 2.0) else {
        refuse!("it is further out than 500 km");
    };
    let centre = round_lengths(bounds.centre());
    patch.points.iter_mut().for_each(|(point, _)| *point = tidy(to_metres(*point, units_per_metre) - centre));
    let model = Model::new(MeshAsset::new(vec![mesh_of(&patch)])?, vec![material]);
    let map = MapSource { patch: Some(patch), ..MapSource::default() }.shared();
    Ok(Entity { name: "Patch".into(), pose: Pose::at(centre), model: Some(model.into()), map, ..Entity::empty() })
}

fn mesh_of(patch: &CurvedPatch) -> MeshPart {
    let size = patch.size();
    let [rows, columns] = size.map(|count| count / 2 * STEPS + 1);
    // The first of the three control points that a step is between, and the weight of each.
    let weights = |step: usize, count: usize| {
        let piece = (step / STEPS).min(count / 2 - 1);
        let along = (step - piece * STEPS) as f64 / STEPS as f64;
        (2 * piece..).zip([(1.0 - along).powi(2), 2.0 * along * (1.0 - along), along.powi(2)])
    };
    let mut part = MeshPart { two_sided: true, ..MeshPart::default() };
    for (row, column) in (0..rows).flat_map(|row| (0..columns).map(move |column| (row, column))) {
        let (mut point, mut in_texture) = (DVec3::ZERO, DVec2::ZERO);
        for (near_row, down) in weights(row, size[0]) {
            for (near_column, across) in weights(column, size[1]) {
                let control = patch.points[near_row * size[1] + near_column];
                (point, in_texture) = (point + control.0 * down * across, in_texture + control.1 * down * across);
            }
        }
        part.positions.push(point.as_vec3().into());
        part.uvs.push(in_texture.as_vec2().into());
        if row > 0 && column > 0 {
            let [a, b, c, d] = [columns + 1, columns, 1, 0].map(|back| (row * columns + column - back) as u32);
            part.triangles.extend([[a, c, b], [b, c, d]]);
        }
    }
    part
}
