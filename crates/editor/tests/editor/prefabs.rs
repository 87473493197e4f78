use blockyard_editor::{Placing, answer, delete_asset, drop_selection_at, place_in_view};
use std::rc::Rc;

use blockyard_editor::{Key, OwnAsset, RowDrop};
use blockyard_formats::{read_level, read_link, write_level, write_link};
use blockyard_level::property::Value;
use blockyard_level::{EntityId, Level, PrefabId};

use crate::bench::*;

const TABLE: OwnAsset = OwnAsset::Prefab(PrefabId(1));

/// A top and four legs.
fn file_of(entities: &str) -> String {
    let legs = [(-1, -1), (-1, 1), (1, -1), (1, 1)].map(|(x, z)| {
        format!(r#"{{"name": "Leg", "translation": [{x}, 0.5, {z}], "block": {{"size": [0.25, 1, 0.25]}}}}"#)
    });
    let top = r#"{"name": "Top", "translation": [0, 1.125, 0], "block": {"size": [2.5, 0.25, 2.5]}, "material": 32}"#;
    format!(
        r#"{{"format": "blockyard", "version": 1, "materials": [{{"id": 32, "name": "Oak"}}],
        "prefabs": [{{"id": 1, "name": "Table", "entities": [{top}, {}]}}], "entities": [{entities}]}}"#,
        legs.join(",")
    )
}

