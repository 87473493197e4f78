use blockyard_level::Face;

use super::{Menu, action, on_selection, section, submenu};
use crate::commands::align::Edge;
use crate::commands::nudge::Nudge;
use crate::{Editor, RowDrop};

macro_rules! nudge {
    ($id:literal, $label:literal, $key:literal, $direction:ident, $sign:literal) => {
        on_selection($id, $label, |editor| editor.nudge(Nudge::$direction, $sign)).keys(&[$key]).repeats()
    };
}

pub(super) const MENU: Menu = Menu {
    title: "Arrange",
    sections: &[
        section(&[
            on_selection("group.make", "Group", Editor::group_selection).keys(&["Ctrl+G"]).in_context_menu(),
            action("group.dissolve", "Ungroup", Editor::ungroup_selection)
                .requires(Editor::require_group_selected)
                .keys(&["Ctrl+Shift+G"])
                .in_context_menu(),
        ]),
        section(&[
            on_selection("edit.mirror", "Mirror", |editor| {
                editor.mirror_selection(editor.selection.face().unwrap_or(Face::PosX))
            })
            .about("Make a mirrored copy against the selected face, or else the +X side.")
            .in_context_menu(),
            on_selection("edit.align", "Align", Editor::drop_selection)
                .keys(&["End"])
                .about("Drop onto the surface below, or the ground.")
                .in_context_menu(),
            on_selection("edit.snap", "Snap to Grid", Editor::snap_selection)
                .about("Put the lowest corner on the grid."),
            on_selection("transform.reset", "Reset Transform", Editor::reset_transforms)
                .about("Go back to the parent's origin, unturned."),
        ]),
        submenu(
            "Mirror Along",
            &[
                on_selection("edit.mirror_x", "Mirror X", |editor| editor.mirror_selection(Face::PosX)),
                on_selection("edit.mirror_y", "Mirror Y", |editor| editor.mirror_selection(Face::PosY)),
                on_selection("edit.mirror_z", "Mirror Z", |editor| editor.mirror_selection(Face::PosZ)),
            ],
        ),
        submenu(
            "Line Up",
            &[
                on_selection("align.min_x", "Line Up −X Sides", |editor| editor.line_up(0, Edge::Low)),
                on_selection("align.centre_x", "Line Up X Centres", |editor| editor.line_up(0, Edge::Centre)),
                on_selection("align.max_x", "Line Up +X Sides", |editor| editor.line_up(0, Edge::High)),
                on_selection("align.min_y", "Line Up Bottoms", |editor| editor.line_up(1, Edge::Low)),
                on_selection("align.centre_y", "Line Up Y Centres", |editor| editor.line_up(1, Edge::Centre)),
                on_selection("align.max_y", "Line Up Tops", |editor| editor.line_up(1, Edge::High)),
                on_selection("align.min_z", "Line Up −Z Sides", |editor| editor.line_up(2, Edge::Low)),
                on_selection("align.centre_z", "Line Up Z Centres", |editor| editor.line_up(2, Edge::Centre)),
                on_selection("align.max_z", "Line Up +Z Sides", |editor| editor.line_up(2, Edge::High)),
            ],
        ),
        submenu(
            "Space Evenly",
            &[
                on_selection("align.space_x", "Space Along X", |editor| editor.space_evenly(0)),
                on_selection("align.space_y", "Space Along Y", |editor| editor.space_evenly(1)),
                on_selection("align.space_z", "Space Along Z", |editor| editor.space_evenly(2)),
            ],
        ),
        submenu(
            "Nudge",
            &[
                nudge!("nudge.left", "Nudge Left", "Left", Right, -1.0),
                nudge!("nudge.right", "Nudge Right", "Right", Right, 1.0),
                nudge!("nudge.forward", "Nudge Forward", "Up", Ahead, 1.0),
                nudge!("nudge.back", "Nudge Back", "Down", Ahead, -1.0),
                nudge!("nudge.up", "Nudge Up", "PageUp", Above, 1.0),
                nudge!("nudge.down", "Nudge Down", "PageDown", Above, -1.0),
            ],
        ),
        section(&[
            on_selection("order.earlier", "Move Earlier", Editor::move_earlier).keys(&["Alt+Up"]).repeats(),
            on_selection("order.later", "Move Later", Editor::move_later).keys(&["Alt+Down"]).repeats(),
            on_selection("order.top_level", "Move to Top Level", |editor| {
                editor.drop_selection_at(RowDrop::Inside(None))
            }),
        ]),
        section(&[
            on_selection("edit.hide", "Hide", Editor::hide_selection).keys(&["H"]).in_context_menu(),
            action("edit.show_all", "Show All", |editor| editor.clear_flag("hidden", "Show All")).keys(&["Alt+H"]),
            on_selection("edit.lock", "Lock", |editor| editor.toggle_on_selection("locked"))
                .on_when(|editor| editor.is_on_for_selection("locked"))
                .keys(&["L"])
                .in_context_menu(),
            action("edit.unlock_all", "Unlock All", |editor| editor.clear_flag("locked", "Unlock All"))
                .keys(&["Alt+L"]),
        ]),
    ],
};
