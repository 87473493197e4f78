//! Play. While it runs, the level, the history and the editor's own camera are not touched at all.

use std::rc::Rc;

use blockyard_geometry::View;
use blockyard_level::{Camera, Outcome, Viewpoint, refuse};
use blockyard_play::{Controls, Runtime, Start};
use glam::{DVec2, DVec3};

use crate::scope::Scope;
use crate::{Chord, Editor, Input, Key, Repaint, Request, Selection};

const RADIANS_PER_PIXEL: f64 = 0.0025;
/// By their place on the keyboard.
const KEYS: [(Key, DVec2); 10] = [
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
];

pub(crate) struct Play {
    runtime: Runtime,
    field_of_view: f64,
    is_paused: bool,
    held: Vec<Key>,
    stick: DVec2,
    /// Where a drag that looks around has got to.
    dragged_to: Option<DVec2>,
    /// What Stop brings back: the selection, whether World Settings was selected, and the open groups.
    before: (Rc<Selection>, bool, Scope),
}

impl Play {
    fn send_controls(&mut self, run: bool) {
        let held = KEYS.iter().filter(|(key, _)| self.held.contains(key));
        let heading = held.map(|(_, heading)| *heading).sum::<DVec2>().clamp(-DVec2::ONE, DVec2::ONE) + self.stick;
        let [jump, crouch] = [Key::Space, Key::Char('C')].map(|key| self.held.contains(&key));
        self.runtime.set_controls(Controls { heading, run, jump, crouch });
    }
}

impl Editor {
    pub fn is_playing(&self) -> bool {
        self.play.is_some()
    }

    pub fn is_paused(&self) -> bool {
        self.play.as_ref().is_some_and(|play| play.is_paused)
    }

    /// Where the player's feet are.
    pub fn player_position(&self) -> Option<DVec3> {
        self.play.as_ref().map(|play| play.runtime.feet())
    }

    /// What the viewport shows: the player's view in Play, and otherwise the editor's.
    pub fn shown_view(&self) -> View {
        let of_player =
            |play: &Play| View::new(play.runtime.viewpoint(), self.view.size()).with_field_of_view(play.field_of_view);
        self.play.as_deref().map_or(self.view, of_player)
    }

    pub(crate) fn require_not_playing(&self) -> Outcome {
        if self.is_playing() {
            refuse!("Nothing can be changed in Play. Stop first.");
        }
        Ok(())
    }

    pub(crate) fn require_playing(&self) -> Outcome {
        if !self.is_playing() {
            refuse!("Play is not running.");
        }
        Ok(())
    }

    /// From a Player Start in the selection or else the first, or the startup camera, or the editor's view.
    pub(crate) fn start_play(&mut self) -> Outcome {
        let (level, scene) = (self.level(), self.scene());
        let is_start = |id: &_| level.get(*id).is_some_and(|entity| entity.components().player_start);
        let starts: Vec<_> = scene.fixtures_where(|_| true).into_iter().map(|(id, _)| id).filter(is_start).collect();
        let selected = starts.iter().copied().find(|id| self.selection.covers(level, *id));
        let seen_from = |id| Viewpoint::from_pose(level.world_pose(id), 1.0);
        let camera = level.world().startup_camera.and_then(|id| Some((id, level.get(id)?.components().camera?)));
        match (self.selection.primary().filter(is_start).or(selected).or(starts.first().copied()), camera) {
            (Some(id), _) => self.play_from(Start::Feet(Viewpoint { pitch: 0.0, ..seen_from(id) }), Camera::default()),
            (None, Some((id, camera))) => self.play_from(Start::Eyes(seen_from(id)), camera),
            (None, None) => self.play_from_here(),
        }
    }

    /// An orthographic view has no eye to speak of, so there the player stands on what is in its middle.
    pub(crate) fn play_from_here(&mut self) -> Outcome {
        let start = match self.view.viewpoint() {
            flat if flat.orthographic => {
                Start::Feet(Viewpoint { eye: self.point_under(self.view.size() / 2.0), pitch: 0.0, ..flat })
            }
            viewpoint => Start::Eyes(viewpoint),
        };
        self.play_from(start, Camera::default())
    }

