//! Public keys.

use alloc::{sync::Arc, vec::Vec};
use core::{
    fmt,
    hash::{Hash, Hasher},
    marker::PhantomData,
};

use trapdoor::{Digest, ring::Member};

use crate::{
    AnySet, Backend, Error, Kind, ParameterSet, Set, SetChoice, Signature, scheme::Public,
};

/// A public key. Clones share its memory, and verification allocates none.
pub struct VerifyingKey<S: SetChoice> {
    set: &'static Set,
    backend: Backend,
    pub(crate) public: Arc<dyn Public>,
    marker: PhantomData<fn() -> S>,
}

/// A [`VerifyingKey`] whose set is chosen at run time.
pub type AnyVerifyingKey = VerifyingKey<AnySet>;

impl AnyVerifyingKey {
    /// Reads the raw encoding.
    pub fn from_bytes(set: &'static Set, bytes: &[u8]) -> Result<Self, Error> {
        Self::decode(set, bytes)
    }
}

impl<S: SetChoice> VerifyingKey<S> {
    /// The parameter set.
    pub fn set(&self) -> &'static Set {
        self.set
    }

    /// The raw encoding.
    pub fn to_vec(&self) -> Vec<u8> {
        self.public.encode()
    }

    /// The public polynomials, if they are over GF(2). A dual-mode key only commits to them.
    pub fn quadratic_map(&self) -> Option<&mq::QuadraticMap> {
        self.public.map().downcast_ref()
    }

    /// The public polynomials, if they are over GF(16), GF(31) or GF(256).
    #[cfg(feature = "small-fields")]
    pub fn small_field_map(&self) -> Option<&mq::small::QuadraticMap> {
        self.public.map().downcast_ref()
    }

    /// The back end in use, which is the CPU's fastest unless another was forced.
    pub fn backend(&self) -> Backend {
        self.backend
    }

    /// Forces a back end.
    #[must_use]
    pub fn with_backend(self, backend: Backend) -> Self {
        Self { backend, ..self }
    }

    /// An equal key that verifies single signatures faster, and takes up to three times the memory
    /// of the encoding. It does not need this one. Only keys over GF(2) gain from it.
    #[must_use]
    pub fn prepare(&self) -> Self {
        Self { public: self.public.prepare().unwrap_or_else(|| self.public.clone()), ..*self }
    }

    pub(crate) fn new(set: &'static Set, public: Arc<dyn Public>) -> Self {
        Self { set, backend: Backend::detect(), public, marker: PhantomData }
    }

    pub(crate) fn decode(set: &'static Set, bytes: &[u8]) -> Result<Self, Error> {
        set.check_key_len(Kind::PublicKey, set.public_key_len(), bytes.len())?;
        Ok(Self::new(set, set.scheme.decode_public(bytes)?))
    }

    /// The public map, over whichever field.
    pub(crate) fn member(&self) -> Option<&dyn Member> {
        #[cfg(feature = "small-fields")]
        if let Some(map) = self.small_field_map() {
            return Some(map);
        }
        self.quadratic_map().map(|map| map as &dyn Member)
    }

    fn cast<T: SetChoice>(self) -> VerifyingKey<T> {
        VerifyingKey::new(self.set, self.public).with_backend(self.backend)
    }

    pub(crate) fn verify_hashed(
        &self,
        digest: &Digest,
        signature: &Signature<S>,
    ) -> signature::Result<()> {
        signature.set().check_is(Some(self.set))?;
        let valid = self.public.verify(self.backend, digest, signature.as_ref());
        valid.then_some(()).ok_or_else(signature::Error::new)
    }
}

impl<S: ParameterSet> TryFrom<&[u8]> for VerifyingKey<S> {
    type Error = Error;

    fn try_from(bytes: &[u8]) -> Result<Self, Error> {
        Self::decode(S::SET, bytes)
    }
}

impl<S: ParameterSet> From<VerifyingKey<S>> for AnyVerifyingKey {
    fn from(key: VerifyingKey<S>) -> Self {
        key.cast()
    }
}

impl<S: ParameterSet> TryFrom<AnyVerifyingKey> for VerifyingKey<S> {
    type Error = Error;

    fn try_from(key: AnyVerifyingKey) -> Result<Self, Error> {
        key.set.check_is(S::FIXED).map(|()| key.cast())
    }
}

impl<S: SetChoice> Clone for VerifyingKey<S> {
    fn clone(&self) -> Self {
        Self { public: Arc::clone(&self.public), ..*self }
    }
}

impl<S: SetChoice> PartialEq for VerifyingKey<S> {
    fn eq(&self, other: &Self) -> bool {
        self.set == other.set && self.to_vec() == other.to_vec()
    }
}

impl<S: SetChoice> Eq for VerifyingKey<S> {}

impl<S: SetChoice> Hash for VerifyingKey<S> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.to_vec().hash(state);
    }
}

impl<S: SetChoice> fmt::Debug for VerifyingKey<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("VerifyingKey").field("set", self.set).finish_non_exhaustive()
    }
}
