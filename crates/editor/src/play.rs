//! Play. While it runs, the level, the history and the editor's own camera are not touched at all.

use std::rc::Rc;

use blockyard_geometry::{Ray, View};
use blockyard_level::{Camera, EntityId, IdSet, Outcome, Scenario, Viewpoint, refuse, round_lengths};
use blockyard_play::{Controls, Runtime, Start, clear_distance};
use glam::{DVec2, DVec3};

use crate::context::PlayState;
use crate::input::CLICK_RADIUS;
use crate::selection::state::Scope;
use crate::tape::Tape;
use crate::viewport::camera::point_under;
use crate::viewport::trail_marks::LastRun;
use crate::viewport::views::arrange_views;
use crate::{Button, Context, Input, Key, Repaint, Request, Selection};

const RADIANS_PER_PIXEL: f64 = 0.0025;
/// Metres.
const SHORTEST_TRAIL: f64 = 3.0;

/// By their place on the keyboard.
const KEYS: [(Key, DVec2); 11] = [
    (Key::Char('W'), DVec2::Y),
    (Key::Char('S'), DVec2::NEG_Y),
    (Key::Char('A'), DVec2::NEG_X),
    (Key::Char('D'), DVec2::X),
    (Key::Up, DVec2::Y),
    (Key::Down, DVec2::NEG_Y),
    (Key::Left, DVec2::NEG_X),
    (Key::Right, DVec2::X),
    (Key::Space, DVec2::ZERO),
    (Key::Char('C'), DVec2::ZERO),
    (Key::Char('E'), DVec2::ZERO),
];

#[derive(Default)]
pub(crate) struct Play {
    walk: Option<Box<Walk>>,
    /// The run that has just been stopped.
    pub(crate) ended: Option<Box<EndedRun>>,
}

pub(crate) struct EndedRun {
    pub(crate) runtime: Runtime,
    pub(crate) origin: (Scenario, DVec3),
}

struct Walk {
    runtime: Runtime,
    field_of_view: f64,
    held: Vec<Key>,
    stick: DVec2,
    /// Where a drag that looks around has got to.
    dragged_to: Option<DVec2>,
    /// Where a press went down that is still a click.
    pressed_at: Option<DVec2>,
    /// What has looked other than the level has it.
    changed: IdSet,
    faults_told: usize,
    /// How a scenario would start as this did, and where the feet were.
    origin: (Scenario, DVec3),
    /// It plays in place of the user.
    tape: Option<Tape>,
    /// What Stop brings back: the selection, whether World Settings was selected, and the open groups.
    before: (Rc<Selection>, bool, Scope),
}

impl Walk {
    /// Passes on what the latest steps have changed, and what has gone wrong in them.
    fn report(&mut self, cx: &mut Context) {
        let changed = self.runtime.take_changed();
        self.changed.extend(&changed);
        cx.document.repaint.add(changed);
        let faults = self.runtime.faults();
        match &faults[std::mem::replace(&mut self.faults_told, faults.len())..] {
            [] => {}
            [only] => cx.complain(only),
            [first, rest @ ..] => cx.complain(format!("{first} And {} more.", rest.len())),
        }
    }

    fn view(&self, size: DVec2) -> View {
        let lens = self.runtime.camera().and_then(|id| self.runtime.components(id).camera);
        View::new(self.runtime.shown_viewpoint(), size)
            .with_field_of_view(lens.map_or(self.field_of_view, |it| it.field_of_view))
    }

    fn tap(&mut self, at: Option<DVec2>, size: DVec2) {
        self.runtime.click(at.map(|at| self.view(size).ray(at)));
    }

    fn send_controls(&mut self, run: bool) {
        let held = KEYS.iter().filter(|(key, _)| self.held.contains(key));
        let heading = held.map(|(_, heading)| *heading).sum::<DVec2>().clamp(-DVec2::ONE, DVec2::ONE) + self.stick;
        let [jump, crouch, uses] = [Key::Space, Key::Char('C'), Key::Char('E')].map(|key| self.held.contains(&key));
        self.runtime.set_controls(Controls { heading, run, jump, crouch, uses });
    }
}

