//! Primitives to triangles. Only the vertices that triangles use are read.

use blockyard_level::{Colour, MeshPart, Outcome, Progress, Refusal};
use glam::{DAffine2, DMat3, DMat4, DVec3};
use rustc_hash::FxHashMap;

use super::accessor::{Buffers, Reader};
use super::draco::Unpacked;
use super::schema::{Primitive, Root, Whole, item, sound_item};
use crate::import::draft::Draft;
use crate::stride::STRIDE;

const MOST_TARGETS: usize = 8;

/// What is worked into the vertices, because an entity's pose and scale cannot say it.
pub(super) enum Bake {
    Nothing,
    Shear(DMat3),
    /// Each joint's matrix at rest.
    Skin(Vec<DMat4>),
}

/// A primitive that has triangles, as one node shows it.
pub(super) struct Shown<'a> {
    pub(super) primitive: &'a Primitive,
    pub(super) unpacked: Option<&'a Unpacked>,
    pub(super) bake: &'a Bake,
    /// Of its morph targets, at rest.
    pub(super) weights: &'a [f64],
}

struct Attributes<'a> {
    positions: Reader<'a>,
    normals: Option<Reader<'a>>,
    uvs: Option<(Reader<'a>, DAffine2)>,
    colours: Option<Reader<'a>>,
    /// Joints and their weights.
    influences: Vec<[Reader<'a>; 2]>,
    /// The shifts of positions, each with its weight.
    targets: Vec<(Reader<'a>, f64)>,
    is_see_through: bool,
}

fn done_without(draft: &mut Draft, name: &'static str, cause: Refusal) {
    draft.note_once(name, || format!("Some {name} were done without. {cause}"));
}

impl<'a> Attributes<'a> {
    fn of(root: &Root, buffers: &'a Buffers, shown: &Shown<'a>, draft: &mut Draft) -> Outcome<Self> {
        let Shown { primitive, unpacked, weights, .. } = *shown;
        let named = |name: &str, widths: &[usize]| {
            let plain = || primitive.attributes.get(name).map(|number| buffers.reader(*number, widths));
            unpacked.and_then(|it| it.attribute(name, widths)).or_else(plain)
        };
        let positions = named("POSITION", &[3]).ok_or_else(|| Refusal("It has no positions.".into()))??;
        let mut optional =
            |noun, reader: Option<Outcome<Reader<'a>>>| reader?.map_err(|it| done_without(draft, noun, it)).ok();
        let material = primitive.material.and_then(|number| sound_item(&root.materials, number, "material").ok());
        let (set, mapping) = material.and_then(|it| it.main_texture()).map_or_else(Default::default, |it| it.mapping());
        let influences = Vec::from_iter((0..2).filter_map(|set| {
            let [joints, weights] =
                ["JOINTS", "WEIGHTS"].map(|name| optional("joints", named(&format!("{name}_{set}"), &[4])));
            Some([joints?, weights?])
        }));
        let targets = primitive.targets.iter().zip(weights).filter(|(_, weight)| **weight != 0.0).take(MOST_TARGETS);
        let targets = Vec::from_iter(targets.filter_map(|(target, weight)| {
            Some((optional("morph targets", target.get("POSITION").map(|it| buffers.reader(*it, &[3])))?, *weight))
        }));
        Ok(Self {
            positions,
            normals: optional("normals", named("NORMAL", &[3])),
            uvs: optional("texture coordinates", named(&format!("TEXCOORD_{set}"), &[2])).map(|it| (it, mapping)),
            colours: optional("vertex colours", named("COLOR_0", &[3, 4])),
            influences,
            targets,
            is_see_through: material.is_some_and(|it| matches!(it.alpha_mode.as_deref(), Some("BLEND" | "MASK"))),
        })
    }

    fn motion(&self, vertex: usize, bake: &Bake) -> Outcome<Option<DMat4>> {
        let joints = match bake {
            Bake::Nothing => return Ok(None),
            Bake::Shear(matrix) => return Ok(Some(DMat4::from_mat3(*matrix))),
            Bake::Skin(joints) => joints,
        };
        let (mut sum, mut total) = (DMat4::ZERO, 0.0);
        for [numbers, weights] in &self.influences {
            for (joint, weight) in
                numbers.get::<4>(vertex)?.into_iter().zip(weights.get::<4>(vertex)?).filter(|it| it.1 > 0.0)
            {
                (sum, total) = (sum + *item(joints, Whole(joint as u64), "joint")? * weight, total + weight);
            }
        }
        Ok((total > 0.0).then(|| sum / total))
    }

    /// Only a position that cannot be read costs the vertex.
    fn add_vertex(&self, vertex: usize, bake: &Bake, part: &mut MeshPart, draft: &mut Draft) -> Outcome {
        let mut position = DVec3::from(self.positions.get(vertex)?);
        for (shifts, weight) in &self.targets {
            position += shifts
                .get(vertex)
                .map_err(|it| done_without(draft, "morph targets", it))
                .map_or(DVec3::ZERO, DVec3::from)
                * *weight;
        }
        let motion = self.motion(vertex, bake).map_err(|it| done_without(draft, "joints", it)).ok().flatten();
        let position = motion.map_or(position, |it| DMat3::from_mat4(it) * position + it.w_axis.truncate()).as_vec3();
        part.positions.push(
            Some(position)
                .filter(|it| it.is_finite())
                .ok_or_else(|| Refusal("A position is not finite.".into()))?
                .into(),
        );
        if let Some(normal) =
            self.normals.as_ref().and_then(|all| all.get(vertex).map_err(|it| done_without(draft, "normals", it)).ok())
        {
            let normal =
                motion.map_or(normal.into(), |it| DMat3::from_mat4(it).inverse().transpose() * DVec3::from(normal));
            part.normals.push(normal.normalize_or(DVec3::Y).as_vec3().into());
        }
        if let Some((uvs, mapping)) = &self.uvs {
            let uv = uvs.get(vertex).map_err(|it| done_without(draft, "texture coordinates", it)).unwrap_or_default();
            part.uvs.push(
                Some(mapping.transform_point2(uv.into()).as_vec2())
                    .filter(|it| it.is_finite())
                    .unwrap_or_default()
                    .into(),
            );
        }
        if let Some(colours) = &self.colours {
            let [red, green, blue, alpha] =
                colours.get(vertex).map_err(|it| done_without(draft, "vertex colours", it)).unwrap_or([1.0; 4]);
            if self.is_see_through && colours.width() == 4 && alpha < 1.0 {
                draft.note_once("vertex alpha", || "The alpha of vertex colours was left out.".into());
            }
            let [red, green, blue] = Colour::from_linear([red, green, blue]).0;
            part.colours.push([red, green, blue, 255]);
        }
        Ok(())
    }
}

/// `share` is how much of the progress each triangle is. The part may be left with none.
pub(super) async fn read_part(
    root: &Root,
    buffers: &Buffers<'_>,
    shown: Shown<'_>,
    draft: &mut Draft,
    (progress, share): (&Progress, f64),
) -> Outcome<MeshPart> {
    let (attributes, Shown { primitive, bake, .. }) = (Attributes::of(root, buffers, &shown, draft)?, &shown);
    let (indices, count, mode) = match shown.unpacked {
        Some(unpacked) => (Some(unpacked.indices()), unpacked.triangles, None),
        None => {
            let indices = primitive.indices.map(|number| buffers.reader(number, &[1])).transpose()?;
            (indices, primitive.triangle_count(root)? as usize, primitive.mode)
        }
    };
    let material = primitive.material.and_then(|number| sound_item(&root.materials, number, "material").ok());
    let mut part = MeshPart { two_sided: material.is_some_and(|it| it.double_sided), ..MeshPart::default() };
    let mut renumbered = FxHashMap::default();
    let is_mirrored = match bake {
        Bake::Nothing => false,
        Bake::Shear(matrix) => matrix.determinant() < 0.0,
        Bake::Skin(joints) => joints.first().is_some_and(|joint| joint.determinant() < 0.0),
    };
    for number in 0..count {
        let [a, b, c] = match mode {
            Some(Whole(5)) => [number, number + 1 + number % 2, number + 2 - number % 2],
            Some(Whole(6)) => [0, number + 1, number + 2],
            _ => [3 * number, 3 * number + 1, 3 * number + 2],
        };
        let mut corner_at = |place: usize| {
            let vertex =
                indices.as_ref().map_or(Ok(place), |indices| indices.get(place).map(|[index]| index as usize))?;
            if let Some(known) = renumbered.get(&vertex) {
                return Ok(*known);
            }
            attributes.add_vertex(vertex, bake, &mut part, draft)?;
            Outcome::Ok(*renumbered.entry(vertex).or_insert(part.positions.len() as u32 - 1))
        };
        match corner_at(a).and_then(|a| Ok([a, corner_at(b)?, corner_at(c)?])) {
            Ok([a, b, c]) => part.triangles.push(if is_mirrored { [a, c, b] } else { [a, b, c] }),
            Err(cause) => draft.lose_some("corner", || cause.0),
        }
        if (number + 1) % STRIDE == 0 || number + 1 == count {
            progress.advance(share * (number % STRIDE + 1) as f64).await;
        }
    }
    if part.normals.len() != part.positions.len() {
        part.normals.clear();
    }
    Ok(part)
}
