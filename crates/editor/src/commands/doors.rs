//! Doors, lifts and keys in one step.

use blockyard_geometry::{Body, Bounds, Collision, Ray};
use blockyard_level::{
    Component, Components, Condition, Entity, EntityId, Label, MaterialId, Mover, Opens, Outcome, Paint, Pose, Solid,
    Variable, Wire, WireAction, WireEvent, refuse, round_length, round_lengths,
};
use glam::DVec3;

use crate::Context;
use crate::commands::admission::single_solid;
use crate::commands::wiring::leaf_or_self;
use crate::document::leaves::leaf_size;
use crate::document::openings::{Opening, top_side};
use crate::interaction::action::{Action, action};
use crate::viewport::sight::select_made;

pub(crate) const SLIDING: Action = action("door.sliding", "Add Sliding Door", |cx| add_leaf(cx, false))
    .about("Fit the opening with a door that slides aside on approach.")
    .requires(|cx| bare_opening(cx).map(drop))
    .in_context_menu();

pub(crate) const HINGED: Action = action("door.hinged", "Add Hinged Door", |cx| add_leaf(cx, true))
    .about("Fit the opening with a door that swings open on approach.")
    .requires(|cx| bare_opening(cx).map(drop))
    .in_context_menu();

pub(crate) const LIFT: Action = action("mover.lift", "Make Lift", make_lift)
    .about("It takes whoever steps on it to the floor above, and down again.")
    .requires(|cx| liftable(cx).map(drop))
    .in_context_menu();

pub(crate) const LOCK: Action = action("mover.lock", "Lock With Key", lock_with_key)
    .about("Lock it, and put down the key that unlocks it.")
    .requires(|cx| lockable(cx).map(drop))
    .in_context_menu();

const WOOD: u64 = 10;
const BLUE: u64 = 9;
/// Metres that a lift rises with no floor to go to, and the most that one is looked for.
const USUAL_RISE: f64 = 3.0;
const HIGHEST_FLOOR: f64 = 100.0;

fn bare_opening(cx: &Context) -> Outcome<(&Entity, Opening)> {
    let (level, only) = (cx.level(), cx.selection().only().and_then(|id| cx.level().get(id)));
    let Some((entity, opening)) = only.and_then(|it| Some((it, Opening::of(level, it)?))) else {
        refuse!("Select a door opening first. The Door tool makes one.");
    };
    if leaf_or_self(level, entity).id != entity.id {
        refuse!("{} has a door already.", entity.label());
    }
    Ok((entity, opening))
}

fn add_leaf(cx: &mut Context, is_hinged: bool) -> Outcome {
    let (doorway, opening) = bare_opening(cx)?;
    let (id, pose, size) =
        (doorway.id, cx.level().world_pose(doorway.id), doorway.solid.as_ref().map_or(DVec3::ONE, |it| it.size));
    let host = cx.level().ancestors(doorway).find(|it| it.solid.is_some()).map(|it| it.id);
    let into_own = pose.rotation.conjugate() * (cx.level().world_pose(host) * opening.frame()).rotation;
    let through = (into_own * opening.side.normal()).abs().max_position();
    let up = Some(top_side(pose.rotation))
        .filter(|up| up.axis() != through)
        .map_or(DVec3::AXES[(through + 1) % 3], |up| up.normal());
    let along = 3 - through - up.abs().max_position();
    // It goes to the side that has more wall.
    let in_wall = (into_own.conjugate() * DVec3::AXES[along]).abs().max_position();
    let [before, after] =
        [opening.cutter.min - opening.wall.min, opening.wall.max - opening.cutter.max].map(|room| room[in_wall]);
    let aside = DVec3::AXES[along]
        * (into_own * DVec3::AXES[in_wall])[along].signum()
        * if after >= before { 1.0 } else { -1.0 }
        + 0.0;
    let usual = Mover { opens: Opens::Approach, duration: 0.4, wait: 1.5, fits: true, ..Mover::default() };
    let mover = match is_hinged {
        true => Mover {
            turn: 90.0,
            axis: blockyard_level::Axis::ALL[up.abs().max_position()],
            pivot: aside * size / 2.0,
            two_way: true,
            ..usual
        },
        false if before.max(after) >= size[along] => Mover { translation: aside * size, ..usual },
        false => Mover { translation: up * size + 0.0, ..usual },
    };
    let paint = Paint::new(Some(MaterialId::new(if is_hinged { WOOD } else { BLUE })?), []);
    let leaf = Entity {
        name: if is_hinged { "Hinged Door" } else { "Sliding Door" }.into(),
        parent: Some(id),
        solid: Some(Solid { cuttable: false, paint, ..Solid::block(leaf_size(size, through)) }),
        components: Components { mover: Some(mover), ..Components::default() }.shared(),
        ..Entity::empty()
    };
    cx.require_editable([id])?;
    let leaf = cx.perform(&format!("Add {}", leaf.name), |edit| edit.create(leaf))?;
    cx.select_result([leaf]);
    Ok(())
}

