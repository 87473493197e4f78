//! A whole level in a URL's fragment.
//!
//! Ids, positions and sizes go in columns. What is left of each entity is its JSON from the level
//! file, so whatever a file can hold, a link can.

use blockyard_level::limits::MAX_ENTITIES;
use blockyard_level::{Asset, AssetHash, Level, ORDER_GAP, Outcome, PartIds, Settings, Viewpoint, refuse};

use crate::ReadError;
use crate::assets::Assets;
use crate::columns::{Coding, MALFORMED, Packer, Unpacker};
use crate::json_style::write_json;
use crate::record::{EntityRecord, List, outline, read_world, world_json};
use crate::seal::{seal, unseal};

pub const LINK_KEY: &str = "#level=";
const MAX_LINK_LENGTH: usize = 1 << 20;
const MAX_CONTENTS: usize = 64 << 20;
const TOO_LONG: &str =
    "This level is too large for a link, which holds at most 1 MB, or 64 MB once unpacked. Send it as a file.";
#[derive(Debug)]
pub struct SharedLevel {
    pub level: Level,
    pub viewpoint: Option<Viewpoint>,
}

/// A link to the app at `base`. It holds what [`Level::shareable`] does, but for the solids' edit logs.
pub fn write_link(base: &str, level: &Level, viewpoint: Option<Viewpoint>) -> Outcome<String> {
    let level = &level.shareable()?.0;
    // No real mesh or image deflates this far, so there is no need to spend seconds trying.
    if level.assets().bytes() > 16 * MAX_LINK_LENGTH as u64 {
        refuse!("{TOO_LONG}");
    }
    let contents = pack(level, &level.assets().sorted(), viewpoint);
    if contents.len() > MAX_CONTENTS {
        refuse!("{TOO_LONG}");
    }
    let link = format!("{base}{LINK_KEY}{}", seal(&contents));
    if link.len() > MAX_LINK_LENGTH { refuse!("{TOO_LONG}") } else { Ok(link) }
}

/// What takes the room in the link of a shareable level, in about as many characters, the most first.
pub fn link_sizes(level: &Level) -> Vec<(String, usize)> {
    // A sample tells how well the rest deflates.
    let characters = |bytes: &[u8]| {
        let sample = &bytes[..bytes.len().min(1 << 17)];
        let ratio = miniz_oxide::deflate::compress_to_vec(sample, 6).len() as f64 / sample.len().max(1) as f64;
        (bytes.len() as f64 * ratio * 4.0 / 3.0) as usize
    };
    let textures = level.materials().iter().map(|(_, material)| {
        (format!("The texture of {}", material.label()), Vec::from_iter(material.textures().cloned().map(Asset::Image)))
    });
    let of_entities = level.walk().filter(|entity| entity.has_assets()).map(|entity| {
        let kind =
            if entity.name.trim().is_empty() { String::new() } else { format!(" ({})", entity.kind().to_lowercase()) };
        (entity.label() + &kind, entity.assets().collect())
    });
    let mut seen = rustc_hash::FxHashSet::<AssetHash>::default();
    let mut sizes = Vec::from([("Objects and settings".to_owned(), characters(&pack(level, &[], None)))]);
    for (name, assets) in textures.chain(of_entities) {
        let size: usize = assets.iter().filter(|it| seen.insert(it.hash())).map(|it| characters(&it.bytes())).sum();
        sizes.extend((size > 0).then_some((name, size)));
    }
    sizes.sort_by_key(|(_, size)| std::cmp::Reverse(*size));
    sizes
}

/// Reads a link or its fragment, also with what a chat or mail program added around or inside it.
pub fn read_link(link: &str) -> Result<SharedLevel, ReadError> {
    if link.len() > MAX_LINK_LENGTH {
        return Err(ReadError::TooLarge("a link is at most 1 MB"));
    }
    let (_, payload) = link.split_once(LINK_KEY).ok_or(ReadError::LinkDamaged("it has no #level= part"))?;
    unpack(&unseal(payload, MAX_CONTENTS, "a link unpacks to at most 64 MB")?)
}

