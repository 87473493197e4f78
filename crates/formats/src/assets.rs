//! Embedded files, which records name by key.

use std::cell::Cell;

use base64::Engine as _;
use base64::engine::general_purpose::STANDARD;
use blockyard_level::limits::{MAX_ENTITIES, MAX_TRIANGLES};
use blockyard_level::{Asset, AssetHash, HeightChunk, Image, MeshAsset, Outcome, Refusal, refuse};
use rustc_hash::FxHashMap;

/// The assets of a level that is being read. Any key will do here, and the writer uses content hashes.
#[derive(Default)]
pub(crate) struct Assets {
    by_key: FxHashMap<String, Asset>,
    terrain_samples: Cell<u64>,
}

impl Assets {
    pub(crate) fn of(assets: Vec<Asset>) -> Self {
        Self { by_key: assets.into_iter().map(|asset| (asset.hash().to_string(), asset)).collect(), ..Self::default() }
    }

    /// Its key is the hash of the bytes as they came, which for a picture with metadata is not the picture's own.
    pub(crate) fn add_file(&mut self, bytes: Vec<u8>) -> Outcome {
        self.by_key.insert(AssetHash::of([&bytes]).to_string(), Asset::from_bytes(bytes)?);
        Ok(())
    }

    pub(crate) fn add_data_url(&mut self, key: &str, url: &str) -> Outcome<AssetHash> {
        let Some(bytes) = data_url_bytes(url) else {
            refuse!("an asset must be a whole data URL");
        };
        Ok(self.by_key.entry(key.into()).insert_entry(Asset::from_bytes(bytes)?).get().hash())
    }

    fn require(&self, key: &str) -> Outcome<&Asset> {
        self.by_key.get(key).ok_or_else(|| Refusal(format!("its asset \"{key:.80}\" is missing")))
    }

    pub(crate) fn image(&self, key: &str) -> Outcome<Image> {
        let Asset::Image(image) = self.require(key)? else { refuse!("its asset \"{key:.80}\" is not an image") };
        Ok(image.clone())
    }

    pub(crate) fn heights(&self, key: &str) -> Outcome<HeightChunk> {
        let Asset::Heights(chunk) = self.require(key)? else {
            refuse!("its asset \"{key:.80}\" is not a terrain chunk")
        };
        Ok(chunk.clone())
    }

    /// Flat terrain is a few bytes in a file and far more in memory, so it is counted as it is read.
    pub(crate) fn count_terrain(&self, [across, along]: [usize; 2]) -> Outcome {
        self.terrain_samples.update(|count| count + (across * along) as u64);
        if self.terrain_samples.get() > 4 * MAX_TRIANGLES + 4 * MAX_ENTITIES as u64 {
            refuse!("a level's terrain has at most 64,000,000 samples in all");
        }
        Ok(())
    }

    pub(crate) fn mesh(&self, key: &str) -> Outcome<MeshAsset> {
        let Asset::Mesh(mesh) = self.require(key)? else { refuse!("its asset \"{key:.80}\" is not a mesh") };
        Ok(mesh.clone())
    }
}

pub(crate) fn data_url(asset: &Asset) -> String {
    let mut url = format!("data:{};base64,", asset.media_type());
    STANDARD.encode_string(asset.bytes(), &mut url);
    url
}

pub(crate) fn data_url_bytes(url: &str) -> Option<Vec<u8>> {
    Some(::data_url::DataUrl::process(url).ok()?.decode_to_vec().ok()?.0)
}
