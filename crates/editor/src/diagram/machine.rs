//! States are where they were put, and a parent's box grows to hold its children.

use blockyard_level::{Component, Entity, EntityId, IdMap, IdSet, Level};
use glam::DVec2;
use rustc_hash::FxHashMap;

use super::sheet::{Area, CARD, Symbol, wire_rows};

const MARGIN: f64 = 14.0;
/// Between arrows that join the same two states.
const LANE: f64 = 11.0;

/// Adds a state, its rows and what is in it, and gives its box.
fn add_state(
    level: &Level,
    state: &Entity,
    origin: DVec2,
    is_initial: bool,
    folded: &IdSet,
    symbols: &mut Vec<Symbol>,
) -> Area {
    let (at, first) = (origin + state.components().state.unwrap_or_default().at, symbols.len());
    let children = || level.states_in(state.id).filter(|it| !it.hidden);
    let is_unfolded = children().next().map(|_| !folded.contains(&state.id));
    symbols.push(Symbol {
        is_unfolded,
        is_marked: is_initial,
        ..Symbol::new(state.id, Component::State, state.label(), Area::default())
    });
    let height = CARD.y + wire_rows(level, state, DVec2::Y * CARD.y, CARD.x, symbols);
    let (rows, initial) = (first + 1..symbols.len(), level.initial_state(state.id));
    let inner = children()
        .filter(|_| is_unfolded == Some(true))
        .map(|it| add_state(level, it, at, initial == Some(it.id), folded, symbols).grown(MARGIN));
    let own = Area::at(at, CARD.with_y(height));
    let area =
        inner.reduce(Area::union).map_or(own, |inner| own.union(Area { min: inner.min - DVec2::Y * height, ..inner }));
    for row in &mut symbols[rows] {
        row.shift(area.min);
        row.area.max.x = area.max.x - 4.0;
        row.head = row.area;
    }
    (symbols[first].area, symbols[first].head) = (area, Area::at(area.min, area.size().with_y(CARD.y)));
    area
}

/// Where the line from a point inside a box to one outside it leaves the box.
fn exit(area: Area, from: DVec2, toward: DVec2) -> DVec2 {
    let way = toward - from;
    let shares = (DVec2::select(way.cmpgt(DVec2::ZERO), area.max, area.min) - from) / way;
    from + way * DVec2::select(way.cmpeq(DVec2::ZERO), DVec2::ONE, shares).min_element().clamp(0.0, 1.0)
}

/// `lane` is how many arrows have gone between these two before.
fn line_between([from, to]: [&Symbol; 2], bends: &[DVec2], lane: f64) -> Vec<DVec2> {
    // An arrow between a state and one inside it meets the outer one's head.
    let rim = |own: &Symbol, other: &Symbol| {
        if own.id != other.id && own.area.contains(other.area.centre()) && own.is_unfolded == Some(true) {
            own.head
        } else {
            own.area
        }
    };
    let [tail, tip] = [rim(from, to), rim(to, from)];
    let (mut line, [mut start, mut end]) = (bends.to_vec(), [tail, tip].map(Area::centre));
    if bends.is_empty() && from.id == to.id {
        let top = DVec2::new(start.x, tail.min.y - 26.0 - 2.0 * LANE * lane);
        (line, start, end) =
            (vec![top - DVec2::X * 26.0, top + DVec2::X * 26.0], start - DVec2::X * 26.0, end + DVec2::X * 26.0);
    } else if bends.is_empty() {
        let aside = (end - start).normalize_or(DVec2::X).perp() * LANE * lane;
        (start, end) = ((start + aside).clamp(tail.min, tail.max), (end + aside).clamp(tip.min, tip.max));
    }
    let ends = [exit(tail, start, *line.first().unwrap_or(&end)), exit(tip, end, *line.last().unwrap_or(&start))];
    [&ends[..1], &line, &ends[1..]].concat()
}

pub(super) fn symbols(level: &Level, machine: EntityId, folded: &IdSet) -> Vec<Symbol> {
    let (mut symbols, initial) = (Vec::new(), level.initial_state(machine));
    for state in level.states_in(machine).filter(|it| !it.hidden) {
        add_state(level, state, DVec2::ZERO, initial == Some(state.id), folded, &mut symbols);
    }
    let places = IdMap::from_iter(symbols.iter().enumerate().map(|(place, it)| (it.id, place)));
    // A state that is folded away is stood for by its parent, and a hidden one by nothing.
    let shown = |state: Option<EntityId>| {
        level.lineage(state?).take_while(|it| !it.hidden).find_map(|it| places.get(&it.id).copied())
    };
    let transitions = Vec::from_iter(level.members_of(machine).filter(|it| !it.hidden).filter_map(|entity| {
        let own = entity.components().transition.as_ref()?;
        let ends = [shown(own.from)?, shown(own.to)?];
        (ends[0] != ends[1] || (own.from == own.to && own.from == Some(symbols[ends[0]].id)))
            .then_some((entity, own, ends))
    }));
    let mut lanes = FxHashMap::<_, f64>::from_iter(
        transitions.iter().filter(|it| it.1.bends.is_empty()).map(|(.., ends)| (*ends, 0.0)),
    );
    for (entity, own, ends @ [from, to]) in transitions {
        let has_opposite = from != to && lanes.contains_key(&[to, from]);
        let lane = f64::from(has_opposite) + lanes.get(&ends).unwrap_or(&0.0);
        lanes.entry(ends).and_modify(|count| *count += 1.0);
        let line = line_between(ends.map(|place| &symbols[place]), &own.bends, lane);
        let [before, after] = [(line.len() - 1) / 2, (line.len() - 1) / 2 + 1].map(|place| line[place]);
        let text = if entity.name.is_empty() { level.cause_of(own) } else { entity.label() };
        // The label is beside the line, on the side that an opposite arrow is not.
        let aside = (after - before).normalize_or(DVec2::X).perp() * if has_opposite { 1.0 } else { -1.0 };
        let label = before.midpoint(after) + aside * (Area::of_label(DVec2::ZERO, &text).size() / 2.0 + 3.0);
        symbols.push(Symbol {
            bends: own.bends.len(),
            ..Symbol::arrow(entity.id, Component::Transition, text, line, label)
        });
    }
    symbols
}
