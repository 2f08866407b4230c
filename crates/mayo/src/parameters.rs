//! A parameter set as a value, which can be chosen at run time.

#[cfg(feature = "alloc")]
use oil::{Backend, kernels::Whip};
use oil::{Field, MAX_VECTORS, Shape};
use scheme::Level;

use crate::tables;

pub const MAX_EQUATIONS: usize = 160;

/// The round of NIST's selection whose version of MAYO a set follows.
///
/// With the same numbers, both rounds have the same keys. They differ in the verification equation, so a
/// signature of one round does not verify in the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Round {
    /// The exponents e(i, j) number the pairs i ≤ j, with i rising and j falling. There is no linear term
    /// Λ.
    Two = 2,
    /// The equation has the linear term Λ. If k is 5, 10, 11 or 12, the exponents come from the authors'
    /// tables. For other k there is no table, so the exponents are those of round 2.
    Three = 3,
}

/// A checked parameter set: the level, the numbers n, m, o and k, and the round.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Parameters {
    level: Level,
    shape: Shape,
    vectors: usize,
    round: Round,
}

/// The reason why some numbers do not make a parameter set.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", self.message())]
#[non_exhaustive]
pub enum ParameterError {
    /// The level is not 128, 192 or 256.
    Level,
    /// A number is too small or too large.
    Size,
    /// A key or a signature would end in half a byte.
    Odd,
    /// The signer would have fewer unknowns than equations: k·o is below m.
    TooFewUnknowns,
    /// Each of the k(k + 1)/2 pairs of vectors needs its own power of z, and at most m − 2 are allowed.
    TooManyPairs,
    /// MAYO's modulus is zᵐ plus terms of degree at most 3. For m = 128, no such polynomial is irreducible.
    Modulus,
}

impl ParameterError {
    /// The error's text. Unlike `Display`, this works at compile time.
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
    /// The round-3 set with m equations, n variables of which o are oil, and k vectors in a signature.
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
        // The fault check refuses a vinegar vector that is zero. With fewer than 8 vinegar variables, that
        // would too often happen by chance.
        if !matches!((m, o, k), (4..=MAX_EQUATIONS, 1..=32, 1..=MAX_VECTORS))
            || n < o + 8
            || n > 256
        {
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

    /// The *tail* of the modulus f: its coefficients of 1, z, z² and z³. The only other term of f is zᵐ.
    pub const fn modulus_tail(&self) -> [u8; 4] {
        let [low, high] = tables::tail(self.shape.equations()).to_le_bytes();
        [low & 15, low >> 4, high & 15, high >> 4]
    }

    /// The exponent e(i, j): the power of z that multiplies the term of vectors i and j. Panics unless both
    /// are below k.
    pub const fn exponent(&self, i: usize, j: usize) -> u8 {
        let (k, (low, high)) = (self.vectors, if i < j { (i, j) } else { (j, i) });
        assert!(high < k);
        let table = if matches!(self.round, Round::Three) { tables::exponents(k) } else { None };
        pair_exponent(k, table, low, high)
    }

    #[cfg(feature = "alloc")]
    pub(crate) fn whip(&self, backend: Backend) -> Whip {
        let (k, mut exponents) = (self.vectors, [[0; MAX_VECTORS]; MAX_VECTORS]);
        let table = tables::exponents(k).filter(|_| self.round == Round::Three);
        for (i, row) in exponents[..k].iter_mut().enumerate() {
            for (j, exponent) in row[..k].iter_mut().enumerate() {
                *exponent = pair_exponent(k, table, i.min(j), i.max(j));
            }
        }
        let (tail, len) = (tables::tail(self.shape.equations()), self.shape.entry_len());
        Whip { backend, tail, len, quotient_len: self.sum_len() - len, vectors: k, exponents }
    }

    /// The length in bytes of a whipped sum before it is reduced modulo f. Its remainder and its quotient take
    /// the same room together.
    pub(crate) const fn sum_len(&self) -> usize {
        self.shape.entry_len() + (self.vectors * (self.vectors + 1) / 2).div_ceil(2)
    }

    /// The length in bytes of a secret key, which is a seed. A salt and a randomizer have the same length.
    pub const fn seed_len(&self) -> usize {
        self.level.bits() / 8 + 8
    }

    /// The length of a message's digest in bytes.
    pub const fn digest_len(&self) -> usize {
        self.level.bits() / 4
    }

    /// The length of a public key in bytes.
    pub const fn public_key_len(&self) -> usize {
        self.shape.compact_len()
    }

    /// The length of a signature in bytes.
    pub const fn signature_len(&self) -> usize {
        self.vectors * self.shape.variables() / 2 + self.seed_len()
    }
}

/// The exponent of the pair `low` ≤ `high` of k vectors. Without a table, it is that of round 2.
const fn pair_exponent(k: usize, table: Option<&[u8]>, low: usize, high: usize) -> u8 {
    match table {
        Some(triangle) => triangle[high * (high + 1) / 2 + low],
        None => (low * (2 * k + 1 - low) / 2 + (k - 1 - high)) as u8,
    }
}
