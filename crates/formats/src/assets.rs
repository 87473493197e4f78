//! Embedded files, which records name by key.

use base64::Engine as _;
use base64::engine::general_purpose::STANDARD;
use blockyard_level::{Image, Outcome, Refusal, refuse};
use rustc_hash::FxHashMap;

/// The assets of a level that is being read. Any key will do here, and the writer uses content hashes.
#[derive(Default)]
pub(crate) struct Assets(FxHashMap<String, Image>);

impl Assets {
    pub(crate) fn add_file(&mut self, bytes: Vec<u8>) -> Outcome {
        let image = Image::new(bytes)?;
        self.0.insert(image.hash().to_string(), image);
        Ok(())
    }

    pub(crate) fn add_data_url(&mut self, key: &str, url: &str) -> Outcome {
        let digits = url.strip_prefix("data:").and_then(|rest| rest.split_once(";base64,"));
        let Some(bytes) = digits.and_then(|(_, digits)| STANDARD.decode(digits).ok()) else {
            refuse!("an asset must be a whole data URL in base64");
        };
        self.0.insert(key.into(), Image::new(bytes)?);
        Ok(())
    }

    pub(crate) fn require(&self, key: &str) -> Outcome<Image> {
        self.0.get(key).cloned().ok_or_else(|| Refusal(format!("its asset \"{key:.80}\" is missing")))
    }
}

pub(crate) fn data_url(image: &Image) -> String {
    format!("data:{};base64,{}", image.media_type(), STANDARD.encode(image.bytes()))
}
