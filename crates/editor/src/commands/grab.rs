//! Moving the selected elements of polys.

use blockyard_geometry::modeling::{self, ElementKind, Picked};
use blockyard_level::{Outcome, Pose, Refusal, Transaction, round_lengths};
use glam::DVec3;
use rustc_hash::FxHashSet;

use crate::Context;
use crate::commands::edit_mesh::{naming, painted};
use crate::selection::elements::Part;
use crate::viewport::elements::middle_of_elements;

/// Metres within which vertices of different polys coincide.
const COINCIDENT: f64 = 5e-4;

/// The vertices that go when the selected elements do.
pub(crate) struct Grab(Vec<Part>);

impl Grab {
    /// `None` unless elements are selected. It also takes the vertices of the other selected polys that are on theirs.
    pub(crate) fn of_selection(cx: &Context) -> Outcome<Option<Self>> {
        if !cx.selection().has_elements() {
            return Ok(None);
        }
        let as_vertices =
            |part: &Part| Part { picked: part.picked.as_kind(&part.poly, ElementKind::Vertex), ..part.clone() };
        let mut parts = Vec::from_iter(cx.parts().iter().map(as_vertices));
        if parts.len() > 1 {
            let cell = |point: DVec3| (point / COINCIDENT).floor().as_i64vec3();
            let held = parts.iter().flat_map(|part| part.picked.places.iter().map(|vertex| part.point(*vertex)));
            let around =
                |point| blockyard_geometry::Bounds::centred(point, DVec3::splat(COINCIDENT)).corners().map(cell);
            let cells = FxHashSet::from_iter(held.flat_map(around));
            for part in &mut parts {
                let coinciding =
                    (0..part.poly.vertices().len()).filter(|vertex| cells.contains(&cell(part.point(*vertex))));
                part.picked = Picked::new(ElementKind::Vertex, coinciding);
            }
        }
        parts.retain(Part::is_picked);
        cx.require_editable(parts.iter().map(|part| part.id)).map(|()| Some(Self(parts)))
    }

    /// The one nearest to a point, and its neighbours that stay. All are in the world.
    pub(crate) fn vertex_near(&self, point: DVec3) -> Option<(DVec3, Vec<DVec3>)> {
        let all = self.0.iter().flat_map(|part| part.picked.places.iter().map(move |vertex| (part, *vertex)));
        let (part, vertex) =
            all.min_by(|a, b| a.0.point(a.1).distance(point).total_cmp(&b.0.point(b.1).distance(point)))?;
        let beside = part.poly.faces().around(vertex).map(|corner| part.poly.faces().ends(corner)[1]);
        Some((part.point(vertex), beside.filter(|it| !part.picked.contains(*it)).map(|it| part.point(it)).collect()))
    }

    /// Previews the last step of the grid that is valid, on the way to a shift that is not, and gives it. `None` if no step is.
    pub(crate) fn approach(&self, cx: &mut Context, to: DVec3) -> Option<DVec3> {
        let steps = (to.abs().max_element() / cx.grid()).round().min(1e6);
        let (step, mut valid, mut invalid) = (|count: f64| round_lengths(to * count / steps), 0.0, steps);
        while invalid - valid > 1.0 {
            let middle = f64::midpoint(valid, invalid).floor();
            match cx.document.preview(|edit| self.apply(edit, |point| point + step(middle), false)) {
                Ok(()) => valid = middle,
                Err(_) => invalid = middle,
            }
        }
        (valid > 0.0).then(|| step(valid))
    }

    /// `motion` is in the world. Until it `is_final`, faces only bend, which is quick, and are not yet split along their folds.
    pub(crate) fn apply(&self, edit: &mut Transaction, motion: impl Fn(DVec3) -> DVec3, is_final: bool) -> Outcome {
        for Part { id, pose, poly, picked } in &self.0 {
            let back = pose.inverse();
            let own = |vertex: DVec3| round_lengths(back.point(motion(pose.point(vertex))));
            if is_final || !modeling::welds_of(poly, &picked.places, own).is_empty() {
                let moved = modeling::moved(&painted(edit, *id)?, &picked.places, own).map_err(naming(edit, *id))?;
                if moved.poly != *poly {
                    edit.edit_solid(*id, |solid| moved.put_in(solid))?;
                }
            } else {
                let bent = poly
                    .previewed(&picked.places, own)
                    .map_err(|flaw| naming(edit, *id)(Refusal(flaw.consequence().into())))?;
                edit.edit_solid(*id, |solid| solid.set_poly(bent, solid.paint.clone()))?;
            }
        }
        Ok(())
    }
}

pub(crate) fn shift_elements(cx: &mut Context, label: &str, offset: DVec3) -> Outcome {
    let Some(grab) = Grab::of_selection(cx)? else { return Ok(()) };
    cx.perform(label, |edit| grab.apply(edit, |point| Pose::at(offset).point(point), true))
}

/// Puts the middle of the selected elements at a place along one of the world's axes.
pub fn place_elements(cx: &mut Context, axis: usize, place: f64) -> Outcome {
    let Some(middle) = middle_of_elements(cx) else { return Ok(()) };
    shift_elements(cx, "Move", DVec3::AXES[axis] * (place - middle[axis]))
}
