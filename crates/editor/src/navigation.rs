//! How pointer and keys drive the camera. This goes on beside an open modeling operation, so it is
//! not one of the activities.

use blockyard_level::{Outcome, format_number};
use glam::{DVec2, DVec3};

use crate::{Editor, Key};

const FLY_KEYS: [(char, DVec3); 6] =
    [('W', DVec3::NEG_Z), ('S', DVec3::Z), ('A', DVec3::NEG_X), ('D', DVec3::X), ('Q', DVec3::NEG_Y), ('E', DVec3::Y)];
const ZOOM_PER_PIXEL: f64 = 0.0015;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum CameraDrag {
    Look,
    Orbit(DVec3),
    Pan(DVec3),
}

#[derive(Debug)]
pub(crate) struct Navigation {
    pub(crate) drag: Option<CameraDrag>,
    /// Flying goes on without the right button.
    pub(crate) fly_mode: bool,
    held: [bool; FLY_KEYS.len()],
    /// Metres a second.
    speed: f64,
}

impl Default for Navigation {
    fn default() -> Self {
        Self { drag: None, fly_mode: false, held: [false; FLY_KEYS.len()], speed: 8.0 }
    }
}

impl Navigation {
    pub(crate) fn can_fly(&self) -> bool {
        self.fly_mode || self.drag == Some(CameraDrag::Look)
    }

    /// Notes a key by its position, and says whether it is one that flies.
    pub(crate) fn set_key(&mut self, position: Key, down: bool) -> bool {
        let index = FLY_KEYS.iter().position(|(letter, _)| Key::Char(*letter) == position);
        index.inspect(|index| self.held[*index] = down).is_some()
    }

    pub(crate) fn release_keys(&mut self) {
        self.held.fill(false);
    }

    pub(crate) fn end_drag(&mut self) {
        self.drag = None;
        if !self.fly_mode {
            self.release_keys();
        }
    }
}

impl Editor {
    /// Whether the host should keep calling [`Self::advance`].
    pub fn is_moving(&self) -> bool {
        self.is_flying() || self.is_walking()
    }

    pub(crate) fn is_flying(&self) -> bool {
        self.navigation.can_fly() && self.navigation.held.contains(&true)
    }

    /// Lets `seconds` pass.
    pub fn advance(&mut self, seconds: f64) {
        self.advance_play(seconds);
        if !self.is_flying() {
            return;
        }
        let held = FLY_KEYS.iter().zip(self.navigation.held).filter(|(_, held)| *held);
        let wish: DVec3 = held.map(|((_, direction), _)| *direction).sum();
        let direction = (self.view.rotation() * wish.with_y(0.0) + DVec3::Y * wish.y).normalize_or_zero();
        let hurry = if self.pointer.modifiers.shift { 3.0 } else { 1.0 };
        self.look(DVec2::ZERO);
        self.travel(direction * self.navigation.speed * hurry * seconds);
        self.update_gesture();
    }

    pub(crate) fn toggle_fly_mode(&mut self) -> Outcome {
        self.navigation.fly_mode = !self.navigation.fly_mode;
        self.navigation.release_keys();
        Ok(())
    }

    pub(crate) fn drag_camera(&mut self, drag: CameraDrag, pixels: DVec2) {
        match drag {
            CameraDrag::Look => self.look(pixels),
            CameraDrag::Orbit(pivot) => self.orbit(pivot, pixels),
            CameraDrag::Pan(anchor) => self.pan(anchor, pixels),
        }
    }

    /// Upright travel zooms and sideways travel pans, so a wheel and a trackpad need no telling apart.
    pub(crate) fn scroll(&mut self, pixels: DVec2) {
        let at = self.pointer_or_centre();
        if self.navigation.can_fly() {
            self.navigation.speed = (self.navigation.speed * (pixels.y * ZOOM_PER_PIXEL).exp()).clamp(0.25, 2000.0);
            self.say(format!("Flying at {} m/s", format_number((self.navigation.speed * 10.0).round() / 10.0)));
        } else if self.pointer.modifiers.shift {
            self.pan(self.view.viewpoint().target(), pixels);
        } else if pixels.x.abs() > pixels.y.abs() {
            self.pan(self.view.viewpoint().target(), pixels.with_y(0.0));
        } else {
            self.zoom(at, (-pixels.y.clamp(-600.0, 600.0) * ZOOM_PER_PIXEL).exp());
        }
    }
}
