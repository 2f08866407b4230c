//! A parameter set as data.

use oil::{Field, Shape};
use trapdoor::Level;

use crate::tables;

/// The most vectors in a signature.
pub(crate) const MAX_VECTORS: usize = 16;

/// A round of NIST's selection. The rounds share their keys, and differ in how they whip.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Round {
    /// Exponents in counting order, and no linear term.
    Two,
    /// A linear term, and the authors' exponents if k is 5, 10, 11 or 12. Other k keep those of round 2.
    Three,
}

/// The numbers of a set.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Parameters {
    level: Level,
    shape: Shape,
    vectors: usize,
    round: Round,
}

/// Why numbers make no set.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", self.message())]
#[non_exhaustive]
pub enum ParameterError {
    /// The level selects no lengths.
    Level,
    /// A number is too small or too large.
    Size,
    /// A key or a signature would end in half a byte.
    Odd,
    /// There are fewer unknowns than equations.
    TooFewUnknowns,
    /// The pairs of vectors need more powers of z than there are.
    TooManyPairs,
    /// No modulus has the form that MAYO uses.
    Modulus,
}

impl ParameterError {
    /// The cause in words, for use in constants.
    pub const fn message(self) -> &'static str {
        match self {
            Self::Level => "the level must be 128, 192 or 256",
            Self::Size => {
                "m must be from 4 to 160, o from 1 to 32, k from 1 to 16, and n from o + 8 to 256"
            }
            Self::Odd => "m and k times n must be even",
            Self::TooFewUnknowns => "k times o must be at least m",
            Self::TooManyPairs => "k(k + 1)/2 must be at most m - 2",
            Self::Modulus => {
                "no irreducible polynomial of degree 128 has only four low terms; take another m"
            }
        }
    }
}

impl Parameters {
    /// m equations in n variables, o of them oil, with k vectors in a signature, as in round 3.
    ///
    /// The level selects the lengths of the seed, the salt and the digest.
    pub const fn new(
        level: usize,
        n: usize,
        m: usize,
        o: usize,
        k: usize,
    ) -> Result<Self, ParameterError> {
        let Some(level) = Level::from_bits(level) else { return Err(ParameterError::Level) };
        // With fewer vinegar variables, the fault check would often meet an honest zero vector.
        if !matches!((m, o, k), (4..=160, 1..=32, 1..=MAX_VECTORS)) || n < o + 8 || n > 256 {
            Err(ParameterError::Size)
        } else if m % 2 == 1 || k * n % 2 == 1 {
            Err(ParameterError::Odd)
        } else if k * o < m {
            Err(ParameterError::TooFewUnknowns)
        } else if k * (k + 1) / 2 + 2 > m {
            Err(ParameterError::TooManyPairs)
        } else if tables::tail(m) == 0 {
            Err(ParameterError::Modulus)
        } else {
            Ok(Self {
                level,
                shape: Shape::new(Field::Gf16, n - o, o, m),
                vectors: k,
                round: Round::Three,
            })
        }
    }

    /// The same numbers with this round's rules.
    #[must_use]
    pub const fn with_round(self, round: Round) -> Self {
        Self { round, ..self }
    }

    /// The round whose rules it follows.
    pub const fn round(&self) -> Round {
        self.round
    }

    /// The level that it was designed for.
    pub const fn level(&self) -> Level {
        self.level
    }

    /// The dimensions of the public map, before whipping.
    pub const fn shape(&self) -> Shape {
        self.shape
    }

    /// The number k of vectors in a signature.
    pub const fn vectors(&self) -> usize {
        self.vectors
    }

    /// The coefficients of 1, z, z² and z³ in the modulus f. Its only other term is zᵐ.
    pub const fn modulus_tail(&self) -> [u8; 4] {
        let [low, high] = tables::tail(self.shape.equations()).to_le_bytes();
        [low & 15, low >> 4, high & 15, high >> 4]
    }

    /// The exponent e(i, j) of a pair of vectors. Panics unless both are below k.
    pub const fn exponent(&self, i: usize, j: usize) -> u8 {
        let (k, (low, high)) = (self.vectors, if i < j { (i, j) } else { (j, i) });
        assert!(high < k);
        match (self.round, tables::exponents(k)) {
            (Round::Three, Some(triangle)) => triangle[high * (high + 1) / 2 + low],
            _ => (low * (2 * k + 1 - low) / 2 + (k - 1 - high)) as u8,
        }
    }

    /// The bytes of a secret key, which is a seed. A salt and a randomizer have as many.
    pub const fn seed_len(&self) -> usize {
        self.level.bits() / 8 + 8
    }

    /// The bytes of a message's digest.
    pub const fn digest_len(&self) -> usize {
        self.level.bits() / 4
    }

    /// The bytes of a public key.
    pub const fn public_key_len(&self) -> usize {
        self.shape.compact_len()
    }

    /// The bytes of a signature.
    pub const fn signature_len(&self) -> usize {
        self.vectors * self.shape.variables() / 2 + self.seed_len()
    }
}
