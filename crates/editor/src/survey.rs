//! The questions that are being asked about the level, and their latest answers. With none asked, nothing is done.

use std::mem::discriminant;
use std::rc::Rc;

use blockyard_analysis::{
    End, Problem, Route, Sight, Sightlines, Snapshot, Travel, Verdict, Walkable, check_scenario, find_problems,
};
use blockyard_geometry::FloorQuad;
use blockyard_level::{EntityId, Outcome, Progress, Task};
use glam::DVec3;

/// What the floor is shaded with, or what is drawn in place of that.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Study {
    #[default]
    None,
    Walkable,
    TravelTime,
    Sight {
        from: End,
        is_crouched: bool,
    },
    Sightlines,
}

/// What is to follow the next check.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Wish {
    Verdict,
    Watch(EntityId),
}

#[derive(Clone, PartialEq)]
pub(crate) enum Ask {
    /// Of every scenario, with the tape of one.
    Checks(Option<EntityId>),
    /// Each with the entity that keeps it, or `None` for the tool's.
    Routes(Vec<(Option<EntityId>, Vec<End>)>),
    Floor,
    Travel(Vec<EntityId>),
    /// From the feet, and whether they are crouched.
    Sight(DVec3, bool),
    Sightlines,
    Problems,
}

impl Ask {
    /// Those that take long wait for an edit to end, and give way to the next.
    fn is_slow(&self) -> bool {
        matches!(self, Self::Sightlines | Self::Problems | Self::Checks(_))
    }

    async fn answer(self, walkable: &Walkable, progress: &Progress) -> Answer {
        match self {
            Self::Routes(all) => {
                let mut routes = Vec::new();
                for (id, ends) in all {
                    routes.push((id, walkable.route(&ends)));
                    progress.advance(0.0).await;
                }
                Answer::Routes(routes)
            }
            Self::Checks(taped) => {
                let mut all = Vec::new();
                for id in walkable.snapshot().scenarios() {
                    all.push(check_scenario(walkable, id, taped == Some(id), progress).await);
                }
                Answer::Verdicts(all)
            }
            Self::Floor => Answer::Floor(walkable.floor(progress).await),
            Self::Travel(starts) => Answer::Travel(Travel::of(walkable, &starts, progress).await),
            Self::Sight(feet, is_crouched) => {
                let sight = Sight::new(walkable.snapshot());
                Answer::Floor(sight.floor(walkable, sight.eyes(feet, is_crouched), progress).await)
            }
            Self::Sightlines => Answer::Sightlines(Sightlines::of(walkable, progress).await),
            Self::Problems => Answer::Problems(find_problems(walkable, progress).await.into()),
        }
    }
}

enum Answer {
    Routes(Vec<(Option<EntityId>, Outcome<Route>)>),
    Floor(Vec<FloorQuad>),
    Travel(Travel),
    Sightlines(Sightlines),
    Problems(Rc<[Problem]>),
    Verdicts(Vec<Verdict>),
}

/// The level's revision, and how many cuts its scene has made.
pub(crate) type Stamp = (u64, u64);

enum Job {
    Walkable(Task<Walkable>),
    Answer(Ask, Task<Answer>),
}

/// The state of the level, and what is asked about it.
pub(crate) struct Asked {
    pub(crate) stamp: Stamp,
    pub(crate) is_previewed: bool,
    pub(crate) asks: Vec<Ask>,
}

#[derive(Default)]
pub struct Survey {
    pub(crate) study: Study,
    /// Of the Route tool.
    pub(crate) stops: Vec<End>,
    /// Their panel is showing.
    pub wants_problems: bool,
    /// Until it is next up to date.
    pub(crate) wants_walkable: bool,
    pub(crate) wish: Option<Wish>,
    walkable: Option<(Stamp, Rc<Walkable>)>,
    /// The latest of each kind.
    answers: Vec<(Stamp, Ask, Answer)>,
    job: Option<(Stamp, Job)>,
    /// The walkable area is new. It gets its answers even if it is out of date, so that they keep coming during a drag.
    is_new: bool,
    floors_made: u64,
    has_news: bool,
}

impl Survey {
    pub fn study(&self) -> Study {
        self.study
    }

    pub fn stops(&self) -> &[End] {
        &self.stops
    }

    pub(crate) fn walkable_at(&self, stamp: Stamp) -> Option<&Walkable> {
        self.walkable.as_ref().filter(|(own, _)| *own == stamp).map(|(_, it)| &**it)
    }

