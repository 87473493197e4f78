//! Each lamp's shadow is six square views in one atlas. A view is drawn again only when something in it has changed.

use std::f64::consts::FRAC_PI_4;

use super::{Lamp, Lamps};
use crate::lens::{Lens, cube_views};
use crate::owned::Texture;
use crate::targets::{DEPTH, attachment};

/// Metres.
pub(crate) const LAMP_NEAR: f64 = 0.01;
/// Texels along a face. A level gets the largest with which all its lamps fit.
const SIDES: [u32; 4] = [256, 128, 64, 32];
const WIDEST: u32 = 4096;

pub(crate) struct Atlas {
    pub(crate) texture: Texture,
    pub(crate) side: u32,
}

/// One of the six views from a lamp.
pub(crate) struct ShadowFace {
    pub(crate) lens: Lens,
    /// In the atlas.
    pub(crate) corner: [u32; 2],
}

impl Atlas {
    pub(crate) fn unused(device: &wgpu::Device) -> Self {
        Self { texture: attachment(device, [1; 2], DEPTH, 1, true), side: 1 }
    }

    /// How many lamps it has room for.
    fn capacity(&self) -> usize {
        (self.texture.width() / self.side * (self.texture.height() / self.side) / 6) as usize
    }

    fn faces(&self, index: usize, lamp: &Lamp) -> impl Iterator<Item = ShadowFace> {
        let (side, columns, range) = (self.side, self.texture.width() / self.side, lamp.light.range);
        // Each sees a little past its share, so that filtering never reads a neighbour.
        let slope = f64::from(side) / f64::from(side - 3);
        (index as u32 * 6..).zip(cube_views(lamp.pose.translation, side)).map(move |(number, view)| ShadowFace {
            lens: Lens::of_cone(&view, slope, [LAMP_NEAR, range]),
            corner: [number % columns * side, number / columns * side],
        })
    }
}

impl Lamps {
    /// Makes `atlas` suit their number, and says whether that took a new texture.
    pub(crate) fn fit(&mut self, device: &wgpu::Device, atlas: &mut Atlas) -> bool {
        let (width, faces) = (WIDEST.min(device.limits().max_texture_dimension_2d), 6 * self.all.len() as u32);
        let height_with = |side: u32| faces.div_ceil(width / side).next_power_of_two() * side;
        let side = SIDES.into_iter().find(|side| height_with(*side) <= width).unwrap_or(SIDES[3]);
        let height = height_with(side).min(width);
        let is_unfit = (atlas.side, atlas.texture.height()) != (side, height);
        if is_unfit {
            *atlas = Atlas { texture: attachment(device, [width, height], DEPTH, 1, true), side };
            self.forget_shadows();
        }
        is_unfit
    }

    /// The lamps that light what `lens` sees and have faces to draw, nearest first.
    pub(crate) fn due(&mut self, atlas: &Atlas, lens: Lens) -> Vec<usize> {
        let (changes, mut due) = (std::mem::take(&mut self.changes), Vec::new());
        for (index, lamp) in self.all.iter_mut().enumerate().take(atlas.capacity()) {
            let near =
                Vec::from_iter(changes.iter().filter(|it| lamp.stale_faces != u8::MAX && it.overlaps(lamp.reach())));
            if !near.is_empty() {
                let shows_change = |face: ShadowFace| u8::from(near.iter().any(|it| face.lens.may_see(**it)));
                lamp.stale_faces |=
                    atlas.faces(index, lamp).zip(0..).map(|(face, bit)| shows_change(face) << bit).sum::<u8>();
            }
            if lamp.stale_faces != 0 && lens.may_see(lamp.reach()) {
                due.push((lens.distance_to(lamp.reach()).max(0.0) as u32, index as u32));
            }
        }
        due.sort_unstable();
        due.into_iter().map(|(_, index)| index as usize).collect()
    }

    /// What sees all that a lamp reaches, and those of its faces that the caller now has to draw.
    pub(crate) fn take_faces(&mut self, atlas: &Atlas, index: usize) -> (Lens, Vec<ShadowFace>) {
        let lamp = &mut self.all[index];
        let stale = std::mem::take(&mut lamp.stale_faces);
        // A face's corners are less than 60° from its middle.
        let is_lit = |face: &ShadowFace| {
            lamp.half_angle()
                .is_none_or(|half| face.lens.forward().angle_between(lamp.direction()) < half + FRAC_PI_4 * 4.0 / 3.0)
        };
        let faces = atlas.faces(index, lamp).zip(0..).filter(|(face, bit)| stale >> bit & 1 != 0 && is_lit(face));
        (Lens::of_cube(lamp.pose.translation, lamp.light.range), faces.map(|(face, _)| face).collect())
    }
}
