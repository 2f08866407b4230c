//! GeMSS's keys and signatures, with the parameter set in their type.
//!
//! The set is only a tag. The work is done by code that takes [`Parameters`](crate::Parameters) as
//! data, so it is compiled once, in this crate, however many sets a program uses.

mod signature;
mod signing_key;
mod verifying_key;

pub use signature::Signature;
pub use signing_key::SigningKey;
pub use verifying_key::VerifyingKey;
