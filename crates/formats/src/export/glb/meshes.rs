//! A body's triangles and materials, as glTF.

use blockyard_geometry::{Body, Role};
use blockyard_level::{AssetHash, Colour, EntityId, MaterialId, Materials, MeshPart, Outcome, Progress};
use bytemuck::cast_slice;
use glam::Vec3;
use rustc_hash::FxHashMap;
use serde_json::{Value, json};

use crate::export::Source;
use crate::export::glb::document::{Document, Use};
use crate::export::glb::materials::WrittenMaterials;
use crate::stride::STRIDE;

const FLOAT: u32 = 5126;
const SHORT: u32 = 5123;
const INT: u32 = 5125;

#[derive(PartialEq, Eq, Hash)]
enum Triangles {
    Asset(AssetHash),
    /// Equal solids share theirs, at one address.
    At(usize),
}

type Key = (Triangles, Vec<Option<MaterialId>>);

/// Godot gives every node that shares a mesh with a collider one too, so each purpose has meshes of its own.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Purpose {
    Drawn,
    DrawnAndColliding,
    /// It has the faces that are not drawn too, and no materials.
    Colliding,
}

#[derive(Default)]
pub(super) struct Meshes {
    written: FxHashMap<(Key, Purpose), Option<usize>>,
    materials: WrittenMaterials,
}

impl Meshes {
    /// `None` for a body with no triangles.
    pub(super) async fn of(
        &mut self,
        out: &mut Document,
        source: &Source,
        (id, body, purpose): (EntityId, &Body, Purpose),
        progress: &Progress,
    ) -> Outcome<Option<usize>> {
        let materials = source.level.materials();
        let key = Self::key_of(body, materials).map(|key| (key, purpose));
        if let Some(known) = key.as_ref().and_then(|key| self.written.get(key)) {
            return Ok(*known);
        }
        let mut primitives = Vec::new();
        for (material, part) in
            source.parts_of(id, body).filter(|it| purpose == Purpose::Colliding || materials.draws(it.0))
        {
            let mut primitive = primitive(out, &part);
            if purpose != Purpose::Colliding {
                primitive["material"] = self.materials.of(out, source, material, part.two_sided).into();
            }
            primitives.push(primitive);
            if part.triangles.len() > STRIDE {
                out.check_size()?;
                progress.advance(0.0).await;
            }
        }
        let mut json = json!({ "primitives": primitives });
        if purpose != Purpose::Drawn {
            json["name"] = "Solid".into();
        }
        let mesh = (!primitives.is_empty()).then(|| out.share("meshes", &json));
        self.written.extend(key.map(|key| (key, mesh)));
        Ok(mesh)
    }

    /// A texture lies on a solid by its place in the world, so no other has the same mesh.
    fn key_of(body: &Body, materials: &Materials) -> Option<Key> {
        if let Role::Prop(prop) = &body.role {
            let own = (0..prop.model.materials.len()).map(|part| prop.model.material_of(part));
            return Some((Triangles::Asset(prop.model.mesh.hash()), own.collect()));
        }
        let triangles = &body.mesh()?.triangles;
        let own: Vec<_> = triangles.iter().map(|triangle| body.material_of(triangle)).collect();
        let is_textured = own.iter().flatten().any(|id| materials.get(*id).is_some_and(|it| it.tile_size().is_some()));
        (!is_textured && !body.has_alignments()).then_some((Triangles::At(triangles.as_ptr().addr()), own))
    }
}

fn primitive(out: &mut Document, part: &MeshPart) -> Value {
    let count = part.positions.len();
    let mut accessor = |bytes: &[u8], purpose, mut json: Value| {
        json["bufferView"] = out.view(bytes, purpose).into();
        out.share("accessors", &json)
    };
    let of_vertices = |kind: &str, component: u32| json!({ "type": kind, "componentType": component, "count": count });
    let points = || part.positions.iter().copied().map(Vec3::from);
    let mut positions = of_vertices("VEC3", FLOAT);
    positions["min"] = json!(points().fold(Vec3::MAX, Vec3::min).to_array());
    positions["max"] = json!(points().fold(Vec3::MIN, Vec3::max).to_array());
    let mut attributes =
        json!({ "POSITION": accessor(cast_slice(&part.positions), Use::Vertices { stride: 12 }, positions) });
    let colours: Vec<_> = part
        .colours
        .iter()
        .map(|&[red, green, blue, _]| Colour([red, green, blue]).to_linear().map(|it| it as f32))
        .collect();
    for (name, kind, bytes) in [
        ("NORMAL", "VEC3", cast_slice(&part.normals)),
        ("TEXCOORD_0", "VEC2", cast_slice(&part.uvs)),
        ("COLOR_0", "VEC3", cast_slice::<_, u8>(&colours)),
    ] {
        if !bytes.is_empty() {
            attributes[name] =
                accessor(bytes, Use::Vertices { stride: bytes.len() / count }, of_vertices(kind, FLOAT)).into();
        }
    }
    let corners = part.triangles.as_flattened();
    let of_indices = |component: u32| json!({ "type": "SCALAR", "componentType": component, "count": corners.len() });
    let indices = match count < usize::from(u16::MAX) {
        true => {
            accessor(cast_slice(&Vec::from_iter(corners.iter().map(|it| *it as u16))), Use::Indices, of_indices(SHORT))
        }
        false => accessor(cast_slice(corners), Use::Indices, of_indices(INT)),
    };
    json!({ "attributes": attributes, "indices": indices })
}
