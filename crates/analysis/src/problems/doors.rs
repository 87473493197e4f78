//! Doorways that the player does not get through.

use blockyard_geometry::{Body, Role};
use blockyard_level::{Entity, ProblemKind, Progress};
use glam::DVec3;

use super::{MOST, Mend, Problem};
use crate::Walkable;
use crate::snapshot::collides;

pub(super) async fn find(walkable: &Walkable, progress: &Progress) -> Vec<Problem> {
    let (snapshot, mut ids, mut problems) = (&*walkable.snapshot, Vec::new(), Vec::new());
    snapshot.scene.search_cutters(|_| true, |id, _| ids.push(id));
    ids.sort_unstable();
    for some in ids.chunks(16) {
        let cutters = some.iter().filter_map(|id| snapshot.level.get(*id).zip(snapshot.scene.body(*id)));
        problems.extend(cutters.filter_map(|(entity, body)| problem_of(walkable, entity, body)));
        progress.advance(0.0).await;
    }
    problems.truncate(MOST);
    problems
}

fn problem_of(walkable: &Walkable, entity: &Entity, body: &Body) -> Option<Problem> {
    let (snapshot, player, size) = (&*walkable.snapshot, walkable.grid.player, body.size);
    let is_upright_box = entity.solid.as_ref()?.as_block().is_some() && body.pose.axis(1).y > 0.99;
    if !is_upright_box || body.role != (Role::Cutter { spares: None }) {
        return None;
    }
    let solid_at = |local: DVec3| {
        snapshot.solid_at(body.pose.point(local), |id, it| collides(it) && !walkable.fixtures.absent.contains(&id))
    };
    let beyond = |axis: usize, gap: f64| [-1.0, 1.0].map(|sign| DVec3::AXES[axis] * sign * (size[axis] / 2.0 + gap));
    // It has a jamb on each side. Of two ways that do, it is wider than it is deep.
    let has_jambs =
        |axis: &usize| beyond(*axis, 0.02).into_iter().all(|side| solid_at(side + DVec3::Y * size.y * 0.3).is_some());
    let across = (if size.x >= size.z { [0, 2] } else { [2, 0] }).into_iter().find(has_jambs)?;
    let (through, sill) = (2 - across, body.bounds().min.y);
    let top = body.bounds().max.y;
    let floor_at = |side: DVec3| Some(snapshot.floor_under(body.pose.point(side).with_y(top - 2.0 * player.step))?.1.y);
    let floor = beyond(through, player.radius)
        .into_iter()
        .filter_map(floor_at)
        .filter(|floor| sill - floor <= player.step)
        .reduce(f64::min)?;
    // One that is well below a player's height is meant to be crept through, or for no player at all.
    let (is_named, height) = (entity.name.to_lowercase().contains("door"), top - sill.max(floor));
    if !is_named && height < 0.8 * player.height {
        return None;
    }
    let wall_behind = |side: usize| {
        let spots = [-0.4, 0.0, 0.4]
            .into_iter()
            .flat_map(|aside| [-0.1, 0.3].map(|up| DVec3::AXES[across] * aside * size + DVec3::Y * up * size));
        let wall = |spot: DVec3| {
            (0..6).find_map(|step| solid_at(spot + beyond(through, 0.01 + f64::from(step) * player.radius / 4.0)[side]))
        };
        spots.map(wall).collect::<Option<Vec<_>>>()?.pop()
    };
    let (name, lengths) =
        (snapshot.name(entity.id), snapshot.level.world().notation(blockyard_level::property::Unit::Metres));
    if let Some(wall) = wall_behind(0).or(wall_behind(1)) {
        // A niche ends in the wall that it is cut into.
        let is_niche = !is_named && snapshot.scene.body(wall)?.cut_by().contains(&entity.id);
        let text = format!("{name} is walled up by {}.", snapshot.name(wall));
        return (!is_niche).then(|| Problem::new(snapshot, ProblemKind::WalledUp, entity.id, text));
    }
    let mut wanted = size;
    let text = if height < player.height - 1e-6 {
        format!(
            "{name} is {} high, and the player is {}.",
            lengths.text(blockyard_level::round_length(height)),
            lengths.text(player.height)
        )
    } else if size[across] < 2.0 * player.radius - 1e-6 {
        format!(
            "{name} is {} wide, and the player is {}.",
            lengths.text(size[across]),
            lengths.text(2.0 * player.radius)
        )
    } else {
        return None;
    };
    (wanted.y, wanted[across]) = (
        size.y - height + height.max(((player.height + 0.2) * 4.0).ceil() / 4.0),
        size[across].max((player.radius * 12.0).ceil() / 4.0),
    );
    Some(Problem::new(snapshot, ProblemKind::SmallDoorway, entity.id, text).mended_by(Mend::Resize(wanted)))
}
