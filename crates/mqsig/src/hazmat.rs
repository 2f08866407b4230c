//! Hazardous material: the trapdoors of secret keys. **Whoever reads them can sign.**
//!
//! A trapdoor is the secret structure that lets the signer solve the public equations. In most families it is
//! an easily inverted *central map* F, hidden between two linear or affine maps S and T. In UOV, MAYO and SNOVA it
//! is the *oil space*, on which the public map is zero.
//!
//! Use this module to check the result of an attack. What you copy out of it is not wiped from memory.
//! [`challenge`] gives the value that a forger must solve for.
//!
//! ```
//! use mqsig::{RedGemss128, SigningKey, hazmat, hfev};
//!
//! let key = SigningKey::<RedGemss128>::from_seed(&[7; 16])?;
//! let maps = hazmat::hfev_maps(&key).unwrap().typed::<hfev::sets::RedGemss128>().unwrap();
//! assert_eq!(maps.coefficient(17), hfev::Element::ONE);
//! # Ok::<(), mqsig::Error>(())
//! ```

#[cfg(feature = "gemss")]
#[doc(no_inline)]
pub use hfev::hazmat::SecretMaps as HfevMaps;
pub use scheme::Challenge;
use scheme::{NoChallenge, Verify};
#[cfg(feature = "small-fields")]
#[doc(no_inline)]
pub use trapdoor::small::hazmat::SecretMaps as SmallFieldMaps;

use crate::{
    error::Error,
    keys::{MessageHasher, Signature, SigningKey, VerifyingKey, erased::downcast},
    set::marker::SetChoice,
};

/// The [`Challenge`] that a signature of `message` must meet under `key`. If the set has a salt, that is read from
/// `signature`, which need not be valid.
///
/// This fails for an HFEv- set with several iterations or the dual mode, whose signatures do not solve one
/// single system.
pub fn challenge<S: SetChoice>(
    key: &VerifyingKey<S>,
    message: &MessageHasher,
    signature: Option<&Signature<S>>,
) -> Result<Challenge, Error> {
    let set = key.set();
    signature.map_or(Ok(()), |signature| set.check_is(signature.set()))?;
    let (message, signature) = (message.message_for(set)?, signature.map(AsRef::as_ref));
    key.set.scheme().challenge(&key.key, message, signature).map_err(|cause| match cause {
        NoChallenge::NoSingleSystem => Error::NoSingleSystem(set.name),
        NoChallenge::NoSalt => Error::NoSalt(set.name),
    })
}

/// The trapdoor, if it is HFEv-. In the dual mode, it is that of the map which the public key commits to.
#[cfg(feature = "gemss")]
pub fn hfev_maps<S: SetChoice>(key: &SigningKey<S>) -> Option<HfevMaps<'_>> {
    secret::<hfev::ExpandedKey, S>(key).map(|key| HfevMaps::of(key.trapdoor()))
}

/// The trapdoor, if it is that of Rainbow, TTS, HiMQ-3, HMFEv or 3IC-p.
#[cfg(feature = "small-fields")]
pub fn small_field_maps<S: SetChoice>(key: &SigningKey<S>) -> Option<SmallFieldMaps<'_>> {
    secret::<trapdoor::small::SecretKey, S>(key).map(|key| SmallFieldMaps::of(&key.disguise))
}

/// The trapdoor, if it is that of UOV or MAYO: the space on which the public map is zero.
#[cfg(feature = "oil-and-vinegar")]
pub fn oil_space<S: SetChoice>(key: &SigningKey<S>) -> Option<&oil::OilSpace> {
    let spaces = [
        #[cfg(feature = "mayo")]
        secret(key).map(mayo::SecretKey::oil_space),
        #[cfg(feature = "uov")]
        secret(key).map(uov::SecretKey::oil_space),
    ];
    spaces.into_iter().flatten().next()
}

/// The trapdoor, if it is SNOVA's: the rows of the matrix T, with one element in each byte. The vectors (T·y, y) are
/// the oil space.
#[cfg(feature = "snova")]
pub fn snova_matrix<S: SetChoice>(
    key: &SigningKey<S>,
) -> Option<alloc::vec::Vec<alloc::vec::Vec<u8>>> {
    secret(key).map(snova::SecretKey::oil_matrix)
}

/// The trapdoor of a key of multivariate HFE.
#[cfg(feature = "multihfe")]
pub fn decapsulation_maps<K: crate::kem::KemChoice>(
    key: &crate::kem::DecapsulationKey<K>,
) -> SmallFieldMaps<'_> {
    key.trapdoor()
}

/// What the key's seed expands to, if that is a `K`.
fn secret<K: 'static, S: SetChoice>(key: &SigningKey<S>) -> Option<&K> {
    key.with_secret(|_, secret| downcast(secret))
}
