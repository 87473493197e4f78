//! How pointer and keys drive the camera.

use blockyard_level::format_number;
use glam::{DVec2, DVec3};

use crate::viewport::camera::{look, orbit, pan, point_under, travel, zoom};
use crate::{Context, Key};

const FLY_KEYS: [(char, DVec3); 6] =
    [('W', DVec3::NEG_Z), ('S', DVec3::Z), ('A', DVec3::NEG_X), ('D', DVec3::X), ('Q', DVec3::NEG_Y), ('E', DVec3::Y)];
const ZOOM_PER_PIXEL: f64 = 0.0015;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum CameraMove {
    Look,
    Orbit,
    Pan,
}

/// One that is under way, with the point that it holds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum CameraDrag {
    Look,
    Orbit(DVec3),
    Pan(DVec3),
}

#[derive(Debug)]
pub(crate) struct Navigation {
    pub(crate) drag: Option<CameraDrag>,

    held: [bool; FLY_KEYS.len()],
    /// Metres a second.
    speed: f64,
}

impl Default for Navigation {
    fn default() -> Self {
        Self { drag: None, held: [false; FLY_KEYS.len()], speed: 8.0 }
    }
}

impl CameraDrag {
    pub(crate) fn follow(self, cx: &mut Context, pixels: DVec2) {
        match self {
            Self::Look => look(cx, pixels),
            Self::Orbit(pivot) => orbit(cx, pivot, pixels),
            Self::Pan(anchor) => pan(cx, anchor, pixels),
        }
    }
}

impl Navigation {
    pub(crate) fn can_fly(&self, cx: &Context) -> bool {
        cx.is_fly_mode || self.drag == Some(CameraDrag::Look)
    }

    pub(crate) fn is_flying(&self, cx: &Context) -> bool {
        self.can_fly(cx) && self.held.contains(&true)
    }

    /// Notes a key by its position, and says whether it is one that flies.
    pub(crate) fn set_key(&mut self, position: Key, down: bool) -> bool {
        let index = FLY_KEYS.iter().position(|(letter, _)| Key::Char(*letter) == position);
        index.inspect(|index| self.held[*index] = down).is_some()
    }

    pub(crate) fn begin_drag(&mut self, cx: &Context, way: CameraMove, press: DVec2) {
        self.drag = Some(match way {
            CameraMove::Look => CameraDrag::Look,
            CameraMove::Orbit => CameraDrag::Orbit(point_under(cx, press)),
            CameraMove::Pan => CameraDrag::Pan(point_under(cx, press)),
        });
    }

    pub(crate) fn end_drag(&mut self, cx: &Context) {
        self.drag = None;
        if !cx.is_fly_mode {
            self.stop();
        }
    }

    pub(crate) fn stop(&mut self) {
        (self.drag, self.held) = Default::default();
    }

    pub(crate) fn hints(&self, cx: &Context) -> Option<Vec<(&'static str, &'static str)>> {
        let (fly, rise, speed) = (("W A S D", "fly"), ("Q E", "down, up"), ("Wheel", "speed"));
        match cx.is_fly_mode {
            true => Some(vec![fly, rise, ("Right-drag", "look"), speed, ("Esc", "stop flying")]),
            false => self.can_fly(cx).then(|| vec![fly, rise, ("Shift", "faster"), speed]),
        }
    }

    pub(crate) fn fly(&self, cx: &mut Context, seconds: f64) {
        let held = FLY_KEYS.iter().zip(self.held).filter(|(_, held)| *held);
        let wish: DVec3 = held.map(|((_, direction), _)| *direction).sum();
        let direction = (cx.view.rotation() * wish.with_y(0.0) + DVec3::Y * wish.y).normalize_or_zero();
        let hurry = if cx.pointer.modifiers.shift { 3.0 } else { 1.0 };
        look(cx, DVec2::ZERO);
        travel(cx, direction * self.speed * hurry * seconds);
    }

    /// Upright travel zooms and sideways travel pans, so a wheel and a trackpad need no telling apart.
    pub(crate) fn scroll(&mut self, cx: &mut Context, pixels: DVec2) {
        if self.can_fly(cx) {
            self.speed = (self.speed * (pixels.y * ZOOM_PER_PIXEL).exp()).clamp(0.25, 2000.0);
            cx.say(format!("Flying at {} m/s", format_number((self.speed * 10.0).round() / 10.0)));
        } else if cx.pointer.modifiers.shift {
            pan(cx, cx.view.viewpoint().target(), pixels);
        } else if pixels.x.abs() > pixels.y.abs() {
            pan(cx, cx.view.viewpoint().target(), pixels.with_y(0.0));
        } else {
            zoom(cx, cx.pointer_or_centre(), (-pixels.y.clamp(-600.0, 600.0) * ZOOM_PER_PIXEL).exp());
        }
    }
}
