//! Rust's errors as Python's exceptions, and the warnings. The classes are in `python/mqsig/errors.py`.

use std::{error::Error as _, ffi::CString, fmt::Display};

use mqsig::{DynamicSet, Status, signature};
use pyo3::{import_exception, prelude::*};

import_exception!(mqsig.errors, Error);
import_exception!(mqsig.errors, InvalidSignature);
import_exception!(mqsig.errors, InvalidCiphertext);
import_exception!(mqsig.errors, SigningError);
import_exception!(mqsig.errors, BrokenSetWarning);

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

/// For a secret key that is being made.
pub fn warn_unless_candidate(py: Python<'_>, set: DynamicSet) -> PyResult<()> {
    if set.status() == Status::Candidate {
        return Ok(());
    }
    let (status, attack) = (set.status(), set.attack());
    let text = format!("{set}: {status}: {attack}. Do not protect real data with it.");
    PyErr::warn(py, &py.get_type::<BrokenSetWarning>(), &CString::new(text)?, 1)
}
