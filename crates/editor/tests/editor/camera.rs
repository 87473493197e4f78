use blockyard_editor::look_at;
use blockyard_editor::{Button, Input, Key, Modifiers};
use glam::{DVec2, DVec3};

use crate::bench::*;

const PULL: DVec2 = DVec2::new(120.0, 40.0);

fn eye(bench: &Bench) -> DVec3 {
    bench.view().viewpoint().eye
}

#[test]
fn a_right_drag_looks_without_selecting_hovering_or_opening_the_menu() {
    let mut bench = Bench::new(THREE);
    let (before, at) = (bench.view().viewpoint(), MIDDLE.on(&bench));
    bench.press_with(Button::Right, at).move_to(at + PULL);
    assert_eq!(bench.hover(), None);
    bench.release(at + PULL);
    assert!(eye(&bench) == before.eye && bench.view().viewpoint().yaw < before.yaw);
    assert!(bench.take_events().is_empty());
}

#[test]
fn fly_keys_go_by_position_override_shortcuts_and_the_wheel_sets_the_speed() {
    let mut bench = Bench::new(THREE);
    bench.pick(&[2]).press_with(Button::Right, SKY).key_down(Key::Char('E')).advance(0.5);
    assert_eq!((eye(&bench).y, bench.gesture()), (12.0, None));
    bench.release(SKY);

    let (start, forward) = (eye(bench.keys("Shift+F")), bench.view().forward());
    bench.handle(Input::KeyDown { key: Key::Char('Z'), position: Key::Char('W'), repeat: false });
    bench.handle(Input::Scrolled(DVec2::Y * 300.0));
    bench.advance(1.0);
    assert!((eye(&bench) - start).normalize().abs_diff_eq(forward, 1e-9) && eye(&bench).distance(start) > 12.0);
    bench.handle(Input::FocusLost);
    assert!(!bench.is_moving());
}

#[test]
fn orbiting_zooming_and_pinching_keep_the_point_under_the_pointer_and_panning_carries_it() {
    let mut bench = Bench::new(THREE);
    let (at, start) = (RIGHT.on(&bench), eye(&bench));
    bench.hold(Modifiers::ALT).drag(at, at + PULL);
    assert!(RIGHT.on(&bench).abs_diff_eq(at, 1e-6) && eye(&bench).distance(start) > 1.0);
    for zoom in [Input::Scrolled(DVec2::Y * 100.0), Input::Pinched(1.3)] {
        let distance = eye(&bench).distance(RIGHT.into());
        bench.move_to(at).handle(zoom);
        assert!(RIGHT.on(&bench).abs_diff_eq(at, 1e-6) && eye(&bench).distance(RIGHT.into()) < distance);
    }
    bench.press_with(Button::Middle, at).move_to(at + PULL).release(at + PULL);
    assert!(RIGHT.on(&bench).abs_diff_eq(at + PULL, 1e-6));
    assert!(bench.selection().is_empty() && bench.history().done() == 0);
}

#[test]
fn f_frames_the_selection() {
    let mut bench = Bench::new(THREE);
    bench.pick(&[3]).keys("F");
    assert!([4.0, 1.0, 0.0].on(&bench).abs_diff_eq(SIZE / 2.0, 1e-6));
    let height = [5.0, 0.0, 1.0].on(&bench).y - [3.0, 2.0, -1.0].on(&bench).y;
    assert!((SIZE.y * 0.4..SIZE.y).contains(&height), "{height}");
}

#[test]
fn picking_works_in_each_orthographic_view() {
    for (key, spot, face) in [("7", [4.5, 2.0, 0.5], "+y"), ("8", RIGHT, "+z"), ("9", [5.0, 0.5, 0.5], "+x")] {
        let mut bench = Bench::new(THREE);
        bench.keys(key).click(spot);
        assert_eq!((bench.selected(), bench.selection().side().unwrap().id()), (vec![3], face));
    }
}

#[test]
fn a_camera_that_cannot_be_placed_is_refused() {
    let mut bench = Bench::new(THREE);
    for eye in [DVec3::ZERO, DVec3::NAN, DVec3::splat(1e300)] {
        assert!(look_at(&mut bench, eye, DVec3::ZERO).is_err());
    }
}

#[test]
fn the_ruler_grips_and_the_move_gizmo_work_in_the_front_view() {
    let mut bench = Bench::new(THREE);
    bench.keys("8 U").drag([-3.0, 2.0, 1.0], [3.0, 2.0, 1.0]);
    assert_eq!(bench.message().text, "Measured 6 m");
    bench.keys("1").pick(&[2]).drag("Grip +Y", [0.0, 3.0, 0.0]);
    let to = bench.keys("2").beyond("Move X", [0.0, 1.5, 0.0], [1.0, 0.0, 0.0]);
    bench.drag("Move X", to);
    assert_eq!((bench.size(2), bench.position(2)), ([2.0, 3.0, 2.0], [1.0, 1.5, 0.0]));
}

#[test]
fn scrolling_sideways_on_a_trackpad_pans() {
    let mut bench = Bench::new(THREE);
    let before = [0.0; 3].on(&bench);
    bench.move_to(SKY).handle(Input::Scrolled(DVec2::new(50.0, 3.0)));
    assert!([0.0; 3].on(&bench).abs_diff_eq(before + DVec2::X * 50.0, 1e-3));
}

#[test]
fn a_level_opens_at_its_startup_camera_unless_a_view_comes_with_it() {
    let text = r#"{"format": "blockyard", "version": 1, "world": {"startup_camera": 1},
        "entities": [{"id": 1, "translation": [1, 2, 30], "camera": {}}]}"#;
    let (mut bench, level) = (Bench::new(THREE), blockyard_formats::read_level(text.as_bytes()).unwrap());
    let own = bench.view().viewpoint();
    bench.open(level.clone(), None);
    assert_eq!(bench.view().viewpoint().eye.to_array(), [1.0, 2.0, 30.0]);
    bench.open(level, Some(own));
    assert_eq!(bench.view().viewpoint(), own);
}

#[test]
fn an_upright_view_takes_in_as_much_from_side_to_side_as_a_square_one() {
    let mut bench = Bench::new(THREE);
    let [square, upright] = [400.0, 700.0].map(|height| {
        bench.handle(Input::Resized(DVec2::new(400.0, height)));
        RIGHT.on(&bench).x
    });
    assert!((square - upright).abs() < 1e-6);
}
