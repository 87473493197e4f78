//! What can be reached from the Player Starts, and how soon.

use blockyard_geometry::{Body, FloorQuad};
use blockyard_level::{EntityId, Progress, short_label};
use glam::{DVec2, DVec3, Vec3Swizzles as _};

use crate::search::Search;
use crate::snapshot::is_in_area;
use crate::walkable::Node;
use crate::{Route, Walkable};

/// Each of them costs a search.
const MOST_TEAMS: usize = 8;
const REACHED: [u8; 4] = [40, 190, 255, 120];
const LOW: [u8; 4] = [250, 210, 60, 140];
const UNREACHED: [u8; 4] = [150, 30, 60, 130];

#[derive(Clone, Debug, PartialEq)]
pub struct Team {
    /// Empty for starts with none.
    pub name: String,
    /// The first of its starts.
    pub start: EntityId,
    /// At a walk and at a run, until it first sets foot in each area.
    pub seconds: Vec<Option<[f64; 2]>>,
}

#[derive(Debug, Default)]
pub struct Travel {
    pub teams: Vec<Team>,
    pub areas: Vec<EntityId>,
    /// Seconds at a walk to the last place that anybody reaches.
    pub longest: f64,
    pub floor: Vec<FloorQuad>,
}

impl Travel {
    /// From the soonest to the latest.
    pub const COLOURS: [[u8; 3]; 5] = [[250, 235, 70], [90, 205, 110], [30, 160, 175], [60, 95, 200], [125, 45, 165]];

    fn colour(share: f32) -> [u8; 4] {
        let place = share.clamp(0.0, 0.9999) * (Self::COLOURS.len() - 1) as f32;
        let [from, to] = [0, 1].map(|next| glam::U8Vec3::from(Self::COLOURS[place as usize + next]).as_vec3());
        from.lerp(to, place.fract()).as_u8vec3().extend(175).into()
    }

    pub async fn of(walkable: &Walkable, starts: &[EntityId], progress: &Progress) -> Self {
        let team_of = |id: &EntityId| {
            walkable
                .snapshot
                .level
                .get(*id)
                .and_then(|it| short_label(&it.components().player_start.as_ref()?.team))
                .unwrap_or_default()
        };
        let (areas, mut searches, mut travel) = (walkable.snapshot.areas(), Vec::new(), Self::default());
        for start in starts {
            let (name, is_named) =
                (team_of(start), |name: &str, other: &str| name.to_lowercase() == other.to_lowercase());
            if travel.teams.len() == MOST_TEAMS || travel.teams.iter().any(|team| is_named(&team.name, &name)) {
                continue;
            }
            let members = Vec::from_iter(starts.iter().copied().filter(|id| is_named(&team_of(id), &name)));
            let (search, mut seconds) = (walkable.search_from(&members, progress).await, Vec::new());
            for (_, area) in &areas {
                seconds.push(walkable.way_into(&search, area).map(|it| [it.walk_seconds, it.run_seconds]));
                progress.advance(0.0).await;
            }
            travel.teams.push(Team { name, start: *start, seconds });
            searches.push(search);
        }
        for tile in walkable.flats() {
            travel.floor.extend(tile.filter_map(|(node, quad)| timed(&searches, node, quad)));
            progress.advance(0.0).await;
        }
        let longest = travel.floor.iter().flat_map(|quad| quad.seconds).fold(0.1, f32::max);
        travel
            .floor
            .iter_mut()
            .for_each(|quad| quad.colours = quad.seconds.map(|seconds| Self::colour(seconds / longest)));
        Self { areas: areas.into_iter().map(|(id, _)| id).collect(), longest: longest.into(), ..travel }
    }
}

/// With the times of whoever is there first, and by how much they lead the next.
fn timed(searches: &[Search], node: Node, quad: FloorQuad) -> Option<FloorQuad> {
    let mut times = Vec::from_iter(
        searches
            .iter()
            .filter(|it| it.has_reached(node))
            .map(|search| quad.corners().map(|corner| search.seconds_to(node, corner.xz()).unwrap_or(0.0) as f32)),
    );
    while times.len() > 2 {
        let total = |place: &usize| times[*place].iter().sum::<f32>();
        times.remove((0..times.len()).max_by(|a, b| total(a).total_cmp(&total(b)))?);
    }
    let (one, other) = (*times.first()?, times.get(1));
    let seconds = std::array::from_fn(|corner| other.map_or(one[corner], |it| it[corner].min(one[corner])));
    let leads = std::array::from_fn(|corner| other.map_or(1.0, |it| it[corner] - one[corner]));
    Some(FloorQuad { seconds, leads, ..quad })
}

impl Walkable {
    pub(crate) async fn search_from(&self, starts: &[EntityId], progress: &Progress) -> Search<'_> {
        let feet = starts.iter().map(|id| self.snapshot.level.world_pose(*id).translation);
        Search::new(
            self,
            &Vec::from_iter(feet.filter_map(|it| self.landing_under(it).or_else(|| self.nearest(it, 2.0)))),
        )
        .spread(progress)
        .await
    }

    /// Places to stand in an area, at most `spacing` apart, and on the rims of their patches.
    pub(crate) fn places_in(&self, area: &Body, spacing: f64) -> impl Iterator<Item = (Node, DVec3)> {
        let bounds = area.bounds();
        let spread = move |node: Node| {
            let [first, last] = [bounds.min.xz() + 0.01, bounds.max.xz() - 0.01].map(|at| self.point_in(node, at).xz());
            let counts = ((last - first) / spacing).ceil().max(DVec2::ONE);
            let shares = (0..=counts.y as u32)
                .flat_map(move |z| (0..=counts.x as u32).map(move |x| DVec2::new(x.into(), z.into()) / counts));
            shares.map(move |share| (node, self.point_in(node, first + (last - first) * share)))
        };
        self.nodes_near(bounds).flat_map(spread).filter(|(_, feet)| is_in_area(area, *feet))
    }

    fn way_into(&self, search: &Search, area: &Body) -> Option<Route> {
        let spacing = (area.size.xz().max_element() / 64.0).max(0.5);
        let times = self
            .places_in(area, spacing)
            .filter_map(|(node, feet)| Some((search.seconds_to(node, feet.xz())?, node, feet)));
        let (_, node, feet) = times.min_by(|a, b| a.0.total_cmp(&b.0))?;
        let (way, mut route) = (search.way_to(node, feet.xz()), Route::default());
        if !is_in_area(area, self.point_in(way[0].node, way[0].at)) {
            self.extend(&mut route, way);
        }
        Some(route)
    }

    /// All of it. In a level with Player Starts, what none of them reaches has a colour of its own.
    pub async fn floor(&self, progress: &Progress) -> Vec<FloorQuad> {
        let (starts, mut floor) = (self.snapshot.starts(), Vec::new());
        let search = self.search_from(&starts, progress).await;
        for tile in self.flats() {
            floor.extend(tile.map(|(node, quad)| match self.patch(node).ground.is_low {
                _ if !starts.is_empty() && !search.has_reached(node) => quad.coloured(UNREACHED),
                true => quad.coloured(LOW),
                false => quad.coloured(REACHED),
            }));
            progress.advance(0.0).await;
        }
        floor
    }

    /// The colours of [`Self::floor`], with what each means.
    pub const LEGEND: [([u8; 4], &str); 3] = [(REACHED, "Walkable"), (LOW, "Crouched"), (UNREACHED, "Out of reach")];
}
