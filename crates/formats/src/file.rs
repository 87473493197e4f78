//! The `.blockyard` file: JSON with one entity on a line.

use std::collections::BTreeMap;
use std::fmt;

use blockyard_level::limits::{ENTITY_LIMIT_TEXT, MAX_ENTITIES, MAX_FILE_BYTES};
use blockyard_level::{Level, ORDER_GAP, PartIds, Settings};
use serde::Deserialize;
use serde::de::{Deserializer, Error as _, SeqAccess, Visitor};
use serde_json::Value;
use serde_json::value::RawValue;

use crate::assets::{Assets, data_url};
use crate::error::json_cause;
use crate::json_style::write_json;
use crate::record::{EntityRecord, List, outline, read_world, world_json};
use crate::{ReadError, VERSION, text};

pub const EXTENSION: &str = "blockyard";
const FORMAT: &str = "blockyard";

/// A Blockyard level.
#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(title = "Blockyard level"))]
#[serde(deny_unknown_fields)]
struct LevelRecord<'a> {
    #[cfg_attr(test, schemars(extend("const" = FORMAT)))]
    format: String,
    #[cfg_attr(test, schemars(range(min = 1, max = VERSION)))]
    version: u64,
    name: Option<String>,
    #[serde(borrow)]
    #[cfg_attr(test, schemars(with = "Option<crate::record::WorldRecord>"))]
    world: Option<&'a RawValue>,
    /// Built-in materials are left out unless they have been edited.
    #[serde(borrow, default, deserialize_with = "limited_list")]
    #[cfg_attr(test, schemars(with = "Vec<crate::record::material::MaterialRecord>"))]
    materials: Vec<&'a RawValue>,
    /// The meshes in the Assets panel.
    #[serde(borrow, default, deserialize_with = "limited_list")]
    #[cfg_attr(test, schemars(with = "Vec<crate::record::mesh::MeshEntryRecord>"))]
    meshes: Vec<&'a RawValue>,
    #[serde(borrow, default, deserialize_with = "limited_list")]
    #[cfg_attr(test, schemars(with = "Vec<crate::record::prefab::PrefabRecord>"))]
    prefabs: Vec<&'a RawValue>,
    #[serde(borrow, default, deserialize_with = "limited_list")]
    #[cfg_attr(test, schemars(with = "Vec<crate::record::class::ClassRecord>"))]
    classes: Vec<&'a RawValue>,
    /// Siblings keep the order they have here.
    #[serde(borrow, default, deserialize_with = "limited_list")]
    #[cfg_attr(test, schemars(with = "Vec<EntityRecord>"))]
    entities: Vec<&'a RawValue>,
    /// Images, meshes and terrain chunks as base64 data URLs. The writer keys each by the SHA-256 of its bytes.
    #[serde(borrow, default)]
    #[cfg_attr(test, schemars(with = "BTreeMap<String, String>"))]
    assets: BTreeMap<String, &'a RawValue>,
}

/// What every version of the file has in common.
#[derive(Deserialize)]
struct Header {
    format: Option<Value>,
    version: Option<Value>,
}

/// What names a record in a message.
#[derive(Deserialize)]
struct Numbered {
    id: u64,
}

