//! The one helper that every test goes through: tabs that share a store, locks and a clock that tests turn.

use std::cell::{Cell, OnceCell, Ref, RefCell};
use std::collections::HashMap;
use std::future::poll_fn;
use std::rc::Rc;
use std::task::{Poll, Waker};

use blockyard_editor::{Editor, Slot, set_property};
use blockyard_formats::{read_level, write_level};
use blockyard_level::property::{Path, Value};
use blockyard_level::{EntityId, Level, Outcome};
use blockyard_storage::opening::{self, NotOpened};
use blockyard_storage::{Host, Lock, News, Peers, Pending, SaveState, Tab, Wait, following, library, saving};
use futures_executor::LocalPool;
use futures_util::task::LocalSpawnExt as _;

use crate::memory::Memory;

/// Blocks in a row, with the ids from 1.
pub(crate) fn blocks(name: &str, count: u64) -> Level {
    let block =
        |id| format!(r#"{{"id": {id}, "translation": [{}, 1, 0], "block": {{"size": [2, 2, 2]}}}}"#, 3 * id - 3);
    let entities = Vec::from_iter((1..=count).map(block)).join(",");
    read_level(
        format!(r#"{{"format": "blockyard", "version": 2, "name": "{name}", "entities": [{entities}]}}"#).as_bytes(),
    )
    .unwrap()
}

struct Holder {
    serial: u64,
    window: Window,
    when_stolen: Box<dyn FnOnce()>,
}

#[derive(Default)]
pub(crate) struct Browser {
    pub(crate) memory: Memory,
    /// As over plain HTTP, tabs have no locks and hear nothing of each other.
    pub(crate) is_bare: Cell<bool>,
    pool: RefCell<LocalPool>,
    unstarted: RefCell<Vec<Pending<'static, ()>>>,
    sleepers: RefCell<Vec<Waker>>,
    now: Cell<u64>,
    serial: Cell<u64>,
    locks: RefCell<HashMap<String, Holder>>,
    windows: RefCell<Vec<Window>>,
}

impl Browser {
    pub(crate) fn new() -> Rc<Self> {
        Rc::new(Self { now: Cell::new(1 << 41), ..Self::default() })
    }

    pub(crate) fn new_tab(self: &Rc<Self>) -> Window {
        let window = Window { browser: self.clone(), own: Rc::default() };
        _ = window.own.tab.set(Tab::new(self.memory.clone(), window.clone(), window.clone()));
        self.windows.borrow_mut().push(window.clone());
        window
    }

    /// A tab with a new level in it.
    pub(crate) fn start(self: &Rc<Self>, level: Level) -> Window {
        let window = self.new_tab();
        window.open_new(level).unwrap();
        window
    }

    /// A tab with the level that was changed last.
    pub(crate) fn visit(self: &Rc<Self>) -> Window {
        let window = self.new_tab();
        window.open_stored(&window.wait(async |tab| library::list(tab).await).unwrap()[0].id).unwrap();
        window
    }

    pub(crate) fn pass(&self, milliseconds: u64) {
        self.now.set(self.now.get() + milliseconds);
        loop {
            self.sleepers.take().into_iter().for_each(Waker::wake);
            let pool = &mut *self.pool.borrow_mut();
            self.unstarted.take().into_iter().for_each(|work| pool.spawner().spawn_local(work).unwrap());
            pool.run_until_stalled();
            if self.unstarted.borrow().is_empty() {
                return;
            }
        }
    }

    /// Lets all that is under way end, but for long waits.
    pub(crate) fn settle(&self) {
        (0..10).for_each(|_| self.pass(10));
    }

    fn soon(&self, work: impl FnOnce() + 'static) {
        self.unstarted.borrow_mut().push(Box::pin(async { work() }));
    }

    fn until(self: &Rc<Self>, is_done: impl Fn(&Self) -> bool + 'static) -> Pending<'static, ()> {
        let browser = self.clone();
        Box::pin(poll_fn(move |cx| {
            browser.sleepers.borrow_mut().push(cx.waker().clone());
            if is_done(&browser) { Poll::Ready(()) } else { Poll::Pending }
        }))
    }
}

#[derive(Clone)]
pub(crate) struct Window {
    browser: Rc<Browser>,
    pub(crate) own: Rc<Own>,
}

#[derive(Default)]
pub(crate) struct Own {
    pub(crate) news: RefCell<Vec<News>>,
    pub(crate) is_hidden: Cell<bool>,
    editor: RefCell<Editor>,
    tab: OnceCell<Tab>,
}

impl Window {
    pub(crate) fn tab(&self) -> &Tab {
        self.own.tab.get().unwrap()
    }

    /// Does something in the editor and draws a frame, with no time for any write.
    pub(crate) fn hastily<T>(&self, work: impl FnOnce(&mut Editor) -> T) -> T {
        let value = work(&mut self.own.editor.borrow_mut());
        self.edit(&mut |_| ());
        following::catch_up_when_free(self.tab());
        saving::rename_copy_when_free(self.tab());
        value
    }

    pub(crate) fn act<T>(&self, work: impl FnOnce(&mut Editor) -> T) -> T {
        let value = self.hastily(work);
        self.browser.settle();
        value
    }

    pub(crate) fn wait<T: 'static>(&self, work: impl AsyncFnOnce(&Tab) -> T + 'static) -> T {
        let (tab, value) = (self.tab().clone(), Rc::new(Cell::new(None)));
        let told = value.clone();
        self.spawn(Wait::User, Box::pin(async move { told.set(Some(work(&tab).await)) }));
        self.browser.settle();
        value.take().expect("it has ended")
    }

    pub(crate) fn open_new(&self, level: Level) -> Result<(), String> {
        self.wait(async |tab| opening::open_new(tab, level, None))
    }

    pub(crate) fn open_stored(&self, id: &str) -> Result<(), NotOpened> {
        let id = id.to_owned();
        self.wait(async move |tab| opening::open_stored(tab, &id, None, false).await)
    }

    pub(crate) fn take_over(&self) {
        self.wait(async |tab| following::take_over(tab, true));
    }

    pub(crate) fn focus(&self) {
        self.own.is_hidden.set(false);
        self.wait(async |tab| following::look_for_other_tabs(tab));
    }

    /// Its locks go with it.
    pub(crate) fn close(self) {
        self.own.is_hidden.set(true);
        self.browser.locks.borrow_mut().retain(|_, holder| !Rc::ptr_eq(&holder.window.own, &self.own));
        self.browser.settle();
    }

    pub(crate) fn reload(self) -> Self {
        let (id, fresh) = (self.id(), self.browser.new_tab());
        self.close();
        let reopened = fresh.wait(async move |tab| opening::open_stored(tab, &id, None, true).await);
        reopened.map(|()| fresh).unwrap()
    }

    pub(crate) fn rename(&self, id: u64, name: &str) -> Outcome {
        self.act(|editor| rename(editor, id, name))
    }

    /// Of its entities, in one text.
    pub(crate) fn names(&self) -> String {
        Vec::from_iter(self.editor().level().walk().map(|entity| &*entity.name)).join(",")
    }

    pub(crate) fn file(&self) -> String {
        write_level(self.editor().level())
    }

    pub(crate) fn id(&self) -> String {
        self.tab().open_level().unwrap().id()
    }

    pub(crate) fn state(&self) -> SaveState {
        self.tab().open_level().unwrap().state()
    }

    /// The names in the library and those in the trash, sorted.
    pub(crate) fn listed(&self) -> [Vec<String>; 2] {
        let all = self.wait(async |tab| library::list(tab).await).unwrap();
        [false, true].map(|is_trashed| {
            let entries = all.iter().filter(|entry| entry.is_trashed == is_trashed);
            let mut names = Vec::from_iter(entries.map(|entry| entry.header.clone().unwrap().name));
            names.sort();
            names
        })
    }
}

pub(crate) fn rename(editor: &mut Editor, id: u64, name: &str) -> Outcome {
    set_property(editor, Slot::Entity(EntityId(id), Path::parse("name")?), &Value::Text(name.into()))
}

impl Host for Window {
    fn now(&self) -> f64 {
        self.browser.now.get() as f64
    }

    fn random(&self) -> u64 {
        self.browser.serial.replace(self.browser.serial.get() + 1)
    }

    fn sleep(&self, milliseconds: u32) -> Pending<'static, ()> {
        let end = self.browser.now.get() + u64::from(milliseconds);
        self.browser.until(move |browser| browser.now.get() >= end)
    }

    fn spawn(&self, _: Wait, work: Pending<'static, ()>) {
        self.browser.unstarted.borrow_mut().push(work);
    }

    fn is_hidden(&self) -> bool {
        self.own.is_hidden.get()
    }

    fn editor(&self) -> Ref<'_, Editor> {
        self.own.editor.borrow()
    }

    fn edit(&self, change: &mut dyn FnMut(&mut Editor)) {
        change(&mut self.own.editor.borrow_mut());
        let events = self.own.editor.borrow_mut().take_events();
        saving::record(self.tab(), &events);
    }

    fn commit_typing(&self) {
        self.edit(&mut |editor| editor.finish_field().unwrap());
    }

    fn hear(&self, news: News) {
        self.own.news.borrow_mut().push(news);
    }
}

