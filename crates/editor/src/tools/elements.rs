//! What clicks and drags do while polys are being edited.

use blockyard_geometry::modeling::ElementKind;

use crate::commands::elements::{click_on_element, combine_elements};
use crate::context::ToolId;
use crate::gestures::marquee::Marquee;
use crate::gestures::transform::{start_element_drag, start_gizmo_drag};
use crate::interaction::intent::{Act, Intent};
use crate::selection::elements::poly_of;
use crate::selection::set::Combine;
use crate::viewport::target::Target;
use crate::{Context, Cursor, Handle, Modifiers};

/// `None` unless they are. `on_solid` is what a click on another solid would do.
pub(super) fn element_intent(
    cx: &Context,
    modifiers: Modifiers,
    target: Target,
    on_solid: Option<Act>,
) -> Option<Intent> {
    let (elements, combine, at) = (cx.selection().elements()?, Combine::from(modifiers), target.at);
    let other = target.hit.map(|hit| hit.id).filter(|id| !cx.selection().contains(*id));
    let click = match target.element {
        Some(element) => {
            let hint = match combine {
                Combine::Replace => ["select the vertex", "select the edge (twice: its loop)", "select the face"]
                    [elements.kind as usize],
                Combine::Add => "add",
                Combine::Toggle => "toggle",
            };
            let act = Act::command(hint, move |cx| click_on_element(cx, element, combine));
            Some(Act { repeats_on: (combine != Combine::Toggle).then_some(element.hit), ..act })
        }
        None if target.handle.is_some() => None,
        // A near miss should cost no more than the selected elements.
        None if other.is_some_and(|id| elements.count() == 0 || poly_of(cx.level(), id).is_some()) => on_solid,
        None => (combine == Combine::Replace && elements.count() > 0)
            .then(|| Act::command("deselect", move |cx| combine_elements(cx, Vec::new(), combine))),
    };
    let held = target.element.filter(|it| elements.chosen.contains(&it.name()));
    let marquee = || Act::begin("marquee", move |_| Ok(Marquee { from: at, to: at, combine }));
    // A gizmo stands on a single vertex, which must still be free to drag.
    let drag = match (target.handle.filter(|_| held.is_none() || elements.kind != ElementKind::Vertex), held) {
        _ if cx.pointer.marquee_key && cx.tool == ToolId::SELECT => Some(marquee().with_cursor(Cursor::Crosshair)),
        (None, None) if target.element.is_none() && cx.tool == ToolId::SELECT => Some(marquee()),
        _ if modifiers.shift => None,
        (Some(handle), _) => {
            let hint = if matches!(handle, Handle::Ring(_)) { "turn" } else { "move" };
            Some(Act::begin(hint, move |cx| start_gizmo_drag(cx, handle, false, at)).with_cursor(Cursor::Grab))
        }
        (None, held) => {
            held.map(|held| Act::begin("move", move |cx| start_element_drag(cx, held, at)).with_cursor(Cursor::Move))
        }
    };
    Some(Intent::either(click, drag))
}
