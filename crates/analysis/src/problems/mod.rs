//! What is probably a mistake.

mod doors;
mod leak;
mod overlaps;
mod reach;

use blockyard_geometry::Bounds;
use blockyard_level::property::Section;
use blockyard_level::{Entity, EntityId, ProblemKind, Progress};
use glam::DVec3;
use std::sync::Arc;

pub use self::leak::find as find_leak;
use crate::{Snapshot, Walkable};

/// Of one kind.
const MOST: usize = 200;

#[derive(Clone, Debug, PartialEq)]
pub struct Problem {
    pub kind: ProblemKind,
    pub is_error: bool,
    pub entity: EntityId,
    /// A sentence.
    pub text: String,
    /// What to look at.
    pub bounds: Bounds,
    /// Of a leak, from the inside out.
    pub line: Vec<DVec3>,
    /// Where its bounds are seen from, if walls would hide them from most places.
    pub eye: Option<DVec3>,
    pub mend: Option<Mend>,
    /// By its entity, or one that holds that.
    pub is_ignored: bool,
}

/// What to do to a problem's entity.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mend {
    MoveTo(DVec3),
    Delete,
    /// With its sill where it is.
    Resize(DVec3),
}

impl Problem {
    pub(crate) fn new(snapshot: &Snapshot, kind: ProblemKind, entity: EntityId, text: String) -> Self {
        use ProblemKind::*;
        let is_error =
            matches!(kind, StartInSolid | StartOverNothing | Unreachable | FailedCut | DeadWire | Leak | BrokenRun);
        let is_ignored = snapshot.level.lineage(entity).any(|it| it.ignores.has(kind));
        let placed = snapshot.level.lineage(entity).find(|it| !it.is_placeless()).map_or(entity, |it| it.id);
        Self {
            kind,
            is_error,
            entity,
            text,
            bounds: snapshot.bounds_of(placed),
            line: Vec::new(),
            eye: None,
            mend: None,
            is_ignored,
        }
    }

    fn mended_by(self, mend: impl Into<Option<Mend>>) -> Self {
        Self { mend: mend.into(), ..self }
    }
}

/// Errors first, and those that are ignored last.
pub async fn find_problems(walkable: &Walkable, progress: &Progress) -> Vec<Problem> {
    let snapshot @ Snapshot { level, scene } = &*walkable.snapshot;
    let mut all = starts(walkable);
    let cuts = scene.refused_cuts(level).map(|(id, note)| Problem::new(snapshot, ProblemKind::FailedCut, id, note));
    let wires = scene.logic().filter_map(|id| level.get(id)).filter_map(|it| {
        Some(
            Problem::new(snapshot, ProblemKind::DeadWire, it.id, level.fault_of(it)?)
                .mended_by(it.as_wire().map(|_| Mend::Delete)),
        )
    });
    let is_held = |it: &&Arc<Entity>| {
        let target = it
            .components()
            .clip
            .as_ref()
            .zip(level.target_of(it.id))
            .filter(|(_, target)| scene.body(target.id).is_some_and(|body| body.is_cut()));
        target
            .and_then(|(clip, target)| target.driven_path(&clip.property))
            .is_some_and(|path| !matches!(path.property.section, Section::Component(_)))
    };
    let clips = scene.logic().filter_map(|id| level.get(id)).filter(is_held).map(|it| {
        Problem::new(
            snapshot,
            ProblemKind::DeadWire,
            it.id,
            format!("The clip {} cannot change the shape of a solid that is cut.", level.name_of_clip(it.id)),
        )
    });
    all.extend(cuts.chain(wires).chain(clips));
    all.extend(leak::find(snapshot, progress).await);
    all.extend(reach::find(walkable, progress).await);
    all.extend(doors::find(walkable, progress).await);
    all.extend(overlaps::find(snapshot, progress).await);
    all.sort_by_key(|it| (it.is_ignored, !it.is_error));
    let mut counts = rustc_hash::FxHashMap::<_, usize>::default();
    all.retain(|it| {
        *counts.entry((it.kind, it.is_error, it.is_ignored)).and_modify(|count| *count += 1).or_default() < MOST
    });
    all
}

fn starts(walkable: &Walkable) -> Vec<Problem> {
    /// Metres that Play may move a start before that is worth a word.
    const SLIGHT: f64 = 0.05;
    let snapshot = &*walkable.snapshot;
    let ids = Vec::from_iter(snapshot.starts().into_iter().take(MOST));
    let wanted = Vec::from_iter(ids.iter().map(|id| snapshot.level.world_pose(*id).translation));
    let free = blockyard_play::free_places(&snapshot.scene, &snapshot.player(), &wanted);
    let problem = |((id, wanted), free): ((EntityId, DVec3), DVec3)| {
        let (name, radius) = (snapshot.name(id), snapshot.player().radius * 0.9);
        let offsets = [DVec3::ZERO, DVec3::X, DVec3::NEG_X, DVec3::Z, DVec3::NEG_Z];
        // On a slope or a stair the body rests higher than its middle is.
        let player = snapshot.player();
        let most = player.step.max(player.radius * player.slope.to_radians().tan()) + SLIGHT;
        let is_lifted = free.y - wanted.y > free.distance(wanted) / 2.0
            && free.distance(wanted) <= most
            && snapshot.solid_at(wanted + DVec3::Y * SLIGHT, |_, body| crate::snapshot::collides(body)).is_none();
        if free.distance(wanted) > SLIGHT && !is_lifted {
            let place =
                snapshot.floor_under(free).map(|(_, floor)| floor).filter(|it| free.y - it.y < SLIGHT).unwrap_or(free);
            let text = format!("{name} is inside a solid.");
            Some(Problem::new(snapshot, ProblemKind::StartInSolid, id, text).mended_by(Mend::MoveTo(place)))
        } else if offsets.into_iter().all(|it| snapshot.floor_under(wanted + it * radius).is_none()) {
            let mend = walkable.nearest(wanted, 64.0).map(|(node, _)| walkable.point_in(node, walkable.middle(node)));
            let mend = mend.map(|feet| Mend::MoveTo(snapshot.floor_under(feet).map_or(feet, |(_, floor)| floor)));
            Some(
                Problem::new(snapshot, ProblemKind::StartOverNothing, id, format!("{name} has no floor under it."))
                    .mended_by(mend),
            )
        } else {
            None
        }
    };
    ids.into_iter().zip(wanted).zip(free).filter_map(problem).collect()
}
