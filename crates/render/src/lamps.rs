//! Point and spot lights. Those in view are sorted into tiles of the screen, so that a pixel pays only for the ones near it.

use std::collections::BTreeMap;

use blockyard_geometry::Bounds;
use blockyard_level::{EntityId, Light, LightKind, Pose};
use bytemuck::{Pod, Zeroable};
use glam::DVec3;

use crate::lens::Lens;
use blockyard_level::Colour;

/// As many as fit, with the tiles, in the smallest uniform buffer that WebGL2 promises.
const MOST_LAMPS: usize = 128;
const TILES: [u32; 2] = [32, 16];

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Lamp {
    position: [f32; 3],
    range: f32,
    colour: [f32; 3],
    cone_edge: f32,
    direction: [f32; 3],
    cone_core: f32,
}

/// As in `lamps.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(crate) struct LampTable {
    all: [Lamp; MOST_LAMPS],
    tiles: [[u32; 4]; (TILES[0] * TILES[1]) as usize],
}

#[derive(Default)]
pub(crate) struct Lamps(BTreeMap<EntityId, (Pose, Light)>);

impl Lamps {
    pub(crate) fn set(&mut self, id: EntityId, lamp: Option<(Pose, Light)>) {
        match lamp {
            Some(lamp) => _ = self.0.insert(id, lamp),
            None => _ = self.0.remove(&id),
        }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The nearest of those that reach into the view.
    pub(crate) fn seen_through(&self, lens: Lens) -> LampTable {
        let reach = |(pose, light): &(Pose, Light)| Bounds::point(pose.translation).grown(light.range);
        let mut seen: Vec<_> = self.0.values().filter(|lamp| lens.may_see(reach(lamp))).collect();
        let gap = |(pose, light): &(Pose, Light)| pose.translation.distance(lens.origin) - light.range;
        seen.sort_by(|a, b| gap(a).total_cmp(&gap(b)));

        let mut table = LampTable::zeroed();
        for (index, lamp @ (pose, light)) in seen.into_iter().take(MOST_LAMPS).enumerate() {
            let half = light.angle.to_radians() / 2.0;
            let [cone_edge, cone_core] =
                if light.kind == LightKind::Spot { [half.cos(), (half * 0.75).cos()] } else { [-3.0, -2.0] };
            table.all[index] = Lamp {
                position: (pose.translation - lens.origin).as_vec3().into(),
                range: light.range as f32,
                colour: linear(light.colour, light.intensity),
                cone_edge: cone_edge as f32,
                direction: (pose.rotation * DVec3::NEG_Z).as_vec3().into(),
                cone_core: cone_core as f32,
            };
            let [x, y, width, height] = lens.pixels_around(reach(lamp), TILES, 0.0).unwrap_or_default();
            for tile in (y..y + height).flat_map(|row| (x..x + width).map(move |column| row * TILES[0] + column)) {
                table.tiles[tile as usize][index / 32] |= 1 << (index % 32);
            }
        }
        table
    }
}

/// With the shaders' gamma of 2.2, which is not quite sRGB.
pub(crate) fn linear(Colour(parts): Colour, strength: f64) -> [f32; 3] {
    parts.map(|part| ((f64::from(part) / 255.0).powf(2.2) * strength) as f32)
}
