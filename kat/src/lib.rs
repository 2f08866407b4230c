//! What the known-answer tests and the fuzzers share. None of it uses the product's code.
//!
//! A *known answer* is a key or signature that another implementation made from fixed random bytes.
//! [`NistDrbg`] is the generator of those bytes.
//!
//! The crate also has a *textbook* version of each scheme: a slow, plain program that the tests compare
//! the fast code with. They are the easiest place to learn how a scheme works.
//!
//! | Module | Schemes |
//! |---|---|
//! | [`textbook`] | GeMSS |
//! | [`uov`] | UOV (Unbalanced Oil and Vinegar) |
//! | [`mayo`] | MAYO |
//! | [`snova`] | SNOVA |
//! | [`small`] | Rainbow, TTS, HiMQ-3, HMFEv, 3IC-p and multivariate HFE |

mod generators;
pub mod mayo;
pub mod small;
pub mod snova;
pub mod textbook;
pub mod tiers;
pub mod uov;

pub use generators::{NistDrbg, Replay};
