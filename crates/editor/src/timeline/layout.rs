//! Where rows and bars are, what is under a point, and what a hit selects.

use std::ops::Range;

use blockyard_level::limits::LONGEST_WAIT;
use blockyard_level::{EntityId, IdSet, Level, MOMENT};
use glam::DVec2;

use super::{Contents, Timeline};
use crate::Area;

/// Pixels to a second.
const ZOOMS: [f64; 2] = [0.1, 1000.0];
const INDENT: f64 = 14.0;
const LEAD: f64 = 10.0;
const NARROWEST_BAR: f64 = 6.0;
const MOST_LANES: usize = 3;

#[derive(Clone, Copy, Debug)]
pub struct Row {
    pub track: EntityId,
    depth: usize,
    /// `None` unless it is a group.
    pub is_folded: Option<bool>,
}

impl Row {
    /// Where its fold or its icon begins.
    pub fn indent(&self) -> f64 {
        6.0 + INDENT * self.depth.min(6) as f64
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Bar {
    pub clip: EntityId,
    pub area: Area,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spot {
    Ruler,
    Fold(EntityId),
    Name(EntityId),
    /// With the end that it is at, if any: zero for the start.
    Bar(EntityId, Option<usize>),
    Nothing,
}

impl Spot {
    pub fn entity(self) -> Option<EntityId> {
        match self {
            Self::Name(id) | Self::Fold(id) | Self::Bar(id, _) => Some(id),
            Self::Ruler | Self::Nothing => None,
        }
    }
}

/// The one rule for what a hit selects: a bar its clip, and a row its track and every track and clip under that.
pub(crate) fn selected_by(level: &Level, id: EntityId) -> Vec<EntityId> {
    let tracks = std::iter::once(id).chain(level.tracks_under(id).map(|it| it.id));
    tracks.flat_map(|track| std::iter::once(track).chain(level.clips_on(track).map(|it| it.0))).collect()
}

pub(super) fn rows_of(level: &Level, sequence: EntityId, folded: &IdSet) -> Vec<Row> {
    let (mut rows, mut outer) = (Vec::<Row>::new(), Vec::new());
    for track in level.tracks_under(sequence) {
        outer.truncate(outer.iter().position(|id| Some(*id) == track.parent).map_or(0, |place| place + 1));
        if let Some(group) = rows.last_mut().filter(|it| Some(it.track) == track.parent) {
            group.is_folded = Some(folded.contains(&group.track));
        }
        rows.extend((!outer.iter().any(|id| folded.contains(id))).then_some(Row {
            track: track.id,
            depth: outer.len(),
            is_folded: None,
        }));
        outer.push(track.id);
    }
    rows
}

impl Timeline {
    /// The width of the names, and the height of the ruler.
    pub const CORNER: DVec2 = DVec2::new(176.0, 24.0);
    pub const ROW: f64 = 28.0;

    pub fn x_of(&self, seconds: f64) -> f64 {
        Self::CORNER.x + LEAD + (seconds - self.scroll.x) * self.zoom
    }

    pub fn time_at(&self, x: f64) -> f64 {
        (x - Self::CORNER.x - LEAD) / self.zoom + self.scroll.x
    }

    pub fn top_of(&self, row: usize) -> f64 {
        Self::CORNER.y + row as f64 * Self::ROW - self.scroll.y
    }

    /// A place in the panel as a time and a height among all the rows, which scrolling does not change.
    pub(crate) fn fixed(&self, at: DVec2) -> DVec2 {
        DVec2::new(self.time_at(at.x), at.y - self.top_of(0))
    }

    pub(crate) fn unfixed(&self, at: DVec2) -> DVec2 {
        DVec2::new(self.x_of(at.x), at.y + self.top_of(0))
    }

    /// The places of the rows that reach into an area.
    pub fn rows_in(&self, contents: &Contents, area: Area) -> Range<usize> {
        let [first, last] = [area.min.y, area.max.y].map(|y| (y - self.top_of(0)) / Self::ROW);
        (first as usize).min(contents.rows.len())..(last.ceil() as usize).min(contents.rows.len())
    }

    /// Where the bars are shown.
    pub fn lanes(&self) -> Area {
        Area::between(Self::CORNER, self.size.max(Self::CORNER))
    }

    pub fn lane_of(&self, row: usize) -> Area {
        Area::between(Self::CORNER.with_y(self.top_of(row)), self.lanes().max.with_y(self.top_of(row + 1)))
    }

    /// Those of one row, from the left. Clips that are at the same time share its height.
    pub fn bars(&self, level: &Level, contents: &Contents, row: usize) -> Vec<Bar> {
        let mut clips =
            Vec::from_iter(level.clips_on(contents.rows[row].track).map(|(id, it)| (id, it.start, it.end(), 0)));
        clips.sort_by(|a, b| a.1.total_cmp(&b.1).then(a.2.total_cmp(&b.2)));
        let mut ends = Vec::new();
        for (_, start, end, lane) in &mut clips {
            *lane = ends.iter().position(|taken| *taken <= *start + MOMENT).unwrap_or(ends.len().min(MOST_LANES - 1));
            ends.resize(ends.len().max(*lane + 1), 0.0);
            ends[*lane] = *end;
        }
        let height = (Self::ROW - 6.0) / ends.len().max(1) as f64;
        Vec::from_iter(clips.into_iter().map(|(clip, start, end, lane)| {
            let (top, spare) =
                (self.top_of(row) + 3.0 + height * lane as f64, (NARROWEST_BAR - (end - start) * self.zoom).max(0.0));
            Bar {
                clip,
                area: Area::between(
                    DVec2::new(self.x_of(start) - spare, top),
                    DVec2::new(self.x_of(end), top + height),
                ),
            }
        }))
    }

    pub(crate) fn bars_in(&self, level: &Level, contents: &Contents, area: Area) -> Vec<Bar> {
        self.rows_in(contents, area)
            .flat_map(|row| self.bars(level, contents, row))
            .filter(|it| it.area.overlaps(area))
            .collect()
    }

    pub(crate) fn spot_at(&self, level: &Level, contents: &Contents, at: DVec2) -> Spot {
        if at.y < Self::CORNER.y {
            return if at.x < Self::CORNER.x { Spot::Nothing } else { Spot::Ruler };
        }
        let place = ((at.y - self.top_of(0)) / Self::ROW) as usize;
        let Some(row) = contents.rows.get(place) else { return Spot::Nothing };
        if at.x < Self::CORNER.x {
            return if row.is_folded.is_some() && at.x < row.indent() + 20.0 {
                Spot::Fold(row.track)
            } else {
                Spot::Name(row.track)
            };
        }
        let bars = self.bars(level, contents, place);
        let bar = [0.0, 3.0].into_iter().find_map(|slack| bars.iter().rfind(|it| it.area.grown(slack).contains(at)));
        bar.map_or(Spot::Nothing, |&Bar { clip, area }| {
            let is_at = |x: &f64| (at.x - x).abs() < 6.0 && area.size().x > 20.0;
            Spot::Bar(clip, [area.min.x, area.max.x].iter().position(is_at))
        })
    }

    /// What Shift takes: from one row to another all between, and from one bar to another those in the box around both.
    pub(crate) fn range(&self, level: &Level, contents: &Contents, ends: [EntityId; 2]) -> Option<Vec<EntityId>> {
        let [one, other] = ends.map(|id| {
            contents.rows.iter().position(|it| {
                it.track == id
                    || level.get(id).is_some_and(|own| own.components().clip.is_some() && own.parent == Some(it.track))
            })
        });
        let rows = contents.rows[one?.min(other?)..=one?.max(other?)].iter();
        Some(match ends.map(|id| level.get(id)?.components().clip.as_ref()) {
            [Some(one), Some(other)] => {
                let (start, end) = (one.start.min(other.start), one.end().max(other.end()));
                let clips = rows.flat_map(|it| level.clips_on(it.track));
                clips
                    .filter(|(id, it)| ends.contains(id) || (it.end() > start + MOMENT && it.start < end - MOMENT))
                    .map(|it| it.0)
                    .collect()
            }
            _ => rows.flat_map(|it| selected_by(level, it.track)).collect(),
        })
    }

    pub(crate) fn scroll_by(&mut self, contents: &Contents, pixels: DVec2) {
        let lowest = (contents.rows.len() as f64 + 0.5) * Self::ROW - self.lanes().size().y;
        self.scroll = (self.scroll + pixels / DVec2::new(self.zoom, 1.0))
            .min(DVec2::new(2.0 * LONGEST_WAIT, lowest))
            .max(DVec2::ZERO);
    }

    pub(crate) fn zoom_about(&mut self, x: f64, factor: f64) {
        let time = self.time_at(x);
        self.zoom = (self.zoom * factor).clamp(ZOOMS[0], ZOOMS[1]);
        self.scroll.x = (self.scroll.x + time - self.time_at(x)).max(0.0);
    }

    /// With room to add to it.
    pub(crate) fn fit(&mut self, contents: &Contents) {
        (self.zoom, self.scroll.x) =
            ((self.lanes().size().x / (contents.animation.length * 1.15).max(8.0)).clamp(ZOOMS[0], ZOOMS[1]), 0.0);
    }

    /// Scrolls only if none of it is in view.
    pub(crate) fn reveal(&mut self, contents: &Contents, area: Area) {
        let view = self.lanes();
        let is_out = area.max.cmplt(view.min + 4.0) | area.min.cmpgt(view.max - 4.0);
        self.scroll_by(contents, DVec2::select(is_out, area.min - view.min - view.size() / 3.0, DVec2::ZERO));
    }
}
