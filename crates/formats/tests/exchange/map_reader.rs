//! Maps as another's parser reads them, and geometry of its own to judge them by.

use std::collections::BTreeMap;

use blockyard_formats::{ExportFormat, Exported, NATIVE_DECODER, export};
use blockyard_geometry::Scene;
use blockyard_level::Level;
use glam::{DMat3, DVec2, DVec3};

pub(crate) fn exported(level: &Level) -> (Vec<u8>, Vec<String>) {
    let (scene, roots) = (Scene::new(level), level.children(None).iter().collect());
    let format = ExportFormat::Map(level.map_scale());
    let Exported { mut files, notes } =
        export(level.clone(), scene, roots, format, "a.map".into(), NATIVE_DECODER).finish().unwrap();
    (files.remove(0).bytes, notes)
}

#[derive(Clone, Debug)]
pub(crate) struct Face {
    pub(crate) normal: DVec3,
    pub(crate) distance: f64,
    pub(crate) texture: String,
    pub(crate) axes: [DVec3; 2],
    /// Two offsets, the turn, two scales and the three flags.
    pub(crate) numbers: [f64; 8],
}

#[derive(Clone, Debug)]
pub(crate) struct Brush(pub(crate) Vec<Face>);

#[derive(Clone, Debug)]
pub(crate) struct Entity {
    /// Each byte is a letter.
    pub(crate) keys: BTreeMap<String, String>,
    pub(crate) brushes: Vec<Brush>,
}

impl Entity {
    pub(crate) fn key(&self, key: &str) -> &str {
        self.keys.get(key).map_or("", String::as_str)
    }
}

pub(crate) fn parsed(bytes: &[u8]) -> Vec<Entity> {
    let text = |text: &std::ffi::CString| String::from_iter(text.as_bytes().iter().map(|byte| char::from(*byte)));
    let face = |surface: &quake_util::qmap::Surface| {
        let ([a, b, c], own, flags) = (surface.half_space.map(DVec3::from), surface.alignment, surface.q2ext);
        let normal = (a - b).cross(c - b).normalize();
        let numbers = [
            own.offset[0],
            own.offset[1],
            own.rotation,
            own.scale[0],
            own.scale[1],
            flags.content_flags.into(),
            flags.surface_flags.into(),
            flags.surface_value,
        ];
        let axes = own.axes.map_or_else(|| standard_axes(normal, own.rotation), |axes| axes.map(DVec3::from));
        Face { normal, distance: normal.dot(b), texture: text(&surface.texture), axes, numbers }
    };
    let entity = |entity: &quake_util::qmap::Entity| Entity {
        keys: entity.edict.iter().map(|(key, value)| (text(key), text(value))).collect(),
        brushes: entity.brushes.iter().map(|brush| Brush(brush.iter().map(face).collect())).collect(),
    };
    quake_util::qmap::parse(&mut &bytes[..]).unwrap().entities.iter().map(entity).collect()
}

/// The picture lies in the plane of two axes of the world, and is turned there.
fn standard_axes(normal: DVec3, degrees: f64) -> [DVec3; 2] {
    let [x, y, z] = normal.abs().to_array();
    let (across, up) = if z >= x.max(y) {
        (DVec3::X, DVec3::Y)
    } else if x >= y {
        (DVec3::Y, DVec3::Z)
    } else {
        (DVec3::X, DVec3::Z)
    };
    [DVec2::X, DVec2::NEG_Y]
        .map(|way| DVec2::from_angle(degrees.to_radians()).rotate(way))
        .map(|way| across * way.x + up * way.y)
}

impl Face {
    pub(crate) fn pixel_at(&self, point: DVec3) -> DVec2 {
        DVec2::from([0, 1].map(|axis| self.axes[axis].dot(point) / self.numbers[3 + axis] + self.numbers[axis]))
    }

    fn is(&self, other: &Self) -> bool {
        let numbers = self.numbers.iter().zip(other.numbers).all(|(a, b)| (a - b).abs() < 1e-6);
        let axes = (0..2).all(|axis| self.axes[axis].abs_diff_eq(other.axes[axis], 1e-9));
        self.normal.abs_diff_eq(other.normal, 1e-8)
            && (self.distance - other.distance).abs() < 1e-4
            && self.texture == other.texture
            && numbers
            && axes
    }
}

