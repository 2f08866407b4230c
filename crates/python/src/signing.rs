//! Secret keys for signatures.

use std::path::PathBuf;

use mqsig::{
    AnySignature, AnySigningKey,
    signature::{Keypair, Signer},
};
use pyo3::{prelude::*, types::PyBytes};

use crate::{
    arguments::{Bytes, each, hash_file},
    arrays,
    batches::in_shares,
    errors::{refused, unsigned},
    key_class::secret_key,
    set::SetOrName,
    verifying::VerifyingKey,
};

/// A secret key for signatures. Make one with `generate`.
#[pyclass(module = "mqsig", frozen, eq)]
#[derive(PartialEq)]
pub struct SigningKey(pub AnySigningKey);

secret_key!(SigningKey(AnySigningKey), {
    /// The longer form of the key that the authors of SNOVA and UOV store, or None for the other schemes.
    fn to_expanded<'py>(&self, py: Python<'py>) -> Option<Bound<'py, PyBytes>> {
        py.detach(|| self.0.to_expanded()).map(|bytes| PyBytes::new(py, &bytes))
    }

    /// Computes the public key, anew on each call.
    fn verifying_key(&self, py: Python<'_>) -> VerifyingKey {
        VerifyingKey(py.detach(|| self.0.verifying_key()))
    }

    /// An equal key that uses no random bytes, so that a message always gets the same signature.
    fn deterministic(&self) -> Self {
        Self(self.0.clone().deterministic())
    }

    /// A signature of a bytes-like message. With MAYO, SNOVA and UOV it is different each time.
    fn sign(&self, py: Python<'_>, message: Bytes) -> PyResult<Vec<u8>> {
        Ok(py.detach(|| self.0.try_sign(&message)).map_err(unsigned)?.to_vec())
    }

    /// Signs a file's contents, as `sign` does. The file may be of any size.
    fn sign_file(&self, py: Python<'_>, path: PathBuf) -> PyResult<Vec<u8>> {
        let message = hash_file(py, self.0.set(), path)?;
        Ok(py.detach(|| self.0.sign_stream(&message)).map_err(unsigned)?.to_vec())
    }

    /// Signs each message, as `sign` does. With some sets this is faster.
    fn sign_batch(&self, py: Python<'_>, messages: &Bound<'_, PyAny>) -> PyResult<Vec<Vec<u8>>> {
        let key = self.0.clone();
        in_shares(py, each::<Bytes>(messages)?, 32, move |messages| {
            Ok(key
                .sign_batch(messages)
                .map_err(unsigned)?
                .iter()
                .map(AnySignature::to_vec)
                .collect())
        })
    }

    /// The secret maps, as an `mqsig.arrays.Trapdoor`. Whoever reads them can sign. Needs NumPy.
    fn trapdoor<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        arrays::trapdoor(py, &py.detach(|| export::Trapdoor::of(&self.0)))
    }
});
