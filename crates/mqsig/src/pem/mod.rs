//! The text files of the `mqsig` program: a raw encoding in PEM, labelled with its set and kind.
//!
//! ```
//! use mqsig::{AnySigningKey, RedGemss128, SigningKey};
//!
//! let text = SigningKey::<RedGemss128>::try_from(&[7; 16][..])?.to_pem();
//! assert!(text.starts_with("-----BEGIN MQSIG REDGEMSS128 PRIVATE KEY-----\n"));
//! assert_eq!(AnySigningKey::from_pem(&text)?.set().name(), "redgemss128");
//! # Ok::<(), mqsig::Error>(())
//! ```
//!
//! Reading ignores text around the block, a byte-order mark, and all ASCII white space inside the block.
//! A text with several blocks is refused.

mod block;
mod public;

use alloc::{format, string::String, vec};

use block::Block;
use pem_rfc7468::LineEnding;

use trapdoor::ring::Construction;

use crate::{Error, Kind, names};

/// What follows the set's name in a label.
const ENDINGS: [(Kind, &str); 6] = [
    (Kind::SecretKey, "PRIVATE KEY"),
    (Kind::PublicKey, "PUBLIC KEY"),
    (Kind::Signature, "SIGNATURE"),
    (Kind::Ciphertext, "CIPHERTEXT"),
    (Kind::RingSignature(Construction::Chain), "CHAIN RING SIGNATURE"),
    (Kind::RingSignature(Construction::Sum), "SUM RING SIGNATURE"),
];

/// The kind and the set's name that a text's label claims. Its contents are not decoded.
pub fn identify(text: impl AsRef<[u8]>) -> Result<(Kind, String), Error> {
    parse_label(Block::find(text.as_ref())?.label)
}

pub(crate) fn encode(set: &str, kind: Kind, bytes: &[u8]) -> String {
    let (_, ending) = ENDINGS.iter().find(|known| known.0 == kind).expect("every kind is listed");
    let label = format!("MQSIG {} {ending}", set.to_ascii_uppercase());
    match kind {
        Kind::SecretKey => encode_secret(&label, bytes),
        _ => public::encode(&label, bytes),
    }
}

/// RFC 7468 allows hyphens in a label, but the constant-time encoder does not. So it gets a stand-in,
/// which is then overwritten in place.
fn encode_secret(label: &str, bytes: &[u8]) -> String {
    let mut text = pem_rfc7468::encode_string(&"X".repeat(label.len()), LineEnding::LF, bytes)
        .expect("the label is valid");
    for start in ["-----BEGIN ".len(), text.len() - "-----\n".len() - label.len()] {
        text.replace_range(start..start + label.len(), label);
    }
    text
}

/// What a block holds, before it is decoded.
pub(crate) struct Contents<'a>(Kind, Block<'a>);

impl Contents<'_> {
    /// Gives the raw encoding to `read`.
    pub fn with_bytes<T>(&self, read: impl FnOnce(&[u8]) -> Result<T, Error>) -> Result<T, Error> {
        if self.0 == Kind::SecretKey {
            return read(&self.1.decode_secret()?);
        }
        let mut bytes = vec![0; self.max_len()];
        let len = self.write_public(&mut bytes)?;
        read(&bytes[..len])
    }

    /// A bound on the raw encoding's length.
    pub fn max_len(&self) -> usize {
        self.1.body.len() / 4 * 3
    }

    /// Writes as much of the raw encoding as fits, and returns its whole length. Not constant-time.
    pub fn write_public(&self, out: &mut [u8]) -> Result<usize, Error> {
        public::decode(self.1.body, out)
    }
}

/// The set's name, and the contents.
pub(crate) fn open(text: &[u8], expected: Kind) -> Result<(String, Contents<'_>), Error> {
    let block = Block::find(text)?;
    let (found, name) = parse_label(block.label)?;
    let error = Error::WrongKind { expected, found };
    (found == expected).then_some((name, Contents(found, block))).ok_or(error)
}

/// The set's name and the raw encoding of something public, which is written over its text.
pub(crate) fn open_in_place(text: &mut [u8], expected: Kind) -> Result<(String, &[u8]), Error> {
    let (name, body) = open(text, expected).map(|(name, found)| (name, found.1.body_range()))?;
    Ok((name, public::decode_in_place(&mut text[body])?))
}

fn parse_label(label: &str) -> Result<(Kind, String), Error> {
    let foreign =
        || Error::Pem(format!("the label {} is not one of mqsig's", names::quoted(label)));
    let rest = label.strip_prefix("MQSIG ");
    let (name, ending) = rest.and_then(|rest| rest.split_once(' ')).ok_or_else(foreign)?;
    let &(kind, _) = ENDINGS.iter().find(|known| known.1 == ending).ok_or_else(foreign)?;
    Ok((kind, name.to_ascii_lowercase()))
}
