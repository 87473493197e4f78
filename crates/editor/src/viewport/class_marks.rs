//! Game entities over the scene: the box and the facing of each, and lines from each to what it targets.

use std::rc::Rc;

use blockyard_geometry::{Body, Role};
use blockyard_level::quake::key_text;
use blockyard_level::{Entity, EntityId, FieldKind};
use glam::DVec3;
use rustc_hash::FxHashMap;

use crate::viewport::marks::{box_edges, segment};
use crate::viewport::wire_marks::arrow_head;
use crate::{Context, Mark, Tone};

/// More would only hide the level.
const MOST_LINES: usize = 500;
const MOST_WIRES: usize = 100_000;

pub(crate) struct AllTargetLines(pub(crate) bool);

impl AllTargetLines {
    pub(crate) fn are_shown(cx: &Context) -> bool {
        cx.note::<Self>().is_some_and(|it| it.0)
    }
}

pub fn wires(cx: &Context) -> Rc<[[EntityId; 2]]> {
    let (level, mut kept) = (cx.level(), cx.target_lines.0.borrow_mut());
    let occasion = [cx.levels_opened(), level.revision_beyond_poses() + 1];
    if kept.0 != occasion {
        let fixtures = cx.scene().fixtures_where(|_| true).into_iter().filter_map(|(id, _)| level.get(id));
        let keyed = Vec::from_iter(fixtures.filter_map(|it| Some((it, it.components().properties.as_ref()?))));
        let mut named = FxHashMap::<_, Vec<_>>::default();
        keyed.iter().for_each(|(it, rows)| {
            rows.get("targetname").into_iter().for_each(|name| named.entry(key_text(name)).or_default().push(it.id))
        });
        named.remove("");
        let all = keyed.iter().flat_map(|(entity, rows)| {
            let class = entity.class().and_then(|name| level.classes().get(name));
            let is_target = move |key: &str| {
                matches!(key.trim_end_matches(char::is_numeric), "target" | "killtarget")
                    || class.and_then(|it| it.field(key)).is_some_and(|it| it.kind == FieldKind::Target)
            };
            let targets =
                rows.iter().filter(move |(key, _)| is_target(key)).filter_map(|(_, name)| named.get(&key_text(name)));
            targets.flatten().map(|target| [entity.id, *target])
        });
        *kept = (occasion, all.take(MOST_WIRES).collect());
    }
    kept.1.clone()
}

pub(crate) fn add_target_lines(cx: &Context, marks: &mut Vec<Mark>) {
    let has_keys = |id| cx.scene().fixture(id).is_some();
    if !AllTargetLines::are_shown(cx) && !cx.selection().ids().take(256).any(has_keys) {
        return;
    }
    let (wires, is_own) = (wires(cx), |ends: &&[EntityId; 2]| ends.iter().any(|id| cx.selection().contains(*id)));
    let others = wires.iter().filter(|ends| AllTargetLines::are_shown(cx) && !is_own(ends));
    let middle =
        |id: EntityId| cx.scene().body(id).filter(|body| cx.is_shown(id, body)).map(|body| body.pose.translation);
    let lines = wires
        .iter()
        .filter(is_own)
        .chain(others)
        .filter_map(|ends| Some((is_own(&ends), middle(ends[0])?, middle(ends[1])?)));
    for (is_own, from, to, points) in
        lines.filter_map(|(is_own, from, to)| Some((is_own, from, to, segment(&cx.view, from, to)?))).take(MOST_LINES)
    {
        let (tone, way) =
            (if is_own { Tone::Accent } else { Tone::Axis(1) }, (points[1] - points[0]).normalize_or_zero());
        marks.extend(cx.view.project(from.lerp(to, 0.6)).map(|tip| arrow_head(tip, way, tone)));
        marks.push(Mark::Line { points, width: if is_own { 2.0 } else { 1.0 }, tone, dashed: false });
    }
}

/// The body of a point entity whose class has a box.
pub(crate) fn class_box<'a>(cx: &'a Context, entity: &Entity) -> Option<&'a Body> {
    cx.level().classes().get(entity.class()?)?.bounds?;
    cx.scene()
        .body(entity.id)
        .filter(|body| body.role == Role::Icon && entity.group.is_none() && entity.components().light.is_none())
}

pub(crate) fn add_class_box(cx: &Context, body: &Body, tone: Tone, marks: &mut Vec<Mark>) {
    let (view, corners) = (&cx.view, body.corners());
    for side in blockyard_level::Side::ALL
        .into_iter()
        .filter(|side| body.side_normal(*side).dot(view.sight_line(body.side_centre(*side))) < 0.0)
    {
        let [own, across, up] = [0, 1, 2].map(|next| 1 << ((side.axis() + next) % 3));
        let first = if side.sign() > 0.0 { own } else { 0 };
        let points: Option<Vec<_>> =
            [0, across, across | up, up].iter().map(|corner| view.project(corners[first | corner])).collect();
        // Close up it would tint the whole view.
        let points =
            points.filter(|_| body.size.max_element() < view.size().y * view.pixel_at(body.pose.translation) / 1.5);
        marks.extend(points.map(|points| Mark::Fill { points, opacity: [0.3, 0.42, 0.22][side.axis()], tone }));
    }
    marks.extend(box_edges(view, corners).into_iter().map(|points| Mark::Line {
        points,
        width: 1.2,
        tone,
        dashed: false,
    }));
    let [nose, tip] = [0.0, 0.45].map(|ahead| body.pose.point(DVec3::NEG_Z * (body.size.z / 2.0 + ahead)));
    if let Some(points) = segment(view, nose, tip).filter(|points| points[0].distance(points[1]) > 8.0) {
        marks.push(arrow_head(points[1], (points[1] - points[0]).normalize(), tone));
        marks.push(Mark::Line { points, width: 1.5, tone, dashed: false });
    }
}
