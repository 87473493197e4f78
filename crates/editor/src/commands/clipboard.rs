//! Cut, Copy and Paste. What travels is a small level, which the host turns into level-file text.

use blockyard_level::{Entity, Level, ORDER_GAP, Outcome, Pose, refuse};

use super::adopt::{adopt, bounds_of, excerpt};
use crate::{Editor, Request};

impl Editor {
    fn selection_as_level(&self) -> Outcome<Box<Level>> {
        let level = self.level();
        let records = level.subtrees(self.selection.roots(level)).zip(0..).map(|(entity, place)| {
            let copy = Entity { order: place * ORDER_GAP, ..Entity::clone(entity) };
            match entity.parent.filter(|parent| !self.selection.covers(level, *parent)) {
                Some(_) => {
                    Entity { parent: None, part: None, pose: level.world_pose(entity.id).tidied(entity.pose), ..copy }
                }
                None => copy,
            }
        });
        excerpt(level, level.settings().name.clone(), records.collect()).map(Box::new)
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
        self.require_editable(parent)?;
        let Some(bounds) = bounds_of(pasted) else {
            refuse!("The clipboard holds a level with nothing in it.");
        };
        let motion = Pose::at(self.offset_onto_surface(bounds, self.pointer_or_centre()));
        let lone_solid = pasted.walk().next().filter(|_| pasted.len() == 1).and_then(|record| record.solid.as_ref());
        let opening = lone_solid.and_then(|solid| self.plan_pasted_opening(solid, self.pointer_or_centre()));
        let parent = opening.as_ref().map(|plan| plan.wall).or(parent);
        let copies = self.perform("Paste", |edit| {
            let copies = adopt(edit, pasted, parent, motion)?;
            if let Some((plan, &copy)) = opening.zip(copies.first()) {
                edit.edit_solid(copy, |solid| solid.resize(plan.size.max(solid.shape.least_size())))?;
                edit.set_world_pose(copy, plan.pose)?;
            }
            Ok(copies)
        })?;
        self.select_result(copies);
        Ok(())
    }
}
