//! The textures in a WAD2 of Quake's or a WAD3 of Half-Life's.

use blockyard_level::quake::Picture;
use blockyard_level::{Image, Outcome, Refusal, Task, refuse};

use crate::text::quoted;

const MOST_LUMPS: usize = 16_384;
const MOST_SIDE: usize = 4096;
/// Lumps may overlap, so the size of the file is no bound.
const MOST_PIXELS: usize = 256 << 20;
const ENTRY_BYTES: usize = 32;
/// Of its four sizes, each half the last.
const LEVELS: usize = 4;

struct Lump<'a> {
    name: String,
    kind: u8,
    is_compressed: bool,
    bytes: &'a [u8],
}

fn number_at(bytes: &[u8], at: usize) -> Option<usize> {
    Some(u32::from_le_bytes(*bytes.get(at..)?.first_chunk()?) as usize)
}

fn part(bytes: &[u8], start: usize, length: usize) -> Option<&[u8]> {
    bytes.get(start..)?.get(..length)
}

/// Lumps that are no textures, such as fonts, are passed over.
pub fn read_wad(bytes: Vec<u8>) -> Task<Vec<Picture>> {
    Task::new(async move |progress| {
        let (texture_kind, has_palettes) = match bytes.first_chunk() {
            Some(b"WAD2") => (0x44, false),
            Some(b"WAD3") => (0x43, true),
            Some(b"IWAD" | b"PWAD") => refuse!("It is one of Doom's, and only WAD2 and WAD3 files are read."),
            _ => refuse!("It does not start with WAD2 or WAD3."),
        };
        let lumps = lumps_of(&bytes)?;
        let own_palette =
            lumps.iter().find(|it| it.name.eq_ignore_ascii_case("palette")).and_then(|it| it.bytes.get(..768));
        let palette = (!has_palettes).then(|| own_palette.unwrap_or(quake_util::QUAKE_PALETTE.as_flattened()));
        // Quake's console font has the kind of a texture, and no header.
        let is_texture = |lump: &Lump| lump.kind == texture_kind && !lump.name.eq_ignore_ascii_case("conchars");
        let (mut pictures, mut pixels) = (Vec::new(), 0);
        for (index, lump) in lumps.iter().enumerate().filter(|(_, lump)| is_texture(lump)) {
            let image = image_of(lump, palette)
                .or_else(|cause| refuse!("Lump {}, {}: {cause}.", index + 1, quoted(&lump.name)))?;
            pixels += image.size().iter().product::<u32>() as usize;
            if pixels > MOST_PIXELS {
                refuse!("It is too large: a WAD's textures have at most 268,435,456 pixels together.");
            }
            pictures.push(Picture { name: lump.name.clone(), image });
            progress.advance(1.0 / lumps.len() as f64).await;
        }
        if pictures.is_empty() {
            refuse!("It holds no textures.");
        }
        Ok(pictures)
    })
}

fn lumps_of(bytes: &[u8]) -> Outcome<Vec<Lump<'_>>> {
    let cut_short = || Refusal("Its list of lumps is past its end, so it is cut short or damaged.".into());
    let (count, start) = number_at(bytes, 4).zip(number_at(bytes, 8)).ok_or_else(cut_short)?;
    if count > MOST_LUMPS {
        refuse!("It is too large: a WAD has at most 16,384 lumps.");
    }
    let entries = part(bytes, start, count * ENTRY_BYTES).ok_or_else(cut_short)?.chunks_exact(ENTRY_BYTES);
    let lump = |(index, entry): (usize, &[u8])| {
        let name =
            crate::map_text::decode(entry[16..].split(|byte| *byte == 0).next().unwrap_or_default()).into_owned();
        match number_at(entry, 0).zip(number_at(entry, 4)).and_then(|(start, length)| part(bytes, start, length)) {
            Some(bytes) => Ok(Lump { name, kind: entry[12], is_compressed: entry[13] != 0, bytes }),
            None => refuse!("Lump {}, {}: it is past the end of the file.", index + 1, quoted(&name)),
        }
    };
    entries.enumerate().map(lump).collect()
}

/// Without a `palette`, it has its own after its smallest size.
fn image_of(lump: &Lump, palette: Option<&[u8]>) -> Outcome<Image> {
    let (bytes, cut_short) = (lump.bytes, || Refusal("it is cut short".into()));
    if lump.is_compressed {
        refuse!("it is compressed, which no game reads");
    }
    let [Some(width), Some(height), Some(first), Some(last)] =
        [16, 20, 24, 20 + 4 * LEVELS].map(|at| number_at(bytes, at))
    else {
        return Err(cut_short());
    };
    if ![width, height].iter().all(|side| (1..=MOST_SIDE).contains(side)) {
        refuse!("a texture is from 1 to 4,096 pixels a side, and this one is {width} × {height}");
    }
    let pixels = part(bytes, first, width * height).filter(|_| first > 0).ok_or_else(cut_short)?;
    let own_palette = || part(bytes, last.checked_add((width / 8) * (height / 8) + 2)?, 768);
    let palette = palette.or_else(own_palette).ok_or_else(|| Refusal("its palette is cut short".into()))?;
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width as u32, height as u32);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_filter(png::Filter::NoFilter);
    encoder.set_palette(palette);
    // The last colour of a fence is its holes.
    if lump.name.starts_with('{') {
        encoder.set_trns([&[255; 255][..], &[0]].concat());
    }
    let written =
        encoder.write_header().and_then(|mut writer| writer.write_image_data(pixels).and_then(|()| writer.finish()));
    written.map_err(|error| Refusal(error.to_string())).and_then(|()| Image::new(file))
}
