//! Shapes that are drawn from points, and round ones.

use std::f64::consts::{PI, TAU};

use blockyard_geometry::{Bounds, Mesh, solid_mesh};
use blockyard_level::outline::{distance_to, sides};
use blockyard_level::{Cone, Dome, Plan, Profile, Roof, RoofKind, Shape, Solid, Sphere, Spiral, Sweep, Tube};
use glam::{DVec2, DVec3, Vec3Swizzles as _, dvec2, dvec3};
use proptest::prelude::*;

use crate::support::*;

const ELL: [DVec2; 6] =
    [dvec2(0.0, 0.0), dvec2(6.0, 0.0), dvec2(6.0, 3.0), dvec2(3.0, 3.0), dvec2(3.0, 6.0), dvec2(0.0, 6.0)];
const BOX: [DVec2; 4] = [dvec2(0.0, 0.0), dvec2(8.0, 0.0), dvec2(8.0, 4.0), dvec2(0.0, 4.0)];

#[track_caller]
fn closed_mesh(solid: &Solid) -> Mesh {
    let mesh = solid_mesh(solid);
    assert!(is_closed(&mesh) && mesh.volume() > 0.0, "{solid:?}");
    let own = mesh.positions.iter().copied().map(Bounds::point).reduce(Bounds::union).unwrap();
    assert!(own.min.min(-own.max).cmpge(-solid.size / 2.0 - 1e-3).all(), "{own:?} is outside {solid:?}");
    mesh
}

#[track_caller]
fn assert_volume(size: DVec3, shape: Shape, expected: f64) {
    let volume = closed_mesh(&Solid::new(size, shape)).volume();
    assert!((volume - expected).abs() < 1e-5, "{volume} is not {expected}");
}

fn encloses(outline: &[DVec2], at: DVec2) -> bool {
    sides(outline).map(|[from, to]| (from - at).angle_to(to - at)).sum::<f64>().abs() > PI
}

/// The volume lies between what surely is inside and what may be, which differ only at corners.
fn assert_between(solid: &Solid, surely: impl Fn(DVec3) -> bool, maybe: impl Fn(DVec3) -> bool) {
    let (volume, error) = (closed_mesh(solid).volume(), ESTIMATE_ERROR * solid.size.element_product());
    let (least, most) =
        (estimate(solid.size, |at| surely(at + solid.centre())), estimate(solid.size, |at| maybe(at + solid.centre())));
    assert!((least - error..most + error).contains(&volume), "{volume} is not in {least}..{most}: {solid:?}");
}

#[test]
fn plans_and_sweeps_have_exact_volumes() {
    for outline in [ELL.to_vec(), ELL.into_iter().rev().collect()] {
        let slab = Plan::slab(outline, 3.0);
        assert_volume(DVec3::ONE, Shape::Plan(Plan { wall: 0.25, ..slab.clone() }), 27.875);
        assert_volume(
            DVec3::ONE,
            Shape::Plan(Plan { wall: 0.25, floor: false, ceiling: false, ..slab.clone() }),
            17.25,
        );
        assert_volume(DVec3::ONE, Shape::Plan(slab), 81.0);
    }
    let corner = [DVec3::ZERO, dvec3(4.0, 0.0, 0.0), dvec3(4.0, 0.0, 3.0)];
    for (profile, section) in [(Profile::Wall, 0.75), (Profile::Floor, 0.5), (Profile::Corridor, 3.0)] {
        assert_volume(DVec3::ONE, Shape::Sweep(Sweep::new(corner, profile)), 7.0 * section);
    }
    let square = [(0.0, 0.0), (4.0, 0.0), (4.0, 4.0), (0.0, 4.0), (0.0, 0.0)].map(|(x, z)| dvec3(x, 0.0, z));
    assert_volume(DVec3::ONE, Shape::Sweep(Sweep::new(square, Profile::Wall)), 12.0);
}

