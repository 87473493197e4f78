//! Lamps sorted into cells of space, so that a pixel pays only for the ones that reach it.
//!
//! The cells repeat along each axis. A lamp that is met in a repeat is out of range, and adds nothing.

use blockyard_geometry::Bounds;
use glam::{DVec3, IVec3, Vec3};

use super::{Lamp, Lamps, linear};
use crate::texture_table::TextureTable;

const MOST_CELLS: i32 = 1 << 16;
/// Of all the lists together. Cells grow until about this many are enough.
const MOST_ENTRIES: f64 = 1e6;
/// A cell that more reach keeps the brightest there, so that no frame hangs the GPU.
const MOST_IN_CELL: usize = 255;
/// Metres from its origin within which the grid's numbers are precise enough.
const MOST_DRIFT: f64 = 2000.0;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Grid {
    pub(crate) origin: DVec3,
    /// Metres.
    pub(crate) side: f64,
    /// Cells along each axis, which are a power of two, less one.
    pub(crate) mask: IVec3,
}

impl Grid {
    fn around(lamps: &[Lamp], origin: DVec3) -> Self {
        let mut ranges = Vec::from_iter(lamps.iter().map(|lamp| lamp.light.range));
        let usual = *ranges.select_nth_unstable_by(lamps.len() / 2, f64::total_cmp).1;
        let extent = lamps.iter().map(Lamp::reach).reduce(Bounds::union).map_or(DVec3::ONE, Bounds::size);
        let mut side = usual / 4.0;
        loop {
            let mut counts =
                (extent / side + 2.0).min(DVec3::splat(1024.0)).as_uvec3().map(u32::next_power_of_two).as_ivec3();
            while counts.element_product() > MOST_CELLS {
                let longest = counts.max_position();
                counts[longest] /= 2;
            }
            let entries = |range: &f64| counts.as_dvec3().min(DVec3::splat(2.0 * range / side + 1.0)).element_product();
            if ranges.iter().map(entries).sum::<f64>() <= MOST_ENTRIES.max(9.0 * lamps.len() as f64) {
                return Self { origin, side, mask: counts - 1 };
            }
            side *= 1.5;
        }
    }

    fn cell_of(&self, point: DVec3) -> IVec3 {
        ((point - self.origin) / self.side).floor().as_ivec3()
    }

    fn number_of(&self, cell: IVec3) -> usize {
        let (cell, counts) = (cell & self.mask, self.mask + 1);
        ((cell.z * counts.y + cell.y) * counts.x + cell.x) as usize
    }

    /// The number of each cell that a lamp reaches, with about how bright it is there.
    fn visit(&self, lamp: &Lamp, mut visit: impl FnMut(usize, f32)) {
        let (centre, range) = (lamp.pose.translation, lamp.light.range);
        let (first, own_last) = (self.cell_of(lamp.reach().min), self.cell_of(lamp.reach().max));
        let last = own_last.min(first.saturating_add(self.mask));
        // Along an axis where it reaches a cell's repeats too, no cell is too far.
        let gap = |axis: usize, cell: i32| {
            let low = self.origin[axis] + f64::from(cell) * self.side;
            let gap = (low - centre[axis]).max(centre[axis] - low - self.side).max(0.0);
            if last[axis] < own_last[axis] { 0.0 } else { gap * gap }
        };
        for z in first.z..=last.z {
            for y in first.y..=last.y {
                for x in first.x..=last.x {
                    let squared = gap(0, x) + gap(1, y) + gap(2, z);
                    if squared < range * range {
                        visit(self.number_of(IVec3::new(x, y, z)), (lamp.light.intensity / (squared + 0.5)) as f32);
                    }
                }
            }
        }
    }

    /// A word for each cell, with where its list begins and its length, and then the lists.
    fn lists(&self, lamps: &[Lamp]) -> Vec<u32> {
        let mut ends = vec![0; (self.mask + 1).element_product() as usize];
        lamps.iter().for_each(|lamp| self.visit(lamp, |cell, _| ends[cell] += 1));
        let total = ends.iter_mut().fold(0, |first, end| first + std::mem::replace(end, first));
        let mut entries = vec![(0, 0.0); total];
        for (index, lamp) in (0..).zip(lamps) {
            self.visit(lamp, |cell, brightness| {
                entries[ends[cell]] = (index, brightness);
                ends[cell] += 1;
            });
        }
        let (mut words, mut first) = (vec![0; ends.len()], 0);
        for (cell, end) in ends.into_iter().enumerate() {
            let list = &mut entries[std::mem::replace(&mut first, end)..end];
            if list.len() > MOST_IN_CELL {
                list.select_nth_unstable_by(MOST_IN_CELL, |a, b| b.1.total_cmp(&a.1));
            }
            words[cell] = (words.len() << 8 | list.len().min(MOST_IN_CELL)) as u32;
            words.extend(list.iter().take(MOST_IN_CELL).map(|(index, _)| *index));
        }
        words
    }

