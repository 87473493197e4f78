//! Where the player has been.

use glam::DVec3;

/// Metres between points, at first. It doubles whenever there are too many.
const SPACING: f64 = 0.5;
const MOST_POINTS: usize = 4000;
const MOST_MOMENTS: usize = 200;
/// Seconds, and metres, from which a pause and a fall are worth a mark.
const LONG_PAUSE: f64 = 2.0;
const LONG_FALL: f64 = 3.0;
/// Metres in one step that are no way of getting about.
const LEAP: f64 = 2.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Moment {
    /// For these seconds.
    Stood(f64),
    Fell,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Trail {
    /// The feet. A new line begins where the player was put somewhere else.
    pub lines: Vec<Vec<DVec3>>,
    pub moments: Vec<(DVec3, Moment)>,
    pub seconds: f64,
    thinnings: i32,
    count: usize,
    feet: DVec3,
    /// Where and when the latest point was added, and whether that has a mark.
    latest: (DVec3, f64, bool),
    /// Where the player last stood, until a fall from there has been marked.
    ledge: Option<DVec3>,
}

impl Trail {
    pub(crate) fn follow(&mut self, feet: DVec3, is_grounded: bool, seconds: f64) {
        let (point, since, is_marked) = self.latest;
        if self.lines.is_empty() || std::mem::replace(&mut self.feet, feet).distance(feet) > LEAP {
            (self.feet, self.ledge) = (feet, None);
            self.lines.push(Vec::new());
            self.add(feet, seconds);
        } else if point.distance(feet) >= SPACING * 2_f64.powi(self.thinnings) {
            self.add(feet, seconds);
        } else if seconds - since >= LONG_PAUSE && self.lines.iter().any(|line| line.len() > 1) {
            self.moments.truncate(self.moments.len() - usize::from(is_marked));
            self.latest.2 = self.mark(point, Moment::Stood(seconds - since));
        }
        self.ledge = if is_grounded { Some(feet) } else { self.ledge };
        if let Some(ledge) = self.ledge.take_if(|ledge| ledge.y - feet.y > LONG_FALL) {
            self.mark(ledge, Moment::Fell);
        }
        self.seconds = seconds;
    }

    /// Says whether there was room.
    fn mark(&mut self, at: DVec3, moment: Moment) -> bool {
        let has_room = self.moments.len() < MOST_MOMENTS;
        self.moments.extend(has_room.then_some((at, moment)));
        has_room
    }

    fn add(&mut self, feet: DVec3, seconds: f64) {
        self.lines.last_mut().into_iter().for_each(|line| line.push(feet));
        (self.latest, self.count) = ((feet, seconds, false), self.count + 1);
        if self.count > MOST_POINTS {
            self.lines.drain(..self.lines.len().saturating_sub(MOST_POINTS / 4));
            self.lines.iter_mut().for_each(|line| *line = line.iter().copied().step_by(2).collect());
            (self.count, self.thinnings) = (self.lines.iter().map(Vec::len).sum(), (self.thinnings + 1).min(4));
        }
    }
}
