use std::collections::BTreeMap;

use blockyard_formats::{ChunkedLevel, ReadError, read_level, write_level};
use blockyard_level::{Entity, EntityId, Level, ORDER_GAP, Settings};

/// Saves what changed, and says how many chunks that was.
fn save(chunked: &mut ChunkedLevel, store: &mut BTreeMap<u32, String>) -> usize {
    let chunks = chunked.take_unsaved();
    for chunk in &chunks {
        match &chunk.json {
            Some(json) => store.insert(chunk.index, json.clone()),
            None => store.remove(&chunk.index),
        };
    }
    chunks.len()
}

fn load(name: &str, store: &BTreeMap<u32, String>) -> String {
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
    let text = include_str!("fixtures/v1.blockyard");
    let (mut chunked, mut store) = (ChunkedLevel::new(&read_level(text.as_bytes()).unwrap()), BTreeMap::new());
    save(&mut chunked, &mut store);
    assert_eq!(load(chunked.name(), &store), text);
}

#[test]
fn a_damaged_or_newer_stored_level_is_refused() {
    let damaged = ChunkedLevel::read(1, "T".into(), &[(3, r#"[[0, {"id": 1, "parent": 2}]]"#.into())]);
    assert_eq!(damaged.unwrap_err().to_string(), "Stored chunk 3: its parent 2 is missing.");
    assert_eq!(ChunkedLevel::read(2, "T".into(), &[]).unwrap_err(), ReadError::Newer(2));
}
