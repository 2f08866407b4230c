//! Python's values as arguments.

use std::{ops::Deref, path::PathBuf};

use mqsig::{MessageHasher, ring::Construction};
use pyo3::{
    exceptions::PyTypeError,
    prelude::*,
    pybacked::{PyBackedBytes, PyBackedStr},
    types::{PyBool, PyBytes, PyDict, PyMemoryView},
};

use crate::errors::refused;

/// Any bytes-like object. Only `bytes` is used in place, because another thread could change the others.
pub struct Bytes(PyBackedBytes);

impl<'py> FromPyObject<'_, 'py> for Bytes {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        if let Ok(bytes) = object.cast::<PyBytes>() {
            return Ok(Self(bytes.to_owned().into()));
        }
        let view = PyMemoryView::from(&object)?;
        // In a buffer's format, the names of fields are between colons.
        let format = view.getattr("format")?.to_string();
        let has = |codes: &[char]| format.split(':').step_by(2).any(|part| part.contains(codes));
        if has(&['O']) {
            return Err(PyTypeError::new_err(
                "a bytes-like object is required, not an array of objects",
            ));
        }
        // Its bytes would be UTF-16 or UTF-32, which nobody means to sign.
        if has(&['u', 'w']) {
            return Err(PyTypeError::new_err(
                "a bytes-like object is required, not text; encode it first",
            ));
        }
        Ok(Self(view.call_method0("tobytes")?.extract()?))
    }
}

impl Deref for Bytes {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.0
    }
}

impl AsRef<[u8]> for Bytes {
    fn as_ref(&self) -> &[u8] {
        self
    }
}

/// The contents of a file, as a `str` or as bytes.
pub enum Text {
    Str(PyBackedStr),
    Bytes(Bytes),
}

impl<'py> FromPyObject<'_, 'py> for Text {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        let text = object.extract().map(Self::Str).or_else(|_| object.extract().map(Self::Bytes));
        text.map_err(|_| {
            PyTypeError::new_err("expected the contents of a PEM file, as str or bytes")
        })
    }
}

impl AsRef<[u8]> for Text {
    fn as_ref(&self) -> &[u8] {
        match self {
            Self::Str(text) => text.as_bytes(),
            Self::Bytes(bytes) => bytes,
        }
    }
}

/// The definition that a `family` and these keywords make. A keyword has `_` where the definition has `-`.
pub fn definition(family: &str, keywords: Option<&Bound<'_, PyDict>>) -> PyResult<String> {
    let mut words = vec![family.to_owned()];
    for (name, value) in keywords.into_iter().flatten() {
        let name = name.to_string().replace('_', "-");
        let value = match value.cast::<PyBool>() {
            Ok(switch) => switch.is_true().to_string(),
            Err(_) => {
                Vec::from_iter(numbers(&name, &value)?.iter().map(usize::to_string)).join(",")
            }
        };
        words.push(format!("{name}={value}"));
    }
    Ok(words.join(" "))
}

/// The value of the parameter `name`, which is one number or several.
fn numbers(name: &str, value: &Bound<'_, PyAny>) -> PyResult<Vec<usize>> {
    let numbers = value.extract().map(|one| vec![one]).or_else(|_| value.extract());
    numbers.map_err(|_| {
        refused(format_args!(
            "the parameter {name} must be a whole number from 0, or a list of them"
        ))
    })
}

/// The items of any iterable.
pub fn each<'py, T: FromPyObjectOwned<'py>>(iterable: &Bound<'py, PyAny>) -> PyResult<Vec<T>> {
    let extract = |item: PyResult<Bound<'py, PyAny>>| {
        iterable.py().check_signals()?;
        item?.extract().map_err(Into::into)
    };
    iterable.try_iter()?.map(extract).collect()
}

pub fn construction(name: &str) -> PyResult<Construction> {
    let known = Construction::ALL.iter().copied().find(|known| known.to_string() == name);
    known.ok_or_else(|| refused(format_args!("unknown construction {name:?}; use chain or sum")))
}

/// Absorbs a file of any size. Python's own file does the reading, because Ctrl-C can stop that.
pub fn hash_file(py: Python<'_>, set: &mqsig::Set, path: PathBuf) -> PyResult<MessageHasher> {
    const PART: usize = 1 << 18;
    let file = py.import("io")?.call_method1("FileIO", (path.into_os_string(),))?;
    let mut hasher = set.hasher();
    let mut absorb = || loop {
        let part: PyBackedBytes = file.call_method1("read", (PART,))?.extract()?;
        if part.is_empty() {
            return Ok::<_, PyErr>(());
        }
        py.detach(|| hasher.update(&part));
        py.check_signals()?;
    };
    absorb().and(file.call_method0("close")).map(|_| hasher)
}
