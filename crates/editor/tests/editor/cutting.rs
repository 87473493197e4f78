use blockyard_editor::{Cutting, Document};
use blockyard_formats::read_level;
use blockyard_level::property::Value;

use crate::bench::*;

/// A wall whose windows are all above it, so that raising it by 5 m is a long cut.
fn wall_under_windows() -> Bench {
    let windows = (0..2000).map(|n| {
        format!(r#"{{"translation": [{}, 5, 0], "block": {{"size": [1, 1, 1]}}, "cutter": true}}"#, n * 2 - 1999)
    });
    Bench::new(&format!(r#"{{"id": 1, "block": {{"size": [4000, 2, 0.5]}}}}, {}"#, Vec::from_iter(windows).join(",")))
}

#[test]
fn duplicating_the_whole_arena_five_times_works_out_few_new_cuts() {
    let mut bench = Bench::new("");
    bench.open(read_level(include_bytes!("../../../../web/levels/arena.blockyard")).unwrap(), None);
    assert_eq!(bench.cutting(), Cutting::Done);
    let (cuts, solids) = (bench.scene().cuts_made(), bench.level().solid_count());
    for _ in 0..5 {
        bench.keys("Ctrl+A Ctrl+D");
        assert_eq!(bench.cutting(), Cutting::Done);
    }
    assert!(bench.level().solid_count() > 20 * solids);
    assert!(bench.scene().cuts_made() < 3 * cuts, "{} after {cuts}", bench.scene().cuts_made());
}

#[test]
fn a_long_cut_goes_on_after_its_edit_and_can_be_cancelled_resumed_and_undone() {
    let mut bench = wall_under_windows();
    bench.set(1, "translation.y", Value::Number(5.0)).unwrap();
    assert!(matches!(bench.cutting(), Cutting::Running(share) if share > 0.0 && share < 1.0));
    assert!(bench.refusal("play.start").contains("still being cut"));

    bench.document_mut().cancel_cutting();
    (0..1000).for_each(|_| bench.document_mut().continue_cutting());
    assert_eq!((bench.cutting(), bench.volume(1)), (Cutting::Cancelled, 4000.0));
    bench.act("edit.undo");
    assert_eq!(bench.cutting(), Cutting::Done);

    bench.act("edit.redo").document_mut().cancel_cutting();
    bench.document_mut().resume_cutting();
    bench.take_repaint();
    while bench.is_cutting() {
        bench.document_mut().continue_cutting();
    }
    assert_eq!((bench.volume(1), bench.undo_labels().len()), (3000.0, 1));
    assert_eq!(bench.take_repaint(), blockyard_editor::Repaint::Only(vec![blockyard_level::EntityId(1)]));
}

#[test]
fn an_edit_past_the_limit_on_cutting_is_refused_and_a_level_past_it_can_be_mended() {
    let crossing = |depth: u32| {
        let slabs =
            (0..4001).map(|n| format!(r#"{{"translation": [0, {n}, 0], "block": {{"size": [5000, 0.5, 2]}}}}"#));
        let shaft = |n| {
            format!(
                r#"{{"parent": 1, "translation": [{n}, 2000, 0], "block": {{"size": [0.5, 5000, 0.5]}}, "cutter": true}}"#
            )
        };
        format!(
            r#"{{"id": 1, "group": {{}}, "translation": [0, 0, {depth}]}}, {}"#,
            Vec::from_iter(slabs.chain((0..2000).map(shaft))).join(",")
        )
    };
    let mut bench = Bench::new(&crossing(9));
    let before = bench.file();
    assert!(bench.set(1, "translation.z", Value::Number(0.0)).unwrap_err().0.contains("8,000,000"));
    assert_eq!((bench.file(), bench.cutting(), bench.undo_labels().len()), (before, Cutting::Done, 0));

    let past = Document::from(level(&crossing(0)));
    assert!(past.check_limits().unwrap_err().0.contains("8,000,000"));
    bench.open(past, None);
    assert!(matches!(bench.cutting(), Cutting::Refused(_)));
    bench.pick(&[1]).act("edit.delete");
    assert_eq!(bench.cutting(), Cutting::Done);
}
