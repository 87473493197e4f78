//! What differs between the level and another version of it, and taking some of that version.

use std::collections::{BTreeMap, BTreeSet};

use blockyard_geometry::{Bounds, Scene};
use blockyard_level::{
    Entity, EntityId, IdMap, IdSet, Level, MaterialId, Outcome, PartIds, PrefabId, Refusal, Settings, map_references,
};
use glam::DVec3;

/// What a difference is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Item {
    World,
    Material(MaterialId),
    Prefab(PrefabId),
    /// By its place among the other version's own.
    Class(usize),
    Entity(EntityId),
}

/// What has become of it, from the other version to this one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fate {
    Added,
    Removed,
    Moved,
    Changed,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Difference {
    pub item: Item,
    pub fate: Fate,
    pub name: String,
}

/// The other version.
pub(crate) struct Version {
    pub(crate) level: Level,
    pub(crate) scene: Scene,
}

/// Without what no link holds, and what only says where it is among its siblings.
fn essence(entity: &Entity) -> Entity {
    let mut bare = Entity { order: 0, ..entity.clone() };
    bare.solid.iter_mut().for_each(|solid| solid.log.clear());
    bare
}

fn records(level: &Level) -> impl Iterator<Item = &Entity> {
    level.walk().filter(|it| it.part.is_none()).map(|it| &**it)
}

/// The rows of a diagram's part that both versions have, in the order of `level`, which bears on what they do.
fn shared_rows(level: &Level, other: &Level, id: EntityId) -> Vec<EntityId> {
    let is_shared = |row: &EntityId| other.get(*row).is_some_and(|it| it.parent == Some(id));
    let has_rows = level.get(id).is_some_and(|it| it.diagram_role().is_some());
    level.children(Some(id)).iter().take_while(|_| has_rows).filter(is_shared).collect()
}

fn parts_of(level: &Level, entity: &Entity) -> Vec<EntityId> {
    level.subtrees(entity.prefab.map(|_| entity.id)).skip(1).map(|it| it.id).collect()
}

/// A level of these records, each with the ids of its parts. A reference to what is not among them is cleared.
fn assembled(mut settings: Settings, all: Vec<(Entity, Vec<EntityId>)>) -> Outcome<Level> {
    let ids = IdSet::from_iter(all.iter().flat_map(|(entity, parts)| parts.iter().copied().chain([entity.id])));
    let instances = all.iter().enumerate().filter(|(_, (_, parts))| !parts.is_empty());
    let part_ids =
        PartIds::from_iter(instances.map(|(place, (_, parts))| (place, parts.iter().map(|id| id.0).collect())));
    let mut entities = Vec::from_iter(all.into_iter().map(|(entity, _)| entity));
    entities.iter_mut().for_each(|entity| map_references(entity, |_, id| ids.contains(&id).then_some(id)));
    map_references(&mut settings.world, |_, id| ids.contains(&id).then_some(id));
    Level::from_outline(settings, entities, &part_ids)
        .map_err(|error| Refusal(format!("Those changes do not fit this level: {}.", error.cause)))
}

