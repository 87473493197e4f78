use std::collections::HashMap;

use blockyard_geometry::{Detail, Patch, Thinning};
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

/// The triangles of a thinned terrain, and how far it says that they may be off.
fn thinned(terrain: &blockyard_level::Terrain, most_vertices: usize) -> (Vec<[DVec3; 3]>, f64) {
    let own = terrain.clone();
    let task =
        blockyard_level::Task::new(async move |progress| Ok(Thinning::new(&own, most_vertices, &progress).await));
    let thinning = task.finish().unwrap();
    let parts = Patch::tiles(terrain).map(|tile| thinning.mesh(terrain, tile));
    (
        parts.flat_map(|part| Vec::from_iter(part.triangles.iter().map(|it| part.corners(*it)))).collect(),
        thinning.error(terrain),
    )
}

#[test]
fn thinned_terrain_has_no_crack_and_is_exact_unless_it_has_to_fit() {
    let hill = |x: usize, z: usize| {
        32_768 + (3000.0 - (x as f64 - 120.0).hypot(z as f64 - 40.0).powi(2) * 3.0).max(0.0) as u16
    };
    let heights = blockyard_level::Heightfield::from_fn([301, 140], hill).unwrap();
    let terrain = blockyard_level::Terrain::new(DVec3::new(300.0, 64.0, 139.0), heights);
    for (most_vertices, most_triangles, is_exact) in [(usize::MAX, 10_000, true), (1000, 2000, false)] {
        let (triangles, error) = thinned(&terrain, most_vertices);
        assert!(triangles.len() < most_triangles && (error == 0.0) == is_exact, "{} within {error}", triangles.len());
        let sample = |point: DVec3| [(point.x + 150.0).round() as usize, (point.z + 69.5).round() as usize];
        let edges: std::collections::HashSet<_> = triangles
            .iter()
            .flat_map(|[a, b, c]| [[a, b], [b, c], [c, a]].map(|ends| ends.map(|end| sample(*end))))
            .collect();
        let is_rim = |[a, b]: [[usize; 2]; 2]| (a[0] == b[0] && a[0] % 300 == 0) || (a[1] == b[1] && a[1] % 139 == 0);
        assert!(edges.iter().all(|&[a, b]| edges.contains(&[b, a]) != is_rim([a, b])));
        assert_eq!(triangles.iter().map(|[a, b, c]| (b - a).cross(c - a).y / 2.0).sum::<f64>(), 300.0 * 139.0);
        for centre in triangles.iter().map(|corners| corners.iter().sum::<DVec3>() / 3.0) {
            let around =
                [-0.49, 0.49].map(|x| [-0.49, 0.49].map(|z| terrain.point(sample(centre + DVec3::new(x, 0.0, z))).y));
            let around = around.as_flattened();
            assert!(
                around.iter().any(|y| centre.y <= y + error + 1e-5)
                    && around.iter().any(|y| centre.y >= y - error - 1e-5)
            );
        }
    }
}
