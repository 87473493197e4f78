//! What the buttons do whichever tool is in hand, and in the viewer, which has none.

use blockyard_level::Tier;

use crate::commands::elements::click_on_element;
use crate::commands::select::{click_on, click_on_icon};
use crate::gestures::ghost::GhostDrag;
use crate::gestures::transform::start_spin;
use crate::interaction::intent::{Act, Deed, Intent};
use crate::selection::set::Combine;
use crate::selection::tiers;
use crate::tools::asking::{NOTE_TOOL, pinning};
use crate::tools::picking::selecting_click;
use crate::viewport::navigation::CameraMove;
use crate::viewport::target::Target;
use crate::{Button, Context, Cursor, Handle, Modifiers, Prompt, Source, Wiring};

pub(crate) fn camera_act(way: CameraMove) -> Act {
    match way {
        CameraMove::Look => Act::new("look and fly", Deed::Camera(way)),
        CameraMove::Orbit => Act::new("orbit", Deed::Camera(way)).with_cursor(Cursor::Grab),
        CameraMove::Pan => Act::new("pan", Deed::Camera(way)),
    }
}

fn right_camera_act(cx: &Context) -> Act {
    camera_act(if cx.view.viewpoint().orthographic { CameraMove::Pan } else { CameraMove::Look })
}

pub(crate) fn right_intent(cx: &Context, modifiers: Modifiers, target: Target, is_idle: bool) -> Intent {
    let menu = Act::command("menu", move |cx| {
        cx.pointer.menu_at = Some(target.at);
        // It keeps a selection that it lands on, and otherwise selects first.
        let is_chosen = |name| cx.selection().elements().is_some_and(|it| it.chosen.contains(&name));
        if let Some(element) = target.element {
            let selected =
                if is_chosen(element.name()) { Ok(()) } else { click_on_element(cx, element, Combine::Replace) };
            return selected.and(cx.prompt(Prompt::ContextMenu));
        }
        let selected = match target.hit.filter(|hit| !cx.selection().covers(cx.level(), hit.id)) {
            Some(hit) if target.icon.is_some() => click_on_icon(cx, hit.id, Combine::Replace),
            Some(hit) => click_on(cx, hit, Combine::Replace),
            None => Ok(()),
        };
        selected.and(cx.prompt(Prompt::ContextMenu))
    });
    let drag = match modifiers {
        Modifiers { ctrl: true, shift: false, .. } if is_idle && !cx.selection().is_empty() => {
            Act::begin("turn", move |cx| start_spin(cx, target.at))
        }
        _ => right_camera_act(cx),
    };
    Intent::either(is_idle.then_some(menu), Some(drag))
}

/// On the wire handle, or on the gizmo of a ghost. A click on that goes through.
pub(crate) fn logic_intent(cx: &Context, modifiers: Modifiers, target: Target) -> Option<Intent> {
    let (id, at) = (cx.selection().only()?, target.at);
    let (click, drag) = match target.handle? {
        Handle::Wire => {
            let click = Act::command(None, |cx| {
                cx.announce("Drag this handle to what it should act on.");
                Ok(())
            });
            (Some(click), Act::begin("wire it to something", move |cx| Wiring::new(cx, id, Source::Viewport)))
        }
        Handle::Ghost(part) => (
            selecting_click(cx, modifiers, target),
            Act::begin("set where it goes", move |cx| GhostDrag::new(cx, part, at)),
        ),
        _ => return None,
    };
    Some(Intent::either(click, (!modifiers.shift).then(|| drag.with_cursor(Cursor::Grab))))
}

pub(crate) fn viewer_intent(cx: &Context, button: Button, modifiers: Modifiers, target: Target) -> Intent {
    match button {
        Button::Middle => return Intent::dragging(camera_act(CameraMove::Pan)),
        Button::Right => return Intent::dragging(right_camera_act(cx)),
        Button::Left => {}
    }
    if cx.tool == NOTE_TOOL {
        return Intent::either(Some(pinning(target.at)), Some(camera_act(CameraMove::Orbit)));
    }
    let toggles = modifiers.ctrl || modifiers.shift;
    let next = target.seen.and_then(|id| tiers::next_down(cx.level(), cx.selection(), id));
    let hint = match next.and_then(|id| cx.level().get(id)).map(|next| next.tier()) {
        Some(Some(Tier::Building)) => Some("select the building"),
        Some(Some(Tier::Storey)) => Some("select the storey"),
        Some(Some(Tier::Zone)) => Some("select the zone"),
        Some(None) => Some(if toggles { "toggle" } else { "select" }),
        None => (!toggles && !cx.selection().is_empty()).then_some("step back"),
    };
    let step = Act::command(hint, move |cx| {
        cx.propose_selection(tiers::after_click(cx.level(), cx.selection(), target.seen, toggles))
    });
    let drag = camera_act(if modifiers.shift { CameraMove::Pan } else { CameraMove::Orbit });
    Intent::either(Some(Act { outlines: next, ..step }), Some(drag))
}
