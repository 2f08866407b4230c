//! Rows of elements.

use core::ops::{Mul, Neg, Range};

use simd::{Buffer, secret};

use super::product::BLOCK;
use crate::{Elements, MAX_WIDTH};

/// Elements of an extension, side by side. It is wiped on drop.
#[derive(Clone)]
pub struct Row {
    degree: usize,
    len: usize,
    start: usize,
    /// Zeros, the coefficients, and then zeros with room for an unreduced product.
    pub(super) bytes: Buffer<u8>,
}

/// One element of a [`Row`].
#[derive(Clone, Copy)]
pub struct Scalar<'a> {
    /// From its first coefficient on.
    pub(super) bytes: &'a [u8],
    pub(super) stride: usize,
    degree: usize,
}

/// `scalar * &row`, or its negative, waiting to be summed.
#[derive(Clone, Copy)]
pub struct Term<'a> {
    pub(super) factor: Scalar<'a>,
    pub(super) row: &'a Row,
    pub(super) negated: bool,
}

#[allow(clippy::len_without_is_empty, reason = "no row is empty")]
impl Row {
    #[inline]
    pub(super) fn zero(degree: usize, len: usize) -> Self {
        assert!(len > 0);
        // A block of a product starts at most this far before the coefficients.
        let start = (degree * len).min(BLOCK * MAX_WIDTH + len).next_multiple_of(MAX_WIDTH);
        Self {
            degree,
            len,
            start,
            bytes: Buffer::zeroed(start + (2 * degree + 2) * len + MAX_WIDTH),
        }
    }

    /// Where the coefficients start.
    #[inline(always)]
    pub(super) fn start(&self) -> usize {
        self.start
    }

    /// The number of elements.
    #[inline]
    pub fn len(&self) -> usize {
        self.len
    }

    /// An element, counted from zero.
    #[inline]
    pub fn at(&self, index: usize) -> Scalar<'_> {
        assert!(index < self.len);
        Scalar { bytes: &self.bytes[self.start() + index..], stride: self.len, degree: self.degree }
    }

    /// The last element.
    #[inline]
    pub fn last(&self) -> Scalar<'_> {
        self.at(self.len - 1)
    }

    /// The coefficients of an element, to change.
    #[inline]
    pub fn coefficients_mut(&mut self, index: usize) -> impl Iterator<Item = &mut u8> {
        assert!(index < self.len);
        let start = self.start();
        self.bytes[start + index..].iter_mut().step_by(self.len).take(self.degree)
    }

    /// Replaces an element.
    #[inline]
    pub fn set(&mut self, index: usize, value: Scalar<'_>) {
        assert!(index < self.len);
        let own = &mut self.bytes[self.start + index..];
        for k in 0..self.degree {
            own[k * self.len] = value.bytes[k * value.stride];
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
        let own = &self.bytes[self.start..][..self.degree * self.len];
        for (index, element) in bytes.chunks_mut(self.degree).take(self.len).enumerate() {
            element.iter_mut().enumerate().for_each(|(k, byte)| *byte = own[k * self.len + index]);
        }
    }

    /// The same as a vector over the base field, which it must fit.
    pub fn to_elements(&self) -> Elements {
        let mut elements = Elements::zero(self.degree * self.len);
        self.write(&mut elements);
        elements
    }

    /// The elements in `range`, with zeros for those past the end.
    #[must_use]
    pub fn part(&self, range: Range<usize>) -> Self {
        let mut part = Self::zero(self.degree, range.len());
        (range.start..range.end.min(self.len)).for_each(|i| part.set(i - range.start, self.at(i)));
        part
    }

    /// Moves each element one place later: a polynomial times X, without its top term.
    pub fn shift(&mut self) {
        let own = &mut self.bytes[self.start..][..self.degree * self.len];
        own.copy_within(..own.len() - 1, 1);
        (0..self.degree).for_each(|k| own[k * self.len] = 0);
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

impl<'a> Mul<&'a Row> for Scalar<'a> {
    type Output = Term<'a>;

    #[inline]
    fn mul(self, row: &'a Row) -> Term<'a> {
        Term { factor: self, row, negated: false }
    }
}

impl Neg for Term<'_> {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        Self { negated: !self.negated, ..self }
    }
}
