use glam::{DVec2, DVec3};

/// A piece of floor that is shaded with an answer about it. Its corners go along X, and then along Z.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct FloorQuad {
    pub corner: DVec3,
    pub size: DVec2,
    /// Over `corner`.
    pub heights: [f32; 4],
    pub colours: [[u8; 4]; 4],
    /// A line is drawn at each whole one.
    pub seconds: [f32; 4],
    /// A strong line is drawn where they change their sign.
    pub leads: [f32; 4],
}

impl FloorQuad {
    pub fn corners(&self) -> [DVec3; 4] {
        std::array::from_fn(|place| {
            self.corner
                + DVec3::new(
                    self.size.x * (place % 2) as f64,
                    self.heights[place].into(),
                    self.size.y * (place / 2) as f64,
                )
        })
    }

    pub fn middle(&self) -> DVec3 {
        self.corners().into_iter().sum::<DVec3>() / 4.0
    }

    pub fn coloured(self, colour: [u8; 4]) -> Self {
        Self { colours: [colour; 4], ..self }
    }

    /// Across its longer side.
    pub fn halves(self) -> [Self; 2] {
        let (axis, [a, b, c, d]) = (self.size.max_position(), self.heights);
        let step = DVec2::AXES[axis] * self.size / 2.0;
        let heights = match axis {
            0 => [[a, a.midpoint(b), c, c.midpoint(d)], [a.midpoint(b), b, c.midpoint(d), d]],
            _ => [[a, b, a.midpoint(c), b.midpoint(d)], [a.midpoint(c), b.midpoint(d), c, d]],
        };
        let corners = [self.corner, self.corner + DVec3::new(step.x, 0.0, step.y)];
        [0, 1].map(|half| Self { corner: corners[half], size: self.size - step, heights: heights[half], ..self })
    }
}
