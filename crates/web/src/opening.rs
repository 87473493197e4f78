//! The ways that a level comes to be open. A level that cannot be read leaves the open one untouched.

use blockyard_editor::{Access, Document, Example};
use blockyard_formats::{ChunkedLevel, ReadError, read_level, read_link};
use blockyard_level::{Level, Viewpoint, short_label};
use blockyard_ui::{HostCommand, LevelCommand, NARROW, Notice, SaveState};
use gloo::timers::callback::Timeout;

use crate::autosave::Autosave;
use crate::database::{Records, StorageError, TRASH};
use crate::session::Session;
use crate::shared::Shared;
use crate::{page, remembered, source};

pub(crate) const GONE: &str = "It is no longer in this browser.";

impl Shared {
    /// Opens what the address names, or else the level last open, or else the example.
    pub(crate) async fn open_first_level(&self) {
        let (read, may_work_later) = match (crate::address::link(), crate::address::parameter(source::PARAMETER)) {
            (Some(link), _) => {
                let read = read_link(&link);
                let is_newer = matches!(read, Err(ReadError::Newer(_)));
                (read.map(|shared| (shared.level, shared.viewpoint)).map_err(|error| error.to_string()), is_newer)
            }
            (None, Some(address)) => (source::fetch(&address).await.map(|level| (level, None)), true),
            (None, None) => return self.open_own_level().await,
        };
        if let Err(reason) = read.and_then(|(level, viewpoint)| self.view(level, viewpoint)) {
            // The empty viewer keeps the address for a reload, puts nothing in the library, and shows nothing of it in a frame.
            let own = if may_work_later || page::is_framed() { None } else { self.latest_level().await };
            match own {
                Some(id) if !remembered::never_finished_opening(&id) && self.open_stored(&id).await.is_ok() => {}
                _ => _ = self.view(Level::default(), None),
            }
            self.report_bad_link(reason);
        }
    }

    async fn latest_level(&self) -> Option<String> {
        let database = self.database();
        let (mut stored, trash) = (database.list().await.ok()?, database.all(TRASH).await.ok()?);
        stored.retain(|(id, _)| trash.iter().all(|(trashed, _)| trashed != id));
        let changed = stored.first().and_then(|(_, header)| header.as_ref()).map_or(0.0, |header| header.modified);
        let last = remembered::open_level(changed).filter(|id| stored.iter().any(|(stored, _)| stored == id));
        last.or(stored.into_iter().next().map(|(id, _)| id))
    }

    async fn open_own_level(&self) {
        let opened_before = self.borrow().editor.levels_opened();
        let opened = match self.latest_level().await {
            _ if self.borrow().editor.levels_opened() != opened_before => return,
            _ if remembered::take_empty_start() => self.open_unkept(Level::default(), None),
            Some(id) if remembered::never_finished_opening(&id) => self.start_without(id).await,
            // While this tab reloaded, one that followed it may have taken the level.
            Some(id) => {
                let was_editing = remembered::take_edited_level().as_ref() == Some(&id) && page::was_reloaded();
                self.open_stored_by_force(&id, was_editing).await
            }
            None => {
                self.open_example(Example::Arena).map(|()| self.with(|session| session.workspace.set_welcoming(true)))
            }
        };
        if let Err(reason) = opened {
            let notice = self.borrow_mut().lasting_notice.take();
            _ = self.open_unkept(Level::default(), None);
            self.report(Err(reason));
            self.borrow_mut().lasting_notice = notice;
        }
    }

    /// Opening that level again might hang the tab again.
    async fn start_without(&self, id: String) -> Result<(), String> {
        let header = self.database().header(&id).await?.and_then(Result::ok);
        self.open_unkept(Level::default(), None)?;
        let name = header.and_then(|header| short_label(&header.name)).unwrap_or_else(|| "Your level".into());
        let notice = Notice::dismissible(format!(
            "{name} did not finish opening last time, so Blockyard has started without it."
        ))
        .offering("Download It", HostCommand::Level(id.clone(), LevelCommand::Download))
        .offering("Open It", HostCommand::Level(id, LevelCommand::Open));
        self.with(|session| session.lasting_notice = Some(notice));
        Ok(())
    }

    /// To be called after each pass. A timer fires only once the frame's own work is over.
    pub(crate) fn end_opening_once_drawn(&self) {
        if let Some(id) = self.borrow_mut().opening.take() {
            Timeout::new(0, move || remembered::end_opening(&id)).forget();
        }
    }

    pub(crate) fn open_example(&self, example: Example) -> Result<(), String> {
        let file: &[u8] = match example {
            Example::Arena => include_bytes!("../../../web/levels/arena.blockyard"),
            Example::Island => include_bytes!("../../../web/levels/island.blockyard"),
            Example::Gym => include_bytes!("../../../web/levels/gym.blockyard"),
        };
        self.open_new(read_level(file).map_err(|error| error.to_string())?, None)
    }

    /// Opens a level as a new one in the library.
    pub(crate) fn open_new(&self, level: Level, viewpoint: Option<Viewpoint>) -> Result<(), String> {
        self.open_unkept(level, viewpoint)?;
        self.save(Autosave::keep);
        self.borrow_mut().lacks_thumbnail = true;
        self.stored_level().iter().for_each(|open| self.take_automatic_snapshot(open, "On opening"));
        Ok(())
    }

    /// Opens a level that enters the library only if it is edited.
    pub(crate) fn open_unkept(&self, level: Level, viewpoint: Option<Viewpoint>) -> Result<(), String> {
        let autosave = Autosave::new(ChunkedLevel::new(&level));
        self.switch_to(within_limits(level)?, viewpoint, autosave, Access::Editing)
    }

