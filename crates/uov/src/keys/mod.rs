//! Keys and signatures, with the parameter set in their type.
//!
//! The set is only a tag. The work is done in [`scheme`](crate::scheme), which takes it as data.

mod signature;
mod signing_key;
mod verifying_key;

pub use signature::Signature;
pub use signing_key::SigningKey;
pub use verifying_key::VerifyingKey;
