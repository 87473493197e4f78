//! The whole window under real egui passes, driven by pointer and key events.

mod inspector;
mod menus;
mod outliner;
mod pointer;
mod window;
mod wires;
