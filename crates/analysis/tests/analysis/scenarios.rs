//! What each kind of row asks. The lifelines are 41 for the player, 42 for a trigger, 43 for its gate and 44 for a key behind that.

use blockyard_analysis::check_scenario;
use blockyard_level::EntityId;

use crate::support::*;

const WALK: &str = r#""message": {"from": 41, "to": 42, "do": "walk"}"#;
const OPEN: &str = r#""message": {"from": 42, "to": 43, "do": "open"}"#;
const ADD: &str = r#""message": {"from": 42, "to": 45, "do": "add"}"#;
const OPENED: &str = r#""message": {"from": 43, "to": 42, "do": "opened"}"#;
const FETCH: &str = r#""message": {"from": 41, "to": 44, "do": "walk"}"#;
const WAIT: &str = r#""message": {"from": 41, "to": 41, "do": "wait", "seconds": 3000}"#;

/// Each row has the number of the row that it is in, or zero. Gives the number of the row that fails, and why.
fn failure(rows: &[(u64, &str)]) -> Option<(u64, String)> {
    let rows = rows
        .iter()
        .zip(1..)
        .map(|((parent, row), id)| format!(r#", {{"id": {}, "parent": {}, {row}}}"#, 200 + id, 200 + parent));
    let entities = [
r#"{"translation": [0, 0, 10], "player_start": {}}, {"id": 4, "name": "Key", "translation": [0, 1, -5], "pickup": {}}, {"id": 5, "variable": {}}"#.into(),
block([8.0, 0.0, 9.0], [10.0, 2.0, 11.0], r#""id": 2, "trigger": {}"#),
block([-20.0, 0.0, 0.0], [20.0, 3.0, 0.5], r#""id": 3, "name": "Gate", "mover": {"translation": [0, 3, 0], "duration": 2}"#),
r#"{"parent": 2, "wire": {"on": "enter", "target": 3, "do": "open"}}, {"parent": 2, "wire": {"on": "enter", "target": 5, "do": "add"}}"#.into(),
r#"{"id": 200, "scenario": {}}, {"id": 41, "parent": 200, "lifeline": {}}"#.into(),
[2, 3, 4, 5].map(|id| format!(r#"{{"id": 4{id}, "parent": 200, "lifeline": {{"entity": {id}}}}}"#)).join(","),
];
    let area = walkable(&on_floor(&(entities.join(",") + &String::from_iter(rows))));
    finish(async move |progress| check_scenario(&area, EntityId(200), false, progress).await)
        .failure
        .map(|it| (it.row.0 - 200, it.reason))
}

fn fails(row: u64, reason: &str) -> Option<(u64, String)> {
    Some((row, reason.into()))
}

#[test]
fn what_must_happen_does_so_in_order_unless_any_order_will_do() {
    assert_eq!(failure(&[(0, WALK), (0, OPEN), (0, ADD), (0, OPENED), (0, FETCH)]), None);
    assert_eq!(failure(&[(0, WALK), (0, ADD), (0, OPEN)]), fails(3, "it does not happen"));
    assert_eq!(failure(&[(0, WALK), (0, r#""fragment": {"kind": "any_order"}"#), (2, ADD), (2, OPEN)]), None);
    assert_eq!(failure(&[(0, FETCH)]), fails(1, "Gate is in the way"));
}

#[test]
fn within_times_its_rows_and_their_replies() {
    let reply = OPENED.replace('}', r#", "reply": 203}"#);
    let within = |seconds| {
        failure(&[
            (0, WALK),
            (0, &format!(r#""fragment": {{"kind": "within", "seconds": {seconds}}}"#)),
            (2, OPEN),
            (2, &reply),
        ])
    };
    assert_eq!([3.0, 1.5].map(within), [None, fails(4, "it takes more than 1.5 s")]);
}

#[test]
fn never_forbids_what_happens_and_what_the_player_can_do() {
    let never = r#""fragment": {"kind": "never"}"#;
    assert_eq!(failure(&[(0, never), (1, FETCH), (1, OPENED), (0, WALK), (0, OPENED)]), None);
    assert_eq!(failure(&[(0, WALK), (0, never), (2, OPENED)]).map(|it| it.0), Some(3));
    assert_eq!(failure(&[(0, WALK), (0, never), (2, FETCH)]), fails(3, "the player can do that, and never should"));
}

#[test]
fn a_loop_repeats_an_alt_takes_its_first_true_branch_and_no_check_is_endless() {
    let (back, thrice) = (
        r#""message": {"from": 41, "to": 41, "do": "walk", "path": [[0, 0, 10]]}"#,
        r#""fragment": {"kind": "loop", "times": 3}"#,
    );
    let branch =
        |count| format!(r#""fragment": {{"kind": "branch", "if": {{"variable": 5, "is": "==", "value": {count}}}}}"#);
    let alt = |count| {
        failure(&[
            (0, thrice),
            (1, WALK),
            (1, back),
            (0, r#""fragment": {"kind": "alt"}"#),
            (4, &branch(2)),
            (5, OPEN),
            (4, &branch(count)),
            (7, FETCH),
        ])
    };
    assert_eq!([3, 4].map(alt), [None, fails(4, "no branch's condition holds")]);
    assert_eq!(failure(&[(0, thrice), (1, WAIT)]), fails(2, "a check plays for at most an hour"));
    let often = r#""fragment": {"kind": "loop", "times": 1000}"#;
    assert!(failure(&[(0, often), (1, often), (2, often), (3, often)]).unwrap().1.contains("at most 1,000,000 rows"));
}

#[test]
fn a_trigger_is_entered_anew_for_each_walk_to_it() {
    assert_eq!(failure(&[(0, WALK), (0, OPEN), (0, ADD), (0, WALK), (0, OPEN), (0, ADD)]), None);
}

#[test]
fn any_order_does_its_deeds_first_and_what_follows_it_comes_later() {
    let any = r#""fragment": {"kind": "any_order"}"#;
    assert_eq!(failure(&[(0, any), (1, OPEN), (1, WALK)]), None);
    assert_eq!(failure(&[(0, WALK), (0, any), (2, ADD), (0, OPEN)]), fails(4, "it does not happen"));
}

#[test]
fn never_lasts_to_the_end_of_a_within_or_until_a_deed_that_is_to_cause_it() {
    let (never, within) = (r#""fragment": {"kind": "never"}"#, |seconds| {
        format!(r#""fragment": {{"kind": "within", "seconds": {seconds}}}"#)
    });
    assert_eq!(
        [1, 5].map(|it| failure(&[(0, WALK), (0, &within(it)), (2, never), (3, OPENED)]).map(|it| it.0)),
        [None, Some(4)]
    );
    assert_eq!(failure(&[(0, never), (1, OPEN), (0, WALK), (0, OPEN)]), None);
    assert_eq!(failure(&[(0, never), (1, &WALK.replace("walk", "use"))]).map(|it| it.0), Some(2));
}

#[test]
fn a_row_that_would_never_be_played_fails() {
    for outer in [r#""fragment": {"kind": "alt"}"#, r#""group": {}"#, WALK] {
        assert!(
            failure(&[(0, outer), (1, FETCH)])
                .is_some_and(|(row, reason)| row == 2 && reason.ends_with("never be played")),
            "{outer}"
        );
    }
}
