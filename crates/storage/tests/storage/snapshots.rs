use blockyard_storage::{Host as _, Table, snapshots};

use crate::browser::{Browser, Window, blocks};

const FIVE_MINUTES: u64 = 300_000;

/// Ids and titles, the earliest first.
fn listed(window: &Window) -> (Vec<String>, Vec<String>) {
    let all = window.wait(async |tab| snapshots::list(tab, &tab.open_level().unwrap()).await).unwrap();
    all.into_iter().rev().map(|(id, manifest)| (id, manifest.unwrap().title)).unzip()
}

fn take(window: &Window, name: &'static str) -> Result<(), String> {
    window.wait(async move |tab| snapshots::take_named(tab, &tab.open_level().unwrap(), name.into()).await)
}

#[test]
fn snapshots_are_named_or_automatic_share_what_is_the_same_and_keep_to_twenty() {
    let browser = Browser::new();
    let window = browser.start(blocks("Test", 600)).reload();
    let pieces = browser.memory.texts(Table::Pieces).len();
    take(&window, "First").unwrap();
    let (ids, titles) = listed(&window);
    assert_eq!(titles, ["On opening", "First"]);
    window.wait(async move |tab| snapshots::delete(tab, &tab.open_level().unwrap(), &ids[0]).await).unwrap();
    for round in 0..21 {
        window.rename(1, &format!("Round {round}")).unwrap();
        browser.pass(FIVE_MINUTES);
    }
    assert_eq!(listed(&window).1, [&["First"][..], &["While editing"; 20]].concat());
    assert_eq!(browser.memory.texts(Table::Pieces).len(), pieces + 20);
}

#[test]
fn a_restore_is_one_undo_entry_and_keeps_what_it_replaces() {
    let window = Browser::new().start(blocks("Test", 2));
    let opened = window.file();
    window.rename(2, "Edited").unwrap();
    let (edited, first) = (window.file(), listed(&window).0.remove(0));
    window.wait(async move |tab| snapshots::restore(tab, &tab.open_level().unwrap(), &first).await).unwrap();
    assert_eq!((window.file(), window.editor().history().labels().last()), (opened, Some("Restore Snapshot")));
    assert_eq!(listed(&window).1, ["On opening", "Before a restore"]);
    window.act(|editor| editor.run("edit.undo")).unwrap();
    assert_eq!(window.reload().file(), edited);
}

#[test]
fn a_snapshot_that_finds_no_room_leaves_no_pieces() {
    let browser = Browser::new();
    let window = browser.start(blocks("Test", 2));
    let before = browser.memory.texts(Table::Pieces);
    window.rename(1, "Edited").unwrap();
    browser.memory.full.set(Some(Table::Snapshots));
    assert!(take(&window, "No room").unwrap_err().contains("full"));
    assert_eq!(browser.memory.texts(Table::Pieces), before);
}
