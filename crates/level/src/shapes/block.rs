use glam::DVec3;

use crate::file_size::{count_on, number_bytes, numbers_bytes};
use crate::property::{Property, Section, Unit};
use crate::shapes::parameters::{InBox, Parameters, SLACK};
use crate::{Outcome, Side, format_number};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Block {
    pub bevel: f64,
    /// In the order of [`Side::ALL`].
    pub insets: [f64; 6],
}

impl Block {
    /// The largest bevel or inset: 45% of the shortest side.
    pub fn max_detail(size: DVec3) -> f64 {
        0.45 * size.min_element() + SLACK
    }

    /// A bevel or an inset, cut down to the largest whole number of micrometres that fits.
    pub fn clamp_detail(size: DVec3, amount: f64) -> f64 {
        if amount <= Self::max_detail(size) { amount.max(0.0) } else { (Self::max_detail(size) * 1e6).floor() / 1e6 }
    }
}

impl Parameters for Block {
    const KEY: &str = "block";
    const LABEL: &str = "Block";

    fn fitted_to(_: DVec3) -> Option<Self> {
        Some(Self::default())
    }

    fn properties() -> Vec<Property<InBox<Self>>> {
        type Own = Property<InBox<Block>>;
        vec![
            Own::number(
                ("block.bevel", "Bevel"),
                Unit::Metres,
                |it| 0.0..=Self::max_detail(it.size),
                |it| it.shape.bevel,
                |it, bevel| it.shape.bevel = bevel,
            )
            .shown_in(Section::Shape),
            Own::numbers(
                ("block.insets", "Insets"),
                (Side::LABELS, Unit::Metres),
                |it, _| 0.0..=Self::max_detail(it.size),
                |it| Some(it.shape.insets),
                set_insets,
            ),
        ]
    }

    fn file_bytes(&self) -> u64 {
        if *self == Self::default() { 0 } else { 30 + number_bytes(self.bevel) + numbers_bytes(self.insets) }
    }

    /// Plain blocks share one mesh.
    fn triangles(&self, _: DVec3) -> u64 {
        if *self == Self::default() { 0 } else { 44 + 16 * count_on(self.insets.map(|inset| inset > 0.0)) }
    }

    fn follow_size(&mut self, size: DVec3) {
        self.bevel = Self::clamp_detail(size, self.bevel);
        self.insets = self.insets.map(|inset| Self::clamp_detail(size, inset));
    }

    fn flip(&mut self, axis: usize) -> bool {
        self.insets.swap(axis * 2, axis * 2 + 1);
        true
    }
}

fn set_insets(block: &mut InBox<Block>, insets: [f64; 6]) -> Outcome {
    let changed = Side::ALL.into_iter().filter(|side| block.shape.insets[side.index()] != insets[side.index()]);
    let amounts = changed.map(|side| format!("{} {} m", side.label(), format_number(insets[side.index()])));
    block.log_line = Some(format!("Inset {}", Vec::from_iter(amounts).join(", ")));
    block.shape.insets = insets;
    Ok(())
}
