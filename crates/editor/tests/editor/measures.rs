//! Remembered and named heights, the pivot, units, kept measurements, areas and teams.

use blockyard_editor::{Mark, Tone, bottom_and_top, set_bottom_or_top, set_wall_thickness, stretch};
use blockyard_level::property::Value;

use crate::bench::*;

#[test]
fn a_tool_remembers_the_last_height_and_wall_thickness() {
    let mut bench = Bench::new("");
    bench.keys("R").drag([-6.0, 0.0, -3.0], [-1.0, 0.0, 1.0]);
    bench.keys("5 Enter").enter("room.wall", 0.5).unwrap();
    bench.drag([1.0, 0.0, -3.0], [6.0, 0.0, 1.0]);
    bench.click([6.0, 0.0, 1.0]);
    assert!(bench.solid(2).has_shape_of(bench.solid(1)) && bench.size(2) == [5.0, 5.0, 4.0]);
}

#[test]
fn a_key_puts_a_wall_to_the_left_of_its_line_on_it_or_to_the_right() {
    let mut bench = Bench::new("");
    set_wall_thickness(bench.keys("7 B"), 0.5).unwrap();
    for across in [[-0.5, 0.0], [-0.25, 0.25], [0.0, 0.5]] {
        bench.press([0.0; 3]).move_to([6.0, 0.0, 0.05]).keys("J").release([6.0, 0.0, 0.05]);
        bench.keys("Enter");
        assert_eq!(bench.bounds(bench.selected()[0]).map(|corner| corner[2]), across);
    }
}

#[test]
fn a_height_snaps_to_the_players_measures_and_names_them() {
    for (pulled, height, name) in
        [(0.33, 0.35, "step"), (1.12, 1.1, "crouch cover"), (0.96, 1.0, "jump"), (1.83, 1.8, "full cover")]
    {
        let mut bench = Bench::new("");
        bench.keys("B").drag([0.0; 3], [2.0, 0.0, 2.0]);
        let labels = bench.move_to([2.0, 4.0, 2.0]).move_to([2.0, pulled, 2.0]).labels();
        assert!(labels.iter().any(|text| text.ends_with(name)), "{labels:?}");
        assert_eq!(bench.keys("Enter").size(1)[1], height);
    }
}

