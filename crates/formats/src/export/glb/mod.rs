//! Binary glTF: a node for each entity.

mod animations;
mod document;
mod logic;
mod materials;
mod meshes;

use blockyard_geometry::{Body, Collision, Role};
use blockyard_level::quake::{live_keys, stored_keys};
use blockyard_level::{Component, Entity, IdMap, Level, Light, LightKind, Outcome, Pose, Progress};
use glam::DVec3;
use rustc_hash::{FxHashMap, FxHashSet};
use serde_json::{Map, Value, json};

use crate::export::glb::document::Document;
use crate::export::glb::meshes::{Meshes, Purpose};
use crate::export::surface::draws_all_of;
use crate::export::{ENTITY_STRIDE, ExportFormat, Source};
use crate::godot_names::without_hints;
use crate::light_units::{CANDELA, godot_energy};

/// A mesh, a light or a camera. Engines take only one of them from a node.
struct Attachment {
    /// What its name ends in if it needs a node of its own.
    noun: &'static str,
    /// For Godot.
    suffix: &'static str,
    keys: Value,
    /// For `extras.blockyard`.
    marks: Value,
    /// Its scale would reach the node's children, or Godot would replace the node.
    needs_bare_node: bool,
}

pub(super) async fn write(source: &Source, progress: &Progress) -> Outcome<Vec<u8>> {
    let Source { level, scene, roots, entities, format, .. } = source;
    let (mut out, mut meshes, mut nodes) = (Document::default(), Meshes::default(), FxHashMap::default());
    let (tops, for_godot) = (FxHashSet::from_iter(roots), *format == ExportFormat::GlbForGodot);
    let (mut animated, mut targets) = (FxHashSet::default(), IdMap::default());
    let mut name_for = |entity: &Entity, suffix: &str| match animated.insert(name_of(entity) + suffix) {
        true => name_of(entity) + suffix,
        false => format!("{} {}{suffix}", name_of(entity), entity.id),
    };
    // Children go first, so that a node knows the numbers of its own.
    for (done, entity) in entities.iter().rev().enumerate() {
        if done % ENTITY_STRIDE == 0 {
            out.check_size()?;
            progress.advance(ENTITY_STRIDE as f64 / entities.len() as f64).await;
        }
        let mut children =
            Vec::from_iter(level.children(Some(entity.id)).iter().filter_map(|child| nodes.remove(&child)));
        let played = scene.body(entity.id).map(|body| body.as_played(level, entity.id));
        let body = played.as_deref();
        let is_for_editing = match &entity.components {
            Some(components) => entity.kind() == Component::Measurement.label() && components.present().count() == 1,
            None => entity.reference.is_some() || body.is_some_and(|body| body.is_cutter()),
        };
        let marks = logic::marks_of(level, entity);
        if entity.as_wire().is_some() || (is_for_editing && children.is_empty() && marks.is_empty()) {
            continue;
        }
        let mut node = node_of(
            &source.level,
            entity,
            if tops.contains(&entity.id) { level.world_pose(entity.id) } else { entity.pose },
            body,
        );
        marks.into_iter().for_each(|(key, value)| node["extras"]["blockyard"][key] = value);
        let mut attachments = Vec::new();
        if let Some(body) = body.filter(|body| body.is_surface()) {
            for purpose in purposes_of(entity, body, source) {
                let mesh = meshes.of(&mut out, source, (entity.id, body, *purpose), progress).await?;
                attachments.extend(mesh.map(|mesh| mesh_attachment(entity, body, mesh, *purpose, for_godot)));
            }
        }
        attachments.extend(fixtures_of(&mut out, entity, for_godot));
        let (name, mut suffix) = (name_of(entity), "");
        let is_bare = children.is_empty() && entity.components.is_none() && attachments.len() == 1;
        for (place, attachment) in attachments.into_iter().enumerate() {
            if place == 0 && (is_bare || !attachment.needs_bare_node) {
                suffix = attach(&mut node, attachment);
            } else {
                let (mut own, own_name) = (json!({}), format!("{name} {}", attachment.noun));
                let suffix = attach(&mut own, attachment);
                children.push(out.push("nodes", &named(own, own_name, suffix, for_godot)));
            }
        }
        if !children.is_empty() {
            node["children"] = children.into();
        }
        let number = out.push("nodes", &named(node, name, suffix, for_godot));
        let outer = || level.world_pose(entity.parent.filter(|_| tops.contains(&entity.id)));
        if entity.components().mover.is_some() {
            animations::add_mover(&mut out, level, entity, (number, outer()), name_for(entity, " open"));
        }
        targets.extend(level.holders_of(entity.id).next().map(|_| (entity.id, (number, outer()))));
        nodes.insert(entity.id, number);
    }
    for sequence in entities.iter().filter(|it| it.components().sequence.is_some()) {
        animations::add_sequence(&mut out, level, sequence.id, &targets, name_for(sequence, ""));
        out.check_size()?;
        progress.advance(0.0).await;
    }
    let (mut whole, tops) =
        (json!({ "name": level.settings().name }), Vec::from_iter(roots.iter().filter_map(|root| nodes.remove(root))));
    if !tops.is_empty() {
        whole["nodes"] = tops.into();
    }
    let own_wires = logic::wires_among(level, roots.iter().copied());
    if !own_wires.is_empty() {
        whole["extras"]["blockyard"]["wires"] = own_wires.into();
    }
    out.push("scenes", &whole);
    out.check_size()?;
    Ok(out.finish())
}

