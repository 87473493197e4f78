//! The part of glTF's JSON that is read. Anything else in a file is ignored, so it cannot stop an import.

use std::collections::BTreeMap;
use std::fmt;

use blockyard_level::{Outcome, Refusal, refuse};
use glam::{DAffine2, DVec2};
use serde::de::{DeserializeOwned, IgnoredAny};
use serde::{Deserialize, Deserializer};
use serde_json::Value;
use serde_json::value::RawValue;

use crate::error::json_cause;

pub(super) const ONLY_EXTRAS_OF_NODES: &str = "Only the extras of nodes are kept.";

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
        scene: Option<Whole>,
        scenes: Vec<Scene>,
        nodes: Vec<Fallible<Node>>,
        meshes: Vec<Mesh>,
        skins: Vec<Fallible<Skin>>,
        cameras: Vec<Fallible<Camera>>,
        accessors: Vec<Accessor>,
        buffer_views: Vec<BufferView>,
        buffers: Vec<Buffer>,
        materials: Vec<Fallible<Material>>,
        textures: Vec<Fallible<Texture>>,
        images: Vec<Fallible<Image>>,
        animations: Vec<IgnoredAny>,
        samplers: Vec<Fallible<Sampler>>,
        extras: Option<IgnoredAny>,
    }
    Header { asset: About, }
    About { version: String, generator: String,
        copyright: Option<Value>,
        extras: Option<Value>, }
    RootExtensions { #[serde(rename = "KHR_lights_punctual")] punctual: Lights, }
    Lights { lights: Vec<Fallible<Light>>, }
    Light { #[serde(rename = "type")] kind: String, color: Option<[f64; 3]>, intensity: Option<f64>, range: Option<f64>, spot: Spot, }
    Spot { outer_cone_angle: Option<f64>, }
    Scene { nodes: Vec<Whole>, extras: Option<IgnoredAny>, }
    Node {
        name: String,
        children: Vec<Whole>,
        matrix: Option<Box<[f64; 16]>>,
        translation: [f64; 3],
        rotation: Option<[f64; 4]>,
        scale: Option<[f64; 3]>,
        mesh: Option<Whole>,
        skin: Option<Whole>,
        camera: Option<Whole>,
        extensions: NodeExtensions,
        extras: Option<Box<RawValue>>,
        weights: Vec<f64>,
    }
    NodeExtensions {
        #[serde(rename = "KHR_lights_punctual")] punctual: NodeLight,
        #[serde(rename = "KHR_node_visibility")] visibility: Visibility,
        #[serde(rename = "EXT_mesh_gpu_instancing")] instancing: Instancing,
    }
    NodeLight { light: Option<Whole>, }
    Mesh { name: String, primitives: Vec<Primitive>, weights: Vec<f64>, extras: Option<IgnoredAny>, }
    Primitive {
        attributes: BTreeMap<String, Whole>,
        indices: Option<Whole>,
        material: Option<Whole>,
        mode: Option<Whole>,
        targets: Vec<BTreeMap<String, Whole>>,
        extensions: PrimitiveExtensions,
        extras: Option<IgnoredAny>,
    }
    Skin { inverse_bind_matrices: Option<Whole>, joints: Vec<Whole>, }
    Camera { perspective: Option<Perspective>, }
    Perspective { yfov: f64, }
    Accessor {
        buffer_view: Option<Whole>,
        byte_offset: Whole,
        component_type: Whole,
        normalized: bool,
        count: Whole,
        #[serde(rename = "type")] kind: String,
        sparse: Option<Box<Sparse>>,
    }
    Sparse { count: Whole, indices: SparseList, values: SparseList, }
    SparseList { buffer_view: Whole, byte_offset: Whole, component_type: Whole, }
    BufferView {
        buffer: Whole,
        byte_offset: Whole,
        byte_length: Whole,
        byte_stride: Option<Whole>,
        extensions: ViewExtensions,
    }
    Buffer { uri: Option<String>, byte_length: Whole, }
    Material {
        name: String,
        pbr_metallic_roughness: Metallic,
        emissive_factor: [f64; 3],
        emissive_texture: Option<TextureUse>,
        normal_texture: Option<IgnoredAny>,
        alpha_mode: Option<String>,
        double_sided: bool,
        extensions: MaterialExtensions,
        occlusion_texture: Option<IgnoredAny>,
        alpha_cutoff: Option<f64>,
        extras: Option<IgnoredAny>,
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
        #[serde(rename = "KHR_materials_transmission")] transmission: Transmission,
    }
    Unlit {}
    Specular { diffuse_factor: Option<[f64; 4]>, diffuse_texture: Option<TextureUse>, }
    Emissive { emissive_strength: Option<f64>, }
    TextureUse { index: Whole, tex_coord: Whole, extensions: TextureUseExtensions, }
    TextureUseExtensions { #[serde(rename = "KHR_texture_transform")] transform: Transform, }
    Transform { offset: [f64; 2], rotation: f64, scale: Option<[f64; 2]>, tex_coord: Option<Whole>, }
    Texture { source: Option<Whole>, extensions: TextureExtensions, sampler: Option<Whole>, }
    TextureExtensions { #[serde(rename = "EXT_texture_webp")] webp: Source, }
    Visibility { visible: Option<bool>, }
    Instancing { attributes: BTreeMap<String, Whole>, }
    PrimitiveExtensions { #[serde(rename = "KHR_draco_mesh_compression")] draco: Option<Box<Draco>>, }
    Draco { buffer_view: Whole, attributes: BTreeMap<String, Whole>, }
    ViewExtensions {
        #[serde(rename = "EXT_meshopt_compression")] early_meshopt: Option<Box<Meshopt>>,
        #[serde(rename = "KHR_meshopt_compression")] meshopt: Option<Box<Meshopt>>,
    }
    Meshopt {
        buffer: Whole,
        byte_offset: Whole,
        byte_length: Whole,
        byte_stride: Whole,
        count: Whole,
        mode: String,
        filter: String,
    }
    Transmission { transmission_factor: f64, }
    Sampler { mag_filter: Whole, min_filter: Whole, wrap_s: Whole, wrap_t: Whole, }
    Source { source: Option<Whole>, }
    Image { uri: Option<String>, buffer_view: Option<Whole>, }
}

/// What our own exporter writes under `extras.blockyard`.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Marks {
    pub(super) player_start: bool,
    pub(super) team: String,
    pub(super) rendered: Option<bool>,
    pub(super) collides: Option<bool>,
    pub(super) name: Option<String>,
    pub(super) intensity: Option<f64>,
}

/// An index, a size or a code. It may be written as `3.0`, and any other number is out of every range.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Whole(pub(super) u64);

impl<'de> Deserialize<'de> for Whole {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        f64::deserialize(input).map(|it| Self(if it >= 0.0 && it.fract() == 0.0 { it as u64 } else { u64::MAX }))
    }
}

impl Whole {
    pub(super) fn index(self) -> usize {
        usize::try_from(self.0).unwrap_or(usize::MAX)
    }
}

impl fmt::Display for Whole {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        if self.0 == u64::MAX { out.write_str("?") } else { self.0.fmt(out) }
    }
}

/// An object whose flaws cost only itself.
pub(super) struct Fallible<T>(Result<Box<T>, String>);

impl<'de, T: DeserializeOwned> Deserialize<'de> for Fallible<T> {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        <&RawValue>::deserialize(input).map(|json| Self(serde_json::from_str(json.get()).map_err(|it| json_cause(&it))))
    }
}

