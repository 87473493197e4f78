//! What is exported of a body: triangles by material, in its entity's frame.

use std::borrow::Cow;
use std::collections::BTreeMap;

use blockyard_geometry::{Body, Mesh, Patch, Role, Thinning, grid_place, solid_mesh};
use blockyard_level::{Colour, EntityId, Image, Material, MaterialId, Materials, MeshPart, Orientation, Solid, Wrap};
use glam::{DVec2, DVec3, Vec2};
use rustc_hash::FxHashMap;

use super::Source;

impl Source {
    /// Parts with their materials, drawn or not. A mesh's own scale is not applied.
    pub(super) fn parts_of<'a>(&'a self, id: EntityId, body: &'a Body) -> impl Iterator<Item = Part<'a>> {
        let materials = self.level.materials();
        let centre = self.level.get(id).and_then(|it| it.solid.as_ref()).map_or(DVec3::ZERO, Solid::centre);
        upright_parts(body, centre, materials, self.terrains.get(&id)).map(|(id, mut part)| {
            // Engines differ on a picture's orientation tag, so it is left out and the coordinates do the turning.
            let texture = id.and_then(|id| materials.get(id)?.textures().next());
            if let Some(turn) = texture.map(Image::orientation).filter(|turn| *turn != Orientation::UPRIGHT) {
                part.to_mut().uvs.iter_mut().for_each(|uv| *uv = turn.stored_place(*uv));
            }
            (id, part)
        })
    }
}

/// Whether every face of a body has a material that is drawn.
pub(super) fn draws_all_of(body: &Body, materials: &Materials) -> bool {
    body.materials().all(|id| materials.draws(Some(id)))
}

type Part<'a> = (Option<MaterialId>, Cow<'a, MeshPart>);

fn upright_parts<'a>(
    body: &'a Body,
    centre: DVec3,
    materials: &'a Materials,
    thinning: Option<&'a Thinning>,
) -> Box<dyn Iterator<Item = Part<'a>> + 'a> {
    let textured = |id: Option<MaterialId>| materials.get(id?).and_then(|it| Some((it, it.tile_size()?)));
    let tiled = move |id, mut part: Cow<'a, MeshPart>| {
        // A mesh's own coordinates already allow for its texture's proportions.
        match textured(id).map(|(it, tile)| if body.is_ground() { tile } else { DVec2::splat(it.tile) }) {
            Some(_) if part.uvs.is_empty() => part.to_mut().uvs = vec![[0.0; 2]; part.positions.len()],
            Some(tile) if tile != DVec2::ONE => {
                part.to_mut().uvs.iter_mut().for_each(|uv| *uv = (Vec2::from(*uv) / tile.as_vec2()).into())
            }
            _ => {}
        }
        (id, part)
    };
    match &body.role {
        Role::Solid { .. } => {
            let mesh = body.mesh().map_or_else(|| Cow::Owned(solid_mesh(&Solid::block(body.size))), Cow::Borrowed);
            Box::new(flat_parts(body, &mesh, centre, textured).into_iter().map(|(id, part)| (id, Cow::Owned(part))))
        }
        Role::Prop(prop) => {
            let parts = prop.model.mesh.parts().iter().enumerate();
            Box::new(parts.map(move |(index, part)| tiled(prop.model.material_of(index), Cow::Borrowed(part))))
        }
        Role::Ground(terrain) => Box::new(
            Patch::tiles(terrain)
                .filter_map(move |tile| Some(tiled(terrain.paint, Cow::Owned(thinning?.mesh(terrain, tile))))),
        ),
        _ => Box::new(std::iter::empty()),
    }
}

/// UVs are metres from a corner of the box, so that equal solids share a mesh. A texture lies as the editor shows it.
fn flat_parts<'a>(
    body: &Body,
    mesh: &Mesh,
    centre: DVec3,
    textured: impl Fn(Option<MaterialId>) -> Option<(&'a Material, DVec2)>,
) -> BTreeMap<Option<MaterialId>, MeshPart> {
    let (mut parts, mut numbers) = (BTreeMap::<_, MeshPart>::new(), FxHashMap::default());
    for triangle in &mesh.triangles {
        let (material, normal) = (body.material_of(triangle), mesh.normal(triangle));
        let alignment = body.alignment_of(triangle);
        let aligned_face = alignment.and(triangle.face).map(|face| (face.id, triangle.cut));
        let part = parts.entry(material).or_default();
        let corners = triangle.corners.map(|corner| {
            *numbers.entry((material, aligned_face, corner, (normal * 1e5).round().as_ivec3())).or_insert_with(|| {
                let point = mesh.positions[corner as usize];
                let uv = match (textured(material), alignment) {
                    (texture, Some(alignment)) => {
                        body.texture_place(&alignment, point, normal) / texture.map_or(DVec2::ONE, |(_, tile)| tile)
                    }
                    (Some((own, tile)), None) => {
                        let (offset, repeats) = (
                            grid_place(body.grid().origin, normal) / tile,
                            [own.wrap_u, own.wrap_v] == [Wrap::Repeat; 2],
                        );
                        grid_place(point, normal) / tile + if repeats { offset.fract_gl() } else { offset }
                    }
                    (None, None) => grid_place(point + body.size / 2.0, normal),
                };
                part.positions.push((point + centre).as_vec3().into());
                part.normals.push((normal + DVec3::ZERO).as_vec3().into());
                part.uvs.push((uv + 0.0).as_vec2().into());
                part.positions.len() as u32 - 1
            })
        });
        part.triangles.push(corners);
    }
    parts
}

/// What has no material takes the colour of the editor's walls.
pub(super) fn material_or_plain(materials: &Materials, id: Option<MaterialId>) -> Material {
    let plain = || Material { name: "Blockout".into(), colour: Colour([203, 194, 181]), ..Material::default() };
    id.and_then(|id| materials.get(id)).cloned().unwrap_or_else(plain)
}
