//! Edit Mesh, which makes polys of solids, and the edits to them that take no amount.

use blockyard_geometry::modeling::{self, Edited, Element, ElementKind, Painted, Picked};
use blockyard_level::property::{Path, Section, Subject as _};
use blockyard_level::{Component, Entity, EntityId, Level, Outcome, Pose, Refusal, Solid, Transaction, refuse};

use crate::commands::admission::{require_selection, require_solid_selected};
use crate::commands::elements::{choose, require_picked};
use crate::commands::looks::face_geometry;
use crate::context::ToolId;
use crate::document::followers::is_follower;
use crate::document::openings::Opening;
use crate::document::poly_walls::face_toward;
use crate::interaction::action::{Action, action};
use crate::selection::elements::{Elements, Part};
use crate::{Context, Selection};

pub(crate) const EDIT_MESH: Action = action("model.edit_mesh", "Edit Mesh", edit_mesh)
    .keys(&["Tab"])
    .about("Edit vertices, edges and faces. The solid becomes a poly.")
    .requires(require_solid_selected)
    .on_when(|cx| cx.selection().elements().is_some())
    .in_context_menu();
pub(crate) const CONNECT: Action = action("model.connect", "Connect", |cx| edit_each(cx, "Connect", modeling::connect))
    .about("Add an edge between vertices, or between the middles of edges.")
    .requires(|cx| {
        require_picked(cx, Some(ElementKind::Edge)).or_else(|_| require_picked(cx, Some(ElementKind::Vertex)))
    })
    .in_context_menu();
pub(crate) const WELD: Action = action("model.weld", "Weld", |cx| edit_each(cx, "Weld", modeling::weld))
    .about("Merge the selected elements into one vertex, at their middle.")
    .requires(|cx| require_picked(cx, None))
    .in_context_menu();
pub(crate) const DISSOLVE: Action = action("model.dissolve", "Dissolve", dissolve)
    .about("Take elements out, and close the surface over them.")
    .requires(|cx| require_picked(cx, None))
    .in_context_menu();
pub(crate) const BRIDGE: Action = action("model.bridge", "Bridge", bridge)
    .about("Join two faces: by a link, by a hole through the solid, or between rooms by a tunnel.")
    .requires(|cx| require_picked(cx, Some(ElementKind::Face)))
    .in_context_menu();

/// Of the solids that one command makes into polys.
const MOST_TRIANGLES: u64 = 400_000;

/// Makes a sentence of a refusal from `modeling`.
pub(crate) fn naming(level: &Level, id: EntityId) -> impl Fn(Refusal) -> Refusal {
    move |cause| Refusal(format!("{} {cause}.", level.get(id).map(|it| it.label()).unwrap_or_default()))
}

pub(crate) fn solid_of(level: &Level, id: EntityId) -> Outcome<&Solid> {
    let entity = level.require(id)?;
    entity.solid.as_ref().ok_or_else(|| Refusal(format!("{} is not a solid.", entity.label())))
}

pub(crate) fn painted(level: &Level, id: EntityId) -> Outcome<Painted> {
    modeling::from_solid(solid_of(level, id)?).map_err(naming(level, id))
}

pub(crate) fn put_poly(edit: &mut Transaction, id: EntityId, painted: Painted, log_line: &str) -> Outcome {
    edit.edit_solid(id, |solid| {
        let before = solid.clone();
        painted.put_in(solid);
        if *solid != before {
            solid.note(log_line.into());
        }
    })
}

/// The members in the order picked, once it is sure that all are solids which may be changed.
pub(crate) fn selected_solids(cx: &Context) -> Outcome<Vec<EntityId>> {
    require_selection(cx)?;
    let ids = Vec::from_iter(cx.selection().ids());
    require_few_enough(cx, &ids).map(|()| ids)
}

/// A poly cannot be joined, and its own shape has the walls that joining takes away.
pub(crate) fn require_unjoined(cx: &Context, ids: &[EntityId]) -> Outcome {
    let is_joined = |id: &EntityId| solid_of(cx.level(), *id).is_ok_and(|solid| solid.joined);
    let is_opened =
        |id: &&EntityId| is_joined(id) && cx.scene().body(**id).is_some_and(|body| body.cut_by().iter().any(is_joined));
    match ids.iter().find(is_opened) {
        Some(id) => refuse!(
            "{} is joined to another room, and the way between them would close. Select the rooms and use Apply Cutters first.",
            cx.level().require(*id)?.label()
        ),
        None => Ok(()),
    }
}

