//! The text of Labels, in the editor, the viewer and Play.

use blockyard_geometry::{Bounds, View};
use blockyard_level::EntityId;
use glam::DVec3;

use crate::{Context, Mark};

/// Metres that a line of text is tall, and the CSS pixels that it is kept between.
const HEIGHT: f64 = 0.3;
const PIXELS: [f64; 2] = [11.0, 22.0];
/// Metres to the pixel past which one is left out.
const COARSEST: f64 = 0.1;
const MOST_SHOWN: usize = 40;

/// From the back to the front. `seen_at` gives where an entity is, given its authored place, if it can be seen.
pub(crate) fn signs(cx: &Context, view: &View, seen_at: impl Fn(EntityId, DVec3) -> Option<DVec3>) -> Vec<Mark> {
    if cx.scene().logic().len() == 0 {
        return Vec::new();
    }
    let is_near = |bounds: Bounds| view.pixel_at(view.viewpoint().eye.clamp(bounds.min, bounds.max)) < 2.0 * COARSEST;
    let mut near = cx.scene().fixtures_where(is_near);
    near.retain(|(id, _)| {
        cx.level().get(*id).is_some_and(|it| it.components().label.as_ref().is_some_and(|it| it.shown))
    });
    near.sort_by(|a, b| view.depth(a.1.pose.translation).abs().total_cmp(&view.depth(b.1.pose.translation).abs()));
    let sign = |(id, place): (EntityId, blockyard_geometry::Place)| {
        let point = seen_at(id, place.pose.translation).filter(|point| view.pixel_at(*point) < COARSEST)?;
        let size = (HEIGHT / view.pixel_at(point)).clamp(PIXELS[0], PIXELS[1]).round();
        Some(Mark::Sign { at: view.project(point)?, text: cx.level().get(id)?.label_text()?, size })
    };
    let mut signs = Vec::from_iter(near.into_iter().take(4 * MOST_SHOWN).filter_map(sign).take(MOST_SHOWN));
    signs.reverse();
    signs
}