struct Held(Rc<Browser>, u64);

impl Drop for Held {
    fn drop(&mut self) {
        self.0.locks.borrow_mut().retain(|_, holder| holder.serial != self.1);
    }
}

impl Peers for Window {
    fn lock(&self, level: &str, steals: bool, when_stolen: Box<dyn FnOnce()>) -> Pending<'static, Option<Lock>> {
        let (browser, serial) = (&self.browser, self.random());
        let is_granted = steals || !browser.locks.borrow().contains_key(level);
        if is_granted && !browser.is_bare.get() {
            let old =
                browser.locks.borrow_mut().insert(level.into(), Holder { serial, window: self.clone(), when_stolen });
            old.into_iter().for_each(|old| browser.soon(old.when_stolen));
        }
        Box::pin(std::future::ready(is_granted.then(|| Box::new(Held(browser.clone(), serial)) as Lock)))
    }

    fn unlocked(&self, level: &str) -> Option<Pending<'static, ()>> {
        let level = level.to_owned();
        (!self.browser.is_bare.get())
            .then(|| self.browser.until(move |browser| !browser.locks.borrow().contains_key(&level)))
    }

    fn announce(&self, level: &str) {
        let hears = |other: &&Window| !Rc::ptr_eq(&other.own, &self.own) && !self.browser.is_bare.get();
        for other in self.browser.windows.borrow().iter().filter(hears) {
            let (tab, level) = (other.tab().clone(), level.to_owned());
            self.browser.soon(move || following::hear_of_write(&tab, &level));
        }
    }
}
