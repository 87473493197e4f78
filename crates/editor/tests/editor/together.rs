//! Editors in one room, whose updates the test carries.

use blockyard_editor::{
    Mark, RowDrop, Tone, add_material, answer, drop_selection_at, paint_selection, remove_material, restore,
    set_texture,
};
use blockyard_level::property::Value;
use blockyard_level::{EntityId, Level, Material, MaterialId};
use blockyard_sync::Room;
use glam::{DVec2, DVec3};

use crate::bench::*;

/// With the updates that made the room.
pub(crate) fn in_room<const N: usize>(mut owner: Bench) -> ([Bench; N], Vec<Vec<u8>>) {
    let random = |seat: usize| (seat as u64 + 1).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    owner.enter_room(Room::new(random(0), []).unwrap()).unwrap();
    let (log, mut owner) = (owner.room().unwrap().take_unsent(), Some(owner));
    let join = |seat| {
        let mut bench = owner.take().unwrap_or_else(|| {
            let (mut room, mut bench) = (Room::new(random(seat), log.clone()).unwrap(), Bench::new(""));
            let viewpoint = bench.view().viewpoint();
            bench.open(room.level(), Some(viewpoint));
            bench.enter_room(room).unwrap();
            assert!(bench.room().unwrap().take_unsent().is_empty(), "joining writes nothing");
            bench
        });
        bench.company.seat = seat as u32 + 1;
        bench
    };
    (std::array::from_fn(join), log)
}

fn pair(entities: &str) -> [Bench; 2] {
    in_room(Bench::new(entities)).0
}

/// Gives how many bytes that was.
fn send(from: &mut Bench, to: &mut Bench) -> usize {
    let updates = from.room().unwrap().take_unsent();
    updates.iter().for_each(|update| to.room().unwrap().receive(update).unwrap());
    to.follow_room();
    updates.iter().map(Vec::len).sum()
}

fn meet(one: &mut Bench, other: &mut Bench) {
    send(one, other);
    send(other, one);
    assert_eq!(one.file(), other.file());
}

fn number(bench: &mut Bench, id: u64, path: &str, value: f64) {
    bench.set(id, path, Value::Number(value)).unwrap();
}

fn delete(bench: &mut Bench, id: u64) {
    bench.pick(&[id]).act("edit.delete");
    _ = answer(bench, true);
}

fn at(level: &Level, id: u64) -> DVec3 {
    level.world_pose(EntityId(id)).translation
}

fn size(bench: &Bench, id: u64) -> DVec3 {
    bench.level().get(EntityId(id)).unwrap().solid.as_ref().unwrap().size
}

const GROUPS: &str = r#"{"id": 1, "name": "Outer", "translation": [5, 0, 0], "group": {}}, {"id": 2, "name": "Inner", "parent": 1, "translation": [0, 2, 0], "group": {}},
    {"id": 3, "name": "Crate", "translation": [0, 1, 0], "block": {"size": [2, 2, 2]}}, {"id": 4, "name": "Other", "group": {}}"#;
const POLY: &str = r#"{"id": 1, "poly": {"vertices": [[0, 0, 0], [2, 0, 0], [0, 2, 0], [0, 0, 2]], "faces": [[0, 2, 1], [0, 1, 3], [0, 3, 2], [1, 2, 3]]}}"#;

#[test]
fn every_key_of_the_file_reaches_the_others_unchanged() {
    let text = include_str!("../../../formats/tests/fixtures/v2.blockyard");
    let mut owner = Bench::new("");
    owner.open(blockyard_formats::read_level(text.as_bytes()).unwrap(), None);
    let [mut one, mut other] = in_room(owner).0;
    assert_eq!([one.file(), other.file()], [text, text]);
    // An edited record is put together from its properties.
    for id in Vec::from_iter(one.level().walk().filter(|it| it.part.is_none() && !it.locked).map(|it| it.id.0)) {
        _ = one.set(id, "name", Value::Text("Renamed".into())).map(|()| one.run("edit.undo"));
    }
    meet(&mut one, &mut other);
    assert_eq!(other.file(), text);
}

