//! Levels as maps.

use blockyard_formats::read_level;
use blockyard_geometry::Scene;
use blockyard_level::ShapeKind::*;
use blockyard_level::quake::to_metres;
use blockyard_level::{Entity, EntityId, Level, Pose, Settings, Shape, Solid};
use glam::{DQuat, DVec3};
use proptest::prelude::*;

use crate::map_reader::{Brush, exported, parsed};

fn level_of(entities: &str) -> Level {
    read_level(format!(r#"{{"format": "blockyard", "version": 2, "entities": [{entities}]}}"#).as_bytes()).unwrap()
}

/// It checks that they have the volume of the level's solids.
fn brushes_of(level: &Level) -> Vec<Brush> {
    let (brushes, scene) =
        (Vec::from_iter(parsed(&exported(level).0).into_iter().flat_map(|it| it.brushes)), Scene::new(level));
    let solids =
        level.walk().filter(|it| it.solid.is_some()).filter_map(|it| scene.body(it.id)).filter(|it| it.is_surface());
    let (wanted, volume) =
        (solids.map(|it| it.volume()).sum::<f64>(), brushes.iter().map(Brush::volume).sum::<f64>() / 32_f64.powi(3));
    assert!(
        (volume - wanted).abs() <= 2e-4 * wanted + 1e-6,
        "{volume} m³ for {wanted} in {}",
        blockyard_formats::write_level(level).chars().take(900).collect::<String>()
    );
    brushes
}

/// Points all through the first solid's box are in one brush if they are in it, and else in none.
fn check_filled(level: &Level, brushes: &[Brush]) {
    let scene = Scene::new(level);
    let body = scene.body(EntityId(1)).unwrap();
    for index in 1..400 {
        let share = (DVec3::new(0.819_172_5, 0.671_043_6, 0.549_700_5) * f64::from(index)).fract() - 0.5;
        let point = body.pose.point(share * body.size);
        let holding =
            |slack| brushes.iter().filter(|it| it.holds(blockyard_level::quake::to_units(point, 32.0), slack)).count();
        assert!((holding(-0.01)..=holding(0.01)).contains(&usize::from(body.holds(point))), "{point}");
    }
}

const ROOM: &str = r#"{"id": 1, "translation": [0, 1.5, 0], "room": {"size": [6, 3, 4], "ceiling": true}}"#;

#[test]
fn a_room_with_openings_is_a_few_brushes_on_the_grid() {
    let door = r#"{"parent": 1, "translation": [0.5, -0.25, 1.875], "block": {"size": [1, 2, 0.25]}, "cutter": true}"#;
    let window = r#"{"parent": 1, "translation": [2.875, 0, 0], "block": {"size": [0.25, 1, 1]}, "cutter": true}"#;
    for (parts, count) in [(&[ROOM][..], 6), (&[ROOM, door], 8), (&[ROOM, door, window], 11)] {
        let level = level_of(&parts.join(","));
        let brushes = brushes_of(&level);
        check_filled(&level, &brushes);
        assert_eq!(brushes.len(), count);
        assert!(
            brushes
                .iter()
                .all(|it| it.thickness() >= 8.0 && it.corners().iter().all(|it| it.abs_diff_eq(it.round(), 1e-9)))
        );
    }
}

#[test]
fn every_shape_is_filled_by_a_few_brushes() {
    let drawn = [
        (r#""plan": {"outline": [[0, 0], [8, 0], [8, 3], [3, 3], [3, 8], [0, 8]], "height": 3, "wall": 0.25}"#, 10),
        (r#""sweep": {"path": [[0, 0, 0], [6, 0, 0], [6, 0, 6]], "radius": 3}"#, 30),
        (r#""sweep": {"path": [[0, 0, 0], [6, 1, 0], [6, 2, 6]], "radius": 3, "profile": "floor"}"#, 60),
        (r#""spiral": {"radius": 2, "inner": 0.5, "height": 3, "turn": 270, "steps": 16}"#, 70),
        (r#""roof": {"outline": [[0, 0], [8, 0], [8, 3], [3, 3], [3, 8], [0, 8]]}"#, 8),
    ];
    let boxed = [
        ("block", 1),
        ("ramp", 1),
        ("stairs", 12),
        ("cylinder", 1),
        ("arch", 16),
        ("sphere", 8),
        ("dome", 8),
        ("cone", 1),
        ("tube", 24),
    ];
    let boxed = boxed.map(|(key, most)| (format!(r#""{key}": {{"size": [4, 3, 4]}}"#), most));
    let mut counts = Vec::new();
    for (shape, most) in boxed.into_iter().chain(drawn.map(|(shape, most)| (shape.into(), most))) {
        let level = level_of(&format!(r#"{{"id": 1, "translation": [1, 2, 3], "rotation": [0, 0.3, 0, 1], {shape}}}"#));
        let brushes = brushes_of(&level);
        check_filled(&level, &brushes);
        let thinnest = brushes.iter().map(Brush::thickness).fold(f64::MAX, f64::min);
        counts.extend(
            (brushes.len() > most || thinnest < 0.25)
                .then(|| format!("{shape}: {} brushes, {thinnest} thin", brushes.len())),
        );
    }
    assert_eq!(counts, [""; 0]);
}

#[test]
fn the_examples_are_closed_brushes_with_their_volume() {
    for name in ["arena", "gym", "island"] {
        let mut level = read_level(
            &std::fs::read(format!("{}/../../web/levels/{name}.blockyard", env!("CARGO_MANIFEST_DIR"))).unwrap(),
        )
        .unwrap();
        let terrains = Vec::from_iter(level.walk().filter(|it| it.terrain.is_some()).map(|it| it.id));
        let with_terrain =
            parsed(&exported(&level).0).into_iter().flat_map(|it| it.brushes).filter(|it| it.volume() > 0.0).count();
        level
            .transact(|edit| terrains.iter().try_for_each(|id| edit.edit(*id, |it| Ok(it.terrain.take())).map(drop)))
            .unwrap();
        let brushes = brushes_of(&level);
        println!(
            "{name}: {} solids, {} brushes, {with_terrain} with terrain, {} under half a unit",
            level.solid_count(),
            brushes.len(),
            brushes.iter().filter(|it| it.thickness() < 0.5).count()
        );
        assert!(brushes.len() < 3 * level.solid_count() && (with_terrain > brushes.len()) != terrains.is_empty());
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 60, rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn any_shape_that_any_others_cut_is_filled_exactly(parts in prop::collection::vec((any::<prop::sample::Index>(), [-6..6, -4..4, -6..6], [3..16, 3..16, 3..16], 0..12_i32), 1..4)) {
        let shapes = |size| Vec::<Shape>::from_iter([Block, Room, Ramp, Stairs, Cylinder, Arch, Sphere, Dome, Cone, Tube].iter().filter_map(|kind| kind.fitted_to(size)));
        let entities = parts.iter().zip(1..).map(|((kind, at, size, turn), id)| {
            let size = DVec3::from(size.map(f64::from)) / 4.0;
            let rotation = DQuat::from_rotation_y(f64::from((turn - 6).max(0)) * 0.3);
            let solid = Solid { cutter: id > 1, ..Solid::new(size, kind.get(&shapes(size)).clone()) };
            Entity { id: EntityId(id), order: id as i64, pose: Pose { translation: DVec3::from(at.map(f64::from)) / 8.0, rotation }, solid: Some(solid), ..Entity::empty() }
        });
        let level = Level::from_records(Settings::default(), entities.collect()).unwrap();
        check_filled(&level, &brushes_of(&level));
    }
}

#[test]
fn faces_of_one_plane_keep_their_own_materials() {
    let poly = r#"{"vertices": [[0,0,0],[2,0,0],[2,0,1],[0,0,1],[0,1,0],[1,1,0],[2,1,0],[2,1,1],[1,1,1],[0,1,1]], "faces": [[0,1,2,3],[4,9,8,5],[5,8,7,6],[0,4,5,6,1],[3,2,7,8,9],[0,3,9,4],[1,6,7,2]]}"#;
    let brushes = brushes_of(&level_of(&format!(r#"{{"poly": {poly}, "face_materials": {{"7": 5, "8": 10}}}}"#)));
    let top = |brush: &Brush| {
        (
            brush.0.iter().find(|it| it.normal.z > 0.9).unwrap().texture.clone(),
            brush.holds(DVec3::new(16.0, -16.0, 16.0), 0.0),
        )
    };
    assert_eq!(
        std::collections::BTreeSet::from_iter(brushes.iter().map(top)),
        [("brick".into(), true), ("wood".into(), false)].into()
    );
}

#[test]
fn what_has_a_counterpart_becomes_it_and_the_rest_is_listed() {
    let block = r#""block": {"size": [1, 1, 1]}"#;
    let (out, notes) = exported(&level_of(&format!(
        r##"{{"id": 1, "name": "Keep", "group": {{"kind": "building"}}, "hidden": true}}, {{"id": 2, "name": "Hall", "parent": 1, "group": {{}}}}, {{"parent": 2, {block}}},
        {{"id": 3, "parent": 2, "translation": [1, 0, -2], "player_start": {{"team": "red"}}}}, {{"player_start": {{}}}},
        {{"translation": [0, 2, 0], "rotation": [-1, 0, 0, 1], "light": {{"kind": "spot", "range": 5, "colour": "#ff0000"}}}},
        {{{block}, "rendered": false}}, {{{block}, "material": 15, "rendered": false, "collides": false}}, {{{block}, "collides": false}},
        {{{block}, "class": "func_door", "properties": {{"speed": 50, "locked": true, "tint": [1, 0.5, 0]}}}},
        {{"name": "Mid", {block}, "area": {{}}}}, {{"name": "Ball", "probe": {{}}}}, {{"id": 90, "name": "Notes", "group": {{"exported": false}}}}, {{"parent": 90, {block}}}"##,
    )));
    let describe = |it: &crate::map_reader::Entity| {
        let keys = Vec::from_iter(
            it.keys.iter().filter(|(key, _)| !key.starts_with("_sun")).map(|(key, value)| format!("{key}={value}")),
        );
        format!("{} {:?}", keys.join(","), Vec::from_iter(it.brushes.iter().map(|it| &it.0[0].texture)))
    };
    assert_eq!(
        Vec::from_iter(parsed(&out).iter().map(describe)),
        [
            r#"classname=worldspawn,mapversion=220,message=Untitled ["clip"]"#,
            "_tb_id=1,_tb_layer_hidden=1,_tb_name=Keep,_tb_type=_tb_layer,classname=func_group []",
            r#"_tb_id=2,_tb_layer=1,_tb_name=Hall,_tb_type=_tb_group,classname=func_group ["__TB_empty"]"#,
            "_tb_group=2,angle=90,classname=info_player_start,origin=32 64 24,team=red []",
            "angle=90,classname=info_player_deathmatch,origin=0 0 24 []",
            "_color=1 0 0,angle=60,classname=light,light=160,mangle=90 -90 0,origin=0 0 64 []",
            r#"classname=trigger_multiple ["trigger"]"#,
            r#"classname=func_illusionary ["__TB_empty"]"#,
            r#"classname=func_door,locked=1,speed=50,tint=1 0.5 0 ["__TB_empty"]"#,
        ]
    );
    assert_eq!(
        notes,
        [
            "Notes was left out, because its Exported switch is off.",
            "Areas were left out: Mid.",
            "Probes, measurements and reference images were left out: Ball."
        ]
    );
    let again = crate::support::read("a.map", &out).level;
    assert_eq!(again.world().sun.azimuth, Level::default().world().sun.azimuth);
    assert_eq!(
        again.walk().find(|it| it.class() == Some("info_player_start")).unwrap().pose.translation,
        to_metres(DVec3::new(32.0, 64.0, 0.0), 32.0)
    );
}

#[test]
fn no_name_or_value_can_break_the_map() {
    for text in [
        "a\" \"b",
        "x\n}\n{\n\"classname\" \"evil\"",
        "ends\\",
        "\\\"",
        "\r// c",
        "\0",
        "} {",
        "( 0 0 0 )",
        "// c",
        "{",
    ] {
        let json = serde_json::to_string(text).unwrap();
        let file = format!(
            r#"{{"format": "blockyard", "version": 2, "name": {json}, "materials": [{{"id": 32, "name": {json}}}, {{"id": 33, "map_texture": {json}}}], "entities": [
            {{"id": 1, "name": {json}, "group": {{}}, "map": {{"keys": {{"_tb_x": {json}}}}}}},
            {{"parent": 1, "class": {json}, "properties": {{{json}: {json}, "v": {json}}}, "map": {{"keys": {{"v": {json}}}}}, "block": {{"size": [1, 1, 1]}}, "material": 32, "face_materials": [33, 0, 0, 0, 0, 0]}}]}}"#
        );
        let (out, _) = exported(&read_level(file.as_bytes()).unwrap());
        let again = crate::support::read("a.map", &out);
        assert_eq!((again.level.len(), again.level.solid_count(), again.is_whole), (3, 1, true), "{text:?}");
        // That reader lacks the escapes which a map may have come with.
        let map = parsed(
            &exported(&read_level(file.replace(r#"{"keys": {""#, r#"{"keys": {"unused"#).as_bytes()).unwrap()).0,
        );
        assert_eq!((map.len(), map[2].keys.len(), map[2].brushes[0].0.len()), (3, 4, 6), "{text:?}");
    }
}
