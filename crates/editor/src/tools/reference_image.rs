//! Reference images: laying one down, and scaling it by two points and a distance.

use crate::interaction::tool::Tool as _;
use blockyard_level::round_length;
use blockyard_level::{Entity, Image, Outcome, Pose, ReferenceImage, refuse};
use glam::{DMat3, DQuat, DVec2, DVec3};

use crate::commands::admission::single_reference;
use crate::commands::view::frame_selection;
use crate::context::ToolId;
use crate::interaction::action::{Action, action};
use crate::tools::ruler::RulerTool;
use crate::viewport::drawing_plane::drawing_plane_at;
use crate::{Context, ImagePurpose, Request, measurement};

pub(crate) const REFERENCE: Action =
    action("create.reference", "Reference Image…", |cx| cx.ask(Request::PickImage(ImagePurpose::Reference)))
        .about("Lay down a plan to trace. An image can also be dropped on the viewport.")
        .ends_gesture();
pub(crate) const SCALE: Action = action("reference.scale", "Set Scale", |cx| RulerTool.take_up(cx))
    .about("Mark two points on the image, and type how far apart they are.")
    .requires(|cx| single_reference(cx).map(drop))
    .in_context_menu();

/// Lays an image of `pixels` on the surface at `at`, or in the middle of the view, and takes up the ruler to scale it.
pub fn add_reference(cx: &mut Context, name: &str, image: Image, pixels: DVec2, at: Option<DVec2>) -> Outcome {
    let (parent, at) = (cx.open_group(), at.unwrap_or(cx.view.size() / 2.0));
    cx.require_editable(parent)?;
    let in_the_air = || (cx.view.unproject(at, cx.view.viewpoint().distance).with_y(0.0), DVec3::Y);
    let (translation, normal) = drawing_plane_at(cx, at)
        .map_or_else(in_the_air, |plane| (plane.snapped_point(Some(cx.grid())), plane.normal()));
    let right = DVec3::Y.cross(normal).try_normalize().filter(|_| normal.y.abs() < 0.999).unwrap_or(DVec3::X);
    let right = right.reject_from_normalized(normal).normalize();
    let rotation = DQuat::from_mat3(&DMat3::from_cols(right, normal, right.cross(normal)));
    let longest = (cx.view.pixel_at(translation) * cx.view.size().min_element() * 0.7).round().clamp(1.0, 1000.0);
    let size = (pixels * longest / pixels.max_element()).map(round_length).max(DVec2::splat(0.001));
    let reference = Some(Box::new(ReferenceImage::new(image, size)));
    let id = cx.perform("Add Reference Image", |edit| {
        let id = edit.create(Entity { name: name.into(), parent, reference, ..Entity::empty() })?;
        edit.set_world_pose(id, Pose { translation, rotation }).map(|()| id)
    })?;
    cx.select_result([id]);
    RulerTool.take_up(cx)
}

/// Scales the selected reference image about the ruler's first point, so that the two are `distance` apart.
pub fn scale_reference(cx: &mut Context, distance: f64) -> Outcome {
    let (id, pose) = single_reference(cx).map(|(id, body)| (id, body.pose))?;
    cx.require_editable([id])?;
    let Some([from, to]) = measurement(cx).filter(|[from, to]| from.distance(*to) > 1e-6) else {
        refuse!("Mark two points on the image with the ruler first.");
    };
    if distance <= 0.0 {
        refuse!("The distance between the two points must be more than zero.");
    }
    let scale = distance / from.distance(to);
    cx.perform("Scale Reference Image", |edit| {
        edit.set_world_pose(id, Pose { translation: from.lerp(pose.translation, scale), ..pose })?;
        edit.edit(id, |entity| {
            entity
                .reference
                .iter_mut()
                .for_each(|reference| reference.size = (reference.size * scale).map(round_length));
            Ok(())
        })
    })?;
    cx.tool = ToolId::SELECT;
    frame_selection(cx)
}
