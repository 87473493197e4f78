//! Quake maps, in the Standard and Valve 220 formats, and those of Quake 2 and 3, Half-Life and Doom 3 as far as they are brushes.

mod brush;
mod keys;
mod lights;
mod nature;
mod paint;
mod parse;
mod textures;
mod units;

use std::collections::BTreeMap;
use std::iter::successors;

use blockyard_geometry::Bounds;
use blockyard_level::limits::MAX_DEPTH;
use blockyard_level::limits::{ENTITY_LIMIT_TEXT, MAX_DISTANCE, MAX_ENTITIES};
use blockyard_level::{
    Components, Entity, EntityId, Group, Outcome, PlayerStart, Pose, Progress, Solid, Tier, Units, refuse,
    round_length, round_lengths,
};
use glam::DVec3;
use rustc_hash::FxHashMap;

use crate::import::draft::Draft;
use crate::import::map::keys::{Keys, facing_along};
use crate::import::map::lights::{Shine, shine_of, sun_of_world};
use crate::import::map::nature::Nature;
use crate::import::map::paint::Textures;
use crate::import::map::parse::{Face, Parser, Piece};
use crate::import::map::textures::Surface;

/// Map units from a player's origin down to the feet, in the games before Doom 3.
const TO_FEET: f64 = 24.0;

