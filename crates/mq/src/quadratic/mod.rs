//! Public quadratic maps.

mod builder;
mod encoding;
mod evaluate;

use alloc::{vec, vec::Vec};

pub use builder::QuadraticMapBuilder;
pub use encoding::DecodeError;

use crate::Bits;

/// Zeros after a table, so that any entry can start a run of vector loads.
const SLACK_BYTES: usize = 8 * Bits::WORDS + 64;

/// The size of a quadratic map.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shape {
    variables: usize,
    equations: usize,
}

impl Shape {
    /// The fewest variables for which the encoding is defined.
    pub const MIN_VARIABLES: usize = 9;

    /// `None` unless there are [`Self::MIN_VARIABLES`] to [`Bits::CAPACITY`] variables, and 1 to
    /// [`Bits::CAPACITY`] equations.
    pub const fn new(variables: usize, equations: usize) -> Option<Self> {
        let fits = variables <= Bits::CAPACITY && equations <= Bits::CAPACITY;
        if fits && variables >= Self::MIN_VARIABLES && equations > 0 {
            Some(Self { variables, equations })
        } else {
            None
        }
    }

    /// The number of input bits.
    #[inline]
    pub const fn variables(self) -> usize {
        self.variables
    }

    /// The number of output bits.
    #[inline]
    pub const fn equations(self) -> usize {
        self.equations
    }

    /// The number of monomials: the constant, and xᵢxⱼ for i ≤ j, where xᵢxᵢ is xᵢ.
    pub const fn monomials(self) -> usize {
        1 + self.variables * (self.variables + 1) / 2
    }

    /// The length of the encoding in bytes.
    pub const fn encoded_len(self) -> usize {
        (self.monomials() * self.equations).div_ceil(8)
    }

    /// The whole bytes of a coefficient, which are stored by monomial.
    #[inline]
    const fn entry_bytes(self) -> usize {
        self.equations / 8
    }

    /// The equations left over, which are stored by column.
    #[inline]
    const fn leftovers(self) -> usize {
        self.equations % 8
    }

    /// The words in one column of one leftover equation.
    #[inline]
    const fn column_words(self) -> usize {
        self.variables.div_ceil(64)
    }

    /// Where the words of column `j` of leftover equation `k` start.
    #[inline]
    const fn column_start(self, j: usize, k: usize) -> usize {
        (j * self.leftovers() + k) * self.column_words()
    }

    /// Where the entry of (i, 0) would be, in bytes, if row `i` began there and not at (i, i).
    #[inline]
    const fn row_origin(self, i: usize) -> usize {
        (1 + i * self.variables - i * (i + 1) / 2) * self.entry_bytes()
    }
}

/// A public map from GF(2)^N to GF(2)^m of degree two.
///
/// It is kept almost as it is encoded, so decoding costs little more than a copy. Evaluation takes
/// a time that depends on the input.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct QuadraticMap {
    shape: Shape,
    /// One entry per monomial: the constant, then (i, j) for j ≥ i, row by row.
    entries: Vec<u8>,
    leftovers: Leftovers,
}

/// The last m mod 8 equations.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Leftovers {
    constants: u8,
    /// For each column j and equation, a bit vector of the coefficients of (i, j) for i ≤ j.
    columns: Vec<u64>,
}

impl Leftovers {
    fn zero(shape: Shape) -> Self {
        Self {
            constants: 0,
            columns: vec![0; shape.column_start(shape.variables, 0) + SLACK_BYTES / 8],
        }
    }
}

impl QuadraticMap {
    /// The numbers of variables and equations.
    pub fn shape(&self) -> Shape {
        self.shape
    }
}
