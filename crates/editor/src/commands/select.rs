//! Clicks and commands that change the selection.

use crate::timeline::layout::selected_by;
use blockyard_geometry::Hit;
use blockyard_geometry::modeling::{Element, ElementKind, Picked};
use blockyard_level::{EntityId, Outcome};
use rustc_hash::FxHashSet;

use crate::commands::edit_mesh::leave_mesh;
use crate::commands::elements::{combine_elements, double_click_on_element, has_only_polys, repick, set_element_mode};
use crate::commands::scope::switch_to_phase_of;
use crate::context::ToolId;
use crate::interaction::action::{Action, action};
use crate::selection::elements::{Elements, poly_of};
use crate::selection::set::Combine;
use crate::selection::tiers;
use crate::{Access, Context, Selection, SelectionMode};

macro_rules! selection_mode {
    ($id:literal, $label:literal, $mode:ident, $about:literal) => {
        action($id, $label, |cx| set_selection_mode(cx, SelectionMode::$mode))
            .on_when(|cx| is_in_mode(cx, SelectionMode::$mode))
            .about($about)
    };
}

pub(crate) const ALL: Action = action("select.all", "Select All", select_all).keys(&["Ctrl+A"]).read_only();
pub(crate) const NONE: Action = action("select.none", "Deselect All", select_none).keys(&["Ctrl+Shift+A"]).in_viewer();
pub(crate) const INVERT: Action =
    action("select.invert", "Invert Selection", invert_selection).keys(&["Ctrl+I"]).read_only();
pub(crate) const MODE_AUTO: Action =
    selection_mode!("select.mode_auto", "Auto", Auto, "A click selects a solid and its face. A drag moves it.");
pub(crate) const MODE_OBJECT: Action =
    selection_mode!("select.mode_object", "Object", Object, "A click selects the whole solid.");
pub(crate) const MODE_FACE: Action =
    selection_mode!("select.mode_face", "Face", Face, "A click selects a face. A drag extrudes it.");
pub(crate) const WORLD: Action = action("world.select", "World Settings", select_world)
    .about("The sun, the sky, the startup camera and the player's measures.")
    .ends_gesture()
    .in_play();

/// Selects the World Settings row, and nothing else.
pub(crate) fn select_world(cx: &mut Context) -> Outcome {
    select_none(cx)?;
    cx.selector.is_world_selected = true;
    Ok(())
}

pub(crate) fn click_on(cx: &mut Context, hit: Hit, combine: Combine) -> Outcome {
    let id = cx.selectable_for(hit.id);
    let takes_face = id == hit.id
        && cx.preferences.selection_mode != SelectionMode::Object
        && cx.level().get(id).is_some_and(|entity| entity.solid.is_some());
    let wanted = match combine {
        Combine::Replace => Selection::one(id, takes_face.then_some(hit.face)),
        _ => cx.selection().combined(&[id], combine),
    };
    // Editing goes on from poly to poly, and Face mode takes it up.
    let of_face_mode = (cx.preferences.selection_mode == SelectionMode::Face && combine == Combine::Replace)
        .then(|| Elements::new(ElementKind::Face, []));
    let editing =
        cx.selection().elements().cloned().or(of_face_mode).zip(poly_of(cx.level(), id).filter(|_| id == hit.id));
    cx.propose_selection(match editing {
        Some((Elements { kind, chosen }, poly)) => {
            let face = hit.face.id.own_index().filter(|it| kind == ElementKind::Face && *it < poly.faces().count());
            let chosen = chosen
                .into_iter()
                .filter(|(own, _)| *own != id)
                .chain(face.map(|it| (id, Element::at(poly, kind, it))));
            let elements = Elements::new(kind, chosen.filter(|(own, _)| wanted.contains(*own)));
            wanted.with_elements(elements)
        }
        None => wanted,
    })?;
    switch_to_phase_of(cx, id);
    Ok(())
}

/// A joint is reached through closed groups, so that a figure can be posed without opening it.
pub(crate) fn click_on_icon(cx: &mut Context, id: EntityId, combine: Combine) -> Outcome {
    let id = if cx.level().require(id)?.components().joint.is_some() { id } else { cx.selectable_for(id) };
    cx.propose_selection(cx.selection().combined(&[id], combine))?;
    switch_to_phase_of(cx, id);
    Ok(())
}