#[test]
fn roofs_have_exact_volumes() {
    for (kind, above_eaves) in [(RoofKind::Hip, 16.0 + 32.0 / 3.0), (RoofKind::Gable, 32.0), (RoofKind::Shed, 64.0)] {
        let roof = Roof { pitch: 45.0, overhang: 0.0, ..Roof::over(BOX.into(), kind) };
        let volume = closed_mesh(&Solid::new(DVec3::ONE, Shape::Roof(roof))).volume();
        assert!((volume - 8.0 - above_eaves).abs() < 1e-3, "{kind:?}: {volume}");
    }
    let long_ell = ELL.map(|at| if at.y == 6.0 { dvec2(at.x, 7.0) } else { at });
    let gable = Roof::over(long_ell.into(), RoofKind::Gable);
    let lengths = gable.slopes(&gable.eaves()).0.into_iter().map(|it| it.edge[0].distance(it.edge[1]).round());
    assert_eq!(lengths.sum::<f64>(), 7.0 + 8.0 + 3.0 + 4.0, "both wings end in gables");
    let hip = Roof { pitch: 45.0, overhang: 0.0, ..Roof::over(ELL.into(), RoofKind::Hip) };
    // At each height the section is the outline shrunk by as much: 27 - 24 h + 4 h².
    assert!((closed_mesh(&Solid::new(DVec3::ONE, Shape::Roof(hip))).volume() - 6.75 - 18.0).abs() < 1e-3);
}

#[test]
fn round_shapes_come_near_their_formulas() {
    let size = dvec3(2.0, 3.0, 4.0);
    let spiral = Spiral { radius: 2.0, inner: 0.5, height: 3.0, turn: 270.0, steps: 12, open: false };
    for (shape, expected) in [
        (Shape::Sphere(Sphere { sides: 128 }), 4.0 * PI),
        (Shape::Dome(Dome { sides: 128 }), 4.0 * PI),
        (Shape::Cone(Cone { sides: 128 }), 2.0 * PI),
        (Shape::Tube(Tube { sides: 128, wall: 0.25 }), 3.0 * PI * (2.0 - 0.75 * 1.75)),
        (Shape::Spiral(spiral), 0.75 * PI * 3.75 * 3.25 / 2.0),
    ] {
        let volume = closed_mesh(&Solid::new(size, shape.clone())).volume();
        assert!((volume / expected - 1.0).abs() < 0.01, "{shape:?}: {volume} is not {expected}");
    }
    for sides in 3..12 {
        for shape in [
            Shape::Sphere(Sphere { sides }),
            Shape::Dome(Dome { sides }),
            Shape::Cone(Cone { sides }),
            Shape::Tube(Tube { sides, wall: 0.25 }),
        ] {
            closed_mesh(&Solid::new(size, shape));
        }
    }
    for (turn, open, inner) in [(-720.0, false, 0.0), (360.0, false, 0.5), (900.0, true, 0.0), (-45.0, true, 1.0)] {
        closed_mesh(&Solid::new(size, Shape::Spiral(Spiral { turn, open, inner, ..spiral })));
    }
}

/// It never crosses itself. Its corners are sharp, reflex and nearly straight, and some sides are a few centimetres long.
fn any_outline() -> impl Strategy<Value = Vec<DVec2>> {
    prop::collection::vec((1.5..6.0_f64, 0..4_u8), 4..12).prop_map(|corners| {
        let at = |index: usize| {
            DVec2::from_angle(TAU * index as f64 / corners.len() as f64) * corners[index % corners.len()].0
        };
        let with_extra = |index: usize| {
            let (from, to) = (at(index), at(index + 1));
            let extra = [None, None, Some(from.midpoint(to) * 1.001), Some(from.move_towards(to, 0.08) * 1.005)];
            [Some(from), extra[usize::from(corners[index].1)]].into_iter().flatten()
        };
        (0..corners.len()).flat_map(with_extra).collect()
    })
}

