#![no_main]

mod check;

use blockyard_formats::{Companions, import};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let task = import("a.map", bytes.into(), Companions::of_files(Default::default()), Default::default());
    task.finish().iter().for_each(|imported| check::check(&imported.level));
});
