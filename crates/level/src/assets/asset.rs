//! The bulky things that records hold by a shared pointer, and that files hold once each.

use std::borrow::Cow;

use rustc_hash::FxHashMap;

use crate::limits::{MAX_IMAGE_BYTES, MAX_IMAGES};
use crate::{AssetHash, HeightChunk, Image, MeshAsset, Outcome, refuse};

#[derive(Clone, Debug, PartialEq)]
pub enum Asset {
    Image(Image),
    Mesh(MeshAsset),
    Heights(HeightChunk),
}

impl Asset {
    /// Its first bytes say what it is.
    pub fn from_bytes(bytes: Vec<u8>) -> Outcome<Self> {
        match bytes.first_chunk() {
            Some(MeshAsset::MAGIC) => MeshAsset::from_bytes(&bytes).map(Self::Mesh),
            Some(HeightChunk::MAGIC) => HeightChunk::from_bytes(&bytes).map(Self::Heights),
            _ => Image::new(bytes).map(Self::Image),
        }
    }

    pub fn hash(&self) -> AssetHash {
        match self {
            Self::Image(image) => image.hash(),
            Self::Mesh(mesh) => mesh.hash(),
            Self::Heights(chunk) => chunk.hash(),
        }
    }

    pub fn media_type(&self) -> &'static str {
        match self {
            Self::Image(image) => image.media_type(),
            Self::Mesh(_) => "application/x-blockyard-mesh",
            Self::Heights(_) => "application/x-blockyard-heights",
        }
    }

    pub fn bytes(&self) -> Cow<'_, [u8]> {
        match self {
            Self::Image(image) => image.bytes().into(),
            Self::Mesh(mesh) => mesh.to_bytes().into(),
            Self::Heights(chunk) => chunk.to_bytes().into(),
        }
    }

    /// The length of [`Self::bytes`].
    pub fn size(&self) -> usize {
        match self {
            Self::Image(image) => image.bytes().len(),
            Self::Mesh(mesh) => mesh.size(),
            Self::Heights(chunk) => chunk.size(),
        }
    }
}

/// Counts the records that use each asset, so that knowing which are in use takes no walk.
#[derive(Clone, Debug, Default)]
pub struct AssetUses {
    uses: FxHashMap<AssetHash, (Asset, usize)>,
    /// How many there are and their bytes: of all, and of the images alone.
    totals: [(usize, u64); 2],
}

impl AssetUses {
    /// Notes that a record which used `before` now uses `after`. Gives those that came into use or went out of it.
    pub fn replace(
        &mut self,
        before: impl IntoIterator<Item = Asset>,
        after: impl IntoIterator<Item = Asset>,
    ) -> Vec<AssetHash> {
        let mut changed = Vec::new();
        for asset in after {
            let uses = &mut self.uses.entry(asset.hash()).or_insert_with(|| (asset.clone(), 0)).1;
            *uses += 1;
            if *uses == 1 {
                self.totals_of(&asset).for_each(|total| *total = (total.0 + 1, total.1 + asset.size() as u64));
                changed.push(asset.hash());
            }
        }
        for asset in before {
            if let Some((_, uses @ 2..)) = self.uses.get_mut(&asset.hash()) {
                *uses -= 1;
            } else if self.uses.remove(&asset.hash()).is_some() {
                self.totals_of(&asset).for_each(|total| *total = (total.0 - 1, total.1 - asset.size() as u64));
                changed.push(asset.hash());
            }
        }
        changed
    }

    fn totals_of(&mut self, asset: &Asset) -> impl Iterator<Item = &mut (usize, u64)> {
        self.totals.iter_mut().take(1 + usize::from(matches!(asset, Asset::Image(_))))
    }

    pub fn get(&self, hash: AssetHash) -> Option<&Asset> {
        self.uses.get(&hash).map(|(asset, _)| asset)
    }

    /// Each asset once, in the order of their hashes.
    pub fn sorted(&self) -> Vec<&Asset> {
        let mut assets: Vec<_> = self.uses.values().map(|(asset, _)| asset).collect();
        assets.sort_by_key(|asset| asset.hash());
        assets
    }

    /// An upper bound on what they take in the level file.
    pub(crate) fn file_bytes(&self) -> u64 {
        self.totals[0].0 as u64 * 128 + self.totals[0].1 * 4 / 3
    }

    pub fn bytes(&self) -> u64 {
        self.totals[0].1
    }

    pub(crate) fn check(&self) -> Outcome {
        let (images, bytes) = self.totals[1];
        if images > MAX_IMAGES {
            refuse!("a level holds at most {MAX_IMAGES} different images");
        }
        if bytes > MAX_IMAGE_BYTES as u64 {
            refuse!("a level's images take at most 96 MB together");
        }
        Ok(())
    }
}
