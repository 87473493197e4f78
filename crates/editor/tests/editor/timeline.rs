//! The Timeline's pointer and keys, scrubbing, keying and fly-throughs.

use blockyard_editor::{Button, Event, Input, Key, Modifiers, Timeline, appearance, paste};
use blockyard_level::property::Value;
use blockyard_level::{Animation, EntityId};
use glam::{DVec2, DVec3};

use crate::bench::*;

/// The rows are a group, Raft and Gate within it, and Lamp.
const LEVEL: &str = r#"{"id": 1, "name": "Raft", "block": {"size": [1, 1, 1]}}, {"id": 2, "name": "Gate", "translation": [4, 0, 0], "block": {"size": [1, 1, 1]}}, {"id": 3, "name": "Lamp", "translation": [0, 0, -6], "light": {}},
    {"id": 50, "sequence": {}}, {"id": 60, "parent": 50, "track": {}},
    {"id": 10, "parent": 60, "track": {"target": 1}}, {"id": 11, "parent": 10, "clip": {"start": 1, "duration": 1, "translation": [0, 2, 0]}},
    {"id": 12, "parent": 10, "clip": {"start": 3, "duration": 1, "translation": [2, 2, 0]}},
    {"id": 20, "parent": 60, "track": {"target": 2}}, {"id": 21, "parent": 20, "clip": {"start": 0.5, "duration": 2, "translation": [0, 3, 0]}},
    {"id": 30, "parent": 50, "track": {"target": 3}}, {"id": 31, "parent": 30, "clip": {"start": 5, "duration": 1, "property": "light.intensity", "value": 0}}"#;

/// A row, and a time in it. Before zero is its name, and the row before the first is the ruler.
type Where = (i32, f64);

fn opened(entities: &str) -> Bench {
    let mut bench = Bench::new(entities);
    bench.handle_in_timeline(Input::Resized(DVec2::new(900.0, 300.0)));
    bench
}

fn place(bench: &Bench, (row, time): Where) -> DVec2 {
    DVec2::new(
        if time < 0.0 { 100.0 } else { bench.timeline.x_of(time) },
        bench.timeline.top_of(0) + Timeline::ROW * (f64::from(row) + 0.5),
    )
}

fn drag(bench: &mut Bench, from: Where, to: Where) -> Vec<u64> {
    let [from, to] = [from, to].map(|it| place(bench, it));
    [
        Input::Pressed(Button::Left, from),
        Input::Moved(to),
        Input::Released(to),
        Input::Resized(DVec2::new(900.0, 300.0)),
    ]
    .into_iter()
    .for_each(|it| bench.handle_in_timeline(it));
    bench.selected()
}

fn click(bench: &mut Bench, at: Where) -> Vec<u64> {
    drag(bench, at, at)
}

fn key(bench: &mut Bench, key: Key) {
    bench.handle_in_timeline(Input::KeyDown { key, position: key, repeat: false });
}

fn times(bench: &Bench, id: u64) -> [f64; 2] {
    bench.entity(id).components().clip.as_ref().map(|it| [it.start, it.duration]).unwrap()
}

fn shown(bench: &Bench, id: u64) -> [f64; 3] {
    appearance(bench, EntityId(id)).unwrap().body.pose.translation.to_array()
}

#[test]
fn a_row_selects_its_track_and_clips_a_group_all_below_and_a_bar_its_clip() {
    let bench = &mut opened(LEVEL);
    assert_eq!(
        [(1, -1.0), (0, -1.0), (1, 3.5), (1, 2.5)].map(|at| click(bench, at)),
        [vec![10, 11, 12], vec![60, 10, 11, 12, 20, 21], vec![12], vec![]]
    );
    assert_eq!(drag(bench, (1, 0.2), (2, 1.5)), [11, 21]);
    bench.hold(Modifiers::CTRL);
    assert_eq!([(1, -1.0), (1, -1.0), (2, 1.0)].map(|at| click(bench, at)), [vec![21, 10, 11, 12], vec![21], vec![]]);
    click(bench.hold(Modifiers::NONE), (1, 3.5));
    assert_eq!(drag(bench.hold(Modifiers::SHIFT), (3, 5.5), (3, 7.0)), [12, 31]);
    click(bench.hold(Modifiers::NONE), (1, -1.0));
    assert_eq!(
        (click(bench.hold(Modifiers::SHIFT), (3, -1.0)), bench.undo_labels()),
        (vec![10, 11, 12, 20, 21, 30, 31], vec![])
    );
}

