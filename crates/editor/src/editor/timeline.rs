//! The Timeline panel's pointer and keys. Places are CSS pixels from its top left.

use blockyard_level::{EntityId, IdSet, Outcome};
use glam::DVec2;

use crate::commands::clips::{Clips, has_timed_things};
use crate::commands::sequences::{add_clip, sequence_at_hand};
use crate::input::CLICK_RADIUS;
use crate::interaction::gesture::Hints;
use crate::selection::set::Combine;
use crate::timeline::layout::{Row, selected_by};
use crate::timeline::{Press, TICK, on_tick};
use crate::{
    Access, Area, Button, ClipDrag, Contents, Editor, Input, Key, Modifiers, Prompt, Selection, Spot, Timeline,
};

impl Editor {
    /// Shows the sequence that holds the selection, and brings the primary into view.
    fn follow_selection_in_timeline(&mut self, size: DVec2) {
        let is_new = self.cx.timeline.followed.replace(self.cx.times_chosen()) != Some(self.times_chosen());
        let wanted = self.timeline.shown(self.level()).filter(|_| !is_new).or_else(|| sequence_at_hand(self).ok());
        let (is_other, was_empty) = (wanted != self.timeline.shown, self.timeline.size.min_element() < 50.0);
        if is_other || size != self.timeline.size {
            self.interrupt_timeline();
        }
        let primary = self.selection().primary().filter(|_| is_new && has_timed_things(self));
        let (level, timeline) = (self.cx.document.level(), &mut self.cx.timeline);
        if is_other {
            timeline.rest();
        }
        (timeline.shown, timeline.size) = (wanted, size);
        let tracks = Vec::from_iter(
            primary
                .into_iter()
                .flat_map(|id| level.lineage(id))
                .filter(|it| it.components().track.is_some())
                .map(|it| it.id),
        );
        timeline.track = tracks.first().copied().or(timeline.track);
        // What is clicked in the panel is in view already.
        let track = tracks.first().filter(|_| !timeline.has_focus);
        tracks.iter().skip(1).filter(|_| track.is_some()).for_each(|id| timeline.set_folded(*id, false));
        let Some(contents) = timeline.contents(level) else { return };
        if is_other || was_empty {
            timeline.fit(&contents);
        }
        timeline.scroll_by(&contents, DVec2::ZERO);
        if let Some(row) = track.and_then(|id| contents.rows.iter().position(|it| it.track == *id)) {
            let bar = timeline.bars(level, &contents, row).into_iter().find(|it| Some(it.clip) == primary);
            timeline.reveal(&contents, bar.map_or(timeline.lane_of(row), |it| it.area));
        }
    }

    /// Cancels whatever a button is down for in the panel.
    pub fn interrupt_timeline(&mut self) {
        self.cx.timeline.press = None;
        if self.gesture_as::<ClipDrag>().is_some() {
            self.cancel_gesture();
        }
    }

    /// Without the panel, nothing would tell why things are out of place.
    pub fn leave_timeline(&mut self) {
        let (is_awaited, timeline) = (self.has_prompts(), &mut self.cx.timeline);
        (timeline.has_focus, timeline.pointer) = (false, None);
        if !is_awaited && !timeline.is_running && !timeline.is_filming {
            timeline.rest();
        }
        self.follow_playhead();
    }

    pub fn fit_timeline(&mut self) {
        self.interrupt_timeline();
        self.timeline.contents(self.level()).into_iter().for_each(|it| self.cx.timeline.fit(&it));
    }

    /// To be given `Resized` on every pass that shows the panel.
    pub fn handle_in_timeline(&mut self, input: Input) {
        let outcome = match (input, self.timeline.contents(self.level())) {
            (Input::Resized(size), _) => {
                self.follow_selection_in_timeline(size);
                Ok(())
            }
            (_, Some(contents)) => self.try_in_timeline(&contents, input),
            (_, None) => Ok(()),
        };
        self.report(outcome);
        self.follow_playhead();
    }

    pub(super) fn follow_playhead(&mut self) {
        if self.is_playing() {
            self.cx.timeline.rest();
        }
        self.cx.timeline.pose(&mut self.cx.document, false);
    }

