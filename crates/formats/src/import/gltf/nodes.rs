//! Nodes to entities. A pose has no scale, so each node keeps its place in the world and its mesh takes what is left.

use std::collections::BTreeSet;

use blockyard_level::limits::MAX_ENTITIES;
use blockyard_level::{Entity, EntityId, MeshAsset, Model, Outcome, Pose, Progress, refuse};
use glam::{DMat3, DMat4, DVec3};
use rustc_hash::{FxHashMap, FxHashSet};

use super::accessor::Buffers;
use super::components::{components_of, light_unit};
use super::draco::{self, UnpackedPrimitives};
use super::material::Materials;
use super::mesh::{Bake, Shown, read_part};
use super::placing::{Placed, place_nodes};
use super::schema::{self, Root, Whole, item, sound_item, sound_items};
use crate::Decoder;
use crate::godot_names::without_hints;
use crate::import::Companions;
use crate::import::draft::Draft;
use crate::import::limits::{check_triangles, short_name};

struct Meshes<'a> {
    root: &'a Root,
    buffers: &'a Buffers<'a>,
    unpacked: UnpackedPrimitives,
    materials: Materials<'a>,
    /// Of the nodes in the world, for the joints among them.
    matrices: FxHashMap<Whole, DMat4>,
    joints_posed: usize,
    shared: FxHashMap<Whole, Option<Model>>,
    /// With how much of it each triangle is.
    progress: (&'a Progress, f64),
}

pub(super) async fn add_scene(
    root: &Root,
    buffers: &Buffers<'_>,
    companions: Companions,
    draft: &mut Draft,
    (decoder, progress): (Decoder, &Progress),
) -> Outcome {
    let mut placed = place_nodes(root, buffers, draft)?;
    for it in &mut placed {
        it.mesh.take_if(|number| {
            item(&root.meshes, *number, "mesh").map_err(|cause| draft.lose("A mesh", cause)).is_err()
        });
    }
    let share = 0.9 / count_triangles(root, &placed)?.max(1) as f64;
    let used = BTreeSet::from_iter(placed.iter().filter_map(|it| Some(it.mesh?.0)));
    let mut meshes = Meshes {
        root,
        buffers,
        unpacked: draco::unpack_all(root, buffers, used.into_iter().map(Whole), (decoder, progress)).await?,
        materials: Materials::new(root, buffers, companions),
        matrices: placed.iter().filter(|it| !it.is_instance).map(|it| (it.number, it.matrix)).collect(),
        joints_posed: 0,
        shared: FxHashMap::default(),
        progress: (progress, share),
    };
    let (mut ids, light_unit) = (Vec::<Option<EntityId>>::new(), light_unit(root));
    for (it, is_kept) in placed.iter().zip(worth_keeping(root, &placed)) {
        if !is_kept {
            ids.push(None);
            continue;
        }
        let (node, mut model) = (it.node, meshes.model_of(it, draft).await?);
        let outer = it.parent.map_or(Pose::IDENTITY, |parent| placed[parent].pose);
        let (parent, pose) =
            (it.parent.and_then(|parent| ids[parent]), (outer.inverse() * it.pose).tidied(Pose::IDENTITY));
        let (components, marks) =
            if it.is_instance { Default::default() } else { components_of(root, node, light_unit, draft) };
        for model in &mut model.iter_mut() {
            (model.rendered, model.collides) = (marks.rendered != Some(false), marks.collides != Some(false));
        }
        let of_mesh = it.mesh.filter(|_| node.name.is_empty()).map(|number| &root.meshes[number.index()].name);
        ids.push(Some(draft.add(Entity {
            name: marks.name.filter(|own| is_for_godot(&node.name, own)).unwrap_or_else(|| {
                if it.is_instance || of_mesh.is_some() {
                    short_name(of_mesh.unwrap_or(&node.name))
                } else {
                    node.name.clone()
                }
            }),
            parent,
            pose,
            hidden: !it.is_instance && node.extensions.visibility.visible == Some(false),
            model: model.map(Box::new),
            components: components.shared(),
            ..Entity::empty()
        })?));
        if ids.len() % 1024 == 0 {
            progress.advance(0.0).await;
        }
    }
    Ok(())
}

/// Whether `name` is what an export for Godot makes of `own`. If not, the node has been renamed since.
fn is_for_godot(name: &str, own: &str) -> bool {
    name.strip_prefix(&without_hints(own)).is_some_and(|suffix| matches!(suffix, "" | "-col" | "-colonly"))
}

