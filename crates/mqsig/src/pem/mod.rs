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
//! A custom set's files also have the header `Parameters:`, with the set's [definition](crate::Set::define).
//! Its numbers can be so small that anyone can forge signatures. So a public key of a custom set is read only
//! into a type that fixes the set, or by `from_pem_with_set`.
//!
//! Reading ignores text around the block, a byte-order mark, and all ASCII white space inside the block.
//! A text with several blocks is refused. With the feature `pkcs8`, reading also takes the standard
//! `PRIVATE KEY` and `PUBLIC KEY` files, and finds their set from its object identifier.

mod block;
mod public;

use alloc::{format, string::String, vec, vec::Vec};

use block::Block;
use pem_rfc7468::LineEnding;

use trapdoor::ring::Construction;
use zeroize::Zeroizing;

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

/// The set that a block claims to be of.
pub(crate) struct Claim {
    pub name: String,
    /// Only a custom set has one.
    pub definition: Option<String>,
}

/// What a PEM text claims to hold: its kind, and the name of its set.
///
/// This reads only the label, except in a standard key file, which must be decoded to find its set.
///
/// A custom set can have any name, so ask for the [`definition`] too.
pub fn identify(text: impl AsRef<[u8]>) -> Result<(Kind, String), Error> {
    read(text.as_ref()).map(|(claim, contents)| (contents.kind, claim.name))
}

/// The [definition](crate::Set::define) in a text's header, if its set is a custom one. It is not checked.
pub fn definition(text: impl AsRef<[u8]>) -> Result<Option<String>, Error> {
    Ok(Block::find(text.as_ref())?.parameters.map(String::from))
}

pub(crate) fn encode(claim: &Claim, kind: Kind, bytes: &[u8]) -> String {
    let (_, ending) = ENDINGS.iter().find(|known| known.0 == kind).expect("every kind is listed");
    let label = format!("MQSIG {} {ending}", claim.name.to_ascii_uppercase());
    let block = match kind {
        Kind::SecretKey => encode_secret(&label, bytes),
        _ => public::encode(&label, bytes),
    };
    let Some(definition) = &claim.definition else { return block };
    let block = Zeroizing::new(block);
    let (begin, rest) = block.split_once('\n').expect("a block has several lines");
    [begin, "\n", block::PARAMETERS, " ", definition, "\n\n", rest].concat()
}

/// Encodes a secret key in constant time. RFC 7468 allows hyphens in a label, but this encoder does not. So
/// it gets a placeholder of the same length, which is then overwritten with the label.
fn encode_secret(label: &str, bytes: &[u8]) -> String {
    let mut text = pem_rfc7468::encode_string(&"X".repeat(label.len()), LineEnding::LF, bytes)
        .expect("the label is valid");
    for start in ["-----BEGIN ".len(), text.len() - "-----\n".len() - label.len()] {
        text.replace_range(start..start + label.len(), label);
    }
    text
}

/// What a block holds.
pub(crate) struct Contents<'a> {
    kind: Kind,
    block: Block<'a>,
    /// The raw encoding, if the block held it inside a standard container.
    unwrapped: Option<Zeroizing<Vec<u8>>>,
}

impl Contents<'_> {
    /// Gives the raw encoding to `read`.
    pub fn with_bytes<T>(&self, read: impl FnOnce(&[u8]) -> Result<T, Error>) -> Result<T, Error> {
        if let Some(bytes) = &self.unwrapped {
            return read(bytes);
        }
        if self.kind == Kind::SecretKey {
            return read(&self.block.decode_secret()?);
        }
        let mut bytes = vec![0; self.max_len()];
        let len = self.write_public(&mut bytes)?;
        read(&bytes[..len])
    }

    /// An upper bound on the bytes that [`Self::write_public`] writes. It is zero for a standard key file,
    /// which is decoded already.
    pub fn max_len(&self) -> usize {
        if self.unwrapped.is_some() { 0 } else { self.block.body.len() / 4 * 3 }
    }

    /// Writes as much of the raw encoding as fits, and returns its whole length. Not constant-time.
    pub fn write_public(&self, out: &mut [u8]) -> Result<usize, Error> {
        public::decode(self.block.body, out)
    }
}

fn read(text: &[u8]) -> Result<(Claim, Contents<'_>), Error> {
    let block = Block::find(text)?;
    #[cfg(feature = "pkcs8")]
    if let Some(&(kind, _)) = ENDINGS[..2].iter().find(|known| known.1 == block.label) {
        if block.parameters.is_some() {
            return Err(Error::Pem("a standard key file cannot have parameters".into()));
        }
        let container = Contents { kind, block, unwrapped: None };
        let unwrapped = container.with_bytes(|der| Ok(crate::pkcs8::unwrap(kind, der)))?;
        let (set, bytes) = unwrapped.ok_or_else(|| foreign(container.block.label))??;
        return Ok((set.claim(), Contents { unwrapped: Some(bytes), ..container }));
    }
    let ((kind, name), definition) =
        (parse_label(block.label)?, block.parameters.map(String::from));
    Ok((Claim { name, definition }, Contents { kind, block, unwrapped: None }))
}

/// Finds a text's block and the set that it claims, and refuses a block that is not of the `expected` kind.
pub(crate) fn open(text: &[u8], expected: Kind) -> Result<(Claim, Contents<'_>), Error> {
    let (claim, contents) = read(text)?;
    let error = Error::WrongKind { expected, found: contents.kind };
    (contents.kind == expected).then_some((claim, contents)).ok_or(error)
}

/// Like [`open`], but also decodes the block, over the text itself. It is only for contents that are public.
pub(crate) fn open_in_place(text: &mut [u8], expected: Kind) -> Result<(Claim, &[u8]), Error> {
    let (claim, Contents { block, unwrapped, .. }) = open(text, expected)?;
    let range = block.body_range();
    let body = &mut text[range];
    let Some(bytes) = unwrapped else { return Ok((claim, public::decode_in_place(body)?)) };
    body[..bytes.len()].copy_from_slice(&bytes);
    Ok((claim, &body[..bytes.len()]))
}

fn parse_label(label: &str) -> Result<(Kind, String), Error> {
    let foreign = || foreign(label);
    let rest = label.strip_prefix("MQSIG ");
    let (name, ending) = rest.and_then(|rest| rest.split_once(' ')).ok_or_else(foreign)?;
    let &(kind, _) = ENDINGS.iter().find(|known| known.1 == ending).ok_or_else(foreign)?;
    Ok((kind, name.to_ascii_lowercase()))
}

fn foreign(label: &str) -> Error {
    let remedy = match label {
        "ENCRYPTED PRIVATE KEY" => "; decrypt the file first",
        "AGE ENCRYPTED FILE" => "; this is how a secret key under a password looks",
        _ => "",
    };
    Error::Pem(format!("the label {} is not one of mqsig's{remedy}", names::quoted(label)))
}
