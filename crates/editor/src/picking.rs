//! What is under the pointer.

use blockyard_geometry::{Body, Bounds, Hit, Ray, Role};
use blockyard_level::{EntityId, Face};
use glam::{DVec2, DVec3};

use crate::handles::segment_distance;
use crate::intent::Target;
use crate::{Editor, tiers};

/// CSS pixels within which a cutter's edge takes a click.
const EDGE_REACH: f64 = 4.0;
/// CSS pixels within which a corner draws the pointer to it.
const CORNER_REACH: f64 = 24.0;

impl Editor {
    fn is_pickable(&self, id: EntityId, body: &Body) -> bool {
        !body.locked && self.is_shown(id, body)
    }

    /// What a click at `at` lands on. Locked things let it through.
    pub(crate) fn pick(&self, at: DVec2) -> Option<Hit> {
        let has_faces = |body: &Body| !body.is_cutter() && body.role != Role::Icon;
        let face = || self.scene().cast(self.view.ray(at), |id, body| has_faces(body) && self.is_pickable(id, body));
        self.pick_cutter_edge(at).or_else(|| self.owner_of(face()?))
    }

    /// What a click at `at` would select, without selecting it.
    pub fn entity_at(&self, at: DVec2) -> Option<EntityId> {
        let Target { hit, seen, .. } = self.target_at(at);
        hit.map(|hit| self.selectable_for(hit.id)).or_else(|| tiers::next_down(self.level(), &self.selection, seen?))
    }

    /// The hit itself, or for a face that a cutter made, that cutter.
    pub(crate) fn owner_of(&self, hit: Hit) -> Option<Hit> {
        Some(match hit.cutter.and_then(|id| Some((id, self.scene().body(id)?))) {
            Some((id, cutter)) if self.is_pickable(id, cutter) => Hit { id, cutter: None, ..hit },
            Some(_) => {
                Hit { face: Face::toward(self.scene().body(hit.id)?.pose.rotation.conjugate() * hit.normal), ..hit }
            }
            None => hit,
        })
    }

    fn pick_cutter_edge(&self, at: DVec2) -> Option<Hit> {
        let (view, ray) = (&self.view, self.view.ray(at));
        let mut edges = Vec::new();
        self.scene().search_cutters(self.within_reach(at, EDGE_REACH), |id, body| {
            let creases =
                body.mesh().filter(|_| self.is_pickable(id, body)).into_iter().flat_map(|mesh| mesh.creases());
            for [from, to] in creases.map(|ends| ends.map(|end| body.pose.point(end))) {
                if view.project_segment(from, to).is_some_and(|[from, to]| segment_distance(from, to, at) <= EDGE_REACH)
                {
                    let across = (to - from).reject_from_normalized(ray.direction);
                    let share = (ray.origin - from).dot(across) / across.length_squared().max(1e-18);
                    let point = from.lerp(to, share.clamp(0.0, 1.0));
                    let face = Face::toward(body.pose.rotation.conjugate() * -ray.direction);
                    let distance = (point - ray.origin).dot(ray.direction);
                    edges.push(Hit { id, distance, point, normal: -ray.direction, face, cutter: None });
                }
            }
        });
        edges.sort_by(|a, b| a.distance.total_cmp(&b.distance).then(b.id.cmp(&a.id)));
        // In a plan or an elevation, cutters are drawn through everything.
        edges.into_iter().find(|edge| view.viewpoint().orthographic || self.is_in_sight(edge.point))
    }

    fn is_in_sight(&self, point: DVec3) -> bool {
        let Some(at) = self.view.project(point) else { return false };
        let depth = self.view.depth(point) - 2.0 * self.view.pixel_at(point);
        self.surface(self.view.ray(at)).is_none_or(|hit| self.view.depth(hit.point) >= depth)
    }

