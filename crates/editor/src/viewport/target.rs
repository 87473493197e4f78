use blockyard_geometry::Hit;
use blockyard_level::{EntityId, Side};
use glam::DVec2;

use crate::selection::tiers;
use crate::viewport::annotations::annotation_at;
use crate::viewport::elements::{ElementHit, element_at};
use crate::viewport::handles::{Handles, handle_at};
use crate::viewport::icons::icon_at;
use crate::viewport::picking::{pick, seen_at, selected_cutter_at};
use crate::{Access, Context, Handle};

/// What is under the pointer.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Target {
    pub(crate) at: DVec2,
    pub(crate) handle: Option<Handle>,
    pub(crate) hit: Option<Hit>,
    /// The opening of the selected cutter, which a click goes through and a drag takes hold of.
    pub(crate) opening: Option<Hit>,
    pub(crate) icon: Option<EntityId>,
    /// Of the polys that are being edited.
    pub(crate) element: Option<ElementHit>,
    /// In the viewer, which has none of the rest.
    pub(crate) seen: Option<EntityId>,
}

pub(crate) fn target_at(cx: &Context, at: DVec2, handles: Handles) -> Target {
    if cx.access() == Access::Viewing {
        return Target { at, seen: seen_at(cx, at), ..Target::default() };
    }
    let icon = icon_at(cx, at).or_else(|| annotation_at(cx, at));
    // An icon is dragged as if it were a face of its entity, square to the view.
    let on_icon = icon.and_then(|id| {
        let (ray, origin) = (cx.view.ray(at), cx.scene().fixture(id)?.pose.translation);
        let point = ray.plane_point(origin, cx.view.forward())?;
        Some(Hit {
            id,
            distance: point.distance(ray.origin),
            point,
            normal: -ray.direction,
            face: Side::PosY.into(),
            cutter: None,
        })
    });
    let (hit, opening) = (on_icon.or_else(|| pick(cx, at)), selected_cutter_at(cx, at));
    Target { at, handle: handle_at(handles, at), hit, opening, icon, element: element_at(cx, at, hit), seen: None }
}

/// What a click at `at` would select, without selecting it.
pub fn entity_at(cx: &Context, at: DVec2) -> Option<EntityId> {
    let Target { hit, seen, .. } = target_at(cx, at, Handles::new());
    hit.map(|hit| cx.selectable_for(hit.id)).or_else(|| tiers::next_down(cx.level(), cx.selection(), seen?))
}
