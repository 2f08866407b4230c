//! Key encapsulation.

use mqsig::{
    common::getrandom::SysRng,
    kem::{AnyCiphertext, AnyDecapsulationKey, AnyEncapsulationKey},
};
use pyo3::{prelude::*, types::PyBytes};

use crate::{
    arguments::Bytes,
    arrays,
    errors::{InvalidCiphertext, no_randomness, refused},
    key_class::{public_key, secret_key},
    set::SetOrName,
};

/// A secret key for key encapsulation. The scheme, multivariate HFE, is broken.
#[pyclass(module = "mqsig", frozen, eq)]
#[derive(PartialEq)]
pub struct DecapsulationKey(AnyDecapsulationKey);

secret_key!(DecapsulationKey(AnyDecapsulationKey), {
    /// Computes the public key, anew on each call.
    fn encapsulation_key(&self, py: Python<'_>) -> EncapsulationKey {
        EncapsulationKey(py.detach(|| self.0.encapsulation_key()))
    }

    /// The shared key in a ciphertext. Raises InvalidCiphertext if that was changed, or made for another key.
    fn decapsulate<'py>(
        &self,
        py: Python<'py>,
        ciphertext: Bytes,
    ) -> PyResult<Bound<'py, PyBytes>> {
        let open =
            || self.0.try_decapsulate(&AnyCiphertext::from_bytes(self.0.set(), &ciphertext)?);
        let shared =
            py.detach(open).map_err(|error| InvalidCiphertext::new_err(error.to_string()))?;
        Ok(PyBytes::new(py, &*shared))
    }

    /// The secret maps, as an `mqsig.arrays.Trapdoor`. Whoever reads them can decapsulate. Needs NumPy.
    fn trapdoor<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        arrays::trapdoor(py, &py.detach(|| export::Trapdoor::of_decapsulation_key(&self.0)))
    }
});

/// A public key for key encapsulation. It can be compared, hashed and pickled.
#[pyclass(module = "mqsig", frozen, eq, hash)]
#[derive(PartialEq, Hash)]
pub struct EncapsulationKey(AnyEncapsulationKey);

impl EncapsulationKey {
    fn map(&self) -> PyResult<export::PublicMap<'_>> {
        Ok(export::PublicMap::of_encapsulation_key(&self.0))
    }
}

public_key!(EncapsulationKey(AnyEncapsulationKey), {
    /// A ciphertext, and the new shared key of 32 bytes that it carries.
    fn encapsulate<'py>(&self, py: Python<'py>) -> PyResult<(Vec<u8>, Bound<'py, PyBytes>)> {
        let pair = py.detach(|| self.0.try_encapsulate_with_rng(&mut SysRng));
        let (ciphertext, shared) = pair.map_err(no_randomness)?;
        Ok((ciphertext.to_vec(), PyBytes::new(py, &*shared)))
    }
});
