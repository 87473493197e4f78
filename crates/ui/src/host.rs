/// What the panels need to know from whoever runs them.
pub struct Host<'a> {
    /// The rendered scene.
    pub viewport: Option<egui::TextureId>,
    pub save_state: SaveState,
    pub notice: Option<&'a Notice>,
    /// A long import or export: what it is, and the share of it that is done.
    pub task: Option<(String, f64)>,
    /// The graphics back end, for About.
    pub backend: &'a str,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SaveState {
    Saved,
    Saving,
    /// Not in the library, and not meant to be until it is edited.
    Unsaved,
    Failed,
}

/// A warning that stays across the top of the window.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Notice {
    pub text: String,
    pub buttons: Vec<(&'static str, HostCommand)>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum HostCommand {
    /// Text from the clipboard, which should be a level.
    Paste(String),
    OpenStored(String),
    /// Downloads a stored level's records as they are.
    DownloadStored(String),
    Download,
    /// Downloads the levels that were closed before their last edits could be saved.
    DownloadClosed,
    PickImage(blockyard_editor::ImagePurpose),
    KeepInLibrary,
    DismissNotice,
    CancelTask,
    /// Removes the prefab of this name from the personal library.
    ForgetPrefab(String),
    /// Puts one back, from its level-file text.
    RestorePrefab(String),
    /// Lists what an import left out.
    ShowNotes(Vec<String>),
}

/// A row of Recent Levels.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StoredLevel {
    pub id: String,
    pub name: String,
    pub detail: String,
    pub is_open: bool,
}

/// A prefab from outside the level.
#[derive(Clone, Debug)]
pub struct ShelvedPrefab {
    /// It holds one instance, and has the prefab's name.
    pub level: std::rc::Rc<blockyard_level::Level>,
    /// It comes with Blockyard, and is not the user's own.
    pub is_starter: bool,
}
