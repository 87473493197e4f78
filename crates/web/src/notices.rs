//! The warnings in the bars across the window.

use blockyard_editor::{Access, Cutting};
use blockyard_ui::{Folder, HostCommand, LibraryCommand, Notice};

use crate::autosave::Autosave;
use crate::session::Session;

impl Session {
    /// The gravest first.
    pub(crate) fn notices(&self) -> Vec<Notice> {
        let failure = self.autosave.as_ref().and_then(Autosave::failure).map(|cause| Notice {
            text: format!("This level is not being saved: {cause}. Download it to keep your work."),
            buttons: vec![("Download", HostCommand::Download)],
        });
        let of_closed =
            self.closing.iter().filter(|closed| closed.is_at_risk()).find_map(Autosave::failure).map(|cause| Notice {
                text: format!("The level that you had open before has edits that are not saved: {cause}."),
                buttons: vec![("Download That Level", HostCommand::DownloadClosed)],
            });
        let following = (self.editor.access() == Access::Following).then(|| Notice {
            text: "This level was opened for editing in another tab. Here it is read-only, and follows that tab."
                .into(),
            buttons: vec![
                ("Take Over", HostCommand::Run("file.take_over")),
                ("Edit a Copy", HostCommand::Run("file.edit_copy")),
            ],
        });
        let folder = match &self.folder.state {
            Folder::Behind(reason) if !self.is_viewing() => Some(Notice {
                text: reason.clone(),
                buttons: vec![
                    ("Resume Copying", HostCommand::Library(LibraryCommand::ResumeFolder)),
                    ("Stop Copying", HostCommand::Library(LibraryCommand::ForgetFolder)),
                ],
            }),
            _ => None,
        };
        let update = self.update.is_some().then(|| Notice {
            text: "A new version of Blockyard is ready.".into(),
            buttons: vec![("Reload to Update", HostCommand::Update), ("Later", HostCommand::PutOffUpdate)],
        });
        let all = [of_closed, failure, following, self.cutting_notice(), self.lasting_notice.clone(), folder, update];
        all.into_iter().flatten().collect()
    }

    fn cutting_notice(&self) -> Option<Notice> {
        let scene = self.editor.scene();
        let (text, buttons) = match self.editor.cutting() {
            Cutting::Cancelled => (
                "Cutting was cancelled, so some solids do not show their openings as they are.".into(),
                vec![("Resume Cutting", HostCommand::ResumeCutting)],
            ),
            Cutting::Refused(cause) => {
                (format!("Some solids are left uncut, because {cause}. Delete cutters to go on."), Vec::new())
            }
            Cutting::Done | Cutting::Running(_) => {
                let (_, first) = scene.refused_cuts(self.editor.level()).next()?;
                let more = scene.refused_count() - 1;
                (if more == 0 { first } else { format!("{first} So are {more} more.") }, Vec::new())
            }
        };
        Some(Notice { text, buttons })
    }
}
