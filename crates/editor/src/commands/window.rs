//! Actions that only open or arrange a part of the window.

use blockyard_level::Outcome;

use crate::commands::admission::require_selection;
use crate::interaction::action::{Action, in_window, on_play};
use crate::play::Play;
use crate::{Context, Prompt};

pub(crate) const RENAME: Action =
    in_window("edit.rename", "Rename").requires(require_selection).keys(&["F2"]).in_context_menu();
pub(crate) const PREFERENCES: Action = in_window("edit.preferences", "Preferences…").ends_gesture().read_only();
pub(crate) const SEARCH: Action =
    on_play("layout.search", "Search the Outliner", search).keys(&["Ctrl+F"]).ends_gesture().in_play();
pub(crate) const RESET_LAYOUT: Action = in_window("layout.reset", "Reset Layout").any_time().in_play();
pub(crate) const MAXIMIZE: Action =
    in_window("layout.maximize", "Maximize Viewport").any_time().in_play().keys(&["Shift+Space"]);
pub(crate) const PALETTE: Action =
    in_window("help.palette", "Command Palette…").keys(&["Ctrl+K"]).while_typing().ends_gesture().in_play();
pub(crate) const SHORTCUTS: Action = in_window("help.shortcuts", "Shortcuts…").keys(&["F1"]).ends_gesture().in_play();
pub(crate) const ABOUT: Action = in_window("help.about", "About").ends_gesture().anywhere();

/// Play would take the letters as its own keys, so it pauses.
fn search(play: &mut Play, cx: &mut Context) -> Outcome {
    play.set_paused(cx, true)?;
    cx.prompt(Prompt::Action(SEARCH.id))
}
