//! What the Logic panel shows, and how it is panned, zoomed and folded. None of it is in the level.

use std::cell::RefCell;
use std::rc::Rc;

use blockyard_level::{Component, EntityId, IdSet, Level};
use glam::DVec2;

use super::sheet::{Area, Part, Sheet};
use super::{flow, machine, scenario};
use crate::input::Button;
use crate::selection::set::Combine;

const ZOOMS: [f64; 2] = [0.05, 2.5];
const MARGIN: f64 = 24.0;

/// A press that has begun no edit.
#[derive(Clone, Copy)]
pub(crate) enum Press {
    /// It is not yet known to be a click or a drag. The place is the panel's.
    Pending {
        button: Button,
        at: DVec2,
        hit: Option<(EntityId, Part)>,
        combine: Combine,
    },
    /// From a place in the sheet.
    Marquee(DVec2, Combine),
    Panning,
}

pub struct Board {
    pub(crate) shown: Option<EntityId>,
    /// Where the sheet's origin is in the panel.
    pub(crate) pan: DVec2,
    pub(crate) zoom: f64,
    pub(crate) size: DVec2,
    /// Select All and Invert then take what it shows.
    pub has_focus: bool,
    /// In the panel.
    pub(crate) pointer: Option<DVec2>,
    pub(crate) press: Option<Press>,
    /// How many choices of the selection it has followed.
    pub(crate) followed: Option<u64>,
    /// The states that are folded, and the previews that are not.
    toggled: IdSet,
    /// With the revision of the level that it is for.
    latest: RefCell<Option<(u64, Rc<Sheet>)>>,
}

impl Default for Board {
    fn default() -> Self {
        let (shown, pan, size, has_focus, pointer, press, followed, toggled, latest) = Default::default();
        Self { shown, pan, zoom: 1.0, size, has_focus, pointer, press, followed, toggled, latest }
    }
}

impl Board {
    pub(crate) fn lay_out(&self, level: &Level, diagram: EntityId) -> Option<Sheet> {
        let kind = level.get(diagram)?.diagram_role().filter(|it| it.is_diagram())?;
        let symbols = match kind {
            Component::Machine => machine::symbols(level, diagram, &self.toggled),
            Component::Flow => flow::symbols(level, diagram, &self.toggled),
            _ => scenario::symbols(level, diagram),
        };
        Some(Sheet::new(diagram, kind, symbols))
    }

    pub fn sheet(&self, level: &Level) -> Option<Rc<Sheet>> {
        let mut latest = self.latest.borrow_mut();
        if latest
            .as_ref()
            .is_none_or(|(revision, sheet)| (*revision, Some(sheet.diagram)) != (level.revision(), self.shown))
        {
            *latest = Some((level.revision(), self.lay_out(level, self.shown?)?.into()));
        }
        latest.as_ref().map(|(_, sheet)| sheet.clone())
    }

    pub(crate) fn toggle_fold(&mut self, id: EntityId) {
        if !self.toggled.remove(&id) {
            self.toggled.insert(id);
        }
        self.latest.take();
    }

    /// Unfolds whatever holds an entity.
    pub(crate) fn unfold_to(&mut self, level: &Level, id: EntityId) {
        for outer in level.lineage(id).skip(1).take_while(|it| Some(it.id) != self.shown).collect::<Vec<_>>() {
            let is_shown_anyway = level.get(id).is_some_and(|it| it.parent == Some(outer.id) && it.as_wire().is_some());
            let is_folded = self.toggled.contains(&outer.id) == outer.components().state.is_some();
            if is_folded && !is_shown_anyway && (outer.components().state.is_some() || outer.is_step()) {
                self.toggle_fold(outer.id);
            }
        }
    }

    pub fn zoom(&self) -> f64 {
        self.zoom
    }

    pub fn to_panel(&self, at: DVec2) -> DVec2 {
        at * self.zoom + self.pan
    }

    pub fn to_sheet(&self, at: DVec2) -> DVec2 {
        (at - self.pan) / self.zoom
    }

    /// In the sheet.
    pub fn in_view(&self) -> Area {
        Area::between(self.to_sheet(DVec2::ZERO), self.to_sheet(self.size))
    }

    pub(crate) fn zoom_about(&mut self, at: DVec2, factor: f64) {
        let anchor = self.to_sheet(at);
        self.zoom = (self.zoom * factor).clamp(ZOOMS[0], ZOOMS[1]);
        self.pan = at - anchor * self.zoom;
    }

    /// A long scenario is read from its top, and not made small.
    pub(crate) fn fit(&mut self, sheet: &Sheet) {
        let ratios = (self.size - 2.0 * MARGIN) / sheet.area.size();
        let is_list = sheet.kind == Component::Scenario;
        self.zoom = if is_list { ratios.x.clamp(0.7, 1.0) } else { ratios.min_element().clamp(ZOOMS[0], 1.0) };
        let spare = (self.size - sheet.area.size() * self.zoom) / 2.0;
        let corner = if is_list { DVec2::new(spare.x.max(MARGIN / 2.0), MARGIN / 2.0) } else { spare };
        self.pan = (corner - sheet.area.min * self.zoom).round();
    }

    /// Pans only if none of it is in view.
    pub(crate) fn reveal(&mut self, area: Area) {
        let view = self.in_view().grown(-MARGIN / 2.0);
        let shift =
            (view.min - area.min).max(DVec2::ZERO) + (view.max - area.max.min(area.min + view.size())).min(DVec2::ZERO);
        let is_out = area.max.cmplt(view.min + 8.0) | area.min.cmpgt(view.max - 8.0);
        self.pan += DVec2::select(is_out, shift * self.zoom, DVec2::ZERO).round();
    }
}
