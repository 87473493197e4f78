//! Where each node of the default scene is in the world.

use blockyard_level::limits::{ENTITY_LIMIT_TEXT, MAX_DEPTH, MAX_DISTANCE, MAX_ENTITIES};
use blockyard_level::{Outcome, Pose, Refusal, refuse};
use glam::{DMat3, DMat4, DQuat, DVec3};
use rustc_hash::FxHashSet;

use super::accessor::Buffers;
use super::schema::{Node, Root, Whole, item, sound_item, sound_items};
use crate::import::draft::Draft;

/// A node of the scene, or one instance of its mesh. Its parent is an earlier one.
pub(super) struct Placed<'a> {
    pub(super) number: Whole,
    pub(super) node: &'a Node,
    pub(super) mesh: Option<Whole>,
    pub(super) is_instance: bool,
    pub(super) parent: Option<usize>,
    depth: usize,
    pub(super) matrix: DMat4,
    pub(super) pose: Pose,
}

/// Parents come first. A node that makes no sense is left out, with what is under it.
pub(super) fn place_nodes<'a>(root: &'a Root, buffers: &Buffers, draft: &mut Draft) -> Outcome<Vec<Placed<'a>>> {
    check_count(root.nodes.len())?;
    let tops = if root.scenes.is_empty() {
        let children: FxHashSet<_> = sound_items(&root.nodes).flat_map(|node| &node.children).collect();
        let tops = Vec::from_iter((0..root.nodes.len() as u64).map(Whole).filter(|number| !children.contains(number)));
        if tops.is_empty() && !root.nodes.is_empty() { vec![Whole(0)] } else { tops }
    } else {
        let scene = item(&root.scenes, root.scene.unwrap_or_default(), "scene");
        scene
            .map_err(|cause| draft.note(format!("Its first scene was imported. {cause}")))
            .unwrap_or(&root.scenes[0])
            .nodes
            .clone()
    };
    let (mut placed, mut seen) = (Vec::<Placed>::new(), FxHashSet::default());
    let mut pending = Vec::from_iter(tops.into_iter().rev().map(|number| (number, None)));
    while let Some((number, parent)) = pending.pop() {
        let found = sound_item(&root.nodes, number, "node").and_then(|node| {
            if !seen.insert(number) {
                refuse!("Node {number} is reached twice: the nodes form a cycle, or it has two parents.");
            }
            let local =
                local_transform(node).ok_or_else(|| Refusal(format!("Node {number} has a rotation of no length.")))?;
            Placed::new(number, node, local, parent, &placed)
        });
        let Ok(mut it) = found.map_err(|cause| draft.lose("A node", cause)) else { continue };
        let (node, place) = (it.node, placed.len());
        pending.extend(node.children.iter().rev().map(|child| (*child, Some(place))));
        let mesh = it.mesh.take_if(|_| !node.extensions.instancing.attributes.is_empty());
        placed.push(it);
        let Some(instances) =
            mesh.and_then(|_| instances_of(node, buffers).map_err(|it| draft.lose("A mesh", it)).ok())
        else {
            continue;
        };
        check_count(placed.len().saturating_add(instances.len()))?;
        for local in instances {
            match local.and_then(|local| Placed::new(number, node, local, Some(place), &placed)) {
                Ok(instance) => placed.push(Placed { is_instance: true, ..instance }),
                Err(cause) => draft.lose_some("instance", || cause.0),
            }
        }
    }
    Ok(placed)
}

fn check_count(nodes: usize) -> Outcome {
    if nodes > MAX_ENTITIES {
        refuse!("It is too large: {ENTITY_LIMIT_TEXT}.");
    }
    Ok(())
}

impl<'a> Placed<'a> {
    fn new(
        number: Whole,
        node: &'a Node,
        (local, turn): (DMat4, DQuat),
        parent: Option<usize>,
        placed: &[Self],
    ) -> Outcome<Self> {
        let outer = parent.map(|parent| &placed[parent]);
        let matrix = outer.map_or(local, |outer| outer.matrix * local);
        if !matrix.is_finite() {
            refuse!("Node {number} has a transform that is not finite.");
        } else if matrix.w_axis.truncate().length() > MAX_DISTANCE {
            refuse!("Node {number} is further out than 1,000 km.");
        }
        let rotation = outer.map_or(turn, |outer| outer.pose.rotation * turn).normalize();
        let is_aimed = node.camera.or(node.extensions.punctual.light).is_some();
        let pose = Pose {
            translation: matrix.w_axis.truncate(),
            rotation: if is_aimed { aimed(rotation, matrix) } else { rotation },
        };
        // Past a level's depth, it keeps its place in the world and stands beside its parent.
        let (parent, depth) = match outer {
            Some(outer) if outer.depth == MAX_DEPTH => (outer.parent, outer.depth),
            _ => (parent, outer.map_or(1, |outer| outer.depth + 1)),
        };
        Ok(Self { number, node, mesh: node.mesh, is_instance: false, parent, depth, matrix, pose })
    }
}

/// A mirror or an uneven scale above a light or a camera turns it too.
fn aimed(rotation: DQuat, matrix: DMat4) -> DQuat {
    let turned = || {
        let back = matrix.z_axis.truncate().try_normalize()?;
        let right = matrix.y_axis.truncate().cross(back).try_normalize()?;
        Some(DQuat::from_mat3(&DMat3::from_cols(right, back.cross(right), back)).normalize())
    };
    turned().filter(|turned| turned.dot(rotation).abs() < 1.0 - 1e-12).unwrap_or(rotation)
}

fn local_transform(node: &Node) -> Option<(DMat4, DQuat)> {
    if let Some(matrix) = node.matrix.as_deref().map(DMat4::from_cols_array) {
        let turn = (matrix.determinant() != 0.0).then(|| matrix.to_scale_rotation_translation().1);
        return Some((matrix, turn.and_then(|turn| Pose::unit_rotation(turn.into()).ok()).unwrap_or_default()));
    }
    composed(node.translation, node.rotation, node.scale).ok()
}

fn composed(translation: [f64; 3], rotation: Option<[f64; 4]>, scale: Option<[f64; 3]>) -> Outcome<(DMat4, DQuat)> {
    let turn = rotation.map_or(Ok(DQuat::IDENTITY), Pose::unit_rotation)?;
    Ok((DMat4::from_scale_rotation_translation(scale.map_or(DVec3::ONE, DVec3::from), turn, translation.into()), turn))
}

fn instances_of<'a>(
    node: &Node,
    buffers: &'a Buffers,
) -> Outcome<impl ExactSizeIterator<Item = Outcome<(DMat4, DQuat)>> + use<'a>> {
    let attributes = &node.extensions.instancing.attributes;
    let read = |name: &str, width| attributes.get(name).map(|number| buffers.reader(*number, &[width])).transpose();
    let (shifts, turns, scales) = (read("TRANSLATION", 3)?, read("ROTATION", 4)?, read("SCALE", 3)?);
    let count = [&shifts, &turns, &scales].into_iter().flatten().map(|reader| reader.count).min().unwrap_or(1);
    Ok((0..count).map(move |index| {
        let [shift, scale] = [&shifts, &scales].map(|all| all.as_ref().map(|all| all.get(index)).transpose());
        composed(shift?.unwrap_or_default(), turns.as_ref().map(|all| all.get(index)).transpose()?, scale?)
    }))
}
