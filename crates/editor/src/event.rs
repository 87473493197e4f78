use std::rc::Rc;

use blockyard_level::{ChangeSet, EntityId, LeftOut, Level, LooseNote, MaterialId};

use crate::{Origin, Selection};

/// What the editor has to tell its host.
#[derive(Debug)]
pub enum Event {
    /// Previews are never announced.
    Changed(Rc<ChangeSet>, Origin),
    SelectionChanged {
        from: Rc<Selection>,
        to: Rc<Selection>,
    },
    Asked(Request),
}

/// The part of an action that needs storage, files or the clipboard.
#[derive(Debug)]
pub enum Request {
    NewLevel,
    OpenFile,
    OpenExample(Example),
    Library,
    Snapshots,
    EditCopy,
    TakeOver,
    CloseLevel,
    Import,
    /// These entities, with all under them.
    Export(ExportKind, Vec<EntityId>),
    Download,
    /// Back to the file that was opened, or else as a download.
    Save,
    /// Begins it, or with `None` ends it.
    LiveExport(Option<ExportKind>),
    ShareLink,
    /// Once it is on the clipboard, the host gives it to [`crate::finish_copy`].
    Copy(Box<Copied>),
    Paste,
    /// Keeps a level of one instance in the personal library.
    KeepPrefab(Box<Level>),
    ExportHeightmap,
    SavePicture,
    /// With its title, and the heights of its floor and of its cut.
    SavePlan(String, [f64; 2]),
    /// The sequence that the Timeline shows, with its name and its seconds.
    RecordVideo(String, f64),
    SendNotes,
    /// Another level has been opened, and these notes on the last were neither added nor sent.
    RescueNotes(Box<Level>, Vec<LooseNote>),

    /// Asks for relative mouse motion. The host lets go of it when Play pauses or stops.
    LockPointer,
    PickImage(ImagePurpose),
}

/// What the window is asked to show. The host never hears of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Prompt {
    /// An action that only opens or arranges something, by its id.
    Action(&'static str),
    ContextMenu,
    Problems,
    /// The Logic panel.
    Diagram,
    Timeline,
    /// One has begun.
    Comparison,
    Material(MaterialId),
    /// By its place among the level's.
    Class(usize),
}

/// What is on its way to the clipboard.
#[derive(Debug)]
pub struct Copied {
    /// What other tabs and programs get.
    pub level: Level,
    /// With what is hidden or painted over, for pasting in this tab.
    pub whole: Level,
    pub(crate) left_out: LeftOut,
    /// For a Cut, the level and the selection that it is to be deleted from.
    pub(crate) cut_from: Option<[u64; 3]>,
}

/// The levels that come with Blockyard.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Example {
    Arena,
    Lanes,
    Heist,
    Island,
    Gym,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ExportKind {
    Glb,
    Obj,
    Map,
}

/// What a picture that the user brings is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ImagePurpose {
    Reference,
    NewMaterial,
    TextureOf(MaterialId),
    GlowTextureOf(MaterialId),
    Heightmap,
}

/// The latest status or refusal.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Message {
    pub text: String,
    pub is_refusal: bool,
    /// It is shown over the scene, and not only in the status bar.
    pub is_news: bool,
    /// Tells a repeated message from one that is still showing.
    pub serial: u64,
}
