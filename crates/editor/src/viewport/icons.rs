//! The icons of components and the pivots of joints. They are laid out once, for drawing and for clicks alike.

use blockyard_geometry::{Bounds, Hit, Place};
use blockyard_level::{Component, EntityId};
use glam::DVec2;

use crate::Context;
use crate::viewport::class_marks::class_box;
use crate::viewport::picking::{surface, within_reach};

/// CSS pixels.
pub(crate) const ICON_RADIUS: f64 = 11.0;
pub(crate) const PIVOT_RADIUS: f64 = 4.0;
/// More than these would hide the level, so only the nearest are shown.
const MOST_SHOWN: usize = 200;
/// Metres to the pixel past which an icon, and a pivot, are left out.
const COARSEST: [f64; 2] = [0.15, 0.014];

#[derive(Clone, Copy, Debug)]
pub(crate) struct Icon {
    pub(crate) id: EntityId,
    pub(crate) component: Component,
    pub(crate) at: DVec2,
    /// Where the point that it stands for is seen, and how far along the view.
    anchor: DVec2,
    depth: f64,
}

/// From the back to the front.
pub(crate) fn icons(cx: &Context) -> Vec<Icon> {
    let mut icons = unhidden_icons(cx);
    drop_covered(cx, &mut icons);
    icons
}

pub(crate) fn icon_at(cx: &Context, at: DVec2) -> Option<EntityId> {
    let reach = |icon: &Icon| 2.0 + if icon.component == Component::Joint { PIVOT_RADIUS } else { ICON_RADIUS };
    let mut icons = unhidden_icons(cx);
    icons.retain(|icon| {
        let is_in_box = cx.level().get(icon.id).and_then(|it| class_box(cx, it)?.cast_box(cx.view.ray(at))).is_some();
        (icon.at.distance(at) <= reach(icon) || is_in_box)
            && cx.scene().fixture(icon.id).is_some_and(|place| !place.locked)
    });
    drop_covered(cx, &mut icons);
    icons.into_iter().rev().min_by(|a, b| a.at.distance(at).total_cmp(&b.at.distance(at))).map(|icon| icon.id)
}

/// A solid does not hide its own icon, nor a figure its pivots.
fn drop_covered(cx: &Context, icons: &mut Vec<Icon>) {
    // A heap of them shares one ray, which has the whole heap to go through.
    let mut surfaces = rustc_hash::FxHashMap::default();
    icons.retain(|icon| {
        let slack = if icon.component == Component::Joint { 0.3 } else { 0.05 };
        let is_clear =
            |hit: Hit| cx.level().is_within(hit.id, icon.id) || cx.view.depth(hit.point) >= icon.depth - slack;
        let cast = || surface(cx, cx.view.ray(icon.anchor));
        cx.selection().contains(icon.id)
            || surfaces.entry(icon.anchor.as_ivec2()).or_insert_with(cast).is_none_or(is_clear)
    });
}

/// Those that would show if there were no walls.
fn unhidden_icons(cx: &Context) -> Vec<Icon> {
    if !cx.scene().has_fixtures() {
        return Vec::new();
    }
    let (view, size) = (&cx.view, cx.view.size());
    let in_reach = within_reach(cx, size / 2.0, size.length() / 2.0);
    let nearest_to_eye = |bounds: Bounds| view.viewpoint().eye.clamp(bounds.min, bounds.max);
    let mut near = cx
        .scene()
        .fixtures_where(|bounds| in_reach(bounds) && view.pixel_at(nearest_to_eye(bounds)) < 2.0 * COARSEST[0]);
    near.iter_mut().for_each(|(id, place)| place.pose = cx.timeline.posing.get(*id).map_or(place.pose, |it| it.pose));
    near.retain(|(id, _)| cx.scene().body(*id).is_some_and(|body| cx.is_shown(*id, body)));
    near.sort_by(|a, b| view.depth(a.1.pose.translation).total_cmp(&view.depth(b.1.pose.translation)));
    let mut icons: Vec<_> = near.into_iter().flat_map(|(id, place)| icons_of(cx, id, place)).take(MOST_SHOWN).collect();
    icons.reverse();
    icons
}

fn icons_of(cx: &Context, id: EntityId, place: Place) -> Vec<Icon> {
    let (Some(entity), view) = (cx.level().get(id), &cx.view) else { return Vec::new() };
    // It is the whole map, and has no place of its own.
    if entity.class() == Some("worldspawn") {
        return Vec::new();
    }
    let (components, mut icons) = (entity.components(), Vec::new());
    let stands = components.player_start.is_some() || (components.enemy.is_some() && entity.class().is_none());
    let head_height = if stands && entity.solid.is_none() { 0.9 } else { 0.0 };
    let origin =
        class_box(cx, entity).map_or(place.pose.point(glam::DVec3::Y * head_height), |body| body.pose.translation);
    let icon_at = |point, coarsest: f64, component| {
        let depth = view.depth(point);
        let is_shown =
            cx.keeps(point) && view.pixel_at(point) < coarsest && (depth > 0.2 || view.viewpoint().orthographic);
        view.project(point).filter(|_| is_shown).map(|at| Icon { id, component, at, anchor: at, depth })
    };
    let mut badges: Vec<_> = components
        .present()
        .filter(|it| !matches!(it, Component::Joint | Component::Area | Component::Measurement | Component::Route))
        .collect();
    // A note that is done, and a stop at another entity, would only be in the way.
    let is_spent =
        components.note.as_ref().is_some_and(|it| it.done) || components.stop.is_some_and(|it| it.target.is_some());
    badges.retain(|_| !is_spent || cx.selection().contains(id));
    // One is enough for a game entity, and for what acts in Play.
    badges.truncate(if components.class.is_some() || components.has_logic() { 1 } else { badges.len() });
    let offset = |index: usize| DVec2::X * (index as f64 - (badges.len() - 1) as f64 / 2.0) * 2.2 * ICON_RADIUS;
    for (index, component) in badges.iter().enumerate() {
        icons.extend(icon_at(origin, COARSEST[0], *component).map(|icon| Icon { at: icon.at + offset(index), ..icon }));
    }
    icons.extend(components.joint.and_then(|it| icon_at(place.pose.point(it.pivot), COARSEST[1], Component::Joint)));
    icons
}