/// Opens the closed group that was hit, or with none left selects the whole solid.
pub(crate) fn double_click_on(cx: &mut Context, hit: Hit) -> Outcome {
    if cx.selection().elements().is_some() {
        return double_click_on_element(cx, cx.pointer_or_centre());
    }
    let scope = cx.selector.scope.clone();
    cx.selector.open_group_around(&mut cx.document, hit.id);
    let outcome = cx.propose_selection(Selection::one(cx.selectable_for(hit.id), None));
    if outcome.is_err() {
        cx.selector.set_scope(&mut cx.document, scope);
    }
    outcome
}

/// What the panel that has the focus shows.
fn selectables(cx: &Context) -> Vec<EntityId> {
    if let Some(sequence) = cx.timeline.shown(cx.level()).filter(|_| cx.timeline.has_focus) {
        return selected_by(cx.level(), sequence)
            .into_iter()
            .skip(1)
            .filter(|id| cx.level().require_not_locked([*id]).is_ok())
            .collect();
    }
    match cx.board.has_focus.then(|| cx.board.sheet(cx.level())).flatten() {
        Some(sheet) => sheet.symbols.iter().map(|it| it.id).collect(),
        None => cx.selector.selectables(&cx.document),
    }
}

pub(crate) fn select_all(cx: &mut Context) -> Outcome {
    if cx.selection().elements().is_some() {
        return repick(cx, |poly, picked| Picked::all(poly, picked.kind));
    }
    cx.propose_selection(Selection::of(selectables(cx)))
}

pub(crate) fn select_none(cx: &mut Context) -> Outcome {
    cx.propose_selection(Selection::default())
}

pub(crate) fn invert_selection(cx: &mut Context) -> Outcome {
    if cx.selection().elements().is_some() {
        return repick(cx, |poly, old| {
            Picked::new(old.kind, Picked::all(poly, old.kind).places.into_iter().filter(|it| !old.contains(*it)))
        });
    }
    let level = cx.level();
    let holding_members: FxHashSet<_> = cx.selection().ids().flat_map(|id| level.lineage(id)).map(|it| it.id).collect();
    let others = selectables(cx).into_iter();
    let others = others.filter(|id| !holding_members.contains(id) && !cx.selection().covers(level, *id));
    cx.propose_selection(Selection::of(others))
}

fn is_in_mode(cx: &Context, mode: SelectionMode) -> bool {
    match cx.selection().elements() {
        Some(elements) => mode == SelectionMode::Face && elements.kind == ElementKind::Face,
        None => cx.preferences.selection_mode == mode,
    }
}

/// The Face mode of polys lasts as their other modes do, and leaves what a click on any other solid does as it is.
pub(crate) fn set_selection_mode(cx: &mut Context, mode: SelectionMode) -> Outcome {
    if mode == SelectionMode::Face && has_only_polys(cx) {
        return set_element_mode(cx, ElementKind::Face);
    }
    if mode == SelectionMode::Object || cx.selection().elements().is_some() {
        cx.propose_selection(Selection::of(cx.selection().ids()))?;
    }

    cx.preferences.selection_mode = mode;
    Ok(())
}

/// What Escape does when nothing is under way: the first of these that applies.
pub(crate) fn step_back(cx: &mut Context) -> Outcome {
    if cx.access() == Access::Viewing {
        cx.tool = ToolId::SELECT;
        cx.propose_selection(tiers::stepped_back(cx.level(), cx.selection()))?;
    } else if cx.selection().has_elements() {
        combine_elements(cx, Vec::new(), Combine::Replace)?;
    } else if cx.selection().elements().is_some() {
        leave_mesh(cx)?;
    } else if !cx.selection().is_empty() || cx.selector.is_world_selected {
        select_none(cx)?;
    } else if cx.open_group().is_some() {
        cx.selector.leave_innermost_group(&mut cx.document);
    } else if cx.pivot.take().is_none() {
        cx.tool = ToolId::SELECT;
    }
    Ok(())
}