impl Play {
    pub(crate) fn runtime(&self) -> Option<&Runtime> {
        self.walk.as_ref().map(|walk| &walk.runtime)
    }

    pub(crate) fn view(&self, size: DVec2) -> Option<View> {
        self.walk.as_ref().map(|walk| walk.view(size))
    }

    pub(crate) fn hints(cx: &Context) -> Option<Vec<(&'static str, &'static str)>> {
        Some(match cx.play {
            PlayState::Stopped => return None,
            PlayState::Paused => vec![("Click", "resume"), ("Esc", "stop")],
            PlayState::Running => {
                let logic =
                    [("E", "use"), ("Click", "defeat an enemy")].into_iter().filter(|_| cx.scene().logic().len() > 0);
                let moves =
                    [("W A S D", "walk"), ("Shift", "run"), ("Space", "jump"), ("C", "crouch"), ("Mouse", "look")];
                moves.into_iter().chain(logic).chain([("Esc", "pause")]).collect()
            }
        })
    }

    /// From a Player Start in the selection or else the first, or the startup camera, or the editor's view.
    pub(crate) fn start(&mut self, cx: &mut Context) -> Outcome {
        let (level, scene) = (cx.level(), cx.scene());
        let is_start = |id: &_| level.get(*id).is_some_and(|entity| entity.components().player_start.is_some());
        let starts: Vec<_> = scene.fixtures_where(|_| true).into_iter().map(|(id, _)| id).filter(is_start).collect();
        let selected = starts.iter().copied().find(|id| cx.selection().covers(level, *id));
        let seen_from = |id| Viewpoint::from_pose(level.world_pose(id), 1.0);
        let camera = level.world().startup_camera.and_then(|id| Some((id, level.get(id)?.components().camera?)));
        match (cx.selection().primary().filter(is_start).or(selected).or(starts.first().copied()), camera) {
            (Some(id), _) => {
                self.start_from(cx, Start::Feet(Viewpoint { pitch: 0.0, ..seen_from(id) }), Camera::default())?;
                self.walk.iter_mut().for_each(|walk| walk.origin.0 = Scenario { start: Some(id), feet: None });
                cx.ask(Request::LockPointer)
            }
            (None, Some((id, camera))) => {
                self.start_from(cx, Start::Eyes(seen_from(id)), camera).and_then(|()| cx.ask(Request::LockPointer))
            }
            (None, None) => self.start_here(cx),
        }
    }

    /// An orthographic view has no eye to speak of, so there the player stands on what is in its middle.
    pub(crate) fn start_here(&mut self, cx: &mut Context) -> Outcome {
        let start = match cx.view.viewpoint() {
            flat if flat.orthographic => {
                Start::Feet(Viewpoint { eye: point_under(cx, cx.view.size() / 2.0), pitch: 0.0, ..flat })
            }
            viewpoint => Start::Eyes(viewpoint),
        };
        self.start_from(cx, start, Camera::default())?;
        cx.ask(Request::LockPointer)
    }

    /// Starts Play if it must. The whole run is kept, from its start.
    pub(crate) fn record(&mut self, cx: &mut Context) -> Outcome {
        if self.walk.as_ref().is_some_and(|walk| walk.tape.is_some()) {
            refuse!("A run that is being watched is recorded already.");
        }
        if self.walk.is_none() {
            self.start(cx)?;
        }
        cx.is_recording ^= true;
        cx.say(if cx.is_recording { "Recording" } else { "Not recording" });
        Ok(())
    }

    pub(crate) fn watch(&mut self, cx: &mut Context, start: Start, tape: Tape) -> Outcome {
        self.start_from(cx, start, Camera::default())?;
        if let Some(walk) = &mut self.walk {
            walk.tape = Some(tape);
        }
        cx.say("Watching");
        Ok(())
    }

    pub(crate) fn watched_row(&self) -> Option<EntityId> {
        self.walk.as_ref()?.tape.as_ref()?.row
    }

