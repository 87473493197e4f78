//! Drives the headless editor with pointer and key events.

mod arranging;
mod bench;
mod camera;
mod commands;
mod dragging;
mod groups;
mod history;
mod materials;
mod modeling;
mod openings;
mod outliner;
mod random;
mod ruler;
mod selection;
mod shapes;
