//! The hint bar and the cursor, read from the same state that decides what a press does.

use blockyard_level::Tier;

use crate::gesture::Activity;
use crate::handles::Handle;
use crate::intent::{Click, Intent, Pull};
use crate::navigation::CameraDrag;
use crate::selection::Combine;
use crate::{Button, Editor, Modifiers, OpeningKind, Tool, tiers};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hint {
    pub input: String,
    pub effect: &'static str,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cursor {
    Arrow,
    Crosshair,
    Move,
    Grab,
    Grabbing,
}

const SNAP: (&str, &str) = ("Shift", "no snapping");
const CANCEL: (&str, &str) = ("Esc", "cancel");

impl Editor {
    /// The most useful first.
    pub fn hints(&self) -> Vec<Hint> {
        let fixed: &[(&str, &str)] = match &self.activity {
            _ if self.is_paused() => &[("Click", "resume"), ("Esc", "stop")],
            _ if self.is_playing() => &[
                ("W A S D", "walk"),
                ("Shift", "run"),
                ("Space", "jump"),
                ("C", "crouch"),
                ("Mouse", "look"),
                ("Esc", "pause"),
            ],
            _ if self.navigation.fly_mode => &[
                ("W A S D", "fly"),
                ("Q E", "down, up"),
                ("Right-drag", "look"),
                ("Wheel", "speed"),
                ("Esc", "stop flying"),
            ],
            _ if self.navigation.can_fly() => {
                &[("W A S D", "fly"), ("Q E", "down, up"), ("Shift", "faster"), ("Wheel", "speed")]
            }
            Activity::Idle => return self.press_hints(),
            Activity::Editing(_) => &[("Enter", "apply"), ("Esc", "revert")],
            Activity::Marquee(marquee) if marquee.is_crossing() => {
                &[("Release", "select what it touches"), ("Shift", "add"), ("Ctrl", "toggle"), CANCEL]
            }
            Activity::Marquee(_) => {
                &[("Release", "select what it encloses"), ("Shift", "add"), ("Ctrl", "toggle"), CANCEL]
            }
            Activity::Transforming(drag) if drag.is_slide() => {
                &[("X Y Z", "keep to an axis"), ("0–9", "type the distance"), ("V", "snap to a corner"), SNAP, CANCEL]
            }
            Activity::Scaling(_) => &[("0–9", "type the factor"), SNAP, CANCEL],
            Activity::Transforming(_) => &[("0–9", "type the angle"), SNAP, CANCEL],
            Activity::Drawing(drawing) if drawing.is_on_footprint() => {
                &[("Release", "go on to the height"), SNAP, CANCEL]
            }
            Activity::Drawing(drawing) if drawing.can_turn() => &[
                ("Move", "set the height"),
                ("Click", "finish"),
                ("0–9", "type the height"),
                ("R", "turn"),
                SNAP,
                CANCEL,
            ],
            Activity::Measuring(_) if self.activity.holds_pointer() => &[("Release", "finish"), SNAP, CANCEL],
            Activity::Measuring(_) => &[("Click", "finish"), SNAP, CANCEL],
            Activity::Placing(_) => &[("Release", "place it"), CANCEL],
            Activity::Sculpting(_) => &[("Release", "finish the stroke"), CANCEL],
            Activity::Painting(_) => &[("Release", "apply the material"), ("Shift", "one face"), CANCEL],
            Activity::Drawing(_) => {
                &[("Move", "set the height"), ("Click", "finish"), ("0–9", "type the height"), SNAP, CANCEL]
            }
            Activity::Modeling(operation) if operation.is_dragged() => {
                &[("Release", "apply"), ("0–9", "type the amount"), SNAP, CANCEL]
            }
            Activity::Modeling(operation) => {
                let all = &[
                    ("No face is selected", "using +X"),
                    ("Drag the arrow", "set and apply"),
                    ("0–9", "type the amount"),
                    ("Enter", "apply"),
                    CANCEL,
                ];
                &all[usize::from(!operation.face_assumed)..]
            }
        };
        fixed.iter().map(|&(input, effect)| Hint { input: input.into(), effect }).collect()
    }

