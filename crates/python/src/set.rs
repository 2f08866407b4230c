//! Parameter sets.

use mqsig::{AnySignature, DynamicSet, kem::AnyCiphertext};
use pyo3::{
    prelude::*,
    types::{PyBool, PyDict, PyTuple},
};

use crate::{
    arguments::{self, Bytes, SetOrName, Text, parameters},
    errors::refused,
};

/// A parameter set: a scheme with all its numbers fixed.
///
/// `Set("gemss128")` finds a named one. Letter case, `-` and `_` do not matter. Wherever a set is
/// needed, its name will do too.
#[pyclass(module = "mqsig", frozen, eq, hash)]
#[derive(PartialEq, Hash)]
pub struct Set(pub DynamicSet);

/// All named sets.
#[pyfunction]
pub fn sets() -> Vec<Set> {
    DynamicSet::all().map(Set).collect()
}

#[pymethods]
impl Set {
    #[new]
    fn new(name: SetOrName) -> Self {
        Self(name.0)
    }

    /// A set with numbers of your own, as in `Set.custom("toy", degree=17, n=23, delta=3, vinegar=4)`.
    ///
    /// The keywords are the parameters of a definition, with `_` for `-`. One process can make 4,096 sets.
    #[staticmethod]
    #[pyo3(signature = (name, family = "hfev", **numbers))]
    fn custom(name: &str, family: &str, numbers: Option<&Bound<'_, PyDict>>) -> PyResult<Self> {
        let mut words = vec![family.to_owned()];
        for (name, value) in parameters(numbers) {
            let value = match value.cast::<PyBool>() {
                Ok(switch) => switch.is_true().to_string(),
                Err(_) => {
                    Vec::from_iter(arguments::numbers(&name, &value)?.iter().map(usize::to_string))
                        .join(",")
                }
            };
            words.push(format!("{name}={value}"));
        }
        Self::define(name, &words.join(" "))
    }

    /// The custom set with this name and `definition`, such as "uov field=16 n=20 m=8".
    #[staticmethod]
    fn define(name: &str, definition: &str) -> PyResult<Self> {
        DynamicSet::define(name, definition).map(Self).map_err(refused)
    }

    /// The name, in lower case.
    #[getter]
    fn name(&self) -> &'static str {
        self.0.name()
    }

    /// The family of schemes, such as "gemss".
    #[getter]
    fn family(&self) -> &'static str {
        self.0.family()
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
        self.0.for_signatures().map(mqsig::Set::signature_len).ok()
    }

    /// The bytes of a ciphertext, or None if the set is for signatures.
    #[getter]
    fn ciphertext_len(&self) -> Option<usize> {
        self.0.for_encapsulation().map(mqsig::kem::KemSet::ciphertext_len).ok()
    }

    /// A signature of this set as the text that the mqsig program reads.
    fn signature_to_pem(&self, signature: Bytes) -> PyResult<String> {
        let decoded =
            self.0.for_signatures().and_then(|set| AnySignature::from_bytes(set, &signature));
        Ok(decoded.map_err(refused)?.to_pem())
    }

    /// The bytes of the signature in such a text, which must be of this set.
    fn signature_from_pem(&self, text: Text) -> PyResult<Vec<u8>> {
        let signature = AnySignature::from_pem(text).map_err(refused)?;
        check_same(self.0, signature.set().into()).map(|()| signature.to_vec())
    }

    /// A ciphertext of this set as the text that the mqsig program reads.
    fn ciphertext_to_pem(&self, ciphertext: Bytes) -> PyResult<String> {
        let decoded =
            self.0.for_encapsulation().and_then(|set| AnyCiphertext::from_bytes(set, &ciphertext));
        Ok(decoded.map_err(refused)?.to_pem())
    }

    /// The bytes of the ciphertext in such a text, which must be of this set.
    fn ciphertext_from_pem(&self, text: Text) -> PyResult<Vec<u8>> {
        let ciphertext = AnyCiphertext::from_pem(text).map_err(refused)?;
        check_same(self.0, ciphertext.set().into()).map(|()| ciphertext.to_vec())
    }

    fn __str__(&self) -> &'static str {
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

pub fn check_same(expected: DynamicSet, found: DynamicSet) -> PyResult<()> {
    let error = mqsig::Error::WrongSet { expected: expected.name(), found: found.name() };
    (expected == found).then_some(()).ok_or_else(|| refused(error))
}
