//! Standard key files: PKCS#8 for secret keys, and SubjectPublicKeyInfo for public keys. This module also
//! re-exports all of the crate `pkcs8`.
//!
//! ```
//! # #[cfg(feature = "mayo")] {
//! use mqsig::pkcs8::{DecodePrivateKey, EncodePrivateKey};
//! use mqsig::{AnySigningKey, Mayo1, SigningKey};
//!
//! let document = SigningKey::<Mayo1>::from_seed(&[7; 24])?.to_pkcs8_der()?;
//! assert_eq!(AnySigningKey::from_pkcs8_der(document.as_bytes())?.set().name(), "mayo1");
//! # }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Only sets with an [object identifier](crate::Set::object_identifier) have such files. Each is written in
//! the form of the project that gave it the identifier: oqs-provider or BouncyCastle. Both forms are read, and
//! so is that of the crate `pq-mayo`.
//!
//! Some identifiers of UOV stand for two sets, one of each round. The file's contents then decide, or else the
//! set that the caller expects. If neither can, the error is [`UnknownRound`](crate::Error::UnknownRound).
//!
//! The errors of that crate's traits cannot say what went wrong. For errors that do, use the keys' own
//! methods `to_pkcs8`, `from_pkcs8`, `to_spki` and `from_spki`.

mod identifiers;
mod traits;

use alloc::{format, vec::Vec};

use pkcs8::der::{
    AnyRef, Decode, Encode, Tag, TagNumber, Tagged,
    asn1::{BitStringRef, OctetStringRef},
};
pub use pkcs8::*;
use signature::Keypair;
use zeroize::Zeroizing;

use crate::{Error as Refusal, Kind, Set, SetChoice, SigningKey, VerifyingKey};

type OrRefusal<T> = core::result::Result<T, Refusal>;

/// The tag under which `pq-mayo` stores a seed.
const SEED_TAG: Tag = Tag::ContextSpecific { constructed: false, number: TagNumber(0) };

impl<S: SetChoice> SigningKey<S> {
    /// The key as PKCS#8, which is not encrypted.
    pub fn to_pkcs8(&self) -> OrRefusal<SecretDocument> {
        let algorithm = algorithm(self.set().object_identifier()?);
        // UOV's identifiers for sets with a full public key require the secret key in its expanded form.
        let is_full = |len: usize| len < self.set().public_key_len();
        let expanded = self
            .set()
            .expanded_key_len()
            .filter(|&len| is_full(len))
            .and_then(|_| self.to_expanded());
        let secret = expanded.unwrap_or_else(|| self.to_seed());
        let encode = || {
            let inner = if identifiers::is_bouncycastle_s(algorithm.oid) {
                secret
            } else {
                let pair = Zeroizing::new([&secret[..], &self.verifying_key().to_vec()].concat());
                Zeroizing::new(OctetStringRef::new(&pair)?.to_der()?)
            };
            SecretDocument::encode_msg(&PrivateKeyInfoRef::new(
                algorithm,
                OctetStringRef::new(&inner)?,
            ))
        };
        encode().map_err(malformed)
    }

    /// Reads a PKCS#8 file in its binary form, DER. If the file also holds a public key, that must match the
    /// secret key.
    pub fn from_pkcs8(der: &[u8]) -> OrRefusal<Self> {
        Self::from_info(&PrivateKeyInfoRef::from_der(der).map_err(malformed)?, S::FIXED)
    }

    fn from_info(info: &PrivateKeyInfoRef<'_>, expected: Option<&'static Set>) -> OrRefusal<Self> {
        decide(Kind::SecretKey, info.algorithm, expected, |set| Self::of_set(set, info))
    }

    fn of_set(set: &'static Set, info: &PrivateKeyInfoRef<'_>) -> OrRefusal<Self> {
        let contents = info.private_key.as_bytes();
        let lengths = || [Some(set.seed_len()), set.expanded_key_len()].into_iter().flatten();
        // BouncyCastle does not wrap a UOV secret key in an inner OCTET STRING.
        let pair = if set.family() == "uov" && lengths().any(|len| len == contents.len()) {
            contents
        } else {
            let inner = AnyRef::from_der(contents).map_err(malformed)?;
            match inner.tag() {
                SEED_TAG if set.name() == "mayo2-r2" => {
                    return Err(malformed(
                        "this form is pq-mayo's, whose Mayo2 has other numbers than mayo2-r2",
                    ));
                }
                SEED_TAG | Tag::OctetString => inner.value(),
                tag => return Err(malformed(format!("the key is a {tag}"))),
            }
        };
        let secret_len = lengths().find(|len| len + set.public_key_len() == pair.len());
        let (secret, public) = pair.split_at(secret_len.unwrap_or(pair.len()));

        let key = Self::decode(set, secret)?;
        let beside = info.public_key.map(|bits| public_bytes(set, bits)).transpose()?;
        let publics: Vec<&[u8]> = secret_len.map(|_| public).into_iter().chain(beside).collect();
        if publics.iter().any(|&public| key.verifying_key().to_vec() != public) {
            return Err(malformed("its public key does not belong to its secret key"));
        }
        Ok(key)
    }
}

