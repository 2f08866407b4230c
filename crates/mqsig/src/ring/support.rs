//! Which sets can form rings, and of what size.

use core::any::Any;

use trapdoor::{
    Level,
    ring::{Construction, Member, MemberShape, Sampler},
};

use crate::{
    error::RingError,
    keys::erased::downcast,
    set::{Family, Set},
};

/// The most members of any ring.
pub const MAX_MEMBERS: usize = 256;

/// The most members that a ring of this set and construction may have.
///
/// A chain may have [`MAX_MEMBERS`]. A sum gets weaker with each member, so it may have only the number that
/// the set is made for, or five if the set is not made for rings.
pub fn member_limit(set: &Set, construction: Construction) -> usize {
    if construction == Construction::Sum { set.ring_size().unwrap_or(5) } else { MAX_MEMBERS }
}

/// The size of its keys' maps, and the level that hashes a message.
pub(super) fn ring_support(set: &Set) -> Result<(MemberShape, Level), RingError> {
    match set.family() {
        #[cfg(feature = "gemss")]
        Family::Hfev(scheme) if scheme.dual_mode().is_none() => {
            Ok((scheme.parameters().shape().into(), scheme.parameters().level()))
        }
        #[cfg(feature = "layered")]
        Family::Layered(scheme) if scheme.parameters().suits_rings() => {
            Ok((scheme.parameters().shape().into(), trapdoor::small::LEVEL))
        }
        _ => Err(RingError::Unsupported(set.name)),
    }
}

/// A scheme's public key, whose set has [`ring_support`].
pub(super) fn member(key: &dyn Any) -> &dyn Member {
    #[cfg(feature = "gemss")]
    if let Some(map) = downcast(key).and_then(hfev::PublicKey::map) {
        return map;
    }
    #[cfg(feature = "layered")]
    if let Some(map) = downcast::<mq::small::QuadraticMap>(key) {
        return map;
    }
    unreachable!("its set can form rings")
}

/// The same for a secret key.
pub(super) fn sampler(key: &dyn Any) -> &dyn Sampler {
    #[cfg(feature = "gemss")]
    if let Some(key) = downcast::<hfev::ExpandedKey>(key) {
        return key.trapdoor();
    }
    #[cfg(feature = "layered")]
    if let Some(key) = downcast::<trapdoor::small::SecretKey>(key) {
        return key;
    }
    unreachable!("its set can form rings")
}

pub(super) fn check_size(
    set: &Set,
    construction: Construction,
    size: usize,
) -> Result<(), RingError> {
    let limit = member_limit(set, construction);
    (size <= limit).then_some(()).ok_or(RingError::TooMany { construction, set: set.name, limit })
}
