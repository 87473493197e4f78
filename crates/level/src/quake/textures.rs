//! What a face's texture and flags mean to the compilers of Quake 1 to 3, Half-Life and Doom 3.

use crate::{Alpha, Colour, Material};

/// What a material is in a map.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct MapTexture {
    pub name: String,
    /// The contents, surface flags and value that Quake 2 and 3 write after a face.
    pub flags: Option<[i64; 3]>,
}

/// What a face makes of its brush.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Contents {
    Solid,
    /// These two collide, and are not drawn.
    Clip,
    Sky,
    /// It only hides its own face, and a brush of nothing else collides.
    Caulk,
    /// These two are drawn, and can be walked through.
    Liquid(Liquid),
    Mist,
    /// These two are nothing to a player, and count only where no other face does.
    Trigger,
    Hint,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Liquid {
    Water,
    Slime,
    Lava,
    Teleporter,
}

/// Quake 2's flags of contents, and of surfaces.
mod flag {
    pub(super) const SOLID_OR_WINDOW: u32 = 1 | 2;
    pub(super) const AUX_OR_MIST: u32 = 4 | 64;
    pub(super) const LAVA: u32 = 8;
    pub(super) const SLIME: u32 = 16;
    pub(super) const WATER: u32 = 32;
    pub(super) const PLAYER_CLIP: u32 = 1 << 16;
    /// Area portals, monster clips and origins.
    pub(super) const NOT_FOR_PLAYERS: u32 = 1 << 15 | 1 << 17 | 1 << 24;

    pub(super) const SKY: u32 = 4;
    pub(super) const THIRD_OPAQUE: u32 = 16;
    pub(super) const TWO_THIRDS_OPAQUE: u32 = 32;
    pub(super) const NO_DRAW: u32 = 128;
    pub(super) const HINT_OR_SKIP: u32 = 256 | 512;
}

/// Textures that only guide a map's compiler or its monsters.
const HINTS: &str = "aasobstacle aassolid antiportal areaportal botclip boundingbox clip_mon clipmonster clusterportal \
    contentempty donotenter hint hintlocal hintskip ik_clip ladder lightgrid missileclip monster_clip monsterclip \
    moveable_clip nodrawnonsolid nodrop origin shadow shadow2 splitface subtlehint visportal";
/// Those among them that are ordinary textures outside a game's folder of tools.
const ALSO_ORDINARY: &str = "ladder shadow shadow2";
const CLIPS: &str = "clip clipbevel clipbevelbrush cliphull1 cliphull2 cliphull3 full_clip fullclip ladderclip metalclip \
    player_clip playerclip weapclip";
/// The same in a folder of tools.
const TOOL_CLIPS: &str = "collision cushion invisible metalinvisible slick";
const CAULKS: &str = "bevel bevelhint caulk caulkshadow nodraw_solid nodrawsolid null solidhint";
/// Plain words, which name a tool only in a folder that may hold tools, or in none.
const PLAIN_WORDS: &str = "bevel clip hint null origin skip trigger";
const TOOL_FOLDERS: &str = "dev special tool tools util utility utils";
const TRIGGERS: &str = "aaatrigger trigger trigmulti trigonce";
/// Quake 2 keeps the contents of these in the textures, which a map does not hold.
const QUAKE_2_LIQUIDS: &str = "awater bluwter brlava brwater lava mudwater sewer slime tlava water";

/// One face, as its material is looked up.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Surface {
    /// In lower case, as the games compare them.
    pub path: String,
    pub contents: Contents,
    /// In hundredths.
    pub opacity: u8,
}

impl Surface {
    pub fn of(texture: &str, [contents, surface]: [u32; 2]) -> Self {
        let (face, path) = (Flags { contents, surface }, texture.to_lowercase().replace('\\', "/"));
        let (folder, name) = path.rsplit_once('/').unwrap_or(("", &path));
        let by_name = contents_by_name(folder.rsplit('/').next().unwrap_or_default(), name);
        let is_hidden_liquid = ["skip", "caulk"].iter().any(|end| name.ends_with(end)) || name == "contentwater";
        let opacity = match by_name {
            _ if face.surface & (flag::NO_DRAW | flag::SKY | flag::HINT_OR_SKIP) != 0 => 0,
            Contents::Clip | Contents::Sky | Contents::Caulk | Contents::Hint => 0,
            // In the older games it is an ordinary texture, which only its entity hides.
            Contents::Trigger if !folder.is_empty() => 0,
            Contents::Liquid(_) if is_hidden_liquid => 0,
            _ if face.surface & flag::THIRD_OPAQUE != 0 => 33,
            _ if face.surface & flag::TWO_THIRDS_OPAQUE != 0 => 66,
            Contents::Liquid(Liquid::Water | Liquid::Slime) => 60,
            _ => 100,
        };
        Self { contents: contents_by_flags(&face, by_name), path, opacity }
    }