    fn unanswered<'a>(&self, asked: &'a Asked) -> Option<&'a Ask> {
        let (stamp, _) = self.walkable.as_ref()?;
        let waits = |ask: &Ask| ask.is_slow() && (asked.is_previewed || *stamp != asked.stamp);
        let is_open = |ask: &&Ask| !waits(ask) && !self.has_answered(*stamp, ask);
        asked.asks.iter().find(is_open)
    }

    fn is_stale(&self, asked: &Asked) -> bool {
        let is_wanted = self.wants_walkable || asked.asks.iter().any(|it| !(it.is_slow() && asked.is_previewed));
        is_wanted && self.walkable_at(asked.stamp).is_none()
    }

    pub(crate) fn has_work(&self, asked: &Asked) -> bool {
        self.job.is_some() || self.is_stale(asked) || self.unanswered(asked).is_some()
    }

    /// Drops what is no longer wanted, and begins what is due.
    pub(crate) fn plan(&mut self, asked: &Asked, snapshot: impl FnOnce() -> Snapshot) {
        let is_asked = |ask: &Ask| asked.asks.iter().any(|it| discriminant(it) == discriminant(ask));
        self.job.take_if(|(stamp, job)| match job {
            Job::Walkable(_) => asked.asks.is_empty() && !self.wants_walkable,
            Job::Answer(ask, _) => !is_asked(ask) || (ask.is_slow() && *stamp != asked.stamp),
        });
        if self.job.is_some() {
            return;
        }
        let (ask, earlier) = (self.unanswered(asked).cloned(), self.walkable.clone());
        self.is_new &= ask.is_some();
        if self.is_stale(asked) && !self.is_new {
            let snapshot = Rc::new(snapshot());
            let task = Task::new(async move |progress| {
                Ok(Walkable::new(snapshot, earlier.as_ref().map(|it| &*it.1), &progress).await)
            });
            self.job = Some((asked.stamp, Job::Walkable(task)));
        } else if let Some((ask, (stamp, walkable))) = ask.zip(earlier) {
            let own = ask.clone();
            self.job = Some((
                stamp,
                Job::Answer(ask, Task::new(async move |progress| Ok(own.answer(&walkable, &progress).await))),
            ));
        }
    }

    /// A millisecond or so of work. Says whether the job has more.
    pub fn step(&mut self) -> bool {
        match self.job.take() {
            Some((stamp, Job::Walkable(mut task))) => match task.step() {
                Some(Ok(walkable)) => {
                    (self.walkable, self.is_new, self.wants_walkable) = (Some((stamp, walkable.into())), true, false)
                }
                _ => self.job = Some((stamp, Job::Walkable(task))),
            },
            Some((stamp, Job::Answer(ask, mut task))) => match task.step() {
                Some(Ok(answer)) => {
                    let is_floor = |it: &Answer| matches!(it, Answer::Floor(_) | Answer::Travel(_));
                    self.floors_made += u64::from(is_floor(&answer));
                    self.answers.retain(|(_, own, old)| {
                        discriminant(own) != discriminant(&ask) && !(is_floor(old) && is_floor(&answer))
                    });
                    self.answers.push((stamp, ask, answer));
                    self.has_news = true;
                }
                _ => self.job = Some((stamp, Job::Answer(ask, task))),
            },
            None => {}
        }
        self.job.is_some()
    }

    /// Whether an answer has come since this was last asked.
    pub fn take_news(&mut self) -> bool {
        std::mem::take(&mut self.has_news)
    }

    /// The share that is done of the first walkable area, which may take a while.
    pub fn progress(&self) -> Option<f64> {
        if let (Some((_, Job::Walkable(task))), None) = (&self.job, &self.walkable) {
            Some(task.progress())
        } else {
            None
        }
    }

    /// A sentence, if only a part of the level is looked at.
    pub fn shortfall(&self) -> Option<String> {
        self.walkable.as_ref()?.1.shortfall()
    }

    fn answer<'a, T>(&'a self, pick: impl Fn(&Ask, &'a Answer) -> Option<T>) -> Option<T> {
        self.answers.iter().find_map(|(_, ask, answer)| pick(ask, answer))
    }

    /// That of a kept route, or with `None` the tool's.
    pub fn route(&self, id: Option<EntityId>) -> Option<&Outcome<Route>> {
        let routes = self.answer(|_, it| if let Answer::Routes(all) = it { Some(all) } else { None })?;
        routes.iter().find(|(own, _)| *own == id && (id.is_some() || !self.stops.is_empty())).map(|(_, route)| route)
    }

    /// With a number that changes when it does.
    pub fn floor(&self) -> Option<(u64, &[FloorQuad])> {
        self.answer(|ask, answer| match (self.study, ask, answer) {
            (Study::Walkable, Ask::Floor, Answer::Floor(floor))
            | (Study::Sight { .. }, Ask::Sight(..), Answer::Floor(floor))
            | (Study::TravelTime, _, Answer::Travel(Travel { floor, .. })) => Some((self.floors_made, &floor[..])),
            _ => None,
        })
    }

    pub fn travel(&self) -> Option<&Travel> {
        self.answer(|_, it| {
            if let (Study::TravelTime, Answer::Travel(travel)) = (self.study, it) { Some(travel) } else { None }
        })
    }

    pub fn sightlines(&self) -> Option<&Sightlines> {
        self.answer(|_, it| {
            if let (Study::Sightlines, Answer::Sightlines(lines)) = (self.study, it) { Some(lines) } else { None }
        })
    }

    pub(crate) fn verdicts(&self) -> &[Verdict] {
        self.answer(|_, it| if let Answer::Verdicts(all) = it { Some(&all[..]) } else { None }).unwrap_or_default()
    }

    pub(crate) fn checks(&self) -> Ask {
        Ask::Checks(if let Some(Wish::Watch(id)) = self.wish { Some(id) } else { None })
    }

    pub(crate) fn has_answered(&self, stamp: Stamp, ask: &Ask) -> bool {
        self.answers.iter().any(|(own, known, _)| *own == stamp && known == ask)
    }

    pub fn problems(&self) -> Option<&Rc<[Problem]>> {
        self.answer(|_, it| if let Answer::Problems(all) = it { Some(all) } else { None })
            .filter(|_| self.wants_problems)
    }
}
