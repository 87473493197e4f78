//! Routes, travel time, sight, problems and the trail, as the editor asks and shows them.

use blockyard_editor::{
    Study, describe_route, go_to_problem, ignore_problem, is_surveying, last_run, look_for_leak, mend_problem,
    plan_survey, travel_table, travel_table_text,
};
use blockyard_level::EntityId;
use blockyard_level::property::Value;

use crate::bench::*;
use crate::doors::YARD;

const WALL: &str = r#"{"id": 1, "translation": [0, 1.5, -8], "block": {"size": [8, 3, 0.5]}}"#;

impl Bench {
    /// Works out all that is asked, as the host does between frames.
    pub(crate) fn survey(&mut self) -> &mut Self {
        while is_surveying(self) {
            plan_survey(self);
            while self.survey.step() {}
        }
        self
    }

    fn route_text(&mut self, id: Option<u64>) -> String {
        self.survey();
        describe_route(self, self.survey.route(id.map(EntityId)).unwrap().as_ref().unwrap())
    }
}

#[test]
fn a_level_that_is_asked_nothing_has_no_work_and_nor_has_one_that_is_no_longer_asked() {
    let mut bench = Bench::new(&format!("{YARD}, {WALL}"));
    assert!(!is_surveying(bench.pick(&[1]).act("nudge.up")));
    assert!(is_surveying(bench.act("show.walkable")));
    assert!(bench.survey().survey.floor().is_some());
    assert!(!is_surveying(bench.act("show.walkable").act("nudge.up")) && bench.survey.floor().is_none());
}

#[test]
fn a_route_is_two_clicks_and_a_kept_one_follows_the_level() {
    let mut bench = Bench::new(&format!("{YARD}, {WALL}"));
    bench.keys("Y").click([0.0, 0.0, 5.0]);
    bench.click([0.0, 0.0, -5.0]);
    assert_eq!(bench.route_text(None), "10 m · 2.0 s walking · 1.2 s running");
    assert!(bench.undo_labels().is_empty());
    let stop = bench.act("route.keep").selected()[0];
    let kept = bench.entity(stop).parent.unwrap().0;
    bench.set(1, "translation.z", Value::Number(0.0)).unwrap();
    assert_eq!(bench.route_text(Some(kept)), "13.5 m · 2.7 s walking · 1.7 s running");
    bench.set(1, "size.x", Value::Number(60.0)).unwrap();
    assert_eq!(bench.route_text(Some(kept)), "No way. It gets 4.4 m along.");
}

