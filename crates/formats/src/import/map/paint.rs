//! A material for each texture, on the faces that have it.

use blockyard_geometry::solid_mesh;
use blockyard_level::{FaceId, MaterialId, Paint, Side, Solid};
use glam::DVec3;
use rustc_hash::FxHashMap;

use super::parse::Face;
use super::textures::Surface;
use super::units::to_metres;
use crate::import::draft::Draft;
use crate::import::limits::short_name;

/// What TrenchBroom writes on a face that has no texture.
const NO_TEXTURE: &str = "__tb_empty";

#[derive(Default)]
pub(super) struct Textures(FxHashMap<(String, u8), Option<MaterialId>>);

impl Textures {
    /// Most of its faces have the solid's own material, and the others theirs.
    pub(super) fn paint(&mut self, solid: &Solid, faces: &[Face], surfaces: &[Surface], draft: &mut Draft) -> Paint {
        let ids = Vec::from_iter(faces.iter().zip(surfaces).map(|(face, surface)| self.material(face, surface, draft)));
        if ids.windows(2).all(|pair| pair[0] == pair[1]) {
            return Paint::new(ids.first().copied().flatten(), []);
        }
        // Of planes that face one way, only the innermost makes a face.
        let plane_of = |normal: DVec3| {
            let rank =
                |at: &usize| ((to_metres(faces[*at].normal, 1.0).dot(normal) * 1e9).round(), -faces[*at].distance);
            (0..faces.len()).max_by(|a, b| rank(a).partial_cmp(&rank(b)).unwrap_or(std::cmp::Ordering::Equal))
        };
        let planes =
            Vec::from_iter(normals_of(solid).into_iter().filter_map(|(id, normal)| Some((id, plane_of(normal)?))));
        let rank = |at: usize| {
            // A face cannot go without the solid's material, and a cut should show one that is drawn.
            (
                ids[at].is_none(),
                surfaces[at].opacity > 0,
                planes.iter().filter(|(_, other)| ids[*other] == ids[at]).count(),
            )
        };
        let whole = planes.iter().map(|(_, at)| *at).max_by_key(|at| rank(*at)).and_then(|at| ids[at]);
        Paint::new(
            whole,
            planes.iter().filter_map(|(face, at)| Some((*face, ids[*at].filter(|id| Some(*id) != whole)?))),
        )
    }

    fn material(&mut self, face: &Face, surface: &Surface, draft: &mut Draft) -> Option<MaterialId> {
        if matches!(&*surface.path, "" | NO_TEXTURE) {
            return None;
        }
        let key = (short_name(&surface.path), surface.opacity);
        *self.0.entry(key).or_insert_with(|| draft.material(surface.material(&short_name(face.texture))))
    }
}

fn normals_of(solid: &Solid) -> Vec<(FaceId, DVec3)> {
    if solid.is_plain() {
        return Side::ALL.map(|side| (side.into(), side.normal())).into();
    }
    let mesh = solid_mesh(solid);
    // The first triangle of each plane is its largest.
    let mut normals = Vec::from_iter(mesh.triangles.iter().filter_map(|it| Some((it.face?.id, mesh.normal(it)))));
    normals.dedup_by_key(|(id, _)| *id);
    normals
}
