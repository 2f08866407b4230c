//! Sums of products, and their reduction.

use arrayvec::ArrayVec;
use simd::{Simd, Vector};

use super::{Row, Term};
use crate::{Arithmetic, FieldKernel, MAX_WIDTH};

/// The most pairs of coefficients that are prepared at a time.
const PAIRS: usize = 64;

/// The most terms that are added at a time.
const TERMS: usize = 16;

/// The degree and the modulus.
#[derive(Clone, Copy)]
pub struct Modulus {
    pub degree: usize,
    /// t^degree.
    pub tail: [u8; 4],
}

/// Adds terms to a row.
pub struct AddTerms<'a, 'b> {
    pub modulus: Modulus,
    pub sum: &'a mut Row,
    pub terms: &'a mut dyn Iterator<Item = Term<'b>>,
}

impl FieldKernel for AddTerms<'_, '_> {
    type Output = ();

    #[inline(always)]
    fn run<A: Arithmetic>(self, field: A) {
        let Self { modulus, sum, terms } = self;
        let pairs = modulus.degree.div_ceil(2);
        let mut factors = ArrayVec::<A::Factors, PAIRS>::new();
        let mut rows = ArrayVec::<&[u8], TERMS>::new();
        for Term { factor, row, negated } in terms {
            assert_eq!(row.len(), sum.len());
            if rows.is_full() || factors.len() + pairs > PAIRS.min(A::CAPACITY) {
                convolve(field, modulus.degree, sum, &rows, Scalars(&factors));
                factors.clear();
                rows.clear();
            }
            rows.push(&row.bytes);
            let signed = |byte: u8| if negated { field.negate(byte) } else { byte };
            for pair in 0..pairs {
                let at = 2 * pair * factor.stride;
                let (even, odd) = (factor.bytes[at], factor.bytes[at + factor.stride]);
                factors.push(field.factors([signed(even), signed(odd)]));
            }
        }
        convolve(field, modulus.degree, sum, &rows, Scalars(&factors));
        reduce(field, modulus, sum);
    }
}

/// Multiplies matching elements of two rows of [`super::LANES`].
pub struct MultiplyLanes<'a> {
    pub modulus: Modulus,
    pub product: &'a mut Row,
    pub rows: [&'a Row; 2],
}

impl FieldKernel for MultiplyLanes<'_> {
    type Output = ();

    #[inline(always)]
    fn run<A: Arithmetic>(self, field: A) {
        let Self { modulus, product, rows: [a, b] } = self;
        let words = Lanes(b.bytes[b.start()..].as_chunks().0.as_chunks().0);
        convolve(field, modulus.degree, product, &[&a.bytes], words);
        reduce(field, modulus, product);
    }
}

/// The left sides of some products, as pairs of coefficients.
trait Factors<A: Arithmetic> {
    type Pair;

    fn pairs(&self) -> &[Self::Pair];

    fn add(field: A, sum: A::Sum, rows: [A::Vector; 2], pair: &Self::Pair) -> A::Sum;
}

/// One element for a whole row.
struct Scalars<'a, A: Arithmetic>(&'a [A::Factors]);

impl<A: Arithmetic> Factors<A> for Scalars<'_, A> {
    type Pair = A::Factors;

    #[inline(always)]
    fn pairs(&self) -> &[A::Factors] {
        self.0
    }

    #[inline(always)]
    fn add(field: A, sum: A::Sum, rows: [A::Vector; 2], pair: &A::Factors) -> A::Sum {
        field.add_scaled(sum, rows, pair)
    }
}

/// An element for each of eight, so that a coefficient is a word.
struct Lanes<'a>(&'a [[[u8; 8]; 2]]);

impl<A: Arithmetic> Factors<A> for Lanes<'_> {
    type Pair = [[u8; 8]; 2];

    #[inline(always)]
    fn pairs(&self) -> &[Self::Pair] {
        self.0
    }

    #[inline(always)]
    fn add(field: A, sum: A::Sum, rows: [A::Vector; 2], &[even, odd]: &Self::Pair) -> A::Sum {
        let (simd, [even, odd]) = (field.simd(), [even, odd].map(u64::from_le_bytes));
        field.add_multiplied(sum, rows, [simd.splat(even), simd.splat(odd)])
    }
}

/// Adds the products as polynomials in t, which have 2·`degree` − 1 coefficients.
#[inline(always)]
fn convolve<A: Arithmetic, F: Factors<A>>(
    field: A,
    degree: usize,
    sum: &mut Row,
    rows: &[&[u8]],
    factors: F,
) {
    let (len, start, pairs) = (sum.len(), sum.start(), degree.div_ceil(2));
    // The pairs whose shifted rows reach into this register.
    let (mut first, mut last) = (0, 0);
    for at in (0..(2 * degree - 1) * len).step_by(A::WIDTH) {
        while (2 * first + 1 + degree) * len <= at {
            first += 1;
        }
        while last < pairs && 2 * last * len < at + A::WIDTH {
            last += 1;
        }
        let out = &mut sum.bytes[start + at..];
        let mut total = field.start(field.load(out));
        for (term, row) in rows.iter().enumerate() {
            let mut end = start + at + A::WIDTH - 2 * first * len;
            for pair in &factors.pairs()[term * pairs..][first..last] {
                let both = &row[end - A::WIDTH - len..end];
                total = F::add(field, total, [field.load(&both[len..]), field.load(both)], pair);
                end = end.wrapping_sub(2 * len);
            }
        }
        field.reduce(total).store_bytes(out);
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
    let growth = tail.iter().rposition(|&coefficient| coefficient != 0).unwrap_or(0);
    let mut size = 2 * degree - 1;
    while size > degree {
        let reduced = degree.max(size - degree + growth);
        for at in (0..size * len).step_by(A::WIDTH) {
            let mut value = field.simd().splat(0);
            if at < reduced * len {
                let own = field.load(&bytes[at..]);
                let mut total = field.start(own ^ (own & from_edge(field, at, edge)));
                for j in (0..=growth).step_by(2) {
                    let (even, odd) = (j * len, (j + 1) * len);
                    let upper = [
                        field.load(&bytes[edge + at - even..]) & from_edge(field, at, even),
                        field.load(&bytes[edge + at - odd..]) & from_edge(field, at, odd),
                    ];
                    total = field.add_scaled(total, upper, &field.factors([tail[j], tail[j + 1]]));
                }
                value = field.reduce(total);
            }
            value.store_bytes(&mut bytes[at..]);
        }
        size = reduced;
    }
}
