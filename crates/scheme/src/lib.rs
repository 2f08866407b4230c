//! What a signature scheme gives to `mqsig`, and what all signers share.
//!
//! A scheme's crate has a type for its checked numbers, such as `mayo::Parameters`. That type implements
//! five traits, and has a `const fn` named `profile`:
//!
//! | Item | Its job |
//! |---|---|
//! | [`Profile`] | The facts that need no arithmetic: sizes, the message's hash, and the known attacks |
//! | [`Describe`] | Writes the numbers as text |
//! | [`VerifyInPlace`] | Verifies with a public key where it lies |
//! | [`Define`] | Reads the numbers from text |
//! | [`Verify`] | Decodes public keys, and verifies with those |
//! | [`Sign`] | Expands a seed, and signs |
//!
//! The last three need a heap, and exist only with the feature `alloc`.
//!
//! `mqsig` calls these methods directly, so a program links only those that it uses. They take the numbers as
//! data, so each kernel is compiled once, in its own crate.
//!
//! `mqsig` checks every length before it calls a scheme. It also [wipes the stack](wipe) afterwards, and keeps
//! each key behind a [`Fuse`].

#![no_std]
#![cfg_attr(
    not(feature = "alloc"),
    allow(unused, reason = "without a heap, only a verifier is left")
)]
#![forbid(unsafe_code)]

#[cfg(feature = "alloc")]
extern crate alloc;

mod absorber;
#[cfg(feature = "alloc")]
mod define;
mod describe;
mod error;
#[cfg(feature = "alloc")]
mod fault_check;
mod hash;
#[cfg(feature = "alloc")]
mod hash_batch;
mod in_place;
mod message;
mod profile;
#[cfg(feature = "alloc")]
mod random;
#[cfg(feature = "alloc")]
pub mod randomness;
#[cfg(feature = "alloc")]
mod seed;
#[cfg(feature = "alloc")]
mod sign;
#[cfg(feature = "alloc")]
mod verify;
pub mod wipe;

pub use absorber::Absorber;
#[cfg(feature = "alloc")]
pub use define::{Define, DefinitionError, Quoted, Words};
pub use describe::{Describe, write_list};
pub use error::Malformed;
#[cfg(feature = "alloc")]
pub use error::SignError;
#[cfg(feature = "alloc")]
pub use fault_check::{Fuse, release};
pub use hash::{Digest, Level, Xof, shake256};
pub use in_place::VerifyInPlace;
pub use message::{Message, MessageHash};
pub use profile::{Profile, Standing, Status};
#[cfg(feature = "alloc")]
pub use random::{Entropy, Generator, Random};
#[cfg(feature = "alloc")]
pub use seed::NamedSeed;
#[cfg(feature = "alloc")]
pub use sign::{Progress, Request, Sign};
#[cfg(feature = "alloc")]
pub use verify::{Challenge, NoChallenge, Verify};
