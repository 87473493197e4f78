//! Random gestures and every action in the table, against what must always hold.

use blockyard_editor::{
    Painting, Placing, add_reference, answer, appearance, delete_asset, drop_selection_at, edit_game_property,
    finish_copy, import, paint_selection, paste, place_in_view, remove_material, scale_reference, set_property,
    set_texture, step_history_to,
};
use std::collections::HashMap;

use blockyard_editor::{
    Button, Event, Input, Key, Modifiers, OwnAsset, Preferences, Repaint, Request, RowDrop, Slot, actions,
};
use blockyard_formats::{ChunkedLevel, read_level, write_level};
use blockyard_geometry::Scene;
use blockyard_level::property::{Path, Subject as _, Value};
use blockyard_level::{Entity, EntityId, Level};
use glam::DVec2;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::bench::*;

const START: &str = r#"
    {"id": 1, "translation": [0, -0.25, 0], "block": {"size": [12, 0.5, 8]}},
    {"id": 2, "translation": [-3, 1, 0], "rotation": [0, 0.6, 0, 0.8], "block": {"size": [2, 2, 2], "bevel": 0.2}},
    {"id": 3, "parent": 2, "translation": [0, 1.5, 0], "block": {"size": [1, 1, 1], "insets": [0.1, 0, 0, 0, 0.2, 0]}},
    {"id": 4, "group": {}, "translation": [0.3333333333333333, 0, 0]},
    {"id": 5, "parent": 4, "translation": [3, 1, 0], "block": {"size": [2, 2, 3]}},
    {"id": 6, "parent": 4, "translation": [0, 0, 3], "player_start": {}},
    {"id": 7, "group": {"kind": "storey"}},
    {"id": 8, "parent": 7, "translation": [0, 1, -3], "block": {"size": [8, 2, 0.25]}},
    {"id": 9, "translation": [0, 1.5, 7], "room": {"size": [5, 3, 4]}, "material": 5},
    {"id": 10, "parent": 9, "translation": [0, -0.25, 1.875], "block": {"size": [1, 2, 0.25]}, "cutter": true},
    {"id": 11, "translation": [6, 1, 0], "stairs": {"size": [1.5, 2, 3], "steps": 3}},
    {"id": 12, "translation": [6, 2, 1], "cylinder": {"size": [2, 1, 2], "sides": 5}, "cutter": true},
    {"id": 13, "translation": [-6, 1, 3], "convex": {"size": [2, 2, 2], "points": [[0, 0, 0], [3, 0, 1], [1, 2, 0], [0, 1, 5]]}},
    {"id": 15, "translation": [3, 0, 4], "poly": {"vertices": [[0, 0, 0], [2, 0, 0], [0, 2, 0], [0, 0, 2]], "faces": [[0, 2, 1], [0, 1, 3], [0, 3, 2], [1, 2, 3]]}},
    {"id": 16, "parent": 10, "block": {"size": [1, 2, 0.1]}, "cuttable": false, "mover": {"translation": [1, 0, 0], "opens": "always", "fits": true}},
    {"id": 17, "parent": 2, "translation": [0, 0, 2], "block": {"size": [1, 2, 1]}, "trigger": {}},
    {"id": 18, "parent": 17, "wire": {"on": "enter", "target": 20, "do": "show", "if": {"variable": 19, "is": "<", "value": 1}}},
    {"id": 19, "variable": {}},
    {"id": 20, "translation": [2, 0, -2], "enemy": {"waits": true}},
    {"id": 21, "parent": 20, "wire": {"on": "die", "target": 16, "do": "lock"}},
    {"id": 22, "translation": [-3, 2, 0], "note": {"text": "Too tall", "on": 2}},
    {"id": 23, "route": {}}, {"id": 24, "parent": 23, "stop": {"target": 6}}, {"id": 25, "parent": 23, "translation": [2, 0, 1], "stop": {}},
    {"id": 70, "sequence": {"autoplay": true}}, {"id": 71, "parent": 70, "track": {"target": 1}},
    {"id": 72, "parent": 71, "clip": {"start": 1, "duration": 2, "translation": [0, 3, 0], "property": "size.x", "value": 3}}, {"id": 73, "parent": 71, "clip": {"start": 4, "duration": 1, "translation": [1, 0, 0]}},
    {"id": 30, "machine": {}}, {"id": 31, "parent": 30, "state": {"initial": true}}, {"id": 32, "parent": 31, "state": {"at": [20, 50]}},
    {"id": 33, "parent": 30, "transition": {"from": 32, "to": 31, "after": 1, "bends": [[300, 0]]}},
    {"id": 34, "flow": {}}, {"id": 35, "parent": 34, "objective": {}}, {"id": 36, "parent": 34, "objective": {}}, {"id": 37, "parent": 34, "link": {"from": 35, "to": 36}},
    {"id": 38, "scenario": {}}, {"id": 39, "parent": 38, "lifeline": {}}, {"id": 40, "parent": 38, "lifeline": {"entity": 17}},
    {"id": 41, "parent": 38, "message": {"from": 39, "to": 40, "do": "walk"}}, {"id": 42, "parent": 38, "message": {"from": 40, "to": 39, "do": "enter", "reply": 41}},
    {"id": 14, "translation": [0, -1, 0], "terrain": {"size": [40, 16, 40], "samples": [140, 20]}}"#;

