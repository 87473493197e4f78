//! Clicks and commands that change which elements of polys are selected.

use blockyard_geometry::modeling::{self, Element, ElementKind, Picked};
use blockyard_level::{EntityId, Outcome, Poly, refuse};
use glam::DVec2;

use crate::interaction::action::{Action, action};
use crate::selection::elements::{Elements, poly_of};
use crate::selection::set::Combine;
use crate::viewport::elements::{ElementHit, element_at, elements_between};
use crate::{Context, Selection};

macro_rules! element_mode {
    ($id:literal, $label:literal, $kind:ident, $about:literal) => {
        action($id, $label, |cx| set_element_mode(cx, ElementKind::$kind))
            .requires(require_polys)
            .on_when(|cx| cx.selection().elements().is_some_and(|it| it.kind == ElementKind::$kind))
            .about($about)
    };
}

pub(crate) const MODE_VERTEX: Action =
    element_mode!("select.mode_vertex", "Vertex", Vertex, "A click selects a corner of a poly.");
pub(crate) const MODE_EDGE: Action =
    element_mode!("select.mode_edge", "Edge", Edge, "A click selects an edge of a poly, and a double-click its loop.");
pub(crate) const GROW: Action = action("select.grow", "Grow", |cx| repick(cx, modeling::grown))
    .requires(|cx| require_picked(cx, None))
    .about("Add the neighbours of the selected elements.");
pub(crate) const SHRINK: Action = action("select.shrink", "Shrink", |cx| repick(cx, modeling::shrunk))
    .requires(|cx| require_picked(cx, None))
    .about("Leave out the selected elements at the rim.");
pub(crate) const LOOP: Action = action("select.loop", "Loop", |cx| repick(cx, loops))
    .requires(|cx| require_picked(cx, Some(ElementKind::Edge)))
    .about("Add the edges that run on from the selected ones.");
pub(crate) const RING: Action = action("select.ring", "Ring", |cx| repick(cx, modeling::ring))
    .requires(|cx| require_picked(cx, Some(ElementKind::Edge)))
    .about("Add the edges that lie opposite the selected ones.");
pub(crate) const COPLANAR: Action = action("select.coplanar", "Coplanar", |cx| repick(cx, modeling::coplanar))
    .requires(|cx| require_picked(cx, Some(ElementKind::Face)))
    .about("Add the faces that join the selected ones in their planes.");

/// Whether the selection is nothing but polys.
pub fn has_only_polys(cx: &Context) -> bool {
    !cx.selection().is_empty() && cx.selection().ids().all(|id| poly_of(cx.level(), id).is_some())
}

pub(crate) fn require_polys(cx: &Context) -> Outcome {
    if has_only_polys(cx) { Ok(()) } else { refuse!("That is for polys. Select a solid, and use Edit Mesh first.") }
}

/// A face that a click in Auto has selected counts too.
pub(crate) fn require_picked(cx: &Context, kind: Option<ElementKind>) -> Outcome {
    require_polys(cx)?;
    match cx.parts().iter().any(|part| part.is_picked() && kind.is_none_or(|kind| kind == part.picked.kind)) {
        true => Ok(()),
        false => refuse!("Select some {} first.", kind.map_or("vertices, edges or faces", ElementKind::plural)),
    }
}

pub(crate) fn choose(
    cx: &mut Context,
    kind: ElementKind,
    chosen: impl IntoIterator<Item = (EntityId, Element)>,
) -> Outcome {
    cx.propose_selection(Selection::of(cx.selection().ids()).with_elements(Elements::new(kind, chosen)))
}

/// What was selected carries over, as far as it can.
pub(crate) fn set_element_mode(cx: &mut Context, kind: ElementKind) -> Outcome {
    let parts = cx.parts();
    choose(cx, kind, parts.iter().flat_map(|part| part.named(&part.picked.as_kind(&part.poly, kind))))
}

/// Replaces what is selected of each poly.
pub(crate) fn repick(cx: &mut Context, change: impl Fn(&Poly, &Picked) -> Picked) -> Outcome {
    let parts = cx.parts();
    let kind = parts.first().map(|part| part.picked.kind).unwrap_or_default();
    choose(cx, kind, parts.iter().flat_map(|part| part.named(&change(&part.poly, &part.picked))))
}

fn loops(poly: &Poly, edges: &Picked) -> Picked {
    let mut found = std::collections::BTreeSet::new();
    for edge in &edges.places {
        if !found.contains(edge) {
            found.extend(modeling::edge_loop(poly, *edge).places);
        }
    }
    Picked::new(ElementKind::Edge, found)
}

pub(crate) fn combine_elements(cx: &mut Context, picked: Vec<(EntityId, Element)>, combine: Combine) -> Outcome {
    let Some(Elements { kind, mut chosen }) = cx.selection().elements().cloned() else { return Ok(()) };
    chosen.retain(|_| combine != Combine::Replace);
    for element in picked {
        if combine != Combine::Toggle || !chosen.remove(&element) {
            chosen.insert(element);
        }
    }
    choose(cx, kind, chosen)
}

/// In a plan or an elevation that is seen through, it also takes those that are straight behind.
pub(crate) fn click_on_element(cx: &mut Context, element: ElementHit, combine: Combine) -> Outcome {
    let is_stacked = element.element.kind() == ElementKind::Vertex && cx.view.flat_axis().is_some() && cx.is_x_ray();
    let picked = match cx.view.project(element.hit.point).filter(|_| is_stacked) {
        Some(at) => elements_between(cx, at - 0.5, at + 0.5, false),
        None => vec![element.name()],
    };
    combine_elements(cx, picked, combine)
}

/// An edge gives its loop, and a face the whole solid.
pub(crate) fn double_click_on_element(cx: &mut Context, at: DVec2) -> Outcome {
    match element_at(cx, at, None).map(|it| it.name()) {
        Some((id, edge @ Element::Edge(..))) => {
            let whole = |poly| Some(modeling::edge_loop(poly, edge.place_in(poly)?).elements(poly));
            let edges = poly_of(cx.level(), id).and_then(whole).unwrap_or_default();
            combine_elements(cx, edges.into_iter().map(|edge| (id, edge)).collect(), Combine::Add)
        }
        Some((_, Element::Face(_))) if !cx.pointer.modifiers.shift => choose(cx, ElementKind::Face, []),
        _ => Ok(()),
    }
}
