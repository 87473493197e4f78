use blockyard_level::{Outcome, refuse};

use super::{Menu, action, on_selection, section, submenu};
use crate::{Access, Editor, Example, ExportKind, Request};

macro_rules! example {
    ($id:literal, $label:literal, $example:ident, $about:literal) => {
        action($id, $label, |editor| editor.ask(Request::OpenExample(Example::$example)))
            .about($about)
            .ends_gesture()
            .in_viewer()
    };
}

pub(super) const MENU: Menu = Menu {
    title: "File",
    sections: &[
        section(&[
            action("file.new", "New", |editor| editor.ask(Request::NewLevel)).ends_gesture().in_viewer(),
            action("file.open", "Open…", |editor| editor.ask(Request::OpenFile))
                .keys(&["Ctrl+O"])
                .ends_gesture()
                .in_viewer(),
            action("file.recent", "Recent Levels…", |editor| editor.ask(Request::Library))
                .about("The levels that are kept in this browser, and the trash.")
                .ends_gesture()
                .in_viewer(),
            action("file.snapshots", "Snapshots…", |editor| editor.ask(Request::Snapshots))
                .about("Keep this version of the level, or go back to an earlier one.")
                .ends_gesture(),
        ]),
        submenu(
            "Examples",
            &[
                example!("example.arena", "Arena", Arena, "Four rooms on two storeys, with cover and two ways up."),
                example!(
                    "example.island",
                    "Lighthouse Island",
                    Island,
                    "A village, a bridge and a lighthouse, on terrain."
                ),
                example!(
                    "example.gym",
                    "Gym",
                    Gym,
                    "Labelled steps, jumps, gaps, slopes and cover, to try the player's measures on."
                ),
            ],
        ),
        section(&[
            action("file.edit_copy", "Edit a Copy", |editor| editor.ask(Request::EditCopy))
                .about("Go on in a copy, which joins your levels.")
                .ends_gesture()
                .in_viewer(),
            action("file.take_over", "Take Over", |editor| editor.ask(Request::TakeOver))
                .about("Edit this level here. The other tab becomes read-only.")
                .requires(is_following)
                .read_only(),
        ]),
        section(&[action("file.import", "Import…", |editor| editor.ask(Request::Import))
            .about(
                "Add a glTF or OBJ model, or a Quake map. Choose its companion files with it, or drop them all here.",
            )
            .ends_gesture()]),
        submenu(
            "Export",
            &[
                action("export.glb", "Level as GLB", |editor| export(editor, ExportKind::Glb, false))
                    .ends_gesture()
                    .anywhere(),
                action("export.obj", "Level as OBJ", |editor| export(editor, ExportKind::Obj, false))
                    .about("A zip archive with the material library and textures.")
                    .ends_gesture()
                    .anywhere(),
                on_selection("export.selection_glb", "Selection as GLB", |editor| {
                    export(editor, ExportKind::Glb, true)
                })
                .ends_gesture()
                .read_only(),
                on_selection("export.selection_obj", "Selection as OBJ", |editor| {
                    export(editor, ExportKind::Obj, true)
                })
                .ends_gesture()
                .read_only(),
                switch!("export.godot", "Godot Collision Suffixes", godot_suffixes)
                    .about("In a GLB, end the names of what collides in -col, from which Godot makes colliders.")
                    .read_only(),
            ],
        ),
        section(&[
            action("file.download", "Download", |editor| editor.ask(Request::Download))
                .keys(&["Ctrl+S"])
                .ends_gesture()
                .anywhere(),
            action("file.share", "Share Link…", |editor| editor.ask(Request::ShareLink))
                .about("Put the whole level in a link.")
                .ends_gesture()
                .anywhere(),
        ]),
        section(&[action("file.close", "Close Level", |editor| editor.ask(Request::CloseLevel))
            .ends_gesture()
            .read_only()]),
    ],
};

fn is_following(editor: &Editor) -> Outcome {
    if editor.access() != Access::Following {
        refuse!("No other tab is editing this level.");
    }
    Ok(())
}

fn export(editor: &mut Editor, kind: ExportKind, only_selection: bool) -> Outcome {
    let level = editor.level();
    let roots = if only_selection { editor.selection.roots(level) } else { level.children(None).iter().collect() };
    editor.ask(Request::Export(kind, roots))
}
