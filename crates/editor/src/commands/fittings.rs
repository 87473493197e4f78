//! Roofs, railings and Join, which finish rooms and floors.

use blockyard_level::property::{Path, Value};
use blockyard_level::{Entity, EntityId, Outcome, Pose, Profile, Roof, RoofKind, Shape, Solid, Sweep, refuse};
use glam::DVec3;

use crate::commands::admission::{require_selection, single_solid};
use crate::commands::switches::is_on_for_selection;
use crate::document::followers::{distance_from_line, rail_lines, roof_on};
use crate::document::openings::wall_holding;
use crate::interaction::action::{Action, action};
use crate::viewport::sight::select_made;
use crate::{Context, Slot, set_property};

pub(crate) const ROOF: Action = action("model.roof", "Add Roof", add_roof)
    .about("It follows the outline. The inspector makes it a gable or a shed.")
    .requires(|cx| roofless(cx).map(drop))
    .in_context_menu();
pub(crate) const RAILING: Action = action("model.railing", "Add Railing", add_railing)
    .about("Along the selected side, or else every open edge. It follows them.")
    .requires(|cx| railable(cx).map(drop))
    .in_context_menu();
pub(crate) const JOIN: Action = action("model.join", "Join", toggle_join)
    .keys(&["Ctrl+J"])
    .about("Open the walls between rooms that meet on one floor.")
    .requires(require_rooms)
    .on_when(|cx| is_on_for_selection(cx, "joined"))
    .in_context_menu();

/// With a door selected, its wall.
fn roofless(cx: &Context) -> Outcome<(EntityId, &Solid)> {
    let (level, own) = (cx.level(), cx.level().require(single_solid(cx)?)?);
    let entity = wall_holding(level, own).unwrap_or(own);
    let Some(solid) = entity.solid.as_ref().filter(|solid| !solid.cutter && solid.as_plan().is_some()) else {
        refuse!("Only a room, a plan or a block takes a roof.");
    };
    let mut children = level.children(Some(entity.id)).iter().filter_map(|id| level.get(id)?.solid.as_ref());
    if children.any(|child| matches!(child.shape, Shape::Roof(_))) {
        refuse!("{} has a roof already.", entity.label());
    }
    Ok((entity.id, solid))
}

fn child_of(parent: EntityId, (shape, pose): (Shape, Pose)) -> Entity {
    Entity { parent: Some(parent), pose, solid: Some(Solid::new(DVec3::ONE, shape)), ..Entity::empty() }
}

fn add_roof(cx: &mut Context) -> Outcome {
    let (id, solid) = roofless(cx)?;
    let Some(roof) = roof_on(solid, Roof::over([].into(), RoofKind::Hip)) else { return Ok(()) };
    cx.require_editable([id])?;
    let made = cx.perform("Add Roof", |edit| edit.create(child_of(id, roof)))?;
    select_made(cx, [made]);
    Ok(())
}

fn railable(cx: &Context) -> Outcome<(EntityId, &Solid)> {
    let entity = cx.level().require(single_solid(cx)?)?;
    let has_edges = |solid: &&Solid| match &solid.shape {
        Shape::Sweep(sweep) => !matches!(sweep.profile, Profile::Railing | Profile::Pipe),
        Shape::Block(_) | Shape::Room(_) | Shape::Plan(_) | Shape::Ramp(_) | Shape::Stairs(_) | Shape::Spiral(_) => {
            true
        }
        _ => false,
    };
    match entity.solid.as_ref().filter(has_edges).filter(|solid| !solid.cutter) {
        Some(solid) => Ok((entity.id, solid)),
        None => refuse!("{} has no edge for a railing.", entity.label()),
    }
}

/// A point on the selected face in its entity's frame, unless that is a top or a bottom.
fn selected_side(cx: &Context, id: EntityId, solid: &Solid) -> Option<DVec3> {
    let (face, body) = cx.selection().face().filter(|face| face.side.axis() != 1).zip(cx.scene().body(id))?;
    let of_mesh = body.mesh().filter(|_| face.id.own_index().is_some()).and_then(|mesh| {
        Some(
            mesh.points(
                mesh.triangles.iter().find(|it| it.face.is_some_and(|it| it.id == face.id) && it.cut.is_none())?,
            )
            .iter()
            .sum::<DVec3>()
                / 3.0,
        )
    });
    Some(solid.centre() + of_mesh.unwrap_or(face.side.normal() * solid.size / 2.0))
}

fn add_railing(cx: &mut Context) -> Outcome {
    let (id, solid) = railable(cx)?;
    cx.require_editable([id])?;
    let (mut lines, is_slab) = (rail_lines(solid), solid.as_plan().is_some());
    let round = lines.pop_if(|_| is_slab);
    let mut lines = match selected_side(cx, id, solid) {
        Some(near) => Vec::from_iter(
            lines.into_iter().min_by(|a, b| distance_from_line(a, near).total_cmp(&distance_from_line(b, near))),
        ),
        None => round.map_or(lines, |round| vec![round]),
    };
    for child in cx.level().children(Some(id)).iter().filter_map(|id| cx.level().get(id)?.solid.as_ref()) {
        lines.retain(|line| !matches!(&child.shape, Shape::Sweep(it) if *it.path == line[..]));
    }
    if lines.is_empty() {
        refuse!("There is a railing there already.");
    }
    let railing = |line| Entity {
        name: "Railing".into(),
        ..child_of(id, (Shape::Sweep(Sweep { follows: true, ..Sweep::new(line, Profile::Railing) }), Pose::IDENTITY))
    };
    cx.perform("Add Railing", |edit| lines.into_iter().try_for_each(|line| edit.create(railing(line)).map(drop)))
}

/// It is asked on every frame, so it looks only at the first.
fn require_rooms(cx: &Context) -> Outcome {
    require_selection(cx)?;
    let is_room = |it: &Entity| {
        it.solid.as_ref().is_some_and(|it| !it.cutter && it.as_plan().is_some_and(|(plan, _)| plan.wall > 0.0))
    };
    if let Some(other) = cx.selection().ids().take(256).filter_map(|id| cx.level().get(id)).find(|it| !is_room(it)) {
        refuse!("{} is not a room.", other.label());
    }
    if cx.selection().len() < 2 && !is_on_for_selection(cx, "joined") {
        refuse!("Select two or more rooms first.");
    }
    Ok(())
}

fn toggle_join(cx: &mut Context) -> Outcome {
    let joins = !is_on_for_selection(cx, "joined");
    set_property(cx, Slot::Selection(Path::parse("joined")?), &Value::Switch(joins))?;
    cx.say(if joins { "Joined where they meet" } else { "No longer joined" });
    Ok(())
}
