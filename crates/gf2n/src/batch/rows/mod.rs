//! Short rows of elements, whose layout is known at compile time. `rows.md` describes them.

mod frobenius;
mod kernels;
mod sum;

use core::{fmt, marker::PhantomData};

pub use frobenius::FrobeniusTable;
use kernels::{Bound, Operation, Square};
use simd::{Backend, Buffer, MAX_LANES, secret};
pub use sum::{Product, Sum};

use super::{
    Run, Workspace,
    toom::{Karatsuba, Toom3, Toom5},
};
use crate::Field;

/// The words in one plane of a row: [`Rows::WIDTH`], rounded up to whole vectors of any back end.
const STRIDE: usize = Rows::WIDTH.next_multiple_of(MAX_LANES);

/// A row of zeros, which is never written to. It is the first of the rows that precede the caller's.
const ZEROS: Slot = Slot(0);
/// The row whose first slot holds the element one.
const CONSTANTS: usize = 1;
/// The row in which [`Rows::load`] collects elements.
const STAGING: usize = 2;
/// Scratch for [`Sum::with_spread`], and for making tables.
const SPREAD: usize = 3;
/// The number of rows that precede the caller's.
const RESERVED: usize = 4;

/// The place of one element in [`Rows`]: a row and a column.
///
/// Where an operation wants a row, a slot stands for the columns from that place on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slot(u32);

impl Slot {
    /// The slot that lies `columns` further on in the same row.
    #[inline]
    #[must_use]
    pub fn right(self, columns: usize) -> Self {
        Self(self.0 + columns as u32)
    }

    #[inline(always)]
    fn index(self) -> usize {
        self.0 as usize
    }
}

#[doc = include_str!("rows.md")]
pub struct Rows<'a> {
    field: &'a Field,
    backend: Backend,
    words: Buffer,
    points: usize,
    limbs: usize,
}

impl<'a> Rows<'a> {
    /// The number of elements in a row. A sum may have one more column.
    pub const WIDTH: usize = 17;

    /// Whether rows can hold elements of `field`.
    ///
    /// They can for the fields of RedGeMSS and MagentaGeMSS. They also can for other trinomials of
    /// degree 125 to 372 whose terms fall in the same limbs as in those fields.
    pub fn supports(field: &Field) -> bool {
        field.representation.folds_simply()
    }

    /// `count` rows of zeros, with the field and the back end of `space`. Panics unless the field
    /// is [supported](Self::supports).
    pub fn new(space: &Workspace<'a>, count: usize) -> Self {
        let (field, backend) = (space.field(), space.backend());
        assert!(Self::supports(field), "rows have no kernels for this field");
        assert!(count < 1 << 16, "there are fewer than 2^16 rows");
        let (points, limbs) = (field.representation.points, field.representation.limbs);
        // A vector that starts in the last row may overhang it.
        let words = Buffer::zeroed(((RESERVED + count) * (points + limbs) + 1) * STRIDE);
        let mut rows = Self { field, backend, words, points, limbs };
        let one = rows.one();
        rows.copy_points(one, space, space.one());
        rows.sum(rows.start(SPREAD), 1, Sum::of(&[Product::scaled(one, one)]));
        rows.copy(one, rows.start(SPREAD));
        rows
    }

    /// The first slot of a row.
    #[inline]
    pub fn row(&self, index: usize) -> Slot {
        self.start(RESERVED + index)
    }

    /// A slot that holds the element one. It must not be written to.
    #[inline]
    pub fn one(&self) -> Slot {
        self.start(CONSTANTS)
    }

    /// Copies elements from `space` into the first `width` columns of the row `out`.
    ///
    /// Each item of `elements` is a column, and the slot of `space` that goes there. Columns that are
    /// not named become zero.
    pub fn load(
        &mut self,
        out: Slot,
        width: usize,
        space: &Workspace<'_>,
        elements: impl IntoIterator<Item = (usize, Run)>,
    ) {
        let staging = self.start(STAGING);
        self.words[staging.index()..][..self.points * STRIDE].fill(0);
        for (column, element) in elements {
            self.copy_points(staging.right(column), space, element);
        }
        // A workspace keeps only the values at the points. Multiplying by one computes the limbs too.
        self.sum(out, width, Sum::of(&[Product::scaled(self.one(), staging)]));
    }

