//! Cut, Copy and Paste. What travels is a small level, which the host turns into level-file text.

use blockyard_geometry::{Bounds, Scene};
use blockyard_level::{Entity, Level, ORDER_GAP, Outcome, Pose, Refusal, Settings, refuse};

use super::duplicate::add_copies;
use super::material::{adopt_materials, materials_in_use};
use crate::{Editor, Request};

impl Editor {
    fn selection_as_level(&self) -> Outcome<Box<Level>> {
        let level = self.level();
        let records = level.subtrees(self.selection.roots(level)).zip(0..).map(|(entity, place)| {
            let copy = Entity { order: place * ORDER_GAP, ..Entity::clone(entity) };
            match entity.parent.filter(|parent| !self.selection.covers(level, *parent)) {
                Some(_) => Entity { parent: None, pose: level.world_pose(entity.id).tidied(entity.pose), ..copy },
                None => copy,
            }
        });
        let records: Vec<_> = records.collect();
        let mut settings = Settings { name: level.settings().name.clone(), ..Settings::default() };
        for id in materials_in_use(records.iter()) {
            settings.materials.set(id, level.materials().require(id)?.clone());
        }
        let copied = Level::from_records(settings, records);
        copied.map(Box::new).map_err(|error| Refusal(format!("That cannot be copied: {error}.")))
    }

    pub(crate) fn copy_selection(&mut self) -> Outcome {
        let copied = self.selection_as_level()?;
        self.say(format!("Copied {} {}", copied.len(), if copied.len() == 1 { "object" } else { "objects" }));
        self.ask(Request::Copy(copied))
    }

    pub(crate) fn cut_selection(&mut self) -> Outcome {
        let copied = self.selection_as_level()?;
        self.delete_selection("Cut")?;
        self.ask(Request::Copy(copied))
    }

    /// Adds everything in `pasted` under new ids, resting on the surface under the pointer.
    pub fn paste(&mut self, pasted: &Level) -> Outcome {
        let parent = self.open_group();
        self.require_unlocked(parent)?;
        let (scene, roots) = (Scene::uncut(pasted), pasted.children(None));
        let Some(bounds) = roots.iter().map(|root| scene.subtree_bounds(pasted, root)).reduce(Bounds::union) else {
            refuse!("The clipboard holds a level with nothing in it.");
        };
        let motion = Pose::at(self.offset_onto_surface(bounds, self.pointer_or_centre()));
        let records: Vec<_> = pasted.walk().cloned().collect();
        let lone_solid = records.first().filter(|_| records.len() == 1).and_then(|record| record.solid.as_ref());
        let opening = lone_solid.and_then(|solid| self.plan_pasted_opening(solid, self.pointer_or_centre()));
        let parent = opening.as_ref().map(|plan| plan.wall).or(parent);
        let copies = self.perform("Paste", |edit| {
            let (materials, copies) = (adopt_materials(edit, pasted)?, add_copies(edit, &records, |_| parent)?);
            for record in records
                .iter()
                .filter(|it| it.solid.as_ref().is_some_and(|solid| solid.paint.materials().next().is_some()))
            {
                edit.edit_solid(copies[&record.id], |solid| {
                    solid.paint = solid.paint.mapped(|id| materials.get(&id).copied())
                })?;
            }
            roots.iter().try_for_each(|root| edit.set_world_pose(copies[&root], motion * pasted.world_pose(root)))?;
            if let Some((plan, &copy)) = opening.zip(copies.values().next()) {
                edit.edit_solid(copy, |solid| solid.resize(plan.size.max(solid.shape.least_size())))?;
                edit.set_world_pose(copy, plan.pose)?;
            }
            Ok(copies)
        })?;
        self.select_result(roots.iter().map(|root| copies[&root]));
        Ok(())
    }
}
