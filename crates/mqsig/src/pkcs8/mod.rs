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

mod traits;

use pkcs8::der::{
    Encode,
    asn1::{BitStringRef, OctetStringRef},
};
pub use pkcs8::*;
use signature::Keypair;
use zeroize::Zeroizing;

use crate::{
    error::Kind,
    files::{
        identifiers::{self, algorithm},
        standard::{self, malformed},
    },
    keys::{SigningKey, VerifyingKey},
    set::{Set, marker::SetChoice},
};

type OrRefusal<T> = core::result::Result<T, crate::Error>;

impl<S: SetChoice> SigningKey<S> {
    /// The key as PKCS#8, which is not encrypted.
    pub fn to_pkcs8(&self) -> OrRefusal<SecretDocument> {
        let algorithm = algorithm(self.set().object_identifier()?);
        // The identifiers of SNOVA, and of UOV with a full public key, require the secret key in its expanded form.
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
        Self::from_info(&standard::parse(der)?, None)
    }

    pub(crate) fn from_info(
        info: &PrivateKeyInfoRef<'_>,
        expected: Option<&Set>,
    ) -> OrRefusal<Self> {
        let fixed = S::fixed();
        standard::decide(
            Kind::SecretKey,
            info.algorithm,
            fixed.as_ref().map(S::set).or(expected),
            |set| {
                let (secret, publics) = standard::secret_key(set, info)?;
                let key = Self::decode(S::choose(set)?, secret)?;
                if publics.iter().any(|&public| key.verifying_key().to_vec() != public) {
                    return Err(malformed("its public key does not belong to its secret key"));
                }
                Ok(key)
            },
        )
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
        Self::from_info(&standard::parse(der)?)
    }

    fn from_info(info: &SubjectPublicKeyInfoRef<'_>) -> OrRefusal<Self> {
        let (set, bytes) = standard::public_key(info, S::fixed().as_ref().map(S::set))?;
        Self::decode(S::choose(set)?, bytes)
    }
}