pub(crate) fn require_few_enough(cx: &Context, ids: &[EntityId]) -> Outcome {
    let triangles = ids.iter().map(|id| Ok(solid_of(cx.level(), *id)?.triangles().max(12))).sum::<Outcome<u64>>()?;
    if triangles > MOST_TRIANGLES {
        refuse!("That is too much at once: over 400,000 triangles. Select fewer solids.");
    }
    cx.require_editable(ids.iter().copied())
}

/// Takes the solids that an edit has used up out of the level. `heir` takes what was under them.
pub(crate) fn absorb(edit: &mut Transaction, heir: EntityId, used: &[EntityId]) -> Outcome {
    let outermost = edit.lineage(heir).filter(|it| used.contains(&it.id)).last().map(|it| it.parent);
    outermost.into_iter().try_for_each(|parent| edit.reparent(&[heir], parent, None))?;
    let is_cuttable = used.iter().any(|id| solid_of(edit, *id).is_ok_and(|it| it.cuttable && !it.cutter));
    edit.edit_solid(heir, |solid| solid.cuttable |= is_cuttable)?;
    used.iter().try_for_each(|id| use_up(edit, *id, Some(heir)))
}

/// Takes a solid away. What was under it goes to `parent`, and so does its entity if that is also a light or the like.
pub(crate) fn use_up(edit: &mut Transaction, id: EntityId, parent: Option<EntityId>) -> Outcome {
    edit.walls_stay = true;
    // Its wires stay with it.
    let placed =
        edit.children(Some(id)).iter().filter(|child| edit.get(*child).is_some_and(|it| it.as_wire().is_none()));
    edit.reparent(&Vec::from_iter(placed), parent, None)?;
    let entity = edit.require(id)?;
    // The keys of a brush entity are nothing without its brush.
    let goes = |it: Component| {
        it.is_of_solid()
            || matches!(it, Component::Class | Component::Mover)
            || (it == Component::Properties && entity.class().is_some())
    };
    let is_gone = entity.components().present().all(goes);
    let out = edit.wires_from(id).filter(|_| is_gone || entity.logic_kind().is_some());
    if let Some((_, wire)) = out.chain(edit.wires_to(id).filter(|_| is_gone)).next() {
        refuse!(
            "{} would be used up, and its wire \"{}\" lost. Delete that wire or point it elsewhere first.",
            entity.label(),
            edit.sentence(wire)
        );
    }
    if is_gone {
        edit.delete(id);
        return Ok(());
    }
    edit.reparent(&[id], parent, None)?;
    edit.edit(id, |entity| {
        entity.edit_components(|own| Component::all().filter(|it| it.is_of_solid()).for_each(|it| own.set(it, false)));
        entity.solid = None;
        Ok(())
    })
}

fn edit_mesh(cx: &mut Context) -> Outcome {
    if cx.selection().elements().is_some() {
        return leave_mesh(cx);
    }
    let (ids, history) = (selected_solids(cx)?, cx.history().clone());
    let others =
        Vec::from_iter(ids.into_iter().filter(|id| solid_of(cx.level(), *id).is_ok_and(|it| it.as_poly().is_none())));
    require_unjoined(cx, &others)?;
    let face = cx
        .selection()
        .face()
        .zip(cx.selection().only())
        .and_then(|(face, id)| Some((id, face_geometry(cx.scene().body(id)?, face.id, None)?)));
    let news = match &others[..] {
        [] => None,
        [id] => Some(format!("{} is now a poly{}.", cx.level().require(*id)?.label(), given_up(cx.level(), &others))),
        all => Some(format!(
            "{} solids are now polys{}.",
            all.len(),
            given_up(cx.level(), all).replacen("gives", "give", 1)
        )),
    };
    cx.perform("Edit Mesh", |edit| {
        others.iter().try_for_each(|id| {
            let line = format!("Was a {}{}", solid_of(edit, *id)?.shape.kind().label(), given_up(edit, &[*id]));
            painted(edit, *id).and_then(|poly| put_poly(edit, *id, poly, &line.replace(", and gives", ", and gave")))
        })
    })?;
    if let Some(news) = news {
        cx.note_conversion(others, history);
        cx.announce(format!("{news} Leaving with no edit takes that back."));
    }
    // Other tools would take the clicks that are meant for elements.
    if !["move", "rotate", "scale"].contains(&cx.tool()) {
        cx.tool = ToolId::SELECT;
    }
    let kind = cx.selector.last_element_kind;
    let clicked = face.filter(|_| kind == ElementKind::Face).and_then(|(id, face)| {
        let (poly, into) = (solid_of(cx.level(), id).ok()?.as_poly()?, cx.level().world_pose(id).inverse());
        let place = face_toward(poly, into.point(face.point), into.rotation * face.normal, 1e-3)?;
        Some((id, Element::at(poly, kind, place)))
    });
    choose(cx, kind, clicked)
}