    fn start_from(&mut self, cx: &mut Context, start: Start, Camera { field_of_view }: Camera) -> Outcome {
        cx.document.require_cutting_ended()?;
        (cx.pointer.marquee_key, cx.pointer.corner_key, cx.play) = (false, false, PlayState::Running);
        let runtime = Runtime::new(cx.level(), cx.scene(), start);
        match runtime.has_floor() {
            true => cx.say("Playing"),
            false => {
                cx.complain("There is no floor under the player. Press P to stop, then draw one or add a Player Start.")
            }
        }
        let origin = (Scenario { start: None, feet: Some(round_lengths(runtime.feet())) }, runtime.feet());
        let before = (cx.selection().clone(), cx.selector.is_world_selected, cx.selector.scope.clone());
        self.walk = Some(Box::new(Walk {
            runtime,
            field_of_view,
            held: Vec::new(),
            stick: DVec2::ZERO,
            dragged_to: None,
            pressed_at: None,
            changed: IdSet::default(),
            faults_told: 0,
            origin,
            tape: None,
            before,
        }));
        self.walk.iter_mut().for_each(|walk| walk.report(cx));
        repaint_what_is_hidden(cx);
        Ok(())
    }

    pub(crate) fn stop(&mut self, cx: &mut Context) -> Outcome {
        if let Some(walk) = self.walk.take() {
            cx.document.repaint.add(walk.changed);
            let (selection, is_world_selected, scope) = walk.before;
            cx.selector.force_selection(&mut cx.document, Selection::clone(&selection));
            cx.selector.set_scope(&mut cx.document, scope);
            (cx.selector.is_world_selected, cx.play) = (is_world_selected, PlayState::Stopped);
            repaint_what_is_hidden(cx);
            cx.say("Stopped");
            // A look around leaves no trail.
            cx.set_note(LastRun((walk.runtime.walked() > SHORTEST_TRAIL).then(|| walk.runtime.trail().clone())));
            self.ended = Some(Box::new(EndedRun { runtime: walk.runtime, origin: walk.origin }));
        }
        Ok(())
    }

    pub(crate) fn stop_here(&mut self, cx: &mut Context) -> Outcome {
        self.runtime()
            .into_iter()
            .for_each(|runtime| cx.set_viewpoint(Viewpoint { distance: 5.0, ..runtime.shown_viewpoint() }));
        self.stop(cx)
    }

    /// Ends it for a level that is being closed.
    pub(crate) fn abandon(&mut self, cx: &mut Context) {
        (self.walk, cx.play) = (None, PlayState::Stopped);
    }

    pub(crate) fn set_paused(&mut self, cx: &mut Context, paused: bool) -> Outcome {
        let Some(walk) = &mut self.walk else { return Ok(()) };
        (cx.play, walk.stick, walk.dragged_to) =
            (if paused { PlayState::Paused } else { PlayState::Running }, DVec2::ZERO, None);
        walk.held.clear();
        walk.send_controls(false);
        cx.say(if paused { "Paused" } else { "Playing" });
        if paused || walk.tape.is_some() { Ok(()) } else { cx.ask(Request::LockPointer) }
    }

    /// Whether time passing would change more than the clock.
    pub(crate) fn is_walking(&self, cx: &Context) -> bool {
        self.walk.as_ref().is_some_and(|walk| !cx.is_paused() && (walk.tape.is_some() || !walk.runtime.is_at_rest()))
    }

    pub(crate) fn advance(&mut self, cx: &mut Context, seconds: f64) {
        if let Some(walk) = self.walk.as_mut().filter(|_| !cx.is_paused()) {
            let has_ended = walk.tape.as_mut().is_some_and(|tape| !tape.advance(&mut walk.runtime, seconds));
            if walk.tape.is_none() {
                walk.runtime.advance(seconds);
            }
            walk.report(cx);
            // The user may then play on from there.
            if let Some(Tape { ending: (text, has_failed), .. }) = walk.tape.take_if(|_| has_ended) {
                _ = self.set_paused(cx, true);
                if has_failed { cx.complain(text) } else { cx.announce(text) }
            }
        }
    }

    /// Works on the copy from outside.
    pub(crate) fn with_runtime(&mut self, cx: &mut Context, work: impl FnOnce(&mut Runtime)) -> Outcome {
        let Some(walk) = &mut self.walk else { refuse!("Play is not running.") };
        work(&mut walk.runtime);
        walk.report(cx);
        Ok(())
    }

