//! FGD files, which list a game's entity classes.

mod parse;
mod tokens;

use std::sync::Arc;

use blockyard_level::{Class, ClassField, Classes, FieldKind, Outcome, Refusal, refuse};
use rustc_hash::{FxHashMap, FxHashSet};

use self::parse::{Declared, Statement, next_statement};
use self::tokens::Tokens;
use crate::Companions;
use crate::text::{HAS_ZERO_BYTES, decode, quoted};

/// With all that it includes.
const MOST_BYTES: usize = 8 << 20;
const MOST_FILES: usize = 64;
/// Of base classes, one upon another.
const DEEPEST: usize = 64;

#[derive(Debug)]
pub struct Definitions {
    pub classes: Vec<Class>,
    /// What was left out or changed, as sentences.
    pub notes: Vec<String>,
    /// The checksums of the files that it was read from.
    files: FxHashSet<u32>,
}

impl Definitions {
    /// Whether a file with these bytes is part of it.
    pub fn includes(&self, bytes: &[u8]) -> bool {
        self.files.contains(&crc32fast::hash(bytes))
    }
}

struct Reader {
    companions: Companions,
    units_per_metre: f64,
    files: FxHashSet<u32>,
    bytes: usize,
    /// By the name in lower case, and whether it is a base class. Each has its place in its file.
    declared: FxHashMap<(String, bool), (String, Arc<Declared>)>,
    resolved: FxHashMap<(String, bool), Arc<Class>>,
    resolved_bytes: u64,
    notes: Vec<String>,
}

/// Each class has the fields of its bases. A later class takes the place of an earlier one of its name.
pub fn read_fgd(bytes: &[u8], companions: Companions, units_per_metre: f64) -> Outcome<Definitions> {
    let (files, declared, resolved, notes) = Default::default();
    let mut reader =
        Reader { companions, units_per_metre, files, bytes: 0, declared, resolved, resolved_bytes: 0, notes };
    reader.read(bytes, "")?;
    let mut keys = Vec::from_iter(reader.declared.keys().filter(|(_, is_base)| !is_base).cloned());
    keys.sort();
    if keys.is_empty() {
        refuse!("It holds no point or brush classes.");
    }
    let classes = keys.iter().map(|key| reader.resolve(key, 0).map(Arc::unwrap_or_clone)).collect::<Outcome<_>>()?;
    Ok(Definitions { classes, notes: reader.notes, files: reader.files })
}

impl Reader {
    /// `within` starts each message on an included file.
    fn read(&mut self, bytes: &[u8], within: &str) -> Outcome {
        // Files may include each other.
        if !self.files.insert(crc32fast::hash(bytes)) {
            return Ok(());
        }
        self.bytes += bytes.len();
        if self.bytes > MOST_BYTES || self.files.len() > MOST_FILES {
            refuse!("It is too large: an FGD file with all that it includes is at most 64 files and 8 MB.");
        }
        let (text, note) = decode(bytes);
        if crate::text::has_zero_bytes(&text) {
            refuse!("{within}It cannot be read: {HAS_ZERO_BYTES}.");
        }
        self.notes.extend(note.map(|note| format!("{within}{note}")));
        let (mut tokens, mut included) = (Tokens::new(&text), FxHashSet::default());
        while let Some((line, statement)) =
            next_statement(&mut tokens, self.units_per_metre).or_else(|cause| refuse!("{within}{cause}"))?
        {
            let place = format!("{within}Line {line}");
            match statement {
                Statement::Include(name) if !included.insert(name.to_lowercase()) => {}
                Statement::Include(_) if included.len() > MOST_FILES => {
                    refuse!("{place}: a file includes at most 64 others.")
                }
                Statement::Include(name) => {
                    let bytes = self
                        .companions
                        .file(&name)
                        .or_else(|cause| refuse!("{place}: {cause}. Bring it together with this file."))?;
                    self.read(&bytes, &format!("In {}: ", quoted(&name)))?;
                }
                Statement::Class(_) if self.declared.len() > 2 * Classes::MOST => {
                    refuse!("{place}: a level holds at most 4,096 classes.")
                }
                Statement::Class(mut declared) => {
                    if let Some((_, old)) =
                        self.declared.get(&(declared.class.name.to_lowercase(), false)).filter(|_| declared.is_override)
                    {
                        let fields = [&old.class.fields[..], &declared.class.fields].concat();
                        if fields.len() > Class::MOST_FIELDS || old.bases.len() > DEEPEST {
                            refuse!("{place}: a class has at most 1,024 fields and 64 bases.");
                        }
                        (declared.class, declared.bases) =
                            (Class { fields, ..old.class.clone() }, [&old.bases[..], &declared.bases].concat());
                    }
                    self.declared
                        .insert((declared.class.name.to_lowercase(), declared.is_base), (place, declared.into()));
                }
            }
        }
        Ok(())
    }

