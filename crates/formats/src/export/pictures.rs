//! Textures as every engine reads them: PNG or JPEG, with no orientation tag.

use std::collections::{BTreeMap, BTreeSet};

use blockyard_level::{AssetHash, Entity, Image, Level, Outcome, Progress};
use rustc_hash::FxHashMap;

use crate::Decoder;

const WEBP: &str = "image/webp";

/// Each WebP image as a PNG, unless it is damaged.
#[derive(Default)]
pub(super) struct Pictures(FxHashMap<AssetHash, Vec<u8>>);

impl Pictures {
    pub(super) async fn of(
        level: &Level,
        notes: &mut Vec<String>,
        (decoder, progress): (Decoder, &Progress),
    ) -> Outcome<Self> {
        let mut converted = FxHashMap::default();
        if level.materials().textures().all(|image| image.media_type() != WEBP) {
            return Ok(Self(converted));
        }
        // A cutter outside the export still paints what it cuts.
        let used = BTreeSet::from_iter(level.walk().flat_map(|entity| Entity::materials(entity)));
        let materials = used.into_iter().filter_map(|id| level.materials().get(id));
        let images =
            materials.flat_map(|material| material.textures().map(move |image| (image.hash(), (image, material))));
        let images = BTreeMap::from_iter(images.filter(|(_, (image, _))| image.media_type() == WEBP));
        let inputs = Vec::from_iter(images.values().map(|(image, _)| image.bytes().to_vec()));
        let outputs = if inputs.is_empty() { Vec::new() } else { progress.wait_for(decoder("webp", inputs)).await? };
        for ((hash, (_, material)), output) in images.into_iter().zip(outputs) {
            match output {
                Ok(png) => _ = converted.insert(hash, png),
                Err(cause) => {
                    notes.push(format!("The texture of {} is damaged, and was left out: {cause}.", material.label()))
                }
            }
        }
        Ok(Self(converted))
    }

    /// Its bytes and its media type.
    pub(super) fn file(&self, image: &Image) -> Option<(Vec<u8>, &'static str)> {
        match image.media_type() {
            WEBP => Some((self.0.get(&image.hash())?.clone(), "image/png")),
            own => Some((image.unoriented_bytes(), own)),
        }
    }
}
