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
//! Reading ignores text around the block, a byte-order mark, and all ASCII white space inside the block. The
//! text may be UTF-8, or UTF-16 with a byte-order mark. A text with several blocks is refused.
//!
//! With the feature `pkcs8`, reading also takes the standard `PRIVATE KEY` and `PUBLIC KEY` files, as text or
//! in their binary form, DER. It finds their set from its object identifier.

mod block;
mod public;
mod secret;
mod utf_16;

use alloc::{format, string::String, vec, vec::Vec};

use block::Block;
use trapdoor::ring::Construction;
pub use utf_16::from_utf_16;
use zeroize::Zeroizing;

use crate::{Error, Kind, Set, names};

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
    read(text.as_ref(), None).map(|(claim, contents)| (contents.kind, claim.name))
}

/// The [definition](crate::Set::define) in a text's header, if its set is a custom one. It is not checked.
pub fn definition(text: impl AsRef<[u8]>) -> Result<Option<String>, Error> {
    let (file, converted) = (text.as_ref(), from_utf_16(text.as_ref()));
    #[cfg(feature = "pkcs8")]
    if crate::pkcs8::kind_of(file).is_some() {
        return Ok(None);
    }
    Ok(Block::find(converted.as_deref().map_or(file, Vec::as_slice))?.parameters.map(String::from))
}

pub(crate) fn encode(claim: &Claim, kind: Kind, bytes: &[u8]) -> String {
    let (_, ending) = ENDINGS.iter().find(|known| known.0 == kind).expect("every kind is listed");
    let label = format!("MQSIG {} {ending}", claim.name.to_ascii_uppercase());
    let block = match kind {
        Kind::SecretKey => secret::encode(&label, bytes),
        _ => public::encode(&label, bytes),
    };
    let Some(definition) = &claim.definition else { return block };
    let block = Zeroizing::new(block);
    let (begin, rest) = block.split_once('\n').expect("a block has several lines");
    [begin, "\n", block::PARAMETERS, " ", definition, "\n\n", rest].concat()
}

/// What a file holds.
pub(crate) struct Contents<'a> {
    kind: Kind,
    body: Body<'a>,
}

enum Body<'a> {
    Block(Block<'a>),
    /// The raw encoding, if it had to be taken out of a standard container or out of UTF-16.
    Decoded(Zeroizing<Vec<u8>>),
}

impl Contents<'_> {
    /// Gives the raw encoding to `read`.
    pub fn with_bytes<T>(&self, read: impl FnOnce(&[u8]) -> Result<T, Error>) -> Result<T, Error> {
        match &self.body {
            Body::Decoded(bytes) => read(bytes),
            Body::Block(block) if self.kind == Kind::SecretKey => {
                read(&secret::decode(block.body)?)
            }
            Body::Block(_) => {
                let mut bytes = vec![0; self.max_len()];
                let len = self.write_public(&mut bytes)?;
                read(&bytes[..len])
            }
        }
    }

    /// An upper bound on the length of the raw encoding.
    pub fn max_len(&self) -> usize {
        match &self.body {
            Body::Decoded(bytes) => bytes.len(),
            Body::Block(block) => block.body.len() / 4 * 3,
        }
    }

    /// Writes as much of the raw encoding as fits, and returns its whole length. Not constant-time.
    pub fn write_public(&self, out: &mut [u8]) -> Result<usize, Error> {
        match &self.body {
            Body::Decoded(bytes) => {
                out.iter_mut().zip(bytes.iter()).for_each(|(place, &byte)| *place = byte);
                Ok(bytes.len())
            }
            Body::Block(block) => public::decode(block.body, out),
        }
    }
}

/// `expected` is the caller's set. It matters only to a standard key file that could be of either round.
fn read<'a>(
    file: &'a [u8],
    expected: Option<&'static Set>,
) -> Result<(Claim, Contents<'a>), Error> {
    #[cfg(feature = "pkcs8")]
    if let Some(kind) = crate::pkcs8::kind_of(file) {
        return read_standard(kind, file, expected);
    }
    let Some(text) = from_utf_16(file) else { return read_text(file, expected) };
    let (claim, contents) = read_text(&text, expected)?;
    let body = contents.with_bytes(|bytes| Ok(Body::Decoded(bytes.to_vec().into())))?;
    Ok((claim, Contents { kind: contents.kind, body }))
}

fn read_text<'a>(
    text: &'a [u8],
    _expected: Option<&'static Set>,
) -> Result<(Claim, Contents<'a>), Error> {
    let block = Block::find(text)?;
    #[cfg(feature = "pkcs8")]
    if let Some(&(kind, label)) = ENDINGS[..2].iter().find(|known| known.1 == block.label) {
        if block.parameters.is_some() {
            return Err(Error::Pem("a standard key file cannot have parameters".into()));
        }
        return Contents { kind, body: Body::Block(block) }.with_bytes(|der| match der {
            [0x30, ..] => read_standard(kind, der, _expected),
            _ => Err(foreign(label)),
        });
    }
    let ((kind, name), definition) =
        (parse_label(block.label)?, block.parameters.map(String::from));
    Ok((Claim { name, definition }, Contents { kind, body: Body::Block(block) }))
}

#[cfg(feature = "pkcs8")]
fn read_standard(
    kind: Kind,
    der: &[u8],
    expected: Option<&'static Set>,
) -> Result<(Claim, Contents<'static>), Error> {
    let (set, bytes) = crate::pkcs8::unwrap(kind, der, expected)?;
    Ok((set.claim(), Contents { kind, body: Body::Decoded(bytes) }))
}

/// Finds what a file holds and the set that it claims, and refuses a file that is not of the `expected` kind.
pub(crate) fn open<'a>(
    file: &'a [u8],
    expected: Kind,
    set: Option<&'static Set>,
) -> Result<(Claim, Contents<'a>), Error> {
    match read(file, set) {
        Ok((_, Contents { kind: found, .. })) | Err(Error::UnknownRound { kind: found, .. })
            if found != expected =>
        {
            Err(Error::WrongKind { expected, found })
        }
        result => result,
    }
}

/// Like [`open`] for a public key, but also decodes it, over the file's own bytes.
pub(crate) fn open_in_place<'a>(
    file: &'a mut [u8],
    set: Option<&'static Set>,
) -> Result<(Claim, &'a [u8]), Error> {
    let (claim, contents) = open(file, Kind::PublicKey, set)?;
    match contents.body {
        Body::Block(block) => {
            let range = block.body_range();
            Ok((claim, public::decode_in_place(&mut file[range])?))
        }
        Body::Decoded(bytes) => {
            file[..bytes.len()].copy_from_slice(&bytes);
            Ok((claim, &file[..bytes.len()]))
        }
    }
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
