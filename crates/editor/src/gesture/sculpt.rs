//! A stroke on terrain. Dabs are laid by distance along the pointer's path, so the frame rate has no say.

use blockyard_geometry::{Body, Hit, Role};
use blockyard_level::{EntityId, Outcome, Terrain, refuse};
use glam::{DVec2, DVec3};

use super::{Activity, snapped};
use crate::{Brush, BrushKind, Editor};

/// CSS pixels between the places where the path is looked at.
const PACE: f64 = 2.0;
/// Dabs to a radius of travel.
const DENSITY: f64 = 4.0;

pub(crate) struct Stroke {
    pub(crate) id: EntityId,
    pub(crate) brush: Brush,
    /// As it was at the press. The pointer runs over this, and not over what the stroke has made.
    ground: Body,
    sculpted: Terrain,
    pointer: DVec2,
    /// Pixels of the path that have not been looked at yet.
    ahead: f64,
    /// In the terrain's frame, at the height of the press.
    last_dab: DVec3,
    grid: Option<f64>,
}

impl Stroke {
    pub(super) fn label(&self) -> &'static str {
        ["Raise Terrain", "Lower Terrain", "Smooth Terrain", "Flatten Terrain"][self.brush.kind as usize]
    }

    fn local(&self, world: DVec3) -> DVec3 {
        self.ground.origin().inverse().point(world.map(|part| snapped(part, self.grid)))
    }

    pub(super) fn update(&mut self, editor: &mut Editor, at: DVec2) {
        let (from, spacing) =
            (std::mem::replace(&mut self.pointer, at), self.brush.radius_on(&self.sculpted) / DENSITY);
        let mut dabs = Vec::new();
        self.ahead += from.distance(at);
        while self.ahead >= PACE - 1e-6 {
            self.ahead -= PACE;
            let Some(hit) = self.ground.cast(self.id, editor.view.ray(at.move_towards(from, self.ahead))) else {
                continue;
            };
            let to = self.local(hit.point).with_y(self.last_dab.y);
            let count = (to.distance(self.last_dab) / spacing) as u32;
            // Over a ridge the pointer jumps to ground far behind, and what lies between is left alone.
            let steps = if count > 32 || self.grid.is_some() { 1 } else { count };
            if count > 0 {
                dabs.extend((1..=steps).map(|step| self.last_dab.lerp(to, f64::from(step) / f64::from(steps))));
                self.last_dab = to;
            }
        }
        self.apply(editor, &dabs);
    }

    fn apply(&mut self, editor: &mut Editor, dabs: &[DVec3]) {
        if dabs.is_empty() {
            return;
        }
        let mut heights = self.sculpted.heights.edit();
        dabs.iter().for_each(|centre| self.brush.dab(&self.sculpted, &mut heights, *centre));
        self.sculpted.heights = heights.finish();
        let outcome = editor.document.preview(|edit| {
            edit.edit(self.id, |entity| {
                entity.terrain = Some(self.sculpted.clone().into());
                Ok(())
            })
        });
        editor.report(outcome);
    }
}

impl Editor {
    /// Solids do not get in a brush's way.
    pub(crate) fn ground_at(&self, at: DVec2) -> Option<Hit> {
        self.scene().cast(self.view.ray(at), |id, body| body.is_ground() && self.is_shown(id, body))
    }

    /// Shift smooths, and Ctrl swaps Raise and Lower.
    pub(crate) fn brush_with(&self, modifiers: crate::Modifiers) -> Brush {
        let kind = match self.preferences.brush.kind {
            _ if modifiers.shift => BrushKind::Smooth,
            BrushKind::Raise if modifiers.ctrl => BrushKind::Lower,
            BrushKind::Lower if modifiers.ctrl => BrushKind::Raise,
            kind => kind,
        };
        Brush { kind, ..self.preferences.brush }
    }

    pub(crate) fn brush_grid(&self) -> Option<f64> {
        self.preferences.brush.snap.then_some(self.preferences.grid)
    }

    pub(crate) fn start_stroke(&mut self, at: DVec2) -> Outcome {
        let under = self.ground_at(at).and_then(|hit| Some((hit, self.scene().body(hit.id)?)));
        let Some((hit, ground @ Body { role: Role::Ground(terrain), .. })) = under else {
            refuse!("Point at terrain to sculpt it. Create, Land, Create Terrain makes some.");
        };
        self.require_editable([hit.id])?;
        let mut stroke = Stroke {
            id: hit.id,
            brush: self.brush_with(self.pointer.modifiers),
            ground: ground.clone(),
            sculpted: Terrain::clone(terrain),
            pointer: at,
            ahead: 0.0,
            last_dab: DVec3::ZERO,
            grid: self.brush_grid(),
        };
        stroke.last_dab = stroke.local(hit.point);
        stroke.apply(self, &[stroke.last_dab]);
        self.activity = Activity::Sculpting(Box::new(stroke));
        Ok(())
    }
}
