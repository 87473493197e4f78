use blockyard_level::{Component, LightKind, Outcome, ShapeKind};

use super::{Action, Menu, action, on_selection, section, submenu};
use crate::{BrushKind, Editor, ImagePurpose, OpeningKind, OperationKind, Request, Tool};

macro_rules! tool {
    ($id:literal, $label:literal, $tool:expr) => {
        action($id, $label, |editor| {
            editor.set_tool($tool);
            Ok(())
        })
        .on_when(|editor| editor.tool == $tool)
        .ends_gesture()
    };
}

macro_rules! building_tool {
    ($id:literal, $label:literal, $key:literal, $tool:expr, $about:literal) => {
        tool!($id, $label, $tool).keys(&[$key]).about($about).requires(Editor::require_building_phase)
    };
}

macro_rules! brush {
    ($id:literal, $label:literal, $kind:ident, $about:literal) => {
        action($id, $label, |editor| editor.take_up_brush(BrushKind::$kind))
            .on_when(|editor| editor.tool == Tool::Sculpt && editor.preferences.brush.kind == BrushKind::$kind)
            .about($about)
            .ends_gesture()
    };
}

macro_rules! furnishing {
    ($id:literal, $label:literal, $component:ident, $light:ident) => {
        action($id, $label, |editor| editor.create_with(Component::$component, LightKind::$light))
    };
}

macro_rules! operation {
    ($id:literal, $label:literal, $kind:ident) => {
        action($id, $label, |editor| editor.open_operation(OperationKind::$kind, None))
            .requires(|editor| editor.solid_for(OperationKind::$kind).map(drop))
            .in_context_menu()
    };
}

const fn on_instance(id: &'static str, label: &'static str, run: fn(&mut Editor) -> Outcome) -> Action {
    action(id, label, run).requires(|editor| editor.instance_at_hand().map(drop)).in_context_menu()
}

