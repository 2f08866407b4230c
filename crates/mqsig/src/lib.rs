//! Multivariate signatures: GeMSS, byte-compatible with its other implementations, and its relatives.
//!
//! **No scheme here is secure.** Each has a published attack or a broken parent.
//! Use this crate to study the schemes or to read existing keys, and never to protect real data.
//!
//! ```
//! use mqsig::signature::{Keypair, Signer, Verifier};
//! use mqsig::{Generate, RedGemss128, SigningKey};
//!
//! let key = SigningKey::<RedGemss128>::generate();
//! let signature = key.sign(b"message");
//! key.verifying_key().verify(b"message", &signature)?;
//! # Ok::<(), mqsig::signature::Error>(())
//! ```
//!
//! [`SigningKey`], [`VerifyingKey`] and [`Signature`] take their parameter set as a type, such as
//! [`Gemss128`]. [`AnySigningKey`], [`AnyVerifyingKey`] and [`AnySignature`] are the same types
//! with a [`Set`] that is chosen at run time. [`hfev_set!`] declares a set of your own, and
//! [`ring`] has ring signatures.
//!
//! | Feature | Default | Adds |
//! |---|---|---|
//! | `getrandom` | yes | `Generate::generate`, from the operating system's generator |
//! | `layered` | no | Rainbow, TTS and HiMQ-3, and `layered_set!` |
//! | `multihfe` | no | HMFEv, 3IC-p, `multihfe_set!`, and key encapsulation in `kem` |
//! | `pem` | no | `to_pem` and `from_pem`, for the files of the `mqsig` program |
//! | `rayon` | no | `par_sign_batch` and `par_verify_batch`; needs `std` |
//!
//! The crate needs `alloc` but not `std`. Unoptimised kernels are about a hundred times slower, so
//! put this in your `Cargo.toml`:
//!
//! ```toml
//! [profile.dev.package."*"]
//! opt-level = 3
//! ```

#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;

mod batch;
mod declare;
mod design;
mod error;
mod hasher;
#[cfg(feature = "multihfe")]
pub mod kem;
mod names;
#[cfg(feature = "pem")]
pub mod pem;
pub mod ring;
mod scheme;
mod set;
mod sets;
mod signature_value;
mod signing_key;
mod traits;
mod verifying_key;
mod wipe;

pub use crypto_common::{self as common, Generate, KeyExport, KeyInit, KeySizeUser};
pub use design::{Design, DesignError};
pub use error::{Error, Kind};
pub use hasher::MessageHasher;
pub use set::{AnySet, ParameterSet, Set, SetChoice, Status};
pub use sets::*;
pub use signature;
pub use signature_value::{AnySignature, Signature};
pub use signing_key::{AnySigningKey, SigningKey};
pub use simd::{Backend, BackendError};
pub use trapdoor::SignError;
pub use verifying_key::{AnyVerifyingKey, VerifyingKey};

/// The elements that small-field public maps take and give.
#[cfg(feature = "small-fields")]
pub mod gfq {
    pub use ::gfq::{Elements, Field};
}

/// The numbers of an HFEv- set.
pub mod hfev {
    pub use ::hfev::{ParameterError, Parameters};
}

/// The numbers of a Rainbow, TTS or HiMQ-3 set.
#[cfg(feature = "layered")]
pub mod layered {
    pub use ::layered::{ParameterError, Parameters, Scheme};
}

/// Public maps over GF(2).
pub mod mq {
    pub use ::mq::{Bits, QuadraticMap, Shape};

    /// Public maps over the small fields.
    #[cfg(feature = "small-fields")]
    pub mod small {
        pub use ::mq::small::{QuadraticMap, Shape};
    }
}

/// The numbers of an HMFEv, 3IC-p or multivariate HFE set.
#[cfg(feature = "multihfe")]
pub mod multihfe {
    pub use ::multihfe::{ParameterError, Parameters, Scheme};
}

/// What the macros expand to. Not part of the API.
#[doc(hidden)]
pub mod __private {
    #[cfg(feature = "small-fields")]
    pub use crate::scheme::small::SmallField;
    pub use crate::{
        declare::{Level, LevelTypes},
        scheme::hfev::Gemss,
    };
}
