//! Drives the headless editor with pointer and key events.

mod arranging;
mod bench;
mod camera;
mod commands;
mod dragging;
mod groups;
mod history;
mod modeling;
mod outliner;
mod random;
mod selection;
