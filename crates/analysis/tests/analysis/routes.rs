use blockyard_analysis::{End, Route, Travel, Way};
use blockyard_level::{EntityId, Level, Pose};
use glam::DVec3;

use crate::following::follow;
use crate::support::*;

const FROM: [f64; 3] = [0.0, 0.0, 10.0];

fn route(level: &Level, from: [f64; 3], to: [f64; 3]) -> Route {
    walkable(level).route(&[from, to].map(|it| End::Point(it.into()))).unwrap()
}

/// The kinds of leg that are no walk, once the walker has followed it in its time at both paces.
fn ways(level: &Level, to: [f64; 3]) -> Option<Vec<String>> {
    let route = Some(route(level, FROM, to)).filter(|it| it.missed.is_none())?;
    for (runs, seconds) in [(false, route.walk_seconds), (true, route.run_seconds)] {
        let walked = follow(&walkable(level), &route, runs);
        assert!(walked.is_ok_and(|it| (it / seconds - 1.0).abs() < 0.1), "{walked:?} for {seconds}: {:?}", route.legs);
    }
    let names = route
        .legs
        .iter()
        .filter(|it| it.way != Way::Walk)
        .map(|it| format!("{:?}", it.way).split('(').next().unwrap().to_owned());
    let mut names = Vec::from_iter(names);
    names.dedup();
    Some(names)
}

fn wall_with(opening: [f64; 2]) -> String {
    let [half, top] = [opening[0] / 2.0, opening[1]];
    [
        block([-20.0, 0.0, 0.0], [-half, 9.0, 0.5], ""),
        block([half, 0.0, 0.0], [20.0, 9.0, 0.5], ""),
        block([-half, top, 0.0], [half, 9.0, 0.5], ""),
    ]
    .join(",")
}

fn terrace(height: f64) -> String {
    block([-20.0, 0.0, -20.0], [20.0, height, 0.0], "")
}

#[test]
fn open_ground_is_crossed_in_a_straight_line_and_a_wall_is_gone_round() {
    let straight = route(&level_with("", FLOOR), [-12.0, 0.0, -9.0], [12.0, 0.0, 9.0]);
    assert_eq!((straight.figures().0, straight.points.len()), ([30.0, 6.0, 3.75], 2));
    let round = route(&on_floor(&block([-20.0, 0.0, -0.1], [10.0, 3.0, 0.1], "")), FROM, [0.0, 0.0, -10.0]);
    assert!((28.6..29.2).contains(&round.metres), "{}", round.metres);
}

#[test]
fn the_players_metrics_decide_what_is_stepped_on_jumped_and_crept_through() {
    let onto = |height| ways(&on_floor(&terrace(height)), [0.0, height, -10.0]);
    assert_eq!([0.3, 0.9, 1.6].map(onto), [Some(vec![]), Some(vec!["Jump".into()]), None]);
    let through = |opening| ways(&on_floor(&wall_with(opening)), [0.0, 0.0, -10.0]);
    assert_eq!(
        [[1.0, 2.0], [1.0, 1.3], [1.0, 0.8], [0.5, 2.0]].map(through),
        [Some(vec![]), Some(vec!["Crouch".into()]), None, None]
    );
    let over = |gap: f64| {
        let banks = [block([-4.0, -1.0, 0.0], [4.0, 0.0, 20.0], ""), block([-4.0, -1.0, -30.0], [4.0, 0.0, -gap], "")];
        ways(&level_with("", &banks.join(",")), [0.0, 0.0, -20.0])
    };
    assert_eq!([2.0, 4.5, 9.0].map(over), [Some(vec!["Jump".into()]), Some(vec!["RunningJump".into()]), None]);
    let ledge = on_floor(&block([-20.0, -4.0, -40.0], [20.0, -3.0, -20.0], ""));
    assert_eq!(ways(&ledge, [0.0, -3.0, -30.0]).unwrap(), ["Drop"]);
    assert!(route(&ledge, [0.0, -3.0, -30.0], FROM).missed.is_some());
}

