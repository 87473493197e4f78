//! Taking and restoring snapshots. They are written in slices, to stores that autosave does not use.

use blockyard_formats::{ChunkedLevel, EXTENSION, file_name, write_level};
use blockyard_level::Level;
use blockyard_ui::{SnapshotCommand, StoredSnapshot};
use gloo::timers::callback::Timeout;
use gloo::timers::future::TimeoutFuture;

use crate::autosave::{Autosave, new_id};
use crate::database::{Header, Manifest};
use crate::shared::Shared;
use crate::{files, page};

const INTERVAL_MS: u32 = 5 * 60 * 1000;
const SLICE_MS: f64 = 6.0;

impl Shared {
    /// One that fails is let go: if storage is failing, autosave says so.
    pub(crate) fn take_automatic_snapshot(&self, open: &Autosave, title: &'static str) {
        if open.header().entities > 0 {
            let taking = self.take_snapshot(open, title.into(), true);
            self.chore(async { _ = taking.await });
        }
    }

    /// To be called on each edit.
    pub(crate) fn plan_snapshot(&self) {
        let shared = self.clone();
        self.borrow_mut().next_snapshot.get_or_insert_with(|| {
            Timeout::new(INTERVAL_MS, move || {
                shared.soon(|session| session.next_snapshot = None);
                shared.stored_level().iter().for_each(|open| shared.take_automatic_snapshot(open, "While editing"));
            })
        });
    }

    /// Of the level as it is at this call.
    fn take_snapshot(
        &self,
        open: &Autosave,
        title: String,
        automatic: bool,
    ) -> impl Future<Output = Result<(), String>> + use<> {
        let (shared, open, level) = (self.clone(), open.clone(), open.frozen());
        let manifest = Manifest { title, automatic, header: open.header(), chunks: Vec::new() };
        async move {
            // The level itself has the first call on whatever room there is.
            open.settled().await;
            if let Some(cause) = open.failure() {
                return Err(format!("No snapshot can be taken: {cause}."));
            }
            let id = open.id();
            shared
                .in_turn(async {
                    let outcome = shared.write_snapshot(&id, level, manifest).await;
                    if outcome.is_err() {
                        _ = shared.database().drop_unused_pieces(&id).await;
                    }
                    outcome
                })
                .await
        }
    }

    /// One change of snapshots would clear away the pieces that another has just written.
    async fn in_turn(&self, change: impl Future<Output = Result<(), String>>) -> Result<(), String> {
        let turn = self.borrow().snapshot_turn.clone();
        let _held = turn.lock().await;
        change.await
    }

    async fn write_snapshot(&self, id: &str, mut level: ChunkedLevel, mut manifest: Manifest) -> Result<(), String> {
        let database = self.database();
        let (held, mut is_done) = (database.piece_names(id).await?, false);
        while !is_done {
            let (until, mut new) = (page::now() + SLICE_MS, Vec::new());
            while !is_done && page::now() < until {
                let chunk = level.next_unsaved(|name| held.contains(name));
                is_done = chunk.is_none();
                if let Some(chunk) = chunk.filter(|chunk| chunk.text.is_some()) {
                    let piece = chunk.content_name();
                    manifest.chunks.push((chunk.name(), piece.clone()));
                    new.extend(chunk.text.filter(|_| !held.contains(&piece)).map(|text| (piece, text)));
                }
            }
            if new.is_empty() { TimeoutFuture::new(0).await } else { database.add_pieces(id, &new).await? }
        }
        // Opening a level again and again must not push out the snapshots that differ.
        let latest = database.snapshots(id).await?.into_iter().next().and_then(|(_, latest)| latest);
        if !(manifest.automatic && latest.is_some_and(|latest| latest.chunks == manifest.chunks)) {
            database.set_snapshot(id, &new_id(), Some(&manifest)).await?;
        }
        Ok(())
    }

    /// Runs `change` for the open level, and then lists its snapshots.
    fn with_snapshots(&self, opens: bool, change: impl AsyncFnOnce(&Self, &Autosave) -> Result<(), String> + 'static) {
        self.spawn(async move |shared| {
            let open =
                shared.stored_level().ok_or("This level has no snapshots yet. They begin with its first edit.")?;
            change(shared, &open).await?;
            let row = |(id, manifest): (String, Option<Manifest>)| match manifest {
                Some(Manifest { title, automatic, header: Header { modified, entities, .. }, .. }) => {
                    StoredSnapshot { id, title, date: page::local_time(modified), entities, is_named: !automatic }
                }
                None => StoredSnapshot {
                    id,
                    title: "Damaged snapshot".into(),
                    date: String::new(),
                    entities: 0,
                    is_named: false,
                },
            };
            let rows = shared.database().snapshots(&open.id()).await?.into_iter().map(row).collect();
            if shared.is_open(&open) {
                shared.with(|session| session.workspace.show_snapshots(rows, opens));
            }
            Ok(())
        });
    }

    pub(crate) fn show_snapshots(&self) {
        self.with_snapshots(true, async |_, _| Ok(()));
    }

    pub(crate) fn take_named_snapshot(&self, name: String) {
        let title = if name.trim().is_empty() { "Snapshot".into() } else { name };
        self.with_snapshots(false, async |shared, open| shared.take_snapshot(open, title, false).await);
    }

    pub(crate) fn act_on_snapshot(&self, id: String, command: SnapshotCommand) {
        self.with_snapshots(false, async move |shared, open| match command {
            SnapshotCommand::Delete => {
                shared.in_turn(async { Ok(shared.database().set_snapshot(&open.id(), &id, None).await?) }).await
            }
            SnapshotCommand::Download => {
                let (level, title) = shared.read_snapshot(open, &id).await?;
                files::download(
                    &file_name(&format!("{:.36} - {title}", level.settings().name), EXTENSION),
                    write_level(&level).as_bytes(),
                )
            }
            SnapshotCommand::Restore => {
                let (earlier, _) = shared.read_snapshot(open, &id).await?;
                shared.take_snapshot(open, "Before a restore".into(), true).await?;
                if !shared.is_open(open) {
                    return Err("The snapshot was not restored, because its level has been closed.".into());
                }
                shared.with(|session| session.editor.restore(&earlier)).map_err(|refusal| refusal.0)
            }
        });
    }

    /// The level under the name that it has now, and the title.
    async fn read_snapshot(&self, open: &Autosave, id: &str) -> Result<(Level, String), String> {
        let (database, level) = (self.database(), open.id());
        let manifest = database.snapshots(&level).await?.into_iter().find(|(own, _)| own == id).and_then(|(_, it)| it);
        let manifest = manifest.ok_or("That snapshot is damaged or gone.")?;
        let chunks = database.read_snapshot(&level, &manifest).await?;
        let read = Header { name: open.header().name, ..manifest.header }.decode(&chunks);
        read.map(|(level, _)| (level, manifest.title)).map_err(|cause| format!("That snapshot cannot be read. {cause}"))
    }
}
