//! Actions that the host carries out.

use blockyard_level::{Outcome, refuse};

use crate::commands::admission::on_selection;
use crate::interaction::action::{Action, action};
use crate::{Access, Context, Example, ExportKind, Request};

macro_rules! example {
    ($id:literal, $label:literal, $example:ident, $about:literal) => {
        action($id, $label, |cx| cx.ask(Request::OpenExample(Example::$example)))
            .about($about)
            .ends_gesture()
            .in_viewer()
    };
}

macro_rules! live_export {
    ($id:literal, $label:literal, $kind:ident) => {
        action($id, $label, |cx| {
            cx.ask(Request::LiveExport(Some(ExportKind::$kind).filter(|it| cx.live_export != Some(*it))))
        })
        .about("Rewrite a file after each edit, for the engine to pick up. Choose it again to stop.")
        .on_when(|cx| cx.live_export == Some(ExportKind::$kind))
        .ends_gesture()
    };
}

pub(crate) const NEW: Action = action("file.new", "New", |cx| cx.ask(Request::NewLevel)).ends_gesture().in_viewer();
pub(crate) const OPEN: Action =
    action("file.open", "Open…", |cx| cx.ask(Request::OpenFile)).keys(&["Ctrl+O"]).ends_gesture().in_viewer();
pub(crate) const RECENT: Action = action("file.recent", "Recent Levels…", |cx| cx.ask(Request::Library))
    .about("The levels that are kept in this browser, and the trash.")
    .ends_gesture()
    .in_viewer();
pub(crate) const SNAPSHOTS: Action = action("file.snapshots", "Snapshots…", |cx| cx.ask(Request::Snapshots))
    .about("Keep this version of the level, or go back to an earlier one.")
    .ends_gesture();
pub(crate) const ARENA: Action =
    example!("example.arena", "Arena", Arena, "Four rooms on two storeys, with cover and two ways up.");
pub(crate) const LANES: Action =
    example!("example.lanes", "Three Lanes", Lanes, "A market town for two teams. Ask it who gets where first.");
pub(crate) const HEIST: Action =
    example!("example.heist", "The Heist", Heist, "A mission with a key, a lift, an ambush and an alarm. Press P.");
pub(crate) const ISLAND: Action =
    example!("example.island", "Lighthouse Island", Island, "A village, a bridge and a lighthouse, on terrain.");
pub(crate) const GYM: Action = example!(
    "example.gym",
    "Gym",
    Gym,
    "Labelled steps, jumps, gaps, slopes and cover, to try the player's measures on."
);
pub(crate) const EDIT_COPY: Action = action("file.edit_copy", "Edit a Copy", |cx| cx.ask(Request::EditCopy))
    .about("Go on in a copy, which joins your levels.")
    .ends_gesture()
    .in_viewer();
pub(crate) const TAKE_OVER: Action = action("file.take_over", "Take Over", |cx| cx.ask(Request::TakeOver))
    .about("Edit this level here. The other tab becomes read-only.")
    .requires(is_following)
    .read_only();
pub(crate) const IMPORT: Action = action("file.import", "Import…", |cx| cx.ask(Request::Import))
    .about("Add a glTF or OBJ model, a Quake map, an FGD or a WAD. Choose its companion files with it, or drop them all here.")
    .ends_gesture();
pub(crate) const GLB: Action =
    action("export.glb", "Level as GLB", |cx| export(cx, ExportKind::Glb, false)).ends_gesture().anywhere();
pub(crate) const OBJ: Action = action("export.obj", "Level as OBJ", |cx| export(cx, ExportKind::Obj, false))
    .about("A zip archive with the material library and textures.")
    .ends_gesture()
    .anywhere();
pub(crate) const SELECTION_GLB: Action =
    on_selection("export.selection_glb", "Selection as GLB", |cx| export(cx, ExportKind::Glb, true))
        .ends_gesture()
        .read_only();
pub(crate) const SELECTION_OBJ: Action =
    on_selection("export.selection_obj", "Selection as OBJ", |cx| export(cx, ExportKind::Obj, true))
        .ends_gesture()
        .read_only();
pub(crate) const DOWNLOAD: Action =
    action("file.download", "Download", |cx| cx.ask(Request::Download)).ends_gesture().anywhere();
pub(crate) const SAVE: Action = action("file.save", "Save", |cx| cx.ask(Request::Save))
    .about("Write back to the level or map file that was opened. Without one, it downloads the level.")
    .keys(&["Ctrl+S"])
    .while_typing()
    .ends_gesture()
    .anywhere();
pub(crate) const MAP: Action = action("export.map", "Level as Map", |cx| export(cx, ExportKind::Map, false))
    .about("A Valve 220 .map, for TrenchBroom, func_godot and the Quake compilers.")
    .ends_gesture()
    .anywhere();
pub(crate) const LIVE_GLB: Action = live_export!("export.live_glb", "Live Export as GLB…", Glb);
pub(crate) const LIVE_MAP: Action = live_export!("export.live_map", "Live Export as Map…", Map);
pub(crate) const SHARE: Action = action("file.share", "Share Link…", |cx| cx.ask(Request::ShareLink))
    .about("Put the whole level in a link.")
    .ends_gesture()
    .anywhere();
pub(crate) const GO_LIVE: Action = action("file.live", "Edit Together…", |cx| cx.ask(Request::ShareLink))
    .about("Go live, so that others can collaborate on this level while you work in it.")
    .ends_gesture()
    .anywhere();
pub(crate) const CLOSE: Action =
    action("file.close", "Close Level", |cx| cx.ask(Request::CloseLevel)).ends_gesture().read_only();

fn is_following(cx: &Context) -> Outcome {
    if cx.access() != Access::Following {
        refuse!("No other tab is editing this level.");
    }
    Ok(())
}

fn export(cx: &mut Context, kind: ExportKind, only_selection: bool) -> Outcome {
    let level = cx.level();
    let roots = if only_selection { cx.selection().roots(level) } else { level.children(None).iter().collect() };
    cx.ask(Request::Export(kind, roots))
}
