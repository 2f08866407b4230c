//! GeMSS as a slow, plain program. Read it to learn the scheme. The tests compare the fast code with it.
//!
//! Start with `scheme.rs`, which follows *GeMSS: A Great Multivariate Short Signature* step by step.
//!
//! | File | What it has |
//! |---|---|
//! | `scheme.rs` | Key generation, inversion, signing and verification |
//! | `parameters.rs` | The numbers of a set, and its hash function |
//! | `field.rs`, `linear.rs` | Arithmetic in GF(2ⁿ), and vectors and matrices over GF(2) |
//! | `seed.rs` | How a seed becomes a secret key |
//! | `requests.rs` | How the signer asks for random bytes |
//! | `encoding.rs` | Where each bit of a public key or a signature goes |
//!
//! The last three matter only for giving the same bytes as other implementations. `docs/raw-encodings.md`
//! states them in words.
//!
//! Nothing here is constant-time. Roots are found by trying every element, so signing needs a toy field.

mod encoding;
mod field;
mod linear;
mod parameters;
mod requests;
mod scheme;
mod seed;

pub use encoding::{first, to_bytes};
pub use field::Field;
pub use parameters::Parameters;
pub use scheme::SecretKey;
