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

use alloc::{format, string::String, vec::Vec};

use block::Block;
use pem_rfc7468::LineEnding;
use zeroize::Zeroizing;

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
    pem_rfc7468::encode_string(&label, LineEnding::LF, bytes).expect("set names are valid labels")
}

/// The set's name and the raw encoding.
pub(crate) fn open(text: &[u8], expected: Kind) -> Result<(String, Zeroizing<Vec<u8>>), Error> {
    let block = Block::find(text)?;
    let (found, name) = parse_label(block.label)?;
    if found != expected {
        return Err(Error::WrongKind { expected, found });
    }
    Ok((name, block.decode()?))
}

fn parse_label(label: &str) -> Result<(Kind, String), Error> {
    let foreign =
        || Error::Pem(format!("the label {} is not one of mqsig's", names::quoted(label)));
    let rest = label.strip_prefix("MQSIG ");
    let (name, ending) = rest.and_then(|rest| rest.split_once(' ')).ok_or_else(foreign)?;
    let &(kind, _) = ENDINGS.iter().find(|known| known.1 == ending).ok_or_else(foreign)?;
    Ok((kind, name.to_ascii_lowercase()))
}
