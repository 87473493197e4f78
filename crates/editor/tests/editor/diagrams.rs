//! What a drag means in a machine, a flow and a scenario.

use blockyard_editor::{
    Button, Input, Key, Modifiers, Part, RowDrop, Symbol, add_prefab_step, add_row, answer, drop_selection_at, paste,
    prefabs_with_flows, wrap_rows,
};
use blockyard_formats::read_level;
use blockyard_level::property::Value;
use blockyard_level::{EntityId, FragmentKind};
use glam::DVec2;

use crate::bench::*;

const PANEL: DVec2 = DVec2::new(1200.0, 900.0);

const MACHINE: &str = r#"{"id": 20, "machine": {}},
    {"id": 21, "parent": 20, "name": "Alert", "state": {"at": [0, 0], "initial": true}},
    {"id": 22, "parent": 21, "name": "Searching", "state": {"at": [20, 80]}},
    {"id": 23, "parent": 20, "name": "Calm", "state": {"at": [400, 0]}},
    {"id": 24, "parent": 20, "name": "Over", "state": {"at": [400, 300]}},
    {"id": 25, "parent": 20, "transition": {"from": 21, "to": 23, "after": 2, "bends": [[300, -80]]}},
    {"id": 26, "parent": 20, "transition": {"from": 23, "to": 24, "bends": [[620, 150]]}},
    {"id": 27, "parent": 23, "wire": {"on": "enter", "target": 26, "do": "fire"}},
    {"id": 28, "name": "Crate", "block": {"size": [1, 1, 1]}}"#;

const FLOW: &str = r#"{"id": 30, "name": "Mission", "flow": {}}, {"id": 29, "variable": {}},
    {"id": 31, "parent": 30, "name": "A", "objective": {}}, {"id": 32, "parent": 30, "name": "B", "objective": {}},
    {"id": 35, "parent": 30, "name": "Leave", "objective": {}},
    {"id": 33, "parent": 30, "name": "C", "objective": {}}, {"id": 34, "parent": 30, "name": "D", "objective": {}},
    {"id": 36, "parent": 30, "link": {"from": 31, "to": 35, "if": {"variable": 29, "is": ">", "value": 0}}},
    {"id": 37, "parent": 30, "link": {"from": 33, "to": 35}}"#;

const SCENARIO: &str = r#"{"id": 10, "name": "Gate", "block": {"size": [2, 3, 0.2]}, "mover": {"translation": [0, 3, 0]}},
    {"id": 11, "name": "Zone", "block": {"size": [2, 2, 2]}, "trigger": {}},
    {"id": 40, "name": "Main", "scenario": {}}, {"id": 41, "parent": 40, "lifeline": {}},
    {"id": 42, "parent": 40, "lifeline": {"entity": 11}}, {"id": 43, "parent": 40, "lifeline": {"entity": 10}},
    {"id": 44, "parent": 40, "message": {"from": 41, "to": 42, "do": "walk"}},
    {"id": 45, "parent": 40, "message": {"from": 42, "to": 43, "do": "open"}},
    {"id": 46, "parent": 40, "message": {"from": 43, "to": 42, "do": "opened", "reply": 45}},
    {"id": 47, "parent": 40, "fragment": {"kind": "within", "seconds": 3}},
    {"id": 48, "parent": 47, "message": {"from": 41, "to": 41, "do": "wait"}},
    {"id": 49, "parent": 40, "message": {"from": 43, "to": 42, "do": "hide"}}"#;

/// A part of what an entity is drawn as.
#[derive(Clone, Copy)]
struct On(u64, Part);

fn body(id: u64) -> On {
    On(id, Part::Body)
}

impl Bench {
    fn showing(entities: &str, diagram: u64) -> Self {
        let mut bench = Self::new(entities);
        bench.pick(&[diagram]).send(Input::Resized(PANEL));
        bench
    }

    fn send(&mut self, input: Input) -> &mut Self {
        self.handle_in_diagram(input);
        self.handle_in_diagram(Input::Resized(PANEL));
        self
    }

    fn symbol(&self, id: u64) -> Option<Symbol> {
        self.board.sheet(self.level())?.symbol(EntityId(id)).cloned()
    }

    fn spot(&self, On(id, part): On) -> DVec2 {
        let symbol = self.symbol(id).unwrap();
        self.board.to_panel(symbol.handles(true).find(|it| it.0 == part).map_or(symbol.head.centre(), |it| it.1))
    }

    fn push(&mut self, on: On) -> &mut Self {
        let at = self.send(Input::Left).spot(on);
        self.send(Input::Moved(at)).send(Input::Pressed(Button::Left, at))
    }

