//! Importing and exporting, on files that the tests write.

mod archive;
mod compressed;
mod contents;
mod export;
mod flaws;
mod gltf;
mod godot;
mod lights;
mod map;
mod materials;
mod obj;
mod privacy;
mod support;
