//! The cost of the walkable area, of an edit to it and of each answer, on LibreQuake's `e2m2.map` in `BLOCKYARD_SAMPLES`.

use std::rc::Rc;
use std::time::Instant;

use blockyard_analysis::{End, Sight, Sightlines, Snapshot, Travel, Walkable, check_scenario, find_problems};
use blockyard_formats::{Companions, import, read_level};
use blockyard_geometry::Scene;
use blockyard_level::{Components, Entity, Level, Message, Pose, Progress, Task};
use glam::DVec3;

fn milliseconds(began: Instant) -> f64 {
    began.elapsed().as_secs_f64() * 1e3
}

/// With the milliseconds that it took, and the most between two pauses.
fn timed<T: 'static>(work: impl AsyncFnOnce(&Progress) -> T + 'static) -> (T, [f64; 2]) {
    let (mut task, began, mut longest) =
        (Task::new(async move |progress| Ok(work(&progress).await)), Instant::now(), 0.0_f64);
    loop {
        let (paused, result) = (Instant::now(), task.step());
        longest = longest.max(milliseconds(paused));
        if let Some(result) = result {
            return (result.unwrap(), [milliseconds(began), longest]);
        }
    }
}

fn report<T: 'static>(what: &str, work: impl AsyncFnOnce(&Progress) -> T + 'static) -> T {
    let (result, [whole, longest]) = timed(work);
    println!("{what}: {whole:.0} ms, with at most {longest:.1} ms between pauses");
    result
}

fn spread(what: &str, mut times: Vec<f64>) {
    times.sort_by(f64::total_cmp);
    let [median, most, worst] = [50, 95, 100].map(|share| times[(times.len() - 1) * share / 100]);
    println!(
        "{what}: {median:.2} ms as the median of {}, {most:.2} ms for 95%, and at most {worst:.2} ms",
        times.len()
    );
}

fn snapshot(level: &Level) -> Rc<Snapshot> {
    Rc::new(Snapshot { level: level.clone(), scene: Scene::new(level) })
}

/// Of a run to 30 seeded places in the Arena.
fn check_speed() {
    let mut level = read_level(include_bytes!("../../../web/levels/arena.blockyard")).unwrap();
    let area = timed({
        let first = snapshot(&level);
        async move |progress| Walkable::new(first, None, progress).await
    })
    .0;
    let (start, mut random) = (End::Entity(area.snapshot().starts()[0]), fastrand::Rng::with_seed(1));
    let area = Rc::new(area);
    let floor = timed({
        let area = area.clone();
        async move |progress| area.floor(progress).await
    })
    .0;
    let places = std::iter::repeat_with(|| random.choice(&floor).unwrap().middle());
    let places = Vec::from_iter(
        places
            .filter(|it| area.route(&[End::Point(*it), start, End::Point(*it)]).is_ok_and(|it| it.missed.is_none()))
            .take(30),
    );
    let part = |parent, own: Components| Entity { parent, components: own.shared(), ..Entity::empty() };
    let (scenario, _) = level
        .transact(|edit| {
            let scenario =
                Some(edit.create(part(None, Components { scenario: Some(Default::default()), ..Default::default() }))?);
            let player = Some(
                edit.create(part(scenario, Components { lifeline: Some(Default::default()), ..Default::default() }))?,
            );
            let walk = |place| Some(Message { from: player, to: player, path: vec![place], ..Message::default() });
            places
                .into_iter()
                .try_for_each(|it| {
                    edit.create(part(scenario, Components { message: walk(it), ..Default::default() })).map(drop)
                })
                .map(|()| scenario)
        })
        .unwrap();
    let area = timed(async move |progress| Walkable::new(snapshot(&level), Some(&area), progress).await).0;
    let (verdict, [whole, _]) =
        timed(async move |progress| check_scenario(&area, scenario.unwrap(), false, progress).await);
    assert_eq!(verdict.failure, None);
    println!(
        "Checking {:.0} s of play: {whole:.0} ms, or {:.0} times as fast",
        verdict.seconds,
        verdict.seconds * 1e3 / whole
    );
}

fn main() {
    check_speed();
    let Ok(samples) = std::env::var("BLOCKYARD_SAMPLES") else { return println!("It needs BLOCKYARD_SAMPLES.") };
    let bytes = std::fs::read(format!("{samples}/map/e2m2.map")).unwrap();
    let mut level =
        import("e2m2.map", bytes, Companions::of_files(Default::default()), Default::default()).finish().unwrap().level;
    let first = snapshot(&level);
    let area = Rc::new(report("The walkable area", async move |progress| Walkable::new(first, None, progress).await));
    let [a, b, c, d, e] = [(); 5].map(|()| area.clone());
    let mut floor = report("Its overlay", async move |progress| a.floor(progress).await);
    floor.retain(|quad| quad.colours[0] == Walkable::LEGEND[0].0);
    let eye = level.world_pose(area.snapshot().starts()[0]).translation + DVec3::Y * 1.5;
    report("Travel Time", async move |progress| Travel::of(&b, &b.snapshot().starts(), progress).await);
    report("Sight", async move |progress| Sight::new(c.snapshot()).floor(&c, eye, progress).await);
    report("Longest Sightlines", async move |progress| Sightlines::of(&d, progress).await);
    report("Problems", async move |progress| find_problems(&e, progress).await);

    let mut random = fastrand::Rng::with_seed(1);
    let routes = (0..200).map(|_| {
        let (ends, began) = ([(); 2].map(|()| End::Point(random.choice(&floor).unwrap().middle())), Instant::now());
        area.route(&ends).unwrap();
        milliseconds(began)
    });
    spread("A route", routes.collect());

    let (solids, mut scene, mut area) = (
        Vec::from_iter(level.walk().filter(|it| it.solid.is_some()).map(|it| it.id)),
        area.snapshot().scene.clone(),
        area,
    );
    let edits = (0..100).map(|_| {
        let id = *random.choice(&solids).unwrap();
        let ((), changes) = level.transact(|edit| edit.shift(id, Pose::at(DVec3::X * 0.5))).unwrap();
        scene.update(&level, &[&changes]);
        let (began, next, earlier) =
            (Instant::now(), Rc::new(Snapshot { level: level.clone(), scene: scene.clone() }), area.clone());
        area = timed(async move |progress| Walkable::new(next, Some(&earlier), progress).await).0.into();
        milliseconds(began)
    });
    spread("Moving a brush", edits.collect());
}
