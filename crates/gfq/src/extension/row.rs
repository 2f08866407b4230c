//! Rows of elements.

use core::ops::{DerefMut, Mul, Neg, Range};

use simd::{Buffer, secret};

use crate::{Elements, MAX_WIDTH};

/// The most registers of a product that are summed at a time.
pub const BLOCK: usize = 4;

/// A short vector of elements of an extension. It is wiped on drop.
///
/// A plain `Row` has a heap block of its own, and a [`super::WorkRow`] lies in a workspace.
#[derive(Clone)]
pub struct Row<S = Buffer<u8>> {
    pub(super) layout: Layout,
    /// Zeros, the coefficients, and then zeros with room for an unreduced product.
    pub(super) bytes: S,
}

/// Where the bytes of a [`Row`] are kept. The trait is sealed.
pub trait Storage: DerefMut<Target = [u8]> + sealed::Sealed {}

impl Storage for Buffer<u8> {}

pub(super) mod sealed {
    pub trait Sealed {}

    impl Sealed for super::Buffer<u8> {}
}

/// The size of a row, and where its coefficients start.
#[derive(Clone, Copy)]
pub(super) struct Layout {
    pub degree: usize,
    pub len: usize,
    pub start: usize,
}

impl Layout {
    #[inline]
    pub fn new(degree: usize, len: usize) -> Self {
        assert!(len > 0);
        // A block of a product starts at most this far before the coefficients.
        let start = (degree * len).min(BLOCK * MAX_WIDTH + len).next_multiple_of(MAX_WIDTH);
        Self { degree, len, start }
    }

    /// All bytes of the row, in whole registers.
    #[inline]
    pub fn size(self) -> usize {
        self.start + ((2 * self.degree + 2) * self.len).next_multiple_of(MAX_WIDTH) + MAX_WIDTH
    }

    /// The whole registers that hold the coefficients.
    #[inline]
    pub fn registers(self) -> Range<usize> {
        self.start..self.start + (self.degree * self.len).next_multiple_of(MAX_WIDTH)
    }
}

/// A reference to one element of a [`Row`]. Multiplying it by a row gives a [`Term`].
#[derive(Clone, Copy)]
pub struct Scalar<'a> {
    /// The row's bytes, from this element's first coefficient on.
    pub(super) bytes: &'a [u8],
    pub(super) stride: usize,
    degree: usize,
}

/// The product `scalar * &row`, or its negative. It is not computed until it is part of a sum.
#[derive(Clone, Copy)]
pub struct Term<'a> {
    pub(super) factor: Scalar<'a>,
    /// All bytes of the row.
    pub(super) row: &'a [u8],
    pub(super) len: usize,
    pub(super) negated: bool,
}

impl Row {
    pub(super) fn zero(layout: Layout) -> Self {
        Self { layout, bytes: Buffer::zeroed(layout.size()) }
    }

    /// The elements in `range`, with zeros for those past the end.
    #[must_use]
    pub fn part(&self, range: Range<usize>) -> Self {
        let mut part = Self::zero(Layout::new(self.layout.degree, range.len()));
        part.copy_part(self, range.start);
        part
    }
}

#[allow(clippy::len_without_is_empty, reason = "no row is empty")]
impl<S: Storage> Row<S> {
    /// Where the coefficients start.
    #[inline(always)]
    pub(super) fn start(&self) -> usize {
        self.layout.start
    }

    /// The number of elements.
    #[inline]
    pub fn len(&self) -> usize {
        self.layout.len
    }

