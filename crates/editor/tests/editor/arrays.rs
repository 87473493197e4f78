use blockyard_editor::edit_array;

use crate::bench::*;

const PILLAR: &str = r#"{"id": 1, "name": "Pillar", "translation": [0, 1.5, 0], "cylinder": {"size": [0.5, 3, 0.5]}}"#;

/// The ids and the places of all cylinders.
fn pillars(bench: &Bench) -> (Vec<u64>, Vec<[f64; 3]>) {
    let all = bench
        .level()
        .subtrees(bench.level().children(None).iter())
        .filter(|it| it.name == "Pillar" && it.solid.is_some());
    all.map(|it| (it.id.0, blockyard_level::round_lengths(bench.level().world_pose(it.id).translation).to_array()))
        .unzip()
}

#[test]
fn a_row_keeps_its_numbers_and_its_original_until_it_is_unlinked() {
    let mut bench = Bench::new(PILLAR);
    bench.look([4.0, 10.0, 12.0], [4.0, 0.0, 0.0]);
    let before = bench.file();
    bench.pick(&[1]).move_to([0.0, 1.0, 0.0]).keys("Shift+A").type_text("10").click([2.05, 0.0, 0.1]);
    assert_eq!(pillars(&bench).1, Vec::from_iter((0..10).map(|index| [f64::from(2 * index), 1.5, 0.0])));
    assert_eq!(bench.undo_labels(), ["Array"]);

    let array = bench.selected();
    edit_array(&mut bench, |array| (array.count, array.step.x) = (3, 4.0)).unwrap();
    assert_eq!(pillars(&bench).1, [[0.0, 1.5, 0.0], [4.0, 1.5, 0.0], [8.0, 1.5, 0.0]]);
    bench.pick(&array).act("prefab.unlink");
    assert_eq!((bench.entity(array[0]).prefab, pillars(&bench).1.len()), (None, 3));
    bench.keys("Ctrl+Z Ctrl+Z Ctrl+Z");
    assert_eq!(bench.file(), before);
}

#[test]
fn an_edit_to_one_copy_reaches_all() {
    let mut bench = Bench::new(PILLAR);
    bench.pick(&[1]).keys("Shift+A Enter");
    let third = pillars(&bench).0[2];
    let instance = bench.entity(third).parent.unwrap().0;
    bench.pick(&[instance]).act("prefab.edit");
    bench.pick(&[third]).enter("size.x", 1.0).unwrap();
    bench.act("prefab.edit");
    assert_eq!(Vec::from_iter(pillars(&bench).0.into_iter().map(|id| bench.size(id)[0])), [1.0; 5]);
}

#[test]
fn copies_go_along_a_sweep_and_around_the_pivot() {
    let mut bench =
        Bench::new(&format!(r#"{PILLAR}, {{"id": 2, "sweep": {{"path": [[0, 0, 0], [4, 0, 0], [4, 0, 4]]}}}}"#));
    bench.pick(&[1, 2]).keys("Shift+A Enter");
    assert_eq!(
        pillars(&bench).1,
        [[0.0, 0.0], [2.0, 0.0], [4.0, 0.0], [4.0, 2.0], [4.0, 4.0]].map(|[x, z]| [x, 1.5, z])
    );

    let mut bench = Bench::new(PILLAR);
    bench.look([4.0, 10.0, 12.0], [4.0, 0.0, 0.0]);
    bench.pick(&[1]).keys("Shift+O").click([3.0, 0.0, 0.0]);
    bench.keys("Shift+A").type_text("4").keys("Enter");
    assert_eq!(pillars(&bench).1, [[0.0, 0.0], [3.0, 3.0], [6.0, 0.0], [3.0, -3.0]].map(|[x, z]| [x, 1.5, z]));
}

#[test]
fn ten_thousand_are_stored_as_one_and_more_are_refused() {
    let mut bench = Bench::new(PILLAR);
    bench.pick(&[1]).keys("Shift+A Enter");
    edit_array(&mut bench, |array| array.count = 10_000).unwrap();
    let file = bench.file();
    assert!(file.len() < 1000 && pillars(&bench).0.len() == 10_000, "{file:.2000}");
    assert_eq!(blockyard_formats::read_level(file.as_bytes()).unwrap().len(), bench.level().len());
    assert!(edit_array(&mut bench, |array| array.count = 10_001).unwrap_err().0.contains("10,000"));
    assert!(
        blockyard_formats::read_level(file.replace("10000", "10001").as_bytes())
            .is_err_and(|it| it.to_string().contains("10,000"))
    );
}

#[test]
fn a_duplicate_has_a_count_of_its_own() {
    let mut bench = Bench::new(PILLAR);
    bench.pick(&[1]).keys("Shift+A Enter").act("edit.duplicate");
    edit_array(&mut bench, |array| array.count = 2).unwrap();
    assert_eq!(pillars(&bench).0.len(), 7);
}

#[test]
fn windows_are_repeated_along_their_wall() {
    for (wall, on_wall) in [
        (r#"[[0, 0, 0], [12, 0, 0]]"#, [1.0, 1.7, 0.125]),
        (r#"[[0, 0, 0], [12, 0, 0]], "bends": [3]"#, [2.0, 1.7, 1.95]),
    ] {
        let mut bench = Bench::new(&format!(r#"{{"id": 1, "sweep": {{"path": {wall}}}}}"#));
        bench.look([4.0, 8.0, 14.0], [6.0, 0.0, 0.0]);
        let whole = bench.volume(1);
        bench.keys("W").click(on_wall);
        bench.keys("Shift+A").move_to(on_wall).type_text("4").click([3.0, 2.5, 0.125]);
        let opened = (whole - bench.volume(1)) / (1.25 * 1.25 * 0.25);
        assert!((opened - 4.0).abs() < 0.05, "{wall}: {opened}");
    }
}
