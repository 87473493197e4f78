//! The editor's share in a live level: what comes from the others, and what they are told.

use blockyard_level::{IdMap, Outcome, Viewpoint};
use blockyard_sync::{Bearing, Room};

use crate::company::MOST_SHOWN;
use crate::document::Incoming;
use crate::viewport::picking::surface;
use crate::{Company, Editor, Presence};

impl Editor {
    /// Shares the level in `room` from now on. The history does not outlast that.
    pub fn enter_room(&mut self, room: Room) -> Outcome {
        self.require_not_playing().and_then(|()| self.require_gesture_ended())?;
        self.cx.admit(Incoming::Room(room.into()));
        self.document.live.room.as_ref().map(drop).ok_or_else(|| blockyard_level::Refusal(self.message().text.clone()))
    }

    /// For a live level whose room is yet to open: what is made meanwhile must not get the ids that others take next.
    pub fn await_room(&mut self, random: u64) {
        if self.gesture().is_none() {
            self.cx.document.take_ids_apart(random);
        }
    }

    pub fn leave_room(&mut self) {
        self.cx.document.leave_room();
        self.cx.company = Company::default();
    }

    pub fn room(&mut self) -> Option<&mut Room> {
        self.cx.document.live.room.as_deref_mut()
    }

    /// Takes in what others have changed. That waits for Play to stop, and for a gesture on the same things to end.
    pub fn follow_room(&mut self) {
        if self.is_playing() || !self.document.live.room.as_ref().is_some_and(|room| room.has_arrivals()) {
            return;
        }
        let gesture = self.gesture().map(String::from);
        let bearing = gesture
            .as_ref()
            .map_or(Bearing::None, |_| self.document.bearing_of_arrivals(|id| self.selection().contains(id)));
        match bearing {
            Bearing::Changes => return,
            Bearing::Deletes => self.cancel_gesture(),
            Bearing::None => {}
        }
        let commits = self.document.commits;
        self.cx.admit(Incoming::Others);
        // A press is still good for a drag while others work.
        self.press
            .iter_mut()
            .filter(|press| press.commits == commits)
            .for_each(|press| press.commits = self.cx.document.commits);
        if let Some(gesture) = gesture.filter(|_| self.document.live.has_lost_preview || bearing == Bearing::Deletes) {
            self.cancel_gesture();
            self.complain(format!("{gesture} was cancelled, because somebody has deleted or replaced what it held."));
        }
    }

    pub fn presence(&self) -> Presence {
        let round = |number: f64| (number * 1e3).round() / 1e3;
        let changed = self.document.previewed_ids().take(MOST_SHOWN);
        let dragged = self
            .level()
            .subtrees(changed)
            .take(4 * MOST_SHOWN)
            .filter_map(|it| self.scene().body(it.id))
            .take(MOST_SHOWN);
        let numbers = |body: &blockyard_geometry::Body| {
            let (([x, y, z], [i, j, k, w]), [width, height, depth]) =
                ((body.pose.translation.into(), body.pose.rotation.into()), body.size.into());
            [x, y, z, i, j, k, w, width, height, depth].map(round)
        };
        let pointer = self.free_pointer().filter(|_| !self.is_as_played()).and_then(|at| {
            let ray = self.view.ray(at);
            surface(self, ray).map(|hit| hit.point).or_else(|| ray.plane_point(glam::DVec3::ZERO, glam::DVec3::Y))
        });
        Presence {
            seat: self.company.seat,
            name: self.preferences.author.chars().take(60).collect(),
            camera: self.shown_view().viewpoint().to_numbers(),
            pointer: pointer.map(|point| point.to_array().map(round)),
            selection: self.selection().ids().take(MOST_SHOWN).map(|id| id.0).collect(),
            is_modeling: self.selection().elements().is_some(),
            boxes: dragged.map(numbers).collect(),
            feet: self.player_position().map(|feet| feet.to_array().map(round)),
            is_viewer: false,
        }
    }

    /// Says whether anything is new.
    pub fn set_others(&mut self, others: Vec<Presence>) -> bool {
        let before = std::mem::take(&mut self.cx.company.people);
        self.cx.company.seat_all(others);
        // Of two who enter a poly at the same moment, the lower seat keeps it.
        let is_own = |id, seat| {
            self.selection().elements().is_some() && self.selection().contains(id) && self.company.seat < seat
        };
        let modelers = self.company.people.iter().filter(|it| it.presence.is_modeling && !it.presence.is_viewer);
        let held = modelers.flat_map(|it| it.presence.selected().map(move |id| (id, it)));
        self.cx.document.live.closed = IdMap::from_iter(
            held.filter(|(id, it)| !is_own(*id, it.presence.seat)).map(|(id, it)| (id, it.name.clone())),
        );
        self.keep_following();
        before != self.company.people
    }

    /// Follows that person's view until the camera is moved. Choosing them again ends it.
    pub fn toggle_following(&mut self, seat: u32) {
        let was_followed = self.cx.company.following.take().is_some_and(|(followed, _)| followed == seat);
        self.cx.company.following = (!was_followed).then_some((seat, self.view.viewpoint()));
        self.keep_following();
    }

    pub(super) fn keep_following(&mut self) {
        let is_steered = |given: Viewpoint| given != self.view.viewpoint() || self.is_playing();
        let theirs = self.company.followed().map(|it| (it.presence.seat, it.presence.viewpoint()));
        let Some((seat, viewpoint)) =
            theirs.filter(|_| self.company.following.is_some_and(|(_, given)| !is_steered(given)))
        else {
            return self.cx.company.following = None;
        };
        viewpoint.into_iter().for_each(|viewpoint| self.cx.set_viewpoint(viewpoint));
        self.cx.company.following = Some((seat, self.view.viewpoint()));
    }
}
