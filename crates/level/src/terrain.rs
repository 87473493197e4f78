use glam::{DVec2, DVec3, Vec3Swizzles as _};

use crate::limits::{MAX_SIDE, MAX_TERRAIN_SAMPLES};
use crate::property::definition::XYZ;
use crate::property::{Property, Section, Unit};
use crate::{Heightfield, MaterialId};

#[derive(Clone, Debug, PartialEq)]
pub struct Terrain {
    /// Metres, about its origin. Y is the range that its 16-bit heights cover.
    pub size: DVec3,
    pub heights: Heightfield,
    pub paint: Option<MaterialId>,
}

/// What a picture of heights holds.
#[derive(Clone, Debug, PartialEq)]
pub struct Heightmap {
    pub heights: Heightfield,
    /// Of the terrain that it was exported from, if it says.
    pub size: Option<DVec3>,
    /// It has only eight bits, and so was not made for a terrain's whole range.
    pub is_coarse: bool,
}

impl Terrain {
    pub fn new(size: DVec3, heights: Heightfield) -> Self {
        Self { size, heights, paint: None }
    }

    pub(crate) fn properties() -> [Property<Self>; 2] {
        let size = Property::<Self>::numbers(
            ("terrain.size", "Size"),
            (XYZ, Unit::Metres),
            |_, _| 1.0..=MAX_SIDE,
            |it| Some(it.size.to_array()),
            |it, size| {
                it.size = size.into();
                Ok(())
            },
        );
        let samples = Property::<Self>::numbers(
            ("terrain.samples", "Samples"),
            (&["X", "Z"], Unit::Count),
            |_, _| 2.0..=MAX_TERRAIN_SAMPLES as f64,
            |it| Some(it.heights.samples().map(|count| count as f64)),
            |it, counts| it.heights.resampled(counts.map(|count| count as usize)).map(|heights| it.heights = heights),
        );
        [size, samples].map(|property| property.shown_in(Section::Shape))
    }

    /// Metres from one sample to the next, along X and Z.
    pub fn spacing(&self) -> DVec2 {
        self.size.xz() / DVec2::from(self.heights.samples().map(|count| (count - 1) as f64))
    }

    /// Metres from one value of a sample to the next.
    pub fn rise(&self) -> f64 {
        self.size.y / 65_536.0
    }

    pub fn last_sample(&self) -> [usize; 2] {
        self.heights.samples().map(|count| count - 1)
    }

    /// In its own frame.
    pub fn place(&self, [x, z]: [usize; 2], height: u16) -> DVec3 {
        let flat = DVec2::new(x as f64, z as f64) * self.spacing() - self.size.xz() / 2.0;
        DVec3::new(flat.x, (f64::from(height) - f64::from(Heightfield::LEVEL)) * self.rise(), flat.y)
    }

    pub fn point(&self, sample: [usize; 2]) -> DVec3 {
        self.place(sample, self.heights.get(sample[0], sample[1]))
    }
}