pub(crate) fn liftable(cx: &Context) -> Outcome<(&Entity, Bounds)> {
    let entity = cx.level().require(single_solid(cx)?)?;
    match cx.scene().body(entity.id).filter(|body| body.is_surface()) {
        _ if entity.components().mover.is_some() => refuse!("{} moves already.", entity.label()),
        Some(body) => Ok((entity, body.bounds())),
        None => refuse!("{} is nothing to stand on.", entity.label()),
    }
}

/// Metres from a lift's top to the floor above, over it or beside it, and whether anything is in the way.
fn rise_of(cx: &Context, id: EntityId, lift: Bounds) -> Option<(f64, bool)> {
    const BESIDE: f64 = 0.6;
    let (player, top, half) = (cx.level().world().player, lift.centre().with_y(lift.max.y + 1e-3), lift.size() / 2.0);
    let spans_at = |offset: DVec3| {
        let spans =
            cx.document.solid_spans(Ray { origin: top + offset, direction: DVec3::Y }, HIGHEST_FLOOR).into_iter();
        let counts = |other| {
            let collides = |body: &Body| body.as_played(cx.level(), other).collision() != Collision::None;
            !cx.level().is_within(other, id)
                && cx.level().get(other).is_some_and(|it| it.components().mover.is_none())
                && cx.scene().body(other).is_some_and(collides)
        };
        Vec::from_iter(spans.filter(|(other, _)| counts(*other)).map(|(_, span)| span.map(|it| it + 1e-3)))
    };
    // The top of a thin wall is no floor, so one must be there a stride further on too.
    let floors_at = |offset| {
        let spans = spans_at(offset);
        let has_room = |top: &f64| {
            *top > player.jump && spans.iter().all(|[from, to]| *to <= top + 1e-4 || *from >= top + player.height)
        };
        Vec::from_iter(spans.iter().map(|[_, to]| *to).filter(has_room))
    };
    let ways = [DVec3::X, DVec3::NEG_X, DVec3::Z, DVec3::NEG_Z];
    let beside = ways.into_iter().flat_map(|way| {
        let [near, far] = [BESIDE, 2.0 * BESIDE].map(|gap| floors_at(way * (half + gap)));
        near.into_iter().filter(move |height| far.iter().any(|other| (other - height).abs() <= player.step))
    });
    let rise = beside.chain(floors_at(DVec3::ZERO)).reduce(f64::min)?;
    let spots = (0..9).map(|spot| DVec3::new(f64::from(spot % 3 - 1), 0.0, f64::from(spot / 3 - 1)) * (half - 0.01));
    Some((round_length(rise), spots.flat_map(spans_at).any(|[from, _]| from > 0.01 && from < rise)))
}

fn make_lift(cx: &mut Context) -> Outcome {
    let (entity, bounds) = liftable(cx)?;
    let (id, outer, found) = (entity.id, cx.level().world_pose(entity.parent).rotation, rise_of(cx, entity.id, bounds));
    let (rise, needs_shaft) = found.unwrap_or((USUAL_RISE, false));
    let translation = round_lengths(outer.conjugate() * DVec3::Y * rise);
    let mover = Mover {
        translation,
        opens: Opens::Ride,
        duration: (rise * 4.0).round().max(10.0) / 10.0,
        wait: 3.0,
        ..Mover::default()
    };
    cx.require_editable([id])?;
    cx.perform("Make Lift", |edit| {
        edit.edit(id, |entity| {
            entity.name =
                Some(std::mem::take(&mut entity.name)).filter(|name| !name.is_empty()).unwrap_or("Lift".into());
            entity.edit_components(|it| it.mover = Some(mover));
            Ok(())
        })?;
        if needs_shaft {
            let solid = Some(Solid { cutter: true, ..Solid::block(round_lengths(bounds.size().with_y(rise))) });
            let shaft = edit.create(Entity { name: "Shaft".into(), parent: Some(id), solid, ..Entity::empty() })?;
            edit.set_world_pose(shaft, Pose::at(bounds.centre().with_y(bounds.max.y + rise / 2.0)))?;
        }
        Ok(())
    })?;
    let height = cx.lengths().text(rise);
    cx.announce(match found {
        None => format!("There is no floor above, so it rises {height}. Drag its outline to change that."),
        Some((_, true)) => format!("It rises {height} to the floor above, through a new shaft."),
        Some((_, false)) => format!("It rises {height} to the floor above."),
    });
    Ok(())
}

