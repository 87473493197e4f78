//! The icons of components and the pivots of joints. They are laid out once, for drawing and for clicks alike.

use blockyard_geometry::{Bounds, Place};
use blockyard_level::{Component, EntityId};
use glam::DVec2;

use crate::Editor;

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
}

impl Editor {
    /// From the back to the front.
    pub(crate) fn icons(&self) -> Vec<Icon> {
        let size = self.view.size();
        self.icons_near(size / 2.0, size.length() / 2.0)
    }

    pub(crate) fn icon_at(&self, at: DVec2) -> Option<EntityId> {
        let reach = |icon: &Icon| 2.0 + if icon.component == Component::Joint { PIVOT_RADIUS } else { ICON_RADIUS };
        let mut icons = self.icons_near(at, 12.0 * ICON_RADIUS);
        icons.retain(|icon| {
            icon.at.distance(at) <= reach(icon) && self.scene().fixture(icon.id).is_some_and(|place| !place.locked)
        });
        icons.into_iter().rev().min_by(|a, b| a.at.distance(at).total_cmp(&b.at.distance(at))).map(|icon| icon.id)
    }

    fn icons_near(&self, at: DVec2, pixels: f64) -> Vec<Icon> {
        let (view, in_reach) = (&self.view, self.within_reach(at, pixels));
        let nearest_to_eye = |bounds: Bounds| view.viewpoint().eye.clamp(bounds.min, bounds.max);
        let mut near = self
            .scene()
            .fixtures_where(|bounds| in_reach(bounds) && view.pixel_at(nearest_to_eye(bounds)) < 2.0 * COARSEST[0]);
        near.retain(|(id, _)| self.scene().body(*id).is_some_and(|body| self.is_shown(*id, body)));
        near.sort_by(|a, b| view.depth(a.1.pose.translation).total_cmp(&view.depth(b.1.pose.translation)));
        near.into_iter().take(MOST_SHOWN).rev().flat_map(|(id, place)| self.icons_of(id, place)).collect()
    }

    fn icons_of(&self, id: EntityId, place: Place) -> Vec<Icon> {
        let (Some(entity), view) = (self.level().get(id), &self.view) else { return Vec::new() };
        let (components, mut icons) = (entity.components(), Vec::new());
        let head_height = if components.player_start && entity.solid.is_none() { 0.9 } else { 0.0 };
        let origin = place.pose.point(glam::DVec3::Y * head_height);
        let shows = |point, coarsest: f64, slack: f64| {
            let at = view.project(point).filter(|_| view.pixel_at(point) < coarsest && view.depth(point) > 0.2)?;
            // A solid does not hide its own icon, nor a figure its pivots.
            let is_clear =
                |hit: blockyard_geometry::Hit| hit.id == id || view.depth(hit.point) >= view.depth(point) - slack;
            (self.selection.contains(id) || self.surface(view.ray(at)).is_none_or(is_clear)).then_some(at)
        };
        let badges: Vec<_> = components.present().filter(|component| *component != Component::Joint).collect();
        if let Some(centre) = badges.first().and_then(|_| shows(origin, COARSEST[0], 0.05)) {
            let offset = |index: usize| DVec2::X * (index as f64 - (badges.len() - 1) as f64 / 2.0) * 2.2 * ICON_RADIUS;
            icons.extend(badges.iter().enumerate().map(|(index, component)| Icon {
                id,
                component: *component,
                at: centre + offset(index),
            }));
        }
        let pivot = components.joint.and_then(|joint| shows(place.pose.point(joint.pivot), COARSEST[1], 0.3));
        icons.extend(pivot.map(|at| Icon { id, component: Component::Joint, at }));
        icons
    }
}
