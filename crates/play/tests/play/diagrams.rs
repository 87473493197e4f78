//! Machines and flows in Play.

use blockyard_level::WireAction::*;
use blockyard_level::WireEvent::*;
use blockyard_play::Runtime;

use crate::support::*;

fn active(runtime: &Runtime) -> Vec<u64> {
    runtime.active().map(|id| id.0).collect()
}

#[test]
fn a_machine_goes_on_by_time_by_a_condition_and_when_fired_and_leaves_before_it_enters() {
    let mut runtime = on_floor(
        r#"{"id": 9, "variable": {}}, {"id": 20, "machine": {}},
        {"id": 22, "parent": 20, "state": {}}, {"id": 23, "parent": 22, "state": {}}, {"id": 24, "parent": 22, "state": {"initial": true}},
        {"id": 21, "parent": 20, "state": {"initial": true}},
        {"parent": 20, "transition": {"from": 21, "to": 22, "after": 2}}, {"id": 25, "parent": 20, "transition": {"from": 24, "to": 23}},
        {"parent": 20, "transition": {"from": 22, "to": 21, "if": {"variable": 9, "is": ">=", "value": 2}}},
        {"parent": 23, "wire": {"on": "enter", "target": 9, "do": "add"}}"#,
    );
    fire(&mut runtime, 25, Fire);
    hold(&mut runtime, STILL, 1.99);
    assert_eq!((active(&runtime), runtime.is_at_rest()), (vec![21], false));
    hold(&mut runtime, STILL, 0.02);
    assert_eq!((active(&runtime), runtime.is_at_rest()), (vec![22, 24], true));
    fire(&mut runtime, 25, Fire);
    assert_eq!((active(&runtime), value(&runtime, 9)), (vec![22, 23], 1.0));
    fire(&mut runtime, 23, Go);
    let latest = Vec::from_iter(runtime.journal().rev().take(3).map(|it| (it.source.unwrap().0, it.event)));
    assert_eq!((active(&runtime), latest), (vec![21], vec![(21, Enter), (22, Leave), (23, Leave)]));
}

#[test]
fn a_ring_of_transitions_does_not_hang() {
    let mut runtime = on_floor(
        r#"{"id": 20, "machine": {}}, {"id": 21, "parent": 20, "name": "Spin", "state": {}},
        {"id": 22, "parent": 20, "transition": {"from": 21, "to": 21}}, {"parent": 21, "wire": {"on": "enter", "target": 22, "do": "fire"}}"#,
    );
    hold(&mut runtime, STILL, 0.1);
    assert!(runtime.faults()[0].starts_with("A loop of wires has no delay"), "{:?}", runtime.faults());
}

#[test]
fn an_objective_begins_when_all_before_it_are_done_and_an_inner_flow_is_one_step() {
    let mut runtime = on_floor(
        r#"{"id": 9, "variable": {}}, {"id": 30, "flow": {}},
        {"id": 31, "parent": 30, "objective": {}}, {"id": 32, "parent": 30, "objective": {}}, {"id": 33, "parent": 30, "group": {}},
        {"id": 34, "parent": 33, "flow": {}}, {"id": 35, "parent": 34, "objective": {}}, {"id": 36, "parent": 30, "objective": {}},
        {"parent": 30, "link": {"from": 31, "to": 33}}, {"parent": 30, "link": {"from": 32, "to": 33, "if": {"variable": 9, "is": ">", "value": 0}}},
        {"parent": 30, "link": {"from": 33, "to": 36}}"#,
    );
    assert_eq!(active(&runtime), [31, 32]);
    for (id, action, begun) in [
        (36, Complete, &[31, 32][..]),
        (32, Complete, &[31]),
        (31, Complete, &[]),
        (9, Add, &[33, 35]),
        (35, Complete, &[]),
    ] {
        fire(&mut runtime, id, action);
        assert_eq!(active(&runtime), begun);
    }
    assert_eq!([36, 30].map(|id| events(&runtime, id)), [vec![Begin, Done], vec![Done]]);
}

#[test]
fn a_transition_to_an_inner_state_is_taken_once_in_a_stay() {
    let mut runtime = on_floor(
        r#"{"id": 9, "variable": {}}, {"id": 20, "machine": {}}, {"id": 21, "parent": 20, "state": {}}, {"parent": 21, "state": {}}, {"id": 23, "parent": 21, "state": {}},
        {"parent": 20, "transition": {"from": 21, "to": 23, "after": 1}}, {"parent": 23, "wire": {"on": "enter", "target": 9, "do": "add"}}"#,
    );
    hold(&mut runtime, STILL, 3.0);
    assert_eq!((active(&runtime), value(&runtime, 9)), (vec![21, 23], 1.0));
}