    /// Gives back a key that may be a shortcut.
    pub(crate) fn handle(&mut self, cx: &mut Context, input: Input) -> Outcome<Option<Key>> {
        let Some(walk) = &mut self.walk else { return Ok(None) };
        match input {
            Input::Modifiers(held) => cx.pointer.modifiers = held,
            Input::Resized(size) => {
                cx.views.size = size;
                arrange_views(cx);
            }
            Input::FocusLost | Input::LockLost => {
                cx.pointer = Default::default();
                return self.set_paused(cx, true).map(|()| None);
            }
            Input::KeyDown { key: Key::Escape, repeat: false, .. } => {
                return if cx.is_paused() { self.stop(cx) } else { self.set_paused(cx, true) }.map(|()| None);
            }
            Input::KeyDown { key, repeat: false, .. } if walk.tape.is_some() => return Ok(Some(key)),
            Input::Pressed(..) if walk.tape.is_some() => return self.set_paused(cx, !cx.is_paused()).map(|()| None),
            _ if walk.tape.is_some() => {}
            Input::KeyDown { position, .. }
                if !cx.pointer.modifiers.ctrl && KEYS.iter().any(|(key, _)| *key == position) =>
            {
                walk.held.extend((!cx.is_paused() && !walk.held.contains(&position)).then_some(position));
            }
            Input::KeyDown { key, repeat: false, .. } => return Ok(Some(key)),
            Input::KeyUp { position, .. } => walk.held.retain(|key| *key != position),
            Input::Pressed(button, at) => {
                walk.pressed_at = Some(at).filter(|_| button == Button::Left && !cx.is_paused());
                let outcome = if cx.is_paused() { self.set_paused(cx, false) } else { cx.ask(Request::LockPointer) };
                self.walk.iter_mut().for_each(|walk| walk.dragged_to = Some(at));
                return outcome.map(|()| None);
            }
            Input::Released(_) => {
                walk.dragged_to = None;
                walk.pressed_at.take().into_iter().for_each(|at| walk.tap(Some(at), cx.views.size));
            }
            _ if cx.is_paused() => {}
            Input::Tapped(_) | Input::Moved(_) | Input::Looked(_) if walk.runtime.camera().is_some() => {}
            Input::Tapped(at) => walk.tap(at, cx.views.size),
            Input::Moved(to) => {
                walk.pressed_at.take_if(|at| at.distance(to) > CLICK_RADIUS);
                let from = walk.dragged_to.as_mut().map(|at| std::mem::replace(at, to));
                walk.runtime.turn((to - from.unwrap_or(to)) * RADIANS_PER_PIXEL * 2.0);
            }
            Input::Looked(pixels) => walk.runtime.turn(pixels * RADIANS_PER_PIXEL),
            Input::Stick(heading) => walk.stick = heading,
            _ => {}
        }
        walk.send_controls(cx.pointer.modifiers.shift);
        Ok(None)
    }
}

/// Where an entity now is, if the player can see that place.
pub(crate) fn seen_in_play(cx: &Context, runtime: &Runtime, id: EntityId, authored: DVec3) -> Option<DVec3> {
    let point = runtime.drawn(id)?.0.map_or(authored, |pose| pose.translation);
    (is_seen_in_play(runtime, point, |part| cx.level().is_within(part, id)) && runtime.is_enabled(id)).then_some(point)
}

pub(crate) fn is_seen_in_play(runtime: &Runtime, point: DVec3, is_spared: impl Fn(EntityId) -> bool) -> bool {
    let origin = runtime.shown_viewpoint().eye;
    let (direction, distance) = (point - origin).normalize_and_length();
    clear_distance(runtime.scene(), Ray { origin, direction }, distance, is_spared) > distance - 0.05
}

/// Hiding and Isolate are for the editor alone.
fn repaint_what_is_hidden(cx: &mut Context) {
    if cx.selector.is_narrowed() {
        cx.document.repaint = Repaint::Everything;
    }
    let hidden: Vec<_> = cx.scene().bodies().filter(|(_, body)| body.hidden).map(|(id, _)| id).collect();
    cx.document.repaint.add(hidden);
}
