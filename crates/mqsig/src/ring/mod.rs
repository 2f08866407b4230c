//! Ring signatures: a member of a ring of keys signs, and the signature does not show which.
//! **They are as breakable as the members' keys, and every named set that can form a ring is broken.**
//!
//! ```
//! use mqsig::ring::Ring;
//! use mqsig::signature::{Keypair, Signer, Verifier};
//! use mqsig::{Generate, RedGemss128, SigningKey};
//!
//! let keys = [(); 3].map(|()| SigningKey::<RedGemss128>::generate());
//! let ring = Ring::new(keys.iter().map(Keypair::verifying_key))?;
//! let signature = ring.signer(&keys[1])?.sign(b"message");
//! ring.verify(b"message", &signature)?;
//! # Ok::<(), mqsig::signature::Error>(())
//! ```
//!
//! All members must have keys of one set. It can be Rainbow, TTS, or HFEv- outside the dual mode.
//!
//! A signature has one input for each member's public map, and a [`Construction`] ties those together:
//!
//! - In a *chain*, which is the default, each member's value is hashed into the next member's equations.
//! - In a *sum*, the members' values must add up to a hash of the message. It comes from the paper *Using
//!   GeMSS128 in a ring signature scheme*, and can be forged without any key.
//!
//! The crate `mqsig-trapdoor` derives both, and says what hides the signer.

mod members;
mod signature;
mod signer;
mod support;

pub use members::{AnyRing, Ring};
pub use signer::RingSigner;
pub use support::{MAX_MEMBERS, member_limit};
pub use trapdoor::ring::Construction;

pub use self::signature::{AnyRingSignature, RingSignature};
pub use crate::error::RingError;
