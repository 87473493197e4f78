//! One person's copy of a shared level.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::sync::Arc;

use blockyard_formats::VERSION;
use blockyard_level::{Asset, ChangeSet, EntityId, ID_BLOCK, Level, Mend, Outcome, id_block, refuse};
use yrs::{Any, StateVector};

use crate::numbering::Numbering;
use crate::overtaking::Watch;
use crate::projection;
use crate::properties::HERE;
use crate::reading::Source;
use crate::records::{Name, Records};
use crate::sheet::{MOST_ROOM_BYTES, MOST_UPDATE_BYTES, PIECE_BYTES, Sheet};
use crate::undoing::built_on;
use crate::writing::{Edit, Write, Writer};

/// It is written last of a new room, and holds the version of the level file that the records follow.
const FORMAT: &str = "format";
/// Bytes that Yjs adds to a key and its value, at most.
const ITEM_BYTES: usize = 24;
const NEWER: &str = "Somebody edits this level with a newer Blockyard. Reload the page to join them.";

/// What others' changes that wait mean for some entities.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Bearing {
    None,
    Changes,
    Deletes,
}

pub struct Room {
    pub(crate) sheet: Sheet,
    records: Records,
    numbering: Numbering,
    mends: Vec<Mend>,
    /// The records that have changed do not say all that must change of the level.
    is_stale: bool,
    /// The records that were written here.
    touched: BTreeSet<Name>,
    pub(crate) watch: Watch,
    news: Vec<String>,
    /// The block that new ids are taken from, and the next place in it.
    ids: (u32, u64),
    /// All that the relay must have stored for nothing made here to be missing.
    pub(crate) owed: StateVector,
    /// About what the document takes.
    bytes: usize,
    /// How much of the log has been handed to storage.
    stored: usize,
}

impl fmt::Debug for Room {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "Room of {} records", self.records.len())
    }
}

impl Room {
    /// `random` must differ for each person and each visit. `log` is what [`Self::take_unstored`] gave on earlier ones.
    pub fn new(random: u64, log: impl IntoIterator<Item = Vec<u8>>) -> Outcome<Self> {
        let mut sheet = Sheet::new(random & u64::from(u32::MAX));
        let (mut watch, mut arrived) = (Watch::default(), BTreeSet::new());
        for update in log {
            sheet.receive(&update)?;
            let keys = sheet.arrived.take();
            watch.add(&sheet, keys.iter().cloned());
            arrived.extend(keys);
        }
        sheet.arrived.replace(arrived);
        let (owed, stored) = (sheet.state(), sheet.log.len());
        Ok(Self {
            sheet,
            records: Records::new(),
            numbering: Numbering::of(&Records::new()),
            mends: Vec::new(),
            is_stale: false,
            touched: BTreeSet::new(),
            watch,
            news: Vec::new(),
            ids: (id_block(random), 1),
            owed,
            bytes: 0,
            stored,
        })
    }

    /// Takes another person's update. The level follows with [`Self::merge`].
    pub fn receive(&mut self, update: &[u8]) -> Outcome {
        self.bytes += update.len();
        self.sheet.receive(update)
    }

    /// The updates that were made here since this was last called.
    pub fn take_unsent(&mut self) -> Vec<Vec<u8>> {
        self.sheet.unsent.drain(..).map(|place| self.sheet.log[place].clone()).collect()
    }

    /// Whether all of a level is here, in a format that this version reads.
    pub fn check(&self) -> Outcome<bool> {
        match self.sheet.text(FORMAT).map(|text| text.parse::<u64>()) {
            Some(Ok(version)) if version > VERSION.into() => refuse!("{NEWER}"),
            format => Ok(format.is_some() && !self.sheet.has_gaps()),
        }
    }

    /// The level as the document has it, worked out from all its records.
    pub fn level(&mut self) -> Level {
        self.take_arrivals();
        let (level, mends) = projection::whole(self.source(), &Level::default());
        (self.mends, self.is_stale) = (mends, false);
        level
    }

    /// Makes `level` this room's. Whatever it has that the document lacks is shared, as all of it is with a new room.
    /// Gives what that changed of it.
    pub fn adopt(&mut self, level: &mut Level) -> Outcome<ChangeSet> {
        self.check()?;
        let is_new = self.sheet.text(FORMAT).is_none();
        let changes = self.level().replace_with(level);
        self.bytes = self.sheet.since(&StateVector::default()).len();
        while self
            .records
            .range(Name::Entity(EntityId(u64::from(self.ids.0) * ID_BLOCK))..)
            .next()
            .is_some_and(|(name, _)| *name < Name::Entity(EntityId(u64::from(self.ids.0 + 1) * ID_BLOCK)))
        {
            self.ids.0 += 1;
        }
        self.ids.1 = level.next_shown_number();
        if is_new {
            let mut writer = self.writer();
            writer.add_usual_settings();
            self.write(writer.writes, Vec::new(), false)?;
        }
        let mut writer = self.writer();
        writer.add(level, &changes);
        let changed = self.write(writer.writes, writer.assets, false)?;
        if is_new {
            self.sheet.set([(FORMAT.into(), VERSION.to_string().into())]);
            (self.owed, self.touched) = (self.sheet.state(), BTreeSet::new());
        }
        Ok(self.follow(level, &changed, &changes))
    }

