//! The vertex, edge or face under the pointer, and those in a marquee.

use blockyard_geometry::modeling::{Element, ElementKind, Picked};
use blockyard_geometry::{Bounds, Hit, Ray, face_of};
use blockyard_level::{EntityId, Side};
use glam::{DVec2, DVec3};

use crate::Context;
use crate::selection::elements::Part;
use crate::viewport::track::segment_distance;

/// CSS pixels.
pub(crate) const REACH: f64 = 11.0;

#[derive(Clone, Copy, Debug)]
pub(crate) struct ElementHit {
    pub(crate) element: Element,
    /// On its poly.
    pub(crate) hit: Hit,
}

impl ElementHit {
    pub(crate) fn name(&self) -> (EntityId, Element) {
        (self.hit.id, self.element)
    }
}

/// The middle of the selected elements, if there are any.
pub fn middle_of_elements(cx: &Context) -> Option<DVec3> {
    let parts = cx.selection().has_elements().then(|| cx.parts())?;
    let points =
        parts.iter().flat_map(|part| part.picked.places.iter().flat_map(|it| part.points(part.picked.kind, *it)));
    Bounds::around(points).map(Bounds::centre)
}

/// `in_front` is what a click would land on otherwise.
pub(crate) fn element_at(cx: &Context, at: DVec2, in_front: Option<Hit>) -> Option<ElementHit> {
    let (kind, parts, ray) = (cx.selection().elements()?.kind, cx.parts(), cx.view.ray(at));
    let on_face = || {
        let (part, hit) = face_under(cx, &parts, at)?;
        let is_cover =
            |it: &Hit| cx.scene().body(it.id).is_some_and(|body| body.is_surface()) && !cx.selection().contains(it.id);
        let element = Element::at(&part.poly, kind, hit.face.id.own_index()?);
        let is_covered =
            in_front.filter(is_cover).is_some_and(|other| other.distance < hit.distance - 1e-4) && !cx.is_x_ray();
        (!is_covered).then_some(ElementHit { element, hit })
    };
    if kind == ElementKind::Face && !cx.is_x_ray() {
        return on_face();
    }
    let mut near = Vec::new();
    for part in parts.iter() {
        for place in Picked::all(&part.poly, kind).places {
            let (pixels, point) = match kind {
                ElementKind::Edge => {
                    let [from, to] = part.poly.faces().ends(place).map(|end| part.point(end));
                    let pixels = cx.view.project_segment(from, to).map(|[from, to]| segment_distance(from, to, at));
                    let Some(pixels) = pixels.filter(|it| *it <= REACH) else { continue };
                    // At its very end, an edge that goes behind the solid would count as seen.
                    (pixels, from.lerp(to, ray.nearest_share(from, to).clamp(0.02, 0.98)))
                }
                _ => (
                    cx.view.project(part.middle(kind, place)).map_or(f64::MAX, |it| it.distance(at)),
                    part.middle(kind, place),
                ),
            };
            near.extend(
                (pixels <= REACH).then(|| (pixels.round(), part.id, Element::at(&part.poly, kind, place), point)),
            );
        }
    }
    // Of those in one place, it is the nearest, and then one that is selected.
    let is_chosen = |id, element| cx.selection().elements().is_some_and(|it| it.chosen.contains(&(id, element)));
    let rank = |&(pixels, id, element, point): &(f64, _, _, _)| {
        (pixels, (cx.view.depth(point) * 1e3).round(), !is_chosen(id, element))
    };
    near.sort_by(|a, b| rank(a).partial_cmp(&rank(b)).unwrap_or(std::cmp::Ordering::Equal));
    let seen =
        near.into_iter().find(|(.., point)| cx.occlusion().spot(*point).is_some()).map(|(_, id, element, point)| {
            let distance = (point - ray.origin).dot(ray.direction);
            ElementHit {
                element,
                hit: Hit { id, distance, point, normal: -ray.direction, face: Side::PosY.into(), cutter: None },
            }
        });
    seen.or_else(|| (kind == ElementKind::Face).then(on_face)?)
}

/// The nearest face of some polys, as if nothing cut them.
pub(crate) fn face_under<'a>(cx: &Context, parts: &'a [Part], at: DVec2) -> Option<(&'a Part, Hit)> {
    let (ray, mut nearest) = (cx.view.ray(at), None::<(f64, &Part, usize)>);
    for part in parts {
        let (local, poly): (Ray, _) = (ray.within(part.pose), &part.poly);
        for face in 0..poly.faces().count() {
            for triangle in &poly.triangles()[poly.faces().triangles(face)] {
                if let Some((distance, true)) = local.crossing(triangle.map(|vertex| poly.vertices()[vertex]))
                    && (0.0..nearest.map_or(f64::MAX, |it| it.0)).contains(&distance)
                    && cx.keeps(ray.at(distance))
                {
                    nearest = Some((distance, part, face));
                }
            }
        }
    }
    let (distance, part, face) = nearest?;
    let normal = part.pose.rotation * part.poly.normal(face);
    Some((
        part,
        Hit { id: part.id, distance, point: ray.at(distance), normal, face: face_of(&part.poly, face), cutter: None },
    ))
}

/// Those in sight that a rectangle encloses, or with `is_crossing` touches.
pub(crate) fn elements_between(cx: &Context, from: DVec2, to: DVec2, is_crossing: bool) -> Vec<(EntityId, Element)> {
    let (occlusion, centre, half, mut taken) = (cx.occlusion(), from.midpoint(to), (to - from).abs() / 2.0, Vec::new());
    let is_inside = |point| cx.view.project(point).is_some_and(|at| (at - centre).abs().cmple(half).all());
    let crosses = |from: DVec3, to: DVec3| {
        cx.view.project_segment(from, to).is_some_and(|[from, to]| {
            let (middle, reach) = (from.midpoint(to) - centre, (to - from) / 2.0);
            middle.abs().cmple(half + reach.abs()).all() && middle.perp_dot(reach).abs() <= half.dot(reach.perp().abs())
        })
    };
    for part in cx.parts().iter() {
        let kind = part.picked.kind;
        let takes = |place: &usize| {
            let points = Vec::from_iter(part.points(kind, *place));
            let triangles = || (kind == ElementKind::Face).then(|| part.triangles(*place)).into_iter().flatten();
            let touches = || {
                points.iter().zip(points.iter().cycle().skip(1)).any(|(from, to)| crosses(*from, *to))
                    || triangles()
                        .any(|it| cx.view.ray(centre).crossing(it).is_some_and(|(distance, _)| distance > 0.0))
            };
            // The middle of a face need not be on it.
            let spots = triangles()
                .map(|[a, b, c]| (a + b + c) / 3.0)
                .chain((kind != ElementKind::Face).then(|| part.middle(kind, *place)));
            let is_taken = if is_crossing { touches() } else { points.iter().all(|point| is_inside(*point)) };
            is_taken && spots.into_iter().any(|spot| occlusion.spot(spot).is_some())
        };
        taken.extend(part.named(&Picked::new(kind, Picked::all(&part.poly, kind).places.into_iter().filter(takes))));
    }
    taken
}