fn lockable(cx: &Context) -> Outcome<(&Entity, Mover)> {
    let entity = cx.selection().only().and_then(|id| cx.level().get(id)).map(|it| leaf_or_self(cx.level(), it));
    match entity.and_then(|it| Some((it, it.components().mover?))) {
        Some((entity, mover)) if mover.locked => refuse!("{} is locked already.", entity.label()),
        Some(found) => Ok(found),
        None => refuse!("Select a door, a lift or another mover first."),
    }
}

/// A few steps from the door, on the side that the view is on and at waist height over the floor.
fn place_for_key(cx: &Context, door: EntityId) -> DVec3 {
    let bounds = cx.scene().subtree_bounds(cx.level(), door);
    let (foot, toward_view) = (bounds.centre().with_y(bounds.min.y), -cx.view.forward());
    let thin = cx.scene().body(door).map_or(DVec3::Z, |body| body.pose.axis(body.size.min_position()));
    let way = (thin * thin.dot(toward_view).signum())
        .with_y(0.0)
        .try_normalize()
        .unwrap_or(toward_view.with_y(0.0).normalize_or(DVec3::Z));
    let ray = Ray { origin: foot + DVec3::Y * 0.9, direction: way };
    let wanted = way.abs().dot(bounds.size()) / 2.0 + 3.0;
    let reach = blockyard_play::clear_distance(cx.scene(), ray, wanted + 0.5, |id| cx.level().is_within(id, door));
    round_lengths(ray.at((reach - 0.5).max(0.5)))
}

fn lock_with_key(cx: &mut Context) -> Outcome {
    let (entity, mover) = lockable(cx)?;
    let (door, parent, place) = (entity.id, cx.open_group(), place_for_key(cx, entity.id));
    let is_unworked = mover.opens == Opens::Wire && cx.level().wires_to(door).next().is_none();
    let taken = cx.scene().logic().filter_map(|id| cx.level().get(id)).map(|it| &*it.name);
    let name = crate::commands::names::free_name("Key", taken);
    cx.require_editable([door].into_iter().chain(parent))?;
    let key = cx.perform("Lock With Key", |edit| {
        edit.edit(door, |entity| {
            entity.edit_components(|it| {
                it.mover = Some(Mover {
                    locked: true,
                    opens: if is_unworked { Opens::Approach } else { mover.opens },
                    ..mover
                });
                it.label.get_or_insert(Label { text: "It is locked. Find the key.".into(), shown: false });
            });
            Ok(())
        })?;
        let components = Components { variable: Some(Variable::default()), ..Components::default() }.shared();
        let held =
            edit.create(Entity { name: format!("Has {name}"), parent: Some(door), components, ..Entity::empty() })?;
        let mut key = Entity { name, parent, ..Entity::empty() };
        key.edit_components(|it| it.set(Component::Pickup, true));
        let key = edit.create(key)?;
        edit.set_world_pose(key, Pose::at(place))?;
        let unlock = Wire {
            condition: Some(Condition::at_least(held, 1.0)),
            ..Wire::new(WireEvent::Change, WireAction::Unlock, door)
        };
        for (source, wire) in [
            (key, Wire::new(WireEvent::Take, WireAction::Add, held)),
            (held, unlock),
            (door, Wire::new(WireEvent::Denied, WireAction::Say, door)),
        ] {
            edit.create(Entity::of_wire(source, wire))?;
        }
        Ok(key)
    })?;
    cx.announce("It is locked. Drag the key to where it should be found.");
    cx.tool = crate::context::ToolId::SELECT;
    select_made(cx, [key]);
    Ok(())
}
