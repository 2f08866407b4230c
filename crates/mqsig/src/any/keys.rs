//! What only the run-time forms of keys and signatures have, and the conversions to and from the typed forms.

use alloc::{sync::Arc, vec::Vec};
use core::any::Any;

use signature::rand_core::TryCryptoRng;

use super::AnySet;
use crate::{
    error::{Error, Kind},
    keys::{Signature, SigningKey, VerifyingKey, VerifyingKeyRef, erased::Erased, seed::Seed},
    set::{
        Set,
        marker::{ParameterSet, SetChoice},
    },
};

/// A [`SigningKey`] whose set is chosen at run time.
pub type AnySigningKey = SigningKey<AnySet>;

/// A [`VerifyingKey`] whose set is chosen at run time.
pub type AnyVerifyingKey = VerifyingKey<AnySet>;

/// A [`VerifyingKeyRef`] whose set is chosen at run time.
pub type AnyVerifyingKeyRef<'a> = VerifyingKeyRef<'a, AnySet>;

/// A [`Signature`] whose set is chosen at run time.
pub type AnySignature = Signature<AnySet>;

impl AnySigningKey {
    /// The key of `set` with this seed. Every seed of the right length is valid.
    ///
    /// **A seed must serve one set only.** In the published sets, one seed gives related keys.
    pub fn from_seed(set: &Set, seed: &[u8]) -> Result<Self, Error> {
        Ok(Self::load(AnySet::choose(set)?, Seed::new(set, seed)?))
    }

    /// A new key, from the operating system's generator.
    #[cfg(feature = "getrandom")]
    pub fn random(set: &Set) -> Result<Self, Error> {
        Self::try_generate_from_rng(set, &mut crypto_common::getrandom::SysRng)
    }

    /// A new key, from one request to `rng`.
    pub fn try_generate_from_rng<R: TryCryptoRng + ?Sized>(
        set: &Set,
        rng: &mut R,
    ) -> Result<Self, Error> {
        Ok(Self::load(AnySet::choose(set)?, Seed::draw(set, rng).map_err(Error::of_generator)?))
    }

    /// Reads the raw encoding.
    pub fn from_bytes(set: &Set, bytes: &[u8]) -> Result<Self, Error> {
        Self::decode(AnySet::choose(set)?, bytes)
    }

    /// Reads [`Self::to_pem`]'s text, which must be of `set`.
    #[cfg(feature = "pem")]
    pub fn from_pem_with_set(set: &Set, text: impl AsRef<[u8]>) -> Result<Self, Error> {
        Self::read_pem(Some(set), text.as_ref())
    }
}

impl AnyVerifyingKey {
    /// Reads the raw encoding.
    pub fn from_bytes(set: &Set, bytes: &[u8]) -> Result<Self, Error> {
        Self::decode(AnySet::choose(set)?, bytes)
    }

    /// Reads [`Self::to_pem`]'s text, which must be of `set`.
    #[cfg(feature = "pem")]
    pub fn from_pem_with_set(set: &Set, text: impl AsRef<[u8]>) -> Result<Self, Error> {
        Self::read_pem(Some(set), text.as_ref())
    }
}

impl<'a> AnyVerifyingKeyRef<'a> {
    /// Borrows a key of `set` in its raw encoding, after checking that it is well formed.
    pub fn from_bytes(set: &Set, bytes: &'a [u8]) -> Result<Self, Error> {
        Self::decode(AnySet::choose(set)?, bytes)
    }

    /// [`Self::from_pem_in_place`] for a text that must be of `set`, which may be a custom one.
    #[cfg(feature = "pem")]
    pub fn from_pem_in_place_with_set(set: &Set, text: &'a mut [u8]) -> Result<Self, Error> {
        Self::read_pem(Some(set), text)
    }
}

impl AnySignature {
    /// Reads the raw encoding.
    pub fn from_bytes(set: &Set, bytes: &[u8]) -> Result<Self, Error> {
        Self::decode(AnySet::choose(set)?, bytes)
    }

    /// Reads [`Self::to_pem`]'s text, which must be of `set`.
    #[cfg(feature = "pem")]
    pub fn from_pem_with_set(set: &Set, text: impl AsRef<[u8]>) -> Result<Self, Error> {
        Self::read_pem(Some(set), text.as_ref())
    }

    /// The raw encoding. With a typed set, `SignatureEncoding` has this method.
    pub fn to_vec(&self) -> Vec<u8> {
        self.bytes.to_vec()
    }
}

impl Set {
    /// Splits a *signed message* of NIST's API into the message and the signature. This verifies nothing.
    ///
    /// ```
    /// use mqsig::signature::{Keypair, Signer, Verifier};
    /// use mqsig::{AnySigningKey, Set};
    ///
    /// let set = Set::find("redgemss128")?;
    /// let key = AnySigningKey::from_seed(set, &[7; 16])?;
    /// let signed = [key.sign(b"message").as_ref(), b"message"].concat();
    /// let (message, signature) = set.split_signed_message(&signed)?;
    /// key.verifying_key().verify(message, &signature)?;
    /// # Ok::<(), mqsig::signature::Error>(())
    /// ```
    pub fn split_signed_message<'a>(
        &self,
        signed: &'a [u8],
    ) -> Result<(&'a [u8], AnySignature), Error> {
        let (expected, found) = (self.signature_len(), signed.len());
        let too_short = Error::Length { set: self.name, kind: Kind::Signature, expected, found };
        let message_len = found.checked_sub(expected).ok_or(too_short)?;
        let (message, signature) = if self.puts_message_first() {
            signed.split_at(message_len)
        } else {
            (&signed[expected..], &signed[..expected])
        };
        Ok((message, AnySignature::from_bytes(self, signature)?))
    }
}

fn erase<K: Any + Send + Sync>(key: Arc<K>) -> Arc<Erased> {
    Arc::new(key)
}

fn restore<K: Any + Send + Sync>(key: Arc<Erased>) -> Arc<K> {
    Arc::unwrap_or_clone(key).downcast().expect("equal sets have one scheme")
}

impl<S: ParameterSet> From<SigningKey<S>> for AnySigningKey {
    fn from(key: SigningKey<S>) -> Self {
        key.convert(AnySet::hold(S::SET), erase)
    }
}

impl<S: ParameterSet> TryFrom<AnySigningKey> for SigningKey<S> {
    type Error = Error;

    fn try_from(key: AnySigningKey) -> Result<Self, Error> {
        S::choose(key.set()).map(|set| key.convert(set, restore))
    }
}

impl<S: ParameterSet> From<VerifyingKey<S>> for AnyVerifyingKey {
    fn from(key: VerifyingKey<S>) -> Self {
        key.convert(AnySet::hold(S::SET), erase)
    }
}

impl<S: ParameterSet> TryFrom<AnyVerifyingKey> for VerifyingKey<S> {
    type Error = Error;

    fn try_from(key: AnyVerifyingKey) -> Result<Self, Error> {
        S::choose(key.set()).map(|set| key.convert(set, restore))
    }
}

impl<S: ParameterSet> From<Signature<S>> for AnySignature {
    fn from(signature: Signature<S>) -> Self {
        Self::from_checked(AnySet::hold(S::SET), signature.as_ref())
    }
}

impl<S: ParameterSet> TryFrom<AnySignature> for Signature<S> {
    type Error = Error;

    fn try_from(signature: AnySignature) -> Result<Self, Error> {
        Ok(Self::from_checked(S::choose(signature.set())?, signature.as_ref()))
    }
}
