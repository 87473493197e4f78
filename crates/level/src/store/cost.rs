//! What a level costs to write and to mesh, kept as running totals so that no edit can make one that will not open.

use crate::file_size::{KEY_BYTES, count_on, number_bytes, numbers_bytes, text_bytes};
use crate::limits::{MAX_FILE_BYTES, MAX_TRIANGLES, MAX_WIRES};
use crate::{Alignment, Axes, Components, Entity, Model, Outcome, Pose, Settings, refuse};

/// Upper bounds on the bytes in the level file, and on the triangles before cuts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cost {
    pub bytes: u64,
    pub triangles: u64,
    pub wires: u64,
}

impl Cost {
    pub(crate) fn replace(&mut self, before: Self, after: Self) {
        self.bytes = self.bytes + after.bytes - before.bytes;
        self.triangles = self.triangles + after.triangles - before.triangles;
        self.wires = self.wires + after.wires - before.wires;
    }

    pub(crate) fn of_pose(Pose { translation, rotation }: Pose) -> Self {
        let turn = if rotation == Pose::IDENTITY.rotation { 0 } else { KEY_BYTES + numbers_bytes(rotation.to_array()) };
        Self { bytes: KEY_BYTES + numbers_bytes(translation.to_array()) + turn, ..Self::default() }
    }

    pub(crate) fn of(entity: &Entity) -> Self {
        let wires = count_on([entity.components().wire.is_some()]);
        let keys = [entity.hidden, entity.locked, !entity.name.is_empty()];
        let mut bytes = 12 + number_bytes(entity.id.0 as f64) + text_bytes(&entity.name) + KEY_BYTES * count_on(keys);
        bytes += entity.parent.map_or(0, |parent| KEY_BYTES + number_bytes(parent.0 as f64));
        bytes += Self::of_pose(entity.pose).bytes;
        bytes += 2 * KEY_BYTES * entity.ignores.kinds().count() as u64;
        bytes += entity.group.map_or(0, |_| 3 * KEY_BYTES) + entity.reference.as_ref().map_or(0, |_| 220);
        bytes += entity.model.as_deref().map_or(0, of_model);
        bytes += entity.map.as_ref().map_or(0, |it| it.file_bytes());
        bytes += entity.components.as_deref().map_or(0, Components::file_bytes);
        bytes += 2 * KEY_BYTES * count_on([entity.prefab.is_some()]);
        if let Some(terrain) = &entity.terrain {
            let (samples, chunks) = (terrain.heights.samples(), terrain.heights.chunks().len() as u64);
            return Self { bytes: bytes + 180 + 68 * chunks, triangles: (samples[0] * samples[1] / 4) as u64, wires };
        }
        let Some(solid) = &entity.solid else { return Self { bytes, triangles: 0, wires } };

        let switches = [solid.cutter, solid.headroom, solid.joined, !solid.cuttable, !solid.rendered, !solid.collides];
        bytes += 26 + numbers_bytes(solid.size.to_array()) + KEY_BYTES * count_on(switches);
        bytes += solid.paint.whole.map_or(0, |_| KEY_BYTES);
        bytes += match solid.paint.faces().len() as u64 {
            0 => 0,
            faces => 2 * KEY_BYTES + 16 * faces,
        };
        let of_alignment = |(_, it): &(_, Alignment)| {
            let axes = if let Axes::Own(axes) = it.axes {
                axes.map(|it| numbers_bytes(it.to_array())).iter().sum()
            } else {
                0
            };
            5 * KEY_BYTES + axes + numbers_bytes([it.offset.x, it.offset.y, it.scale.x, it.scale.y, it.turn])
        };
        bytes += solid.paint.lock().map_or(0, |lock| 4 * KEY_BYTES + numbers_bytes(lock.origin.to_array()));
        bytes += solid.paint.alignments().iter().map(of_alignment).sum::<u64>();
        bytes += solid.log.iter().map(|line| text_bytes(line) + 4).sum::<u64>()
            + KEY_BYTES * count_on([!solid.log.is_empty()]);
        Self { bytes: bytes + solid.shape.file_bytes(), triangles: solid.triangles(), wires }
    }

    pub(crate) fn of_settings(settings: &Settings) -> Self {
        let of_material = |it: &crate::Material| {
            let in_maps = it.in_maps.as_ref().map_or(0, |it| 110 + text_bytes(&it.name));
            460 + 120 * count_on([it.separate_glow().is_some()]) + text_bytes(&it.name) + in_maps
        };
        let materials: u64 = settings.materials.own().map(|(_, material)| of_material(material)).sum();
        let meshes: u64 = settings.meshes.iter().map(|entry| text_bytes(&entry.name) + of_model(&entry.model)).sum();
        let prefabs: u64 = settings
            .prefabs
            .iter()
            .map(|(_, prefab)| {
                80 + 40 * prefab.outside().len() as u64
                    + text_bytes(&prefab.name)
                    + prefab.array().map_or(0, |it| 250 + 100 * it.path.len() as u64)
            })
            .sum();
        let parts: u64 = settings.parts().map(|part| Self::of(part).bytes).sum();
        Self {
            bytes: 1200
                + text_bytes(&settings.name)
                + materials
                + meshes
                + prefabs
                + parts
                + settings.classes.file_bytes(),
            ..Self::default()
        }
    }

    pub(crate) fn check(self) -> Outcome {
        if self.bytes > MAX_FILE_BYTES {
            refuse!("a level's file is at most 256 MB");
        }
        if self.wires > MAX_WIRES {
            refuse!("a level holds at most 100,000 wires");
        }
        if self.triangles > MAX_TRIANGLES {
            refuse!(
                "a level's solids have at most 16,000,000 triangles, not counting plain blocks, and with four samples of terrain as one"
            );
        }
        Ok(())
    }
}

fn of_model(model: &Model) -> u64 {
    180 + 6 * model.materials.len() as u64 + numbers_bytes(model.scale.to_array())
}
