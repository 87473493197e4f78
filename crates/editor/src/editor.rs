use std::rc::Rc;

use blockyard_geometry::{Scene, View};
use blockyard_level::{ChangeSet, EntityId, Level, Outcome, ShapeKind, Transaction, Viewpoint, refuse};
use glam::{DVec2, DVec3};

use crate::commands::delete::Question;
use crate::commands::duplicate::Duplication;
use crate::document::Document;
use crate::gesture::Activity;
use crate::inspect::SelectionCache;
use crate::navigation::Navigation;
use crate::playing::Play;
use crate::pointer::Pointer;
use crate::scope::Scope;
use crate::selecting::SelectionGuard;
use crate::{Event, History, Message, OpeningKind, Preferences, Request, Selection};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tool {
    #[default]
    Select,
    Move,
    Rotate,
    Scale,
    Draw(ShapeKind),
    Pierce(OpeningKind),
    Sculpt,
    Ruler,
}

impl Tool {
    /// The name that scripts see.
    pub fn id(self) -> &'static str {
        match self {
            Self::Select => "select",
            Self::Move => "move",
            Self::Rotate => "rotate",
            Self::Scale => "scale",
            Self::Draw(ShapeKind::Block) => "draw",
            Self::Draw(kind) => kind.key(),
            Self::Pierce(OpeningKind::Door) => "door",
            Self::Pierce(OpeningKind::Window) => "window",
            Self::Sculpt => "sculpt",
            Self::Ruler => "ruler",
        }
    }
}

/// One open level and everything that a person is doing with it.
pub struct Editor {
    pub(crate) document: Document,
    pub(crate) history: History,
    pub(crate) selection: Rc<Selection>,
    /// As it was when the renderer last asked what to repaint.
    pub(crate) painted_selection: Rc<Selection>,
    pub(crate) selection_revision: u64,
    pub(crate) selection_guard: Option<SelectionGuard>,
    pub(crate) selection_cache: SelectionCache,
    pub(crate) scope: Scope,
    pub(crate) activity: Activity,
    /// Play is kept beside the activity, so that nothing which ends a gesture can end it.
    pub(crate) play: Option<Box<Play>>,
    pub(crate) question: Option<Question>,
    /// The World Settings row is selected, which it can be only alone.
    pub(crate) is_world_selected: bool,
    pub(crate) tool: Tool,
    /// The ends of the ruler.
    pub(crate) measured: Option<[DVec3; 2]>,
    pub(crate) view: View,
    pub(crate) navigation: Navigation,
    pub(crate) pointer: Pointer,
    pub(crate) preferences: Preferences,
    pub(crate) duplications: Vec<Duplication>,
    pub(crate) events: Vec<Event>,
    message: Message,
    levels_opened: u64,
    outline_revision: u64,
}

impl Default for Editor {
    fn default() -> Self {
        Self {
            document: Document::new(Level::default()),
            history: History::default(),
            selection: Rc::default(),
            painted_selection: Rc::default(),
            selection_revision: 0,
            selection_guard: None,
            selection_cache: SelectionCache::default(),
            scope: Scope::default(),
            activity: Activity::Idle,
            play: None,
            question: None,
            is_world_selected: false,
            tool: Tool::Select,
            measured: None,
            view: View::new(Viewpoint::default(), DVec2::new(800.0, 600.0)),
            navigation: Navigation::default(),
            pointer: Pointer::default(),
            preferences: Preferences::default(),
            duplications: Vec::new(),
            events: Vec::new(),
            message: Message::default(),
            levels_opened: 0,
            outline_revision: 0,
        }
    }
}

impl Editor {
    /// Replaces the open level. Without a viewpoint, the camera frames all of it.
    pub fn open(&mut self, level: Level, viewpoint: Option<Viewpoint>) {
        (self.play, self.question, self.is_world_selected) = (None, None, false);
        self.cancel_gesture();
        self.force_selection(Selection::default());
        self.document = Document::new(level);
        (self.history, self.scope, self.selection_cache) = Default::default();
        self.duplications.clear();
        self.measured = None;
        self.levels_opened += 1;
        self.set_viewpoint(viewpoint.unwrap_or_default());
        if viewpoint.is_none() {
            self.frame_all();
        }
    }

    /// The level with the open gesture's preview.
    pub fn level(&self) -> &Level {
        self.document.level()
    }

    pub fn scene(&self) -> &Scene {
        self.document.scene()
    }

    pub fn history(&self) -> &History {
        &self.history
    }

    pub fn tool(&self) -> Tool {
        self.tool
    }

    pub(crate) fn set_tool(&mut self, tool: Tool) {
        (self.tool, self.measured) = (tool, None);
    }

