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
//! Reading ignores text around the block, a byte-order mark, blank lines, indentation and the
//! style of line ends. A text with several blocks is refused.

use alloc::{
    format,
    string::{String, ToString},
    vec::Vec,
};

use pem_rfc7468::{Decoder, LineEnding};
use zeroize::Zeroizing;

use crate::{
    Error, Kind, Set, SetChoice, Signature, SigningKey, VerifyingKey,
    ring::{Construction, RingError, RingSignature},
};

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
    let block = isolate(text.as_ref())?;
    parse_label(pem_rfc7468::decode_label(&block).map_err(malformed)?)
}

pub(crate) fn encode(set: &str, kind: Kind, bytes: &[u8]) -> String {
    let (_, ending) = ENDINGS.iter().find(|known| known.0 == kind).expect("every kind is listed");
    let label = format!("MQSIG {} {ending}", set.to_ascii_uppercase());
    pem_rfc7468::encode_string(&label, LineEnding::LF, bytes).expect("set names are valid labels")
}

/// The set's name and the raw encoding.
pub(crate) fn open(text: &[u8], expected: Kind) -> Result<(String, Zeroizing<Vec<u8>>), Error> {
    let block = isolate(text)?;
    let mut decoder = Decoder::new_detect_wrap(&block).map_err(malformed)?;
    let (found, name) = parse_label(decoder.type_label())?;
    if found != expected {
        return Err(Error::WrongKind { expected, found });
    }
    let mut bytes = Zeroizing::new(Vec::new());
    decoder.decode_to_end(&mut bytes).map_err(malformed)?;
    Ok((name, bytes))
}

pub(crate) fn decode<S: SetChoice, T>(
    text: &[u8],
    expected: Kind,
    decode_raw: impl FnOnce(&'static Set, &[u8]) -> Result<T, Error>,
) -> Result<T, Error> {
    let (name, bytes) = open(text, expected)?;
    // A custom set is missing from the list of named ones.
    let set = S::FIXED.filter(|set| set.name() == name).map_or_else(|| Set::find(&name), Ok)?;
    set.check_is(S::FIXED)?;
    decode_raw(set, &bytes)
}

fn parse_label(label: &str) -> Result<(Kind, String), Error> {
    let foreign = || Error::Pem(format!("the label {label:.80?} is not one of mqsig's"));
    let rest = label.strip_prefix("MQSIG ");
    let (name, ending) = rest.and_then(|rest| rest.split_once(' ')).ok_or_else(foreign)?;
    let &(kind, _) = ENDINGS.iter().find(|known| known.1 == ending).ok_or_else(foreign)?;
    Ok((kind, name.to_ascii_lowercase()))
}

/// The text's one block, in the strict form that the constant-time decoder takes.
fn isolate(text: &[u8]) -> Result<Zeroizing<Vec<u8>>, Error> {
    let mut lines = text
        .split(|byte| matches!(byte, b'\r' | b'\n'))
        .map(|line| line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line).trim_ascii())
        .filter(|line| !line.is_empty());
    let begins = |line: &&[u8]| line.starts_with(b"-----BEGIN ");
    // The capacity is enough for good, so no copy of a secret is left behind by growth.
    let mut block = Zeroizing::new(Vec::with_capacity(text.len()));
    block.extend_from_slice(lines.find(begins).ok_or(Error::NotPem)?);
    loop {
        let line = lines.next().ok_or_else(|| {
            Error::Pem("it is cut off before its END line, or has lost its line breaks".into())
        })?;
        block.push(b'\n');
        block.extend_from_slice(line);
        if line.starts_with(b"-----END ") {
            break;
        }
    }
    match lines.find(begins) {
        Some(_) => Err(Error::Pem("it holds more than one block".into())),
        None => Ok(block),
    }
}

fn malformed(error: pem_rfc7468::Error) -> Error {
    Error::Pem(error.to_string())
}

impl<S: SetChoice> SigningKey<S> {
    /// The key as PEM. It is not encrypted.
    pub fn to_pem(&self) -> Zeroizing<String> {
        Zeroizing::new(encode(self.set().name, Kind::SecretKey, &self.to_seed()))
    }

    /// Reads [`Self::to_pem`]'s text.
    pub fn from_pem(text: impl AsRef<[u8]>) -> Result<Self, Error> {
        decode::<S, _>(text.as_ref(), Kind::SecretKey, Self::decode)
    }
}

impl<S: SetChoice> VerifyingKey<S> {
    /// The key as PEM.
    pub fn to_pem(&self) -> String {
        encode(self.set().name, Kind::PublicKey, &self.to_vec())
    }

    /// Reads [`Self::to_pem`]'s text.
    pub fn from_pem(text: impl AsRef<[u8]>) -> Result<Self, Error> {
        decode::<S, _>(text.as_ref(), Kind::PublicKey, Self::decode)
    }
}

impl<S: SetChoice> Signature<S> {
    /// The signature as PEM.
    pub fn to_pem(&self) -> String {
        encode(self.set().name, Kind::Signature, self.as_ref())
    }

    /// Reads [`Self::to_pem`]'s text.
    pub fn from_pem(text: impl AsRef<[u8]>) -> Result<Self, Error> {
        decode::<S, _>(text.as_ref(), Kind::Signature, Self::decode)
    }
}

impl<S: SetChoice> RingSignature<S> {
    /// The signature as PEM, whose label names the construction.
    pub fn to_pem(&self) -> String {
        encode(self.set().name, Kind::RingSignature(self.construction()), self.as_ref())
    }

    /// Reads [`Self::to_pem`]'s text.
    pub fn from_pem(text: impl AsRef<[u8]>) -> Result<Self, Error> {
        let construction = match identify(&text)?.0 {
            Kind::RingSignature(construction) => construction,
            found => return Err(RingError::NotARingSignature(found).into()),
        };
        let decode_raw = |set: &'static Set, bytes: &[u8]| Self::decode(set, construction, bytes);
        decode::<S, _>(text.as_ref(), Kind::RingSignature(construction), decode_raw)
    }
}
