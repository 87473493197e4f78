//! The database that each format version left behind.

use std::collections::BTreeSet;
use std::rc::Rc;

use base64::Engine as _;
use base64::engine::general_purpose::STANDARD;
use blockyard_formats::{VERSION, read_level, write_level, write_link};
use blockyard_level::{EntityId, Level, Viewpoint};
use blockyard_storage::live::{self, INVITATION};
use blockyard_storage::{Table, library, prefabs, snapshots};
use blockyard_sync::{Invitation, Room};
use serde_json::{Value, json};

use crate::browser::{Browser, blocks};
use crate::memory::Records;

const FOLDER: &str = "../formats/tests/fixtures";
const GATE: &str = r#"{"format": "blockyard", "version": 2, "name": "Gate", "entities": [{"name": "Gate", "prefab": 1}],
    "prefabs": [{"id": 1, "name": "Gate", "entities": [{"translation": [0, 1, 0], "block": {"size": [2, 2, 2]}}]}]}"#;

fn level(version: u32) -> Level {
    read_level(&std::fs::read(format!("{FOLDER}/v{version}.blockyard")).unwrap()).unwrap()
}

fn browser(version: u32) -> Rc<Browser> {
    let text = std::fs::read(format!("{FOLDER}/v{version}.database.json")).unwrap();
    let (browser, tables) = (Browser::new(), serde_json::from_slice::<Value>(&text).unwrap());
    for table in Table::ALL {
        for row in tables[table.name()].as_array().unwrap() {
            let name = row[0].as_str().or(row[0][1].as_str()).unwrap();
            browser.memory.put(table, row[0][0].as_str(), name, row[1].as_str().unwrap());
        }
    }
    browser
}

fn invitation() -> Invitation {
    Invitation::founding("wss://relay.invalid#secret", [[1; 16], [2; 16], [3; 16]]).unwrap()
}

#[test]
fn the_database_of_each_version_opens_whole_and_takes_edits() {
    for version in 1..=VERSION {
        let (window, file) = (browser(version).visit(), write_level(&level(version)));
        assert_eq!((window.file(), &window.listed()[1]), (file.clone(), &vec!["Old".to_owned()]));
        let earliest = window.wait(async |tab| {
            let (open, mut files) = (tab.open_level().unwrap(), Vec::new());
            for (id, _) in snapshots::list(tab, &open).await.unwrap() {
                files.push(write_level(&snapshots::read(tab, &open, &id).await.unwrap().0));
            }
            read_level(prefabs::all(tab).await[0].as_bytes()).unwrap();
            assert_eq!(library::thumbnails(tab).await.unwrap().len(), 2);
            files.pop().unwrap()
        });
        assert_eq!(earliest, file);
        window.rename(1, "Wharf").unwrap();
        assert_eq!(window.reload().file(), file.replace("Quay", "Wharf"));
    }
}

#[test]
fn the_live_level_of_each_version_opens_with_its_invitation_and_its_room() {
    for version in 2..=VERSION {
        let (window, file) = (browser(version).new_tab(), write_level(&level(version)).replace("Quay", "Wharf"));
        window.open_stored(&window.wait(async |tab| live::find(tab, |_| true).await).unwrap()).unwrap();
        let mut rows = window.tab().open_level().unwrap().live_rows().clone();
        assert_eq!(Invitation::from_json(&rows.remove(INVITATION).unwrap()), Some(invitation()));
        let mut room = Room::new(7, rows.values().map(|text| STANDARD.decode(text).unwrap())).unwrap();
        assert_eq!((room.check(), write_level(&room.level()), window.file()), (Ok(true), file.clone(), file));
    }
}

