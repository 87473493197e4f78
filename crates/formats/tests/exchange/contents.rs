//! What the textures and flags of a map make of its brushes.

use blockyard_formats::ExportFormat;
use blockyard_geometry::Scene;
use blockyard_level::Level;
use glam::DVec3;

use crate::export::through_glb;
use crate::map::{brush, entity};
use crate::support::*;

/// For each solid: `D` if it is drawn, `C` if it collides.
fn switches(level: &Level) -> String {
    let solids = level.walk().filter_map(|it| it.solid.as_ref());
    Vec::from_iter(solids.map(|it| [["-", "C"], ["D", "DC"]][usize::from(it.rendered)][usize::from(it.collides)]))
        .join(" ")
}

#[test]
fn contents_are_what_the_compilers_make_them() {
    assert_eq!(switches(&case("contents.map").level), "- D C D - - C C");
    assert_eq!(switches(&case("slick-nobuild.map").level), "C - C");
    let floor = case("floor-with-trigger-face.map").level;
    assert_eq!(
        (&*switches(&floor), floor.walk().find_map(|it| it.solid.as_ref()).unwrap().size),
        ("DC", DVec3::new(8.0, 0.5, 8.0))
    );
    for (class, first, others, expected) in [
        ("worldspawn", "hint", "skip", "-"),
        ("worldspawn", "hint", "rock", "DC"),
        ("worldspawn", "skip", "skip", "C"),
        ("worldspawn", "NULL", "NULL", "C"),
        ("worldspawn", "ORIGIN", "ORIGIN", "-"),
        ("worldspawn", "sky1", "rock", "DC"),
        ("worldspawn", "clip", "rock", "DC"),
        ("worldspawn", "rock", "*water0", "DC"),
        ("worldspawn", "*waterskip", "*water0", "D"),
        ("worldspawn", "@glass", "@glass", "D"),
        ("worldspawn", "common/caulk", "liquids/pool", "D"),
        ("worldspawn", "base/wall", "common/nodraw", "DC"),
        ("worldspawn", "gothic/ladder", "gothic/ladder", "DC"),
        ("worldspawn", "textures/editor/visportal", "textures/common/nodraw", "-"),
        ("worldspawn", "sfx/hellfog", "sfx/hellfog", "D"),
        ("worldspawn", "e1u1/a 0 0 0 1 1 1 128 0 //", "e1u1/a 0 0 0 1 1 1 128 0 //", "C"),
        ("worldspawn", "e1u1/water4 0 0 0 1 1 1 0 0 //", "e1u1/water4 0 0 0 1 1 1 0 0 //", "DC"),
        ("worldspawn", "gothic_floor/a 0 0 0 1 1 0 4 0 //", "common/caulk 0 0 0 1 1 0 4 0 //", "DC"),
        ("worldspawn", "base_wall/a 0 0 0 1 1 32 256 0 //", "base_wall/a 0 0 0 1 1 32 256 0 //", "DC"),
        ("worldspawn", "props/clip", "city/origin", "DC"),
        ("worldspawn", "special/clip", "special/clip", "C"),
        ("func_ladder", "rock", "rock", "-"),
        ("func_detail_illusionary", "rock", "rock", "D"),
    ] {
        let text = entity(class, &brush("TEXTURE", "").replacen("TEXTURE", first, 1).replace("TEXTURE", others));
        assert_eq!(switches(&read("a.map", text).level), expected, "{class} {first} {others}");
    }
}

#[test]
fn a_skipped_face_is_not_drawn_and_still_collides() {
    let level = case("skip-faces.map").level;
    let drawn = triangles(&through_glb(&level, ExportFormat::Glb));
    assert_eq!((&*switches(&level), drawn.len()), ("DC", 2));
    assert!(drawn.into_iter().all(|corners| area_vector(corners).normalize() == DVec3::Y));
    let for_godot = through_glb(&level, ExportFormat::GlbForGodot);
    let models = for_godot
        .walk()
        .filter_map(|it| it.model.as_ref())
        .map(|it| (it.mesh.triangle_count(), it.rendered, it.collides));
    assert_eq!(Vec::from_iter(models), [(2, true, false), (12, false, true)]);
}

#[test]
fn each_texture_is_a_material_of_its_own_colour_on_its_own_faces() {
    let level = case("two-textures.map").level;
    let [grass, brick] = <[_; 2]>::try_from(Vec::from_iter(level.materials().own().map(|it| it.1))).unwrap();
    assert!((&*grass.name, &*brick.name) == ("grass", "brick") && grass.colour != brick.colour);

    let slope =
        "( 32 0 128 ) ( 32 1 128 ) ( 64 0 96 ) Roof 0 0 0 1 1 //\n( 0 0 -9 ) ( 1 0 -9 ) ( 0 1 -9 ) unused 0 0 0 1 1 //";
    let level = read("a.map", entity("worldspawn", &brush("wall", slope).replacen("wall", "WALL", 1))).level;
    let (scene, id) = (Scene::new(&level), level.walk().find(|it| it.solid.is_some()).unwrap().id);
    let (body, mesh) = (scene.body(id).unwrap(), scene.body(id).unwrap().mesh().unwrap());
    for triangle in &mesh.triangles {
        let is_slope = mesh.normal(triangle).abs().max_element() < 0.9;
        assert_eq!(
            level.materials().get(body.material_of(triangle).unwrap()).unwrap().name,
            if is_slope {
                "Roof"
            } else if mesh.normal(triangle).x < -0.9 {
                "WALL"
            } else {
                "wall"
            }
        );
    }
}

#[test]
fn glass_is_see_through_and_more_textures_than_a_level_holds_cost_only_their_materials() {
    for (keys, texture, opacity) in [
        ("", "e1u1/window 0 0 0 1 1 2 16 0 //", 0.33),
        ("\"alpha\" \"0.5\"\n", "glass", 0.5),
        ("\"rendermode\" \"2\"\n\"renderamt\" \"51\"\n", "glass", 0.2),
    ] {
        assert_eq!(
            own_material(&read("a.map", entity("func_wall", &(keys.to_owned() + &brush(texture, "")))).level).opacity,
            opacity
        );
    }
    let many = read(
        "a.map",
        entity("worldspawn", &String::from_iter((0..1000).map(|number| brush(&format!("t{number}"), "")))),
    );
    assert!(many.level.solid_count() == 1000 && many.notes[0].contains("at most 992 materials"));
}
