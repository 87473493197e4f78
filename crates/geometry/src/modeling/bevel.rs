//! Bevel of chosen edges.

use std::collections::BTreeMap;

use blockyard_level::limits::MAX_FACES;
use blockyard_level::{Faces, Flaw, Outcome, Poly, polygon, refuse};
use glam::DVec3;
use rustc_hash::FxHashMap;

use crate::modeling::clip::Plane;
use crate::modeling::draft::{Draft, displacement, refusal};
use crate::modeling::elements::Picked;
use crate::modeling::painted::{Edited, Painted};
use crate::modeling::regions::{rims, sides};

/// The sine below which two edges run on from each other.
const IN_LINE: f64 = 0.1;

/// `width` is measured along each face. With several segments the edge is rounded.
pub fn bevel(painted: &Painted, edges: &Picked, width: f64, segments: u32) -> Outcome<Edited> {
    let (poly, faces) = (&painted.poly, painted.poly.faces());
    if faces.count() + edges.places.len() * segments as usize > MAX_FACES {
        return Err(refusal(Flaw::TooLarge));
    }
    let normals = Vec::from_iter((0..faces.count()).map(|face| poly.normal(face)));
    let (corners, profiles) = Default::default();
    let mut bevel =
        Bevel { poly, faces, normals, edges, width, segments, draft: Draft::of(painted), corners, profiles };
    edges.vertices(poly).into_iter().for_each(|vertex| bevel.open(vertex));
    let is_overrun = |corner: usize| {
        let ([from, to], points) = (poly.ends(corner), &bevel.draft.points);
        (points[bevel.first_at(faces.next(corner))] - points[bevel.last_at(corner)]).dot(to - from) <= 0.0
    };
    if (0..faces.corner_count()).any(is_overrun) {
        refuse!("has no room for so wide a bevel");
    }
    edges.places.iter().for_each(|edge| bevel.add_strip(*edge));
    (0..faces.count()).for_each(|face| bevel.draft.faces[face] = bevel.outline(face));
    let mut draft = bevel.draft;
    let mut users = vec![Vec::new(); draft.points.len()];
    draft
        .faces
        .iter()
        .enumerate()
        .for_each(|(face, outline)| outline.iter().for_each(|vertex| users[*vertex].push(face)));
    for mut hole in rims(draft.faces.iter().map(Vec::as_slice)) {
        hole.reverse();
        if trim_to_profile(&mut draft, &hole, &users, poly.vertices().len()).is_some() {
            continue;
        }
        let strip = users[hole[0]].iter().copied().find(|face| *face >= faces.count());
        draft.add_face(hole, strip.map_or(painted.plain_look(), |face| draft.looks[face]));
    }
    let made = draft.face_elements(faces.count()..draft.faces.len());
    draft.finish(made)
}

/// A strip may end on a flat wall that other edges divide. Its profile and the old vertex then leave a hole which lies
/// in that wall, so those edges are cut back to the profile instead. Vertices from `first_new` on are the bevel's.
fn trim_to_profile(draft: &mut Draft, hole: &[usize], users: &[Vec<usize>], first_new: usize) -> Option<()> {
    let start = hole.iter().position(|vertex| *vertex < first_new)?;
    let (tip, profile) = (hole[start], [&hole[start + 1..], &hole[..start]].concat());
    let (normal, at) = (polygon::normal(&draft.points, hole), draft.points[tip]);
    let walls = Vec::from_iter(users[tip].iter().copied().filter(|face| draft.faces[*face].contains(&tip)));
    walls
        .iter()
        .all(|face| polygon::normal(&draft.points, &draft.faces[*face]).dot(normal) < -0.999_999)
        .then_some(())?;
    let (mut trimmed, mut line, mut ends) = (draft.clone(), profile.clone(), FxHashMap::default());
    for (_, far) in walls
        .iter()
        .flat_map(|face| sides(&draft.faces[*face]))
        .filter(|(from, to)| *from == tip && !profile.contains(to))
    {
        let plane = Plane { point: at, normal: normal.cross(draft.points[far] - at).normalize_or_zero() };
        let heights = Vec::from_iter(line.iter().map(|vertex| plane.height(trimmed.points[*vertex])));
        let place =
            (1..line.len()).find(|place| heights[*place] == 0.0 || heights[place - 1] * heights[*place] < 0.0)?;
        if heights[place] != 0.0 {
            let (from, to) = (line[place - 1], line[place]);
            let new = trimmed.add_point(
                trimmed.points[from]
                    .lerp(trimmed.points[to], heights[place - 1] / (heights[place - 1] - heights[place])),
            );
            let (strip, corner) = trimmed
                .faces
                .iter_mut()
                .find_map(|face| sides(&face.clone()).position(|side| side == (to, from)).map(|it| (face, it)))?;
            strip.insert(corner + 1, new);
            line.insert(place, new);
        }
        ends.insert(far, line[place]);
    }
    for face in walls {
        let outline = &mut trimmed.faces[face];
        let corner = outline.iter().position(|vertex| *vertex == tip)?;
        let beside = [outline.len() - 1, 1].map(|step| outline[(corner + step) % outline.len()]);
        let [from, to] = beside.map(|vertex| line.iter().position(|it| it == ends.get(&vertex).unwrap_or(&vertex)));
        outline
            .splice(corner..=corner, line.get(from?..=to?)?.iter().copied().filter(|vertex| !beside.contains(vertex)));
    }
    *draft = trimmed;
    Some(())
}

