//! What is copied and when, what is removed as unused, and what the viewer can show.

use blockyard_editor::{Access, Event, Landing, Request};
use blockyard_editor::{add_material, add_reference, appearance, finish_copy, import, paint_selection, set_revealing};
use blockyard_level::property::Value;
use blockyard_level::{EntityId, Material};
use glam::DVec2;

use crate::bench::*;

#[test]
fn cut_deletes_only_once_the_host_has_copied_and_only_what_was_copied() {
    let mut bench = Bench::new(THREE);
    let events = bench.pick(&[1]).act("edit.cut").take_events();
    let Some(Event::Asked(Request::Copy(copied))) = events.last() else { panic!("{events:?}") };
    assert_eq!(bench.order(), [1, 2, 3]);
    assert!(finish_copy(bench.pick(&[2]), copied).unwrap_err().0.contains("not cut"));
    assert_eq!(bench.order(), [1, 2, 3]);

    bench.act("edit.copy");
    assert!(!bench.message().text.contains("Copied"));
    bench.act("edit.cut").copied();
    assert_eq!((bench.order(), bench.undo_labels()), (vec![1, 3], vec!["Cut"]));
}

#[test]
fn a_hidden_reference_image_is_copied_only_if_it_is_selected_and_is_never_lost_to_a_cut() {
    let mut bench = Bench::new(THREE);
    add_reference(&mut bench, "Photo", image(4), DVec2::ONE, None).unwrap();
    bench.pick(&[1, 4]).act("group.make").set(4, "hidden", Value::Switch(true)).unwrap();
    let copied = bench.pick(&[5]).act("edit.copy").copied();
    assert_eq!((copied.len(), copied.assets().bytes()), (2, 0));
    assert_eq!(
        bench.message().text,
        "Copied 3 objects. Outside this tab, the copy is without 1 hidden reference image."
    );
    assert!(bench.refusal("edit.cut").contains("hidden reference image"));
    assert_eq!(bench.pick(&[5, 4]).act("edit.cut").copied().assets().sorted().len(), 1);
}

#[test]
fn a_texture_that_is_painted_over_is_not_copied() {
    let text = "mtllib a.mtl\nusemtl Fur\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1";
    let files = [("a.mtl".into(), b"newmtl Fur\nmap_Kd a.png".into()), ("a.png".into(), image(2).bytes().into())];
    let companions = blockyard_formats::Companions::of_files(Vec::from(files).into());
    let model = blockyard_formats::import("fox.obj", text.into(), companions, Default::default()).finish().unwrap();
    let mut bench = Bench::new(THREE);
    import(&mut bench, &model.level, Landing::OnSurface(None)).unwrap();
    assert_eq!(bench.act("edit.copy").copied().materials().textures().count(), 1);
    paint_selection(&mut bench, None, blockyard_level::MaterialId::new(2).ok()).unwrap();
    assert_eq!(bench.act("edit.copy").copied().materials().textures().count(), 0);
}

#[test]
fn remove_unused_takes_what_nothing_uses_as_one_entry() {
    let mut bench = Bench::new(THREE);
    let [used, _] = [1, 2].map(|width| {
        add_material(&mut bench, Material { texture: Some(image(width)), ..Material::default() }).unwrap()
    });
    paint_selection(bench.pick(&[1]), None, Some(used)).unwrap();
    bench.pick(&[2]).act("prefab.make").act("edit.delete").pick(&[3]).act("prefab.make");
    import(&mut bench, &frame_model(), Landing::OnSurface(None)).unwrap();
    let before = bench.act("edit.delete").file();

    bench.act("assets.remove_unused");
    assert_eq!(
        bench.message().text,
        "Removed 2 unused meshes, 1 unused material, 1 unused prefab. Undo brings them back."
    );
    assert_eq!((bench.level().assets().sorted().len(), bench.level().prefabs().iter().count()), (1, 1));
    assert!(bench.refusal("assets.remove_unused").contains("in use"));
    assert_eq!(bench.act("edit.undo").file(), before);
}

#[test]
fn the_viewer_can_show_and_select_what_the_author_hid() {
    let mut bench = Bench::new(
        &THREE.replace(r#""name": "Left""#, r#""hidden": true"#).replace(r#""name": "Right""#, r#""cutter": true"#),
    );
    bench.set_access(Access::Viewing);
    let shown = |bench: &Bench| [1, 3].map(|id| appearance(bench, EntityId(id)).is_some());
    assert_eq!(shown(&bench), [false; 2]);
    set_revealing(&mut bench, true);
    bench.click(LEFT);
    assert_eq!((shown(&bench), bench.selected()), ([true; 2], vec![1]));
}
