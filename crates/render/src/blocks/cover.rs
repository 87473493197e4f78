//! Finds what is hidden behind nearer blocks.
//!
//! The camera never rolls and levels stand upright, so what blocks cover of a narrow column of the screen is mostly
//! one stretch. That is kept for each column, and is never more than is truly covered.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;

use glam::{DVec4, Vec2, Vec4};

const COLUMNS: usize = 256;
/// Metres. What is nearer than this may be cut by the near plane.
const NEAREST: f32 = 0.1;
/// As pairs of corners, whose numbers have a bit for each axis.
const EDGES: [[usize; 2]; 12] =
    [[0, 1], [2, 3], [4, 5], [6, 7], [0, 2], [1, 3], [4, 6], [5, 7], [0, 4], [1, 5], [2, 6], [3, 7]];
const NOTHING: [f32; 2] = [f32::INFINITY, f32::NEG_INFINITY];

/// A box's corners in clip space.
#[derive(Clone, Copy)]
pub(super) struct Corners([Vec4; 8]);

impl Corners {
    pub(super) fn new(corners: [DVec4; 8]) -> Self {
        Self(corners.map(|corner| corner.as_vec4()))
    }

    /// The least and the most.
    fn depths(&self) -> [f32; 2] {
        self.0.iter().fold(NOTHING, |[least, most], corner| [least.min(corner.w), most.max(corner.w)])
    }
}

/// In columns across, and from −1 to 1 upward.
fn on_screen(corner: Vec4) -> Vec2 {
    Vec2::new((corner.x / corner.w + 1.0) * (COLUMNS as f32 / 2.0), corner.y / corner.w)
}

/// The borders between columns that lie from `left` to `right`.
fn borders(left: f32, right: f32) -> Range<usize> {
    left.ceil().max(0.0) as usize..(right.floor() + 1.0).clamp(0.0, COLUMNS as f32 + 1.0) as usize
}

pub(super) struct Cover {
    stretches: [[f32; 2]; COLUMNS],
    /// Blocks count only against what is wholly beyond them. These wait for that, by their far depths.
    waiting: BinaryHeap<Reverse<(u32, usize)>>,
    blocks: Vec<Corners>,
    /// The farthest depth of those that count.
    depth: f32,
}

impl Cover {
    pub(super) fn new() -> Self {
        Self { stretches: [NOTHING; COLUMNS], waiting: BinaryHeap::new(), blocks: Vec::new(), depth: 0.0 }
    }

    /// The eye must be well outside the block.
    pub(super) fn add(&mut self, block: Corners) {
        let [_, far] = block.depths();
        if far > NEAREST {
            self.waiting.push(Reverse((far.to_bits(), self.blocks.len())));
            self.blocks.push(block);
        }
    }

    /// It hides most when it is asked in order of depth.
    pub(super) fn hides(&mut self, corners: &Corners) -> bool {
        let [near, _] = corners.depths();
        while let Some(&Reverse((far, block))) =
            self.waiting.peek().filter(|Reverse((far, _))| f32::from_bits(*far) < near)
        {
            self.waiting.pop();
            self.depth = self.depth.max(f32::from_bits(far));
            self.paint(self.blocks[block]);
        }
        if near <= self.depth {
            return false;
        }
        let (low, high) = corners
            .0
            .map(on_screen)
            .into_iter()
            .fold((Vec2::MAX, Vec2::MIN), |(low, high), it| (low.min(it), high.max(it)));
        let columns = (low.x.max(0.0) as usize).min(COLUMNS)..(high.x.ceil().max(0.0) as usize).min(COLUMNS);
        self.stretches[columns].iter().all(|[bottom, top]| *bottom <= low.y.max(-1.0) && high.y.min(1.0) <= *top)
    }