/// The meshes that a body needs.
fn purposes_of(entity: &Entity, body: &Body, source: &Source) -> &'static [Purpose] {
    let collides = || body.collision() != Collision::None && !logic::is_door(&source.level, entity);
    match (body.is_rendered(), source.format == ExportFormat::GlbForGodot && collides()) {
        (false, false) => &[],
        (false, true) => &[Purpose::Colliding],
        (true, false) => &[Purpose::Drawn],
        (true, true) if draws_all_of(body, source.level.materials()) => &[Purpose::DrawnAndColliding],
        (true, true) => &[Purpose::Drawn, Purpose::Colliding],
    }
}

fn mesh_attachment(entity: &Entity, body: &Body, mesh: usize, purpose: Purpose, for_godot: bool) -> Attachment {
    let (mut keys, mut marks) = (json!({ "mesh": mesh }), json!({}));
    let scale = entity.model.as_ref().map(|model| model.scale).filter(|scale| *scale != DVec3::ONE);
    scale.into_iter().for_each(|scale| keys["scale"] = json!(scale.to_array()));
    let (noun, suffix) = match purpose {
        Purpose::Drawn => ("mesh", ""),
        Purpose::DrawnAndColliding => ("mesh", "-col"),
        Purpose::Colliding => ("collider", "-colonly"),
    };
    if purpose == Purpose::Colliding {
        marks["rendered"] = false.into();
    } else if body.collision() == Collision::None || (for_godot && purpose == Purpose::Drawn) {
        marks["collides"] = false.into();
    }
    Attachment { noun, suffix, keys, marks, needs_bare_node: scale.is_some() || purpose == Purpose::Colliding }
}

fn fixtures_of(out: &mut Document, entity: &Entity, for_godot: bool) -> impl Iterator<Item = Attachment> + use<> {
    let fixture = |noun, keys, marks| Attachment { noun, suffix: "", keys, marks, needs_bare_node: false };
    let light = entity.components().light.map(|light| {
        let number = out.light(light_of(light, for_godot));
        let keys = json!({ "extensions": { out.uses("KHR_lights_punctual"): { "light": number } } });
        fixture("light", keys, json!({ "intensity": light.intensity }))
    });
    let camera = entity.components().camera.map(|camera| {
        let lens = json!({ "yfov": camera.field_of_view.to_radians(), "znear": 0.05, "zfar": 4000 });
        let number = out.push("cameras", &json!({ "type": "perspective", "perspective": lens }));
        fixture("camera", json!({ "camera": number }), json!({}))
    });
    light.into_iter().chain(camera)
}

/// Gives its suffix.
fn attach(node: &mut Value, Attachment { suffix, keys, marks, .. }: Attachment) -> &'static str {
    keys.as_object().into_iter().flatten().for_each(|(key, value)| node[key] = value.clone());
    marks.as_object().into_iter().flatten().for_each(|(key, value)| node["extras"]["blockyard"][key] = value.clone());
    suffix
}