#[derive(Clone, Debug)]
pub(crate) enum Step {
    Raw(Input),
    Action(&'static str),
    /// On a handle if there is one and `on_handle`, and else on an entity. It then moves by `pull`.
    Press {
        button: Button,
        what: Index,
        on_handle: bool,
        pull: DVec2,
    },
    Release,
    /// In the Logic panel, on a part of something that it shows.
    Diagram(Index, Index, DVec2),
    /// A drag along the ruler or the first row.
    Timeline(bool, DVec2, DVec2),
    Select(Vec<Index>),
    Set(Index, Index, Option<usize>, Value),
    Drop(Index, u8),
    /// Yes, to a question if there is one.
    Answer,
    /// One of the things that only panels, dialogs and dropped images do.
    Asset(Index, u8),
}

pub(crate) fn step() -> impl Strategy<Value = Step> {
    let pixel = || (0.0..SIZE.x, 0.0..SIZE.y).prop_map(DVec2::from);
    let pull = prop_oneof![1 => Just(DVec2::ZERO), 4 => pixel().prop_map(|at| (at - SIZE / 2.0) / 3.0)];
    let button = select(&[Button::Left, Button::Left, Button::Left, Button::Right, Button::Middle][..]);
    let keys = "XYVM125.-".chars().map(Key::Char).chain([Key::Escape, Key::Enter, Key::Enter]).collect::<Vec<_>>();
    let held = [Modifiers::NONE, Modifiers::NONE, Modifiers::NONE, Modifiers::SHIFT, Modifiers::CTRL, Modifiers::ALT];
    let value = prop_oneof![
        any::<bool>().prop_map(Value::Switch),
        (-1.0..3.0).prop_map(Value::Number),
        (0..8_u8).prop_map(|whole| Value::Number(whole.into())),
        any::<f64>().prop_map(Value::Number),
        select(&["zone", "building", "room", "arch", "ramp", "a\n\"b\""][..]).prop_map(|text| Value::Text(text.into())),
    ];
    let rare = [
        Input::FocusLost,
        Input::DoubleClicked,
        Input::Left,
        Input::Resized(SIZE + 9.0),
        Input::Scrolled(DVec2::Y * 90.0),
    ];
    prop_oneof![
        10 => select(actions::all().map(|action| action.id).collect::<Vec<_>>()).prop_map(Step::Action),
        3 => select(&["edit.undo", "edit.redo", "tool.move", "tool.rotate", "tool.scale", "tool.sculpt", "prefab.make", "prefab.edit", "prefab.edit", "edit.duplicate", "tool.draw", "tool.door", "play.stop", "play.stop", "tool.select", "model.extrude", "tool.stretch", "tool.stretch", "model.edit_mesh", "select.all"][..]).prop_map(Step::Action),
        6 => (button, any::<Index>(), any::<bool>(), pull).prop_map(|(button, what, on_handle, pull)| Step::Press { button, what, on_handle, pull }),
        9 => Just(Step::Release),
        2 => (any::<bool>(), pixel(), pixel()).prop_map(|(scrubs, from, to)| Step::Timeline(scrubs, from, to)),
        3 => (any::<Index>(), any::<Index>(), pixel()).prop_map(|(what, part, to)| Step::Diagram(what, part, to)),
        2 => pixel().prop_map(|at| Step::Raw(Input::Moved(at))),
        3 => select(keys).prop_map(|key| Step::Raw(Input::KeyDown { key, position: key, repeat: false })),
        2 => select(held.to_vec()).prop_map(|held| Step::Raw(Input::Modifiers(held))),
        1 => select(rare.to_vec()).prop_map(Step::Raw),
        4 => prop::collection::vec(any::<Index>(), 1..4).prop_map(Step::Select),
        3 => (any::<Index>(), any::<Index>(), prop::option::of(0..3_usize), value).prop_map(|(a, b, c, d)| Step::Set(a, b, c, d)),
        1 => (any::<Index>(), 0..3_u8).prop_map(|(row, way)| Step::Drop(row, way)),
        3 => (any::<Index>(), 0..15_u8).prop_map(|(material, way)| Step::Asset(material, way)),
    ]
}

/// The editor, with what a host keeps from its announcements.
pub(crate) struct Run {
    pub(crate) bench: Bench,
    pointer: DVec2,
    clipboard: Level,
    storage: ChunkedLevel,
    drawn: HashMap<EntityId, String>,
}

impl Run {
    pub(crate) fn new(mut bench: Bench) -> Self {
        bench.look([5.0, 8.0, 14.0], [0.0; 3]);
        bench.take_events();
        bench.set_preferences(Preferences { history_limit: 256, ..Preferences::default() });
        Self {
            storage: ChunkedLevel::new(bench.level()),
            bench,
            pointer: SKY,
            clipboard: level(THREE),
            drawn: HashMap::new(),
        }
    }