    /// Copies the element in `source` to the first slot of the run `out` in `space`.
    pub fn store(&self, source: Slot, space: &mut Workspace<'_>, out: Run) {
        assert_eq!(space.word_products(), self.points);
        space.set_points(out, self.words[source.index()..].iter().step_by(STRIDE));
    }

    /// Sets the first `width` columns of the row `out` to `sum`. Later columns either become zero
    /// or stay as they are.
    ///
    /// The row `out` must not hold a scalar of the sum. It may be one of the sum's rows or its addend,
    /// but only if that operand starts at the row's first slot.
    #[inline]
    pub fn sum(&mut self, out: Slot, width: usize, sum: Sum<'_>) {
        self.evaluate(out, width, &sum);
    }

    /// Squares each element of the row `source`, into the row `out`.
    pub fn square(&mut self, out: Slot, source: Slot) {
        self.square_columns(out, Self::WIDTH, source);
    }

    /// [`Self::square`] for the first `width` columns. Later columns either are squared too or stay as
    /// they are.
    pub fn square_columns(&mut self, out: Slot, width: usize, source: Slot) {
        assert!(width <= Self::WIDTH);
        self.run(Square { out, width, source });
    }

    /// Copies one element.
    #[inline]
    pub fn copy(&mut self, out: Slot, source: Slot) {
        let words = &mut *self.words;
        for plane in (0..self.points + self.limbs).map(|plane| plane * STRIDE) {
            words[out.index() + plane] = words[source.index() + plane];
        }
    }

    /// Adds one element to another.
    #[inline]
    pub fn add(&mut self, out: Slot, source: Slot) {
        let words = &mut *self.words;
        for plane in (0..self.points + self.limbs).map(|plane| plane * STRIDE) {
            words[out.index() + plane] ^= words[source.index() + plane];
        }
    }

    /// Sets one element to zero.
    #[inline]
    pub fn clear(&mut self, out: Slot) {
        self.copy(out, ZEROS);
    }

    /// All ones if the element in `source` is zero, and zero otherwise.
    #[inline]
    pub fn zero_mask(&self, source: Slot) -> u64 {
        let limbs = (0..self.limbs).map(|limb| self.words[self.limb(source, limb)]);
        secret::zero_mask(limbs.fold(0, |any, word| any | word))
    }

    /// Not inlined, so that the kernels are compiled in this crate.
    #[inline(never)]
    fn evaluate(&mut self, out: Slot, width: usize, sum: &Sum<'_>) {
        assert!(width <= Self::WIDTH + 1);
        self.run(kernels::Combine { out, width, sum });
    }

    #[inline]
    fn start(&self, row: usize) -> Slot {
        Slot((row * (self.points + self.limbs) * STRIDE) as u32)
    }

    /// Where a limb of `slot` lies. The limbs of a row follow its points.
    #[inline]
    fn limb(&self, slot: Slot, limb: usize) -> usize {
        slot.index() + (self.points + limb) * STRIDE
    }

    fn copy_points(&mut self, out: Slot, space: &Workspace<'_>, source: Run) {
        assert_eq!(space.word_products(), self.points);
        let planes = self.words[out.index()..].iter_mut().step_by(STRIDE);
        planes.zip(space.points(source)).for_each(|(word, value)| *word = value);
    }

    #[inline(always)]
    fn run(&mut self, operation: impl Operation) {
        type Six = Karatsuba<Toom3, 15, 6, 13>;
        let (words, form) = (&mut *self.words, &self.field.representation);
        match self.limbs {
            3 => self.backend.run(Bound(operation, words, form, PhantomData::<Toom3>)),
            5 => self.backend.run(Bound(operation, words, form, PhantomData::<Toom5>)),
            _ => self.backend.run(Bound(operation, words, form, PhantomData::<Six>)),
        }
    }
}

impl fmt::Debug for Rows<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Rows")
            .field("field", self.field)
            .field("backend", &self.backend)
            .finish_non_exhaustive()
    }
}