impl<S: SetChoice> VerifyingKey<S> {
    /// The key as a SubjectPublicKeyInfo.
    pub fn to_spki(&self) -> OrRefusal<Document> {
        let (algorithm, bytes) = (algorithm(self.set().object_identifier()?), self.to_vec());
        let subject_public_key = BitStringRef::from_bytes(&bytes).map_err(malformed)?;
        Document::encode_msg(&SubjectPublicKeyInfoRef { algorithm, subject_public_key })
            .map_err(malformed)
    }

    /// Reads the DER of a SubjectPublicKeyInfo.
    pub fn from_spki(der: &[u8]) -> OrRefusal<Self> {
        Self::from_info(&SubjectPublicKeyInfoRef::from_der(der).map_err(malformed)?, S::FIXED)
    }

    fn from_info(
        info: &SubjectPublicKeyInfoRef<'_>,
        expected: Option<&'static Set>,
    ) -> OrRefusal<Self> {
        decide(Kind::PublicKey, info.algorithm, expected, |set| {
            Self::decode(set, public_bytes(set, info.subject_public_key)?)
        })
    }
}

/// The kind of key that `bytes` hold, if they start as the DER of a standard file does.
///
/// This looks only at the first few tags, so that a damaged file is still reported as a damaged key.
#[cfg(feature = "pem")]
pub(crate) fn kind_of(bytes: &[u8]) -> Option<Kind> {
    let inside = match *bytes {
        [0x30, ..=0x7f, ..] => &bytes[2..],
        [0x30, long @ 0x81..=0x84, ..] => bytes.get(2 + usize::from(long & 7)..)?,
        _ => return None,
    };
    match *inside {
        // The version, and the algorithm.
        [2, 1, 0 | 1, 0x30, ..] => Some(Kind::SecretKey),
        // The algorithm, and its identifier.
        [0x30, outer @ ..0x40, 6, inner, ..] if inner < outer => Some(Kind::PublicKey),
        _ => None,
    }
}

/// The set and the raw encoding of the key in a standard file.
#[cfg(feature = "pem")]
pub(crate) fn unwrap(
    kind: Kind,
    der: &[u8],
    expected: Option<&'static Set>,
) -> OrRefusal<(&'static Set, Zeroizing<Vec<u8>>)> {
    if kind == Kind::SecretKey {
        let info = PrivateKeyInfoRef::from_der(der).map_err(malformed)?;
        return crate::AnySigningKey::from_info(&info, expected)
            .map(|key| (key.set(), key.to_seed()));
    }
    let info = SubjectPublicKeyInfoRef::from_der(der).map_err(malformed)?;
    crate::AnyVerifyingKey::from_info(&info, expected).map(|key| (key.set(), key.to_vec().into()))
}

const fn algorithm(oid: ObjectIdentifier) -> AlgorithmIdentifierRef<'static> {
    AlgorithmIdentifierRef { oid, parameters: None }
}

/// Reads a key as each set that its algorithm can stand for, and keeps the one that fits. It never guesses.
fn decide<T>(
    kind: Kind,
    algorithm: AlgorithmIdentifierRef<'_>,
    expected: Option<&'static Set>,
    read: impl Fn(&'static Set) -> OrRefusal<T>,
) -> OrRefusal<T> {
    let sets = identifiers::sets_of(algorithm.oid)?;
    if algorithm.parameters.is_some() {
        return Err(malformed("its algorithm has parameters, and must have none"));
    }
    let (mut fitting, refused): (Vec<_>, Vec<_>) =
        sets.into_iter().map(|set| (set, read(set))).partition(|(_, key)| key.is_ok());
    if fitting.is_empty() {
        // A wrong length only says that the key is not of that round, so any other cause comes first.
        let cause = |(_, key): &(_, OrRefusal<T>)| matches!(key, Err(Refusal::Length { .. }));
        fitting.extend(refused.into_iter().min_by_key(cause));
    }
    if let ([(one, _), (other, _)], None) = (&fitting[..], expected) {
        return Err(Refusal::UnknownRound { kind, sets: [one.name(), other.name()] });
    }
    let position = fitting.iter().position(|&(set, _)| Some(set) == expected);
    let (set, key) = fitting.swap_remove(position.unwrap_or(0));
    set.check_is(expected).and(key)
}

/// The raw public key in a BIT STRING. BouncyCastle also wraps a MAYO key in an OCTET STRING, which shows in
/// its length and is removed here.
fn public_bytes<'a>(set: &Set, bits: BitStringRef<'a>) -> OrRefusal<&'a [u8]> {
    let bytes = bits.as_bytes().ok_or(Refusal::Padding(Kind::PublicKey))?;
    let wrapped =
        <&OctetStringRef>::from_der(bytes).ok().filter(|_| bytes.len() != set.public_key_len());
    Ok(wrapped.map_or(bytes, OctetStringRef::as_bytes))
}

fn malformed(cause: impl core::fmt::Display) -> Refusal {
    Refusal::KeyFile(format!("{cause}"))
}
