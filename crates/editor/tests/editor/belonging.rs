//! That what belongs together stays together.

use blockyard_editor::{RowDrop, actions, answer, drop_selection_at, paint_selection, select_between};
use blockyard_level::EntityId;
use blockyard_level::property::{Path, Subject as _, Value};
use glam::DVec2;
use proptest::prelude::*;

use crate::bench::*;

const SHED: &str = r#"{"id": 9, "name": "Shed", "translation": [30, 1, 0], "block": {"size": [2, 2, 2]}}"#;

fn house() -> Bench {
    Bench::new(&format!("{HOUSE}, {SHED}"))
}

#[test]
fn openings_are_part_of_their_wall_for_the_marquee_select_all_and_invert() {
    let mut bench = house();
    assert_eq!(bench.pick(&[1]).keys("Ctrl+I").selected(), [9]);
    assert_eq!(bench.pick(&[2]).keys("Ctrl+I").selected(), [9]);
    assert_eq!(bench.pick(&[2, 3]).keys("Ctrl+G Ctrl+A").selected(), [1, 9]);
    select_between(&mut bench, DVec2::ZERO, SIZE).unwrap();
    assert_eq!(bench.selected(), [1]);
    bench.double_click([0.625, 1.0, 3.0]);
    assert_eq!(bench.keys("Ctrl+A").selected(), [2, 3], "in their own group they are all that there is");
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 300, rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn any_command_gives_the_same_level_after_a_click_as_after_a_marquee(
        is_grouped: bool,
        is_crossing: bool,
        steps in prop::collection::vec((any::<prop::sample::Index>(), 0..4, 0.5..12.0_f64), 1..4),
    ) {
        let [clicked, boxed] = [true, false].map(|clicks| {
            let mut bench = house();
            if is_grouped {
                bench.pick(&[3, 4]).keys("Ctrl+G Escape");
            }
            let corners = [DVec2::splat(5.0), SIZE - 5.0];
            match clicks {
                true => bench.double_click([-2.5, 2.0, 3.0]),
                false => bench.drag(corners[usize::from(is_crossing)], corners[usize::from(!is_crossing)]),
            }
            bench.move_to(SKY);
            for (index, kind, number) in &steps {
                let property = index.get(blockyard_level::Entity::properties());
                _ = match kind {
                    0 => bench.enter(&format!("{}.{}", property.path, index.index(3)), *number).or_else(|_| bench.enter(property.path, *number)),
                    1 => drop_selection_at(&mut bench, RowDrop::After(EntityId(9))).and(paint_selection(&mut bench, None, Some(material(5)))),
                    _ => bench.run(index.get(&Vec::from_iter(actions::all())).id).and_then(|()| answer(&mut bench, true)),
                };
            }
            bench.file()
        });
        prop_assert_eq!(clicked, boxed);
    }
}

#[test]
fn a_parent_and_its_child_are_placed_turned_and_reordered_as_one() {
    let mut bench = house();
    let door = bench.entity(2).pose;
    bench.pick(&[1, 2]).enter("translation.x", 3.0).and(bench.enter("rotation_degrees.y", 90.0)).unwrap();
    assert_eq!(
        (bench.act("order.later").act("transform.reset").entity(2).pose, bench.order()),
        (door, vec![9, 1, 2, 3, 4])
    );
}

#[test]
fn openings_in_a_group_or_a_prefab_go_with_their_wall_and_slide_in_it() {
    for action in ["group.make", "prefab.make"] {
        let mut bench = house();
        let group = bench.pick(&[2, 3]).act(action).selected()[0];
        bench.pick(&[1]).enter("size.z", 10.0).unwrap();
        assert_eq!([bench.position(2), bench.position(3)], [[0.0, 1.375, 4.875], [2.625, 1.875, 4.875]], "{action}");
        assert!(bench.pick(&[group]).refusal("nudge.forward").contains("out of its wall"));
    }
}

#[test]
fn a_window_is_not_grouped_away_from_its_wall() {
    for action in ["group.make", "prefab.make"] {
        assert!(house().pick(&[3, 9]).refusal(action).contains("Window would be taken off House"));
    }
}

#[test]
fn a_window_that_the_end_of_its_wall_pushes_pushes_the_door_until_there_is_no_room() {
    let mut bench = house();
    let across = |bench: &Bench, id| bench.bounds(id).map(|corner| corner[0]);
    bench.pick(&[1]).enter("size.x", 4.0).unwrap();
    assert_eq!([across(&bench, 2), across(&bench, 3)], [[-1.0, 0.25], [0.5, 1.75]]);
    assert!(bench.enter("size.x", 3.0).unwrap_err().0.contains("House would be too short for Door"));
}

