//! The sums of products that [`Rows::sum`](super::Rows::sum) evaluates.

use super::{Slot, ZEROS};

/// One product of a [`Sum`]: (a + y)(b + x) in each column, for scalars a, b and rows x, y.
#[derive(Clone, Copy, Debug)]
pub struct Product {
    /// The scalars b and a, in that order, so that each lines up with the row that it is added to.
    pub(super) scalars: [Slot; 2],
    /// The rows x and y.
    pub(super) rows: [Slot; 2],
}

impl Product {
    /// The element in `scalar` times each column of `row`.
    #[inline]
    pub fn scaled(scalar: Slot, row: Slot) -> Self {
        Self::pair([scalar, ZEROS], [row, ZEROS])
    }

    /// The products of matching columns.
    #[inline]
    pub fn columnwise(x: Slot, y: Slot) -> Self {
        Self::pair([ZEROS; 2], [x, y])
    }

    /// The product of two elements, which is the same in every column.
    #[inline]
    pub fn of_scalars(a: Slot, b: Slot) -> Self {
        Self::pair([a, b], [ZEROS; 2])
    }

    /// The two terms a·x + b·y in one product, which also contains the excess a·b + x·y.
    ///
    /// [`Sum::paired`] removes the excess.
    #[inline]
    pub fn pair([a, b]: [Slot; 2], [x, y]: [Slot; 2]) -> Self {
        Self { scalars: [b, a], rows: [x, y] }
    }
}

/// A sum of [`Product`]s, which is reduced once.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Sum<'a> {
    pub(super) products: &'a [Product],
    /// The product a·b of the scalars of each of these is added to every column.
    pub(super) scalar_products: &'a [Product],
    pub(super) addend: Slot,
    pub(super) spread: Option<Slot>,
}

impl<'a> Sum<'a> {
    /// The sum of `products`.
    #[inline]
    pub fn of(products: &'a [Product]) -> Self {
        Self { products, scalar_products: &[], addend: ZEROS, spread: None }
    }

    /// The sum of `products`, with the excess of its [pairs](Product::pair) removed.
    ///
    /// The row `excess` must hold Σ x·y over the pairs.
    #[inline]
    pub fn paired(products: &'a [Product], excess: Slot) -> Self {
        Self { scalar_products: products, ..Self::with_addend(products, excess) }
    }

    /// [`Self::with_addend`] for products that are all [of scalars](Product::of_scalars). It is faster,
    /// because it does not repeat them in each column.
    #[inline]
    pub fn dot(products: &'a [Product], addend: Slot) -> Self {
        Self { scalar_products: products, ..Self::with_addend(&[], addend) }
    }

    /// The sum of `products` and of the columns from `addend` on.
    #[inline]
    pub fn with_addend(products: &'a [Product], addend: Slot) -> Self {
        Self { addend, ..Self::of(products) }
    }

    /// Also adds the element i columns after `source` to column 2i.
    #[inline]
    pub fn with_spread(self, source: Slot) -> Self {
        Self { spread: Some(source), ..self }
    }
}