/// What saving writes today of a level in the trash, a live one, and one with snapshots.
fn written() -> Records {
    let (picture, browser) = (browser(1).memory.texts(Table::Thumbnails).remove(0), Rc::new(Browser::default()));
    browser.pass(1_790_000_000_000);
    let window = browser.start(blocks("Old", 2));
    let old = window.id();

    window.open_new(level(VERSION)).unwrap();
    window.act(|editor| editor.enter_room(Room::new(0x9E37_79B9_7F4A_7C15, []).unwrap())).unwrap();
    window.rename(1, "Wharf").unwrap();
    let updates = window.act(|editor| {
        editor.select(&[EntityId(4)]).unwrap();
        ["nudge.up", "create.block", "edit.undo", "edit.undo"].into_iter().for_each(|id| editor.run(id).unwrap());
        let row = |(place, update)| (format!("{INVITATION}:{place:08}"), Some(STANDARD.encode::<&[u8]>(update)));
        Vec::from_iter(editor.room().unwrap().take_unstored().into_iter().map(row))
    });
    let rows = [updates, vec![(INVITATION.into(), Some(invitation().to_json()))]].concat();
    window.wait(async |tab| live::keep(tab, rows));

    window.open_new(level(VERSION)).unwrap();
    window.act(|editor| blockyard_editor::restore(editor, &blocks("", 0))).unwrap();
    window.wait(async move |tab| {
        let open = tab.open_level().unwrap();
        snapshots::take_named(tab, &open, "Emptied".into()).await.unwrap();
        prefabs::swap(tab, "Gate", Some(&write_level(&read_level(GATE.as_bytes()).unwrap()))).await.unwrap();
        for id in [&old, &open.id()] {
            library::set_thumbnail(tab, id, Some(&picture)).await.unwrap();
        }
        library::trash(tab, &old).await.unwrap();
    });
    window.act(|editor| editor.run("edit.undo")).unwrap();
    browser.memory.records.take()
}

/// The tables, the names of chunks without their numbers, and the keys of the rows that are objects.
fn kinds(records: &Records) -> BTreeSet<String> {
    let chunk = |name: &str| {
        Vec::from_iter(name.split(':').map(|it| if it.contains(char::is_numeric) { "n" } else { it })).join(":")
    };
    let mut kinds = BTreeSet::new();
    for ((table, _, name), text) in records {
        let kind = if *table == Table::Chunks { format!("chunk {}", chunk(name)) } else { table.name().into() };
        let row = serde_json::from_str::<Value>(text).unwrap_or_default();
        let keys = row.as_object().into_iter().flatten().map(|(key, _)| key.clone());
        let pieces = row["chunks"].as_array().into_iter().flatten().map(|pair| chunk(pair[0].as_str().unwrap()));
        kinds.extend(keys.chain(pieces).map(|part| format!("{kind} with {part}")));
        kinds.insert(kind);
    }
    kinds
}

/// Writes the latest version's link, database and backup. Those of a released version must never change.
fn write_fixtures(records: &Records) {
    let write = |kind, text: String| std::fs::write(format!("{FOLDER}/v{VERSION}.{kind}"), text + "\n").unwrap();
    let key = |level: &Option<String>, name: &String| level.as_ref().map_or(json!(name), |id| json!([id, name]));
    write("link", write_link("https://example.org/", &level(VERSION), Some(Viewpoint::default())).unwrap());

    let tables = Table::ALL.map(|table| {
        let rows = records.iter().filter(|(it, _)| it.0 == table).map(|(it, text)| json!([key(&it.1, &it.2), text]));
        format!("\"{}\": [\n{}\n]", table.name(), Vec::from_iter(rows.map(|row| row.to_string())).join(",\n"))
    });
    write("database.json", format!("{{{}}}", tables.join(", ")));

    let mut rows = Vec::from_iter(records);
    rows.sort_by_key(|((table, level, name), _)| (*table == Table::Prefabs, level.as_ref().unwrap_or(name)));
    let lines = rows.iter().map(|(it, text)| json!([it.0.name(), key(&it.1, &it.2), text]).to_string());
    let (lines, header) = (Vec::from_iter(lines).join("\n"), r#"{"format":"blockyard-library","version":1}"#);
    write("blockyard-library", format!("{header}\n{lines}\n{}", json!({ "records": rows.len() })));
}

#[test]
fn the_latest_database_has_every_kind_of_row_that_saving_writes() {
    let written = written();
    if std::env::var_os("BLOCKYARD_NEW_FIXTURES").is_some() {
        write_fixtures(&written);
    }
    let [written, kept] = [written, browser(VERSION).memory.records.take()].map(|records| kinds(&records));
    assert!(Table::ALL.iter().all(|table| *table == Table::Chunks || written.contains(table.name())), "{written:?}");
    assert!(written.is_subset(&kept), "the fixture lacks {:?}", &written - &kept);
}