    fn resolve(&mut self, key: &(String, bool), depth: usize) -> Outcome<Arc<Class>> {
        if let Some(known) = self.resolved.get(key) {
            return Ok(known.clone());
        }
        let (place, declared) = self.declared[key].clone();
        let refusal =
            |cause: &dyn std::fmt::Display| Refusal(format!("{place}, {}: {cause}.", quoted(&declared.class.name)));
        if depth > DEEPEST || declared.bases.len() > DEEPEST {
            return Err(refusal(&"it is its own base, or has more than 64"));
        }
        let mut class = Class { fields: Vec::new(), ..declared.class.clone() };
        for name in &declared.bases {
            let found = [true, false].map(|is_base| (name.to_lowercase(), is_base));
            let Some(found) = found.iter().find(|it| self.declared.contains_key(it) && *it != key) else {
                let note = format!("{place}: the base class {} is missing, so its fields are too.", quoted(name));
                self.notes.extend((self.notes.len() < 200).then_some(note));
                continue;
            };
            let base = self.resolve(found, depth + 1)?;
            (class.colour, class.bounds) = (class.colour.or(base.colour), class.bounds.or(base.bounds));
            self.add_fields(&mut class, &base).map_err(|cause| refusal(&cause))?;
        }
        self.add_fields(&mut class, &declared.class).and_then(|()| class.check()).map_err(|cause| refusal(&cause))?;
        Ok(self.resolved.entry(key.clone()).or_insert(class.into()).clone())
    }

    /// A field takes the place of one with its key, but flags add to those before them.
    fn add_fields(&mut self, class: &mut Class, other: &Class) -> Outcome {
        self.resolved_bytes += other.file_bytes();
        if self.resolved_bytes > 2 * Classes::MOST_BYTES {
            refuse!("a level's classes take at most 32 MB together");
        }
        let mut places =
            FxHashMap::from_iter(class.fields.iter().enumerate().map(|(index, it)| (it.key.clone(), index)));
        for field in &other.fields {
            let index = *places.entry(field.key.clone()).or_insert(class.fields.len());
            match class.fields.get_mut(index) {
                Some(old) if [old.kind, field.kind] == [FieldKind::Flags; 2] => *old = merged_flags(old, field)?.into(),
                Some(old) => *old = field.clone(),
                None => class.fields.push(field.clone()),
            }
        }
        Ok(())
    }
}

fn merged_flags(old: &ClassField, new: &ClassField) -> Outcome<ClassField> {
    let number = |text: &str| text.parse::<i64>().unwrap_or(0);
    let options = std::collections::BTreeMap::from_iter(
        old.options.iter().chain(&new.options).map(|it| (number(&it.0), it.clone())),
    );
    if options.len() > 64 {
        refuse!("a field has at most 64 flags");
    }
    let replaced = new.options.iter().fold(0, |all, (flag, _)| all | number(flag));
    let default = (number(&old.default) & !replaced | number(&new.default)).to_string();
    Ok(ClassField { options: options.into_values().collect(), default, ..new.clone() })
}