    /// The file that storage would give.
    pub(crate) fn stored(&self) -> String {
        let stored: Vec<_> = self
            .storage
            .frozen()
            .take_unsaved()
            .into_iter()
            .filter_map(|chunk| Some((chunk.name(), chunk.text?)))
            .collect();
        write_level(&ChunkedLevel::read(1, self.storage.name().into(), &stored).unwrap().0)
    }

    pub(crate) fn take(&mut self, step: &Step) {
        let bench = &mut self.bench;
        let ids = bench.order();
        let entity = |index: &Index| EntityId(if ids.is_empty() { 1 } else { *index.get(&ids) });
        match step {
            Step::Raw(input) => bench.handle(*input),
            Step::Answer => _ = answer(bench, true),
            Step::Action(id) => _ = bench.run(id),
            Step::Press { button, what, on_handle, pull } => {
                let handles = bench.handle_spots();
                let on_entity = bench.view().project(bench.level().world_pose(entity(what)).translation).unwrap_or(SKY);
                let at = if *on_handle && !handles.is_empty() { what.get(&handles).1 } else { on_entity };
                self.pointer = at + *pull;
                bench.press_with(*button, at).move_to(self.pointer);
            }
            Step::Release => bench.handle(Input::Released(self.pointer)),
            &Step::Timeline(scrubs, from, to) => {
                let from = from.with_y(if scrubs { 10.0 } else { 38.0 });
                [Input::Resized(SIZE), Input::Pressed(Button::Left, from), Input::Moved(to), Input::Released(to)]
                    .into_iter()
                    .for_each(|it| bench.handle_in_timeline(it));
            }
            Step::Diagram(what, part, to) => {
                bench.handle_in_diagram(Input::Resized(SIZE));
                if let Some(sheet) =
                    bench.board.sheet(bench.level()).filter(|it| !it.symbols.is_empty() && bench.gesture().is_none())
                {
                    let symbol = what.get(&sheet.symbols);
                    let spots = Vec::from_iter(symbol.handles(true).map(|it| it.1).chain([symbol.head.centre()]));
                    let from = bench.board.to_panel(*part.get(&spots));
                    [Input::Pressed(Button::Left, from), Input::Moved(*to), Input::Released(*to)]
                        .into_iter()
                        .for_each(|it| bench.handle_in_diagram(it));
                }
            }
            Step::Select(members) => _ = bench.select(&members.iter().map(entity).collect::<Vec<_>>()),
            Step::Set(id, property, part, value) => {
                let path = format!(
                    "{}{}",
                    property.get(&Vec::from_iter(Entity::properties())).path,
                    part.map_or(String::new(), |part| format!(".{part}"))
                );
                _ = Path::parse(&path).and_then(|path| set_property(bench, Slot::Entity(entity(id), path), value));
            }
            Step::Asset(which, way) => {
                let id = *which.get(&Vec::from_iter(bench.level().materials().iter().map(|(id, _)| id)));
                let face = bench.selection().face();
                _ = match way {
                    0 => bench.begin(|cx| Painting::new(cx, id)),
                    1 => paint_selection(bench, face, Some(id)),
                    2 => set_texture(bench, id, Some(image(1 + which.index(2) as u8))),
                    3 => remove_material(bench, id),
                    4 => set_property(bench, Slot::Material(id, Path::parse("glow").unwrap()), &Value::Number(0.5)),
                    6 => set_property(
                        &mut *bench,
                        Slot::World(Path::parse("fog").unwrap()),
                        &Value::Number(which.index(9) as f64 / 8.0),
                    ),
                    7 => answer(bench, true),
                    11.. => {
                        let all = [OwnAsset::all(bench.level()), vec![OwnAsset::Mesh(0)]].concat();
                        let (asset, item) = (*which.get(&all), which.get(&all).as_level(bench.level()));
                        match way {
                            11 => delete_asset(bench, asset),
                            12 => item.and_then(|item| bench.begin(|_| Placing::new(item.into()))),
                            _ => item.and_then(|item| place_in_view(bench, item.into())),
                        }
                    }
                    9 => import(bench, &frame_model(), blockyard_editor::Landing::OnSurface(None)),
                    8 => edit_game_property(bench, entity(which), None, Some(("team", "\"red\"".into()))),
                    5 => add_reference(bench, "Plan", image(1), DVec2::new(4.0, 3.0), None),
                    _ => scale_reference(bench, 3.0),
                };
            }
            Step::Drop(row, way) => {
                let row = entity(row);
                _ = drop_selection_at(
                    &mut *bench,
                    [RowDrop::Before(row), RowDrop::After(row), RowDrop::Inside(Some(row))][*way as usize],
                );
            }
        }
        self.bench.advance(0.05);
        self.follow();
    }

