//! Bridge, which joins two groups of faces with a tube.

use blockyard_level::polygon::{is_flat, middle, normal};
use blockyard_level::{Look, Outcome, Pose, refuse};
use glam::{DQuat, DVec3};

use crate::Ray;
use crate::modeling::booleans::{Boolean, combined};
use crate::modeling::draft::{Draft, displacement, refusal};
use crate::modeling::elements::Picked;
use crate::modeling::painted::{Edited, Painted};
use crate::modeling::rebuild::Merging;
use crate::modeling::regions::rims;
use crate::modeling::walks::groups;

/// Metres. What is thicker is no wall of a room.
const THICKEST_WALL: f64 = 1.0;

/// One of the two groups.
struct End {
    rim: Vec<usize>,
    look: Look,
    /// Of the wall that it is on, if there is a room behind.
    thickness: Option<f64>,
}

/// Faces that look at each other get a link, and faces that look away a hole. A link between the walls of two rooms
/// is a tunnel. The polys become one, in the frame that their poses are in, which is the first's.
pub fn bridge(parts: &[(Painted, Pose, Picked)]) -> Outcome<Edited> {
    let (mut draft, mut ends) = (Draft::of(&parts[0].0), Vec::new());
    for (index, (painted, pose, picked)) in parts.iter().enumerate() {
        let (faces, first) = (painted.poly.faces(), if index == 0 { 0 } else { draft.append(painted, *pose).start });
        let beside = |face| faces.corners(face).map(|corner| faces.across(corner)).filter(|it| picked.contains(*it));
        for group in groups(&picked.places, beside) {
            let own = Vec::from_iter(group.iter().map(|face| std::mem::take(&mut draft.faces[first + face])));
            let Ok([rim]) = <[_; 1]>::try_from(rims(own.iter().map(Vec::as_slice))) else {
                refuse!("cannot be bridged from faces that surround others");
            };
            let inward = Ray { origin: middle(&draft.points, &rim), direction: -normal(&draft.points, &rim) };
            let thickness = wall_thickness(painted, inward.within(*pose)).filter(|_| is_flat(&draft.points, &rim));
            ends.push(End { rim, look: painted.looks[group[0]], thickness });
        }
    }
    let [one, other] = &ends[..] else {
        refuse!("needs two faces for a bridge, or two groups of them, that do not touch")
    };
    let first = draft.faces.len();
    skin(&mut draft, &one.rim, &other.rim, one.look)?;
    let made = draft.face_elements(first..draft.faces.len());
    let (linked, made) = draft.clone().finish(made)?;
    let is_link =
        normal(&draft.points, &one.rim).dot(middle(&draft.points, &other.rim) - middle(&draft.points, &one.rim)) > 0.0;
    match one.thickness.zip(other.thickness).filter(|_| is_link) {
        Some(walls) => Ok((bored(draft, [one, other], walls.into())?, Vec::new())),
        None => Ok((linked, made)),
    }
}

fn wall_thickness(Painted { poly, .. }: &Painted, inward: Ray) -> Option<f64> {
    let crossings = poly.triangles().iter().filter_map(|it| inward.crossing(it.map(|vertex| poly.vertices()[vertex])));
    let (fronts, backs): (Vec<_>, Vec<_>) =
        crossings.filter(|(distance, _)| *distance > 1e-3).partition(|(_, is_front)| *is_front);
    let thickness = backs.into_iter().map(|(distance, _)| distance).reduce(f64::min)?;
    (thickness <= THICKEST_WALL && !fronts.is_empty()).then_some(thickness)
}

/// Hollows a link and opens it into both rooms, with walls as thick as the thinner of theirs.
fn bored(mut draft: Draft, ends: [&End; 2], walls: [f64; 2]) -> Outcome<Painted> {
    let (first, shell, mut mouths) = (draft.faces.len(), walls[0].min(walls[1]), Vec::new());
    for (End { rim, look, .. }, wall) in ends.into_iter().zip(walls) {
        let (outward, count) = (normal(&draft.points, rim), rim.len());
        let inward = |side: usize| {
            outward.cross(draft.points[rim[(side + 1) % count]] - draft.points[rim[side % count]]).normalize_or_zero()
        };
        let inset = |corner: usize| {
            draft.points[rim[corner]] + displacement([corner + count - 1, corner].map(|it| (inward(it), shell))).0
        };
        let inset = Vec::from_iter((0..count).map(inset));
        if (0..count).any(|side| outward.cross(inset[(side + 1) % count] - inset[side]).dot(inward(side)) <= 0.0) {
            refuse!("has no room for a tunnel between faces so small");
        }
        let [mouth, back] =
            [0.0, wall].map(|depth| Vec::from_iter(inset.iter().map(|at| draft.add_point(at - outward * depth))));
        for (this, next) in (0..count).map(|this| (this, (this + 1) % count)) {
            draft.add_face(vec![back[this], back[next], mouth[next], mouth[this]], *look);
        }
        draft.add_face(back.into_iter().rev().collect(), *look);
        mouths.push(mouth);
    }
    skin(&mut draft, &mouths[0], &mouths[1], ends[0].look)?;
    let (own, bore) = (draft.mesh(0..first).map_err(refusal)?, draft.mesh(first..draft.faces.len()).map_err(refusal)?);
    combined(&draft, &own, vec![bore], Boolean::Subtract, Merging::OfOneFace)
}

/// Joins two rims, each of which runs as a face in its place would.
fn skin(draft: &mut Draft, one: &[usize], other: &[usize], look: Look) -> Outcome {
    let (few, mut many) = if one.len() <= other.len() { (one, other.to_vec()) } else { (other, one.to_vec()) };
    many.reverse();
    // They are matched as if they were equally large, and lay on each other.
    let spokes = |rim: &[usize], turn: DQuat| {
        let centre = middle(&draft.points, rim);
        let all = Vec::from_iter(rim.iter().map(|vertex| turn * (draft.points[*vertex] - centre)));
        let reach = all.iter().map(|spoke| spoke.length()).fold(0.0, f64::max);
        Vec::from_iter(all.into_iter().map(|spoke| spoke / reach))
    };
    let turn = DQuat::from_rotation_arc(normal(&draft.points, &many), normal(&draft.points, few));
    let (near, mut far): (Vec<DVec3>, Vec<DVec3>) = (spokes(few, DQuat::IDENTITY), spokes(&many, turn));
    let start =
        (0..far.len()).min_by(|a, b| far[*a].distance(near[0]).total_cmp(&far[*b].distance(near[0]))).unwrap_or(0);
    far.rotate_left(start);
    many.rotate_left(start);
    let (first, mut own) = (draft.faces.len(), 0);
    for step in 0..many.len() {
        let (next, own_next) = ((step + 1) % many.len(), (own + 1) % few.len());
        let is_nearer = own + 1 < few.len() && far[next].distance(near[own_next]) < far[next].distance(near[own]);
        let goes_on = is_nearer || many.len() - step == few.len() - own;
        let outline = [Some(few[own]), goes_on.then(|| few[own_next]), Some(many[next]), Some(many[step])];
        draft.add_face(outline.into_iter().flatten().collect(), look);
        own += usize::from(goes_on);
    }
    draft.refold(&Vec::from_iter(first..draft.faces.len())).map_err(refusal)
}
