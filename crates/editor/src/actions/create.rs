use blockyard_level::{Outcome, refuse};

use super::{Menu, action, on_selection, section};
use crate::{Editor, OperationKind, Tool};

macro_rules! tool {
    ($id:literal, $label:literal, $tool:ident) => {
        action($id, $label, |editor| {
            editor.tool = Tool::$tool;
            Ok(())
        })
        .on_when(|editor| editor.tool == Tool::$tool)
        .ends_gesture()
    };
}

macro_rules! operation {
    ($id:literal, $label:literal, $kind:ident) => {
        action($id, $label, |editor| editor.open_operation(OperationKind::$kind, None))
            .requires(|editor| editor.single_solid().map(drop))
            .in_context_menu()
    };
}

pub(super) const MENU: Menu = Menu {
    title: "Create",
    sections: &[
        section(&[
            tool!("tool.draw", "Draw Block", Draw)
                .keys(&["B"])
                .about("Drag a footprint on any surface, then set the height.")
                .requires(Editor::require_building_phase),
            action("create.block", "Create Block", Editor::create_cube)
                .keys(&["Shift+B"])
                .about("Stand a 2 m cube on the surface in view."),
        ]),
        section(&[
            operation!("model.extrude", "Extrude", Extrude).keys(&["E"]).about("Move the face in or out."),
            operation!("model.inset", "Inset", Inset).keys(&["I"]).about("Sink a panel into the face."),
            operation!("model.bevel", "Bevel", Bevel).keys(&["Ctrl+B"]).about("Chamfer all twelve edges."),
            on_selection("model.reset", "Reset Shape", Editor::reset_shapes).about("Go back to a plain 2 m cube."),
        ]),
        section(&[
            tool!("tool.select", "Select", Select).keys(&["1"]).about("Pick, drag and resize."),
            tool!("tool.move", "Move", Move).keys(&["2"]).about("Move along an axis or a plane."),
            tool!("tool.rotate", "Rotate", Rotate).keys(&["3"]).about("Turn about an axis."),
            action("tool.scale", "Scale", |editor| can_scale(editor)).keys(&["4"]).requires(can_scale).ends_gesture(),
        ]),
    ],
};

/// A transform has no scale, and no kind of entity has one of its own.
fn can_scale(_: &Editor) -> Outcome {
    refuse!("Solids are sized in metres. Drag a face grip, or type a size in the inspector.")
}
