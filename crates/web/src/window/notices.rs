//! The warnings in the bars across the window.

use blockyard_editor::{Access, Cutting, Editor};
use blockyard_storage::Autosave;
use blockyard_ui::{HostCommand, Notice};

use crate::app::App;
use crate::exchange::disk;
use crate::library::folder;
use crate::{live, update};

/// The gravest first.
pub(super) fn all(app: App) -> Vec<Notice> {
    let failure = app.tab().open_level().and_then(|open| open.failure()).map(|cause| Notice {
        text: format!("This level is not being saved: {cause}. Download it to keep your work."),
        buttons: vec![("Download", HostCommand::Download)],
    });
    let closing = app.tab().closing_levels();
    let of_closed =
        closing.iter().filter(|closed| closed.is_at_risk()).find_map(Autosave::failure).map(|cause| Notice {
            text: format!("The level that you had open before has edits that are not saved: {cause}."),
            buttons: vec![("Download That Level", HostCommand::DownloadClosed)],
        });
    let following = (app.editor().access() == Access::Following).then(|| Notice {
        text: "This level was opened for editing in another tab. Here it is read-only, and follows that tab.".into(),
        buttons: vec![
            ("Take Over", HostCommand::Run("file.take_over")),
            ("Edit a Copy", HostCommand::Run("file.edit_copy")),
        ],
    });
    let (cutting, lasting) = (cutting_notice(&app.editor()), app.session().notice.clone());
    [
        of_closed,
        failure,
        following,
        live::notice(app),
        cutting,
        lasting,
        disk::notice(app),
        folder::notice(app),
        update::notice(app),
    ]
    .into_iter()
    .flatten()
    .collect()
}

fn cutting_notice(editor: &Editor) -> Option<Notice> {
    let scene = editor.scene();
    let (text, buttons) = match editor.cutting() {
        Cutting::Cancelled => (
            "Cutting was cancelled, so some solids do not show their openings as they are.".into(),
            vec![("Resume Cutting", HostCommand::ResumeCutting)],
        ),
        Cutting::Refused(cause) => {
            (format!("Some solids are left uncut, because {cause}. Delete cutters to go on."), Vec::new())
        }
        Cutting::Done | Cutting::Running(_) => {
            let (_, first) = scene.refused_cuts(editor.level()).next()?;
            let more = scene.refused_count() - 1;
            (if more == 0 { first } else { format!("{first} So are {more} more.") }, Vec::new())
        }
    };
    Some(Notice { text, buttons })
}
