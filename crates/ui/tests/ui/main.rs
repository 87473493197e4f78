//! The whole window under real egui passes, driven by pointer and key events.

mod diagrams;
mod inspector;
mod menus;
mod outliner;
mod pointer;
mod window;
mod wires;
