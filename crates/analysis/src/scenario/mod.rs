//! Checks a scenario by playing it, with the real walker and the real logic.

mod deeds;
mod rows;
mod run;

use blockyard_geometry::Bounds;
use blockyard_level::{EntityId, IdSet, ProblemKind, Progress, Viewpoint};
use blockyard_play::{Input, Start};
use glam::DVec3;

pub use self::run::Failure;
use self::run::Run;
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
    let (row, reason) =
        second.or(start_of(snapshot, scenario).is_none().then_some((scenario, "the level has no Player Start")))?;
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
    [keeps_to_paths, is_taped]: [bool; 2],
    progress: &Progress,
) -> Verdict {
    let mut run = Run::new(walkable, scenario, start, progress);
    (run.keeps_to_paths, run.tape) = (keeps_to_paths, is_taped.then(Vec::new));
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
    let direct = attempt(walkable, scenario, start, [false, is_taped], progress).await;
    let has_paths = snapshot
        .level
        .members_of(scenario)
        .any(|it| it.components().message.as_ref().is_some_and(|it| !it.path.is_empty()));
    if direct.failure.is_none() || !has_paths {
        return direct;
    }
    let recorded = attempt(walkable, scenario, start, [true, is_taped], progress).await;
    if recorded.failure.is_none() || recorded.passed.len() > direct.passed.len() { recorded } else { direct }
}
