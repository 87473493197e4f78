//! Aligning textures, and Texture Lock.

use blockyard_editor::{Modifiers, change_looks, selected_looks};
use blockyard_level::{Alignment, Side};
use glam::{DVec2, DVec3};

use crate::bench::*;

const WALL: &str =
    r#"{"id": 1, "translation": [1, 1, -1], "block": {"size": [4, 2, 2]}, "face_materials": [0, 0, 0, 0, 5, 0]}"#;
const FRONT: [f64; 3] = [0.0, 0.5, 0.0];

fn with_tool() -> Bench {
    let mut bench = Bench::new(WALL);
    bench.look([5.0, 3.0, 7.0], [1.0, 1.0, 0.0]);
    bench.keys("Shift+T").click(FRONT);
    bench
}

fn alignment(bench: &Bench) -> Alignment {
    selected_looks(bench)[0].alignment
}

/// Where a point of the world is in the texture of a side.
fn place(bench: &Bench, side: Side, point: impl Into<DVec3>) -> DVec2 {
    let body = bench.body(1);
    (body.mapping(&body.paint.look(Some(side.into())).alignment, body.side_normal(side)).place(point.into()) * 1e4)
        .round()
        / 1e4
}

#[test]
fn a_drag_slides_turns_or_scales_the_picture_under_the_pointer_as_one_entry() {
    let mut bench = with_tool();
    let held = place(&bench, Side::PosZ, FRONT);
    bench.drag(FRONT, [0.75, 1.0, 0.0]);
    assert_eq!((place(&bench, Side::PosZ, [0.75, 1.0, 0.0]), bench.undo_labels()), (held, vec!["Align Texture"]));
    let (held, at) = (place(&bench, Side::PosZ, FRONT), bench.view().project(FRONT.into()).unwrap());
    bench.hold(Modifiers::CTRL).drag(at, at - DVec2::X * 62.0);
    bench.hold(Modifiers::CTRL).drag(at, at - DVec2::Y * 155.0);
    assert_eq!(
        (alignment(&bench).turn, alignment(&bench).scale, place(&bench, Side::PosZ, FRONT)),
        (30.0, DVec2::splat(2.0), held)
    );
}

#[test]
fn keys_slide_turn_and_scale_and_fit_and_reset_do_as_they_say() {
    let mut bench = with_tool();
    let held = place(&bench, Side::PosZ, FRONT);
    assert_eq!(place(bench.keys("Right Right Up"), Side::PosZ, [0.5, 0.75, 0.0]), held);
    assert_eq!(
        (alignment(bench.keys("PageUp Shift+PageDown")).turn, alignment(&bench).scale.x, bench.position(1)),
        (15.0, 0.5, [1.0, 1.0, -1.0])
    );
    assert_eq!(alignment(bench.act("texture.reset")), Alignment::default());
    let [first, last] =
        [[-1.0, 2.0, 0.0], [3.0, 0.0, 0.0]].map(|corner| place(bench.act("texture.fit"), Side::PosZ, corner));
    assert_eq!((first.fract(), last - first), (DVec2::ZERO, DVec2::ONE));
}

#[test]
fn a_copy_runs_on_around_the_corner() {
    let mut bench = with_tool();
    change_looks(&mut bench, "Align", |look| {
        (look.alignment.turn, look.alignment.scale) = (20.0, DVec2::new(2.0, -0.5))
    })
    .unwrap();
    bench.hold(Modifiers::ALT).click([3.0, 1.0, -1.0]);
    for height in [0.0, 2.0] {
        assert_eq!(place(&bench, Side::PosX, [3.0, height, -1.5]), place(&bench, Side::PosZ, [4.5, height, 0.0]));
    }
    assert_eq!(
        (bench.solid(1).paint.of_face(Side::PosX), bench.selection().side()),
        (Some(material(5)), Some(Side::PosX))
    );
}

#[test]
fn a_locked_picture_goes_with_its_solid_and_stays_put_when_that_is_resized() {
    let mut bench = with_tool();
    let held = place(&bench, Side::PosZ, FRONT);
    bench.act("tool.select").act("texture.lock").act("nudge.up");
    assert_eq!(place(&bench, Side::PosZ, [0.0, 0.75, 0.0]), held);
    bench.click([3.0, 1.6, -0.4]);
    bench.keys("E").type_text("1.5").keys("Enter");
    assert_eq!((bench.size(1)[0], place(&bench, Side::PosZ, [0.0, 0.75, 0.0])), (5.5, held));
    let copy = bench.pick(&[1]).act("edit.mirror_x").body(2).clone();
    let mirrored = DVec3::new(bench.position(1)[0] + copy.pose.translation.x, 0.75, 0.0);
    assert_eq!(copy.mapping(&Alignment::default(), DVec3::Z).place(mirrored), held);
    bench.pick(&[1]);
    assert_eq!(place(bench.act("texture.lock"), Side::PosZ, FRONT), held);
}
