use glam::{DVec2, DVec3, Vec3Swizzles as _};

use crate::more::More;
use crate::{Heightfield, MaterialId};

#[derive(Clone, Debug, PartialEq)]
pub struct Terrain {
    /// Metres, about its origin. Y is the range that its 16-bit heights cover.
    pub size: DVec3,
    pub heights: Heightfield,
    pub paint: Option<MaterialId>,
    #[doc(hidden)]
    pub _more: More,
}

impl Terrain {
    pub fn new(size: DVec3, heights: Heightfield) -> Self {
        Self { size, heights, paint: None, _more: More }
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
