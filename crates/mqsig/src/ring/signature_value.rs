//! Ring signatures.

use alloc::{boxed::Box, vec::Vec};
use core::{fmt, marker::PhantomData};

use trapdoor::ring::Layout;

use super::{Construction, MAX_MEMBERS, RingError, limits::ring_support};
use crate::{AnySet, Error, FixedSet, Kind, Set, SetChoice, shared::bytes::byte_string};

/// A ring signature, in its one valid encoding. `as_ref` gives the bytes, which do not name the
/// construction.
pub struct RingSignature<S: SetChoice> {
    set: &'static Set,
    layout: Layout,
    bytes: Box<[u8]>,
    marker: PhantomData<fn() -> S>,
}

/// A [`RingSignature`] whose set is chosen at run time.
pub type AnyRingSignature = RingSignature<AnySet>;

impl AnyRingSignature {
    /// Reads the raw encoding.
    pub fn from_bytes(
        set: &'static Set,
        construction: Construction,
        bytes: &[u8],
    ) -> Result<Self, Error> {
        Self::decode(set, construction, bytes)
    }
}

impl<S: FixedSet> TryFrom<(Construction, &[u8])> for RingSignature<S> {
    type Error = Error;

    fn try_from((construction, bytes): (Construction, &[u8])) -> Result<Self, Error> {
        Self::decode(S::FIXED_SET, construction, bytes)
    }
}

impl<S: SetChoice> RingSignature<S> {
    /// The members' set.
    pub fn set(&self) -> &'static Set {
        self.set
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

    pub(super) fn decode(
        set: &'static Set,
        construction: Construction,
        bytes: &[u8],
    ) -> Result<Self, Error> {
        let ((shape, _), kind) = (ring_support(set)?, Kind::RingSignature(construction));
        // A member takes at least a byte, so no two sizes of a ring give the same length.
        let layout = (1..=MAX_MEMBERS)
            .map(|members| Layout { construction, shape, members })
            .find(|layout| layout.signature_len() == bytes.len())
            .ok_or(RingError::Length { construction, set: set.name(), found: bytes.len() })?;
        match layout.check(bytes) {
            [true, true] => Ok(Self::from_checked(set, layout, bytes.to_vec())),
            [true, false] => Err(Error::Padding(kind)),
            [false, _] => Err(Error::Range(kind)),
        }
    }

    pub(super) fn from_checked(set: &'static Set, layout: Layout, bytes: Vec<u8>) -> Self {
        Self { set, layout, bytes: bytes.into(), marker: PhantomData }
    }
}

byte_string!(RingSignature<SetChoice>, layout);

impl<S: SetChoice> fmt::Debug for RingSignature<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "RingSignature({}, {}, {:02x?})", self.set, self.construction(), self.bytes)
    }
}
