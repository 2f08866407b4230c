//! Multivariate signatures: GeMSS, MAYO, UOV and their relatives. **This code has had no audit.**
//!
//! A multivariate public key is a system of quadratic equations over a small finite field. To sign, you find
//! a solution for a right-hand side that is derived from the message. Anyone can check a solution. Finding
//! one is meant to need the secret key, which holds hidden structure called a *trapdoor*.
//!
//! - **UOV**, unbalanced oil and vinegar, has short signatures and a large public key. **MAYO** is a variant
//!   with a much shorter key. Both are candidates at **NIST**, the US National Institute of Standards and
//!   Technology.
//! - **GeMSS**, A Great Multivariate Short Signature, has even shorter signatures, and is broken. Its
//!   trapdoor is **HFEv-**: hidden field equations (HFE) with extra *vinegar* variables, and with some
//!   equations left out.
//!
//! These three are byte-compatible with their other implementations.
//!
//! # Sets
//!
//! A *set*, or parameter set, is one choice of a scheme's numbers, such as how many equations it has. Every
//! key and signature belongs to one. A set's *family* is its scheme.
//!
//! | Sets | [`Status`] | Use them |
//! |---|---|---|
//! | MAYO's and UOV's of round 3, such as `Mayo1` and `UovIp` | Candidates in NIST's third round, and not a standard | If you want a multivariate signature with no known break |
//! | All others, GeMSS among them | **Broken or attacked** | To study them or to read existing keys, and never to protect real data |
//!
//! # Signing and verifying
//!
//! ```
//! use mqsig::signature::{Keypair, Signer, Verifier};
//! use mqsig::{Generate, Mayo1, SigningKey};
//!
//! let key = SigningKey::<Mayo1>::generate();
//! let signature = key.sign(b"message");
//! key.verifying_key().verify(b"message", &signature)?;
//! # Ok::<(), mqsig::signature::Error>(())
//! ```
//!
//! GeMSS is used in the same way. One function can take all its sets:
//!
//! ```
//! use mqsig::signature::{Error, Keypair, Signer, Verifier};
//! use mqsig::{BlueGemss128, Gemss128, Generate, ParameterSet, RedGemss128, SigningKey};
//!
//! fn sign_and_verify<S: ParameterSet>() -> Result<(), Error> {
//!     let key = SigningKey::<S>::generate();
//!     key.verifying_key().verify(b"message", &key.sign(b"message"))
//! }
//!
//! sign_and_verify::<Gemss128>()?;
//! sign_and_verify::<BlueGemss128>()?;
//! sign_and_verify::<RedGemss128>()?;
//! # Ok::<(), Error>(())
//! ```
//!
//! Three types do the work. Each takes its set as a type parameter, as above. Each also has a twin whose
//! [`Set`] is a value, chosen at run time.
//!
//! | Type | Holds | Run-time twin |
//! |---|---|---|
//! | [`SigningKey`] | A secret key | [`AnySigningKey`] |
//! | [`VerifyingKey`] | A public key | [`AnyVerifyingKey`] |
//! | [`Signature`] | A signature | [`AnySignature`] |
//!
//! [`sets`] lists the named sets by family, and [`Set::find`] looks one up by name. For numbers of your own,
//! [`Set::define`] makes a set from a line of text at run time, and [`hfev_set!`] declares one as a type.
//! With the feature `multihfe`, `DynamicSet` holds a set that may be for signatures or for key encapsulation.
//!
//! [`ring`] has ring signatures, which hide which of several keys signed. [`hazmat`] shows a key's trapdoor.
//! In the repository, `docs/glossary.md` defines the terms that these pages use.
//!
//! # Cargo features
//!
//! | Feature | Default | Adds |
//! |---|---|---|
//! | `getrandom` | yes | The operating system's generator, for `Generate::generate` and for each signature of MAYO and UOV |
//! | `mayo` | yes | MAYO, and `mayo_set!` |
//! | `uov` | yes | UOV, and `uov_set!` |
//! | `layered` | no | Rainbow, TTS and HiMQ-3, and `layered_set!` |
//! | `multihfe` | no | HMFEv, 3IC-p, `multihfe_set!`, and key encapsulation in `kem` |
//! | `pem` | no | `to_pem` and `from_pem`, for the files of the `mqsig` program |
//! | `pkcs8` | no | Standard key files for MAYO and UOV |
//! | `rayon` | no | `par_sign_batch` and `par_verify_batch`; turns on `std` |
//! | `serde` | no | `Serialize` and `Deserialize` for sets, keys, signatures and ciphertexts |
//! | `std` | no | `io::Write` on [`MessageHasher`], and one expansion of a fresh key for all threads |
//!
//! The crate needs `alloc` but not `std`. Its arithmetic is about a hundred times slower without
//! optimisation, so put this in your `Cargo.toml`:
//!
//! ```toml
//! [profile.dev.package."*"]
//! opt-level = 3
//! ```

