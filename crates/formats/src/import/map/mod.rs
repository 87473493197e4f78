//! Quake maps, in the Standard and Valve 220 formats, and those of Quake 2 and 3 as far as they are brushes.

mod brush;
mod meaning;
mod parse;
mod units;

use blockyard_geometry::Bounds;
use blockyard_level::limits::{ENTITY_LIMIT_TEXT, MAX_DISTANCE, MAX_ENTITIES};
use blockyard_level::{
    Components, Entity, EntityId, Group, Outcome, Pose, Progress, Solid, Tier, refuse, round_length, round_lengths,
};
use glam::DVec3;
use rustc_hash::FxHashMap;

use crate::import::draft::Draft;
use crate::import::map::meaning::{Keys, Nature};
use crate::import::map::parse::{Parser, Piece};

/// Map units from a player's origin down to the feet.
const TO_FEET: f64 = 24.0;

struct Assembler<'a> {
    draft: &'a mut Draft,
    units_per_metre: f64,
    /// It holds the whole map, and as a Building catches no clicks.
    world: EntityId,
    /// Of the entity that is open, each with its centre.
    brushes: Vec<(Solid, DVec3, Nature)>,
    /// TrenchBroom's layers and groups by the key and the value that name them, and who named each.
    containers: FxHashMap<(&'static str, String), EntityId>,
    members: Vec<(EntityId, (&'static str, String))>,
    /// Deathmatch and co-operative starts, which stand in if there is no other.
    spare_starts: Vec<EntityId>,
}

pub(super) async fn read(bytes: &[u8], units_per_metre: f64, draft: &mut Draft, progress: &Progress) -> Outcome {
    if !(1.0..=1000.0).contains(&units_per_metre) {
        refuse!("A map has from 1 to 1,000 units to the metre.");
    }
    let (text, name) = (draft.decode(bytes, "")?, draft.settings.name.clone());
    let world = draft.add(Entity { name, group: Some(Group { tier: Some(Tier::Building) }), ..Entity::empty() })?;
    let (containers, brushes, members, spare_starts) = Default::default();
    let mut map = Assembler { draft, units_per_metre, world, brushes, containers, members, spare_starts };
    let (mut parser, mut opened_at, mut reported, mut patches) = (Parser::new(&text), 0, text.len(), Vec::new());
    while let Some((line, piece)) = parser.next_piece()? {
        match piece {
            Piece::Open => opened_at = line,
            Piece::Brush(faces) => {
                match faces.and_then(|it| Ok((brush::solid_of(&it, units_per_metre)?, Nature::of_faces(&it)))) {
                    Ok(_) if map.brushes.len() == MAX_ENTITIES => {
                        refuse!("It is too large: {ENTITY_LIMIT_TEXT}.")
                    }
                    Ok(((solid, centre), nature)) => map.brushes.push((solid, centre, nature)),
                    Err(cause) => map.draft.note(format!("The brush on line {line} was left out: {cause}.")),
                }
            }
            Piece::Patch => patches.push(line),
            Piece::Close(keys) => map.add_entity(Keys(keys), opened_at)?,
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
    map.finish();
    Ok(())
}

impl Assembler<'_> {
    fn add_entity(&mut self, mut keys: Keys, line: usize) -> Outcome {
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
        if let Some((kind, tier)) = container {
            let [hidden, locked] = ["_tb_layer_hidden", "_tb_layer_locked"].map(|key| keys.get(key) == "1");
            entity =
                Entity { name: keys.get("_tb_name").into(), group: Some(Group { tier }), hidden, locked, ..entity };
            self.containers.insert((kind, keys.get("_tb_id").into()), EntityId(self.draft.entities.len() as u64 + 1));
            keys.0.remove("classname");
        } else if let Some(bounds) = Bounds::around(brushes.iter().map(|(_, centre, _)| *centre)) {
            (entity.pose, entity.group) = (Pose::at(round_lengths(bounds.centre())), Some(Group::default()));
        } else if class != "worldspawn" {
            let Some(origin) = keys.origin(self.units_per_metre).filter(|it| it.length() < MAX_DISTANCE - TO_FEET)
            else {
                self.draft
                    .note(format!("The entity on line {line} was left out: its origin is not three numbers in range."));
                return Ok(());
            };
            let drop = DVec3::Y * f64::from(is_start) * TO_FEET / self.units_per_metre;
            entity.pose = Pose { translation: round_lengths(origin - drop), ..keys.facing() };
            (components.light, components.player_start) = (
                keys.light(self.units_per_metre),
                (class == "info_player_start").then_some(blockyard_level::PlayerStart),
            );
            keys.0.remove("origin");
        }
        keys.0.retain(|key, _| !key.starts_with("_tb_"));
        entity.components = Components { properties: (!keys.0.is_empty()).then_some(keys.0), ..components }.shared();

        let mut solids = brushes.into_iter().map(|(mut solid, centre, nature)| {
            let Nature { name, rendered, collides, material } = nature.within(&class);
            (solid.rendered, solid.collides, solid.paint.whole) = (rendered, collides, material);
            (name, solid, centre)
        });
        let (id, origin) = if class == "worldspawn" {
            self.draft.entities[0].components = entity.components;
            (self.world, DVec3::ZERO)
        } else {
            if solids.len() == 1 && container.is_none() {
                (entity.solid, entity.group) = (solids.next().map(|(_, solid, _)| solid), None);
            }
            let origin = entity.pose.translation;
            (self.draft.add(entity)?, origin)
        };
        self.members.extend(member_of.filter(|_| id != self.world).map(|container| (id, container)));
        self.spare_starts.extend(is_start.then_some(id));
        for (name, solid, centre) in solids {
            let pose = Pose::at(round_lengths(centre - origin));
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

    fn finish(self) {
        let entities = &mut self.draft.entities;
        for (id, container) in self.members {
            let entity = &mut entities[id.0 as usize - 1];
            entity.parent =
                self.containers.get(&container).copied().filter(|_| entity.tier().is_none()).or(entity.parent);
        }
        if !entities.iter().any(|entity| entity.components().player_start.is_some()) {
            self.spare_starts.iter().for_each(|id| {
                entities[id.0 as usize - 1].edit_components(|it| it.set(blockyard_level::Component::PlayerStart, true))
            });
        }
        let (player, scale) = (&mut self.draft.settings.world.player, 32.0 / self.units_per_metre);
        let scaled = |metres: f64, most: f64| round_length((metres * scale).clamp(0.2, most));
        (player.height, player.step, player.jump) = (scaled(1.75, 20.0), scaled(0.5625, 5.0), scaled(1.4, 50.0));
        player.crouched_height = scaled(player.crouched_height, player.height);
    }
}
