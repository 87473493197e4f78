//! A level's records and the only ways to change them.
//!
//! Every change is a [`Transaction`] that is validated as a whole and yields a [`ChangeSet`].
//! This crate knows nothing of how shapes are meshed, of selection, or of reading and writing files.

mod asset;
mod burden;
mod change;
mod colour;
mod component;
mod entity;
mod face;
mod heightfield;
mod id_map;
mod image;
mod instances;
mod level;
pub mod limits;
mod loading;
mod material;
mod measure;
mod mesh_asset;
mod model;
mod more;
mod pose;
mod prefab;
pub mod property;
mod refusal;
mod settings;
mod shape;
mod siblings;
mod solid;
mod terrain;
mod transaction;
mod validate;
mod viewpoint;
mod world;

pub use asset::{Asset, AssetHash, AssetUses};
pub use burden::Burden;
pub use change::{Change, ChangeSet};
pub use colour::Colour;
pub use component::{Camera, Component, Components, Joint, Light, LightKind, Probe, ProbeUpdate};
pub use entity::{Entity, EntityId, Group, Tier, short_label};
pub use face::Face;
pub use heightfield::{HeightChunk, HeightEdit, Heightfield};
pub use id_map::{IdHasher, IdHashing, IdMap, IdSet};
pub use image::{Image, Reference};
pub use level::Level;
pub use loading::{InvalidLevel, PartIds};
pub use material::{Material, MaterialId, Materials, Paint};
pub use measure::{format_number, format_size, round_length, round_lengths};
pub use mesh_asset::{MeshAsset, MeshPart};
pub use model::{Model, StockMesh};
pub use pose::Pose;
pub use prefab::{Prefab, PrefabId, Prefabs};
pub use refusal::{Outcome, Refusal};
pub use settings::Settings;
pub use shape::{Arch, Block, Convex, Room, Shape, ShapeKind, Steps};
pub use siblings::{ORDER_GAP, Siblings};
pub use solid::Solid;
pub use terrain::Terrain;
pub use transaction::Transaction;
pub use viewpoint::Viewpoint;
pub use world::{Player, Sky, Sun, World};
