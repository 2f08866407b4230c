//! Ring signatures.

use alloc::vec::Vec;
use core::fmt;

use trapdoor::ring::{Construction, Layout};

use super::support::{MAX_MEMBERS, ring_support};
#[cfg(feature = "pem")]
use crate::files::pem::{self, Claim, File};
use crate::{
    any::AnySet,
    error::{Error, Kind, RingError},
    set::{
        Set,
        marker::{ParameterSet, SetChoice},
    },
};

/// A ring signature, in its one valid encoding. `as_ref` gives the bytes, which do not name the
/// construction.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct RingSignature<S: SetChoice> {
    pub(super) set: S,
    pub(super) layout: Layout,
    pub(super) bytes: Vec<u8>,
}

/// A [`RingSignature`] whose set is chosen at run time.
pub type AnyRingSignature = RingSignature<AnySet>;

impl AnyRingSignature {
    /// Reads the raw encoding.
    pub fn from_bytes(set: &Set, construction: Construction, bytes: &[u8]) -> Result<Self, Error> {
        Self::decode(AnySet::choose(set)?, construction, bytes)
    }
}

impl<S: ParameterSet> TryFrom<(Construction, &[u8])> for RingSignature<S> {
    type Error = Error;

    fn try_from((construction, bytes): (Construction, &[u8])) -> Result<Self, Error> {
        Self::decode(S::default(), construction, bytes)
    }
}

impl<S: SetChoice> RingSignature<S> {
    /// The members' set.
    pub fn set(&self) -> &Set {
        self.set.set()
    }

    /// The raw encoding.
    pub fn to_vec(&self) -> Vec<u8> {
        self.bytes.to_vec()
    }

    /// The construction that made it.
    pub fn construction(&self) -> Construction {
        self.layout.construction
    }

    /// The size of its ring.
    pub fn members(&self) -> usize {
        self.layout.members
    }

    /// The signature as [PEM](crate::pem), whose label names the construction.
    #[cfg(feature = "pem")]
    pub fn to_pem(&self) -> alloc::string::String {
        let claim = Claim::of(self.set(), self.set.scheme());
        pem::encode(&claim, Kind::RingSignature(self.construction()), &self.bytes)
    }

    /// Reads [`Self::to_pem`]'s text.
    #[cfg(feature = "pem")]
    pub fn from_pem(text: impl AsRef<[u8]>) -> Result<Self, Error> {
        let file = File::find(text.as_ref())?;
        let Kind::RingSignature(construction) = file.kind else {
            return Err(RingError::NotARingSignature(file.kind).into());
        };
        let set = file.claim()?.choose(file.kind, None)?;
        file.with_bytes(|bytes| Self::decode(set, construction, bytes))
    }

    pub(crate) fn decode(set: S, construction: Construction, bytes: &[u8]) -> Result<Self, Error> {
        let ((shape, _), kind) = (ring_support(set.set())?, Kind::RingSignature(construction));
        // A member takes at least a byte, so no two sizes of a ring give the same length.
        let layout = (1..=MAX_MEMBERS)
            .map(|members| Layout { construction, shape, members })
            .find(|layout| layout.signature_len() == bytes.len())
            .ok_or(RingError::Length { construction, set: set.set().name, found: bytes.len() })?;
        match layout.check(bytes) {
            [true, true] => Ok(Self { set, layout, bytes: bytes.into() }),
            [true, false] => Err(Error::Padding(kind)),
            [false, _] => Err(Error::Range(kind)),
        }
    }
}

impl<S: SetChoice> AsRef<[u8]> for RingSignature<S> {
    fn as_ref(&self) -> &[u8] {
        &self.bytes
    }
}

impl<S: SetChoice> fmt::LowerHex for RingSignature<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:x}", base16ct::HexDisplay(&self.bytes))
    }
}

impl<S: SetChoice> fmt::Debug for RingSignature<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "RingSignature({}, {}, {:02x?})", self.set(), self.construction(), self.bytes)
    }
}
