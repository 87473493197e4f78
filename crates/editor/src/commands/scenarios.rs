//! Recording a run, and asking for it to be checked or shown.

use blockyard_analysis::{Problem, Verdict};
use blockyard_level::{EntityId, Fragment, FragmentKind, Message, Outcome, Scenario, Verb, refuse};
use blockyard_play::Diary;
use glam::DVec3;

use crate::commands::diagrams::{diagram_at_hand, lifeline_of, name_for_diagram, part};
use crate::interaction::action::{Action, action};
use crate::recording::{Row, beats_of};
use crate::survey::Wish;
use crate::{Context, Prompt};

pub(crate) const CHECK: Action = action("scenario.check", "Check Runs", |cx| wish(cx, Wish::Verdict))
    .about("Play each recorded run with the real walker and logic, and say whether it still works.")
    .requires(|cx| scenario_at_hand(cx).map(drop))
    .read_only();
pub(crate) const WATCH: Action =
    action("scenario.watch", "Watch Run", |cx| wish(cx, Wish::Watch(scenario_at_hand(cx)?)))
        .about("See it played as Check plays it.")
        .requires(|cx| scenario_at_hand(cx).map(drop))
        .read_only();

fn wish(cx: &mut Context, wish: Wish) -> Outcome {
    cx.survey.wish = Some(wish);
    cx.say("Checking…");
    Ok(())
}

pub(crate) fn scenarios(cx: &Context) -> impl Iterator<Item = EntityId> {
    cx.scene().diagrams().filter(|id| cx.level().get(*id).is_some_and(|it| it.components().scenario.is_some()))
}

/// The one that is selected or shown, or else the first that fails, or the latest.
fn scenario_at_hand(cx: &Context) -> Outcome<EntityId> {
    let own = diagram_at_hand(cx).filter(|it| it.components().scenario.is_some()).map(|it| it.id);
    match own
        .or_else(|| verdicts(cx).find(|it| it.failure.is_some()).map(|it| it.scenario))
        .or_else(|| scenarios(cx).last())
    {
        Some(id) => Ok(id),
        None => refuse!("The level has no recorded run. Choose Play, Record."),
    }
}

/// The latest of each scenario.
pub fn verdicts(cx: &Context) -> impl Iterator<Item = &Verdict> {
    cx.survey.verdicts().iter().filter(|it| cx.level().contains(it.scenario))
}

pub fn broken_runs(cx: &Context) -> impl Iterator<Item = &Problem> {
    verdicts(cx).filter_map(|it| it.problem.as_ref())
}

/// Shows the problems if a run is broken, and else the runs.
pub fn show_runs(cx: &mut Context) -> Outcome {
    if broken_runs(cx).next().is_some() {
        return cx.prompt(Prompt::Problems);
    }
    cx.select_result([scenario_at_hand(cx)?]);
    cx.prompt(Prompt::Diagram)
}

/// A sentence.
pub fn describe_verdict(cx: &Context, verdict: &Verdict) -> String {
    verdict.problem.as_ref().map_or_else(
        || format!("{} passes, in {:.1} s.", cx.level().name_of(Some(verdict.scenario)), verdict.seconds),
        |it| it.text.clone(),
    )
}

pub(crate) fn announce_verdicts(cx: &mut Context) {
    let all = Vec::from_iter(verdicts(cx));
    match (all.iter().find(|it| it.failure.is_some()), &all[..]) {
        (Some(failed), _) => cx.complain(describe_verdict(cx, failed)),
        (None, [only]) => cx.announce(describe_verdict(cx, only)),
        (None, all) => cx.announce(format!("All {} runs pass.", all.len())),
    }
}

/// As one undo entry. `began` is where the player's feet were at first.
pub(crate) fn keep_recording(cx: &mut Context, own: Scenario, diary: &Diary, began: DVec3) -> Outcome {
    let (beats, is_cut_short) = beats_of(cx.level(), diary, began);
    if beats.is_empty() {
        refuse!("Nothing was recorded, because the player went nowhere and did nothing.");
    }
    let name = name_for_diagram(cx, "Run");
    let id = cx.perform("Record", |edit| {
        let scenario = edit.create(part(&name, None, |it| it.scenario = Some(own)))?;
        lifeline_of(edit, scenario, None)?;
        for beat in beats {
            let mut parent = scenario;
            for (row @ &Row { verb, reply, .. }, is_deed) in
                beat.deed.iter().map(|it| (it, true)).chain(beat.rows.iter().map(|it| (it, false)))
            {
                if !is_deed && beat.is_loose && beat.rows.len() > 1 && parent == scenario {
                    parent = edit.create(part("", Some(scenario), |it| {
                        it.fragment = Some(Fragment { kind: FragmentKind::AnyOrder, ..Fragment::default() })
                    }))?;
                }
                let [from, to] =
                    [lifeline_of(edit, scenario, row.from)?, lifeline_of(edit, scenario, row.to)?].map(Some);
                let (path, run) = if is_deed { (beat.path.clone(), beat.runs) } else { Default::default() };
                let call = edit.create(part("", Some(parent), |it| {
                    it.message = Some(Message {
                        from,
                        to,
                        verb,
                        path,
                        run,
                        seconds: if verb == Verb::Wait { beat.seconds } else { 1.0 },
                        reply: None,
                    })
                }))?;
                if let Some(event) = reply {
                    let reply = Message {
                        from: to,
                        to: from,
                        verb: Verb::Event(event),
                        reply: Some(call),
                        ..Message::default()
                    };
                    edit.create(part("", Some(parent), |it| it.message = Some(reply)))?;
                }
            }
        }
        Ok(scenario)
    })?;
    cx.select_result([id]);
    cx.survey.wish = (!is_cut_short).then_some(Wish::Verdict);
    cx.announce(if is_cut_short {
        format!("Recorded the first part of the run as {name}. The rest was too long.")
    } else {
        format!("Recorded {name}. It is checked after each edit.")
    });
    Ok(())
}
