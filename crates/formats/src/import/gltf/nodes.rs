//! Nodes to entities. A pose has no scale, so each node keeps its place in the world and its mesh takes what is left.

use std::collections::BTreeMap;
use std::collections::hash_map::Entry;

use blockyard_level::limits::{ENTITY_LIMIT_TEXT, MAX_DEPTH, MAX_ENTITIES};
use blockyard_level::{
    Camera, Colour, Components, Entity, EntityId, Light, LightKind, MeshAsset, Model, Outcome, Pose, Progress, Refusal,
    refuse, round_length,
};
use glam::{DMat3, DMat4, DQuat, DVec3};
use rustc_hash::{FxHashMap, FxHashSet};
use serde_json::value::RawValue;

use super::accessor::Buffers;
use super::material::Materials;
use super::mesh::{Bake, read_part, triangle_count};
use super::schema::{Marks, Node, Root, item};
use crate::import::Companions;
use crate::import::Draft;
use crate::import::limits::{check_triangles, short_name};

/// A node of the scene. Its parent is an earlier one.
struct Placed {
    number: usize,
    parent: Option<usize>,
    depth: usize,
    matrix: DMat4,
    pose: Pose,
}

pub(super) async fn add_scene(
    root: &Root,
    buffers: &Buffers<'_>,
    companions: Companions,
    draft: &mut Draft,
    progress: &Progress,
) -> Outcome {
    let placed = place_nodes(root)?;
    let share = 0.9 / count_triangles(root, &placed)?.max(1) as f64;
    let matrices: FxHashMap<_, _> = placed.iter().map(|it| (it.number, it.matrix)).collect();
    let (mut materials, mut shared) = (Materials::new(root, buffers, companions), FxHashMap::<usize, Model>::default());
    let (mut ids, mut joints_posed) = (Vec::<Option<EntityId>>::new(), 0);
    for (it, is_kept) in placed.iter().zip(worth_keeping(root, &placed)) {
        if !is_kept {
            ids.push(None);
            continue;
        }
        let (node, mut model) = (&root.nodes[it.number], None);
        let mut name = node.name.clone();
        if let Some(number) = node.mesh {
            let (bake, scale) = match node.skin {
                Some(skin) => (skin_at_rest(root, buffers, skin, &matrices, it.pose, &mut joints_posed)?, DVec3::ONE),
                None => what_is_left(it),
            };
            let is_shareable = matches!(bake, Bake::Nothing);
            model = shared.get(&number).filter(|_| is_shareable).cloned();
            if model.is_none() {
                let (mut parts, mut part_materials) = (Vec::new(), Vec::new());
                for primitive in &root.meshes[number].primitives {
                    if !primitive.targets.is_empty() {
                        draft.note("Morph targets were left out.");
                    }
                    if triangle_count(root, primitive)? == 0 {
                        draft.note("Points and lines were left out.");
                        continue;
                    }
                    parts.push(read_part(root, buffers, primitive, &bake, (progress, share)).await?);
                    part_materials.push(primitive.material.map(|number| materials.id(number, draft)).transpose()?);
                }
                let mesh = (!parts.is_empty()).then(|| MeshAsset::new(parts)).transpose();
                model = mesh
                    .or_else(|cause| refuse!("Mesh {number}: {cause}."))?
                    .map(|mesh| Model::new(mesh, part_materials));
                shared.extend(model.clone().filter(|_| is_shareable).map(|model| (number, model)));
            }
            model.iter_mut().for_each(|model| model.scale = scale);
            if name.is_empty() {
                name = short_name(&root.meshes[number].name);
            }
        }
        let outer = it.parent.map_or(Pose::IDENTITY, |parent| placed[parent].pose);
        let (parent, pose) =
            (it.parent.and_then(|parent| ids[parent]), (outer.inverse() * it.pose).tidied(Pose::IDENTITY));
        let (components, marks) = components_of(root, node, draft)?;
        model.iter_mut().for_each(|model| {
            (model.rendered, model.collides) = (marks.rendered != Some(false), marks.collides != Some(false))
        });
        let components = components.shared();
        ids.push(Some(draft.add(Entity {
            name,
            parent,
            pose,
            model: model.map(Box::new),
            components,
            ..Entity::empty()
        })?));
        if ids.len() % 1024 == 0 {
            progress.advance(0.0).await;
        }
    }
    Ok(())
}

