//! An entity's keys, and where they say that it is and which way it faces.

use std::collections::BTreeMap;

use crate::{Entity, GameValue, Group, Pose, Properties, Tier};
use glam::{DMat3, DQuat, DVec3};

use super::units::to_metres;

/// Map units from a player's origin down to the feet, in the games before Doom 3.
pub const TO_FEET: f64 = 24.0;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Keys(pub BTreeMap<String, String>);

impl Keys {
    pub fn of(properties: Option<&Properties>) -> Self {
        Self(properties.into_iter().flatten().map(|(key, value)| (key.clone(), key_text(value))).collect())
    }

    pub fn set(&mut self, key: &str, value: impl Into<String>) {
        self.0.insert(key.into(), value.into());
    }

    pub fn get(&self, key: &str) -> &str {
        self.0.get(key).map_or("", String::as_str)
    }

    pub fn numbers(&self, key: &str) -> Vec<f64> {
        let words = self.get(key).split_whitespace();
        words.map_while(|word| word.parse().ok().filter(|it: &f64| it.abs() < 1e12)).take(9).collect()
    }

    pub fn number(&self, key: &str) -> Option<f64> {
        self.numbers(key).first().copied()
    }

    /// The games take zero for a key that is not set.
    pub fn number_or(&self, key: &str, usual: f64) -> f64 {
        self.number(key).filter(|it| *it != 0.0).unwrap_or(usual)
    }

    pub fn flags(&self) -> u32 {
        self.number_or("spawnflags", 0.0) as u32
    }

    /// Whether any of these spawn flags is set.
    pub fn has_flag(&self, flags: u32) -> bool {
        self.flags() & flags != 0
    }

    pub fn add_flag(&mut self, flag: u32) {
        self.set("spawnflags", (self.flags() | flag).to_string());
    }

    pub fn is_light(&self) -> bool {
        self.get("classname").starts_with("light")
    }

    /// `None` if it has an origin that is not three numbers.
    pub fn origin(&self, units_per_metre: f64) -> Option<DVec3> {
        let origin =
            self.numbers("origin").first_chunk().map(|origin| to_metres(DVec3::from(*origin), units_per_metre));
        origin.or(self.get("origin").is_empty().then_some(DVec3::ZERO))
    }

    /// Doom 3's matrix, whose rows are the entity's axes.
    pub fn rotation(&self) -> Option<DQuat> {
        let matrix = DMat3::from_cols_array(self.numbers("rotation").first_chunk()?);
        let up_to_y = DQuat::from_rotation_x(-std::f64::consts::FRAC_PI_2);
        let turn = ((matrix.determinant() - 1.0).abs() < 0.01).then(|| DQuat::from_mat3(&matrix).normalize())?;
        Some(up_to_y * turn * up_to_y.conjugate())
    }

    pub fn facing(&self) -> DQuat {
        if let Some(rotation) = self.rotation() {
            return rotation * facing(0.0, 0.0, 0.0);
        }
        let (angle, is_light) = (self.number("angle"), self.is_light());
        // A model's pitch is downward. A light's is upward, and in a `mangle` comes second.
        let (yaw, pitch, roll) = match (&self.numbers("mangle")[..], &self.numbers("angles")[..]) {
            (&[yaw, pitch, ..], _) if is_light => (yaw, pitch, 0.0),
            (_, &[pitch, yaw, ..]) if is_light => (angle.filter(|it| *it != 0.0).unwrap_or(yaw), pitch, 0.0),
            (&[pitch, yaw, ref roll @ ..], _) | (_, &[pitch, yaw, ref roll @ ..]) => {
                (yaw, -pitch, roll.first().copied().unwrap_or(0.0))
            }
            _ => (angle.unwrap_or(0.0), 0.0, 0.0),
        };
        match (yaw, self.number("pitch").filter(|it| is_light && *it != 0.0).unwrap_or(pitch)) {
            (-1.0, 0.0) => facing(0.0, 90.0, 0.0),
            (-2.0, 0.0) => facing(0.0, -90.0, 0.0),
            (yaw, pitch) => facing(yaw, pitch, roll),
        }
    }

    /// Whether its keys say which way a point entity faces. A lamp that shines all round has no way.
    pub(super) fn has_facing(&self) -> bool {
        let is_aimed = self.aims_at_target() && !self.get("target").is_empty();
        let class = self.get("classname");
        let has_way =
            !self.is_light() || self.0.contains_key("mangle") || matches!(class, "light_spot" | "light_environment");
        has_way && !is_aimed
    }

    /// Whether brushes with these keys move or push one way.
    pub fn has_direction(&self) -> bool {
        let class = self.get("classname");
        // Zero stands for none, and what rotates takes its angles for a first pose.
        let is_set = ["angle", "angles"].iter().any(|key| self.numbers(key).iter().any(|it| *it != 0.0));
        (is_set && !class.contains("rot")) || matches!(class, "func_door" | "func_button")
    }

    /// As [`Self::face`], for brushes.
    pub fn direct(&mut self, rotation: DQuat) {
        self.face(rotation);
        if self.get("angle") == "0" {
            self.set("angle", "360");
        }
    }

