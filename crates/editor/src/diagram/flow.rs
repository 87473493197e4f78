//! Columns follow from the links, and the order in each from the level's.

use blockyard_level::{Component, Entity, EntityId, IdMap, IdSet, Level};
use glam::DVec2;

use super::sheet::{Area, CARD, Symbol, wire_rows};

const WIDTH: f64 = 180.0;
const GAP: DVec2 = DVec2::new(96.0, 20.0);
const MARGIN: f64 = 14.0;

/// With its corner at the origin. It comes first.
fn step_symbols(level: &Level, step: &Entity, unfolded: &IdSet) -> Vec<Symbol> {
    let inner = level.inner_flow(step);
    let role = if step.components().objective.is_some() { Component::Objective } else { Component::Flow };
    let mut all = vec![Symbol {
        is_unfolded: inner.map(|_| unfolded.contains(&step.id)),
        ..Symbol::new(step.id, role, step.label(), Area::default())
    }];
    let mut size = DVec2::new(WIDTH, CARD.y + wire_rows(level, step, DVec2::Y * CARD.y, WIDTH, &mut all));
    let mut preview =
        inner.filter(|_| unfolded.contains(&step.id)).map_or(Vec::new(), |flow| symbols(level, flow, unfolded));
    if let Some(area) = preview.iter().map(|it| it.area.grown(MARGIN)).reduce(Area::union) {
        preview.iter_mut().for_each(|it| it.shift(DVec2::Y * size.y - area.min));
        size = DVec2::new(size.x.max(area.size().x), size.y + area.size().y);
    }
    (all[0].area, all[0].head) = (Area::at(DVec2::ZERO, size), Area::at(DVec2::ZERO, size.with_y(CARD.y)));
    [all, preview].concat()
}

fn curve(from: DVec2, to: DVec2) -> impl Iterator<Item = DVec2> {
    (0..=12)
        .map(|part| f64::from(part) / 12.0)
        .map(move |share| from + (to - from) * DVec2::new(share, share * share * (3.0 - 2.0 * share)))
}

pub(super) fn symbols(level: &Level, flow: EntityId, unfolded: &IdSet) -> Vec<Symbol> {
    let columns = level.columns_of(flow).unwrap_or_default();
    let steps = Vec::from_iter(
        level.steps_of(flow).map(|it| (columns.get(&it.id).copied().unwrap_or(0), step_symbols(level, it, unfolded))),
    );
    let mut widths = vec![0.0_f64; steps.iter().map(|(column, _)| column + 1).max().unwrap_or(0)];
    steps.iter().for_each(|(column, own)| widths[*column] = widths[*column].max(own[0].area.size().x));
    let mut corners =
        Vec::from_iter(widths.iter().scan(0.0, |x, width| Some(DVec2::X * std::mem::replace(x, *x + width + GAP.x))));
    let (mut all, mut heads) = (Vec::new(), IdMap::default());
    for (column, mut own) in steps {
        own.iter_mut().for_each(|it| it.shift(corners[column]));
        corners[column].y = own[0].area.max.y + GAP.y;
        heads.insert(own[0].id, (column, own[0].head));
        all.append(&mut own);
    }
    let mut lanes = 0;
    for (id, [from, to], link) in level.links_of(flow) {
        let (Some(&(first, tail)), Some(&(last, tip))) = (heads.get(&from), heads.get(&to)) else { continue };
        let [start, end] = [DVec2::new(tail.max.x, tail.centre().y), DVec2::new(tip.min.x, tip.centre().y)];
        let (leaves, arrives) = (start.with_x(corners[first].x + widths[first] + 10.0), end - DVec2::X * 14.0);
        let mut line = vec![start];
        if last > first + 1 {
            // It goes over the columns that it passes.
            let lane = -22.0 - 12.0 * f64::from(lanes % 8);
            line.extend(
                curve(leaves, DVec2::new(corners[first + 1].x - 10.0, lane))
                    .chain(curve(DVec2::new(end.x - GAP.x + 10.0, lane), arrives)),
            );
            lanes += 1;
        } else {
            line.extend(curve(leaves, arrives));
        }
        let label =
            line[line.len() / 2].midpoint(line[line.len() / 2 + usize::from(last > first + 1)]) - DVec2::Y * 12.0;
        line.push(end);
        all.push(Symbol::arrow(
            id,
            Component::Link,
            link.condition.map_or(String::new(), |it| level.clause_of(it)),
            line,
            label,
        ));
    }
    all
}