#[test]
fn the_events_tell_those_ids_and_a_refused_selection_moves_nothing() {
    let bench = &mut opened(LEVEL);
    click(bench, (2, -1.0));
    assert!(
        matches!(&bench.take_events()[..], [Event::SelectionChanged { from, to }] if from.is_empty() && to.ids().eq([20, 21].map(EntityId)))
    );
    bench.set_selection_guard(|_, to| !to.contains(EntityId(11)));
    assert_eq!((drag(bench, (1, 1.5), (1, 2.0)), bench.undo_labels()), (vec![20, 21], vec![]));
}

#[test]
fn a_drag_or_an_arrow_moves_every_selected_clip_in_one_entry_or_is_refused_for_all() {
    let bench = &mut opened(LEVEL);
    drag(bench.pick(&[11, 21, 31]), (2, 1.5), (2, 2.03));
    key(bench, Key::Left);
    bench.keys("Left");
    assert_eq!(
        ([11, 12, 21, 31].map(|id| times(bench, id)[0]), bench.undo_labels()),
        ([1.3, 3.0, 0.8, 5.3], vec!["Move Clips"; 3])
    );
    let before = bench.file();
    for (to, reason) in [(0.5, "would start before zero"), (2.5, "would overlap")] {
        drag(bench, (2, 1.5), (2, to));
        assert!(bench.message().text.contains(reason) && bench.file() == before, "{:?}", bench.message());
    }
    drag(bench.pick(&[1, 21]), (2, 1.5), (2, 2.0));
    assert_eq!((&*bench.message().text, bench.file()), ("Raft is no clip. Deselect it first.", before));
    drag(bench.pick(&[11, 21]), (2, 2.79), (2, 3.29));
    drag(bench.pick(&[21]), (2, 0.81), (2, 0.21));
    assert_eq!([11, 21].map(|id| times(bench, id)), [[1.3, 1.5], [0.2, 3.1]]);
}

#[test]
fn a_clip_is_deleted_duplicated_pasted_locked_and_undone_as_any_entity_is() {
    let bench = &mut opened(LEVEL);
    let (before, fault) = (bench.file(), |bench: &Bench| bench.level().fault_of(bench.entity(50)));
    bench.pick(&[12]).act("edit.duplicate");
    assert_eq!((times(bench, bench.selected()[0]), fault(bench)), ([4.0, 1.0], None));
    let copied = bench.act("edit.copy").copied();
    click(bench.act("edit.delete"), (2, -1.0));
    paste(bench, &copied).unwrap();
    let pasted = bench.selected()[0];
    bench.set(pasted, "locked", Value::Switch(true)).unwrap();
    drag(bench.pick(&[pasted]), (2, 4.5), (2, 5.5));
    assert_eq!((bench.entity(pasted).parent, times(bench, pasted)), (Some(EntityId(20)), [4.0, 1.0]));
    (0..4).for_each(|_| _ = bench.act("edit.undo"));
    assert_eq!(bench.file(), before);
}

#[test]
fn a_negative_time_is_refused_and_a_lost_target_named() {
    let bench = &mut opened(LEVEL);
    assert!(bench.set(11, "clip.start", Value::Number(-1.0)).unwrap_err().0.contains("Start must be between 0 s"));
    bench.pick(&[1]).act("edit.delete");
    blockyard_editor::answer(bench, true).unwrap();
    assert!(bench.level().fault_of(bench.entity(10)).unwrap().ends_with("has no target."));
}

#[test]
fn scrubbing_shows_and_picks_the_pose_and_is_no_edit() {
    let bench = &mut opened(LEVEL);
    let (before, revision) = (bench.file(), bench.level().revision());
    bench.take_events();
    drag(bench, (-1, 0.3), (-1, 5.5));
    assert_eq!(
        (shown(bench, 1), appearance(bench, EntityId(3)).unwrap().fixture.unwrap().1.light.unwrap().intensity),
        ([2.0, 2.0, 0.0], 4.0)
    );
    assert_eq!((bench.file(), bench.level().revision(), bench.take_events().len()), (before.clone(), revision, 0));
    bench.click([2.0, 2.0, 0.0]);
    bench.drag([2.0, 2.0, 0.0], [3.0, 2.0, 0.0]);
    assert_eq!((bench.selected(), bench.file()), (vec![1], before));
    bench.leave_timeline();
    assert_eq!(shown(bench, 1), [0.0; 3]);
}