    fn press_hints(&self) -> Vec<Hint> {
        let (held, target) = (self.pointer.modifiers, self.pointer_target().unwrap_or_default());
        let mut hints: Vec<Hint> = Vec::new();
        let mut add = |input: String, effect: Option<&'static str>| {
            let new = effect.filter(|effect| hints.iter().all(|hint| hint.effect != *effect));
            hints.extend(new.map(|effect| Hint { input, effect }));
        };
        let Intent { click, pull } = self.intent(Button::Left, held, target);
        let press = if self.tool == Tool::Sculpt { "drag" } else { "click" };
        add(press[..1].to_uppercase() + &press[1..], click.and_then(|click| self.describe_click(click)));
        add("Drag".into(), pull.map(describe_pull));
        if held == Modifiers::NONE {
            for (name, modifiers) in [("Shift", Modifiers::SHIFT), ("Ctrl", Modifiers::CTRL), ("Alt", Modifiers::ALT)] {
                let Intent { click, pull } = self.intent(Button::Left, modifiers, target);
                add(format!("{name}+{press}"), click.and_then(|click| self.describe_click(click)));
                add(format!("{name}+drag"), pull.map(describe_pull));
            }
        }
        add("Right-drag".into(), self.intent(Button::Right, held, target).pull.map(describe_pull));
        let menu = self.intent(Button::Right, held, target).click;
        add("Right-click".into(), menu.and_then(|click| self.describe_click(click)));
        add("Middle-drag".into(), self.intent(Button::Middle, held, target).pull.map(describe_pull));
        add("Wheel".into(), Some(if held.shift { "pan" } else { "zoom" }));
        hints
    }

    fn describe_click(&self, click: Click) -> Option<&'static str> {
        Some(match click {
            Click::Pick(hit, Combine::Replace) if self.selectable_for(hit.id) != hit.id => {
                "select the group (twice: open it)"
            }
            Click::Pick(_, Combine::Replace) | Click::Icon(_, Combine::Replace) => "select",
            Click::Pick(_, Combine::Add) | Click::Icon(_, Combine::Add) => "add",
            Click::Pick(_, Combine::Toggle) | Click::Icon(_, Combine::Toggle) => "toggle",
            Click::Step { toward, toggles } => {
                match toward.and_then(|id| self.level().get(tiers::next_down(self.level(), &self.selection, id)?)) {
                    Some(next) => match next.tier() {
                        Some(Tier::Building) => "select the building",
                        Some(Tier::Storey) => "select the storey",
                        Some(Tier::Zone) => "select the zone",
                        None if toggles => "toggle",
                        None => "select",
                    },
                    None if toggles || self.selection.is_empty() => return None,
                    None => "step back",
                }
            }
            Click::Deselect if self.selection.is_empty() => return None,
            Click::Deselect => "deselect",
            Click::Menu(_) | Click::IconMenu(_) => "menu",
            Click::Finish => "finish",
            Click::Sculpt(kind) => ["raise", "lower", "smooth", "flatten"][kind as usize],
            Click::Pierce(OpeningKind::Door) => "put a door through the wall",
            Click::Pierce(OpeningKind::Window) => "put a window through the wall",
            Click::Measure if self.is_scaling_reference() => "mark two points on the image",
            Click::Measure => "measure from here",
        })
    }

    pub fn cursor(&self) -> Cursor {
        match (&self.activity, self.navigation.drag) {
            _ if self.is_playing() => Cursor::Arrow,
            (_, Some(CameraDrag::Look)) => Cursor::Arrow,
            (_, Some(_)) => Cursor::Grabbing,
            (Activity::Marquee(_) | Activity::Drawing(_) | Activity::Measuring(_) | Activity::Sculpting(_), _) => {
                Cursor::Crosshair
            }
            (activity, _) if activity.holds_pointer() => Cursor::Grabbing,
            _ => {
                let intent =
                    self.intent(Button::Left, self.pointer.modifiers, self.pointer_target().unwrap_or_default());
                match intent.pull {
                    Some(Pull::Draw(_)) => Cursor::Crosshair,
                    None if matches!(intent.click, Some(Click::Pierce(_) | Click::Measure | Click::Sculpt(_))) => {
                        Cursor::Crosshair
                    }
                    Some(Pull::Marquee) if self.pointer.marquee_key => Cursor::Crosshair,
                    Some(Pull::Slide(_)) => Cursor::Move,
                    Some(Pull::Gizmo { .. } | Pull::Extrude(..) | Pull::Amount | Pull::Orbit) => Cursor::Grab,
                    _ => Cursor::Arrow,
                }
            }
        }
    }
}

fn describe_pull(pull: Pull) -> &'static str {
    match pull {
        Pull::Look => "look and fly",
        Pull::Orbit => "orbit",
        Pull::Pan => "pan",
        Pull::Marquee => "marquee",
        Pull::Draw(_) => "draw a footprint",
        Pull::Gizmo { handle: Handle::Lever(_), .. } => "scale",
        Pull::Gizmo { copy: true, .. } => "drag a copy",
        Pull::Spin | Pull::Gizmo { handle: Handle::Ring(_), .. } => "turn",
        Pull::Slide(_) | Pull::Gizmo { .. } => "move",
        Pull::Extrude(..) => "resize",
        Pull::Amount => "set the amount",
    }
}
