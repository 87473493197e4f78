//! Numbers and keys as people type them.

use blockyard_editor::{Input, Key, Modifiers, Slot, value_of};
use blockyard_level::property::{Path, Value};

use crate::bench::*;

#[test]
fn a_gesture_takes_sums_units_and_a_decimal_comma_as_a_field_does() {
    for (text, metres) in
        [("3/4", 0.75), ("50cm", 0.5), ("1,5", 1.5), ("(1+2)*0.5", 1.5), ("2 ft", 0.6096), ("-1/2", -0.5)]
    {
        let mut bench = Bench::new(THREE);
        bench.pick(&[2]).keys("E").type_text(text).keys("Enter");
        assert_eq!((bench.size(2)[0], bench.tool()), (2.0 + metres, "select"), "{text}");
        bench.pick(&[3]).press(RIGHT).move_to([3.5, 0.5, 3.0]).keys("Z").type_text(text).keys("Enter");
        assert_eq!(bench.position(3)[2], metres, "{text}");
    }
    let mut bench = Bench::new(THREE);
    bench.keys("B").drag([0.0, 0.0, 3.0], [2.0, 0.0, 5.0]);
    assert_eq!(bench.type_text("5/2").keys("Enter").size(4)[1], 2.5);
    bench.pick(&[2]).keys("3").press("Rotate Y").move_to(SKY).type_text("90/4").keys("Enter");
    assert_eq!(bench.entity(2).pose.degrees().y, 22.5);
}

#[test]
fn what_is_no_number_is_refused_and_can_be_put_right() {
    let mut bench = Bench::new("");
    bench.keys("B").drag([0.0, 0.0, 3.0], [2.0, 0.0, 5.0]);
    bench.type_text("3/").keys("Enter");
    assert!(bench.message().text.contains("\"3/\" is not a number") && bench.undo_labels().is_empty());
    assert_eq!(bench.type_text("2h").keys("Backspace Enter").size(1)[1], 1.5);
}

#[test]
fn signs_that_a_layout_needs_shift_or_altgr_for_still_run_their_actions() {
    let mut bench = Bench::new(THREE);
    bench.pick(&[1]);
    let altgr = Modifiers { ctrl: true, ..Modifiers::ALT };
    for (modifiers, key, position) in
        [(altgr, ']', '9'), (Modifiers::ALT, ']', '6'), (Modifiers::SHIFT, '/', '7'), (Modifiers::NONE, '"', '3')]
    {
        bench.hold(modifiers).handle(Input::KeyDown {
            key: Key::Char(key),
            position: Key::Char(position),
            repeat: false,
        });
    }
    assert_eq!((bench.preferences().grid, bench.is_isolating(), bench.tool()), (1.0, true, "rotate"));
}

#[test]
fn the_rotation_fields_show_what_was_typed() {
    let shown = |bench: &Bench| {
        ["x", "y", "z"].map(|axis| {
            value_of(bench, Slot::Selection(Path::parse(&format!("rotation_degrees.{axis}")).unwrap())).unwrap().value
        })
    };
    for angles in [[120.0, 0.0, 0.0], [120.0, 170.0, 10.0], [90.0, 30.0, 20.0], [-200.0, 45.0, 0.0]] {
        let mut bench = Bench::new(THREE);
        for (axis, angle) in ["x", "y", "z"].into_iter().zip(angles) {
            bench.pick(&[2]).enter(&format!("rotation_degrees.{axis}"), angle).unwrap();
        }
        assert_eq!(shown(&bench), angles.map(Value::Number));
        bench.enter("rotation_degrees.x", 0.0).unwrap();
        assert_eq!(bench.entity(2).pose.degrees().to_array(), [0.0, angles[1], angles[2]]);
    }
    let mut reopened = Bench::new(r#"{"id": 1, "rotation": [0.8660254037844386, 0, 0, 0.5]}"#);
    assert_eq!(shown(reopened.pick(&[1])), [120.0, 0.0, 0.0].map(Value::Number));
}

#[test]
fn a_typed_size_keeps_the_base_and_a_script_changes_the_size_alone() {
    let lamp = r#"{"id": 5, "parent": 1, "translation": [0, 1, 0], "light": {}}"#;
    let mut bench = Bench::new(&format!("{HOUSE}, {lamp}"));
    bench.pick(&[1]).enter("size.y", 6.0).and(bench.enter("size.z", 8.0)).unwrap();
    assert_eq!(
        (bench.bounds(1), bench.bounds(2)[0][1], bench.position(5)[1]),
        ([[-4.0, 0.0, -4.0], [4.0, 6.0, 4.0]], 0.25, 2.75)
    );
    bench.set(1, "size.y", Value::Number(4.0)).unwrap();
    assert_eq!(bench.position(1), [0.0, 3.0, 0.0]);
}
