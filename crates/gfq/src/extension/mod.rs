#![doc = include_str!("extension.md")]

mod conjugates;
mod frobenius;
mod moduli;
mod product;
mod residues;
mod roots;
mod row;
mod square_roots;
mod typed;

use alloc::sync::Arc;

use arrayvec::ArrayVec;
use frobenius::Automorphism;
pub use moduli::{MAX_DEGREE, modulus};
use product::{AddProducts, Lanes, Modulus};
pub use row::{Row, Scalar, Term};
pub use square_roots::SquareRoots;
pub use typed::ExtensionField;

use crate::{Backend, Engine, Field};

/// The length of the rows whose elements [`Extension::multiply`] multiplies side by side.
pub const LANES: usize = 8;

/// GF(q^ℓ) on a back end. Clones share their tables.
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

    /// GF(q).
    #[inline]
    pub fn base(&self) -> Field {
        self.engine.field()
    }

    /// ℓ.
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
        Row::zero(self.degree(), len)
    }

    /// A row of `len` copies of an element of the base field.
    pub fn constant(&self, len: usize, value: u8) -> Row {
        let mut row = self.zero(len);
        (0..len).for_each(|index| self.add_constant(&mut row, index, value));
        row
    }

    /// A row of `len` with a one at `index`.
    pub fn unit(&self, len: usize, index: usize) -> Row {
        let mut row = self.zero(len);
        self.add_constant(&mut row, index, 1);
        row
    }

    /// The single element t.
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
        let mut row = self.zero(bytes.len() / self.degree());
        for (index, element) in bytes.chunks_exact(self.degree()).enumerate() {
            row.coefficients_mut(index).zip(element).for_each(|(own, &new)| *own = new);
        }
        row
    }

    /// Adds an element of the base field to one of a row's elements.
    #[inline]
    pub fn add_constant(&self, row: &mut Row, index: usize, value: u8) {
        assert!(index < row.len());
        let at = row.start() + index;
        self.base().add_to(&mut row.bytes[at..], &[value]);
    }

    /// Adds terms whose rows are as long as `sum`.
    #[inline]
    pub fn add<'a>(&self, sum: &mut Row, terms: impl IntoIterator<Item = Term<'a>>) {
        let mut batch = ArrayVec::<Term<'a>, 16>::new();
        for term in terms {
            if batch.is_full() {
                self.add_terms(sum, &batch);
                batch.clear();
            }
            batch.push(term);
        }
        self.add_terms(sum, &batch);
    }

    fn add_terms(&self, sum: &mut Row, products: &[Term<'_>]) {
        self.engine.run(AddProducts { modulus: self.modulus, sum, products });
    }

    /// The sum of some terms.
    #[inline]
    pub fn sum<const COUNT: usize>(&self, terms: [Term<'_>; COUNT]) -> Row {
        let mut sum = self.zero(terms[0].row.len());
        self.add_terms(&mut sum, &terms);
        sum
    }

    /// Σ `factors[j]`·`rows[j]`.
    pub fn combine(&self, factors: &Row, rows: &[Row]) -> Row {
        let mut sum = self.zero(rows[0].len());
        self.add(&mut sum, rows.iter().enumerate().map(|(j, row)| factors.at(j) * row));
        sum
    }

    /// The products of matching elements, in rows of one or of [`LANES`].
    pub fn multiply(&self, a: &Row, b: &Row) -> Row {
        assert!(a.len() == b.len() && matches!(a.len(), 1 | LANES));
        if a.len() == 1 {
            return self.sum([a.at(0) * b]);
        }
        let (modulus, mut product) = (self.modulus, self.zero(LANES));
        self.engine.run(AddProducts { modulus, sum: &mut product, products: &[Lanes::new(a, b)] });
        product
    }

    /// Each element to a public `exponent`, in a row that suits [`Self::multiply`].
    pub fn power(&self, base: &Row, exponent: usize) -> Row {
        let Some(top) = exponent.checked_ilog2() else { return self.constant(base.len(), 1) };
        let step = |power: Option<Row>, bit: u32| {
            let power = power.as_ref().unwrap_or(base);
            let square = self.multiply(power, power);
            Some(if exponent >> bit & 1 == 1 { self.multiply(&square, base) } else { square })
        };
        (0..top).rev().fold(None, step).unwrap_or_else(|| base.clone())
    }
}