    pub(super) fn run_playhead(&mut self, seconds: f64) {
        if self.timeline.is_running {
            let length = self.timeline.contents(self.level()).map_or(0.0, |it| it.animation.length);
            let loops = self
                .timeline
                .shown
                .and_then(|id| self.level().get(id)?.components().sequence)
                .is_some_and(|it| it.loops);
            let (time, is_viewing, timeline) =
                (self.timeline.playhead + seconds, self.access() == Access::Viewing, &mut self.cx.timeline);
            timeline.is_running = time < length || (loops && length > 0.0);
            timeline.seek(if timeline.is_running { time % length } else { length });
            if is_viewing && !timeline.is_running {
                timeline.rest();
            }
        }
        self.follow_playhead();
    }

    /// Says whether it was going.
    pub(super) fn stop_playhead(&mut self) -> bool {
        let (was_running, was_filming) = (std::mem::take(&mut self.cx.timeline.is_running), self.timeline.is_filming);
        match was_filming || self.access() == Access::Viewing {
            true => self.cx.timeline.rest(),
            false if was_running => self.cx.timeline.playhead = on_tick(self.timeline.playhead),
            false => {}
        }
        was_running || was_filming
    }

    fn try_in_timeline(&mut self, contents: &Contents, input: Input) -> Outcome {
        let Modifiers { ctrl, shift, .. } = self.pointer.modifiers;
        match input {
            Input::Moved(to) => return self.move_in_timeline(contents, to),
            Input::Pressed(button, at) => return self.press_in_timeline(contents, button, at),
            Input::Released(at) => return self.move_in_timeline(contents, at).and(self.release_in_timeline(contents)),
            Input::DoubleClicked => return self.double_click_in_timeline(contents),
            Input::KeyDown { key, .. } => return self.key_in_timeline(contents, key),
            Input::Left => self.cx.timeline.pointer = None,
            Input::Scrolled(by) if ctrl => self.zoom_timeline((by.y / 500.0).exp()),
            Input::Scrolled(by) => {
                self.cx.timeline.scroll_by(contents, if shift && by.x == 0.0 { DVec2::X * -by.y } else { -by });
                return self.timeline.pointer.map_or(Ok(()), |at| self.move_in_timeline(contents, at));
            }
            Input::Pinched(factor) => self.zoom_timeline(factor),
            _ => {}
        }
        Ok(())
    }

    fn zoom_timeline(&mut self, factor: f64) {
        self.interrupt_timeline();
        let timeline = &mut self.cx.timeline;
        timeline.zoom_about(timeline.pointer.map_or(timeline.x_of(timeline.playhead), |at| at.x), factor);
    }

    /// Nothing is hovered while a button is down.
    pub fn timeline_hover(&self, contents: &Contents) -> Option<Spot> {
        let at = self
            .timeline
            .pointer
            .filter(|_| self.timeline.press.is_none() && self.gesture_as::<ClipDrag>().is_none())?;
        Some(self.timeline.spot_at(self.level(), contents, at))
    }

    pub fn timeline_marquee(&self) -> Option<Area> {
        let (Press::Marquee(from, _), at) = self.timeline.press.zip(self.timeline.pointer)? else { return None };
        Some(Area::between(self.timeline.unfixed(from), at))
    }

    pub(super) fn timeline_hints(&self) -> Option<Hints> {
        let contents = self.timeline.pointer.and_then(|_| self.timeline.contents(self.level()))?;
        let own: &[_] = match self.timeline_hover(&contents)? {
            Spot::Ruler => &[("Drag", "move the playhead"), ("Space", "preview")],
            Spot::Fold(_) => &[("Click", "fold or unfold")],
            Spot::Name(_) => {
                &[("Click", "select the track and its clips"), ("Ctrl+click", "toggle"), ("Shift+click", "range")]
            }
            Spot::Bar(_, Some(_)) => &[("Drag", "resize")],
            Spot::Bar(..) => &[("Drag", "move"), ("Ctrl+click", "toggle"), ("Shift+click", "range"), ("S", "split")],
            Spot::Nothing => &[("Drag", "marquee"), ("Double-click", "add a clip")],
        };
        Some([own, &[("Middle-drag", "pan"), ("Ctrl+wheel", "zoom")]].concat())
    }