    /// Presses and moves, and leaves the button down.
    fn pull(&mut self, on: On, by: [f64; 2]) -> DVec2 {
        let to = self.send(Input::Left).spot(on) + DVec2::from(by);
        self.push(on).send(Input::Moved(to));
        to
    }

    fn slide(&mut self, on: On, by: [f64; 2]) -> &mut Self {
        let to = self.pull(on, by);
        self.send(Input::Released(to)).hold(Modifiers::NONE)
    }

    /// To a little below another, or with a negative `down` above it.
    fn drop_by(&mut self, on: On, other: u64, down: f64) -> &mut Self {
        let symbol = self.send(Input::Left).symbol(other).unwrap();
        let to = self.board.to_panel(if symbol.line.is_empty() { symbol.head } else { symbol.area }.centre());
        self.slide(on, (to + DVec2::Y * down - self.spot(on)).into())
    }

    fn children(&self, id: u64) -> Vec<u64> {
        self.level().children(Some(EntityId(id))).iter().map(|id| id.0).collect()
    }

    fn refused(&self) -> &str {
        assert!(self.message().is_refusal && self.undo_labels().is_empty(), "{:?}", self.message());
        &self.message().text
    }
}

#[test]
fn a_parent_its_child_and_another_state_move_once_each_with_the_bend_between_them() {
    for folds in [false, true] {
        let mut bench = Bench::showing(MACHINE, 20);
        let before = bench.file();
        bench.pick(&[22, 23, 21]);
        if folds {
            assert!(bench.slide(On(21, Part::Fold), [0.0; 2]).symbol(22).is_none());
        }
        bench.slide(body(23), [40.0, 30.0]);
        let after = [("[0, 0]", "[40, 30]"), ("[400, 0]", "[440, 30]"), ("[300, -80]", "[340, -50]")]
            .into_iter()
            .fold(before.clone(), |file, (old, new)| file.replace(old, new));
        assert_eq!(
            (bench.file(), bench.undo_labels(), bench.selected()),
            (after.clone(), vec!["Move States"], vec![22, 23, 21])
        );
        assert_eq!(blockyard_formats::write_level(&read_level(after.as_bytes()).unwrap()), after);
        assert_eq!(bench.act("edit.undo").file(), before);
    }
}

#[test]
fn with_a_transition_selected_a_drag_on_its_end_moves_only_the_states_and_alone_it_reconnects_and_bends() {
    let mut bench = Bench::showing(MACHINE, 20);
    let before = bench.file();
    bench.pick(&[24, 25]).drop_by(On(25, Part::End(1)), 24, 0.0);
    assert_eq!(
        (bench.undo_labels(), bench.entity(25).ends()),
        (vec!["Move Selected States"], Some([21, 23].map(|id| Some(EntityId(id)))))
    );
    bench
        .act("edit.undo")
        .pick(&[25])
        .drop_by(On(25, Part::End(1)), 24, 0.0)
        .slide(On(25, Part::Bend(0)), [0.0, -20.0]);
    assert_eq!(
        bench.file(),
        before.replace(
            r#""to": 23, "after": 2, "bends": [[300, -80]]"#,
            r#""to": 24, "after": 2, "bends": [[300, -100]]"#
        )
    );
    bench.drop_by(On(24, Part::Port), 22, 0.0);
    assert_eq!(
        (bench.undo_labels(), bench.level().title_of(bench.entity(bench.selected()[0]))),
        (vec!["Reconnect", "Bend Transition", "Add Transition"], "Over → Searching".into())
    );
}

#[test]
fn states_are_lined_up_nudged_and_hidden_and_one_at_each_level_is_initial() {
    let mut bench = Bench::showing(MACHINE, 20);
    let at = |bench: &Bench, id| bench.entity(id).components().state.unwrap();
    assert_eq!(at(bench.pick(&[21, 24]).act("align.min_x").act("nudge.back"), 24).at, DVec2::new(0.0, 310.0));
    bench.set(23, "state.initial", Value::Switch(true)).unwrap();
    let copy = bench.pick(&[23]).act("edit.duplicate").selected()[0];
    assert_eq!([21, 23, copy].map(|id| at(&bench, id).initial), [false, true, false]);
    let copied = bench.pick(&[23, 24, 26]).act("edit.copy").copied();
    paste(&mut bench, &copied).unwrap();
    assert!(bench.selected().iter().all(|id| bench.children(20).contains(id)));
    bench.pick(&[23]).act("edit.hide");
    assert_eq!([21, 23, 25, 27].map(|id| bench.symbol(id).is_some()), [true, false, false, false]);
    bench.walk(false, 2.5);
    assert_eq!(Vec::from_iter(bench.runtime().unwrap().active()), [EntityId(24)]);
}

