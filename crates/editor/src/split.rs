//! How the viewport is divided among its views, and what each is set to.

use blockyard_geometry::Shading;
use blockyard_level::Viewpoint;
use glam::DVec2;

/// CSS pixels between two views.
const GAP: f64 = 2.0;

pub(crate) struct Views {
    /// The present one's viewpoint is out of date here.
    pub(crate) all: Vec<(Viewpoint, Shading)>,
    pub(crate) present: usize,
    /// Where a button, the wheel or a key was last used. Passing over a view does not count.
    pub(crate) used: usize,
    /// Of the whole viewport.
    pub(crate) size: DVec2,
}

impl Default for Views {
    fn default() -> Self {
        Self { all: vec![Default::default()], present: 0, used: 0, size: DVec2::new(800.0, 600.0) }
    }
}

impl Views {
    pub(crate) fn count(&self) -> usize {
        self.all.len()
    }

    pub(crate) fn pane_size(&self) -> DVec2 {
        let is_split = glam::BVec2::new(self.count() > 1, self.count() > 2);
        DVec2::select(is_split, ((self.size - GAP) / 2.0).floor(), self.size)
    }

    pub(crate) fn corner(&self, index: usize) -> DVec2 {
        DVec2::new((index % 2) as f64, (index / 2) as f64) * (self.pane_size() + GAP)
    }

    pub(crate) fn index_at(&self, at: DVec2) -> usize {
        (0..self.count()).rfind(|index| at.max(DVec2::ZERO).cmpge(self.corner(*index)).all()).unwrap_or(0)
    }

    pub(crate) fn shading(&self) -> Shading {
        self.all[self.present].1
    }

    pub(crate) fn set_shading(&mut self, shading: Shading) {
        self.all[self.present].1 = shading;
    }
}
