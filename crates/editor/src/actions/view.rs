use blockyard_level::{Outcome, format_number};

use super::{Menu, action, section, submenu};
use crate::{Editor, LayoutCommand, Panel, Phase, Preferences, Quality, Request};

macro_rules! phase {
    ($id:literal, $label:literal, $phase:ident, $about:literal) => {
        action($id, $label, |editor| editor.set_phase(Phase::$phase))
            .on_when(|editor| editor.phase() == Phase::$phase)
            .about($about)
            .ends_gesture()
            .read_only()
    };
}

macro_rules! layout {
    ($id:literal, $label:literal, $command:expr) => {
        action($id, $label, |editor| editor.ask(Request::Layout($command))).any_time().in_play()
    };
}

pub(super) const MENU: Menu = Menu {
    title: "View",
    sections: &[
        section(&[
            action("view.frame", "Frame Selection", Editor::frame_selection)
                .keys(&["F"])
                .any_time()
                .in_context_menu()
                .in_viewer(),
            action("view.frame_all", "Frame All", frame_all).keys(&["Home"]).any_time().in_viewer(),
            action("view.fly", "Fly Mode", Editor::toggle_fly_mode)
                .keys(&["Shift+F"])
                .on_when(|editor| editor.navigation.fly_mode)
                .any_time()
                .in_viewer(),
        ]),
        submenu(
            "Look From",
            &[
                action("view.perspective", "Perspective View", perspective).keys(&["5"]).any_time().in_viewer(),
                action("view.top", "Top View", |editor| editor.view_from(0.0, -90.0, true))
                    .keys(&["7"])
                    .any_time()
                    .in_viewer(),
                action("view.front", "Front View", |editor| editor.view_from(0.0, 0.0, true))
                    .keys(&["8"])
                    .any_time()
                    .in_viewer(),
                action("view.side", "Side View", |editor| editor.view_from(90.0, 0.0, true))
                    .keys(&["9"])
                    .any_time()
                    .in_viewer(),
                action("view.bottom", "Bottom View", |editor| editor.view_from(0.0, 90.0, true)).any_time().in_viewer(),
                action("view.back", "Back View", |editor| editor.view_from(180.0, 0.0, true)).any_time().in_viewer(),
                action("view.left", "Left View", |editor| editor.view_from(-90.0, 0.0, true)).any_time().in_viewer(),
            ],
        ),
        submenu(
            "Camera",
            &[
                action("camera.look_through", "Look Through", Editor::look_through_camera)
                    .requires(has_camera)
                    .about("Put the view where the selected camera is.")
                    .read_only(),
                action("camera.move_to_view", "Move to View", Editor::move_camera_to_view)
                    .requires(has_camera)
                    .about("Put the selected camera where the view is."),
                action("camera.startup", "Startup Camera", Editor::toggle_startup_camera)
                    .requires(has_camera)
                    .about("Play starts from it when there is no Player Start.")
                    .on_when(|editor| {
                        editor.single_camera().is_ok_and(|id| editor.level().world().startup_camera == Some(id))
                    }),
            ],
        ),
        section(&[
            action("view.isolate", "Isolate", Editor::toggle_isolation)
                .keys(&["/"])
                .about("Show the selection alone.")
                .requires(|editor| if editor.is_isolating() { Ok(()) } else { editor.require_selection() })
                .on_when(Editor::is_isolating)
                .in_context_menu()
                .read_only(),
            action("view.isolate_storey", "Isolate Storey", Editor::isolate_storey)
                .requires(|editor| editor.storey_of_selection().map(drop))
                .read_only(),
        ]),
        submenu(
            "Phase",
            &[
                phase!("phase.all", "All", All, "Select anything."),
                phase!("phase.land", "Land", Land, "Sculpt terrain, and select it and whole buildings."),
                phase!("phase.structure", "Structure", Structure, "Select and draw solids."),
                phase!("phase.furnish", "Furnish", Furnish, "Select meshes, prefabs, lights and markers."),
                action("phase.zones", "Zones", Editor::toggle_zones_layer)
                    .about("Select whole zones.")
                    .on_when(Editor::zones_layer)
                    .ends_gesture()
                    .read_only(),
            ],
        ),
        section(&[
            action("grid.snap", "Snap", toggle_snap)
                .on_when(
                    |editor| {
                        if editor.is_landscaping() { editor.preferences.brush.snap } else { editor.preferences.snap }
                    },
                )
                .about("Move in grid steps, and turn in 15° steps. In Land, keep the brush to the grid.")
                .any_time(),
            action("grid.finer", "Finer Grid", |editor| scale_grid(editor, 0.5)).keys(&["["]).any_time(),
            action("grid.coarser", "Coarser Grid", |editor| scale_grid(editor, 2.0)).keys(&["]"]).any_time(),
            switch!("view.local_axes", "Local Axes", local_axes).about("Turn the gizmo with the primary object."),
        ]),
        submenu(
            "Panels",
            &[
                layout!("layout.outliner", "Outliner", LayoutCommand::Toggle(Panel::Outliner)),
                layout!("layout.inspector", "Inspector", LayoutCommand::Toggle(Panel::Inspector)),
                layout!("layout.history", "History", LayoutCommand::Toggle(Panel::History)),
                layout!("layout.assets", "Assets", LayoutCommand::Toggle(Panel::Assets)),
                action("layout.search", "Search the Outliner", search).keys(&["Ctrl+F"]).ends_gesture().in_play(),
                layout!("layout.reset", "Reset Layout", LayoutCommand::Reset),
            ],
        ),
        section(&[
            layout!("layout.maximize", "Maximize Viewport", LayoutCommand::ToggleMaximized).keys(&["Shift+Space"]),
            action("view.fast", "Fast Rendering", toggle_quality)
                .about("Leave out shadows, ambient occlusion and multisampling.")
                .on_when(|editor| editor.preferences.quality == Quality::Fast)
                .any_time()
                .anywhere(),
            switch!("view.light_theme", "Light Theme", light_theme).anywhere(),
        ]),
    ],
};

/// Play would take the letters as its own keys, so it pauses.
fn search(editor: &mut Editor) -> Outcome {
    editor.set_paused(true)?;
    editor.ask(Request::Layout(LayoutCommand::FocusSearch))
}

fn toggle_snap(editor: &mut Editor) -> Outcome {
    let is_brush = editor.is_landscaping();
    *(if is_brush { &mut editor.preferences.brush.snap } else { &mut editor.preferences.snap }) ^= true;
    Ok(())
}

fn has_camera(editor: &Editor) -> Outcome {
    editor.single_camera().map(drop)
}

fn frame_all(editor: &mut Editor) -> Outcome {
    editor.frame_all();
    Ok(())
}

fn perspective(editor: &mut Editor) -> Outcome {
    if editor.view.viewpoint().orthographic { editor.view_from(35.0, -28.0, false) } else { Ok(()) }
}

fn scale_grid(editor: &mut Editor, factor: f64) -> Outcome {
    editor.set_preferences(Preferences { grid: editor.preferences.grid * factor, ..editor.preferences.clone() });
    editor.say(format!("Grid {} m", format_number(editor.preferences.grid)));
    Ok(())
}

fn toggle_quality(editor: &mut Editor) -> Outcome {
    editor.preferences.quality =
        if editor.preferences.quality == Quality::Fast { Quality::Full } else { Quality::Fast };
    Ok(())
}
