//! What the known-answer tests and the fuzzers share. None of it uses the product's code.

mod generators;
pub mod mayo;
pub mod small;
pub mod textbook;
pub mod tiers;
pub mod uov;

pub use generators::{NistDrbg, Replay};