    fn paint(&mut self, Corners(corners): Corners) {
        let (mut crossings, mut crossed) = ([NOTHING; COLUMNS + 1], std::ops::Range { start: COLUMNS, end: 0 });
        for [from, to] in EDGES
            .map(|edge| edge.map(|corner| corners[corner]))
            .into_iter()
            .filter(|[from, to]| from.w.max(to.w) > NEAREST)
        {
            let cut = |end: Vec4, other: Vec4| {
                if end.w < NEAREST { end.lerp(other, (NEAREST - end.w) / (other.w - end.w)) } else { end }
            };
            let (from, to) = (on_screen(cut(from, to)), on_screen(cut(to, from)));
            let across = borders(from.x.min(to.x), from.x.max(to.x));
            if from.x == to.x || across.is_empty() {
                continue;
            }
            let slope = (to.y - from.y) / (to.x - from.x);
            crossed = crossed.start.min(across.start)..crossed.end.max(across.end - 1);
            for border in across {
                let ([bottom, top], height) = (&mut crossings[border], from.y + slope * (border as f32 - from.x));
                (*bottom, *top) = (bottom.min(height), top.max(height));
            }
        }
        // A block is convex, so it covers all that it covers at both of a column's borders.
        for column in crossed {
            let ([left, right], [bottom, top]) = ([crossings[column], crossings[column + 1]], self.stretches[column]);
            let [low, high] = [left[0].max(right[0]).max(-1.0), left[1].min(right[1]).min(1.0)];
            if low < high && low <= top && bottom <= high {
                self.stretches[column] = [bottom.min(low), top.max(high)];
            } else if high - low > top - bottom || (low < high && low <= 0.0 && 0.0 <= high) {
                self.stretches[column] = [low, high];
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use blockyard_geometry::{Bounds, View};
    use blockyard_level::Viewpoint;
    use glam::{DVec2, DVec3};

    use super::*;
    use crate::lens::Lens;

    /// As seen from the origin, toward −Z.
    fn block(centre: [f64; 3], size: [f64; 3]) -> Corners {
        let view = View::new(
            Viewpoint { eye: DVec3::ZERO, yaw: 0.0, pitch: 0.0, distance: 10.0, orthographic: false },
            DVec2::new(1280.0, 720.0),
        );
        Corners::new(Lens::of_camera(&view, None).clip_corners(Bounds::centred(centre.into(), size.into())))
    }

    fn behind(walls: &[Corners], other: Corners) -> bool {
        let mut cover = Cover::new();
        walls.iter().for_each(|wall| cover.add(*wall));
        cover.hides(&other)
    }

    #[test]
    fn only_what_is_wholly_behind_a_wall_is_hidden() {
        let wall = [block([0.0, 0.0, -5.0], [4.0, 2.0, 0.25])];
        assert!(behind(&wall, block([0.0, 0.0, -20.0], [2.0; 3])));
        for centre in [[0.0, 0.0, -3.0], [0.0, 0.0, -5.0], [0.0, 4.0, -20.0], [8.0, 0.0, -20.0]] {
            assert!(!behind(&wall, block(centre, [0.5; 3])), "{centre:?}");
        }
    }

    #[test]
    fn walls_that_overlap_hide_together_and_a_slit_of_a_centimetre_hides_nothing() {
        let far = block([0.0, 0.0, -50.0], [4.0; 3]);
        let pair = |gap: f64| [-1.0, 1.0].map(|side| block([side * (1.0 + gap / 2.0), 0.0, -5.0], [2.0, 2.0, 0.1]));
        let stacked = |gap: f64| [-1.0, 1.0].map(|side| block([0.0, side * (1.0 + gap / 2.0), -5.0], [2.0, 2.0, 0.1]));
        assert!(behind(&pair(-0.2), far) && behind(&stacked(-0.2), far));
        assert!(!behind(&pair(0.01), far) && !behind(&stacked(0.01), far));
    }

    #[test]
    fn a_wall_that_runs_past_the_eye_hides_its_own_side_only() {
        let wall = [block([2.0, 0.0, 0.0], [0.5, 6.0, 20.0])];
        assert!(behind(&wall, block([12.0, 0.0, -30.0], [1.0; 3])));
        assert!(!behind(&wall, block([-12.0, 0.0, -30.0], [1.0; 3])));
    }
}
