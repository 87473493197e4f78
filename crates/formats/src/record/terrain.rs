use blockyard_level::{Heightfield, Outcome, Terrain};
use serde::{Deserialize, Serialize};

use crate::assets::Assets;

/// A heightfield about the entity's origin.
#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, expecting = "terrain, as an object with a size and samples")]
pub(super) struct TerrainRecord {
    /// Metres. Y is the range that the heights cover, half of it below the origin.
    size: [f64; 3],
    /// Along X and Z, each from 2 to 4,097.
    samples: [u32; 2],
    /// A key of `assets` for each 128 × 128 samples, in rows along X. An empty key, or no list, is level with the origin.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    chunks: Vec<String>,
}

impl TerrainRecord {
    pub(super) fn of(terrain: &Terrain) -> Self {
        let chunks =
            Some(terrain.heights.chunks()).filter(|chunks| chunks.iter().any(Option::is_some)).unwrap_or_default();
        Self {
            size: terrain.size.into(),
            samples: terrain.heights.samples().map(|count| count as u32),
            chunks: chunks
                .iter()
                .map(|chunk| chunk.as_ref().map_or(String::new(), |it| it.hash().to_string()))
                .collect(),
        }
    }

    pub(super) fn into_terrain(self, assets: &Assets) -> Outcome<Terrain> {
        let samples = self.samples.map(|count| count as usize);
        let mut heights = Heightfield::flat(samples)?;
        assets.count_terrain(samples)?;
        if !self.chunks.is_empty() {
            let chunks = self.chunks.iter().map(|key| (!key.is_empty()).then(|| assets.heights(key)).transpose());
            heights = Heightfield::from_chunks(samples, chunks.collect::<Outcome<_>>()?)?;
        }
        Ok(Terrain::new(self.size.into(), heights))
    }
}
