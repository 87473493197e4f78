//! Takes out of a picture's file all but its pixels, their colour space and which way is up.
//!
//! It keeps what it knows and drops the rest. Unlike the container libraries, it goes on in a file that is cut short,
//! which a browser still shows, and drops the previews and videos that phones put after the picture.

use imagesize::ImageType;

const EXIF: &[u8] = b"Exif\0\0";
const PNG_CHUNKS: [&[u8]; 13] = [
    b"IHDR", b"PLTE", b"IDAT", b"IEND", b"tRNS", b"gAMA", b"cHRM", b"sRGB", b"iCCP", b"cICP", b"sBIT", b"pHYs", b"bKGD",
];
const WEBP_CHUNKS: [&[u8]; 7] = [b"VP8X", b"VP8 ", b"VP8L", b"ALPH", b"ICCP", b"ANIM", b"ANMF"];

/// How the stored pixels are turned to be shown, as Exif numbers it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Orientation(u8);

impl Orientation {
    pub const UPRIGHT: Self = Self(1);
    const TAG: u32 = 0x0112;

    /// Where a place on the shown picture is among the stored pixels. Both run from zero to one.
    pub fn stored_place(self, [u, v]: [f32; 2]) -> [f32; 2] {
        match self.0 {
            2 => [1.0 - u, v],
            3 => [1.0 - u, 1.0 - v],
            4 => [u, 1.0 - v],
            5 => [v, u],
            6 => [v, 1.0 - u],
            7 => [1.0 - v, 1.0 - u],
            8 => [1.0 - v, u],
            _ => [u, v],
        }
    }

    pub(super) fn shown_size(self, [width, height]: [u32; 2]) -> [u32; 2] {
        if self.0 >= 5 { [height, width] } else { [width, height] }
    }

    /// `None` unless the first directory of this Exif data turns the picture.
    fn read(exif: &[u8]) -> Option<Self> {
        let number = |at: usize, length: usize| {
            let (digits, add) = (exif.get(at..)?.get(..length)?.iter(), |sum, it: &u8| sum << 8 | u32::from(*it));
            Some(if exif.starts_with(b"II") { digits.rev().fold(0, add) } else { digits.fold(0, add) })
        };
        let directory = number(4, 4)? as usize;
        let mut entries = (0..number(directory, 2)? as usize).map(|index| directory + 2 + 12 * index);
        let value = number(entries.find(|entry| number(*entry, 2) == Some(Self::TAG))? + 8, 2)?;
        (2..=8).contains(&value).then_some(Self(value as u8))
    }

    /// Exif data that says only this.
    fn written(self) -> Vec<u8> {
        [&b"MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0"[..], &[self.0], &[0; 6]].concat()
    }
}

struct Output {
    bytes: Vec<u8>,
    keeps_orientation: bool,
    orientation: Option<Orientation>,
}

impl Output {
    /// What takes the place of some Exif data, if anything does.
    fn replace(&mut self, exif: &[u8]) -> Option<Vec<u8>> {
        let found = Orientation::read(exif).filter(|_| self.orientation.is_none())?;
        self.orientation = Some(found);
        self.keeps_orientation.then(|| found.written())
    }
}

pub(crate) fn stripped(file: &[u8], keeps_orientation: bool) -> (Vec<u8>, Orientation) {
    let mut out = Output { bytes: Vec::with_capacity(file.len()), keeps_orientation, orientation: None };
    match imagesize::image_type(file) {
        Ok(ImageType::Png) => png(file, &mut out),
        Ok(ImageType::Webp) => webp(file, &mut out),
        _ => jpeg(file, &mut out),
    }
    (out.bytes, out.orientation.unwrap_or(Orientation::UPRIGHT))
}

/// As many of the first `length` bytes as there are.
fn take<'a>(rest: &mut &'a [u8], length: usize) -> &'a [u8] {
    rest.split_off(..length.min(rest.len())).unwrap_or_default()
}

