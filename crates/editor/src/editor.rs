use std::rc::Rc;

use blockyard_geometry::{Scene, View};
use blockyard_level::{ChangeSet, Level, Outcome, Viewpoint};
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
use crate::{Event, History, Message, Preferences, Request, Selection, Tool};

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
            document: Level::default().into(),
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
    /// Replaces the open level. Without a viewpoint, it is seen from its startup camera, or else whole.
    pub fn open(&mut self, level: impl Into<Document>, viewpoint: Option<Viewpoint>) {
        (self.play, self.question, self.is_world_selected) = (None, None, false);
        self.cancel_gesture();
        self.force_selection(Selection::default());
        self.document = level.into();
        (self.history, self.scope, self.selection_cache) = Default::default();
        self.duplications.clear();
        self.measured = None;
        self.levels_opened += 1;
        let viewpoint = viewpoint.or_else(|| self.startup_viewpoint());
        self.set_viewpoint(viewpoint.unwrap_or_default());
        if viewpoint.is_none() {
            self.frame_all();
        }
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
        self.message =
            Message { text: text.into(), is_refusal: false, is_news: false, serial: self.message.serial + 1 };
    }

    /// As [`Self::say`], for what should not pass unseen.
    pub fn announce(&mut self, text: impl Into<String>) {
        self.say(text);
        self.message.is_news = true;
    }

    pub fn complain(&mut self, reason: impl ToString) {
        self.message =
            Message { text: reason.to_string(), is_refusal: true, is_news: true, serial: self.message.serial + 1 };
    }

    /// Shows a refusal to the user, and says whether there was none.
    pub fn report<T>(&mut self, outcome: Outcome<T>) -> bool {
        outcome.map_err(|refusal| self.complain(refusal)).is_ok()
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
}