    /// Shares a transaction that `level` has just taken. Gives what undoes it, and what more that has changed of the level.
    pub fn share(&mut self, level: &mut Level, changes: &ChangeSet) -> Outcome<(Edit, ChangeSet)> {
        self.check()?;
        let mut writer = self.writer();
        writer.add(level, changes);
        let Writer { writes, edit, assets, .. } = writer;
        let changed = self.write(writes, assets, true)?;
        Ok((edit, self.follow(level, &changed, changes)))
    }

    /// Undoes or redoes an edit, but for the properties that somebody has changed since.
    pub fn step(&mut self, level: &mut Level, edit: &Edit, is_undo: bool) -> Outcome<ChangeSet> {
        self.check()?;
        let (from, to, mut writes) = (usize::from(is_undo), usize::from(!is_undo), Vec::new());
        let kept = if is_undo { built_on(edit, self.source(), level) } else { BTreeSet::new() };
        for settings in edit.0.chunk_by(|a, b| a.name == b.name).filter(|it| !kept.contains(&it[0].name)) {
            let present = self.records.get(&settings[0].name).map(|it| it.properties()).unwrap_or_default();
            for setting in settings.iter().filter(|it| present.get(&it.path).unwrap_or_default() == &it.values[from]) {
                let is_overtaken = self.sheet.arrived.borrow().contains(&*setting.name.key(Some(&setting.path)));
                writes.extend(
                    (!is_overtaken)
                        .then(|| (setting.name.clone(), Some(setting.path.clone()), setting.values[to].to_string())),
                );
            }
        }
        let changed = self.write(writes, Vec::new(), true)?;
        Ok(self.follow(level, &changed, &ChangeSet::default()))
    }

    /// Whether others' changes wait, each of them whole.
    pub fn has_arrivals(&self) -> bool {
        !self.sheet.arrived.borrow().is_empty() && self.check() == Ok(true)
    }

    /// Of those changes on the entities that are `held`, and with `holds_settings` on all but entities.
    pub fn bearing(&self, is_held: impl Fn(EntityId) -> bool, holds_settings: bool) -> Bearing {
        let bearing = |key: &Arc<str>| match Name::of_key(key) {
            Some((Name::Entity(id), Some(HERE))) if is_held(id) && self.sheet.text(key).as_deref() != Some("true") => {
                Bearing::Deletes
            }
            Some((Name::Entity(id), _)) if is_held(id) => Bearing::Changes,
            Some((Name::Entity(_), _)) | None => Bearing::None,
            Some(_) if holds_settings => Bearing::Changes,
            Some(_) => Bearing::None,
        };
        self.sheet.arrived.borrow().iter().map(bearing).max().unwrap_or(Bearing::None)
    }

    /// Has `level` take them in.
    pub fn merge(&mut self, level: &mut Level) -> ChangeSet {
        let overtaken = self.watch.take_overtaken(&self.sheet).into_iter().filter_map(|id| level.get(id));
        self.news.extend(overtaken.map(|it| {
            format!(
                "Somebody changed {} too while one of you was offline, and their version is the one that stays.",
                it.label()
            )
        }));
        let changed = self.take_arrivals();
        self.follow(level, &changed, &ChangeSet::default())
    }

    /// What has been mended of the work done here, since this was last called.
    pub fn take_news(&mut self) -> Vec<String> {
        std::mem::take(&mut self.news)
    }

    /// The updates that storage lacks, each with its place among them all. Storage must never have what the level that it
    /// keeps has not taken in, because opening that would undo it.
    pub fn take_unstored(&mut self) -> Vec<(usize, &[u8])> {
        let first = self.stored;
        if self.sheet.arrived.borrow().is_empty() && !self.sheet.has_gaps() {
            self.stored = self.sheet.log.len();
        }
        (first..self.stored).map(|place| (place, &self.sheet.log[place][..])).collect()
    }

    /// Says whether storage, which has `kept` updates, should drop them and take all anew. A long log becomes one update.
    pub fn compact(&mut self, kept: usize) -> bool {
        const LONG_LOG: usize = 500;
        let whole = (self.sheet.log.len() > LONG_LOG && self.sheet.unsent.is_empty())
            .then(|| self.sheet.since(&StateVector::default()));
        if let Some(whole) = whole.filter(|it| it.len() < MOST_UPDATE_BYTES && !self.sheet.has_gaps()) {
            self.sheet.log = vec![whole];
        }
        self.stored = if kept == self.sheet.log.len() { kept } else { 0 };
        self.stored != kept
    }

