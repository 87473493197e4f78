//! An entity's keys, and where they say that it is and which way it faces.

use std::collections::BTreeMap;

use blockyard_level::{Entity, Group, Pose, Properties, Tier};
use glam::{DMat3, DQuat, DVec3};

use super::units::to_metres;

pub(super) struct Keys(pub(super) BTreeMap<String, String>);

impl Keys {
    pub(super) fn get(&self, key: &str) -> &str {
        self.0.get(key).map_or("", String::as_str)
    }

    pub(super) fn numbers(&self, key: &str) -> Vec<f64> {
        let words = self.get(key).split_whitespace();
        words.map_while(|word| word.parse().ok().filter(|it: &f64| it.abs() < 1e12)).take(9).collect()
    }

    pub(super) fn number(&self, key: &str) -> Option<f64> {
        self.numbers(key).first().copied()
    }

    pub(super) fn is_light(&self) -> bool {
        self.get("classname").starts_with("light")
    }

    /// `None` if it has an origin that is not three numbers.
    pub(super) fn origin(&self, units_per_metre: f64) -> Option<DVec3> {
        let origin =
            self.numbers("origin").first_chunk().map(|origin| to_metres(DVec3::from(*origin), units_per_metre));
        origin.or(self.get("origin").is_empty().then_some(DVec3::ZERO))
    }

    /// Doom 3's matrix, whose rows are the entity's axes.
    pub(super) fn rotation(&self) -> Option<DQuat> {
        let matrix = DMat3::from_cols_array(self.numbers("rotation").first_chunk()?);
        let up_to_y = DQuat::from_rotation_x(-std::f64::consts::FRAC_PI_2);
        let turn = ((matrix.determinant() - 1.0).abs() < 0.01).then(|| DQuat::from_mat3(&matrix).normalize())?;
        Some(up_to_y * turn * up_to_y.conjugate())
    }

    pub(super) fn facing(&self) -> DQuat {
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

    /// Whether it faces its target, where other entities fire theirs.
    pub(super) fn aims_at_target(&self) -> bool {
        let class = self.get("classname");
        self.is_light()
            || class.starts_with("shooter_")
            || class.contains("intermission")
            || class == "misc_portal_camera"
    }

    /// The share that Quake's `alpha` or Half-Life's render mode leaves of its brushes' opacity.
    pub(super) fn opacity(&self) -> f64 {
        let is_blended = matches!(self.get("rendermode"), "1" | "2" | "3" | "5");
        let amount = is_blended.then(|| self.number("renderamt").unwrap_or(0.0) / 255.0);
        amount.or(self.number("alpha").filter(|alpha| *alpha > 0.0)).unwrap_or(1.0).clamp(0.0, 1.0)
    }

    /// One of TrenchBroom's layers or groups, with its switches.
    pub(super) fn container(&self, tier: Option<Tier>) -> Entity {
        let [hidden, locked, omitted] =
            ["_tb_layer_hidden", "_tb_layer_locked", "_tb_layer_omit_from_export"].map(|key| self.get(key) == "1");
        Entity { group: Some(Group { tier, omitted }), hidden, locked, ..Entity::empty() }
    }

    /// They stay text, as the games read them.
    pub(super) fn into_properties(self) -> Option<Properties> {
        let own = self.0.into_iter().filter(|(key, _)| !key.starts_with("_tb_"));
        Some(Properties::from_iter(own.map(|(key, value)| (key, value.into())))).filter(|all| !all.is_empty())
    }
}

/// Quake's yaw is from +X, and ours from −Z. The pitch is upward.
pub(super) fn facing(yaw: f64, pitch: f64, roll: f64) -> DQuat {
    Pose::IDENTITY.with_degrees(DVec3::new(pitch % 360.0, yaw % 360.0 - 90.0, -roll % 360.0 + 0.0)).rotation
}

pub(super) fn facing_along(way: DVec3) -> DQuat {
    facing((-way.z).atan2(way.x).to_degrees(), way.y.atan2(way.x.hypot(way.z)).to_degrees(), 0.0)
}
