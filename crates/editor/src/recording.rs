//! From the diary of a run to the rows of a scenario: what the player did, and what followed.

use blockyard_level::limits::{LONGEST_WAIT, MAX_PATH};
use blockyard_level::{EntityId, IdSet, Level, Verb, WireAction, WireEvent};
use blockyard_play::{Diary, Entry, Fact};
use glam::DVec3;
use rustc_hash::FxHashSet;

/// With their replies, lifelines and fragments, this many stay within a diagram's limit.
const MOST_ROWS: usize = 1500;
/// Seconds more than a walk takes after which the player has waited, and that a check waits with no row to say so.
const IDLE: f64 = 5.0;
const LONGEST_UNSAID: f64 = 100.0;

/// `None` is the player.
pub(crate) struct Row {
    pub(crate) from: Option<EntityId>,
    pub(crate) to: Option<EntityId>,
    pub(crate) verb: Verb,
    pub(crate) reply: Option<WireEvent>,
}

/// A deed, with all that happened from the last one to its end.
#[derive(Default)]
pub(crate) struct Beat {
    pub(crate) deed: Option<Row>,
    pub(crate) path: Vec<DVec3>,
    pub(crate) runs: bool,
    /// Of a wait.
    pub(crate) seconds: f64,
    pub(crate) rows: Vec<Row>,
    /// Some happened on the way, so their order depends on the player's pace.
    pub(crate) is_loose: bool,
}

/// The deed that an entry shows, and what it is done to.
fn deed_of(level: &Level, fact: Fact, entered: &mut IdSet) -> Option<(Verb, EntityId)> {
    match fact {
        Fact::Defeated(id) => Some((Verb::Action(WireAction::Defeat), id)),
        Fact::Raised(id, WireEvent::Use) => Some((Verb::Event(WireEvent::Use), id)),
        Fact::Raised(id, WireEvent::Take) => Some((Verb::Walk, id)),
        Fact::Raised(id, WireEvent::Enter) => {
            let own = level.get(id)?.components();
            let wires = || level.wires_from(id).map(|(_, wire)| wire);
            let is_mere_way =
                own.hazard.is_some() || own.ladder.is_some() || own.launcher.is_some() || own.teleporter.is_some();
            let counts = own.is_entered() && (wires().next().is_some() || !is_mere_way);
            (counts && (entered.insert(id) || wires().any(|it| !it.once))).then_some((Verb::Walk, id))
        }
        _ => None,
    }
}

/// What a mover said once it had done what it was told at the first of `entries`.
fn reply_to(level: &Level, entries: &[Entry], action: WireAction, target: EntityId) -> Option<WireEvent> {
    let ends: &[_] = match action {
        WireAction::Open => &[WireEvent::Opened],
        WireAction::Close => &[WireEvent::Closed],
        WireAction::Toggle => &[WireEvent::Opened, WireEvent::Closed],
        _ => return None,
    };
    let until = entries[0].time + level.get(target)?.components().mover?.duration + 0.1;
    let mut soon = entries[1..]
        .iter()
        .take(2000)
        .take_while(|it| it.time <= until && !matches!(it.fact, Fact::Did { target: own, .. } if own == target));
    soon.find_map(|it| ends.iter().copied().find(|event| it.fact == Fact::Raised(target, *event)))
}

/// And whether the run was too long for all of it to be taken.
pub(crate) fn beats_of(level: &Level, diary: &Diary, began: DVec3) -> (Vec<Beat>, bool) {
    let (mut beats, mut open, mut latest) = (Vec::<Beat>::new(), Beat::default(), (0.0, began));
    let (mut entered, mut told, mut count) = (IdSet::default(), FxHashSet::default(), 0);
    for (place, &Entry { time, feet, fact }) in diary.entries.iter().enumerate().filter(|(_, it)| it.time > 0.0) {
        if count >= MOST_ROWS {
            break;
        }
        if let Some((verb, id)) = deed_of(level, fact, &mut entered) {
            open.path.push(feet);
            beats.push(Beat {
                deed: Some(Row { from: None, to: Some(id), verb, reply: None }),
                is_loose: !open.rows.is_empty(),
                ..std::mem::take(&mut open)
            });
            (latest, count) = ((time, feet), count + 1);
        }
        let row = match fact {
            Fact::Passed(runs) => {
                open.path.push(feet);
                open.runs |= runs;
                continue;
            }
            Fact::Raised(id, event @ (WireEvent::Take | WireEvent::Done)) => {
                Row { from: Some(id), to: None, verb: Verb::Event(event), reply: None }
            }
            Fact::Did { source: from @ Some(_), action, target } => Row {
                from,
                to: Some(target),
                verb: Verb::Action(action),
                reply: reply_to(level, &diary.entries[place..], action, target),
            },
            _ => continue,
        };
        // What goes on by itself is recorded once.
        let is_new = told.insert((row.from, row.to, row.verb));
        // The player has waited for it, so the run does too, and there.
        let (way, is_level) = (feet.distance(latest.1), (feet.y - open.path.last().unwrap_or(&latest.1).y).abs() < 0.3);
        let has_waited = is_new && is_level && time - latest.0 > way / level.world().player.walk_speed + IDLE;
        if has_waited {
            let deed = |verb| Some(Row { from: None, to: None, verb, reply: None });
            open.path.push(feet);
            beats.extend((way > 2.0 || !open.rows.is_empty()).then(|| Beat {
                deed: deed(Verb::Walk),
                is_loose: true,
                ..std::mem::take(&mut open)
            }));
            let seconds = (time - latest.0 - LONGEST_UNSAID).ceil().min(LONGEST_WAIT);
            beats.extend((seconds > 0.0 || beats.is_empty()).then(|| Beat {
                deed: deed(Verb::Wait),
                seconds: seconds.max(1.0),
                ..Beat::default()
            }));
            beats.last_mut().into_iter().for_each(|it| it.is_loose = true);
            (open.path, latest) = (Vec::new(), (time, feet));
        }
        match beats.last_mut().filter(|_| time == latest.0) {
            Some(beat) => beat.rows.push(row),
            None if is_new => open.rows.push(row),
            None => continue,
        }
        count += 1;
    }
    let is_cut_short = count >= MOST_ROWS || diary.is_full();
    let end = diary.stood.filter(|feet| feet.distance(latest.1) > 2.0 && !is_cut_short);
    open.path.extend(end);
    open.deed = end.map(|_| Row { from: None, to: None, verb: Verb::Walk, reply: None });
    beats.extend((open.deed.is_some() || !open.rows.is_empty()).then_some(Beat { is_loose: true, ..open }));
    for path in beats.iter_mut().map(|it| &mut it.path) {
        let thinned = path.iter().rev().step_by(path.len().div_ceil(MAX_PATH).max(1)).rev();
        *path = thinned.map(|at| (at * 100.0).round() / 100.0 + 0.0).collect();
    }
    (beats, is_cut_short)
}
