//! Importing and exporting, on files that the tests write.

mod archive;
mod compressed;
mod contents;
mod export;
mod flaws;
mod game_files;
mod gltf;
mod godot;
mod lights;
mod logic;
mod map;
mod map_export;
mod map_reader;
mod map_round_trip;
mod materials;
mod obj;
mod privacy;
mod support;
