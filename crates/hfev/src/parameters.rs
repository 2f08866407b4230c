//! Parameter sets, as data.

use gf2n::{Field, FieldError};
use mq::Shape;
use trapdoor::{FeistelPatarin, Level};

/// When the root finder asks for random bytes. The two rules are named after rounds of NIST's selection.
///
/// The rule decides which bytes are left for later steps, so it matters only for reproducing known
/// answers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Rule {
    /// As in PQClean: separating any two or more roots takes random bytes.
    Round2,
    /// As in BouncyCastle: if n is odd, separating exactly two roots takes none.
    Round3,
}

/// The checked numbers of a trapdoor, from [`Design::parameters`](crate::Design::parameters). The symbols are
/// those of section 2.1 of the paper.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Parameters {
    pub(crate) level: Level,
    pub(crate) degree: usize,
    pub(crate) field: Field,
    pub(crate) sparsity: usize,
    pub(crate) projection: usize,
    pub(crate) rule: Rule,
    pub(crate) mode: FeistelPatarin,
}

impl Parameters {
    /// The number p of variables that are fixed at zero.
    pub const fn projection(&self) -> usize {
        self.projection
    }

    /// The number of terms that [sparsity](crate::Design::sparse) has removed.
    pub const fn sparsity(&self) -> usize {
        self.sparsity
    }

    /// The rule by which a signer asks for random bytes.
    pub const fn rule(&self) -> Rule {
        self.rule
    }

    /// The bits of F, S and T written out in full, which is what the paper gives as a key's size.
    pub fn expanded_key_bits(&self) -> usize {
        let (n, v) = (self.field.degree(), self.vinegar());
        let linear = (self.degree - 1).ilog2() as usize + 1;
        let coefficients = self.exponents().count() - 1 + linear * v + v * (v + 1) / 2;
        coefficients * n + (n + v).pow(2) + n.pow(2)
    }

    /// The level, which selects the hash functions and the seed's length.
    pub const fn level(&self) -> Level {
        self.level
    }

    /// The degree D of the central map.
    pub const fn degree(&self) -> usize {
        self.degree
    }

    /// The field K = GF(2ⁿ) of the central map.
    pub const fn field(&self) -> &Field {
        &self.field
    }

    /// The number Δ of dropped equations.
    pub const fn delta(&self) -> usize {
        self.field.degree() - self.shape().equations()
    }

    /// The number v of vinegar variables.
    pub const fn vinegar(&self) -> usize {
        self.shape().variables() + self.projection - self.field.degree()
    }

    /// The size of the public map: n + v − p variables and n − Δ equations.
    pub const fn shape(&self) -> Shape {
        self.mode.shape()
    }

    /// The signature mode, which has the number of iterations.
    pub const fn mode(&self) -> &FeistelPatarin {
        &self.mode
    }

    /// The degree that the design gave. Sparsity raised it from 2ⁱ + 1 to 2ⁱ + 2.
    pub(crate) const fn degree_before_sparsity(&self) -> usize {
        self.degree - (self.sparsity > 0 && self.degree % 4 == 2) as usize
    }

    /// The number of powers X, X², X⁴, … up to degree D.
    pub(crate) const fn powers(&self) -> usize {
        self.degree.ilog2() as usize + 1
    }

    /// The exponents of X in the central map, ascending. They are the numbers up to D that have at most
    /// two bits set, without those that sparsity removes.
    pub fn exponents(&self) -> impl Iterator<Item = usize> + use<> {
        let highest_odd = (1 << ((self.degree - 1).ilog2() as usize - self.sparsity)) + 1;
        // If sparsity removes every X^(2ⁱ + 1), `highest_odd` is 2, which still keeps X itself.
        (0..=self.degree).filter(move |&e| e.count_ones() <= 2 && (e % 2 == 0 || e <= highest_odd))
    }
}

/// Why numbers make no parameter set.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", self.message())]
#[non_exhaustive]
pub enum ParameterError {
    /// n and the modulus do not define a supported field.
    Field(FieldError),
    /// The level is unknown.
    Level,
    /// The central map's degree is unusable.
    Degree,
    /// There are too many vinegar variables.
    Vinegar,
    /// There are no equations, or more than a digest has bits.
    Equations,
    /// There are too few variables.
    Variables,
    /// The number of iterations is out of range.
    Rounds,
    /// Sparsity removes more terms than there are.
    Sparsity,
    /// The projection removes too many variables.
    Projection,
    /// FGeMSS has no member of this degree.
    Fgemss,
    /// The set cannot be salted.
    Salted,
    /// The set cannot have the dual mode.
    DualMode,
}

impl ParameterError {
    /// The cause in words, for use in `const` code.
    pub const fn message(self) -> &'static str {
        match self {
            Self::Field(error) => error.message(),
            Self::Level => "the level must be 128, 192 or 256",
            Self::Degree => "the degree D must be 2^i or 2^i + 2^j, from 3 to 8193, and below 2^n",
            Self::Vinegar => "there can be at most 64 vinegar variables",
            Self::Equations => {
                "the number of equations, n minus delta, must be from 1 to twice the level"
            }
            Self::Variables => "the number of variables, n plus v, must be at least 9",
            Self::Rounds => "the number of iterations must be from 1 to 16",
            Self::Sparsity => {
                "sparsity can remove only the terms X^(2^i + 1) from X^3 to below X^D, and D must stay below 2^n"
            }
            Self::Projection => {
                "the projection can be at most 16 and at most delta plus v, and must leave 9 variables"
            }
            Self::Fgemss => "FGeMSS(n) needs n from 236 to 537",
            Self::Salted => "a salted set needs one iteration, and cannot have the dual mode",
            Self::DualMode => {
                "the dual mode needs level 128, one iteration, 256 equations, and alpha from 1 to 8"
            }
        }
    }
}
