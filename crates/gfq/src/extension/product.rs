//! The kernel for sums of products in an extension. `extension.md` describes its shifted loads.

use core::ops::Range;

use arrayvec::ArrayVec;
use simd::{Simd, Vector};

use super::{
    LANES, Row, Storage, Term,
    reduction::reduce,
    row::{BLOCK, Layout},
};
use crate::{Arithmetic, FieldKernel};

/// The most pairs of coefficients that are kept ready at a time. It is enough for a factor of any
/// degree.
const READY: usize = 48;

type Ready<Pair> = ArrayVec<Pair, READY>;

/// The degree and the modulus.
#[derive(Clone, Copy)]
pub struct Modulus {
    pub degree: usize,
    /// The polynomial of degree at most 3 that t^degree equals.
    pub tail: [u8; 4],
}

/// Adds products to a row.
pub struct AddProducts<'a, P> {
    /// See [`Modulus::tail`].
    pub tail: [u8; 4],
    pub layout: &'a Layout,
    pub sum: &'a mut [u8],
    pub products: &'a [P],
}

impl<P: Product> FieldKernel for AddProducts<'_, P> {
    type Output = ();

    #[inline(always)]
    fn run<A: Arithmetic>(self, field: A) {
        let Self { tail, layout: &layout, sum, mut products } = self;
        let pairs = layout.degree.div_ceil(2);
        while !products.is_empty() {
            // A batch has no more pairs than a sum can take without overflow. Each pair is made ready
            // once, and serves all blocks.
            let (mut ready, mut count) = (Ready::new(), 0);
            while count < products.len() && (count + 1) * pairs <= READY.min(A::CAPACITY) {
                assert!(products[count].row().1 == layout.len);
                products[count].prepare(field, pairs, &mut ready);
                count += 1;
            }
            add_batch(field, layout, sum, &products[..count], &ready);
            products = &products[count..];
        }
        reduce(field, tail, layout, sum);
    }
}

/// A row times a factor. The factor's coefficients are taken two at a time, as [`Arithmetic`] wants
/// them.
pub trait Product {
    /// Two neighbouring coefficients of the factor, made ready for [`Self::add`].
    type Pair<A: Arithmetic>;

    /// All bytes of the row, and its number of elements.
    fn row(&self) -> (&[u8], usize);

    /// The factor's pairs, given what [`Self::prepare`] has appended from `start` on.
    fn pairs<'a, A: Arithmetic>(
        &'a self,
        ready: &'a [Self::Pair<A>],
        start: usize,
    ) -> &'a [Self::Pair<A>];

    /// Appends the factor's `count` pairs, unless they can be read where they are.
    fn prepare<A: Arithmetic>(&self, field: A, count: usize, ready: &mut Ready<Self::Pair<A>>);

    /// Adds a register of the row at each coefficient's shift, times that coefficient.
    fn add<A: Arithmetic>(
        field: A,
        sum: A::Sum,
        rows: [A::Vector; 2],
        pair: &Self::Pair<A>,
    ) -> A::Sum;
}

/// The factor is one element, which multiplies the whole row.
impl Product for Term<'_> {
    type Pair<A: Arithmetic> = A::Factors;

    #[inline(always)]
    fn row(&self) -> (&[u8], usize) {
        (self.row, self.len)
    }

    #[inline(always)]
    fn pairs<'a, A: Arithmetic>(
        &'a self,
        ready: &'a [A::Factors],
        start: usize,
    ) -> &'a [A::Factors] {
        &ready[start..]
    }

    #[inline(always)]
    fn prepare<A: Arithmetic>(&self, field: A, count: usize, ready: &mut Ready<A::Factors>) {
        let (bytes, stride) = (self.factor.bytes, self.factor.stride);
        // In GF(31), 31 − x flips the five bits of x.
        let signs = u16::from_le_bytes([if self.negated { field.negate(0) } else { 0 }; 2]);
        let (end, mut at) = (2 * count * stride, 0);
        let (even, odd) = (&bytes[..end], &bytes[stride..][..end]);
        while at < end {
            let pair = u16::from_le_bytes([even[at], odd[at]]) ^ signs;
            ready.push(field.factors(pair.to_le_bytes()));
            at += 2 * stride;
        }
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

/// The products of matching elements in two rows of [`LANES`] elements.
///
/// At that length, the same coefficient of all the factors is exactly one word.
pub struct Elementwise<'a> {
    row: &'a [u8],
    words: &'a [[[u8; LANES]; 2]],
}

