use glam::DVec3;

/// A side of a solid's box, in the solid's own axes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Face {
    PosX,
    NegX,
    PosY,
    NegY,
    PosZ,
    NegZ,
}

impl Face {
    /// In the order of a block's insets.
    pub const ALL: [Self; 6] = [Self::PosX, Self::NegX, Self::PosY, Self::NegY, Self::PosZ, Self::NegZ];

    pub fn on_axis(axis: usize, positive: bool) -> Self {
        Self::ALL[axis * 2 + usize::from(!positive)]
    }

    /// The face that looks most nearly in `direction`.
    pub fn toward(direction: DVec3) -> Self {
        let axis = direction.abs().max_position();
        Self::on_axis(axis, direction[axis] > 0.0)
    }

    pub fn index(self) -> usize {
        self as usize
    }

    pub fn axis(self) -> usize {
        self.index() / 2
    }

    pub fn sign(self) -> f64 {
        if self.index().is_multiple_of(2) { 1.0 } else { -1.0 }
    }

    pub fn normal(self) -> DVec3 {
        DVec3::AXES[self.axis()] * self.sign()
    }

    /// The name that scripts see.
    pub fn id(self) -> &'static str {
        ["+x", "-x", "+y", "-y", "+z", "-z"][self.index()]
    }

    pub const fn label(self) -> &'static str {
        ["+X", "−X", "+Y", "−Y", "+Z", "−Z"][self as usize]
    }
}
