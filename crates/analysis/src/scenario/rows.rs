//! What each message and each fragment asks.

use blockyard_level::{Entity, EntityId, Fragment, FragmentKind, IdMap, Message, Verb};
use blockyard_play::{Input, STEP};

use super::run::{Expected, Failure, Run, Tried};

/// Seconds that something is waited for while the level is still moving.
const PATIENCE: f64 = 120.0;
/// Seconds for which what must never happen is watched for after the last row.
const AFTERMATH: f64 = 10.0;

impl Run<'_> {
    pub(super) async fn whole(&mut self, scenario: EntityId) -> Tried {
        let Err(failure) = self.block(scenario).await else { return self.watch_forbidden(scenario, AFTERMATH).await };
        // A door that never opened comes before the walk that it stopped.
        let is_missing = |(reply, first): &&(Expected, usize)| self.find(*reply, *first).is_none();
        match self.replies.iter().find(is_missing).filter(|_| !self.runtime.is_busy()) {
            Some((reply, _)) => Err(self.missing(*reply)),
            None => Err(failure),
        }
    }

    fn find(&self, expected: Expected, first: usize) -> Option<usize> {
        (first..self.facts.len()).find(|place| !self.facts[*place].1 && expected.is(self.level, self.facts[*place].0))
    }

    fn missing(&self, Expected { row, from, to, verb }: Expected) -> Failure {
        let subject = if let Verb::Action(_) = verb { to } else { Some(from) };
        let placed = subject.filter(|id| self.level.get(*id).is_some_and(|it| !it.is_placeless()));
        Failure {
            row,
            reason: "it does not happen".into(),
            place: placed.map_or(self.runtime.feet(), |id| self.runtime.world_pose(id).translation),
        }
    }

    /// Waits to see that what a fragment forbids does not happen, and then lets it.
    async fn watch_forbidden(&mut self, fragment: EntityId, seconds: f64) -> Tried {
        let level = self.level;
        let is_own = |it: &Expected| level.is_within(it.row, fragment);
        if self.forbidden.iter().any(is_own) {
            self.settle(seconds).await?;
        }
        self.forbidden.retain(|it| !is_own(it));
        Ok(())
    }

    /// What was never to happen may from here on.
    fn allow(&mut self, expected: Expected) {
        self.forbidden.retain(|it| Expected { row: expected.row, ..*it } != expected);
    }

    /// The same for all that the rows after a deed expect of it.
    fn allow_what_follows(&mut self, deed: EntityId) {
        let level = self.level;
        let all = level
            .diagram_of(deed)
            .filter(|_| !self.forbidden.is_empty())
            .into_iter()
            .flat_map(|id| level.members_of(id));
        let later = all
            .skip_while(|it| it.id != deed)
            .skip(1)
            .take_while(|it| it.components().fragment.is_none_or(|it| it.kind != FragmentKind::Never));
        let expected = Vec::from_iter(
            later
                .filter_map(|it| Some((it.id, it.components().message.as_ref()?)))
                .map_while(|(row, it)| self.expected(row, it)),
        );
        expected.into_iter().for_each(|it| self.allow(it));
    }

    /// Waits for it, and gives its place among the facts.
    async fn await_fact(&mut self, expected: Expected, mut first: usize) -> Tried<usize> {
        self.row = expected.row;
        self.allow(expected);
        let from = first;
        first = self.searched.get(&expected.row).filter(|it| it.0 == from).map_or(from, |it| it.1);
        let end = self.runtime.time() + self.deadline.map_or(PATIENCE, |_| f64::MAX);
        loop {
            if let Some(place) = self.find(expected, first) {
                self.facts[place].1 = true;
                self.furthest = self.furthest.max(place + 1);
                self.searched.insert(expected.row, (from, place));
                self.passed.insert(expected.row);
                return Ok(place);
            }
            if self.runtime.is_at_rest() || self.runtime.time() > end {
                return Err(self.missing(expected));
            }
            first = self.facts.len();
            self.tick(Input::default()).await?;
        }
    }

    /// The rows of a scenario or a fragment. Their replies are due by its end.
    async fn block(&mut self, parent: EntityId) -> Tried {
        let (level, replies, mut calls) = (self.level, self.replies.len(), IdMap::default());
        let mut rows = Vec::from_iter(level.entities_under(parent).filter(|it| it.is_row()));
        // With no order to keep, deeds come first, because the rest may follow from them.
        rows.sort_by_key(|row| {
            self.is_unordered && row.components().message.as_ref().is_none_or(|it| self.expected(row.id, it).is_some())
        });
        for row in rows {
            (self.row, self.rows_run) = (row.id, self.rows_run + 1);
            self.check_limits()?;
            self.pause().await;
            match (&row.components().message, row.components().fragment) {
                (Some(message), _) => self.message(row.id, message, &mut calls).await?,
                (None, Some(fragment)) => {
                    Box::pin(self.fragment(row, fragment)).await?;
                    self.passed.insert(row.id);
                }
                (None, None) => {}
            }
        }
        while let Some(&(reply, first)) = self.replies.get(replies) {
            self.await_fact(reply, first).await?;
            self.replies.remove(replies);
        }
        Ok(())
    }

    /// `None` for one from the player.
    fn expected(&self, row: EntityId, message: &Message) -> Option<Expected> {
        let to = self.level.actor_of(message.to).filter(|_| matches!(message.verb, Verb::Action(_)));
        Some(Expected { row, from: self.level.actor_of(message.from)?, to, verb: message.verb })
    }

    /// `calls` has, for the rows so far, the first fact that a reply to them may take.
    async fn message(&mut self, row: EntityId, message: &Message, calls: &mut IdMap<usize>) -> Tried {
        let Some(expected) = self.expected(row, message) else {
            calls.insert(row, self.facts.len());
            self.allow_what_follows(row);
            self.deed(message).await?;
            self.passed.insert(row);
            return Ok(());
        };
        if let Some(&first) = message.reply.and_then(|call| calls.get(&call)) {
            self.allow(expected);
            self.replies.push((expected, first));
            calls.insert(row, first);
            return Ok(());
        }
        let next = self.await_fact(expected, self.cursor).await? + 1;
        calls.insert(row, next);
        self.cursor = if self.is_unordered { self.cursor } else { next };
        Ok(())
    }

    async fn fragment(&mut self, row: &Entity, Fragment { kind, seconds, times, condition }: Fragment) -> Tried {
        match kind {
            FragmentKind::Loop => {
                for _ in 0..times as u32 {
                    self.rows_run += 1;
                    self.block(row.id).await?;
                }
            }
            FragmentKind::Within => {
                let (outer, end) = (self.deadline, self.runtime.time() + seconds);
                self.deadline = outer.filter(|(sooner, _)| *sooner < end).or(Some((end, seconds)));
                self.block(row.id).await?;
                let left = self.deadline.map_or(0.0, |(end, _)| end - self.runtime.time() - STEP);
                self.watch_forbidden(row.id, left).await?;
                self.deadline = outer;
            }
            FragmentKind::AnyOrder => {
                let outer = std::mem::replace(&mut self.is_unordered, true);
                self.block(row.id).await?;
                self.is_unordered = outer;
                self.cursor = if outer { self.cursor } else { self.cursor.max(self.furthest) };
            }
            FragmentKind::Alt => {
                let holds = |it: &&Entity| {
                    it.components()
                        .fragment
                        .is_some_and(|it| it.kind == FragmentKind::Branch && self.runtime.holds(it.condition))
                };
                let Some(branch) = self.level.entities_under(row.id).find(holds) else {
                    return self.fail("no branch's condition holds");
                };
                self.block(branch.id).await?;
                self.passed.insert(branch.id);
            }
            FragmentKind::Branch if self.runtime.holds(condition) => self.block(row.id).await?,
            FragmentKind::Branch => {}
            FragmentKind::Never => self.never(row.id).await?,
        }
        Ok(())
    }

    /// What should happen in it must not, from the latest deed on. What the player should do in it must fail.
    async fn never(&mut self, fragment: EntityId) -> Tried {
        let level = self.level;
        let messages = || level.members_of(fragment).filter_map(|it| Some((it.id, it.components().message.as_ref()?)));
        let all = Vec::from_iter(messages().filter_map(|(row, message)| self.expected(row, message)));
        self.forbidden.retain(|it| !all.contains(it));
        self.forbidden.extend(all);
        self.check_forbidden(self.since_deed)?;
        for (row, message) in messages() {
            if self.expected(row, message).is_none() {
                self.row = row;
                self.goal_of(message)?;
                match self.deed(message).await {
                    Ok(()) if message.verb != Verb::Wait => {
                        return self.fail("the player can do that, and never should");
                    }
                    Err(failure) if failure.row != row => return Err(failure),
                    _ => self.check_limits()?,
                }
            }
            self.passed.insert(row);
        }
        Ok(())
    }
}
