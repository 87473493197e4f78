//! The units that a level's lengths are shown and typed in. Records and files stay in metres.

use glam::DVec3;

use crate::format_number;
use crate::property::Unit;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Units {
    #[default]
    Metres,
    Centimetres,
    Quake,
    Source,
    Unreal,
}

impl Units {
    pub(crate) const ALL: [Self; 5] = [Self::Metres, Self::Centimetres, Self::Quake, Self::Source, Self::Unreal];
    pub(crate) const OPTIONS: &[(&str, &str)] = &[
        ("metres", "Metres"),
        ("centimetres", "Centimetres"),
        ("quake", "Quake"),
        ("source", "Source"),
        ("unreal", "Unreal"),
    ];

    pub(crate) fn notation(self, unit: Unit, quake_scale: f64) -> Notation {
        let (scale, suffix) = match self {
            _ if unit != Unit::Metres => return unit.into(),
            Units::Metres => return unit.into(),
            Units::Centimetres => (0.01, " cm"),
            Units::Quake => (1.0 / quake_scale, " u"),
            Units::Source => (0.0254, " u"),
            Units::Unreal => (0.01, " uu"),
        };
        Notation { unit, scale, suffix }
    }

    /// The step in the level's units that stands for a step of `metres`, which is a power of two.
    pub(crate) fn grid_step(self, metres: f64, quake_scale: f64) -> f64 {
        const CENTIMETRES: [u16; 12] = [1, 5, 10, 25, 50, 100, 200, 500, 1000, 2000, 5000, 10_000];
        const UNREAL: [u16; 12] = [1, 2, 5, 10, 50, 100, 200, 500, 1000, 2000, 5000, 10_000];
        let rank = ((metres * 32.0).log2().round() as usize).min(CENTIMETRES.len() - 1);
        let count = match self {
            Units::Metres => return metres,
            Units::Centimetres => CENTIMETRES[rank],
            Units::Quake | Units::Source => 1 << rank,
            Units::Unreal => UNREAL[rank],
        };
        f64::from(count) * self.notation(Unit::Metres, quake_scale).scale
    }
}

/// How one kind of number is written.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Notation {
    pub unit: Unit,
    /// What a written one stands for.
    pub scale: f64,
    pub suffix: &'static str,
}

impl From<Unit> for Notation {
    fn from(unit: Unit) -> Self {
        Self { unit, scale: 1.0, suffix: unit.suffix() }
    }
}

impl Notation {
    /// Without its unit. A micrometre is a fraction of a small unit that nobody typed, so those have fewer decimals.
    pub fn number(self, value: f64) -> String {
        format_number(if self.scale == 1.0 { value } else { (value / self.scale * 1e3).round() / 1e3 })
    }

    pub fn text(self, value: f64) -> String {
        self.number(value) + self.suffix
    }

    /// To three decimals.
    pub fn rounded(self, value: f64) -> f64 {
        (value / self.scale * 1e3).round() / 1e3 * self.scale
    }

    pub fn size(self, size: DVec3) -> String {
        size.to_array().map(|side| self.number(side)).join(" × ") + self.suffix
    }
}
