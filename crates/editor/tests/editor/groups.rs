use blockyard_editor::{Modifiers, Phase};
use blockyard_editor::{appearance, leave_groups_to};
use blockyard_level::EntityId;
use blockyard_level::property::Value;

use crate::bench::*;

/// A building with a storey of two blocks, one of them in a zone, a block outside, and a marker.
const SITE: &str = r#"
    {"id": 10, "group": {"kind": "building"}},
    {"id": 11, "parent": 10, "group": {"kind": "storey"}},
    {"id": 12, "parent": 11, "group": {"kind": "zone"}},
    {"id": 1, "parent": 12, "translation": [-4, 1, 0], "block": {"size": [2, 2, 2]}},
    {"id": 2, "parent": 11, "translation": [0, 1, 0], "block": {"size": [2, 2, 2]}},
    {"id": 3, "translation": [4, 1, 0], "block": {"size": [2, 2, 2]}},
    {"id": 4, "translation": [0, 0, 5], "player_start": {}}"#;

fn open_groups(bench: &Bench) -> Vec<u64> {
    bench.open_groups().iter().map(|id| id.0).collect()
}

#[test]
fn grouping_and_ungrouping_keep_world_poses_and_places() {
    let mut bench = Bench::new(THREE);
    let before = bench.file();
    bench.pick(&[2, 1]).keys("Ctrl+G");
    assert_eq!((bench.order(), bench.selected(), bench.position(1)), (vec![4, 1, 2, 3], vec![4], [-4.0, 1.0, 0.0]));
    assert!(appearance(&bench, EntityId(1)).unwrap().selected);
    bench.keys("Ctrl+Shift+G");
    assert_eq!((bench.file(), bench.selected(), bench.undo_labels()), (before, vec![1, 2], vec!["Group", "Ungroup"]));
}

#[test]
fn a_click_takes_the_outermost_closed_group_and_each_double_click_opens_one() {
    let mut bench = Bench::new(THREE);
    bench.pick(&[1]).keys("Ctrl+G").pick(&[4, 2]).keys("Ctrl+G").click(LEFT);
    assert_eq!((bench.selected(), bench.selection().face()), (vec![5], None));
    bench.double_click(LEFT);
    assert_eq!((bench.selected(), open_groups(&bench)), (vec![4], vec![5]));
    assert_eq!([2, 3].map(|id| appearance(&bench, EntityId(id)).unwrap().in_open_group), [true, false]);
    assert_eq!(bench.keys("Ctrl+A").selected(), [4, 2]);
    bench.double_click(LEFT);
    assert_eq!((bench.selected(), open_groups(&bench)), (vec![1], vec![5, 4]));
    assert_eq!(bench.act("create.block").entity(6).parent, Some(EntityId(4)));
    leave_groups_to(&mut bench, 1).unwrap();
    assert_eq!((bench.selected(), open_groups(&bench)), (vec![4], vec![5]));
    bench.click(RIGHT);
    assert_eq!((bench.selected(), open_groups(&bench)), (vec![3], vec![]));
}

#[test]
fn a_closed_group_is_one_box_to_the_marquee() {
    let mut bench = Bench::new(THREE);
    bench.pick(&[1, 3]).keys("Ctrl+G Escape 7");
    bench.drag([-6.0, 0.0, -3.0], [2.0, 0.0, 3.0]);
    assert_eq!(bench.selected(), [2]);
    bench.drag([2.5, 0.0, -3.0], [1.5, 0.0, 3.0]);
    assert_eq!(bench.selected(), [4], "it crosses only the gap inside the group");
}

#[test]
fn tiers_nest_in_order_and_do_not_catch_clicks() {
    let mut bench = Bench::new(SITE);
    let refusal = bench.set(12, "group.kind", Value::Text("building".into())).unwrap_err().0;
    assert!(refusal.contains("a Building cannot be inside a Storey"), "{refusal}");
    bench.click(LEFT);
    assert_eq!(bench.selected(), [1]);
}

#[test]
fn the_phase_narrows_select_all_and_the_marquee() {
    let mut bench = Bench::new(SITE);
    for (phase, expected) in [
        ("phase.all", &[1, 2, 3, 4][..]),
        ("phase.land", &[10]),
        ("phase.structure", &[1, 2, 3]),
        ("phase.zones", &[12]),
        ("phase.furnish", &[4]),
    ] {
        assert_eq!(bench.act(phase).keys("Ctrl+A").selected(), expected, "{phase}");
        bench.keys("Escape").drag(SKY, SIZE);
        assert_eq!(bench.selected(), expected, "{phase}");
    }
    assert!(bench.refusal("tool.draw").contains("Structure"));
}

#[test]
fn clicking_something_of_another_phase_switches_to_it_and_a_double_click_enters_the_storey() {
    let mut bench = Bench::new(SITE);
    bench.act("phase.land").click(MIDDLE);
    assert_eq!((bench.selected(), bench.phase()), (vec![10], Phase::Land));
    bench.double_click(MIDDLE);
    assert_eq!((bench.selected(), bench.phase(), open_groups(&bench)), (vec![2], Phase::Structure, vec![10, 11]));
    bench.hold(Modifiers::SHIFT).click([0.0, 1.0, 5.0]);
    assert_eq!(bench.phase(), Phase::Furnish);
}

#[test]
fn isolate_shows_the_selection_or_a_storey_alone_without_editing_the_level() {
    let mut bench = Bench::new(SITE);
    let shown = |bench: &Bench| {
        Vec::from_iter(bench.order().into_iter().filter(|id| appearance(bench, EntityId(*id)).is_some()))
    };
    assert_eq!(shown(bench.pick(&[2]).act("view.isolate_storey")), [1, 2]);
    assert_eq!(shown(bench.keys("/").pick(&[3]).keys("/")), [3]);
    assert_eq!((bench.keys("Ctrl+A").selected(), bench.history().done()), (vec![3], 0));
    assert_eq!(shown(bench.keys("Ctrl+D")), [3, 13]);
}

#[test]
fn a_zone_catches_clicks_only_while_the_zones_layer_is_on() {
    let mut bench = Bench::new(SITE);
    for expected in [12, 1] {
        bench.act("phase.zones").click(LEFT);
        assert_eq!((bench.selected(), bench.phase()), (vec![expected], Phase::Structure));
    }
}

#[test]
fn invert_takes_what_was_not_selected_within_the_phase() {
    let mut bench = Bench::new(SITE);
    assert_eq!(bench.pick(&[1]).keys("Ctrl+I").selected(), [2, 3, 4]);
    assert_eq!(bench.act("phase.structure").pick(&[1]).keys("Ctrl+I").selected(), [2, 3]);
}

#[test]
fn isolate_storey_is_refused_by_name_for_a_member_outside_that_storey() {
    let mut bench = Bench::new(SITE);
    assert!(bench.pick(&[3, 2]).refusal("view.isolate_storey").contains("Block 3"));
}

#[test]
fn a_click_in_the_outliner_switches_to_the_phase_of_its_row() {
    let (mut bench, mut outline) = (Bench::new(SITE), blockyard_editor::Outline::default());
    outline
        .click(bench.act("phase.structure"), blockyard_level::EntityId(4), blockyard_editor::Modifiers::NONE)
        .unwrap();
    assert_eq!(bench.phase(), Phase::Furnish);
}
