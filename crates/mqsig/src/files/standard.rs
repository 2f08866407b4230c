//! Where the raw encodings lie in a standard key file, and which set they are of.

use alloc::{format, vec::Vec};

use pkcs8::{
    AlgorithmIdentifierRef, PrivateKeyInfoRef, SubjectPublicKeyInfoRef,
    der::{
        AnyRef, Decode, Tag, TagNumber, Tagged,
        asn1::{BitStringRef, OctetStringRef},
    },
};

use super::identifiers;
use crate::{
    error::{Error, Kind},
    set::Set,
};

/// The tag under which `pq-mayo` stores a seed.
const SEED_TAG: Tag = Tag::ContextSpecific { constructed: false, number: TagNumber(0) };

/// The kind of key that `bytes` hold, if they start as the DER of a standard file does.
///
/// This looks only at the first few tags, so that a damaged file is still reported as a damaged key.
#[cfg(feature = "pem")]
pub fn kind_of(bytes: &[u8]) -> Option<Kind> {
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

pub fn parse<'a, T: Decode<'a, Error: core::fmt::Display>>(der: &'a [u8]) -> Result<T, Error> {
    T::from_der(der).map_err(malformed)
}

/// The set and the raw encoding of a public key. Every string of the right length is a key of these sets.
pub fn public_key<'a>(
    info: &SubjectPublicKeyInfoRef<'a>,
    expected: Option<&Set>,
) -> Result<(&'static Set, &'a [u8]), Error> {
    decide(Kind::PublicKey, info.algorithm, expected, |set| {
        let bytes = public_bytes(set, info.subject_public_key)?;
        set.check_len(Kind::PublicKey, bytes.len()).map(|()| (set, bytes))
    })
}

/// A secret key's raw encoding as a key of `set`, and any public keys that its file also holds.
pub fn secret_key<'a>(
    set: &Set,
    info: &PrivateKeyInfoRef<'a>,
) -> Result<(&'a [u8], Vec<&'a [u8]>), Error> {
    let contents = info.private_key.as_bytes();
    let lengths = || [Some(set.seed_len()), set.expanded_key_len()].into_iter().flatten();
    // BouncyCastle does not wrap a UOV secret key in an inner OCTET STRING. MAYO has no expanded form.
    let pair = if set.expanded_key_len().is_some() && lengths().any(|len| len == contents.len()) {
        contents
    } else {
        let inner: AnyRef<'_> = parse(contents)?;
        match inner.tag() {
            #[cfg(feature = "mayo")]
            SEED_TAG if set.name == <crate::Mayo2R2 as crate::ParameterSet>::SET.name => {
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
    if set.expanded_key_len() != Some(secret.len()) {
        set.check_len(Kind::SecretKey, secret.len())?;
    }
    let beside = info.public_key.map(|bits| public_bytes(set, bits)).transpose()?;
    Ok((secret, secret_len.map(|_| public).into_iter().chain(beside).collect()))
}

/// Reads a key as each set that its algorithm can stand for, and keeps the one that fits. It never guesses.
pub fn decide<T>(
    kind: Kind,
    algorithm: AlgorithmIdentifierRef<'_>,
    expected: Option<&Set>,
    read: impl Fn(&'static Set) -> Result<T, Error>,
) -> Result<T, Error> {
    let sets = identifiers::sets_of(algorithm.oid)?;
    if algorithm.parameters.is_some() {
        return Err(malformed("its algorithm has parameters, and must have none"));
    }
    let (mut fitting, refused): (Vec<_>, Vec<_>) =
        sets.into_iter().map(|set| (set, read(set))).partition(|(_, key)| key.is_ok());
    if fitting.is_empty() {
        // These two errors only say that the key is not of one round, so any other cause comes first.
        fitting.extend(refused.into_iter().min_by_key(|(_, key)| match key {
            Err(Error::Length { .. }) => 2,
            Err(Error::WrongSet { .. }) => 1,
            _ => 0,
        }));
    }
    let position = match (&fitting[..], expected) {
        ([(one, _), (other, _)], None) => {
            return Err(Error::UnknownRound { kind, sets: [one.name, other.name] });
        }
        (_, None) => 0,
        (_, Some(own)) => {
            let is_own = |set: &Set| !own.is_custom() && set.name == own.name;
            fitting
                .iter()
                .position(|(set, _)| is_own(set))
                .ok_or(own.wrong_set(fitting[0].0.name))?
        }
    };
    fitting.swap_remove(position).1
}

/// The raw public key in a BIT STRING. BouncyCastle also wraps a MAYO key in an OCTET STRING, which shows in
/// its length and is removed here.
fn public_bytes<'a>(set: &Set, bits: BitStringRef<'a>) -> Result<&'a [u8], Error> {
    let bytes = bits.as_bytes().ok_or(Error::Padding(Kind::PublicKey))?;
    let wrapped =
        <&OctetStringRef>::from_der(bytes).ok().filter(|_| bytes.len() != set.public_key_len());
    Ok(wrapped.map_or(bytes, OctetStringRef::as_bytes))
}

pub fn malformed(cause: impl core::fmt::Display) -> Error {
    Error::KeyFile(format!("{cause}"))
}
