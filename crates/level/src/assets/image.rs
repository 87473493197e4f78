//! Pictures that a level carries: the textures of materials, and reference images.

use std::fmt;
use std::sync::Arc;

use imagesize::ImageType;

use crate::assets::image_metadata::stripped;
use crate::limits::MAX_IMAGE_SIDE;
use crate::{AssetHash, Orientation, Outcome, refuse};

/// A PNG, JPEG or WebP file. The records that use it hold it, so it goes wherever they do.
#[derive(Clone)]
pub struct Image(Arc<File>);

struct File {
    hash: AssetHash,
    media_type: &'static str,
    bytes: Vec<u8>,
    orientation: Orientation,
    size: [u32; 2],
}

impl Image {
    /// Checks the file's header, and drops its metadata. Its pixels are decoded by whoever shows it.
    pub fn new(bytes: Vec<u8>) -> Outcome<Self> {
        let Some((media_type, size)) = Self::media_type_of(&bytes).zip(imagesize::blob_size(&bytes).ok()) else {
            refuse!("it is not a whole PNG, JPEG or WebP image");
        };
        if ![size.width, size.height].iter().all(|side| (1..=MAX_IMAGE_SIDE).contains(side)) {
            refuse!("an image is at most 8,192 pixels a side, and this one is {} × {}", size.width, size.height);
        }
        let (bytes, orientation) = stripped(&bytes, true);
        if imagesize::blob_size(&bytes).ok() != Some(size) {
            refuse!("it is not a whole PNG, JPEG or WebP image");
        }
        let size = orientation.shown_size([size.width as u32, size.height as u32]);
        Ok(Self(Arc::new(File { hash: AssetHash::of([&bytes]), media_type, bytes, orientation, size })))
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

    pub fn hash(&self) -> AssetHash {
        self.0.hash
    }

    pub fn media_type(&self) -> &'static str {
        self.0.media_type
    }

    pub fn bytes(&self) -> &[u8] {
        &self.0.bytes
    }

    /// In pixels, as it is shown.
    pub fn size(&self) -> [u32; 2] {
        self.0.size
    }

    pub fn orientation(&self) -> Orientation {
        self.0.orientation
    }

    /// The file without its [`Self::orientation`], for programs that may or may not heed one.
    pub fn unoriented_bytes(&self) -> Vec<u8> {
        stripped(self.bytes(), false).0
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