#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

mod batch;
mod borrowed_key;
mod declare;
mod declare_oil;
mod definition;
mod design;
#[cfg(feature = "multihfe")]
mod dynamic_set;
mod error;
mod hasher;
pub mod hazmat;
#[cfg(feature = "multihfe")]
pub mod kem;
mod kind;
mod marker;
mod names;
#[cfg(feature = "pem")]
pub mod pem;
#[cfg(feature = "pkcs8")]
pub mod pkcs8;
mod registry;
pub mod ring;
mod scheme;
mod set;
pub mod sets;
mod shared;
mod signature_value;
mod signed_message;
mod signing_key;
mod traits;
mod verifying_key;

pub use borrowed_key::{AnyVerifyingKeyRef, VerifyingKeyRef};
pub use crypto_common::{self as common, Generate, KeyExport, KeyInit, KeySizeUser};
pub use definition::DefinitionError;
pub use design::{Design, DesignError};
#[cfg(feature = "multihfe")]
pub use dynamic_set::DynamicSet;
pub use error::Error;
pub use hasher::MessageHasher;
pub use kind::Kind;
pub use marker::{AnySet, FixedSet, ParameterSet, SetChoice, SizedSet};
pub use set::Set;
#[doc(no_inline)]
pub use sets::gemss::*;
#[cfg(feature = "layered")]
#[doc(no_inline)]
pub use sets::layered::*;
#[cfg(feature = "mayo")]
#[doc(no_inline)]
pub use sets::mayo::*;
#[cfg(feature = "multihfe")]
#[doc(no_inline)]
pub use sets::multihfe::*;
#[cfg(feature = "uov")]
#[doc(no_inline)]
pub use sets::uov::*;
pub use shared::{facts::Status, fingerprint::Fingerprint};
pub use signature::{self, rand_core};
pub use signature_value::{AnySignature, Signature};
pub use signing_key::{AnySigningKey, SigningKey};
pub use simd::{Backend, BackendError};
pub use trapdoor::SignError;
pub use verifying_key::{AnyVerifyingKey, VerifyingKey};
pub use zeroize::{self, Zeroizing};
// This crate's API uses their types, so a dependent can take them from here and need not match versions.
pub use {ctutils, gf2n, sha3, trapdoor};

/// GF(16), GF(31) and GF(256): all of the crate `mqsig-gfq`.
#[cfg(feature = "small-fields")]
pub mod gfq {
    pub use ::gfq::*;
}

/// The numbers and the trapdoor of an HFEv- set, from the crate `hfev`.
pub mod hfev {
    // Nothing here has the name of a type at the root, so both can be imported with `*`.
    pub use ::hfev::{
        Element, Hfev, ParameterError, ParameterSet as TypedParameters, Parameters, ROUND_2,
        ROUND_3, Tag, roots, sets,
    };
}

/// Rainbow, TTS and HiMQ-3: all of the crate `mqsig-layered`.
#[cfg(feature = "layered")]
pub mod layered {
    pub use ::layered::*;
}

/// Matrices and public maps: all of the crate `mqsig-mq`.
pub mod mq {
    pub use ::mq::*;

    /// Matrices and public maps over GF(16), GF(31) and GF(256).
    #[cfg(feature = "small-fields")]
    pub mod small {
        pub use ::mq::small::*;
    }
}

/// HMFEv, 3IC-p and multivariate HFE: all of the crate `mqsig-multihfe`.
#[cfg(feature = "multihfe")]
pub mod multihfe {
    pub use ::multihfe::*;
}

/// Oil-and-vinegar maps: all of the crate `mqsig-oil`.
#[cfg(feature = "oil-and-vinegar")]
pub mod oil {
    pub use ::oil::*;
}

/// The numbers of a MAYO set, from the crate `mqsig-mayo`.
#[cfg(feature = "mayo")]
pub mod mayo {
    pub use ::mayo::{ParameterError, Parameters, Round};
}

/// The numbers of a UOV set, from the crate `mqsig-uov`.
#[cfg(feature = "uov")]
pub mod uov {
    pub use ::uov::{ParameterError, Parameters};
}

/// What the macros expand to. Not part of the API.
#[doc(hidden)]
pub mod __private {
    #[cfg(feature = "mayo")]
    pub use ::mayo::{Mayo as MayoNumbers, ParameterSet as MayoSet};

    #[cfg(feature = "small-fields")]
    pub use crate::scheme::SmallField;
    #[cfg(feature = "uov")]
    pub use crate::scheme::Uov;
    pub use crate::{
        declare::{Level, LevelTypes},
        marker::{SealedFixedSet, SealedSizedSet},
        scheme::Gemss,
    };
    #[cfg(feature = "mayo")]
    pub use crate::{declare_oil::MayoLevel, scheme::Mayo};
}

/// Runs the example in the README as a test.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
