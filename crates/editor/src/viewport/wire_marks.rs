//! Wires over the scene, as labelled arrows, and the handle that a new one is dragged from.

use blockyard_level::{Entity, EntityId, Wire};
use glam::{DVec2, DVec3};

use crate::viewport::handles::Handles;
use crate::viewport::marks::segment;
use crate::{Context, Figure, Handle, Mark, Overlay, Tone};

/// More would only hide the level.
const MOST_ARROWS: usize = 400;
const MOST_LABELLED: usize = 24;
/// CSS pixels between an entity and its wire handle, and between an arrow's ends and what they point at.
const HANDLE_GAP: f64 = 26.0;
const END_GAP: f64 = 13.0;

pub(crate) struct AllWires(pub(crate) bool);

impl AllWires {
    pub(crate) fn are_shown(cx: &Context) -> bool {
        cx.note::<Self>().is_some_and(|it| it.0)
    }
}

/// Where a wire meets an entity. A variable is where its parent is, if it has one.
pub(crate) fn anchor_of(cx: &Context, id: EntityId) -> Option<DVec3> {
    let placed = cx.level().lineage(id).find(|it| !it.is_placeless() && (it.id == id || it.tier().is_none()))?;
    Some(
        cx.scene()
            .body(placed.id)
            .map_or_else(|| cx.level().world_pose(placed.id).translation, |body| body.pose.translation),
    )
}

/// It stops `gap` pixels short at each end.
pub(crate) fn add_arrow(marks: &mut Vec<Mark>, [from, to]: [DVec2; 2], tone: Tone, gap: f64) {
    let (way, length) = (to - from).normalize_and_length();
    if length > 2.0 * gap + 8.0 {
        let (tail, tip) = (from + way * gap, to - way * gap);
        marks.push(Mark::Line { points: vec![tail, tip - way * 8.0], width: 2.0, tone, dashed: false });
        marks.push(arrow_head(tip, way, tone));
    }
}

pub(super) fn arrow_head(tip: DVec2, way: DVec2, tone: Tone) -> Mark {
    Mark::Fill {
        points: vec![tip, tip - way * 11.0 + way.perp() * 4.5, tip - way * 11.0 - way.perp() * 4.5],
        opacity: 1.0,
        tone,
    }
}

/// Beside the selected entity, clear of its grips.
pub(crate) fn wire_handle(cx: &Context) -> Handles {
    let spot = |entity: &Entity| {
        let at = cx
            .view
            .project(anchor_of(cx, entity.id)?)
            .filter(|at| at.cmpge(DVec2::ZERO).all() && at.cmple(cx.view.size()).all())?;
        let corners = cx.scene().body(entity.id).filter(|body| cx.is_shown(entity.id, body))?.corners();
        let right = corners
            .into_iter()
            .filter_map(|corner| cx.view.project(corner))
            .fold(at.x + 8.0, |right, corner| right.max(corner.x));
        Some(DVec2::new((right + HANDLE_GAP).min(cx.view.size().x - HANDLE_GAP), (at.y - HANDLE_GAP).max(HANDLE_GAP)))
    };
    let only = cx.selection().only().filter(|_| cx.selection().elements().is_none()).and_then(|id| cx.level().get(id));
    let at = only.filter(|it| it.is_source() && cx.require_editable([it.id]).is_ok()).and_then(|it| spot(it));
    at.map(|at| (Handle::Wire, Figure::Knob { at, facing: true })).into_iter().collect()
}

pub(super) fn add_wires(cx: &Context, overlay: &mut Overlay) {
    let level = cx.level();
    if cx.scene().logic().len() == 0 {
        return;
    }
    let mut own = std::collections::BTreeSet::new();
    for id in cx.selection().ids().take(MOST_LABELLED) {
        // Its variables are a part of it.
        let variables = level
            .children(Some(id))
            .iter()
            .take(MOST_ARROWS)
            .filter(|id| level.get(*id).is_some_and(|it| it.is_placeless()));
        for end in [id].into_iter().chain(variables) {
            own.extend([end].into_iter().chain(level.holders_of(end).take(MOST_ARROWS)));
        }
    }
    let others = cx.scene().logic().take_while(|_| AllWires::are_shown(cx)).filter(|id| !own.contains(id));
    let all = own.iter().copied().chain(others).filter_map(|id| {
        let entity = level.get(id)?;
        let (source, target, wire): (_, _, Option<Wire>) = match entity.components() {
            it if it.wire.is_some() => (entity.parent, it.wire?.target, it.wire),
            it => (Some(id), Some(it.teleporter?.target?), None),
        };
        let [from, to] = [source, target].map(|end| anchor_of(cx, end?));
        let ends = segment(&cx.view, from.or(to)?, to.or(from)?)?;
        Some((own.contains(&id), [ends[0], ends[1]], wire))
    });
    for (is_own, ends, wire) in all.take(MOST_ARROWS) {
        let tone = if is_own { Tone::Accent } else { Tone::Axis(2) };
        add_arrow(&mut overlay.marks, ends, tone, END_GAP);
        let is_stub = ends[0].distance(ends[1]) < 2.0 * END_GAP + 8.0;
        // On a short arrow, it would hide the two ends.
        let is_short = ends[0].distance(ends[1]) < 8.0 * END_GAP;
        let text = match wire {
            Some(wire) if is_stub || wire.target.and_then(|id| level.get(id)).is_some_and(|it| it.is_placeless()) => {
                format!("{} → {:.40}", wire.on.key(), level.deed_of(wire))
            }
            Some(wire) => format!("{} → {}", wire.on.key(), wire.action.key()),
            None => "teleport".into(),
        };
        let label = Mark::Label {
            at: if is_short {
                ends[0].midpoint(ends[1]).with_y(ends[0].y.max(ends[1].y) + 36.0)
            } else {
                ends[0].midpoint(ends[1])
            },
            text,
            tone: Tone::Plain,
        };
        if is_own && overlay.labels.len() < MOST_LABELLED {
            overlay.labels.push(label)
        } else {
            overlay.captions.push(label)
        }
    }
}
