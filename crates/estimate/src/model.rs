//! The assumptions that a caller can change.

use mqsig::{DefinitionError, Design, Family, Set, ring::Construction};

use crate::{Error, Estimate, Hfev};

/// The assumptions behind an estimate. By default, each formula keeps those of its own source.
///
/// ```
/// use estimate::Model;
///
/// let set = mqsig::Set::find("rainbowq31n64")?;
/// let [low, high] = [2.0, 2.81].map(|omega| Model::with_omega(omega)?.of_set(set));
/// assert!(low?.attacks()[0].log2_cost < high?.attacks()[0].log2_cost);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Model {
    omega: Option<f64>,
}

impl Model {
    /// A model in which every formula uses this *linear algebra constant* ω, from 2 to 3.
    ///
    /// Eliminating in a dense matrix of N rows takes about N^ω operations. Formulas for sparse matrices
    /// have no ω, and neither have figures that are only quoted, so those stay as they are.
    pub fn with_omega(omega: f64) -> Result<Self, Error> {
        (2.0..=3.0).contains(&omega).then_some(Self { omega: Some(omega) }).ok_or(Error::Omega)
    }

    /// The linear algebra constant ω, if [`Self::with_omega`] chose one.
    pub fn omega(self) -> Option<f64> {
        self.omega
    }

    /// [`Estimate::of_set`] under these assumptions.
    pub fn of_set(self, set: &Set) -> Result<Estimate, Error> {
        self.in_rings(set, None, set.ring_size().map(|_| Construction::Sum))
    }

    /// The attacks on a set, including [the forgeries of a ring](Estimate::with_rings) with this many `members`.
    ///
    /// If the set is made for rings, `members` defaults to the size that it is made for.
    pub fn in_rings(
        self,
        set: &Set,
        members: Option<usize>,
        construction: Option<Construction>,
    ) -> Result<Estimate, Error> {
        self.of_family(set.family())?.with_rings(members.or(set.ring_size()), construction)
    }

    /// The attacks on one key with these numbers, outside any ring.
    pub fn of_family(self, family: &Family) -> Result<Estimate, Error> {
        match family {
            Family::Hfev(scheme) => {
                let dual_mode = scheme.dual_mode().map(|mode| mode.combinations());
                Hfev { dual_mode, ..scheme.parameters().into() }.estimate_under(self)
            }
            Family::Layered(scheme) => self.of_layered(scheme.parameters()),
            Family::Multihfe(scheme) => Ok(self.of_multihfe(scheme.parameters())),
            Family::Kem(scheme) => Ok(self.of_multihfe(scheme.parameters())),
            Family::Uov(parameters) => Ok(self.of_uov(parameters)),
            Family::Mayo(parameters) => Ok(self.of_mayo(parameters)),
            Family::Snova(parameters) => Ok(self.of_snova(parameters)),
            _ => unreachable!("every family has an arm, and the tests estimate every named set"),
        }
    }

    /// The same for a [definition](Set::define). An HFEv- set may be larger here than `define` allows.
    ///
    /// ```
    /// let estimate = estimate::Model::default().of_definition("hfev degree=513 n=174 delta=12 vinegar=12")?;
    /// assert_eq!(estimate.bits().map(f64::round), Some(72.0));
    /// # Ok::<(), estimate::Error>(())
    /// ```
    pub fn of_definition(self, definition: &str) -> Result<Estimate, Error> {
        match definition.parse::<Design>() {
            Err(DefinitionError::Family(_)) => {
                self.of_family(Set::define("any", definition)?.family())
            }
            design => Hfev::from(design?).estimate_under(self),
        }
    }

    /// The caller's ω, or else `own`, which is the value that the formula's source uses.
    pub(crate) fn omega_or(self, own: f64) -> f64 {
        self.omega.unwrap_or(own)
    }

    /// Picks the description of a formula. `own` names its source's ω, and `chosen` is for when the caller
    /// has replaced that.
    pub(crate) fn place(self, [own, chosen]: [&'static str; 2]) -> &'static str {
        if self.omega.is_none() { own } else { chosen }
    }
}

impl Estimate {
    /// The attacks on a set in the use that it was designed for, under each source's own assumptions.
    ///
    /// For a set that is made for rings, they include the forgeries of a sum ring of its intended size.
    pub fn of_set(set: &Set) -> Result<Self, Error> {
        Model::default().of_set(set)
    }
}