    /// Each name has a colour of its own, until its picture is known.
    pub fn material(&self, texture: MapTexture) -> Material {
        let [hue, shade, tint, _] =
            crc32fast::hash(self.path.as_bytes()).to_le_bytes().map(|byte| f64::from(byte) / 255.0);
        let own =
            |third: f64| 0.5 + 0.2 * shade + (0.05 + 0.06 * tint) * (std::f64::consts::TAU * (hue + third / 3.0)).cos();
        let (colour, glow) = match self.contents {
            Contents::Liquid(Liquid::Water) => (Colour::from_hex(0x5585C4), 0.0),
            Contents::Liquid(Liquid::Slime) => (Colour::from_hex(0x74A05A), 0.0),
            Contents::Liquid(Liquid::Lava) => (Colour::from_hex(0xE0603C), 0.6),
            Contents::Liquid(Liquid::Teleporter) => (Colour::from_hex(0x50545B), 0.0),
            Contents::Sky => (Colour::from_hex(0x73BFFF), 0.0),
            Contents::Clip => (Colour::from_hex(0xC678DD), 0.0),
            Contents::Trigger => (Colour::from_hex(0xF0A030), 0.0),
            _ => (Colour::from_shares([0.0, 1.0, 2.0].map(own)), 0.0),
        };
        let is_fence = texture.name.starts_with('{') && self.opacity == 100;
        let alpha = if is_fence { Alpha::CutOut } else { Alpha::Ignored };
        Material {
            name: texture.name.clone(),
            in_maps: Some(texture),
            colour,
            glow,
            opacity: f64::from(self.opacity) / 100.0,
            alpha,
            ..Material::default()
        }
    }
}

fn contents_by_name(folder: &str, name: &str) -> Contents {
    let is_in = |list: &str, name: &str| list.split(' ').any(|word| word == name);
    let is_tool = matches!(folder, "common" | "editor" | "system");
    let is_quake_2 = is_folder_of_quake_2(folder);
    let is_liquid = name.starts_with(['*', '!'])
        || folder == "liquids"
        || matches!(name, "contentwater" | "watercaulk" | "slimecaulk" | "lavacaulk")
        || (is_quake_2 && is_in(QUAKE_2_LIQUIDS, name.trim_end_matches(|it: char| it.is_ascii_digit() || it == '_')));
    // Later games keep skies in a folder, or number them, so that a skylight is not one.
    let is_sky = name.strip_prefix("sky").is_some_and(|rest| folder.is_empty() || !rest.contains(char::is_alphabetic));
    let may_hold_tools = folder.is_empty() || is_tool || is_quake_2 || is_in(TOOL_FOLDERS, folder);
    match name {
        _ if is_in(PLAIN_WORDS, name) && !may_hold_tools => Contents::Solid,
        _ if is_in(TRIGGERS, name) => Contents::Trigger,
        _ if is_in(HINTS, name) && (is_tool || !is_in(ALSO_ORDINARY, name)) => Contents::Hint,
        "skip" | "nodraw" if is_tool || is_quake_2 => Contents::Hint,
        "skip" | "nodraw" => Contents::Caulk,
        _ if is_in(CAULKS, name) => Contents::Caulk,
        _ if is_in(CLIPS, name) || (is_tool && is_in(TOOL_CLIPS, name)) => Contents::Clip,
        _ if is_sky || folder == "skies" => Contents::Sky,
        _ if is_liquid && name.contains("lava") => Contents::Liquid(Liquid::Lava),
        _ if is_liquid && (name.contains("slime") || name.contains("sewer")) => Contents::Liquid(Liquid::Slime),
        _ if is_liquid && name.contains("tele") => Contents::Liquid(Liquid::Teleporter),
        _ if is_liquid => Contents::Liquid(Liquid::Water),
        _ if name.starts_with('@') || (matches!(folder, "sfx" | "fogs") && name.contains("fog")) => Contents::Mist,
        _ => Contents::Solid,
    }
}

struct Flags {
    contents: u32,
    surface: u32,
}

fn contents_by_flags(face: &Flags, by_name: Contents) -> Contents {
    let has = |flags: u32| face.contents & flags != 0;
    match by_name {
        _ if face.surface & flag::HINT_OR_SKIP != 0 => Contents::Hint,
        Contents::Liquid(_) | Contents::Hint if has(flag::SOLID_OR_WINDOW) && !has(flag::NOT_FOR_PLAYERS) => {
            Contents::Solid
        }
        _ if has(flag::PLAYER_CLIP) => Contents::Clip,
        _ if has(flag::LAVA) => Contents::Liquid(Liquid::Lava),
        _ if has(flag::SLIME) => Contents::Liquid(Liquid::Slime),
        _ if has(flag::WATER) => Contents::Liquid(Liquid::Water),
        _ if has(flag::SOLID_OR_WINDOW) => by_name,
        _ if has(flag::AUX_OR_MIST) => Contents::Mist,
        _ if has(flag::NOT_FOR_PLAYERS) => Contents::Hint,
        Contents::Solid if face.surface & flag::SKY != 0 => Contents::Sky,
        _ => by_name,
    }
}

/// Such as `e1u1`.
pub fn is_folder_of_quake_2(folder: &str) -> bool {
    matches!(folder.as_bytes(), [b'e', b'0'..=b'9', b'u', b'0'..=b'9'])
}

impl MapTexture {
    /// Its flags of contents and of surface. Those of Quake 3 mean other things, and it goes by its shaders instead.
    pub fn telling_flags(&self, is_quake_3: bool) -> [u32; 2] {
        let flags = self.flags.filter(|_| !is_quake_3 || self.name.split('/').any(is_folder_of_quake_2));
        flags.map_or([0; 2], |[contents, surface, _]| [contents as u32, surface as u32])
    }
}
