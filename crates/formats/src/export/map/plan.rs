//! The entities of a map, and which of them holds each thing in the level.

use std::collections::BTreeMap;

use blockyard_level::quake::{Keys, TO_FEET};
use blockyard_level::{Entity, IdMap, Outcome, Pose};
use rustc_hash::FxHashSet;

use super::keys::{self, add_kept, keys_of, set_origin};
use super::logic::{Logic, is_pad};
use super::loss::Loss;
use super::text::Text;
use crate::export::{Source, check_size};
use crate::map_text::{GAME, LIKELY_GAME, spell};

const WORLD: usize = 0;

#[derive(Clone, Copy, Default)]
pub(super) struct Place {
    /// In the world.
    pub(super) pose: Pose,
    /// Of the entity that takes its brushes.
    pub(super) owner: usize,
    /// Metres that its brushes are raised by.
    pub(super) lift: f64,
    /// Of the innermost group or layer, or of `worldspawn`.
    pub(super) container: usize,
}

#[derive(Default)]
struct MapEntity<'a> {
    entity: Option<&'a Entity>,
    pose: Pose,
    keys: Keys,
    brushes: Vec<Text>,
    /// It gets an origin if it gets none.
    needs_brushes: bool,
}

pub(super) struct Plan<'a> {
    source: &'a Source,
    units_per_metre: f64,
    entities: Vec<MapEntity<'a>>,
    places: IdMap<Place>,
    /// The ids that groups and layers came with, and those that have been given out.
    kept_ids: FxHashSet<u32>,
    used_ids: FxHashSet<u32>,
    next_id: u32,
    has_start: bool,
    /// The first of each kind, and how many there are.
    losses: BTreeMap<Loss, (String, usize)>,
    pub(super) logic: Logic,
    bytes: usize,
}

/// Of those that logic goes out as.
pub(super) fn is_point_class(class: &str) -> bool {
    !class.starts_with("func_") && !class.starts_with("trigger_")
}

fn kept_id(entity: &Entity) -> Option<u32> {
    entity.map.as_ref()?.key("_tb_id")?.parse().ok().filter(|id| *id > 0)
}

impl<'a> Plan<'a> {
    pub(super) fn new(source: &'a Source, units_per_metre: f64) -> Self {
        let level = &source.level;
        let mut worlds = level.walk().map(|it| &**it).filter(|it| it.class() == Some("worldspawn"));
        let entity = worlds.next();
        let mut keys = keys::of_world(level, entity);
        worlds.for_each(|other| keys::add_world(&mut keys, other));
        add_kept(&mut keys, entity.and_then(|it| it.map.as_deref()), Pose::IDENTITY, units_per_metre);
        let (places, used_ids, losses) = Default::default();
        Self {
            source,
            units_per_metre,
            entities: vec![MapEntity { entity, keys, ..MapEntity::default() }],
            places,
            kept_ids: source.entities.iter().filter_map(|it| kept_id(it)).collect(),
            used_ids,
            next_id: 0,
            has_start: source.entities.iter().any(|it| it.class() == Some("info_player_start")),
            losses,
            bytes: 0,
            logic: Logic::of(source, units_per_metre),
        }
    }

    fn game(&self) -> Option<&str> {
        self.entities[WORLD].entity?.map.as_ref()?.key(GAME)
    }

    pub(super) fn is_quake_3(&self) -> bool {
        let has_patch = |entity: &std::sync::Arc<Entity>| entity.map.as_ref().is_some_and(|it| it.patch.is_some());
        self.entities[WORLD]
            .entity
            .and_then(|it| it.map.as_ref()?.key(LIKELY_GAME))
            .or(self.game())
            .is_some_and(|game| game.contains("Quake 3"))
            || self.source.entities.iter().any(has_patch)
    }

    pub(super) fn class_of(&self, owner: usize) -> &str {
        self.entities[owner].keys.get("classname")
    }

    pub(super) fn is_trigger_of_logic(&self, owner: usize) -> bool {
        self.class_of(owner).starts_with("trigger_")
            && self.entities[owner].entity.is_some_and(|it| it.class().is_none() && it.components().has_logic())
    }

    pub(super) fn lose(&mut self, loss: Loss, entity: &Entity) {
        self.losses.entry(loss).or_insert_with(|| (entity.label(), 0)).1 += 1;
    }

    pub(super) fn add(&mut self, owner: usize, brush: Text) -> Outcome {
        self.bytes += brush.0.len();
        self.entities[owner].brushes.push(brush);
        check_size(self.bytes)
    }

    /// Parents must come before their children.
    pub(super) fn enter(&mut self, entity: &'a Entity) -> Place {
        let of_root = || Place { pose: self.source.level.world_pose(entity.parent), ..Place::default() };
        let outer = entity.parent.and_then(|parent| self.places.get(&parent).copied()).unwrap_or_else(of_root);
        let lift = outer.lift + self.logic.lifts.get(&entity.id).unwrap_or(&0.0);
        let place = self.place_of(entity, Place { pose: outer.pose * entity.pose, lift, ..outer });
        if !self.source.level.children(Some(entity.id)).is_empty() {
            self.places.insert(entity.id, place);
        }
        place
    }