/// The end of a sentence about the parameters that some solids have.
fn given_up(level: &Level, ids: &[EntityId]) -> String {
    let has = |property| {
        ids.iter().filter_map(|id| level.get(*id)).any(|it| Path::<Entity> { property, part: None }.get(it).is_some())
    };
    let is_plain = ids.iter().all(|id| solid_of(level, *id).is_ok_and(Solid::is_plain));
    let own = Entity::properties()
        .iter()
        .filter(|it| (it.section == Section::Shape || it.path == "block.insets") && !is_plain && has(*it));
    let mut labels = Vec::from_iter(own.map(|property| property.label));
    labels.extend(ids.iter().any(|id| solid_of(level, *id).is_ok_and(|it| it.joined)).then_some("Join"));
    labels.sort_unstable();
    labels.dedup();
    let mut children = ids.iter().flat_map(|id| level.children(Some(*id)).iter()).filter_map(|id| level.get(id));
    labels.extend(children.any(|it| is_follower(level, it)).then_some("a roof or railing that follows"));
    labels.extend(
        ids.iter()
            .filter_map(|id| level.get(*id))
            .any(|it| Opening::of(level, it).is_some())
            .then_some("following its wall"),
    );
    if labels.is_empty() { String::new() } else { format!(", and gives up {}", labels.join(", ")) }
}

/// For commands that would act on the whole solid, where its elements seem to be meant.
pub(crate) fn require_whole_solids(cx: &Context, verb: &str) -> Outcome {
    if cx.selection().elements().is_some() {
        refuse!("{verb} is for whole solids. Press Tab to leave Edit Mesh first.");
    }
    Ok(())
}

pub(crate) fn leave_mesh(cx: &mut Context) -> Outcome {
    cx.propose_selection(Selection::of(cx.selection().ids()))?;
    cx.take_back_conversion();
    Ok(())
}

/// The polys that have something selected, once it is sure that all may be changed.
pub(crate) fn picked_parts(cx: &Context) -> Outcome<Vec<Part>> {
    let parts = Vec::from_iter(cx.parts().iter().filter(|part| part.is_picked()).cloned());
    cx.require_editable(parts.iter().map(|part| part.id)).map(|()| parts)
}

/// Selects what an edit has made, as far as that still exists. The edit stands even if a listener refuses.
pub(crate) fn select_elements_made(cx: &mut Context, made: Vec<(EntityId, Element)>) {
    let present = cx.selection().elements().map_or(ElementKind::Face, |it| it.kind);
    let made = Elements::new(made.first().map_or(present, |(_, element)| element.kind()), made);
    let parts = Vec::from_iter(cx.selection().ids().filter_map(|id| made.part(cx.level(), id)));
    let outcome = choose(cx, made.kind, parts.iter().flat_map(|part| part.named(&part.picked)));
    cx.report(outcome);
}

pub(crate) fn dissolve(cx: &mut Context) -> Outcome {
    edit_each(cx, "Dissolve", modeling::dissolve)
}

fn edit_each(cx: &mut Context, label: &str, change: fn(&Painted, &Picked) -> Outcome<Edited>) -> Outcome {
    let (parts, mut made) = (picked_parts(cx)?, Vec::new());
    cx.perform(label, |edit| {
        parts.iter().try_for_each(|part| {
            let (result, own) = change(&painted(edit, part.id)?, &part.picked).map_err(naming(edit, part.id))?;
            made.extend(own.into_iter().map(|element| (part.id, element)));
            put_poly(edit, part.id, result, label)
        })
    })?;
    select_elements_made(cx, made);
    Ok(())
}

fn bridge(cx: &mut Context) -> Outcome {
    let parts = picked_parts(cx)?;
    let [first, others @ ..] = &parts[..] else { return Ok(()) };
    let placed = |part: &Part| {
        let pose = if part.id == first.id { Pose::IDENTITY } else { first.pose.inverse() * part.pose };
        Ok((painted(cx.level(), part.id)?, pose, part.picked.clone()))
    };
    let ends = parts.iter().map(placed).collect::<Outcome<Vec<_>>>()?;
    let (result, made) = modeling::bridge(&ends).map_err(naming(cx.level(), first.id))?;
    cx.perform("Bridge", |edit| {
        put_poly(edit, first.id, result, "Bridge")?;
        absorb(edit, first.id, &Vec::from_iter(others.iter().map(|part| part.id)))
    })?;
    select_elements_made(cx, made.into_iter().map(|element| (first.id, element)).collect());
    Ok(())
}
