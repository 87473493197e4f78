//! The triangles of an imported mesh, and the bytes that they are kept as.

use std::fmt;
use std::sync::Arc;

use bytemuck::{Pod, cast_slice};
use glam::{DVec3, Vec3};

use crate::limits::MAX_IMPORT_TRIANGLES;
use crate::{AssetHash, Outcome, Refusal, refuse};

const _: () = assert!(cfg!(target_endian = "little"), "assets are written straight from memory");

/// Triangles that share a material. Each list beside `positions` is empty or as long as it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct MeshPart {
    pub positions: Vec<[f32; 3]>,
    /// Of unit length. Without them, each triangle is flat.
    pub normals: Vec<[f32; 3]>,
    /// From the top left of the texture.
    pub uvs: Vec<[f32; 2]>,
    /// Red, green and blue in sRGB, and a spare byte.
    pub colours: Vec<[u8; 4]>,
    /// Counter-clockwise from the front.
    pub triangles: Vec<[u32; 3]>,
    pub two_sided: bool,
}

/// It never changes, so copies share it.
#[derive(Clone)]
pub struct MeshAsset(Arc<Contents>);

struct Contents {
    hash: AssetHash,
    size: usize,
    parts: Vec<MeshPart>,
    triangles: usize,
    bounds: [DVec3; 2],
}

impl MeshPart {
    pub fn corners(&self, triangle: [u32; 3]) -> [DVec3; 3] {
        triangle.map(|corner| Vec3::from(self.positions[corner as usize]).as_dvec3())
    }

    fn check(&self) -> Outcome {
        let count = self.positions.len();
        if self.triangles.is_empty()
            || [self.normals.len(), self.uvs.len(), self.colours.len()].iter().any(|it| ![0, count].contains(it))
        {
            refuse!("a part of the mesh is incomplete");
        }
        if self.triangles.as_flattened().iter().any(|corner| *corner as usize >= count) {
            refuse!("an index is out of range");
        }
        let numbers = [self.positions.as_flattened(), self.normals.as_flattened(), self.uvs.as_flattened()];
        if !numbers.iter().all(|numbers| numbers.iter().all(|number| number.is_finite())) {
            refuse!("a number is not finite");
        }
        Ok(())
    }

    fn header(&self) -> [u32; 3] {
        let flags = [!self.normals.is_empty(), !self.uvs.is_empty(), !self.colours.is_empty(), self.two_sided];
        let flags = flags.into_iter().zip(0..).map(|(on, bit)| u32::from(on) << bit).sum();
        [self.positions.len() as u32, self.triangles.len() as u32, flags]
    }

    fn read(input: &mut &[u8]) -> Option<Self> {
        fn list<T: Pod>(input: &mut &[u8], count: u32) -> Option<Vec<T>> {
            let bytes = input.split_off(..(count as usize).checked_mul(size_of::<T>())?)?;
            Some(bytes.chunks_exact(size_of::<T>()).map(bytemuck::pod_read_unaligned).collect())
        }
        let [vertices, triangles, flags @ ..16] = list::<[u32; 3]>(input, 1)?[0] else { return None };
        let count_if = |bit: u32| vertices * (flags >> bit & 1);
        Some(Self {
            positions: list(input, vertices)?,
            normals: list(input, count_if(0))?,
            uvs: list(input, count_if(1))?,
            colours: list(input, count_if(2))?,
            triangles: list(input, triangles)?,
            two_sided: flags & 8 != 0,
        })
    }
}

/// Gives `use_pieces` the bytes of a mesh, without joining them.
fn with_pieces<T>(parts: &[MeshPart], use_pieces: impl FnOnce(&[&[u8]]) -> T) -> T {
    let (headers, mut pieces): (Vec<_>, Vec<&[u8]>) =
        (parts.iter().map(MeshPart::header).collect(), vec![MeshAsset::MAGIC]);
    for (MeshPart { positions, normals, uvs, colours, triangles, .. }, header) in parts.iter().zip(&headers) {
        pieces.extend([
            cast_slice(header),
            cast_slice(positions),
            cast_slice(normals),
            cast_slice(uvs),
            cast_slice(colours),
            cast_slice::<_, u8>(triangles),
        ]);
    }
    use_pieces(&pieces)
}

impl MeshAsset {
    pub(crate) const MAGIC: &[u8; 4] = b"BYM1";

    pub fn new(parts: Vec<MeshPart>) -> Outcome<Self> {
        parts.iter().try_for_each(MeshPart::check)?;
        let triangles = parts.iter().map(|part| part.triangles.len()).sum();
        if !(1..=MAX_IMPORT_TRIANGLES).contains(&triangles) {
            refuse!("a mesh has from 1 to 5,000,000 triangles");
        }
        let points = parts.iter().flat_map(|part| &part.positions).map(|point| Vec3::from(*point));
        let bounds = points.fold([Vec3::INFINITY, Vec3::NEG_INFINITY], |[low, high], it| [low.min(it), high.max(it)]);
        let (hash, size) =
            with_pieces(&parts, |pieces| (AssetHash::of(pieces), pieces.iter().map(|it| it.len()).sum()));
        Ok(Self(Arc::new(Contents { hash, size, parts, triangles, bounds: bounds.map(|corner| corner.as_dvec3()) })))
    }

    pub(crate) fn from_bytes(bytes: &[u8]) -> Outcome<Self> {
        let (mut input, mut parts) = (&bytes[Self::MAGIC.len()..], Vec::new());
        while !input.is_empty() {
            let part = MeshPart::read(&mut input).ok_or_else(|| Refusal("the mesh is cut short or damaged".into()))?;
            part.check()?;
            parts.push(part);
        }
        Self::new(parts)
    }

    pub(crate) fn to_bytes(&self) -> Vec<u8> {
        with_pieces(self.parts(), |pieces| pieces.concat())
    }

    pub(crate) fn size(&self) -> usize {
        self.0.size
    }

    pub fn hash(&self) -> AssetHash {
        self.0.hash
    }

    pub fn parts(&self) -> &[MeshPart] {
        &self.0.parts
    }

    pub fn triangle_count(&self) -> usize {
        self.0.triangles
    }

    /// The lowest corner and the highest.
    pub fn bounds(&self) -> [DVec3; 2] {
        self.0.bounds
    }
}

impl PartialEq for MeshAsset {
    fn eq(&self, other: &Self) -> bool {
        self.hash() == other.hash()
    }
}

impl fmt::Debug for MeshAsset {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "Mesh({})", self.hash())
    }
}
