//! The fields of the selected game entities.

use std::collections::BTreeSet;

use blockyard_level::quake::{Keys, live_keys, obey_keys, stored_keys};
use blockyard_level::{Entity, EntityId, GameValue, Level, Outcome, Pose, Transaction, refuse};

use crate::Context;

pub(crate) fn require_classes(cx: &Context) -> Outcome {
    let has_class = |id| cx.level().get(id).is_some_and(|it| it.class().is_some());
    if cx.selection().is_empty() || !cx.selection().ids().take(256).all(has_class) {
        refuse!("Select entities that have a class first.");
    }
    Ok(())
}

/// As an export would give them.
pub fn keys_of(level: &Level, entity: &Entity) -> Keys {
    live_keys(entity, level.world_pose(entity.id), level.world().quake_scale)
}

/// The names that entities can be targeted by.
pub fn target_names(cx: &Context) -> BTreeSet<String> {
    let fixtures = cx.scene().fixtures_where(|_| true).into_iter().filter_map(|(id, _)| cx.level().get(id));
    let names = fixtures
        .filter_map(|it| it.components().properties.as_ref()?.get("targetname"))
        .map(blockyard_level::quake::key_text);
    names.filter(|name| !name.is_empty()).collect()
}

/// Gives each selected entity what `change` makes of the text that it has, as its class types it. `None` takes the key out.
pub fn change_field(cx: &mut Context, key: &str, change: impl Fn(Option<&str>) -> Option<String>) -> Outcome {
    let ids = Vec::from_iter(cx.selection().ids());
    cx.require_editable(ids.iter().copied())?;
    cx.perform(&format!("Set {key:.40}"), |edit| ids.iter().try_for_each(|id| put_field(edit, *id, key, &change)))
}

fn put_field(
    edit: &mut Transaction,
    id: EntityId,
    key: &str,
    change: impl Fn(Option<&str>) -> Option<String>,
) -> Outcome {
    let (entity, scale) = (edit.require(id)?.clone(), edit.world().quake_scale);
    let (old, turn, outer) =
        (keys_of(edit, &entity), edit.world_pose(id).rotation, edit.world_pose(entity.parent).rotation);
    let (mut new, stored) = (old.clone(), stored_keys(&entity));
    match change(old.0.get(key).map(String::as_str)) {
        Some(text) => new.set(key, text),
        None => _ = new.0.remove(key),
    }
    if new == old {
        return Ok(());
    }
    if entity.solid.is_some() || entity.group.is_some() {
        // Its keys are kept as they would be if it were not turned.
        let is_of_way = matches!(key, "angle" | "angles") && new.0.contains_key(key) && turn != Pose::IDENTITY.rotation;
        new.0.retain(|other, _| other == key || is_of_way);
        if is_of_way {
            new.direct(turn.conjugate() * new.facing());
        } else {
            new.0.extend(stored.0.clone().into_iter().filter(|(other, _)| other != key));
        }
    }
    let class = entity.class().and_then(|name| edit.classes().get(name)).cloned();
    let typed = |key: &str, text: &str| {
        class.as_ref().and_then(|it| it.field(key)).map_or(GameValue::from(text), |it| it.typed(text))
    };
    edit.edit(id, |entity| {
        entity.edit_components(|it| {
            let rows = it.properties.get_or_insert_default();
            rows.retain(|key, _| new.0.contains_key(key));
            rows.extend(
                new.0
                    .iter()
                    .filter(|(key, text)| stored.0.get(*key) != Some(text))
                    .map(|(key, text)| (key.clone(), typed(key, text))),
            );
            it.properties.take_if(|rows| rows.is_empty());
        });
        obey_keys(entity, &old, outer, scale);
        Ok(())
    })
}

/// Points a field of each selected entity at `target`, which is named after its class if need be.
pub(crate) fn set_target(cx: &mut Context, key: &str, target: EntityId) -> Outcome {
    require_classes(cx)?;
    let (ids, keys, taken) =
        (Vec::from_iter(cx.selection().ids()), stored_keys(cx.level().require(target)?), target_names(cx));
    let stem = keys.get("classname").rsplit('_').next().unwrap_or_default();
    let own = Some(keys.get("targetname").to_owned()).filter(|name| !name.is_empty());
    cx.require_editable(ids.iter().copied().chain(own.is_none().then_some(target)))?;
    let name = own.or_else(|| (1..).map(|count| format!("{stem}{count}")).find(|name| !taken.contains(name)));
    cx.perform("Set Target", |edit| {
        put_field(edit, target, "targetname", |_| name.clone())?;
        ids.iter().try_for_each(|id| put_field(edit, *id, key, |_| name.clone()))
    })
}
