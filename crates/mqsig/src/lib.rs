//! Multivariate signatures: GeMSS, MAYO, SNOVA, UOV and their relatives. **This code has had no audit.**
//!
//! A multivariate public key is a system of quadratic equations over a small finite field. To sign, you find
//! a solution for a right-hand side that is derived from the message. Anyone can check a solution. Finding
//! one is meant to need the secret key, which holds hidden structure called a *trapdoor*.
//!
//! - **UOV**, unbalanced oil and vinegar, has short signatures and a large public key. **MAYO** and **SNOVA** are variants
//!   with much shorter keys. All three are candidates at **NIST**, the US National Institute of Standards and
//!   Technology.
//! - **GeMSS**, A Great Multivariate Short Signature, has even shorter signatures, and is broken. Its
//!   trapdoor is **HFEv-**: hidden field equations (HFE) with extra *vinegar* variables, and with some
//!   equations left out.
//!
//! These four are byte-compatible with their other implementations.
//!
//! # Sets
//!
//! A *set*, or parameter set, is one choice of a scheme's numbers, such as how many equations it has. Every
//! key and signature belongs to one. A set's *family* is its scheme.
//!
//! | Sets | [`Status`] | Use them |
//! |---|---|---|
//! | MAYO's, SNOVA's and UOV's of round 3, such as `Mayo1` and `UovIp` | Candidates in NIST's third round, and not a standard | If you want a multivariate signature with no known break |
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
//! One function can take every set:
//!
//! ```
//! use mqsig::signature::{Error, Keypair, Signer, Verifier};
//! use mqsig::{Gemss128, Generate, ParameterSet, RedGemss128, SigningKey, UovIp};
//!
//! fn sign_and_verify<S: ParameterSet>() -> Result<(), Error> {
//!     let key = SigningKey::<S>::generate();
//!     key.verifying_key().verify(b"message", &key.sign(b"message"))
//! }
//!
//! sign_and_verify::<Gemss128>()?;
//! sign_and_verify::<RedGemss128>()?;
//! sign_and_verify::<UovIp>()?;
//! # Ok::<(), Error>(())
//! ```
//!
//! Three types do the work. Each takes its set as a type parameter, as above. A program then links only that
//! set's scheme. Each type also has a twin whose [`Set`] is a value, chosen at run time.
//!
//! | Type | Holds | Run-time twin |
//! |---|---|---|
//! | [`SigningKey`] | A secret key | [`AnySigningKey`] |
//! | [`VerifyingKey`] | A public key | [`AnyVerifyingKey`] |
//! | [`Signature`] | A signature | [`AnySignature`] |
//!
//! [`sets`] lists the named sets by family, and [`Set::find`] looks one up by name. For numbers of your own,
//! [`Set::define`] makes a set from a line of text at run time, and [`hfev_set!`] declares one as a type.
//!
//! [`ring`] has ring signatures, which hide which of several keys signed. [`hazmat`] shows a key's trapdoor.
//! In the repository, `docs/glossary.md` defines the terms that these pages use.
//!
//! # Cargo features
//!
//! | Feature | Default | Adds |
//! |---|---|---|
//! | `alloc` | yes | All that needs a heap. Without it, only a [`VerifyingKeyRef`] of a typed set is left |
//! | `getrandom` | yes | The operating system's generator, for `Generate::generate` and for each signature of a candidate |
//! | `gemss` | yes | GeMSS, and `hfev_set!` |
//! | `mayo` | yes | MAYO, and `mayo_set!` |
//! | `uov` | yes | UOV, and `uov_set!` |
//! | `layered` | no | Rainbow, TTS and HiMQ-3, and `layered_set!` |
//! | `multihfe` | no | HMFEv, 3IC-p, `multihfe_set!`, and key encapsulation in `kem` |
//! | `snova` | no | SNOVA, and `snova_set!` |
//! | `pem` | no | `to_pem` and `from_pem`, for the files of the `mqsig` program |
//! | `pkcs8` | no | Standard key files for the candidates |
//! | `rayon` | no | `par_sign_batch` and `par_verify_batch`; turns on `std` |
//! | `serde` | no | `Serialize` and `Deserialize` for sets, keys, signatures and ciphertexts |
//! | `std` | no | `io::Write` on [`MessageHasher`], and one expansion of a fresh key for all threads |
//!
//! The crate does not need `std`. Its arithmetic is about a hundred times slower without
//! optimisation, so put this in your `Cargo.toml`:
//!
//! ```toml
//! [profile.dev.package."*"]
//! opt-level = 3
//! ```

#![no_std]
#![forbid(unsafe_code)]
#![cfg_attr(
    not(all(
        feature = "alloc",
        any(
            feature = "gemss",
            feature = "oil-and-vinegar",
            feature = "small-fields",
            feature = "snova"
        )
    )),
    allow(unused, reason = "without a heap or a family, little of the crate is left")
)]

#[cfg(feature = "alloc")]
extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

// Each group of modules uses only those above it.
mod error;
mod name;

mod set;
pub mod sets;

#[cfg(any(feature = "pem", feature = "pkcs8"))]
mod files;