    pub(crate) fn open_link(&self, link: &str) -> Result<(), String> {
        let shared = read_link(link).map_err(|error| error.to_string())?;
        self.view(shared.level, shared.viewpoint)
    }

    fn view(&self, level: Level, viewpoint: Option<Viewpoint>) -> Result<(), String> {
        self.switch_to(within_limits(level)?, viewpoint, Autosave::new(ChunkedLevel::default()), Access::Viewing)
    }

    pub(crate) async fn edit_a_copy(&self) -> Result<(), String> {
        let (mut level, viewpoint) =
            self.with(|session| (session.editor.level().clone(), session.editor.view().viewpoint()));
        let name = self.name_for_copy(&level.settings().name).await;
        _ = level.transact(|edit| {
            edit.edit_settings(|settings| settings.name = name);
            Ok(())
        });
        self.open_new(level, Some(viewpoint))?;
        self.with(|session| {
            session.editor.say("Editing a copy");
            session.lasting_notice = (session.ctx.content_rect().width() < NARROW).then(|| {
                Notice::dismissible("Your copy is kept in this browser. Editing it needs a wider window, and a mouse.")
                    .offering("Download", HostCommand::Download)
            });
        });
        Ok(())
    }

    /// A toast could pass unseen in a tab that opened in the background.
    pub(crate) fn report_bad_link(&self, reason: String) {
        if !self.borrow().is_viewing() {
            crate::address::clear_link();
        }
        self.with(|session| {
            session.editor.complain(&reason);
            session.lasting_notice.get_or_insert(Notice::dismissible(reason));
        });
    }

    /// It opens read-only if another tab is editing it.
    pub(crate) async fn open_stored(&self, id: &str) -> Result<(), String> {
        self.open_stored_by_force(id, false).await
    }

    /// A hidden tab draws nothing, and so has got as far as it can.
    fn await_first_frame(&self, id: &str) {
        self.borrow_mut().opening = Some(id.into());
        if gloo::utils::document().hidden() {
            self.end_opening_once_drawn();
        }
    }

    async fn open_stored_by_force(&self, id: &str, takes_over: bool) -> Result<(), String> {
        let opened_before = self.borrow().editor.levels_opened();
        // What this tab is still writing is newer than what is stored.
        let (level, autosave) = match self.closing_level(id) {
            Some(closing) => (closing.to_level()?, closing),
            None => {
                remembered::begin_opening(id);
                let claim = self.claim(id, takes_over).await;
                let read = self.read_stored(id).await.and_then(|records| records.decode());
                let (level, chunks, header) = read.map_err(|cause| self.report_unreadable(id, &cause))?;
                let autosave = Autosave::of_stored(id.into(), chunks, header.revision);
                autosave.set_claim(claim);
                (level, autosave)
            }
        };
        // Whatever the user has opened meanwhile is what they want now.
        if self.borrow().editor.levels_opened() != opened_before {
            remembered::end_opening(id);
            return Ok(());
        }
        let access = if autosave.has_claim() { Access::Editing } else { Access::Following };
        // A stored level opens even if it is past the limit on cutting, so that it can be brought back within it.
        self.switch_to(level.into(), remembered::viewpoint(id), autosave.clone(), access)
            .inspect_err(|_| remembered::end_opening(id))?;
        self.await_first_frame(id);
        remembered::set_open_level(id);
        if access == Access::Editing {
            self.take_automatic_snapshot(&autosave, "On opening");
            // Another tab may have deleted it since it was listed.
            _ = self.put_back(id).await;
        } else {
            self.wait_for_claim();
        }
        // Another tab may have written it while it was being read.
        self.with(|session| session.is_behind = true);
        Ok(())
    }

    fn report_unreadable(&self, id: &str, cause: &str) -> String {
        remembered::end_opening(id);
        let text = format!("A stored level could not be opened, and was left as it is. {cause}");
        let notice = Notice::dismissible(&text)
            .offering("Download It Raw", HostCommand::Level(id.into(), LevelCommand::Download));
        self.with(|session| session.lasting_notice = Some(notice));
        text
    }

    pub(crate) async fn read_stored(&self, id: &str) -> Result<Records, String> {
        let records =
            self.database().read(id).await.map_err(|StorageError(cause)| format!("Reading failed: {cause}."))?;
        records.ok_or_else(|| GONE.into())
    }

    fn switch_to(
        &self,
        level: Document,
        viewpoint: Option<Viewpoint>,
        autosave: Autosave,
        access: Access,
    ) -> Result<(), String> {
        // Whatever the old level has committed must reach its own autosave first.
        self.with(Session::commit_typing);
        if self.stored_level().is_some_and(|open| open.state() == SaveState::Failed && open.is_at_risk()) {
            return Err("The open level has edits that could not be saved. Download it first.".into());
        }
        let thumbnail = self.renew_thumbnail();
        self.chore(thumbnail);
        self.with(|session| {
            session.remember();
            session.closing.retain(|closing| closing.id() != autosave.id());
            session.closing.extend(session.autosave.replace(autosave).filter(Autosave::is_writing));
            (session.lasting_notice, session.next_snapshot) = (None, None);
            session.workspace.forget_level();
            session.editor.open(level, viewpoint);
            session.editor.set_access(access);
            session.editor.say("");
        });
        if access != Access::Viewing {
            // From now on a reload should not find the link.
            crate::address::clear_link();
            self.plan_thumbnail();
            self.refresh_shelf();
            self.plan_folder_copies();
        }
        Ok(())
    }
}

fn within_limits(level: Level) -> Result<Document, String> {
    let document = Document::from(level);
    document.check_limits().map(|()| document).map_err(|refusal| refusal.0)
}
