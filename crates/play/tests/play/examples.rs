//! Routes through the levels that come with the editor.

use blockyard_formats::{read_level, write_level};
use blockyard_geometry::{Role, Scene};
use blockyard_level::{Component, Entity, Level, ShapeKind, Viewpoint};
use blockyard_play::{Controls, Runtime, Start};
use glam::{DVec2, DVec3};

const TICK: f64 = 1.0 / 120.0;
const GREEN: u16 = 7;
const YELLOW: u16 = 6;

fn example(name: &str) -> Level {
    let text = std::fs::read_to_string(format!("../../web/levels/{name}.blockyard")).unwrap();
    let level = read_level(text.as_bytes()).unwrap();
    assert!(write_level(&level) == text, "{name} is as the editor would write it");
    level
}

/// Facing −Z.
fn standing_at(level: &Level, scene: &Scene, feet: DVec3) -> Runtime {
    Runtime::new(level, scene, Start::Feet(Viewpoint::looking_at(feet, feet - DVec3::Z)))
}

/// Walks from the Player Start to each place in turn, without jumping.
fn walk(name: &str, route: &[[f64; 3]]) {
    let level = example(name);
    let start = level.walk().find(|entity| entity.components().player_start.is_some()).unwrap();
    let mut player = standing_at(&level, &Scene::new(&level), level.world_pose(start.id).translation);
    for place in route.iter().copied().map(DVec3::from) {
        for _ in 0..2000 {
            let way = place - player.feet();
            if way.with_y(0.0).length() < 0.1 {
                break;
            }
            player.set_controls(Controls { heading: DVec2::new(way.x, -way.z).normalize(), ..Controls::default() });
            player.advance(TICK);
        }
        assert!(player.feet().distance(place) < 0.4, "on the way to {place}, it got to {}", player.feet());
    }
}

#[test]
fn between_them_they_show_every_kind_of_entity() {
    let levels = ["arena", "lanes", "heist", "island", "gym"].map(example);
    let is_shown = |test: &dyn Fn(&Entity) -> bool| levels.iter().flat_map(Level::walk).any(|it| test(it));
    let components = Component::all().filter(|own| !is_shown(&|it| it.components().has(*own))).map(Component::key);
    let has_shape = |kind| is_shown(&|it| it.solid.as_ref().is_some_and(|it| it.shape.kind() == kind));
    let shapes = ShapeKind::ALL.iter().copied().filter(|kind| !has_shape(*kind)).map(ShapeKind::key);
    let others = ["Reference Image", "Mesh", "Terrain", "Prefab", "Cutter", "Building", "Storey"];
    let others = others.into_iter().filter(|kind| !is_shown(&|it| it.kind() == *kind));
    assert_eq!(Vec::from_iter(components.chain(shapes).chain(others)), [""; 0]);
}

#[test]
fn the_lanes_are_walked_from_one_base_over_the_catwalk_to_the_other() {
    let up = [[-22.0, 0.0, -4.8], [-22.0, 0.5, -7.5], [-20.2, 1.5, -11.7], [-16.0, 2.7, -13.5], [-12.0, 3.5, -13.5]];
    let down = up.map(|[x, y, z]| [-x, y, z]);
    walk("lanes", &Vec::from_iter(up.into_iter().chain(down.into_iter().rev())));
}

#[test]
fn the_arena_is_walked_up_the_stairs_through_all_four_rooms_and_down_the_ramp() {
    let hall = [[-4.0, 0.25, 4.0], [-8.9, 0.25, -2.0], [-8.9, 0.5, -6.0], [-7.5, 0.5, -11.0], [-14.8, 4.0, -11.0]];
    let upstairs = [[-14.8, 4.0, -8.6], [-5.0, 4.0, -8.6], [-5.0, 4.0, -5.2], [8.0, 4.0, -5.2], [8.0, 4.0, -9.1]];
    let down = [
        [11.6, 4.0, -9.1],
        [11.6, 4.0, -5.2],
        [14.5, 4.0, -5.2],
        [14.5, 1.8, 6.0],
        [13.3, 1.1, 8.8],
        [8.0, 0.25, 10.2],
    ];
    let depot = [[9.1, 0.25, 6.5], [9.1, 0.25, 3.0], [9.1, 0.5, -8.1], [2.0, 0.25, -8.1]];
    walk("arena", &[&hall[..], &upstairs, &down, &depot].concat());
}

