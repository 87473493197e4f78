//! Materials and their textures, as glTF.

use blockyard_level::{Alpha, AssetHash, Filter, Image, Material, MaterialId, Wrap};
use glam::DVec3;
use rustc_hash::FxHashMap;
use serde_json::{Value, json};

use crate::export::glb::document::{Document, Use};
use crate::export::surface::material_or_plain;
use crate::export::{ExportFormat, Source};
use crate::godot_names::without_hints;

#[derive(Default)]
pub(super) struct WrittenMaterials {
    materials: FxHashMap<(Option<MaterialId>, bool), usize>,
    images: FxHashMap<AssetHash, Option<usize>>,
}

impl WrittenMaterials {
    pub(super) fn of(&mut self, out: &mut Document, source: &Source, id: Option<MaterialId>, two_sided: bool) -> usize {
        if let Some(known) = self.materials.get(&(id, two_sided)) {
            return *known;
        }
        let material = material_or_plain(source.level.materials(), id);
        let name = if source.format == ExportFormat::GlbForGodot {
            without_hints(&material.name)
        } else {
            material.name.clone()
        };
        let mut json = json!({ "name": name, "doubleSided": two_sided, "pbrMetallicRoughness": {
            "baseColorFactor": DVec3::from(material.colour.to_linear()).extend(material.opacity).to_array(),
            "metallicFactor": material.metalness,
            "roughnessFactor": material.roughness,
        }});
        match material.alpha_mode() {
            Alpha::Ignored => {}
            Alpha::Blended => json["alphaMode"] = "BLEND".into(),
            Alpha::CutOut => (json["alphaMode"], json["alphaCutoff"]) = ("MASK".into(), material.cutoff.into()),
        }
        if let Some(texture) = self.texture(out, source, &material, &material.texture) {
            json["pbrMetallicRoughness"]["baseColorTexture"] = texture;
        }
        let (glow, image) =
            material.separate_glow().map_or((material.colour, &material.texture), |it| (it, &material.glow_texture));
        if material.glow > 0.0 && glow.0 != [0; 3] {
            json["emissiveFactor"] = json!(glow.to_linear().map(|part| part * material.glow.min(1.0)));
            self.texture(out, source, &material, image).into_iter().for_each(|it| json["emissiveTexture"] = it);
            if material.glow > 1.0 {
                json["extensions"][out.uses("KHR_materials_emissive_strength")] =
                    json!({ "emissiveStrength": material.glow });
            }
        }
        *self.materials.entry((id, two_sided)).or_insert(out.push("materials", &json))
    }

    fn texture(
        &mut self,
        out: &mut Document,
        source: &Source,
        material: &Material,
        image: &Option<Image>,
    ) -> Option<Value> {
        let image = image.as_ref()?;
        let number = (*self.images.entry(image.hash()).or_insert_with(|| {
            let (bytes, media_type) = source.pictures.file(image)?;
            let view = out.view(&bytes, Use::Other);
            Some(out.push("images", &json!({ "bufferView": view, "mimeType": media_type })))
        }))?;
        let [magnified, minified] = match material.filter {
            Filter::Smooth => [9729, 9987],
            Filter::Crisp => [9728, 9986],
            Filter::Unfiltered => [9728, 9728],
        };
        let [across, down] = [material.wrap_u, material.wrap_v].map(|wrap| match wrap {
            Wrap::Repeat => 10497,
            Wrap::Clamp => 33071,
            Wrap::Mirror => 33648,
        });
        let sampler = json!({ "magFilter": magnified, "minFilter": minified, "wrapS": across, "wrapT": down });
        let texture = json!({ "source": number, "sampler": out.share("samplers", &sampler) });
        Some(json!({ "index": out.share("textures", &texture) }))
    }
}
