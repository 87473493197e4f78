//! Checks a scenario by playing it, with the real walker and the real logic.

mod deeds;
mod rows;
mod run;

use blockyard_geometry::Bounds;
use blockyard_level::{EntityId, FragmentKind, IdSet, ProblemKind, Progress, Viewpoint};
use blockyard_play::{Input, Start};
use glam::DVec3;

pub use self::run::Failure;
use self::run::{Going, Run};
use crate::{Problem, Snapshot, Walkable};

#[derive(Clone, Debug)]
pub struct Verdict {
    pub scenario: EntityId,
    /// The rows that have passed.
    pub passed: IdSet,
    /// Of the first row that fails.
    pub failure: Option<Failure>,
    /// The failure in a sentence, with the way that the player took.
    pub problem: Option<Problem>,
    /// Of play.
    pub seconds: f64,
    /// If it was asked for: where the run starts, and its input at each step, with the row that is for.
    pub tape: Option<(Start, Vec<(Input, EntityId)>)>,
}

fn start_of(snapshot: &Snapshot, scenario: EntityId) -> Option<Start> {
    let own = snapshot.level.get(scenario)?.components().scenario?;
    let at_start = |id| Viewpoint { pitch: 0.0, ..Viewpoint::from_pose(snapshot.level.world_pose(id), 1.0) };
    let at_feet = own.feet.map(|feet| Viewpoint::looking_at(feet, feet - DVec3::Z));
    own.start.map(at_start).or(at_feet).or_else(|| snapshot.starts().first().copied().map(at_start)).map(Start::Feet)
}

/// Why it cannot even be begun.
fn flaw_of(snapshot: &Snapshot, scenario: EntityId) -> Option<Failure> {
    let players =
        snapshot.level.members_of(scenario).filter(|it| it.components().lifeline.is_some_and(|it| it.entity.is_none()));
    let second = players
        .map(|it| it.id)
        .nth(1)
        .map(|id| (id, "it is a second lifeline with no entity, and only the player's has none"));
    let stray = snapshot.level.members_of(scenario).filter(|it| it.is_row()).find_map(|row| {
        let [own, outer] =
            [Some(row.id), row.parent].map(|id| Some(snapshot.level.get(id?)?.components().fragment?.kind));
        let cause = match (own, outer) {
            (_, None) if row.parent != Some(scenario) => {
                "it is in something that is no fragment, so it would never be played"
            }
            (Some(_), Some(FragmentKind::Never)) => "a never holds only messages",
            (_, Some(FragmentKind::Alt)) if own != Some(FragmentKind::Branch) => {
                "it is in no branch, so it would never be played"
            }
            _ => return None,
        };
        Some((row.id, cause))
    });
    let (row, reason) = second
        .or(stray)
        .or(start_of(snapshot, scenario).is_none().then_some((scenario, "the level has no Player Start")))?;
    Some(Failure { row, reason: reason.into(), place: DVec3::ZERO })
}

fn problem_of(snapshot: &Snapshot, scenario: EntityId, failure: &Failure, line: Vec<DVec3>) -> Problem {
    let level = &snapshot.level;
    let number = level
        .members_of(scenario)
        .filter(|it| it.is_row())
        .position(|it| it.id == failure.row)
        .map(|it| format!("row {}, ", it + 1));
    let row = level
        .get(failure.row)
        .filter(|it| it.id != scenario)
        .map(|it| format!(" at {}\"{}\"", number.unwrap_or_default(), level.title_of(it)));
    let text = format!("{} fails{}: {}.", snapshot.name(scenario), row.unwrap_or_default(), failure.reason);
    Problem {
        bounds: Bounds::point(failure.place).grown(2.0),
        line,
        ..Problem::new(snapshot, ProblemKind::BrokenRun, failure.row, text)
    }
}

async fn attempt(
    walkable: &Walkable,
    scenario: EntityId,
    start: Start,
    (going, is_taped): (Going, bool),
    progress: &Progress,
) -> Verdict {
    let mut run = Run::new(walkable, scenario, start, progress);
    (run.going, run.tape) = (going, is_taped.then(Vec::new));
    let failure = run.whole(scenario).await.err();
    let line =
        run.runtime.trail().lines.last().map_or(Vec::new(), |line| line[line.len().saturating_sub(60)..].to_vec());
    let problem = failure.as_ref().map(|it| problem_of(&walkable.snapshot, scenario, it, line));
    Verdict {
        scenario,
        passed: run.passed,
        failure,
        problem,
        seconds: run.runtime.time(),
        tape: run.tape.map(|tape| (start, tape)),
    }
}

/// The player takes the shortest ways. If that fails, they try again by the ways that were recorded.
pub async fn check_scenario(walkable: &Walkable, scenario: EntityId, is_taped: bool, progress: &Progress) -> Verdict {
    let snapshot = &*walkable.snapshot;
    let (failure, start) = (flaw_of(snapshot, scenario), start_of(snapshot, scenario));
    let Some(start) = start.filter(|_| failure.is_none()) else {
        let problem = failure.as_ref().map(|it| problem_of(snapshot, scenario, it, Vec::new()));
        return Verdict { scenario, passed: IdSet::default(), failure, problem, seconds: 0.0, tape: None };
    };
    let mut best = attempt(walkable, scenario, start, (Going::Shortest, is_taped), progress).await;
    let has_paths = snapshot
        .level
        .members_of(scenario)
        .any(|it| it.components().message.as_ref().is_some_and(|it| !it.path.is_empty()));
    for going in [Going::Recorded, Going::Straight] {
        if best.failure.is_none() || !has_paths {
            break;
        }
        let other = attempt(walkable, scenario, start, (going, is_taped), progress).await;
        best = if other.failure.is_none() || other.passed.len() > best.passed.len() { other } else { best };
    }
    best
}
