use blockyard_geometry::modeling::ElementKind;
use blockyard_level::property::Path;
use glam::DVec3;

use crate::commands::admission::require_scalable;
use crate::commands::clips::has_timed_things;
use crate::commands::doors;
use crate::commands::elements::has_only_polys;
use crate::commands::fittings;
use crate::commands::opening::stairs_without_headroom;
use crate::commands::prefab::instance_at_hand;
use crate::gestures::route;

use crate::{Context, closed_part};

/// The ids of the actions that suit the selection, by what its members are made of.
pub fn offered_tools(cx: &Context) -> Vec<&'static str> {
    const CAMERA: [&str; 3] = ["camera.startup", "camera.look_through", "camera.move_to_view"];
    const ARRANGING: [&str; 4] = ["edit.duplicate", "edit.mirror", "edit.align", "edit.snap"];
    if let Some(part) = cx.parts().first().filter(|_| has_only_polys(cx)) {
        let own: &[&str] = match part.picked.kind {
            ElementKind::Vertex => &["model.connect", "model.weld"],
            ElementKind::Edge => &["model.bevel", "model.connect", "model.weld"],
            ElementKind::Face => &["model.extrude", "model.push", "model.inset", "model.bevel", "model.bridge"],
        };
        return [own, &["model.dissolve", "model.loop_cut", "tool.clip"]].concat();
    }
    let all_have = |path| Path::parse(path).is_ok_and(|path| cx.shared_value(path).is_some());
    let is_camera = cx.selection().len() == 1 && all_have("camera.field_of_view");
    let (own, arranges): (&[&str], _) = match (cx.selection().len(), cx.selection().face()) {
        (0, _) => (&[], false),
        (1, _) if all_have("state.initial") && !all_have("translation") => {
            (&["logic.add_inner", "edit.duplicate", "edit.delete"], false)
        }
        (1, _) if all_have("message.do") => (&["logic.reply", "edit.duplicate", "edit.delete"], false),
        (1, _) if all_have("scenario.start") => (&["scenario.check", "scenario.watch", "edit.delete"], false),
        (1, _) if all_have("sequence.loop") => {
            (&["timeline.play", "export.video", "edit.duplicate", "edit.delete"], false)
        }
        _ if all_have("clip.start") => (&["timeline.split", "edit.duplicate", "edit.delete"], false),
        _ if has_timed_things(cx) => (&["timeline.add_clip", "timeline.group", "edit.duplicate", "edit.delete"], false),
        _ if !all_have("translation") => (&["edit.duplicate", "edit.delete"], false),
        (1, _) if closed_part(cx).is_some() => return vec!["prefab.edit", "prefab.unlink"],
        (1, _) if instance_at_hand(cx).is_ok_and(|it| cx.selection().contains(it.id)) => {
            (&["prefab.edit", "prefab.unlink", "prefab.keep", "transform.reset"], true)
        }
        (1, _) if all_have("terrain.size") => {
            (&["tool.sculpt", "edit.lock", "terrain.import", "terrain.export"], false)
        }
        (1, None) if is_camera && !all_have("size") => (&["edit.duplicate"], false),
        (1, Some(_)) if all_have("block.bevel") => (&["model.extrude", "model.inset", "model.bevel"], false),
        (1, Some(_)) if all_have("plan.height") || all_have("sweep.width") || all_have("room.wall") => {
            (&["model.extrude"], true)
        }
        (1, Some(_)) => (&["model.extrude", "edit.mirror"], false),
        (1, None) if all_have("block.bevel") => (&["model.bevel", "model.reset"], true),
        (1, None) if has_only_polys(cx) => (&["model.bevel", "model.reset"], true),
        (1, None) if all_have("size") => (&["model.extrude", "model.reset"], true),
        (1, None) if all_have("reference.size") => (&["reference.scale", "edit.lock"], false),
        (1, None) if all_have("mesh.scale") => (&["material.reset"], true),
        _ if all_have("size") => (&["group.make", "prefab.make", "model.union", "model.subtract"], true),
        (1, None) if !all_have("group.kind") => {
            (&["edit.duplicate", "edit.align", "edit.snap", "transform.reset"], false)
        }
        _ => (&["prefab.make", "group.dissolve"], true),
    };
    let headroom = stairs_without_headroom(cx).ok().map(|_| "stairs.headroom");
    let scale =
        (!own.is_empty() && !own.contains(&"prefab.edit") && require_scalable(cx).is_ok()).then_some("tool.scale");
    let camera = CAMERA.into_iter().filter(|_| is_camera);
    let fittings = [fittings::ROOF, fittings::RAILING, fittings::JOIN]
        .into_iter()
        .filter(|it| it.availability(cx).is_ok())
        .map(|it| it.id);
    let fittings = Vec::from_iter(fittings.chain(arranges.then_some("edit.array")));
    let free_form = ["model.edit_mesh", "tool.clip"].into_iter().filter(|_| all_have("size"));
    // Of all that could be a lift, only a platform is likely to be.
    let is_platform = doors::liftable(cx)
        .is_ok_and(|(it, bounds)| it.components.is_none() && bounds.size().cmple(DVec3::new(6.0, 0.5, 6.0)).all());
    let logic = [
        Some(doors::SLIDING),
        Some(doors::HINGED),
        is_platform.then_some(doors::LIFT),
        Some(doors::LOCK),
        Some(route::ROUTE),
    ];
    let logic = logic.into_iter().flatten().filter(|it| it.availability(cx).is_ok()).map(|it| it.id);
    logic
        .chain(camera)
        .chain(headroom)
        .chain(own.iter().copied())
        .chain(free_form)
        .chain(fittings)
        .chain(scale)
        .chain(ARRANGING.into_iter().filter(|_| arranges))
        .collect()
}
