use blockyard_editor::Access;
use blockyard_level::EntityId;
use blockyard_storage::{Host as _, News, SaveState, following, opening};

use crate::browser::{Browser, blocks, rename};

#[test]
fn a_second_tab_is_read_only_follows_the_first_and_can_take_over_or_edit_a_copy() {
    let browser = Browser::new();
    let first = browser.start(blocks("Test", 3));
    first.rename(1, "a").unwrap();
    let second = browser.visit();
    assert!(second.rename(1, "x").unwrap_err().0.contains("Take Over"));
    second.act(|editor| editor.select(&[EntityId(1)])).unwrap();
    first.rename(2, "b").unwrap();
    assert_eq!((second.names(), second.editor().selection().len()), ("a,b,".into(), 1));

    second.take_over();
    second.rename(3, "c").unwrap();
    assert_eq!(
        (first.names(), first.editor().access(), first.editor().history().done()),
        ("a,b,c".into(), Access::Following, 0)
    );

    first.wait(opening::edit_a_copy).unwrap();
    first.rename(1, "d").unwrap();
    assert_eq!(first.listed()[0], ["Test", "Test copy"]);
    assert_eq!([first.names(), second.reload().names()], ["d,b,c", "a,b,c"]);
}

#[test]
fn a_follower_edits_once_the_other_tab_has_closed_but_not_while_it_is_hidden() {
    let browser = Browser::new();
    let first = browser.start(blocks("Test", 1));
    let [hidden, shown] = [browser.visit(), browser.visit()];
    hidden.own.is_hidden.set(true);
    first.rename(1, "Last").unwrap();
    first.close();
    assert_eq!([&hidden, &shown].map(|it| it.editor().access()), [Access::Following, Access::Editing]);
    shown.close();
    hidden.focus();
    assert_eq!((hidden.names(), hidden.editor().access()), ("Last".into(), Access::Editing));
}

#[test]
fn a_take_over_names_the_gesture_that_it_cut_short() {
    let browser = Browser::new();
    let first = browser.start(blocks("Test", 1));
    first.act(|editor| {
        editor.select(&[EntityId(1)]).and(editor.run("model.extrude")).unwrap();
        let key = blockyard_editor::Key::Char('1');
        editor.handle(blockyard_editor::Input::KeyDown { key, position: key, repeat: false });
    });
    browser.visit().take_over();
    assert!(
        first
            .own
            .news
            .borrow()
            .contains(&News::Warning("Extrude was not applied, because another tab took over.".into()))
    );
}

#[test]
fn without_locks_two_tabs_on_one_level_still_never_overwrite_each_other() {
    let browser = Browser::new();
    browser.is_bare.set(true);
    let first = browser.start(blocks("Test", 2));
    let second = browser.visit();
    second.rename(1, "Second").unwrap();
    first.rename(2, "First").unwrap();
    assert!(first.state() == SaveState::Saved && first.editor().message().text.contains("changed in another tab"));
    assert_eq!(first.listed()[0], ["Test", "Test copy"]);
    assert_eq!([first.reload().names(), second.reload().names()], [",First", "Second,"]);
}

#[test]
fn tabs_that_edit_focus_and_take_over_in_every_order_lose_no_edit() {
    // The six moves are to focus, take over and edit, in either tab. They come with time between them, or with none.
    for (moves, pause) in (0..6_usize.pow(4)).flat_map(|moves| [(moves, true), (moves, false)]) {
        let (browser, mut made) = (Browser::new(), Vec::new());
        let tabs = [browser.start(blocks("Test", 4)), browser.visit()];
        for step in 0..4 {
            let choice = moves / 6_usize.pow(step) % 6;
            let (window, name) = (&tabs[choice % 2], format!("Step {step}"));
            match choice / 2 {
                0 => following::look_for_other_tabs(window.tab()),
                1 => following::take_over(window.tab(), true),
                _ => {
                    made.extend(window.hastily(|editor| rename(editor, u64::from(step) + 1, &name)).ok().map(|()| name))
                }
            }
            if pause {
                browser.settle();
            }
        }
        browser.settle();
        let stored = browser.memory.texts(blockyard_storage::Table::Chunks);
        assert!(made.iter().all(|name| stored.concat().contains(name)), "{moves} {pause}");
        assert!(!pause || stored.len() == 1, "{moves} made a copy");
        assert!(tabs.iter().any(|window| !window.editor().is_read_only()), "{moves} {pause}");
    }
}
