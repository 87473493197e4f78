//! What goes to other people: a link, or a file that holds the same.

use blockyard_formats::{link_sizes, write_link};
use blockyard_ui::Sharing;

use crate::session::Session;
use crate::shared::Shared;
use crate::{address, clipboard, files};

impl Session {
    pub(crate) fn share_link(&self) -> Result<String, String> {
        write_link(&address::app_url(), self.editor.level(), Some(self.editor.view().viewpoint())).map_err(|it| it.0)
    }

    pub(crate) fn open_share(&mut self) -> Result<(), String> {
        let (level, left_out) = self.editor.level().shareable().map_err(|refusal| refusal.0)?;
        self.workspace.open_share(Sharing { link: self.share_link(), sizes: link_sizes(&level), level, left_out });
        Ok(())
    }

    pub(crate) fn download_shared(&mut self) -> Result<(), String> {
        files::download_level(&self.editor.level().shareable().map_err(|refusal| refusal.0)?.0)?;
        self.editor.say("Downloaded");
        Ok(())
    }
}

impl Shared {
    pub(crate) fn copy_link(&self, link: String) {
        let written = clipboard::write(link);
        self.spawn(async |shared| {
            let is_copied = written.await;
            shared.with(|session| session.workspace.set_link_copied(is_copied));
            Ok(())
        });
    }
}
