//! The dimensions of a map.

use crate::{Field, PUBLIC_SEED_LEN, kernels::Layout};

/// The field of a map, and its numbers of variables and equations.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shape {
    field: Field,
    vinegar: usize,
    oil: usize,
    equations: usize,
}

impl Shape {
    /// Panics if a number is zero or above 1,024, or if the equations do not fill whole bytes.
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

    /// The bytes of an entry, which is m packed elements.
    pub const fn entry_len(&self) -> usize {
        self.field.packed_len(self.equations)
    }

    /// The bytes of a full key: P1, P2 and P3.
    pub const fn full_len(&self) -> usize {
        self.p1().len() + self.p2().len() + self.p3().len()
    }

    /// The bytes of a compact key: the public seed and P3.
    pub const fn compact_len(&self) -> usize {
        PUBLIC_SEED_LEN + self.p3().len()
    }

    #[doc(hidden)]
    pub const fn p1(&self) -> Layout {
        Layout::triangle(self.vinegar, self.entry_len())
    }

    #[doc(hidden)]
    pub const fn p2(&self) -> Layout {
        Layout::rectangle(self.vinegar, self.oil, self.entry_len())
    }

    #[doc(hidden)]
    pub const fn p3(&self) -> Layout {
        Layout::triangle(self.oil, self.entry_len())
    }
}
