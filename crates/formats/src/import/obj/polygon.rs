use blockyard_level::MeshPart;
use earcut::Earcut;
use glam::{DVec3, Vec3};

/// Cuts a polygon of n corners, concave or not, into n − 2 triangles.
#[derive(Default)]
pub(super) struct Triangulator {
    earcut: Earcut<f64>,
    found: Vec<usize>,
}

impl Triangulator {
    /// `outline` holds indices of the part's positions.
    pub(super) fn add(&mut self, outline: &[u32], part: &mut MeshPart) {
        if let [a, b, c] = *outline {
            return part.triangles.push([a, b, c]);
        }
        let at = |corner: usize| Vec3::from(part.positions[outline[corner % outline.len()] as usize]).as_dvec3();
        let area = |[a, b, c]: [usize; 3]| (at(b) - at(a)).cross(at(c) - at(a));
        let count = outline.len();
        let normal = (1..count - 1).map(|corner| area([0, corner, corner + 1])).sum::<DVec3>().normalize_or(DVec3::Y);
        let mut triangles: Vec<_> = (1..count - 1).map(|corner| [0, corner, corner + 1]).collect();
        if triangles.iter().any(|triangle| area(*triangle).dot(normal) < 0.0) {
            let (across, up) = normal.any_orthonormal_pair();
            let flat = (0..count).map(|corner| [across, up].map(|axis| (at(corner) - at(0)).dot(axis)));
            self.earcut.earcut(flat, &[], &mut self.found);
            let facing =
                |&[a, b, c]: &[usize; 3]| if area([a, b, c]).dot(normal) < 0.0 { [a, c, b] } else { [a, b, c] };
            triangles = self.found.as_chunks().0.iter().map(facing).collect();
            // Corners that are repeated or in line were dropped, and come back as triangles of no area.
            let mut is_used = vec![false; count];
            self.found.iter().for_each(|corner| is_used[*corner] = true);
            triangles.extend((0..count).filter(|corner| !is_used[*corner]).map(|corner| [corner; 3]));
            triangles.resize(count - 2, [0; 3]);
        }
        part.triangles.extend(triangles.into_iter().map(|triangle| triangle.map(|corner| outline[corner])));
    }
}
