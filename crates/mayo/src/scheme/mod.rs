//! MAYO for a parameter set that is chosen at run time. The typed keys and the crate `mqsig` both call this
//! module.
//!
//! MAYO starts by hashing the message, so the signer and [`verify`] take its [`digest`].
//!
//! ```
//! use mayo::scheme::{self, SecretKey};
//! use mayo::trapdoor::randomness::Randomness;
//! use mayo::{Backend, Parameters};
//!
//! let (parameters, backend) = (Parameters::new(128, 88, 80, 8, 10)?, Backend::detect());
//! let (key, digest) = (SecretKey::new(parameters, &[7; 24]), scheme::digest(&parameters, b"message"));
//! let mut signature = vec![0; parameters.signature_len()];
//! key.sign(backend, &digest, Randomness::Deterministic, &mut signature)?;
//! assert!(scheme::verify(&parameters, backend, key.public_key(backend).map(), &digest, &signature));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! These functions can leave secrets on the stack. To wipe them, make the call inside
//! [`trapdoor::wipe::wiping_stack`]. A key type also signs behind a [`trapdoor::Fuse`], so that it stops after
//! a fault.

mod challenge;
mod expansion;
mod fault_check;
mod linear_system;
mod secret_key;
mod signing;
mod verifying;

use alloc::{vec, vec::Vec};

pub use challenge::target_and_linear_map;
pub use secret_key::SecretKey;
use trapdoor::Absorber;
pub use verifying::{verify, verify_batch};

use crate::Parameters;

/// The digest of a message: the first [`Parameters::digest_len`] bytes of its SHAKE256 hash.
pub fn digest(parameters: &Parameters, message: &[u8]) -> Vec<u8> {
    let mut digest = vec![0; parameters.digest_len()];
    hash(&[message], &mut digest);
    digest
}

/// Fills `out` with SHAKE256 of `parts`, joined end to end.
fn hash(parts: &[&[u8]], out: &mut [u8]) {
    let mut state = Absorber::shake256();
    parts.iter().for_each(|part| state.update(part));
    state.finalize_into(out);
}
