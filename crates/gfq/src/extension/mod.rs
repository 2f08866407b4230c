#![doc = include_str!("extension.md")]

mod conjugates;
mod frobenius;
mod moduli;
mod operations;
mod product;
mod quotient_ring;
mod reduction;
mod roots;
mod row;
mod square_roots;
mod workspace;

use alloc::{sync::Arc, vec::Vec};

use frobenius::Automorphism;
pub use moduli::{MAX_DEGREE, modulus};
use product::Modulus;
use row::Layout;
pub use row::{Row, Scalar, Storage, Term};
pub use square_roots::SquareRoots;
pub use workspace::{Slot, WorkRow, Workspace};

use crate::{Backend, Engine, Field};

/// The number of elements that [`Extension::multiply`] can multiply at once, in a row of this length.
pub const LANES: usize = 8;

/// The field GF(q^ℓ), and the back end that computes in it. Clones share their tables.
#[derive(Clone)]
pub struct Extension {
    engine: Engine,
    modulus: Modulus,
    maps: Arc<[Automorphism]>,
}

impl Extension {
    /// The extension of this degree, if it has a [`modulus`].
    pub fn new(engine: Engine, degree: usize) -> Option<Self> {
        let modulus = Modulus { degree, tail: modulus(engine.field(), degree)? };
        let bare = Self { engine, modulus, maps: Arc::new([]) };
        Some(Self { maps: bare.automorphisms().into(), ..bare })
    }

    /// The same field on another back end.
    #[must_use]
    pub fn with_backend(&self, backend: Backend) -> Self {
        Self { engine: Engine::new(self.base(), backend), ..self.clone() }
    }

    /// The base field GF(q).
    #[inline]
    pub fn base(&self) -> Field {
        self.engine.field()
    }

    /// The degree ℓ over the base field, which is the number of coefficients in an element.
    #[inline]
    pub fn degree(&self) -> usize {
        self.modulus.degree
    }

    fn order(&self) -> usize {
        self.base().order()
    }

    /// A row of `len` zeros.
    #[inline]
    pub fn zero(&self, len: usize) -> Row {
        Row::zero(Layout::new(self.degree(), len))
    }

    /// A row of `len` copies of an element of the base field.
    pub fn constant(&self, len: usize, value: u8) -> Row {
        self.on_heap(|work| work.constant(len, value))
    }

    /// A row of `len` with a one at `index`.
    pub fn unit(&self, len: usize, index: usize) -> Row {
        self.on_heap(|work| work.unit(len, index))
    }

    /// A row that holds only the element t.
    pub fn generator(&self) -> Row {
        if self.degree() == 1 {
            return self.constant(1, self.modulus.tail[0]);
        }
        let mut row = self.zero(1);
        row.coefficients_mut(0).skip(1).take(1).for_each(|coefficient| *coefficient = 1);
        row
    }

    /// The row of the elements whose coefficients lie one after the other in `bytes`.
    pub fn row(&self, bytes: &[u8]) -> Row {
        self.on_heap(|work| work.row(bytes))
    }

    /// Adds an element of the base field to one of a row's elements.
    #[inline]
    pub fn add_constant(&self, row: &mut Row, index: usize, value: u8) {
        self.add_constant_to(row, index, value);
    }

    /// Adds terms whose rows are as long as `sum`.
    #[inline]
    pub fn add<'a>(&self, sum: &mut Row, terms: impl IntoIterator<Item = Term<'a>>) {
        self.add_to(sum, terms);
    }

    /// The sum of some terms.
    #[inline]
    pub fn sum<const COUNT: usize>(&self, terms: [Term<'_>; COUNT]) -> Row {
        self.on_heap(|work| work.sum(terms))
    }

    /// Σ `factors[j]`·`rows[j]`.
    pub fn combine(&self, factors: &Row, rows: &[Row]) -> Row {
        self.on_heap(|work| work.combine(factors, rows))
    }

    /// The products of matching elements. Both rows must have one element, or both must have [`LANES`].
    pub fn multiply(&self, a: &Row, b: &Row) -> Row {
        self.on_heap(|work| work.multiply(a, b))
    }

    /// Each element to a public `exponent`. The row must have one element or [`LANES`].
    pub fn power(&self, base: &Row, exponent: usize) -> Row {
        self.on_heap(|work| work.power(&work.copy(base), exponent))
    }

    /// Each element to the power q^`count`.
    pub fn frobenius(&self, row: &Row, count: usize) -> Row {
        self.on_heap(|work| work.frobenius(row, count))
    }

    /// The inverse of a row's single element, and zero for zero. This is the Itoh-Tsujii algorithm.
    pub fn invert(&self, x: &Row) -> Row {
        self.with_workspace(4, 1, |work| work.invert(&work.copy(x)).into_owned())
    }

    /// The distinct roots of the polynomial X^d − Σ `x_to_the_d[j]`·Xʲ, in no fixed order.
    ///
    /// The degree d is the length of the row. The running time reveals the number of roots.
    ///
    /// `random` must fill its argument with secret uniform elements of the base field. The result is
    /// `None` only if that generator is stuck, so that the roots cannot be separated.
    pub fn roots(&self, x_to_the_d: Row, random: &mut dyn FnMut(&mut [u8])) -> Option<Vec<Row>> {
        // Two tables of powers, the conjugates, and a few sums.
        self.with_workspace(2 * x_to_the_d.len() + 16, x_to_the_d.len() + 1, |work| {
            let roots = work.roots(work.copy(&x_to_the_d), random)?;
            Some(roots.into_iter().map(Row::into_owned).collect())
        })
    }
}