/// The nodes of the default scene, parents first.
fn place_nodes(root: &Root) -> Outcome<Vec<Placed>> {
    if root.nodes.len() > MAX_ENTITIES {
        refuse!("It is too large: {ENTITY_LIMIT_TEXT}.");
    }
    let tops = if root.scenes.is_empty() {
        let children: FxHashSet<_> = root.nodes.iter().flat_map(|node| &node.children).collect();
        let tops: Vec<_> = (0..root.nodes.len()).filter(|number| !children.contains(number)).collect();
        if tops.is_empty() && !root.nodes.is_empty() { vec![0] } else { tops }
    } else {
        item(&root.scenes, root.scene.unwrap_or(0), "scene")?.nodes.clone()
    };
    let (mut placed, mut seen) = (Vec::<Placed>::new(), FxHashSet::default());
    let mut pending: Vec<_> = tops.into_iter().rev().map(|number| (number, None::<usize>)).collect();
    while let Some((number, parent)) = pending.pop() {
        let (node, outer) = (item(&root.nodes, number, "node")?, parent.map(|parent| &placed[parent]));
        if !seen.insert(number) {
            refuse!("Node {number} is reached twice: the nodes form a cycle, or it has two parents.");
        }
        let depth = outer.map_or(1, |outer| outer.depth + 1);
        if depth > MAX_DEPTH {
            refuse!("Its nodes nest more than {MAX_DEPTH} deep, which is the limit.");
        }
        let (local, turn) =
            local_transform(node).ok_or_else(|| Refusal(format!("Node {number} has a rotation of no length.")))?;
        let matrix = outer.map_or(local, |outer| outer.matrix * local);
        if !matrix.is_finite() {
            refuse!("Node {number} has a transform that is not finite.");
        }
        let rotation = outer.map_or(turn, |outer| outer.pose.rotation * turn).normalize();
        pending.extend(node.children.iter().rev().map(|child| (*child, Some(placed.len()))));
        placed.push(Placed {
            number,
            parent,
            depth,
            matrix,
            pose: Pose { translation: matrix.w_axis.truncate(), rotation },
        });
    }
    Ok(placed)
}

fn local_transform(node: &Node) -> Option<(DMat4, DQuat)> {
    if let Some(matrix) = node.matrix.as_deref().map(DMat4::from_cols_array) {
        let turn = (matrix.determinant() != 0.0).then(|| matrix.to_scale_rotation_translation().1);
        return Some((matrix, turn.and_then(|turn| Pose::unit_rotation(turn.into()).ok()).unwrap_or_default()));
    }
    let turn = node.rotation.map_or(Ok(DQuat::IDENTITY), Pose::unit_rotation).ok()?;
    Some((
        DMat4::from_scale_rotation_translation(
            node.scale.map_or(DVec3::ONE, DVec3::from),
            turn,
            node.translation.into(),
        ),
        turn,
    ))
}

/// A mesh counts once for each node that uses it. This reads only what the file declares.
fn count_triangles(root: &Root, placed: &[Placed]) -> Outcome<u64> {
    let (mut total, mut of_mesh) = (0_u64, FxHashMap::default());
    for number in placed.iter().filter_map(|it| root.nodes[it.number].mesh) {
        if let Entry::Vacant(unknown) = of_mesh.entry(number) {
            let mut counts = item(&root.meshes, number, "mesh")?.primitives.iter().map(|it| triangle_count(root, it));
            // An empty primitive still costs its visit.
            unknown.insert(counts.try_fold(0_u64, |sum, count| Ok(sum.saturating_add(count?.max(1))))?);
        }
        total = total.saturating_add(of_mesh[&number]);
        check_triangles(total)?;
    }
    Ok(total)
}

/// Bones that carry nothing are of no use at rest.
fn worth_keeping(root: &Root, placed: &[Placed]) -> Vec<bool> {
    let bones: FxHashSet<_> = root.skins.iter().flat_map(|skin| &skin.joints).collect();
    let mut kept = vec![false; placed.len()];
    for (index, it) in placed.iter().enumerate().rev() {
        let node = &root.nodes[it.number];
        let is_marker = node.children.is_empty() && !bones.contains(&it.number);
        kept[index] |= is_marker || node.mesh.or(node.camera).or(node.extensions.punctual.light).is_some();
        if let Some(parent) = it.parent {
            kept[parent] |= kept[index];
        }
    }
    kept
}

