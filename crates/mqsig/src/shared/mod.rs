//! What signatures and key encapsulation share: facts about sets, seeds, fingerprints and encodings.
//!
//! The two have types of their own, so that a key of one cannot be used for the other. The macros
//! here give both the same methods.

pub mod bytes;
pub mod encodings;
pub mod facts;
pub mod fingerprint;
mod once;
pub mod seed;
#[cfg(feature = "serde")]
pub mod serde;
