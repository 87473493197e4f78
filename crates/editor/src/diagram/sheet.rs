//! A diagram as symbols, in its own pixels. They are laid out once, for drawing and hit-testing alike.

use blockyard_level::{Component, Entity, EntityId, IdMap, Level};
use glam::DVec2;

pub(crate) const CARD: DVec2 = DVec2::new(160.0, 32.0);
const WIRE_ROW: f64 = 20.0;
/// About, of a letter in a label.
const LETTER: f64 = 6.4;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Area {
    pub min: DVec2,
    pub max: DVec2,
}

impl Area {
    pub(crate) fn at(min: DVec2, size: DVec2) -> Self {
        Self { min, max: min + size }
    }

    pub fn between(one: DVec2, other: DVec2) -> Self {
        Self { min: one.min(other), max: one.max(other) }
    }

    /// With room for a line of text.
    pub(crate) fn of_label(centre: DVec2, text: &str) -> Self {
        let size = DVec2::new(text.chars().count().min(28) as f64 * LETTER + 12.0, 18.0) * f64::from(!text.is_empty());
        Self::at(centre - size / 2.0, size)
    }

    pub fn centre(self) -> DVec2 {
        self.min.midpoint(self.max)
    }

    pub fn size(self) -> DVec2 {
        self.max - self.min
    }

    pub(crate) fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    pub(crate) fn grown(self, by: f64) -> Self {
        Self { min: self.min - by, max: self.max + by }
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.min.cmple(other.max).all() && other.min.cmple(self.max).all()
    }

    pub(crate) fn contains(self, point: DVec2) -> bool {
        self.overlaps(Self::between(point, point))
    }
}

/// What of a symbol is pressed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    Body,
    Fold,
    /// A new transition, link or message is dragged from it.
    Port,
    /// It reorders.
    Grip,
    /// Zero for where it is from, and one for where it is to.
    End(usize),
    Bend(usize),
}

#[derive(Clone, Debug)]
pub struct Symbol {
    pub id: EntityId,
    /// A step that stands for a flow is a `Flow`.
    pub role: Component,
    pub text: String,
    /// All of it.
    pub area: Area,
    /// Where its text is.
    pub head: Area,
    /// Of an arrow, from its tail.
    pub line: Vec<DVec2>,
    /// Whether what is in it shows, if anything is.
    pub is_unfolded: Option<bool>,
    /// An initial state, or a reply.
    pub is_marked: bool,
    /// Of `line`, how many points between its ends are bends that are saved.
    pub(crate) bends: usize,
}

impl Symbol {
    pub(crate) fn new(id: EntityId, role: Component, text: String, area: Area) -> Self {
        Self { id, role, text, area, head: area, line: Vec::new(), is_unfolded: None, is_marked: false, bends: 0 }
    }

    /// With its text at `label`.
    pub(crate) fn arrow(id: EntityId, role: Component, text: String, line: Vec<DVec2>, label: DVec2) -> Self {
        let head = Area::of_label(label, &text);
        Self {
            head,
            line: line.clone(),
            ..Self::new(id, role, text, line.into_iter().fold(head, |area, at| area.union(Area::between(at, at))))
        }
    }

    pub(crate) fn shift(&mut self, by: DVec2) {
        [&mut self.area.min, &mut self.area.max, &mut self.head.min, &mut self.head.max]
            .into_iter()
            .chain(&mut self.line)
            .for_each(|at| *at += by);
    }

    pub(crate) fn is_node(&self) -> bool {
        matches!(self.role, Component::State | Component::Objective | Component::Flow | Component::Lifeline)
    }

    /// `is_only` adds those that it has while nothing else is selected.
    pub fn handles(&self, is_only: bool) -> impl Iterator<Item = (Part, DVec2)> {
        let (Area { min, max }, y) = (self.head, self.head.centre().y);
        let port = if self.role == Component::Lifeline {
            DVec2::new(self.head.centre().x, max.y + 4.0)
        } else {
            DVec2::new(max.x + 2.0, y)
        };
        let grip = match self.role {
            Component::Objective | Component::Flow => Some(DVec2::new(max.x - 16.0, y)),
            Component::Message => Some(DVec2::new(self.area.min.x + 10.0, self.area.centre().y)),
            Component::Fragment => Some(DVec2::new(min.x + 10.0, y)),
            _ => None,
        };
        let fixed = [
            self.is_unfolded.map(|_| (Part::Fold, DVec2::new(min.x + 14.0, y))),
            grip.map(|at| (Part::Grip, at)),
            self.is_node().then_some((Part::Port, port)),
        ];
        let ends = [self.line.first(), self.line.last()]
            .into_iter()
            .flatten()
            .enumerate()
            .map(|(end, at)| (Part::End(end), *at));
        let bends = self.line.iter().skip(1).take(self.bends).enumerate().map(|(place, at)| (Part::Bend(place), *at));
        bends.chain(ends).filter(move |_| is_only).chain(fixed.into_iter().flatten())
    }

