use std::io::Write as _;

use blockyard_formats::{ExportFormat, zip_files};

use crate::export::{exported, level};
use crate::support::*;

fn zipped(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (name, bytes) in files {
        archive.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        archive.write_all(bytes).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

#[test]
fn the_editors_own_obj_export_opens_with_its_materials() {
    let own = level(r#""entities": [{"block": {"size": [1, 2, 3]}, "material": 13}]"#);
    let back = read("Yard.zip", zip_files(exported(&own, ExportFormat::Obj)).unwrap());
    let glass = back.level.materials().get(back.level.walk().flat_map(|it| it.materials()).next().unwrap()).unwrap();
    assert_eq!((triangles(&back.level).len(), &*glass.name, glass.opacity, back.notes.len()), (12, "Glass", 0.3, 0));
}

#[test]
fn a_model_is_found_in_its_folder_with_its_own_companions_and_a_map_is_a_map() {
    let (model, library) = (case_bytes("half-grey.obj"), case_bytes("half-grey.mtl"));
    let files: [(&str, &[u8]); 4] = [
        ("__MACOSX/Pack/._half-grey.obj", b"\0\x05"),
        ("half-grey.mtl", b"newmtl Paint\nKd 0 1 0"),
        ("Pack\\half-grey.obj", &model),
        ("Pack\\HALF-GREY.MTL", &library),
    ];
    assert_eq!(own_material(&read("a.ZIP", zipped(&files)).level).colour.to_string(), "#7c3f27");
    assert!(read("a.zip", zipped(&[("maps/a.map", &case_bytes("two-textures.map"))])).is_map);
}

#[test]
fn an_archive_with_no_model_or_several_or_a_huge_or_damaged_one_is_refused_by_name() {
    let model = case_bytes("nan-uv.obj");
    let whole = zipped(&[("a.obj", &model)]);
    let mut huge = whole.clone();
    let listed = huge.windows(4).position(|word| word == b"PK\x01\x02").unwrap();
    huge[listed + 24..][..4].copy_from_slice(&(1_u32 << 30).to_le_bytes());
    for (bytes, cause) in [
        (zipped(&[("a.txt", b"a")]), "holds no .glb"),
        (zipped(&[("a.obj", &model), ("b.obj", &model)]), "2 models"),
        (whole[..whole.len() - 9].to_vec(), "cut short"),
        (huge, "256 MB"),
    ] {
        assert!(refusal("a.zip", &bytes).contains(cause), "{}", refusal("a.zip", &bytes));
    }
    survives_damage("a.zip", &whole);
}

#[test]
fn another_model_and_a_texture_from_another_folder_are_noted() {
    let model = b"mtllib a.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl wood\nf 1 2 3";
    let library = b"newmtl wood\nmap_Kd wood/diffuse.png";
    let notes = |texture, other| {
        read("a.zip", zipped(&[("a.obj", model), ("a.mtl", library), (texture, PNG), (other, b"")])).notes
    };
    assert_eq!(notes("Wood/diffuse.png", "A.map"), [""; 0]);
    assert_eq!(notes("diffuse.png", "b.map"), ["The archive's other models, such as \"b.map\", were left out."]);
    assert_eq!(
        notes("metal/diffuse.png", "b.txt"),
        ["\"wood/diffuse.png\" is missing, and \"metal/diffuse.png\" was used in its place."]
    );
}
