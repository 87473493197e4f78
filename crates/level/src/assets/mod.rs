//! Pictures, meshes and terrain. An asset is known by the hash of its bytes, so each kind also says what its bytes are.

pub(crate) mod asset;
pub(crate) mod hash;
pub(crate) mod heights;
pub(crate) mod image;
pub(crate) mod image_metadata;
pub(crate) mod mesh;
