//! Signatures.

use alloc::{boxed::Box, vec::Vec};
use core::{
    fmt,
    hash::{Hash, Hasher},
    marker::PhantomData,
};

use signature::SignatureEncoding;

use crate::{AnySet, Error, Kind, ParameterSet, Set, SetChoice};

/// A detached signature, in its one valid encoding. `as_ref` gives the bytes.
pub struct Signature<S: SetChoice> {
    set: &'static Set,
    bytes: Box<[u8]>,
    marker: PhantomData<fn() -> S>,
}

/// A [`Signature`] whose set is chosen at run time.
pub type AnySignature = Signature<AnySet>;

impl AnySignature {
    /// Reads the raw encoding.
    pub fn from_bytes(set: &'static Set, bytes: &[u8]) -> Result<Self, Error> {
        Self::decode(set, bytes)
    }
}

impl<S: SetChoice> Signature<S> {
    /// The parameter set.
    pub fn set(&self) -> &'static Set {
        self.set
    }

    pub(crate) fn decode(set: &'static Set, bytes: &[u8]) -> Result<Self, Error> {
        Kind::Signature.check_len(set.name, set.signature_len(), bytes.len())?;
        set.scheme.check_signature(bytes)?;
        Ok(Self::from_checked(set, bytes.to_vec()))
    }

    pub(crate) fn from_checked(set: &'static Set, bytes: Vec<u8>) -> Self {
        Self { set, bytes: bytes.into(), marker: PhantomData }
    }

    fn cast<T: SetChoice>(self) -> Signature<T> {
        Signature::from_checked(self.set, self.bytes.into())
    }
}

impl<S: ParameterSet> SignatureEncoding for Signature<S> {
    type Repr = Box<[u8]>;
}

impl<S: SetChoice> AsRef<[u8]> for Signature<S> {
    fn as_ref(&self) -> &[u8] {
        &self.bytes
    }
}

impl<S: SetChoice> From<Signature<S>> for Box<[u8]> {
    fn from(signature: Signature<S>) -> Self {
        signature.bytes
    }
}

impl<S: ParameterSet> TryFrom<&[u8]> for Signature<S> {
    type Error = Error;

    fn try_from(bytes: &[u8]) -> Result<Self, Error> {
        Self::decode(S::SET, bytes)
    }
}

impl<S: ParameterSet> From<Signature<S>> for AnySignature {
    fn from(signature: Signature<S>) -> Self {
        signature.cast()
    }
}

impl<S: ParameterSet> TryFrom<AnySignature> for Signature<S> {
    type Error = Error;

    fn try_from(signature: AnySignature) -> Result<Self, Error> {
        signature.set.check_is(S::FIXED).map(|()| signature.cast())
    }
}

impl<S: SetChoice> Clone for Signature<S> {
    fn clone(&self) -> Self {
        Self { bytes: self.bytes.clone(), ..*self }
    }
}

impl<S: SetChoice> PartialEq for Signature<S> {
    fn eq(&self, other: &Self) -> bool {
        self.set == other.set && self.bytes == other.bytes
    }
}

impl<S: SetChoice> Eq for Signature<S> {}

impl<S: SetChoice> Hash for Signature<S> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.bytes.hash(state);
    }
}

impl<S: SetChoice> fmt::Debug for Signature<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Signature({}, {:02x?})", self.set, self.bytes)
    }
}
