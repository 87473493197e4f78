//! Keeps solids in line with the cutters around them, a little at a time.

use std::sync::Arc;

use blockyard_level::limits::{MAX_OVERLAPS, MAX_TRIANGLES_OF_CUTS};
use blockyard_level::{EntityId, Level, Outcome, Pose, Task, refuse};

use super::Scene;
use super::cutters::Pile;
use super::queue::{Cutting, triangles_of};
use crate::bounds::boxes_overlap;
use crate::form::{Cut, Form};
use crate::{Body, Role};

/// One change looks this long for overlaps, which is enough to pass their limit. The rest are found as they are cut.
const LONGEST_REVIEW: u64 = MAX_OVERLAPS;
/// Looking at this many cutters is as much work as cutting one triangle.
const LOOKS_PER_TRIANGLE: usize = 4;

impl Scene {
    /// How many cuts have been worked out since the scene was made. One that solids share counts once.
    pub fn cuts_made(&self) -> u64 {
        self.cutting.made
    }

    /// A measure of the time that cutting has taken, in about the triangles that it has handled.
    pub fn cutting_work(&self) -> u64 {
        self.forms.kernel.work()
    }

    /// Nothing more is cut while this refuses. The refusal is a clause.
    pub fn check_cutting_limits(&self) -> Outcome {
        if self.cutting.all_overlaps > MAX_OVERLAPS {
            refuse!("a level's cutters overlap its solids at most 8,000,000 times");
        }
        if self.cutting.triangles > MAX_TRIANGLES_OF_CUTS {
            refuse!("a level's cut solids have at most 32,000,000 triangles");
        }
        Ok(())
    }

    /// How many solids wait to be cut.
    pub fn uncut_count(&self) -> usize {
        self.cutting.waiting.len()
    }

    /// The share that is done of the cutting that is under way.
    pub fn cutting_progress(&self) -> f64 {
        let Cutting { waiting, done, running, .. } = &self.cutting;
        (*done as f64 + running.0.as_ref().map_or(0.0, |(_, task)| task.progress()))
            / (done + waiting.len()).max(1) as f64
    }

    pub fn refused_count(&self) -> usize {
        self.cutting.refused.len()
    }

    /// The solids that could not be cut, each with a sentence that names it and says why.
    pub fn refused_cuts<'a>(&'a self, level: &'a Level) -> impl Iterator<Item = (EntityId, String)> + 'a {
        self.cutting.refused.iter().filter_map(|(id, cause)| {
            Some((*id, format!("{} is left whole, because it could not be cut: {cause}.", level.get(*id)?.label())))
        })
    }

    /// Cuts until about `work` more of [`Self::cutting_work`] is done, and gives the solids that changed.
    pub fn cut_some(&mut self, level: &Level, work: u64) -> Vec<EntityId> {
        let (until, mut changed) = (self.cutting_work().saturating_add(work), Vec::new());
        while self.cutting_work() < until && self.check_cutting_limits().is_ok() {
            // Holding the result lets `refit` find it.
            let (id, _form) = match &mut self.cutting.running.0 {
                Some((id, task)) => {
                    let Some(form) = task.step() else { continue };
                    self.cutting.made += 1;
                    (*id, form.ok())
                }
                None => match self.cutting.waiting.first() {
                    Some(id) => (*id, None),
                    None => break,
                },
            };
            self.cutting.running.0 = None;
            match self.refit(level, id) {
                Ok(has_changed) => changed.extend(has_changed.then_some(id)),
                Err(Form { uncut, cuts, .. }) => {
                    let forms = self.forms.clone();
                    let task = Task::new(async move |progress| {
                        Ok(Form { remains: Some(forms.cut(&uncut, &cuts, &progress).await), uncut, cuts })
                    });
                    self.cutting.running.0 = Some((id, task));
                }
            }
        }
        changed
    }

    /// Looks again at the cutters of each of `ids`, and gives those that it could bring in line at once.
    pub(super) fn review(&mut self, level: &Level, mut ids: Vec<EntityId>) -> Vec<EntityId> {
        if self.cutters.is_empty()
            && self.joined.is_empty()
            && self.cutting.overlaps.is_empty()
            && self.cutting.waiting.is_empty()
        {
            return Vec::new();
        }
        for id in &ids {
            self.cutting.count_overlaps(*id, 0);
            self.cutting.running.0.take_if(|(running, _)| running == id);
        }
        let until = self.cutting_work() + LONGEST_REVIEW;
        ids.retain(|id| {
            let is_put_off =
                self.is_cuttable(*id) && (self.cutting.all_overlaps > MAX_OVERLAPS || self.cutting_work() > until);
            let has_changed = (!is_put_off).then(|| self.refit(level, *id).ok()).flatten();
            has_changed.unwrap_or_else(|| {
                self.cutting.waiting.insert(*id);
                false
            })
        });
        ids
    }

    fn is_cuttable(&self, id: EntityId) -> bool {
        self.body(id).is_some_and(|body| matches!(body.role, Role::Solid { cuttable: true, .. }))
    }

