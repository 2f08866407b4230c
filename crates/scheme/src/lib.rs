//! What a signature scheme gives to `mqsig`, and what all signers share.
//!
//! A scheme's crate has a type for its checked numbers, such as `mayo::Parameters`. That type implements
//! three traits, and has a `const fn` named `profile`:
//!
//! | Item | Its job |
//! |---|---|
//! | [`Profile`] | The facts that need no arithmetic: sizes, the message's hash, and the known attacks |
//! | [`Define`] | Reads and writes the numbers as text |
//! | [`Verify`] | Decodes public keys, and verifies |
//! | [`Sign`] | Expands a seed, and signs |
//!
//! `mqsig` calls these methods directly, so a program links only those that it uses. They take the numbers as
//! data, so each kernel is compiled once, in its own crate.
//!
//! `mqsig` checks every length before it calls a scheme. It also [wipes the stack](wipe) afterwards, and keeps
//! each key behind a [`Fuse`].

#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;

mod absorber;
mod define;
mod error;
mod fault_check;
mod hash;
mod hash_batch;
mod message;
mod profile;
mod random;
pub mod randomness;
mod seed;
mod sign;
mod verify;
pub mod wipe;

pub use absorber::Absorber;
pub use define::{Define, DefinitionError, Quoted, Words, write_list};
pub use error::{Malformed, SignError};
pub use fault_check::{Fuse, release};
pub use hash::{Digest, Level, Xof};
pub use message::{Message, MessageHash};
pub use profile::{Profile, Standing, Status};
pub use random::{Entropy, Generator, Random};
pub use seed::NamedSeed;
pub use sign::{Progress, Request, Sign};
pub use verify::{Challenge, NoChallenge, Verify};
