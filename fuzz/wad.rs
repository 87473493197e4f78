#![no_main]

use blockyard_formats::read_wad;
use blockyard_level::Level;
use blockyard_level::quake::supply_pictures;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(pictures) = read_wad(bytes.into()).finish() {
        let mut settings = Level::default().settings().clone();
        settings.materials = supply_pictures(&Level::default(), &pictures, true).materials;
        Level::from_records(settings, Vec::new()).unwrap();
    }
});
