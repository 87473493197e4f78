//! The edits to polys that have an amount.

use blockyard_geometry::modeling::{self, Edited, Element, ElementKind, Painted, Picked};
use blockyard_level::limits::{MAX_SIDE, MIN_SIDE};
use blockyard_level::{EntityId, Outcome, Room, Transaction, format_number, refuse, round_length};
use glam::{DVec2, DVec3};

use crate::commands::admission::require_solid_selected;
use crate::commands::edit_mesh::{naming, painted, picked_parts, put_poly, select_elements_made, selected_solids};
use crate::commands::elements::{require_picked, require_polys};
use crate::gestures::operation::{Operation, Shaping};
use crate::interaction::action::{Action, begins};
use crate::selection::elements::{Elements, Part};
use crate::viewport::element_marks::add_picked;
use crate::viewport::elements::{REACH, face_under};
use crate::viewport::snapping::{grid_step, snap_step, snapped};
use crate::{Context, Gesture, Overlay, Tone};

macro_rules! mesh_operation {
    ($id:literal, $kind:ident) => {
        begins($id, MeshOperation::$kind.label(), |cx| MeshOperation::$kind.open(cx))
            .requires(|cx| MeshOperation::$kind.require_elements(cx))
    };
}

pub(crate) const PUSH: Action = mesh_operation!("model.push", Push)
    .about("Move faces in or out. Their neighbours keep their angles.")
    .in_context_menu();
pub(crate) const LOOP_CUT: Action = mesh_operation!("model.loop_cut", LoopCut)
    .keys(&["Shift+X"])
    .about("Cut all the way round a poly: across the selected edge, or else where you click.")
    .in_context_menu();
pub(crate) const HOLLOW: Action =
    mesh_operation!("model.hollow", Hollow).about("Leave only walls of an even thickness.");

/// Metres that a drag of a small amount goes by.
pub(crate) const DETAIL_STEP: f64 = 0.05;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum MeshOperation {
    Extrude,
    Push,
    Inset,
    Bevel,
    LoopCut,
    Hollow,
}

impl MeshOperation {
    const fn label(self) -> &'static str {
        ["Extrude", "Push", "Inset", "Bevel", "Loop Cut", "Hollow"][self as usize]
    }

    pub(crate) fn require_elements(self, cx: &Context) -> Outcome {
        match self {
            Self::Extrude | Self::Push | Self::Inset => require_picked(cx, Some(ElementKind::Face)),
            Self::Bevel | Self::LoopCut => require_polys(cx),
            Self::Hollow => require_solid_selected(cx),
        }
    }

    pub(crate) fn open(self, cx: &Context) -> Outcome<Box<dyn Gesture>> {
        let (level, mut parts) = (cx.level(), picked_parts(cx)?);
        let has_one_edge =
            matches!(&parts[..], [only] if only.picked.kind == ElementKind::Edge && only.picked.places.len() == 1);
        let aims = self == Self::LoopCut && !has_one_edge;
        if aims || parts.is_empty() || self == Self::Hollow {
            let whole = |id| {
                let poly = painted(level, id)?.poly;
                let picked = if self == Self::Bevel {
                    Picked::all(&poly, ElementKind::Edge)
                } else {
                    Picked::new(ElementKind::Edge, [])
                };
                Ok(Part { id, pose: level.world_pose(id), poly, picked })
            };
            parts = selected_solids(cx)?.into_iter().map(whole).collect::<Outcome<_>>()?;
        }
        if self == Self::Bevel {
            parts.iter_mut().for_each(|part| part.picked = part.picked.as_kind(&part.poly, ElementKind::Edge));
            if !parts.iter().all(Part::is_picked) {
                refuse!("Select the edges to bevel first.");
            }
        }
        let originals = parts.iter().map(|part| painted(level, part.id)).collect::<Outcome<_>>()?;
        let wall = cx.in_round_units(Room::USUAL.wall);
        let shaping = OnMesh { kind: self, parts, originals, aims, aimed: None, wall, segments: 1, made: None };
        Ok(Box::new(Operation::new(cx, shaping)))
    }
}

struct OnMesh {
    kind: MeshOperation,
    /// As they were when it opened, and the same with their looks.
    parts: Vec<Part>,
    originals: Vec<Painted>,
    /// A loop cut that has no edge yet goes where the pointer is.
    aims: bool,
    aimed: Option<(EntityId, usize, f64)>,
    wall: f64,
    segments: u32,
    /// What the preview would leave selected.
    made: Option<Vec<(EntityId, Element)>>,
}

impl OnMesh {
    /// Of the first selected edge, in the world.
    fn edge(&self) -> Option<[DVec3; 2]> {
        self.parts
            .iter()
            .find_map(|part| Some(part.poly.faces().ends(*part.picked.places.first()?).map(|end| part.point(end))))
    }

    fn edge_length(&self) -> f64 {
        self.edge().map_or(0.0, |[from, to]| from.distance(to))
    }

    fn edited(&self, original: &Painted, picked: &Picked, amount: f64) -> Outcome<Edited> {
        match self.kind {
            MeshOperation::Extrude => modeling::extrude(original, picked, amount),
            MeshOperation::Push => modeling::push(original, picked, amount),
            MeshOperation::Inset => modeling::inset(original, picked, amount),
            MeshOperation::Bevel => modeling::bevel(original, picked, amount, self.segments),
            MeshOperation::LoopCut => modeling::loop_cut(original, picked.places[0], amount / self.edge_length()),
            MeshOperation::Hollow => modeling::hollow(original, amount).map(|result| (result, Vec::new())),
        }
    }
}

