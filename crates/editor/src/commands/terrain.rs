//! Making terrain, flat or from a heightmap.

use blockyard_level::{
    Entity, EntityId, Heightfield, Heightmap, MaterialId, Outcome, Pose, Terrain, refuse, round_length,
};
use glam::DVec3;

use crate::commands::view::frame_selection;
use crate::interaction::action::{Action, action};
use crate::viewport::sight::select_made;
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
    let id = add_terrain(cx, "Create Terrain", "", terrain, if is_under_floors { -0.25 } else { 0.0 })?;
    select_made(cx, [id]);
    Ok(())
}

fn has_floor_at_zero(cx: &Context) -> bool {
    let mut found = false;
    cx.scene().search(
        |bounds| bounds.min.y < 0.0 && bounds.max.y > -1e-6,
        |_, body| found |= body.is_surface() && !body.is_ground() && body.bounds().max.y.abs() < 1e-6,
    );
    found
}

fn add_terrain(cx: &mut Context, label: &str, name: &str, terrain: Terrain, height: f64) -> Outcome<EntityId> {
    let terrain = Some(Box::new(Terrain { paint: Some(MaterialId::new(GREEN)?), ..terrain }));
    let pose = Pose::at(DVec3::Y * round_length(height));
    cx.perform(label, |edit| edit.create(Entity { name: name.into(), pose, terrain, ..Entity::empty() }))
}

pub fn single_terrain(cx: &Context) -> Outcome<(EntityId, &Terrain)> {
    match cx.selection().only().and_then(|id| Some((id, cx.level().get(id)?.terrain.as_deref()?))) {
        Some(found) => Ok(found),
        None => refuse!("Select one terrain first."),
    }
}

/// How tall hills are made that come with no measure, on ground of this size.
fn usual_relief(size: DVec3) -> f64 {
    (size.x.max(size.z) / 8.0).max(8.0).round()
}

/// Replaces the heights of the selected terrain, or else makes one. Where the picture does not give its size,
/// a new one has half a metre to the pixel and its lowest point at zero.
pub fn import_heightmap(cx: &mut Context, name: &str, Heightmap { heights, size, is_coarse }: Heightmap) -> Outcome {
    const LABEL: &str = "Import Heightmap";
    let [across, along] = heights.samples().map(|count| (count - 1) as f64);
    let Ok((id, old)) = single_terrain(cx).map(|(id, terrain)| (id, terrain.clone())) else {
        let ground = (DVec3::new(across, 0.0, along) / 2.0).max(DVec3::ONE);
        let terrain = Terrain::new(size.unwrap_or(ground.with_y(usual_relief(ground))), heights);
        let lowest =
            if size.is_some() { 0.0 } else { blockyard_geometry::Patch::whole(&terrain).bounds(&terrain).min.y };
        let id = add_terrain(cx, LABEL, name, terrain, -lowest)?;
        cx.select_result([id]);
        return frame_selection(cx);
    };
    cx.require_editable([id])?;
    let depth = if old.heights.samples() == heights.samples() {
        old.size.z
    } else {
        round_length(old.size.x * along / across).max(1.0)
    };
    let size = DVec3::new(old.size.x, size.map_or(old.size.y, |own| own.y), depth);
    // Black is then the terrain's own level, and white the top of a usual hill.
    let share = (usual_relief(size) / size.y).min(0.5);
    let raised = |x, z| Heightfield::LEVEL + (f64::from(heights.get(x, z)) * share) as u16;
    let heights = if is_coarse { Heightfield::from_fn(heights.samples(), raised)? } else { heights };
    cx.perform(LABEL, |edit| {
        edit.edit(id, |entity| {
            entity.terrain = Some(Box::new(Terrain { size, heights, ..old }));
            Ok(())
        })
    })?;
    let is_buried = cx.selection_bounds().is_some_and(|bounds| bounds.distance_to(cx.view.viewpoint().eye) == 0.0);
    if is_buried { frame_selection(cx) } else { Ok(()) }
}
