//! Making terrain, flat or from a heightmap.

use blockyard_level::{Entity, EntityId, Heightfield, MaterialId, Outcome, Pose, Terrain, refuse, round_length};
use glam::DVec3;

use crate::commands::view::frame_selection;
use crate::interaction::action::{Action, action};
use crate::{Context, ImagePurpose, Request};

pub(crate) const TERRAIN: Action =
    action("create.terrain", "Create Terrain", create_terrain).about("Flat ground, 128 m across.");
pub(crate) const IMPORT: Action =
    action("terrain.import", "Import Heights…", |cx| cx.ask(Request::PickImage(ImagePurpose::Heightmap)))
        .about("Read a PNG heightmap into the selected terrain, or else into a new one.")
        .ends_gesture();
pub(crate) const EXPORT: Action = action("terrain.export", "Export Heights", |cx| cx.ask(Request::ExportHeightmap))
    .about("Download a 16-bit PNG heightmap.")
    .requires(|cx| single_terrain(cx).map(drop));

const USUAL_SIZE: DVec3 = DVec3::splat(128.0);
const USUAL_SAMPLES: [usize; 2] = [257; 2];
const GREEN: u64 = 7;

pub(crate) fn create_terrain(cx: &mut Context) -> Outcome {
    let terrain = Terrain::new(USUAL_SIZE, Heightfield::flat(USUAL_SAMPLES)?);
    // It lies just under a floor that is at zero, so that the two do not flicker.
    let is_under_floors = cx.level().solid_count() > 0 && has_floor_at_zero(cx);
    add_terrain(cx, "Create Terrain", "", terrain, if is_under_floors { -0.25 } else { 0.0 })
}

fn has_floor_at_zero(cx: &Context) -> bool {
    let mut found = false;
    cx.scene().search(
        |bounds| bounds.min.y < 0.0 && bounds.max.y > -1e-6,
        |_, body| found |= body.is_surface() && !body.is_ground() && body.bounds().max.y.abs() < 1e-6,
    );
    found
}

fn add_terrain(cx: &mut Context, label: &str, name: &str, terrain: Terrain, height: f64) -> Outcome {
    let terrain = Some(Box::new(Terrain { paint: Some(MaterialId::new(GREEN)?), ..terrain }));
    let pose = Pose::at(DVec3::Y * round_length(height));
    let id = cx.perform(label, |edit| edit.create(Entity { name: name.into(), pose, terrain, ..Entity::empty() }))?;
    cx.select_result([id]);
    Ok(())
}

pub fn single_terrain(cx: &Context) -> Outcome<(EntityId, &Terrain)> {
    match cx.selection().only().and_then(|id| Some((id, cx.level().get(id)?.terrain.as_deref()?))) {
        Some(found) => Ok(found),
        None => refuse!("Select one terrain first."),
    }
}

/// Replaces the heights of the selected terrain, or else makes a terrain of half a metre to the pixel, whose lowest point is at zero.
pub fn import_heightmap(cx: &mut Context, name: &str, heights: Heightfield) -> Outcome {
    const LABEL: &str = "Import Heightmap";
    let [across, along] = heights.samples().map(|count| (count - 1) as f64);
    let Ok((id, old)) = single_terrain(cx).map(|(id, terrain)| (id, terrain.clone())) else {
        let size = DVec3::new(across / 2.0, (across.max(along) / 16.0).max(8.0).round(), along / 2.0).max(DVec3::ONE);
        let terrain = Terrain::new(size, heights);
        let lowest = blockyard_geometry::Patch::whole(&terrain).bounds(&terrain).min.y;
        return add_terrain(cx, LABEL, name, terrain, -lowest).and_then(|()| frame_selection(cx));
    };
    cx.require_editable([id])?;
    let is_alike = old.heights.samples() == heights.samples();
    let size = if is_alike { old.size } else { old.size.with_z(round_length(old.size.x * along / across).max(1.0)) };
    cx.perform(LABEL, |edit| {
        edit.edit(id, |entity| {
            entity.terrain = Some(Box::new(Terrain { size, heights, ..old }));
            Ok(())
        })
    })
}
