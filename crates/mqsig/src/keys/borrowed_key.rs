//! Public keys that stay in the caller's memory.

use core::fmt;

#[cfg(feature = "alloc")]
use scheme::Verify;
use scheme::{Message, VerifyInPlace};
use signature::{Verifier, hazmat::PrehashVerifier};
use simd::Backend;

#[cfg(feature = "alloc")]
use super::verifying_key::VerifyingKey;
use super::{fingerprint::Fingerprint, hasher::MessageHasher, signature::Signature};
use crate::{
    error::{Error, Kind},
    set::{
        Set,
        marker::{ParameterSet, SetChoice},
    },
};

/// A public key that borrows its encoding. It is the quickest way to verify one signature, or a few.
///
/// A key of GeMSS, MAYO, SNOVA or UOV is read where it lies, with no copy. With GeMSS, each verification is
/// somewhat slower than with a [`VerifyingKey`]. Keys of the other families are decoded as usual.
///
/// Without the feature `alloc`, this is the only kind of key, and it uses no heap.
///
/// ```
/// use mqsig::signature::{Keypair, Signer, Verifier};
/// use mqsig::{RedGemss128, SigningKey, VerifyingKeyRef};
///
/// let key = SigningKey::<RedGemss128>::from_seed(&[7; 16])?;
/// let (bytes, signature) = (key.verifying_key().to_vec(), key.sign(b"message"));
/// VerifyingKeyRef::try_from(&bytes[..])?.verify(b"message", &signature)?;
/// # Ok::<(), mqsig::signature::Error>(())
/// ```
pub struct VerifyingKeyRef<'a, S: SetChoice> {
    set: S,
    backend: Backend,
    bytes: &'a [u8],
    #[cfg(feature = "alloc")]
    decoded: Option<<S::Scheme as Verify>::PublicKey>,
}

impl<'a, S: SetChoice> VerifyingKeyRef<'a, S> {
    /// The parameter set.
    pub fn set(&self) -> &Set {
        self.set.set()
    }

    /// The back end in use, which is the CPU's fastest unless another was forced.
    pub fn backend(&self) -> Backend {
        self.backend
    }

    /// Forces a back end, for this key and the keys made from it.
    #[must_use]
    pub fn with_backend(self, backend: Backend) -> Self {
        Self { backend, ..self }
    }

    /// Reads [`VerifyingKey::to_pem`]'s text, and **overwrites it** with the raw encoding.
    ///
    /// A text that is not labelled as a public key is left as it is.
    #[cfg(feature = "pem")]
    pub fn from_pem_in_place(text: &'a mut [u8]) -> Result<Self, Error> {
        Self::read_pem(None, text)
    }

    /// The hash that names this key. Each call reads the whole key.
    pub fn fingerprint(&self) -> Fingerprint {
        Fingerprint::of(&self.set, self.bytes)
    }

    /// Copies this key into a [`VerifyingKey`], which is faster for many signatures.
    #[cfg(feature = "alloc")]
    pub fn to_key(&self) -> VerifyingKey<S> {
        let key = VerifyingKey::decode(self.set.clone(), self.bytes).expect("it was checked");
        key.with_backend(self.backend)
    }

    /// Verifies a signature of a message that was given to a [`MessageHasher`] in pieces.
    pub fn verify_stream(
        &self,
        message: &MessageHasher,
        signature: &Signature<S>,
    ) -> signature::Result<()> {
        self.verify_message(message.message_for(self.set())?, signature)
    }

    #[cfg(feature = "pem")]
    pub(crate) fn read_pem(expected: Option<&Set>, text: &'a mut [u8]) -> Result<Self, Error> {
        let fixed = S::fixed();
        let file =
            crate::files::pem::File::public_key(text, fixed.as_ref().map(S::set).or(expected))?;
        let (set, decode) = (file.claim()?.choose(file.kind, expected)?, file.decode_in_place());
        Self::decode(set, decode(text)?)
    }

    pub(crate) fn decode(set: S, bytes: &'a [u8]) -> Result<Self, Error> {
        set.set().check_len(Kind::PublicKey, bytes.len())?;
        let malformed = |cause| Error::malformed(Kind::PublicKey, cause);
        #[cfg(feature = "alloc")]
        let decoded = set.scheme().borrow_public_key(bytes).map_err(malformed)?;
        #[cfg(not(feature = "alloc"))]
        set.scheme().check_public_key(bytes).map_err(malformed)?;
        Ok(Self {
            set,
            backend: Backend::detect(),
            bytes,
            #[cfg(feature = "alloc")]
            decoded,
        })
    }

    fn verify_message(
        &self,
        message: Message<'_>,
        signature: &Signature<S>,
    ) -> signature::Result<()> {
        let (scheme, backend) = (self.set.scheme(), self.backend);
        signature.verify_by(&self.set, |signature| {
            #[cfg(feature = "alloc")]
            if let Some(key) = &self.decoded {
                return scheme.verify(backend, key, message, signature);
            }
            scheme.verify_in_place(backend, self.bytes, message, signature)
        })
    }
}

impl<'a, S: ParameterSet> TryFrom<&'a [u8]> for VerifyingKeyRef<'a, S> {
    type Error = Error;

    fn try_from(bytes: &'a [u8]) -> Result<Self, Error> {
        Self::decode(S::default(), bytes)
    }
}

impl<S: SetChoice> Verifier<Signature<S>> for VerifyingKeyRef<'_, S> {
    fn verify(&self, message: &[u8], signature: &Signature<S>) -> signature::Result<()> {
        self.verify_message(Message::Parts(&[message]), signature)
    }
}

impl<S: SetChoice> PrehashVerifier<Signature<S>> for VerifyingKeyRef<'_, S> {
    fn verify_prehash(&self, prehash: &[u8], signature: &Signature<S>) -> signature::Result<()> {
        self.verify_message(self.set().prehash(prehash)?, signature)
    }
}

impl<S: SetChoice> fmt::Debug for VerifyingKeyRef<'_, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("VerifyingKeyRef").field("set", self.set()).finish_non_exhaustive()
    }
}