impl Brush {
    pub(crate) fn is(&self, other: &Self) -> bool {
        self.0.len() == other.0.len() && self.0.iter().all(|face| other.0.iter().any(|it| it.is(face)))
    }

    pub(crate) fn holds(&self, point: DVec3, slack: f64) -> bool {
        self.0.iter().all(|face| face.normal.dot(point) - face.distance <= slack)
    }

    /// Where each three planes meet.
    pub(crate) fn corners(&self) -> Vec<DVec3> {
        let mut corners = Vec::<DVec3>::new();
        for (first, a) in self.0.iter().enumerate() {
            for (second, b) in self.0[..first].iter().enumerate() {
                for c in &self.0[..second] {
                    let rows = DMat3::from_cols(a.normal, b.normal, c.normal).transpose();
                    let corner = (rows.determinant().abs() > 1e-9)
                        .then(|| rows.inverse() * DVec3::new(a.distance, b.distance, c.distance));
                    corners.extend(
                        corner.filter(|it| {
                            self.holds(*it, 1e-5) && corners.iter().all(|known| known.distance(*it) > 1e-4)
                        }),
                    );
                }
            }
        }
        corners
    }

    /// Each face's area. It checks that they close.
    fn areas(&self, corners: &[DVec3]) -> Vec<f64> {
        let area = |face: &Face| {
            let mut own = Vec::from_iter(
                corners.iter().copied().filter(|it| (face.normal.dot(*it) - face.distance).abs() < 1e-4),
            );
            let (middle, (x, y)) = (own.iter().sum::<DVec3>() / own.len() as f64, face.normal.any_orthonormal_pair());
            own.sort_by(|a, b| {
                (a - middle)
                    .dot(y)
                    .atan2((a - middle).dot(x))
                    .total_cmp(&(b - middle).dot(y).atan2((b - middle).dot(x)))
            });
            (0..own.len())
                .map(|at| (own[at] - middle).cross(own[(at + 1) % own.len()] - middle).length() / 2.0)
                .sum::<f64>()
        };
        let areas = Vec::from_iter(self.0.iter().map(area));
        let gap = self.0.iter().zip(&areas).map(|(face, area)| face.normal * area).sum::<DVec3>().length();
        assert!(corners.len() >= 4 && gap < 1e-3 * areas.iter().sum::<f64>(), "open: {self:?}");
        areas
    }

    pub(crate) fn volume(&self) -> f64 {
        let corners = self.corners();
        self.0
            .iter()
            .zip(self.areas(&corners))
            .map(|(face, area)| area * (face.distance - face.normal.dot(corners[0])) / 3.0)
            .sum()
    }

    pub(crate) fn thickness(&self) -> f64 {
        let corners = self.corners();
        let depth = |face: &Face| corners.iter().map(|it| face.distance - face.normal.dot(*it)).fold(0.0, f64::max);
        self.0.iter().map(depth).fold(f64::MAX, f64::min)
    }
}

/// What one has that the other lacks, wherever in the file it stands. Valve 220 needs a key of its own.
pub(crate) fn differences(one: &[Entity], other: &[Entity]) -> Vec<String> {
    let keys = |entity: &Entity| Vec::from_iter(entity.keys.clone().into_iter().filter(|(key, _)| key != "mapversion"));
    let lacking = |own: &Entity, theirs: &Entity| {
        Vec::from_iter(own.brushes.iter().filter(|it| !theirs.brushes.iter().any(|other| other.is(it))).cloned())
    };
    let (mut left, mut found) = (Vec::from_iter(other.iter().map(|it| (keys(it), it))), Vec::new());
    for entity in one {
        let own = keys(entity);
        match (0..left.len())
            .filter(|at| left[*at].0 == own)
            .min_by_key(|at| lacking(entity, left[*at].1).len())
            .map(|at| left.remove(at).1)
        {
            Some(theirs) if theirs.brushes.len() != entity.brushes.len() => found.push(format!("count {own:?}")),
            Some(theirs) => found.extend(lacking(entity, theirs).iter().map(|brush| format!("brush {brush:?}"))),
            None => found.push(format!("lost {own:?}")),
        }
    }
    found.extend(left.iter().map(|(keys, _)| format!("new {keys:?}")));
    found
}
