//! What Quake's texture names, class names and keys stand for.

use std::collections::BTreeMap;

use blockyard_level::{Colour, Light, LightKind, MaterialId, Pose, round_length};
use glam::DVec3;

use super::parse::Face;
use super::units::to_metres;

/// Textures that only guide a map's compiler or its monsters.
const MARKINGS: [&str; 13] = [
    "antiportal",
    "areaportal",
    "botclip",
    "clip_mon",
    "clusterportal",
    "donotenter",
    "hint",
    "hintskip",
    "lightgrid",
    "monsterclip",
    "nodrawnonsolid",
    "nodrop",
    "origin",
];
/// Quake 2's flags for lava, slime and water.
const LIQUIDS: u32 = 8 | 16 | 32;

pub(super) struct Keys(pub(super) BTreeMap<String, String>);

/// What a brush is in the game.
#[derive(Clone, Copy)]
pub(super) struct Nature {
    /// Empty for an ordinary one.
    pub(super) name: &'static str,
    pub(super) rendered: bool,
    pub(super) collides: bool,
    pub(super) material: Option<MaterialId>,
}

impl Nature {
    pub(super) fn of_faces(faces: &[Face]) -> Self {
        let paths: Vec<_> = faces.iter().map(|face| face.texture.to_lowercase().replace('\\', "/")).collect();
        let names = || paths.iter().map(|path| (path.rsplit('/').next().unwrap_or_default(), path));
        let has = |words: &[&str]| names().any(|(name, _)| words.iter().any(|word| name.contains(word)));
        let is_clip = |name: &str| {
            name.strip_suffix("clip")
                .is_some_and(|start| ["", "player", "weap", "full_", "full", "metal"].contains(&start))
        };
        let is_marking = |name: &str| MARKINGS.contains(&name);
        // Later games keep skies in a folder, or number them, so that a skylight is not one.
        let is_sky = |(name, path): (&str, &String)| {
            let rest = name.strip_prefix("sky");
            path.contains("skies/") || rest.is_some_and(|rest| name == path || !rest.contains(char::is_alphabetic))
        };
        let is_liquid = |(name, path): (&str, &String)| name.starts_with(['*', '!']) || path.contains("liquids/");
        let has_liquid = names().any(is_liquid) || faces.iter().any(|face| face.contents & LIQUIDS != 0);
        let (name, rendered, collides, material) = match () {
            () if names().any(|(name, _)| matches!(name, "trigger" | "aaatrigger")) => ("Trigger", false, false, 0),
            () if names().any(|(name, _)| is_marking(name)) => ("Hint", false, false, 0),
            () if names().any(|(name, _)| is_clip(name)) || names().all(|(name, _)| name == "skip") => {
                ("Clip", false, true, 0)
            }
            () if names().any(is_sky) => ("Sky", false, true, 0),
            () if !has_liquid => ("", true, true, 0),
            () if has(&["lava"]) => ("Lava", true, false, 4),
            () if has(&["slime"]) => ("Slime", true, false, 7),
            () if has(&["tele"]) => ("Teleporter", true, false, 3),
            () => ("Water", true, false, 9),
        };
        Self { name, rendered, collides, material: MaterialId::new(material).ok() }
    }

    pub(super) fn within(self, class: &str) -> Self {
        match class {
            _ if class.starts_with("trigger_") || class == "func_areaportal" => {
                Self { rendered: false, collides: false, ..self }
            }
            _ if class.starts_with("func_door") || class.ends_with("illusionary") || class == "func_water" => {
                Self { collides: false, ..self }
            }
            _ => self,
        }
    }
}

impl Keys {
    pub(super) fn get(&self, key: &str) -> &str {
        self.0.get(key).map_or("", String::as_str)
    }

    fn numbers(&self, key: &str) -> Vec<f64> {
        self.get(key)
            .split_whitespace()
            .map_while(|word| word.parse().ok().filter(|it: &f64| it.is_finite()))
            .take(4)
            .collect()
    }

    /// `None` if it has an origin that is not three numbers.
    pub(super) fn origin(&self, units_per_metre: f64) -> Option<DVec3> {
        let origin =
            self.numbers("origin").first_chunk().map(|origin| to_metres(DVec3::from(*origin), units_per_metre));
        origin.or(self.get("origin").is_empty().then_some(DVec3::ZERO))
    }

    /// Quake's angles are from +X, and ours from −Z.
    pub(super) fn facing(&self) -> Pose {
        let (yaw, pitch) = match (&self.numbers("mangle")[..], &self.numbers("angles")[..], &self.numbers("angle")[..])
        {
            (&[yaw, pitch, ..], ..) if self.is_light() => (yaw, pitch),
            (&[pitch, yaw, ..], ..) | (_, &[pitch, yaw, ..], _) => (yaw, -pitch),
            (.., &[yaw, ..]) => (yaw, 0.0),
            _ => (0.0, 0.0),
        };
        let pitch = self.numbers("pitch").first().copied().unwrap_or(pitch);
        Pose::IDENTITY.with_degrees(DVec3::new(pitch % 360.0, yaw % 360.0 - 90.0, 0.0))
    }

    fn is_light(&self) -> bool {
        self.get("classname").starts_with("light")
    }

    /// A Quake light reaches as many units as its brightness.
    pub(super) fn light(&self, units_per_metre: f64) -> Option<Light> {
        let (own, packed) = (self.numbers("light"), self.numbers("_light"));
        let of_packed = packed.get(3).copied().or(packed.iter().copied().reduce(f64::max));
        let brightness = own.last().copied().or(of_packed).filter(|it| *it != 0.0).unwrap_or(300.0);
        let fading = self.numbers("wait").first().copied().filter(|wait| *wait > 0.0).unwrap_or(1.0);
        let range = (brightness / fading / units_per_metre).clamp(0.5, 50.0);
        let colour = [self.numbers("_color"), packed].into_iter().find_map(|parts| parts.first_chunk().copied());
        let colour = colour
            .map(|parts: [f64; 3]| parts.map(|part| part / if parts.iter().any(|it| *it > 1.0) { 255.0 } else { 1.0 }));
        let is_spot = self.numbers("mangle").len() >= 2 || self.get("classname") == "light_spot";
        let cone = self.numbers("_cone2").first().map(|half| 2.0 * half).or(self.numbers("angle").first().copied());
        (self.is_light() && brightness > 0.0).then(|| Light {
            kind: if is_spot { LightKind::Spot } else { LightKind::Point },
            colour: colour.map_or(Colour::WHITE, Colour::from_shares),
            intensity: (range.min(16.0).powi(2) * 2.5).round().max(1.0) / 100.0,
            range: round_length(range),
            angle: if is_spot { cone.map_or(40.0, |angle| angle.clamp(1.0, 170.0)) } else { Light::default().angle },
        })
    }
}
