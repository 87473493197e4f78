use std::rc::Rc;

use blockyard_level::{ChangeSet, EntityId, Level, MaterialId};
use serde::{Deserialize, Serialize};

use crate::{Copied, Selection};

/// What the editor has to tell its host.
#[derive(Debug)]
pub enum Event {
    /// A transaction, an undo or a redo. Previews are never announced.
    Changed(Rc<ChangeSet>),
    SelectionChanged {
        from: Rc<Selection>,
        to: Rc<Selection>,
    },
    Asked(Request),
}

/// The part of an action that needs panels, files or the clipboard.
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
    ShareLink,
    /// Once it is on the clipboard, the host gives it to [`crate::Editor::finish_copy`].
    Copy(Box<Copied>),
    Paste,
    /// Keeps a level of one instance in the personal library.
    KeepPrefab(Box<Level>),
    ExportHeightmap,
    ContextMenu,
    Rename,
    /// Asks for relative mouse motion. The host lets go of it when Play pauses or stops.
    LockPointer,
    PickImage(ImagePurpose),
    ShowMaterial(MaterialId),
    Dialog(Dialog),
    Layout(LayoutCommand),
}

/// The levels that come with Blockyard.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Example {
    Arena,
    Island,
    Gym,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ExportKind {
    Glb,
    Obj,
}

/// What a picture that the user brings is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ImagePurpose {
    Reference,
    NewMaterial,
    TextureOf(MaterialId),
    Heightmap,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialog {
    Palette,
    Shortcuts,
    Preferences,
    About,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Panel {
    Viewport,
    Outliner,
    Inspector,
    History,
    Assets,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LayoutCommand {
    /// Shows and activates a panel, or closes it if it is showing.
    Toggle(Panel),
    /// Shows the outliner and gives its search field the keyboard.
    FocusSearch,
    ToggleMaximized,
    Reset,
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
