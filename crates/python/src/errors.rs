//! Rust's errors as Python's exceptions, and the warnings.
//!
//! The classes are native, because a class in Python would be made anew by a second import.

use std::{error::Error as _, ffi::CString, fmt::Display};

use mqsig::{Set, Status, signature};
use pyo3::{
    create_exception,
    exceptions::{PyUserWarning, PyValueError},
    prelude::*,
};

create_exception!(
    mqsig,
    Error,
    PyValueError,
    "Input was refused. The text names the cause. mqsig's other exceptions derive from this one."
);
create_exception!(
    mqsig,
    InvalidSignature,
    Error,
    "A signature is not valid for the key and the message, or is malformed."
);
create_exception!(
    mqsig,
    InvalidCiphertext,
    Error,
    "A ciphertext was changed, was made for another key, or is malformed."
);
create_exception!(
    mqsig,
    SigningError,
    Error,
    "A toy set has no signature for the message, or the signer found a hardware fault."
);
create_exception!(
    mqsig,
    BrokenSetWarning,
    PyUserWarning,
    "A secret key was made for a set that is broken, attacked or unassessed."
);

/// For input that was refused.
pub fn refused(cause: impl Display) -> PyErr {
    Error::new_err(cause.to_string())
}

/// For a signature that is not valid, or is malformed.
pub fn invalid(error: impl Into<signature::Error>) -> PyErr {
    InvalidSignature::new_err(match error.into().source() {
        Some(cause) => format!("the signature is not valid: {cause}"),
        None => "the signature is not valid".into(),
    })
}

pub fn unsigned(error: signature::Error) -> PyErr {
    SigningError::new_err(error.source().map_or_else(|| error.to_string(), ToString::to_string))
}

pub fn no_randomness(cause: impl Display) -> PyErr {
    refused(format_args!("the system's random generator failed: {cause}"))
}

/// Refuses a new secret key that could not sign, and warns of one whose set is no candidate.
pub fn check_new_key(py: Python<'_>, set: &Set) -> PyResult<()> {
    set.check_may_sign().map_err(refused)?;
    if set.status() == Status::Candidate {
        return Ok(());
    }
    let (status, attack) = (set.status(), set.attack());
    let text = format!("{set}: {status}: {attack}. Do not protect real data with it.");
    PyErr::warn(py, &py.get_type::<BrokenSetWarning>(), &CString::new(text)?, 1)
}
