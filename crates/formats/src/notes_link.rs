//! Notes on their way back to a level's author, in a URL's fragment.

use blockyard_level::limits::MAX_DISTANCE;
use blockyard_level::{Entity, EntityId, Level, LooseNote, Note, Outcome, Pose, Refusal, refuse};
use glam::DVec3;
use serde::{Deserialize, Serialize};

use crate::ReadError;
use crate::error::json_cause;
use crate::record::{NoteRecord, Written as _};
use crate::seal::{seal, unseal};

pub const NOTES_KEY: &str = "#notes=";
const LONGEST: usize = 64_000;
const MOST_CONTENTS: usize = 1 << 20;
const MOST_NOTES: usize = 200;
const LIMITS: &str = "it holds at most 200 notes in 64,000 characters, or 1 MB once unpacked";
/// Entities that a level is known by: some from all over it, and as many of the latest.
const SAMPLES: usize = 6;

/// With its place, and the translation and the rotation of what it is pinned to.
type Placed = (NoteRecord, [f64; 3], [f64; 3], [f64; 4]);

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Contents {
    level: String,
    samples: Vec<(u64, u16)>,
    notes: Vec<Placed>,
}

#[derive(Debug)]
pub struct SentNotes {
    pub level_name: String,
    pub notes: Vec<LooseNote>,
    samples: Vec<(u64, u16)>,
}

impl SentNotes {
    /// How surely they are about this level, which may have been edited or renamed since. `None` if they are not.
    pub fn likeness(&self, level: &Level) -> Option<usize> {
        let is_same = |(id, sum): &&(u64, u16)| level.get(EntityId(*id)).is_some_and(|it| checksum(it) == *sum);
        let (same, has_name) = (self.samples.iter().filter(is_same).count(), name_of(level) == self.level_name);
        let needed = if has_name { self.samples.len().div_ceil(4) } else { self.samples.len().div_ceil(2).max(2) };
        (same >= needed).then_some(2 * same + usize::from(has_name))
    }

    /// What [`Self::likeness`] gives for the very level that was seen.
    pub fn perfect_likeness(&self) -> usize {
        2 * self.samples.len() + 1
    }
}

fn name_of(level: &Level) -> String {
    format!("{:.80}", level.settings().name)
}

/// It tells nothing of the entity to someone who does not have it.
fn checksum(entity: &Entity) -> u16 {
    let size = entity.solid.as_ref().map_or(DVec3::ZERO, |it| it.size);
    crc32fast::hash(format!("{} {} {size}", entity.name, entity.pose.translation).as_bytes()) as u16
}

/// A link to the app at `base`, of notes about `level`.
pub fn write_notes_link(base: &str, level: &Level, notes: &[LooseNote]) -> Outcome<String> {
    let mut all = Vec::from_iter(level.walk().filter(|it| it.part.is_none() && it.reference.is_none()));
    all.sort_by_key(|it| it.id);
    let (earlier, latest) = all.split_at(all.len().saturating_sub(SAMPLES));
    let samples = earlier.iter().step_by(earlier.len().div_ceil(SAMPLES).max(1)).chain(latest);
    let record =
        |it: &LooseNote| (it.note.write(), it.at.into(), it.anchor.translation.into(), it.anchor.rotation.into());
    let contents = Contents {
        level: name_of(level),
        samples: samples.map(|it| (it.id.0, checksum(it))).collect(),
        notes: notes.iter().map(record).collect(),
    };
    let json = serde_json::to_vec(&contents).unwrap_or_default();
    let link = format!("{base}{NOTES_KEY}{}", seal(&json));
    if notes.len() > MOST_NOTES || json.len() > MOST_CONTENTS || link.len() > LONGEST {
        refuse!("That is too much for a notes link: {LIMITS}.");
    }
    Ok(link)
}

pub fn read_notes_link(link: &str) -> Outcome<SentNotes> {
    let damaged =
        |cause: &dyn std::fmt::Display| Refusal(format!("The notes link is damaged: {cause}. Ask for it again."));
    let too_large = || Refusal(format!("The notes link is too large: {LIMITS}."));
    let (_, payload) = link.split_once(NOTES_KEY).ok_or_else(|| damaged(&"it has no #notes= part"))?;
    if payload.len() > LONGEST {
        return Err(too_large());
    }
    let json = unseal(payload, MOST_CONTENTS, LIMITS).map_err(|error| match error {
        ReadError::LinkCutShort => Refusal("The notes link was cut short. Ask for the whole link.".into()),
        ReadError::Newer(_) => Refusal("The notes link is from a newer Blockyard. Reload to update.".into()),
        ReadError::TooLarge(_) => too_large(),
        ReadError::LinkDamaged(cause) => damaged(&cause.replace("a level", "notes")),
        other => damaged(&other),
    })?;
    let Contents { level, samples, notes } =
        serde_json::from_slice(&json).map_err(|error| damaged(&json_cause(&error)))?;
    if notes.len() > MOST_NOTES || samples.len() > 2 * SAMPLES {
        return Err(too_large());
    }
    let read = |(record, at, translation, rotation): Placed| {
        let (note, [at, translation]) = (Note::read(record)?, [at, translation].map(DVec3::from));
        if note.key.is_empty() || at.length().max(translation.length()) > MAX_DISTANCE {
            refuse!("a note has no key, or is more than 1,000 km away");
        }
        note.validate()?;
        Ok(LooseNote { note, at, anchor: Pose { translation, rotation: Pose::unit_rotation(rotation)? } })
    };
    let notes = notes.into_iter().map(read).collect::<Outcome<_>>().map_err(|cause| damaged(&cause))?;
    Ok(SentNotes { level_name: level, notes, samples })
}
