//! What the player cannot get to, and where they cannot get out of.

use blockyard_geometry::Bounds;
use blockyard_level::{Entity, EntityId, ProblemKind, Progress, Tier, WireAction};
use glam::{DVec3, Vec3Swizzles as _};

use super::{MOST, Problem};
use crate::Walkable;
use crate::search::Search;
use crate::walkable::{Effect, Link, Node};

/// Square metres. Less is a crack that the cells have made.
const SMALLEST_PIT: f64 = 0.2;

pub(super) async fn find(walkable: &Walkable, progress: &Progress) -> Vec<Problem> {
    let (snapshot, starts) = (&*walkable.snapshot, walkable.snapshot.starts());
    // A wire may send the player somewhere from anywhere.
    let wires = snapshot.scene.logic().filter_map(|id| snapshot.level.get(id)?.components().wire);
    let arrivals =
        wires.filter(|it| it.action == WireAction::Teleport && !starts.is_empty()).filter_map(|it| it.target);
    let starts = Vec::from_iter(arrivals.chain(starts.iter().copied()));
    let (search, mut problems, mut goals) = (walkable.search_from(&starts, progress).await, Vec::new(), Vec::new());
    if search.reached().next().is_none() {
        return problems;
    }
    let zones = snapshot
        .level
        .groups()
        .filter_map(|id| snapshot.level.get(id))
        .filter(|it| it.tier() == Some(Tier::Zone) && it.map.is_none());
    for entity in snapshot.fixtures().filter(|it| is_goal(it)).chain(zones.map(|it| &**it)) {
        let (id, own, bounds) = (entity.id, entity.components(), snapshot.bounds_of(entity.id));
        let place = place_for(walkable, &search, entity);
        goals.extend(place.filter(|_| entity.tier().is_none()));
        if place.is_none() && walkable.covers(bounds.centre()) && bounds.size() != DVec3::ZERO {
            let text = format!("{} cannot be reached from a Player Start.", snapshot.name(id));
            // A game has ways that Play lacks, such as swimming and shooting.
            let is_error = (own.pickup.is_some() || own.button.is_some()) && entity.class().is_none();
            problems.push(Problem { is_error, ..Problem::new(snapshot, ProblemKind::Unreachable, id, text) });
        }
        progress.advance(0.0).await;
    }
    goals.extend(
        starts.iter().filter_map(|id| Some(walkable.landing_under(snapshot.level.world_pose(*id).translation)?.0)),
    );
    problems.extend(pits(walkable, &search, goals).into_iter().take(MOST));
    problems
}

/// A map's own triggers are often for its monsters.
fn is_goal(entity: &Entity) -> bool {
    let own = entity.components();
    let is_trigger = own.trigger.is_some() && entity.class().is_none_or(|class| class == "trigger_changelevel");
    own.pickup.is_some() || own.button.is_some() || own.area.is_some() || own.checkpoint.is_some() || is_trigger
}

/// A patch that is reached, from which the player can get at an entity.
fn place_for(walkable: &Walkable, search: &Search, entity: &Entity) -> Option<Node> {
    let (id, player, bounds) = (entity.id, walkable.grid.player, walkable.snapshot.bounds_of(entity.id));
    if let Some(area) = walkable.snapshot.scene.body(id).filter(|_| entity.components().area.is_some()) {
        return walkable.places_in(area, 1.0).map(|(node, _)| node).find(|node| search.has_reached(*node));
    }
    let near = |margin: f64| walkable.nodes_near(bounds.grown(margin)).filter(|node| search.has_reached(*node));
    let on_foot = near(entity.components().reach().unwrap_or(0.0) + 2.0 * player.radius).find(|node| {
        let spots = [bounds.centre().xz(), walkable.middle(*node)];
        spots.into_iter().any(|at| walkable.can_touch(walkable.point_in(*node, at), id))
    });
    // It may hang over a gap, or on the way down.
    let passes = |link: &Link| {
        let arc = |share: f64| {
            link.ends[0].lerp(link.ends[1], share)
                + DVec3::Y * player.gravity * link.seconds.powi(2) / 2.0 * share * (1.0 - share)
        };
        link.seconds > 0.0
            && (1..16).any(|part| {
                bounds.grown(player.radius).distance_to(arc(f64::from(part) / 16.0) + DVec3::Y * player.height / 2.0)
                    < player.height / 2.0
            })
    };
    let in_flight = |node: &Node| walkable.edges(*node).links.iter().chain(walkable.transport_from(*node)).any(passes);
    on_foot.or_else(|| near(30.0).filter(|_| entity.components().button.is_none()).find(in_flight))
}

fn onward(walkable: &Walkable, node: Node) -> impl Iterator<Item = Node> {
    let edges = walkable.edges(node);
    edges.portals.iter().map(|it| it.to).chain(edges.links.iter().chain(walkable.transport_from(node)).map(|it| it.to))
}

/// Where the player can get to, and from there to nothing that matters.
fn pits(walkable: &Walkable, search: &Search, mut pending: Vec<Node>) -> Vec<Problem> {
    let mut ways_in = vec![Vec::new(); walkable.node_count()];
    search.reached().for_each(|from| onward(walkable, from).for_each(|to| ways_in[walkable.number(to)].push(from)));
    pending
        .extend(search.reached().filter(|node| matches!(walkable.patch(*node).ground.zone, Some((_, Effect::Hazard)))));
    let mut is_known = vec![false; walkable.node_count()];
    while let Some(node) = pending.pop() {
        if !std::mem::replace(&mut is_known[walkable.number(node)], true) {
            pending.extend(&ways_in[walkable.number(node)]);
        }
    }
    let (whole, mut pits) = (search.reached().map(|node| walkable.area(node)).sum::<f64>(), Vec::<Problem>::new());
    for first in search.reached() {
        let (mut pit, mut pending) = (Vec::new(), vec![first]);
        while let Some(node) = pending.pop() {
            if search.has_reached(node) && !std::mem::replace(&mut is_known[walkable.number(node)], true) {
                pit.push(node);
                pending.extend(onward(walkable, node).chain(ways_in[walkable.number(node)].iter().copied()));
            }
        }
        // The most of a level is no pit, even if it is dropped into for good.
        if (SMALLEST_PIT..whole / 2.0).contains(&pit.iter().map(|node| walkable.area(*node)).sum()) {
            pits.extend(pit_problem(walkable, &pit));
        }
    }
    pits
}

fn pit_problem(walkable: &Walkable, pit: &[Node]) -> Option<Problem> {
    let (snapshot, middle) = (&*walkable.snapshot, |node: &Node| walkable.point_in(*node, walkable.middle(*node)));
    let largest = pit.iter().max_by(|a, b| walkable.area(**a).total_cmp(&walkable.area(**b)))?;
    let floor: EntityId = snapshot.floor_under(middle(largest))?.0;
    let text = format!("There is no way out of the pit over {}.", snapshot.name(floor));
    Some(Problem {
        bounds: Bounds::around(pit.iter().map(middle))?.grown(1.0),
        ..Problem::new(snapshot, ProblemKind::Pit, floor, text)
    })
}
