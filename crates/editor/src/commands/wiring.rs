//! Making wires.

use blockyard_level::quake::Implied;
use blockyard_level::{Entity, EntityId, Level, Opens, Outcome, Transaction, Wire, WireAction, WireEvent, refuse};

use crate::Context;
use crate::interaction::action::{Action, action};

pub(crate) const FROM_KEYS: Action = action("logic.from_keys", "Wire From Keys", wire_from_keys)
    .about("Make the game entities work in Play as their classes and targets say.");

/// What joining one entity to another would most likely mean.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Connection {
    Wire(Wire),
    Destination,
    Route,
    Next,
}

/// A doorway stands for its leaf.
pub(crate) fn leaf_or_self<'a>(level: &'a Level, entity: &'a Entity) -> &'a Entity {
    let is_doorway = entity.solid.as_ref().is_some_and(|it| it.cutter) && !entity.components().has_logic();
    let children = level.children(Some(entity.id)).iter().take_while(|_| is_doorway).filter_map(|id| level.get(id));
    children.map(|it| &**it).find(|it| it.components().mover.is_some()).unwrap_or(entity)
}

impl Connection {
    pub(crate) fn likeliest(source: &Entity, target: &Entity) -> Self {
        let (own, other) = (source.components(), target.components());
        let on = own.events().next().unwrap_or(WireEvent::Start);
        let action = match other.mover {
            _ if other.waypoint.is_some() && own.waypoint.is_some() => return Self::Next,
            _ if other.waypoint.is_some() && (own.enemy.is_some() || own.mover.is_some()) => return Self::Route,
            _ if own.teleporter.is_some_and(|it| it.target.is_none()) && !target.is_placeless() => {
                return Self::Destination;
            }
            Some(mover) if mover.locked => WireAction::Unlock,
            Some(mover) if on == WireEvent::Use && mover.wait == 0.0 => WireAction::Toggle,
            Some(mover) if mover.starts_open => WireAction::Close,
            Some(_) => WireAction::Open,
            None if other.sequence.is_some() => WireAction::Play,
            None if other.transition.is_some() => WireAction::Fire,
            None if other.state.is_some() => WireAction::Go,
            None if other.objective.is_some() => WireAction::Complete,
            None if other.enemy.is_some() => WireAction::Show,
            None if other.variable.is_some() => WireAction::Add,
            None if other.label.is_some() => WireAction::Say,
            None if other.player_start.is_some() || other.checkpoint.is_some() || other.waypoint.is_some() => {
                WireAction::Teleport
            }
            None if other.light.is_some() || other.has_logic() => WireAction::Disable,
            None => WireAction::Hide,
        };
        Self::Wire(Wire::new(on, action, target.id))
    }

    pub(crate) fn describe(self, level: &Level, target: EntityId) -> String {
        match self {
            Self::Wire(wire) => level.sentence(wire),
            Self::Destination => format!("Send the player to {}", level.name_of(Some(target))),
            Self::Route | Self::Next => format!("Go on to {}", level.name_of(Some(target))),
        }
    }
}

/// A wire would do nothing to an enemy that is there already, or to a door that opens by itself. Says what it changed.
fn make_it_wait(edit: &mut Transaction, wire: Wire, target: &Entity) -> Outcome<Option<&'static str>> {
    let mut own = target.components().clone();
    let news = match (wire.action, &mut own.enemy, &mut own.mover) {
        (WireAction::Play, ..) if own.sequence.is_some_and(|it| it.autoplay) => {
            own.sequence.iter_mut().for_each(|it| it.autoplay = false);
            "now starts only by wire"
        }
        (WireAction::Show, Some(enemy), _) if !enemy.waits => {
            enemy.waits = true;
            "is now hidden until then"
        }
        (WireAction::Open | WireAction::Toggle, _, Some(mover)) if mover.opens == Opens::Approach => {
            (mover.opens, mover.wait) = (Opens::Wire, 0.0);
            "now opens only by wire"
        }
        _ => return Ok(None),
    };
    edit.edit(target.id, |entity| {
        entity.components = own.shared();
        Ok(Some(news))
    })
}

/// Makes the likeliest wire from one entity to another, as one undo entry.
pub fn connect(cx: &mut Context, source: EntityId, target: EntityId) -> Outcome {
    let level = cx.level();
    let (from, to) = (level.require(source)?.clone(), leaf_or_self(level, level.require(target)?).clone());
    let connection = Connection::likeliest(&from, &to);
    let said = connection.describe(level, to.id);
    cx.require_editable([source])?;
    let may_change_target = cx.require_editable([to.id]).is_ok();
    let news = cx.perform("Add Wire", |edit| {
        let Connection::Wire(wire) = connection else {
            return edit.edit(source, |entity| {
                entity.edit_components(|it| match connection {
                    Connection::Destination => it.teleporter.iter_mut().for_each(|it| it.target = Some(to.id)),
                    Connection::Next => it.waypoint.iter_mut().for_each(|it| it.next = Some(to.id)),
                    _ => it.set_route(Some(to.id)),
                });
                Ok(None)
            });
        };
        if edit.wires_from(source).any(|(_, other)| other == wire) {
            refuse!("{} has that wire already.", from.label());
        }
        edit.create(Entity::of_wire(source, wire))?;
        if may_change_target { make_it_wait(edit, wire, &to) } else { Ok(None) }
    })?;
    cx.announce(news.map_or(format!("{said}."), |news| format!("{said}. {} {news}.", to.label())));
    Ok(())
}

/// Points a wire elsewhere. An action that the new target lacks gives way to the likeliest.
pub fn set_wire_target(cx: &mut Context, id: EntityId, target: EntityId) -> Outcome {
    cx.require_editable([id])?;
    let (level, to) = (cx.level(), cx.level().require(target)?.clone());
    let source = level.require(id)?.parent.and_then(|id| level.get(id)).map_or(Entity::empty(), |it| Entity::clone(it));
    let likeliest = match Connection::likeliest(&source, &to) {
        Connection::Wire(wire) => wire.action,
        _ => WireAction::Enable,
    };
    cx.perform("Set Target", |edit| {
        edit.edit(id, |entity| {
            entity.edit_components(|it| {
                for wire in it.wire.iter_mut() {
                    (wire.target, wire.action) =
                        (Some(target), if to.has_action(wire.action) { wire.action } else { likeliest });
                }
            });
            Ok(())
        })
    })
}

fn wire_from_keys(cx: &mut Context) -> Outcome {
    let implied = Implied::of(cx.level());
    let is_free = |level: &Level, id| level.lineage(id).all(|it| !it.locked && it.prefab.is_none());
    match cx.perform("Wire From Keys", |edit| implied.add_to(edit, is_free))? {
        0 => refuse!("The keys of the unlocked game entities say nothing that Play lacks."),
        count => cx.announce(format!("Added {count} of the components and wires that the keys stand for.")),
    }
    Ok(())
}
