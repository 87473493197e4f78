//! Whether the user can see something.

use blockyard_geometry::Body;
use blockyard_level::EntityId;
use glam::DVec2;

use crate::Context;
use crate::viewport::picking::surface;

/// Of more things than this, some are taken to be in sight.
const MOST_LOOKED_FOR: usize = 64;

/// Selects what an edit made, and says so if none of it can be seen.
pub(crate) fn select_made(cx: &mut Context, ids: impl IntoIterator<Item = EntityId>) {
    let ids = Vec::from_iter(ids);
    cx.select_result(ids.iter().copied());
    if let Some(advice) = why_unseen(cx, &ids) {
        cx.announce(advice);
    }
}

/// A sentence, if nothing of what has just been made is in sight.
fn why_unseen(cx: &Context, made: &[EntityId]) -> Option<String> {
    let (level, scene, view) = (cx.level(), cx.scene(), &cx.view);
    let parts = level.subtrees(made.iter().copied()).filter_map(|part| Some((part.id, scene.body(part.id)?)));
    let mut parts = Vec::from_iter(parts.take(MOST_LOOKED_FOR + 1));
    let name = level.get(*made.first().filter(|_| (1..=MOST_LOOKED_FOR).contains(&parts.len()))?)?.label();
    parts.retain(|(id, body)| cx.is_shown(*id, body));
    if parts.is_empty() {
        return Some(format!("{name} is hidden. Show All brings it into view."));
    }
    let first_at = |at| surface(cx, view.ray(at));
    let is_made = |id| parts.iter().any(|(own, _)| *own == id);
    if cx.slice().is_some_and(|slice| !parts.iter().any(|(_, body)| slice.keeps_some_of(body.bounds()))) {
        return Some(format!("{name} was made in what the slice cuts away."));
    }
    let is_clear = |point| {
        let at = view.project(point).filter(|at| at.cmpge(DVec2::ZERO).all() && at.cmple(view.size()).all());
        at.is_some_and(|at| {
            first_at(at).is_none_or(|hit| is_made(hit.id) || view.depth(hit.point) > view.depth(point) - 0.05)
        })
    };
    let shows = |body: &Body| body.corners().into_iter().chain([body.pose.translation]).any(is_clear);
    // Something very large may have no corner in view.
    let spots = (0..9).map(|spot| view.size() * DVec2::new(f64::from(spot % 3) + 0.5, f64::from(spot / 3) + 0.5) / 3.0);
    let is_seen = parts.iter().any(|(_, body)| shows(body)) || spots.filter_map(first_at).any(|hit| is_made(hit.id));
    (!is_seen).then(|| format!("{name} was made out of sight. Frame Selection goes to it."))
}
