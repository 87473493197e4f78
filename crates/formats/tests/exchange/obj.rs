use blockyard_formats::write_level;
use glam::DVec3;

use crate::support::*;

const SQUARE: &str = "mtllib my lib.mtl
o Café
v 0 0 0
v 2 0 0
v 2 1 0
v 0 1 0
vt 0 0
vt 1 0.25
usemtl Wood
f 1/1 2/2 3/2 4/1
";
const BESIDE: &[(&str, &[u8])] = &[
    ("my lib.mtl", b"newmtl Wood\nKd 1 0.5 0\nmap_Kd -bm 1 -s 2 2 1 maps\\old wood.PNG\n"),
    ("maps/old wood.png", PNG),
];

#[test]
fn however_it_was_saved_it_gives_the_same_level() {
    let clean = read_with("a.obj", SQUARE, BESIDE).unwrap();
    let (part, material) =
        (&clean.level.settings().meshes[0].model.mesh.parts()[0], clean.level.materials().own().next().unwrap().1);
    assert_eq!(
        (&part.uvs[..2], material.colour.0, material.texture.is_some()),
        (&[[0.0, 1.0], [2.0, 0.5]][..], [255, 128, 0], true)
    );
    let spellings = [
        SQUARE.replace("v 2 ", "\tv\t2e0  ").replace("0 0\n", "0 +0.0 # note\n\n# more\n"),
        SQUARE.replace("f 1/1 2/2 3/2 4/1", "f -4/-2 -3/-1 \\\n -2/2 4/1/"),
        SQUARE.replace("/1 ", "/1/0 ") + &"mtllib my lib.mtl\n".repeat(2000),
        SQUARE.replace("my lib.mtl", "MY%20LIB.MTL"),
    ];
    opens_with_a_note_as_latin_1("a.obj", SQUARE, BESIDE);
    for bytes in as_people_save_it(SQUARE).into_iter().chain(spellings.map(Vec::from)) {
        let imported = read_with("a.OBJ", &bytes, BESIDE).unwrap();
        assert_eq!((write_level(&imported.level), imported.notes), (write_level(&clean.level), vec![]));
    }
}

#[test]
fn a_concave_face_keeps_its_area_and_its_front_from_every_starting_corner() {
    let corners =
        ["0 0 0", "3 0 0", "3 1 0", "1 1 0", "1 2 0", "1 3 0", "0 3 0"].map(|corner| format!("v {corner}\n")).concat();
    for first in 0..7 {
        let face: Vec<_> = (0..7).map(|corner| ((first + corner) % 7 + 1).to_string()).collect();
        let areas: Vec<_> = triangles(&read("a.obj", format!("{corners}f {}", face.join(" "))).level)
            .into_iter()
            .map(area_vector)
            .collect();
        assert_eq!((areas.len(), areas.iter().sum::<DVec3>()), (5, DVec3::Z * 5.0));
        assert!(areas.iter().all(|area| area.z >= 0.0));
    }
}

#[test]
fn what_is_wrong_is_named_with_its_line() {
    for (from, to, cause) in [
        ("4/1", "5/1", "Line 10: vertex 5 is out of range"),
        ("4/1", "0", "Line 10: the index 0"),
        ("4/1", "-5", "Line 10: the index -5"),
        ("v 2 1 0", "v 2 nan 0", "Line 5: \"nan\" is not a finite"),
        ("v 2 1 0", "v 2 1e99 0", "Line 5"),
        ("v 2 1 0", "v 2 1 -1.#IND00", "not a finite"),
        (" 3/2 4/1\n", "", "cut short"),
        ("f 1/1 2/2 3/2 4/1", "", "no triangles"),
    ] {
        let reason = refusal("a.obj", SQUARE.replace(from, to));
        assert!(reason.contains(cause), "{reason}");
    }
    assert_eq!(read("a.obj", SQUARE).notes, ["Its materials were left out: \"my lib.mtl\" is missing."]);
    survives_damage("a.obj", SQUARE.as_bytes());
}
