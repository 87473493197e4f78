//! Select: picks, drags and resizes.

use blockyard_geometry::Hit;
use blockyard_level::{EntityId, Shape, Side};

use crate::commands::admission::single_solid;
use crate::context::ToolId;
use crate::gestures::marquee::Marquee;
use crate::gestures::points::{point_handles, point_intent};
use crate::gestures::resize::grips_on_many;
use crate::interaction::action::Action;
use crate::interaction::action::tool;
use crate::interaction::intent::{Act, Intent};
use crate::interaction::tool::Tool;
use crate::tools::picking::{direct_intent, gripped_solid, grips_of, resizing, selecting_click, sliding};
use crate::viewport::handles::{Handles, gizmo_pose, move_gizmo, rotate_gizmo};
use crate::viewport::target::Target;
use crate::{Context, Cursor, Handle, Modifiers, SelectionMode};

pub(crate) const SELECT: Action =
    tool("tool.select", "Select", &SelectTool).keys(&["1"]).about("Pick, drag and resize.");

pub(crate) struct SelectTool;

impl Tool for SelectTool {
    fn id(&self) -> ToolId {
        ToolId::SELECT
    }

    fn intent(&self, cx: &Context, modifiers: Modifiers, target: Target) -> Intent {
        let at = target.at;
        if cx.selection().elements().is_some() {
            return direct_intent(cx, modifiers, target, |_| None);
        }
        if cx.pointer.marquee_key || (target.handle.is_none() && target.opening.or(target.hit).is_none()) {
            let marquee = Act::begin("marquee", move |_| Ok(Marquee { from: at, to: at, combine: modifiers.into() }));
            let cursor = if cx.pointer.marquee_key { Cursor::Crosshair } else { Cursor::Arrow };
            return Intent::either(
                selecting_click(cx, modifiers, target),
                Some(Act { cursor, is_read_only: true, ..marquee }),
            );
        }

        if let Some(intent) = target.handle.and_then(|handle| point_intent(cx, handle, modifiers, at)) {
            return intent;
        }
        direct_intent(cx, modifiers, target, |hit| match drags_face(cx, hit, target) {
            true => Some(resizing(cx, hit.id, hit.face.side, modifiers, at)),
            false => sliding(cx, hit, at),
        })
    }

    fn handles(&self, cx: &Context) -> Handles {
        if let Some(elements) = cx.selection().elements() {
            return gizmo_pose(cx)
                .filter(|_| elements.count() > 0)
                .map_or_else(Handles::new, |pose| move_gizmo(&cx.view, pose));
        }
        match is_posing(cx) {
            true => gizmo_pose(cx).map_or_else(Handles::new, |pose| rotate_gizmo(&cx.view, pose)),
            false => gripped_solid(cx).map_or_else(
                || grips_on_many(cx),
                |id| {
                    let (mut handles, points) = (grips_of(cx, id), point_handles(cx));
                    // Its points say all but how tall it is.
                    handles.retain(|(handle, _)| {
                        points.is_empty() || (matches!(handle, Handle::Grip(_, Side::PosY)) && is_plan(cx, id))
                    });
                    [handles, points].concat()
                },
            ),
        }
    }

    fn measured(&self, cx: &Context) -> Option<EntityId> {
        gripped_solid(cx).filter(|_| !is_posing(cx))
    }
}

/// A single joint shows rings at its pivot in place of grips. Selecting a face brings those back.
fn is_posing(cx: &Context) -> bool {
    let only = cx.selection().only().filter(|_| cx.selection().face().is_none());
    only.and_then(|id| cx.level().get(id)).is_some_and(|entity| entity.components().joint.is_some())
}

fn is_plan(cx: &Context, id: EntityId) -> bool {
    cx.level().get(id).and_then(|it| it.solid.as_ref()).is_some_and(|it| matches!(it.shape, Shape::Plan(_)))
}

pub(crate) fn drags_face(cx: &Context, hit: Hit, target: Target) -> bool {
    target.icon.is_none() && cx.preferences.selection_mode == SelectionMode::Face && single_solid(cx) == Ok(hit.id)
}
