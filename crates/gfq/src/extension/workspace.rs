//! One block of memory for the rows of a computation.

use alloc::vec::Vec;
use core::{
    cell::RefCell,
    mem,
    ops::{Deref, DerefMut, Range},
};

use simd::Buffer;

use super::{Extension, Row, Storage, row::Layout};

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

    /// The row that `work` makes, without a shared block, which would not pay for a single row.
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
