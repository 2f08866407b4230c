//! The forms that serde writes.

use alloc::vec::Vec;

use serde::{Deserialize, Deserializer, Serialize, Serializer};
use zeroize::Zeroizing;

/// A raw encoding: hexadecimal in a text format, and bytes in a binary one.
pub struct Raw(pub Zeroizing<Vec<u8>>);

impl Serialize for Raw {
    fn serialize<Z: Serializer>(&self, serializer: Z) -> Result<Z::Ok, Z::Error> {
        serdect::slice::serialize_hex_lower_or_bin(&self.0, serializer)
    }
}

impl<'de> Deserialize<'de> for Raw {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        serdect::slice::deserialize_hex_or_bin_vec(input).map(|bytes| Self(bytes.into()))
    }
}

/// A value whose set is chosen at run time.
#[derive(Serialize, Deserialize)]
pub struct WithSet<Set> {
    pub set: Set,
    pub bytes: Raw,
}