#[test]
fn bottom_and_top_each_leave_the_other_where_it_is() {
    let mut bench = Bench::new(THREE);
    set_bottom_or_top(bench.pick(&[1]), false, 0.5).unwrap();
    assert_eq!(bottom_and_top(bench.pick(&[1, 2])), Some([None, Some(2.0)]));
    set_bottom_or_top(&mut bench, true, 3.0).unwrap();
    assert_eq!([1, 2].map(|id| bench.bounds(id).map(|corner| corner[1])), [[0.5, 3.0], [0.0, 3.0]]);

    let mut bench =
        Bench::new(r#"{"id": 1, "block": {"size": [2, 2, 2]}}, {"id": 2, "parent": 1, "block": {"size": [1, 12, 1]}}"#);
    set_bottom_or_top(bench.pick(&[1, 2]), false, 3.0).unwrap();
    assert_eq!([1, 2].map(|id| bench.bounds(id).map(|corner| corner[1])), [[3.0, 5.0], [3.0, 6.0]]);
}

#[test]
fn the_pivot_goes_on_a_corner_an_edge_or_the_grid_and_rotation_and_mirror_use_it() {
    let mut bench = Bench::new(THREE);
    for (aim, point) in [
        ([0.03, 1.97, 1.0], [0.0, 2.0, 1.0]),
        ([2.04, 0.0, 3.97], [2.0, 0.0, 4.0]),
        ([0.95, 1.96, 1.0], [1.0, 2.0, 1.0]),
    ] {
        bench.pick(&[2]).keys("3 Shift+O").click(aim);
        assert_eq!((bench.pivot(), bench.tool()), (Some(point.into()), "rotate"));
    }
    bench.press("Rotate Y").move_to(SKY).type_text("90").keys("Enter").release(SKY);
    assert_eq!(bench.position(2), [0.0, 1.0, 2.0]);
    assert_eq!(bench.pick(&[1]).act("edit.mirror_x").position(4), [6.0, 1.0, 0.0]);
    assert_eq!(bench.keys("Escape Escape").pivot(), None);
}

#[test]
fn lengths_are_shown_typed_and_snapped_in_the_levels_units_and_kept_in_metres() {
    for (units, typed, metres, grid, shown) in [
        ("centimetres", "150", 1.5, 0.25, "150 cm"),
        ("quake", "64", 2.0, 0.25, "64 u"),
        ("quake", "3m", 3.0, 0.25, "96 u"),
        ("source", "100", 2.54, 0.2032, "100 u"),
        ("unreal", "300", 3.0, 0.1, "300 uu"),
    ] {
        let mut bench = Bench::new("");
        bench.set_world("units", Value::Text(units.into())).keys("B").drag([0.0; 3], [grid * 10.2, 0.0, 2.0]);
        let [width, height, _] = bench.type_text(typed).keys("Enter 1").size(1);
        assert!((width - grid * 10.0).abs() < 1e-9 && height == metres, "{units}: {width} × {height}");
        assert!(bench.labels().contains(&shown.into()) && bench.file().contains(units), "{:?}", bench.labels());
    }
}

#[test]
fn a_kept_measurement_follows_its_ends() {
    let mut bench = Bench::new(THREE);
    bench.keys("U").drag([1.0, 2.0, 1.0], [3.0, 2.0, 1.0]);
    assert_eq!(bench.keys("Shift+U 1").labels(), ["2 m"]);
    assert!(bench.pick(&[3]).keys("Right Right Escape").labels() == ["2.5 m"]);
    stretch(bench.pick(&[2]), [[0.0, -1.0, -2.0].into(), [2.0, 3.0, 2.0].into()], [1.0, 0.0, 0.0].into()).unwrap();
    assert_eq!(bench.keys("Escape").labels(), ["1.5 m"]);
    assert_eq!(bench.keys("Ctrl+Z Ctrl+Z Ctrl+Z").labels(), ["2 m"]);
    assert_eq!(bench.pick(&[3]).keys("Delete").labels(), ["2 m"], "an end that loses its solid stays");
}

#[test]
fn a_measurement_follows_a_part_that_is_changed_through_another_instance() {
    let mut bench = Bench::new(THREE);
    bench.pick(&[2]).act("prefab.make").act("edit.duplicate").enter("translation.z", 4.0).unwrap();
    bench.keys("Escape U").drag([-1.0, 2.0, 5.0], [1.0, 2.0, 5.0]);
    bench.keys("Shift+U 1").pick(&[2]).act("prefab.edit").pick(&[2]).enter("size.x", 3.0).unwrap();
    assert_eq!(bench.keys("Escape").labels(), ["3 m"]);
}

#[test]
fn a_room_that_is_an_area_names_its_inside() {
    let mut bench = Bench::new(
        r#"{"id": 1, "translation": [0, -0.25, 0], "block": {"size": [9, 0.5, 9]}}, {"id": 2, "player_start": {}},
{"id": 3, "name": "Hall", "translation": [0, 1, 0], "room": {"size": [6, 4, 6]}, "area": {}}"#,
    );
    assert!(bench.set(3, "cutter", Value::Switch(true)).is_err());
    assert_eq!(bench.keys("P").player_area().as_deref(), Some("Hall"));
}

#[test]
fn an_area_names_a_place_and_is_neither_solid_nor_in_the_way_of_a_click() {
    let mut bench = Bench::new(
        r#"{"id": 1, "translation": [0, -0.25, 0], "block": {"size": [20, 0.5, 20]}}, {"id": 2, "translation": [0, 0, 6], "player_start": {}}"#,
    );
    bench.act("tool.area").drag([-3.0, 0.0, -3.0], [3.0, 0.0, 3.0]);
    bench.keys("Enter 1").set(3, "name", Value::Text("Mid".into())).unwrap();
    assert_eq!(bench.keys("Escape").labels(), ["Mid"]);
    bench.click([2.0, 0.0, 2.0]);
    assert_eq!(bench.selected(), [1]);
    bench.click([0.0, 1.0, 0.0]);
    assert_eq!(bench.selected(), [3], "its label selects it");
    assert_eq!(bench.keys("P").key_down(blockyard_editor::Key::Char('W')).player_area(), None);
    (0..20).for_each(|_| bench.advance(0.05));
    assert_eq!(bench.player_area().as_deref(), Some("Mid"));
}

#[test]
fn the_starts_of_a_team_share_its_colour() {
    let starts = ["Red", "Blue", "Red", "Attackers"].iter().zip(1..).map(|(team, id)| {
        format!(r#"{{"id": {id}, "translation": [{}, 0, 0], "player_start": {{"team": "{team}"}}}}"#, 3 * id - 7)
    });
    let bench = Bench::new(&Vec::from_iter(starts).join(","));
    let colour_of = |wanted: &str| {
        let own = bench.overlay().into_iter().filter_map(|mark| match mark {
            Mark::Label { text, tone: Tone::Tint(colour), .. } if text == wanted => Some(colour.0),
            _ => None,
        });
        Vec::from_iter(own)
    };
    let [red, blue, other] = ["Red", "Blue", "Attackers"].map(colour_of);
    assert!(red == [red[0]; 2] && red[0][0] > red[0][2] && blue[0][2] > blue[0][0] && other.len() == 1);
}
