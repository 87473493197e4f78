//! Quake maps, in the Standard and Valve 220 formats, and those of Quake 2 and 3, Half-Life and Doom 3 as far as they are brushes.

mod brush;
mod finishing;
mod paint;
mod parse;
mod patch;

use std::collections::BTreeMap;

use blockyard_geometry::Bounds;
use blockyard_level::limits::{ENTITY_LIMIT_TEXT, MAX_DISTANCE, MAX_ENTITIES};
use blockyard_level::quake::{Keys, MapTexture, Nature, Surface, TO_FEET, is_start, sun_of_world, to_units};
use blockyard_level::{
    ClassName, Components, Entity, EntityId, Group, MapSource, Outcome, PlayerStart, Pose, Progress, Solid, Tier,
    Units, refuse, round_lengths,
};
use glam::DVec3;
use rustc_hash::FxHashMap;

use crate::export::origin_text;
use crate::import::draft::Draft;
use crate::import::limits::check_triangles;
use crate::import::map::brush::{Brush, brush_of};
use crate::import::map::paint::Textures;
use crate::import::map::parse::{Parser, Piece};
use crate::map_text::{self, GAME, LIKELY_GAME, REPEAT, spell, value_of};
use crate::text::HAS_ZERO_BYTES;

/// TrenchBroom's keys that the hierarchy and the switches of a level stand for.
const HIERARCHY: [&str; 7] = [
    "_tb_type",
    "_tb_name",
    "_tb_group",
    "_tb_layer",
    "_tb_layer_hidden",
    "_tb_layer_locked",
    "_tb_layer_omit_from_export",
];

struct Assembler<'a> {
    draft: &'a mut Draft,
    units_per_metre: f64,
    /// It holds the whole map, and as a Building catches no clicks.
    world: EntityId,
    /// These two are of the entity that is open.
    brushes: Vec<Brush<'a>>,
    patches: Vec<Entity>,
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
    world_source: MapSource,
}

pub(super) async fn read(bytes: &[u8], units_per_metre: f64, draft: &mut Draft, progress: &Progress) -> Outcome {
    blockyard_level::quake::check_scale(units_per_metre)?;
    let (text, name) = (map_text::decode(bytes), draft.settings.name.clone());
    if crate::text::has_zero_bytes(&text) {
        refuse!("It cannot be read: {HAS_ZERO_BYTES}.");
    }
    draft.is_whole = true;
    let world = draft.add(Entity {
        name,
        group: Some(Group { tier: Some(Tier::Building), omitted: false }),
        ..Entity::empty()
    })?;
    (draft.is_map, draft.settings.world.units, draft.settings.world.quake_scale) =
        (true, Units::Quake, units_per_metre);
    let (containers, brushes, members, spare_starts, patches, targets, aimed, world_keys) = Default::default();
    let (textures, world_source) = (Textures::new(units_per_metre), MapSource::default());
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
        world_source,
        patches,
    };
    let (mut parser, mut opened_at, mut reported, mut triangles) = (Parser::new(&text), 0, text.len(), 0);
    let game = text
        .lines()
        .take(2)
        .find_map(|line| line.strip_prefix(GAME)?.strip_prefix(':'))
        .map(|game| (GAME, game.trim()));
    map.world_source.keys.extend(
        game.or(parser.is_quake_3.then_some((LIKELY_GAME, "Quake 3"))).map(|(key, game)| (key.into(), game.into())),
    );
    while let Some((line, piece)) = parser.next_piece()? {
        match piece {
            Piece::Open => opened_at = line,
            Piece::Brush(_) | Piece::Patch(_) if map.brushes.len() + map.patches.len() == MAX_ENTITIES => {
                refuse!("It is too large: {ENTITY_LIMIT_TEXT}.")
            }
            Piece::Brush(faces) => match faces.and_then(|faces| brush_of(faces, units_per_metre)) {
                Ok(brush) => map.brushes.push(brush),
                Err(cause) => map.leave_out("brush", line, cause),
            },
            Piece::Patch(patch) => {
                triangles += patch.as_ref().map_or(0, |(_, patch)| patch::triangle_count(patch) as u64);
                check_triangles(triangles)?;
                let entity = patch.and_then(|(name, patch)| {
                    let (texture, surface) = (MapTexture { name: name.into(), flags: None }, Surface::of(name, [0; 2]));
                    patch::entity_of(patch, map.textures.material(texture, &surface, true, map.draft), units_per_metre)
                });
                match entity {
                    Ok(entity) => map.patches.push(entity),
                    Err(cause) => map.leave_out("patch", line, cause),
                }
            }
            Piece::Close(spellings) => map.add_entity(spellings, opened_at, &parser, progress).await?,
        }
        if reported - parser.bytes_left() > 1 << 14 {
            progress
                .advance((std::mem::replace(&mut reported, parser.bytes_left()) - reported) as f64 / text.len() as f64)
                .await;
        }
    }
    if parser.has_matrices {
        map.draft.note("Its texture matrices were read as if each picture were 256 pixels a side.");
    }
    if let Some(line) = parser.first_unread_face {
        map.draft.note(format!("Some faces have more than an alignment and three flags, or a bad number, and that was left out. The first is on line {line}."));
    }
    map.draft.is_whole &= parser.first_unread_face.is_none() && !parser.has_matrices && !parser.is_doom_3;
    if opened_at == 0 {
        refuse!("It holds no entities, so it is not a Quake map.");
    }
    map.finish()
}