impl Version {
    /// Two people who add things give them the same ids. Those of the other's that are plainly other things get new ones.
    pub(crate) fn new(other: Level, own: &Level, own_scene: &Scene) -> Self {
        let scene = Scene::uncut(&other);
        let is_stranger = |entity: &Entity| {
            let shape = |it: &Entity| (it.kind(), it.solid.as_ref().map(|solid| solid.size));
            let bounds = own_scene.body(entity.id).zip(scene.body(entity.id)).map(|(a, b)| [a.bounds(), b.bounds()]);
            own.get(entity.id).is_some_and(|it| {
                let is_apart = bounds.map_or(it.kind() != entity.kind(), |[a, b]| !a.overlaps(b));
                it.part.is_some()
                    || (is_apart && shape(it) != shape(entity) && (it.name.is_empty() || it.name != entity.name))
            })
        };
        let strangers =
            records(&other).filter(|it| is_stranger(it)).flat_map(|it| [vec![it.id], parts_of(&other, it)].concat());
        let first = own.walk().chain(other.walk()).map(|it| it.id.0).max().unwrap_or(0) + 1000;
        let renumbered = IdMap::from_iter(strangers.zip((first..).map(EntityId)));
        let new = |id: EntityId| renumbered.get(&id).copied().unwrap_or(id);
        // So with a material or a prefab that differs, and that nothing which both have uses.
        let shared = || other.walk().filter(|it| own.contains(it.id) && !renumbered.contains_key(&it.id));
        let (shared_materials, shared_prefabs) = (
            BTreeSet::from_iter(shared().flat_map(|it| it.materials())),
            BTreeSet::from_iter(shared().filter_map(|it| it.prefab)),
        );
        let clashing = other.materials().own().filter(|(id, it)| {
            id.built_in().is_none()
                && !shared_materials.contains(id)
                && own.materials().get(*id).is_some_and(|own| own != *it)
        });
        let free = (32..)
            .map_while(|number| MaterialId::new(number).ok())
            .filter(|id| own.materials().get(*id).or(other.materials().get(*id)).is_none());
        let materials = BTreeMap::from_iter(clashing.map(|(id, _)| id).zip(free));
        let clashing = other
            .prefabs()
            .iter()
            .filter(|(id, it)| !shared_prefabs.contains(id) && own.prefabs().get(*id).is_some_and(|own| own != *it));
        let free = (1..).map(PrefabId).filter(|id| own.prefabs().get(*id).or(other.prefabs().get(*id)).is_none());
        let prefabs = BTreeMap::from_iter(clashing.map(|(id, _)| id).zip(free));
        let (material, prefab) = (|id| Some(*materials.get(&id).unwrap_or(&id)), |id| *prefabs.get(&id).unwrap_or(&id));
        let record = |entity: &Entity| {
            let mut copy = Entity {
                id: new(entity.id),
                parent: entity.parent.map(new),
                prefab: entity.prefab.map(prefab),
                ..entity.clone()
            };
            map_references(&mut copy, |_, id| Some(new(id)));
            copy.map_materials(material);
            (copy, parts_of(&other, entity).into_iter().map(new).collect())
        };
        let renumber = || {
            let mut settings = Settings { prefabs: Default::default(), ..other.settings().clone() };
            map_references(&mut settings.world, |_, id| Some(new(id)));
            for (old, new) in &materials {
                settings.materials.set(*new, other.materials().require(*old)?.clone());
            }
            for (id, theirs) in other.prefabs().iter() {
                let outside = theirs.outside().iter().map(|(key, id)| (*key, new(*id))).collect();
                settings.prefabs.set(prefab(id), theirs.mapped(material, prefab).pointing_out(outside)?);
            }
            assembled(settings, records(&other).map(record).collect())
        };
        match (renumbered.len() + materials.len() + prefabs.len() > 0).then(renumber) {
            Some(Ok(level)) => Self { scene: Scene::uncut(&level), level },
            _ => Self { level: other, scene },
        }
    }

    pub(crate) fn differences(&self, own: &Level) -> Vec<Difference> {
        let other = &self.level;
        let changed = |item, name| Difference { item, fate: Fate::Changed, name };
        let world = (own.world() != other.world()).then(|| changed(Item::World, "World Settings".into()));
        // A link leaves out what it does not use, so only those that both have are compared.
        let used = BTreeSet::from_iter(other.walk().flat_map(|it| it.materials()));
        let materials = other
            .materials()
            .iter()
            .filter(|(id, it)| used.contains(id) && own.materials().get(*id).is_some_and(|own| own != *it));
        let essences = |prefab: &blockyard_level::Prefab| {
            (prefab.array().cloned(), Vec::from_iter(prefab.parts().iter().map(essence)))
        };
        let prefabs = other
            .prefabs()
            .iter()
            .filter(|(id, it)| own.prefabs().get(*id).is_some_and(|own| essences(own) != essences(it)));
        let of_entity = |level: &Level, entity: &Entity, fate| Difference {
            item: Item::Entity(entity.id),
            fate,
            name: level.title_of(entity),
        };
        let fate_of = |entity: &Entity| match other.get(entity.id).map(|it| essence(it)) {
            None => Some(Fate::Added),
            Some(_) if shared_rows(own, other, entity.id) != shared_rows(other, own, entity.id) => Some(Fate::Changed),
            Some(theirs) if theirs == essence(entity) => None,
            Some(theirs)
                if (Entity { pose: entity.pose, parent: entity.parent, ..theirs.clone() }) == essence(entity) =>
            {
                Some(Fate::Moved)
            }
            Some(_) => Some(Fate::Changed),
        };
        let mut all = Vec::from_iter(world);
        all.extend(materials.map(|(id, it)| changed(Item::Material(id), format!("The material {}", it.label()))));
        all.extend(prefabs.map(|(id, it)| changed(Item::Prefab(id), format!("The prefab {}", it.label()))));
        let classes = other.classes().own().enumerate();
        let classes = classes.filter(|(_, it)| own.classes().get(&it.name).is_some_and(|own| own != *it));
        all.extend(classes.map(|(place, it)| changed(Item::Class(place), format!("The class {}", it.label()))));
        all.extend(records(own).filter_map(|it| Some(of_entity(own, it, fate_of(it)?))));
        all.extend(records(other).filter(|it| !own.contains(it.id)).map(|it| of_entity(other, it, Fate::Removed)));
        all.sort_by_key(|it| it.fate);
        all
    }

