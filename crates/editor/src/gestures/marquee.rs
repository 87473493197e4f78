use blockyard_geometry::{Body, Bounds, Overlap, Patch, Role, View};
use blockyard_level::{Entity, EntityId, Outcome};
use glam::{DVec2, DVec3};

use crate::commands::elements::combine_elements;
use crate::interaction::gesture::{CANCEL, Hints};
use crate::selection::set::Combine;
use crate::viewport::element_marks::add_pickable_elements;
use crate::viewport::elements::elements_between;
use crate::{Context, Cursor, Gesture, Mark, Overlay, Tone};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Marquee {
    pub(crate) from: DVec2,
    pub(crate) to: DVec2,
    /// From the modifiers at the press.
    pub(crate) combine: Combine,
}

impl Marquee {
    /// Dragged right to left, it takes what it touches. The other way, only what it encloses.
    pub(crate) fn is_crossing(&self) -> bool {
        self.to.x < self.from.x
    }

    fn takes(&self, view: &View, corners: [DVec3; 8]) -> bool {
        match self.overlap_of(view, corners) {
            Overlap::Outside => false,
            Overlap::Partly => self.is_crossing() && self.touches_outline(view, corners),
            Overlap::Inside => true,
        }
    }

    /// Given that it touches the rectangle around them: whether no line through two corners parts it from them all.
    fn touches_outline(&self, view: &View, corners: [DVec3; 8]) -> bool {
        let (points, centre, half) =
            (outline_points(view, corners), self.from.midpoint(self.to), (self.to - self.from).abs() / 2.0);
        let parts = |across: DVec2| points.iter().all(|point| (point - centre).dot(across) > half.dot(across.abs()));
        !points.iter().any(|from| points.iter().any(|to| parts((to - from).perp())))
    }

    /// Of the rectangle on the screen around a box, clipped at the near plane.
    fn overlap_of(&self, view: &View, corners: [DVec3; 8]) -> Overlap {
        let (low, high) = (self.from.min(self.to), self.from.max(self.to));
        let widen = |(min, max): (DVec2, DVec2), at: DVec2| (min.min(at), max.max(at));
        let nothing = (DVec2::INFINITY, DVec2::NEG_INFINITY);
        let in_front = corners.iter().try_fold(nothing, |around, corner| Some(widen(around, view.project(*corner)?)));
        let (min, max) = in_front.unwrap_or_else(|| outline_points(view, corners).into_iter().fold(nothing, widen));
        match () {
            () if in_front.is_some() && min.cmpge(low).all() && max.cmple(high).all() => Overlap::Inside,
            () if min.cmple(high).all() && max.cmpge(low).all() => Overlap::Partly,
            () => Overlap::Outside,
        }
    }
}

/// A box's corners on the screen, with those where the near plane clips it.
fn outline_points(view: &View, corners: [DVec3; 8]) -> Vec<DVec2> {
    corners.iter().map(|corner| view.project(*corner)).collect::<Option<_>>().unwrap_or_else(|| {
        let edges = (0..8).flat_map(|from| [1, 2, 4].map(|bit| (from, from | bit))).filter(|(from, to)| from != to);
        edges.filter_map(|(from, to)| view.project_segment(corners[from], corners[to])).flatten().collect()
    })
}

fn take_in(cx: &mut Context, marquee: Marquee) -> Outcome {
    if cx.selection().elements().is_some() {
        return combine_elements(
            cx,
            elements_between(cx, marquee.from, marquee.to, marquee.is_crossing()),
            marquee.combine,
        );
    }
    cx.propose_selection(cx.selection().combined(&taken_by(cx, marquee), marquee.combine))
}

