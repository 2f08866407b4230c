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
//! Reading ignores text around the block, a byte-order mark, and all white space inside the block.
//! A text with several blocks is refused.

mod block;
mod public;

use alloc::{format, string::String};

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
        Kind::SecretKey => pem_rfc7468::encode_string(&label, LineEnding::LF, bytes)
            .expect("set names are valid labels"),
        _ => public::encode(&label, bytes),
    }
}

/// Gives the set's name and the raw encoding to `read`.
pub(crate) fn open<T>(
    text: &[u8],
    expected: Kind,
    read: impl FnOnce(&str, &[u8]) -> Result<T, Error>,
) -> Result<T, Error> {
    let (name, block) = find(text, expected)?;
    match expected {
        Kind::SecretKey => read(&name, &block.decode_secret()?),
        _ => read(&name, public::decode_in_place(&mut text[block.body_range()].to_vec())?),
    }
}

/// The set's name and the raw encoding of something public, which is written over its text.
pub(crate) fn open_in_place(text: &mut [u8], expected: Kind) -> Result<(String, &[u8]), Error> {
    let (name, body) = find(text, expected).map(|(name, block)| (name, block.body_range()))?;
    Ok((name, public::decode_in_place(&mut text[body])?))
}

fn find(text: &[u8], expected: Kind) -> Result<(String, Block<'_>), Error> {
    let block = Block::find(text)?;
    let (found, name) = parse_label(block.label)?;
    (found == expected).then_some((name, block)).ok_or(Error::WrongKind { expected, found })
}

fn parse_label(label: &str) -> Result<(Kind, String), Error> {
    let foreign =
        || Error::Pem(format!("the label {} is not one of mqsig's", names::quoted(label)));
    let rest = label.strip_prefix("MQSIG ");
    let (name, ending) = rest.and_then(|rest| rest.split_once(' ')).ok_or_else(foreign)?;
    let &(kind, _) = ENDINGS.iter().find(|known| known.1 == ending).ok_or_else(foreign)?;
    Ok((kind, name.to_ascii_lowercase()))
}
