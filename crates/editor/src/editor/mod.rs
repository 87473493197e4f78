//! Routes input and actions to the tool in hand, the open gesture, the camera and Play.

pub(crate) mod appearance;
mod diagrams;
pub(crate) mod feedback;
mod keyboard;
mod playing;
mod pointer;
mod timeline;
mod together;

use std::any::Any;
use std::ops::{Deref, DerefMut};

use blockyard_geometry::{Hit, Shading, View};
use blockyard_level::{EntityId, Level, Outcome, Viewpoint};
use glam::DVec2;

use crate::commands::play::keep_ended_run;
use crate::commands::view::show_first_view;
use crate::context::ToolId;
use crate::document::Incoming;
use crate::interaction::action::{DuringGesture, Effect};
use crate::interaction::intent::Intent;
use crate::interaction::open_gesture::OpenGesture;
use crate::play::Play;

use crate::viewport::navigation::Navigation;
use crate::viewport::views::{Pane, arrange_views, panes};
use crate::{
    Access, Context, Document, Gesture, History, Input, Key, Preferences, Prompt, Repaint, Selection, Source, actions,
};

/// One open level and everything that a person is doing with it. It reads as its [`Context`], which commands take.
#[derive(Default)]
pub struct Editor {
    cx: Context,
    gesture: OpenGesture,
    /// It goes on beside an open gesture.
    navigation: Navigation,
    /// It is kept apart from gestures, so that nothing which ends one can end it.
    play: Play,
    press: Option<Press>,
    /// What the latest press picked, if it was a click with no modifier.
    plain_click: Option<Hit>,
}

/// A press that is not yet known to be a click or a drag.
struct Press {
    at: DVec2,
    intent: Intent,
    /// A change to the level since then makes its intent stale.
    commits: u64,
}

impl Deref for Editor {
    type Target = Context;

    fn deref(&self) -> &Context {
        &self.cx
    }
}

impl DerefMut for Editor {
    fn deref_mut(&mut self) -> &mut Context {
        &mut self.cx
    }
}

impl Editor {
    /// Replaces the open level. Without a viewpoint, it is seen from its startup camera, or else whole.
    pub fn open(&mut self, level: impl Into<Document>, viewpoint: Option<Viewpoint>) {
        self.play.abandon(&mut self.cx);
        self.cancel_gesture();
        self.cx.open(level.into());
        show_first_view(&mut self.cx, viewpoint);
    }

    /// Opening a level sets it back to [`Access::Editing`]. The history does not outlast a change of it.
    pub fn set_access(&mut self, access: Access) {
        if access != self.access() {
            self.cancel_gesture();
            let Context { document, selector, tool, question, .. } = &mut self.cx;
            (document.access, document.history, *tool, *question) = (access, History::default(), ToolId::SELECT, None);
            selector.lift_storeys_above_selection(document);
            document.repaint = Repaint::Everything;
            arrange_views(&mut self.cx);
        }
    }

    pub fn set_preferences(&mut self, preferences: Preferences) {
        self.cx.keep_preferences(preferences);
        arrange_views(&mut self.cx);
    }

    /// Shows what another tab has made of the level. The camera and the selection stay, and the history goes.
    pub fn catch_up(&mut self, latest: &Level) -> Outcome {
        self.require_not_playing()?;
        self.cancel_gesture();
        self.cx.admit(Incoming::OtherTab(latest));
        Ok(())
    }

    pub fn handle(&mut self, input: Input) {
        let outcome = if self.is_playing() { self.handle_in_play(input) } else { self.try_handle(input) };
        let outcome = outcome.and_then(|()| keep_ended_run(&mut self.play, &mut self.cx));
        self.report(outcome);
        self.follow_playhead();
    }

    /// Runs an action from the table.
    pub fn run(&mut self, id: &str) -> Outcome {
        let action = actions::find(id)?;
        action.availability(self)?;
        // What a press in a panel is on may not outlast the action.
        if action.during_gesture != DuringGesture::Allowed {
            self.forget_presses_in_panels();
        }
        match (action.during_gesture, self.gesture().map(String::from)) {
            _ if self.is_playing() => {}
            (DuringGesture::Refused, _) => self.require_gesture_ended().map(|()| self.press = None)?,
            (DuringGesture::EndsIt, _) => self.leave_gesture(),
            (DuringGesture::CancelsItInstead, Some(gesture)) => {
                self.cancel_gesture();
                self.say(format!("Cancelled {gesture}"));
                return Ok(());
            }
            (DuringGesture::Allowed | DuringGesture::CancelsItInstead, _) => {}
        }
        match action.effect {
            Effect::Command(run) => run(&mut self.cx)?,
            Effect::Tool(tool) => tool.take_up(&mut self.cx)?,
            Effect::Gesture(start) => start(&self.cx).map(|gesture| self.gesture.begin(&mut self.cx, gesture))?,
            Effect::Play(run) => run(&mut self.play, &mut self.cx)
                .map(|()| self.navigation.stop())
                .and_then(|()| keep_ended_run(&mut self.play, &mut self.cx))?,
            Effect::Window => self.prompt(Prompt::Action(action.id))?,
        }
        self.update_gesture();
        self.follow_playhead();
        Ok(())
    }

    /// Runs an action so that what it makes goes where the context menu was opened.
    pub fn run_at_menu(&mut self, id: &str) -> Outcome {
        self.cx.pointer.aim = self.pointer.menu_at;
        let outcome = self.run(id);
        self.cx.pointer.aim = None;
        outcome
    }