/// What a node's matrix does beyond its pose: a scale if that says it all, and else something to bake.
fn what_is_left(it: &Placed) -> (Bake, DVec3) {
    let left = DMat3::from_quat(it.pose.rotation.conjugate()) * DMat3::from_mat4(it.matrix);
    let (scale, [least, most]) = (left.diagonal(), Model::SCALES);
    let is_square =
        (0..3).all(|axis| (left.col(axis) - DVec3::AXES[axis] * scale[axis]).length() <= 1e-6 * scale[axis].abs());
    let tidy = |part: f64| format!("{part:.6e}").parse().unwrap_or(part);
    match is_square && scale.abs().min_element() >= least && scale.abs().max_element() <= most {
        true => (Bake::Nothing, scale.map(tidy)),
        false => (Bake::Shear(left), DVec3::ONE),
    }
}

/// Joints place a skinned mesh in the world, and this brings it back into the frame of `pose`.
fn skin_at_rest(
    root: &Root,
    buffers: &Buffers,
    skin: usize,
    matrices: &FxHashMap<usize, DMat4>,
    pose: Pose,
    posed: &mut usize,
) -> Outcome<Bake> {
    let skin = item(&root.skins, skin, "skin")?;
    *posed += skin.joints.len();
    if *posed > MAX_ENTITIES {
        refuse!("It is too large: its skinned meshes have more than 1,250,000 joints in all.");
    }
    let binds = skin.inverse_bind_matrices.map(|number| buffers.reader(number, &[16])).transpose()?;
    let into_node = DMat4::from_rotation_translation(pose.rotation, pose.translation).inverse();
    let at_rest = |(index, joint)| {
        let bind = binds
            .as_ref()
            .map_or(Ok(DMat4::IDENTITY), |binds| binds.get(index).map(|it| DMat4::from_cols_array(&it)))?;
        Ok(matrices.get(joint).map_or(DMat4::IDENTITY, |matrix| into_node * *matrix * bind))
    };
    skin.joints.iter().enumerate().map(at_rest).collect::<Outcome<_>>().map(Bake::Skin)
}

fn components_of(root: &Root, node: &Node, draft: &mut Draft) -> Outcome<(Components, Marks)> {
    let camera = node.camera.map(|number| item(&root.cameras, number, "camera")).transpose()?;
    let light = node
        .extensions
        .punctual
        .light
        .map(|number| item(&root.extensions.punctual.lights, number, "light"))
        .transpose()?;
    if light.is_some_and(|light| light.kind == "directional") {
        draft.note("A directional light was left out. The level's sun is in World Settings.");
    }
    if light.is_some_and(|light| light.intensity > Some(100.0)) {
        draft.note("A light is very bright. Here an intensity of one is sunlight at a metre, and 10,000 is the most.");
    }
    let tidy = |value: f64, least: f64, most: f64| round_length((value.clamp(least, most) * 1e3).round() / 1e3);
    let light = light.filter(|light| light.kind != "directional").map(|light| Light {
        kind: if light.kind == "spot" { LightKind::Spot } else { LightKind::Point },
        colour: light.color.map_or(Colour::WHITE, Colour::from_linear),
        intensity: tidy(light.intensity.unwrap_or(1.0), 0.0, 10_000.0),
        range: tidy(light.range.unwrap_or(Light::default().range), 0.1, 1000.0),
        angle: light.spot.outer_cone_angle.map_or(90.0, |half| tidy(2.0 * half.to_degrees(), 1.0, 170.0)),
    });
    let lens = camera.and_then(|camera| camera.perspective.as_ref());
    let mut extras =
        node.extras.as_ref().and_then(|json| serde_json::from_str::<BTreeMap<String, &RawValue>>(json.get()).ok());
    let own = extras.as_mut().and_then(|extras| extras.remove("blockyard"));
    let marks: Marks = own.and_then(|json| serde_json::from_str(json.get()).ok()).unwrap_or_default();
    if camera.is_some() && lens.is_none() {
        draft.note("An orthographic camera was left out.");
    }
    let as_text = |json: &RawValue| serde_json::from_str(json.get()).unwrap_or_else(|_| json.get().to_owned());
    let properties: BTreeMap<_, _> = extras
        .into_iter()
        .flatten()
        .filter(|(key, _)| !key.is_empty())
        .map(|(key, json)| (key, as_text(json)))
        .collect();
    let components = Components {
        light,
        player_start: marks.player_start.then_some(blockyard_level::PlayerStart),
        camera: lens.map(|lens| Camera { field_of_view: tidy(lens.yfov.to_degrees(), 10.0, 120.0) }),
        properties: (!properties.is_empty()).then_some(properties),
        ..Components::default()
    };
    Ok((components, marks))
}
