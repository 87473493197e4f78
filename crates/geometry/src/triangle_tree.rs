//! Finds the triangles of a large mesh by where they are.

use blockyard_level::MeshAsset;
use glam::DVec3;

use crate::Bounds;

const FAN: usize = 16;

/// Triangles in the order of a space-filling curve, under boxes that each hold [`FAN`] of the level below.
#[derive(Debug)]
pub(crate) struct TriangleTree {
    /// Each is a part, and a triangle of it.
    order: Vec<[u32; 2]>,
    levels: Vec<Vec<Bounds>>,
}

impl TriangleTree {
    pub(crate) fn new(mesh: &MeshAsset) -> Self {
        let [low, high] = mesh.bounds();
        let to_cells = 1023.0 / (high - low).max_element().max(1e-30);
        let mut keyed = Vec::with_capacity(mesh.triangle_count());
        for (part, number) in mesh.parts().iter().zip(0..) {
            keyed.extend(part.triangles.iter().zip(0..).map(|(triangle, index)| {
                let cell = ((part.corners(*triangle).iter().sum::<DVec3>() / 3.0 - low) * to_cells).as_uvec3();
                (spread(cell.x) | spread(cell.y) << 1 | spread(cell.z) << 2, [number, index])
            }));
        }
        keyed.sort_unstable_by_key(|(key, _)| *key);
        let order: Vec<_> = keyed.into_iter().map(|(_, place)| place).collect();
        let leaves = order.chunks(FAN).filter_map(|run| Bounds::around(run.iter().flat_map(|it| corners(mesh, *it).0)));
        let above = |level: &Vec<Bounds>| {
            (level.len() > FAN)
                .then(|| level.chunks(FAN).filter_map(|run| run.iter().copied().reduce(Bounds::union)).collect())
        };
        Self { levels: std::iter::successors(Some(leaves.collect()), above).collect(), order }
    }

    /// Visits the triangles in boxes that pass `wanted`, with whether each is two-sided.
    pub(crate) fn search(
        &self,
        mesh: &MeshAsset,
        wanted: impl Fn(Bounds) -> bool,
        mut visit: impl FnMut([DVec3; 3], bool),
    ) {
        let mut pending = vec![(self.levels.len(), 0)];
        while let Some((height, index)) = pending.pop() {
            match height.checked_sub(1) {
                Some(below) => {
                    let children = self.levels[below].iter().enumerate().skip(index * FAN).take(FAN);
                    pending.extend(children.filter(|(_, bounds)| wanted(**bounds)).map(|(child, _)| (below, child)));
                }
                None => self
                    .order
                    .iter()
                    .skip(index * FAN)
                    .take(FAN)
                    .map(|it| corners(mesh, *it))
                    .for_each(|(points, two_sided)| visit(points, two_sided)),
            }
        }
    }
}

fn corners(mesh: &MeshAsset, [part, triangle]: [u32; 2]) -> ([DVec3; 3], bool) {
    let part = &mesh.parts()[part as usize];
    (part.corners(part.triangles[triangle as usize]), part.two_sided)
}

/// Puts two zero bits between each of ten.
fn spread(bits: u32) -> u32 {
    [(16, 0x0300_00FF), (8, 0x0300_F00F), (4, 0x030C_30C3), (2, 0x0924_9249)]
        .into_iter()
        .fold(bits, |bits, (shift, mask)| (bits | bits << shift) & mask)
}
