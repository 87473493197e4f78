//! The labels of areas and kept measurements. They are laid out once, for drawing and for clicks alike.

use blockyard_geometry::Body;
use blockyard_level::{Colour, Entity, EntityId};
use glam::{DVec2, DVec3};

use crate::viewport::marks::{half_size_of_label, segment};
use crate::viewport::picking::is_in_sight;
use crate::{Context, Mark, Tone};

const MOST_SHOWN: usize = 60;
/// CSS pixels. What looks smaller than this has no label.
const SMALLEST: f64 = 20.0;

struct Annotation {
    id: EntityId,
    at: DVec2,
    depth: f64,
    text: String,
    tone: Tone,
    /// Of a measurement.
    ends: Option<[DVec3; 2]>,
}

pub(crate) fn tone_of(cx: &Context, entity: &Entity) -> Tone {
    match entity.tint().and_then(|id| cx.level().materials().get(id)) {
        _ if cx.selection().contains(entity.id) => Tone::Accent,
        None if entity.components().measurement.is_some() => Tone::Tint(Colour([40, 150, 190])),
        tint => tint.map_or(Tone::Plain, |material| Tone::Tint(material.colour)),
    }
}

fn annotation(cx: &Context, entity: &Entity, body: &Body) -> Option<Annotation> {
    let (view, bounds, pose) = (&cx.view, body.bounds(), cx.scene().fixture(entity.id)?.pose);
    let ends = entity.components().measurement.map(|it| [it.from, it.to].map(|end| pose.point(end)));
    let (point, size, text) = match ends {
        Some([from, to]) => {
            let length = cx.lengths().text(cx.lengths().rounded(from.distance(to)));
            let text = if entity.name.is_empty() { length } else { format!("{:.32}: {length}", entity.label()) };
            // One along the tops of the walls belongs in their plan.
            let is_near =
                |end| cx.slice().is_none_or(|slice| slice.beyond(end) < cx.level().world().player.height * 1.2);
            (is_near(from) || is_near(to)).then(|| (from.midpoint(to), from.distance(to), text))?
        }
        None => {
            let point = bounds.centre().with_y(bounds.min.y + (bounds.size().y / 2.0).min(1.0));
            // In a floor plan, those of the storeys below would be taken for this one's.
            let is_shown = cx.slice().is_none_or(|slice| slice.crosses(bounds) || is_in_sight(cx, point));
            is_shown.then(|| (point, bounds.size().max_element(), format!("{:.32}", entity.label())))?
        }
    };
    let at = view.project(point).filter(|_| size >= SMALLEST * view.pixel_at(point))?;
    let is_in_view = at.cmpge(DVec2::ZERO).all() && at.cmple(view.size()).all();
    (is_in_view || ends.is_some()).then(|| Annotation {
        id: entity.id,
        at,
        depth: view.depth(point),
        text,
        tone: tone_of(cx, entity),
        ends,
    })
}

/// The nearest first, and none on top of another.
fn annotations(cx: &Context) -> Vec<Annotation> {
    let shown = |id| annotation(cx, cx.level().get(id)?, cx.scene().body(id).filter(|body| cx.is_shown(id, body))?);
    let (mut all, mut placed) = (Vec::from_iter(cx.scene().annotations().filter_map(shown)), Vec::<Annotation>::new());
    all.sort_by(|a, b| a.depth.total_cmp(&b.depth));
    for mut next in all.into_iter().take(MOST_SHOWN) {
        let half = half_size_of_label(&next.text);
        while let Some(other) =
            placed.iter().find(|it| (it.at - next.at).abs().cmplt(half + half_size_of_label(&it.text)).all())
        {
            next.at.y = other.at.y + 2.0 * half.y + 1.0;
        }
        placed.push(next);
    }
    placed
}

pub(crate) fn annotation_at(cx: &Context, at: DVec2) -> Option<EntityId> {
    let is_under = |it: &Annotation| (it.at - at).abs().cmple(half_size_of_label(&it.text)).all();
    annotations(cx)
        .into_iter()
        .find(is_under)
        .map(|it| it.id)
        .filter(|id| cx.scene().body(*id).is_some_and(|it| !it.locked))
}

pub(crate) fn add_annotations(cx: &Context, marks: &mut Vec<Mark>) {
    for Annotation { at, text, tone, ends, .. } in annotations(cx).into_iter().rev() {
        if let Some([from, to]) = ends {
            marks.extend(segment(&cx.view, from, to).map(|points| Mark::Line {
                points,
                width: 1.5,
                tone,
                dashed: false,
            }));
            let ends = [from, to].into_iter().filter_map(|end| cx.view.project(end));
            marks.extend(ends.map(|at| Mark::Dot { at, radius: 3.0, tone, hollow: false }));
        }
        marks.push(Mark::Label { at, text, tone });
    }
}

/// The smallest area that a point is in.
pub(crate) fn area_around(cx: &Context, point: DVec3) -> Option<&Entity> {
    let all = cx.scene().annotations().filter_map(|id| Some((cx.level().get(id)?, cx.scene().body(id)?)));
    let around = all.filter(|(entity, body)| {
        entity.components().area.is_some() && (body.holds(point) || body.hollow_holds(point, 0.0))
    });
    around.min_by(|a, b| a.1.size.element_product().total_cmp(&b.1.size.element_product())).map(|(entity, _)| &**entity)
}
