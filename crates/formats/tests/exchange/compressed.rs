use serde_json::Value;

use crate::support::*;

/// A case with changes to its JSON, and to its binary chunk.
fn altered(name: &str, change: impl FnOnce(&mut Value, &mut [u8])) -> Vec<u8> {
    let bytes = case_bytes(name);
    let (json, binary) = bytes[20..].split_at(u32::from_le_bytes(bytes[12..16].try_into().unwrap()) as usize);
    let (mut json, mut binary) = (serde_json::from_slice(json).unwrap(), binary.to_vec());
    change(&mut json, &mut binary[8..]);
    let json = json.to_string();
    let [whole, own] = [20 + json.len() + binary.len(), json.len()].map(|length| (length as u32).to_le_bytes());
    [&bytes[..8], &whole, &own, b"JSON", json.as_bytes(), &binary].concat()
}

#[test]
fn draco_and_meshopt_give_their_triangle() {
    for name in ["draco.glb", "meshopt.glb"] {
        let imported = case(name);
        assert_eq!((extent(&imported.level), imported.notes), ((1, [[0.0; 3], [1.0, 1.0, 0.0]]), vec![]), "{name}");
    }
}

#[test]
fn damaged_data_is_refused_by_name_and_a_huge_claim_before_it_is_unpacked() {
    let count = "/bufferViews/0/extensions/EXT_meshopt_compression/count";
    for (bytes, cause) in [
        (altered("draco.glb", |_, binary| binary[..5].fill(0)), "Draco data is damaged"),
        (altered("draco.glb", |json, _| json["bufferViews"][0]["byteLength"] = 40.into()), "Draco data is damaged"),
        (altered("draco.glb", |json, _| json["accessors"][0]["count"] = 3e9.into()), "5,000,000 triangles"),
        (altered("meshopt.glb", |_, binary| binary[0] = 0), "meshopt data of buffer view 0 is damaged"),
        (
            altered("meshopt.glb", |json, _| *json.pointer_mut(count).unwrap() = 4e9.into()),
            "claims more than its 67 bytes",
        ),
    ] {
        assert!(refusal("a.glb", &bytes).contains(cause), "{}", refusal("a.glb", &bytes));
    }
}

#[test]
fn no_damage_makes_a_decoder_panic() {
    for name in ["draco.glb", "meshopt.glb"] {
        survives_damage(name, &case_bytes(name));
        for (at, byte) in (0..125).flat_map(|at| [0, 1, 3, 0x7F, 0x80, 0xFE].map(|byte| (at, byte))) {
            if let Ok(imported) = read_with(name, altered(name, |_, binary| binary[at] = byte), &[]) {
                assert!(imported.level.settings().meshes.iter().all(|it| it.model.mesh.triangle_count() == 1));
            }
        }
    }
}
