//! The native part of the Python package `mqsig`. This crate only passes calls on to the Rust crates.
//!
//! The documentation of its classes and methods becomes Python's docstrings. Their types are in
//! `python/mqsig/_native.pyi`.

#![cfg(feature = "extension")]
#![forbid(unsafe_code)]

mod arguments;
mod arrays;
mod batches;
mod errors;
mod estimates;
mod kem;
mod key_class;
mod ring;
mod set;
mod signing;
mod verifying;

/// The native part of mqsig. Import its names from `mqsig`.
#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::{
        errors::{BrokenSetWarning, Error, InvalidCiphertext, InvalidSignature, SigningError},
        estimates::{Attack, Estimate, estimate},
        kem::{DecapsulationKey, EncapsulationKey},
        ring::Ring,
        set::{Set, sets},
        signing::SigningKey,
        verifying::VerifyingKey,
    };
}
