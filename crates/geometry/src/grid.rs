//! Where textures lie on a body.

use blockyard_level::{Alignment, Axes, TextureLock, round_length};
use glam::{DQuat, DVec2, DVec3};

use crate::Body;

/// Metres. Places on the grid wrap at this, to stay exact far out. Most tile sizes divide it.
const PERIOD: f64 = 960.0;

/// Where a point of a face is on the one-metre grid, measured along the face: to the right, and down.
pub fn grid_place(point: DVec3, normal: DVec3) -> DVec2 {
    Axes::Face.on(normal).map(|axis| point.dot(axis)).into()
}

/// Takes points of the world to metres of a texture.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mapping {
    /// Right and down in the picture, each as long as the picture is small.
    pub axes: [DVec3; 2],
    pub offset: DVec2,
}

impl Mapping {
    pub fn place(self, point: DVec3) -> DVec2 {
        DVec2::from(self.axes.map(|axis| axis.dot(point))) + self.offset
    }

    /// With other axes, and the picture held where it is at `point`.
    pub fn about(self, point: DVec3, axes: [DVec3; 2]) -> Self {
        Self { axes, offset: self.place(point) - Self { axes, offset: DVec2::ZERO }.place(point) }
    }

    /// The same on the plane through `point`, with axes that lie in it.
    pub fn flat_on(self, point: DVec3, normal: DVec3) -> Self {
        self.about(point, self.axes.map(|axis| axis.reject_from_normalized(normal)))
    }

    /// Folded from one plane onto another, about the line where they meet. Each is a point and a normal.
    pub fn folded(self, from: (DVec3, DVec3), onto: (DVec3, DVec3)) -> Self {
        let (flat, along) = (self.flat_on(from.0, from.1), from.1.cross(onto.1));
        if along.length() < 1e-3 {
            // A face that looks the other way would show it mirrored.
            let fold = DQuat::from_axis_angle(Axes::Face.on(from.1)[1], std::f64::consts::PI);
            return if from.1.dot(onto.1) > 0.0 { flat } else { flat.about(onto.0, flat.axes.map(|axis| fold * axis)) };
        }
        let toward = along.cross(from.1);
        let corner = from.0 + toward * (onto.0 - from.0).dot(onto.1) / toward.dot(onto.1);
        flat.about(corner, flat.axes.map(|axis| DQuat::from_rotation_arc(from.1, onto.1) * axis))
    }
}

impl Body {
    /// How its own frame lies on its grid. That is the world's, or for a turned solid its own from a corner, unless it is locked.
    pub fn grid(&self) -> TextureLock {
        let centre = self.pose.translation;
        self.paint.lock().unwrap_or(TextureLock::at(match self.pose.rotation == DQuat::IDENTITY {
            true => centre - (centre / PERIOD + 0.5).floor() * PERIOD,
            false => self.size / 2.0,
        }))
    }

    /// Metres of the texture, for a point and a normal in its own frame.
    pub fn texture_place(&self, alignment: &Alignment, point: DVec3, normal: DVec3) -> DVec2 {
        alignment.place(self.grid().place(point), self.grid().mirror * normal)
    }

    /// Right and down in the picture, in the world and before its scale, for a face with this normal in the world.
    pub fn texture_directions(&self, alignment: &Alignment, normal: DVec3) -> [DVec3; 2] {
        let (mirror, turn) = (self.grid().mirror, self.pose.rotation);
        alignment.directions(mirror * (turn.conjugate() * normal)).map(|axis| turn * (mirror * axis))
    }

    /// Of a face with this normal in the world.
    pub fn mapping(&self, alignment: &Alignment, normal: DVec3) -> Mapping {
        let ([right, down], grid) = (self.texture_directions(alignment, normal), self.grid());
        // Where the grid's origin is in the world.
        let origin = self.pose.point(-grid.mirror * grid.origin).map(|it| if it.abs() < 5e-7 { 0.0 } else { it });
        let axes = [right / alignment.scale.x, down / alignment.scale.y];
        Mapping { axes, offset: alignment.offset - DVec2::from(axes.map(|axis| axis.dot(origin))) }
    }

    /// The alignment that gives a mapping on the face through `point`, both in the world.
    pub fn alignment_for(&self, mapping: Mapping, point: DVec3, normal: DVec3) -> Alignment {
        let (flat, tidy) = (mapping.flat_on(point, normal), |number: f64| (number * 1e9).round() / 1e9 + 0.0);
        let to_grid = |way: DVec3| self.grid().mirror * (self.pose.rotation.conjugate() * way);
        let ([right, down], [usual_right, usual_down]) = (flat.axes.map(to_grid), Axes::Face.on(to_grid(normal)));
        let turn = round_length((-right.dot(usual_down)).atan2(right.dot(usual_right)).to_degrees());
        let turned_down = Axes::turned([usual_right, usual_down], turn)[1];
        let mut scale = DVec2::new(right.length_recip(), down.length_recip());
        let axes = if (down * scale.y).cross(turned_down).length() < 1e-6 {
            scale.y *= down.dot(turned_down).signum();
            Axes::Face
        } else {
            Axes::Own(Axes::turned([right * scale.x, down * scale.y], -turn).map(|axis| axis.map(tidy)))
        };
        let alignment = Alignment { offset: DVec2::ZERO, scale: scale.map(tidy), turn, axes };
        let offset = flat.place(point) - self.mapping(&alignment, normal).place(point);
        Alignment { offset: offset.map(round_length), ..alignment }
    }
}
