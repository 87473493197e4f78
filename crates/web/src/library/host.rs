//! What storage is lent, and what the window does on its news.

use std::cell::Ref;

use blockyard_editor::{Editor, Event};
use blockyard_storage::{Autosave, Host, News, Pending, Tab, Wait, following, saving};
use blockyard_ui::Notice;

use crate::app::{App, Session};
use crate::browser::remembered::{self, Remembered};
use crate::browser::tabs::Tabs;
use crate::browser::{address, crash, page};
use crate::indexeddb::store::IndexedDb;
use crate::library::{folder, prefabs, thumbnails};

pub(crate) fn new_tab(app: App) -> Tab {
    let hear = move |id: &str| {
        if !crash::has_panicked() {
            following::hear_of_write(app.tab(), id);
        }
    };
    Tab::new(IndexedDb, Tabs::new(hear), app)
}

#[derive(Default)]
struct HasAskedToPersist(bool);

pub(crate) fn keep_safe(app: App, events: &[Event]) {
    if saving::record(app.tab(), events) {
        thumbnails::plan(app);
        // Some browsers put this to the user, so it waits until there is work to keep.
        if !std::mem::replace(&mut app.state::<HasAskedToPersist>().0, true) {
            page::ask_for_persistent_storage();
        }
    }
}

/// Stores the preferences, the layout and the camera, if they have changed.
pub(crate) fn remember(app: App) {
    if !app.is_viewing() {
        let level = app.tab().stored_level().filter(Autosave::has_claim).map(|open| open.id());
        app.state::<Remembered>().update(&app.editor(), app.session().workspace.layout(), level.as_deref());
    }
}

impl Host for App {
    fn now(&self) -> f64 {
        js_sys::Date::now()
    }

    fn random(&self) -> u64 {
        (js_sys::Math::random() * 2f64.powi(52)) as u64
    }

    fn sleep(&self, milliseconds: u32) -> Pending<'static, ()> {
        Box::pin(gloo::timers::future::TimeoutFuture::new(milliseconds))
    }

    fn spawn(&self, wait: Wait, work: Pending<'static, ()>) {
        self.spawn_for(wait, work);
    }

    fn is_hidden(&self) -> bool {
        gloo::utils::document().hidden()
    }

    fn editor(&self) -> Ref<'_, Editor> {
        App::editor(*self)
    }

    fn edit(&self, change: &mut dyn FnMut(&mut Editor)) {
        self.with(|session| change(&mut session.editor));
    }

    fn commit_typing(&self) {
        self.with(Session::commit_typing);
    }

    fn hear(&self, news: News) {
        let app = *self;
        match news {
            News::Closing => {
                app.spawn_for(Wait::Background, thumbnails::renew(app));
                remember(app);
                let session = &mut *app.session_mut();
                session.notice = None;
                session.workspace.forget_level();
            }
            News::Opened if app.is_viewing() => {}
            News::Opened => {
                // From now on a reload should not find the link.
                address::clear_link();
                thumbnails::plan(app);
                prefabs::refresh(app);
                folder::plan_copies(app);
            }
            News::Kept(id) => remembered::set_open_level(&id),
            News::Diverged(id) => remembered::set_tab_level(&id),
            News::Stored => folder::plan_copies(app),
            News::Warning(text) => app.set_notice(Some(Notice::dismissible(text))),
        }
    }
}
