//! Making, opening and unlinking prefabs.

use blockyard_geometry::Bounds;
use blockyard_level::{Entity, EntityId, Group, Level, Outcome, Pose, Solid, Transaction, refuse, round_lengths};
use glam::DVec3;

use crate::commands::admission::{editable_roots, on_selection, require_selection_within};
use crate::commands::group::place_for_group;
use crate::commands::names::free_name;
use crate::interaction::action::{Action, action};
use crate::viewport::snapping::snapped;
use crate::{Context, OwnAsset, Request, leave_groups_to};

pub(crate) const MAKE: Action = on_selection("prefab.make", "Make Prefab", make_prefab)
    .keys(&["Ctrl+Alt+G"])
    .about("Make the selection a piece whose copies all stay alike.")
    .in_context_menu();
pub(crate) const EDIT: Action = on_instance("prefab.edit", "Edit Prefab", toggle_prefab_editing)
    .about("Open this instance. A change to its parts reaches every instance.")
    .on_when(is_editing_prefab_at_hand);
pub(crate) const UNLINK: Action =
    on_instance("prefab.unlink", "Unlink", unlink_selection).about("Make it a plain group.");
pub(crate) const KEEP: Action = on_instance("prefab.keep", "Save to Library", keep_prefab_at_hand)
    .about("Offer it in every level in this browser.");

/// What some entities would become.
pub(crate) struct NewPrefab {
    roots: Vec<EntityId>,
    name: String,
    own_group: Option<EntityId>,
    parent: Option<EntityId>,
    place: Option<EntityId>,
    openings: Vec<Entity>,
    origin: DVec3,
}

impl NewPrefab {
    /// A single plain group becomes the instance. Anything else is grouped first, about the middle of its underside.
    pub(crate) fn of(cx: &Context, roots: Vec<EntityId>) -> Outcome<Self> {
        let level = cx.level();
        if let Some(terrain) = level.subtrees(roots.iter().copied()).find(|entity| entity.terrain.is_some()) {
            refuse!("{} is terrain, which a prefab cannot hold.", terrain.label());
        }
        let first = level.require(
            cx.selection()
                .primary()
                .filter(|id| roots.iter().any(|root| level.is_within(*id, *root)))
                .unwrap_or(roots[0]),
        )?;
        let name = match first.name.trim() {
            "" if roots.len() == 1 && first.solid.is_some() => first.kind().into(),
            "" => "Prefab".into(),
            _ => first.name.clone(),
        };
        let own_group =
            Some(first.id).filter(|_| roots == [first.id] && first.is_bare_group() && first.tier().is_none());
        let ((parent, place), openings) = (place_for_group(cx, &roots)?, openings_from_outside(cx, &roots)?);
        let bounds = roots
            .iter()
            .map(|id| cx.scene().subtree_bounds(level, *id))
            .reduce(Bounds::union)
            .filter(|_| cx.selection().len() != roots.len())
            .or(cx.selection_bounds());
        let origin = bounds
            .map(|it| it.centre().map(|part| snapped(part, Some(cx.grid()))).with_y(it.min.y))
            .unwrap_or_default();
        Ok(Self { roots, name, own_group, parent, place, openings, origin })
    }

    /// Gives its first instance.
    fn make(&self, edit: &mut Transaction) -> Outcome<EntityId> {
        self.openings.iter().try_for_each(|opening| edit.create(opening.clone()).map(drop))?;
        let group = match self.own_group {
            Some(group) => group,
            None => {
                let group = edit.create(Entity {
                    name: self.name.clone(),
                    parent: self.parent,
                    group: Some(Group::default()),
                    ..Entity::empty()
                })?;
                edit.set_world_pose(group, Pose::at(self.origin))?;
                edit.reparent(&[group], self.parent, self.place)?;
                edit.reparent(&self.roots, Some(group), None).map(|()| group)?
            }
        };
        let name = free_name(&self.name, edit.prefabs().iter().map(|(_, own)| &*own.name));
        edit.make_prefab(group, name).map(|()| group)
    }

    /// One that is an instance already is left as it is.
    pub(crate) fn as_instance(&self, edit: &mut Transaction) -> Outcome<EntityId> {
        match self.roots[..] {
            [only] if edit.require(only)?.prefab.is_some() => Ok(only),
            _ => self.make(edit),
        }
    }
}

fn make_prefab(cx: &mut Context) -> Outcome {
    let new = NewPrefab::of(cx, editable_roots(cx)?)?;
    let instance = cx.perform("Make Prefab", |edit| new.make(edit))?;
    cx.select_result([instance]);
    if !new.openings.is_empty() {
        cx.announce("The prefab has been given the openings that were cut into it from outside.");
    }
    Ok(())
}

fn is_array(level: &Level, instance: &Entity) -> bool {
    instance.prefab.and_then(|id| level.prefabs().get(id)?.array()).is_some()
}