#[test]
fn edits_to_different_properties_both_survive_and_of_one_the_same_wins_for_both() {
    let [mut one, mut other] = pair(THREE);
    number(&mut one, 1, "translation.x", 7.0);
    number(&mut one, 1, "size.y", 5.0);
    number(&mut one, 2, "size.x", 3.0);
    number(&mut other, 1, "translation.z", 9.0);
    number(&mut other, 1, "size.z", 6.0);
    number(&mut other, 2, "size.x", 4.0);
    meet(&mut one, &mut other);
    assert_eq!([at(one.level(), 1), size(&one, 1)], [DVec3::new(7.0, 1.0, 9.0), DVec3::new(2.0, 5.0, 6.0)]);
    assert!([3.0, 4.0].contains(&size(&one, 2).x));
}

#[test]
fn what_two_make_at_once_never_shares_an_id_and_keeps_a_short_name() {
    let [mut one, mut other] = pair(THREE);
    for bench in [&mut one, &mut other] {
        bench.act("create.block").act("prefab.make").act("material.new");
    }
    let materials = one.level().materials().iter().count();
    meet(&mut one, &mut other);
    assert_eq!(
        (one.level().solid_count(), one.level().prefabs().iter().count(), one.level().materials().iter().count()),
        (5, 2, materials + 1)
    );
    assert_eq!(one.level().walk().filter(|it| it.label() == "Block 4").count(), 2);
}

#[test]
fn a_child_of_a_deleted_parent_stays_where_it_is_under_the_nearest_ancestor_and_both_are_told() {
    let [mut one, mut other] = pair(GROUPS);
    drop_selection_at(one.pick(&[3]), RowDrop::Inside(Some(EntityId(2)))).unwrap();
    delete(&mut other, 2);
    meet(&mut one, &mut other);
    assert_eq!((one.level().get(EntityId(3)).unwrap().parent, at(one.level(), 3)), (Some(EntityId(1)), DVec3::Y));
    assert!([&one, &other].iter().all(|it| it.message().text.starts_with("Crate was kept")));
    // The mend was never written, so it goes with its cause.
    other.act("edit.undo");
    meet(&mut one, &mut other);
    assert_eq!(one.level().get(EntityId(3)).unwrap().parent, Some(EntityId(2)));
}

#[test]
fn a_cycle_is_broken_a_lost_reference_dropped_and_values_that_do_not_fit_clamped() {
    let more = r#"{"id": 5, "translation": [20, 2, 0], "room": {"size": [8, 4, 8]}}, {"id": 6, "camera": {}}"#;
    let [mut one, mut other] = pair(&format!("{GROUPS}, {more}"));
    drop_selection_at(one.pick(&[4]), RowDrop::Inside(Some(EntityId(2)))).unwrap();
    drop_selection_at(other.pick(&[1]), RowDrop::Inside(Some(EntityId(4)))).unwrap();
    number(&mut one, 5, "room.wall", 1.5);
    number(&mut other, 5, "size.x", 1.0);
    let camera = blockyard_editor::Slot::World(blockyard_level::property::Path::parse("startup_camera").unwrap());
    blockyard_editor::set_property(&mut one, camera, &Value::Reference(Some(EntityId(6)))).unwrap();
    delete(&mut other, 6);
    meet(&mut one, &mut other);
    assert_eq!(Vec::from_iter(one.level().lineage(EntityId(4)).map(|it| it.id.0)), [4, 2, 1]);
    assert_eq!((size(&one, 5).x, one.level().world().startup_camera), (3.01, None));
}

#[test]
fn an_instance_that_is_placed_while_its_prefab_gains_a_part_has_that_part() {
    let [mut one, mut other] = pair(THREE);
    one.pick(&[1, 2]).act("prefab.make");
    meet(&mut one, &mut other);
    let instance = one.selection().primary().unwrap().0;
    one.act("prefab.edit").pick(&[1]).act("edit.duplicate");
    other.pick(&[instance]).act("edit.duplicate");
    meet(&mut one, &mut other);
    assert_eq!(other.level().solid_count(), 1 + 2 * 3);
}

