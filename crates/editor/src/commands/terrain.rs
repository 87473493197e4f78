//! Making terrain, flat or from a heightmap.

use blockyard_level::{Entity, EntityId, Heightfield, MaterialId, Outcome, Pose, Terrain, refuse, round_length};
use glam::DVec3;

use crate::{BrushKind, Editor, Phase, Tool};

const USUAL_SIZE: DVec3 = DVec3::splat(128.0);
const USUAL_SAMPLES: [usize; 2] = [257; 2];
const GREEN: u64 = 7;

impl Editor {
    pub(crate) fn create_terrain(&mut self) -> Outcome {
        let terrain = Terrain::new(USUAL_SIZE, Heightfield::flat(USUAL_SAMPLES)?);
        // It lies just under a floor that is at zero, so that the two do not flicker.
        let is_under_floors = self.level().solid_count() > 0 && self.has_floor_at_zero();
        self.add_terrain("Create Terrain", "", terrain, if is_under_floors { -0.25 } else { 0.0 })
    }

    fn has_floor_at_zero(&self) -> bool {
        let mut found = false;
        self.scene().search(
            |bounds| bounds.min.y < 0.0 && bounds.max.y > -1e-6,
            |_, body| found |= body.is_surface() && !body.is_ground() && body.bounds().max.y.abs() < 1e-6,
        );
        found
    }

    fn add_terrain(&mut self, label: &str, name: &str, terrain: Terrain, height: f64) -> Outcome {
        let terrain = Some(Box::new(Terrain { paint: Some(MaterialId::new(GREEN)?), ..terrain }));
        let pose = Pose::at(DVec3::Y * round_length(height));
        let id =
            self.perform(label, |edit| edit.create(Entity { name: name.into(), pose, terrain, ..Entity::empty() }))?;
        self.select_result([id]);
        Ok(())
    }

    pub fn single_terrain(&self) -> Outcome<(EntityId, &Terrain)> {
        match self.selection.only().and_then(|id| Some((id, self.level().get(id)?.terrain.as_deref()?))) {
            Some(found) => Ok(found),
            None => refuse!("Select one terrain first."),
        }
    }

    /// Replaces the heights of the selected terrain, or else makes a terrain of half a metre to the pixel, whose lowest point is at zero.
    pub fn import_heightmap(&mut self, name: &str, heights: Heightfield) -> Outcome {
        const LABEL: &str = "Import Heightmap";
        let [across, along] = heights.samples().map(|count| (count - 1) as f64);
        let Ok((id, old)) = self.single_terrain().map(|(id, terrain)| (id, terrain.clone())) else {
            let size =
                DVec3::new(across / 2.0, (across.max(along) / 16.0).max(8.0).round(), along / 2.0).max(DVec3::ONE);
            let terrain = Terrain::new(size, heights);
            let lowest = blockyard_geometry::Patch::whole(&terrain).bounds(&terrain).min.y;
            return self.add_terrain(LABEL, name, terrain, -lowest).and_then(|()| self.frame_selection());
        };
        self.require_editable([id])?;
        let is_alike = old.heights.samples() == heights.samples();
        let size =
            if is_alike { old.size } else { old.size.with_z(round_length(old.size.x * along / across).max(1.0)) };
        self.perform(LABEL, |edit| {
            edit.edit(id, |entity| {
                entity.terrain = Some(Box::new(Terrain { size, heights, ..old }));
                Ok(())
            })
        })
    }

    pub(crate) fn take_up_brush(&mut self, kind: BrushKind) -> Outcome {
        if self.phase() != Phase::All {
            self.set_phase(Phase::Land)?;
        }
        self.preferences.brush.kind = kind;
        self.set_tool(Tool::Sculpt);
        Ok(())
    }

    /// Whether Snap stands for the brush's grid.
    pub(crate) fn is_landscaping(&self) -> bool {
        self.phase() == Phase::Land || self.tool == Tool::Sculpt
    }
}