/// Only a prefab's own cutters cut its parts. So each solid gets its own copy of any other that cuts it.
fn openings_from_outside(cx: &Context, roots: &[EntityId]) -> Outcome<Vec<Entity>> {
    cx.document.require_cutting_ended()?;
    let (level, scene, mut copies) = (cx.level(), cx.scene(), Vec::new());
    for (host, body) in level.subtrees(roots.iter().copied()).filter_map(|it| Some((it.id, scene.body(it.id)?))) {
        let outside = body.cut_by().into_iter().filter(|id| !cx.selection().covers(level, *id));
        for cutter in outside.filter_map(|id| level.get(id)) {
            let Some(mut solid) = cutter.solid.clone() else { continue };
            let mut pose = body.pose.inverse() * level.world_pose(cutter.id);
            // The part that is in the neighbour's wall stays the neighbour's.
            let (reach, own) = (Bounds::of_box(pose, solid.size), Bounds::centred(DVec3::ZERO, body.size));
            if solid.is_plain() && reach.size().element_product() < solid.size.element_product() * (1.0 + 1e-9) {
                let within = reach.intersection(own);
                (pose.translation, solid.size) = (
                    within.centre(),
                    round_lengths((pose.rotation.conjugate() * within.size()).abs()).max(solid.shape.least_size()),
                );
            }
            let (name, solid) = (cutter.name.clone(), Some(Solid { headroom: false, log: Vec::new(), ..solid }));
            copies.push(Entity {
                name,
                parent: Some(host),
                pose: (level.world_pose(host).inverse() * body.pose * pose).tidied(Pose::IDENTITY),
                solid,
                ..Entity::empty()
            });
        }
    }
    Ok(copies)
}

/// The primary if it is an instance, or else the instance around it or around the open group.
pub(crate) fn instance_at_hand(cx: &Context) -> Outcome<&Entity> {
    let start = cx.selection().primary().or(cx.open_group());
    match start.and_then(|id| cx.level().lineage(id).find(|entity| entity.prefab.is_some())) {
        Some(instance) => Ok(instance),
        None => refuse!("Select an instance of a prefab first."),
    }
}

/// As [`instance_at_hand`], but all of the selection must be in it.
fn only_instance_at_hand(cx: &Context) -> Outcome<&Entity> {
    let instance = instance_at_hand(cx)?;
    require_selection_within(cx, instance).map(|()| instance)
}

pub(crate) fn is_editing_prefab_at_hand(cx: &Context) -> bool {
    cx.edited_instance().is_some() && instance_at_hand(cx).ok().map(|instance| instance.id) == cx.edited_instance()
}

pub(crate) fn toggle_prefab_editing(cx: &mut Context) -> Outcome {
    let instance = only_instance_at_hand(cx)?.id;
    if is_editing_prefab_at_hand(cx) {
        return leave_groups_to(cx, cx.open_groups().iter().position(|open| *open == instance).unwrap_or(0));
    }
    // An array is edited through its original.
    let level = cx.level();
    let first_copy = |id: &EntityId| {
        level.children(Some(*id)).get(0).filter(|_| level.get(*id).is_some_and(|it| is_array(level, it)))
    };
    let instance = std::iter::successors(Some(instance), first_copy).last().unwrap_or(instance);
    cx.level().require_not_locked([instance])?;
    cx.propose_selection(cx.selection().filtered(|id| id != instance && cx.level().is_within(id, instance)))?;
    cx.selector.open_down_to(&mut cx.document, instance);
    cx.document.open_instance = Some(instance);
    Ok(())
}

pub(crate) fn unlink_selection(cx: &mut Context) -> Outcome {
    let mut instances = Vec::new();
    for id in cx.selection().ids().chain(cx.open_group().filter(|_| cx.selection().is_empty())) {
        match cx.level().lineage(id).find(|entity| entity.prefab.is_some()) {
            Some(instance) => instances.push(instance.id),
            None => refuse!("{} is not an instance of a prefab.", cx.level().require(id)?.label()),
        }
    }
    cx.level().require_not_locked(instances.iter().copied())?;
    let arrays = instances.iter().filter(|id| cx.level().get(**id).is_some_and(|it| is_array(cx.level(), it)));
    let copies = Vec::from_iter(arrays.flat_map(|id| cx.level().children(Some(*id)).iter()));
    instances.extend(copies);
    cx.perform("Unlink", |edit| {
        instances.iter().try_for_each(|id| if edit.require(*id)?.prefab.is_some() { edit.unlink(*id) } else { Ok(()) })
    })
}

pub(crate) fn keep_prefab_at_hand(cx: &mut Context) -> Outcome {
    let prefab = only_instance_at_hand(cx)?.prefab;
    prefab.map_or(Ok(()), |id| keep_in_library(cx, id))
}

pub fn keep_in_library(cx: &mut Context, prefab: blockyard_level::PrefabId) -> Outcome {
    let level = OwnAsset::Prefab(prefab).as_level(cx.level())?;
    cx.ask(Request::KeepPrefab(level.into()))
}

const fn on_instance(id: &'static str, label: &'static str, run: fn(&mut Context) -> Outcome) -> Action {
    action(id, label, run).requires(|cx| instance_at_hand(cx).map(drop)).in_context_menu()
}
