//! Solids that have faces of their own, beyond the six sides.

use blockyard_editor::{paint_selection, set_face_material};
use blockyard_formats::{read_level, read_link, write_level, write_link};
use blockyard_level::property::Value;
use blockyard_level::{EntityId, FaceId};
use glam::DVec3;

use crate::bench::{Bench, material};

/// Its flats are 2 m from its axis, at every 45° from +Z.
const TOWER: &str = r#"{"id": 1, "translation": [0, 2, 0], "cylinder": {"size": [4, 4, 4], "sides": 8}}"#;
/// A 2 m cube less its corner at +X, +Y, +Z.
const BRUSH: &str = r#"{"id": 1, "translation": [0, 1, 0], "convex": {"size": [2, 2, 2], "points": [
    [0, 0, 0], [2, 0, 0], [0, 2, 0], [0, 0, 2], [2, 2, 0], [2, 0, 2], [0, 2, 2], [1, 2, 2], [2, 1, 2], [2, 2, 1]]}}"#;
const ON_THE_DIAGONAL: [f64; 3] = [1.3, 0.6, 1.5];

/// Clicks a face of an unselected solid, and paints it.
fn paint_at(bench: &mut Bench, place: [f64; 3]) {
    bench.pick(&[]).click(place);
    let face = bench.selection().face();
    assert!(face.is_some_and(|face| face.id.own_index().is_some()), "{face:?}");
    paint_selection(bench, face, Some(material(5))).unwrap();
}

/// Which way each painted face of a solid looks in the world, found by rays from all around it.
fn painted(bench: &Bench, id: u64) -> Vec<[f64; 3]> {
    let (body, mut found) = (bench.body(id), Vec::new());
    for step in 0..4000 {
        let (height, turn) = (1.0 - (f64::from(step) + 0.5) / 2000.0, f64::from(step) * 2.399_963);
        let across = (1.0 - height * height).sqrt();
        let out = DVec3::new(across * turn.sin(), height, across * turn.cos());
        let ray = blockyard_geometry::Ray { origin: body.pose.translation + out * 20.0, direction: -out };
        let hit = bench.scene().cast(ray, |other, _| other == EntityId(id));
        let hit = hit.filter(|hit| bench.solid(id).paint.on(Some(hit.face)) == Some(material(5)));
        found.extend(hit.map(|hit| ((hit.normal * 100.0).round() / 100.0 + 0.0).to_array()));
    }
    found.sort_by(|a, b| a.partial_cmp(b).unwrap());
    found.dedup();
    found
}

#[test]
fn one_flat_of_a_cylinder_is_selected_and_painted_and_outlasts_a_file_a_link_and_undo() {
    let mut bench = Bench::new(TOWER);
    let before = bench.file();
    paint_at(&mut bench, ON_THE_DIAGONAL);
    assert_eq!(painted(&bench, 1), [[0.71, 0.0, 0.71]]);
    assert!(bench.file().contains(r#""face_materials": {"7": 5}"#));
    assert_eq!(write_level(&read_level(bench.file().as_bytes()).unwrap()), bench.file());
    assert_eq!(write_level(&read_link(&write_link("", bench.level(), None).unwrap()).unwrap().level), bench.file());
    assert_eq!(bench.keys("Ctrl+Z").file(), before);
}

#[test]
fn the_slanted_face_of_a_brush_is_painted_apart_from_the_side_that_it_leans_to() {
    let mut bench = Bench::new(BRUSH);
    paint_at(&mut bench, [0.6, 1.7, 0.7]);
    assert_eq!(painted(&bench, 1), [[0.58; 3]]);
}

#[test]
fn a_painted_face_stays_where_it_is_under_a_cut_a_resize_and_more_sides() {
    let door = r#"{"id": 2, "translation": [0, 3.5, 0], "block": {"size": [9, 0.5, 1]}, "cutter": true}"#;
    let mut bench = Bench::new(&format!("{TOWER}, {door}"));
    paint_at(&mut bench, ON_THE_DIAGONAL);
    bench.set(1, "size.y", Value::Number(5.0)).unwrap();
    assert_eq!(painted(&bench, 1), [[0.71, 0.0, 0.71]]);
    bench.set(1, "cylinder.sides", Value::Number(24.0)).unwrap();
    assert_eq!(painted(&bench, 1), [[0.5, 0.0, 0.87], [0.71, 0.0, 0.71], [0.87, 0.0, 0.5]]);
    bench.set(1, "cylinder.sides", Value::Number(8.0)).unwrap();
    assert_eq!(painted(&bench, 1), [[0.71, 0.0, 0.71]]);
}

#[test]
fn a_mirrored_solid_has_its_paint_on_the_mirrored_face() {
    let odd = TOWER.replace("\"sides\": 8", "\"sides\": 7");
    for (solid, place) in [(TOWER, ON_THE_DIAGONAL), (&odd, ON_THE_DIAGONAL), (BRUSH, [0.6, 1.7, 0.7])] {
        for (axis, action) in ["edit.mirror_x", "edit.mirror_y", "edit.mirror_z"].into_iter().enumerate() {
            let mut bench = Bench::new(solid);
            paint_at(&mut bench, place);
            let mut expected = painted(&bench, 1);
            expected[0][axis] = 0.0 - expected[0][axis];
            let mirrored = bench.pick(&[1]).act(action).selected()[0];
            assert_eq!(painted(&bench, mirrored), expected, "{action} of {solid}");
        }
    }
}

#[test]
fn a_face_that_a_solid_lacks_cannot_be_painted_or_stay_selected() {
    let mut bench = Bench::new(TOWER);
    let refusal = set_face_material(&mut bench, EntityId(1), FaceId(14), Some(material(5))).unwrap_err();
    assert!(refusal.0.contains("no face 14"), "{refusal}");
    bench.look([-9.0, 4.0, 9.0], [0.0; 3]);
    bench.click([-1.3, 0.6, 1.5]);
    assert_eq!(bench.selection().face().map(|face| face.id), Some(FaceId(13)));
    bench.set(1, "cylinder.sides", Value::Number(4.0)).unwrap();
    assert_eq!((bench.selected(), bench.selection().face()), (vec![1], None));
}
