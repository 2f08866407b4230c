//! The summands of a sum of products.

use super::Run;

/// One summand of [`Workspace::sum_products`](super::Workspace::sum_products).
#[derive(Clone, Copy, Debug)]
pub struct Term {
    pub(super) scalar: u32,
    /// The slot that lines up with output 0. It may wrap below zero.
    pub(super) origin: u32,
    pub(super) reach: Reach,
}

impl Term {
    /// The first slot of `scalar`, times X^`shift`, times `source`.
    ///
    /// Where the output reaches past either end of `source`, the seven slots beyond that end must
    /// be zero. That holds for a whole allocation, and for a prefix of one whose rest is zero.
    #[inline]
    pub fn new(scalar: Run, source: Run, shift: usize) -> Self {
        Self {
            scalar: scalar.start as u32,
            origin: source.start.wrapping_sub(shift) as u32,
            reach: Reach { start: shift as u32, end: (shift + source.len) as u32 },
        }
    }
}

/// Two terms for the price of one product: a·x + b·y = (a + y)(b + x) + a·b + x·y.
///
/// This pays where many pairs share their x·y, and many slots their a·b.
#[derive(Clone, Copy, Debug)]
pub struct Pair {
    pub(super) scalars: [u32; 2],
    pub(super) origins: [u32; 2],
    /// a·b and x·y, as the scalar and the source. They are added, not multiplied.
    pub(super) excess: Term,
}

impl Pair {
    /// The terms X^`shift`·(a·x + b·y), given the slot `ab` and the slot-by-slot product `xy`.
    ///
    /// All three runs have one length, and zeros around them as in [`Term::new`].
    #[inline]
    pub fn new([a, b, ab]: [Run; 3], [x, y, xy]: [Run; 3], shift: usize) -> Self {
        assert!(x.len == xy.len && y.len == xy.len);
        let (first, second) = (Term::new(a, x, shift), Term::new(b, y, shift));
        Self {
            scalars: [first.scalar, second.scalar],
            origins: [first.origin, second.origin],
            excess: Term::new(ab, xy, shift),
        }
    }

    /// The product (a + y)(b + x), for [`Workspace::export_sum`](super::Workspace::export_sum) only.
    #[inline]
    pub fn with_excess([a, b]: [Run; 2], [x, y]: [Run; 2]) -> Self {
        Self::new([a, b, a], [x, y, x], 0)
    }
}

/// The outputs that a summand reaches.
#[derive(Clone, Copy, Debug)]
pub(super) struct Reach {
    start: u32,
    end: u32,
}

pub(super) trait Summand {
    fn reach(&self) -> Reach;
}

impl Summand for Term {
    #[inline(always)]
    fn reach(&self) -> Reach {
        self.reach
    }
}

impl Summand for Pair {
    #[inline(always)]
    fn reach(&self) -> Reach {
        self.excess.reach
    }
}

/// The summands that reach a block, as a window that slides along their list.
pub(super) struct Window<'a, T> {
    list: &'a [T],
    begun: usize,
    ended: usize,
}

impl<'a, T: Summand> Window<'a, T> {
    /// Panics unless the starts ascend. The window may hold summands that have ended only if the
    /// ends do not, so that is refused too.
    #[inline]
    pub fn new(list: &'a [T]) -> Self {
        let ascend =
            |a: &T, b: &T| a.reach().start <= b.reach().start && a.reach().end <= b.reach().end;
        assert!(list.is_sorted_by(ascend), "terms out of order");
        Self { list, begun: 0, ended: 0 }
    }

    /// Moves on to the outputs from `start` to `end`.
    #[inline(always)]
    pub fn advance(&mut self, start: usize, end: usize) -> &'a [T] {
        while self.list.get(self.begun).is_some_and(|next| (next.reach().start as usize) < end) {
            self.begun += 1;
        }
        while self.ended < self.begun && self.list[self.ended].reach().end as usize <= start {
            self.ended += 1;
        }
        &self.list[self.ended..self.begun]
    }
}
