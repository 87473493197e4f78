use blockyard_editor::{
    FieldEdit, Painting, add_material, paint_selection, paste, remove_material, set_property, set_texture,
};
use blockyard_editor::{Input, Modifiers, Slot};
use blockyard_level::property::{Path, Value};
use blockyard_level::{Colour, Material, Paint, Side};

use crate::bench::*;

fn named(name: &str) -> Material {
    Material { name: name.into(), colour: Colour([1, 2, 3]), ..Material::default() }
}

#[test]
fn a_dragged_material_previews_under_the_pointer_and_lands_as_one_entry() {
    let mut bench = Bench::new(THREE);
    let before = bench.file();
    bench.begin(|cx| Painting::new(cx, material(5))).unwrap();
    assert_eq!(bench.move_to(LEFT).solid(1).paint.whole, Some(material(5)));
    bench.handle(Input::Left);
    assert_eq!(bench.file(), before);
    bench.move_to(LEFT).release(RIGHT);
    assert_eq!([1, 3].map(|id| bench.solid(id).paint.whole), [None, Some(material(5))]);
    assert_eq!((bench.undo_labels(), bench.selected()), (vec!["Apply Material"], vec![]));

    bench.begin(|cx| Painting::new(cx, material(6))).unwrap();
    bench.move_to(LEFT).release(SKY);
    assert_eq!(bench.history().done(), 1);
}

#[test]
fn with_shift_one_face_takes_it_and_reset_material_takes_it_all_off() {
    let mut bench = Bench::new(THREE);
    paint_selection(bench.pick(&[2]), None, Some(material(1))).unwrap();
    bench.begin(|cx| Painting::new(cx, material(5))).unwrap();
    bench.hold(Modifiers::SHIFT).release(MIDDLE);
    assert_eq!(
        [Side::PosZ, Side::PosY].map(|face| bench.solid(2).paint.on(Some(face.into()))),
        [Some(material(5)), Some(material(1))]
    );
    assert_eq!(bench.keys("E 1 Enter").act("model.reset").solid(2).paint.whole, Some(material(1)));
    assert_eq!(bench.act("material.reset").solid(2).paint, Paint::default());
}

#[test]
fn the_faces_that_a_cutter_made_take_its_material_or_else_the_solids() {
    let mut bench = Bench::new(
        r#"{"id": 1, "block": {"size": [2, 2, 2]}, "material": 1}, {"id": 2, "block": {"size": [1, 1, 3]}, "cutter": true}"#,
    );
    let lining = |bench: &Bench| {
        let made = bench.body(1).mesh().unwrap().triangles.iter().find(|triangle| triangle.cut.is_some());
        bench.body(1).material_of(made.unwrap())
    };
    assert_eq!(lining(&bench), Some(material(1)));
    paint_selection(bench.pick(&[2]), None, Some(material(9))).unwrap();
    assert_eq!((lining(&bench), bench.scene().cuts_made()), (Some(material(9)), 1));
}

#[test]
fn a_drag_of_a_materials_field_is_one_entry_and_stops_at_the_limit() {
    let (mut bench, slot) = (Bench::new(THREE), Slot::Material(material(2), Path::parse("roughness").unwrap()));
    let before = bench.file();
    bench.begin(|cx| FieldEdit::new(cx, slot, true)).unwrap();
    [0.5, 7.0]
        .into_iter()
        .for_each(|value| bench.with_gesture(|field: &mut FieldEdit, cx| field.preview(cx, Ok(Value::Number(value)))));
    bench.finish_field().unwrap();
    assert!(bench.file().contains(r##"{"id": 2, "name": "Grey", "colour": "#9a9da1", "roughness": 1}"##));
    assert!(set_property(&mut bench, slot, &Value::Number(7.0)).unwrap_err().0.contains("between 0 and 1"));
    remove_material(&mut bench, material(2)).unwrap();
    assert_eq!((bench.file(), bench.undo_labels()), (before, vec!["Set Roughness", "Restore Material"]));
}

#[test]
fn deleting_a_material_takes_it_off_its_solids_and_undo_restores_both() {
    let mut bench = Bench::new(THREE);
    let id = add_material(&mut bench, named("Moss")).unwrap();
    set_texture(&mut bench, id, Some(image(7))).unwrap();
    paint_selection(bench.pick(&[1, 2]), None, Some(id)).unwrap();
    let painted = bench.file();
    remove_material(bench.keys("L"), id).unwrap();
    assert!(blockyard_editor::answer(&mut bench, true).unwrap_err().0.contains("is locked"));
    remove_material(bench.keys("Ctrl+Z"), id).unwrap();
    blockyard_editor::answer(&mut bench, true).unwrap();
    assert_eq!(bench.file(), Bench::new(THREE).file());
    assert_eq!(bench.keys("Ctrl+Z").file(), painted);
}

#[test]
fn the_clipboard_brings_the_materials_and_images_in_use_and_shares_equal_ones() {
    let mut source = Bench::new(THREE);
    let [used, unused] = ["Moss", "Rust"].map(|name| add_material(&mut source, named(name)).unwrap());
    set_texture(&mut source, used, Some(image(1))).unwrap();
    set_texture(&mut source, unused, Some(image(2))).unwrap();
    paint_selection(source.pick(&[1]), Some(Side::PosY.into()), Some(used)).unwrap();
    let copied = source.act("edit.copy").copied();

    let mut other = Bench::new("");
    add_material(&mut other, named("Its own")).unwrap();
    (0..2).for_each(|_| paste(&mut other, &copied).unwrap());
    let names: Vec<_> = other.level().materials().own().map(|(id, material)| (id.get(), &*material.name)).collect();
    assert_eq!(names, [(32, "Its own"), (33, "Moss")]);
    assert_eq!([1, 2].map(|id| other.solid(id).paint.on(Some(Side::PosY.into()))), [Some(material(33)); 2]);
    assert_eq!(other.level().assets().sorted(), [&blockyard_level::Asset::Image(image(1))]);
}

#[test]
fn a_level_takes_250_images_and_no_more() {
    let mut bench = Bench::new("");
    let mut add = |width| add_material(&mut bench, Material { texture: Some(image(width)), ..named("Tile") });
    (1..=250).for_each(|width| _ = add(width).unwrap());
    assert!(add(251).unwrap_err().0.contains("at most 250 different images"));
    assert!(add(250).is_ok());
}

#[test]
fn a_material_dropped_on_a_locked_solid_is_refused_by_name() {
    let mut bench = Bench::new(THREE);
    bench.pick(&[2]).keys("L").begin(|cx| Painting::new(cx, material(5))).unwrap();
    bench.release(MIDDLE);
    assert!(bench.message().text.contains("Middle is locked") && bench.history().done() == 1);
}

#[test]
fn one_drop_of_clip_or_trigger_makes_a_solid_that_and_another_material_takes_it_back() {
    let mut bench = Bench::new(THREE);
    for (id, switches) in [(14, (false, true)), (15, (false, false)), (13, (true, true))] {
        bench.begin(|cx| blockyard_editor::Painting::new(cx, material(id))).unwrap();
        bench.release([0.0, 1.0, 1.0]);
        assert_eq!((bench.solid(2).rendered, bench.solid(2).collides), switches, "{id}");
    }
    assert_eq!(bench.undo_labels(), ["Apply Material"; 3]);
}