    /// Replaces the selection with whole objects. The last is primary.
    pub fn select(&mut self, ids: &[EntityId]) -> Outcome {
        ids.iter().try_for_each(|id| self.level().require(*id).map(drop))?;
        self.select_from_outside(Selection::of(ids.iter().copied()))
    }

    /// A change that does not come from the viewport, and so ends what is going on there.
    pub(crate) fn select_from_outside(&mut self, wanted: Selection) -> Outcome {
        if wanted == **self.selection() && !self.selector.is_world_selected {
            return self.propose_selection(wanted);
        }
        self.leave_gesture();
        // Something that only the cancelled preview held is gone now.
        let wanted = wanted.filtered(|id| self.level().contains(id));
        self.propose_selection(wanted)
    }

    /// Opens a gesture from a panel. A field that is open is committed first.
    pub fn begin<G: Gesture>(&mut self, start: impl FnOnce(&Context) -> Outcome<G>) -> Outcome {
        self.interrupt_diagram();
        self.interrupt_timeline();
        let field = self.finish_field();
        self.report(field);
        self.require_may_edit()?;
        let gesture = Box::new(start(&self.cx)?);
        self.press = None;
        self.gesture.begin(&mut self.cx, gesture);
        Ok(())
    }

    /// The open gesture, if it is of this kind.
    pub fn gesture_as<G: Gesture>(&self) -> Option<&G> {
        (self.gesture.get()? as &dyn Any).downcast_ref()
    }

    /// Does nothing unless a gesture of this kind is open.
    pub fn with_gesture<G: Gesture>(&mut self, work: impl FnOnce(&mut G, &mut Context)) {
        if let Some(gesture) = self.gesture.get_mut().and_then(|gesture| (gesture as &mut dyn Any).downcast_mut()) {
            work(gesture, &mut self.cx);
        }
    }

    /// Whether something is being dragged in from a panel.
    pub fn is_dragging_in(&self) -> bool {
        self.gesture.get().is_some_and(|gesture| gesture.source() == Source::Panel)
    }

    pub fn finish_gesture(&mut self) -> Outcome {
        self.press = self.press.take().filter(|_| self.cx.gesture().is_none());
        self.gesture.finish(&mut self.cx)
    }

    /// As Enter would.
    pub fn confirm_gesture(&mut self) -> Outcome {
        self.gesture.offer_key(&mut self.cx, Key::Enter, false).map(drop)
    }

    /// Commits the open field, if there is one.
    pub fn finish_field(&mut self) -> Outcome {
        if self.gesture.is_field() { self.finish_gesture() } else { Ok(()) }
    }

    /// Puts back the level as it was before the gesture. A release that follows finds nothing to do.
    pub fn cancel_gesture(&mut self) {
        self.press = None;
        self.forget_presses_in_panels();
        self.gesture.cancel(&mut self.cx);
    }

    /// Makes way for a command that changes the selection. Only a field keeps what was typed into it.
    pub fn leave_gesture(&mut self) {
        self.press = None;
        self.forget_presses_in_panels();
        self.gesture.leave(&mut self.cx);
    }

    fn forget_presses_in_panels(&mut self) {
        (self.cx.board.press, self.cx.timeline.press) = (None, None);
    }

    /// Previews the gesture again for the pointer, the keys and the camera as they are now.
    fn update_gesture(&mut self) {
        let at = self.free_pointer();
        self.gesture.get_mut().into_iter().for_each(|gesture| gesture.update(&mut self.cx, at));
    }

    /// Where the pointer is, unless it is moving the camera.
    fn free_pointer(&self) -> Option<DVec2> {
        self.pointer.at.filter(|_| self.navigation.drag.is_none())
    }

    /// Whether the host should keep calling [`Self::advance`].
    pub fn is_moving(&self) -> bool {
        self.navigation.is_flying(self) || self.play.is_walking(self) || self.timeline.is_running
    }

    /// Lets `seconds` pass.
    pub fn advance(&mut self, seconds: f64) {
        self.follow_room();
        self.keep_following();
        let outcome = self.grant_wish();
        self.report(outcome);
        self.play.advance(&mut self.cx, seconds);
        self.run_playhead(seconds);
        if self.navigation.is_flying(self) {
            self.navigation.fly(&mut self.cx, seconds);
            self.update_gesture();
        }
    }

    fn taken_view(&self) -> Option<View> {
        self.play.view(self.views.size).or_else(|| self.timeline.view(self.level(), self.views.size))
    }

    /// Whether the viewport shows the game's picture, in Play or through a sequence's camera.
    pub fn is_as_played(&self) -> bool {
        self.taken_view().is_some()
    }

    /// The player's view in Play, and otherwise the editor's present one.
    pub fn shown_view(&self) -> View {
        self.taken_view().unwrap_or(self.view)
    }

    /// Where that is in the viewport.
    pub fn view_corner(&self) -> DVec2 {
        self.views.corner(if self.is_as_played() { 0 } else { self.views.present })
    }

    /// All that the viewport shows.
    pub fn panes(&self) -> Vec<Pane> {
        match self.taken_view() {
            Some(view) => vec![Pane { corner: DVec2::ZERO, view, shading: Shading::Solid, slice: None }],
            None => panes(self).collect(),
        }
    }

    /// The place among those of the one that was last used.
    pub fn used_pane(&self) -> usize {
        if self.is_as_played() { 0 } else { self.views.used }
    }

    /// Of the first view, which is the one that is kept between visits.
    pub fn first_viewpoint(&self) -> Viewpoint {
        panes(self).next().map_or(self.view, |pane| pane.view).viewpoint()
    }
}
