//! Sums of products, and their reduction.

use core::ops::Range;

use simd::{Simd, Vector};

use super::{Row, Term};
use crate::{Arithmetic, FieldKernel, MAX_WIDTH};

/// The most registers of a product that are summed at a time.
pub const BLOCK: usize = 4;

/// The degree and the modulus.
#[derive(Clone, Copy)]
pub struct Modulus {
    pub degree: usize,
    /// t^degree.
    pub tail: [u8; 4],
}

/// Adds products to a row.
pub struct AddProducts<'a, P> {
    pub modulus: Modulus,
    pub sum: &'a mut Row,
    pub products: &'a [P],
}

impl<P: Product> FieldKernel for AddProducts<'_, P> {
    type Output = ();

    #[inline(always)]
    fn run<A: Arithmetic>(self, field: A) {
        let Self { modulus, sum, products } = self;
        let (degree, len) = (modulus.degree, sum.len());
        // As polynomials in t, the products have 2·degree − 1 coefficients.
        let (size, mut at) = ((2 * degree - 1) * len, 0);
        while at < size {
            // The pairs of coefficients whose shifted rows reach into this block.
            let pairs = if size <= BLOCK * A::WIDTH {
                0..degree.div_ceil(2)
            } else {
                let end = (at + BLOCK * A::WIDTH).div_ceil(len).min(degree);
                (at / len + 1).saturating_sub(degree) / 2..end.div_ceil(2)
            };
            match (size - at).div_ceil(A::WIDTH) {
                1 => add_block::<A, P, 1>(field, sum, at, pairs, products),
                2 => add_block::<A, P, 2>(field, sum, at, pairs, products),
                3 => add_block::<A, P, 3>(field, sum, at, pairs, products),
                _ => add_block::<A, P, BLOCK>(field, sum, at, pairs, products),
            }
            at += BLOCK * A::WIDTH;
        }
        reduce(field, modulus, sum);
    }
}

/// A row times something, whose coefficients are taken in pairs.
pub trait Product: Copy {
    /// Two neighbouring coefficients of the factor, made ready for [`Self::add`].
    type Pair<A: Arithmetic>;

    fn row(&self) -> &Row;

    /// Drops the first `count` pairs.
    fn skip(&mut self, count: usize);

    fn first_pair<A: Arithmetic>(&self, field: A) -> Self::Pair<A>;

    /// Adds a register of the row at each coefficient's shift, times that coefficient.
    fn add<A: Arithmetic>(
        field: A,
        sum: A::Sum,
        rows: [A::Vector; 2],
        pair: &Self::Pair<A>,
    ) -> A::Sum;
}

/// One element for a whole row.
impl Product for Term<'_> {
    type Pair<A: Arithmetic> = A::Factors;

    #[inline(always)]
    fn row(&self) -> &Row {
        self.row
    }

    #[inline(always)]
    fn skip(&mut self, count: usize) {
        self.factor.bytes = &self.factor.bytes[2 * count * self.factor.stride..];
    }

    #[inline(always)]
    fn first_pair<A: Arithmetic>(&self, field: A) -> A::Factors {
        let (bytes, stride) = (self.factor.bytes, self.factor.stride);
        // In GF(31), 31 − x flips the five bits of x.
        let sign = if self.negated { field.negate(0) } else { 0 };
        let odd = bytes[stride];
        field.factors([bytes[0] ^ sign, odd ^ sign])
    }

    #[inline(always)]
    fn add<A: Arithmetic>(
        field: A,
        sum: A::Sum,
        rows: [A::Vector; 2],
        pair: &A::Factors,
    ) -> A::Sum {
        field.add_scaled(sum, rows, pair)
    }
}

/// Matching elements of two rows of [`super::LANES`], so that a coefficient is a word.
#[derive(Clone, Copy)]
pub struct Lanes<'a> {
    row: &'a Row,
    words: &'a [[[u8; 8]; 2]],
}

impl<'a> Lanes<'a> {
    #[inline]
    pub fn new(row: &'a Row, factors: &'a Row) -> Self {
        Self { row, words: factors.bytes[factors.start()..].as_chunks().0.as_chunks().0 }
    }
}

