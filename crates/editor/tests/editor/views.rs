//! Two and four views, with one selection and one gesture among them.

use blockyard_geometry::Shading;

use crate::bench::*;

#[test]
fn a_second_storey_is_traced_in_a_plan_beside_the_perspective_view_with_no_height_typed() {
    let mut bench = Bench::new(HOUSE);
    bench.keys("Shift+2 R").move_to(InView(1, [-3.9, 0.0, -1.0])).keys("Shift+E");
    bench.drag(InView(1, [-4.04, 0.0, -2.95]), InView(1, [3.96, 0.0, 3.06]));
    assert!(bench.overlays().iter().all(|marks| !marks.is_empty()), "both views show the gesture");
    bench.click(InView(1, [3.96, 0.0, 3.06]));
    assert_eq!(bench.bounds(5), [[-4.0, 3.5, -3.0], [4.0, 7.0, 3.0]]);
}

#[test]
fn a_footprint_in_the_plan_takes_its_height_from_another_view() {
    let mut bench = Bench::new("");
    bench.keys("Shift+4 B").drag(InView(1, [0.0; 3]), InView(1, [3.0, 0.0, 2.0]));
    bench.move_to(InView(2, [3.0, 1.0, 2.0])).click(InView(2, [3.0, 4.0, 2.0]));
    assert_eq!(bench.bounds(1), [[0.0; 3], [3.0, 4.0, 2.0]]);
}

#[test]
fn each_view_has_its_own_camera_and_shading_and_a_drag_stays_in_the_one_that_it_began_in() {
    let mut bench = Bench::new(THREE);
    let before = bench.keys("Shift+4").panes();
    assert_eq!(Vec::from_iter(before.iter().map(|it| it.view.flat_axis())), [None, Some(1), Some(2), Some(0)]);
    bench.click(InView(2, RIGHT));
    bench.drag(InView(2, RIGHT), InView(2, [3.5, 14.5, 1.0]));
    assert_eq!((bench.selected(), bench.position(3), bench.used_pane()), (vec![3], [4.0, 15.0, 0.0], 2));
    let after = bench.move_to(InView(1, MIDDLE)).keys("Z F").panes();
    assert_eq!(Vec::from_iter((0..4).filter(|index| before[*index] != after[*index])), [1]);
    assert_eq!(bench.keys("Shift+1").panes()[0].shading, Shading::Wireframe, "the last used is the one that stays");
}

#[test]
fn from_indoors_a_plan_takes_in_the_room() {
    let mut bench = Bench::new(HOUSE);
    bench.look([3.0, 1.5, 2.0], [3.0, 1.5, 1.0]);
    let [low, high] = [[-4.0, 0.0, -3.0], [4.0, 0.0, 3.0]].map(|corner| corner.on(bench.keys("7")));
    assert!(low.min_element() > 0.0 && high.cmplt(SIZE).all() && high.x - low.x > SIZE.x / 3.0);
}
