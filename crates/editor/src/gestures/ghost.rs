//! Dragging the gizmo on a mover's open pose, or on the top of a launcher's arc.

use blockyard_level::property::Unit;
use blockyard_level::{Components, EntityId, Launcher, Outcome, Pose, Refusal, refuse, round_length, round_lengths};
use glam::{DVec2, DVec3};

use crate::gestures::slide::{Freedom, Slide};
use crate::gestures::turn::Turn;
use crate::gestures::typed::Typed;
use crate::interaction::gesture::{CANCEL, Hints, NO_SNAP};
use crate::viewport::ghost::{Ghost, ghost_handles};
use crate::viewport::handles::{GhostPart, Handles};
use crate::{Context, Gesture, Handle, Key, Overlay};

enum Kind {
    Slide(Box<Slide>),
    Turn(Turn),
}

pub(crate) struct GhostDrag {
    id: EntityId,
    before: Components,
    part: GhostPart,
    kind: Kind,
    typed: Typed,
    refusal: Option<Refusal>,
}

impl GhostDrag {
    pub(crate) fn new(cx: &Context, part: GhostPart, press: DVec2) -> Outcome<Self> {
        let Some(ghost) = Ghost::of_selection(cx) else { refuse!("Select one mover first.") };
        cx.require_editable([ghost.id])?;
        let kind = match part {
            GhostPart::Axis(axis) => Kind::Slide(
                Slide::new(&cx.view, ghost.gizmo, Freedom::Along(axis), press, ghost.gizmo.translation).into(),
            ),
            GhostPart::Ring(axis) => {
                Kind::Turn(Turn::on_ring(&cx.view, ghost.hinge.translation, ghost.hinge.axis(axis), press))
            }
        };
        let typed = Typed::new(if matches!(kind, Kind::Turn(_)) { Unit::Degrees.into() } else { cx.lengths() });
        Ok(Self {
            id: ghost.id,
            before: cx.level().require(ghost.id)?.components().clone(),
            part,
            kind,
            typed,
            refusal: None,
        })
    }
}

/// The velocity whose arc peaks `offset` from where that of `velocity` does.
fn aimed(velocity: DVec3, offset: DVec3, gravity: f64) -> DVec3 {
    let peak = Ghost::peak_of(velocity, gravity) + offset;
    let seconds = (2.0 * peak.y.max(0.05) / gravity).sqrt();
    (peak / seconds).with_y(gravity * seconds).clamp_length_max(Launcher::FASTEST - 1.0)
}

impl Gesture for GhostDrag {
    fn label(&self) -> String {
        if self.before.mover.is_some() { "Set Open Pose" } else { "Aim Launcher" }.into()
    }

    fn hints(&self) -> Hints {
        vec![("0–9", "type the amount"), NO_SNAP, CANCEL]
    }

    fn update(&mut self, cx: &mut Context, at: Option<DVec2>) {
        let (Some(at), mut new) = (at, self.before.clone()) else { return };
        let (offset, degrees) = match &mut self.kind {
            Kind::Slide(slide) => (slide.motion(cx, at, &self.typed, None).translation, 0.0),
            Kind::Turn(turn) => (DVec3::ZERO, (turn.motion(cx, at, &self.typed), turn.degrees).1),
        };
        let level = cx.level();
        let [outer, own]: [Pose; 2] =
            [level.get(self.id).and_then(|it| it.parent), Some(self.id)].map(|id| level.world_pose(id));
        match (&mut new.mover, &mut new.launcher) {
            (Some(mover), _) => {
                mover.translation = round_lengths(mover.translation + outer.rotation.conjugate() * offset);
                mover.turn = round_length(mover.turn + degrees);
            }
            (None, Some(launcher)) if offset != DVec3::ZERO => {
                let velocity = aimed(own.rotation * launcher.velocity, offset, level.world().player.gravity);
                launcher.velocity = round_lengths(own.rotation.conjugate() * velocity);
            }
            _ => {}
        }
        let outcome = cx
            .document
            .preview(|edit| edit.edit(self.id, |entity| Ok(std::mem::replace(&mut entity.components, new.shared()))));
        self.refusal = outcome.err().filter(|_| !self.typed.is_empty());
    }

    fn ends_with_enter(&self) -> bool {
        true
    }

    fn take_key(&mut self, _: &mut Context, key: Key, _: bool) -> bool {
        self.typed.take(key)
    }

    fn refusal(&self) -> Option<Refusal> {
        self.typed.refusal().or_else(|| self.refusal.clone())
    }

    fn handles(&self, cx: &Context) -> Option<Handles> {
        Some(ghost_handles(cx))
    }

    fn overlay(&self, cx: &Context, overlay: &mut Overlay) {
        (overlay.measured, overlay.held) = (None, Some(Handle::Ghost(self.part)));
        overlay.readout = Some(match &self.kind {
            Kind::Slide(slide) => slide.readout(cx, &self.typed),
            Kind::Turn(turn) => turn.readout(&self.typed),
        });
    }
}