/// A name that had to change for Godot is kept among the marks.
fn named(mut node: Value, name: String, suffix: &str, for_godot: bool) -> Value {
    node["name"] = if for_godot { without_hints(&name) + suffix } else { name.clone() }.into();
    if node["name"] != name {
        node["extras"]["blockyard"]["name"] = name.into();
    }
    node
}

fn name_of(entity: &Entity) -> String {
    match entity.name.is_empty() {
        // It is named after a file that is not exported.
        _ if entity.reference.is_some() => "Reference image".into(),
        true => entity.label(),
        false => entity.name.clone(),
    }
}

/// Its properties, as its class types them and as its pose now has them.
fn extras_of(level: &Level, entity: &Entity) -> Map<String, Value> {
    let mut extras = Map::from_iter(entity.components().properties.clone().into_iter().flatten());
    if let Some(name) = entity.class() {
        let (stored, class) = (stored_keys(entity), level.classes().get(name));
        let live = live_keys(entity, level.world_pose(entity.id), level.world().quake_scale);
        // The node has its pose, so only keys that it had are needed.
        let had_pose = ["angle", "angles", "mangle"].iter().any(|key| extras.contains_key(*key));
        extras.retain(|key, _| live.0.contains_key(key));
        for (key, text) in live.0 {
            let is_text = extras.get(&key).map_or(had_pose && key != "classname", Value::is_string);
            if is_text || (extras.contains_key(&key) && stored.get(&key) != text) {
                extras.insert(
                    key.clone(),
                    class.and_then(|it| it.field(&key)).map_or_else(|| text.clone().into(), |it| it.typed(&text)),
                );
            }
        }
        extras.entry("class").or_insert(name.into());
    }
    extras.remove("blockyard");
    extras
}

/// Its pose and its extras.
fn node_of(level: &Level, entity: &Entity, pose: Pose, body: Option<&Body>) -> Value {
    let (mut node, components) = (json!({}), entity.components());
    if pose.translation != DVec3::ZERO {
        node["translation"] = json!(pose.translation.to_array());
    }
    if pose.rotation != Pose::IDENTITY.rotation {
        node["rotation"] = json!(pose.rotation.to_array().map(|part| part.clamp(-1.0, 1.0)));
    }
    let extras = extras_of(level, entity);
    if !extras.is_empty() {
        node["extras"] = extras.into();
    }
    if let Some(body) =
        body.filter(|body| body.is_surface() && !(body.is_rendered() && body.collision() != Collision::None))
    {
        let collides = body.collision() != Collision::None;
        node["extras"]["blockyard"] =
            json!({ "rendered": body.is_rendered(), "collides": collides, "size": body.size.to_array() });
    }
    if let Some(body) = body.filter(|body| body.role == Role::Area) {
        node["extras"]["blockyard"] = json!({ "size": body.size.to_array() });
        if components.area.is_some() {
            node["extras"]["blockyard"]["area"] = true.into();
        }
        if let Some(mesh) = body.mesh() {
            let centre = entity.solid.as_ref().map_or(glam::DVec3::ZERO, |solid| solid.centre());
            node["extras"]["blockyard"]["points"] =
                json!(Vec::from_iter(mesh.positions.iter().map(|it| (it + centre).to_array())));
        }
    }
    if let Some(start) = &components.player_start {
        node["extras"]["blockyard"]["player_start"] = true.into();
        if !start.team.is_empty() {
            node["extras"]["blockyard"]["team"] = start.team.clone().into();
        }
    }
    node
}

fn light_of(light: Light, for_godot: bool) -> Value {
    let intensity = if for_godot { godot_energy(light) } else { light.intensity * CANDELA };
    let mut json =
        json!({ "type": "point", "color": light.colour.to_linear(), "intensity": intensity, "range": light.range });
    if light.kind == LightKind::Spot {
        let half = light.angle.to_radians() / 2.0;
        (json["type"], json["spot"]) =
            ("spot".into(), json!({ "innerConeAngle": 0.75 * half, "outerConeAngle": half }));
    }
    json
}
