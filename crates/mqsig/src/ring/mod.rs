//! Ring signatures: a member of a ring of keys signs, and the signature does not show which.
//! **They are as breakable as the members' keys, and all of those are broken.**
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
//! Members have keys of one set: HFEv- outside the dual mode, Rainbow or TTS. The default
//! [`Construction`] is a hash chain. The paper's sum can be forged without any key.
//! The crate `mqsig-trapdoor` derives both, and says what hides the signer.

mod containers;
mod error;
mod limits;
mod members;
mod signature_value;
mod signer;

pub use error::RingError;
pub use limits::{MAX_MEMBERS, member_limit};
pub use members::{AnyRing, Ring};
pub use signature_value::{AnyRingSignature, RingSignature};
pub use signer::RingSigner;
pub use trapdoor::ring::Construction;
