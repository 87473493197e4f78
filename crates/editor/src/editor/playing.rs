//! Asking about the copy that is being played, and working on it.

use blockyard_level::limits::LONGEST_WAIT;
use blockyard_level::{Entity, EntityId, Outcome, WireAction, refuse};
use blockyard_play::{Controls, Runtime};
use glam::{DVec2, DVec3};

use crate::Editor;
use crate::commands::asking::is_checked;
use crate::commands::scenarios::{announce_verdicts, describe_verdict, verdicts};
use crate::survey::Wish;
use crate::tape::Tape;
use crate::viewport::annotations::area_around;

impl Editor {
    pub fn runtime(&self) -> Option<&Runtime> {
        self.play.runtime()
    }

    /// The row that a run which is being watched has got to.
    pub fn watched_row(&self) -> Option<EntityId> {
        self.play.watched_row()
    }

    /// Says what a check that was asked for has found, or begins to show it, once it is done.
    pub(super) fn grant_wish(&mut self) -> Outcome {
        let Some(wish) =
            self.survey.wish.filter(|_| self.gesture().is_none() && !self.is_playing() && is_checked(self))
        else {
            return Ok(());
        };
        self.cx.survey.wish = None;
        let watched = verdicts(self).find(|it| wish == Wish::Watch(it.scenario));
        match watched.and_then(|it| Some((it.tape.clone()?, (describe_verdict(self, it), it.failure.is_some())))) {
            Some(((start, steps), ending)) => self.play.watch(&mut self.cx, start, Tape::new(steps, ending)),
            None => {
                announce_verdicts(self);
                Ok(())
            }
        }
    }

    /// Where the player's feet are.
    pub fn player_position(&self) -> Option<DVec3> {
        self.runtime().map(Runtime::feet)
    }

    /// The name of the area that the player is in.
    pub fn player_area(&self) -> Option<String> {
        // An area that is drawn on a floor begins exactly at the feet.
        area_around(self, self.player_position()? + DVec3::Y * 0.25).map(Entity::label)
    }

    /// In the world, and during Play in the copy.
    pub fn position_of(&self, id: EntityId) -> Outcome<DVec3> {
        self.level().require(id)?;
        Ok(self.runtime().map_or_else(|| self.level().world_pose(id), |runtime| runtime.world_pose(id)).translation)
    }

    /// Does an action in the copy, as a wire would.
    pub fn fire(&mut self, id: EntityId, action: WireAction, value: f64) -> Outcome {
        let target = self.level().require(id)?;
        if !target.has_action(action) {
            refuse!("{} has no action \"{}\".", target.label(), action.key());
        }
        self.play.with_runtime(&mut self.cx, |runtime| runtime.fire(id, action, value))
    }

    /// Runs paused Play with these controls held. First the player turns by some degrees to the right and down, and may click.
    pub fn play_for(&mut self, seconds: f64, controls: Controls, turn: DVec2, clicks: bool) -> Outcome {
        if !self.is_paused() {
            refuse!("Start Play and pause it first.");
        }
        if !(0.0..=LONGEST_WAIT).contains(&seconds) {
            refuse!("Play advances by 0 to 3,600 seconds at a time.");
        }
        self.play.with_runtime(&mut self.cx, |runtime| {
            runtime.turn(turn.map(f64::to_radians));
            if clicks {
                runtime.click(None);
            }
            runtime.set_controls(controls);
            runtime.advance(seconds);
            runtime.set_controls(Controls::default());
        })
    }
}
