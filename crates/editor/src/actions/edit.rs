use blockyard_level::{Outcome, refuse};

use super::{Menu, action, on_selection, section, submenu};
use crate::{Dialog, Editor, Request, SelectionMode};

macro_rules! selection_mode {
    ($id:literal, $label:literal, $mode:ident, $about:literal) => {
        action($id, $label, |editor| editor.set_selection_mode(SelectionMode::$mode))
            .on_when(|editor| editor.preferences.selection_mode == SelectionMode::$mode)
            .about($about)
    };
}

pub(super) const MENU: Menu = Menu {
    title: "Edit",
    sections: &[
        section(&[
            action("edit.undo", "Undo", Editor::undo).keys(&["Ctrl+Z"]).requires(can_undo).any_time().repeats(),
            action("edit.redo", "Redo", Editor::redo).keys(&["Ctrl+Y", "Ctrl+Shift+Z"]).requires(can_redo).repeats(),
        ]),
        section(&[
            on_selection("edit.cut", "Cut", |editor| editor.delete_after_asking("Cut", Editor::cut_selection))
                .keys(&["Ctrl+X"])
                .in_context_menu(),
            on_selection("edit.copy", "Copy", Editor::copy_selection).keys(&["Ctrl+C"]).in_context_menu().read_only(),
            action("edit.paste", "Paste", |editor| editor.ask(Request::Paste)).keys(&["Ctrl+V"]).in_context_menu(),
            on_selection("edit.duplicate", "Duplicate", Editor::duplicate_selection)
                .keys(&["Ctrl+D"])
                .about("Make a copy in the same place, and select it.")
                .in_context_menu(),
            on_selection("edit.repeat", "Repeat Duplicate", Editor::repeat_duplicate)
                .keys(&["Shift+R"])
                .requires(|editor| editor.motion_to_repeat().and(editor.require_selection()))
                .repeats(),
            on_selection("edit.rename", "Rename Primary", |editor| editor.ask(Request::Rename))
                .keys(&["F2"])
                .in_context_menu(),
            on_selection("edit.delete", "Delete", |editor| {
                editor.delete_after_asking("Delete", |editor| editor.delete_selection("Delete"))
            })
            .keys(&["Delete", "Backspace"])
            .in_context_menu(),
        ]),
        section(&[
            action("select.all", "Select All", Editor::select_all).keys(&["Ctrl+A"]).read_only(),
            action("select.none", "Deselect All", Editor::select_none).keys(&["Ctrl+Shift+A"]).in_viewer(),
            action("select.invert", "Invert Selection", Editor::invert_selection).keys(&["Ctrl+I"]).read_only(),
        ]),
        submenu(
            "Selection Mode",
            &[
                selection_mode!(
                    "select.mode_auto",
                    "Auto",
                    Auto,
                    "A click selects a solid and its face. A drag moves it."
                ),
                selection_mode!("select.mode_object", "Object", Object, "A click selects the whole solid."),
                selection_mode!("select.mode_face", "Face", Face, "A click selects a face. A drag extrudes it."),
            ],
        ),
        section(&[action("assets.remove_unused", "Remove Unused Assets", Editor::remove_unused_assets)
            .about("Take out the meshes, materials and prefabs that nothing in the level uses.")]),
        section(&[action("edit.preferences", "Preferences…", |editor| {
            editor.ask(Request::Dialog(Dialog::Preferences))
        })
        .ends_gesture()
        .read_only()]),
    ],
};

fn can_undo(editor: &Editor) -> Outcome {
    if editor.gesture().is_none() && editor.history.next_undo().is_none() {
        refuse!("There is nothing to undo.");
    }
    Ok(())
}

fn can_redo(editor: &Editor) -> Outcome {
    if editor.history.next_redo().is_none() {
        refuse!("There is nothing to redo.");
    }
    Ok(())
}