/// In a row along X, 4 m apart. The first is 10, with the parts 11 to 15, and the next is 20.
fn tables(count: usize) -> Bench {
    let rows = (0..count).map(|n| {
        format!(r#"{{"id": {}, "name": "Table", "translation": [{}, 0, 0], "prefab": 1}}"#, 10 * n + 10, 4 * n)
    });
    let mut bench = Bench::new("");
    bench.open(read_level(file_of(&Vec::from_iter(rows).join(",")).as_bytes()).unwrap(), None);
    bench.look([5.0, 8.0, 14.0], [0.0; 3]);
    bench
}

fn copy_of(bench: &Bench, asset: OwnAsset) -> Rc<Level> {
    asset.as_level(bench.level()).unwrap().into()
}

#[test]
fn make_prefab_keeps_poses_and_unlink_makes_a_plain_group() {
    let mut bench = Bench::new(THREE);
    bench.pick(&[1, 2]).act("prefab.make");
    assert_eq!((bench.selected(), bench.position(4), bench.position(1)), (vec![4], [-2.0, 0.0, 0.0], [-4.0, 1.0, 0.0]));
    assert!(bench.refusal("group.dissolve").contains("Unlink"));
    bench.act("prefab.unlink").pick(&[1]).act("nudge.up");
    assert!(bench.entity(4).is_bare_group() && bench.level().prefabs().iter().count() == 1);
}

#[test]
fn a_dragged_prefab_previews_and_lands_as_one_entry_with_a_new_id_for_each_part() {
    let mut bench = tables(1);
    let (before, table) = (bench.file(), copy_of(&bench, TABLE));
    bench.begin(|_| Placing::new(table.clone())).unwrap();
    assert_eq!(bench.move_to([-5.0, 0.0, 0.0]).level().len(), 12);
    assert_eq!(bench.key_down(Key::Escape).file(), before);
    bench.begin(|_| Placing::new(table)).unwrap();
    bench.move_to([-9.0, 0.0, 0.0]).move_to([-5.0, 0.0, 2.0]).release([-5.0, 0.0, 2.0]);
    let placed = bench.selected()[0];
    assert_eq!(
        (bench.undo_labels(), bench.position(placed), bench.level().prefabs().iter().count()),
        (vec!["Place Prefab"], [-5.0, 0.0, 2.0], 1)
    );
    for (top, spot) in [(11, [0.0, 1.25, 0.0]), (placed + 1, [-5.0, 1.25, 2.0])] {
        bench.double_click(spot);
        assert_eq!(bench.selected(), [top]);
    }
    assert_eq!(bench.keys("Ctrl+Z").file(), before);
}

#[test]
fn outside_edit_prefab_a_part_is_refused_with_the_way_to_change_it_also_in_a_mixed_selection() {
    let mut bench = tables(2);
    bench.act("create.block");
    let (block, before) = (bench.selected()[0], bench.file());
    let mut reasons = vec![bench.set(12, "name", Value::Text("x".into())).unwrap_err().0];
    for action in ["nudge.up", "edit.delete", "edit.duplicate", "edit.hide", "group.make"] {
        reasons.push(bench.pick(&[block, 12]).refusal(action));
    }
    reasons.push(drop_selection_at(bench.pick(&[block]), RowDrop::Inside(Some(EntityId(10)))).unwrap_err().0);
    reasons.push(bench.pick(&[10]).act("prefab.edit").set(22, "name", Value::Text("x".into())).unwrap_err().0);
    assert!(
        reasons.iter().all(|reason| reason.contains("prefab Table") && reason.contains("Edit Prefab")),
        "{reasons:?}"
    );
    assert_eq!(bench.file(), before);
}

#[test]
fn moving_adding_or_deleting_a_part_reaches_1000_instances_in_one_entry_that_undoes_exactly() {
    let mut bench = tables(1000);
    let (before, ids) = (bench.file(), bench.order());
    bench.pick(&[10]).act("prefab.edit");
    for (action, parts, height) in [("nudge.up", 5, 0.75), ("edit.duplicate", 6, 0.5), ("edit.delete", 4, 0.5)] {
        bench.pick(&[12]).act(action);
        if let Some(question) = bench.question() {
            assert_eq!(
                (&*question.effects[0], &*question.effects[8]),
                ("The instance Table (id 20) would lose it too.", "So would 991 more.")
            );
            answer(&mut bench, true).unwrap();
        }
        assert_eq!((bench.level().len(), bench.undo_labels().len()), (1000 * (1 + parts), 1));
        let last_table: Vec<_> = bench.level().children(Some(EntityId(10_000))).iter().collect();
        assert_eq!((last_table.len(), bench.position(last_table[1].0)[1]), (parts, height));
        assert_eq!(
            Vec::from_iter(read_level(bench.file().as_bytes()).unwrap().walk().map(|it| it.id.0)),
            bench.order()
        );
        assert_eq!((bench.keys("Ctrl+Z").file(), bench.order()), (before.clone(), ids.clone()));
    }
    assert!(bench.keys("Escape Escape").edited_instance().is_none());
}

#[test]
fn prefabs_nest_and_a_cycle_is_refused() {
    let mut bench = tables(3);
    let pair = bench.pick(&[10, 20]).act("prefab.make").selected()[0];
    answer(bench.act("edit.duplicate").pick(&[30]).act("prefab.edit").pick(&[31]).act("edit.delete"), true).unwrap();
    assert_eq!(bench.level().len(), 2 + 5 * 5);
    for asset in [TABLE, OwnAsset::Prefab(PrefabId(2))] {
        let (item, before) = (copy_of(&bench, asset), bench.file());
        assert!(
            place_in_view(&mut bench, item).unwrap_err().0.contains("cannot contain itself") && bench.file() == before
        );
    }
    answer(bench.pick(&[pair]).act("prefab.edit").pick(&[20]).act("edit.delete"), true).unwrap();
    assert_eq!(bench.level().len(), 2 + 3 * 5);
}

#[test]
fn deleting_an_instance_keeps_the_prefab_and_deleting_the_prefab_lists_its_instances_first() {
    let mut bench = tables(3);
    let before = bench.pick(&[10]).act("edit.delete").file();
    delete_asset(&mut bench, TABLE).unwrap();
    assert_eq!(
        bench.question().unwrap().effects,
        ["The instance Table (id 20) would be deleted.", "The instance Table (id 30) would be deleted."]
    );
    assert_eq!(bench.file(), before);
    answer(&mut bench, true).unwrap();
    assert!(bench.level().is_empty() && !bench.file().contains("prefab"));
    assert_eq!(bench.keys("Ctrl+Z").file(), before);
}

#[test]
fn a_prefab_from_another_level_brings_its_materials_and_survives_a_link() {
    let (kept, mut bench) = (write_level(&copy_of(&tables(1), TABLE)), Bench::new(THREE));
    bench.act("material.new");
    (0..2).for_each(|_| place_in_view(&mut bench, read_level(kept.as_bytes()).unwrap().into()).unwrap());
    assert_eq!((bench.level().prefabs().iter().count(), bench.solid(5).paint.whole), (1, Some(material(33))));
    let link = write_link("", bench.level(), None).unwrap();
    assert_eq!(write_level(&read_link(&link).unwrap().level), bench.act("assets.remove_unused").file());
}

#[test]
fn the_starter_door_cuts_its_wall_and_no_outside_cutter_cuts_a_prefab() {
    let starters = read_level(include_bytes!("../../../../web/levels/starter-prefabs.blockyard")).unwrap();
    let door = OwnAsset::all(&starters).into_iter().find(|asset| asset.name(&starters) == Some("Door")).unwrap();
    let mut bench = Bench::new(
        r#"{"id": 1, "translation": [0, 1.5, 0], "rotation": [0, 0.6, 0, 0.8], "block": {"size": [6, 3, 0.25]}}"#,
    );
    bench.look([9.0, 2.0, 3.0], [0.0, 1.0, 0.0]);
    place_in_view(&mut bench, door.as_level(&starters).unwrap().into()).unwrap();
    assert_eq!((bench.volume(1), bench.entity(2).parent), (4.5 - 1.25 * 2.25 * 0.25, Some(EntityId(1))));

    let mut bench = tables(1);
    bench.act("create.block").act("model.cutter").act("transform.reset");
    let cutter = bench.selected()[0];
    bench.set(cutter, "block.size", Value::Numbers(vec![9.0; 3])).unwrap();
    assert!(!bench.body(11).is_cut());
    assert!(bench.pick(&[10]).act("prefab.unlink").body(11).is_cut());
}

#[test]
fn prefabs_that_multiply_past_the_limit_or_hold_each_other_are_refused_before_they_are_expanded() {
    let refusal = |inner: fn(usize) -> usize| {
        let prefabs = (1..=40).map(|id| match inner(id) {
            0 => format!(r#"{{"id": {id}, "entities": [{{}}]}}"#),
            inner => format!(r#"{{"id": {id}, "entities": [{{"prefab": {inner}}}, {{"prefab": {inner}}}]}}"#),
        });
        let text = format!(
            r#"{{"format": "blockyard", "version": 1, "prefabs": [{}], "entities": [{{"prefab": 40}}]}}"#,
            Vec::from_iter(prefabs).join(",")
        );
        read_level(text.as_bytes()).unwrap_err().to_string()
    };
    assert!(refusal(|id| id - 1).contains("1,250,000") && refusal(|id| id % 40 + 1).contains("cannot contain itself"));
    assert!(
        read_level(file_of(r#"{"id": 1, "prefab": 1}, {"parent": 1}"#).as_bytes())
            .unwrap_err()
            .to_string()
            .contains("no children but")
    );
}

#[test]
fn a_part_can_be_the_startup_camera_in_a_file_and_its_loss_through_another_instance_is_named() {
    let mut bench = tables(2);
    bench.pick(&[10]).act("prefab.edit").set(11, "camera", Value::Switch(true)).unwrap();
    bench.set_startup_camera(Some(EntityId(21))).unwrap();
    assert_eq!(write_level(&read_level(bench.file().as_bytes()).unwrap()), bench.file());
    assert_eq!(
        bench.pick(&[11]).act("edit.delete").question().unwrap().effects[1],
        "Top is the startup camera, and the level would have none."
    );
    answer(&mut bench, true).unwrap();
    assert_eq!(bench.level().world().startup_camera, None);
}

#[test]
fn edit_prefab_and_save_to_library_are_refused_for_several_instances() {
    let mut bench = tables(2);
    for action in ["prefab.edit", "prefab.keep"] {
        assert!(bench.pick(&[10, 20]).refusal(action).contains("Table"), "{action}");
    }
}

#[test]
fn a_prefab_of_one_unnamed_solid_is_named_after_its_shape() {
    let mut bench = Bench::new(r#"{"id": 1, "cylinder": {"size": [1, 3, 1]}}"#);
    bench.pick(&[1]).act("prefab.make");
    assert_eq!(bench.entity(bench.selected()[0]).name, "Cylinder");
}