fn pack(level: &Level, assets: &[&Asset], viewpoint: Option<Viewpoint>) -> Vec<u8> {
    let (mut ids, mut remainders) = (Vec::new(), Vec::new());
    let [mut translations, mut sizes] = [const { [Vec::new(), Vec::new(), Vec::new()] }; 2];
    let move_out = |columns: &mut [Vec<f64>; 3], vector: &mut [f64; 3]| {
        columns.iter_mut().zip(std::mem::take(vector)).for_each(|(column, value)| column.push(value));
    };
    for mut record in outline(level) {
        ids.extend(record.id.take().map(|id| id as i64));
        move_out(&mut translations, &mut record.translation);
        record.clear_log();
        if let Some(size) = record.size_mut() {
            move_out(&mut sizes, size);
        }
        write_json(&mut remainders, &record);
        remainders.push(b'\n');
    }

    let mut out = Packer::default();
    out.bytes(level.settings().name.as_bytes());
    out.count(viewpoint.iter().len() as u64);
    viewpoint.iter().flat_map(Viewpoint::to_numbers).for_each(|number| out.float(number));
    out.count(assets.len() as u64);
    assets.iter().for_each(|asset| out.bytes(&asset.bytes()));
    out.count(List::ALL.len() as u64);
    List::ALL.iter().for_each(|list| out.bytes(list.json(level.settings()).unwrap_or_default().as_bytes()));
    out.bytes(world_json(level.world()).as_deref().unwrap_or("{}").as_bytes());
    out.count(ids.len() as u64);
    out.count(sizes[0].len() as u64);
    out.bytes(&remainders);
    out.integers(ids.into_iter(), Coding::Deltas);
    translations.iter().for_each(|column| out.lengths(column, Coding::Deltas));
    sizes.iter().for_each(|column| out.lengths(column, Coding::Plain));
    out.0
}

fn unpack(contents: &[u8]) -> Result<SharedLevel, ReadError> {
    let mut input = Unpacker(contents);
    let mut settings = Settings { name: input.text()?.to_owned(), ..Settings::default() };
    let mut viewpoint = None;
    if input.count()? != 0 {
        let mut numbers = [0.0; 7];
        numbers.iter_mut().try_for_each(|number| input.float().map(|value| *number = value))?;
        viewpoint = Viewpoint::from_numbers(numbers);
    }
    let mut assets = Assets::default();
    for _ in 0..input.length()? {
        assets.add_file(input.bytes()?.into()).map_err(|cause| ReadError::invalid("An asset in the link", cause))?;
    }
    for index in 0..input.length()? {
        let list = List::ALL.get(index).ok_or(MALFORMED)?;
        let json = Some(input.text()?).filter(|json| !json.is_empty()).unwrap_or("[]");
        list.read_json(json, &assets, &mut settings)
            .map_err(|cause| ReadError::invalid(format!("A {} in the link", list.noun()), cause))?;
    }
    settings.world =
        read_world(input.text()?).map_err(|(_, cause)| ReadError::invalid("World Settings in the link", cause))?;
    let (count, solid_count) = (input.length()?, input.length()?);
    if count.max(solid_count) > MAX_ENTITIES {
        return Err(ReadError::TOO_MANY_ENTITIES);
    }
    let mut remainders = input.text()?.lines();
    let ids = input.integers(count, Coding::Deltas)?;
    let mut vectors = |length, coding| {
        let [x, y, z] =
            [input.lengths(length, coding)?, input.lengths(length, coding)?, input.lengths(length, coding)?];
        Ok::<_, ReadError>((0..length).map(move |index| [x[index], y[index], z[index]]))
    };
    let (translations, mut sizes) = (vectors(count, Coding::Deltas)?, vectors(solid_count, Coding::Plain)?);

    let place = |index: usize| format!("Entity {} in the link", ids[index]);
    let invalid = |index: usize, cause: String| ReadError::invalid(place(index), cause);
    let (mut entities, mut part_ids) = (Vec::new(), PartIds::new());
    for (index, translation) in translations.enumerate() {
        let mut record =
            EntityRecord::parse(remainders.next().ok_or(MALFORMED)?).map_err(|(_, cause)| invalid(index, cause))?;
        (record.id, record.translation) = (Some(ids[index] as u64), translation);
        if let Some(size) = record.size_mut() {
            *size = sizes.next().ok_or(MALFORMED)?;
        }
        part_ids.extend((!record.parts.is_empty()).then(|| (index, record.parts.clone())));
        entities.push(record.into_entity(index as i64 * ORDER_GAP, &assets).map_err(|cause| invalid(index, cause.0))?);
    }
    let level =
        Level::from_outline(settings, entities, &part_ids).map_err(|error| ReadError::of_level(error, place))?;
    Ok(SharedLevel { level, viewpoint })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn a_link_that_inflates_past_the_limit_is_refused() {
        let link = format!("{LINK_KEY}{}", seal(&vec![0; MAX_CONTENTS + 1]));
        assert_eq!(read_link(&link).unwrap_err(), ReadError::TooLarge("a link unpacks to at most 64 MB"));
    }

    proptest! {
    #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn altered_contents_give_an_error_or_a_level_that_can_be_saved(edits in prop::collection::vec(any::<(usize, u8)>(), 1..4)) {
            let level = crate::read_level(include_bytes!("../tests/fixtures/v2.blockyard")).unwrap();
            let mut contents = pack(&level, &level.assets().sorted(), Some(Viewpoint::default()));
            let length = contents.len();
            edits.into_iter().for_each(|(at, byte)| contents[at % length] = byte);
            if let Ok(shared) = unpack(&contents) {
                prop_assert!(crate::read_level(crate::write_level(&shared.level).as_bytes()).is_ok());
            }
        }
    }
}
