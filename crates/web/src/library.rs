//! The ways that a level comes to be open. A level that cannot be read leaves the open one untouched.

use blockyard_formats::{ChunkedLevel, read_level, read_link};
use blockyard_level::{Level, Viewpoint};
use blockyard_ui::{HostCommand, Notice, SaveState, StoredLevel};

use crate::autosave::Autosave;
use crate::database::{Header, Records, StorageError};
use crate::session::Shared;
use crate::{page, remembered};

const FIRST_VISIT: &[u8] = include_bytes!("../../../web/levels/courtyard.blockyard");
const FIRST_VIEW: [[f64; 3]; 2] = [[15.0, 15.5, 28.0], [0.0, 1.0, 0.0]];

impl Shared {
    /// Opens the link in the address, or else the level last open, or else the example.
    pub(crate) async fn open_first_level(&self) {
        let link_error = match page::link().map(|link| self.open_link(&link)) {
            Some(Ok(())) => return,
            other => other.and_then(Result::err),
        };
        let database = self.borrow().database.clone();
        let stored = database.list().await.unwrap_or_default();
        let last = remembered::open_level().filter(|id| stored.iter().any(|(stored, _)| stored == id));
        match last.or(stored.into_iter().next().map(|(id, _)| id)) {
            Some(id) => _ = self.open_stored(&id).await,
            None => self.open_example(),
        }
        if !self.borrow().has_level() {
            let notice = self.borrow_mut().lasting_notice.take();
            _ = self.open_unkept(Level::default(), None);
            self.report(notice.as_ref().map_or(Ok(()), |notice| Err(notice.text.clone())));
            self.borrow_mut().lasting_notice = notice;
        }
        if let Some(reason) = link_error {
            self.report_bad_link(reason);
        }
    }

    fn open_example(&self) {
        let [eye, target] = FIRST_VIEW.map(Into::into);
        if read_level(FIRST_VISIT)
            .is_ok_and(|level| self.open_new(level, Some(Viewpoint::looking_at(eye, target))).is_ok())
        {
            self.with(|session| session.workspace.set_welcoming(true));
        }
    }

    /// Opens a level as a new one in the library.
    pub(crate) fn open_new(&self, level: Level, viewpoint: Option<Viewpoint>) -> Result<(), String> {
        self.open_unkept(level, viewpoint)?;
        self.save(Autosave::keep);
        Ok(())
    }

    /// Opens a level that enters the library only if it is edited.
    pub(crate) fn open_unkept(&self, level: Level, viewpoint: Option<Viewpoint>) -> Result<(), String> {
        let autosave = Autosave::new(ChunkedLevel::new(&level));
        self.switch_to(level, viewpoint, autosave)
    }

    pub(crate) fn open_link(&self, link: &str) -> Result<(), String> {
        let shared = read_link(link).map_err(|error| error.to_string())?;
        self.open_unkept(shared.level, shared.viewpoint)?;
        self.borrow_mut().lasting_notice = Some(Notice {
            text:
                "This level came from a link and is not saved here. Edit it, or keep a copy, and it joins your levels."
                    .into(),
            buttons: vec![("Keep a Copy", HostCommand::KeepInLibrary), ("Dismiss", HostCommand::DismissNotice)],
        });
        Ok(())
    }

    /// A toast could pass unseen in a tab that opened in the background.
    pub(crate) fn report_bad_link(&self, reason: String) {
        page::clear_link();
        self.with(|session| {
            session.editor.complain(&reason);
            session
                .lasting_notice
                .get_or_insert(Notice { text: reason, buttons: vec![("Dismiss", HostCommand::DismissNotice)] });
        });
    }

    pub(crate) async fn open_stored(&self, id: &str) -> Result<(), String> {
        let outcome = self.read_stored(id).await.and_then(|records| decode(&records));
        let (level, chunks, revision) = outcome.map_err(|cause| {
            let text = format!("A stored level could not be opened, and was left as it is. {cause}");
            let buttons = vec![
                ("Download It Raw", HostCommand::DownloadStored(id.into())),
                ("Dismiss", HostCommand::DismissNotice),
            ];
            self.with(|session| {
                session.editor.complain(&text);
                session.lasting_notice = Some(Notice { text: text.clone(), buttons });
            });
            text
        })?;
        self.switch_to(level, remembered::viewpoint(id), Autosave::of_stored(id.into(), chunks, revision))?;
        remembered::set_open_level(id);
        page::clear_link();
        Ok(())
    }

    pub(crate) async fn read_stored(&self, id: &str) -> Result<Records, String> {
        let database = self.borrow().database.clone();
        let records = database.read(id).await.map_err(|StorageError(cause)| format!("Reading failed: {cause}."))?;
        records.ok_or_else(|| "It is no longer in this browser.".into())
    }

    pub(crate) async fn stored_levels(&self) -> Result<Vec<StoredLevel>, String> {
        let (database, open) = (self.borrow().database.clone(), self.borrow().autosave.as_ref().map(Autosave::id));
        let stored =
            database.list().await.map_err(|StorageError(cause)| format!("Your levels cannot be listed: {cause}."))?;
        let row = |(id, header): (String, Option<Header>)| StoredLevel {
            detail: header.as_ref().map_or_else(String::new, |header| page::local_time(header.modified)),
            name: header.map_or("Damaged level".into(), |header| {
                header.name.chars().take(80).filter(|it| !it.is_control()).collect()
            }),
            is_open: open.as_ref() == Some(&id),
            id,
        };
        Ok(stored.into_iter().map(row).collect())
    }

    fn switch_to(&self, level: Level, viewpoint: Option<Viewpoint>, autosave: Autosave) -> Result<(), String> {
        // Whatever the old level has committed must reach its own autosave first.
        self.deliver_events();
        self.with(|session| {
            if session.autosave.as_ref().is_some_and(|open| open.state() == SaveState::Failed && open.is_at_risk()) {
                return Err("The open level has edits that could not be saved. Download it first.".into());
            }
            session.remember();
            session.closing.extend(session.autosave.replace(autosave).filter(|old| old.state() == SaveState::Saving));
            session.lasting_notice = None;
            session.workspace.set_welcoming(false);
            session.editor.open(level, viewpoint);
            session.editor.say("");
            Ok(())
        })
    }
}

fn decode(records: &Records) -> Result<(Level, ChunkedLevel, u64), String> {
    let header: Header = serde_json::from_str(&records.header).map_err(|_| "Its header is damaged.")?;
    let (level, chunks) =
        ChunkedLevel::read(header.version, header.name, &records.chunks).map_err(|error| error.to_string())?;
    if level.len() != header.entities {
        return Err(format!("It should hold {} entities, but holds {}.", header.entities, level.len()));
    }
    Ok((level, chunks, header.revision))
}
