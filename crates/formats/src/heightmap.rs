//! Terrain heights as a PNG. Its top is toward −Z, and black is lowest.

use blockyard_level::limits::MAX_SIDE;
use blockyard_level::{Heightfield, Heightmap, Outcome, Refusal, Terrain, refuse};
use png::{BitDepth, ColorType, Transformations};

/// The keyword of a text chunk with the terrain's size in metres, as `x y z`.
const SIZE: &str = "Blockyard terrain size";

/// Takes any PNG. Of a coloured one it takes the mean of red, green and blue. A refusal is a clause.
pub fn read_heightmap(bytes: &[u8]) -> Outcome<Heightmap> {
    let damaged = |error| Refusal(format!("a heightmap must be a whole PNG image ({error})"));
    let mut decoder = png::Decoder::new(std::io::Cursor::new(bytes));
    decoder.set_transformations(Transformations::EXPAND);
    let mut reader = decoder.read_info().map_err(damaged)?;
    let samples = <[u32; 2]>::from(reader.info().size()).map(|side| side as usize);
    Heightfield::flat(samples)?;
    let mut pixels = vec![0; reader.output_buffer_size().unwrap_or(0)];
    let frame = reader.next_frame(&mut pixels).map_err(damaged)?;
    let (channels, is_wide) = (frame.color_type.samples(), frame.bit_depth == BitDepth::Sixteen);
    let colours = if channels >= 3 { 3 } else { 1 };
    let size = reader.info().uncompressed_latin1_text.iter().find(|chunk| chunk.keyword == SIZE).and_then(|chunk| {
        let sides = chunk.text.split(' ').map(|side| side.parse().ok().filter(|side| (1.0..=MAX_SIDE).contains(side)));
        <[f64; 3]>::try_from(sides.collect::<Option<Vec<_>>>()?).ok()
    });
    let heights = Heightfield::from_fn(samples, |x, z| {
        let part = |channel: usize| match (z * samples[0] + x) * channels + channel {
            at if is_wide => usize::from(u16::from_be_bytes([pixels[2 * at], pixels[2 * at + 1]])),
            at => usize::from(pixels[at]) * 257,
        };
        ((0..colours).map(part).sum::<usize>() / colours) as u16
    })?;
    Ok(Heightmap { heights, size: size.map(Into::into), is_coarse: !is_wide })
}

/// 16-bit grey.
pub fn write_heightmap(Terrain { heights, size, .. }: &Terrain) -> Outcome<Vec<u8>> {
    let ([width, depth], mut out) = (heights.samples(), Vec::new());
    let pixels: Vec<_> = (0..width * depth).flat_map(|at| heights.get(at % width, at / width).to_be_bytes()).collect();
    let mut encoder = png::Encoder::new(&mut out, width as u32, depth as u32);
    encoder.set_color(ColorType::Grayscale);
    encoder.set_depth(BitDepth::Sixteen);
    encoder.set_compression(png::Compression::Fast);
    let sized = encoder.add_text_chunk(SIZE.into(), format!("{} {} {}", size.x, size.y, size.z));
    let written = sized
        .and(encoder.write_header())
        .and_then(|mut writer| writer.write_image_data(&pixels).and_then(|()| writer.finish()));
    written.or_else(|error| refuse!("The heightmap could not be written: {error}."))?;
    Ok(out)
}
