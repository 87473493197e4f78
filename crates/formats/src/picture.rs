use blockyard_level::{Outcome, Refusal};

/// An opaque PNG of pixels that are red, green, blue and a byte that is ignored.
pub fn write_png([width, height]: [u32; 2], rgba: &[u8]) -> Outcome<Vec<u8>> {
    let (mut out, pixels) = (Vec::new(), Vec::from_iter(rgba.chunks(4).flat_map(|pixel| &pixel[..3]).copied()));
    let mut encoder = png::Encoder::new(&mut out, width, height);
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_compression(png::Compression::Fast);
    let written =
        encoder.write_header().and_then(|mut writer| writer.write_image_data(&pixels).and_then(|()| writer.finish()));
    written.map(|()| out).map_err(|error| Refusal(format!("The picture could not be written: {error}.")))
}