#[test]
fn routes_go_through_doors_and_by_lifts_ladders_teleporters_and_launchers() {
    let door = |mover: &str| {
        on_floor(&format!(
            "{}, {}",
            wall_with([2.0, 3.0]),
            block([-1.0, 0.0, 0.1], [1.0, 3.0, 0.4], &format!(r#""mover": {{"translation": [0, 3, 0], {mover}}}"#))
        ))
    };
    let through = |mover| ways(&door(mover), [0.0, 0.0, -10.0]).is_some();
    assert_eq!(
        [r#""opens": "approach""#, r#""opens": "use""#, r#""opens": "wire""#, r#""opens": "approach", "locked": true"#]
            .map(through),
        [true, true, false, false]
    );
    for (way, expected) in [
        (
            block(
                [-1.0, 0.0, 0.0],
                [1.0, 0.25, 2.0],
                r#""mover": {"translation": [0, 3.75, 0], "opens": "ride", "duration": 2}"#,
            ),
            &["Board", "Ride", "Board"][..],
        ),
        (block([-0.5, 0.0, 0.0], [0.5, 4.0, 0.1], r#""ladder": {}"#), &["Climb"]),
        (
            block([-1.0, 0.0, 2.0], [1.0, 2.0, 3.0], r#""trigger": {}, "teleporter": {"target": 1}"#)
                + r#", {"id": 1, "translation": [0, 4, -4]}"#,
            &["Teleport"],
        ),
        (block([-1.0, 0.0, 4.0], [1.0, 0.1, 6.0], r#""launcher": {"velocity": [0, 16, -7]}"#), &["Launch"]),
    ] {
        assert_eq!(ways(&on_floor(&format!("{}, {way}", terrace(4.0))), [0.0, 4.0, -15.0]).expect(&way), expected);
    }
}

#[test]
fn a_hazard_is_gone_round_and_where_there_is_no_way_a_route_gets_as_near_as_it_can() {
    let lava = on_floor(&block([-20.0, 0.0, -6.0], [5.0, 3.0, 6.0], r#""trigger": {}, "hazard": {}"#));
    assert!(route(&lava, FROM, [0.0, 0.0, -10.0]).metres > 25.0);
    let blocked = route(&on_floor(&terrace(5.0)), FROM, [0.0, 5.0, -10.0]);
    assert!(blocked.missed.is_some() && (9.4..9.7).contains(&blocked.metres), "{blocked:?}");
    let refusal = walkable(&lava).route(&[End::Point(DVec3::X * 99.0), End::Point(FROM.into())]).unwrap_err();
    assert_eq!(refusal.0, "There is no floor to stand on at (99, 0, 0).");
}

#[test]
fn a_hazard_that_a_button_turns_off_is_no_obstacle() {
    let beams = block([-5.0, 0.0, -1.0], [5.0, 3.0, 1.0], r#""id": 1, "trigger": {}, "hazard": {}"#);
    let switch = r#"{"id": 2, "button": {}}, {"parent": 2, "wire": {"on": "use", "do": "disable", "target": 1}}"#;
    assert!(route(&on_floor(&format!("{beams}, {switch}")), FROM, [0.0, 0.0, -10.0]).metres < 20.1);
}

#[test]
fn an_edit_remakes_only_its_tiles_and_gives_what_starting_afresh_does() {
    let (mut random, mut level) =
        (fastrand::Rng::with_seed(3), on_floor(&block([-3.0, 0.0, 0.0], [3.0, 3.0, 0.5], r#""id": 1"#)));
    let mut area = walkable(&level);
    assert_eq!((area.tiles_remade(), remade(&level, Some(&area)).tiles_remade()), (36, 0));
    for _ in 0..12 {
        let mut spot = |height| DVec3::new(random.f64() * 20.0 - 10.0, height, random.f64() * 20.0 - 10.0);
        let (place, ends) = (spot(1.5), [spot(0.0) - DVec3::Z * 9.0, spot(0.0) + DVec3::Z * 9.0].map(End::Point));
        level.transact(|edit| edit.set_world_pose(EntityId(1), Pose::at(place))).unwrap();
        area = remade(&level, Some(&area));
        assert!((1..=8).contains(&area.tiles_remade()), "{}", area.tiles_remade());
        let [kept, fresh] = [&area, &walkable(&level)].map(|it| it.route(&ends).unwrap().metres);
        assert!((kept - fresh).abs() < 0.05, "{kept} {fresh}");
    }
}

#[test]
fn each_team_is_timed_to_each_area_from_its_nearest_start() {
    let level = on_floor(&[
r#"{"translation": [0, 0, 16], "player_start": {"team": "Red"}}, {"translation": [0, 0, 11], "player_start": {"team": "red"}}"#.into(),
r#"{"translation": [0, 0, -16], "player_start": {"team": "Blue"}}"#.into(),
block([-1.0, 0.0, -1.0], [1.0, 3.0, 1.0], r#""area": {}"#), block([-1.0, 0.0, 10.0], [1.0, 3.0, 12.0], r#""area": {}"#),
block([10.0, 0.0, 0.0], [14.0, 5.0, 4.0], ""), block([10.0, 5.0, 0.0], [14.0, 8.0, 4.0], r#""area": {}"#),
].join(","));
    let area = walkable(&level);
    let travel = finish(async move |progress| Travel::of(&area, &area.snapshot().starts(), progress).await);
    let tenths = |team: usize| {
        Vec::from_iter(travel.teams[team].seconds.iter().map(|it| it.map(|[walk, _]| (walk * 10.0).round() / 10.0)))
    };
    assert_eq!(
        (travel.teams.len(), tenths(0), tenths(1)),
        (2, vec![Some(2.0), Some(0.0), None], vec![Some(3.0), Some(5.2), None])
    );
    let meeting = travel
        .floor
        .iter()
        .filter(|it| it.middle().x.abs() < 5.0 && it.leads.iter().any(|lead| lead.signum() != it.leads[0].signum()));
    let error = |quad: &blockyard_geometry::FloorQuad| {
        (f64::from(quad.seconds[0]) - quad.corners()[0].distance(DVec3::Z * -16.0) / 5.0).abs()
    };
    assert!(travel.floor.iter().filter(|it| it.middle().z < -4.0).all(|it| error(it) < 0.02));
    let depths = Vec::from_iter(meeting.map(|it| it.middle().z));
    assert!(!depths.is_empty() && depths.iter().all(|z| (z + 2.5).abs() < 1.0), "{depths:?}");
}