#[test]
fn a_flow_that_is_used_twice_selects_apart_and_nothing_reaches_its_prefab() {
    let mut bench = Bench::showing(&format!(r#"{FLOW}, {{"id": 50, "flow": {{}}}}"#), 30);
    bench.pick(&[30, 29]).act("prefab.make").act("edit.delete");
    let prefab = prefabs_with_flows(&bench)[0].0;
    let steps = [0, 1].map(|_| {
        add_prefab_step(bench.pick(&[50]).send(Input::Left), prefab).unwrap();
        bench.selected()[0]
    });
    let named = |bench: &Bench, step| bench.level().subtrees([EntityId(step)]).find(|it| it.name == "B").unwrap().id.0;
    steps.into_iter().rev().for_each(|step| _ = bench.slide(On(step, Part::Fold), [0.0; 2]));
    let (before, entries, [one, other]) =
        (bench.file(), bench.undo_labels().len(), steps.map(|step| named(&bench, step)));
    assert_eq!([one, other].map(|id| bench.slide(body(id), [0.0; 2]).selected()), [[one], [other]]);
    assert!(bench.slide(body(other), [0.0, 100.0]).message().text.contains("Use Edit Prefab"));
    assert!(["order.later", "edit.delete"].iter().all(|action| bench.refusal(action).contains("Use Edit Prefab")));
    assert_eq!((bench.file(), bench.undo_labels().len()), (before, entries));
    bench.pick(&steps).act("logic.connect").pick(&steps).act("edit.delete");
    answer(&mut bench, true).unwrap();
    assert_eq!((bench.order(), prefabs_with_flows(&bench).len()), (vec![50], 1));
}

#[test]
fn objectives_that_are_not_neighbours_reorder_as_a_block_within_their_column() {
    let mut bench = Bench::showing(FLOW, 30);
    let links = |bench: &Bench| [36, 37].map(|id| bench.entity(id).clone());
    let (before, old) = (bench.file(), links(&bench));
    assert!(
        bench.pick(&[33, 31]).drop_by(body(31), 35, 10.0).refused().starts_with("An objective stays in its column")
    );
    assert_eq!(bench.drop_by(body(31), 33, 5.0).file(), before);
    assert_eq!(
        bench.pick(&[31, 35]).slide(body(31), [0.0, 99.0]).refused(),
        r#""A" and "Leave" are in different columns."#
    );
    assert!(bench.pick(&[31, 37]).slide(body(31), [0.0, 99.0]).refused().starts_with(r#"The link "C → Leave""#));
    bench.pick(&[33, 31]).drop_by(body(31), 34, -10.0);
    assert_eq!(
        (bench.names_of(30), links(&bench), bench.undo_labels()),
        ("B Leave A C D".into(), old, vec!["Reorder Objectives"])
    );
    assert_eq!(bench.act("order.earlier").names_of(30), "A C B Leave D");
    assert_eq!(bench.act("order.earlier").act("order.later").act("order.later").names_of(30), "B Leave D A C");
    bench.drop_by(On(35, Part::Port), 31, 0.0);
    assert!(bench.message().text.contains("closes a cycle"), "{:?}", bench.message());
}

impl Bench {
    fn names_of(&self, parent: u64) -> String {
        Vec::from_iter(self.children(parent).into_iter().map(|id| &*self.entity(id).name).filter(|it| !it.is_empty()))
            .join(" ")
    }
}

#[test]
fn rows_reorder_as_a_block_and_a_wrong_order_is_refused_with_both_rows_named() {
    let mut bench = Bench::showing(SCENARIO, 40);
    let before = bench.file();
    for (rows, other, down, refusal) in [
        (&[46][..], 45, -10.0, r#"the reply "Gate opened" must come after its call "open Gate""#),
        (&[46], 48, 10.0, r#""Gate opened" must be in the same fragment as its call "open Gate""#),
        (&[44], 48, 10.0, r#""walk to Zone" cannot go from "Main" into "within 3 s""#),
        (&[45, 46], 49, 10.0, r#""Gate opened" would come after "hide Zone", which removes Zone"#),
    ] {
        assert!(
            bench.pick(rows).drop_by(body(rows[0]), other, down).refused().contains(refusal),
            "{:?}",
            bench.message()
        );
        assert_eq!(bench.file(), before);
    }
    assert_eq!(bench.pick(&[46, 42, 45]).drop_by(body(46), 44, -10.0).children(40), [41, 42, 43, 45, 46, 44, 47, 49]);
    assert_eq!(bench.pick(&[48, 47]).drop_by(body(48), 45, -10.0).children(40), [41, 42, 43, 47, 45, 46, 44, 49]);
    assert_eq!((bench.children(47), bench.undo_labels()), (vec![48], vec!["Reorder Selected Rows", "Reorder Rows"]));
    assert!(bench.pick(&[45]).refusal("order.later").contains("must come after its call"));
}

#[test]
fn a_shift_press_on_any_handle_changes_the_selection_and_starts_nothing() {
    for (entities, first, on) in [
        (MACHINE, 24, On(25, Part::End(0))),
        (MACHINE, 24, On(25, Part::End(1))),
        (MACHINE, 24, On(25, Part::Bend(0))),
        (MACHINE, 24, body(27)),
        (SCENARIO, 44, body(45)),
        (SCENARIO, 44, On(45, Part::Grip)),
        (FLOW, 31, On(33, Part::Grip)),
    ] {
        let mut bench = Bench::showing(entities, first);
        let before = bench.file();
        let to = bench.hold(Modifiers::SHIFT).pull(on, [30.0, 70.0]);
        assert_eq!((bench.gesture(), bench.selected()), (None, vec![first, on.0]));
        assert_eq!(bench.send(Input::Released(to)).file(), before);
    }
}

#[test]
fn whatever_interrupts_a_drag_leaves_no_edit() {
    let interruptions: [fn(&mut Bench); 7] = [
        |it| _ = it.keys("Escape"),
        |it| it.handle(Input::FocusLost),
        |it| _ = it.send(Input::Pinched(1.2)),
        |it| _ = it.pick(&[30]),
        |it| _ = it.act("tool.move"),
        |it| _ = it.act("play.start").act("play.stop"),
        |it| it.handle_in_diagram(Input::Resized(PANEL / 2.0)),
    ];
    for (place, interrupt) in interruptions.into_iter().enumerate() {
        let mut bench = Bench::showing(&format!("{MACHINE}, {FLOW}"), 23);
        let (before, to) = (bench.file(), bench.pull(body(23), [50.0, 50.0]));
        assert_ne!(bench.file(), before);
        interrupt(&mut bench);
        assert_eq!(
            (bench.send(Input::Moved(to + 20.0)).send(Input::Released(to)).file(), bench.undo_labels()),
            (before, vec![]),
            "{place}"
        );
    }
    let mut bench = Bench::showing(MACHINE, 23);
    let to = bench.pull(body(23), [50.0, 50.0]);
    bench.open(level(MACHINE), None);
    assert_eq!(bench.send(Input::Released(to)).file(), Bench::new(MACHINE).file());
}

#[test]
fn a_mixed_selection_gets_a_reason_and_a_drag_from_an_unselected_state_moves_nothing() {
    let mut bench = Bench::showing(MACHINE, 20);
    assert!(bench.pick(&[28, 23]).slide(body(23), [50.0, 0.0]).refused().starts_with("Crate is no state"));
    assert!(
        bench.refusal("nudge.left").starts_with("Crate is no state")
            && bench.pick(&[25, 28]).refusal("nudge.left").contains("has no place in the world")
    );
    assert_eq!((bench.slide(body(24), [50.0, 0.0]).selected(), bench.undo_labels()), (vec![24], vec![]));
}

#[test]
fn the_marquee_the_keys_and_select_all_take_what_the_panel_shows_and_panning_keeps_it() {
    let mut bench = Bench::showing(FLOW, 30);
    let (from, to) = (bench.spot(body(32)) - DVec2::X * 120.0, bench.spot(body(33)));
    assert_eq!(bench.send(Input::Pressed(Button::Left, from)).send(Input::Released(to)).selected(), [32, 33]);
    assert_eq!(bench.send(Input::Pressed(Button::Right, from)).send(Input::Released(to)).selected(), [32, 33]);
    assert_eq!(bench.send(Input::KeyDown { key: Key::Down, position: Key::Down, repeat: false }).selected(), [34]);
    bench.board.has_focus = true;
    assert_eq!(bench.act("select.all").selected(), [31, 32, 35, 33, 34, 36, 37]);
}

#[test]
fn delete_first_lists_by_name_what_else_would_go() {
    let effects = |entities, id| {
        let mut bench = Bench::new(entities);
        let before = bench.order().len();
        let effects = bench.pick(&[id]).act("edit.delete").question().unwrap().effects.clone();
        answer(&mut bench, true).unwrap();
        (effects, before - bench.order().len())
    };
    assert_eq!(
        effects(MACHINE, 24),
        (
            vec![
                r#"The transition "Calm → Over" would go too."#.into(),
                r#"The wire "On enter, fire Calm → Over" of Calm would go too."#.into()
            ],
            3
        )
    );
    assert_eq!(effects(SCENARIO, 47), (vec![r#"The message "wait 1 s" is in it, and would go too."#.into()], 2));
    let (listed, gone) = effects(SCENARIO, 10);
    assert_eq!((listed.len(), &*listed[0], gone), (4, r#"The lifeline "Gate" would go too."#, 5));
}

#[test]
fn a_scenario_is_written_by_hand() {
    let mut bench = Bench::new(SCENARIO);
    bench.act("create.scenario").send(Input::Left);
    let scenario = bench.selected()[0];
    [11, 10].into_iter().for_each(|id| add_row(&mut bench, Some(EntityId(id))).unwrap());
    wrap_rows(&mut bench, FragmentKind::Within).unwrap();
    let titles = Vec::from_iter(bench.level().members_of(EntityId(scenario)).map(|it| bench.level().title_of(it)));
    assert_eq!(titles, ["Player", "Zone", "walk to Zone", "within 10 s", "Gate opened", "Gate"]);
}

#[test]
fn a_cycle_or_a_dangling_end_in_a_file_is_refused_by_name() {
    let many = format!(r#"{{"id": 1, "flow": {{}}}}{}"#, r#", {"parent": 1, "objective": {}}"#.repeat(10_001));
    for (entities, cause) in [
        (
            format!(
                r#"{FLOW}, {{"parent": 30, "link": {{"from": 35, "to": 33}}}}, {{"parent": 30, "link": {{"from": 35, "to": 32}}}}"#
            ),
            "closes a cycle",
        ),
        (FLOW.replace(r#""from": 33"#, r#""from": 99"#), "Link 37: the from must be an entity, and 99 is not"),
        (FLOW.replace(r#""from": 33"#, r#""from": 29"#), "which is no step of its flow"),
        (MACHINE.replace(r#""to": 24, "#, ""), "a transition needs both its ends"),
        (MACHINE.replace(r#""to": 24"#, r#""to": 28"#), "must be an entity that has a state"),
        (MACHINE.replace("[400, 0]", r#"[400, 0], "initial": true"#), "Alert and Calm are both initial"),
        (SCENARIO.replace(r#""reply": 45"#, r#""reply": 49"#), "must come after its call"),
        (SCENARIO.replace("opened", "explode"), "a message cannot do \"explode\""),
        (many, "at most 10,000 entities"),
    ] {
        let refusal =
            read_level(format!(r#"{{"format": "blockyard", "version": 2, "entities": [{entities}]}}"#).as_bytes())
                .unwrap_err()
                .to_string();
        assert!(refusal.contains(cause) && !refusal.contains("Leave → B"), "{refusal}");
    }
}

#[test]
fn a_state_cannot_be_carried_away_from_its_transition() {
    let states = |parent: &str| {
        format!(
            r#"{{"id": 1, "machine": {{}}}}, {{"id": 2, {parent} "block": {{"size": [1, 1, 1]}}}}, {{"id": 3, "parent": 2, "state": {{}}}},
            {{"id": 4, {parent} "state": {{}}}}, {{"id": 5, {parent} "transition": {{"from": 3, "to": 4}}}}"#
        )
    };
    for (start, onto) in [(states(""), Some(EntityId(1))), (states(r#""parent": 1,"#), None)] {
        let mut bench = Bench::new(&start);
        let refusal = drop_selection_at(bench.pick(&[2]), RowDrop::Inside(onto)).unwrap_err().to_string();
        assert!(refusal.contains("no state of its machine"), "{refusal}");
    }
}

#[test]
fn a_copy_of_two_states_has_the_transition_between_them() {
    let mut bench = Bench::new(
        r#"{"id": 1, "machine": {}}, {"id": 2, "parent": 1, "state": {}}, {"id": 3, "parent": 1, "state": {}}, {"parent": 1, "transition": {"from": 2, "to": 3}}"#,
    );
    assert_eq!(bench.pick(&[2, 3]).act("edit.copy").copied().len(), 3);
    let copies = Vec::from_iter(bench.act("edit.duplicate").selection().ids().map(Some));
    assert!(bench.level().walk().any(|it| it.ends().is_some_and(|ends| ends[..] == copies)));
}
