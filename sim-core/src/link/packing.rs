//! A scenario as base64url of raw deflate of its JSON.

use base64::engine::DecodePaddingMode;
use base64::engine::general_purpose::{GeneralPurpose, NO_PAD};
use base64::{DecodeError, Engine, alphabet};
use miniz_oxide::deflate::compress_to_vec;
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_with_limit};
use serde::de::IgnoredAny;

use super::LinkError;
use crate::scenario::{MAX_BYTES, Scenario};

/// Other programs pad their base64. Stray last bits are let through so that inflating, which knows
/// where the data should end, is what tells a cut-off link from a garbled one.
const BASE64: GeneralPurpose = GeneralPurpose::new(
    &alphabet::URL_SAFE,
    NO_PAD
        .with_decode_padding_mode(DecodePaddingMode::Indifferent)
        .with_decode_allow_trailing_bits(true),
);

const COMPRESSION_LEVEL: u8 = 6;

pub fn pack(scenario: &Scenario) -> String {
    pack_json(&scenario.spelled_out().to_value().to_string())
}

pub fn unpack(packed: &str) -> Result<Scenario, LinkError> {
    Ok(Scenario::from_json(&unpack_json(packed)?)?)
}

/// For whatever else a link carries.
pub fn pack_json(json: &str) -> String {
    BASE64.encode(compress_to_vec(json.as_bytes(), COMPRESSION_LEVEL))
}

pub fn unpack_json(packed: &str) -> Result<String, LinkError> {
    // Raw deflate has no checksum: most damage shows only as text that is no longer JSON.
    String::from_utf8(inflate(&decode(packed)?)?)
        .ok()
        .filter(|text| serde_json::from_str::<IgnoredAny>(text).is_ok())
        .ok_or_else(|| LinkError::Garbled("what it unpacks to is not JSON".into()))
}

fn decode(packed: &str) -> Result<Vec<u8>, LinkError> {
    // Mail programs fold long lines.
    let packed: String = packed.split_whitespace().collect();
    BASE64.decode(&packed).map_err(|error| match error {
        DecodeError::InvalidByte(..) => {
            let belongs = |c: &char| c.is_ascii_alphanumeric() || matches!(c, '-' | '_');
            let stray = packed.chars().find(|c| !belongs(c)).unwrap_or_default();
            LinkError::Garbled(format!("{stray:?} cannot be part of a packed scenario"))
        }
        _ => LinkError::CutOff,
    })
}

fn inflate(deflated: &[u8]) -> Result<Vec<u8>, LinkError> {
    decompress_to_vec_with_limit(deflated, MAX_BYTES).map_err(|error| match error.status {
        TINFLStatus::HasMoreOutput => LinkError::TooLarge,
        TINFLStatus::FailedCannotMakeProgress | TINFLStatus::NeedsMoreInput => LinkError::CutOff,
        _ => LinkError::Garbled("its scenario does not unpack".into()),
    })
}
