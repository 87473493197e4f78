//! Materials, prefabs and meshes as the panels show them: their pictures, their pages and their pickers.

mod class;
pub(crate) mod item;
mod material;
pub(crate) mod pages;
mod picker;
mod picture;
pub(crate) mod thumbnails;
pub(crate) mod views;