impl<'a> Elementwise<'a> {
    #[inline]
    pub fn new(row: &'a Row<impl Storage>, factors: &'a Row<impl Storage>) -> Self {
        let words = factors.bytes[factors.start()..].as_chunks().0.as_chunks().0;
        Self { row: &row.bytes, words }
    }
}

impl Product for Elementwise<'_> {
    type Pair<A: Arithmetic> = [[u8; LANES]; 2];

    #[inline(always)]
    fn row(&self) -> (&[u8], usize) {
        (self.row, LANES)
    }

    #[inline(always)]
    fn pairs<'a, A: Arithmetic>(&'a self, _: &'a [Self::Pair<A>], _: usize) -> &'a [Self::Pair<A>] {
        self.words
    }

    #[inline(always)]
    fn prepare<A: Arithmetic>(&self, _: A, _: usize, _: &mut Ready<Self::Pair<A>>) {}

    #[inline(always)]
    fn add<A: Arithmetic>(
        field: A,
        sum: A::Sum,
        rows: [A::Vector; 2],
        &[even, odd]: &Self::Pair<A>,
    ) -> A::Sum {
        let simd = field.simd();
        let pair = [simd.splat(u64::from_le_bytes(even)), simd.splat(u64::from_le_bytes(odd))];
        field.add_multiplied(sum, rows, pair)
    }
}

/// Adds the unreduced products, whose pairs lie one after the other in `ready`.
#[inline(always)]
fn add_batch<A: Arithmetic, P: Product>(
    field: A,
    layout: Layout,
    sum: &mut [u8],
    products: &[P],
    ready: &[P::Pair<A>],
) {
    let Layout { degree, len, .. } = layout;
    // As polynomials in t, the products have 2·degree − 1 coefficients.
    let (size, mut at, mut pairs) = ((2 * degree - 1) * len, 0, 0..degree.div_ceil(2));
    while at < size {
        // The pairs of coefficients whose shifted rows reach into this block.
        if size > BLOCK * A::WIDTH {
            let end = (at + BLOCK * A::WIDTH).div_ceil(len).min(degree);
            pairs = (at / len + 1).saturating_sub(degree) / 2..end.div_ceil(2);
        }
        let pairs = pairs.clone();
        match (size - at).div_ceil(A::WIDTH) {
            1 => add_block::<A, P, 1>(field, layout, sum, at, pairs, products, ready),
            2 => add_block::<A, P, 2>(field, layout, sum, at, pairs, products, ready),
            3 => add_block::<A, P, 3>(field, layout, sum, at, pairs, products, ready),
            _ => add_block::<A, P, BLOCK>(field, layout, sum, at, pairs, products, ready),
        }
        at += BLOCK * A::WIDTH;
    }
}

/// Adds the `COUNT` registers of the unreduced products from byte `at` on.
#[inline(always)]
fn add_block<A: Arithmetic, P: Product, const COUNT: usize>(
    field: A,
    Layout { degree, len, start }: Layout,
    sum: &mut [u8],
    at: usize,
    pairs: Range<usize>,
    products: &[P],
    ready: &[P::Pair<A>],
) {
    let (at, width) = (start + at, COUNT * A::WIDTH);
    // With that, the compiler drops most bounds checks from the inner loop.
    assert!(len < 1 << 16);
    let (out, mut totals) = (&mut sum[at..][..width], [field.zero(); COUNT]);
    for (i, total) in totals.iter_mut().enumerate() {
        *total = field.start(field.load(&out[i * A::WIDTH..]));
    }
    for (index, product) in products.iter().enumerate() {
        // Each coefficient reads the row one step later than the one above it.
        let mut row = &product.row().0[at + len - 2 * pairs.end * len..];
        let own = product.pairs::<A>(ready, index * degree.div_ceil(2));
        for pair in own[pairs.clone()].iter().rev() {
            let both = &row[..2 * len + width];
            let (even, odd) = (&both[len..][..width], &both[..width]);
            row = &row[2 * len..];
            for (i, total) in totals.iter_mut().enumerate() {
                let shifted = [field.load(&even[i * A::WIDTH..]), field.load(&odd[i * A::WIDTH..])];
                *total = P::add(field, *total, shifted, pair);
            }
        }
    }
    for (i, &total) in totals.iter().enumerate() {
        field.reduce(total).store_bytes(&mut out[i * A::WIDTH..]);
    }
}
