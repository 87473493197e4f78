//! How the elements of polys are shown.

use blockyard_geometry::View;
use blockyard_geometry::modeling::{ElementKind, Picked, Plane};
use glam::{DVec2, DVec3};

use crate::selection::elements::Part;
use crate::viewport::elements::ElementHit;
use crate::viewport::marks::segment;
use crate::{Context, Mark, Tone};

/// Past this many, dots and lines are bare rectangles in one mark, which is quick to paint.
const MOST_ROUNDED: usize = 600;

/// All that can be picked, and the one under the pointer.
pub(crate) fn add_pickable_elements(cx: &Context, hovered: Option<ElementHit>, marks: &mut Vec<Mark>) {
    let Some(kind) = cx.selection().elements().map(|elements| elements.kind) else { return };
    let (parts, occlusion, mut lines, mut dots) = (cx.parts(), cx.occlusion(), Vec::new(), Vec::new());
    // An edge may be partly hidden. Past a few hundred, the scene's own lines are enough.
    const PIECES: u32 = 12;
    let has_few = parts.iter().map(|part| part.poly.faces().corner_count() / 2).sum::<usize>() <= MOST_ROUNDED;
    for part in parts.iter() {
        for [from, to] in
            part.poly.faces().edges().filter(|_| has_few).map(|edge| part.poly.ends(edge).map(|it| part.pose.point(it)))
        {
            let along = |pieces: f64| from.lerp(to, pieces / f64::from(PIECES));
            let seen =
                Vec::from_iter((0..PIECES).map(f64::from).filter(|piece| occlusion.spot(along(piece + 0.5)).is_some()));
            lines.extend(
                seen.chunk_by(|a, b| a + 1.0 == *b).map(|run| [along(run[0]), along(run[run.len() - 1] + 1.0)]),
            );
        }
        if kind == ElementKind::Vertex || (kind == ElementKind::Face && cx.is_x_ray()) {
            dots.extend(
                Picked::all(&part.poly, kind).places.into_iter().filter_map(|it| occlusion.spot(part.middle(kind, it))),
            );
        }
    }
    add_lines(&cx.view, &lines, if kind == ElementKind::Edge { 1.25 } else { 0.6 }, Tone::Plain, marks);
    add_dots(dots, 3.0, Tone::Plain, marks);
    if let Some((hovered, part)) = hovered.and_then(|it| Some((it, parts.iter().find(|part| part.id == it.hit.id)?))) {
        let picked = Picked::new(kind, hovered.element.place_in(&part.poly));
        add_picked(&cx.view, &[Part { picked, ..part.clone() }], Tone::Plain, marks);
    }
}

/// They show through everything, as the outline of a selected solid does.
pub(crate) fn add_picked(view: &View, parts: &[Part], tone: Tone, marks: &mut Vec<Mark>) {
    let (mut fills, mut lines, mut dots) = (Vec::new(), Vec::new(), Vec::new());
    for part @ Part { poly, picked, .. } in parts {
        let ends = |corner: usize| poly.faces().ends(corner).map(|end| part.point(end));
        for &place in &picked.places {
            match picked.kind {
                ElementKind::Vertex => dots.extend(view.project(part.point(place))),
                ElementKind::Edge => lines.push(ends(place)),
                ElementKind::Face => {
                    part.triangles(place).for_each(|triangle| add_fill(view, &triangle, &mut fills));
                    lines.extend(
                        poly.faces().corners(place).filter(|it| !picked.contains(poly.faces().across(*it))).map(ends),
                    );
                }
            }
        }
    }
    let width = if fills.is_empty() { 3.5 } else { 2.0 };
    marks.extend((!fills.is_empty()).then_some(Mark::Triangles { corners: fills, opacity: 0.3, tone }));
    add_lines(view, &lines, width, tone, marks);
    add_dots(dots, 5.5, tone, marks);
}

/// The part of a convex polygon that is in front of the camera, as the corners of triangles.
pub(crate) fn add_fill(view: &View, polygon: &[DVec3], corners: &mut Vec<DVec2>) {
    let near = Plane { point: view.viewpoint().eye + view.forward() * 2.0 * View::NEAR, normal: -view.forward() };
    let spots = polygon.iter().map(|point| view.project(*point)).collect::<Option<Vec<_>>>().unwrap_or_else(|| {
        near.below(polygon, |point| point, DVec3::lerp).into_iter().filter_map(|point| view.project(point)).collect()
    });
    corners.extend(spots.windows(2).skip(1).flat_map(|pair| [spots[0], pair[0], pair[1]]));
}

pub(crate) fn add_lines(view: &View, lines: &[[DVec3; 2]], width: f64, tone: Tone, marks: &mut Vec<Mark>) {
    let segments = lines.iter().filter_map(|[from, to]| segment(view, *from, *to));
    if lines.len() <= MOST_ROUNDED {
        return marks.extend(segments.map(|points| Mark::Line { points, width, tone, dashed: false }));
    }
    let strip = |ends: Vec<DVec2>| {
        rectangle(ends[0], ends[1], (ends[1] - ends[0]).perp().normalize_or_zero() * width.min(2.0) / 2.0)
    };
    marks.push(Mark::Triangles { corners: segments.flat_map(strip).collect(), opacity: 1.0, tone });
}

fn add_dots(dots: Vec<DVec2>, radius: f64, tone: Tone, marks: &mut Vec<Mark>) {
    if dots.len() <= MOST_ROUNDED {
        return marks.extend(dots.into_iter().map(|at| Mark::Dot { at, radius, tone, hollow: false }));
    }
    let square =
        |at: DVec2| rectangle(at - DVec2::X * radius / 2.5, at + DVec2::X * radius / 2.5, DVec2::Y * radius / 2.5);
    marks.push(Mark::Triangles { corners: dots.into_iter().flat_map(square).collect(), opacity: 1.0, tone });
}

fn rectangle(from: DVec2, to: DVec2, aside: DVec2) -> [DVec2; 6] {
    [from - aside, to - aside, to + aside, from - aside, to + aside, from + aside]
}