impl Assembler<'_> {
    fn leave_out(&mut self, what: &str, line: usize, cause: impl std::fmt::Display) {
        self.draft.note(format!("The {what} on line {line} was left out: {cause}."));
        self.draft.is_whole = false;
    }

    async fn add_entity(
        &mut self,
        spellings: BTreeMap<String, &str>,
        line: usize,
        parser: &Parser<'_>,
        progress: &Progress,
    ) -> Outcome {
        let mut keys = Keys(
            spellings
                .iter()
                .filter(|(key, _)| !key.contains(REPEAT))
                .map(|(key, text)| (key.clone(), value_of(text)))
                .collect(),
        );
        let is_kept = |(key, text): &(String, &str)| {
            (key.starts_with("_tb_") && !HIERARCHY.contains(&&**key))
                || spell(&value_of(text)) != *text
                || key.contains(REPEAT)
        };
        let mut source = MapSource {
            keys: spellings.into_iter().filter(is_kept).map(|(key, text)| (key, text.into())).collect(),
            ..MapSource::default()
        };
        let (is_doom_3, patches) = (parser.is_doom_3, std::mem::take(&mut self.patches));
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
        let is_start = is_start(&class);
        let origin = keys.origin(self.units_per_metre).filter(|it| it.length() < MAX_DISTANCE - TO_FEET);
        let own_frame = Pose { translation: origin.unwrap_or_default(), rotation: keys.rotation().unwrap_or_default() };
        let frame = if is_doom_3 && class != "worldspawn" { own_frame } else { Pose::IDENTITY };
        let (opacity, mut aimed) = (keys.opacity(), None);
        if let Some((kind, tier)) = container {
            entity = Entity { name: keys.get("_tb_name").into(), parent: entity.parent, ..keys.container(tier) };
            self.containers.insert((kind, keys.get("_tb_id").into()), EntityId(self.draft.entities.len() as u64 + 1));
            keys.0.remove("classname");
        } else if let Some(bounds) = Bounds::around(
            brushes
                .iter()
                .map(|it| it.centre)
                .chain(patches.iter().map(|it| it.pose.translation))
                .map(|it| frame.point(it)),
        ) {
            (entity.pose, entity.group) = (Pose::at(round_lengths(bounds.centre())), Some(Group::default()));
        } else if class != "worldspawn" {
            let Some(origin) = origin else {
                self.leave_out("entity", line, "its origin is not three numbers in range");
                return Ok(());
            };
            let drop = DVec3::Y * f64::from(is_start && !is_doom_3) * TO_FEET / self.units_per_metre;
            entity.pose = Pose { translation: round_lengths(origin - drop), rotation: keys.facing() };
            components.player_start = (class == "info_player_start").then(PlayerStart::default);
            self.targets.entry(keys.get("targetname").into()).or_insert(origin);
            aimed = keys.aims_at_target().then(|| Keys(keys.0.clone()));
            let spelled = keys.0.remove("origin").unwrap_or_default();
            if spelled != origin_text(to_units(origin, self.units_per_metre)) {
                source.keys.insert("origin".into(), spell(&spelled));
            }
        }
        if ["origin", "_tb_linked_group_id"].iter().any(|key| keys.0.contains_key(*key)) && class != "worldspawn" {
            source.place = Some(entity.pose.translation);
        }
        components.class = Some(ClassName(class.clone())).filter(|_| !class.is_empty() && container.is_none());
        if class == "worldspawn" {
            // Maps that were joined have several, and the first one's keys stand.
            keys.0.append(&mut self.world_keys);
            self.world_keys = keys.0.clone();
            source.keys.append(&mut self.world_source.keys);
            self.world_source = source.clone();
            let sun = &mut self.draft.settings.world.sun;
            *sun = sun_of_world(&keys).unwrap_or(*sun);
        }
        entity.components = Components { properties: keys.into_properties(), ..components }.shared();
        let mut solids = Vec::new();
        for brush in brushes {
            let surface_of = |texture: MapTexture| Surface::of(&texture.name, texture.telling_flags(parser.is_quake_3));
            let mut surfaces = Vec::from_iter(brush.faces.iter().map(|face| surface_of(face.texture())));
            surfaces.iter_mut().for_each(|it| it.opacity = (f64::from(it.opacity) * opacity).ceil() as u8);
            let Nature { name, rendered, collides } = Nature::of(&surfaces, &class);
            let (paint, face_count) = self.textures.paint(&brush, &surfaces, self.draft);
            // Where contents are mixed, the compilers go by the order of the faces.
            let is_exact = brush.is_on_grid
                && face_count == brush.faces.len()
                && surfaces.iter().all(|it| it.contents == surfaces[0].contents);
            let planes = if is_exact { Vec::new() } else { brush.planes(self.units_per_metre) };
            solids.push((
                name,
                Solid { rendered, collides, paint, ..brush.solid },
                frame * Pose::at(brush.centre),
                planes,
            ));
            if solids.len() % 64 == 0 {
                progress.advance(0.0).await;
            }
        }
        let is_alone = solids.len() == 1 && patches.is_empty();
        let (id, origin) = if class == "worldspawn" {
            (self.draft.entities[0].components, self.draft.entities[0].map) = (entity.components, source.shared());
            (self.world, DVec3::ZERO)
        } else {
            if let Some((_, solid, _, planes)) = solids.pop_if(|_| is_alone && container.is_none()) {
                (entity.solid, entity.group, entity.pose.rotation) = (Some(solid), None, frame.rotation);
                source.planes = planes;
            }
            entity.map = source.shared();
            let origin = entity.pose.translation;
            (self.draft.add(entity)?, origin)
        };
        self.aimed.extend(aimed.map(|keys| (id, keys)));
        self.members.extend(member_of.filter(|_| id != self.world).map(|container| (id, container)));
        self.spare_starts.extend(is_start.then_some(id));
        for (name, solid, pose, planes) in solids {
            let pose = Pose { translation: round_lengths(pose.translation - origin), ..pose };
            self.draft.add(Entity {
                name: name.into(),
                parent: Some(id),
                pose,
                solid: Some(solid),
                map: MapSource { planes, ..MapSource::default() }.shared(),
                ..Entity::empty()
            })?;
        }
        for patch in patches {
            let pose = frame * patch.pose;
            let pose = Pose { translation: round_lengths(pose.translation - origin), ..pose };
            self.draft.add(Entity { parent: Some(id), pose, ..patch })?;
        }
        Ok(())
    }
}
