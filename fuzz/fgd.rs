#![no_main]

use blockyard_formats::{Companions, read_fgd, read_level, write_level};
use blockyard_level::{Level, Settings};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let itself = vec![("a.fgd".to_owned(), bytes.iter().skip(1).copied().collect())];
    if let Ok(definitions) = read_fgd(bytes, Companions::of_files(itself.into()), 32.0) {
        let mut settings = Settings::default();
        definitions.classes.into_iter().for_each(|class| settings.classes.set(class));
        let level = Level::from_records(settings, Vec::new()).unwrap();
        assert_eq!(read_level(write_level(&level).as_bytes()).unwrap().classes(), level.classes());
    }
});
