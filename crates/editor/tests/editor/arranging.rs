use blockyard_level::EntityId;
use blockyard_level::property::Value;
use glam::DVec3;

use crate::bench::*;

fn place(bench: &mut Bench, id: u64, position: [f64; 3]) {
    bench.set(id, "translation", Value::Numbers(position.into())).unwrap();
}

#[test]
fn duplicate_copies_whole_subtrees_whose_parents_point_inside_the_copy() {
    let mut bench =
        Bench::new(r#"{"id": 1}, {"id": 2, "parent": 1, "name": "Arm"}, {"id": 3, "parent": 2, "name": "Hand"}"#);
    assert_eq!(bench.pick(&[2]).keys("Ctrl+D").selected(), [4]);
    assert_eq!([4, 5].map(|id| bench.entity(id).parent.unwrap().0), [1, 4]);
    assert_eq!(bench.entity(5).name, "Hand");
}

#[test]
fn repeat_does_the_duplicate_and_every_move_since_again_also_after_an_undo() {
    let mut bench = Bench::new(THREE);
    bench.pick(&[2]).keys("Ctrl+D PageUp PageUp Right Shift+R Shift+R Ctrl+Z").pick(&[5]).keys("Shift+R");
    assert_eq!(bench.position(7), [0.75, 2.5, 0.0]);
}

#[test]
fn a_mirrored_copy_shares_a_face_and_mirrors_its_shape_and_children() {
    let mut bench = Bench::new(
        r#"{"id": 1, "rotation": [0, 0.6, 0, 0.8], "block": {"size": [2, 2, 4], "insets": [0.1, 0, 0.2, 0, 0.3, 0]}},
           {"id": 2, "parent": 1, "translation": [0.5, 2, 1], "rotation": [0, 0, 0.28, 0.96], "block": {"size": [1, 1, 1]}}"#,
    );
    bench.pick(&[1]).act("edit.mirror");
    let [original, copy] = [1, 3].map(|id| bench.level().world_pose(EntityId(id)));
    assert!(original.point(DVec3::X).abs_diff_eq(copy.point(DVec3::NEG_X), 1e-6));
    assert_eq!((bench.selected(), bench.block(3).insets), (vec![3], [0.0, 0.1, 0.2, 0.0, 0.3, 0.0]));
    let child = bench.entity(4).pose;
    assert_eq!((child.translation.to_array(), child.rotation.to_array()), ([-0.5, 2.0, 1.0], [0.0, 0.0, -0.28, 0.96]));
}

#[test]
fn align_drops_onto_the_surface_below_or_the_ground_and_keeps_a_stack() {
    let mut bench = Bench::new(THREE);
    place(&mut bench, 1, [1.5, 9.0, 0.0]);
    assert_eq!(bench.pick(&[1]).act("edit.align").position(1), [1.5, 3.0, 0.0]);
    place(&mut bench, 1, [2.0, 9.0, 0.0]);
    assert_eq!(
        bench.act("edit.align").position(1),
        [2.0, 1.0, 0.0],
        "blocks that only touch its sides are not below it"
    );
    place(&mut bench, 1, [0.0, 9.0, 0.0]);
    place(&mut bench, 2, [0.0, 4.0, 0.0]);
    bench.pick(&[1, 2]).act("edit.align");
    assert_eq!((bench.position(1), bench.position(2)), ([0.0, 3.0, 0.0], [0.0, 1.0, 0.0]));
}

#[test]
fn several_objects_line_up_and_space_evenly() {
    let mut bench = Bench::new(THREE);
    place(&mut bench, 2, [-2.0, 1.0, 5.0]);
    bench.set(3, "block.size.x", Value::Number(4.0)).unwrap();
    bench.pick(&[1, 2, 3]).act("align.max_z").act("align.space_x");
    assert_eq!([1, 2, 3].map(|id| bench.position(id)), [[-4.0, 1.0, 5.0], [-0.5, 1.0, 5.0], [4.0, 1.0, 5.0]]);
}

#[test]
fn snap_puts_the_lowest_corner_on_the_grid() {
    let mut bench = Bench::new(r#"{"id": 1, "translation": [0.62, 0.33, -0.1], "block": {"size": [1.1, 0.3, 1]}}"#);
    assert_eq!(bench.pick(&[1]).act("edit.snap").position(1), [0.55, 0.4, 0.0]);
}

#[test]
fn several_objects_mirror_against_the_side_of_their_bounds_and_the_copies_are_independent() {
    let mut bench = Bench::new(THREE);
    assert_eq!(bench.pick(&[2, 3]).act("edit.mirror").selected(), [4, 5]);
    assert_eq!([4, 5].map(|id| bench.position(id)), [[10.0, 1.0, 0.0], [6.0, 1.0, 0.0]]);
    bench.set(4, "block.bevel", Value::Number(0.1)).unwrap();
    assert_eq!((bench.block(2).bevel, bench.undo_labels()), (0.0, vec!["Mirror", "Set Bevel"]));
}