mod keys;

#[cfg(feature = "alloc")]
mod any;

#[cfg(feature = "multihfe")]
pub mod kem;
#[cfg(all(feature = "alloc", feature = "rings"))]
pub mod ring;

#[cfg(feature = "alloc")]
pub mod hazmat;
#[cfg(feature = "pem")]
pub mod pem;
#[cfg(feature = "pkcs8")]
pub mod pkcs8;
#[cfg(feature = "serde")]
mod serde;

#[cfg(feature = "gemss")]
pub use ::hfev::Design;
#[cfg(feature = "alloc")]
pub use any::{AnySet, AnySignature, AnySigningKey, AnyVerifyingKey, AnyVerifyingKeyRef};
pub use crypto_common::{self as common, Generate, KeyExport, KeyInit, KeySizeUser};
pub use error::{Error, Kind};
pub use keys::{MessageHasher, Signature, VerifyingKeyRef, fingerprint::Fingerprint};
#[cfg(feature = "alloc")]
pub use keys::{SigningKey, VerifyingKey};
pub use name::Name;
pub use scheme::Status;
#[cfg(feature = "alloc")]
pub use scheme::{DefinitionError, SignError};
pub use set::{
    Family, Set,
    marker::{DigestSet, ParameterSet, SetChoice},
};
#[cfg(feature = "gemss")]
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
#[cfg(feature = "snova")]
#[doc(no_inline)]
pub use sets::snova::*;
#[cfg(feature = "uov")]
#[doc(no_inline)]
pub use sets::uov::*;
pub use signature::{self, rand_core};
pub use simd::Backend;
#[cfg(feature = "alloc")]
pub use simd::BackendError;
pub use zeroize::{self, Zeroizing};
// This crate's API uses their types, so a dependent can take them from here and need not match versions.
pub use {ctutils, sha3};

// The types of mqsig's other crates that appear in this one's interface.

/// The field of an HFEv- set.
#[cfg(feature = "gemss")]
pub mod gf2n {
    #[cfg(feature = "alloc")]
    pub use ::gf2n::Element;
    pub use ::gf2n::{Field, FieldError};
}

/// GF(16), GF(31) and GF(256).
#[cfg(feature = "small-fields")]
pub mod gfq {
    pub use ::gfq::{Elements, Field, Scalar};
}

/// The numbers and the trapdoor of an HFEv- set.
#[cfg(feature = "gemss")]
pub mod hfev {
    // Nothing here has the name of a type at the root, so both can be imported with `*`.
    #[cfg(feature = "alloc")]
    pub use ::hfev::Element;
    pub use ::hfev::{
        Hfev, ParameterError, ParameterSet as TypedParameters, Parameters, ROUND_2, ROUND_3,
        Scheme, sets,
    };

    /// How a signer picks one of several roots.
    pub mod roots {
        pub use ::hfev::Rule;
    }
}

/// The numbers of Rainbow, TTS and HiMQ-3.
#[cfg(feature = "layered")]
pub mod layered {
    pub use ::layered::{ParameterError, Parameters, Scheme};
}

/// The numbers of a MAYO set.
#[cfg(feature = "mayo")]
pub mod mayo {
    pub use ::mayo::{Mayo, ParameterError, Parameters, Round};
}

/// Matrices and public maps.
#[cfg(any(feature = "rings", feature = "small-fields"))]
pub mod mq {
    #[cfg(feature = "alloc")]
    pub use ::mq::{BitMatrix, QuadraticMap};
    pub use ::mq::{Bits, DecodeError, Shape};

    /// Public maps over GF(16), GF(31) and GF(256).
    #[cfg(feature = "small-fields")]
    pub mod small {
        pub use ::mq::small::{QuadraticMap, Shape};
    }
}

/// The numbers of HMFEv, 3IC-p and multivariate HFE.
#[cfg(feature = "multihfe")]
pub mod multihfe {
    pub use ::multihfe::{ParameterError, Parameters, Scheme, kem::Kem};
}

/// The public maps and the secrets of MAYO and UOV.
#[cfg(feature = "oil-and-vinegar")]
pub mod oil {
    pub use ::oil::{Field, Shape};
    #[cfg(feature = "alloc")]
    pub use ::oil::{OilSpace, PublicMap};
}

/// The numbers and the public keys of a SNOVA set.
#[cfg(feature = "snova")]
pub mod snova {
    #[cfg(feature = "alloc")]
    pub use ::snova::PublicKey;
    pub use ::snova::{ParameterError, Parameters, Snova};
}

/// The modes that make signatures of a trapdoor.
#[cfg(any(feature = "rings", feature = "small-fields"))]
pub mod trapdoor {
    pub use ::trapdoor::{FeistelPatarin, Level};

    /// The mode of the schemes over GF(16), GF(31) and GF(256).
    #[cfg(feature = "small-fields")]
    pub mod small {
        pub use ::trapdoor::small::Signatures;
    }
}

/// The numbers of a UOV set.
#[cfg(feature = "uov")]
pub mod uov {
    pub use ::uov::{ParameterError, Parameters, Uov};
}

/// Runs the example in the README as a test.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
