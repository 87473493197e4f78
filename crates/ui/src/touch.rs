//! The controls that float over Play on a touch screen.

use blockyard_editor::{Editor, Input, Key};
use egui::{
    Align2, Color32, Event, Id, Pos2, Rect, Role, Sense, Stroke, TouchId, TouchPhase, Ui, Vec2, WidgetInfo, vec2,
};
use glam::DVec2;

use crate::theme;
use crate::theme::{GAP, LARGE};
use crate::widgets::run;

const STICK_RADIUS: f32 = 52.0;
const BUTTON_RADIUS: f32 = 34.0;
const TAP_RADIUS: f32 = 10.0;

/// What a finger is doing, from where it came down.
#[derive(Clone, Copy, PartialEq)]
enum Finger {
    Stick,
    Jump,
    Stop,
    Look,
    /// It has not yet gone far from here, where it came down.
    Tap(Pos2),
}

/// egui follows only one pointer, so fingers are read from the raw events.
#[derive(Default)]
pub(crate) struct TouchControls {
    /// The latest press was a finger's.
    pub(crate) in_use: bool,
    fingers: std::collections::BTreeMap<TouchId, (Finger, Pos2)>,
}

fn pads(viewport: Rect) -> [(Finger, &'static str, Pos2, f32); 3] {
    let corner = Vec2::splat(STICK_RADIUS + LARGE);
    [
        (Finger::Stick, "Stick", viewport.left_bottom() + corner * vec2(1.0, -1.0), STICK_RADIUS),
        (Finger::Jump, "Jump", viewport.right_bottom() - corner, BUTTON_RADIUS),
        (Finger::Stop, "Stop", viewport.right_top() + vec2(-1.0, 1.0) * (BUTTON_RADIUS + GAP), BUTTON_RADIUS * 0.8),
    ]
}

impl TouchControls {
    pub(crate) fn show(&mut self, ui: &Ui, editor: &mut Editor, viewport: Rect) {
        for event in ui.input(|input| input.raw.events.clone()) {
            let is_covered = |at| ui.ctx().layer_id_at(at).is_some_and(|layer| layer.order >= egui::Order::Middle);
            if let Event::Touch { id, phase, pos, .. } = event
                && !(phase == TouchPhase::Start && is_covered(pos))
            {
                self.follow(editor, viewport, id, phase, pos);
            }
        }
        for (finger, label, centre, radius) in pads(viewport) {
            let pad = ui.interact(
                Rect::from_center_size(centre, Vec2::splat(2.0 * radius)),
                Id::unique(label),
                Sense::hover(),
            );
            pad.widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("Touch {label}")));
            let held = self.fingers.values().find(|(doing, _)| *doing == finger).map(|(_, at)| *at);
            let fill = Color32::from_black_alpha(if held.is_some() { 190 } else { 140 });
            ui.painter().circle(centre, radius, fill, Stroke::new(1.5, Color32::from_white_alpha(150)));
            match finger {
                Finger::Stick => {
                    let knob = centre + held.map_or(Vec2::ZERO, |at| lean(centre, at) * radius);
                    ui.painter().circle_filled(knob, radius * 0.42, Color32::from_white_alpha(190));
                }
                _ => _ = ui.painter().text(centre, Align2::CENTER_CENTER, label, theme::bold(13.0), Color32::WHITE),
            }
        }
    }

    fn follow(&mut self, editor: &mut Editor, viewport: Rect, id: TouchId, phase: TouchPhase, at: Pos2) {
        let pads = pads(viewport);
        let under = pads
            .iter()
            .find(|(.., centre, radius)| centre.distance(at) < radius * 1.4)
            .map_or(Finger::Tap(at), |pad| pad.0);
        let known = if phase == TouchPhase::Start {
            viewport.contains(at).then_some((under, at))
        } else {
            self.fingers.remove(&id)
        };
        let Some((finger, before)) = known else { return };
        let finger =
            if matches!(finger, Finger::Tap(from) if from.distance(at) > TAP_RADIUS) { Finger::Look } else { finger };
        let is_down = matches!(phase, TouchPhase::Start | TouchPhase::Move);
        self.fingers.extend(is_down.then_some((id, (finger, at))));
        let (key, pixels) = (Key::Space, |by: Vec2| DVec2::new(by.x.into(), by.y.into()));
        match (finger, phase) {
            (Finger::Stop, TouchPhase::End) if under == Finger::Stop => run(editor, "play.stop"),
            (Finger::Stop, _) => {}
            (_, TouchPhase::Start) if editor.is_paused() => run(editor, "play.pause"),
            (Finger::Stick, _) => {
                editor.handle(Input::Stick(pixels(lean(pads[0].2, at) * vec2(1.0, -1.0)) * f64::from(is_down)))
            }
            (Finger::Jump, _) if is_down => editor.handle(Input::KeyDown { key, position: key, repeat: false }),
            (Finger::Jump, _) => editor.handle(Input::KeyUp { key, position: key }),
            (Finger::Tap(from), TouchPhase::End) => editor.handle(Input::Tapped(Some(pixels(from - viewport.min)))),
            (Finger::Look | Finger::Tap(_), _) => editor.handle(Input::Looked(pixels(at - before) * 2.5)),
        }
    }
}

/// How far the stick is pushed, up to one.
fn lean(centre: Pos2, finger: Pos2) -> Vec2 {
    (finger - centre) / centre.distance(finger).max(STICK_RADIUS)
}
