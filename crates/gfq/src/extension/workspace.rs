//! One block of memory for the rows of a computation.

use alloc::vec::Vec;
use core::{
    cell::RefCell,
    mem,
    ops::{Deref, DerefMut, Range},
};

use simd::Buffer;

use super::{
    Extension, Row, Storage,
    row::{Layout, sealed::Sealed},
};

/// The slots that no row is using. They hold only zeros.
type FreeSlots<'w> = RefCell<Vec<&'w mut [u8]>>;

/// An [`Extension`] whose results share one block of memory. [`Extension::with_workspace`] makes it.
#[derive(Clone, Copy)]
pub struct Workspace<'w> {
    pub(super) field: &'w Extension,
    free: &'w FreeSlots<'w>,
    /// The longest row that fits a slot.
    longest: usize,
}

/// A row in a [`Workspace`]. [`Row::into_owned`] takes it out.
pub type WorkRow<'w> = Row<Slot<'w>>;

/// The [`Storage`] of a [`WorkRow`].
pub struct Slot<'w>(Place<'w>);

impl Sealed for Slot<'_> {}
impl Storage for Slot<'_> {}

enum Place<'w> {
    Lent(Loan<'w>),
    Heap(Buffer<u8>),
}

/// A slot that is cleared and given back on drop.
struct Loan<'w> {
    bytes: &'w mut [u8],
    /// Outside of this range, the bytes are zero.
    used: Range<usize>,
    free: &'w FreeSlots<'w>,
}

impl Extension {
    /// Runs `work` with room for `count` rows at a time, each of up to `len` elements.
    ///
    /// That memory is allocated once and wiped once. Further rows and longer ones each take a heap
    /// block of their own, so the two numbers affect only the speed.
    ///
    /// ```
    /// use gfq::{Backend, Engine, Field, extension::Extension};
    ///
    /// let field = Extension::new(Engine::new(Field::Gf31, Backend::detect()), 2).unwrap();
    /// let quotient = field.with_workspace(8, 1, |work| {
    ///     let (a, b) = (work.row(&[5, 3]), work.row(&[2, 1]));
    ///     work.multiply(&a, &work.invert(&b)).to_elements()
    /// });
    /// assert_eq!(*quotient, [1, 1]);
    /// ```
    #[inline]
    pub fn with_workspace<T>(
        &self,
        count: usize,
        len: usize,
        work: impl for<'w> FnOnce(Workspace<'w>) -> T,
    ) -> T {
        let slot = Layout::new(self.degree(), len.max(1)).size();
        let mut memory = Buffer::zeroed(count * slot);
        let free = RefCell::new(memory.chunks_exact_mut(slot).collect());
        work(Workspace { field: self, free: &free, longest: len })
    }

    /// Runs `work` with every row on the heap. A shared block would not pay for a single row.
    #[inline]
    pub(super) fn on_heap(&self, work: impl for<'w> FnOnce(Workspace<'w>) -> WorkRow<'w>) -> Row {
        let free = RefCell::default();
        work(Workspace { field: self, free: &free, longest: 0 }).into_owned()
    }
}

impl<'w> Workspace<'w> {
    /// The field.
    #[inline]
    pub fn field(self) -> &'w Extension {
        self.field
    }

    /// A row of `len` zeros.
    #[inline]
    pub fn zero(self, len: usize) -> WorkRow<'w> {
        let layout = Layout::new(self.field.degree(), len);
        let slot = if len <= self.longest { self.free.borrow_mut().pop() } else { None };
        let place = match slot {
            Some(bytes) => Place::Lent(Loan { bytes, used: layout.registers(), free: self.free }),
            None => Place::Heap(Row::zero(layout).bytes),
        };
        Row { layout, bytes: Slot(place) }
    }

    /// A copy of `row`.
    #[inline]
    pub fn copy(self, row: &Row<impl Storage>) -> WorkRow<'w> {
        let mut copy = self.zero(row.len());
        copy.copy_from(row);
        copy
    }
}

impl WorkRow<'_> {
    /// The same row in a heap block of its own.
    pub fn into_owned(self) -> Row {
        if let Place::Heap(bytes) = self.bytes.0 {
            return Row { layout: self.layout, bytes };
        }
        let mut owned = Row::zero(self.layout);
        owned.copy_from(&self);
        owned
    }
}

impl Deref for Slot<'_> {
    type Target = [u8];

    #[inline]
    fn deref(&self) -> &[u8] {
        match &self.0 {
            Place::Lent(loan) => loan.bytes,
            Place::Heap(bytes) => bytes,
        }
    }
}

impl DerefMut for Slot<'_> {
    #[inline]
    fn deref_mut(&mut self) -> &mut [u8] {
        match &mut self.0 {
            Place::Lent(loan) => loan.bytes,
            Place::Heap(bytes) => bytes,
        }
    }
}

impl Drop for Loan<'_> {
    #[inline]
    fn drop(&mut self) {
        self.bytes[self.used.clone()].fill(0);
        self.free.borrow_mut().push(mem::take(&mut self.bytes));
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng, rngs::StdRng};

    use super::*;
    use crate::{
        Backend, Engine, Field,
        extension::{LANES, MAX_DEGREE, SquareRoots},
    };

    /// A slot is cleared only where its row had coefficients, so no kernel may leave more behind.
    #[test]
    fn every_slot_comes_back_as_zeros() {
        const SLOTS: usize = 12;
        let mut generator = StdRng::seed_from_u64(1);
        let engines = Backend::available()
            .flat_map(|backend| [Field::Gf31, Field::Gf256].map(|base| Engine::new(base, backend)));
        for (engine, degree) in engines.flat_map(|e| (1..=MAX_DEGREE).map(move |l| (e, l))) {
            let field = Extension::new(engine, degree).unwrap();
            let mut random = |len: usize| {
                let mut element = |_| generator.random_range(0..field.order()) as u8;
                Vec::from_iter((0..len * degree).map(&mut element))
            };
            field.with_workspace(SLOTS, LANES + 1, |work| {
                for len in [LANES + 1, 1, LANES, 2 + degree % 5] {
                    let mut row = work.frobenius(&work.row(&random(len)), 1);
                    row.shift();
                    let inverse = work.invert(&work.row(&random(1)));
                    row = work.sum([-(inverse.at(0) * &row)]);
                    if matches!(len, 1 | LANES) && field.base() == Field::Gf31 {
                        row = SquareRoots::new(&field).inverse_in(work, &row);
                    }
                    assert_eq!(work.free.borrow().len(), SLOTS - 2);
                    drop((row, inverse));
                    let free = work.free.borrow();
                    let zeros = free.iter().filter(|slot| slot.iter().all(|&byte| byte == 0));
                    assert_eq!(zeros.count(), SLOTS, "{engine:?}, degree {degree}, {len} elements");
                }
            });
        }
    }
}
