use blockyard_storage::{Table, library};

use crate::browser::{Browser, Window, blocks};

fn on_level(
    window: &Window,
    id: &str,
    work: impl AsyncFnOnce(&blockyard_storage::Tab, &str) -> Result<(), String> + 'static,
) -> Result<(), String> {
    let id = id.to_owned();
    window.wait(async move |tab| work(tab, &id).await)
}

#[test]
fn levels_are_renamed_duplicated_trashed_put_back_and_erased() {
    let browser = Browser::new();
    let window = browser.start(blocks("First", 2));
    let first = window.id();
    window.open_new(blocks("Second", 1)).unwrap();
    let second = window.id();
    for (id, name) in [(&first, "Yard"), (&second, "Open")] {
        on_level(&window, id, async move |tab, id| library::rename(tab, id, name.into()).await).unwrap();
    }
    for _ in 0..2 {
        on_level(&window, &first, async |tab, id| library::duplicate(tab, id).await.map(drop)).unwrap();
    }
    for id in [&first, &second] {
        on_level(&window, id, library::trash).unwrap();
    }
    assert_eq!(
        (window.listed(), window.names()),
        ([["Yard copy", "Yard copy 2"], ["Open", "Yard"]].map(|it| it.map(String::from).into()), "".into())
    );
    on_level(&window, &first, library::erase).unwrap();
    on_level(&window, &second, library::put_back).unwrap();
    assert_eq!(window.listed()[0], ["Open", "Yard copy", "Yard copy 2"]);
    assert!(browser.memory.records.borrow().keys().all(|key| key.2 != first && key.1.as_ref() != Some(&first)));
}

#[test]
fn a_list_that_another_tab_has_outdated_erases_nothing_live_and_full_storage_can_still_be_cleared() {
    let browser = Browser::new();
    let window = browser.start(blocks("Test", 1));
    let id = window.id();
    on_level(&window, &id, library::trash).unwrap();
    on_level(&browser.new_tab(), &id, library::put_back).unwrap();
    assert!(on_level(&window, &id, library::erase).unwrap_err().contains("no longer in the trash"));

    browser.memory.full.set(Some(Table::Trash));
    assert!(on_level(&window, &id, library::trash).unwrap_err().contains("only until this tab closes"));
    assert_eq!(window.listed()[1], ["Test"]);
    on_level(&window, &id, library::erase).unwrap();
    assert!(browser.memory.records.borrow().is_empty());
}

#[test]
fn a_level_that_another_tab_edits_is_left_alone() {
    let browser = Browser::new();
    let (id, other) = (browser.start(blocks("Test", 1)).id(), browser.new_tab());
    assert!(on_level(&other, &id, library::trash).unwrap_err().contains("being edited in another tab"));
    assert!(on_level(&other, &id, async |tab, id| library::rename(tab, id, "No".into()).await).is_err());
    assert_eq!(other.listed()[0], ["Test"]);
}