    /// A track goes out of the selection with any of its clips, or Delete would still take that clip.
    fn select_in_timeline(&mut self, wanted: Selection) -> Outcome {
        let left = self.selection().ids().filter(|id| !wanted.contains(*id));
        let outer = IdSet::from_iter(
            left.flat_map(|id| self.level().lineage(id).skip(1)).filter(|it| it.is_timed()).map(|it| it.id),
        );
        let is_whole = |id| selected_by(self.level(), id).into_iter().all(|it| wanted.contains(it));
        self.select_from_outside(wanted.filtered(|id| !outer.contains(&id) || is_whole(id)))
    }

    fn choose_in_timeline(&mut self, contents: &Contents, id: EntityId, combine: Combine) -> Outcome {
        let (level, selection, own) = (self.level(), self.selection(), selected_by(self.level(), id));
        let range = self
            .timeline
            .anchor
            .filter(|it| combine == Combine::Add && selection.contains(*it))
            .and_then(|from| self.timeline.range(level, contents, [from, id]));
        let wanted = match (&range, combine) {
            (Some(range), _) => selection.combined(range, Combine::Add),
            // A row is toggled as one.
            (None, Combine::Toggle) if !own.iter().all(|id| selection.contains(*id)) => {
                selection.combined(&own, Combine::Add)
            }
            (None, _) => selection.combined(&own, combine),
        };
        self.select_in_timeline(wanted)?;
        self.cx.timeline.anchor = range.and(self.timeline.anchor).or(Some(id));
        Ok(())
    }

    fn press_in_timeline(&mut self, contents: &Contents, button: Button, at: DVec2) -> Outcome {
        if self.timeline.press.is_some() || self.gesture.holds_pointer() {
            return Ok(());
        }
        let field = self.finish_field();
        self.report(field);
        self.cx.timeline.pointer = Some(at);
        match (button, self.timeline.spot_at(self.level(), contents, at), Combine::from(self.pointer.modifiers)) {
            (Button::Right, Spot::Name(id) | Spot::Bar(id, _), _) if !self.selection().contains(id) => {
                return self.choose_in_timeline(contents, id, Combine::Replace);
            }
            (Button::Right | Button::Middle, ..) => self.cx.timeline.press = Some(Press::Panning),
            (_, Spot::Ruler, _) => {
                self.stop_playhead();
                self.cx.timeline.press = Some(Press::Scrubbing);
                return self.move_in_timeline(contents, at);
            }
            (_, Spot::Fold(id), _) => self
                .cx
                .timeline
                .set_folded(id, contents.rows.iter().any(|it| it.track == id && it.is_folded == Some(false))),
            (_, Spot::Name(id), combine) | (_, Spot::Bar(id, _), combine @ (Combine::Add | Combine::Toggle)) => {
                return self.choose_in_timeline(contents, id, combine);
            }
            (_, spot, combine) => self.cx.timeline.press = Some(Press::Pending(at, spot, combine)),
        }
        Ok(())
    }

    fn move_in_timeline(&mut self, contents: &Contents, to: DVec2) -> Outcome {
        let (from, time) = (self.cx.timeline.pointer.replace(to).unwrap_or(to), self.timeline.time_at(to.x));
        match self.timeline.press {
            Some(Press::Pending(at, Spot::Bar(id, end), _)) if at.distance(to) > CLICK_RADIUS => {
                self.cx.timeline.press = None;
                if !self.selection().contains(id) {
                    self.choose_in_timeline(contents, id, Combine::Replace)?;
                }
                // A listener may have refused the selection, and only what is selected moves.
                if self.selection().contains(id) {
                    self.begin(|cx| ClipDrag::new(cx, end, cx.timeline.time_at(at.x)))?;
                }
            }
            Some(Press::Pending(at, _, combine)) if at.distance(to) > CLICK_RADIUS => {
                self.cx.timeline.press = Some(Press::Marquee(self.timeline.fixed(at), combine))
            }
            Some(Press::Scrubbing) => self.cx.timeline.seek(on_tick(time)),
            Some(Press::Panning) => self.cx.timeline.scroll_by(contents, from - to),
            _ => {}
        }
        self.with_gesture(|drag: &mut ClipDrag, cx| drag.follow(cx, time));
        Ok(())
    }

