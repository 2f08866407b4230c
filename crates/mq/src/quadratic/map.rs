//! A decoded map.

use simd::Backend;

use super::{Grouping, Shape, Table};
use crate::Bits;

/// A public quadratic map over GF(2), with N variables and m equations.
///
/// The time that an evaluation takes depends on the input.
///
#[doc = include_str!("quadratic.md")]
pub struct QuadraticMap {
    pub(super) shape: Shape,
    pub(super) constant: Bits,
    pub(super) table: Table,
}

impl QuadraticMap {
    /// The numbers of variables and equations.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// The value at zero. Bit k of it, as of every coefficient, belongs to equation k.
    pub fn constant(&self) -> Bits {
        self.constant
    }

    /// The coefficient of xᵢxⱼ, or of xᵢ if the two are the same. Panics unless i ≤ j < N.
    pub fn coefficient(&self, i: usize, j: usize) -> Bits {
        let shape = self.shape;
        assert!(i <= j && j < shape.variables(), "no such monomial");
        let tail = self.table.row(j, shape.tail_bytes());
        let bit =
            |k: usize| u64::from(tail[8 * k * shape.column_words() + i / 8] >> (i % 8) & 1) << k;
        let whole_bits = 8 * shape.entry_bytes();
        Bits::read(self.table.row(i, shape.bytes_from(j)), 0, whole_bits)
            .append(whole_bits, &Bits::from_words(&[(0..shape.leftovers()).map(bit).sum()]))
    }

    /// The same map with extra tables, which make evaluation faster because it reads less memory.
    ///
    /// The result takes at most three times [`Shape::encoded_len`], unless the plain map is larger than
    /// that.
    #[must_use]
    pub fn prepare(&self) -> Self {
        self.prepare_for(Backend::detect())
    }

    /// [`Self::prepare`], with the tables that suit `backend` on this CPU. Any back end can use the result.
    #[must_use]
    pub fn prepare_for(&self, backend: Backend) -> Self {
        let grouping = Grouping::prepared(self.shape, backend.fast_cache_bytes());
        Self { table: self.table.regroup(grouping), ..*self }
    }
}

/// For a map that is not to be published.
impl zeroize::Zeroize for QuadraticMap {
    fn zeroize(&mut self) {
        self.constant.zeroize();
        self.table.zeroize();
    }
}
