//! The level's entity classes, and giving one to entities.

use blockyard_level::quake::{Keys, Nature, Picture, facing, obey_keys, supply_pictures};
use blockyard_level::{
    Class, Colour, Entity, EntityId, FieldKind, Group, Level, Outcome, PlayerStart, Pose, Refusal, Transaction, refuse,
    round_lengths,
};
use glam::{DQuat, DVec3};

use crate::commands::admission::editable_roots;
use crate::interaction::action::{Action, action};
use crate::{Context, Prompt};

pub(crate) const NEW: Action = action("class.new", "New Class", new_class)
    .about("A kind of entity with fields of your own. An FGD file brings a game's.");

/// Each takes the place of one with its name.
pub fn add_classes(cx: &mut Context, classes: Vec<Class>) -> Outcome {
    cx.perform("Add Classes", |edit| {
        edit.edit_settings(|settings| classes.into_iter().for_each(|class| settings.classes.set(class)));
        Ok(())
    })
}

fn new_class(cx: &mut Context) -> Outcome {
    let name = (1..)
        .map(|count| format!("class_{count}"))
        .find(|name| cx.level().classes().get(name).is_none())
        .unwrap_or_default();
    let bounds = Some([DVec3::new(-0.25, 0.0, -0.25), DVec3::new(0.25, 0.5, 0.25)]);
    let class = Class { name: name.clone(), colour: Some(Colour::from_hex(0x4F9F9C)), bounds, ..Class::default() };
    cx.perform("New Class", |edit| {
        edit.edit_settings(|settings| settings.classes.set(class));
        Ok(())
    })?;
    let place = cx.level().classes().iter().position(|class| class.name == name);
    cx.prompt(Prompt::Class(place.unwrap_or_default()))
}

/// Its entities follow a new name.
pub fn edit_class(cx: &mut Context, name: &str, change: impl FnOnce(&mut Class) -> Outcome) -> Outcome {
    let mut class = cx
        .level()
        .classes()
        .get(name)
        .cloned()
        .ok_or_else(|| Refusal("That class is no longer in the level.".into()))?;
    change(&mut class)?;
    if class.name != name && cx.level().classes().get(&class.name).is_some() {
        refuse!("There is already a class named {}.", class.label());
    }
    let renamed =
        Vec::from_iter(cx.level().walk().filter(|it| class.name != name && it.class() == Some(name)).map(|it| it.id));
    cx.require_editable(renamed.iter().copied())?;
    cx.perform("Edit Class", |edit| {
        renamed.into_iter().try_for_each(|id| set_class(edit, id, &class.name))?;
        edit.edit_settings(|settings| {
            settings.classes.retain(|other| other != name);
            settings.classes.set(class);
        });
        Ok(())
    })
}

/// Its entities keep their class name and their keys.
pub fn remove_class(cx: &mut Context, name: &str) -> Outcome {
    cx.perform("Delete Class", |edit| {
        edit.edit_settings(|settings| settings.classes.retain(|other| other != name));
        Ok(())
    })
}

/// A level of one entity of a class, which is what is placed.
pub fn class_as_level(level: &Level, class: &Class) -> Outcome<Level> {
    let mut entity = Entity {
        name: class.name.clone(),
        pose: Pose { rotation: facing(0.0, 0.0, 0.0), ..Pose::IDENTITY },
        ..Entity::empty()
    };
    entity.set_class(&class.name);
    entity.edit_components(|it| {
        it.player_start = (class.name == "info_player_start").then(PlayerStart::default);
        // The games take missing flags for none.
        let flags = class.fields.iter().filter(|it| it.kind == FieldKind::Flags && !matches!(&*it.default, "" | "0"));
        it.properties = Some(flags.map(|it| (it.key.clone(), it.typed(&it.default))).collect())
            .filter(|rows: &blockyard_level::Properties| !rows.is_empty());
    });
    obey_keys(&mut entity, &Keys::default(), DQuat::IDENTITY, level.world().quake_scale);
    level.excerpt(class.name.clone(), vec![entity])
}

/// Several solids that have no class become one entity of a brush class. Otherwise each selected entity takes the class.
pub fn give_class(cx: &mut Context, name: &str) -> Outcome {
    let (roots, level) = (editable_roots(cx)?, cx.level());
    let is_brush = level.classes().get(name).is_some_and(|class| class.is_brush);
    let solids = Vec::from_iter(
        level
            .subtrees(roots.iter().copied())
            .filter(|it| it.solid.as_ref().is_some_and(|it| !it.cutter))
            .map(|it| it.id),
    );
    if is_brush && solids.is_empty() {
        refuse!("{name:.80} goes on solids. Select some first.");
    }
    let is_one =
        is_brush && roots.len() > 1 && roots.iter().all(|id| level.get(*id).is_some_and(|it| it.class().is_none()));
    let (parent, middle) = (
        level.require(roots[0])?.parent,
        cx.selection_bounds().map(|it| round_lengths(it.centre())).unwrap_or_default(),
    );
    let is_region = Nature::is_region(name);
    let made = cx.perform("Set Class", |edit| {
        let mut holders = roots.clone();
        if is_one {
            holders = vec![edit.create(Entity {
                name: name.into(),
                parent,
                group: Some(Group::default()),
                ..Entity::empty()
            })?];
            edit.set_world_pose(holders[0], Pose::at(middle))?;
            edit.reparent(&roots, Some(holders[0]), None)?;
        }
        for &id in &solids {
            // A trigger is neither seen nor in the way, until it is given another class.
            let was_region = edit.lineage(id).find_map(|it| it.class()).is_some_and(Nature::is_region);
            if is_region || was_region {
                edit.edit_solid(id, |solid| (solid.rendered, solid.collides) = (!is_region, !is_region))?;
            }
        }
        holders.iter().try_for_each(|id| set_class(edit, *id, name)).map(|()| holders)
    })?;
    cx.select_result(made);
    Ok(())
}

/// Textures the materials that a map named. If none is waiting and `may_add`, the pictures become materials. Says what came of it.
pub fn add_pictures(cx: &mut Context, pictures: &[Picture], may_add: bool) -> Outcome<String> {
    let supplied = supply_pictures(cx.level(), pictures, may_add);
    let further = (may_add && supplied.unused > 0)
        .then(|| format!(" Bring it again to add its other {} as materials.", supplied.unused));
    let news = supplied.describe() + &further.unwrap_or_default();
    cx.perform("Add Textures", |edit| {
        edit.edit_settings(|settings| settings.materials = supplied.materials);
        Ok(news)
    })
}

fn set_class(edit: &mut Transaction, id: EntityId, name: &str) -> Outcome {
    edit.edit(id, |entity| {
        entity.set_class(name);
        if entity.name.is_empty() {
            entity.name = name.into();
        }
        Ok(())
    })
}
