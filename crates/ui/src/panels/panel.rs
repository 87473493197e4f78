//! What a panel is, and what it is lent.

use blockyard_editor::actions::Action;
use blockyard_editor::{Editor, Prompt};
use egui::{Context, Id, Rect, Ui};

use crate::assets::views::AssetViews;
use crate::keyboard::Keyboard;
use crate::placement::Placement;
use crate::touch::TouchControls;
use crate::widgets::Fields;
use crate::{Host, HostCommand};

/// A row of the table of panels.
pub(crate) struct PanelKind {
    /// On its tab, and in the remembered layout.
    pub(crate) name: &'static str,
    /// What shows and closes it. The viewport is always there.
    pub(crate) toggle: Option<Action>,
    pub(crate) dock: Dock,
    pub(crate) new: fn() -> Box<dyn Panel>,
}

/// Where a panel is in the usual layout. Those in one place share its tabs.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Dock {
    TopLeft,
    BottomLeft,
    Centre,
    Right,
    /// On the right too, and closed until it is asked for.
    Aside,
    /// Under the viewport, and closed until it is asked for.
    Below,
}

/// What the panels share during one pass.
pub(crate) struct Pass<'a> {
    pub(crate) editor: &'a mut Editor,
    pub(crate) fields: &'a mut Fields,
    pub(crate) assets: &'a mut AssetViews,
    pub(crate) touch: &'a mut TouchControls,
    pub(crate) host: &'a Host<'a>,
    pub(crate) commands: &'a mut Vec<HostCommand>,
    pub(crate) outcome: PassOutcome,
}

/// What the panels tell the window.
#[derive(Clone, Copy, Default)]
pub(crate) struct PassOutcome {
    pub(crate) viewport: Option<Placement>,
    /// Where a dropped image becomes a material.
    pub(crate) material_drop: Option<Rect>,
    pub(crate) shows_problems: bool,
    pub(crate) shows_diagram: bool,
    pub(crate) shows_timeline: bool,
    /// The name of a panel to bring to the front.
    pub(crate) reveals: Option<&'static str>,
}

pub(crate) trait Panel {
    fn show(&mut self, ui: &mut Ui, pass: &mut Pass);

    /// In place of its name.
    fn title(&self, _editor: &Editor) -> Option<&'static str> {
        None
    }

    /// Says whether the prompt was for it. It is then brought to the front.
    fn answer(&mut self, _ctx: &Context, _editor: &Editor, _assets: &mut AssetViews, _prompt: Prompt) -> bool {
        false
    }

    /// Says whether the double-click that has just ended was on something of its own.
    fn double_click(&mut self, _ctx: &Context, _editor: &Editor) -> bool {
        false
    }

    /// Its claim on the keyboard, given what has the focus.
    fn keyboard(&self, _focused: Option<Id>) -> Option<Keyboard> {
        None
    }
}