#[test]
fn the_island_is_walked_from_the_jetty_through_the_village_and_over_the_bridge_into_the_lighthouse() {
    let village = [[-14.0, 1.5, 27.0], [-18.0, 3.0, 17.0], [-22.0, 3.0, 8.0]];
    let hill = [[-24.0, 5.5, -2.0], [-18.0, 8.5, -10.0], [-10.0, 9.5, -12.0]];
    walk("island", &[village, hill, [[9.0, 10.0, -12.0], [24.0, 10.0, -12.0], [31.0, 10.25, -12.0]]].concat());
}

#[test]
fn the_gym_is_walked_from_its_start_to_the_top_of_its_steepest_slope() {
    walk("gym", &[[0.0, 0.0, -15.0], [-8.75, 0.0, -15.0], [-8.75, 2.0, -24.0]]);
}

#[test]
fn each_obstacle_in_the_gym_takes_what_its_colour_says() {
    let level = example("gym");
    let (scene, mut tried) = (Scene::new(&level), 0);
    for obstacle in level.walk().filter(|entity| entity.solid.is_some()) {
        let Some((kind @ ("Step" | "Jump" | "Crouch" | "Slope" | "Gap"), _)) = obstacle.name.split_once(' ') else {
            continue;
        };
        let expected = match obstacle.solid.as_ref().unwrap().paint.whole.unwrap().get() {
            GREEN => Some(false),
            YELLOW => Some(true),
            _ => None,
        };
        let least_effort = [[false, false], [true, false], [true, true]]
            .into_iter()
            .find(|effort| passes(&level, &scene, obstacle, kind, *effort))
            .map(|[tries, _]| tries);
        assert_eq!(least_effort, expected, "{}", obstacle.name);
        tried += 1;
    }
    assert_eq!(tried, 20);
}

/// Goes at it from the front, and if it `tries`, with a jump or a crouch.
fn passes(level: &Level, scene: &Scene, obstacle: &Entity, kind: &str, [tries, run]: [bool; 2]) -> bool {
    let bounds = scene.body(obstacle.id).unwrap().bounds();
    let (front, back) = (bounds.max.z, bounds.min.z);
    let (start, take_off) =
        if kind == "Gap" { (bounds.max, back) } else { (bounds.max.with_y(0.0) + DVec3::Z * 3.0, front + 1.5) };
    let mut player = standing_at(level, scene, start.with_x(bounds.centre().x));
    let mut has_jumped = false;
    (0..400).any(|_| {
        let jump = tries && kind != "Crouch" && player.feet().z < take_off && !std::mem::replace(&mut has_jumped, true);
        player.set_controls(Controls { heading: DVec2::Y, run, jump, crouch: tries && kind == "Crouch", uses: false });
        player.advance(TICK);
        let feet = player.feet();
        let is_on_top = (feet.y - bounds.max.y).abs() < 0.03 && {
            let mut still = standing_at(level, scene, feet);
            still.advance(0.5);
            (still.feet().y - bounds.max.y).abs() < 0.03
        };
        match kind {
            "Crouch" => feet.z < back,
            "Gap" => is_on_top && feet.z < back - 1.0,
            _ => is_on_top,
        }
    })
}

#[test]
fn blundering_about_the_arena_it_is_never_inside_a_solid_nor_stuck_in_the_air() {
    let level = example("arena");
    let scene = Scene::new(&level);
    let mut seed = 1_u32;
    let mut random = move || {
        seed = seed.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        f64::from(seed >> 8) / f64::from(1 << 24)
    };
    for _ in 0..40 {
        let feet = DVec3::new(random() * 26.0 - 13.0, random() * 5.0, random() * 20.0 - 10.0);
        let mut runtime = Runtime::new(&level, &scene, Start::Feet(Viewpoint::looking_at(feet, DVec3::ZERO)));
        for _ in 0..30 {
            runtime.turn(DVec2::X * (random() - 0.5) * 3.0);
            runtime.set_controls(Controls {
                heading: DVec2::Y,
                run: true,
                jump: random() < 0.3,
                crouch: random() < 0.1,
                uses: false,
            });
            runtime.advance(0.4);
            for offset in [[0.0, 0.05, 0.0], [0.25, 0.05, 0.0], [0.0, 0.05, -0.25], [-0.2, 1.0, 0.2]] {
                let point = runtime.feet() + DVec3::from(offset);
                for (id, body) in scene.bodies().filter(|(_, body)| matches!(body.role, Role::Solid { .. })) {
                    let in_box = body.pose.inverse().point(point).abs().cmplt(body.size / 2.0).all();
                    assert!(!(in_box && (body.mesh().is_none() || body.mesh_holds(point))), "{point} is in {id}");
                }
            }
        }
        runtime.set_controls(Controls::default());
        runtime.advance(8.0);
        assert!(runtime.is_at_rest(), "at {}", runtime.feet());
    }
}
