//! Lifelines stand side by side, and rows go down in their order.

use blockyard_level::{Component, Entity, EntityId, IdMap, Level};
use glam::DVec2;

use super::sheet::{Area, CARD, Symbol};

const HEAD: DVec2 = DVec2::new(124.0, CARD.y);
const SPACING: f64 = 140.0;
/// Left of the first lifeline's head, for grips and marks.
const GUTTER: f64 = 44.0;
const ROW: f64 = 32.0;
const FRAGMENT_HEAD: f64 = 22.0;
const INSET: f64 = 8.0;

struct Layout<'a> {
    level: &'a Level,
    places: IdMap<f64>,
    symbols: Vec<Symbol>,
    y: f64,
}

impl Layout<'_> {
    fn add_rows(&mut self, parent: EntityId, [left, right]: [f64; 2]) {
        for row in self.level.entities_under(parent).filter(|it| it.is_row()) {
            let (top, place) = (self.y, self.symbols.len());
            let down_to = |bottom: f64| Area { min: DVec2::new(left, top), max: DVec2::new(right, bottom) };
            if row.components().message.is_some() {
                self.y += ROW;
                self.symbols.push(Symbol { area: down_to(self.y), ..self.message(row, top + ROW - 9.0) });
            } else {
                let inset = if right - left > 2.0 * SPACING { INSET } else { 0.0 };
                let head = Area { min: DVec2::new(left, top + 3.0), ..down_to(top + 3.0 + FRAGMENT_HEAD) };
                self.symbols.push(Symbol::new(row.id, Component::Fragment, self.level.title_of(row), head));
                self.y = head.max.y + 2.0;
                self.add_rows(row.id, [left + inset, right - inset]);
                self.symbols[place].area.max.y = self.y + INSET;
                self.y += INSET + 3.0;
            }
        }
    }

    fn message(&self, row: &Entity, y: f64) -> Symbol {
        let [from, to] = row
            .ends()
            .unwrap_or_default()
            .map(|id| DVec2::new(id.and_then(|id| self.places.get(&id)).copied().unwrap_or(GUTTER), y));
        let text = self.level.title_of(row);
        let half = Area::of_label(DVec2::ZERO, &text).size().x / 2.0;
        let (line, label) = match from == to {
            true => (
                Vec::from([[0.0, -14.0], [22.0, -14.0], [22.0, 0.0], [0.0, 0.0]].map(|it| from + DVec2::from(it))),
                from + DVec2::new(28.0 + half, -7.0),
            ),
            false => (
                vec![from, to],
                DVec2::new((from.x + (to.x - from.x).signum() * (half + 6.0)).max(GUTTER + half), y - 11.0),
            ),
        };
        let is_marked = row.components().message.as_ref().is_some_and(|it| it.reply.is_some());
        Symbol { is_marked, ..Symbol::arrow(row.id, Component::Message, text, line, label) }
    }
}

pub(super) fn symbols(level: &Level, scenario: EntityId) -> Vec<Symbol> {
    let lifelines = level.members_of(scenario).filter(|it| it.components().lifeline.is_some()).zip(0..);
    let head = |place: u32| Area::at(DVec2::X * (GUTTER + SPACING * f64::from(place)), HEAD);
    let mut heads = Vec::from_iter(
        lifelines.map(|(it, place)| Symbol::new(it.id, Component::Lifeline, level.title_of(it), head(place))),
    );
    let mut layout = Layout {
        level,
        places: heads.iter().map(|it| (it.id, it.head.centre().x)).collect(),
        symbols: Vec::new(),
        y: HEAD.y + 14.0,
    };
    layout.add_rows(scenario, [0.0, 2.0 * GUTTER + SPACING * heads.len().max(2) as f64]);
    heads.iter_mut().for_each(|it| it.area.max.y = layout.y + ROW / 2.0);
    [heads, layout.symbols].concat()
}