#[test]
fn undo_takes_back_only_my_own_and_only_what_nobody_has_changed_since() {
    let [mut one, mut other] = pair(THREE);
    number(&mut one, 2, "size.x", 9.0);
    one.set(1, "translation", Value::Numbers(vec![7.0; 3])).unwrap();
    number(&mut one, 3, "size.x", 3.0);
    one.act("edit.undo").pick(&[3]);
    meet(&mut one, &mut other);
    number(&mut other, 1, "translation.y", 20.0);
    number(&mut other, 2, "size.x", 8.0);
    let view = *one.view();
    meet(&mut one, &mut other);
    assert_eq!(
        (one.history().labels().len(), one.history().done(), one.selection().only(), *one.view()),
        (3, 2, Some(EntityId(3)), view)
    );

    one.act("edit.undo");
    assert_eq!(at(one.level(), 1), DVec3::new(-4.0, 20.0, 0.0));
    one.act("edit.undo");
    assert!(
        one.message().text.starts_with("Nothing is left of") && size(&one, 2).x == 8.0 && one.history().done() == 0
    );
    one.act("edit.redo").act("edit.redo").act("edit.redo");
    meet(&mut one, &mut other);
    assert_eq!((at(other.level(), 1), size(&other, 2).x, size(&other, 3).x), (DVec3::new(7.0, 20.0, 7.0), 8.0, 3.0));
}

#[test]
fn a_drag_goes_on_through_the_edits_of_another_unless_they_delete_what_it_holds() {
    let [mut one, mut other] = pair(THREE);
    let pull = |bench: &mut Bench, by: f64| {
        let from =
            bench.pick(&[2]).act("tool.move").handle_spots().into_iter().find(|(name, _)| name == "Move X").unwrap().1;
        bench.press_with(blockyard_editor::Button::Left, from).move_to(from + DVec2::X * by);
        from + DVec2::X * by
    };
    let end = pull(&mut one, 90.0);
    let dragged = at(one.level(), 2);
    assert_eq!(send(&mut one, &mut other), 0, "a preview is not shared");
    number(&mut other, 1, "size.y", 6.0);
    send(&mut other, &mut one);
    assert_eq!((one.gesture(), size(&one, 1).y, at(one.level(), 2)), (Some("Move"), 6.0, dragged));
    number(&mut other, 2, "size.z", 7.0);
    send(&mut other, &mut one);
    one.handle(blockyard_editor::Input::Released(end));
    one.advance(0.0);
    meet(&mut one, &mut other);
    assert_eq!((at(other.level(), 2), size(&one, 2).z), (dragged, 7.0));

    pull(&mut one, -60.0);
    delete(&mut other, 2);
    meet(&mut one, &mut other);
    assert!(one.gesture().is_none() && one.message().text.starts_with("Move was cancelled"));
}

#[test]
fn a_poly_is_closed_to_the_others_until_its_editor_leaves_it() {
    let [mut one, mut other] = pair(POLY);
    number(&mut other, 1, "size.y", 3.0);
    one.change_preferences(|it| it.author = "Ada".into());
    one.pick(&[1]).act("select.mode_vertex");
    other.set_others(vec![one.presence()]);
    assert_eq!(
        other.pick(&[1]).refusal("select.mode_vertex"),
        "Ada is editing Poly 1. It is free again when they leave it."
    );
    assert!(other.set(1, "size.x", Value::Number(5.0)).is_err());
    _ = other.run("edit.undo");
    assert_eq!((size(&other, 1).y, other.history().done()), (3.0, 1));
    other.set(1, "name", Value::Text("Rock".into())).unwrap();
    one.pick(&[]);
    other.set_others(vec![one.presence()]);
    number(&mut other, 1, "size.x", 5.0);
}

#[test]
fn a_snapshot_is_not_restored_over_a_poly_that_another_is_editing() {
    let [mut one, mut other] = pair(POLY);
    let earlier = other.level().clone();
    number(&mut other, 1, "size.y", 3.0);
    meet(&mut one, &mut other);
    one.change_preferences(|it| it.author = "Ada".into());
    other.set_others(vec![one.pick(&[1]).act("select.mode_vertex").presence()]);
    assert_eq!(
        restore(&mut other, &earlier).unwrap_err().0,
        "Ada is editing Poly 1. It is free again when they leave it."
    );
    assert_eq!((size(&other, 1).y, other.history().done(), send(&mut other, &mut one)), (3.0, 1, 0));
    other.set_others(vec![one.pick(&[]).presence()]);
    restore(&mut other, &earlier).unwrap();
    meet(&mut one, &mut other);
    assert_eq!(size(&one, 1).y, 2.0);
}

