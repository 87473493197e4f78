//! A material for each texture, on the faces that have it, lying as the map says.

use blockyard_geometry::solid_mesh;
use blockyard_level::limits::MAX_SIDE;
use blockyard_level::quake::{MapTexture, Surface, paraxial_axes, to_metres};
use blockyard_level::{Alignment, Axes, FaceId, Material, MaterialId, Paint, Side, Solid, TextureLock};
use glam::{DVec2, DVec3};
use rustc_hash::FxHashMap;

use super::brush::{Brush, tidy};
use super::parse::Face;
use crate::import::draft::Draft;
use crate::import::limits::short_name;

/// What TrenchBroom writes on a face that has no texture.
const NO_TEXTURE: &str = "__tb_empty";

pub(super) struct Textures {
    /// By the texture, its opacity, and whether it is for patches.
    known: FxHashMap<(MapTexture, u8, bool), Option<MaterialId>>,
    units_per_metre: f64,
}

impl Textures {
    pub(super) fn new(units_per_metre: f64) -> Self {
        Self { known: FxHashMap::default(), units_per_metre }
    }

    /// Most of its faces have the solid's own material, and the others theirs. Also says how many faces the solid has.
    pub(super) fn paint(&mut self, brush: &Brush, surfaces: &[Surface], draft: &mut Draft) -> (Paint, usize) {
        let faces = &brush.faces;
        let ids = Vec::from_iter(
            faces.iter().zip(surfaces).map(|(face, surface)| self.material(face.texture(), surface, false, draft)),
        );
        // Of planes that face one way, only the innermost makes a face.
        let plane_of = |normal: DVec3| {
            let rank = |at: &usize| {
                (
                    (to_metres(faces[*at].plane.normal, 1.0).dot(normal) * 1e9).round(),
                    faces[*at].plane.height(DVec3::ZERO),
                )
            };
            (0..faces.len()).max_by(|a, b| rank(a).partial_cmp(&rank(b)).unwrap_or(std::cmp::Ordering::Equal))
        };
        let planes = Vec::from_iter(
            normals_of(&brush.solid).into_iter().filter_map(|(id, normal)| Some((id, plane_of(normal)?))),
        );
        let rank = |at: usize| {
            // A face cannot go without the solid's material, and a cut should show one that is drawn.
            (
                ids[at].is_none(),
                surfaces[at].opacity > 0,
                planes.iter().filter(|(_, other)| ids[*other] == ids[at]).count(),
            )
        };
        let whole = planes.iter().map(|(_, at)| *at).max_by_key(|at| rank(*at)).and_then(|at| ids[at]);
        let materials = planes.iter().filter_map(|(face, at)| Some((*face, ids[*at].filter(|id| Some(*id) != whole)?)));
        let alignments =
            planes.iter().map(|(face, at)| (*face, alignment_of(&faces[*at], self.units_per_metre, draft)));
        (Paint::aligned(whole, materials, alignments).locked(Some(TextureLock::at(brush.centre))), planes.len())
    }

    /// Those of patches are apart, because a mesh's coordinates count in tiles.
    pub(super) fn material(
        &mut self,
        texture: MapTexture,
        surface: &Surface,
        is_curved: bool,
        draft: &mut Draft,
    ) -> Option<MaterialId> {
        if matches!(&*surface.path, "" | NO_TEXTURE) && texture.flags.is_none() {
            return None;
        }
        let texture = MapTexture { name: short_name(&texture.name), ..texture };
        *self.known.entry((texture.clone(), surface.opacity, is_curved)).or_insert_with(|| {
            let plain = surface.material(texture);
            let id = draft
                .material(Material { name: plain.name.clone() + if is_curved { " (curved)" } else { "" }, ..plain });
            draft.is_whole &= id.is_some();
            id
        })
    }
}

fn alignment_of(face: &Face, units_per_metre: f64, draft: &mut Draft) -> Alignment {
    let (normal, [x, y, turn, across, down]) = (to_metres(face.plane.normal, 1.0), face.numbers);
    let own = face.axes.map(|axes| Axes::turned(axes.map(|axis| to_metres(axis, 1.0)), -turn).map(tidy));
    let unturned = own.unwrap_or(paraxial_axes(normal));
    // The solid's normals are a little off the map's, which must not change the axes.
    let is_steady = |axes: &Axes| {
        let is_square = normal.abs().max_element() == 1.0;
        let nearby = DVec3::AXES.into_iter().flat_map(|axis| [normal + axis * 0.01, normal - axis * 0.01]);
        let gives = |normal| axes.on(normal).iter().zip(unturned).all(|(a, b)| a.abs_diff_eq(b, 1e-11));
        gives(normal) && if *axes == Axes::Face { is_square } else { nearby.into_iter().all(gives) }
    };
    let axes = [Axes::Face, Axes::Quake].into_iter().find(is_steady).unwrap_or(Axes::Own(unturned));
    // The compilers take a scale of zero for one.
    let scale = DVec2::new(across, down).map(|it| if it == 0.0 { 1.0 } else { it });
    let alignment = Alignment { offset: DVec2::new(x, y) / units_per_metre + 0.0, scale, turn: turn + 0.0, axes };
    if alignment.check().is_err() {
        draft.note(format!(
            "Some textures were reset, because a scale was past a million or an offset past {MAX_SIDE} m."
        ));
        draft.is_whole = false;
        return Alignment::default();
    }
    alignment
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