    /// As in `lamps.wgsl`.
    fn record(&self, lamp: &Lamp) -> [[u32; 4]; 2] {
        let pack = |parts: Vec3| parts.round().as_uvec3().dot([1, 1 << 10, 1 << 20].into());
        let sphere = (lamp.pose.translation - self.origin).extend(lamp.light.range).as_vec4();
        let root = Vec3::from(linear(lamp.light.colour, 1.0)).map(f32::sqrt) * 1023.0;
        let intensity = lamp.light.intensity as f32 / (1023.0 * 1023.0);
        let edge = lamp.half_angle().map_or(-3.0, f64::cos) as f32;
        let direction = (lamp.direction().as_vec3() + 1.0) * 511.0;
        [sphere.to_array().map(f32::to_bits), [intensity.to_bits(), pack(root), edge.to_bits(), pack(direction)]]
    }
}

pub(crate) struct GridTables {
    pub(crate) records: TextureTable,
    pub(crate) lists: TextureTable,
}

impl GridTables {
    pub(crate) fn new(device: &wgpu::Device) -> Self {
        let [records, lists] = [wgpu::TextureFormat::Rgba32Uint, wgpu::TextureFormat::R32Uint]
            .map(|format| TextureTable::new(device, format));
        Self { records, lists }
    }
}

impl Lamps {
    pub(crate) fn grid(&self) -> Grid {
        self.grid.unwrap_or_default()
    }

    /// Brings `tables` up to date for a view from `eye`, and says whether that took new textures.
    pub(crate) fn upload(
        &mut self,
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        tables: &mut GridTables,
        eye: DVec3,
    ) -> bool {
        if self.is_empty() || self.grid.is_some_and(|grid| grid.origin.distance(eye) < MOST_DRIFT) {
            return false;
        }
        let grid = self.grid.insert(Grid::around(&self.all, eye.round()));
        let records = Vec::from_iter(self.all.iter().flat_map(|lamp| grid.record(lamp)));
        tables.records.fill(device, queue, records) | tables.lists.fill(device, queue, grid.lists(&self.all))
    }
}

#[cfg(test)]
mod tests {
    use blockyard_level::{EntityId, Light, Pose};

    use super::*;

    fn lamp(at: DVec3, range: f64) -> Lamp {
        Lamp { id: EntityId(1), pose: Pose::at(at), light: Light { range, ..Light::default() }, stale_faces: 0 }
    }

    fn list_at<'a>(grid: &Grid, words: &'a [u32], point: DVec3) -> &'a [u32] {
        let word = words[grid.number_of(grid.cell_of(point))] as usize;
        &words[word >> 8..][..word & 255]
    }

    #[test]
    fn every_lamp_is_listed_wherever_it_reaches_and_a_street_lamp_has_few_neighbours() {
        let street = (0..3000).map(|n| lamp(DVec3::new(f64::from(n % 60) * 9.0, 3.0, f64::from(n / 60) * -9.0), 6.0));
        let lamps = Vec::from_iter(street.chain([lamp(DVec3::splat(9e5), 4.0), lamp(DVec3::Y * 50.0, 1000.0)]));
        let grid = Grid::around(&lamps, DVec3::ZERO);
        let words = grid.lists(&lamps);
        for (index, lamp) in (0..).zip(&lamps) {
            for corner in Bounds::point(lamp.pose.translation).grown(lamp.light.range * 0.577).corners() {
                assert!(list_at(&grid, &words, corner).contains(&index), "{index} at {corner}");
            }
        }
        assert!(list_at(&grid, &words, lamps[1500].pose.translation).len() < MOST_IN_CELL);
        let grid = Grid::around(&lamps[..3000], DVec3::ZERO);
        assert!(list_at(&grid, &grid.lists(&lamps[..3000]), lamps[1500].pose.translation).len() < 16);
    }

    #[test]
    fn where_too_many_overlap_each_still_lights_its_own_place() {
        let lamps = Vec::from_iter((0..900).map(|n| lamp(DVec3::new(f64::from(n % 30), 0.0, f64::from(n / 30)), 12.0)));
        let grid = Grid::around(&lamps, DVec3::ZERO);
        let words = grid.lists(&lamps);
        assert_eq!(list_at(&grid, &words, DVec3::new(15.0, 0.0, 15.0)).len(), MOST_IN_CELL);
        assert!((0..).zip(&lamps).all(|(index, lamp)| list_at(&grid, &words, lamp.pose.translation).contains(&index)));
    }
}
