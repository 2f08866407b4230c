//! Parameter sets.

use mqsig::{AnySignature, kem::AnyCiphertext};
use pyo3::{
    exceptions::PyTypeError,
    prelude::*,
    pybacked::PyBackedStr,
    types::{PyDict, PyTuple},
};

use crate::{
    arguments::{self, Bytes, Text},
    errors::refused,
};

/// A parameter set: a scheme with all its numbers fixed.
///
/// `Set("gemss128")` finds a named one. Letter case, `-` and `_` do not matter. Wherever a set is
/// needed, its name will do too.
#[pyclass(module = "mqsig", frozen, eq, hash)]
#[derive(PartialEq, Hash)]
pub struct Set(pub mqsig::Set);

/// All named sets.
#[pyfunction]
pub fn sets() -> Vec<Set> {
    mqsig::Set::all_with_kem().iter().map(|&&set| Set(set)).collect()
}

#[pymethods]
impl Set {
    #[new]
    fn new(name: SetOrName) -> Self {
        Self(name.0)
    }

    /// A set with numbers of your own, as in `Set.custom("toy", degree=17, n=23, delta=3, vinegar=4)`.
    ///
    /// The keywords are the parameters of a definition, with `_` for `-`.
    #[staticmethod]
    #[pyo3(signature = (name, family = "hfev", **numbers))]
    fn custom(name: &str, family: &str, numbers: Option<&Bound<'_, PyDict>>) -> PyResult<Self> {
        Self::define(name, &arguments::definition(family, numbers)?)
    }

    /// The custom set with this name and `definition`, such as "uov field=16 n=20 m=8".
    #[staticmethod]
    fn define(name: &str, definition: &str) -> PyResult<Self> {
        mqsig::Set::define(name, definition).map(Self).map_err(refused)
    }

    /// The name, in lower case.
    #[getter]
    fn name(&self) -> &str {
        self.0.name()
    }

    /// The family of schemes, such as "gemss".
    #[getter]
    fn family(&self) -> &'static str {
        self.0.family_name()
    }

    /// What sets it apart, in a few words.
    #[getter]
    fn description(&self) -> &'static str {
        self.0.description()
    }

    /// The family and the numbers, in the form that `define` reads.
    #[getter]
    fn definition(&self) -> String {
        self.0.definition()
    }

    /// Whether someone chose its numbers. If it was given a named set's name, `custom-` stands before that.
    #[getter]
    fn is_custom(&self) -> bool {
        self.0.is_custom()
    }

    /// What is known of its security, such as "broken". Only a "candidate" has no known break.
    #[getter]
    fn status(&self) -> String {
        self.0.status().to_string()
    }

    /// The reason for the status, in a few words.
    #[getter]
    fn attack(&self) -> &'static str {
        self.0.attack()
    }

    /// The level in bits that it was designed for.
    #[getter]
    fn claimed_level(&self) -> usize {
        self.0.claimed_level()
    }

    /// The bytes of a secret key, which is a seed.
    #[getter]
    fn seed_len(&self) -> usize {
        self.0.seed_len()
    }

    /// The bytes of a public key.
    #[getter]
    fn public_key_len(&self) -> usize {
        self.0.public_key_len()
    }

    /// The bytes of a signature, or None if the set is for key encapsulation.
    #[getter]
    fn signature_len(&self) -> Option<usize> {
        self.0.is_for_signatures().then(|| self.0.output_len())
    }

    /// The bytes of a ciphertext, or None if the set is for signatures.
    #[getter]
    fn ciphertext_len(&self) -> Option<usize> {
        (!self.0.is_for_signatures()).then(|| self.0.output_len())
    }

    /// A signature of this set as the text that the mqsig program reads.
    fn signature_to_pem(&self, signature: Bytes) -> PyResult<String> {
        Ok(AnySignature::from_bytes(&self.0, &signature).map_err(refused)?.to_pem())
    }

    /// The bytes of the signature in such a text, which must be of this set.
    fn signature_from_pem(&self, text: Text) -> PyResult<Vec<u8>> {
        Ok(AnySignature::from_pem_with_set(&self.0, text).map_err(refused)?.to_vec())
    }

    /// A ciphertext of this set as the text that the mqsig program reads.
    fn ciphertext_to_pem(&self, ciphertext: Bytes) -> PyResult<String> {
        Ok(AnyCiphertext::from_bytes(&self.0, &ciphertext).map_err(refused)?.to_pem())
    }

    /// The bytes of the ciphertext in such a text, which must be of this set.
    fn ciphertext_from_pem(&self, text: Text) -> PyResult<Vec<u8>> {
        Ok(AnyCiphertext::from_pem_with_set(&self.0, text).map_err(refused)?.to_vec())
    }

    fn __str__(&self) -> &str {
        self.0.name()
    }

    fn __repr__(&self) -> String {
        match self.0.is_custom() {
            true => format!("Set.define('{}', '{}')", self.0, self.0.definition()),
            false => format!("Set('{}')", self.0),
        }
    }

    fn __reduce__<'py>(
        &self,
        py: Python<'py>,
    ) -> PyResult<(Bound<'py, PyAny>, Bound<'py, PyTuple>)> {
        let class = py.get_type::<Self>().into_any();
        Ok(match self.0.is_custom() {
            true => (class.getattr("define")?, (self.name(), self.definition()).into_pyobject(py)?),
            false => (class, (self.name(),).into_pyobject(py)?),
        })
    }
}

/// A `Set`, or the name of one.
pub struct SetOrName(pub mqsig::Set);

impl<'py> FromPyObject<'_, 'py> for SetOrName {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        if let Ok(set) = object.cast::<Set>() {
            return Ok(Self(set.get().0));
        }
        let name: &str = &object
            .extract::<PyBackedStr>()
            .or(Err(PyTypeError::new_err("expected a Set or a set's name")))?;
        // The shortest seed takes 22 characters of Base64, which is more than any set's name has.
        mqsig::Set::find(name).map(|&set| Self(set)).map_err(|error| match name.len() {
            ..22 => refused(error),
            _ => refused("unknown parameter set; the name is not shown, because it could be a key"),
        })
    }
}