struct Bevel<'a> {
    poly: &'a Poly,
    faces: &'a Faces,
    normals: Vec<DVec3>,
    edges: &'a Picked,
    width: f64,
    segments: u32,
    draft: Draft,
    /// The vertices that take the place of a corner.
    corners: FxHashMap<usize, Vec<usize>>,
    /// Across the end of a strip, by its two ends. Strips that meet share one.
    profiles: FxHashMap<(usize, usize), Vec<usize>>,
}

impl Bevel<'_> {
    fn is_cut(&self, corner: usize) -> bool {
        self.edges.contains(self.faces.edge(corner))
    }

    fn way(&self, corner: usize) -> DVec3 {
        let [from, to] = self.poly.ends(corner);
        (to - from).normalize_or_zero()
    }

    fn first_at(&self, corner: usize) -> usize {
        self.corners.get(&corner).map_or(self.faces.vertex(corner), |all| all[0])
    }

    fn last_at(&self, corner: usize) -> usize {
        self.corners.get(&corner).map_or(self.faces.vertex(corner), |all| all[all.len() - 1])
    }

    /// Draws each face back from a vertex: along its edge that stays, or where both are cut into the face.
    fn open(&mut self, vertex: usize) {
        let (faces, at) = (self.faces, self.poly.vertices()[vertex]);
        let fan = Vec::from_iter(faces.around(vertex).map(|corner| (corner, faces.twin(faces.previous(corner)))));
        let (mut slides, mut within) = (BTreeMap::<usize, Vec<f64>>::new(), FxHashMap::default());
        for &(out, back) in &fan {
            let normal = self.normals[faces.face(out)];
            let sine = self.way(out).cross(self.way(back)).dot(normal);
            let inward = [(out, normal.cross(self.way(out))), (back, self.way(back).cross(normal))];
            let wanted =
                Vec::from_iter(inward.into_iter().filter(|(it, _)| self.is_cut(*it)).map(|(_, way)| (way, self.width)));
            match wanted.len() {
                0 => {}
                1 if sine.abs() > IN_LINE => {
                    slides.entry(if self.is_cut(out) { back } else { out }).or_default().push(self.width / sine)
                }
                _ => _ = within.insert(out, self.draft.add_point(at + displacement(wanted).0)),
            }
        }
        let mut slid = FxHashMap::default();
        for (corner, all) in slides {
            slid.insert(
                corner,
                self.draft.add_point(at + self.way(corner) * all.iter().sum::<f64>() / all.len() as f64),
            );
        }
        for (out, back) in fan {
            let end = |corner| (!self.is_cut(corner)).then(|| slid.get(&corner).copied().unwrap_or(vertex));
            let mut all = Vec::from_iter([end(back), within.get(&out).copied(), end(out)].into_iter().flatten());
            all.dedup();
            self.corners.insert(out, all);
        }
    }

    /// Across the end of the edge that leaves `corner`, from its own face to the other.
    fn profile(&mut self, corner: usize) -> Vec<usize> {
        let (faces, at) = (self.faces, self.poly.ends(corner)[0]);
        let (first, last) = (self.last_at(corner), self.first_at(faces.next(faces.twin(corner))));
        if let Some(known) = self.profiles.get(&(first, last)) {
            return known.clone();
        }
        let [from, to] = [first, last].map(|end| self.draft.points[end]);
        let is_tip = faces.around(faces.vertex(corner)).filter(|it| self.is_cut(*it)).count() > 2;
        let control = if is_tip { at + (from.midpoint(to) - at).project_onto_normalized(self.way(corner)) } else { at };
        let half = (self.normals[faces.face(corner)].angle_between(self.normals[faces.across(corner)]) / 2.0).max(1e-3);
        let mut all = vec![first];
        // A weighted quadratic is an exact arc, and these shares step along it evenly.
        for step in 1..self.segments {
            let share =
                (1.0 + (half * (f64::from(step) / f64::from(self.segments) - 0.5)).tan() / (half / 2.0).tan()) / 2.0;
            let weights = DVec3::new((1.0 - share).powi(2), 2.0 * share * (1.0 - share) * half.cos(), share.powi(2));
            all.push(
                self.draft.add_point((from * weights.x + control * weights.y + to * weights.z) / weights.element_sum()),
            );
        }
        all.push(last);
        self.profiles.extend([((first, last), all.clone()), ((last, first), all.iter().rev().copied().collect())]);
        all
    }

    fn add_strip(&mut self, edge: usize) {
        let (near, mut far) = (self.profile(edge), self.profile(self.faces.twin(edge)));
        far.reverse();
        for (near, far) in near.windows(2).zip(far.windows(2)) {
            self.draft.add_face(vec![far[0], near[0], near[1], far[1]], self.draft.looks[self.faces.face(edge)]);
        }
    }

    /// A face that a strip ends on takes in its profile.
    fn outline(&self, face: usize) -> Vec<usize> {
        let replaced = |corner| match self.corners.get(&corner) {
            None => vec![self.faces.vertex(corner)],
            Some(all) => self.profiles.get(&(all[0], all[all.len() - 1])).unwrap_or(all).clone(),
        };
        self.faces.corners(face).flat_map(replaced).collect()
    }
}
