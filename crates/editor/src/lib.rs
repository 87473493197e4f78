//! The whole editor without a screen: selection, gestures, tools, actions, history and the camera.
//!
//! A host feeds an [`Editor`] [`Input`] and actions, reads its state, and drains its [`Event`]s.
//! This crate knows nothing of egui, wgpu, the browser or the clock.
//!
//! It is a part of the app, and no interface for other programs.
#![doc(hidden)]

mod access;
pub mod actions;
mod appearance;
mod brush;
mod camera;
mod canvas;
mod commands;
mod cutting;
mod document;
mod editor;
mod event;
mod gesture;
mod handles;
mod hints;
mod history;
mod icons;
mod input;
mod inspect;
mod intent;
mod keyboard;
mod keymap;
mod navigation;
mod number;

mod outline;
mod overlay;
mod picking;
mod playing;
mod pointer;
mod preferences;
mod repaint;
mod scope;
mod selecting;
mod selection;
mod tiers;
mod tool;
mod undoing;
mod viewer;
mod wall_opening;

pub use access::Access;
pub use appearance::Appearance;
pub use brush::{Brush, BrushKind};
pub use commands::adopt::Landing;
pub use commands::clipboard::Copied;
pub use commands::delete::Question;
pub use commands::order::RowDrop;
pub use commands::pierce::OpeningKind;
pub use commands::stock::Stock;
pub use cutting::Cutting;
pub use document::Document;
pub use editor::Editor;
pub use event::{Dialog, Event, Example, ExportKind, ImagePurpose, LayoutCommand, Message, Panel, Request};
pub use gesture::field::Slot;
pub use gesture::modeling::{OperationKind, OperationState};
pub use hints::{Cursor, Hint};
pub use history::History;
pub use input::{Button, Input, Key, Modifiers};
pub use inspect::{Feature, SharedValue};
pub use keymap::{Chord, Keymap};
pub use number::parse_number;
pub use outline::{Outline, Row, RowKey};
pub use overlay::{Mark, Tone};
pub use preferences::{Preferences, Quality, SelectionMode};
pub use repaint::Repaint;
pub use scope::Phase;
pub use selection::Selection;
pub use tool::Tool;
