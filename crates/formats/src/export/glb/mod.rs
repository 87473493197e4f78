//! Binary glTF: a node for each entity.

mod document;
mod meshes;

use blockyard_geometry::Collision;
use blockyard_level::{Entity, Light, LightKind, Outcome, Pose, Progress};
use glam::DVec3;
use rustc_hash::{FxHashMap, FxHashSet};
use serde_json::{Value, json};

use crate::export::glb::document::Document;
use crate::export::glb::meshes::Meshes;
use crate::export::{ENTITY_STRIDE, Source};

pub(super) async fn write(source: &Source, for_godot: bool, progress: &Progress) -> Outcome<Vec<u8>> {
    let Source { level, scene, roots, .. } = source;
    let (mut out, mut meshes, mut nodes) = (Document::default(), Meshes::default(), FxHashMap::default());
    let (entities, tops): (Vec<_>, FxHashSet<_>) =
        (level.subtrees(roots.iter().copied()).collect(), roots.iter().collect());
    // Children go first, so that a node knows the numbers of its own.
    for (done, entity) in entities.iter().rev().enumerate() {
        if done % ENTITY_STRIDE == 0 {
            out.check_size()?;
            progress.advance(ENTITY_STRIDE as f64 / entities.len() as f64).await;
        }
        let mut children: Vec<usize> =
            level.children(Some(entity.id)).iter().filter_map(|child| nodes.remove(&child)).collect();
        let body = scene.body(entity.id);
        let is_for_editing = entity.reference.is_some() || body.is_some_and(|body| body.is_cutter());
        if is_for_editing && children.is_empty() && entity.components.is_none() {
            continue;
        }
        let mut node = node_of(
            &mut out,
            entity,
            if tops.contains(&entity.id) { level.world_pose(entity.id) } else { entity.pose },
        );
        if let Some(body) = body.filter(|body| body.is_surface()) {
            let (is_rendered, collides) = (body.is_rendered(), body.collision() != Collision::None);
            let has_mesh = is_rendered || (collides && for_godot);
            let mesh = if has_mesh { meshes.of(&mut out, source, (entity.id, body), progress).await? } else { None };
            if !(is_rendered && collides) {
                let own = &mut node["extras"]["blockyard"];
                (own["rendered"], own["collides"], own["size"]) =
                    (is_rendered.into(), collides.into(), json!(body.size.to_array()));
            }
            if let Some(mesh) = mesh {
                let suffix = match (for_godot && collides, is_rendered) {
                    (false, _) => "",
                    (true, true) => "-col",
                    (true, false) => "-colonly",
                };
                let scale = entity.model.as_ref().map(|model| model.scale).filter(|scale| *scale != DVec3::ONE);
                // A mesh's scale must not reach its children, and Godot replaces a node that only collides.
                let is_apart =
                    (scale.is_some() || !is_rendered) && (!children.is_empty() || entity.components.is_some());
                let mut own = json!({});
                let carrier = if is_apart { &mut own } else { &mut node };
                carrier["name"] = format!("{}{}{suffix}", name_of(entity), if is_apart { " mesh" } else { "" }).into();
                carrier["mesh"] = mesh.into();
                scale.into_iter().for_each(|scale| carrier["scale"] = json!(scale.to_array()));
                children.extend(is_apart.then(|| out.push("nodes", &own)));
            }
        }
        if !children.is_empty() {
            node["children"] = children.into();
        }
        nodes.insert(entity.id, out.push("nodes", &node));
    }
    let (mut whole, tops) =
        (json!({ "name": level.settings().name }), Vec::from_iter(roots.iter().filter_map(|root| nodes.remove(root))));
    if !tops.is_empty() {
        whole["nodes"] = tops.into();
    }
    out.push("scenes", &whole);
    out.check_size()?;
    Ok(out.finish())
}

fn name_of(entity: &Entity) -> String {
    match entity.name.is_empty() {
        // It is named after a file that is not exported.
        _ if entity.reference.is_some() => "Reference image".into(),
        true => entity.label(),
        false => entity.name.clone(),
    }
}

/// All of a node but its mesh and its children.
fn node_of(out: &mut Document, entity: &Entity, pose: Pose) -> Value {
    let (mut node, components) = (json!({ "name": name_of(entity) }), entity.components());
    if pose.translation != DVec3::ZERO {
        node["translation"] = json!(pose.translation.to_array());
    }
    if pose.rotation != Pose::IDENTITY.rotation {
        node["rotation"] = json!(pose.rotation.to_array().map(|part| part.clamp(-1.0, 1.0)));
    }
    if let Some(camera) = components.camera {
        let lens = json!({ "yfov": camera.field_of_view.to_radians(), "znear": 0.05, "zfar": 4000 });
        node["camera"] = out.push("cameras", &json!({ "type": "perspective", "perspective": lens })).into();
    }
    if let Some(light) = components.light {
        let number = out.light(light_of(light));
        node["extensions"][out.uses("KHR_lights_punctual", false)] = json!({ "light": number });
    }
    let properties = components.properties.iter().flatten().filter(|(key, _)| *key != "blockyard");
    let extras = serde_json::Map::from_iter(properties.map(|(key, value)| (key.clone(), value.as_str().into())));
    if !extras.is_empty() {
        node["extras"] = extras.into();
    }
    if components.player_start.is_some() {
        node["extras"]["blockyard"]["player_start"] = true.into();
    }
    node
}

fn light_of(light: Light) -> Value {
    let mut json = json!({ "type": "point", "color": light.colour.to_linear(), "intensity": light.intensity, "range": light.range });
    if light.kind == LightKind::Spot {
        let half = light.angle.to_radians() / 2.0;
        (json["type"], json["spot"]) =
            ("spot".into(), json!({ "innerConeAngle": 0.75 * half, "outerConeAngle": half }));
    }
    json
}
