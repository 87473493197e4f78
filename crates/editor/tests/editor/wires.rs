//! Making wires, and keeping them right through copies, prefabs and Delete.

use std::collections::BTreeMap;

use blockyard_editor::{Modifiers, OwnAsset, answer, connect, paste, place_in_view, set_wire_target};
use blockyard_formats::{ChunkedLevel, read_level, read_link, write_level, write_link};
use blockyard_level::{EntityId, Level};
use proptest::prelude::*;
use proptest::sample::Index;

use crate::bench::*;

const KIT: &str = r#"
    {"id": 1, "name": "Gate", "translation": [4, 1.5, 0], "block": {"size": [2, 3, 0.2]}, "mover": {"translation": [0, 3, 0], "opens": "approach"}},
    {"id": 2, "name": "Zone", "translation": [-4, 1, 0], "block": {"size": [2, 2, 2]}, "trigger": {}},
    {"id": 3, "name": "Keys", "variable": {}},
    {"id": 4, "name": "Guard", "translation": [0, 0, 3], "enemy": {}},
    {"id": 5, "name": "Pad", "translation": [0, 0.1, -4], "block": {"size": [2, 0.2, 2]}, "teleporter": {}}"#;
const WIRE: &str = r#"{"id": 6, "parent": 2, "wire": {"on": "enter", "target": 1, "do": "open", "if": {"variable": 3, "is": ">=", "value": 1}}}"#;

impl Bench {
    pub(crate) fn sentences(&self) -> Vec<String> {
        self.level().walk().filter_map(|it| Some(self.level().sentence(it.as_wire()?))).collect()
    }

    /// Of each wire.
    fn targets(&self) -> Vec<u64> {
        self.level().walk().filter_map(|it| Some(it.as_wire()?.target.map_or(0, |id| id.0))).collect()
    }
}

fn wired() -> Bench {
    Bench::new(&format!("{KIT}, {WIRE}"))
}

#[test]
fn a_drag_from_the_handle_makes_the_likeliest_wire_in_one_entry() {
    let mut bench = Bench::new(KIT);
    bench.pick(&[2]).press("Wire handle").move_to([4.4, 0.6, 0.1]);
    assert!(bench.labels().contains(&"On enter, open Gate".into()));
    bench.release([4.4, 0.6, 0.1]);
    assert_eq!(bench.message().text, "On enter, open Gate. Gate now opens only by wire.");
    bench.drag("Wire handle", [0.0, 1.3, 3.0]);
    assert_eq!(
        (bench.sentences(), bench.selected()),
        (vec!["On enter, open Gate".into(), "On enter, show Guard".into()], vec![2])
    );
    assert!(bench.entity(4).components().enemy.unwrap().waits && bench.labels().contains(&"enter → show".into()));
    bench.drag("Wire handle", SKY);
    bench.hold(Modifiers::SHIFT).drag("Wire handle", [0.0, 0.2, -4.0]);
    bench.press("Wire handle").move_to([0.0, 0.2, -4.0]).keys("Escape").release([0.0, 0.2, -4.0]);
    bench.drag("Wire handle", [0.0, 1.3, 3.0]);
    assert_eq!((bench.undo_labels(), &*bench.message().text), (vec!["Add Wire"; 2], "Zone has that wire already."));
    bench.pick(&[5]).drag("Wire handle", [4.4, 0.6, 0.1]);
    assert_eq!(bench.entity(5).components().teleporter.unwrap().target, Some(EntityId(1)));
    assert!(
        !bench.pick(&[]).labels().contains(&"enter → open".into())
            && bench.act("show.wires").labels().contains(&"enter → open".into())
    );
}

