//! What is refused in a ring.

use trapdoor::ring::Construction;

use super::kind::Kind;
use crate::name::Name;

/// Why keys cannot form a ring, or why a signer or a signature does not belong to one.
///
/// An index is a key's position in the order that the keys were given, counted from zero.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RingError {
    /// There is no key.
    #[error("the ring is empty")]
    Empty,

    /// A key occurs twice, which would let anyone forge a sum by linear algebra.
    #[error("a key is listed twice in the ring")]
    Duplicate {
        /// Where it first occurs.
        first: usize,
        /// Where it occurs again.
        second: usize,
    },

    /// The keys are not all of one set.
    #[error("the ring has keys of different sets: {expected} and {found}")]
    MixedSets {
        /// The first key that differs.
        index: usize,
        /// The set of the keys before it.
        expected: Name,
        /// Its set.
        found: Name,
    },

    /// There are more keys than [`member_limit`](crate::ring::member_limit).
    #[error("too many members: a {construction} ring of {set} has at most {limit}")]
    TooMany {
        /// The construction.
        construction: Construction,
        /// The members' set.
        set: Name,
        /// The most members.
        limit: usize,
    },

    /// The set cannot form rings. For example, its public key may not hold its equations, or the signer's
    /// part of a signature may look different from the other members' parts.
    #[error("{0} cannot form a ring; HFEv- outside the dual mode, Rainbow and TTS can")]
    Unsupported(Name),

    /// The signer's public key is not in the ring.
    #[error("the signer is not a member of the ring")]
    NotAMember,

    /// No number of members gives a signature of this length.
    #[error("wrong length: no {construction} ring signature of {set} has {found} bytes")]
    Length {
        /// What it was read as.
        construction: Construction,
        /// The set that it was read as.
        set: Name,
        /// Its length.
        found: usize,
    },

    /// A file holds something else.
    #[error("wrong kind of file: expected a ring signature, found a {0}")]
    NotARingSignature(Kind),
}