impl Shaping for OnMesh {
    fn label(&self) -> &'static str {
        self.kind.label()
    }

    fn first_amount(&self) -> f64 {
        match self.kind {
            MeshOperation::LoopCut => round_length(self.edge_length() / 2.0),
            MeshOperation::Hollow => self.wall,
            _ => 0.0,
        }
    }

    fn apply(&mut self, edit: &mut Transaction, amount: f64) -> Outcome {
        let (least, most) = match self.kind {
            MeshOperation::Extrude | MeshOperation::Push => (-MAX_SIDE, MAX_SIDE),
            MeshOperation::LoopCut if self.edge().is_none() => {
                refuse!("Point at the poly, where the cut should cross an edge.")
            }
            MeshOperation::LoopCut => (0.0, self.edge_length() - MIN_SIDE),
            _ => (0.0, MAX_SIDE),
        };
        if !(least..=most).contains(&amount) {
            refuse!("The amount must be between {} m and {} m.", format_number(least), format_number(most));
        }
        let (mut made, is_nothing) = (Vec::new(), round_length(amount) == 0.0);
        edit.walls_stay = !matches!(self.kind, MeshOperation::Extrude | MeshOperation::Push);
        let takes_part =
            |(part, _): &(&Part, _)| !is_nothing && (part.is_picked() || self.kind == MeshOperation::Hollow);
        for (part, original) in self.parts.iter().zip(&self.originals).filter(takes_part) {
            let (result, own) = self.edited(original, &part.picked, amount).map_err(naming(edit, part.id))?;
            put_poly(edit, part.id, result, &format!("{} {} m", self.label(), format_number(amount)))?;
            made.extend(own.into_iter().map(|element| (part.id, element)));
        }
        self.made = (!is_nothing && self.kind != MeshOperation::Hollow).then_some(made);
        Ok(())
    }

    fn dragged(&self, cx: &Context, pulled: f64) -> f64 {
        match self.kind {
            MeshOperation::Extrude | MeshOperation::Push => snapped(pulled, grid_step(cx)),
            MeshOperation::LoopCut => {
                let (length, margin) = (self.edge_length(), grid_step(cx).unwrap_or(0.01));
                let pixel = self.edge().map_or(0.0, |[from, to]| cx.view.pixel_at(from.midpoint(to)));
                let is_at_middle =
                    grid_step(cx).is_some() && (pulled - length / 2.0).abs() < (REACH * pixel).min(length / 8.0);
                let is_short = length < 2.0 * margin;
                round_length(if is_at_middle || is_short {
                    length / 2.0
                } else {
                    snapped(pulled, grid_step(cx)).clamp(margin, length - margin)
                })
            }
            _ => snapped(pulled, snap_step(cx, cx.in_round_units(DETAIL_STEP))).max(0.0),
        }
    }

    fn arrow(&self, _: &Context, amount: f64) -> Option<(DVec3, DVec3)> {
        let part = self.parts.first().filter(|_| !self.aims)?;
        let (normal, faces) = (|face| part.pose.rotation * part.poly.normal(face), part.poly.faces());
        let Some(&place) = part.picked.places.first() else {
            let top = (0..faces.count()).max_by(|a, b| normal(*a).y.total_cmp(&normal(*b).y))?;
            return Some((part.middle(ElementKind::Face, top), normal(top)));
        };
        let middle = part.middle(part.picked.kind, place);
        Some(match self.kind {
            MeshOperation::Extrude | MeshOperation::Push => (middle + normal(place) * amount, normal(place)),
            MeshOperation::Bevel => {
                (middle, (normal(faces.face(place)) + normal(faces.across(place))).normalize_or(DVec3::Y))
            }
            MeshOperation::LoopCut => {
                self.edge().map(|[from, to]| (from.move_towards(to, amount), (to - from).normalize_or(DVec3::X)))?
            }
            _ => (middle, normal(place)),
        })
    }

    fn follows_pointer(&self) -> bool {
        self.aims
    }

    fn aim(&mut self, cx: &Context, at: DVec2) -> Option<f64> {
        let (part, hit) = self.aims.then(|| face_under(cx, &self.parts, at))??;
        let along = |corner: usize| {
            let [from, to] = part.poly.faces().ends(corner).map(|end| part.point(end));
            let along = (hit.point - from).dot((to - from).normalize_or_zero()).clamp(0.0, from.distance(to));
            (along, from.move_towards(to, along).distance(hit.point))
        };
        let corner =
            part.poly.faces().corners(hit.face.id.own_index()?).min_by(|a, b| along(*a).1.total_cmp(&along(*b).1))?;
        let (edge, along) = (part.poly.faces().edge(corner), along(part.poly.faces().edge(corner)).0);
        self.parts
            .iter_mut()
            .for_each(|part| part.picked = Picked::new(ElementKind::Edge, (part.id == hit.id).then_some(edge)));
        let amount = self.dragged(cx, along);
        (self.aimed.replace((hit.id, edge, amount)) != self.aimed).then_some(amount)
    }

    fn segments(&mut self) -> Option<&mut u32> {
        (self.kind == MeshOperation::Bevel).then_some(&mut self.segments)
    }

    fn overlay(&self, cx: &Context, _: f64, overlay: &mut Overlay) {
        let made = self.made.iter().flatten().copied();
        if let Some(made) = made.clone().next().map(|(_, first)| Elements::new(first.kind(), made)) {
            let parts = Vec::from_iter(self.parts.iter().filter_map(|part| made.part(cx.level(), part.id)));
            overlay.hides_elements = true;
            add_picked(&cx.view, &parts, Tone::Accent, &mut overlay.marks);
        }
    }

    fn finish(&mut self, cx: &mut Context) {
        self.made.take().into_iter().for_each(|made| select_elements_made(cx, made));
    }
}
