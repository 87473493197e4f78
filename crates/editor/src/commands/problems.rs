//! What can be done about a problem.

use blockyard_analysis::{Mend, Problem, Snapshot, find_leak};
use blockyard_level::{Outcome, Pose, Task, Viewpoint, round_lengths};
use glam::DVec3;

use crate::commands::delete::{delete_after_asking, delete_selection};
use crate::viewport::camera::frame;
use crate::{Context, Selection, set_slice};

/// Selects its entity, and looks at the place.
pub fn go_to_problem(cx: &mut Context, problem: &Problem) -> Outcome {
    cx.require_not_playing()?;
    cx.level().require(problem.entity)?;
    if !cx.keeps(problem.bounds.centre()) && cx.view.flat_axis().is_none() {
        set_slice(cx, None)?;
    }
    match problem.eye.filter(|_| !cx.view.viewpoint().orthographic) {
        Some(eye) => cx.set_viewpoint(Viewpoint::looking_at(eye, problem.bounds.centre())),
        None => frame(cx, problem.bounds.grown(1.5)),
    }
    cx.propose_selection(Selection::of([problem.entity]))
}

/// Gives a sentence if the level should be sealed and is not, as a map's compiler would find.
pub fn look_for_leak(cx: &Context) -> Task<Option<String>> {
    let snapshot = Snapshot { level: cx.level().clone(), scene: cx.scene().clone() };
    Task::new(async move |progress| {
        let leak = find_leak(&snapshot, &progress).await.filter(|it| it.is_error && !it.is_ignored);
        Ok(leak.map(|it| format!("{} Play, Problems shows where.", it.text)))
    })
}

/// A part of a prefab cannot be changed, so its instance is what ignores it.
pub fn ignore_problem(cx: &mut Context, problem: &Problem, is_ignored: bool) -> Outcome {
    let (level, kind) = (cx.level(), problem.kind);
    let lineage = level.lineage(level.require(problem.entity)?.id).filter(|it| it.part.is_none());
    let ids =
        Vec::from_iter(lineage.filter(|it| it.ignores.has(kind) != is_ignored).map(|it| it.id).take(if is_ignored {
            1
        } else {
            usize::MAX
        }));
    cx.perform(if is_ignored { "Ignore Problem" } else { "Report Problem" }, |edit| {
        ids.into_iter().try_for_each(|id| {
            edit.edit(id, |entity| {
                entity.ignores = entity.ignores.with(kind, is_ignored);
                Ok(())
            })
        })
    })
}

pub fn mend_label(mend: Mend) -> &'static str {
    match mend {
        Mend::MoveTo(_) => "Move to Floor",
        Mend::Delete => "Delete",
        Mend::Resize(_) => "Enlarge",
    }
}

pub fn mend_problem(cx: &mut Context, problem: &Problem) -> Outcome {
    let (id, Some(mend)) = (problem.entity, problem.mend) else { return Ok(()) };
    let (pose, size) = (cx.level().world_pose(id), cx.level().require(id)?.solid.as_ref().map(|it| it.size));
    cx.require_editable([id])?;
    match mend {
        Mend::Delete => cx
            .propose_selection(Selection::of([id]))
            .and_then(|()| delete_after_asking(cx, "Delete", |cx| delete_selection(cx, "Delete"))),
        Mend::MoveTo(place) => cx.perform(mend_label(mend), |edit| {
            edit.set_world_pose(id, Pose { translation: round_lengths(place), ..pose })
        }),
        Mend::Resize(new) => cx.perform(mend_label(mend), |edit| {
            edit.edit_solid(id, |solid| solid.size = new)?;
            edit.shift(id, Pose::at(DVec3::Y * (new - size.unwrap_or(new)).y / 2.0))
        }),
    }
}
