//! Drives the headless editor with pointer and key events.

mod access;
mod arranging;
mod bench;
mod camera;
mod commands;
mod components;
mod cutting;
mod dragging;
mod faces;
mod groups;
mod history;
mod materials;
mod meshes;
mod modeling;
mod openings;
mod outliner;
mod play;
mod prefabs;
mod privacy;
mod random;
mod ruler;
mod selection;
mod shapes;
mod terrain;