#[test]
fn a_wire_and_a_variable_have_no_pose_no_icon_and_no_part_in_select_all() {
    let mut bench = wired();
    assert_eq!(bench.act("select.all").selected(), [1, 2, 4, 5]);
    let file = bench.file();
    assert!(
        bench
            .pick(&[3])
            .act("tool.move")
            .act("nudge.up")
            .handle_spots()
            .iter()
            .all(|(label, _)| !label.contains("Move ") && !label.contains("Keys"))
    );
    assert!(bench.enter("translation.x", 1.0).is_err() && bench.file() == file);
}

#[test]
fn a_new_target_that_lacks_the_action_gets_the_likeliest_and_a_bad_one_is_named_when_play_starts() {
    let mut bench = wired();
    set_wire_target(&mut bench, EntityId(6), EntityId(3)).unwrap();
    assert_eq!(bench.sentences(), ["On enter, add 1 to Keys, if Keys ≥ 1"]);
    bench.set(6, "wire.do", blockyard_level::property::Value::Text("open".into())).unwrap();
    assert!(
        bench
            .act("play.start")
            .message()
            .text
            .ends_with("does nothing, because Keys has no action \"open\". And 1 more.")
    );
}

#[test]
fn delete_lists_the_wires_that_would_go_and_undo_brings_them_back() {
    for target in [1, 3] {
        let mut bench = wired();
        let file = bench.file();
        let effects = bench.pick(&[target]).act("edit.delete").question().unwrap().effects.clone();
        assert_eq!(effects, [r#"The wire "On enter, open Gate, if Keys ≥ 1" of Zone would go too."#]);
        answer(&mut bench, true).unwrap();
        assert!(bench.sentences().is_empty() && bench.act("edit.undo").file() == file);
    }
}

#[test]
fn a_paste_keeps_what_points_out_in_its_own_level_and_never_guesses_in_another() {
    let mut bench = wired();
    let copied = bench.pick(&[2]).act("edit.copy").copied();
    paste(&mut bench, &copied).unwrap();
    assert_eq!(bench.sentences(), ["On enter, open Gate, if Keys ≥ 1"; 2]);
    let mut other = Bench::new(KIT);
    paste(&mut other, &copied).unwrap();
    assert_eq!(other.sentences(), ["On enter, open nothing, if nothing ≥ 1"]);
    let wire = bench.pick(&[6]).act("edit.copy").copied();
    paste(bench.pick(&[5]), &wire).unwrap();
    assert_eq!(bench.level().wires_from(EntityId(5)).next().unwrap().1, bench.entity(6).as_wire().unwrap());
}

#[test]
fn every_instance_of_a_prefab_points_out_at_the_same_thing_until_that_is_deleted() {
    let mut bench = wired();
    let instance = bench.pick(&[2]).act("prefab.make").selected()[0];
    bench.act("edit.duplicate");
    let item = OwnAsset::all(bench.level())[0].as_level(bench.level()).unwrap();
    place_in_view(&mut bench, item.into()).unwrap();
    assert_eq!((bench.targets(), bench.level().prefabs().iter().count()), (vec![1; 3], 1));
    let gate = bench.pick(&[instance, 1]).act("edit.duplicate").selected()[1];
    assert_eq!(bench.targets(), [1, 1, 1, gate]);
    bench.pick(&[1]).act("edit.delete");
    answer(&mut bench, true).unwrap();
    assert_eq!(bench.targets(), [gate]);
    assert_eq!(bench.act("edit.undo").targets(), [1, 1, 1, gate]);
}

/// Each wire's source, target and variable, as ids.
fn wiring(level: &Level) -> BTreeMap<EntityId, [Option<EntityId>; 3]> {
    level
        .walk()
        .filter_map(|it| {
            it.as_wire().map(|wire| (it.id, [it.parent, wire.target, wire.condition.and_then(|it| it.variable)]))
        })
        .collect()
}

/// The name of a wire's end, with its id if it is outside the copy.
type End = Option<(String, Option<EntityId>)>;

/// What a copy of `roots` should add: for each of their wires, its ends by name, and whether each is in the copy.
fn copies_of(level: &Level, roots: &[EntityId]) -> Vec<[End; 2]> {
    let is_inside = |id| roots.iter().any(|root| level.is_within(id, *root));
    let end = |id: Option<EntityId>| {
        id.map(|id| (level.get(id).unwrap().name.clone(), Some(id).filter(|id| !is_inside(*id))))
    };
    let mut all = Vec::from_iter(
        wiring(level)
            .into_iter()
            .filter(|(id, _)| is_inside(*id))
            .map(|(_, [_, target, variable])| [end(target), end(variable)]),
    );
    all.sort();
    all
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(7), failure_persistence: None, ..Default::default() })]

    #[test]
    fn duplicate_paste_prefabs_delete_and_undo_keep_every_wire_right(steps in prop::collection::vec((0..9, any::<[Index; 3]>(), 1..=3_usize), 1..30)) {
        let mut bench = wired();
        let (mut files, mut storage) = (vec![bench.file()], ChunkedLevel::new(bench.level()));
        for (kind, picks, count) in steps {
            let all = Vec::from_iter(bench.level().walk().filter(|it| it.as_wire().is_none()).map(|it| it.id));
            let tops = Vec::from_iter(bench.level().children(None).iter());
            prop_assume!(all.len() < 400);
            if tops.is_empty() {
                break;
            }
            let roots = Vec::from_iter(std::collections::BTreeSet::from_iter(picks[..count].iter().map(|pick| *pick.get(&tops))));
            bench.select(&roots).unwrap();
            let (level, before) = (bench.level().clone(), wiring(bench.level()));
            let (expected, done) = (copies_of(&level, &roots), bench.history().done());
            match kind {
                0 | 1 => _ = connect(&mut bench, *picks[0].get(&all), *picks[1].get(&all)),
                2 => _ = bench.act("edit.duplicate"),
                3 => {
                    let copied = bench.act("edit.copy").copied();
                    paste(&mut bench, &copied).unwrap();
                }
                4 => _ = bench.run("prefab.make"),
                5 => _ = bench.run("prefab.unlink"),
                6 => _ = bench.act("edit.delete").question().is_some() && answer(&mut bench, true).is_ok(),
                7 => _ = bench.run("group.make"),
                _ => _ = bench.run("edit.undo"),
            }
            let (after, has_done) = (wiring(bench.level()), bench.history().done() > done);
            match kind {
                2 | 3 => prop_assert_eq!(copies_of(bench.level(), &Vec::from_iter(bench.selection().ids())), expected),
                4 | 5 | 7 => prop_assert_eq!(&after, &before),
                6 => {
                    let stays = |id: &EntityId| roots.iter().all(|root| !level.is_within(*id, *root));
                    prop_assert!(has_done && after.iter().eq(before.iter().filter(|(_, ends)| ends.iter().flatten().all(stays))));
                }
                _ => {}
            }
            prop_assert!(kind >= 6 || before.iter().all(|(id, ends)| after.get(id) == Some(ends)));
            files.truncate(bench.history().done() + usize::from(!has_done));
            files.extend(has_done.then(|| bench.file()));
            prop_assert_eq!(files.last().unwrap(), &bench.file());
            prop_assert_eq!(wiring(&read_level(bench.file().as_bytes()).unwrap()), after);
            for event in bench.take_events() {
                if let blockyard_editor::Event::Changed(changes, _) = event {
                    storage.apply(&changes);
                }
            }
        }
        let linked = read_link(&write_link("", bench.level(), None).unwrap()).unwrap().level;
        prop_assert_eq!(wiring(&linked), wiring(bench.level()));
        let stored = Vec::from_iter(storage.take_unsaved().into_iter().filter_map(|chunk| Some((chunk.name(), chunk.text?))));
        prop_assert_eq!(write_level(&ChunkedLevel::read(1, storage.name().into(), &stored).unwrap().0), bench.file());
    }
}
