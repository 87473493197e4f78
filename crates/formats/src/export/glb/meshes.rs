//! A body's triangles and materials, as glTF.

use blockyard_geometry::{Body, Role};
use blockyard_level::{AssetHash, Colour, EntityId, Image, MaterialId, Materials, MeshPart, Outcome, Progress};
use bytemuck::cast_slice;
use glam::{DVec3, Vec3};
use rustc_hash::FxHashMap;
use serde_json::{Value, json};

use crate::export::Source;
use crate::export::glb::document::{Document, Use};
use crate::export::surface::material_or_plain;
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

#[derive(Default)]
pub(super) struct Meshes {
    written: FxHashMap<Key, Option<usize>>,
    materials: FxHashMap<(Option<MaterialId>, bool), usize>,
    textures: FxHashMap<AssetHash, usize>,
}

impl Meshes {
    /// `None` for a body with no triangles.
    pub(super) async fn of(
        &mut self,
        out: &mut Document,
        source: &Source,
        (id, body): (EntityId, &Body),
        progress: &Progress,
    ) -> Outcome<Option<usize>> {
        let materials = source.level.materials();
        let key = Self::key_of(body, materials);
        if let Some(known) = key.as_ref().and_then(|key| self.written.get(key)) {
            return Ok(*known);
        }
        let mut primitives = Vec::new();
        for (material, part) in source.parts_of(id, body) {
            let mut primitive = primitive(out, &part);
            primitive["material"] = self.material(out, materials, material, part.two_sided).into();
            primitives.push(primitive);
            if part.triangles.len() > STRIDE {
                out.check_size()?;
                progress.advance(0.0).await;
            }
        }
        let mesh = (!primitives.is_empty()).then(|| out.share("meshes", &json!({ "primitives": primitives })));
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
        let is_textured = own.iter().flatten().any(|id| materials.get(*id).is_some_and(|it| it.texture.is_some()));
        (!is_textured).then_some((Triangles::At(triangles.as_ptr().addr()), own))
    }

    fn material(
        &mut self,
        out: &mut Document,
        materials: &Materials,
        id: Option<MaterialId>,
        two_sided: bool,
    ) -> usize {
        if let Some(known) = self.materials.get(&(id, two_sided)) {
            return *known;
        }
        let material = material_or_plain(materials, id);
        let colour = DVec3::from(material.colour.to_linear());
        let mut json = json!({ "name": material.name, "doubleSided": two_sided, "pbrMetallicRoughness": {
            "baseColorFactor": colour.extend(1.0).to_array(), "metallicFactor": material.metalness, "roughnessFactor": material.roughness,
        }});
        let texture = material.texture.as_ref().map(|image| json!({ "index": self.texture(out, image) }));
        if material.glow > 0.0 && colour != DVec3::ZERO {
            json["emissiveFactor"] = json!((colour * material.glow.min(1.0)).to_array());
            texture.iter().for_each(|texture| json["emissiveTexture"] = texture.clone());
            if material.glow > 1.0 {
                json["extensions"][out.uses("KHR_materials_emissive_strength", false)] =
                    json!({ "emissiveStrength": material.glow });
            }
        }
        texture.into_iter().for_each(|texture| json["pbrMetallicRoughness"]["baseColorTexture"] = texture);
        *self.materials.entry((id, two_sided)).or_insert(out.push("materials", &json))
    }

    fn texture(&mut self, out: &mut Document, image: &Image) -> usize {
        *self.textures.entry(image.hash()).or_insert_with(|| {
            let view = out.view(&image.unoriented_bytes(), Use::Image);
            let source =
                json!({ "source": out.push("images", &json!({ "bufferView": view, "mimeType": image.media_type() })) });
            let texture = match image.media_type() {
                "image/webp" => json!({ "extensions": { out.uses("EXT_texture_webp", true): source } }),
                _ => source,
            };
            out.push("textures", &texture)
        })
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
