//! Doors, lifts, keys and routes in one step, and the gizmo on where they go.

use blockyard_editor::{Controls, Input, Mark, appearance};
use blockyard_level::property::Value;
use blockyard_level::{EntityId, Mover};
use glam::{DVec2, DVec3};

use crate::bench::*;

pub(crate) const YARD: &str = r#"{"id": 20, "translation": [0, -0.25, 0], "block": {"size": [40, 0.5, 40]}},
    {"id": 21, "translation": [0, 0, 9], "player_start": {}}"#;

impl Bench {
    pub(crate) fn mover(&self, id: u64) -> Mover {
        self.entity(id).components().mover.unwrap()
    }

    /// Where the feet are afterwards, to the decimetre.
    pub(crate) fn walk(&mut self, forward: bool, seconds: f64) -> [f64; 3] {
        if !self.is_playing() {
            self.act("play.start").act("play.pause");
        }
        let controls = Controls { heading: DVec2::Y * f64::from(forward), ..Controls::default() };
        self.play_for(seconds, controls, DVec2::ZERO, false).unwrap();
        self.player_position().unwrap().map(|part| (part * 10.0 + 1e-6).round() / 10.0 + 0.0).into()
    }
}

#[test]
fn either_door_fits_its_opening_opens_at_a_walk_and_follows_the_openings_size() {
    for action in ["door.sliding", "door.hinged"] {
        let mut bench = Bench::new(&format!("{HOUSE}, {YARD}"));
        assert!(bench.pick(&[1]).refusal(action).contains("Select a door opening"));
        let leaf = bench.pick(&[2]).act(action).selected()[0];
        assert_eq!(
            (bench.size(leaf), bench.position(leaf), bench.undo_labels().len()),
            ([1.25, 2.25, 0.1], bench.position(2), 1)
        );
        assert!(bench.pick(&[2]).refusal(action).contains("has a door already"));
        let before = bench.mover(leaf);
        bench.enter("size.x", 2.5).unwrap();
        bench.enter("size.y", 2.5).unwrap();
        assert_eq!((bench.size(leaf), bench.position(leaf)), ([2.5, 2.5, 0.1], bench.position(2)));
        assert_eq!(
            [bench.mover(leaf).translation, bench.mover(leaf).pivot],
            [before.translation, before.pivot].map(|it| it * 2.0)
        );
        assert_eq!(bench.walk(true, 2.0), [0.0, 0.3, -1.0], "{action}");
    }
}

#[test]
fn a_door_in_a_side_wall_slides_along_that_wall() {
    let mut bench = Bench::new(HOUSE);
    let leaf = bench.pick(&[4]).act("door.sliding").selected()[0];
    assert_eq!((bench.size(leaf), bench.mover(leaf).translation.abs()), ([0.1, 1.25, 1.25], DVec3::Z * 1.25));
}

#[test]
fn a_locked_door_says_so_until_its_key_is_taken_and_play_leaves_the_level_as_it_was() {
    let mut bench = Bench::new(&format!("{HOUSE}, {YARD}"));
    let leaf = bench.pick(&[2]).act("door.sliding").selected()[0];
    let key = bench.pick(&[2]).act("mover.lock").selected()[0];
    assert_eq!(
        (bench.undo_labels(), bench.position(key)),
        (vec!["Add Sliding Door", "Lock With Key"], [0.0, 1.15, 5.925])
    );
    let (file, revision) = (bench.file(), bench.level().revision());
    assert_eq!(bench.walk(true, 2.0)[2], -1.0);
    assert!(appearance(&bench, EntityId(key)).is_none() && bench.position_of(EntityId(leaf)).unwrap().x.abs() == 1.25);
    assert_eq!(bench.runtime().unwrap().variables().map(|(_, value)| value).sum::<f64>(), 1.0);
    bench.act("play.stop");
    assert!(
        (bench.file(), bench.level().revision()) == (file, revision) && appearance(&bench, EntityId(key)).is_some()
    );
    bench.enter("translation.x", 5.0).unwrap();
    assert_eq!(
        (bench.walk(true, 2.0)[2], bench.runtime().unwrap().caption()),
        (3.2, Some("It is locked. Find the key."))
    );
}