/// The same level always gives the same text.
pub fn write_level(level: &Level) -> String {
    let mut out = format!(r#"{{"format": "{FORMAT}", "version": {VERSION}, "name": "#).into_bytes();
    write_json(&mut out, &level.settings().name);
    if let Some(world) = world_json(level.world()) {
        out.extend(format!(",\n\"world\": {world}").bytes());
    }
    for list in List::ALL {
        let lines = list.lines(level.settings());
        if !lines.is_empty() {
            write_lines(&mut out, &format!(r#", "{}": ["#, list.key()), lines, "]", |out, line| {
                out.extend(line.bytes())
            });
        }
    }
    write_lines(&mut out, r#", "entities": ["#, outline(level), "]", |out, record| write_json(out, &record));
    let assets = level.assets().sorted();
    if !assets.is_empty() {
        write_lines(&mut out, r#", "assets": {"#, assets, "}", |out, asset| {
            out.extend_from_slice(format!(r#""{}": ""#, asset.hash()).as_bytes());
            out.extend_from_slice(data_url(asset).as_bytes());
            out.push(b'"');
        });
    }
    out.extend(b"}\n");
    String::from_utf8(out).expect("JSON is UTF-8")
}

fn write_lines<T>(
    out: &mut Vec<u8>,
    opening: &str,
    items: impl IntoIterator<Item = T>,
    closing: &str,
    write: impl Fn(&mut Vec<u8>, T),
) {
    out.extend(opening.bytes());
    for (index, item) in items.into_iter().enumerate() {
        out.extend(if index == 0 { "\n" } else { ",\n" }.bytes());
        write(out, item);
    }
    out.push(b'\n');
    out.extend(closing.bytes());
}

/// For text that Blockyard or a script has given, which has no bad bytes to tell of.
pub fn read_level(bytes: &[u8]) -> Result<Level, ReadError> {
    read_level_file(bytes).map(|(level, _)| level)
}

/// With a note for the user, if the file has bytes that are not text.
pub fn read_level_file(bytes: &[u8]) -> Result<(Level, Option<String>), ReadError> {
    if bytes.len() as u64 > MAX_FILE_BYTES {
        return Err(ReadError::TooLarge("a level file is at most 256 MB"));
    }
    let (text, note) = text::decode(bytes);
    let record = read_outline(&text)?;

    let place_of = |json: &RawValue, inner_line: usize, noun: &str| {
        let json = json.get();
        let line = text::line_at(text.as_bytes(), json.as_ptr().addr() - text.as_ptr().addr()) + inner_line.max(1) - 1;
        match serde_json::from_str::<Numbered>(json).ok().filter(|_| json.starts_with('{')).map(|record| record.id) {
            Some(id) => format!("Line {line}, {noun} {id}"),
            None => format!("Line {line}"),
        }
    };
    let mut assets = Assets::default();
    for (key, json) in &record.assets {
        let url: String = serde_json::from_str(json.get()).unwrap_or_default();
        assets.add_data_url(key, &url).map_err(|cause| ReadError::invalid(place_of(json, 1, "asset"), cause))?;
    }
    let mut settings = Settings::default();
    settings.name = record.name.clone().unwrap_or(settings.name);
    for (list, records) in
        List::ALL.into_iter().zip([&record.materials, &record.meshes, &record.prefabs, &record.classes])
    {
        list.read(records, &assets, &mut settings)
            .map_err(|(index, line, cause)| ReadError::invalid(place_of(records[index], line, list.noun()), cause))?;
    }
    if let Some(json) = record.world {
        settings.world =
            read_world(json.get()).map_err(|(line, cause)| ReadError::invalid(place_of(json, line, "world"), cause))?;
    }

    let place = |index: usize, inner_line: usize| place_of(record.entities[index], inner_line, "entity");
    let (mut entities, mut part_ids) = (Vec::with_capacity(record.entities.len()), PartIds::new());
    for (index, json) in record.entities.iter().enumerate() {
        let entity =
            EntityRecord::parse(json.get()).map_err(|(line, cause)| ReadError::invalid(place(index, line), cause))?;
        part_ids.extend((!entity.parts.is_empty()).then(|| (index, entity.parts.clone())));
        let entity = entity.into_entity(index as i64 * ORDER_GAP, &assets);
        entities.push(entity.map_err(|cause| ReadError::invalid(place(index, 1), cause))?);
    }
    Level::from_outline(settings, entities, &part_ids)
        .map(|level| (level, note))
        .map_err(|error| ReadError::of_level(error, |index| place(index, 1)))
}

/// Reads all but the insides of the entities.
fn read_outline(text: &str) -> Result<LevelRecord<'_>, ReadError> {
    match text.trim_start().chars().next() {
        None => return Err(ReadError::Empty),
        _ if crate::text::has_zero_bytes(text) => {
            return Err(ReadError::NotALevel(text::HAS_ZERO_BYTES.into()));
        }
        Some('{') => {}
        Some(_) => return Err(ReadError::NotALevel("it does not start as a JSON object".into())),
    }
    let error = match serde_json::from_str::<LevelRecord>(text) {
        Ok(record) => return check_header(Some(&record.format), Some(record.version)).map(|()| record),
        Err(error) => error,
    };
    // Another format or a newer version explains an unknown key better than the key does.
    if let Ok(Header { format, version }) = serde_json::from_str(text) {
        check_header(format.as_ref().and_then(Value::as_str), version.as_ref().and_then(Value::as_u64))?;
    }
    Err(ReadError::invalid(format!("Line {}", error.line()), json_cause(&error)))
}

fn check_header(format: Option<&str>, version: Option<u64>) -> Result<(), ReadError> {
    if format != Some(FORMAT) {
        return Err(ReadError::NotALevel(format!(r#"it lacks "format": "{FORMAT}""#)));
    }
    check_version(version.unwrap_or(0))
}

pub(crate) fn check_version(version: u64) -> Result<(), ReadError> {
    match version {
        0 => Err(ReadError::NotALevel(r#"its "version" must be a positive integer"#.into())),
        version if version > u64::from(VERSION) => Err(ReadError::Newer(version)),
        _ => Ok(()),
    }
}

/// Stops at the entity limit, before the list takes more memory.
fn limited_list<'de, D: Deserializer<'de>>(input: D) -> Result<Vec<&'de RawValue>, D::Error> {
    struct List;

    impl<'de> Visitor<'de> for List {
        type Value = Vec<&'de RawValue>;

        fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
            out.write_str("a list")
        }

        fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Self::Value, A::Error> {
            let mut list = Vec::new();
            while let Some(item) = items.next_element()? {
                if list.len() == MAX_ENTITIES {
                    return Err(A::Error::custom(ENTITY_LIMIT_TEXT));
                }
                list.push(item);
            }
            Ok(list)
        }
    }

    input.deserialize_seq(List)
}

/// A name to download a level under, which is one plain file name on every system.
pub fn file_name(level_name: &str, extension: &str) -> String {
    const LONGEST: usize = 60;
    let is_unsafe = |letter: char| {
        letter.is_control()
            || r#"/\:*?"<>|"#.contains(letter)
            || matches!(letter, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
    };
    let safe: String =
        level_name.chars().take(LONGEST).map(|letter| if is_unsafe(letter) { '_' } else { letter }).collect();
    let stem = safe.trim_matches([' ', '.']);
    format!("{}.{extension}", if stem.is_empty() { "level" } else { stem })
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_published_schema_is_the_one_the_code_gives() {
        let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/level.schema.json");
        let schema = serde_json::to_string_pretty(&schemars::schema_for!(super::LevelRecord)).unwrap() + "\n";
        if std::env::var_os("BLOCKYARD_UPDATE").is_some() {
            std::fs::write(path, &schema).unwrap();
        }
        assert_eq!(std::fs::read_to_string(path).unwrap(), schema, "run with BLOCKYARD_UPDATE=1 to rewrite it");
    }
}
