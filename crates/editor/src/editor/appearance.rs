//! How each entity should be drawn.

use blockyard_geometry::Body;
use blockyard_level::{Components, EntityId, Face, Pose};

use crate::Editor;
use crate::selection::elements::poly_of;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Appearance<'a> {
    pub body: &'a Body,
    /// Its components, with where they are in the world.
    pub fixture: Option<(Pose, &'a Components)>,
    /// Itself or through an ancestor, which a command would carry it along with.
    pub selected: bool,
    pub primary: bool,
    pub selected_face: Option<Face>,
    pub in_open_group: bool,
}

/// `None` for what is not drawn.
pub fn appearance(cx: &Editor, id: EntityId) -> Option<Appearance<'_>> {
    let (entity, primary) = (cx.level().get(id)?, cx.selection().primary());
    let place = entity.components.as_ref().and_then(|_| cx.scene().fixture(id));
    let posed = cx.timeline.posing.get(id);
    let (moved_to, body) = match cx.runtime() {
        Some(runtime) => runtime.drawn(id)?,
        None => {
            let own = cx.scene().body(id).filter(|body| cx.is_shown(id, body))?;
            (posed.map(|it| it.pose), posed.and_then(|it| it.body.as_ref()).unwrap_or(own))
        }
    };
    let components = cx
        .runtime()
        .map_or_else(|| posed.and_then(|it| it.record.as_ref()).unwrap_or(entity).components(), |it| it.components(id));
    // A light that is disabled goes out.
    let place = place.filter(|_| cx.runtime().is_none_or(|it| it.is_enabled(id)));
    let mut look = Appearance {
        body,
        fixture: place.map(|place| (moved_to.unwrap_or(place.pose), components)),
        selected: false,
        primary: false,
        // A poly may have more faces than the renderer can tell apart, so its own are marked over the scene.
        // A tint would hide a picture that is being aligned.
        selected_face: cx
            .selection()
            .face()
            .filter(|_| primary == Some(id) && cx.tool() != "texture" && poly_of(cx.level(), id).is_none()),
        in_open_group: false,
    };
    // Commands then act on the elements, which an outline would only drown.
    let is_whole = !cx.selection().has_elements();
    for own in std::iter::once(entity).chain(cx.level().ancestors(entity)) {
        look.selected |= is_whole && cx.selection().contains(own.id);
        look.primary |= is_whole && primary == Some(own.id);
        look.in_open_group |= cx.open_group() == Some(own.id);
    }
    Some(look)
}
