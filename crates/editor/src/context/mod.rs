//! What a tool or a command is lent: the document, the selection, the preferences and the view.

mod conversion;
mod outgoing;
mod selection;

use std::any::{Any, TypeId};
use std::rc::Rc;

use blockyard_geometry::{Scene, Slice, View};
use blockyard_level::property::Unit;
use blockyard_level::{
    Entity, EntityId, Level, Notation, Outcome, Pose, Properties, Side, Transaction, Viewpoint, refuse,
};
use glam::{DVec2, DVec3};
use rustc_hash::FxHashMap;

use crate::document::{Committed, Incoming};
use crate::input::Pointer;
use crate::selection::state::Selector;
use crate::split::Views;
use crate::viewport::target_lines::TargetLines;
use crate::{
    Access, Board, Company, Comparison, Cutting, Document, Event, ExportKind, History, Message, Notebook, Origin,
    Phase, Preferences, Prompt, Request, Selection, Survey, Timeline,
};

/// A tool by the name that scripts see, and the phases that it can be held in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct ToolId {
    pub(crate) name: &'static str,
    pub(crate) phases: &'static [Phase],
}

impl ToolId {
    pub(crate) const SELECT: Self = Self::in_any_phase("select");

    pub(crate) const fn in_any_phase(name: &'static str) -> Self {
        Self { name, phases: &[Phase::All, Phase::Land, Phase::Structure, Phase::Furnish] }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PlayState {
    Stopped,
    Running,
    Paused,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Elevation {
    pub height: f64,
    pub is_locked: bool,
    /// Takes its place. Its Y points out of the face that it was laid on.
    pub work_plane: Option<Pose>,
    /// The height that a slice took it from, and gives back at its end.
    pub(crate) before_slice: Option<f64>,
}

/// All that a command may know of the open gesture.
pub(crate) struct GestureState {
    pub(crate) label: String,
    pub(crate) is_typing: bool,
}

/// A command that waits for the user's word, because it would affect more than the selection.
#[derive(Clone)]
pub struct Question {
    /// The command's name, which is also the answer that lets it go ahead.
    pub verb: &'static str,
    pub effects: Vec<String>,
    /// The revisions of the level and the selection that it was asked about.
    pub(crate) asked_at: (u64, u64),
    pub(crate) go_ahead: Command,
}

pub(crate) type Command = Rc<dyn Fn(&mut Context) -> Outcome>;

pub struct Context {
    pub(crate) document: Document,
    pub(crate) selector: Selector,
    pub(crate) preferences: Preferences,
    /// The one that the pointer is in, or that was last used.
    pub(crate) view: View,
    pub(crate) views: Views,
    /// A point on the slice of every view.
    pub(crate) slice: Option<DVec3>,
    pub(crate) pointer: Pointer,
    pub(crate) tool: ToolId,
    /// The one in hand at the latest repaint.
    painted_tool: ToolId,
    pub(crate) gesture: Option<GestureState>,
    pub(crate) play: PlayState,
    /// Flying goes on without the right button.
    pub(crate) is_fly_mode: bool,
    pub(crate) system_is_light: bool,
    pub(crate) elevation: Elevation,
    /// Where the user has put it.
    pub(crate) pivot: Option<DVec3>,
    pub(crate) question: Option<Question>,
    pub(crate) target_lines: TargetLines,
    pub survey: Survey,
    pub board: Board,
    pub timeline: Timeline,
    /// The run will be kept as a scenario.
    pub(crate) is_recording: bool,
    pub notebook: Notebook,
    pub company: Company,
    pub comparison: Option<Comparison>,
    /// What the host rewrites after each edit.
    pub live_export: Option<ExportKind>,
    /// What tools and commands keep about the open level, by its type.
    notes: FxHashMap<TypeId, Box<dyn Any>>,
    events: Vec<Event>,
    prompts: Vec<Prompt>,
    message: Message,
    levels_opened: u64,
    outline_revision: u64,
}

impl Default for Context {
    fn default() -> Self {
        Self {
            document: Level::default().into(),
            selector: Selector::default(),
            preferences: Preferences::default(),
            view: View::new(Viewpoint::default(), DVec2::new(800.0, 600.0)),
            views: Views::default(),
            slice: None,
            pivot: None,
            pointer: Pointer::default(),
            tool: ToolId::SELECT,
            painted_tool: ToolId::SELECT,
            gesture: None,
            play: PlayState::Stopped,
            is_fly_mode: false,
            system_is_light: false,
            elevation: Elevation::default(),
            question: None,
            target_lines: TargetLines::default(),
            survey: Survey::default(),
            board: Board::default(),
            timeline: Timeline::default(),
            is_recording: false,
            notebook: Notebook::default(),
            company: Company::default(),
            comparison: None,
            live_export: None,
            notes: FxHashMap::default(),
            events: Vec::new(),
            prompts: Vec::new(),
            message: Message::default(),
            levels_opened: 0,
            outline_revision: 0,
        }
    }
}

/// The document.
impl Context {
    pub(crate) fn open(&mut self, document: Document) {
        self.selector.force_selection(&mut self.document, Selection::default());
        let unsent = self.notebook.loose.split_off(self.notebook.sent.min(self.notebook.loose.len()));
        if !unsent.is_empty() {
            self.publish([Event::Asked(Request::RescueNotes(self.level().clone().into(), unsent))]);
        }
        (self.document, self.question, self.selector.is_world_selected) = (document, None, false);
        (self.selector.scope, self.selector.answers, self.notes, self.elevation, self.slice, self.pivot) =
            Default::default();
        (self.survey, self.notebook, self.comparison, self.board, self.timeline, self.is_recording) =
            Default::default();
        self.levels_opened += 1;
        self.company = Company::default();
        self.live_export = None;
    }

    /// The level with the open gesture's preview.
    pub fn level(&self) -> &Level {
        self.document.level()
    }

    /// Whether what is shown differs from the committed level.
    pub fn has_preview(&self) -> bool {
        self.document.has_preview()
    }

    pub fn scene(&self) -> &Scene {
        self.document.scene()
    }

    pub fn history(&self) -> &History {
        &self.document.history
    }

    pub fn access(&self) -> Access {
        self.document.access
    }

    /// Changes when another level is opened, so that whatever is kept by id can be dropped.
    pub fn levels_opened(&self) -> u64 {
        self.levels_opened
    }

    /// Advances when a committed change adds, removes, renames or rearranges entities, or changes their keys.
    pub(crate) fn outline_revision(&self) -> u64 {
        self.outline_revision
    }

    pub fn edited_instance(&self) -> Option<EntityId> {
        self.document.edited_instance()
    }

    pub fn cutting(&self) -> Cutting {
        self.document.cutting()
    }

    pub fn is_cutting(&self) -> bool {
        self.document.is_cutting()
    }

    pub fn document_mut(&mut self) -> &mut Document {
        &mut self.document
    }

    pub(crate) fn require_editable(&self, ids: impl IntoIterator<Item = EntityId>) -> Outcome {
        self.document.require_editable(ids)
    }

    /// The gate that every edit passes.
    pub(crate) fn require_may_edit(&self) -> Outcome {
        self.require_not_playing()?;
        self.access().require_editing()?;
        self.require_gesture_ended()
    }

    /// Runs `edit` as one undo entry.
    pub(crate) fn perform<T>(&mut self, label: &str, edit: impl FnOnce(&mut Transaction) -> Outcome<T>) -> Outcome<T> {
        self.require_may_edit()?;
        let value = self.document.preview(edit)?;
        self.admit(Incoming::Preview(label));
        Ok(value)
    }

    /// Lets a change into the document, brings all else in line with it and publishes it. Says whether there was one.
    pub(crate) fn admit(&mut self, incoming: Incoming) -> bool {
        let committed = self.document.admit(incoming, self.preferences.history_limit);
        match &committed {
            Some(Committed { origin: Origin::Edit, label, .. }) => self.say(label),
            Some(Committed { origin: Origin::Undo, label, .. }) => self.say(format!("Undid {label}")),
            Some(Committed { origin: Origin::Redo, label, .. }) => self.say(format!("Redid {label}")),
            _ => {}
        }
        match &self.document.live.room.as_mut().map_or_else(Vec::new, |room| room.take_news())[..] {
            [] => {}
            [only] => self.announce(only),
            [first, rest @ ..] => self.announce(format!("{first} {} more conflicts were mended too.", rest.len())),
        }
        self.document.live.refusal.take().into_iter().for_each(|refusal| self.complain(refusal));
        let Some(Committed { changes, origin, .. }) = committed else { return false };
        let listing = |entity: &Entity| (entity.parent, entity.order, entity.kind());
        fn keys(entity: &Entity) -> (Option<&str>, &Option<Properties>) {
            (entity.class(), &entity.components().properties)
        }
        let rearranged = changes.entities().iter().any(|change| match (&change.before, &change.after) {
            (Some(before), Some(after)) => {
                listing(before) != listing(after) || before.name != after.name || keys(before) != keys(after)
            }
            _ => true,
        });
        self.outline_revision += u64::from(rearranged);
        self.selector.follow_in_scope(&mut self.document, &changes);
        self.selector.follow_in_selection(&mut self.document, &changes);
        self.publish([Event::Changed(changes, origin)]);
        true
    }
}

/// What the user has chosen, and is doing.
impl Context {
    pub fn preferences(&self) -> &Preferences {
        &self.preferences
    }

    pub(crate) fn keep_preferences(&mut self, preferences: Preferences) {
        self.preferences = preferences.within_limits();
    }

    /// Metres to a step of the grid, which is a round number of the level's units.
    pub fn grid(&self) -> f64 {
        self.level().world().grid_step(self.preferences.grid)
    }

    /// A usual length, or in other units the nearest round number of those.
    pub(crate) fn in_round_units(&self, metres: f64) -> f64 {
        let world = self.level().world();
        let step = world.grid_step(if metres < 0.25 { 1.0 / 32.0 } else { 0.25 });
        if self.lengths().scale == 1.0 {
            metres
        } else {
            blockyard_level::round_length((metres / step).round().max(1.0) * step)
        }
    }

    pub fn lengths(&self) -> Notation {
        self.level().world().notation(Unit::Metres)
    }

    pub fn change_preferences(&mut self, change: impl FnOnce(&mut Preferences)) {
        let mut preferences = self.preferences.clone();
        change(&mut preferences);
        self.keep_preferences(preferences);
    }

    pub fn set_system_is_light(&mut self, is_light: bool) {
        self.system_is_light = is_light;
    }

    pub fn is_light_theme(&self) -> bool {
        self.preferences.is_light.unwrap_or(self.system_is_light)
    }

    pub fn elevation(&self) -> Elevation {
        self.elevation
    }

    /// The height that things are drawn at, while the view is a plan.
    pub fn plan_elevation(&self) -> Option<f64> {
        (self.view.flat_axis() == Some(1)).then_some(self.elevation.height)
    }

    pub fn pivot(&self) -> Option<DVec3> {
        self.pivot
    }

    pub fn slice_height(&self) -> Option<f64> {
        self.slice.map(|point| point.y)
    }

    /// Of the present view.
    pub fn slice(&self) -> Option<Slice> {
        self.slice_in(&self.view)
    }

    /// A front or side view slices by depth, and any other by height.
    pub(crate) fn slice_in(&self, view: &View) -> Option<Slice> {
        let side = if matches!(view.flat_axis(), Some(0 | 2)) { Side::toward(-view.forward()) } else { Side::PosY };
        Some(Slice { side, place: self.slice.filter(|_| !self.is_playing())?[side.axis()] })
    }

    /// Whether the slice leaves a point in view.
    pub(crate) fn keeps(&self, point: DVec3) -> bool {
        self.slice().is_none_or(|slice| slice.keeps(point))
    }

    pub fn view(&self) -> &View {
        &self.view
    }

    /// The camera stops at the edge of where it can be.
    pub(crate) fn set_viewpoint(&mut self, viewpoint: Viewpoint) {
        if viewpoint.is_usable() {
            self.view = View::new(viewpoint, self.view.size());
        }
    }

    /// False from [`crate::Input::Left`] until the pointer next moves in the viewport.
    pub fn has_pointer(&self) -> bool {
        self.pointer.at.is_some()
    }

    pub(crate) fn pointer_or_centre(&self) -> DVec2 {
        self.pointer.at.or(self.pointer.menu_at).unwrap_or(self.view.size() / 2.0)
    }

    /// Where in the viewport an action puts what it makes.
    pub(crate) fn aim(&self) -> DVec2 {
        self.pointer.aim.unwrap_or(self.view.size() / 2.0)
    }

    /// The name of the one in hand.
    pub fn tool(&self) -> &'static str {
        self.tool.name
    }

    /// The open gesture's label.
    pub fn gesture(&self) -> Option<&str> {
        self.gesture.as_ref().map(|gesture| &*gesture.label)
    }

    /// Whether a field that is not being dragged has the open gesture.
    pub fn is_typing(&self) -> bool {
        self.gesture.as_ref().is_some_and(|gesture| gesture.is_typing)
    }

    pub(crate) fn require_gesture_ended(&self) -> Outcome {
        self.gesture().map_or(Ok(()), |gesture| refuse!("Finish {gesture} first, or press Escape to cancel it."))
    }

    pub fn is_playing(&self) -> bool {
        self.play != PlayState::Stopped
    }

    pub fn is_paused(&self) -> bool {
        self.play == PlayState::Paused
    }

    pub(crate) fn require_not_playing(&self) -> Outcome {
        if self.is_playing() {
            refuse!("Nothing can be changed in Play. Stop first.");
        }
        Ok(())
    }

    pub fn is_read_only(&self) -> bool {
        self.is_playing() || self.access() != Access::Editing
    }

    /// It lapses when the level or the selection changes.
    pub fn question(&self) -> Option<&Question> {
        self.question
            .as_ref()
            .filter(|it| it.asked_at == (self.level().revision(), self.selection_revision()) && !self.is_playing())
    }

    /// What a tool or a command has kept since the level was opened.
    pub(crate) fn note<T: Any>(&self) -> Option<&T> {
        self.notes.get(&TypeId::of::<T>())?.downcast_ref()
    }

    pub(crate) fn set_note<T: Any>(&mut self, note: T) {
        self.notes.insert(TypeId::of::<T>(), Box::new(note));
    }
}
