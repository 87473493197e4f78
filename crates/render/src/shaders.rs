//! Puts shaders together from their files, with only the features that a level uses.

/// A branch that is never taken still costs a weak GPU dearly, so these are constants in the shaders.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(crate) struct Features {
    /// Shadows, ambient occlusion and multisampling.
    pub(crate) full_quality: bool,
    /// Whether surfaces get their colours, and not only their places.
    pub(crate) lit: bool,
    /// Imported meshes and terrain, whose normals and colours change across a triangle.
    pub(crate) round: bool,
    /// Some material is not matt.
    pub(crate) gloss: bool,
    pub(crate) textures: bool,
    pub(crate) lamps: bool,
    pub(crate) spots: bool,
    pub(crate) probes: bool,
    pub(crate) sliced: bool,
}

impl Features {
    /// Whether a face is one colour under its lines, which its corners can then work out.
    pub(crate) fn is_by_face(self) -> bool {
        !(self.full_quality || self.round || self.gloss || self.textures || self.lamps)
    }

    pub(crate) fn samples(self) -> u32 {
        if self.full_quality { 4 } else { 1 }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Shader {
    /// Bodies from vertex buffers.
    Solid,
    /// The same surfaces for plain blocks.
    Blocks,
    Picture,
    Floor,
    Backdrop,
    Occlusion,
    Outline,
}

impl Shader {
    pub(crate) fn draws_bodies(self) -> bool {
        matches!(self, Self::Solid | Self::Blocks | Self::Picture | Self::Floor)
    }

    pub(crate) fn source(self, features: Features) -> String {
        const BODIES: &str = include_str!("shaders/bodies.wgsl");
        const LIGHT: &str = include_str!("shaders/light.wgsl");
        const LAMPS: &str = include_str!("shaders/lamps.wgsl");
        const MATERIALS: &str = include_str!("shaders/materials.wgsl");
        const INSIDE: &str = include_str!("shaders/inside.wgsl");
        const SOLID: &str = concat!(include_str!("shaders/solid.wgsl"), include_str!("shaders/shading.wgsl"));
        let files: &[&str] = match self {
            Self::Solid => &[BODIES, LIGHT, LAMPS, MATERIALS, SOLID, INSIDE, include_str!("shaders/alpha.wgsl")],
            Self::Blocks => &[BODIES, LIGHT, LAMPS, MATERIALS, SOLID, INSIDE, include_str!("shaders/blocks.wgsl")],
            Self::Picture => &[BODIES, include_str!("shaders/picture.wgsl")],
            Self::Floor => &[BODIES, include_str!("shaders/floor.wgsl")],
            Self::Backdrop => &[LIGHT, include_str!("shaders/backdrop.wgsl")],
            Self::Occlusion => &[include_str!("shaders/occlusion.wgsl")],
            Self::Outline => &[include_str!("shaders/outline.wgsl")],
        };
        let constants = [
            ("BLOCKS", self == Self::Blocks),
            ("FULL_QUALITY", features.full_quality),
            ("LIT", features.lit),
            ("ROUND", features.round),
            ("BY_FACE", features.is_by_face()),
            ("GLOSS", features.gloss),
            ("SPOTS", features.spots),
            ("TEXTURES", features.textures),
            ("LAMPS", features.lamps),
            ("PROBES", features.probes),
        ];
        let constants = constants.map(|(name, value)| format!("const {name} = {value};\n"));
        // A discard in a shader's text costs the early depth test, even where it is never reached.
        let discard = if features.sliced { "if beyond_slice(position) > 0.0 { discard; }" } else { "" };
        let cut_away = format!("fn cut_away(position: vec3f) {{ {discard} }}\n");
        constants.concat() + include_str!("shaders/common.wgsl") + &cut_away + &files.concat()
    }
}
