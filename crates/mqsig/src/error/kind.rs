//! The kinds of encoding.

use core::fmt;

#[cfg(all(feature = "alloc", feature = "rings"))]
use trapdoor::ring::Construction;

/// What an encoding holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Kind {
    /// A secret key, which is a seed.
    SecretKey,
    /// A public key.
    PublicKey,
    /// A signature.
    Signature,
    /// An encapsulated key.
    Ciphertext,
    /// A ring signature.
    #[cfg(all(feature = "alloc", feature = "rings"))]
    RingSignature(Construction),
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::SecretKey => "secret key",
            Self::PublicKey => "public key",
            Self::Signature => "signature",
            Self::Ciphertext => "ciphertext",
            #[cfg(all(feature = "alloc", feature = "rings"))]
            Self::RingSignature(Construction::Sum) => "sum ring signature",
            #[cfg(all(feature = "alloc", feature = "rings"))]
            Self::RingSignature(_) => "chain ring signature",
        })
    }
}