    fn place_of(&mut self, entity: &'a Entity, place: Place) -> Place {
        let components = entity.components();
        let has_patch = entity.map.as_ref().is_some_and(|it| it.patch.is_some());
        let is_cutter = entity.solid.as_ref().is_some_and(|solid| solid.cutter);
        let has_brushes = (entity.solid.is_some() && !is_cutter && components.area.is_none())
            || entity.terrain.is_some()
            || has_patch;
        if components.area.is_some() {
            self.lose(Loss::Areas, entity);
        } else if components.probe.is_some() || components.measurement.is_some() || entity.reference.is_some() {
            self.lose(Loss::Others, entity);
        }
        let of_logic =
            self.logic.class_of(entity.id).filter(|_| entity.class().is_none() && !is_pad(entity)).map(String::from);
        let class = entity.class().or(of_logic.as_deref());
        let is_holder = has_brushes || entity.group.is_some();
        let is_apart = |stand_in: &&str| {
            is_holder || class.is_none_or(|own| !own.starts_with(stand_in) && !own.contains("camera"))
        };
        let stand_ins = Vec::from_iter(self.stand_ins(entity).into_iter().flatten().filter(is_apart));
        for stand_in in &stand_ins {
            // Its form and its keys go to another entity.
            let bare = Entity { solid: None, group: None, ..entity.clone() };
            let mut keys = keys_of(&self.source.level, &bare, stand_in, place.pose);
            if class.is_some() {
                keys.0.retain(|key, _| {
                    matches!(&**key, "classname" | "light")
                        || !components.properties.as_ref().is_some_and(|it| it.contains_key(key))
                });
            }
            set_origin(&mut keys, entity, place.pose, self.units_per_metre);
            self.push(entity, keys, place, false);
        }
        let has_keys = components.properties.as_ref().is_some_and(|it| !it.is_empty()) && stand_ins.is_empty();
        // A game's point class stays a point, and its solids are only scenery, unless a map had them in it.
        match class {
            Some("worldspawn") => place,
            Some(class) if of_logic.is_some() && is_point_class(class) => (self.point(entity, place, class), place).1,
            Some(class) if of_logic.is_some() => self.apart(entity, place, class),
            Some(class)
                if is_holder
                    && self.source.level.classes().get_own(class).is_none_or(|it| {
                        it.is_brush || entity.components().properties.iter().any(|it| it.contains_key("classname"))
                    }) =>
            {
                self.apart(entity, place, class)
            }
            Some(class) => (self.point(entity, place, class), place).1,
            // The parts of a brush entity stay in it.
            None if entity.group.is_some() && place.owner == place.container => self.container(entity, place),
            None if has_keys && has_brushes && place.owner == place.container => {
                self.apart(entity, place, "func_group")
            }
            None if has_keys && !is_holder && !is_cutter => (self.point(entity, place, "info_notnull"), place).1,
            None => place,
        }
    }

    /// The classes that stand for its components.
    fn stand_ins(&mut self, entity: &Entity) -> [Option<&'static str>; 3] {
        let components = entity.components();
        let is_own = entity.class().is_none() || entity.solid.is_some() || entity.group.is_some();
        let start = components.player_start.as_ref().filter(|_| is_own).map(|_| {
            match std::mem::replace(&mut self.has_start, true) {
                true => "info_player_deathmatch",
                false => "info_player_start",
            }
        });
        [start, components.light.map(|_| "light"), components.camera.map(|_| "info_intermission")]
    }

    fn point(&mut self, entity: &'a Entity, place: Place, class: &str) {
        let mut keys = keys_of(&self.source.level, entity, class, place.pose);
        let to_waist =
            f64::from(entity.class().is_none() && entity.components().enemy.is_some()) * TO_FEET / self.units_per_metre;
        set_origin(&mut keys, entity, Pose::at(glam::DVec3::Y * to_waist) * place.pose, self.units_per_metre);
        self.push(entity, keys, place, false);
    }

    /// Gives it a brush entity of its own.
    pub(super) fn apart(&mut self, entity: &'a Entity, mut place: Place, class: &str) -> Place {
        // One that has been given an entity for its keys only changes that one's class.
        if self.entities[place.owner].entity.is_some_and(|it| it.id == entity.id) && place.owner != place.container {
            self.entities[place.owner].keys.set("classname", class);
            return place;
        }
        let keys = keys_of(&self.source.level, entity, class, place.pose);
        place.owner = self.push(entity, keys, place, true);
        place
    }