fn png(mut rest: &[u8], out: &mut Output) {
    out.bytes.extend(take(&mut rest, 8));
    while let Some(&[a, b, c, d, ref kind @ ..]) = rest.first_chunk::<8>() {
        let chunk = take(&mut rest, (u32::from_be_bytes([a, b, c, d]) as usize).saturating_add(12));
        if PNG_CHUNKS.contains(&&kind[..]) {
            out.bytes.extend(chunk);
        } else if let Some(exif) = (kind == b"eXIf").then(|| out.replace(&chunk[8..])).flatten() {
            let body = [&kind[..], &exif].concat();
            out.bytes.extend(
                [&(exif.len() as u32).to_be_bytes()[..], &body, &crc32fast::hash(&body).to_be_bytes()].concat(),
            );
        }
        if kind == b"IEND" {
            break;
        }
    }
}

/// Browsers heed no orientation in a WebP file, so none is kept.
fn webp(mut rest: &[u8], out: &mut Output) {
    const HAS_EXIF_OR_XMP: u8 = 0b1100;
    out.bytes.extend(take(&mut rest, 12));
    if out.bytes.len() < 12 {
        return;
    }
    // The length in the header is not heeded, because some programs write a wrong one.
    while let Some(&[ref kind @ .., a, b, c, d]) = rest.first_chunk::<8>() {
        let (length, start) = (u32::from_le_bytes([a, b, c, d]) as usize, out.bytes.len());
        let chunk = take(&mut rest, length.saturating_add(8 + length % 2));
        out.bytes.extend(chunk.iter().filter(|_| WEBP_CHUNKS.contains(&&kind[..])));
        if let Some(flags) = out.bytes.get_mut(start + 8).filter(|_| kind == b"VP8X") {
            *flags &= !HAS_EXIF_OR_XMP;
        }
    }
    let length = out.bytes.len() as u32 - 8;
    out.bytes[4..8].copy_from_slice(&length.to_le_bytes());
}

fn jpeg(mut rest: &[u8], out: &mut Output) {
    const START: u8 = 0xD8;
    const END: u8 = 0xD9;
    const SCAN: u8 = 0xDA;
    const COMMENT: u8 = 0xFE;
    let segment =
        |marker: u8, body: &[u8]| [&[0xFF, marker][..], &(body.len() as u16 + 2).to_be_bytes(), body].concat();
    // Escaped bytes, restarts and padding belong to the coded pixels.
    let is_marker = |pair: &[u8]| pair[0] == 0xFF && !matches!(pair[1], 0 | 1 | 0xD0..=0xD7 | 0xFF);
    let mut is_in_scan = false;
    loop {
        let distance = rest.windows(2).position(is_marker).unwrap_or(rest.len());
        let before = take(&mut rest, distance);
        out.bytes.extend(if is_in_scan { before } else { &[] });
        let (marker, length) = match *rest {
            [_, marker @ (START | END), ..] => (marker, 0),
            [_, marker, high, low, ..] => (marker, usize::from(u16::from_be_bytes([high, low])).max(2)),
            _ => return,
        };
        let whole = take(&mut rest, 2 + length);
        let body = whole.get(4..).unwrap_or_default();
        match marker {
            // The last two of its fields give the size of a preview.
            0xE0 if body.starts_with(b"JFIF\0") && body.len() >= 14 => {
                out.bytes.extend(segment(marker, &[&body[..12], &[0, 0]].concat()))
            }
            0xE1 if let Some(exif) = body.strip_prefix(EXIF).and_then(|exif| out.replace(exif)) => {
                out.bytes.extend(segment(marker, &[EXIF, &exif].concat()))
            }
            0xE2 if body.starts_with(b"ICC_PROFILE\0") => out.bytes.extend(whole),
            0xEE if body.starts_with(b"Adobe") => out.bytes.extend(whole),
            0xE0..=0xEF | COMMENT => {}
            END => return out.bytes.extend(whole),
            _ => out.bytes.extend(whole),
        }
        is_in_scan = marker == SCAN;
    }
}
