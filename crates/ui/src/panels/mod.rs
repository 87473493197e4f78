//! The docked panels. One is registered by its row here, which also gives it an action and a place in the View menu.

mod assets;
mod compare;
mod history;
mod inspector;
mod logic;
mod notes;
mod outliner;
pub(crate) mod panel;
mod problems;
mod sheet;
mod timeline;
pub(crate) mod viewport;

use crate::panels::panel::PanelKind;

pub(crate) static PANELS: &[PanelKind] = &[
    viewport::PANEL,
    outliner::PANEL,
    inspector::PANEL,
    assets::PANEL,
    history::PANEL,
    problems::PANEL,
    logic::PANEL,
    timeline::PANEL,
    notes::PANEL,
    compare::PANEL,
];