    fn container(&mut self, entity: &'a Entity, place: Place) -> Place {
        let is_default_layer = entity.map.as_ref().is_some_and(|it| it.key("_tb_type") == Some("_tb_default_layer"));
        let is_layer = entity.tier().is_some() && place.container == WORLD;
        let index = if is_default_layer && is_layer {
            WORLD
        } else {
            let mut keys = Keys::of(entity.components().properties.as_ref());
            keys.set("classname", "func_group");
            let (index, id) = (self.push(entity, keys, place, false), self.id_for(entity));
            let keys = &mut self.entities[index].keys;
            keys.set("_tb_type", if is_layer { "_tb_layer" } else { "_tb_group" });
            keys.set(
                "_tb_name",
                if entity.name.is_empty() && kept_id(entity).is_none() { entity.label() } else { entity.name.clone() },
            );
            keys.set("_tb_id", id.to_string());
            index
        };
        let omitted = entity.group.is_some_and(|group| group.omitted);
        for (key, is_on) in [
            ("_tb_layer_hidden", entity.hidden),
            ("_tb_layer_locked", entity.locked),
            ("_tb_layer_omit_from_export", omitted),
        ] {
            self.entities[index].keys.0.extend((is_on && is_layer).then(|| (key.into(), "1".into())));
        }
        Place { owner: index, container: index, ..place }
    }

    fn id_for(&mut self, entity: &Entity) -> u32 {
        kept_id(entity).filter(|id| self.used_ids.insert(*id)).unwrap_or_else(|| {
            self.next_id = (self.next_id + 1..).find(|id| !self.kept_ids.contains(id)).unwrap_or_default();
            self.next_id
        })
    }

    fn push(&mut self, entity: &'a Entity, mut keys: Keys, place: Place, needs_brushes: bool) -> usize {
        self.logic.add_keys(entity, &mut keys);
        // Only the level's own hierarchy may say what is in which group.
        keys.0.retain(|key, _| !key.starts_with("_tb_"));
        add_kept(&mut keys, entity.map.as_deref(), place.pose, self.units_per_metre);
        ["_tb_type", "_tb_id", "_tb_group", "_tb_layer"].into_iter().for_each(|key| _ = keys.0.remove(key));
        let container = &self.entities[place.container].keys;
        keys.0.extend(
            (place.container != WORLD).then(|| (container.get("_tb_type").into(), container.get("_tb_id").into())),
        );
        self.entities.push(MapEntity {
            entity: Some(entity),
            pose: place.pose,
            keys,
            brushes: Vec::new(),
            needs_brushes,
        });
        self.entities.len() - 1
    }

    pub(super) fn finish(mut self, notes: &mut Vec<String>) -> Vec<u8> {
        let has_flags = self
            .source
            .level
            .materials()
            .iter()
            .any(|(_, it)| it.in_maps.as_ref().is_some_and(|it| it.flags.is_some()));
        let (game, format) = match (self.is_quake_3(), has_flags) {
            (true, _) => ("Quake 3", "Quake3 (Valve)"),
            (false, true) => ("Quake 2", "Quake2 (Valve)"),
            (false, false) => ("Quake", "Valve"),
        };
        let mut out = Text(Vec::with_capacity(self.bytes + self.bytes / 8));
        // A map that did not name its game is not given a guess.
        if let Some(game) = self.game().or(self.entities[WORLD].entity.is_none().then_some(game)) {
            out.put(&format!("{GAME}: {}\n// Format: {format}\n", spell(game)));
        }
        let Logic { points, losses, .. } = std::mem::take(&mut self.logic);
        self.entities.extend(points.into_iter().map(|keys| MapEntity { keys, ..MapEntity::default() }));
        losses.into_iter().for_each(|(loss, first)| self.losses.entry(loss).or_insert((first, 0)).1 += 1);
        self.entities.retain(|it| {
            !(it.needs_brushes && it.brushes.is_empty() && it.entity.is_some_and(|it| it.class().is_none()))
        });
        for (number, mut own) in std::mem::take(&mut self.entities).into_iter().enumerate() {
            if let Some(entity) = own.entity.filter(|_| own.needs_brushes && own.brushes.is_empty()) {
                set_origin(&mut own.keys, entity, own.pose, self.units_per_metre);
            }
            out.put(&format!("// entity {number}\n{{\n"));
            if !keys::write(&mut out, &own.keys, own.entity.and_then(|it| it.map.as_deref())) {
                let label = own.entity.map_or("The level's name".into(), Entity::label);
                self.losses.entry(Loss::Respelled).or_insert((label, 0)).1 += 1;
            }
            for (number, brush) in own.brushes.into_iter().enumerate() {
                out.put(&format!("// brush {number}\n"));
                out.0.extend(brush.0);
            }
            out.put("}\n");
        }
        notes.extend(self.losses.into_iter().map(|(loss, (first, count))| {
            let what = match loss {
                Loss::Meshes => "Meshes were left out, because a map holds only brushes",
                Loss::Unseen => "Solids that are not drawn, do not collide and have no class were left out",
                Loss::Areas => "Areas were left out",
                Loss::Logic => "Logic that Quake has no entity for was left out",
                Loss::Turns => "Quake's doors cannot turn, and these slide",
                Loss::Keys => "These will not act in the game as they do in Play",
                Loss::Switches => "Solids of a class that collides do so in a map, whatever their switches say",
                Loss::Others => "Probes, measurements and reference images were left out",
                Loss::Respelled => {
                    "Quotes, line breaks and last backslashes cannot be in a map, and became ', \\n and /"
                }
            };
            format!("{what}: {first}{}.", if count > 1 { format!(" and {} more", count - 1) } else { String::new() })
        }));
        out.0
    }
}
