//! The numbers of a set.

use crate::{PUBLIC_SEED_LEN, SALT_LEN};

/// The most rows of a block. The authors define S only up to this size.
pub const MAX_BLOCK: usize = 5;
/// The most public matrices.
pub const MAX_MATRICES: usize = 8;
/// The most elements in a vector.
pub const MAX_HEIGHT: usize = 256;
/// The most equations, which is the limit of `oil`'s solver.
pub const MAX_EQUATIONS: usize = 192;

/// The checked numbers of a SNOVA set.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Parameters {
    n: usize,
    matrices: usize,
    oil: usize,
    block: usize,
    vectors: usize,
}

/// Why some numbers make no set.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct ParameterError(&'static str);

impl ParameterError {
    /// The cause, in words.
    pub const fn message(self) -> &'static str {
        self.0
    }
}

impl Parameters {
    /// The set with m matrices of n × n blocks, of which `oil` block rows are oil. A block has `block` rows, and a
    /// signature has this many `vectors`.
    pub const fn new(
        n: usize,
        m: usize,
        oil: usize,
        block: usize,
        vectors: usize,
    ) -> Result<Self, ParameterError> {
        let cause = if !matches!(block, 2..=MAX_BLOCK) {
            "block must be from 2 to 5"
        } else if vectors < block || vectors > 8 {
            "vectors must be from block to 8"
        } else if !matches!(m, 1..=MAX_MATRICES) {
            "m must be from 1 to 8"
        } else if n > MAX_HEIGHT / block {
            "n times block must be at most 256"
        } else if oil == 0 || oil > n / 2 {
            "oil must be from 1 to half of n"
        } else if (n - oil) * block < 8 {
            // The fault check refuses a vinegar vector of zeros, so that must not occur by chance.
            "(n - oil) times block must be at least 8"
        } else if oil * block * vectors > MAX_EQUATIONS {
            "oil times block times vectors must be at most 192"
        } else if block % 2 == 1 && (m % 2 == 1 || (n - oil) % 2 == 1 || oil * vectors % 2 == 1) {
            "if block is odd, then m, n - oil and oil times vectors must be even, so that keys and signatures fill \
             whole bytes"
        } else {
            return Ok(Self { n, matrices: m, oil, block, vectors });
        };
        Err(ParameterError(cause))
    }

    /// The number n of block rows in a public matrix.
    pub const fn n(&self) -> usize {
        self.n
    }

    /// The number m of public matrices.
    pub const fn matrices(&self) -> usize {
        self.matrices
    }

    /// The number o of block rows that are oil.
    pub const fn oil(&self) -> usize {
        self.oil
    }

    /// The number n − o of block rows that are vinegar.
    pub const fn vinegar(&self) -> usize {
        self.n - self.oil
    }

    /// The number l of rows in a block.
    pub const fn block(&self) -> usize {
        self.block
    }

    /// The number r of vectors in a signature.
    pub const fn vectors(&self) -> usize {
        self.vectors
    }

    /// The number n·l of elements in a vector.
    pub const fn height(&self) -> usize {
        self.n * self.block
    }

    /// The number m·l² of matrices Sᵃ·Pⱼ·Sᵇ.
    pub const fn forms(&self) -> usize {
        self.matrices * self.block * self.block
    }

    /// The number o·l·r of equations that a signature solves.
    pub const fn equations(&self) -> usize {
        self.oil_height() * self.vectors
    }

    /// The length of a public key in bytes.
    pub const fn public_key_len(&self) -> usize {
        PUBLIC_SEED_LEN + self.matrices * self.oil_height().pow(2) / 2
    }

    /// The length of a signature in bytes.
    pub const fn signature_len(&self) -> usize {
        self.height() * self.vectors / 2 + SALT_LEN
    }

    pub(crate) const fn oil_height(&self) -> usize {
        self.oil * self.block
    }

    pub(crate) const fn vinegar_height(&self) -> usize {
        self.vinegar() * self.block
    }

    /// The number of terms in each of the o sums.
    pub(crate) const fn terms_in_sum(&self) -> usize {
        self.vectors * (self.block + 2)
    }

    /// Where the given block row of a matrix starts, in elements. `is_oil` chooses between its vinegar columns and its
    /// oil columns. The oil columns of an oil row are in the public key, and all others in the public stream.
    pub(crate) const fn start_of(&self, matrix: usize, row: usize, is_oil: bool) -> usize {
        let (m, v, o) = (self.matrices, self.vinegar(), self.oil);
        let blocks = match (row.checked_sub(v), is_oil) {
            (None, false) => (matrix * v + row) * v,
            (None, true) => m * v * v + (matrix * v + row) * o,
            (Some(row), false) => m * v * (v + o) + (matrix * o + row) * v,
            (Some(row), true) => (matrix * o + row) * o,
        };
        blocks * self.block * self.block
    }
}
