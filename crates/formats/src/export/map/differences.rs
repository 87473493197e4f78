//! Where the game would not do what Play does.

use blockyard_level::quake::{GOLD_KEY, Keys, SILVER_KEY};
use blockyard_level::{Component, Components, Entity, Level, Mover, Opens};

/// Whether an entity of the level's own acts otherwise with these keys.
pub(super) fn acts_otherwise(level: &Level, entity: &Entity, keys: &Keys) -> bool {
    let (own, has_name) = (entity.components(), !keys.get("targetname").is_empty());
    let is_job =
        |it: &Component| it.is_logic() && !matches!(it, Component::Label | Component::Trigger | Component::Variable);
    let class = keys.get("classname");
    let has_other_job =
        own.present().filter(is_job).count() > 1 + usize::from(class == "func_button" && own.mover.is_some());
    let moves_otherwise = |mover: Mover| {
        // In the game, what has a name waits to be fired.
        let opens = |unnamed| mover.opens == if has_name { Opens::Wire } else { unnamed };
        match class {
            "func_door" => !opens(Opens::Approach) || mover.locked != keys.has_flag(GOLD_KEY | SILVER_KEY),
            "func_plat" => {
                let rises = (level.world_pose(entity.parent).rotation * mover.translation).y > 0.0;
                has_name || mover.locked || rises == (mover.starts_open != mover.reversed)
            }
            "func_train" => {
                let loops = level.route_from(mover.route).1.is_some();
                !opens(Opens::Always) || mover.locked || (mover.opens == Opens::Always && !loops)
            }
            _ => mover.locked,
        }
    };
    has_other_job || own.mover.is_some_and(moves_otherwise) || own.enemy.is_some_and(|it| it.waits)
}

/// Whether a map's entity has been edited in a way that its keys do not follow. They do follow a mover's travel and pace.
pub(super) fn has_left_its_keys(own: &Components, implied: &Components) -> bool {
    let moves_otherwise = |(a, b): (Mover, Mover)| {
        (a.opens, a.turn, a.locked, a.starts_open, a.reversed) != (b.opens, b.turn, b.locked, b.starts_open, b.reversed)
    };
    own.present().any(|it| it.is_logic() && !implied.has(it))
        || own.mover.zip(implied.mover).is_some_and(moves_otherwise)
        || own.launcher.zip(implied.launcher).is_some_and(|(a, b)| !a.velocity.abs_diff_eq(b.velocity, 1e-2))
        || own.enemy.zip(implied.enemy).is_some_and(|(a, b)| a.waits != b.waits)
        || own.variable.is_some_and(|it| it.value != 0.0)
}
