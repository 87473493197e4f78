//! The real walker on the routes that are shown. `--nocapture` prints the tallies.

use std::collections::BTreeMap;

use blockyard_analysis::{End, Follower, Route, Walkable, Way};
use blockyard_level::{EntityId, Level, Opens, Viewpoint, WireAction};
use blockyard_play::{Runtime, STEP, Start};
use glam::DVec3;

use crate::support::*;

const PAIRS: usize = 200;
/// Seconds. A shorter route is timed as if it took this long, because a tenth of it would be a few steps.
const SHORTEST: f64 = 1.0;

/// The seconds that it took, or the leg that it did not finish. What a route takes to be opened is opened for it.
pub(crate) fn follow(walkable: &Walkable, route: &Route, runs: bool) -> Result<f64, Way> {
    let (level, feet) = (&walkable.snapshot().level, route.legs[0].to + DVec3::Y * 0.01);
    let mut runtime =
        Runtime::new(level, &walkable.snapshot().scene, Start::Feet(Viewpoint::looking_at(feet, feet - DVec3::Z)));
    let mover = |id: EntityId| level.get(id).unwrap().components().mover;
    let is_shut = |id: &EntityId| mover(*id).is_none_or(|it| it.locked || it.opens == Opens::Wire);
    let shut = Vec::from_iter(route.doors.iter().copied().filter(is_shut));
    let open = |runtime: &mut Runtime| {
        for id in &shut {
            let actions =
                if mover(*id).is_some() { &[WireAction::Unlock, WireAction::Open][..] } else { &[WireAction::Hide] };
            actions.iter().for_each(|action| runtime.fire(*id, *action, 0.0));
        }
    };
    for leg in &route.legs {
        if let Way::Board(id, _) = leg.way {
            runtime.fire(id, WireAction::Unlock, 0.0);
        }
    }
    while runtime.time() < shut.iter().filter_map(|id| mover(*id)).fold(0.0, |longest, it| it.duration.max(longest)) {
        open(&mut runtime);
        runtime.advance(0.1);
    }
    let (mut follower, began, mut called) = (Follower::new(route, level.world().player, runs), runtime.time(), None);
    while let Some(input) = follower.steer(&runtime) {
        let leg = follower.leg().unwrap();
        if runtime.time() - began > 1.3 * route.walk_seconds + 6.0 {
            let place = route.legs.iter().position(|it| *it == leg).unwrap();
            println!(
                "At {:.2}, on a {:?} from {:.2} to {:.2}",
                runtime.feet(),
                leg.way,
                route.legs[place.max(1) - 1].to,
                leg.to
            );

            return Err(leg.way);
        }
        let platform = follower.awaited(&runtime).or(if let Way::Ride(id) = leg.way { Some(id) } else { None });
        if let Some(id) =
            platform.filter(|id| mover(*id).unwrap().opens == Opens::Wire && called.replace(leg) != Some(leg))
        {
            runtime.fire(id, WireAction::Toggle, 0.0);
        }
        if runtime.time().fract() < STEP {
            open(&mut runtime);
        }
        runtime.take(input);
    }
    Ok(runtime.time() - began)
}

fn cause_of(route: &Route, walked: Result<f64, Way>) -> Option<String> {
    let name = |way: Way| format!("{way:?}").split('(').next().unwrap().to_owned();
    match walked {
        Ok(seconds) if (seconds - route.walk_seconds).abs() <= 0.1 * route.walk_seconds.max(SHORTEST) => None,
        Ok(seconds) => {
            let rides = route.legs.iter().any(|it| matches!(it.way, Way::Board(..) | Way::Ride(_)));
            let by = if rides {
                "a platform"
            } else if route.doors.is_empty() {
                "the ground"
            } else {
                "a door"
            };
            Some(format!("{} by way of {by}", if seconds > route.walk_seconds { "slower" } else { "quicker" }))
        }
        Err(way) => Some(format!("stopped at a {}", name(way))),
    }
}

/// Of pairs of places that a Player Start reaches and that have a route, how many are followed.
fn tally(name: &str, level: &Level) -> usize {
    let (walkable, mut random, mut causes) =
        (walkable(level), fastrand::Rng::with_seed(7), BTreeMap::<_, usize>::new());
    let own = walkable.clone();
    let mut floor = finish(async move |progress| own.floor(progress).await);
    floor.retain(|quad| quad.colours[0] == Walkable::LEGEND[0].0);
    let mut place = || loop {
        let quad = random.choice(&floor).unwrap();
        if random.f64() < quad.size.element_product() {
            break End::Point(quad.middle());
        }
    };
    let routes = (0..50 * PAIRS).map(|_| walkable.route(&[place(), place()]).unwrap()).filter(|it| it.missed.is_none());
    let routes = Vec::from_iter(routes.take(PAIRS));
    assert_eq!(routes.len(), PAIRS);
    for route in &routes {
        let walked = follow(&walkable, route, false);
        if let Some(cause) = cause_of(route, walked) {
            println!(
                "{name}: {cause}: {:.2} to {:.2} in {:.2} s, {walked:.2?}",
                route.points[0],
                route.points.last().unwrap(),
                route.walk_seconds
            );
            *causes.entry(cause).or_default() += 1;
        }
    }
    let followed = PAIRS - causes.values().sum::<usize>();
    println!("{name}: {followed} of {PAIRS} followed, {causes:?}");
    followed
}

/// A test for each level, with the fewest that must be followed there.
macro_rules! tallies {
    ($($(#[$ignored:meta])? $test:ident: $read:ident $name:literal, $least:literal;)*) => {$(
        #[test]
        $(#[$ignored])?
        fn $test() {
            assert!(tally($name, &$read($name)) >= $least);
        }
    )*};
}

tallies! {
    arena: example "arena", 200;
    gym: example "gym", 199;
    island: example "island", 196;
    #[ignore = "needs BLOCKYARD_SAMPLES"] e0m1: sample "e0m1", 199;
    #[ignore = "needs BLOCKYARD_SAMPLES"] e2m2: sample "e2m2", 197;
    #[ignore = "needs BLOCKYARD_SAMPLES"] lqdm2: sample "lqdm2", 200;
    #[ignore = "needs BLOCKYARD_SAMPLES"] old_start: sample "old-start", 195;
}
