use std::error::Error;
use std::io::Cursor;

use image_webp::WebPDecoder;

/// As for a level's images.
const LONGEST_SIDE: u32 = 8192;

pub(crate) fn to_png(webp: &[u8]) -> Result<Vec<u8>, Box<dyn Error>> {
    let mut decoder = WebPDecoder::new(Cursor::new(webp))?;
    let (width, height) = decoder.dimensions();
    let size = decoder.output_buffer_size().filter(|_| width.max(height) <= LONGEST_SIDE).ok_or("it is too large")?;
    let (mut pixels, mut file) = (vec![0; size], Vec::new());
    decoder.read_image(&mut pixels)?;
    let mut encoder = png::Encoder::new(&mut file, width, height);
    encoder.set_color(if decoder.has_alpha() { png::ColorType::Rgba } else { png::ColorType::Rgb });
    encoder.set_compression(png::Compression::Fast);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&pixels)?;
    writer.finish()?;
    Ok(file)
}