struct Assembler<'a> {
    draft: &'a mut Draft,
    units_per_metre: f64,
    /// It holds the whole map, and as a Building catches no clicks.
    world: EntityId,
    /// Of the entity that is open, each with its centre.
    brushes: Vec<(Solid, DVec3, Vec<Face<'a>>)>,
    textures: Textures,
    /// Where each `targetname` is, and the entities that may face one.
    targets: FxHashMap<String, DVec3>,
    aimed: Vec<(EntityId, Keys)>,
    /// TrenchBroom's layers and groups by the key and the value that name them, and who named each.
    containers: FxHashMap<(&'static str, String), EntityId>,
    members: Vec<(EntityId, (&'static str, String))>,
    /// Deathmatch and co-operative starts, which stand in if there is no other.
    spare_starts: Vec<EntityId>,
    /// The keys of every `worldspawn` so far.
    world_keys: BTreeMap<String, String>,
}

pub(super) async fn read(bytes: &[u8], units_per_metre: f64, draft: &mut Draft, progress: &Progress) -> Outcome {
    if !(1.0..=1000.0).contains(&units_per_metre) {
        refuse!("A map has from 1 to 1,000 units to the metre.");
    }
    let (text, name) = (draft.decode(bytes, "")?, draft.settings.name.clone());
    let world = draft.add(Entity {
        name,
        group: Some(Group { tier: Some(Tier::Building), omitted: false }),
        ..Entity::empty()
    })?;
    (draft.is_map, draft.settings.world.units, draft.settings.world.quake_scale) =
        (true, Units::Quake, units_per_metre);
    let (containers, brushes, members, spare_starts, textures, targets, aimed, world_keys) = Default::default();
    let mut map = Assembler {
        draft,
        units_per_metre,
        world,
        brushes,
        containers,
        members,
        spare_starts,
        textures,
        targets,
        aimed,
        world_keys,
    };
    let (mut parser, mut opened_at, mut reported, mut patches) = (Parser::new(&text), 0, text.len(), Vec::new());
    while let Some((line, piece)) = parser.next_piece()? {
        match piece {
            Piece::Open => opened_at = line,
            Piece::Brush(faces) => match faces.and_then(|it| Ok((brush::solid_of(&it, units_per_metre)?, it))) {
                Ok(_) if map.brushes.len() == MAX_ENTITIES => {
                    refuse!("It is too large: {ENTITY_LIMIT_TEXT}.")
                }
                Ok(((solid, centre), faces)) => map.brushes.push((solid, centre, faces)),
                Err(cause) => map.draft.note(format!("The brush on line {line} was left out: {cause}.")),
            },
            Piece::Patch => patches.push(line),
            Piece::Close(keys) => map.add_entity(Keys(keys), opened_at, parser.is_doom_3, progress).await?,
        }
        if reported - parser.bytes_left() > 1 << 14 {
            progress
                .advance((std::mem::replace(&mut reported, parser.bytes_left()) - reported) as f64 / text.len() as f64)
                .await;
        }
    }
    if let Some(first) = patches.first() {
        map.draft.note(format!(
            "Curved patches are not supported, and were left out: {} in all, from line {first}.",
            patches.len()
        ));
    }
    if opened_at == 0 {
        refuse!("It holds no entities, so it is not a Quake map.");
    }
    map.finish()
}

impl Assembler<'_> {
    async fn add_entity(&mut self, mut keys: Keys, line: usize, is_doom_3: bool, progress: &Progress) -> Outcome {
        let (class, brushes) = (keys.get("classname").to_owned(), std::mem::take(&mut self.brushes));
        let container = [("_tb_layer", Some(Tier::Zone)), ("_tb_group", None)]
            .into_iter()
            .find(|(kind, _)| keys.get("_tb_type") == *kind);
        let member_of = ["_tb_group", "_tb_layer"]
            .into_iter()
            .map(|key| (key, keys.get(key).to_owned()))
            .find(|(_, id)| !id.is_empty());
        let mut entity = Entity { name: class.clone(), parent: Some(self.world), ..Entity::empty() };
        let mut components = Components::default();
        let is_start = matches!(&*class, "info_player_start" | "info_player_deathmatch" | "info_player_coop");
        let origin = keys.origin(self.units_per_metre).filter(|it| it.length() < MAX_DISTANCE - TO_FEET);
        let own_frame = Pose { translation: origin.unwrap_or_default(), rotation: keys.rotation().unwrap_or_default() };
        let frame = if is_doom_3 && class != "worldspawn" { own_frame } else { Pose::IDENTITY };
        let (opacity, mut aimed) = (keys.opacity(), None);
        if let Some((kind, tier)) = container {
            entity = Entity { name: keys.get("_tb_name").into(), parent: entity.parent, ..keys.container(tier) };
            self.containers.insert((kind, keys.get("_tb_id").into()), EntityId(self.draft.entities.len() as u64 + 1));
            keys.0.remove("classname");
        } else if let Some(bounds) = Bounds::around(brushes.iter().map(|(_, centre, _)| frame.point(*centre))) {
            (entity.pose, entity.group) = (Pose::at(round_lengths(bounds.centre())), Some(Group::default()));
        } else if class != "worldspawn" {
            let Some(origin) = origin else {
                self.draft
                    .note(format!("The entity on line {line} was left out: its origin is not three numbers in range."));
                return Ok(());
            };
            let drop = DVec3::Y * f64::from(is_start && !is_doom_3) * TO_FEET / self.units_per_metre;
            entity.pose = Pose { translation: round_lengths(origin - drop), rotation: keys.facing() };
            components.player_start = (class == "info_player_start").then(PlayerStart::default);
            self.targets.entry(keys.get("targetname").into()).or_insert(origin);
            aimed = keys.aims_at_target().then(|| Keys(keys.0.clone()));
            keys.0.remove("origin");
        }
        if class == "worldspawn" {
            // Maps that were joined have several, and the first one's keys stand.
            keys.0.append(&mut self.world_keys);
            self.world_keys = keys.0.clone();
            let sun = &mut self.draft.settings.world.sun;
            *sun = sun_of_world(&keys).unwrap_or(*sun);
        }
        entity.components = Components { properties: keys.into_properties(), ..components }.shared();
        let mut solids = Vec::new();
        for (mut solid, centre, faces) in brushes {
            let mut surfaces = Vec::from_iter(faces.iter().map(Surface::of));
            surfaces.iter_mut().for_each(|it| it.opacity = (f64::from(it.opacity) * opacity).ceil() as u8);
            let Nature { name, rendered, collides } = Nature::of(&surfaces, &class);
            solid.paint = self.textures.paint(&solid, &faces, &surfaces, self.draft);
            solids.push((name, Solid { rendered, collides, ..solid }, frame * Pose::at(centre)));
            if solids.len() % 64 == 0 {
                progress.advance(0.0).await;
            }
        }
        let is_alone = solids.len() == 1;
        let (id, origin) = if class == "worldspawn" {
            self.draft.entities[0].components = entity.components;
            (self.world, DVec3::ZERO)
        } else {
            if let Some((_, solid, _)) = solids.pop_if(|_| is_alone && container.is_none()) {
                (entity.solid, entity.group, entity.pose.rotation) = (Some(solid), None, frame.rotation);
            }
            let origin = entity.pose.translation;
            (self.draft.add(entity)?, origin)
        };
        self.aimed.extend(aimed.map(|keys| (id, keys)));
        self.members.extend(member_of.filter(|_| id != self.world).map(|container| (id, container)));
        self.spare_starts.extend(is_start.then_some(id));
        for (name, solid, pose) in solids {
            let pose = Pose { translation: round_lengths(pose.translation - origin), ..pose };
            self.draft.add(Entity {
                name: name.into(),
                parent: Some(id),
                pose,
                solid: Some(solid),
                ..Entity::empty()
            })?;
        }
        Ok(())
    }

    /// A target may come later in the file than what faces it, and makes a light a spot.
    fn aim(&mut self) {
        let mut has_sun = sun_of_world(&Keys(self.world_keys.clone())).is_some();
        for (id, keys) in std::mem::take(&mut self.aimed) {
            let entity = &mut self.draft.entities[id.0 as usize - 1];
            let target = self.targets.get(keys.get("target")).filter(|_| !keys.get("target").is_empty());
            let way = target.map(|target| *target - entity.pose.translation).filter(|way| *way != DVec3::ZERO);
            entity.pose.rotation = way.map_or(entity.pose.rotation, facing_along);
            let to_target = way.map(|way| way.length() * self.units_per_metre);
            match keys.is_light().then(|| shine_of(&keys, entity.pose.rotation, to_target, self.units_per_metre)) {
                Some(Shine::Lamp(light)) => entity.edit_components(|it| it.light = Some(light)),
                Some(Shine::Sun(_)) if has_sun => {
                    self.draft.note("A level has one sun. The others were kept only as their keys.")
                }
                Some(Shine::Sun(sun)) => (self.draft.settings.world.sun, has_sun) = (sun, true),
                Some(Shine::Negative) => self.draft.note("Lights that darken were kept only as their keys."),
                Some(Shine::Nothing) if !keys.get("_surface").is_empty() => {
                    self.draft.note("Lights that make a texture shine were kept only as their keys.")
                }
                Some(Shine::Nothing) | None => {}
            }
        }
    }

    /// Puts each entity in its group or layer.
    fn nest(&mut self) -> Outcome {
        for (id, key) in &self.members {
            let entities = &mut self.draft.entities;
            let container = self.containers.get(key).copied().filter(|_| entities[id.0 as usize - 1].tier().is_none());
            let outward = successors(container, |outer| entities[outer.0 as usize - 1].parent);
            if outward.take(MAX_DEPTH).any(|outer| outer == *id) {
                self.draft.note("A group that was inside itself was moved out.");
            } else if container.is_some() {
                entities[id.0 as usize - 1].parent = container;
            }
        }
        // `worldspawn` has the switches of the default layer, which must not reach the other layers.
        let layer = Keys(std::mem::take(&mut self.world_keys)).container(Some(Tier::Zone));
        if layer.hidden || layer.locked || layer.group.is_some_and(|group| group.omitted) {
            let layer = self.draft.add(Entity { name: "Default Layer".into(), parent: Some(self.world), ..layer })?;
            let loose =
                self.draft.entities.iter_mut().filter(|it| it.parent == Some(self.world) && it.tier().is_none());
            loose.for_each(|it| it.parent = Some(layer));
        }
        Ok(())
    }

    fn finish(mut self) -> Outcome {
        self.aim();
        self.nest()?;
        let entities = &mut self.draft.entities;
        if !entities.iter().any(|entity| entity.components().player_start.is_some()) {
            self.spare_starts.iter().for_each(|id| {
                entities[id.0 as usize - 1].edit_components(|it| it.set(blockyard_level::Component::PlayerStart, true))
            });
        }
        let (player, scale) = (&mut self.draft.settings.world.player, 32.0 / self.units_per_metre);
        let scaled = |metres: f64, most: f64| round_length((metres * scale).clamp(0.2, most));
        (player.height, player.step, player.jump) = (scaled(1.75, 20.0), scaled(0.5625, 5.0), scaled(1.4, 50.0));
        player.crouched_height = scaled(player.crouched_height, player.height);
        Ok(())
    }
}
