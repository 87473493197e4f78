use std::cell::{Cell, RefCell};
use std::collections::HashSet;
use std::rc::Rc;

use blockyard_editor::Editor;
use futures_util::FutureExt as _;

use crate::{Autosave, Host, News, Peers, SaveState, Store, Wait};

/// One tab's hold on the stored levels.
#[derive(Clone)]
pub struct Tab {
    pub(crate) store: Rc<dyn Store>,
    pub(crate) peers: Rc<dyn Peers>,
    pub(crate) host: Rc<dyn Host>,
    pub(crate) own: Rc<Own>,
}

#[derive(Default)]
pub(crate) struct Own {
    /// `None` only while the first level loads, so nothing can be written before then.
    pub(crate) open: RefCell<Option<Autosave>>,
    /// Earlier levels, until their last writes end.
    pub(crate) closing: RefCell<Vec<Autosave>>,
    /// Another tab may have written the open level.
    pub(crate) is_behind: Cell<bool>,
    pub(crate) is_catching_up: Cell<bool>,
    /// The user has come back to this tab, which should edit its level if no other does.
    pub(crate) wants_claim: Cell<bool>,
    /// One change of snapshots would clear away the pieces that another has just written.
    pub(crate) snapshot_turn: futures_util::lock::Mutex<()>,
    /// Deleted levels that storage had no room to mark so.
    pub(crate) unrecorded_trash: RefCell<HashSet<String>>,
}

impl Tab {
    pub fn new(store: impl Store + 'static, peers: impl Peers + 'static, host: impl Host + 'static) -> Self {
        Self { store: Rc::new(store), peers: Rc::new(peers), host: Rc::new(host), own: Rc::default() }
    }

    pub fn open_level(&self) -> Option<Autosave> {
        self.own.open.borrow().clone()
    }

    /// The open level, if it is in the library.
    pub fn stored_level(&self) -> Option<Autosave> {
        self.open_level().filter(|open| open.state() != SaveState::Unkept)
    }

    /// The levels that have been closed, and are still being written.
    pub fn closing_levels(&self) -> Vec<Autosave> {
        self.own.closing.borrow().clone()
    }

    pub fn autosaves(&self) -> impl Iterator<Item = Autosave> + use<> {
        self.open_level().into_iter().chain(self.closing_levels())
    }

    pub fn is_open(&self, level: &Autosave) -> bool {
        self.open_level().is_some_and(|open| open.is(level))
    }

    pub(crate) fn closing_level(&self, id: &str) -> Option<Autosave> {
        self.closing_levels().into_iter().find(|closing| closing.id() == id)
    }

    /// Later ones sort later.
    pub(crate) fn new_id(&self) -> String {
        format!("{:x}-{:x}", self.host.now() as u64, self.host.random())
    }

    /// Tells the other tabs and the window that a stored level has changed.
    pub(crate) fn announce(&self, id: &str) {
        self.host.hear(News::Stored);
        self.peers.announce(id);
    }

    pub(crate) fn edit<T>(&self, change: impl FnOnce(&mut Editor) -> T) -> T {
        let (mut change, mut value) = (Some(change), None);
        self.host.edit(&mut |editor| value = change.take().map(|change| change(editor)));
        value.expect("a host lends the editor once")
    }

    /// Its error goes to the user.
    pub(crate) fn spawn(&self, wait: Wait, work: impl AsyncFnOnce(&Self) -> Result<(), String> + 'static) {
        let tab = self.clone();
        let work = async move { work(&tab).await.unwrap_or_else(|reason| tab.edit(|editor| editor.complain(reason))) };
        self.host.spawn(wait, work.boxed_local());
    }

    /// Waits until what is being written of a level has been, or has failed.
    pub(crate) async fn settled(&self, level: &Autosave) {
        while level.state() == SaveState::Saving {
            self.host.sleep(10).await;
        }
    }
}
