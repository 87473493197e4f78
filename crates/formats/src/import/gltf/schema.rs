//! The part of glTF's JSON that is read. Anything else in a file is ignored, so it cannot stop an import.

use std::collections::BTreeMap;

use blockyard_level::{Outcome, Refusal};
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::value::RawValue;

macro_rules! objects {
    ($($name:ident { $($(#[$attribute:meta])* $field:ident: $kind:ty,)* })*) => {$(
        #[derive(Default, Deserialize)]
        #[serde(default, rename_all = "camelCase")]
        pub(super) struct $name {
            $($(#[$attribute])* pub(super) $field: $kind,)*
        }
    )*};
}

objects! {
    Root {
        asset: About,
        extensions_used: Vec<String>,
        extensions_required: Vec<String>,
        extensions: RootExtensions,
        scene: Option<usize>,
        scenes: Vec<Scene>,
        nodes: Vec<Node>,
        meshes: Vec<Mesh>,
        skins: Vec<Skin>,
        cameras: Vec<Camera>,
        accessors: Vec<Accessor>,
        buffer_views: Vec<BufferView>,
        buffers: Vec<Buffer>,
        materials: Vec<Material>,
        textures: Vec<Texture>,
        images: Vec<Image>,
        animations: Vec<IgnoredAny>,
    }
    Header { asset: About, }
    About { version: String, }
    RootExtensions { #[serde(rename = "KHR_lights_punctual")] punctual: Lights, }
    Lights { lights: Vec<Light>, }
    Light { #[serde(rename = "type")] kind: String, color: Option<[f64; 3]>, intensity: Option<f64>, range: Option<f64>, spot: Spot, }
    Spot { outer_cone_angle: Option<f64>, }
    Scene { nodes: Vec<usize>, }
    Node {
        name: String,
        children: Vec<usize>,
        matrix: Option<Box<[f64; 16]>>,
        translation: [f64; 3],
        rotation: Option<[f64; 4]>,
        scale: Option<[f64; 3]>,
        mesh: Option<usize>,
        skin: Option<usize>,
        camera: Option<usize>,
        extensions: NodeExtensions,
        extras: Option<Box<RawValue>>,
    }
    NodeExtensions { #[serde(rename = "KHR_lights_punctual")] punctual: NodeLight, }
    NodeLight { light: Option<usize>, }
    Mesh { name: String, primitives: Vec<Primitive>, }
    Primitive { attributes: BTreeMap<String, usize>, indices: Option<usize>, material: Option<usize>, mode: Option<u32>, targets: Vec<IgnoredAny>, }
    Skin { inverse_bind_matrices: Option<usize>, joints: Vec<usize>, }
    Camera { perspective: Option<Perspective>, }
    Perspective { yfov: f64, }
    Accessor {
        buffer_view: Option<usize>,
        byte_offset: u64,
        component_type: u32,
        normalized: bool,
        count: u64,
        #[serde(rename = "type")] kind: String,
        sparse: Option<Box<Sparse>>,
    }
    Sparse { count: u64, indices: SparseList, values: SparseList, }
    SparseList { buffer_view: usize, byte_offset: u64, component_type: u32, }
    BufferView { buffer: usize, byte_offset: u64, byte_length: u64, byte_stride: Option<u64>, }
    Buffer { uri: Option<String>, byte_length: u64, }
    Material {
        name: String,
        pbr_metallic_roughness: Metallic,
        emissive_factor: [f64; 3],
        emissive_texture: Option<TextureUse>,
        normal_texture: Option<IgnoredAny>,
        alpha_mode: Option<String>,
        double_sided: bool,
        extensions: MaterialExtensions,
    }
    Metallic {
        base_color_factor: Option<[f64; 4]>,
        base_color_texture: Option<TextureUse>,
        metallic_factor: Option<f64>,
        roughness_factor: Option<f64>,
        metallic_roughness_texture: Option<IgnoredAny>,
    }
    MaterialExtensions {
        #[serde(rename = "KHR_materials_pbrSpecularGlossiness")] specular: Option<Specular>,
        #[serde(rename = "KHR_materials_emissive_strength")] emissive: Emissive,
        #[serde(rename = "KHR_materials_unlit")] unlit: Option<Unlit>,
    }
    Unlit {}
    Specular { diffuse_factor: Option<[f64; 4]>, diffuse_texture: Option<TextureUse>, }
    Emissive { emissive_strength: Option<f64>, }
    TextureUse { index: usize, tex_coord: u32, extensions: TextureUseExtensions, }
    TextureUseExtensions { #[serde(rename = "KHR_texture_transform")] transform: Transform, }
    Transform { offset: [f64; 2], rotation: f64, scale: Option<[f64; 2]>, tex_coord: Option<u32>, }
    Texture { source: Option<usize>, extensions: TextureExtensions, }
    TextureExtensions { #[serde(rename = "EXT_texture_webp")] webp: Source, }
    Source { source: Option<usize>, }
    Image { uri: Option<String>, buffer_view: Option<usize>, }
}

/// What our own exporter writes under `extras.blockyard`.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Marks {
    pub(super) player_start: bool,
    pub(super) rendered: Option<bool>,
    pub(super) collides: Option<bool>,
}

/// The item that an index in the file names.
pub(super) fn item<'a, T>(list: &'a [T], index: usize, noun: &str) -> Outcome<&'a T> {
    list.get(index).ok_or_else(|| Refusal(format!("It refers to {noun} {index}, which is out of range.")))
}

impl Material {
    pub(super) fn colour_texture(&self) -> Option<&TextureUse> {
        let of_specular = self.extensions.specular.as_ref().and_then(|it| it.diffuse_texture.as_ref());
        self.pbr_metallic_roughness.base_color_texture.as_ref().or(of_specular)
    }
}
