//! Roofs and railings, which keep to the solid that they are under.

use blockyard_level::outline::{area, distance_to, offset, sides};
use blockyard_level::{Entity, EntityId, Level, Outcome, Pose, Roof, Shape, Solid, Sweep, Transaction, round_lengths};
use glam::{DVec2, DVec3, Vec3Swizzles as _};

use crate::document::originals::Originals;

/// Metres from an edge to the middle of its railing.
const INSET: f64 = 0.05;

pub(crate) fn is_follower(level: &Level, entity: &Entity) -> bool {
    let parent = || level.get(entity.parent?)?.solid.as_ref();
    match entity.solid.as_ref().map(|solid| &solid.shape) {
        Some(Shape::Roof(_)) => parent().is_some_and(|it| it.as_plan().is_some()),
        Some(Shape::Sweep(sweep)) => sweep.follows && parent().is_some(),
        _ => false,
    }
}

/// `roof` on top of a solid, and its pose under that.
pub(crate) fn roof_on(solid: &Solid, roof: Roof) -> Option<(Shape, Pose)> {
    let (plan, foot) = solid.as_plan()?;
    Some((Shape::Roof(Roof { outline: plan.outline, ..roof }), Pose::at(DVec3::Y * (foot + plan.height))))
}

/// The edges that a railing can stand on, in the solid's frame. For a slab the last goes all the way round.
pub(crate) fn rail_lines(solid: &Solid) -> Vec<Vec<DVec3>> {
    let (half, lift) = (solid.size / 2.0, |at: DVec2, y: f64| DVec3::new(at.x, y, at.y));
    let lines: Vec<Vec<DVec3>> = match (&solid.shape, solid.as_plan()) {
        (_, Some((plan, foot))) => {
            let mut rim = offset(&plan.outline, -INSET)
                .into_iter()
                .max_by(|a, b| area(a).total_cmp(&area(b)))
                .unwrap_or_default();
            // The library may start anywhere, and a railing knows its edge by its place in this list.
            let from_first = |index: &usize| rim[*index].distance(plan.outline[0]);
            let first = (0..rim.len()).min_by(|a, b| from_first(a).total_cmp(&from_first(b)));
            rim.rotate_left(first.unwrap_or(0));
            let round = rim.iter().chain(rim.first()).copied().collect();
            let all = sides(&rim).map(Vec::from).chain((!rim.is_empty()).then_some(round));
            all.map(|line| line.into_iter().map(|at| lift(at, foot + plan.height)).collect()).collect()
        }
        (Shape::Ramp(_) | Shape::Stairs(_), _) => [INSET - half.x, half.x - INSET]
            .map(|x| vec![DVec3::new(x, -half.y, half.z), DVec3::new(x, half.y, -half.z)])
            .into(),
        (Shape::Sweep(sweep), _) => {
            let line = Vec::from_iter(sweep.line().iter().map(|it| it.at + DVec3::Y * sweep.tallness()));
            let way = |span: usize| (line[span + 1] - line[span]).xz().normalize();
            let side = |aside: f64| {
                let moved = line.iter().enumerate().map(|(index, at)| {
                    let [before, after] = [index.saturating_sub(1), index.min(line.len() - 2)].map(way);
                    at + lift((before + after).perp() * aside / (1.0 + before.dot(after)).max(0.25), 0.0)
                });
                moved.collect()
            };
            [-1.0, 1.0].map(|way| side(way * (sweep.width / 2.0 - INSET).max(0.0))).into()
        }
        (Shape::Spiral(spiral), _) => {
            let count = (spiral.turn.abs() / 10.0).ceil() as u32;
            let point = |share: f64| {
                lift(
                    DVec2::from((spiral.turn * share).to_radians().sin_cos()) * (spiral.radius - INSET),
                    spiral.height * share,
                )
            };
            vec![(0..=count).map(|index| point(f64::from(index) / f64::from(count))).collect()]
        }
        _ => Vec::new(),
    };
    let tidy = |line: Vec<DVec3>| {
        let mut line = Vec::from_iter(line.into_iter().map(round_lengths));
        line.dedup_by(|a, b| a.xz().distance(b.xz()) < 0.002);
        line
    };
    lines.into_iter().map(tidy).filter(|line| line.len() > 1).collect()
}

pub(crate) fn distance_from_line(line: &[DVec3], point: DVec3) -> f64 {
    line.windows(2).map(|pair| distance_to([pair[0].xz(), pair[1].xz()], point.xz())).fold(f64::MAX, f64::min)
}

/// The place among `lines` of the one that is most like `path`.
fn likest(lines: &[Vec<DVec3>], path: &[DVec3]) -> Option<usize> {
    let marks = |line: &[DVec3]| [line[0], line[line.len() / 2], line[line.len() - 1]];
    let apart = |a: &[DVec3], b: &[DVec3]| marks(a).into_iter().map(|at| distance_from_line(b, at)).sum::<f64>();
    let unlike = |line: &Vec<DVec3>| apart(line, path) + apart(path, line);
    lines.iter().map(unlike).enumerate().min_by(|a, b| a.1.total_cmp(&b.1)).map(|(index, _)| index)
}

/// Runs for a solid whose shape an edit has changed.
pub(super) fn follow_parent(
    edit: &mut Transaction,
    id: EntityId,
    [old, new]: [&Solid; 2],
    originals: &Originals,
) -> Outcome {
    let followers =
        edit.children(Some(id)).iter().filter_map(|child| edit.get(child)).filter(|it| is_follower(edit, it));
    for follower in Vec::from_iter(followers.cloned()) {
        let pose = originals.get(edit, follower.id).map_or(follower.pose, |it| it.pose);
        let fitted = match follower.solid.as_ref().map(|solid| &solid.shape) {
            Some(Shape::Roof(roof)) => roof_on(new, roof.clone()),
            Some(Shape::Sweep(sweep)) => {
                let (path, [before, mut after]) =
                    (Vec::from_iter(sweep.path.iter().map(|at| pose.point(*at))), [old, new].map(rail_lines));
                let index = if before.len() == after.len() { likest(&before, &path) } else { likest(&after, &path) };
                index.map(|index| {
                    (
                        Shape::Sweep(Sweep {
                            path: after.swap_remove(index).into(),
                            bends: [].into(),
                            ..sweep.clone()
                        }),
                        Pose::IDENTITY,
                    )
                })
            }
            _ => None,
        };
        let Some((shape, pose)) = fitted else { continue };
        edit.edit(follower.id, |entity| {
            entity.pose = pose;
            entity.solid.iter_mut().for_each(|solid| solid.reshape(shape.clone()));
            Ok(())
        })?;
    }
    Ok(())
}