    fn play_from(&mut self, start: Start, camera: Camera) -> Outcome {
        self.require_cutting_ended()?;
        self.navigation.end_drag();
        self.navigation.release_keys();
        (self.pointer.marquee_key, self.pointer.corner_key) = (false, false);
        let runtime = Runtime::new(self.scene(), self.level().world().player, start);
        let has_floor = runtime.has_floor();
        self.play = Some(Box::new(Play {
            runtime,
            field_of_view: camera.field_of_view,
            is_paused: false,
            held: Vec::new(),
            stick: DVec2::ZERO,
            dragged_to: None,
            before: (self.selection.clone(), self.is_world_selected, self.scope.clone()),
        }));
        self.repaint_what_is_hidden();
        if has_floor {
            self.say("Playing");
        } else {
            self.complain("There is no floor under the player. Press P to stop, then draw one or add a Player Start.");
        }
        self.ask(Request::LockPointer)
    }

    pub(crate) fn stop_play(&mut self) -> Outcome {
        if let Some(play) = self.play.take() {
            let (selection, is_world_selected, scope) = play.before;
            self.force_selection(Selection::clone(&selection));
            self.set_scope(scope);
            self.is_world_selected = is_world_selected;
            self.repaint_what_is_hidden();
            self.say("Stopped");
        }
        Ok(())
    }

    pub(crate) fn set_paused(&mut self, paused: bool) -> Outcome {
        let Some(play) = &mut self.play else { return Ok(()) };
        (play.is_paused, play.stick, play.dragged_to) = (paused, DVec2::ZERO, None);
        play.held.clear();
        play.send_controls(false);
        self.say(if paused { "Paused" } else { "Playing" });
        if paused { Ok(()) } else { self.ask(Request::LockPointer) }
    }

    /// Hiding and Isolate are for the editor alone.
    fn repaint_what_is_hidden(&mut self) {
        if self.is_narrowed() {
            self.document.repaint = Repaint::Everything;
        }
        let hidden: Vec<_> = self.scene().bodies().filter(|(_, body)| body.hidden).map(|(id, _)| id).collect();
        self.document.repaint.add(hidden);
    }

    /// Whether time passing would move the player.
    pub(crate) fn is_walking(&self) -> bool {
        self.play.as_ref().is_some_and(|play| !play.is_paused && !play.runtime.is_at_rest())
    }

    pub(crate) fn advance_play(&mut self, seconds: f64) {
        self.play.iter_mut().filter(|play| !play.is_paused).for_each(|play| play.runtime.advance(seconds));
    }

    pub(crate) fn handle_in_play(&mut self, input: Input) -> Outcome {
        let Some(play) = &mut self.play else { return Ok(()) };
        let modifiers = self.pointer.modifiers;
        match input {
            Input::Modifiers(held) => self.pointer.modifiers = held,
            Input::Resized(size) => self.view = View::new(self.view.viewpoint(), size),
            Input::FocusLost | Input::LockLost => {
                self.pointer = Default::default();
                return self.set_paused(true);
            }
            Input::KeyDown { key: Key::Escape, repeat: false, .. } => {
                return if play.is_paused { self.stop_play() } else { self.set_paused(true) };
            }
            Input::KeyDown { position, .. } if !modifiers.ctrl && KEYS.iter().any(|(key, _)| *key == position) => {
                play.held.extend((!play.is_paused && !play.held.contains(&position)).then_some(position));
            }
            Input::KeyDown { key, repeat: false, .. } => {
                let action = self.preferences.keymap.action_for(Chord { key, modifiers });
                // The key that starts Play also stops it.
                return action.map_or(Ok(()), |it| {
                    if matches!(it.id, "play.start" | "play.here") { self.stop_play() } else { self.run(it.id) }
                });
            }
            Input::KeyUp { position, .. } => play.held.retain(|key| *key != position),
            Input::Pressed(_, at) => {
                let outcome = if play.is_paused { self.set_paused(false) } else { self.ask(Request::LockPointer) };
                self.play.iter_mut().for_each(|play| play.dragged_to = Some(at));
                return outcome;
            }
            Input::Released(_) => play.dragged_to = None,
            _ if play.is_paused => {}
            Input::Moved(to) => {
                let from = play.dragged_to.as_mut().map(|at| std::mem::replace(at, to));
                play.runtime.turn((to - from.unwrap_or(to)) * RADIANS_PER_PIXEL * 2.0);
            }
            Input::Looked(pixels) => play.runtime.turn(pixels * RADIANS_PER_PIXEL),
            Input::Stick(heading) => play.stick = heading,
            _ => {}
        }
        play.send_controls(self.pointer.modifiers.shift);
        Ok(())
    }
}