#[test]
fn a_room_that_is_made_a_prefab_keeps_the_doorway_that_its_neighbour_cut() {
    let mut bench =
        Bench::new(&format!(r#"{HOUSE}, {{"id": 5, "translation": [0, 1.75, 5], "room": {{"size": [4, 3.5, 4]}}}}"#));
    bench.set(2, "size.z", Value::Number(0.75)).unwrap();
    let volumes = |bench: &Bench| [bench.volume(1), bench.volume(5)];
    let before = volumes(&bench);
    assert_eq!(volumes(bench.pick(&[5]).act("prefab.make")), before);
    assert_eq!(bench.pick(&[2]).act("edit.delete").volume(1), before[0] + 1.25 * 2.25 * 0.25);
}

#[test]
fn align_lifts_nothing_onto_what_is_in_it() {
    let inside = r#"
        {"id": 5, "translation": [-2, 2, 0], "stairs": {"size": [1.5, 3.5, 4]}},
        {"id": 6, "translation": [2, 0.75, 0], "block": {"size": [1, 1, 1]}},
        {"id": 7, "translation": [0, 5.25, 0], "room": {"size": [8, 3.5, 6]}},
        {"id": 8, "parent": 6, "translation": [0, -2, 0], "light": {}}"#;
    let mut bench = Bench::new(&format!("{HOUSE}, {inside}"));
    let before = bench.file();
    for ids in [&[1][..], &[7], &[6], &[1, 5, 6, 7]] {
        assert_eq!(bench.pick(ids).keys("End").file(), before, "{ids:?}");
    }
    assert_eq!(bench.pick(&[7]).keys("PageUp PageUp PageUp End").file(), before);
}

#[test]
fn an_icon_counts_in_no_measure_of_a_thing() {
    let lamp = r#"{"id": 4, "parent": 2, "translation": [-7.1, -3.3, 0], "light": {}}"#;
    let [mut bare, mut lit] = [THREE.into(), format!("{THREE}, {lamp}")].map(|entities| Bench::new(&entities));
    for (ids, action) in [
        (&[2][..], "edit.snap"),
        (&[2], "edit.align"),
        (&[2, 3], "align.min_y"),
        (&[1, 2, 3], "align.space_x"),
        (&[2, 3], "group.make"),
    ] {
        let places =
            [&mut bare, &mut lit].map(|bench| (bench.pick(ids).act(action).selection_bounds(), bench.position(2)));
        assert_eq!(places[0], places[1], "{action}");
    }
}

#[test]
fn nothing_unseen_is_deleted_without_a_word() {
    let mut bench = Bench::new(
        r#"{"id": 1, "group": {}}, {"id": 2, "parent": 1, "block": {"size": [2, 2, 2]}, "hidden": true},
        {"id": 3, "parent": 1, "light": {}, "hidden": true}, {"id": 4, "block": {"size": [2, 2, 2]}}"#,
    );
    assert_eq!(bench.keys("Ctrl+A Delete").order(), [1, 2, 3]);
    let message = bench.pick(&[1]).keys("Delete").message();
    assert!(message.is_news && message.text.contains("2 hidden objects"), "{message:?}");
}

#[test]
fn nothing_is_made_out_of_sight_without_a_word() {
    let mut bench = Bench::new(THREE);
    assert!(!bench.act("create.block").act("edit.duplicate").act("create.terrain").message().is_news);
    assert!(bench.pick(&[1]).keys("H").pick(&[1]).act("edit.duplicate").message().text.contains("Left is hidden"));
    bench.look([500.0, 20.0, 0.0], [510.0, 40.0, 0.0]);
    for action in ["create.block", "edit.mirror", "create.point_light", "create.terrain"] {
        assert!(bench.act(action).message().text.contains("out of sight"), "{action}");
    }
}

#[test]
fn quarter_turns_keep_things_on_the_grid_and_four_bring_them_back() {
    let corner = r#"{"id": 1, "group": {}}, {"id": 2, "parent": 1, "translation": [2, 1.5, 0.125], "block": {"size": [4, 3, 0.25]}},
        {"id": 3, "parent": 1, "translation": [0.125, 1.5, 1.25], "block": {"size": [0.25, 3, 2]}}"#;
    for (ids, ring) in
        [(&[1][..], "Rotate Y"), (&[2], "Rotate Y"), (&[3], "Rotate X"), (&[2, 3], "Rotate Y"), (&[2], "")]
    {
        let mut bench = Bench::new(corner);
        let first = [bench.bounds(2), bench.bounds(3)];
        for turns in 1..=4 {
            match bench.pick(ids).keys("3") {
                bench if ring.is_empty() => bench.enter("rotation_degrees.y", f64::from(turns) * 90.0).unwrap(),
                bench => _ = bench.press(ring).move_to(SKY).type_text("90").keys("Enter"),
            }
            let now = [bench.bounds(2), bench.bounds(3)];
            assert!(now.as_flattened().as_flattened().iter().all(|part| part % 0.25 == 0.0), "{ids:?} {ring}: {now:?}");
            assert_eq!(now == first, turns == 4 || (turns == 2 && now == first), "{ids:?} {ring}");
        }
    }
}

#[test]
fn a_refusal_names_a_property_as_the_inspector_does() {
    let mut bench = house();
    assert!(
        bench
            .set(9, "block.insets.0", Value::Number(5.0))
            .unwrap_err()
            .0
            .starts_with("Shed: Insets +X must be between")
    );
    for property in blockyard_level::Entity::properties().iter().filter(|it| it.path.contains(['.', '_'])) {
        let slot = blockyard_editor::Slot::Entity(EntityId(1), Path { property, part: None });
        let refusal = blockyard_editor::set_property(&mut bench, slot, &Value::Number(-1e9)).unwrap_err();
        assert!(!refusal.0.contains(property.path), "{refusal}");
    }
}
