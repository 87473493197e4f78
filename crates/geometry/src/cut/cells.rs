//! Divides a solid's space so that each part has few cutters.

use std::cmp::Reverse;

use blockyard_level::Pose;

use crate::Bounds;
use crate::FLUSH;
use crate::bounds::boxes_overlap;
use crate::cut::operand::Operand;

/// Cells meet on a grid of this many lines to the metre. It is shifted, so that no face that was drawn lies in one.
const LINES_PER_METRE: f64 = 1024.0;
const SHIFT: f64 = 0.000_371;
/// Makes the number of every line positive.
const FIRST_LINE: f64 = -((1_u64 << 40) as f64);
/// Metres. A smaller cell is not halved.
const SMALLEST: f64 = 0.02;

#[derive(Clone, Debug)]
pub(super) struct Cell {
    pub(super) bounds: Bounds,
    /// Those that reach into it, by their places in the solid's list.
    pub(super) cutters: Vec<u32>,
    /// Its part of the progress.
    pub(super) share: f64,
    /// Around the whole solid.
    solid: Bounds,
}

impl Cell {
    pub(super) fn around(solid: Bounds, cutters: &[Operand], share: f64) -> Self {
        let reach = solid.grown(2.0 * FLUSH);
        let near = cutters.iter().zip(0..).filter(|(it, _)| Bounds::of_box(it.pose, it.size).overlaps(reach));
        Self { bounds: solid.grown(1.0), cutters: near.map(|(_, index)| index).collect(), share, solid }
    }

    pub(super) fn is_whole(&self) -> bool {
        self.bounds == self.solid.grown(1.0)
    }

    /// Where each cutter meets the solid in this cell.
    fn reaches<'a>(&'a self, cutters: &'a [Operand]) -> impl Iterator<Item = Bounds> + 'a {
        let inside = self.bounds.intersection(self.solid);
        let own = self.cutters.iter().map(|index| &cutters[*index as usize]);
        own.map(move |cutter| Bounds::of_box(cutter.pose, cutter.size).intersection(inside))
    }

    /// Splits it through as few cutters as it can, unless that would leave nearly all on one side. Of equal planes it
    /// takes the roundest number, so that moving one cutter leaves the other cells as they were.
    pub(super) fn split_between(&self, cutters: &[Operand]) -> Option<[Self; 2]> {
        let (count, mut best) = (self.cutters.len(), None);
        for axis in 0..3 {
            let ends = self.reaches(cutters).flat_map(|reach| [(reach.min[axis], true), (reach.max[axis], false)]);
            let mut ends: Vec<_> = ends.collect();
            ends.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
            let (mut below, mut above) = (0, count);
            for pair in ends.windows(2) {
                (below, above) = if pair[0].1 { (below + 1, above) } else { (below, above - 1) };
                let crossing = (below + above).saturating_sub(count);
                if (crossing == 0 || 5 * below.max(above) <= 4 * count)
                    && let Some(line) = roundest_line(pair[0].0, pair[1].0)
                {
                    best = best.max(Some((Reverse(crossing), line.trailing_zeros(), axis, line)));
                }
            }
        }
        best.map(|(.., axis, line)| self.split(axis, line, cutters))
    }

    pub(super) fn can_be_halved(&self) -> bool {
        self.bounds.intersection(self.solid).size().max_element() > SMALLEST
    }

    /// Splits it near the middle of its longest side, through whatever is there.
    pub(super) fn halves(&self, cutters: &[Operand]) -> [Self; 2] {
        let inside = self.bounds.intersection(self.solid);
        let axis = inside.size().max_position();
        let (middle, leeway) = (inside.centre()[axis], inside.size()[axis] / 4.0);
        self.split(axis, roundest_line(middle - leeway, middle + leeway).unwrap_or_default(), cutters)
    }

    fn split(&self, axis: usize, line: u64, cutters: &[Operand]) -> [Self; 2] {
        let (place, mut halves) = ((line as f64 + FIRST_LINE) / LINES_PER_METRE + SHIFT, [self.bounds; 2]);
        (halves[0].max[axis], halves[1].min[axis]) = (place, place);
        let mut halves = halves.map(|bounds| {
            let reach = bounds.grown(4.0 * FLUSH);
            let reaches_in = |index: &u32| {
                let Operand { pose, size, .. } = cutters[*index as usize];
                boxes_overlap((pose, size), (Pose::at(reach.centre()), reach.size()))
            };
            Self { bounds, cutters: self.cutters.iter().copied().filter(reaches_in).collect(), ..*self }
        });
        let both: usize = halves.iter().map(|half| half.cutters.len() + 1).sum();
        halves.iter_mut().for_each(|half| half.share *= (half.cutters.len() + 1) as f64 / both as f64);
        halves
    }
}

/// Of the lines that are well inside a stretch, the one whose number has the most factors of two.
fn roundest_line(from: f64, to: f64) -> Option<u64> {
    let number = |place: f64| (place - SHIFT) * LINES_PER_METRE - FIRST_LINE;
    let (before_first, last) = (number(from).ceil() as u64, number(to).floor() as u64 - 1);
    (before_first < last).then(|| last & u64::MAX << (before_first ^ last).ilog2())
}
