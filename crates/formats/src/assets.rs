//! Embedded files, which records name by key.

use base64::Engine as _;
use base64::engine::general_purpose::STANDARD;
use blockyard_level::{Asset, Image, MeshAsset, Outcome, Refusal, refuse};
use rustc_hash::FxHashMap;

/// The assets of a level that is being read. Any key will do here, and the writer uses content hashes.
#[derive(Default)]
pub(crate) struct Assets(FxHashMap<String, Asset>);

impl Assets {
    pub(crate) fn add_file(&mut self, bytes: Vec<u8>) -> Outcome {
        let asset = Asset::from_bytes(bytes)?;
        self.0.insert(asset.hash().to_string(), asset);
        Ok(())
    }

    pub(crate) fn add_data_url(&mut self, key: &str, url: &str) -> Outcome {
        let digits = url.strip_prefix("data:").and_then(|rest| rest.split_once(";base64,"));
        let Some(bytes) = digits.and_then(|(_, digits)| STANDARD.decode(digits).ok()) else {
            refuse!("an asset must be a whole data URL in base64");
        };
        self.0.insert(key.into(), Asset::from_bytes(bytes)?);
        Ok(())
    }

    fn require(&self, key: &str) -> Outcome<&Asset> {
        self.0.get(key).ok_or_else(|| Refusal(format!("its asset \"{key:.80}\" is missing")))
    }

    pub(crate) fn image(&self, key: &str) -> Outcome<Image> {
        let Asset::Image(image) = self.require(key)? else { refuse!("its asset \"{key:.80}\" is not an image") };
        Ok(image.clone())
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
