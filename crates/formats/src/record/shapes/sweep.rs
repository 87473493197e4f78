use blockyard_level::{Outcome, Profile, Sweep};
use glam::DVec3;

use crate::record::shapes::record::{SizelessRecord, sizeless_record};
use crate::record::sparse::{Written, named_record};
use crate::record::usual::unless;

named_record!(ProfileRecord for Profile { Wall, Floor, Corridor, Railing, Pipe, Stairs });

sizeless_record!(
    /// A profile along a path.
    SweepRecord, "a sweep, as an object with a path", {
    /// From 2 to 4,096 points along the middle of its base.
    path: Vec<[f64; 3]>,
    /// For each segment, the metres that its middle bows out to the right.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    bends: Vec<f64>,
    /// A wall if it is left out.
    #[serde(skip_serializing_if = "Option::is_none")]
    profile: Option<ProfileRecord>,
    /// The profile's usual one if it is left out.
    width: Option<f64>,
    height: Option<f64>,
    /// Of the corners between straight segments.
    #[serde(default, skip_serializing_if = "crate::record::usual::is_default")]
    radius: f64,
    /// Whether the editor keeps it on an edge of its parent.
    #[serde(default, skip_serializing_if = "crate::record::usual::is_default")]
    follows: bool,
});

impl SizelessRecord for SweepRecord {
    type Shape = Sweep;

    fn of(&Sweep { ref path, ref bends, profile, width, height, radius, follows }: &Sweep, log: Vec<String>) -> Self {
        let (path, profile) =
            (path.iter().map(DVec3::to_array).collect(), unless(Profile::Wall, profile).map(|it| it.write()));
        Self { path, bends: bends.to_vec(), profile, width: Some(width), height: Some(height), radius, follows, log }
    }

    fn shape(&self) -> Outcome<Sweep> {
        let path = Vec::from_iter(self.path.iter().map(|at| DVec3::from(*at) + 0.0));
        let usual = Sweep::new(path, self.profile.map_or(Ok(Profile::Wall), Written::read)?);
        let (width, height) = (self.width.unwrap_or(usual.width), self.height.unwrap_or(usual.height));
        Ok(Sweep {
            bends: self.bends.clone().into(),
            width,
            height,
            radius: self.radius,
            follows: self.follows,
            ..usual
        })
    }
}
