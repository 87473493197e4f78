//! What the panels show of the selection.

use std::cell::RefCell;

use blockyard_geometry::Bounds;
use blockyard_level::property::{Path, Value};
use blockyard_level::{Face, format_number, format_size};
use glam::DVec3;

use crate::gesture::snapped;
use crate::{Editor, OperationKind};

/// A property that every member of the selection has.
#[derive(Clone, Debug, PartialEq)]
pub struct SharedValue {
    /// The primary's.
    pub value: Value,
    pub mixed: bool,
}

/// A row of a block's Features list.
#[derive(Clone, Debug, PartialEq)]
pub struct Feature {
    pub name: String,
    pub amount: String,
    /// The operation that clicking the row reopens. The size row has none.
    pub reopens: Option<(OperationKind, Option<Face>)>,
}

/// Answers that take a walk over the selection, kept until it or the level changes.
#[derive(Default)]
pub(crate) struct SelectionCache(RefCell<Answers>);

#[derive(Default)]
struct Answers {
    revisions: (u64, u64),
    bounds: Option<Option<Bounds>>,
    shared: Vec<(Path, Option<SharedValue>)>,
}

impl Editor {
    fn answers(&self) -> std::cell::RefMut<'_, Answers> {
        let revisions = (self.level().revision(), self.selection_revision);
        let mut answers = self.selection_cache.0.borrow_mut();
        if answers.revisions != revisions {
            *answers = Answers { revisions, ..Answers::default() };
        }
        answers
    }

    pub(crate) fn selection_bounds(&self) -> Option<Bounds> {
        let each = || self.selection.ids().map(|id| self.scene().subtree_bounds(self.level(), id));
        *self.answers().bounds.get_or_insert_with(|| each().reduce(Bounds::union))
    }

    /// What several objects turn about.
    pub(crate) fn snapped_centre(&self) -> Option<DVec3> {
        Some(self.selection_bounds()?.centre().map(|part| snapped(part, Some(self.preferences.grid))))
    }

    /// `None` unless every member has the property.
    pub fn shared_value(&self, path: Path) -> Option<SharedValue> {
        let mut answers = self.answers();
        if let Some((_, known)) = answers.shared.iter().find(|(known, _)| *known == path) {
            return known.clone();
        }
        let value_of = |id| path.get(self.level().get(id)?);
        let shared = self.selection.primary().and_then(value_of).and_then(|value| {
            let mixed = self.selection.ids().try_fold(false, |mixed, id| Some(mixed | (value_of(id)? != value)))?;
            Some(SharedValue { value, mixed })
        });
        answers.shared.push((path, shared.clone()));
        shared
    }

    /// The ids of the actions that suit the selection, by what its members are made of.
    pub fn offered_tools(&self) -> &'static [&'static str] {
        let all_solid = Path::parse("block.bevel").is_ok_and(|path| self.shared_value(path).is_some());
        match (self.selection.len(), all_solid, self.selection.face()) {
            (0, ..) => &[],
            (1, true, Some(_)) => &["model.extrude", "model.inset", "model.bevel"],
            (1, true, None) => {
                &["model.bevel", "model.reset", "edit.duplicate", "edit.mirror", "edit.align", "edit.snap"]
            }
            (_, true, _) => &["group.make", "model.reset", "edit.duplicate", "edit.mirror", "edit.align", "edit.snap"],
            _ => &["group.make", "group.dissolve", "edit.duplicate", "edit.mirror", "edit.align", "edit.snap"],
        }
    }

    /// The single selected block's size, and each bevel or inset that is not zero.
    pub fn features(&self) -> Vec<Feature> {
        let Some(solid) = self.selection.only().and_then(|id| self.level().get(id)?.solid.as_ref()) else {
            return Vec::new();
        };
        let detail = |name: String, amount: f64, kind, face| {
            (amount > 0.0).then(|| Feature {
                name,
                amount: format!("{} m", format_number(amount)),
                reopens: Some((kind, face)),
            })
        };
        let insets = Face::ALL.map(|face| {
            detail(format!("Inset {}", face.label()), solid.insets[face.index()], OperationKind::Inset, Some(face))
        });
        let size = Feature { name: "Size".into(), amount: format_size(solid.size), reopens: None };
        [Some(size), detail("Bevel".into(), solid.bevel, OperationKind::Bevel, None)]
            .into_iter()
            .chain(insets)
            .flatten()
            .collect()
    }
}
