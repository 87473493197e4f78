//! Opens the walls between joined rooms.

use blockyard_level::{EntityId, Level, Paint, Plan, Pose, Shape, Solid, outline};
use glam::{DVec2, DVec3, Vec3Swizzles as _};

use super::Scene;
use crate::FLUSH;
use crate::form::Cut;

/// Metres. Rooms with no more than this between their walls, or their floors, meet.
pub(super) const WIDEST_GAP: f64 = 0.05;

/// Past this many, those with the highest ids are not opened to.
const MOST_NEIGHBOURS: usize = 64;

/// An upright room, in some frame.
struct Chamber {
    outline: Vec<DVec2>,
    /// Of its floor and its ceiling.
    heights: [f64; 2],
    wall: f64,
}

impl Chamber {
    fn of(level: &Level, id: EntityId, frame: Pose) -> Option<Self> {
        let (plan, foot) = level.get(id)?.solid.as_ref().filter(|solid| !solid.cutter)?.as_plan()?;
        let pose = frame.inverse() * level.world_pose(id) * Pose::at(DVec3::Y * foot);
        let outline = plan.outline.iter().map(|at| pose.point(DVec3::new(at.x, 0.0, at.y)).xz()).collect();
        let heights = plan.clear_heights().map(|height| height + pose.translation.y);
        (plan.wall > 0.0 && pose.axis(1).y > 1.0 - 1e-9).then_some(Self { outline, heights, wall: plan.wall })
    }
}

impl Scene {
    /// A joined room is cut by the inside that it shares with each neighbour, up to the lower of their ceilings.
    pub(super) fn joints_of(&self, level: &Level, id: EntityId) -> Vec<Cut> {
        let Some((body, own)) = self.body(id).and_then(|it| Some((it, Chamber::of(level, id, it.pose)?))) else {
            return Vec::new();
        };
        let (reach, mut ids) = (body.bounds().grown(WIDEST_GAP), Vec::new());
        self.search(
            |bounds| bounds.overlaps(reach),
            |other, _| ids.extend((other != id && self.joined.contains(&other)).then_some(other)),
        );
        ids.sort_unstable();
        let meets = |it: &Chamber| {
            (it.heights[0] - own.heights[0]).abs() <= WIDEST_GAP && outline::meet(&own.outline, &it.outline, WIDEST_GAP)
        };
        let others = ids.iter().filter_map(|other| Chamber::of(level, *other, body.pose)).filter(meets);
        let others = Vec::from_iter(others.take(MOST_NEIGHBOURS));
        let floor = others.iter().fold(own.heights[0], |low, it| low.max(it.heights[0]));
        let mut ceilings = Vec::from_iter(
            others.iter().map(|it| it.heights[1].min(own.heights[1])).filter(|it| it - floor >= WIDEST_GAP),
        );
        ceilings.sort_by(f64::total_cmp);
        ceilings.dedup_by(|high, low| *high - *low < FLUSH);
        self.forms.kernel.count_work(ids.len() + 32 * others.len() * ceilings.len());
        let cut = |piece: Vec<DVec2>, ceiling: f64| {
            let slab = Solid::new(DVec3::ONE, Shape::Plan(Plan::slab(piece, ceiling - floor)));
            let pose = Pose::at(*slab.own_centre.as_deref()? + DVec3::Y * floor);
            Some(Cut { id, pose, shape: self.forms.uncut(&slab), paint: Paint::default() })
        };
        let cuts_up_to = |ceiling: f64| {
            let as_tall = [&own].into_iter().chain(&others).filter(|it| it.heights[1] >= ceiling);
            let outlines = Vec::from_iter(as_tall.map(|it| &it.outline[..]));
            outline::shared_inside(&outlines, own.wall, WIDEST_GAP)
                .into_iter()
                .filter_map(move |piece| cut(piece, ceiling))
        };
        ceilings.into_iter().flat_map(cuts_up_to).collect()
    }
}
