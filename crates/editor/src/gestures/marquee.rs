use blockyard_geometry::{Body, Bounds, Overlap, Patch, Role, View, Window};
use blockyard_level::{Entity, EntityId, Outcome, Pose};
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

    fn window(&self, view: &View) -> Window {
        Window::new(view, self.from.min(self.to), self.from.max(self.to))
    }

    /// Whether it takes a box with this pose and size.
    fn takes(&self, (view, window): (&View, &Window), pose: Pose, size: DVec3) -> bool {
        match window.overlap_of_box(pose, size) {
            Overlap::Outside => false,
            Overlap::Partly => {
                self.is_crossing()
                    && self.touches_outline(view, Bounds::centred(DVec3::ZERO, size).corners().map(|it| pose.point(it)))
            }
            Overlap::Inside => true,
        }
    }

    /// Whether neither a side of its own nor a line through two corners parts it from them all.
    fn touches_outline(&self, view: &View, corners: [DVec3; 8]) -> bool {
        let (points, centre, half) =
            (outline_points(view, corners), self.from.midpoint(self.to), (self.to - self.from).abs() / 2.0);
        let parts = |across: DVec2| points.iter().all(|point| (point - centre).dot(across) > half.dot(across.abs()));
        ![DVec2::X, DVec2::Y, DVec2::NEG_X, DVec2::NEG_Y].into_iter().any(parts)
            && !points.iter().any(|from| points.iter().any(|to| parts((to - from).perp())))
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
    let (level, window) = (cx.level(), marquee.window(&cx.view));
    let [mut taken, unsure] = cx.scene().within(&window);
    taken.extend(unsure.into_iter().filter(|id| marquee_takes_body(cx, (marquee, &window), *id)));
    sort_ids(&mut taken);
    let takes_free = cx.selector.takes_every_free_body();
    if !takes_free || cx.scene().has_restricted() {
        taken.retain(|id| {
            (takes_free && !cx.scene().is_restricted(*id))
                || level.get(*id).is_some_and(|entity| {
                    !cx.selector.catches_clicks(&cx.document, entity) && cx.selector.is_selectable(&cx.document, entity)
                })
        });
    }
    if let Some(slice) = cx.slice() {
        taken.retain(|id| cx.scene().body(*id).is_some_and(|body| slice.keeps_some_of(body.bounds())));
    }
    // A group's box can be touched where none of its members is, so the index cannot find them.
    let groups = level.groups().filter_map(|id| level.get(id)).filter(|group| {
        cx.selector.catches_clicks(&cx.document, group)
            && cx.selector.is_selectable(&cx.document, group)
            && shown_bounds(cx, group)
                .is_some_and(|bounds| marquee.takes((&cx.view, &window), Pose::at(bounds.centre()), bounds.size()))
    });
    let bodies = taken.len();
    taken.extend(groups.map(|group| group.id));
    if taken.len() > bodies {
        sort_ids(&mut taken);
    }
    taken
}

/// Ids are mostly close together, and are then sorted by setting a bit for each.
fn sort_ids(ids: &mut Vec<EntityId>) {
    let words = ids.iter().map(|id| id.0 / 64 + 1).max().unwrap_or(0);
    if words > ids.len() as u64 {
        return ids.sort_unstable();
    }
    let mut bits = vec![0_u64; words as usize];
    ids.drain(..).for_each(|id| bits[(id.0 / 64) as usize] |= 1 << (id.0 % 64));
    for (first, mut word) in (0..).step_by(64).zip(bits) {
        while word != 0 {
            ids.push(EntityId(first + u64::from(word.trailing_zeros())));
            word &= word - 1;
        }
    }
}

fn marquee_takes_body(cx: &Context, (marquee, window): (Marquee, &Window), id: EntityId) -> bool {
    let takes = |pose, size| marquee.takes((&cx.view, window), pose, size);
    cx.scene().body(id).is_some_and(|body| match body {
        Body { role: Role::Ground(terrain), .. } if marquee.is_crossing() => Patch::tiles(terrain)
            .map(|tile| tile.bounds(terrain))
            .any(|tile| takes(body.origin() * Pose::at(tile.centre()), tile.size())),
        _ => takes(body.pose, body.size),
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