    /// An element, counted from zero.
    #[inline]
    pub fn at(&self, index: usize) -> Scalar<'_> {
        assert!(index < self.layout.len);
        Scalar {
            bytes: &self.bytes[self.start() + index..],
            stride: self.layout.len,
            degree: self.layout.degree,
        }
    }

    /// The last element.
    #[inline]
    pub fn last(&self) -> Scalar<'_> {
        self.at(self.layout.len - 1)
    }

    /// The coefficients of an element, to change.
    #[inline]
    pub fn coefficients_mut(&mut self, index: usize) -> impl Iterator<Item = &mut u8> {
        let Layout { degree, len, start } = self.layout;
        assert!(index < len);
        self.bytes[start + index..].iter_mut().step_by(len).take(degree)
    }

    /// Replaces an element.
    #[inline]
    pub fn set(&mut self, index: usize, value: Scalar<'_>) {
        let Layout { degree, len, start } = self.layout;
        assert!(index < len);
        let (own, mut new) = (&mut self.bytes[start + index..][..degree * len], value.bytes);
        let mut at = 0;
        while at < own.len() {
            let coefficient;
            (coefficient, new) = new.split_at(value.stride);
            own[at] = coefficient[0];
            at += len;
        }
    }

    /// Replaces an element if `mask` is all ones, and keeps it if that is zero.
    #[inline]
    pub fn set_if(&mut self, mask: u64, index: usize, value: Scalar<'_>) {
        for (own, new) in self.coefficients_mut(index).zip(value.coefficients()) {
            *own ^= (*own ^ new) & mask as u8;
        }
    }

    /// Writes the elements to the start of `bytes`, one after the other.
    pub fn write(&self, bytes: &mut [u8]) {
        let Layout { degree, len, start } = self.layout;
        let own = &self.bytes[start..][..degree * len];
        for (index, element) in bytes.chunks_mut(degree).take(len).enumerate() {
            element.iter_mut().enumerate().for_each(|(k, byte)| *byte = own[k * len + index]);
        }
    }

    /// All coefficients as one vector over the base field, element by element. They must fit in
    /// [`Elements`].
    pub fn to_elements(&self) -> Elements {
        let mut elements = Elements::zero(self.layout.degree * self.layout.len);
        self.write(&mut elements);
        elements
    }

    /// Moves each element one place later: a polynomial times X, without its top term.
    pub fn shift(&mut self) {
        let Layout { degree, len, start } = self.layout;
        let own = &mut self.bytes[start..][..degree * len];
        own.copy_within(..own.len() - 1, 1);
        (0..degree).for_each(|k| own[k * len] = 0);
    }

    /// Takes the elements of a row of the same length, as [`Self::shift`] would leave them.
    pub(super) fn copy_shifted(&mut self, source: &Self) {
        let Layout { degree, len, start } = self.layout;
        let own = &mut self.bytes[start..][..degree * len];
        own.copy_from_slice(&source.bytes[start - 1..][..degree * len]);
        (0..degree).for_each(|k| own[k * len] = 0);
    }

    /// Takes all elements of a row of the same length.
    #[inline]
    pub(super) fn copy_from(&mut self, source: &Row<impl Storage>) {
        self.bytes[self.layout.registers()]
            .copy_from_slice(&source.bytes[source.layout.registers()]);
    }

    /// Takes the elements of `source` from `first` on, as far as both rows reach.
    pub(super) fn copy_part(&mut self, source: &Row<impl Storage>, first: usize) {
        let Layout { degree, len, start } = self.layout;
        let count = len.min(source.len().saturating_sub(first));
        // Below this, a call to `memcpy` for each coefficient costs more than moving single bytes.
        if count < 4 {
            return (0..count).for_each(|index| self.set(index, source.at(first + index)));
        }
        let (own, new) = (&mut self.bytes[start..], source.at(first));
        for k in 0..degree {
            own[k * len..][..count].copy_from_slice(&new.bytes[k * new.stride..][..count]);
        }
    }
}

impl<'a> Scalar<'a> {
    /// Its coefficients of 1, t, t², ….
    #[inline]
    pub fn coefficients(self) -> impl Iterator<Item = u8> + 'a {
        (0..self.degree).map(move |k| self.bytes[k * self.stride])
    }

    /// All ones if it is the element `value` of the base field, and zero otherwise.
    #[inline]
    pub fn equals_mask(self, value: u8) -> u64 {
        let rest = self.coefficients().skip(1).fold(0, |any, coefficient| any | coefficient);
        !secret::nonzero_mask(rest | (self.bytes[0] ^ value))
    }

    /// Whether it is zero, which becomes public.
    #[inline]
    pub fn is_zero_vartime(self) -> bool {
        secret::reveal(self.equals_mask(0))
    }
}

impl<'a, S: Storage> Mul<&'a Row<S>> for Scalar<'a> {
    type Output = Term<'a>;

    #[inline]
    fn mul(self, row: &'a Row<S>) -> Term<'a> {
        Term { factor: self, row: &row.bytes, len: row.len(), negated: false }
    }
}

impl Neg for Term<'_> {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        Self { negated: !self.negated, ..self }
    }
}
