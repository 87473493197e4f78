//! Which warning the bar across the window shows.

use crate::autosave::Autosave;
use crate::session::Session;
use blockyard_editor::Access;
use blockyard_ui::{HostCommand, Notice};

impl Session {
    pub(crate) fn notice(&self) -> Option<Notice> {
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
        let update = self.update.is_some().then(|| Notice {
            text: "A new version of Blockyard is ready.".into(),
            buttons: vec![("Reload to Update", HostCommand::Update), ("Later", HostCommand::PutOffUpdate)],
        });
        // A link may have failed because it needs the update.
        let lasting = self.lasting_notice.clone().filter(|_| !(self.is_viewing() && update.is_some()));
        of_closed.or(failure).or(lasting).or(following).or(update)
    }
}
