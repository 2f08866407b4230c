//! Keys and signatures. Each is written once, and calls the scheme of its type parameter.

mod borrowed_key;
#[cfg(feature = "alloc")]
pub mod erased;
pub mod fingerprint;
mod hasher;
#[cfg(feature = "alloc")]
mod once;
#[cfg(feature = "alloc")]
pub mod seed;
mod signature;
#[cfg(feature = "alloc")]
mod signing_key;
#[cfg(feature = "alloc")]
mod traits;
#[cfg(feature = "alloc")]
mod verifying_key;

pub use borrowed_key::VerifyingKeyRef;
pub use hasher::MessageHasher;
#[cfg(feature = "alloc")]
pub use signing_key::SigningKey;
#[cfg(feature = "alloc")]
pub use verifying_key::VerifyingKey;

pub use self::signature::Signature;
