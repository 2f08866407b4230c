//! Public keys for signatures.

use std::path::PathBuf;

use mqsig::{AnySignature, AnyVerifyingKey};
use pyo3::prelude::*;

use crate::{
    arguments::{Bytes, each, hash_file},
    arrays,
    batches::in_shares,
    errors::{invalid, refused},
    key_class::public_key,
    set::SetOrName,
};

/// A public key for signatures. It can be compared, hashed and pickled.
#[pyclass(module = "mqsig", frozen, eq, hash)]
#[derive(PartialEq, Hash)]
pub struct VerifyingKey(pub AnyVerifyingKey);

impl VerifyingKey {
    fn map(&self) -> PyResult<export::PublicMap<'_>> {
        export::PublicMap::of(&self.0).map_err(refused)
    }
}

public_key!(VerifyingKey(AnyVerifyingKey), {
    /// Returns if the signature is valid for the message, and raises InvalidSignature if not.
    fn verify(&self, py: Python<'_>, message: Bytes, signature: Bytes) -> PyResult<()> {
        py.detach(|| self.0.verify_encoded(&message, &signature)).map_err(invalid)
    }

    /// What `verify` says of a file's contents. The file may be of any size.
    fn verify_file(&self, py: Python<'_>, path: PathBuf, signature: Bytes) -> PyResult<()> {
        let signature = AnySignature::from_bytes(self.0.set(), &signature).map_err(invalid)?;
        let message = hash_file(py, self.0.set(), path)?;
        py.detach(|| self.0.verify_stream(&message, &signature)).map_err(invalid)
    }

    /// For each pair of a message and a signature, whether it is valid. This raises no InvalidSignature,
    /// so look at each item, as in `all(key.verify_batch(pairs))`.
    ///
    /// From a few dozen pairs on, it is faster than `verify`.
    fn verify_batch(&self, py: Python<'_>, pairs: &Bound<'_, PyAny>) -> PyResult<Vec<bool>> {
        let (key, pairs) = (self.0.clone(), each::<(Bytes, Bytes)>(pairs)?);
        in_shares(py, pairs, 1024, move |pairs| Ok(key.verify_encoded_batch(pairs)))
    }

    /// An equal key that verifies single signatures faster, and takes more memory.
    fn prepare(&self, py: Python<'_>) -> Self {
        Self(py.detach(|| self.0.prepare()))
    }

    /// The `mqsig.arrays.Polynomials` whose common zeros are the message's signatures. Needs NumPy.
    ///
    /// HFEv- must have one iteration. A set with a salt takes that from `signature`, which need not be valid.
    #[pyo3(signature = (message, signature = None))]
    fn equations<'py>(
        &self,
        py: Python<'py>,
        message: Bytes,
        signature: Option<Bytes>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let (set, map) = (self.0.set(), self.map()?);
        let signature = signature.map(|bytes| AnySignature::from_bytes(set, &bytes));
        let signature = signature.transpose().map_err(refused)?;
        let system = py.detach(|| {
            let mut hasher = set.hasher();
            hasher.update(&message);
            map.system_for(&hasher, signature.as_ref())
        });
        arrays::polynomials(py, &system.map_err(refused)?)
    }
});