pub(super) const MENU: Menu = Menu {
    title: "Create",
    sections: &[
        submenu(
            "Draw",
            &[
                building_tool!(
                    "tool.draw",
                    "Draw Block",
                    "B",
                    Tool::Draw(ShapeKind::Block),
                    "Drag a footprint on any surface, then set the height."
                ),
                building_tool!(
                    "tool.room",
                    "Draw Room",
                    "R",
                    Tool::Draw(ShapeKind::Room),
                    "Four walls, a floor and a ceiling. Start on top of a wall for an upper storey."
                ),
                building_tool!(
                    "tool.ramp",
                    "Draw Ramp",
                    "G",
                    Tool::Draw(ShapeKind::Ramp),
                    "It rises the way that you drag."
                ),
                building_tool!(
                    "tool.stairs",
                    "Draw Stairs",
                    "S",
                    Tool::Draw(ShapeKind::Stairs),
                    "They rise the way that you drag, up to the floor above."
                ),
                building_tool!(
                    "tool.cylinder",
                    "Draw Cylinder",
                    "C",
                    Tool::Draw(ShapeKind::Cylinder),
                    "It stands on the surface that you draw on."
                ),
                building_tool!(
                    "tool.arch",
                    "Draw Arch",
                    "A",
                    Tool::Draw(ShapeKind::Arch),
                    "It spans the long side of the footprint."
                ),
            ],
        ),
        section(&[
            building_tool!(
                "tool.door",
                "Door",
                "D",
                Tool::Pierce(OpeningKind::Door),
                "Click a wall to put a door through it."
            ),
            building_tool!(
                "tool.window",
                "Window",
                "W",
                Tool::Pierce(OpeningKind::Window),
                "Click a wall to put a window through it."
            ),
            action("create.block", "Create Block", Editor::create_cube)
                .keys(&["Shift+B"])
                .about("Stand a 2 m cube on the surface in view."),
            action("create.reference", "Reference Image…", |editor| {
                editor.ask(Request::PickImage(ImagePurpose::Reference))
            })
            .about("Lay down a plan to trace. An image can also be dropped on the viewport.")
            .ends_gesture(),
        ]),
        submenu(
            "Land",
            &[
                action("create.terrain", "Create Terrain", Editor::create_terrain).about("Flat ground, 128 m across."),
                action("tool.sculpt", "Sculpt", |editor| editor.take_up_brush(editor.preferences.brush.kind))
                    .keys(&["T"])
                    .about("Shape terrain with a brush.")
                    .on_when(|editor| editor.tool == Tool::Sculpt)
                    .ends_gesture(),
                brush!("brush.raise", "Raise", Raise, "With Ctrl it lowers, and with Shift it smooths."),
                brush!("brush.lower", "Lower", Lower, "With Ctrl it raises, and with Shift it smooths."),
                brush!("brush.smooth", "Smooth", Smooth, "Wear down bumps and fill hollows."),
                brush!("brush.flatten", "Flatten", Flatten, "Bring the ground to the height where the stroke began."),
                action("terrain.import", "Import Heights…", |editor| {
                    editor.ask(Request::PickImage(ImagePurpose::Heightmap))
                })
                .about("Read a PNG heightmap into the selected terrain, or else into a new one.")
                .ends_gesture(),
                action("terrain.export", "Export Heights", |editor| editor.ask(Request::ExportHeightmap))
                    .about("Download a 16-bit PNG heightmap.")
                    .requires(|editor| editor.single_terrain().map(drop)),
            ],
        ),
        submenu(
            "Prefab",
            &[
                on_selection("prefab.make", "Make Prefab", Editor::make_prefab)
                    .keys(&["Ctrl+Alt+G"])
                    .about("Make the selection a piece whose copies all stay alike.")
                    .in_context_menu(),
                on_instance("prefab.edit", "Edit Prefab", Editor::toggle_prefab_editing)
                    .about("Open this instance. A change to its parts reaches every instance.")
                    .on_when(Editor::is_editing_prefab_at_hand),
                on_instance("prefab.unlink", "Unlink", Editor::unlink_selection).about("Make it a plain group."),
                on_instance("prefab.keep", "Save to Library", Editor::keep_prefab_at_hand)
                    .about("Offer it in every level in this browser."),
            ],
        ),
        submenu(
            "Furnish",
            &[
                furnishing!("create.point_light", "Point Light", Light, Point),
                furnishing!("create.spot_light", "Spot Light", Light, Spot),
                furnishing!("create.camera", "Camera", Camera, Point).about("It is made where the view is."),
                furnishing!("create.player_start", "Player Start", PlayerStart, Point),
                furnishing!("create.probe", "Reflection Probe", Probe, Point)
                    .about("Glossy surfaces near it reflect the level."),
                action("create.mannequin", "Mannequin", Editor::create_mannequin)
                    .about("A figure of the player's height. Click a joint to pose it."),
            ],
        ),
        submenu(
            "Material",
            &[
                action("material.new", "New Material", Editor::add_plain_material),
                action("material.from_image", "Material from Image…", |editor| {
                    editor.ask(Request::PickImage(ImagePurpose::NewMaterial))
                })
                .about("An image can also be dropped on the Assets panel.")
                .ends_gesture(),
                on_selection("material.reset", "Reset Material", |editor| editor.paint_selection(None, None))
                    .about("Take the materials off a solid and its faces, or give a mesh its own again."),
            ],
        ),
        section(&[
            operation!("model.extrude", "Extrude", Extrude).keys(&["E"]).about("Move the face in or out."),
            operation!("model.inset", "Inset", Inset).keys(&["I"]).about("Sink a panel into the face."),
            operation!("model.bevel", "Bevel", Bevel).keys(&["Ctrl+B"]).about("Chamfer all twelve edges."),
            action("model.reset", "Reset Shape", Editor::reset_shapes)
                .requires(Editor::require_solid_selected)
                .about("Go back to a plain 2 m cube."),
            action("model.cutter", "Cutter", |editor| editor.toggle_on_selection("cutter"))
                .requires(Editor::require_solid_selected)
                .keys(&["Shift+C"])
                .about("Take its volume out of the solids that it overlaps.")
                .on_when(|editor| editor.is_on_for_selection("cutter"))
                .in_context_menu(),
            action("stairs.headroom", "Add Headroom", Editor::add_headroom)
                .about("Cut an opening in whatever is overhead. It follows the stairs.")
                .requires(|editor| editor.stairs_without_headroom().map(drop))
                .in_context_menu(),
            action("reference.scale", "Set Scale", |editor| editor.run("tool.ruler"))
                .about("Mark two points on the image, and type how far apart they are.")
                .requires(|editor| editor.single_reference().map(drop))
                .in_context_menu(),
        ]),
        section(&[
            tool!("tool.select", "Select", Tool::Select).keys(&["1"]).about("Pick, drag and resize."),
            tool!("tool.move", "Move", Tool::Move).keys(&["2"]).about("Move along an axis or a plane."),
            tool!("tool.rotate", "Rotate", Tool::Rotate).keys(&["3"]).about("Turn about an axis."),
            tool!("tool.scale", "Scale", Tool::Scale)
                .keys(&["4"])
                .about("Scale imported meshes.")
                .requires(Editor::require_scalable),
            tool!("tool.ruler", "Ruler", Tool::Ruler).keys(&["U"]).about("Measure between two points."),
        ]),
    ],
};
