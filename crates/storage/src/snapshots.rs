//! Taking and restoring snapshots. They are written in slices, to tables that autosave does not use.

use std::rc::Rc;

use blockyard_formats::ChunkedLevel;
use blockyard_level::Level;

use crate::database::snapshots as stored;
use crate::{Autosave, Header, Tab, Wait};

pub use crate::database::snapshots::{Manifest, Manifests};

const INTERVAL_MS: u32 = 5 * 60 * 1000;
const SLICE_MS: f64 = 6.0;

/// One that fails is let go: if storage is failing, autosave says so.
pub(crate) fn take_automatic(tab: &Tab, open: &Autosave, title: &'static str) {
    if open.0.borrow().level.entity_count() > 0 {
        let taking = take(tab, open, title.into(), true);
        tab.spawn(Wait::Background, async |_| taking.await.or(Ok(())));
    }
}

/// To be called on each edit.
pub(crate) fn plan(tab: &Tab, open: &Autosave) {
    if std::mem::replace(&mut open.0.borrow_mut().is_snapshot_planned, true) {
        return;
    }
    // A level that is closed meanwhile must let go of its lock.
    let (level, interval) = (Rc::downgrade(&open.0), tab.host.sleep(INTERVAL_MS));
    tab.spawn(Wait::Nobody, async move |tab| {
        interval.await;
        if let Some(level) = level.upgrade().map(Autosave) {
            level.0.borrow_mut().is_snapshot_planned = false;
            if tab.is_open(&level) {
                take_automatic(tab, &level, "While editing");
            }
        }
        Ok(())
    });
}

pub async fn take_named(tab: &Tab, open: &Autosave, name: String) -> Result<(), String> {
    take(tab, open, if name.trim().is_empty() { "Snapshot".into() } else { name }, false).await
}

/// Of the level as it is at this call.
fn take(
    tab: &Tab,
    open: &Autosave,
    title: String,
    automatic: bool,
) -> impl Future<Output = Result<(), String>> + use<> {
    let (tab, open, level) = (tab.clone(), open.clone(), open.0.borrow().level.frozen());
    let header = Header::of(&open.0.borrow().level, open.revision(), tab.host.now());
    async move {
        // The level itself has the first call on whatever room there is.
        tab.settled(&open).await;
        if let Some(cause) = open.failure() {
            return Err(format!("No snapshot can be taken: {cause}."));
        }
        let (id, _turn) = (open.id(), tab.own.snapshot_turn.lock().await);
        let outcome = write(&tab, &id, level, Manifest { title, automatic, header, chunks: Vec::new() }).await;
        if outcome.is_err() {
            _ = stored::drop_unused_pieces(&*tab.store, &id).await;
        }
        outcome
    }
}

async fn write(tab: &Tab, id: &str, mut level: ChunkedLevel, mut manifest: Manifest) -> Result<(), String> {
    let store = &*tab.store;
    let (held, mut is_done) = (stored::piece_names(store, id).await?, false);
    while !is_done {
        let (until, mut new) = (tab.host.now() + SLICE_MS, Vec::new());
        while !is_done && tab.host.now() < until {
            let chunk = level.next_unsaved(|name| held.contains(name));
            is_done = chunk.is_none();
            if let Some(chunk) = chunk.filter(|chunk| chunk.text.is_some()) {
                let piece = chunk.content_name();
                manifest.chunks.push((chunk.name(), piece.clone()));
                new.extend(chunk.text.filter(|_| !held.contains(&piece)).map(|text| (piece, text)));
            }
        }
        if new.is_empty() { tab.host.sleep(0).await } else { stored::add_pieces(store, id, &new).await? }
    }
    // Opening a level again and again must not push out the snapshots that differ.
    let latest = stored::list(store, id).await?.into_iter().next().and_then(|(_, latest)| latest);
    if !(manifest.automatic && latest.is_some_and(|latest| latest.chunks == manifest.chunks)) {
        stored::set(store, id, &tab.new_id(), Some(&manifest)).await?;
    }
    Ok(())
}

pub async fn list(tab: &Tab, open: &Autosave) -> Result<Manifests, String> {
    Ok(stored::list(&*tab.store, &open.id()).await?)
}

pub async fn delete(tab: &Tab, open: &Autosave, id: &str) -> Result<(), String> {
    let _turn = tab.own.snapshot_turn.lock().await;
    Ok(stored::set(&*tab.store, &open.id(), id, None).await?)
}

/// The level under the name that it has now, and the title.
pub async fn read(tab: &Tab, open: &Autosave, id: &str) -> Result<(Level, String), String> {
    let manifest = list(tab, open).await?.into_iter().find(|(own, _)| own == id).and_then(|(_, it)| it);
    let manifest = manifest.ok_or("That snapshot is damaged or gone.")?;
    let chunks = stored::read(&*tab.store, &open.id(), &manifest).await?;
    let read = Header { name: open.0.borrow().level.name().into(), ..manifest.header }.decode(&chunks);
    read.map(|(level, _)| (level, manifest.title)).map_err(|cause| format!("That snapshot cannot be read. {cause}"))
}

pub async fn restore(tab: &Tab, open: &Autosave, id: &str) -> Result<(), String> {
    let (earlier, _) = read(tab, open, id).await?;
    take(tab, open, "Before a restore".into(), true).await?;
    if !tab.is_open(open) {
        return Err("The snapshot was not restored, because its level has been closed.".into());
    }
    tab.edit(|editor| blockyard_editor::restore(editor, &earlier)).map_err(|refusal| refusal.0)
}
