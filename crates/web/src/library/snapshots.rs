//! The list of the open level's snapshots, and its buttons.

use blockyard_formats::{EXTENSION, file_name, write_level};
use blockyard_storage::snapshots::{self, Manifest};
use blockyard_storage::{Autosave, Tab};
use blockyard_ui::{SnapshotCommand, StoredSnapshot};

use crate::app::App;
use crate::browser::{files, page};

fn row((id, manifest): (String, Option<Manifest>)) -> StoredSnapshot {
    match manifest {
        Some(Manifest { title, automatic, header, .. }) => {
            let date = page::local_time(header.modified);
            StoredSnapshot { id, title, date, entities: header.entities, is_named: !automatic }
        }
        None => {
            StoredSnapshot { id, title: "Damaged snapshot".into(), date: String::new(), entities: 0, is_named: false }
        }
    }
}

/// Runs `change` for the open level, and then lists its snapshots.
fn list_after(app: App, opens: bool, change: impl AsyncFnOnce(&Tab, &Autosave) -> Result<(), String> + 'static) {
    app.spawn(async move {
        let open =
            app.tab().stored_level().ok_or("This level has no snapshots yet. They begin with its first edit.")?;
        change(app.tab(), &open).await?;
        let rows = snapshots::list(app.tab(), &open).await?.into_iter().map(row).collect();
        if app.tab().is_open(&open) {
            app.with(|session| session.workspace.show_snapshots(rows, opens));
        }
        Ok(())
    });
}

pub(crate) fn show(app: App) {
    list_after(app, true, async |_, _| Ok(()));
}

pub(crate) fn take(app: App, name: String) {
    list_after(app, false, async |tab, open| snapshots::take_named(tab, open, name).await);
}

pub(crate) fn act_on(app: App, id: String, command: SnapshotCommand) {
    list_after(app, false, async move |tab, open| match command {
        SnapshotCommand::Delete => snapshots::delete(tab, open, &id).await,
        SnapshotCommand::Restore => snapshots::restore(tab, open, &id).await,
        SnapshotCommand::Compare => {
            let (level, title) = snapshots::read(tab, open, &id).await?;
            if tab.is_open(open) { crate::exchange::comparing::with_level(app, title, level) } else { Ok(()) }
        }
        SnapshotCommand::Download => {
            let (level, title) = snapshots::read(tab, open, &id).await?;
            let name = file_name(&format!("{:.36} - {title}", level.settings().name), EXTENSION);
            files::download(&name, write_level(&level).as_bytes())
        }
    });
}