    pub fn view(&self) -> &View {
        &self.view
    }

    pub fn preferences(&self) -> &Preferences {
        &self.preferences
    }

    pub fn set_preferences(&mut self, preferences: Preferences) {
        self.preferences = preferences.within_limits();
    }

    /// Changes when another level is opened, so that whatever is kept by id can be dropped.
    pub fn levels_opened(&self) -> u64 {
        self.levels_opened
    }

    /// Advances when a committed change adds, removes, renames or rearranges entities.
    pub(crate) fn outline_revision(&self) -> u64 {
        self.outline_revision
    }

    pub fn take_events(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.events)
    }

    pub(crate) fn ask(&mut self, request: Request) -> Outcome {
        self.events.push(Event::Asked(request));
        Ok(())
    }

    pub fn message(&self) -> &Message {
        &self.message
    }

    pub fn say(&mut self, text: impl Into<String>) {
        self.message = Message { text: text.into(), is_refusal: false, serial: self.message.serial + 1 };
    }

    pub fn complain(&mut self, reason: impl ToString) {
        self.message = Message { text: reason.to_string(), is_refusal: true, serial: self.message.serial + 1 };
    }

    /// Shows a refusal to the user, and says whether there was none.
    pub fn report<T>(&mut self, outcome: Outcome<T>) -> bool {
        outcome.map_err(|refusal| self.complain(refusal)).is_ok()
    }

    /// Runs `edit` as one undo entry.
    pub(crate) fn perform<T>(&mut self, label: &str, edit: impl FnOnce(&mut Transaction) -> Outcome<T>) -> Outcome<T> {
        self.require_no_gesture()?;
        self.pointer.press = None;
        let value = self.document.preview(edit)?;
        self.commit(label);
        Ok(value)
    }

    /// Turns the preview into one undo entry, unless it changes nothing.
    pub(crate) fn commit(&mut self, label: &str) {
        let changes = self.document.commit();
        self.record(label, changes);
    }

    pub(crate) fn record(&mut self, label: &str, changes: ChangeSet) {
        if !changes.is_empty() {
            let changes = Rc::new(changes);
            self.history.push(label.into(), changes.clone(), self.preferences.history_limit);
            self.say(label);
            self.follow(&changes);
            self.events.push(Event::Changed(changes));
        }
    }

    pub(crate) fn undo(&mut self) -> Outcome {
        if let Some(gesture) = self.gesture() {
            self.cancel_gesture();
            self.say(format!("Cancelled {gesture}"));
            return Ok(());
        }
        self.step_history_to(self.history.done().saturating_sub(1))
    }

    pub(crate) fn redo(&mut self) -> Outcome {
        self.step_history_to(self.history.done() + 1)
    }

    /// Undoes or redoes until `done` entries are in effect.
    pub fn step_history_to(&mut self, done: usize) -> Outcome {
        self.require_no_gesture()?;
        self.pointer.press = None;
        if done > self.history.labels().len() {
            refuse!("There is nothing to redo.");
        }
        while self.history.done() != done {
            let (message, changes) = if self.history.done() > done {
                (self.history.next_undo().map(|label| format!("Undid {label}")), self.history.undo())
            } else {
                (self.history.next_redo().map(|label| format!("Redid {label}")), self.history.redo())
            };
            let Some((message, changes)) = message.zip(changes) else { break };
            self.document.replay(&changes);
            self.say(message);
            self.follow(&changes);
            self.events.push(Event::Changed(changes));
        }
        Ok(())
    }

    /// Brings all that is not part of the level in line with a committed change.
    pub(crate) fn follow(&mut self, changes: &ChangeSet) {
        let listing = |entity: &blockyard_level::Entity| (entity.parent, entity.order, entity.kind());
        let rearranged = changes.entities().iter().any(|change| match (&change.before, &change.after) {
            (Some(before), Some(after)) => listing(before) != listing(after) || before.name != after.name,
            _ => true,
        });
        self.outline_revision += u64::from(rearranged);
        self.follow_in_scope(changes);
        self.follow_in_selection(changes);
    }

    /// Refuses by name unless every one of `ids` may be changed.
    pub(crate) fn require_unlocked(&self, ids: impl IntoIterator<Item = EntityId>) -> Outcome {
        ids.into_iter()
            .try_for_each(|id| self.require_not_locked([id]).and_then(|()| self.require_no_closed_parts([id])))
    }

    pub(crate) fn require_not_locked(&self, ids: impl IntoIterator<Item = EntityId>) -> Outcome {
        for id in ids {
            if let Some(locked) = self.level().lineage(id).find(|entity| entity.locked) {
                refuse!("{} is locked. Unlock it in the outliner first.", locked.label());
            }
        }
        Ok(())
    }
}