#[test]
fn a_split_changes_no_motion() {
    let bench = &mut opened(LEVEL);
    let path = |bench: &Bench| {
        let animation = Animation::of(bench.level(), EntityId(50));
        Vec::from_iter(
            (0..30).map(|tick| animation.world_pose(bench.level(), EntityId(2), f64::from(tick) / 10.0).translation),
        )
    };
    let before = path(bench);
    click(bench.pick(&[21]), (-1, 1.0));
    key(bench, Key::Char('S'));
    assert_eq!([21, bench.selected()[1]].map(|id| times(bench, id)), [[0.5, 0.5], [1.0, 1.5]]);
    assert!(path(bench).into_iter().zip(before).all(|(now, before)| now.abs_diff_eq(before, 1e-5)));
}

#[test]
fn with_key_on_the_gizmo_writes_a_clip_that_ends_at_the_playhead() {
    let bench = &mut opened(r#"{"id": 1, "block": {"size": [1, 1, 1]}}"#);
    bench.pick(&[1]).act("create.sequence").act("timeline.key");
    click(bench, (-1, 0.0));
    for (time, handle, by) in
        [(2.0, "Move Y", DVec3::Y), (3.0, "Move X", DVec3::X), (3.0, "Move X", DVec3::X), (1.0, "Move Z", DVec3::Z)]
    {
        click(bench, (-1, time));
        let to = bench.beyond(handle, shown(bench, 1), by.into());
        bench.drag(handle, to);
    }
    let mut clips = Vec::from_iter(
        bench
            .level()
            .walk()
            .filter_map(|it| it.components().clip.as_ref())
            .map(|it| (it.start, it.end(), it.translation.unwrap().to_array())),
    );
    clips.sort_by(|a, b| a.0.total_cmp(&b.0));
    assert_eq!(clips, [(0.0, 1.0, [0.0, 0.5, 1.0]), (1.0, 2.0, [0.0, 1.0, 0.0]), (2.0, 3.0, [2.0, 1.0, 0.0])]);
    assert_eq!((bench.position(1), &bench.undo_labels()[1..]), ([0.0; 3], &["Key"; 4][..]));
}

#[test]
fn a_fly_through_passes_through_each_saved_view_and_gives_the_view_back() {
    let bench = &mut opened(r#"{"id": 1, "block": {"size": [1, 1, 1]}}"#);
    let views = [[9.0, 4.0, 1.0], [-2.0, 7.0, -9.0], [3.0, 2.0, -8.0]].map(|eye| {
        bench.look(eye, [0.0; 3]);
        bench.act("view.save").shown_view().viewpoint()
    });
    let own = bench.act("create.fly_through").act("timeline.play").view().viewpoint();
    let ends = Vec::from_iter(bench.level().walk().filter_map(|it| Some(it.components().clip.as_ref()?.end() - 1e-4)));
    for (view, end) in views.into_iter().zip([0.0].into_iter().chain(ends)) {
        let seconds = end - bench.timeline.playhead();
        bench.advance(seconds);
        let seen = bench.shown_view().viewpoint();
        assert!(
            bench.is_as_played()
                && seen.eye.abs_diff_eq(view.eye, 1e-3)
                && seen.forward().abs_diff_eq(view.forward(), 1e-3),
            "{end}"
        );
    }
    bench.advance(1.0);
    assert_eq!((bench.shown_view().viewpoint(), blockyard_editor::saved_views(bench).len()), (own, 3));
}

#[test]
fn a_bar_that_is_toggled_off_is_not_deleted_with_its_row() {
    let bench = &mut opened(LEVEL);
    click(bench, (0, -1.0));
    assert_eq!(click(bench.hold(Modifiers::CTRL), (1, 1.5)), [12, 20, 21]);
    assert_eq!(times(bench.act("edit.delete"), 11), [1.0, 1.0]);
}

#[test]
fn clips_keep_their_way_in_the_world_when_their_target_leaves_a_turned_group() {
    let bench = &mut opened(
        &LEVEL
            .replace(r#""name": "Raft","#, r#""parent": 5,"#)
            .replace(r#"{"id": 50,"#, r#"{"id": 5, "rotation": [0, 1, 0, 1], "group": {}}, {"id": 50,"#),
    );
    bench.pick(&[5]).act("group.dissolve");
    assert_eq!(bench.entity(12).components().clip.as_ref().unwrap().translation, Some(DVec3::new(0.0, 2.0, -2.0)));
}

#[test]
fn with_key_on_a_typed_value_is_keyed_from_the_latest_pose_and_the_level_keeps_its_own() {
    let bench = &mut opened(LEVEL);
    let authored = bench.entity(1).clone();
    click(bench.pick(&[1]).act("timeline.key"), (-1, 6.0));
    [("translation.z", -4.0), ("rotation_degrees.y", 270.0), ("size.x", 3.0)]
        .into_iter()
        .for_each(|(path, number)| bench.enter(path, number).unwrap());
    let (_, clip) = bench.level().clips_on(EntityId(10)).last().unwrap();
    assert_eq!(
        (clip.start, clip.end(), clip.translation, clip.degrees),
        (4.0, 6.0, Some(DVec3::new(2.0, 2.0, -4.0)), Some(DVec3::Y * 270.0))
    );
    assert_eq!((&*clip.property, clip.value, bench.entity(1)), ("size.x", 3.0, &authored));
}

#[test]
fn add_track_gives_each_selected_thing_one_and_add_clip_holds_it_from_the_playhead() {
    let bench =
        &mut opened(&format!(r#"{LEVEL}, {{"id": 4, "block": {{"size": [1, 1, 1]}}}}, {{"id": 5, "light": {{}}}}"#));
    assert_eq!(bench.refusal("timeline.add_clip"), "Select a track first.");
    bench.pick(&[4, 5]).act("timeline.add_track");
    let targets = bench.level().tracks_under(EntityId(50)).filter_map(|it| it.components().track?.target);
    assert_eq!(Vec::from_iter(targets.map(|id| id.0)), [1, 2, 3, 4, 5]);

    click(bench, (-1, 2.5));
    let clip = bench.pick(&[10]).act("timeline.add_clip").selected()[0];
    assert_eq!((bench.entity(clip).parent, times(bench, clip)), (Some(EntityId(10)), [2.5, 0.5]));
    assert_eq!((bench.timeline.playhead(), shown(bench, 1)), (3.0, [0.0, 2.0, 0.0]));
    assert_eq!(bench.undo_labels(), ["Add Track", "Add Clip"]);
}

#[test]
fn tracks_that_lie_side_by_side_are_grouped_in_the_place_of_the_first() {
    let bench = &mut opened(LEVEL);
    assert!(bench.pick(&[10, 30]).refusal("timeline.group").contains("is no track beside the others"));
    let group = bench.pick(&[10]).act("timeline.group").selected()[0];
    let children = |id| Vec::from_iter(bench.level().children(Some(EntityId(id))).iter().map(|id| id.0));
    assert_eq!([60, group].map(children), [vec![group, 20], vec![10]]);
    assert_eq!((bench.selected(), bench.undo_labels()), (vec![group, 10, 11, 12], vec!["Group Tracks"]));
}

#[test]
fn a_mirrored_copy_moves_and_turns_as_the_mirror_image() {
    let bench = &mut opened(
        r#"{"id": 5, "group": {}}, {"id": 1, "parent": 5, "block": {"size": [1, 1, 1]}},
        {"id": 50, "parent": 5, "sequence": {}}, {"id": 10, "parent": 50, "track": {"target": 1}},
        {"parent": 10, "clip": {"translation": [1, 2, 3], "rotation_degrees": [10, 20, 30]}}"#,
    );
    let clips = bench.pick(&[5]).act("edit.mirror_x").level().walk().filter_map(|it| it.components().clip.as_ref());
    assert_eq!(
        Vec::from_iter(clips.map(|it| [it.translation, it.degrees].map(|by| by.unwrap().to_array()))),
        [[[1.0, 2.0, 3.0], [10.0, 20.0, 30.0]], [[-1.0, 2.0, 3.0], [10.0, -20.0, -30.0]]]
    );
}
