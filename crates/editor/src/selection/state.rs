//! What is selected, and within what.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use blockyard_geometry::Bounds;
use blockyard_geometry::modeling::ElementKind;
use blockyard_level::property::{Path, Value};
use blockyard_level::quake::ToolKind;
use blockyard_level::{Entity, EntityId, Outcome};
use rustc_hash::FxHashSet;

use crate::Selection;
use crate::selection::elements::Part;
use crate::selection::occlusion::Occlusion;

/// The stage of work, which narrows what the marquee, Select All and Invert take.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Phase {
    #[default]
    All,
    Land,
    Structure,
    Furnish,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Scope {
    /// Outermost first.
    pub(crate) open_groups: Vec<EntityId>,
    pub(crate) isolated: Option<FxHashSet<EntityId>>,
    /// The storeys that the viewer has taken off.
    pub(crate) lifted: FxHashSet<EntityId>,
    pub(crate) filtered: Vec<ToolKind>,
    pub(crate) is_revealing: bool,
    pub(crate) phase: Phase,
    pub(crate) zones_layer: bool,
}

/// A property that every member of the selection has.
#[derive(Clone, Debug, PartialEq)]
pub struct SharedValue {
    /// The primary's.
    pub value: Value,
    pub mixed: bool,
}

/// Those that take a walk over the selection, kept until it or the level changes.
#[derive(Default)]
pub(crate) struct Answers {
    /// Of the level beyond its poses, and of the selection.
    pub(crate) revisions: (u64, u64),
    pub(crate) level_revision: u64,
    pub(crate) members: Option<Vec<Arc<Entity>>>,
    /// Whether every member has a property.
    pub(crate) common: Vec<(&'static str, bool)>,
    pub(crate) bounds: Option<Option<Bounds>>,
    pub(crate) scalable: Option<Outcome>,
    pub(crate) parts: Option<Rc<[Part]>>,
    /// The latest for each view.
    pub(crate) occlusions: Vec<Rc<Occlusion>>,
    pub(crate) shared: Vec<(Path<Entity>, Option<SharedValue>)>,
}

pub(crate) type SelectionGuard = Box<dyn FnMut(&Selection, &Selection) -> bool>;

/// Decides every change of the selection, for the viewport, the outliner and scripts alike.
#[derive(Default)]
pub(crate) struct Selector {
    pub(crate) selection: Rc<Selection>,
    /// As it was when the renderer last asked what to repaint.
    pub(crate) painted: Rc<Selection>,
    pub(crate) selection_revision: u64,
    pub(crate) times_chosen: u64,
    /// What Edit Mesh goes back to.
    pub(crate) last_element_kind: ElementKind,
    /// The World Settings row is selected, which it can be only alone.
    pub(crate) is_world_selected: bool,
    pub(crate) scope: Scope,
    pub(crate) guard: Option<SelectionGuard>,
    pub(crate) answers: RefCell<Answers>,
    /// The before and after of each change that the host has yet to hear of.
    pub(crate) untold: Vec<[Rc<Selection>; 2]>,
}
