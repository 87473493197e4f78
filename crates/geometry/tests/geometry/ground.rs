use std::collections::HashMap;

use blockyard_geometry::{Detail, Patch};
use blockyard_level::{Heightfield, Terrain};
use glam::DVec3;

#[test]
fn tiles_of_any_detail_meet_with_no_crack_no_fold_and_the_same_normals() {
    let heights = Heightfield::from_fn([200, 257], |x, z| ((x * x + 3 * z * x) % 4000) as u16).unwrap();
    let terrain = Terrain::new(DVec3::new(199.0, 64.0, 256.0), heights);
    for strides in [[1, 1, 1, 1], [1, 32, 32, 2], [8, 1, 2, 32], [32, 4, 16, 1]] {
        let (mut edges, mut normals, mut area) = (HashMap::new(), HashMap::new(), 0.0);
        for (index, tile) in Patch::tiles(&terrain).enumerate() {
            let shared = |axis: usize, end: usize| {
                if index >> axis & 1 != end { strides[index ^ 1 << axis] } else { 1 }.max(strides[index])
            };
            let part = tile.mesh(
                &terrain,
                Detail { stride: strides[index], edges: [shared(0, 0), shared(0, 1), shared(1, 0), shared(1, 1)] },
            );
            let key = |corner: u32| part.positions[corner as usize].map(f32::to_bits);
            for &triangle @ [a, b, c] in &part.triangles {
                let [first, second, third] = part.corners(triangle);
                let upward = (second - first).cross(third - first).y / 2.0;
                assert!(
                    upward >= 0.0
                        && *normals.entry(key(a)).or_insert(part.normals[a as usize]) == part.normals[a as usize]
                );
                area += upward;
                for (from, to) in [(a, b), (b, c), (c, a)] {
                    *edges.entry((key(from).min(key(to)), key(from).max(key(to)))).or_insert(0) +=
                        key(from).cmp(&key(to)) as i32;
                }
            }
        }
        let is_on_rim =
            |point: [u32; 3]| f32::from_bits(point[0]).abs() == 99.5 || f32::from_bits(point[2]).abs() == 128.0;
        assert!(edges.iter().all(|((from, to), sum)| *sum == 0 || (is_on_rim(*from) && is_on_rim(*to))), "{strides:?}");
        assert_eq!(area, 199.0 * 256.0);
    }
}
