use blockyard_editor::{compare_with, take_chosen};
use blockyard_formats::read_level;
use blockyard_level::property::Value;

use crate::bench::*;

fn listed(bench: &Bench) -> Vec<String> {
    let found = bench.comparison.as_ref().unwrap().found(bench);
    found.differences.iter().map(|it| format!("{} {}", it.fate.label(), it.name)).collect()
}

fn take(bench: &mut Bench, places: &[usize]) {
    let found = bench.comparison.as_ref().unwrap().found(bench);
    bench.comparison.as_mut().unwrap().chosen = places.iter().map(|place| found.differences[*place].item).collect();
    take_chosen(bench).unwrap();
}

#[test]
fn changes_are_listed_and_the_chosen_ones_taken_in_one_entry() {
    let mut bench = Bench::new(THREE);
    let (before, file) = (bench.level().clone(), bench.file());
    bench.pick(&[1]).act("edit.duplicate").pick(&[1]).act("edit.delete").pick(&[2]).act("nudge.up");
    bench.set(3, "size.x", Value::Number(3.0)).unwrap();
    bench.set_world("fog", Value::Number(0.5));
    compare_with(&mut bench, "Before".into(), before).unwrap();
    assert_eq!(
        listed(&bench),
        ["Added Left", "Removed Left", "Moved Middle", "Changed World Settings", "Changed Right"]
    );
    let (edited, entries) = (bench.file(), bench.undo_labels().len());
    take(&mut bench, &[1, 2]);
    assert_eq!((listed(&bench).len(), bench.undo_labels().len()), (3, entries + 1));
    assert_eq!(bench.act("edit.undo").file(), edited);
    take(&mut bench, &[0, 1, 2, 3, 4]);
    assert_eq!((listed(&bench), bench.file()), (vec![], file));
}

#[test]
fn two_peoples_additions_with_one_id_are_both_kept_and_a_child_brings_its_parent() {
    let mut bench = Bench::new(r#"{"id": 1, "name": "Mine", "block": {"size": [1, 1, 1]}}"#);
    compare_with(&mut bench, "Theirs".into(), level(&HOUSE.replace("[0, 1.75, 0]", "[50, 1.75, 0]"))).unwrap();
    let door = listed(&bench).iter().position(|it| it == "Removed Door").unwrap();
    take(&mut bench, &[door]);
    assert_eq!(
        std::collections::BTreeSet::from_iter(bench.level().walk().map(|it| &*it.name)),
        ["Door", "House", "Mine"].into()
    );
}

#[test]
fn two_peoples_materials_and_prefabs_with_one_id_are_both_kept() {
    let version = |name: &str, size: u32, id: u64| {
        read_level(format!(r#"{{"format": "blockyard", "version": 2, "materials": [{{"id": 32, "name": "{name}"}}],
        "prefabs": [{{"id": 1, "name": "{name}", "entities": [{{"id": 1, "block": {{"size": [{size}, 1, 1]}}, "material": 32}}]}}], "entities": [{{"id": {id}, "prefab": 1}}]}}"#).as_bytes()).unwrap()
    };
    let mut bench = Bench::new("");
    bench.open(version("Mine", 1, 1), None);
    compare_with(&mut bench, "Theirs".into(), version("Theirs", 5, 10)).unwrap();
    take(&mut bench, &[1]);
    let look =
        |id| (bench.size(id)[0], &*bench.level().materials().get(bench.solid(id).paint.whole.unwrap()).unwrap().name);
    assert_eq!([2, 11].map(look), [(1.0, "Mine"), (5.0, "Theirs")]);
}

#[test]
fn the_order_of_a_diagram_s_rows_is_a_difference() {
    let flow = |[first, second]: [u64; 2]| {
        let row = |id| format!(r#"{{"id": {id}, "parent": 1, "objective": {{}}}}"#);
        format!(r#"{{"id": 1, "name": "Mission", "flow": {{}}}}, {}, {}"#, row(first), row(second))
    };
    let mut bench = Bench::new(&flow([2, 3]));
    compare_with(&mut bench, "Theirs".into(), level(&flow([3, 2]))).unwrap();
    assert_eq!(listed(&bench), ["Changed Mission"]);
    take(&mut bench, &[0]);
    assert_eq!(bench.order(), [1, 3, 2]);
}

#[test]
fn a_class_is_compared_and_comes_with_its_entity() {
    let version = |classes: &str, entities: &str| {
        let text =
            format!(r#"{{"format": "blockyard", "version": 2, "classes": [{classes}], "entities": [{entities}]}}"#);
        read_level(text.as_bytes()).unwrap()
    };
    let mut bench = Bench::new("");
    bench.open(version(r#"{"name": "ammo"}"#, ""), None);
    let theirs = version(r#"{"name": "ammo", "brush": true}, {"name": "flag"}"#, r#"{"id": 1, "class": "flag"}"#);
    compare_with(&mut bench, "Theirs".into(), theirs.clone()).unwrap();
    assert_eq!(listed(&bench)[1], "Changed The class ammo");
    take(&mut bench, &[0, 1]);
    assert_eq!(bench.level().classes(), theirs.classes());
}
