//! Primitives to triangles. Only the vertices that triangles use are read.

use blockyard_level::{Colour, MeshPart, Outcome, Progress, refuse};
use glam::{DAffine2, DMat3, DMat4, DVec2, DVec3};
use rustc_hash::FxHashMap;

use super::schema::{Primitive, Root};
use crate::import::gltf::accessor::{Buffers, Reader};
use crate::import::gltf::schema::item;
use crate::stride::STRIDE;

/// What is worked into the vertices, because an entity's pose and scale cannot say it.
pub(super) enum Bake {
    Nothing,
    Shear(DMat3),
    /// Each joint's matrix at rest.
    Skin(Vec<DMat4>),
}

/// Points and lines have none.
pub(super) fn triangle_count(root: &Root, primitive: &Primitive) -> Outcome<u64> {
    let Some(&positions) = primitive.attributes.get("POSITION") else { return Ok(0) };
    let corners = item(&root.accessors, primitive.indices.unwrap_or(positions), "accessor")?.count;
    Ok(match primitive.mode.unwrap_or(4) {
        0..=3 => 0,
        4 => corners / 3,
        5 | 6 => corners.saturating_sub(2),
        mode => refuse!("Primitive mode {mode} is not one of glTF's."),
    })
}

struct Attributes<'a> {
    positions: Reader<'a>,
    normals: Option<Reader<'a>>,
    uvs: Option<(Reader<'a>, DAffine2)>,
    colours: Option<Reader<'a>>,
    /// Joints and their weights.
    influences: Vec<[Reader<'a>; 2]>,
}

impl<'a> Attributes<'a> {
    fn of(root: &Root, buffers: &'a Buffers, primitive: &Primitive) -> Outcome<Self> {
        let named = |name: &str, widths: &[usize]| {
            primitive.attributes.get(name).map(|number| buffers.reader(*number, widths)).transpose()
        };
        let material = primitive.material.map(|number| item(&root.materials, number, "material")).transpose()?;
        let (set, mapping) = material.and_then(|it| it.colour_texture()).map_or((0, DAffine2::IDENTITY), |used| {
            let transform = &used.extensions.transform;
            let scale = transform.scale.map_or(DVec2::ONE, DVec2::from);
            (
                transform.tex_coord.unwrap_or(used.tex_coord),
                DAffine2::from_scale_angle_translation(scale, -transform.rotation, transform.offset.into()),
            )
        });
        let mut influences = Vec::new();
        for set in 0..2 {
            let pair = named(&format!("JOINTS_{set}"), &[4])?.zip(named(&format!("WEIGHTS_{set}"), &[4])?);
            influences.extend(pair.map(<[_; 2]>::from));
        }
        Ok(Self {
            positions: buffers.reader(primitive.attributes["POSITION"], &[3])?,
            normals: named("NORMAL", &[3])?,
            uvs: named(&format!("TEXCOORD_{set}"), &[2])?.map(|reader| (reader, mapping)),
            colours: named("COLOR_0", &[3, 4])?,
            influences,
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
                (sum, total) = (sum + *item(joints, joint as usize, "joint")? * weight, total + weight);
            }
        }
        Ok((total > 0.0).then(|| sum / total))
    }

    fn add_vertex(&self, vertex: usize, bake: &Bake, part: &mut MeshPart) -> Outcome {
        let (position, motion) = (DVec3::from(self.positions.get(vertex)?), self.motion(vertex, bake)?);
        part.positions.push(
            motion.map_or(position, |it| DMat3::from_mat4(it) * position + it.w_axis.truncate()).as_vec3().into(),
        );
        if let Some(normals) = &self.normals {
            let normal = DVec3::from(normals.get(vertex)?);
            let normal = motion.map_or(normal, |it| DMat3::from_mat4(it).inverse().transpose() * normal);
            part.normals.push(normal.normalize_or(DVec3::Y).as_vec3().into());
        }
        if let Some((uvs, mapping)) = &self.uvs {
            part.uvs.push(mapping.transform_point2(uvs.get(vertex)?.into()).as_vec2().into());
        }
        if let Some(colours) = &self.colours {
            let [red, green, blue] = Colour::from_linear(colours.get(vertex)?).0;
            part.colours.push([red, green, blue, 255]);
        }
        Ok(())
    }
}

/// The primitive must have triangles. `share` is how much of the progress each one is.
pub(super) async fn read_part(
    root: &Root,
    buffers: &Buffers<'_>,
    primitive: &Primitive,
    bake: &Bake,
    (progress, share): (&Progress, f64),
) -> Outcome<MeshPart> {
    let attributes = Attributes::of(root, buffers, primitive)?;
    let indices = primitive.indices.map(|number| buffers.reader(number, &[1])).transpose()?;
    let two_sided = primitive.material.and_then(|number| root.materials.get(number)).is_some_and(|it| it.double_sided);
    let (mut part, mut renumbered) = (MeshPart { two_sided, ..MeshPart::default() }, FxHashMap::default());
    let is_mirrored = match bake {
        Bake::Nothing => false,
        Bake::Shear(matrix) => matrix.determinant() < 0.0,
        Bake::Skin(joints) => joints.first().is_some_and(|joint| joint.determinant() < 0.0),
    };
    let count = triangle_count(root, primitive)? as usize;
    for number in 0..count {
        let places = match primitive.mode {
            Some(5) => [number, number + 1 + number % 2, number + 2 - number % 2],
            Some(6) => [0, number + 1, number + 2],
            _ => [3 * number, 3 * number + 1, 3 * number + 2],
        };
        let mut triangle = [0; 3];
        for (corner, place) in triangle.iter_mut().zip(places) {
            let vertex =
                indices.as_ref().map_or(Ok(place), |indices| indices.get(place).map(|[index]| index as usize))?;
            *corner = *renumbered.entry(vertex).or_insert(part.positions.len() as u32);
            if *corner as usize == part.positions.len() {
                attributes.add_vertex(vertex, bake, &mut part)?;
            }
        }
        part.triangles.push(if is_mirrored { [triangle[0], triangle[2], triangle[1]] } else { triangle });
        if (number + 1) % STRIDE == 0 || number + 1 == count {
            progress.advance(share * (number % STRIDE + 1) as f64).await;
        }
    }
    Ok(part)
}
