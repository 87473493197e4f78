//! Five editors and a network that delays, reorders and parts, against what must always hold.

use blockyard_formats::{read_level, write_level};
use blockyard_sync::Room;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::random::{Run, Step, step, with_everything};
use crate::together::in_room;

const PEOPLE: usize = 5;

#[derive(Clone, Debug)]
enum Turn {
    Acts(usize, Vec<Step>),
    /// One of the updates on their way to that person.
    GetsOne(usize, Index),
    GetsAll(usize),
    /// For each, which side of a partition they are on.
    Parts([bool; PEOPLE]),
}

fn turn() -> impl Strategy<Value = Turn> {
    // What most often conflicts is rare among all steps.
    let actions = [
        "edit.delete",
        "edit.undo",
        "edit.redo",
        "group.make",
        "group.dissolve",
        "edit.duplicate",
        "prefab.make",
        "prefab.edit",
        "prefab.unlink",
        "nudge.up",
        "create.block",
    ];
    let deed = prop_oneof![3 => select(actions.to_vec()).prop_map(Step::Action), 1 => (any::<Index>(), 0..3_u8).prop_map(|(row, way)| Step::Drop(row, way))];
    let on_one =
        (any::<Index>(), deed).prop_map(|(id, deed)| vec![Step::Release, Step::Select(vec![id]), deed, Step::Answer]);
    prop_oneof![
        6 => (0..PEOPLE, prop::collection::vec(step(), 1..6)).prop_map(|(who, steps)| Turn::Acts(who, steps)),
        6 => (0..PEOPLE, on_one).prop_map(|(who, steps)| Turn::Acts(who, steps)),
        2 => (0..PEOPLE, any::<Index>()).prop_map(|(who, which)| Turn::GetsOne(who, which)),
        4 => (0..PEOPLE).prop_map(Turn::GetsAll),
        1 => any::<[bool; PEOPLE]>().prop_map(Turn::Parts),
    ]
}

struct Network {
    runs: Vec<Run>,
    /// For each person, with its sender.
    waiting: [Vec<(usize, Vec<u8>)>; PEOPLE],
    sides: [bool; PEOPLE],
    all: Vec<Vec<u8>>,
}

impl Network {
    fn send(&mut self, from: usize) {
        for update in self.runs[from].bench.room().unwrap().take_unsent() {
            (0..PEOPLE).filter(|to| *to != from).for_each(|to| self.waiting[to].push((from, update.clone())));
            self.all.push(update);
        }
    }

    fn deliver(&mut self, to: usize, one: Option<Index>) {
        let (sides, run) = (self.sides, &mut self.runs[to]);
        let mut arriving = Vec::from_iter(self.waiting[to].extract_if(.., |(from, _)| sides[*from] == sides[to]));
        if let Some(one) = one.filter(|_| !arriving.is_empty()) {
            let chosen = arriving.remove(one.index(arriving.len()));
            self.waiting[to].extend(std::mem::replace(&mut arriving, vec![chosen]));
        }
        for (_, update) in arriving {
            run.bench.room().unwrap().receive(&update).unwrap();
            run.bench.follow_room();
            run.follow();
        }
        assert!(run.bench.room().unwrap().take_unsent().is_empty(), "a mend was written back");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(3), failure_persistence: None, cases: std::env::var("PROPTEST_CASES").map_or(40, |it| it.parse().unwrap()), ..Default::default() })]

    #[test]
    fn everybody_ends_with_the_same_valid_level(turns in prop::collection::vec(turn(), 60..140)) {
        let (benches, all) = in_room::<PEOPLE>(with_everything());
        let mut network = Network { runs: benches.map(Run::new).into(), waiting: Default::default(), sides: [true; PEOPLE], all };
        for turn in &turns {
            let who = match *turn {
                Turn::Acts(who, ref steps) => {
                    steps.iter().for_each(|step| network.runs[who].take(step));
                    network.send(who);
                    who
                }
                Turn::GetsOne(who, which) => (network.deliver(who, Some(which)), who).1,
                Turn::GetsAll(who) => (network.deliver(who, None), who).1,
                Turn::Parts(sides) => (network.sides = sides, 0).1,
            };
            let run = &mut network.runs[who];
            run.follow();
            run.check()?;
            // Two of them are held, at every step, to what all their records give.
            let (file, is_plain) = (run.bench.file(), !run.bench.has_preview());
            let room = run.bench.room().unwrap();
            if who < 2 && is_plain && room.check() == Ok(true) && !room.has_arrivals() {
                prop_assert_eq!(write_level(&room.level()), file, "after {:?}", turn);
            }
        }
        network.sides = [true; PEOPLE];
        for who in 0..PEOPLE {
            network.runs[who].bench.cancel_gesture();
            _ = network.runs[who].bench.run("play.stop");
            network.send(who);
        }
        let expected = write_level(&Room::new(99, network.all.iter().rev().cloned()).unwrap().level());
        prop_assert_eq!(&write_level(&read_level(expected.as_bytes()).unwrap()), &expected);
        for who in 0..PEOPLE {
            network.deliver(who, None);
            let run = &mut network.runs[who];
            run.bench.follow_room();
            run.follow();
            run.check()?;
            prop_assert_eq!(&run.bench.file(), &expected, "of editor {}", who);
            prop_assert_eq!(&run.stored(), &expected);
        }
    }
}
