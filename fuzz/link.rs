#![no_main]

mod check;

use base64::Engine as _;
use blockyard_formats::{LINK_KEY, NOTES_KEY, read_link, read_notes_link};

/// No mutation of a whole link would get past its checksum, so the input is also tried as a link's contents.
fn seal(contents: &[u8]) -> String {
    let deflated = miniz_oxide::deflate::compress_to_vec(contents, 0);
    let length = [0, 7, 14].map(|shift| (deflated.len() >> shift) as u8 & 127 | if shift < 14 { 128 } else { 0 });
    let sealed = [&[1][..], &length, &crc32fast::hash(&deflated).to_le_bytes(), &deflated].concat();
    base64::prelude::BASE64_URL_SAFE_NO_PAD.encode(sealed)
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for payload in [String::from_utf8_lossy(bytes).into_owned(), seal(bytes)] {
        _ = read_notes_link(&format!("{NOTES_KEY}{payload}"));
        read_link(&format!("{LINK_KEY}{payload}")).iter().for_each(|shared| check::check(&shared.level));
    }
});
