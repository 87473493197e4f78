#![no_main]

mod check;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| blockyard_formats::read_level(bytes).iter().for_each(check::check));