    fn source(&self) -> Source<'_> {
        Source { records: &self.records, sheet: &self.sheet, numbering: &self.numbering }
    }

    fn writer(&self) -> Writer<'_> {
        Writer::new(&self.records, &self.numbering, self.ids.0)
    }

    fn renumber(&mut self, changed: &BTreeSet<Name>) {
        if changed.range(Name::Material(0)..=Name::Material(u64::MAX)).next().is_some() {
            let earlier = std::mem::replace(&mut self.numbering, Numbering::of(&self.records));
            self.is_stale |= !self.numbering.agrees_with(&earlier);
        }
    }

    fn take_arrivals(&mut self) -> BTreeSet<Name> {
        let mut changed = BTreeSet::new();
        for key in self.sheet.arrived.take() {
            let Some((name, path)) = Name::of_key(&key) else {
                // An asset can come after a third person's use of it.
                self.is_stale |= !self.mends.is_empty();
                continue;
            };
            self.records.entry(name.clone()).or_default().put(path, self.sheet.text(&key));
            changed.insert(name);
        }
        self.renumber(&changed);
        changed
    }

    /// As one update if it `is_whole`. Gives the records that it changed.
    fn write(&mut self, writes: Vec<Write>, assets: Vec<Asset>, is_whole: bool) -> Outcome<BTreeSet<Name>> {
        let new =
            BTreeMap::from_iter(assets.iter().filter(|it| !self.sheet.has_asset(it.hash())).map(|it| (it.hash(), it)));
        let packed = Vec::from_iter(
            new.into_iter().map(|(hash, asset)| (hash, miniz_oxide::deflate::compress_to_vec(&asset.bytes(), 3))),
        );
        let entries = Vec::from_iter(
            writes.iter().map(|(name, path, json)| (name.key(path.as_deref()), Arc::<str>::from(&**json))),
        );
        let size = |(key, json): &(String, Arc<str>)| key.len() + json.len() + ITEM_BYTES;
        let own: usize = entries.iter().map(size).sum();
        if own > MOST_UPDATE_BYTES && (is_whole || entries.iter().any(|it| size(it) > MOST_UPDATE_BYTES - PIECE_BYTES))
        {
            refuse!("That is too much to share at once: one edit takes at most 16 MB.");
        }
        let more = own + packed.iter().map(|(_, bytes)| bytes.len()).sum::<usize>();
        if self.bytes + more > MOST_ROOM_BYTES {
            self.bytes = self.sheet.since(&StateVector::default()).len();
        }
        if self.bytes + more > MOST_ROOM_BYTES {
            refuse!("That is too much to share: a room holds at most 64 MB, with all that has been deleted in it.");
        }
        self.bytes += more;
        packed.iter().for_each(|(hash, bytes)| self.sheet.add_asset(*hash, bytes));
        let (mut piece, mut taken) = (Vec::new(), 0);
        for entry in &entries {
            piece.push((entry.0.clone(), Any::String(entry.1.clone())));
            taken += size(entry);
            if taken > PIECE_BYTES && !is_whole {
                taken = 0;
                self.sheet.set(piece.drain(..));
            }
        }
        self.sheet.set(piece);
        let set = writes.iter().zip(&entries).filter(|((_, path, _), _)| path.is_some());
        self.watch.add(&self.sheet, set.map(|(_, (key, _))| key.as_str().into()));
        if more > 0 {
            self.owed = self.sheet.state();
        }
        let put = |((name, path, _), (_, json)): (Write, (String, Arc<str>))| {
            self.records.entry(name.clone()).or_default().put(path.as_deref(), Some(json));
            name
        };
        let changed = BTreeSet::from_iter(writes.into_iter().zip(entries).map(put));
        self.touched.extend(changed.iter().cloned());
        self.renumber(&changed);
        Ok(changed)
    }

    /// Makes `level` what the records give, now that some have `changed`. It has already taken its `own` share of that.
    fn follow(&mut self, level: &mut Level, changed: &BTreeSet<Name>, own: &ChangeSet) -> ChangeSet {
        let (block, next) = &mut self.ids;
        *next = level
            .next_id()
            .checked_sub(u64::from(*block) * ID_BLOCK)
            .filter(|it| *it < ID_BLOCK)
            .map_or(*next, |it| it.max(*next));
        let stepped = (!std::mem::take(&mut self.is_stale))
            .then(|| projection::step(self.source(), level, (changed, own), &self.mends));
        let changes = stepped.flatten().unwrap_or_else(|| {
            let (whole, mends) = projection::whole(self.source(), level);
            let known = BTreeSet::from_iter(&self.mends);
            let news =
                mends.iter().filter(|mend| !mend.text.is_empty() && !known.contains(mend) && self.has_share_in(mend));
            self.news.extend(Vec::from_iter(news.map(|mend| mend.text.clone())));
            self.mends = mends;
            level.replace_with(&whole)
        });
        level.take_ids_from(self.ids.0, self.ids.1, |id| self.records.contains_key(&Name::Prefab(id)));
        changes
    }

    fn has_share_in(&self, Mend { prefab, ids, .. }: &Mend) -> bool {
        let name = |id: &EntityId| prefab.map_or(Name::Entity(*id), |prefab| Name::Part(prefab, *id));
        match prefab {
            _ if !ids.is_empty() => ids.iter().any(|id| self.touched.contains(&name(id))),
            Some(_) => !self.touched.is_empty(),
            None => self.touched.range(..Name::Prefab(blockyard_level::PrefabId(0))).next().is_some(),
        }
    }
}