/// In the order of their ids, in which they are also read from memory in a row.
fn taken_by(cx: &Context, marquee: Marquee) -> Vec<EntityId> {
    let (level, mut taken) = (cx.level(), Vec::new());
    cx.scene().sweep(
        |bounds| marquee.overlap_of(&cx.view, bounds.corners()),
        |id, overlap| {
            if overlap == Overlap::Inside || marquee_takes_body(cx, marquee, id) {
                taken.push(id);
            }
        },
    );
    radsort::sort_by_key(&mut taken, |id| id.0);
    let takes_free = cx.selector.takes_every_free_body();
    taken.retain(|id| {
        (takes_free && !cx.scene().is_restricted(*id))
            || level.get(*id).is_some_and(|entity| {
                !cx.selector.catches_clicks(&cx.document, entity) && cx.selector.is_selectable(&cx.document, entity)
            })
    });
    if let Some(slice) = cx.slice() {
        taken.retain(|id| cx.scene().body(*id).is_some_and(|body| slice.keeps_some_of(body.bounds())));
    }
    // A group's box can be touched where none of its members is, so the index cannot find them.
    let groups = level.groups().filter_map(|id| level.get(id)).filter(|group| {
        cx.selector.catches_clicks(&cx.document, group)
            && cx.selector.is_selectable(&cx.document, group)
            && shown_bounds(cx, group).is_some_and(|bounds| marquee.takes(&cx.view, bounds.corners()))
    });
    taken.extend(groups.map(|group| group.id));
    taken.sort();
    taken
}

fn marquee_takes_body(cx: &Context, marquee: Marquee, id: EntityId) -> bool {
    cx.scene().body(id).is_some_and(|body| match body {
        Body { role: Role::Ground(terrain), .. } if marquee.is_crossing() => Patch::tiles(terrain)
            .any(|tile| marquee.takes(&cx.view, tile.bounds(terrain).corners().map(|it| body.origin().point(it)))),
        _ => marquee.takes(&cx.view, body.corners()),
    })
}

/// A closed group counts as one box around what it shows.
fn shown_bounds(cx: &Context, group: &Entity) -> Option<Bounds> {
    cx.scene().measure(cx.level(), [group.id], |id, body| {
        cx.is_shown(id, body) && cx.slice().is_none_or(|it| it.keeps_some_of(body.bounds()))
    })
}

fn add_marquee(marks: &mut Vec<Mark>, marquee: &Marquee) {
    let Marquee { from, to, .. } = *marquee;
    let corners = vec![from, DVec2::new(to.x, from.y), to, DVec2::new(from.x, to.y)];
    marks.push(Mark::Fill { points: corners.clone(), opacity: 0.12, tone: Tone::Accent });
    marks.push(Mark::Line {
        points: [corners, vec![from]].concat(),
        width: 1.5,
        tone: Tone::Accent,
        dashed: marquee.is_crossing(),
    });
}

impl Gesture for Marquee {
    fn label(&self) -> String {
        "Marquee".into()
    }

    fn hints(&self) -> Hints {
        let release = if self.is_crossing() { "select what it touches" } else { "select what it encloses" };
        vec![("Release", release), ("Shift", "add"), ("Ctrl", "toggle"), CANCEL]
    }

    fn update(&mut self, _: &mut Context, at: Option<DVec2>) {
        self.to = at.unwrap_or(self.to);
    }

    fn finish(&mut self, cx: &mut Context) -> Outcome {
        let held_now = Combine::from(cx.pointer.modifiers);
        take_in(cx, Marquee { combine: if held_now == Combine::Replace { self.combine } else { held_now }, ..*self })
    }

    fn overlay(&self, cx: &Context, overlay: &mut Overlay) {
        add_pickable_elements(cx, None, &mut overlay.marks);
        if cx.views.present == cx.views.used {
            add_marquee(&mut overlay.marks, self);
        }
    }

    fn cursor(&self) -> Option<Cursor> {
        Some(Cursor::Crosshair)
    }
}

/// Selects what a marquee between two places in the viewport would.
pub fn select_between(cx: &mut Context, from: DVec2, to: DVec2) -> Outcome {
    cx.require_not_playing()?;
    take_in(cx, Marquee { from, to, combine: Combine::Replace })
}
