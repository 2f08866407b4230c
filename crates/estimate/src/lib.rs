//! Estimates what the known attacks cost on the multivariate schemes of [`mqsig`].
//!
//! A multivariate public key is a system of quadratic equations, and a signature is a solution of it. An
//! attacker can try to solve the system directly, or to recover the secret structure that lets the signer
//! solve it. The cost of each depends on the *set*, which is one choice of a scheme's numbers, such as how
//! many equations and variables it has.
//!
//! An [`Estimate`] lists the attacks on one set, each with its cost and its source. **It is an upper bound on
//! the set's strength, and never a promise**: it counts only the attacks that are known and modelled here.
//!
//! ```
//! use estimate::{Basis, Estimate};
//!
//! let estimate = Estimate::of_set(mqsig::Set::find("gemss128")?)?;
//! assert_eq!(estimate.bits().map(f64::round), Some(72.0));
//! assert_eq!(estimate.cheapest().basis, Basis::Fitted);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A cost is a base-2 logarithm, so 72 means 2^72 operations. Each keeps the unit of its source, which may be
//! bit operations, field operations or logic gates. Its [`Basis`] says how far it can be trusted.
//!
//! | To | Use |
//! |---|---|
//! | Estimate a set that mqsig has | [`Estimate::of_set`] |
//! | Estimate numbers of your own | [`Model::of_definition`], or [`Hfev`] |
//! | Change the assumed cost of linear algebra | [`Model::with_omega`] |
//! | Choose GeMSS's numbers as its authors did in 2019 | [`Derivation`] |
//!
//! # Names
//!
//! - **HFE**, hidden field equations, hides one polynomial over a large field in the public key. **HFEv-** is
//!   HFE with extra *vinegar* variables, and with some equations left out.
//! - **GeMSS**, A Great Multivariate Short Signature, is a signature scheme built on HFEv-. It is broken.
//! - **UOV**, unbalanced oil and vinegar, hides a subspace on which every public polynomial is zero. **MAYO** and
//!   **SNOVA** are variants with shorter keys. All are candidates at **NIST**, the US National Institute of Standards
//!   and Technology.
//! - **The GeMSS paper** is *GeMSS: A Great Multivariate Short Signature*, and **the ring paper** is *Using
//!   GeMSS128 in a ring signature scheme*.
//!
//! In the repository, `docs/glossary.md` defines the other terms, and `docs/references.md` lists the papers.
//!
#![doc = include_str!("models.md")]
#![forbid(unsafe_code)]

mod attack;
mod derivation;
mod generic;
mod hfev;
mod layered;
mod mayo;
mod model;
mod multihfe;
mod report;
mod ring;
pub mod series;
mod signing;
mod snova;
mod uov;

pub use attack::{Attack, Basis, Break, Computer};
pub use derivation::{Derivation, approximate_modifiers, required_regularity};
pub use generic::grover_qubits;
pub use hfev::Hfev;
pub use model::Model;
pub use report::Estimate;

/// Why no estimate could be made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A number is outside the range that can be estimated.
    #[error("{name} must be from {least} to {most}, not {found}")]
    Range {
        /// What it counts.
        name: &'static str,
        /// The least value allowed.
        least: usize,
        /// The greatest value allowed.
        most: usize,
        /// The value that was given.
        found: usize,
    },
    /// The degree D of an HFEv- set is not 2ⁱ or 2ⁱ + 2ʲ, so its public map would not be quadratic.
    #[error("the degree D must be 2^i or 2^i + 2^j")]
    Degree,
    /// The exponent of linear algebra, ω, is not from 2 to 3.
    #[error("omega must be from 2 to 3")]
    Omega,
    /// A Rainbow or TTS set has only one layer, which makes it UOV.
    #[error("one layer makes UOV, whose attacks are not modelled as Rainbow's; use the family uov")]
    SingleLayer,
    /// The scheme has no ring signatures.
    #[error("only HFEv- outside the dual mode, Rainbow and TTS can form a ring")]
    Ring,
    /// A construction of ring signatures was chosen, but no number of members was given.
    #[error("a construction needs a number of members")]
    NoMembers,
    /// The text or the numbers make no set.
    #[error(transparent)]
    Definition(#[from] mqsig::DefinitionError),
}

impl From<mqsig::hfev::ParameterError> for Error {
    fn from(error: mqsig::hfev::ParameterError) -> Self {
        Self::Definition(error.into())
    }
}

fn check_range(name: &'static str, found: usize, [least, most]: [usize; 2]) -> Result<(), Error> {
    (least..=most).contains(&found).then_some(()).ok_or(Error::Range { name, least, most, found })
}

/// Runs the example in the README as a test.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
