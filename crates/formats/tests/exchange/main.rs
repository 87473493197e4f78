//! Importing and exporting, on files that the tests write.

mod export;
mod gltf;
mod map;
mod obj;
mod privacy;
mod support;