    /// Brings one body in line with its cutters, and says whether that changed it. Or else gives the form to be cut.
    fn refit(&mut self, level: &Level, id: EntityId) -> Result<bool, Form> {
        let mut cuts = self.cuts_of(level, id);
        if self.joined.contains(&id) && self.is_cuttable(id) {
            cuts.extend(self.joints_of(level, id));
        }
        self.cutting.count_overlaps(id, cuts.len());
        let outdated = self.body(id).filter(|body| body.cuts() != cuts);
        let outdated = outdated.zip(level.get(id).and_then(|entity| entity.solid.as_ref()));
        let has_changed = outdated.is_some();
        if let Some((body, solid)) = outdated {
            let uncut = body.form.as_ref().map_or_else(|| self.forms.uncut(solid), |form| form.uncut.clone());
            let form = Form { remains: self.forms.known_remains(&uncut, &cuts), uncut, cuts };
            if form.remains.is_none() && !form.cuts.is_empty() {
                return Err(form);
            }
            self.cutting.triangles =
                self.cutting.triangles + triangles_of(Some(&form)) - triangles_of(body.form.as_deref());
            let form = Some(form).filter(|form| !form.cuts.is_empty() || !solid.is_bare_box());
            self.bodies.entry(id).and_modify(|body| body.form = form.map(Arc::new));
        }
        match self.body(id).and_then(|body| body.form.as_ref()?.remains.as_ref()?.refusal.clone()) {
            Some(refusal) => _ = self.cutting.refused.insert(id, refusal),
            None => _ = self.cutting.refused.remove(&id),
        }
        let Cutting { waiting, done, .. } = &mut self.cutting;
        let has_left = waiting.remove(&id);
        *done = if waiting.is_empty() { 0 } else { *done + usize::from(has_left) };
        Ok(has_changed)
    }

    /// The cutters that overlap a body, in the order of their ids. Of equal ones in one place, it is the first.
    fn cuts_of(&self, level: &Level, id: EntityId) -> Vec<Cut> {
        let (mut cuts, mut looks) = (Vec::new(), 0);
        let Some(body) = self.body(id).filter(|_| self.is_cuttable(id) && !self.cutters.is_empty()) else {
            return cuts;
        };
        let (own, instance) = (body.bounds(), std::cell::LazyCell::new(|| level.instance_around(id)));
        self.cutters.search(&self.bodies, &|bounds| bounds.overlaps(own), &mut |first, pile| {
            looks += 1;
            if boxes_overlap((first.pose, first.size), (body.pose, body.size))
                && let Some(cutter) = self.first_to_cut(level, pile, id, instance.map(|it| it.id))
                && let Some(Body { paint, form: Some(form), .. }) = self.body(cutter)
            {
                cuts.push(Cut {
                    id: cutter,
                    pose: relative(body.pose, first.pose),
                    shape: form.uncut.clone(),
                    paint: paint.clone(),
                });
            }
        });
        self.forms.kernel.count_work(1 + looks / LOOKS_PER_TRIANGLE);
        cuts.sort_unstable_by_key(|cut| cut.id);
        cuts
    }

    /// The parts of a prefab are cut only from inside their `instance`.
    fn first_to_cut(
        &self,
        level: &Level,
        pile: &Pile,
        solid: EntityId,
        instance: Option<EntityId>,
    ) -> Option<EntityId> {
        let bites = |id: &EntityId| self.body(*id).is_some_and(|it| it.role != Role::Cutter { spares: Some(solid) });
        let Some(instance) = instance else { return pile.iter().copied().find(bites) };
        // Whichever of the two is smaller is gone through.
        let parts = || level.subtrees([instance]).map(|part| part.id);
        match pile.len() == 1 || parts().nth(pile.len()).is_some() {
            true => pile.iter().copied().filter(bites).find(|id| level.is_within(*id, instance)),
            false => parts().filter(|id| pile.contains(id)).filter(bites).min(),
        }
    }
}

/// `pose` in `frame`, rounded so that the same arrangement gives the same cut wherever it stands.
fn relative(frame: Pose, pose: Pose) -> Pose {
    let undo = frame.rotation.conjugate();
    let translation = (undo * (pose.translation - frame.translation) * 1e8).round() / 1e8 + 0.0;
    if frame.rotation == pose.rotation {
        return Pose::at(translation);
    }
    let rotation = (glam::DVec4::from(undo * pose.rotation) * 1e12).round() / 1e12 + 0.0;
    Pose { translation, rotation: glam::DQuat::from_vec4(rotation.normalize()) }
}

#[cfg(test)]
mod tests {
    use blockyard_level::{Entity, Settings, Solid};
    use glam::DVec3;

    use super::*;

    #[test]
    fn a_cut_that_the_library_refuses_names_its_solid_and_leaves_it_whole() {
        let wall =
            Entity { name: "North wall".into(), solid: Some(Solid::block(DVec3::splat(2.0))), ..Entity::empty() };
        let door = Entity { solid: Some(Solid { cutter: true, ..Solid::block(DVec3::ONE) }), ..Entity::empty() };
        let mut level = Level::from_records(Settings::default(), vec![wall, door]).unwrap();
        let mut scene = Scene::waiting(&level);
        // No shape has an open mesh, so one is put in.
        let form = Arc::get_mut(scene.bodies[&EntityId(2)].form.as_mut().unwrap()).unwrap();
        form.uncut = Arc::new(form.uncut.with_a_hole());
        scene.cut_some(&level, u64::MAX);
        let refused = Vec::from_iter(scene.refused_cuts(&level));
        assert!(
            matches!(&refused[..], [(EntityId(1), note)] if note.starts_with("North wall is left whole")),
            "{refused:?}"
        );
        assert_eq!(scene.body(EntityId(1)).unwrap().volume(), 8.0);

        let ((), changes) = level.transact(|edit| edit.shift(EntityId(2), Pose::at(DVec3::X * 9.0))).unwrap();
        scene.update(&level, &[&changes]);
        assert_eq!(scene.refused_count(), 0);
    }
}