/// What `to` shows in the colour of `from` at a point in the world, or for a label at most 50 pixels from it.
fn shown_of(from: &Bench, to: &mut Bench, point: [f64; 3]) -> Vec<String> {
    to.set_others(vec![from.presence()]);
    let (own, spot) = (Tone::Tint(to.company.people()[0].colour), point.on(to));
    let touches = |points: &[DVec2]| points.iter().any(|at| at.distance(spot) < 1.0);
    let shown = to.overlay().into_iter().filter_map(|mark| match mark {
        Mark::Line { points, tone, dashed, .. } if tone == own && touches(&points) => {
            Some(if dashed { "dashes" } else { "lines" }.into())
        }
        Mark::Fill { points, tone, .. } if tone == own && touches(&points) => Some("arrow".into()),
        Mark::Dot { at, tone, .. } if tone == own && touches(&[at]) => Some("head".into()),
        Mark::Label { at, text, tone } if tone == own && at.distance(spot) < 50.0 => Some(text),
        _ => None,
    });
    Vec::from_iter(std::collections::BTreeSet::from_iter(shown))
}

#[test]
fn the_camera_pointer_selection_drag_and_avatar_of_another_are_shown_where_they_are() {
    let [mut one, mut other] = pair(&format!(r#"{THREE}, {{"translation": [4, 2, 0], "player_start": {{}}}}"#));
    let (eye, corner) = ([-3.0, 4.0, 6.0], [1.0, 2.0, -1.0]);
    one.change_preferences(|it| it.author = "Ada".into());
    one.look(eye, [0.0; 3]);
    assert_eq!(shown_of(&one, &mut other, eye), ["Ada", "lines"]);
    assert_eq!(shown_of(one.move_to(MIDDLE), &mut other, MIDDLE), ["Ada", "arrow"]);
    assert!(shown_of(&one, &mut other, corner).is_empty());
    assert_eq!(shown_of(one.pick(&[2]), &mut other, corner), ["lines"]);

    one.press(MIDDLE).move_to([-0.5, 0.5, 3.0]);
    assert_eq!(shown_of(&one, &mut other, [1.0, 2.0, 3.0]), ["dashes"]);
    assert_eq!(other.position(2), [0.0, 1.0, 0.0]);

    let head = [4.0, 2.0 + 0.92 * one.level().world().player.height, 0.0];
    assert_eq!(shown_of(one.keys("Escape").act("play.start"), &mut other, head), ["Ada", "head"]);
    assert!(shown_of(&one, &mut other, corner).is_empty());
}

#[test]
fn terrain_merges_by_chunk() {
    let [mut one, mut other] = pair(r#"{"id": 1, "terrain": {"size": [255, 64, 20], "samples": [256, 21]}}"#);
    for (bench, x) in [(&mut one, -60.0), (&mut other, 60.0)] {
        bench.look([x, 30.0, 20.0], [x, 0.0, 0.0]);
        let spot = bench.act("tool.sculpt").view().project(DVec3::X * x).unwrap();
        bench.press_with(blockyard_editor::Button::Left, spot).move_to(spot + 20.0);
        bench.handle(blockyard_editor::Input::Released(spot + 20.0));
    }
    meet(&mut one, &mut other);
    assert_eq!(
        one.level().get(EntityId(1)).unwrap().terrain.as_ref().unwrap().heights.chunks().iter().flatten().count(),
        2
    );
}

#[test]
fn an_edit_costs_what_it_changes_and_an_asset_goes_once() {
    let blocks = |count| {
        Vec::from_iter(
            (1..=count)
                .map(|id| format!(r#"{{"id": {id}, "translation": [{id}, 0, 0], "block": {{"size": [1, 1, 1]}}}}"#)),
        )
        .join(",")
    };
    let costs = [100, 5000].map(|count| {
        let [mut one, mut other] = pair(&blocks(count));
        number(&mut one, 50, "translation.y", 3.0);
        send(&mut one, &mut other)
    });
    assert!(costs[0] < 64 && costs[1] <= costs[0] + 2, "{costs:?}");

    let [mut one, mut other] = pair(THREE);
    let updates = [5, 6].map(|id| {
        set_texture(&mut one, material(id), Some(image(1))).unwrap();
        let updates = one.room().unwrap().take_unsent();
        updates.iter().for_each(|update| other.room().unwrap().receive(update).unwrap());
        updates.len()
    });
    meet(&mut one, &mut other);
    assert_eq!(updates, [2, 1]);
}

#[test]
fn a_material_that_is_deleted_as_it_is_used_leaves_the_solid_bare() {
    let [mut one, mut other] = pair(THREE);
    one.act("material.new");
    meet(&mut one, &mut other);
    let id = one.level().materials().own().next().unwrap().0;
    paint_selection(one.pick(&[1]), None, Some(id)).unwrap();
    remove_material(&mut other, id).unwrap();
    meet(&mut one, &mut other);
    assert_eq!((one.level().materials().get(id), one.level().get(EntityId(1)).unwrap().materials().count()), (None, 0));
}

#[test]
fn what_was_edited_while_the_room_was_shut_is_shared_when_it_opens_and_undoes_nobody() {
    let [mut one, mut other] = pair(THREE);
    let log = Vec::from_iter(one.room().unwrap().take_unstored().into_iter().map(|(_, update)| update.to_vec()));
    one.leave_room();
    number(&mut one, 1, "size.x", 5.0);
    number(&mut other, 1, "size.y", 6.0);
    one.enter_room(Room::new(77, log).unwrap()).unwrap();
    meet(&mut one, &mut other);
    assert_eq!(size(&other, 1), DVec3::new(5.0, 6.0, 2.0));
}

#[test]
fn what_arrives_in_play_waits_for_its_end_and_is_not_stored_before() {
    let [mut one, mut other] = pair(THREE);
    one.act("play.start").room().unwrap().take_unstored();
    delete(&mut other, 1);
    send(&mut other, &mut one);
    assert!(one.level().contains(EntityId(1)) && one.room().unwrap().take_unstored().is_empty());
    one.act("play.stop").advance(0.0);
    assert!(!one.level().contains(EntityId(1)) && one.room().unwrap().take_unstored().len() == 1);
}

#[test]
fn what_is_made_before_the_room_has_opened_again_takes_no_id_of_another() {
    let [mut one, mut other] = pair(THREE);
    other.act("create.block");
    meet(&mut one, &mut other);
    let log = Vec::from_iter(one.room().unwrap().take_unstored().into_iter().map(|(_, update)| update.to_vec()));
    let stored = blockyard_formats::read_level(one.file().as_bytes()).unwrap();
    one.open(stored, None);
    one.await_room(u64::MAX / 7);
    one.act("create.block");
    other.act("create.block");
    one.enter_room(Room::new(77, log).unwrap()).unwrap();
    meet(&mut one, &mut other);
    assert_eq!(other.level().solid_count(), 6);
}

#[test]
fn undo_leaves_what_i_made_once_another_has_worked_on_it() {
    let [mut one, mut other] = pair(THREE);
    let made = one.act("create.block").selection().primary().unwrap().0;
    number(&mut one, made, "size.x", 9.0);
    one.act("edit.undo").act("edit.undo");
    assert_eq!(one.level().solid_count(), 3);
    one.act("edit.redo");
    meet(&mut one, &mut other);
    number(&mut other, made, "size.y", 7.0);
    meet(&mut one, &mut other);
    one.act("edit.undo");
    assert!(one.message().text.starts_with("Nothing is left of") && size(&one, made).y == 7.0);
}

fn add_materials(bench: &mut Bench, name: &str, count: usize) -> Vec<MaterialId> {
    let named = |number| Material { name: format!("{name} {number}"), ..Material::default() };
    (0..count).map(|number| add_material(bench, named(number)).unwrap()).collect()
}

fn material_name(bench: &Bench, id: u64) -> Option<&str> {
    let material = bench.level().get(EntityId(id))?.materials().next()?;
    Some(&bench.level().materials().get(material)?.name)
}

#[test]
fn a_new_material_does_not_stand_in_for_a_deleted_one() {
    let [mut one, mut other] = pair(THREE);
    let old = add_materials(&mut one, "Old", 1)[0];
    meet(&mut one, &mut other);
    paint_selection(other.pick(&[1]), None, Some(old)).unwrap();
    remove_material(&mut one, old).unwrap();
    assert_eq!(add_materials(&mut one, "New", 1), [old]);
    meet(&mut one, &mut other);
    assert_eq!(material_name(&one, 1), None);
}

#[test]
fn materials_that_are_given_one_id_at_once_both_survive_on_what_they_were_put_on() {
    let [mut one, mut other] = pair(THREE);
    let [ones, others] =
        [(&mut one, "One"), (&mut other, "Other")].map(|(bench, name)| add_materials(bench, name, 490));
    let place = |ids: &[MaterialId], id| ids.iter().position(|own| *own == id);
    let shared = *ones.iter().find(|id| others.contains(id)).unwrap();
    let names =
        [format!("One {}", place(&ones, shared).unwrap()), format!("Other {}", place(&others, shared).unwrap())];
    paint_selection(one.pick(&[1]), None, Some(shared)).unwrap();
    paint_selection(other.pick(&[2]), None, Some(shared)).unwrap();
    meet(&mut one, &mut other);
    assert_eq!(one.level().materials().own().count(), 980);
    assert_eq!([1, 2].map(|id| material_name(&one, id).unwrap()), names);

    // Both can go on using both, and take back their own.
    let moved = [1, 2]
        .map(|id| one.level().get(EntityId(id)).unwrap().materials().next())
        .into_iter()
        .find(|id| *id != Some(shared));
    paint_selection(one.pick(&[3]), None, moved.unwrap()).unwrap();
    other.act("edit.undo");
    meet(&mut one, &mut other);
    assert_eq!(other.level().get(EntityId(3)).unwrap().materials().next(), moved.unwrap());
    assert_eq!([1, 2].map(|id| material_name(&other, id)), [Some(&*names[0]), None]);
}

#[test]
fn materials_past_the_limit_wait_until_there_is_room() {
    let [mut one, mut other] = pair(THREE);
    add_materials(&mut one, "One", 497);
    add_materials(&mut other, "Other", 496);
    meet(&mut one, &mut other);
    assert_eq!(one.level().materials().own().count(), 992);
    assert!(one.message().text.contains("no room for more"), "{}", one.message().text);
    let first = one.level().materials().own().next().unwrap().0;
    remove_material(&mut one, first).unwrap();
    meet(&mut one, &mut other);
    assert_eq!(other.level().materials().own().count(), 992);
}

#[test]
fn a_new_prefab_never_takes_the_id_of_a_deleted_one() {
    let [mut one, _] = pair(THREE);
    let new = |bench: &mut Bench| bench.pick(&[1]).act("prefab.make").level().prefabs().iter().next().unwrap().0;
    let first = new(&mut one);
    one.act("edit.undo");
    assert_ne!(new(&mut one), first);
}

#[test]
fn undo_leaves_what_another_has_put_something_in_or_painted_with() {
    let [mut one, mut other] = pair(THREE);
    let block = one.act("create.block").selected()[0];
    let paint = add_materials(&mut one, "Paint", 1)[0];
    meet(&mut one, &mut other);
    drop_selection_at(other.pick(&[1]), RowDrop::Inside(Some(EntityId(block)))).unwrap();
    paint_selection(other.pick(&[2]), None, Some(paint)).unwrap();
    meet(&mut one, &mut other);
    let before = one.file();
    for _ in 0..2 {
        _ = one.run("edit.undo");
        assert!(one.message().text.starts_with("Nothing is left of"), "{}", one.message().text);
    }
    assert_eq!(one.file(), before);
}

#[test]
fn a_hundred_flaws_of_a_diagram_cost_only_what_is_flawed() {
    let states = (10..111).map(|id| {
        let initial = if id == 10 { r#""initial": true"# } else { "" };
        format!(r#"{{"id": {id}, "parent": 5, "state": {{{initial}}}}}"#)
    });
    let machine = format!(r#"{THREE}, {{"id": 5, "machine": {{}}}}, {}"#, Vec::from_iter(states).join(", "));
    let level = Bench::new(&machine).level().clone();
    let mut tree = blockyard_level::Tree::default();
    for mut entity in level.walk().map(|it| blockyard_level::Entity::clone(it)) {
        entity.edit_components(|it| it.state.iter_mut().for_each(|state| state.initial = true));
        tree.living.insert(entity.id, entity);
    }
    let mended = Level::mended(level.settings().clone(), tree, &Default::default(), &mut Vec::new());
    assert_eq!(mended.len(), level.len());
}