    /// A selected cutter, where the pointer is in its opening. It can be dragged from there.
    pub(crate) fn selected_cutter_at(&self, at: DVec2) -> Option<Hit> {
        let is_held = |id, body: &Body| body.is_cutter() && self.selection.contains(id) && self.is_pickable(id, body);
        let (ray, mut hits) = (self.view.ray(at), Vec::new());
        self.scene().search_cutters(
            |bounds| ray.entry(bounds).is_some(),
            |id, body| hits.extend(is_held(id, body).then(|| body.cast(id, ray)).flatten()),
        );
        hits.into_iter().min_by(|a, b| a.distance.total_cmp(&b.distance)).filter(|hit| self.is_in_sight(hit.point))
    }

    /// The surface along `ray` that things can be put on, locked or not.
    pub(crate) fn surface(&self, ray: Ray) -> Option<Hit> {
        let hit = self.scene().cast(ray, |id, body| body.is_surface() && self.is_shown(id, body))?;
        // Things stand upright on terrain, however steep it is.
        Some(
            self.scene()
                .body(hit.id)
                .filter(|body| body.is_ground())
                .map_or(hit, |ground| Hit { normal: ground.pose.axis(1), ..hit }),
        )
    }

    /// Where the first `reach` metres of `ray` are inside solids, as if nothing were cut, nearest first.
    pub(crate) fn solid_spans(&self, ray: Ray, reach: f64) -> Vec<(EntityId, [f64; 2])> {
        let mut spans = Vec::new();
        self.scene().search(
            |bounds| ray.entry(bounds).is_some_and(|(entry, _)| entry <= reach),
            |id, body| {
                if matches!(body.role, Role::Solid { .. }) {
                    let ahead = body.uncut_spans(ray).into_iter().filter(|[from, to]| *to > 0.0 && *from <= reach);
                    spans.extend(ahead.map(|span| (id, span)));
                }
            },
        );
        spans.sort_by(|a, b| a.1[0].total_cmp(&b.1[0]).then(a.0.cmp(&b.0)));
        spans
    }

    /// Passes the bounds that may come within some pixels of `at`.
    pub(crate) fn within_reach(&self, at: DVec2, pixels: f64) -> impl Fn(Bounds) -> bool {
        let (view, ray) = (&self.view, self.view.ray(at));
        move |bounds| {
            let far_side = bounds.centre() + view.forward() * bounds.size().length() / 2.0;
            ray.entry(bounds.grown(pixels * view.pixel_at(far_side))).is_some()
        }
    }

    /// The corner nearest the pointer, of the solid under it or of any within reach, among those that `accept` passes.
    pub(crate) fn nearest_corner(&self, at: DVec2, accept: impl Fn(EntityId) -> bool) -> Option<DVec3> {
        let view = &self.view;
        let counts = |id, body: &Body| body.is_surface() && !body.is_ground() && self.is_shown(id, body) && accept(id);
        let pixels = |corner| view.project(corner).map_or(f64::INFINITY, |point| point.distance(at));
        let under = self.scene().cast(view.ray(at), counts).and_then(|hit| self.scene().body(hit.id));
        let mut corners = under.map_or(Vec::new(), Body::vertices);
        self.scene().search(self.within_reach(at, CORNER_REACH), |id, body| {
            if counts(id, body) {
                corners.extend(body.vertices().into_iter().filter(|corner| pixels(*corner) <= CORNER_REACH));
            }
        });
        // Of corners that look the same, the nearer one is the one that can be seen.
        let score = |corner: &_| (pixels(*corner).round(), view.depth(*corner));
        corners.retain(|corner| pixels(*corner).is_finite());
        corners.into_iter().min_by(|a, b| score(a).partial_cmp(&score(b)).unwrap_or(std::cmp::Ordering::Equal))
    }

    /// A solid's corner that can be seen within some pixels of `at`.
    pub(crate) fn visible_corner(&self, at: DVec2, pixels: f64) -> Option<DVec3> {
        let is_near = |corner| self.view.project(corner).is_some_and(|point| point.distance(at) <= pixels);
        self.nearest_corner(at, |_| true).filter(|corner| is_near(*corner) && self.is_in_sight(*corner))
    }
}