/// The item that an index in the file names.
pub(super) fn item<'a, T>(list: &'a [T], index: Whole, noun: &str) -> Outcome<&'a T> {
    list.get(index.index()).ok_or_else(|| Refusal(format!("It refers to {noun} {index}, which is out of range.")))
}

pub(super) fn sound_item<'a, T>(list: &'a [Fallible<T>], index: Whole, noun: &str) -> Outcome<&'a T> {
    item(list, index, noun)?.0.as_deref().map_err(|cause| Refusal(format!("In {noun} {index}: {cause}.")))
}

pub(super) fn sound_items<T>(list: &[Fallible<T>]) -> impl Iterator<Item = &T> {
    list.iter().filter_map(|it| it.0.as_deref().ok())
}

impl Primitive {
    /// As the file declares. Points and lines have none.
    pub(super) fn triangle_count(&self, root: &Root) -> Outcome<u64> {
        let Some(&positions) = self.attributes.get("POSITION") else { return Ok(0) };
        let corners = item(&root.accessors, self.indices.unwrap_or(positions), "accessor")?.count.0;
        Ok(match self.mode.unwrap_or(Whole(4)) {
            Whole(0..=3) => 0,
            Whole(4) => corners / 3,
            Whole(5 | 6) => corners.saturating_sub(2),
            mode => refuse!("Primitive mode {mode} is not one of glTF's."),
        })
    }
}

impl Material {
    pub(super) fn colour_texture(&self) -> Option<&TextureUse> {
        let of_specular = self.extensions.specular.as_ref().and_then(|it| it.diffuse_texture.as_ref());
        self.pbr_metallic_roughness.base_color_texture.as_ref().or(of_specular)
    }

    /// The one whose coordinates and sampler are kept.
    pub(super) fn main_texture(&self) -> Option<&TextureUse> {
        self.colour_texture().or(self.emissive_texture.as_ref())
    }
}

impl TextureUse {
    /// Its set of coordinates, and what is done to them.
    pub(super) fn mapping(&self) -> (Whole, DAffine2) {
        let Transform { offset, rotation, scale, tex_coord } = self.extensions.transform;
        let scale = scale.map_or(DVec2::ONE, DVec2::from);
        // It scales, then turns, then moves.
        (tex_coord.unwrap_or(self.tex_coord), DAffine2::from_scale_angle_translation(scale, -rotation, offset.into()))
    }
}
