//! The text of a link: base64url over a version byte, the length and CRC-32 of what follows, and deflated contents.

use base64::Engine as _;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_with_limit};

use crate::columns::{MALFORMED, Packer, Unpacker};
use crate::{ReadError, VERSION};

/// Its records are those of the file, so it has the same version.
const LINK_VERSION: u8 = VERSION as u8;
const BASE64: GeneralPurpose = GeneralPurpose::new(
    &base64::alphabet::URL_SAFE,
    GeneralPurposeConfig::new()
        .with_encode_padding(false)
        .with_decode_allow_trailing_bits(true)
        .with_decode_padding_mode(DecodePaddingMode::Indifferent),
);

pub(crate) fn seal(contents: &[u8]) -> String {
    let deflated = miniz_oxide::deflate::compress_to_vec(contents, 9);
    let mut sealed = Packer(vec![LINK_VERSION]);
    sealed.count(deflated.len() as u64);
    sealed.0.extend(crc32fast::hash(&deflated).to_le_bytes());
    sealed.0.extend(deflated);
    let mut digits = BASE64.encode(sealed.0);
    // Chat and mail programs take a last `_` or `-` for punctuation. The reader ignores what follows the contents.
    digits.extend(digits.ends_with(['_', '-']).then_some('A'));
    digits
}

/// `excess` is the error for contents of more than `most` bytes.
pub(crate) fn unseal(payload: &str, most: usize, excess: &'static str) -> Result<Vec<u8>, ReadError> {
    let sealed = BASE64.decode(base64_digits(payload)).map_err(|_| ReadError::LinkCutShort)?;
    let mut input = Unpacker(&sealed);
    match input.take(1).map_err(|_| ReadError::LinkCutShort)?[0] {
        1..=LINK_VERSION => {}
        // Versions count up slowly. A byte far from them is more likely damage.
        version if (LINK_VERSION..32).contains(&version) => return Err(ReadError::Newer(version.into())),
        _ => return Err(ReadError::LinkDamaged("it does not start as a link does")),
    }
    let mut body = || {
        let length = input.length()?;
        Ok((input.take(4)?, input.take(length)?))
    };
    let (checksum, deflated) = body().map_err(|_: ReadError| ReadError::LinkCutShort)?;
    if checksum != crc32fast::hash(deflated).to_le_bytes() {
        return Err(ReadError::LinkDamaged("its checksum does not match"));
    }
    decompress_to_vec_with_limit(deflated, most).map_err(|error| match error.status {
        TINFLStatus::HasMoreOutput => ReadError::TooLarge(excess),
        _ => MALFORMED,
    })
}

/// Drops whatever is not base64url, also where a browser has percent-escaped it.
fn base64_digits(payload: &str) -> Vec<u8> {
    let is_digit = |byte: &u8| byte.is_ascii_alphanumeric() || b"-_".contains(byte);
    let mut digits: Vec<_> = percent_encoding::percent_decode_str(payload).filter(is_digit).collect();
    // A lone last digit holds no whole byte.
    digits.truncate(digits.len() - usize::from(digits.len() % 4 == 1));
    digits
}
