use blockyard_editor::{Button, Input, look_at};
use blockyard_storage::opening::{self, NotOpened};
use blockyard_storage::{Host as _, SaveState, Table};

use crate::browser::{Browser, blocks, rename};

#[test]
fn an_edit_writes_one_chunk_and_the_header_and_a_preview_writes_nothing() {
    let browser = Browser::new();
    let window = browser.start(blocks("Test", 1000));
    let (before, puts) = (window.file(), || browser.memory.puts.take());
    puts();
    let end = window.act(|editor| {
        look_at(editor, [6.0, 8.0, 12.0].into(), [0.0; 3].into()).unwrap();
        editor.select(&[blockyard_level::EntityId(1)]).unwrap();
        let [from, to] = [1.0, 3.0].map(|z| editor.view().project([-0.5, 0.5, z].into()).unwrap());
        [Input::Pressed(Button::Left, from), Input::Moved(to)].into_iter().for_each(|input| editor.handle(input));
        to
    });
    assert_eq!((window.file() == before, puts()), (false, vec![]));
    window.act(|editor| editor.handle(Input::Released(end)));
    assert_eq!(puts(), [Table::Chunks, Table::Levels]);

    window.hastily(|editor| editor.run("edit.undo")).unwrap();
    assert_eq!(window.state(), SaveState::Saving);
    browser.settle();
    assert_eq!((window.state(), window.reload().file()), (SaveState::Saved, before));
}

#[test]
fn a_level_that_is_only_looked_at_stays_out_of_the_library() {
    let browser = Browser::new();
    let window = browser.new_tab();
    window.wait(async |tab| opening::view(tab, blocks("Seen", 1), None)).unwrap();
    window.wait(async |tab| opening::open_unkept(tab, blocks("Test", 1), None)).unwrap();
    assert!(browser.memory.records.borrow().is_empty());
    window.rename(1, "Edited").unwrap();
    assert_eq!(window.listed()[0], ["Test"]);
}

#[test]
fn when_a_write_fails_nothing_of_it_is_stored_the_level_stays_open_and_it_is_saved_once_it_can_be() {
    let browser = Browser::new();
    let window = browser.start(blocks("Test", 1));
    browser.memory.full.set(Some(Table::Levels));
    window.rename(1, "Kept").unwrap();
    assert_eq!(window.tab().open_level().unwrap().failure().as_deref(), Some("storage is full"));
    assert!(window.state() == SaveState::Failed && !browser.memory.texts(Table::Chunks).concat().contains("Kept"));
    assert!(window.open_new(blocks("Next", 0)).unwrap_err().contains("Download it first"));

    browser.memory.full.set(None);
    browser.pass(3000);
    assert_eq!((window.state(), window.reload().names()), (SaveState::Saved, "Kept".into()));
}

#[test]
fn edits_that_fail_to_save_after_their_level_was_closed_are_still_at_hand() {
    let browser = Browser::new();
    let window = browser.start(blocks("Test", 1));
    let id = window.id();
    browser.memory.full.set(Some(Table::Chunks));
    window.hastily(|editor| rename(editor, 1, "Last edit")).unwrap();
    opening::open_new(window.tab(), blocks("Next", 0), None).unwrap();
    browser.settle();
    assert!(
        matches!(&window.tab().closing_levels()[..], [closed] if closed.is_at_risk() && closed.failure().is_some())
    );
    window.open_stored(&id).unwrap();
    assert_eq!((window.names(), window.editor().is_read_only()), ("Last edit".into(), false));
}

#[test]
fn a_stored_level_that_is_damaged_or_newer_is_reported_and_left_as_it_is() {
    for (table, text, cause) in [
        (Table::Chunks, r#"[[0, {"id": 1, "parent": 77}]]"#, "its parent 77 is missing"),
        (Table::Chunks, "[]", "It should hold 1 entities, but holds 0"),
        (Table::Levels, r#"{"version": 99, "title": "Later"}"#, "newer"),
        (Table::Levels, "{", "Its header is damaged"),
    ] {
        let browser = Browser::new();
        let first = browser.start(blocks("Test", 1));
        let id = first.id();
        first.close();
        let (level, name) = if table == Table::Chunks { (Some(&*id), "0") } else { (None, &*id) };
        browser.memory.put(table, level, name, text);
        let damaged = browser.memory.records.borrow().clone();
        let outcome = browser.new_tab().open_stored(&id);
        assert!(matches!(&outcome, Err(NotOpened::Unreadable(found)) if found.contains(cause)), "{outcome:?}");
        assert_eq!(*browser.memory.records.borrow(), damaged);
    }
}
