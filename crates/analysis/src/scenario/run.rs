//! One attempt at a scenario: the copy that is played, and what has happened in it.

use blockyard_level::limits::LONGEST_WAIT;
use blockyard_level::{EntityId, IdMap, IdSet, Level, Progress, Verb, format_number};
use blockyard_play::{Fact, Input, Runtime, Start};
use glam::DVec3;

use crate::Walkable;

#[derive(Clone, Debug, PartialEq)]
pub struct Failure {
    pub row: EntityId,
    /// A clause.
    pub reason: String,
    pub place: DVec3,
}

pub(super) type Tried<T = ()> = Result<T, Failure>;

/// What a message that is not from the player stands for.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Expected {
    pub(super) row: EntityId,
    pub(super) from: EntityId,
    pub(super) to: Option<EntityId>,
    pub(super) verb: Verb,
}

impl Expected {
    pub(super) fn is(&self, level: &Level, fact: Fact) -> bool {
        match (self.verb, fact) {
            (Verb::Event(event), Fact::Raised(id, raised)) => (id, raised) == (self.from, event),
            // What an entity sends to itself may come from any wire.
            (Verb::Action(wanted), Fact::Did { source, action, target }) => {
                (action, Some(target)) == (wanted, self.to)
                    && (self.from == target || source.is_some_and(|id| level.is_within(id, self.from)))
            }
            _ => false,
        }
    }
}

/// How the player gets about.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Going {
    Shortest,
    /// By a route to each recorded place.
    Recorded,
    /// Straight from each to the next, which needs no floor that routes know of.
    Straight,
}

pub(super) struct Run<'a> {
    pub(super) walkable: &'a Walkable,
    pub(super) level: &'a Level,
    pub(super) runtime: Runtime,
    progress: &'a Progress,
    /// The entities that have lifelines.
    actors: IdSet,
    /// What has happened to them, each with whether a row has taken it.
    pub(super) facts: Vec<(Fact, bool)>,
    /// The first of those that the next row may take, and the first since the player's latest deed began.
    pub(super) cursor: usize,
    pub(super) since_deed: usize,
    pub(super) is_unordered: bool,
    /// The time by which the innermost `within` must have ended, and its seconds.
    pub(super) deadline: Option<(f64, f64)>,
    pub(super) forbidden: Vec<Expected>,
    /// The player goes on while these are due. Each has the first fact that it may take.
    pub(super) replies: Vec<(Expected, usize)>,
    pub(super) row: EntityId,
    pub(super) rows_run: u32,
    pub(super) passed: IdSet,
    pub(super) going: Going,
    /// Seconds of cut scenes that have held the player up.
    pub(super) watched: f64,
    /// Where the latest deed began.
    pub(super) came_from: DVec3,
    /// The first fact that is later than any that a row has taken.
    pub(super) furthest: usize,
    /// For each row, the first fact that it might last take, and how far its search got.
    pub(super) searched: IdMap<(usize, usize)>,
    /// For each trigger, the first fact after the entry that the latest walk to it made.
    pub(super) entered: IdMap<usize>,
    pub(super) tape: Option<Vec<(Input, EntityId)>>,
    steps: u32,
}

impl<'a> Run<'a> {
    pub(super) fn new(walkable: &'a Walkable, scenario: EntityId, start: Start, progress: &'a Progress) -> Self {
        let level = &walkable.snapshot.level;
        let mut run = Self {
            walkable,
            level,
            runtime: Runtime::new(level, &walkable.snapshot.scene, start),
            progress,
            actors: level.members_of(scenario).filter_map(|it| it.components().lifeline?.entity).collect(),
            facts: Vec::new(),
            cursor: 0,
            since_deed: 0,
            is_unordered: false,
            deadline: None,
            forbidden: Vec::new(),
            replies: Vec::new(),
            row: scenario,
            rows_run: 0,
            passed: IdSet::default(),
            going: Going::Shortest,
            watched: 0.0,
            came_from: DVec3::ZERO,
            furthest: 0,
            searched: IdMap::default(),
            entered: IdMap::default(),
            tape: None,
            steps: 0,
        };
        run.read_diary();
        run
    }

    fn read_diary(&mut self) {
        let matters = |fact: &Fact| match fact {
            Fact::Raised(id, _) | Fact::Did { target: id, .. } | Fact::Defeated(id) => self.actors.contains(id),
            Fact::Passed(_) => false,
        };
        self.facts.extend(
            self.runtime.take_entries().into_iter().map(|it| it.fact).filter(matters).map(|fact| (fact, false)),
        );
    }

    /// Of the row in hand, where the player is.
    pub(super) fn fail<T>(&self, reason: impl Into<String>) -> Tried<T> {
        Err(Failure { row: self.row, reason: reason.into(), place: self.runtime.feet() })
    }

    pub(super) fn check_forbidden(&self, since: usize) -> Tried {
        match self
            .forbidden
            .iter()
            .find(|it| self.facts[since..].iter().any(|(fact, is_taken)| !is_taken && it.is(self.level, *fact)))
        {
            Some(it) => self
                .fail(format!("it happens after {:.1} s, and never should", self.runtime.time()))
                .map_err(|failure| Failure { row: it.row, ..failure }),
            None => Ok(()),
        }
    }

    pub(super) fn check_limits(&self) -> Tried {
        const MOST: usize = 1_000_000;
        match self.deadline {
            Some((end, seconds)) if self.runtime.time() > end + 1e-9 => {
                self.fail(format!("it takes more than {} s", format_number(seconds)))
            }
            _ if self.runtime.time() > LONGEST_WAIT => self.fail("a check plays for at most an hour"),
            _ if self.facts.len().max(self.rows_run as usize) > MOST => {
                self.fail("a check takes at most 1,000,000 rows, and as many events")
            }
            _ => Ok(()),
        }
    }

    pub(super) async fn pause(&mut self) {
        self.steps += 1;
        if self.steps.is_multiple_of(16) {
            self.progress.advance(0.0).await;
        }
    }

    /// One step of play.
    pub(super) async fn tick(&mut self, input: Input) -> Tried {
        let known = self.facts.len();
        self.runtime.take(input);
        self.tape.iter_mut().for_each(|tape| tape.push((input, self.row)));
        self.read_diary();
        self.pause().await;
        self.check_forbidden(known).and_then(|()| self.check_limits())
    }

    /// Stands still until nothing is under way, or for at most some seconds.
    pub(super) async fn settle(&mut self, seconds: f64) -> Tried {
        let end = self.runtime.time() + seconds;
        while self.runtime.time() < end && !self.runtime.is_at_rest() {
            self.tick(Input::default()).await?;
        }
        Ok(())
    }
}