impl Meshes<'_> {
    async fn model_of(&mut self, it: &Placed<'_>, draft: &mut Draft) -> Outcome<Option<Model>> {
        let Some(number) = it.mesh else { return Ok(None) };
        let skin = it.node.skin.and_then(|skin| {
            let bake = skin_at_rest(self.root, self.buffers, skin, &self.matrices, it.pose, &mut self.joints_posed);
            bake.map_err(|cause| draft.note(format!("A skin was left out. {cause}"))).ok()
        });
        let (bake, scale) = skin.map_or_else(|| what_is_left(it), |bake| (bake, DVec3::ONE));
        let is_shareable = matches!(bake, Bake::Nothing) && it.node.weights.is_empty();
        let model = match self.shared.get(&number).filter(|_| is_shareable) {
            Some(known) => known.clone(),
            None => self.read(number, &bake, &it.node.weights, draft).await?,
        };
        if is_shareable {
            self.shared.entry(number).or_insert_with(|| model.clone());
        }
        Ok(model.map(|model| Model { scale, ..model }))
    }

    async fn read(&mut self, number: Whole, bake: &Bake, weights: &[f64], draft: &mut Draft) -> Outcome<Option<Model>> {
        let (mesh, mut parts, mut materials) = (&self.root.meshes[number.index()], Vec::new(), Vec::new());
        let weights = if weights.is_empty() { &mesh.weights } else { weights };
        for (place, primitive) in mesh.primitives.iter().enumerate() {
            if !primitive.targets.is_empty() {
                draft.note("Morph targets were left out, and the mesh has its shape at rest.");
            } else if mesh.extras.or(primitive.extras).is_some() {
                draft.note(schema::ONLY_EXTRAS_OF_NODES);
            }
            if primitive.attributes.keys().any(|name| name.starts_with('_') || name == "COLOR_1") {
                draft.note("Custom attributes and further sets of vertex colours were left out.");
            }
            let unpacked = self.unpacked.get(&(number, place)).map(|it| it.as_ref().map_err(Clone::clone)).transpose();
            let part = match primitive.triangle_count(self.root).and_then(|count| Ok((count, unpacked?))) {
                Ok((0, _)) => {
                    draft.lose_points_and_lines();
                    continue;
                }
                Ok((_, unpacked)) => {
                    read_part(
                        self.root,
                        self.buffers,
                        Shown { primitive, unpacked, bake, weights },
                        draft,
                        self.progress,
                    )
                    .await
                }
                Err(cause) => Err(cause),
            };
            match part {
                Ok(part) if part.triangles.is_empty() => {}
                Ok(part) => {
                    parts.push(part);
                    materials.push(primitive.material.and_then(|number| self.materials.id(number, draft)));
                }
                Err(cause) => draft.lose("Part of a mesh", cause),
            }
        }
        let mesh = (!parts.is_empty()).then(|| MeshAsset::new(parts)).transpose();
        Ok(mesh.or_else(|cause| refuse!("Mesh {number}: {cause}."))?.map(|mesh| Model::new(mesh, materials)))
    }
}

/// A mesh counts once for each node that uses it. This reads only what the file declares.
fn count_triangles(root: &Root, placed: &[Placed]) -> Outcome<u64> {
    let (mut total, mut of_mesh) = (0_u64, FxHashMap::default());
    for number in placed.iter().filter_map(|it| it.mesh) {
        // An empty primitive still costs its visit.
        let counts =
            root.meshes[number.index()].primitives.iter().map(|it| it.triangle_count(root).unwrap_or(0).max(1));
        total = total.saturating_add(*of_mesh.entry(number).or_insert_with(|| counts.fold(0, u64::saturating_add)));
        check_triangles(total)?;
    }
    Ok(total)
}

/// Bones that carry nothing are of no use at rest.
fn worth_keeping(root: &Root, placed: &[Placed]) -> Vec<bool> {
    let skins = sound_items(&root.skins);
    let bones: FxHashSet<_> = skins.flat_map(|skin| &skin.joints).collect();
    let mut kept = vec![false; placed.len()];
    for (index, it @ Placed { node, .. }) in placed.iter().enumerate().rev() {
        let is_marker = (node.children.is_empty() || node.extras.is_some()) && !bones.contains(&it.number);
        kept[index] |= is_marker || it.mesh.or(node.camera).or(node.extensions.punctual.light).is_some();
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
    skin: Whole,
    matrices: &FxHashMap<Whole, DMat4>,
    pose: Pose,
    posed: &mut usize,
) -> Outcome<Bake> {
    let skin = sound_item(&root.skins, skin, "skin")?;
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