#[test]
fn a_lift_reaches_a_ledge_beside_it_or_a_floor_over_it_through_a_shaft_and_not_the_top_of_a_wall() {
    let lift = r#"{"id": 1, "translation": [0, 0.125, 6], "block": {"size": [2, 0.25, 2]}},
        {"id": 3, "translation": [1.125, 1, 6], "block": {"size": [0.25, 2, 2]}}"#;
    for (other, rise, news) in [
        (r#""translation": [0, 2, 2], "block": {"size": [6, 4, 6]}"#, 3.75, "It rises 3.75 m to the floor above."),
        (
            r#""translation": [0, 4.75, 5], "block": {"size": [12, 0.5, 6]}"#,
            4.75,
            "It rises 4.75 m to the floor above, through a new shaft.",
        ),
        (
            r#""translation": [0, 2, 2], "block": {"size": [6, 4, 6]}, "trigger": {}"#,
            3.0,
            "There is no floor above, so it rises 3 m. Drag its outline to change that.",
        ),
    ] {
        let mut bench = Bench::new(&format!(r#"{YARD}, {lift}, {{"id": 2, {other}}}"#));
        assert_eq!(&bench.pick(&[1]).act("mover.lift").message().text, news);
        bench.walk(true, 0.6);
        assert_eq!(bench.walk(false, 3.0), [0.0, (rise * 10.0 + 2.5_f64).round() / 10.0, 6.0]);
    }
}

#[test]
fn the_ghost_is_dragged_and_turned_with_its_gizmo_in_one_entry_each() {
    let mut bench = Bench::new(
        r#"{"id": 2, "group": {"kind": "zone"}, "rotation": [0, 1, 0, 0]},
        {"id": 1, "parent": 2, "translation": [0, 1, 0], "block": {"size": [2, 2, 2]}, "mover": {"translation": [0, 3, 0], "turn": 15}}"#,
    );
    bench.pick(&[1]);
    bench.drag("Ghost X", bench.beyond("Ghost X", [0.0, 4.0, 0.0], [-2.05, 0.0, 0.0]));
    bench.press("Ghost ring").move_to(SKY).type_text("75").release(SKY);
    assert_eq!(
        (bench.mover(1).translation, bench.mover(1).turn, bench.position(1)),
        (DVec3::new(2.0, 3.0, 0.0), 90.0, [0.0, 1.0, 0.0])
    );
    let file = bench.file();
    bench.press("Ghost Y").move_to(SKY).keys("Escape").release(SKY);
    assert_eq!((bench.file(), bench.undo_labels()), (file, vec!["Set Open Pose"; 2]));
}

#[test]
fn a_mover_keeps_going_the_same_way_when_it_is_reparented_or_pasted_and_turns_or_mirrors_with_itself() {
    let mut bench = Bench::new(
        r#"{"id": 2, "group": {"kind": "zone"}, "rotation": [0, 0.7071067811865476, 0, 0.7071067811865476]},
        {"id": 1, "parent": 2, "translation": [0, 1, 0], "block": {"size": [2, 2, 1]}, "mover": {"translation": [0, 0, 3]}}"#,
    );
    let travel = |bench: &Bench| {
        let id = bench.selected()[0];
        (bench.level().world_pose(bench.entity(id).parent).rotation * bench.mover(id).translation).round()
    };
    let copied = bench.pick(&[1]).act("edit.copy").copied();
    blockyard_editor::paste(&mut bench, &copied).unwrap();
    assert_eq!(travel(&bench), DVec3::X * 3.0);
    assert_eq!(travel(bench.pick(&[1]).act("edit.mirror_z")), DVec3::NEG_X * 3.0);
    blockyard_editor::drop_selection_at(bench.pick(&[1]), blockyard_editor::RowDrop::Inside(None)).unwrap();
    assert_eq!(travel(&bench), DVec3::X * 3.0);
    bench.act("tool.rotate").press("Rotate Y").move_to(SKY).type_text("90").release(SKY);
    assert_eq!(travel(&bench), DVec3::NEG_Z * 3.0);
}

#[test]
fn a_route_is_clicked_out_as_one_entry_and_may_close() {
    let mut bench = Bench::new(&format!(r#"{YARD}, {{"id": 1, "enemy": {{}}}}"#));
    for (last, count, back_to) in [([4.02, 0.0, 3.03], 3, None), ([0.03, 0.0, 0.02], 3, Some(0))] {
        bench.pick(&[1]).act("logic.route");
        [[4.05, 0.0, 0.0], [4.0, 0.0, 3.0], last].into_iter().for_each(|spot| bench.click(spot));
        let (stops, back) = bench.level().route_from(bench.entity(1).components().route());
        assert_eq!((stops.len(), back, bench.gesture(), bench.level().len()), (count, back_to, None, 6));
        assert_eq!(bench.position(stops[1].0), [4.0, 0.0, 0.0]);
    }
    assert_eq!(bench.undo_labels(), ["Draw Route"; 2]);
}

#[test]
fn an_enemys_cone_stops_at_a_wall_and_a_launchers_arc_is_aimed_by_its_peak() {
    let mut bench = Bench::new(&format!(
        r#"{YARD}, {{"id": 1, "enemy": {{"angle": 40}}}}, {{"id": 2, "translation": [0, 1.5, -3.5], "block": {{"size": [9, 3, 1]}}}},
        {{"id": 3, "translation": [5, 0.125, 5], "block": {{"size": [1, 0.25, 1]}}, "launcher": {{"velocity": [0, 10, 0]}}}}"#
    ));
    bench.pick(&[1]).act("view.top");
    let Some(Mark::Triangles { corners, .. }) =
        bench.overlay().into_iter().find(|mark| matches!(mark, Mark::Triangles { .. }))
    else {
        panic!()
    };
    let farthest = corners.iter().map(|corner| corner.y).fold(f64::MAX, f64::min);
    assert!((farthest - [0.0, 0.0, -3.0].on(&bench).y).abs() < 0.01);
    bench.pick(&[3]).look([5.0, 6.0, 16.0], [5.0, 2.0, 5.0]);
    bench.drag("Ghost X", bench.beyond("Ghost X", [5.0, 2.75, 5.0], [2.0, 0.0, 0.0]));
    assert_eq!(bench.entity(3).components().launcher.unwrap().velocity, DVec3::new(4.0, 10.0, 0.0));
}

#[test]
fn a_label_is_read_in_the_editor_the_viewer_and_play_unless_a_wall_hides_it() {
    let signs = |bench: &Bench| {
        Vec::from_iter(
            bench
                .overlay()
                .into_iter()
                .filter_map(|mark| if let Mark::Sign { text, .. } = mark { Some(text) } else { None }),
        )
    };
    let mut bench = Bench::new(&format!(
        r#"{YARD}, {{"id": 1, "translation": [0, 2, 0], "label": {{"text": "Exit"}}}}, {{"id": 2, "translation": [0, 1, -9], "label": {{}}}},
        {{"translation": [0, 4, -7], "block": {{"size": [20, 8, 1]}}}}"#
    ));
    assert_eq!(signs(&bench), ["Exit"]);
    bench.set(1, "label.text", Value::Text(String::new())).unwrap();
    bench.set_access(blockyard_editor::Access::Viewing);
    assert_eq!(signs(&bench), ["Label 1"]);
    assert_eq!(signs(bench.act("play.start")), ["Label 1"]);
}

#[test]
fn e_and_a_tap_use_a_click_defeats_and_stop_here_keeps_the_players_view() {
    let mut bench = Bench::new(&format!(
        r#"{YARD}, {{"id": 1, "translation": [0.5, 1, 8], "block": {{"size": [0.2, 0.2, 0.2]}}, "button": {{}}}}, {{"id": 2, "translation": [-2, 0, 0], "enemy": {{}}}}"#
    ));
    bench.act("play.start").keys("E").advance(0.1);
    bench.handle(Input::Tapped(Some(SKY)));
    bench.advance(0.1);
    let enemy = bench.shown_view().project(DVec3::new(-2.0, 1.0, 0.0)).unwrap();
    bench.click(enemy);
    bench.advance(0.1);
    assert_eq!(Vec::from_iter(bench.runtime().unwrap().journal().map(|it| it.event.key())), ["use", "use", "die"]);
    bench.key_down(blockyard_editor::Key::Char('W')).advance(1.0);
    assert!((bench.runtime().unwrap().walked() - 5.0).abs() < 0.01);
    let eye = bench.act("play.stop_here").view().viewpoint().eye;
    assert!(!bench.is_playing() && eye.distance(DVec3::new(0.0, 1.656, 4.0)) < 0.1, "{eye}");
}

#[test]
fn a_door_by_its_class_is_wired_from_its_keys_and_then_follows_them() {
    let mut bench = Bench::new(
        r#"{"id": 1, "block": {"size": [2, 2, 2]}, "class": "func_door", "properties": {"targetname": "d", "angle": "-1"}},
        {"id": 2, "translation": [5, 0, 0], "block": {"size": [2, 2, 2]}, "class": "trigger_once", "properties": {"target": "d"}}"#,
    );
    assert_eq!(bench.act("logic.from_keys").sentences(), ["On enter, open Mover 1, once"]);
    assert!(bench.refusal("logic.from_keys").contains("nothing that Play lacks"));
    blockyard_editor::edit_game_property(&mut bench, EntityId(1), None, Some(("lip", "32".into()))).unwrap();
    assert_eq!(bench.mover(1).translation, DVec3::Y);
}

#[test]
fn each_thing_that_acts_in_play_is_made_by_its_action_on_or_over_the_floor_in_view() {
    for (name, size, height) in [
        ("Button", Some([0.25, 1.25, 0.25]), 0.625),
        ("Pickup", None, 0.9),
        ("Checkpoint", Some([1.5, 0.125, 1.5]), 0.0625),
        ("Hazard", Some([2.0, 0.125, 2.0]), 0.0625),
        ("Teleporter", Some([1.5, 0.125, 1.5]), 0.0625),
        ("Ladder", Some([1.0, 3.0, 0.125]), 1.5),
        ("Launcher", Some([1.5, 0.125, 1.5]), 0.0625),
        ("Label", None, 1.75),
    ] {
        let mut bench = Bench::new(YARD);
        let id = bench.act(&format!("create.{}", name.to_lowercase())).selected()[0];
        let (made, [x, y, z]) = (bench.entity(id), bench.position(id));
        assert_eq!(Vec::from_iter(made.components().present().map(|it| it.label())), [name]);
        assert_eq!(
            (made.solid.as_ref().map(|it| it.size.to_array()), y, x.hypot(z) < 1.0),
            (size, height, true),
            "{name}"
        );
        assert_eq!(bench.undo_labels(), [format!("Create {name}")]);
    }
}

#[test]
fn a_button_hangs_on_the_wall_in_view_and_a_ladder_there_is_climbed_to_its_top() {
    let mut bench = Bench::new(&format!(r#"{YARD}, {{"translation": [0, 2, 0], "block": {{"size": [12, 4, 12]}}}}"#));
    bench.look([3.0, 1.5, 12.0], [3.0, 1.5, 6.0]);
    let button = bench.act("create.button").selected()[0];
    assert_eq!(bench.bounds(button).map(|corner| corner[2]), [6.0, 6.125]);
    bench.look([0.0, 1.5, 12.0], [0.0, 1.5, 6.0]);
    let ladder = bench.act("create.ladder").selected()[0];
    assert_eq!(bench.bounds(ladder), [[-0.5, 0.0, 6.0], [0.5, 4.0, 6.125]]);
    assert_eq!(bench.walk(true, 3.0)[1], 4.0);
}
