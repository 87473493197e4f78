//! Terrain in the scene: its triangles, and the tiles that it is drawn and exported as.

use blockyard_level::{Heightfield, MeshPart, Terrain};
use glam::{DVec3, Vec3Swizzles as _};

use crate::Bounds;

/// The cells between two samples, in the terrain's own frame. Neighbouring patches share their edge.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Patch {
    pub first: [usize; 2],
    pub last: [usize; 2],
}

/// Every how many samples a tile takes one: inside it, and along its −X, +X, −Z and +Z edges.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Detail {
    pub stride: usize,
    pub edges: [usize; 4],
}

impl Patch {
    pub fn whole(terrain: &Terrain) -> Self {
        Self { first: [0; 2], last: terrain.last_sample() }
    }

    /// In rows along X.
    pub fn tiles(terrain: &Terrain) -> impl Iterator<Item = Self> + use<> {
        let end = terrain.last_sample();
        let starts = move |axis: usize| (0..end[axis]).step_by(Heightfield::CHUNK);
        let firsts = starts(1).flat_map(move |z| starts(0).map(move |x| [x, z]));
        firsts
            .map(move |first| Self { first, last: [0, 1].map(|axis| end[axis].min(first[axis] + Heightfield::CHUNK)) })
    }

    /// Their heights are those of the chunks that it touches.
    pub fn bounds(self, terrain: &Terrain) -> Bounds {
        let [low, high] = terrain.heights.range(self.first, self.last);
        Bounds { min: terrain.place(self.first, low), max: terrain.place(self.last, high) }
    }

    /// Normals come from the whole terrain, and an edge beside a coarser tile takes only that tile's samples, so tiles meet with no seam.
    pub fn mesh(self, terrain: &Terrain, detail: Detail) -> MeshPart {
        let Self { first, last } = self;
        let lines =
            [0, 1].map(|axis| Vec::from_iter((first[axis]..last[axis]).step_by(detail.stride).chain([last[axis]])));
        let (mut part, width) = (MeshPart::default(), lines[0].len() as u32);
        for own in lines[1].iter().flat_map(|z| lines[0].iter().map(|x| [*x, *z])) {
            let sample = [0, 1].map(|axis| {
                let across = 1 - axis;
                let edge =
                    [first, last].iter().position(|end| end[across] == own[across]).filter(|_| own[axis] != last[axis]);
                edge.map_or(own[axis], |end| own[axis] - own[axis] % detail.edges[2 * across + end])
            });
            add_vertex(&mut part, terrain, sample);
        }
        for at in (0..lines[1].len() as u32 - 1).flat_map(|row| (0..width - 1).map(move |column| row * width + column))
        {
            part.triangles.extend(cell([at, at + 1, at + width, at + width + 1]));
        }
        part
    }

    /// Visits the triangles in boxes that pass `wanted`.
    pub(crate) fn search(
        self,
        terrain: &Terrain,
        wanted: &impl Fn(Bounds) -> bool,
        visit: &mut impl FnMut([DVec3; 3]),
    ) {
        if !wanted(self.bounds(terrain).grown(1e-9)) {
            return;
        }
        match self.halves() {
            Some(halves) => halves.into_iter().for_each(|half| half.search(terrain, wanted, visit)),
            None => cell(self.corners().map(|it| terrain.point(it))).into_iter().for_each(visit),
        }
    }

    /// In rows.
    pub(crate) fn corners(self) -> [[usize; 2]; 4] {
        let Self { first, last } = self;
        [first, [last[0], first[1]], [first[0], last[1]], last]
    }

    /// Across its longer side. `None` for a single cell.
    pub(crate) fn halves(self) -> Option<[Self; 2]> {
        let Self { first, last } = self;
        let axis = usize::from(last[1] - first[1] > last[0] - first[0]);
        let (mut low, mut high) = (self, self);
        (low.last[axis], high.first[axis]) = [first[axis].midpoint(last[axis]); 2].into();
        (last[axis] - first[axis] > 1).then_some([low, high])
    }
}

pub(crate) fn add_vertex(part: &mut MeshPart, terrain: &Terrain, sample: [usize; 2]) -> u32 {
    let point = terrain.point(sample);
    part.positions.push(point.as_vec3().into());
    part.normals.push(normal(terrain, sample).as_vec3().into());
    part.uvs.push(point.xz().as_vec2().into());
    part.positions.len() as u32 - 1
}

/// From its corners in rows. Only this diagonal keeps a tile's corner from folding when both its edges are coarser.
pub(crate) fn cell<T: Copy>([first, beside, below, last]: [T; 4]) -> [[T; 3]; 2] {
    [[first, last, beside], [first, below, last]]
}

fn normal(terrain: &Terrain, sample: [usize; 2]) -> DVec3 {
    let [along_x, along_z] = [0, 1].map(|axis| {
        let (mut before, mut after) = (sample, sample);
        (before[axis], after[axis]) =
            (sample[axis].saturating_sub(1), terrain.last_sample()[axis].min(sample[axis] + 1));
        terrain.point(after) - terrain.point(before)
    });
    along_z.cross(along_x).normalize_or(DVec3::Y)
}
