//! The methods that the keys for signatures and those for key encapsulation have in common.
//!
//! These are macros because PyO3 wants all methods of a class in one block.

/// The methods of a class that wraps the key `$key`, followed by `$methods`.
macro_rules! any_key {
    ($class:ident($key:ty), { $($methods:tt)* }) => {
        #[pymethods]
        impl $class {
            /// Reads the raw encoding, which other implementations use too.
            #[staticmethod]
            fn from_bytes(py: Python<'_>, set: SetOrName, data: Bytes) -> PyResult<Self> {
                py.detach(|| <$key>::from_bytes(&set.0, &data)).map(Self).map_err(refused)
            }

            /// Reads the contents of a key file: PEM, or a standard key file as text or DER.
            ///
            /// If you give `set`, a key of any other set is refused. A public key of a custom set needs it,
            /// because a toy key accepts forgeries. So does a standard file that could be of either round.
            #[staticmethod]
            #[pyo3(signature = (text, set = None))]
            fn from_pem(
                py: Python<'_>,
                text: crate::arguments::Text,
                set: Option<SetOrName>,
            ) -> PyResult<Self> {
                let key = py.detach(|| match set {
                    Some(set) => <$key>::from_pem_with_set(&set.0, &text),
                    None => <$key>::from_pem(&text),
                });
                key.map(Self).map_err(|error| match error {
                    mqsig::Error::CustomSet | mqsig::Error::UnknownRound { .. } => {
                        refused(format_args!("{error} with set="))
                    }
                    error => refused(error),
                })
            }

            /// The parameter set.
            #[getter]
            fn set(&self) -> crate::set::Set {
                crate::set::Set(*self.0.set())
            }

            /// The text of the mqsig program's key file, which names the set. It is not encrypted.
            fn to_pem<'py>(&self, py: Python<'py>) -> Bound<'py, pyo3::types::PyString> {
                pyo3::types::PyString::new(py, &py.detach(|| self.0.to_pem()))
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
                let custom = if self.0.set().is_custom() { "the custom set " } else { "" };
                format!("<mqsig.{} of {custom}{}>", stringify!($class), self.0.set())
            }

            $($methods)*
        }
    };
}

/// [`any_key`] for a secret key.
macro_rules! secret_key {
    ($class:ident($key:ty), { $($methods:tt)* }) => {
        crate::key_class::any_key!($class($key), {
            /// A new key, from the operating system's random generator.
            ///
            /// Gives a BrokenSetWarning unless the set is a candidate.
            #[staticmethod]
            fn generate(py: Python<'_>, set: SetOrName) -> PyResult<Self> {
                let key = <$key>::random(&set.0).map_err(refused)?;
                crate::errors::check_new_key(py, &set.0).map(|()| Self(key))
            }

            /// The key with this seed, which has `set.seed_len` bytes. A seed must serve one set only.
            ///
            /// Gives a BrokenSetWarning unless the set is a candidate.
            #[staticmethod]
            fn from_seed(py: Python<'_>, set: SetOrName, seed: Bytes) -> PyResult<Self> {
                let key = <$key>::from_seed(&set.0, &seed).map_err(refused)?;
                crate::errors::check_new_key(py, &set.0).map(|()| Self(key))
            }

            /// The seed. Python cannot wipe this copy.
            fn to_seed<'py>(&self, py: Python<'py>) -> Bound<'py, pyo3::types::PyBytes> {
                pyo3::types::PyBytes::new(py, &self.0.to_seed())
            }

            /// The raw encoding, which is the seed.
            fn to_bytes<'py>(&self, py: Python<'py>) -> Bound<'py, pyo3::types::PyBytes> {
                self.to_seed(py)
            }

            $($methods)*
        });
    };
}

/// [`any_key`] for a public key.
macro_rules! public_key {
    ($class:ident($key:ty), { $($methods:tt)* }) => {
        crate::key_class::any_key!($class($key), {
            /// The raw encoding.
            fn to_bytes(&self, py: Python<'_>) -> Vec<u8> {
                py.detach(|| self.0.to_vec())
            }

            /// The hash of the set's numbers and of the raw encoding, as the mqsig program prints it.
            #[getter]
            fn fingerprint(&self, py: Python<'_>) -> String {
                py.detach(|| self.0.fingerprint().to_string())
            }

            /// The key's polynomials, as an `mqsig.arrays.PublicMap`. Needs NumPy.
            fn public_map<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyAny>> {
                crate::arrays::public_map(this.as_any(), &this.get().map()?)
            }

            /// The public map's values at points that lie end to end. `PublicMap.evaluate` calls this.
            fn _evaluate(&self, py: Python<'_>, points: Bytes) -> PyResult<Vec<u8>> {
                let map = self.map()?;
                py.detach(|| map.evaluate(&points)).map_err(refused)
            }

            fn __reduce__<'py>(
                &self,
                py: Python<'py>,
            ) -> PyResult<(Bound<'py, PyAny>, (crate::set::Set, Vec<u8>))> {
                Ok((py.get_type::<Self>().getattr("from_bytes")?, (self.set(), self.to_bytes(py))))
            }

            $($methods)*
        });
    };
}

pub(crate) use {any_key, public_key, secret_key};
