//! Ring signatures.

use mqsig::{
    Kind,
    ring::{AnyRing, AnyRingSignature},
    signature::{Signer, Verifier},
};
use pyo3::prelude::*;

use crate::{
    arguments::{self, Bytes, Text, each},
    errors::{invalid, refused, unsigned},
    set::Set,
    signing::SigningKey,
    verifying::VerifyingKey,
};

/// Public keys of one set, in any order. Any member can sign for the ring without showing which.
///
/// Only broken sets can form rings. The construction is "chain", or the forgeable "sum" of the papers.
#[pyclass(module = "mqsig", frozen, eq)]
#[derive(PartialEq)]
pub struct Ring(AnyRing);

impl Ring {
    fn decode(&self, bytes: &[u8]) -> Result<AnyRingSignature, mqsig::Error> {
        AnyRingSignature::from_bytes(self.0.set(), self.0.construction(), bytes)
    }
}

#[pymethods]
impl Ring {
    #[new]
    #[pyo3(signature = (members, construction = "chain"))]
    fn new(py: Python<'_>, members: &Bound<'_, PyAny>, construction: &str) -> PyResult<Self> {
        let construction = arguments::construction(construction)?;
        let members: Vec<Py<VerifyingKey>> = each(members)?;
        let keys = members.iter().map(|key| key.get().0.clone());
        py.detach(|| AnyRing::new(keys)?.with_construction(construction)).map(Self).map_err(refused)
    }

    /// The members' set.
    #[getter]
    fn set(&self) -> Set {
        Set(*self.0.set())
    }

    /// "chain" or "sum".
    #[getter]
    fn construction(&self) -> String {
        self.0.construction().to_string()
    }

    /// The keys, in the order that a signature has their parts.
    #[getter]
    fn members(&self) -> Vec<VerifyingKey> {
        self.0.members().iter().cloned().map(VerifyingKey).collect()
    }

    /// The bytes of a signature.
    #[getter]
    fn signature_len(&self) -> usize {
        self.0.signature_len()
    }

    /// Signs with a member's secret key. Each signature is different, because it must hide the signer.
    fn sign(&self, py: Python<'_>, key: &SigningKey, message: Bytes) -> PyResult<Vec<u8>> {
        let signer = py.detach(|| self.0.signer(&key.0)).map_err(refused)?;
        Ok(py.detach(|| signer.try_sign(&message)).map_err(unsigned)?.to_vec())
    }

    /// Returns if some member signed the message, and raises InvalidSignature if not.
    fn verify(&self, py: Python<'_>, message: Bytes, signature: Bytes) -> PyResult<()> {
        py.detach(|| self.0.verify(&message, &self.decode(&signature)?)).map_err(invalid)
    }

    /// A ring signature as the text that the mqsig program reads.
    fn signature_to_pem(&self, signature: Bytes) -> PyResult<String> {
        Ok(self.decode(&signature).map_err(refused)?.to_pem())
    }

    /// The bytes of the ring signature in such a text, which must be of this set and construction.
    fn signature_from_pem(&self, text: Text) -> PyResult<Vec<u8>> {
        let signature = AnyRingSignature::from_pem(text).map_err(refused)?;
        self.0.set().check_is(signature.set()).map_err(refused)?;
        let [expected, found] =
            [self.0.construction(), signature.construction()].map(Kind::RingSignature);
        let error = mqsig::Error::WrongKind { expected, found };
        (expected == found).then(|| signature.to_vec()).ok_or_else(|| refused(error))
    }

    /// It cannot change, so it is its own copy.
    fn __copy__(this: Py<Self>) -> Py<Self> {
        this
    }

    #[pyo3(signature = (_memo, /))]
    fn __deepcopy__(this: Py<Self>, _memo: &Bound<'_, PyAny>) -> Py<Self> {
        this
    }

    fn __repr__(&self) -> String {
        let (construction, count) = (self.0.construction(), self.0.members().len());
        format!("<mqsig.Ring: a {construction} of {count} keys of {}>", self.0.set())
    }
}
