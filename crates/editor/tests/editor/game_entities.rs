//! Entity classes, their fields and their targets.

use std::rc::Rc;

use blockyard_editor::{
    Landing, Mark, Outline, add_classes, appearance, change_field, class_as_level, edit_class, edit_game_property,
    give_class, import, keys_of, place_in_view, wires,
};
use blockyard_formats::{Companions, read_fgd};
use blockyard_level::{EntityId, GameValue};
use glam::DVec3;

use crate::bench::*;

/// With a floor, and then an entity of each class, from id 4 on.
fn with(classes: &[&str]) -> Bench {
    let mut bench = Bench::new(THREE);
    let fgd = include_bytes!("../../../formats/tests/cases/game.fgd");
    add_classes(&mut bench, read_fgd(fgd, Companions::of_files(Rc::default()), 32.0).unwrap().classes).unwrap();
    for (index, name) in classes.iter().enumerate() {
        bench.look([index as f64 * 3.0, 6.0, 12.0], [index as f64 * 3.0, 0.0, 5.0]);
        let item = class_as_level(bench.level(), bench.level().classes().get(name).unwrap()).unwrap();
        place_in_view(&mut bench, item.into()).unwrap();
    }
    bench
}

fn key(bench: &Bench, id: u64, key: &str) -> String {
    keys_of(bench.level(), bench.entity(id)).get(key).into()
}

fn set(bench: &mut Bench, key: &str, text: &str) {
    change_field(bench, key, |_| Some(text.into())).unwrap();
}

#[test]
fn a_point_class_stands_on_the_ground_in_its_box_and_is_picked_by_it() {
    let mut bench = with(&["monster_army"]);
    assert_eq!(
        (bench.position(4)[1], bench.body(4).size, key(&bench, 4, "spawnflags")),
        (0.75, DVec3::new(1.0, 2.0, 1.5), "2".into())
    );
    let [x, _, z] = bench.position(4);
    bench.pick(&[]).click([x + 0.6, 1.8, z + 0.5]);
    assert_eq!(bench.selected(), [4]);
}