    fn release_in_timeline(&mut self, contents: &Contents) -> Outcome {
        let taken = Vec::from_iter(
            self.timeline_marquee()
                .into_iter()
                .flat_map(|area| self.timeline.bars_in(self.level(), contents, area))
                .map(|it| it.clip)
                .filter(|id| self.level().require_not_locked([*id]).is_ok()),
        );
        match self.cx.timeline.press.take() {
            Some(Press::Pending(_, Spot::Bar(id, _), combine)) => self.choose_in_timeline(contents, id, combine),
            Some(Press::Marquee(_, combine) | Press::Pending(.., combine)) => {
                self.select_in_timeline(self.selection().combined(&taken, combine))
            }
            None if self.gesture_as::<ClipDrag>().is_some() => self.finish_gesture(),
            _ => Ok(()),
        }
    }

    fn double_click_in_timeline(&mut self, contents: &Contents) -> Outcome {
        let Some((spot, at)) = self
            .timeline_hover(contents)
            .zip(self.timeline.pointer)
            .filter(|_| self.pointer.modifiers == Modifiers::NONE)
        else {
            return Ok(());
        };
        let row =
            self.timeline.rows_in(contents, Area::between(at, at + 0.01)).next().filter(|_| at.y > Timeline::CORNER.y);
        match (spot, row) {
            (Spot::Name(id), _) => self.select(&[id]).and_then(|()| self.prompt(Prompt::Action("edit.rename"))),
            (Spot::Bar(id, _), _) => {
                let end = self.level().require(id)?.components().clip.as_ref().map_or(0.0, |it| it.end());
                self.cx.timeline.seek(end);
                Ok(())
            }
            (Spot::Nothing, Some(row)) => {
                let time = self.timeline.time_at(at.x);
                add_clip(self, contents.rows[row].track, time)
            }
            _ => Ok(()),
        }
    }

    /// Whether a key means something in the panel. Any other is still a shortcut.
    pub fn is_timeline_key(key: Key, Modifiers { ctrl, alt, shift }: Modifiers) -> bool {
        let is_arrow = matches!(key, Key::Left | Key::Right | Key::Up | Key::Down | Key::Char('+' | '=' | '-'));
        !ctrl
            && !alt
            && (is_arrow || (!shift && matches!(key, Key::Space | Key::Home | Key::Char('F' | 'S' | 'K' | 'N'))))
    }

    fn key_in_timeline(&mut self, contents: &Contents, key: Key) -> Outcome {
        let (shift, is_back) = (self.pointer.modifiers.shift, matches!(key, Key::Left | Key::Up));
        let seconds = if shift { 1.0 } else { TICK } * if is_back { -1.0 } else { 1.0 };
        match key {
            Key::Space => return self.run("timeline.play"),
            Key::Home => return self.run("timeline.rewind"),
            Key::Char('S') => return self.run("timeline.split"),
            Key::Char('K') => return self.run("timeline.key"),
            Key::Char('N') => return self.run("timeline.add_clip"),
            Key::Char('F') => self.fit_timeline(),
            Key::Char(sign) => self.zoom_timeline(if sign == '-' { 0.8 } else { 1.25 }),
            Key::Left | Key::Right
                if self
                    .selection()
                    .ids()
                    .any(|id| self.level().get(id).is_some_and(|it| it.components().clip.is_some())) =>
            {
                return Clips::selected(self, None)?.shift(self, seconds);
            }
            Key::Left | Key::Right => self.cx.timeline.seek(on_tick(self.timeline.playhead + seconds)),
            _ => {
                self.require_gesture_ended()?;
                let is_present =
                    |it: &Row| Some(it.track) == self.timeline.anchor || Some(it.track) == self.timeline.track;
                let present = contents.rows.iter().position(is_present).filter(|_| has_timed_things(self));
                let next = present.map_or(0, |row| if is_back { row.saturating_sub(1) } else { row + 1 });
                let Some(row) = contents.rows.get(next) else { return Ok(()) };
                self.cx.timeline.anchor = None;
                self.choose_in_timeline(contents, row.track, if shift { Combine::Add } else { Combine::Replace })?;
                self.cx.timeline.track = Some(row.track);
                let lane = self.timeline.lane_of(next);
                self.cx.timeline.reveal(contents, lane);
            }
        }
        Ok(())
    }
}