fn any_path() -> impl Strategy<Value = Vec<DVec3>> {
    let stride = (
        prop_oneof![-3.1..3.1_f64, -0.01..0.01, Just(PI / 2.0), Just(PI)],
        prop_oneof![0.05..0.3_f64, 1.0..4.0, Just(2.0)],
    );
    prop::collection::vec(stride, 1..7).prop_map(|strides| {
        let walked = strides.into_iter().scan((DVec3::ZERO, 0.0_f64), |(at, heading), (turn, length)| {
            *heading += turn;
            *at += dvec3(heading.cos(), 0.0, heading.sin()) * length;
            Some(blockyard_level::round_lengths(*at))
        });
        [DVec3::ZERO].into_iter().chain(walked).collect()
    })
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn any_plan_is_closed_and_holds_its_walls(outline in any_outline(), wall in 0.1..0.4_f64) {
        let solid = Solid::new(DVec3::ONE, Shape::Plan(Plan { wall, ..Plan::slab(outline.clone(), 3.0) }));
        let in_wall = |at: DVec3| (at.y - 1.5).abs() > 1.5 - wall || sides(&outline).any(|side| distance_to(side, at.xz()) < wall);
        let at_corner = |at: DVec3| outline.iter().any(|corner| corner.distance(at.xz()) < 2.0 * wall);
        assert_between(&solid, |at| encloses(&outline, at.xz()) && in_wall(at), |at| encloses(&outline, at.xz()) && (in_wall(at) || at_corner(at)));
    }

    #[test]
    fn any_roof_is_closed_and_a_hip_rises_from_every_side(outline in any_outline()) {
        let roof = |kind| Solid::new(DVec3::ONE, Shape::Roof(Roof { pitch: 45.0, overhang: 0.0, ..Roof::over(outline.clone().into(), kind) }));
        let is_under = |at: DVec3, share: f64| encloses(&outline, at.xz()) && sides(&outline).all(|side| at.y - 0.25 < share * distance_to(side, at.xz()));
        assert_between(&roof(RoofKind::Hip), |at| is_under(at, 0.6), |at| is_under(at, 1.0));
        closed_mesh(&roof(RoofKind::Gable));
        closed_mesh(&roof(RoofKind::Shed));
    }

    #[test]
    fn any_wall_is_closed_and_lies_along_its_path(path in any_path(), width in 0.1..0.6_f64) {
        let solid = Solid::new(DVec3::ONE, Shape::Sweep(Sweep { width, ..Sweep::new(path.clone(), Profile::Wall) }));
        let beside = |at: DVec3| path.windows(2).any(|ends| {
            let (own, length) = ((ends[1] - ends[0]).xz().normalize(), ends[0].distance(ends[1]));
            (0.0..length).contains(&own.dot((at - ends[0]).xz())) && own.perp_dot((at - ends[0]).xz()).abs() < width / 2.0
        });
        let at_corner = |at: DVec3| path[1..path.len() - 1].iter().any(|corner| corner.xz().distance(at.xz()) < 1.4 * width);
        assert_between(&solid, beside, |at| beside(at) || at_corner(at));
    }

    #[test]
    fn any_profile_is_closed_when_it_climbs_and_curves(
        path in any_path(),
        profile in prop::sample::select(&Profile::ALL[..]),
        (rise, radius, bend) in (prop_oneof![Just(0.0), -3.0..3.0], prop_oneof![Just(0.0), 0.1..3.0], prop_oneof![Just(0.0), -1.0..1.0]),
    ) {
        let mut sweep = Sweep { radius, ..Sweep::new(path.clone(), profile) };
        sweep.set_bends((1..path.len()).map(|segment| if segment == 1 { bend } else { 0.0 }));
        sweep.set_rise(rise);
        closed_mesh(&Solid::new(DVec3::ONE, Shape::Sweep(sweep)));
    }
}