#[test]
fn a_field_is_typed_for_many_at_once_and_other_keys_stay() {
    let mut bench = with(&["monster_army", "enemy"]);
    edit_game_property(&mut bench, EntityId(4), None, Some(("own", "x".into()))).unwrap();
    let entries = bench.undo_labels().len();
    set(bench.pick(&[4, 5]), "health", "45");
    let rows = |id| GameValue::from_iter(bench.entity(id).components().properties.clone().unwrap()).to_string();
    assert_eq!(
        ([rows(4), rows(5)], bench.undo_labels().len()),
        ([r#"{"health":45,"own":"x","spawnflags":2}"#, r#"{"health":45}"#].map(String::from), entries + 1)
    );
    let mut outline = Outline::default();
    assert_eq!(
        ["monster_", "45", "46"].map(|query| (outline.refresh(&bench, query), outline.row_count()).1),
        [1, 2, 0]
    );
    set(bench.pick(&[4]), "health", "46");
    assert_eq!((outline.refresh(&bench, "46"), outline.row_count()).1, 1);
}

#[test]
fn one_click_names_a_target_and_a_line_shows_it() {
    let mut bench = with(&["monster_army", "item"]);
    let lines = |bench: &Bench| bench.overlay().iter().filter(|it| matches!(it, Mark::Line { width: 2.0, .. })).count();
    let (before, at) = (lines(bench.pick(&[4])), bench.body(5).pose.translation.to_array());
    bench.act("tool.target").click(at);
    assert_eq!([key(&bench, 4, "target"), key(&bench, 5, "targetname")], ["item1", "item1"]);
    assert_eq!(
        (&wires(&bench)[..], lines(&bench), bench.tool()),
        (&[[EntityId(4), EntityId(5)]][..], before + 1, "select")
    );
    assert!(wires(bench.keys("Ctrl+Z")).is_empty());
}

#[test]
fn a_turn_or_a_light_and_its_keys_follow_each_other() {
    let mut bench = with(&["monster_army", "light"]);
    set(bench.pick(&[4]), "angle", "180");
    assert_eq!(bench.entity(4).pose.degrees().y, 90.0);
    bench.enter("rotation_degrees.y", 0.0).unwrap();
    assert_eq!(key(&bench, 4, "angle"), "90");
    set(&mut bench, "angle", "180");
    assert_eq!(bench.entity(4).pose.degrees().y, 90.0);
    edit_game_property(&mut bench, EntityId(5), None, Some(("light", 160.into()))).unwrap();
    assert_eq!(bench.entity(5).components().light.unwrap().range, 5.0);
    bench.pick(&[5]).enter("light.range", 2.0).unwrap();
    assert_eq!(key(&bench, 5, "light"), "64");
}

#[test]
fn a_brush_class_makes_one_entity_of_solids_and_a_trigger_can_be_filtered_out() {
    let mut bench = with(&[]);
    give_class(bench.pick(&[1, 2]), "func_door").unwrap();
    assert_eq!(
        (bench.selected(), bench.entity(4).class(), bench.entity(1).parent),
        (vec![4], Some("func_door"), Some(EntityId(4)))
    );
    set(&mut bench, "angle", "45");
    assert_eq!(key(bench.act("edit.mirror_x"), 5, "angle"), "135");
    bench.keys("Ctrl+Z");
    give_class(bench.pick(&[3]), "trigger_once").unwrap();
    assert!(!bench.solid(3).collides && appearance(&bench, EntityId(3)).is_some());
    assert!(appearance(bench.act("show.clips"), EntityId(3)).is_some());
    assert!(appearance(bench.act("show.triggers"), EntityId(3)).is_none() && bench.selected().is_empty());
    bench.act("select.all");
    assert_eq!(bench.selected(), [4]);
}

#[test]
fn a_class_is_renamed_with_its_entities_and_only_those_in_use_are_shared() {
    let mut bench = with(&["monster_army"]);
    let rename = |bench: &mut Bench, to: &str| {
        edit_class(bench, "monster_army", |class| {
            class.name = to.into();
            Ok(())
        })
    };
    assert_eq!(rename(&mut bench, "light").unwrap_err().0, "There is already a class named light.");
    rename(&mut bench, "grunt").unwrap();
    let names = |level: &blockyard_level::Level| Vec::from_iter(level.classes().own().map(|it| it.name.clone()));
    assert_eq!(
        (bench.entity(4).class(), names(&bench.level().shareable().unwrap().0)),
        (Some("grunt"), vec!["grunt".into()])
    );
    assert_eq!(names(&bench.pick(&[4]).act("edit.copy").copied()), ["grunt"]);
}

#[test]
fn a_value_that_is_removed_leaves_no_spelling_in_the_level() {
    let mut bench = Bench::new(
        r#"{"id": 1, "class": "a", "properties": {"wad": "c:/me/"}, "map": {"keys": {"wad": "c:/me/", "wad\n1": "me"}}}"#,
    );
    edit_game_property(&mut bench, EntityId(1), Some("wad"), None).unwrap();
    assert_eq!(bench.entity(1).map, None);
}

/// Into which a map is imported: cubes of 2 m with these textures, at x = 1, 5 and so on, and an entity at x = −4.
fn with_map(entities: &str, textures: &[&str]) -> Bench {
    let brush = |(place, texture): (usize, &&str)| {
        let [a, b] = [128 * place, 128 * place + 64];
        let planes = [
            format!("( {a} 0 0 ) ( {a} 1 0 ) ( {a} 0 1 )"),
            format!("( {b} 0 0 ) ( {b} 0 1 ) ( {b} 1 0 )"),
            "( 0 0 0 ) ( 0 0 1 ) ( 1 0 0 )".into(),
            "( 0 64 0 ) ( 1 64 0 ) ( 0 64 1 )".into(),
            "( 0 0 0 ) ( 1 0 0 ) ( 0 1 0 )".into(),
            "( 0 0 64 ) ( 0 1 64 ) ( 1 0 64 )".into(),
        ];
        format!("{{\n{}}}\n", planes.map(|plane| format!("{plane} {texture} 0 0 0 1 1\n")).concat())
    };
    let brushes = String::from_iter(textures.iter().enumerate().map(brush));
    let text = format!(
        "{{\n\"classname\" \"worldspawn\"\n{brushes}}}\n{{\n\"classname\" \"item_shells\"\n\"origin\" \"-128 0 0\"\n}}\n"
    );
    let read =
        blockyard_formats::import("yard.map", text.into(), Companions::of_files(Rc::default()), Default::default());
    let mut bench = Bench::new(entities);
    import(&mut bench, &read.finish().unwrap().level, Landing::AsMap).unwrap();
    bench
}

#[test]
fn a_map_has_icons_for_its_entities_and_none_for_worldspawn() {
    let mut bench = with_map("", &["wall"]);
    bench.pick(&[]).look([-4.0, 3.0, 8.0], [-2.0, 0.0, 0.0]);
    let icons = Vec::from_iter(bench.handle_spots().into_iter().map(|it| it.0).filter(|it| it.contains(" of ")));
    assert!(matches!(&icons[..], [only] if only.contains("item_shells")), "{icons:?}");
}

#[test]
fn each_filter_hides_only_its_own_kind_and_is_no_edit() {
    let mut bench = with_map("", &["wall", "sky1", "hint", "*water1"]);
    let hidden = |bench: &Bench| {
        let hidden = bench.level().walk().filter(|it| it.group.is_none() && appearance(bench, it.id).is_none());
        Vec::from_iter(hidden.map(|it| bench.position(it.id.0)[0]))
    };
    for (action, x) in [("show.sky", 5.0), ("show.hints", 9.0), ("show.liquids", 13.0), ("show.game_entities", -4.0)] {
        assert_eq!([hidden(bench.act(action)), hidden(bench.act(action))], [vec![x], vec![]], "{action}");
    }
    assert_eq!(bench.undo_labels(), ["Import"]);
}

#[test]
fn only_in_a_map_a_drawn_block_takes_the_material_that_it_is_drawn_on() {
    let drawn = |bench: &mut Bench, x: f64| {
        bench.look([x + 1.0, 9.0, 5.0], [x, 2.0, -1.0]);
        bench.keys("B").drag([x - 0.5, 2.0, -0.5], [x + 0.5, 2.0, -1.5]);
        let id = bench.type_text("1").keys("Enter").selected()[0];
        assert_eq!(bench.bounds(id)[0], [x - 0.5, 2.0, -1.5]);
        bench.keys("1");
        bench.entity(id).materials().next().map(|id| bench.level().materials().get(id).unwrap().name.clone())
    };
    let mut bench = with_map("", &["wall", "metal"]);
    assert_eq!([1.0, 5.0].map(|x| drawn(&mut bench, x).unwrap()), ["wall", "metal"]);
    let mut plain = Bench::new(r#"{"translation": [1, 1, -1], "block": {"size": [2, 2, 2]}, "material": 5}"#);
    assert_eq!(drawn(&mut plain, 1.0), None);
}

#[test]
fn a_map_names_an_empty_level_and_is_selected_only_in_another() {
    let outcome = |bench: Bench| (bench.level().settings().name.clone(), bench.selection().is_empty());
    assert_eq!(
        ["", THREE].map(|entities| outcome(with_map(entities, &["wall"]))),
        [("yard".into(), true), ("Untitled".into(), false)]
    );
}
