use blockyard_editor::drop_selection_at;
use blockyard_editor::{Modifiers, Outline, RowDrop, RowKey};
use blockyard_level::EntityId;

use crate::bench::*;

/// Six rows at the top, with two under the third.
const TREE: &str = r#"{"id": 1}, {"id": 2}, {"id": 3, "name": "Shed"}, {"id": 7, "parent": 3, "name": "Door"},
    {"id": 8, "parent": 3, "name": "Trapdoor"}, {"id": 4}, {"id": 5}, {"id": 6}"#;

fn rows(outline: &mut Outline, bench: &Bench, query: &str) -> Vec<u64> {
    outline.refresh(bench, query);
    (0..outline.row_count()).map(|index| outline.row(bench.level(), index).unwrap().id.0).collect()
}

#[test]
fn it_unfolds_and_scrolls_to_the_primary_and_searches_all_rows() {
    let (mut bench, mut outline) = (Bench::new(TREE), Outline::default());
    assert_eq!(rows(&mut outline, &bench, ""), [1, 2, 3, 4, 5, 6]);
    assert_eq!(rows(&mut outline, &bench, " DOOR"), [7, 8]);
    assert_eq!(outline.refresh(bench.pick(&[8]), ""), Some(4));
    assert_eq!(rows(&mut outline, &bench, ""), [1, 2, 3, 7, 8, 4, 5, 6]);
    assert_eq!(rows(&mut outline, bench.keys("Delete"), "door"), [7]);
}

#[test]
fn ctrl_toggles_and_shift_takes_the_visible_range_from_the_last_clicked_row() {
    let (mut bench, mut outline) = (Bench::new(TREE), Outline::default());
    outline.refresh(&bench, "");
    for (id, modifiers, expected) in [
        (5, Modifiers::NONE, &[5][..]),
        (2, Modifiers::SHIFT, &[5, 4, 3, 2]),
        (6, Modifiers::SHIFT, &[5, 6]),
        (1, Modifiers::CTRL, &[5, 6, 1]),
        (5, Modifiers::CTRL, &[6, 1]),
    ] {
        outline.click(&mut bench, EntityId(id), modifiers).unwrap();
        assert_eq!(bench.selected(), expected);
    }
}

#[test]
fn keys_walk_fold_and_unfold_rows() {
    let (mut bench, mut outline) = (Bench::new(TREE), Outline::default());
    outline.refresh(bench.pick(&[2]), "");
    let steps = [
        (RowKey::Step(1), 3),
        (RowKey::Unfold, 3),
        (RowKey::Unfold, 7),
        (RowKey::Fold, 3),
        (RowKey::Fold, 3),
        (RowKey::Step(1), 4),
    ];
    for (key, expected) in steps.into_iter().chain([(RowKey::Step(isize::MAX), 6)]) {
        outline.press(&mut bench, key, Modifiers::NONE).unwrap();
        assert_eq!(bench.selected(), [expected]);
    }
}

#[test]
fn rows_that_are_not_adjacent_reorder_as_one_block_in_their_own_order() {
    let mut bench = Bench::new(TREE);
    drop_selection_at(bench.pick(&[6, 2, 4]), RowDrop::After(EntityId(1))).unwrap();
    assert_eq!(bench.order(), [1, 2, 4, 6, 3, 7, 8, 5]);
    assert_eq!(bench.pick(&[5, 4]).keys("Alt+Up").order(), [1, 4, 5, 2, 6, 3, 7, 8]);
    assert_eq!(bench.pick(&[1, 5]).keys("Alt+Down").order(), [4, 2, 1, 5, 6, 3, 7, 8]);
    assert_eq!(bench.undo_labels(), ["Reorder"; 3]);
}

#[test]
fn a_drop_inside_the_block_or_a_move_past_the_end_does_nothing_and_mixed_parents_are_refused() {
    let mut bench = Bench::new(TREE);
    drop_selection_at(bench.pick(&[1, 2]).keys("Alt+Up"), RowDrop::Before(EntityId(2))).unwrap();
    drop_selection_at(&mut bench, RowDrop::Before(EntityId(3))).unwrap();
    assert_eq!(bench.pick(&[6]).keys("Alt+Down").history().done(), 0);
    assert!(bench.pick(&[7, 5]).refusal("order.earlier").starts_with("Door and Entity 5 have different parents"));
}

#[test]
fn reordering_into_the_same_gap_never_runs_out_of_room() {
    let mut bench = Bench::new(r#"{"id": 1}, {"id": 2}, {"id": 3}, {"id": 4}"#);
    for round in 0..60 {
        let [moved, other] = if round % 2 == 0 { [3, 2] } else { [2, 3] };
        drop_selection_at(bench.pick(&[moved]), RowDrop::After(EntityId(1))).unwrap();
        assert_eq!(bench.order(), [1, moved, other, 4]);
    }
}
