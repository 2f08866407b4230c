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

use crate::{Error, Kind, Set, SetChoice, Signature, SigningKey, VerifyingKey};

const KINDS: [Kind; 3] = [Kind::SecretKey, Kind::PublicKey, Kind::Signature];

fn kind_label(kind: Kind) -> &'static str {
    match kind {
        Kind::SecretKey => "PRIVATE KEY",
        Kind::PublicKey => "PUBLIC KEY",
        Kind::Signature => "SIGNATURE",
    }
}

/// The kind and the named set that a text's label claims. Its contents are not decoded.
pub fn identify(text: impl AsRef<[u8]>) -> Result<(Kind, &'static Set), Error> {
    let block = isolate(text.as_ref())?;
    parse_label(pem_rfc7468::decode_label(&block).map_err(malformed)?, None)
}

fn encode(set: &Set, kind: Kind, bytes: &[u8]) -> String {
    let label = format!("MQSIG {} {}", set.name().to_ascii_uppercase(), kind_label(kind));
    pem_rfc7468::encode_string(&label, LineEnding::LF, bytes).expect("set names are valid labels")
}

fn decode<S: SetChoice, T>(
    text: &[u8],
    expected: Kind,
    decode_raw: fn(&'static Set, &[u8]) -> Result<T, Error>,
) -> Result<T, Error> {
    let block = isolate(text)?;
    let mut decoder = Decoder::new_detect_wrap(&block).map_err(malformed)?;
    let (found, set) = parse_label(decoder.type_label(), S::FIXED)?;
    if found != expected {
        return Err(Error::WrongKind { expected, found });
    }
    set.check_is(S::FIXED)?;
    let mut bytes = Zeroizing::new(Vec::new());
    decode_raw(set, decoder.decode_to_end(&mut bytes).map_err(malformed)?)
}

/// `own` is a set that may be missing from the list of named ones.
fn parse_label(label: &str, own: Option<&'static Set>) -> Result<(Kind, &'static Set), Error> {
    let foreign = || Error::Pem(format!("the label {label:.80?} is not one of mqsig's"));
    let rest = label.strip_prefix("MQSIG ");
    let (name, kind) = rest.and_then(|rest| rest.split_once(' ')).ok_or_else(foreign)?;
    let kind = KINDS.into_iter().find(|&known| kind_label(known) == kind).ok_or_else(foreign)?;
    let own = own.filter(|set| set.name().eq_ignore_ascii_case(name));
    Ok((kind, own.map_or_else(|| Set::find(name), Ok)?))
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
        let line =
            lines.next().ok_or_else(|| Error::Pem("it is cut off before its END line".into()))?;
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
        Zeroizing::new(encode(self.set(), Kind::SecretKey, &self.to_seed()))
    }

    /// Reads [`Self::to_pem`]'s text.
    pub fn from_pem(text: impl AsRef<[u8]>) -> Result<Self, Error> {
        decode::<S, _>(text.as_ref(), Kind::SecretKey, Self::decode)
    }
}

impl<S: SetChoice> VerifyingKey<S> {
    /// The key as PEM.
    pub fn to_pem(&self) -> String {
        encode(self.set(), Kind::PublicKey, &self.to_vec())
    }

    /// Reads [`Self::to_pem`]'s text.
    pub fn from_pem(text: impl AsRef<[u8]>) -> Result<Self, Error> {
        decode::<S, _>(text.as_ref(), Kind::PublicKey, Self::decode)
    }
}

impl<S: SetChoice> Signature<S> {
    /// The signature as PEM.
    pub fn to_pem(&self) -> String {
        encode(self.set(), Kind::Signature, self.as_ref())
    }

    /// Reads [`Self::to_pem`]'s text.
    pub fn from_pem(text: impl AsRef<[u8]>) -> Result<Self, Error> {
        decode::<S, _>(text.as_ref(), Kind::Signature, Self::decode)
    }
}
