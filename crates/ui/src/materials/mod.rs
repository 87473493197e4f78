//! Materials in the panels: their tiles in Assets, their editor, and the selection's in the inspector.

mod assets;
mod editor;
mod picker;
mod thumbnails;

use blockyard_editor::Editor;
use blockyard_level::MaterialId;

pub(crate) use self::thumbnails::Thumbnails;

#[derive(Default)]
pub(crate) struct MaterialPanels {
    pub(crate) thumbnails: Thumbnails,
    query: String,
    /// The material that the inspector shows in place of the selection, and the level and selection that it was opened over.
    inspected: Option<(MaterialId, (u64, u64, bool))>,
}

fn occasion(editor: &Editor) -> (u64, u64, bool) {
    (editor.levels_opened(), editor.selection_revision(), editor.is_world_selected())
}

impl MaterialPanels {
    pub(crate) fn inspect(&mut self, editor: &Editor, id: MaterialId) {
        self.inspected = Some((id, occasion(editor)));
    }

    /// It gives way as soon as something else is selected.
    pub(crate) fn inspected(&self, editor: &Editor) -> Option<MaterialId> {
        let (id, _) = self.inspected.filter(|(_, opened)| *opened == occasion(editor))?;
        editor.level().materials().get(id).map(|_| id)
    }
}
