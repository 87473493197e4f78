use blockyard_level::{Outcome, Roof, RoofKind};
use glam::DVec2;

use crate::record::shapes::plan::read_outline;
use crate::record::shapes::record::{SizelessRecord, sizeless_record};
use crate::record::sparse::{Written, named_record};

named_record!(RoofKindRecord for RoofKind { Hip, Gable, Shed });

sizeless_record!(
    /// It stands on its origin. Under a room or a plan, the editor keeps it on that.
    RoofRecord, "a roof, as an object with an outline", {
    /// Of the walls, as 3 to 256 pairs of X and Z.
    outline: Vec<[f64; 2]>,
    /// A hip if it is left out.
    kind: Option<RoofKindRecord>,
    /// Degrees, 30 if it is left out.
    pitch: Option<f64>,
    /// Metres, 0.5 if it is left out.
    overhang: Option<f64>,
    /// Metres at the eaves, 0.25 if it is left out.
    thickness: Option<f64>,
    /// Picks another side for a shed's eaves, or the other way for a gable's ridge.
    #[serde(default, skip_serializing_if = "crate::record::usual::is_default")]
    turns: u32,
});

impl SizelessRecord for RoofRecord {
    type Shape = Roof;

    fn of(roof: &Roof, log: Vec<String>) -> Self {
        let [pitch, overhang, thickness] = [roof.pitch, roof.overhang, roof.thickness].map(Some);
        let outline = roof.outline.iter().map(DVec2::to_array).collect();
        Self { outline, kind: Some(roof.kind.write()), pitch, overhang, thickness, turns: roof.turns, log }
    }

    fn shape(&self) -> Outcome<Roof> {
        let usual = Roof::over(read_outline(&self.outline), self.kind.map_or(Ok(RoofKind::Hip), Written::read)?);
        Ok(Roof {
            pitch: self.pitch.unwrap_or(usual.pitch),
            overhang: self.overhang.unwrap_or(usual.overhang),
            thickness: self.thickness.unwrap_or(usual.thickness),
            turns: self.turns,
            ..usual
        })
    }
}