    /// The segment of its line that is nearest to a point, and how far that is.
    pub(crate) fn nearest_segment(&self, at: DVec2) -> Option<(usize, f64)> {
        let distance = |ends: &[DVec2]| {
            let (from, way) = (ends[0], ends[1] - ends[0]);
            at.distance(from + way * ((at - from).dot(way) / way.length_squared().max(1e-9)).clamp(0.0, 1.0))
        };
        self.line.windows(2).map(distance).enumerate().min_by(|a, b| a.1.total_cmp(&b.1))
    }

    fn is_under(&self, at: DVec2, slack: f64) -> bool {
        match self.role {
            Component::Transition | Component::Link => {
                self.head.contains(at) || self.nearest_segment(at).is_some_and(|(_, distance)| distance <= slack)
            }
            Component::Lifeline => self.head.contains(at),
            _ => self.area.contains(at),
        }
    }

    /// What a marquee must touch, and what the arrow keys go by.
    pub(crate) fn core(&self) -> Area {
        if self.role == Component::Message { self.area } else { self.head }
    }
}

#[derive(Debug)]
pub struct Sheet {
    pub diagram: EntityId,
    pub kind: Component,
    /// From the back to the front.
    pub symbols: Vec<Symbol>,
    pub area: Area,
    places: IdMap<usize>,
}

impl Sheet {
    pub(crate) fn new(diagram: EntityId, kind: Component, symbols: Vec<Symbol>) -> Self {
        let area = symbols.iter().map(|it| it.area).reduce(Area::union).unwrap_or(Area::at(DVec2::ZERO, CARD));
        Self {
            diagram,
            kind,
            area,
            places: symbols.iter().enumerate().map(|(place, it)| (it.id, place)).collect(),
            symbols,
        }
    }

    pub fn symbol(&self, id: EntityId) -> Option<&Symbol> {
        self.places.get(&id).map(|place| &self.symbols[*place])
    }

    /// The one function that says what is at a place. `only` is the selection, if that is one entity.
    pub(crate) fn hit(&self, at: DVec2, zoom: f64, only: Option<EntityId>) -> Option<(EntityId, Part)> {
        let slack = 7.0 / zoom.max(0.7);
        let handle = |symbol: &Symbol, is_only| {
            symbol
                .handles(is_only)
                .find(|(_, spot)| zoom >= Self::LEGIBLE && spot.distance(at) <= slack + 1.0)
                .map(|(part, _)| (symbol.id, part))
        };
        let near = || self.symbols.iter().rev().filter(|it| it.area.grown(2.0 * slack).contains(at));
        // An arrow that starts at a port is still reached along its line.
        only.and_then(|id| handle(self.symbol(id)?, true))
            .or_else(|| near().find_map(|it| handle(it, false)))
            .or_else(|| near().find(|it| it.is_under(at, slack)).map(|it| (it.id, Part::Body)))
    }

    /// The least zoom at which text and handles show.
    pub const LEGIBLE: f64 = 0.4;
}

/// The wires of a node, as rows under its head. Gives the height that they take.
pub(crate) fn wire_rows(level: &Level, node: &Entity, corner: DVec2, width: f64, symbols: &mut Vec<Symbol>) -> f64 {
    let mut height = 0.0;
    for (id, wire) in level.wire_rows(node.id).filter(|(id, _)| level.get(*id).is_some_and(|it| !it.hidden)) {
        let area = Area::at(corner + DVec2::new(4.0, height), DVec2::new(width - 8.0, WIRE_ROW));
        symbols.push(Symbol::new(id, Component::Wire, format!("{}: {}", wire.on.key(), level.deed_of(wire)), area));
        height += WIRE_ROW;
    }
    height + 4.0 * f64::from(height > 0.0)
}
