//! The heights of the floors that are in view, found by sounding straight down through the level.

use std::collections::BTreeMap;

use blockyard_geometry::{Bounds, Ray};
use blockyard_level::round_length;
use glam::{DVec2, DVec3};

use crate::Context;

/// Along each side of the view.
const SOUNDINGS: u32 = 21;
/// A heap of solids in one place must not make a key press slow.
const MOST_SOLIDS_MET: usize = 20_000;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Floor {
    pub(crate) height: f64,
    /// Whether any of it has something overhead.
    pub(crate) is_indoors: bool,
}

/// From the lowest up. Of heights that a player could not stand between, the one with most floor stands for all.
pub(crate) fn floors_around(cx: &Context, centre: DVec3) -> Vec<Floor> {
    let Some(whole) = cx.scene().bounds() else { return Vec::new() };
    let reach = cx.view.pixel_at(cx.view.viewpoint().target()) * cx.view.size().max_element();
    let region = Bounds::centred(centre, DVec3::splat(reach)).intersection(whole);
    let shares = (0..SOUNDINGS.pow(2))
        .map(|index| index * 89 % SOUNDINGS.pow(2))
        .map(|index| (DVec2::new((index % SOUNDINGS).into(), (index / SOUNDINGS).into()) + 0.5) / f64::from(SOUNDINGS));
    let spots = shares.map(|share| (region.min + region.size() * DVec3::new(share.x, 0.0, share.y), 1));
    let (player, bottom, mut met) = (cx.level().world().player, whole.min.y - 1.0, 0);
    // By millimetres, with how much each counts.
    let mut tally = BTreeMap::<i64, (u32, Floor)>::new();
    // The floor in the middle of the view is the one that the user has in mind, and not a crate that stands there.
    let middle = [-1.3, 0.0, 1.3]
        .into_iter()
        .flat_map(|x| [-1.3, 0.0, 1.3].map(|z| (centre + DVec3::new(x, 0.0, z), SOUNDINGS.pow(2) / 4)));
    for (spot, weight) in middle.chain(spots) {
        let mut spans = cx.document.solid_spans(Ray { origin: spot.with_y(bottom), direction: DVec3::Y }, f64::MAX);
        met += spans.len();
        spans.retain(|(id, _)| cx.scene().body(*id).is_some_and(|it| it.is_rendered() && cx.is_shown(*id, it)));
        let (mut top, overhead) = (None::<f64>, spans.iter().map(|(_, span)| *span).chain([[f64::MAX; 2]]));
        for [from, to] in overhead {
            if let Some(floor) = top.filter(|top| from - top >= player.height) {
                let (height, is_indoors) = (round_length(bottom + floor), from < f64::MAX);
                let (count, known) =
                    tally.entry((height * 1e3).round() as i64).or_insert((0, Floor { height, is_indoors }));
                (*count, known.is_indoors) =
                    (*count + if is_indoors { 3 * weight } else { 1 }, known.is_indoors || is_indoors);
            }
            top = Some(top.map_or(to, |top| top.max(to)));
        }
        if met > MOST_SOLIDS_MET {
            break;
        }
    }
    // Walls may stand on nothing but the ground grid.
    tally.extend(
        (whole.min.y > -0.01 && !tally.contains_key(&0)).then_some((0, (1, Floor { height: 0.0, is_indoors: false }))),
    );
    let mut found = Vec::from_iter(tally);
    found.sort_by_key(|(_, (count, _))| std::cmp::Reverse(*count));
    let mut floors = Vec::<Floor>::new();
    for (_, (_, floor)) in found {
        floors.extend(floors.iter().all(|it| (it.height - floor.height).abs() > 1.1 * player.height).then_some(floor));
    }
    floors.sort_by(|a, b| a.height.total_cmp(&b.height));
    floors
}
