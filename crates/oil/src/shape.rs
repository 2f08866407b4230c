//! The dimensions of a map.

use simd::Backend;

use crate::{Field, PUBLIC_SEED_LEN, layout::Layout};

/// The field of a map, and its numbers of variables and equations.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shape {
    field: Field,
    vinegar: usize,
    oil: usize,
    equations: usize,
}

impl Shape {
    /// The shape with these numbers of vinegar variables, oil variables and equations.
    ///
    /// Panics if a number is zero or above 1,024. Over GF(16), also panics if `equations` is odd, because
    /// an entry must fill whole bytes.
    pub const fn new(field: Field, vinegar: usize, oil: usize, equations: usize) -> Self {
        assert!(matches!((vinegar, oil, equations), (1..=1024, 1..=1024, 1..=1024)));
        assert!(equations.is_multiple_of(field.per_byte()));
        Self { field, vinegar, oil, equations }
    }

    /// The field.
    pub const fn field(&self) -> Field {
        self.field
    }

    /// The number v of vinegar variables, which come first.
    pub const fn vinegar(&self) -> usize {
        self.vinegar
    }

    /// The number o of oil variables.
    pub const fn oil(&self) -> usize {
        self.oil
    }

    /// The number n = v + o of variables.
    pub const fn variables(&self) -> usize {
        self.vinegar + self.oil
    }

    /// The number m of equations.
    pub const fn equations(&self) -> usize {
        self.equations
    }

    /// The length in bytes of an *entry*: the m coefficients that the equations have for one product of two
    /// variables, packed.
    pub const fn entry_len(&self) -> usize {
        self.field.packed_len(self.equations)
    }

    /// The length in bytes of a full key, which is P1, P2 and P3.
    pub const fn full_len(&self) -> usize {
        self.head_len() + self.p3().len()
    }

    pub(crate) const fn key_len(&self, compact: bool) -> usize {
        if compact { self.compact_len() } else { self.full_len() }
    }

    /// Where the oil entries start in the row xᵀ·P. Over GF(16), products take variables in pairs, so a zero
    /// entry follows an odd number of vinegar entries.
    #[doc(hidden)]
    pub const fn oil_column(&self) -> usize {
        self.field.packed_len(self.vinegar) * self.field.per_byte()
    }

    /// The number of entries in the row xᵀ·P.
    pub(crate) const fn columns(&self) -> usize {
        self.oil_column() + self.oil
    }

    /// Whether a verifier of one signature with this many vectors is faster with XORs than with byte shuffles. One
    /// vector over GF(16) needs a single XOR for each register of the key, which beats shuffles of 128 bits.
    #[doc(hidden)]
    pub fn favours_vartime(&self, backend: Backend, vectors: usize) -> bool {
        let is_one_xor = self.field == Field::Gf16 && vectors == 1;
        !backend.has_shuffles() || is_one_xor && backend.lanes() == 2
    }

    /// The length in bytes of P1 and P2.
    pub(crate) const fn head_len(&self) -> usize {
        self.p1().len() + self.p2().len()
    }

    /// The length in bytes of a compact key, which is the public seed and P3.
    pub const fn compact_len(&self) -> usize {
        PUBLIC_SEED_LEN + self.p3().len()
    }

    /// The layout of P1, the coefficients of vinegar times vinegar.
    #[doc(hidden)]
    pub const fn p1(&self) -> Layout {
        Layout::triangle(self.vinegar, self.entry_len())
    }

    /// The layout of P2, the coefficients of vinegar times oil. S has the same layout.
    #[doc(hidden)]
    pub const fn p2(&self) -> Layout {
        Layout::rectangle(self.vinegar, self.oil, self.entry_len())
    }

    /// The layout of P3, the coefficients of oil times oil.
    #[doc(hidden)]
    pub const fn p3(&self) -> Layout {
        Layout::triangle(self.oil, self.entry_len())
    }
}
