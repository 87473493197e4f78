//! Materials and labels that do as they seem to promise.

use std::rc::Rc;

use blockyard_editor::{
    Mark, OwnAsset, Slot, add_material, answer, paint_selection, place_in_view, remove_material, require_paintable,
    set_property, set_texture,
};
use blockyard_level::property::{Path, Value};
use blockyard_level::{Colour, Material};

use crate::bench::*;

#[test]
fn a_material_looks_as_it_did_once_its_texture_is_removed() {
    let mut bench = Bench::new(THREE);
    let own = add_material(&mut bench, Material { colour: Colour([9, 99, 199]), ..Material::default() }).unwrap();
    let before = bench.file();
    for id in [material(5), own] {
        set_texture(&mut bench, id, Some(image(1))).and(set_texture(&mut bench, id, None)).unwrap();
        assert_eq!(bench.file(), before);
    }
}

#[test]
fn a_material_in_use_is_deleted_only_after_asking() {
    let mut bench = Bench::new(THREE);
    let id = add_material(&mut bench, Material { name: "Moss".into(), ..Material::default() }).unwrap();
    paint_selection(bench.pick(&[1, 2]), None, Some(id)).and(remove_material(&mut bench, id)).unwrap();
    assert_eq!(
        (&bench.question().unwrap().effects[0][..], bench.solid(1).paint.whole),
        ("Left and 1 more would lose Moss.", Some(id))
    );
    answer(&mut bench, true).unwrap();
    assert_eq!(bench.solid(1).paint.whole, None);
}

#[test]
fn a_group_is_painted_throughout_and_what_cannot_be_is_not_offered() {
    let mut bench = Bench::new(&format!(r#"{THREE}, {{"id": 4, "light": {{}}}}"#));
    paint_selection(bench.pick(&[1, 2, 4]).keys("Ctrl+G"), None, Some(material(5))).unwrap();
    assert_eq!([1, 2, 3].map(|id| bench.solid(id).paint.whole.is_some()), [true, true, false]);
    assert!(require_paintable(bench.pick(&[4])).unwrap_err().0.contains("no surface"));
    assert!(require_paintable(bench.pick(&[3]).act("prefab.make")).is_err());
}

#[test]
fn a_prefab_that_is_placed_again_after_its_material_changed_gives_no_two_assets_one_name() {
    let mut bench = Bench::new(THREE);
    let id = add_material(&mut bench, Material { name: "Moss".into(), ..Material::default() }).unwrap();
    paint_selection(bench.pick(&[1]), None, Some(id)).unwrap();
    let kept = Rc::new(OwnAsset::all(bench.act("prefab.make").level())[0].as_level(bench.level()).unwrap());
    set_property(&mut bench, Slot::Material(id, Path::parse("glow").unwrap()), &Value::Number(1.0)).unwrap();
    (0..2).for_each(|_| place_in_view(&mut bench, kept.clone()).unwrap());
    assert_eq!(Vec::from_iter(bench.level().materials().own().map(|(_, it)| &it.name)), ["Moss", "Moss 2"]);
    assert_eq!(Vec::from_iter(bench.level().prefabs().iter().map(|(_, it)| &it.name)), ["Left", "Left 2"]);
}

#[test]
fn game_properties_are_labelled_without_being_selected_and_never_under_a_grip() {
    let mut bench = Bench::new(
        r#"{"id": 1, "translation": [0, 1, 0], "block": {"size": [2, 2, 2]}, "properties": {"loot": "gold", "team": "red"}}"#,
    );
    let labels = |bench: &Bench| {
        Vec::from_iter(bench.overlay().into_iter().filter_map(|mark| match mark {
            Mark::Label { at, text, .. } if text.contains('=') => Some(at),
            _ => None,
        }))
    };
    assert_eq!(labels(&bench).len(), 1);
    let own = labels(bench.pick(&[1]));
    let is_clear = |grip: glam::DVec2| own.iter().all(|label| (label - grip).abs().cmpgt([44.0, 15.0].into()).any());
    assert!(own.len() == 2 && bench.handle_spots().iter().all(|(name, at)| !name.starts_with("Grip") || is_clear(*at)));
}
