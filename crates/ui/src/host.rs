/// Below this width, the window is taken for a phone's.
pub const NARROW: f32 = 640.0;

/// What the panels need to know from whoever runs them.
pub struct Host<'a> {
    /// Gives what shows one of the views in a part of the window.
    pub viewport: fn(usize, egui::Rect) -> egui::Shape,
    pub save_state: SaveState,
    pub notices: &'a [Notice],
    /// A long import, export or cut: what it is, and the share of it that is done.
    pub task: Option<(String, f64)>,
    /// The graphics back end, for About.
    pub backend: &'a str,
    /// The page is inside another's frame.
    pub is_framed: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SaveState {
    Saved,
    Saving,
    /// What is on screen is still being dragged or typed.
    Editing,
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

impl Notice {
    pub fn dismissible(text: impl Into<String>) -> Self {
        Self { text: text.into(), buttons: vec![("Dismiss", HostCommand::DismissNotice)] }
    }

    /// Puts a button before the others.
    pub fn offering(mut self, label: &'static str, command: HostCommand) -> Self {
        self.buttons.insert(0, (label, command));
        self
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum HostCommand {
    /// Text from the clipboard, which should be a level.
    Paste(String),
    /// Acts on the stored level with this id.
    Level(String, LevelCommand),
    /// Keeps the open level as it is now, under this name.
    TakeSnapshot(String),
    Snapshot(String, SnapshotCommand),
    /// Copies a link, and tells the Share dialog how that went.
    CopyLink(String),
    /// With what to say once it is copied.
    CopyText(String, &'static str),
    /// With the level in this link, or with `None` in a file that is to be picked.
    Compare(Option<String>),
    /// Downloads the level as a link holds it.
    DownloadShared,
    Library(LibraryCommand),
    Live(LiveCommand),
    ResumeCutting,
    /// Copies a link that opens the level file at this address.
    CopySourceLink(String),
    /// An action of the table, by its id.
    Run(&'static str),
    /// Reloads into the build that is waiting.
    Update,
    PutOffUpdate,
    OpenInNewTab,
    /// Shows the open level in the viewer.
    View,
    Download,
    /// Downloads the levels that were closed before their last edits could be saved.
    DownloadClosed,
    /// These two write over a file that something else has changed.
    OverwriteSource,
    OverwriteLiveExport,
    StopLiveExport,
    PickImage(blockyard_editor::ImagePurpose),
    DismissNotice,
    CancelTask,
    /// Fetches the font for Chinese, Japanese and Korean, which the system lacks.
    FetchFont,
    /// Removes the prefab of this name from the personal library.
    ForgetPrefab(String),
    /// Puts one back, from its level-file text.
    RestorePrefab(String),
    /// Lists what an import left out.
    ShowNotes(Vec<String>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LibraryCommand {
    BackUp,
    Restore,
    ChooseFolder,
    /// Asks the browser again for leave to write to it.
    ResumeFolder,
    ForgetFolder,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum LiveCommand {
    /// Makes a room on the relay at this address.
    Start(String),
    ReplaceLinks,
    EndRoom,
    /// Keeps the level as one's own.
    Leave,
}

/// How well the library is kept from loss.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Safety {
    /// The browser has promised not to erase its storage.
    pub is_persistent: bool,
    pub folder: Folder,
}

/// The folder that keeps a current copy of every level, by its name.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Folder {
    #[default]
    Unsupported,
    NotChosen,
    Current(String),
    /// With a sentence that says why it is not being written to.
    Behind(String),
}

/// What the Share dialog tells of.
pub struct Sharing {
    /// The link, or why there is none.
    pub link: Result<String, String>,
    /// As the link holds it.
    pub level: blockyard_level::Level,
    pub left_out: blockyard_level::LeftOut,
    /// What takes the room, in characters, the most first.
    pub sizes: Vec<(String, usize)>,
    /// The address that Go Live is offered with.
    pub relay: String,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum LevelCommand {
    Open,
    Rename(String),
    Duplicate,
    /// As a level file, or as its raw records if it cannot be read.
    Download,
    Trash,
    PutBack,
    Erase,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SnapshotCommand {
    Restore,
    Compare,
    Download,
    Delete,
}

/// A row of the level library.
#[derive(Clone, Debug)]
pub struct StoredLevel {
    pub id: String,
    pub name: String,
    /// When it was last changed.
    pub date: String,
    pub entities: usize,
    pub is_open: bool,
    pub is_trashed: bool,
    pub thumbnail: Option<egui::ColorImage>,
}

/// A row of the open level's snapshots.
#[derive(Clone, Debug)]
pub struct StoredSnapshot {
    pub id: String,
    pub title: String,
    pub date: String,
    pub entities: usize,
    pub is_named: bool,
}

/// A prefab from outside the level.
#[derive(Clone, Debug)]
pub struct LibraryPrefab {
    /// It holds one instance, and has the prefab's name.
    pub level: std::rc::Rc<blockyard_level::Level>,
    /// It comes with Blockyard, and is not the user's own.
    pub is_starter: bool,
}