    pub(crate) fn follow(&mut self) {
        while let events @ [_, ..] = &self.bench.take_events()[..] {
            for event in events {
                match event {
                    Event::Changed(changes, _) => self.storage.apply(changes),
                    Event::Asked(Request::Copy(copied)) => {
                        self.clipboard = copied.level.clone();
                        _ = finish_copy(&mut self.bench, copied);
                    }
                    Event::Asked(Request::Paste) => _ = paste(&mut self.bench, &self.clipboard),
                    _ => {}
                }
            }
        }
        let stale: Vec<_> = match self.bench.take_repaint() {
            Repaint::Only(ids) => ids.into_iter().collect(),
            Repaint::Everything => {
                self.drawn.keys().copied().chain(self.bench.order().into_iter().map(EntityId)).collect()
            }
        };
        for id in stale {
            self.drawn.remove(&id);
            self.drawn.extend(look(&self.bench, id));
        }
    }

    pub(crate) fn check(&self) -> Result<(), TestCaseError> {
        let (bench, level) = (&self.bench, self.bench.level());
        prop_assert!(bench.selection().ids().chain(bench.open_groups().iter().copied()).all(|id| level.contains(id)));
        prop_assert!(bench.selection().face().is_none() || bench.selection().len() == 1);
        prop_assert!(!bench.hints().is_empty() && bench.overlay().len() < 5000);

        let rebuilt = Scene::new(level);
        prop_assert_eq!(bench.scene().bodies().collect::<HashMap<_, _>>(), rebuilt.bodies().collect::<HashMap<_, _>>());
        for (id, body) in rebuilt.bodies() {
            let mut found = 0;
            bench.scene().search(|bounds| bounds.overlaps(body.bounds()), |other, _| found += usize::from(other == id));
            prop_assert_eq!(found, 1);
            prop_assert_eq!(bench.scene().is_restricted(id), rebuilt.is_restricted(id));
        }
        for id in level.walk().map(|entity| entity.id).chain(self.drawn.keys().copied()) {
            prop_assert_eq!(self.drawn.get(&id).cloned(), look(bench, id).map(|(_, look)| look), "of {}", id);
        }
        Ok(())
    }
}

fn look(bench: &Bench, id: EntityId) -> Option<(EntityId, String)> {
    let it = appearance(bench, id)?;
    let materials =
        it.body.shown_mesh().map(|mesh| Vec::from_iter(mesh.triangles.iter().map(|face| it.body.material_of(face))));
    let shape = (it.body.pose, it.body.size, it.body.volume(), &it.body.role, &it.body.paint, materials, it.fixture);
    Some((id, format!("{shape:?} {:?}", (it.selected, it.primary, it.selected_face, it.in_open_group))))
}

pub(crate) fn with_everything() -> Bench {
    let mut bench = Bench::new(START);
    bench.pick(&[2, 9]).act("prefab.make").act("edit.duplicate").act("nudge.up");
    let start = bench.level().clone();
    bench.open(start, None);
    bench
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(2), failure_persistence: None, ..Default::default() })]

    #[test]
    fn undoing_everything_gives_the_first_file_and_redoing_gives_the_last(steps in prop::collection::vec(step(), 1..160)) {
        let mut run = Run::new(with_everything());
        let first = run.bench.file();
        let mut committed = first.clone();
        for step in &steps {
            let history = (run.bench.history().done(), run.bench.history().labels().len());
            run.take(step);
            run.check()?;
            let now = (run.bench.history().done(), run.bench.history().labels().len());
            prop_assert!(now.0.abs_diff(history.0) <= 1, "one step is at most one entry");
            if run.bench.gesture().is_none() {
                prop_assert!(now != history || run.bench.file() == committed, "the level changed with no entry");
                committed = run.bench.file();
            }
        }
        run.bench.cancel_gesture();
        _ = run.bench.run("play.stop");
        run.follow();
        let (last, done) = (run.bench.file(), run.bench.history().done());
        prop_assert_eq!(&write_level(&read_level(last.as_bytes()).unwrap()), &last);
        let cost = run.bench.level().cost();
        let reread = read_level(last.as_bytes()).unwrap().cost();
        prop_assert!(last.len() as u64 <= cost.bytes.min(reread.bytes) && cost.triangles == reread.triangles);
        // The copies in an array are numbered afresh, with more or fewer digits.
        prop_assert!(cost == reread || last.contains("\"array\""));
        prop_assert_eq!(&run.stored(), &last);

        for (entries, expected) in [(0, first), (done, last)] {
            step_history_to(&mut run.bench, entries).unwrap();
            run.follow();
            run.check()?;
            prop_assert_eq!(run.bench.file(), expected);
        }
    }
}
