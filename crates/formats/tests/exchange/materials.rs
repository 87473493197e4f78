use blockyard_formats::{ExportFormat, read_level, write_level};
use blockyard_level::{Alpha, Colour, Filter, Wrap};
use serde_json::json;

use crate::export::{exported, glb_json, level, through_glb};
use crate::support::*;

#[test]
fn a_cut_out_a_sampler_and_a_glow_picture_come_in_are_saved_and_go_out_again() {
    for name in ["cutout.gltf", "pixel-art.gltf", "emission-only.gltf", "zero-alpha.gltf"] {
        let level = read_level(write_level(&case(name).level).as_bytes()).unwrap();
        let (own, file) = (own_material(&level), glb_json(&level, ExportFormat::Glb));
        assert_eq!(own_material(&through_glb(&level, ExportFormat::Glb)), own, "{name}");
        assert_eq!(own.alpha_mode(), if name == "cutout.gltf" { Alpha::CutOut } else { Alpha::Ignored });
        match name {
            "emission-only.gltf" => {
                assert!(own.glow == 1.0 && own.glow_texture.is_some() && own.colour == Colour([0; 3]))
            }
            "zero-alpha.gltf" => assert_eq!((own.filter, own.wrap_u), (Filter::Smooth, Wrap::Repeat)),
            _ => assert_eq!(
                file["samplers"],
                json!([{ "magFilter": 9728, "minFilter": 9728, "wrapS": 33071, "wrapT": 33071 }])
            ),
        }
    }
}

#[test]
fn a_glow_in_a_materials_own_colour_or_another_comes_back_from_both_formats() {
    for glow in [r#""glow": 0.5"#, r##""glow": 1, "glow_colour": "#00ff00""##] {
        let own = level(&format!(
            r##""materials": [{{"id": 32, "name": "A", "colour": "#ff8000", "grid": false, "opacity": 0.25, {glow}}}],
            "entities": [{{"block": {{"size": [1, 1, 1]}}, "material": 32}}]"##
        ));
        let files = exported(&own, ExportFormat::Obj);
        let from_obj = read_with("a.obj", &files[0].bytes, &[(&files[1].name, &files[1].bytes)]).unwrap().level;
        for back in [from_obj, through_glb(&own, ExportFormat::Glb)] {
            let look = |it: &blockyard_level::Material| (it.colour, it.glow, it.glow_colour, it.opacity);
            assert_eq!(look(own_material(&back)), look(own_material(&own)));
        }
    }
}

#[test]
fn blender_writes_linear_colours_in_an_obj() {
    for name in ["half-grey.obj", "half-grey.gltf"] {
        assert_eq!(own_material(&case(name).level).colour.to_string(), "#7c3f27");
    }
}

#[test]
fn a_webp_goes_out_as_a_png() {
    let own = read_level(&case_bytes("webp.blockyard")).unwrap();
    let (file, files) = (glb_json(&own, ExportFormat::Glb), exported(&own, ExportFormat::Obj));
    assert!(file["extensionsUsed"].is_null() && file["images"][0]["mimeType"] == "image/png");
    assert!(files[2].name.ends_with(".png") && String::from_utf8_lossy(&files[1].bytes).contains(&files[2].name));
    let png = png::Decoder::new(std::io::Cursor::new(&files[2].bytes)).read_info().unwrap();
    assert_eq!([png.info().width, png.info().height], own_material(&own).texture.as_ref().unwrap().size());
}

#[test]
fn a_texture_keeps_its_proportions_on_a_solid() {
    use base64::Engine as _;
    let own = level(&format!(
        r#""materials": [{{"id": 32, "texture": "t", "tile": 4}}], "assets": {{"t": "data:image/png;base64,{}"}},
        "entities": [{{"block": {{"size": [4, 4, 4]}}, "material": 32}}]"#,
        base64::prelude::BASE64_STANDARD.encode(PNG)
    ));
    let back = through_glb(&own, ExportFormat::Glb);
    let part = &back.settings().meshes[0].model.mesh.parts()[0];
    let uvs = part.triangles[0].map(|corner| glam::Vec2::from(part.uvs[corner as usize]));
    assert_eq!(uvs[0].max(uvs[1]).max(uvs[2]) - uvs[0].min(uvs[1]).min(uvs[2]), glam::Vec2::new(1.0, 2.0));
}
