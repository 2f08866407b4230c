//! What known attacks cost.

use ::estimate::Model;
use pyo3::{exceptions::PyTypeError, prelude::*, types::PyDict};

use crate::{arguments, errors::refused, set::SetOrName};

/// What known attacks cost on a set, or on bare numbers. It is an upper bound, and never a promise.
///
/// Give a set, or give the keywords of `Set.custom`. `omega` is the exponent
/// of dense linear algebra, from 2 to 3. `members` and `construction` add the forgeries of a ring.
#[pyfunction]
#[pyo3(signature = (set = None, *, family = None, omega = None, members = None, construction = None, **numbers))]
pub fn estimate(
    py: Python<'_>,
    set: Option<SetOrName>,
    family: Option<&str>,
    omega: Option<f64>,
    members: Option<usize>,
    construction: Option<&str>,
    numbers: Option<&Bound<'_, PyDict>>,
) -> PyResult<Estimate> {
    let model = omega.map_or(Ok(Model::default()), Model::with_omega).map_err(refused)?;
    let construction = construction.map(arguments::construction).transpose()?;
    let definition = arguments::definition(family.unwrap_or("hfev"), numbers)?;
    if set.is_some() == (family.is_some() || numbers.is_some()) {
        return Err(PyTypeError::new_err("estimate() needs a set or numbers, and not both"));
    }
    let estimate = py.detach(|| match set {
        Some(SetOrName(set)) => model.in_rings(&set, members, construction),
        None => model.of_definition(&definition)?.with_rings(members, construction),
    });
    estimate.map(Estimate).map_err(refused)
}

/// The known attacks on a set, from `estimate`.
#[pyclass(module = "mqsig", frozen)]
pub struct Estimate(::estimate::Estimate);

#[pymethods]
impl Estimate {
    /// Every attack that has a cost.
    #[getter]
    fn attacks(&self) -> Vec<Attack> {
        self.0.attacks().iter().copied().map(Attack).collect()
    }

    /// The cheapest classical attack that has a cost.
    #[getter]
    fn cheapest(&self) -> Attack {
        Attack(*self.0.cheapest())
    }

    /// The bits that are left at most. None if a known attack has no cost here, as with SNOVA and some broken sets.
    #[getter]
    fn bits(&self) -> Option<f64> {
        self.0.bits()
    }

    /// The same in words.
    #[getter]
    fn verdict(&self) -> String {
        self.0.verdict()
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
        format!("<mqsig.Estimate: {}>", self.verdict())
    }
}

/// An attack with a cost.
#[pyclass(module = "mqsig", frozen, eq)]
#[derive(PartialEq)]
pub struct Attack(::estimate::Attack);

#[pymethods]
impl Attack {
    /// What it is called.
    #[getter]
    fn name(&self) -> &'static str {
        self.0.name
    }

    /// The base-2 logarithm of its cost.
    #[getter]
    fn log2_cost(&self) -> f64 {
        self.0.log2_cost
    }

    /// What it runs on: "classical" or "quantum".
    #[getter]
    fn computer(&self) -> String {
        self.0.computer.to_string()
    }

    /// How far the cost can be trusted: "published", "fitted", "own" or "second-hand".
    #[getter]
    fn basis(&self) -> &'static str {
        self.0.basis.name()
    }

    /// The paper that the cost comes from, or mqsig.
    #[getter]
    fn source(&self) -> &'static str {
        self.0.source
    }

    /// The section or equation there, or the gist of our model.
    #[getter]
    fn place(&self) -> &'static str {
        self.0.place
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
        format!("<mqsig.Attack: {}>", self.0)
    }
}