    /// The level with the chosen things as this version has them, and with what those need.
    pub(crate) fn merged(&self, own: &Level, chosen: &BTreeSet<Item>) -> Outcome<Level> {
        let (other, mut settings) = (&self.level, own.settings().clone());
        let mut pending =
            Vec::from_iter(chosen.iter().filter_map(|it| if let Item::Entity(id) = it { Some(*id) } else { None }));
        let mut taken = IdSet::default();
        while let Some(id) = pending.pop() {
            match other.get(id) {
                _ if !taken.insert(id) => {}
                Some(entity) => pending.extend(entity.parent.filter(|parent| !own.contains(*parent))),
                None => pending.extend(own.children(Some(id)).iter()),
            }
        }
        let kept = records(own).filter(|it| !taken.contains(&it.id)).map(|it| (it.clone(), parts_of(own, it)));
        let theirs = Vec::from_iter(records(other).filter(|it| taken.contains(&it.id)));
        let place =
            |it: &Entity| own.get(it.id).filter(|own| own.parent == it.parent).map_or(it.order, |own| own.order);
        let all =
            kept.chain(theirs.iter().map(|it| (Entity { order: place(it), ..Entity::clone(it) }, parts_of(other, it))));
        let places = theirs.iter().flat_map(|it| {
            let orders = shared_rows(own, other, it.id).into_iter().filter_map(|row| Some(own.get(row)?.order));
            shared_rows(other, own, it.id).into_iter().zip(orders)
        });
        let orders = IdMap::from_iter(places);
        let all =
            all.map(|(it, parts)| (Entity { order: orders.get(&it.id).copied().unwrap_or(it.order), ..it }, parts));
        let of_prefabs = chosen
            .iter()
            .filter_map(|it| if let Item::Prefab(id) = it { other.instances_of(*id).next() } else { None });
        let users = Vec::from_iter(other.subtrees(theirs.iter().map(|it| it.id).chain(of_prefabs)));
        let (materials, prefabs) = (
            BTreeSet::from_iter(users.iter().flat_map(|it| it.materials())),
            BTreeSet::from_iter(users.iter().filter_map(|it| it.prefab)),
        );
        for (id, material) in other.materials().iter() {
            if chosen.contains(&Item::Material(id)) || (materials.contains(&id) && own.materials().get(id).is_none()) {
                settings.materials.set(id, material.clone());
            }
        }
        for (id, prefab) in other.prefabs().iter() {
            if chosen.contains(&Item::Prefab(id)) || (prefabs.contains(&id) && own.prefabs().get(id).is_none()) {
                settings.prefabs.set(id, prefab.clone());
            }
        }
        let classes = BTreeSet::from_iter(users.iter().filter_map(|it| it.class()));
        for (place, class) in other.classes().own().enumerate() {
            let is_needed = classes.contains(&*class.name) && own.classes().get(&class.name).is_none();
            if is_needed || chosen.contains(&Item::Class(place)) {
                settings.classes.set(class.clone());
            }
        }
        settings.world = *if chosen.contains(&Item::World) { other } else { own }.world();
        assembled(settings, all.collect())
    }
}

/// The edges of an entity and of its parts, or of their boxes where those would be too many.
pub(crate) fn ghost_of(level: &Level, scene: &Scene, id: EntityId) -> Vec<[DVec3; 2]> {
    const MOST_EDGES: usize = 200;
    let box_edges = |corners: [DVec3; 8]| {
        let pairs =
            BTreeMap::from_iter((0..8).flat_map(|from| {
                [1, 2, 4].map(|bit| ((from & !bit, bit), [corners[from & !bit], corners[from | bit]]))
            }));
        Vec::from_iter(pairs.into_values())
    };
    let bodies = level.subtrees([id]).take(MOST_EDGES).filter_map(|it| scene.body(it.id));
    let is_simple = |body: &blockyard_geometry::Body| {
        body.is_solid() && body.mesh().is_none_or(|it| it.triangles.len() < MOST_EDGES)
    };
    let edges =
        Vec::from_iter(bodies.flat_map(|body| if is_simple(body) { body.edges() } else { box_edges(body.corners()) }));
    if edges.len() > MOST_EDGES { box_edges(Bounds::corners(scene.subtree_bounds(level, id))) } else { edges }
}
