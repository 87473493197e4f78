//! What a control edits: a property of the selection, of one entity, or of a material.

use blockyard_editor::{Editor, SharedValue};
use blockyard_level::property::{Path, Value};
use blockyard_level::{EntityId, Material, MaterialId, Outcome};

#[derive(Clone, Copy)]
pub(crate) enum Slot {
    Selection(Path),
    Entity(EntityId, Path),
    Material(MaterialId, Path<Material>),
}

impl Slot {
    pub(crate) fn field_id(self) -> egui::Id {
        match self {
            Self::Selection(path) | Self::Entity(_, path) => {
                egui::Id::unique(("property", path.property.path, path.part))
            }
            Self::Material(id, path) => egui::Id::unique(("material", id, path.property.path)),
        }
    }

    /// One number of it.
    pub(crate) fn part(self, part: usize) -> Self {
        let part = Some(part);
        match self {
            Self::Selection(path) => Self::Selection(Path { part, ..path }),
            Self::Entity(id, path) => Self::Entity(id, Path { part, ..path }),
            Self::Material(id, path) => Self::Material(id, Path { part, ..path }),
        }
    }

    /// `None` unless all that it stands for have the property.
    pub(crate) fn value(self, editor: &Editor) -> Option<SharedValue> {
        let value = match self {
            Self::Selection(path) => return editor.shared_value(path),
            Self::Entity(id, path) => path.get(editor.level().get(id)?),
            Self::Material(id, path) => path.get(editor.level().materials().get(id)?),
        };
        Some(SharedValue { value: value?, mixed: false })
    }

    /// What a blank name stands for.
    pub(crate) fn owner_label(self, editor: &Editor) -> Option<String> {
        match self {
            Self::Selection(_) => None,
            Self::Entity(id, _) => Some(editor.level().get(id)?.label()),
            Self::Material(id, _) => Some(editor.level().materials().get(id)?.label()),
        }
    }

    /// Sets it as one undo entry, and shows a refusal.
    pub(crate) fn set(self, editor: &mut Editor, value: &Value) {
        let outcome = editor.finish_edit().and_then(|()| match self {
            Self::Selection(path) => editor.set_property(&Vec::from_iter(editor.selection().ids()), path, value),
            Self::Entity(id, path) => editor.set_property(&[id], path, value),
            Self::Material(id, path) => editor.set_material_property(id, path, value),
        });
        editor.report(outcome);
    }

    /// Opens its gesture, and says whether that was allowed.
    pub(crate) fn begin(self, editor: &mut Editor, dragged: bool) -> bool {
        let outcome: Outcome = match self {
            Self::Selection(path) => editor.begin_edit(editor.selection().ids().collect(), path, dragged),
            Self::Entity(id, path) => editor.begin_edit(vec![id], path, dragged),
            Self::Material(id, path) => editor.begin_material_edit(id, path, dragged),
        };
        editor.report(outcome)
    }

    pub(crate) fn is_open(self, editor: &Editor) -> bool {
        match self {
            Self::Selection(path) | Self::Entity(_, path) => editor.is_editing(path),
            Self::Material(id, path) => editor.is_editing_material(id, path),
        }
    }

    pub(crate) fn end(self, editor: &mut Editor, escaped: bool) {
        match (self.is_open(editor), escaped) {
            (false, _) => {}
            (true, true) => editor.cancel_gesture(),
            (true, false) => {
                let outcome = editor.finish_edit();
                editor.report(outcome);
            }
        }
    }
}