#[test]
fn the_table_follows_a_drag_and_its_names_stay_text_in_a_spreadsheet() {
    let area = |name: &str| {
        format!(r#"{{"name": "{name}", "translation": [0, 1, -2], "block": {{"size": [2, 2, 2]}}, "area": {{}}}}"#)
    };
    let names = ["Mid", "=1+1", "-2", "@A", r"a\tb\nc", "3/4", r#"\"x"#].map(area).join(",");
    let mut bench = Bench::new(&format!("{YARD}, {WALL}, {names}"));
    let text = travel_table_text(bench.act("show.travel_time").survey(), false);
    assert_eq!(
        text,
        "Seconds walking\tStart\nMid\t2.0\n'=1+1\t2.0\n'-2\t2.0\n'@A\t2.0\na b c\t2.0\n'3/4\t2.0\n'\"x\t2.0\n"
    );
    let to = bench.pick(&[1]).act("tool.move").beyond("Move Z", [0.0, 1.5, -8.0], [0.0, 0.0, 10.0]);
    bench.press("Move Z").move_to(to);
    assert_eq!(travel_table(bench.survey(), false)[1], ["Mid", "2.6"]);
    assert_eq!(travel_table(bench.keys("Escape").survey(), false)[1], ["Mid", "2.0"]);
}

#[test]
fn sight_follows_the_drag() {
    let mut bench = Bench::new(&format!("{YARD}, {WALL}"));
    let is_seen = |bench: &mut Bench| {
        bench.survey().survey.floor().unwrap().1.iter().any(|it| it.middle().distance([0.0, 0.0, -10.0].into()) < 0.8)
    };
    assert!(!is_seen(bench.keys("Shift+Y").press([0.0; 3])));
    assert!(is_seen(bench.move_to([9.0, 0.0, -8.0])));
    bench.release([9.0, 0.0, -8.0]);
    assert!(matches!(bench.survey.study(), Study::Sight { .. }) && bench.undo_labels().is_empty());
}

#[test]
fn a_problem_is_gone_to_ignored_and_mended_in_one_entry_each() {
    let mut bench = Bench::new(&format!(
        r#"{YARD}, {{"id": 1, "translation": [0, 1, 9], "block": {{"size": [2, 2, 2]}}}},
        {{"id": 2, "translation": [0, 1, 9], "block": {{"size": [2, 2, 2]}}}},
        {{"translation": [9, 1.5, 0], "block": {{"size": [6, 3, 0.25]}}}}, {{"id": 3, "translation": [9, 0.75, 0], "block": {{"size": [0.5, 1.5, 0.25]}}, "cutter": true}},
        {{"id": 4, "wire": {{"on": "start", "do": "show"}}}}"#
    ));
    bench.survey.wants_problems = true;
    let found = |bench: &mut Bench| bench.survey().survey.problems().unwrap().to_vec();
    let first = found(&mut bench).remove(0);
    go_to_problem(&mut bench, &first).unwrap();
    assert_eq!(bench.selected(), [21]);
    ignore_problem(&mut bench, &first, true).unwrap();
    assert!(found(&mut bench)[3].is_ignored && bench.file().contains(r#""ignores": ["start_in_solid"]"#));
    for left in (1..=4).rev() {
        let all = found(&mut bench);
        assert_eq!(all.len(), left, "{all:?}");
        mend_problem(&mut bench, &all[0]).unwrap();
    }
    assert_eq!(
        (found(&mut bench), bench.undo_labels()),
        (vec![], vec!["Ignore Problem", "Delete", "Enlarge", "Delete", "Move to Floor"])
    );
}

#[test]
fn play_leaves_a_trail_with_where_the_player_stood_and_fell() {
    let mut bench = Bench::new(YARD);
    for (forward, seconds) in [(true, 1.0), (false, 3.0), (true, 8.0)] {
        bench.walk(forward, seconds);
    }
    let before = bench.file();
    let trail = last_run(bench.act("play.stop")).unwrap().clone();
    assert_eq!((trail.seconds.round(), bench.file()), (12.0, before));
    bench.look([30.0, 30.0, 0.0], [0.0; 3]);
    assert_eq!(bench.labels(), ["Fell", "Stood 3 s"]);
}

#[test]
fn the_longest_sightline_is_labelled_and_a_wall_across_the_yard_shortens_it() {
    let mut bench = Bench::new(&format!("{YARD}, {WALL}"));
    bench.look([0.0, 70.0, 30.0], [0.0; 3]);
    let longest = |bench: &mut Bench| {
        let [from, to] = bench.survey().survey.sightlines().unwrap().lines[0];
        assert!(bench.labels().contains(&format!("{} m", from.distance(to).round())), "{:?}", bench.labels());
        from.distance(to)
    };
    let open = longest(bench.act("show.sightlines"));
    bench.set(1, "size.x", Value::Number(60.0)).unwrap();
    let walled = longest(&mut bench);
    // The diagonals are 56.6 m and 48.7 m.
    assert!((52.0..58.0).contains(&open) && (44.0..50.0).contains(&walled), "{open} {walled}");
    assert!(bench.act("show.sightlines").survey.sightlines().is_none());
}

#[test]
fn a_leak_is_blamed_on_the_cutter_that_made_it_and_is_looked_at_from_inside() {
    let mut bench = Bench::new(
        r#"{"id": 1, "translation": [0, 1.75, 0], "room": {"size": [12, 3.5, 12]}}, {"translation": [-3, 0.25, 0], "player_start": {}},
        {"id": 2, "name": "Vent", "translation": [5.875, 2.5, 2], "block": {"size": [0.25, 0.25, 0.25]}, "cutter": true}"#,
    );
    let news = |bench: &Bench| look_for_leak(bench).finish().unwrap();
    assert_eq!(news(&bench), None);
    bench.set_world("sealed", Value::Switch(true)).survey.wants_problems = true;
    assert_eq!(news(&bench).unwrap(), "The level leaks at Vent. Play, Problems shows where.");

    let leak = bench.survey().survey.problems().unwrap().iter().find(|it| !it.line.is_empty()).unwrap().clone();
    go_to_problem(bench.keys("K"), &leak).unwrap();
    assert_eq!(bench.slice(), None, "it had cut the gap away");
    let seen = bench.view().viewpoint();
    assert!(bench.body(1).bounds().grown(-0.25).distance_to(seen.eye) == 0.0, "{seen:?}");
    assert!(bench.position(2).on(&bench).distance(SIZE / 2.0) < 40.0, "{seen:?}");
    assert_eq!(bench.selected(), [2]);
    assert_eq!(news(bench.act("edit.delete")), None);
}
