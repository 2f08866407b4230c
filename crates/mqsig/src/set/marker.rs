//! Parameter sets as types.

#[cfg(feature = "alloc")]
use alloc::boxed::Box;
use core::{fmt::Debug, hash::Hash};

use crypto_common::array::ArraySize;
#[cfg(feature = "alloc")]
use scheme::{Define, Sign};
#[cfg(not(feature = "alloc"))]
use scheme::{Describe, VerifyInPlace};
use sha3::{Digest, digest::Update};

use super::Set;
use crate::error::Error;

/// All that this build asks of a scheme.
#[cfg(feature = "alloc")]
pub trait Scheme: Define + Sign {}

#[cfg(feature = "alloc")]
impl<T: Define + Sign> Scheme for T {}

/// All that this build asks of a scheme.
#[cfg(not(feature = "alloc"))]
pub trait Scheme: Describe + VerifyInPlace {}

#[cfg(not(feature = "alloc"))]
impl<T: Describe + VerifyInPlace> Scheme for T {}

/// A type that names a set for signatures, such as `Gemss128`, `Mayo1` or `UovIp`. Use it as the bound in
/// generic code. The macros such as `hfev_set!` implement it.
pub trait ParameterSet: Copy + Debug + Default + Eq + Hash + Send + Sync + 'static {
    /// The set as data.
    const SET: &'static Set;

    /// The bytes of a secret key, which is a seed.
    const SEED_LEN: usize = Self::SET.seed_len();

    /// The bytes of a public key.
    const PUBLIC_KEY_LEN: usize = Self::SET.public_key_len();

    /// The bytes of a signature.
    const SIGNATURE_LEN: usize = Self::SET.signature_len();

    /// The length of a seed, as a type.
    type SeedSize: ArraySize;

    /// `[u8; SIGNATURE_LEN]`.
    type SignatureArray: SignatureBytes + Copy;

    /// What a signature holds: that array, unless it is very long.
    #[doc(hidden)]
    type SignatureBytes: SignatureBytes;

    /// The type in the scheme's own crate that keys call.
    #[doc(hidden)]
    type Scheme: Scheme + PartialEq + 'static;

    #[doc(hidden)]
    const SCHEME: &'static Self::Scheme;
}

/// A [`ParameterSet`] whose scheme starts by hashing the message. That is every set but UOV's.
pub trait DigestSet: ParameterSet {
    /// The hash that is applied to messages, for `DigestSigner` and `DigestVerifier`.
    type Hash: Digest + Update;
}

/// The type parameter of keys and signatures: a [`ParameterSet`], or `AnySet` for a set that is chosen at run
/// time. Each key holds a value of it, which is empty in the first case.
pub trait SetChoice: Clone + Eq + Hash + Send + Sync + 'static {
    #[doc(hidden)]
    type SignatureBytes: SignatureBytes;

    #[doc(hidden)]
    type Scheme: Scheme + PartialEq + 'static;

    /// The only value, if the type fixes the set.
    #[doc(hidden)]
    fn fixed() -> Option<Self>;

    /// Refuses a set that a value of this type cannot stand for.
    #[doc(hidden)]
    fn choose(set: &Set) -> Result<Self, Error>;

    #[doc(hidden)]
    fn set(&self) -> &Set;

    #[doc(hidden)]
    fn scheme(&self) -> &Self::Scheme;
}

impl<S: ParameterSet> SetChoice for S {
    type SignatureBytes = S::SignatureBytes;
    type Scheme = S::Scheme;

    fn fixed() -> Option<Self> {
        Some(Self::default())
    }

    fn choose(set: &Set) -> Result<Self, Error> {
        // A named set is told by its name alone, and then no code of other families is linked.
        let is_own = if const { S::SET.is_custom() } {
            S::SET == set
        } else {
            !set.is_custom() && set.name == S::SET.name
        };
        is_own.then(Self::default).ok_or_else(|| S::SET.wrong_set(set.name))
    }

    fn set(&self) -> &Set {
        S::SET
    }

    fn scheme(&self) -> &S::Scheme {
        S::SCHEME
    }
}

/// Room for a signature.
pub trait SignatureBytes:
    AsRef<[u8]> + AsMut<[u8]> + Clone + Eq + Hash + Send + Sync + 'static
{
    /// Room for `len` bytes, which an array already knows.
    fn zeroed(len: usize) -> Self;

    /// Moves the bytes to the heap, unless they are there.
    #[cfg(feature = "alloc")]
    fn into_box(self) -> Box<[u8]>;
}

impl<const LEN: usize> SignatureBytes for [u8; LEN] {
    fn zeroed(_: usize) -> Self {
        [0; LEN]
    }

    #[cfg(feature = "alloc")]
    fn into_box(self) -> Box<[u8]> {
        self.into()
    }
}

#[cfg(feature = "alloc")]
impl SignatureBytes for Box<[u8]> {
    fn zeroed(len: usize) -> Self {
        alloc::vec![0; len].into()
    }

    fn into_box(self) -> Self {
        self
    }
}
