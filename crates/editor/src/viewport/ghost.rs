//! Where the selected mover goes, or where the selected launcher's arc peaks, and the gizmo that stands there.

use blockyard_level::{EntityId, Pose};
use blockyard_play::launch_point;
use glam::DVec3;

use crate::viewport::handles::{GhostPart, Handles, move_gizmo, rotate_gizmo};
use crate::viewport::icons::ICON_RADIUS;
use crate::{Context, Figure, Handle};

pub(crate) struct Ghost {
    pub(crate) id: EntityId,
    /// Of the arrows.
    pub(crate) gizmo: Pose,
    /// Of the ring.
    pub(crate) hinge: Pose,
    /// The axis of the ring, if it has one.
    ring: Option<usize>,
    has_arrows: bool,
}

impl Ghost {
    pub(crate) fn of_selection(cx: &Context) -> Option<Self> {
        let (level, id) = (cx.level(), cx.selection().only().filter(|_| cx.selection().elements().is_none())?);
        let (entity, own) = (level.get(id).filter(|it| it.components.is_some())?, level.world_pose(id));
        let bounds = || cx.scene().subtree_bounds(level, id);
        if let Some(mover) = entity.components().mover {
            let (outer, turns) = (level.world_pose(entity.parent), mover.turn != 0.0);
            let far = outer * mover.far_pose(entity.pose);
            return mover.route.is_none().then(|| Self {
                id,
                gizmo: Pose { translation: far.translation, ..outer },
                hinge: Pose { translation: far.point(mover.pivot), ..own },
                ring: turns.then_some(mover.axis as usize),
                has_arrows: !turns || mover.translation != DVec3::ZERO,
            });
        }
        let velocity = own.rotation * entity.components().launcher?.velocity;
        let gizmo = Pose::at(launch_point(bounds()) + Self::peak_of(velocity, level.world().player.gravity));
        Some(Self { id, gizmo, hinge: gizmo, ring: None, has_arrows: true })
    }

    /// From where the throw begins.
    pub(crate) fn peak_of(velocity: DVec3, gravity: f64) -> DVec3 {
        velocity.with_y(velocity.y / 2.0) * velocity.y.max(0.0) / gravity
    }
}

pub(crate) fn ghost_handles(cx: &Context) -> Handles {
    let Some(ghost) = Ghost::of_selection(cx).filter(|it| cx.require_editable([it.id]).is_ok()) else {
        return Handles::new();
    };
    let all = move_gizmo(&cx.view, ghost.gizmo).into_iter().chain(rotate_gizmo(&cx.view, ghost.hinge));
    let own = all.filter_map(|(handle, figure)| match handle {
        Handle::Axis(axis) if ghost.has_arrows => Some((Handle::Ghost(GhostPart::Axis(axis)), clear_of_icon(figure))),
        Handle::Ring(axis) if ghost.ring == Some(axis) => Some((Handle::Ghost(GhostPart::Ring(axis)), figure)),
        _ => None,
    });
    own.collect()
}

/// Until a mover has somewhere to go, its arrows stand on its icon.
fn clear_of_icon(figure: Figure) -> Figure {
    let Figure::Arrow([tail, tip]) = figure else { return figure };
    Figure::Arrow([tail.move_towards(tip, ICON_RADIUS.min(tail.distance(tip) / 2.0)), tip])
}
