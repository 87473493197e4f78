//! Saved views, which are cameras, and pictures of the level.

use blockyard_level::{Camera, Component, Components, Entity, EntityId, Outcome, Pose, Tier, Viewpoint, refuse};

use crate::commands::component::entities_with;
use crate::commands::names::free_name;
use crate::commands::slice::plan_heights;
use crate::interaction::action::{Action, action};
use crate::{Context, Prompt, Request};

pub(crate) const SAVE: Action = action("view.save", "Save View", save_view)
    .about("Keep it under a name, as a camera. A link offers the saved views as a tour.");
pub(crate) const NEXT: Action =
    action("view.next", "Next Saved View", |cx| go_on(cx, 1)).keys(&["."]).any_time().in_viewer();
pub(crate) const PREVIOUS: Action =
    action("view.previous", "Previous Saved View", |cx| go_on(cx, -1)).keys(&[","]).any_time().in_viewer();
pub(crate) const PICTURE: Action =
    action("export.png", "Viewport as PNG", |cx| cx.ask(Request::SavePicture)).anywhere();
pub(crate) const PLAN: Action = action("export.plan", "Floor Plan as SVG", save_plan)
    .about("To scale and with labels: the selected storey, the one that is sliced, or the one in view.")
    .in_viewer();

/// The saved view that was last gone to.
struct Visited(EntityId);

/// In the order of the outliner.
pub fn saved_views(cx: &Context) -> Vec<EntityId> {
    let mut all = entities_with(cx, Component::Camera.key());
    // A fly-through's own camera is none.
    all.retain(|id| cx.level().lineage(*id).all(|it| it.components().sequence.is_none()));
    all.sort_by_cached_key(|id| {
        Vec::from_iter(Vec::from_iter(cx.level().lineage(*id).map(|it| it.order)).into_iter().rev())
    });
    all
}

/// The saved view that the camera is at.
pub fn present_view(cx: &Context) -> Option<EntityId> {
    let id = cx.note::<Visited>()?.0;
    (cx.level().contains(id) && cx.level().world_pose(id).translation == cx.view.viewpoint().eye).then_some(id)
}

pub fn go_to_saved_view(cx: &mut Context, id: EntityId) -> Outcome {
    let (name, pose) = (cx.level().require(id)?.label(), cx.level().world_pose(id));
    let ahead = Viewpoint::from_pose(pose, 1.0);
    let seen = cx
        .scene()
        .cast(blockyard_geometry::Ray { origin: ahead.eye, direction: ahead.forward() }, |_, body| body.is_surface());
    cx.set_viewpoint(Viewpoint { distance: seen.map_or(10.0, |hit| hit.distance.max(1.0)), ..ahead });
    cx.set_note(Visited(id));
    cx.say(name);
    Ok(())
}

fn go_on(cx: &mut Context, way: isize) -> Outcome {
    let all = saved_views(cx);
    if all.is_empty() {
        refuse!("The level has no saved views.");
    }
    let present = cx.note::<Visited>().and_then(|it| all.iter().position(|id| *id == it.0));
    let next = present.map_or(way.min(0), |place| place as isize + way).rem_euclid(all.len() as isize);
    go_to_saved_view(cx, all[next as usize])
}

fn save_view(cx: &mut Context) -> Outcome {
    let name = free_name("View", saved_views(cx).into_iter().filter_map(|id| Some(&*cx.level().get(id)?.name)));
    let pose = Pose { translation: cx.view.viewpoint().eye, rotation: cx.view.rotation() }.tidied(Pose::IDENTITY);
    let components = Components { camera: Some(Camera::default()), ..Components::default() }.shared();
    let id = cx.perform("Save View", |edit| edit.create(Entity { name, pose, components, ..Entity::empty() }))?;
    cx.select_result([id]);
    cx.prompt(Prompt::Action("edit.rename"))
}

fn save_plan(cx: &mut Context) -> Outcome {
    cx.document.require_cutting_ended()?;
    let storey =
        cx.selection().primary().and_then(|id| cx.level().lineage(id).find(|it| it.tier() == Some(Tier::Storey)));
    let heights = plan_heights(cx, storey.map(|it| cx.scene().subtree_bounds(cx.level(), it.id)));
    let floor = storey.map_or_else(|| format!("floor at {}", cx.lengths().text(heights[0])), |it| it.label());
    cx.ask(Request::SavePlan(format!("{:.30} - {floor:.24}", cx.level().settings().name), heights))
}
