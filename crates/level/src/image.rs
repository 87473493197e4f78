//! Pictures that a level carries: the textures of materials, and reference images.

use std::fmt;
use std::sync::Arc;

use glam::DVec2;
use imagesize::ImageType;
use rustc_hash::FxHashMap;
use sha2::{Digest as _, Sha256};

use crate::limits::{MAX_IMAGE_BYTES, MAX_IMAGE_SIDE, MAX_IMAGES};
use crate::{Outcome, refuse};

/// The SHA-256 of an image's file. It is written in lower-case hexadecimal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ImageHash([u8; 32]);

impl fmt::Display for ImageHash {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|byte| write!(out, "{byte:02x}"))
    }
}

/// A PNG, JPEG or WebP file. The records that use it hold it, so it goes wherever they do.
#[derive(Clone)]
pub struct Image(Arc<File>);

struct File {
    hash: ImageHash,
    media_type: &'static str,
    bytes: Vec<u8>,
}

/// A picture to trace. It lies in its entity's XZ plane and faces +Y, with its top toward −Z.
#[derive(Clone, Debug, PartialEq)]
pub struct Reference {
    pub image: Image,
    /// Metres.
    pub size: DVec2,
    pub opacity: f64,
}

impl Reference {
    pub const USUAL_OPACITY: f64 = 0.7;
}

impl Image {
    /// Checks the file's header. Its pixels are decoded by whoever shows it.
    pub fn new(bytes: Vec<u8>) -> Outcome<Self> {
        let Some((media_type, size)) = Self::media_type_of(&bytes).zip(imagesize::blob_size(&bytes).ok()) else {
            refuse!("it is not a whole PNG, JPEG or WebP image");
        };
        if ![size.width, size.height].iter().all(|side| (1..=MAX_IMAGE_SIDE).contains(side)) {
            refuse!("an image is at most 8,192 pixels a side, and this one is {} × {}", size.width, size.height);
        }
        Ok(Self(Arc::new(File { hash: ImageHash(Sha256::digest(&bytes).into()), media_type, bytes })))
    }

    /// What kind of image a file starts as, if it is one that a level can hold.
    pub fn media_type_of(bytes: &[u8]) -> Option<&'static str> {
        match imagesize::image_type(bytes).ok()? {
            ImageType::Png => Some("image/png"),
            ImageType::Jpeg => Some("image/jpeg"),
            ImageType::Webp => Some("image/webp"),
            _ => None,
        }
    }

    pub fn hash(&self) -> ImageHash {
        self.0.hash
    }

    pub fn media_type(&self) -> &'static str {
        self.0.media_type
    }

    pub fn bytes(&self) -> &[u8] {
        &self.0.bytes
    }
}

impl PartialEq for Image {
    fn eq(&self, other: &Self) -> bool {
        self.hash() == other.hash()
    }
}

impl fmt::Debug for Image {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "Image({})", self.hash())
    }
}

/// Counts the records that use each image, so that knowing which are in use takes no walk.
#[derive(Clone, Debug, Default)]
pub struct ImageUses(FxHashMap<ImageHash, (Image, usize)>);

impl ImageUses {
    /// Notes that a record which used `before` now uses `after`.
    pub fn replace<'a>(
        &mut self,
        before: impl IntoIterator<Item = &'a Image>,
        after: impl IntoIterator<Item = &'a Image>,
    ) {
        for image in after {
            self.0.entry(image.hash()).or_insert_with(|| (image.clone(), 0)).1 += 1;
        }
        for image in before {
            match self.0.get_mut(&image.hash()) {
                Some((_, uses @ 2..)) => *uses -= 1,
                _ => _ = self.0.remove(&image.hash()),
            }
        }
    }

    pub fn get(&self, hash: ImageHash) -> Option<&Image> {
        self.0.get(&hash).map(|(image, _)| image)
    }

    /// Each image once, in the order of their hashes.
    pub fn sorted(&self) -> Vec<&Image> {
        let mut images: Vec<_> = self.0.values().map(|(image, _)| image).collect();
        images.sort_by_key(|image| image.hash());
        images
    }

    pub(crate) fn check(&self) -> Outcome {
        if self.0.len() > MAX_IMAGES {
            refuse!("a level holds at most {MAX_IMAGES} different images");
        }
        if self.0.values().map(|(image, _)| image.bytes().len()).sum::<usize>() > MAX_IMAGE_BYTES {
            refuse!("a level's images take at most 96 MB together");
        }
        Ok(())
    }
}