    /// Writes a turn in whichever keys it has for one.
    pub fn face(&mut self, rotation: DQuat) {
        let (ahead, right) = (rotation * DVec3::NEG_Z, rotation * DVec3::X);
        let pitch = ahead.y.atan2(ahead.x.hypot(ahead.z)).to_degrees();
        let is_upright = ahead.x.hypot(ahead.z) < 1e-7;
        let yaw = if is_upright { right.x.atan2(right.z) } else { (-ahead.z).atan2(ahead.x) }.to_degrees();
        let yaw = ((yaw * 1e4).round() / 1e4).rem_euclid(360.0);
        let level_right = facing(yaw, pitch, 0.0) * DVec3::X;
        let roll = level_right.cross(right).dot(ahead).atan2(level_right.dot(right)).to_degrees();
        let (has, is_level) = (|key| self.0.contains_key(key), pitch.abs() < 1e-4 && roll.abs() < 1e-4);
        let (key, value) = match () {
            () if self.is_light() && has("mangle") => ("mangle", key_numbers([yaw, pitch, 0.0])),
            () if self.is_light() => ("angles", key_numbers([pitch, yaw, 0.0])),
            () if has("mangle") => ("mangle", key_numbers([-pitch, yaw, roll])),
            () if has("angles") => ("angles", key_numbers([-pitch, yaw, roll])),
            () if is_upright => ("angle", if pitch > 0.0 { "-1" } else { "-2" }.into()),
            () if is_level => ("angle", key_number(yaw)),
            () => ("angles", key_numbers([-pitch, yaw, roll])),
        };
        // These would overrule it.
        self.0.remove("rotation");
        if self.is_light() {
            self.0.entry("pitch".into()).and_modify(|old| *old = key_number(pitch));
        }
        if key == "angles" {
            self.0.remove("angle");
        }
        self.set(key, value);
    }

    /// Whether it faces its target, where other entities fire theirs.
    pub fn aims_at_target(&self) -> bool {
        let class = self.get("classname");
        self.is_light()
            || class.starts_with("shooter_")
            || class.contains("intermission")
            || class == "misc_portal_camera"
    }

    /// The share that Quake's `alpha` or Half-Life's render mode leaves of its brushes' opacity.
    pub fn opacity(&self) -> f64 {
        let is_blended = matches!(self.get("rendermode"), "1" | "2" | "3" | "5");
        let amount = is_blended.then(|| self.number("renderamt").unwrap_or(0.0) / 255.0);
        amount.or(self.number("alpha").filter(|alpha| *alpha > 0.0)).unwrap_or(1.0).clamp(0.0, 1.0)
    }

    /// One of TrenchBroom's layers or groups, with its switches.
    pub fn container(&self, tier: Option<Tier>) -> Entity {
        let [hidden, locked, omitted] =
            ["_tb_layer_hidden", "_tb_layer_locked", "_tb_layer_omit_from_export"].map(|key| self.get(key) == "1");
        Entity { group: Some(Group { tier, omitted }), hidden, locked, ..Entity::empty() }
    }

    /// They stay text, as the games read them.
    pub fn into_properties(self) -> Option<Properties> {
        let own = self.0.into_iter().filter(|(key, _)| !key.starts_with("_tb_"));
        Some(Properties::from_iter(own.map(|(key, value)| (key, value.into())))).filter(|all| !all.is_empty())
    }
}

/// Quake's yaw is from +X, and ours from −Z. The pitch is upward.
pub fn facing(yaw: f64, pitch: f64, roll: f64) -> DQuat {
    Pose::IDENTITY.with_degrees(DVec3::new(pitch % 360.0, yaw % 360.0 - 90.0, -roll % 360.0 + 0.0)).rotation
}

pub fn facing_along(way: DVec3) -> DQuat {
    facing((-way.z).atan2(way.x).to_degrees(), way.y.atan2(way.x.hypot(way.z)).to_degrees(), 0.0)
}

pub(super) fn is_same_turn(one: DQuat, other: DQuat) -> bool {
    [DVec3::X, DVec3::Z].iter().all(|axis| (one * *axis).abs_diff_eq(other * *axis, 1e-5))
}

/// Whether players appear at entities of this class, whose origin in a level is at the feet.
pub fn is_start(class: &str) -> bool {
    matches!(class, "info_player_start" | "info_player_deathmatch" | "info_player_coop")
}

/// To four decimals.
pub fn key_number(number: f64) -> String {
    ((number * 1e4).round() / 1e4 + 0.0).to_string()
}

pub fn key_numbers<const N: usize>(numbers: [f64; N]) -> String {
    numbers.map(key_number).join(" ")
}

/// A value as the games read it: a switch is 1 or 0, and a list has spaces.
pub fn key_text(value: &GameValue) -> String {
    match value {
        GameValue::String(text) => text.clone(),
        GameValue::Bool(on) => u8::from(*on).to_string(),
        GameValue::Array(items) if items.iter().all(|it| !it.is_array() && !it.is_object()) => {
            Vec::from_iter(items.iter().map(key_text)).join(" ")
        }
        other => other.to_string(),
    }
}