impl Product for Lanes<'_> {
    type Pair<A: Arithmetic> = [A::Vector; 2];

    #[inline(always)]
    fn row(&self) -> &Row {
        self.row
    }

    #[inline(always)]
    fn skip(&mut self, count: usize) {
        self.words = &self.words[count..];
    }

    #[inline(always)]
    fn first_pair<A: Arithmetic>(&self, field: A) -> [A::Vector; 2] {
        let ([even, odd], simd) = (self.words[0], field.simd());
        [simd.splat(u64::from_le_bytes(even)), simd.splat(u64::from_le_bytes(odd))]
    }

    #[inline(always)]
    fn add<A: Arithmetic>(
        field: A,
        sum: A::Sum,
        rows: [A::Vector; 2],
        pair: &[A::Vector; 2],
    ) -> A::Sum {
        field.add_multiplied(sum, rows, *pair)
    }
}

/// Adds the `COUNT` registers of the unreduced products from byte `at` on.
#[inline(always)]
fn add_block<A: Arithmetic, P: Product, const COUNT: usize>(
    field: A,
    sum: &mut Row,
    at: usize,
    pairs: Range<usize>,
    products: &[P],
) {
    let (len, at, width) = (sum.len(), sum.start() + at, COUNT * A::WIDTH);
    // With that, the compiler drops most bounds checks from the inner loop.
    assert!(len < 1 << 16);
    let (out, mut totals, mut taken) = (&mut sum.bytes[at..][..width], [field.zero(); COUNT], 0);
    for (i, total) in totals.iter_mut().enumerate() {
        *total = field.start(field.load(&out[i * A::WIDTH..]));
    }
    for product in products {
        assert!(product.row().len() == len);
        if taken + pairs.len() > A::CAPACITY {
            for total in &mut totals {
                *total = field.start(field.reduce(*total));
            }
            taken = 0;
        }
        taken += pairs.len();
        // Each coefficient reads the row one step earlier than the one before.
        let mut row = &product.row().bytes[..at + width - 2 * pairs.start * len];
        let mut rest = *product;
        rest.skip(pairs.start);
        for _ in pairs.clone() {
            let both = &row[row.len() - (len + width)..];
            let (even, odd, pair) = (&both[len..][..width], &both[..width], rest.first_pair(field));
            row = &row[..row.len().saturating_sub(2 * len)];
            rest.skip(1);
            for (i, total) in totals.iter_mut().enumerate() {
                let shifted = [field.load(&even[i * A::WIDTH..]), field.load(&odd[i * A::WIDTH..])];
                *total = P::add(field, *total, shifted, &pair);
            }
        }
    }
    for (i, &total) in totals.iter().enumerate() {
        field.reduce(total).store_bytes(&mut out[i * A::WIDTH..]);
    }
}

/// Ones in the bytes of the register at `at` that lie at `edge` or later.
#[inline(always)]
fn from_edge<A: Arithmetic>(field: A, at: usize, edge: usize) -> A::Vector {
    static STEP: [[u8; MAX_WIDTH]; 2] = [[0; _], [0xff; _]];
    field.load(&STEP.as_flattened()[MAX_WIDTH - edge.saturating_sub(at).min(MAX_WIDTH)..])
}

/// Replaces t^degree by the tail, in place: each register is written below all that is still read.
#[inline(always)]
fn reduce<A: Arithmetic>(field: A, Modulus { degree, tail }: Modulus, sum: &mut Row) {
    let (len, start) = (sum.len(), sum.start());
    let (bytes, edge) = (&mut sum.bytes[start..], degree * len);
    let growth = (u32::from_le_bytes(tail) | 1).ilog2() as usize / 8;
    let (mut size, zero) = (2 * degree - 1, field.simd().splat(0));
    while size > degree {
        let (reduced, mut at) = (degree.max(size - degree + growth), 0);
        while at < reduced * len {
            let own = field.load(&bytes[at..]);
            let (own, upper) =
                (own ^ (own & from_edge(field, at, edge)), field.load(&bytes[edge + at..]));
            let mut value = field.mix([own, upper], &field.factors([1, tail[0]]));
            for j in 1..growth + 1 {
                let upper =
                    field.load(&bytes[edge + at - j * len..]) & from_edge(field, at, j * len);
                value = field.mix([value, upper], &field.factors([1, tail[j]]));
            }
            value.store_bytes(&mut bytes[at..]);
            at += A::WIDTH;
        }
        while at < size * len {
            zero.store_bytes(&mut bytes[at..]);
            at += A::WIDTH;
        }
        size = reduced;
    }
}
