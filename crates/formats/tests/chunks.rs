use std::collections::BTreeMap;

use blockyard_formats::{ChunkedLevel, ReadError, read_level, write_level};
use blockyard_level::{Entity, EntityId, Level, ORDER_GAP, Settings};

/// Saves what changed, and says how many chunks that was.
fn save(chunked: &mut ChunkedLevel, store: &mut BTreeMap<String, String>) -> usize {
    let chunks = chunked.take_unsaved();
    for chunk in &chunks {
        match &chunk.text {
            Some(json) => store.insert(chunk.name(), json.clone()),
            None => store.remove(&chunk.name()),
        };
    }
    chunks.len()
}

fn load(name: &str, store: &BTreeMap<String, String>) -> String {
    let stored: Vec<_> = store.clone().into_iter().collect();
    write_level(&ChunkedLevel::read(1, name.into(), &stored).unwrap().0)
}

#[test]
fn an_edit_writes_only_the_chunks_it_touched() {
    let records = (0..10_000).map(|place| Entity { order: place * ORDER_GAP, ..Entity::empty() }).collect();
    let mut level = Level::from_records(Settings::default(), records).unwrap();
    let (mut chunked, mut store) = (ChunkedLevel::new(&level), BTreeMap::new());
    assert_eq!(save(&mut chunked, &mut store), 40);

    let ((), changes) = level.transact(|edit| edit.reparent(&[EntityId(9000)], None, Some(EntityId(2)))).unwrap();
    chunked.apply(&changes);
    assert_eq!(save(&mut chunked, &mut store), 1);
    assert_eq!(load("Untitled", &store), write_level(&level));

    let delete_first_chunk = |edit: &mut blockyard_level::Transaction| {
        (1..=256).for_each(|id| edit.delete(EntityId(id)));
        Ok(())
    };
    chunked.apply(&level.transact(delete_first_chunk).unwrap().1);
    assert_eq!((save(&mut chunked, &mut store), store.len()), (1, 39));
    assert_eq!(load("Untitled", &store), write_level(&level));
}

#[test]
fn every_key_survives_storage() {
    let text = include_str!("fixtures/v2.blockyard");
    let (mut chunked, mut store) = (ChunkedLevel::new(&read_level(text.as_bytes()).unwrap()), BTreeMap::new());
    save(&mut chunked, &mut store);
    assert_eq!(load(chunked.name(), &store), text);
}

#[test]
fn a_damaged_or_newer_stored_level_is_refused() {
    let damaged = ChunkedLevel::read(1, "T".into(), &[("3".into(), r#"[[0, {"id": 1, "parent": 2}]]"#.into())]);
    assert_eq!(damaged.unwrap_err().to_string(), "Stored chunk 3: its parent 2 is missing.");
    assert_eq!(ChunkedLevel::read(3, "T".into(), &[]).unwrap_err(), ReadError::Newer(3));
}

#[test]
fn an_image_is_written_once_and_removed_with_its_last_user() {
    let mut level = read_level(include_bytes!("fixtures/v1.blockyard")).unwrap();
    let only_to_the_plan = |edit: &mut blockyard_level::Transaction| {
        (20..99).for_each(|id| edit.delete(EntityId(id)));
        let (materials, world) = (edit.materials().clone(), *edit.world());
        edit.edit_settings(|settings| *settings = blockyard_level::Settings { materials, world, ..Default::default() });
        Ok(())
    };
    level.transact(only_to_the_plan).unwrap();
    let (mut chunked, mut store) = (ChunkedLevel::new(&level), BTreeMap::new());
    assert_eq!(save(&mut chunked, &mut store), 4);
    let ((), moved) =
        level.transact(|edit| edit.shift(EntityId(18), blockyard_level::Pose::at(glam::DVec3::X))).unwrap();
    chunked.apply(&moved);
    assert_eq!(save(&mut chunked, &mut store), 1);

    let drop_both_users = |edit: &mut blockyard_level::Transaction| {
        [10, 18].into_iter().for_each(|id| edit.delete(EntityId(id)));
        blockyard_level::MaterialId::new(32).map(|id| edit.edit_settings(|settings| settings.materials.remove(id)))
    };
    let ((), dropped) = level.transact(drop_both_users).unwrap();
    for (changes, chunks) in [(dropped.clone(), 3), (dropped.reversed(), 4)] {
        chunked.apply(&changes);
        assert_eq!((save(&mut chunked, &mut store), store.len()), (3, chunks));
    }
}

#[test]
fn the_parts_of_instances_share_their_data_and_are_stored_without_it() {
    let text = r#"{"format": "blockyard", "version": 1, "name": "T", "prefabs": [
        {"id": 1, "entities": [{"name": "Lamp", "translation": [1, 2, 3], "properties": {"wattage": "60"}}]},
        {"id": 2, "entities": [{"prefab": 1, "translation": [0, 5, 0]}, {"prefab": 1}]}
        ], "entities": [{"prefab": 2}]}"#;
    let level = read_level(text.as_bytes()).unwrap();
    let mut store = BTreeMap::new();
    save(&mut ChunkedLevel::new(&level), &mut store);
    assert!(!store["0"].contains("wattage"));
    let (again, _) = ChunkedLevel::read(1, "T".into(), &Vec::from_iter(store)).unwrap();
    assert!(again.walk().eq(level.walk()));
    for level in [level, again] {
        let lamps = Vec::from_iter(level.walk().filter_map(|entity| entity.components.as_ref()));
        assert!(lamps.len() == 2 && std::sync::Arc::ptr_eq(lamps[0], lamps[1]));
    }
}

#[test]
fn editing_a_part_of_a_large_prefab_writes_one_chunk_whatever_its_copies() {
    let parts =
        Vec::from_iter((1..=2000).map(|id| format!(r#"{{"id": {id}, "block": {{"size": [1, 1, 1]}}}}"#))).join(",");
    let prefabs = format!(r#"[{{"id": 7, "name": "Keep", "entities": [{parts}]}}]"#);
    let text = format!(
        r#"{{"format": "blockyard", "version": 1, "prefabs": {prefabs}, "entities": [{}]}}"#,
        [r#"{"prefab": 7}"#; 5].join(",")
    );
    let mut level = read_level(text.as_bytes()).unwrap();
    let (mut chunked, mut store) = (ChunkedLevel::new(&level), BTreeMap::new());
    save(&mut chunked, &mut store);
    let nudge = |edit: &mut blockyard_level::Transaction| {
        let (id, mut parts) = edit.prefabs().iter().map(|(id, it)| (id, it.parts().to_vec())).next().unwrap();
        parts[900].pose.translation.x += 1.0;
        let prefab = blockyard_level::Prefab::new("Keep".into(), parts)?;
        edit.edit_settings(|settings| settings.prefabs.set(id, prefab));
        Vec::from_iter(edit.children(None).iter()).into_iter().try_for_each(|instance| edit.write_to(instance))
    };
    chunked.apply(&level.transact(nudge).unwrap().1);
    assert_eq!(save(&mut chunked, &mut store), 1);
    assert_eq!(load("Untitled", &store), write_level(&level));

    // Version 1 kept the parts in the list. The next write moves them all out of it.
    store.retain(|name, _| !name.starts_with("parts:"));
    store.insert("prefabs".into(), prefabs);
    let (mut level, mut chunked) = ChunkedLevel::read(1, "Untitled".into(), &Vec::from_iter(store.clone())).unwrap();
    chunked.apply(&level.transact(nudge).unwrap().1);
    assert_eq!(save(&mut chunked, &mut store), 1 + 8);
    assert_eq!(load("Untitled", &store), write_level(&level));
}
