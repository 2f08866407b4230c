//! UOV for a parameter set that is chosen at run time. The typed keys and the crate `mqsig` both call this
//! module.
//!
//! A message is passed as an [`Absorber`]: a hash state that has taken in the whole message. So a long
//! message can arrive in pieces, and need never be in memory at once.
//!
//! ```
//! use uov::scheme::{self, SecretKey};
//! use uov::trapdoor::randomness::Randomness;
//! use uov::{Backend, Parameters};
//!
//! let (parameters, backend) = (Parameters::new(256, 119, 45)?, Backend::detect());
//! let key = SecretKey::new(parameters, &[7; 32]);
//! let mut message = scheme::absorber();
//! message.update(b"mes");
//! message.update(b"sage");
//! let mut signature = vec![0; parameters.signature_len()];
//! key.sign(backend, &message, Randomness::Deterministic, &mut signature)?;
//! assert!(scheme::verify(backend, key.public_key(backend).map(), &message, &signature));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! These functions can leave secrets on the stack. To wipe them, make the call inside
//! [`trapdoor::wipe::wiping_stack`]. A key type also signs behind a [`trapdoor::Fuse`], so that it stops after
//! a fault.

mod expansion;
mod fault_check;
mod linear_system;
mod secret_key;
mod signing;
mod verifying;

pub use secret_key::SecretKey;
use trapdoor::Absorber;
pub use verifying::{verify, verify_batch};

/// An empty SHAKE256 state. Feed a message to it, and then pass it to the signer or the verifier.
pub fn absorber() -> Absorber {
    Absorber::shake256()
}

/// Fills `out` with SHAKE256 of the message and then `suffix`.
fn hash_with(message: &Absorber, suffix: &[&[u8]], out: &mut [u8]) {
    let mut state = message.clone();
    suffix.iter().for_each(|part| state.update(part));
    state.finalize_into(out);
}

/// The hash state after the whole of `message`.
pub(crate) fn absorb(message: &[u8]) -> Absorber {
    let mut state = absorber();
    state.update(message);
    state
}

/// The m elements that a signature of `message` with this salt must map to.
pub fn target(
    parameters: &crate::Parameters,
    message: &Absorber,
    salt: &[u8; crate::SALT_LEN],
) -> alloc::vec::Vec<u8> {
    let shape = parameters.shape();
    let (mut packed, mut target) =
        (alloc::vec![0; shape.entry_len()], alloc::vec![0; shape.equations()]);
    hash_with(message, &[salt], &mut packed);
    shape.field().unpack(&packed, &mut target);
    target
}
