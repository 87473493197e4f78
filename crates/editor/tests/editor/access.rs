use blockyard_editor::{Access, Button, Input, Modifiers, actions};
use blockyard_editor::{appearance, restore};
use blockyard_level::EntityId;
use glam::DVec2;

use crate::bench::*;

/// A building of two storeys, of which only the lower has a zone, and a shed with no tiers.
const SITE: &str = r#"{"id": 1, "group": {"kind": "building"}}, {"id": 2, "parent": 1, "group": {"kind": "storey"}},
{"id": 3, "parent": 2, "group": {"kind": "zone"}},
{"id": 4, "parent": 3, "translation": [0, 1, 0], "block": {"size": [2, 2, 2]}, "locked": true},
{"id": 5, "parent": 3, "group": {}}, {"id": 6, "parent": 5, "translation": [3, 1, 0], "block": {"size": [2, 2, 2]}},
{"id": 7, "parent": 1, "group": {"kind": "storey"}}, {"id": 8, "parent": 7, "translation": [0, 3, 0], "block": {"size": [2, 2, 2]}},
{"id": 9, "translation": [-4, 1, 0], "block": {"size": [2, 2, 2]}}"#;
const LOWER: [f64; 3] = [0.0, 1.0, 1.0];
const GROUPED: [f64; 3] = [3.0, 1.0, 1.0];
const UPPER: [f64; 3] = [0.0, 3.0, 1.0];
const SHED: [f64; 3] = [-4.0, 1.0, 1.0];

fn site(access: Access) -> Bench {
    let mut bench = Bench::new(SITE);
    bench.look([0.0, 3.0, 16.0], [0.0, 2.0, 0.0]);
    bench.set_access(access);
    bench
}

fn after(bench: &mut Bench, held: Modifiers, place: [f64; 3]) -> Vec<u64> {
    bench.hold(held).click(place);
    bench.hold(Modifiers::NONE).selected()
}

#[test]
fn the_viewer_goes_down_one_tier_a_click_and_steps_back_from_outside() {
    let bench = &mut site(Access::Viewing);
    assert_eq!([LOWER; 5].map(|place| after(bench, Modifiers::NONE, place)), [[1], [2], [3], [4], [4]]);
    assert_eq!(after(bench, Modifiers::CTRL, GROUPED), [4, 5]);
    assert_eq!(after(bench, Modifiers::SHIFT, LOWER), [5]);
    assert_eq!(after(bench, Modifiers::SHIFT, SHED), [5]);
    assert_eq!(
        [SHED; 5].map(|place| after(bench, Modifiers::NONE, place)),
        [vec![3], vec![2], vec![1], vec![], vec![9]]
    );
    assert_eq!([UPPER; 3].map(|place| after(bench, Modifiers::NONE, place)), [[1], [7], [8]]);
    assert_eq!(after(bench, Modifiers::CTRL, UPPER), [7]);
    assert_eq!(bench.keys("Escape").selected(), [1]);
}

#[test]
fn the_viewer_takes_off_the_storeys_above_the_chosen_one() {
    let mut bench = site(Access::Viewing);
    let shown = |bench: &mut Bench| [4, 8].map(|id| appearance(bench, EntityId(id)).is_some());
    assert_eq!(shown(bench.pick(&[7])), [true, true]);
    assert_eq!(shown(bench.pick(&[3])), [true, false]);
    bench.set_access(Access::Editing);
    assert_eq!(shown(&mut bench), [true, true]);
}

#[test]
fn no_action_or_drag_changes_a_level_that_is_read_only() {
    for access in [Access::Following, Access::Viewing] {
        let mut bench = site(access);
        let before = bench.file();
        for action in actions::all() {
            _ = bench.pick(&[9]).run(action.id);
            _ = bench.run("play.stop");
            bench.look([0.0, 3.0, 16.0], [0.0, 2.0, 0.0]);
            for (button, held) in [(Button::Left, Modifiers::NONE), (Button::Right, Modifiers::CTRL)] {
                bench.hold(held).press_with(button, SHED).handle(Input::Moved(DVec2::splat(90.0)));
                assert!(
                    bench.gesture().is_none_or(|it| it == "Marquee" || it == "Move Eye") && bench.file() == before,
                    "{}",
                    action.id
                );
                bench.release(DVec2::splat(90.0));
            }
        }
        assert!(bench.refusal("edit.delete").contains("Edit a Copy") && bench.undo_labels().is_empty());
    }
}

#[test]
fn restoring_is_one_undo_entry_and_no_id_is_given_twice_afterwards() {
    let mut bench = Bench::new(THREE);
    let (earlier, before) = (bench.level().clone(), bench.file());
    let edited = bench.pick(&[1]).act("edit.delete").act("material.new").act("create.block").file();
    restore(&mut bench, &earlier).unwrap();
    assert_eq!((bench.file(), bench.undo_labels().len()), (before, 4));
    assert_eq!(bench.keys("Ctrl+Z").file(), edited);
    assert_eq!(bench.keys("Ctrl+Y").act("create.block").selected(), [5]);
}

#[test]
fn catching_up_keeps_the_selection_and_announces_no_edit() {
    let (mut first, mut second) = (Bench::new(THREE), Bench::new(THREE));
    first.pick(&[1]).act("edit.delete").pick(&[2]).act("nudge.up");
    second.pick(&[1, 2]).set_access(Access::Following);
    second.catch_up(first.level()).unwrap();
    assert_eq!((second.file(), second.selected(), second.bounds(2)), (first.file(), vec![2], first.bounds(2)));
    assert!(!second.take_events().iter().any(|event| matches!(event, blockyard_editor::Event::Changed(_, origin) if *origin != blockyard_editor::Origin::OtherTab)));
}

#[test]
fn restoring_keeps_the_members_that_still_exist_selected() {
    let mut bench = Bench::new(THREE);
    let earlier = bench.level().clone();
    restore(bench.act("create.block").pick(&[1, 4]), &earlier).unwrap();
    assert_eq!(bench.selected(), [1]);
}
