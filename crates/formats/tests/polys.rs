//! Polys in files.

use blockyard_formats::{read_level, write_level};
use proptest::prelude::*;
use serde_json::{Value, json};

fn file(vertices: Value, faces: Value) -> String {
    let entity = json!({"id": 7, "name": "Rock", "poly": {"vertices": vertices, "faces": faces}});
    json!({"format": "blockyard", "version": 2, "entities": [entity]}).to_string()
}

fn tetrahedron(at: f64, size: f64) -> Vec<[f64; 3]> {
    [[0.0, 0.0, 0.0], [size, 0.0, 0.0], [0.0, size, 0.0], [0.0, 0.0, size]]
        .map(|corner| corner.map(|part| part + at))
        .into()
}

const FACES: [[usize; 3]; 4] = [[0, 2, 1], [0, 1, 3], [0, 3, 2], [1, 2, 3]];

/// Two tetrahedra, of which the second may be a hollow.
fn pair(at: f64, size: f64, is_hollow: bool) -> String {
    let second = FACES.map(|[a, b, c]| if is_hollow { [a, c, b] } else { [a, b, c] }.map(|vertex| vertex + 4));
    file(json!([tetrahedron(0.0, 4.0), tetrahedron(at, size)].concat()), json!([FACES, second].concat()))
}

#[test]
fn a_poly_that_is_no_solid_is_refused_with_its_entity_and_the_cause() {
    let (corners, one) = (json!(tetrahedron(0.0, 1.0)), |faces: Value| file(json!(tetrahedron(0.0, 1.0)), faces));
    let bow_tie = json!([[0, 0, 0], [2, 0, 2], [2, 0, 0], [0, 0, 1], [1, 1, 1]]);
    let cases = [
        (one(json!(FACES[1..])), "the poly is open: its edge from ("),
        (one(json!(FACES.map(|[a, b, c]| [a, c, b]))), "the poly is inside out"),
        (one(json!([[0, 1, 2], [0, 1, 3], [0, 3, 2], [1, 2, 3]])), "partly inside out: its faces 0 and 1"),
        (one(json!([[0, 2, 1], [0, 1, 9]])), "face 1 names a vertex that it does not have"),
        (one(json!([[0, 2, 1], [0, 1]])), "face 1 has no area"),
        (one(json!([[0, 2, 1], [0, 1, 2]])), "crosses itself"),
        (one(json!([[0, 2, -1]])), "poly.faces[0][2]"),
        (one(json!([])), "at least 4 faces"),
        (file(corners, json!(vec![[0, 1, 2]; 100_001])), "at most 100,000 faces"),
        (file(json!(tetrahedron(0.0, 1e300)), json!(FACES)), "within 1,000 km"),
        (file(json!([[0, 0, 0], [1, 0, 0], [0, 1, 0], [1, 1, 0]]), json!(FACES)), "crosses itself"),
        (file(bow_tie, json!([[0, 1, 2, 3], [1, 0, 4], [2, 1, 4], [3, 2, 4], [0, 3, 4]])), "crosses itself"),
        (pair(1.0, 4.0, false), "crosses itself: its faces 3 and"),
        (pair(0.5, 1.0, false), "one part of it is inside another"),
        (pair(9.0, 1.0, true), "the poly is inside out"),
        (pair(0.0, -1.0, true), "pinched: two parts of its surface meet at (0, 0, 0)"),
    ];
    for (text, cause) in cases {
        let refusal = read_level(text.as_bytes()).unwrap_err().to_string();
        assert!(refusal.contains(cause) && refusal.contains("ntity 7"), "{refusal} should say {cause}");
    }
}

#[test]
fn a_poly_may_have_several_parts_and_hollows() {
    assert!(
        read_level(pair(9.0, 1.0, false).as_bytes()).is_ok() && read_level(pair(0.5, 1.0, true).as_bytes()).is_ok()
    );
}

#[test]
fn repeated_and_unused_vertices_read_as_a_clean_file_does() {
    let corners = tetrahedron(0.0, 1.0);
    let loose = FACES
        .iter()
        .enumerate()
        .map(|(index, face)| face.iter().chain(&face[..1]).map(move |vertex| vertex + 4 * usize::from(index > 1)));
    let untidy = file(
        json!([&corners[..], &corners[..], &[[9.0; 3]]].concat()),
        json!(Vec::from_iter(loose.map(Vec::from_iter))),
    );
    let [untidy, clean] =
        [untidy, file(json!(corners), json!(FACES))].map(|text| write_level(&read_level(text.as_bytes()).unwrap()));
    assert_eq!(untidy, clean);
}

#[test]
fn a_poly_that_would_take_too_long_to_check_is_refused() {
    const SIDES: usize = 20_000;
    let rim = (0..SIDES)
        .map(|side| (side as f64 / SIDES as f64 * std::f64::consts::TAU).sin_cos())
        .map(|(x, z)| [99.0 * x, 0.0, 99.0 * z]);
    let faces = (0..SIDES).flat_map(|side| [[side, (side + 1) % SIDES, SIDES], [(side + 1) % SIDES, side, SIDES + 1]]);
    let text =
        file(json!(Vec::from_iter(rim.chain([[0.0, 9.0, 0.0], [0.0, -9.0, 0.0]]))), json!(Vec::from_iter(faces)));
    assert!(read_level(text.as_bytes()).unwrap_err().to_string().contains("too many long, thin faces"));
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 2000, rng_seed: proptest::test_runner::RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    /// Corners on a small grid meet in every way that rounding could get wrong.
    #[test]
    fn a_cube_with_corners_anywhere_is_refused_or_is_a_solid(moves in prop::collection::vec((0..8_usize, prop::array::uniform3(-1..4_i8)), 1..4)) {
        let mut corners: [[i8; 3]; 8] = std::array::from_fn(|bits| [0, 1, 2].map(|axis| 2 * (bits >> axis & 1) as i8));
        moves.into_iter().for_each(|(corner, place)| corners[corner] = place);
        let faces = json!([[1, 3, 7, 5], [0, 4, 6, 2], [2, 6, 7, 3], [0, 1, 5, 4], [4, 5, 7, 6], [0, 2, 3, 1]]);
        if let Ok(level) = read_level(file(json!(corners), faces).as_bytes()) {
            let text = write_level(&level);
            prop_assert_eq!(&write_level(&read_level(text.as_bytes()).unwrap()), &text);
            prop_assert!(blockyard_geometry::Scene::new(&level).bodies().all(|(_, body)| body.volume() > 0.1));
        }
    }
}
