use blockyard_level::Outcome;

use super::{Menu, action, on_selection, section, submenu};
use crate::{Editor, ExportKind, Request};

pub(super) const MENU: Menu = Menu {
    title: "File",
    sections: &[
        section(&[
            action("file.new", "New", |editor| editor.ask(Request::NewLevel)).ends_gesture(),
            action("file.open", "Open…", |editor| editor.ask(Request::OpenFile)).keys(&["Ctrl+O"]).ends_gesture(),
            action("file.recent", "Recent Levels…", |editor| editor.ask(Request::RecentLevels)).ends_gesture(),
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
                    .in_play(),
                action("export.obj", "Level as OBJ", |editor| export(editor, ExportKind::Obj, false))
                    .about("A zip archive with the material library and textures.")
                    .ends_gesture()
                    .in_play(),
                on_selection("export.selection_glb", "Selection as GLB", |editor| {
                    export(editor, ExportKind::Glb, true)
                })
                .ends_gesture(),
                on_selection("export.selection_obj", "Selection as OBJ", |editor| {
                    export(editor, ExportKind::Obj, true)
                })
                .ends_gesture(),
                switch!("export.godot", "Godot Collision Suffixes", godot_suffixes)
                    .about("In a GLB, end the names of what collides in -col, from which Godot makes colliders."),
            ],
        ),
        section(&[
            action("file.download", "Download", |editor| editor.ask(Request::Download))
                .keys(&["Ctrl+S"])
                .ends_gesture()
                .in_play(),
            action("file.share", "Share Link…", |editor| editor.ask(Request::ShareLink))
                .about("Put the whole level in a link.")
                .ends_gesture()
                .in_play(),
        ]),
        section(&[action("file.close", "Close Level", |editor| editor.ask(Request::CloseLevel)).ends_gesture()]),
    ],
};

fn export(editor: &mut Editor, kind: ExportKind, only_selection: bool) -> Outcome {
    let level = editor.level();
    let roots = if only_selection { editor.selection.roots(level) } else { level.children(None).iter().collect() };
    editor.ask(Request::Export(kind, roots))
}
