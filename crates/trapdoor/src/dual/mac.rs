//! MAC polynomials over GF(2)\[t\] / (t²¹ + t² + 1). Everything here is public.

use alloc::vec::Vec;

use simd::{Backend, Buffer, Kernel, Simd};

/// The degree of the field.
pub const BITS: usize = 21;

/// The words of a plane, which has one bit for each equation.
pub const PLANE: usize = 4;

/// One element for each equation, as [`BITS`] planes.
pub type Sliced = [u64; BITS * PLANE];

fn times_t(a: u32) -> u32 {
    (a << 1) ^ ((a >> (BITS - 1)) * (1 << BITS | 0b101))
}

fn multiply(a: u32, b: u32) -> u32 {
    (0..BITS).rev().fold(0, |product, bit| times_t(product) ^ ((b >> bit & 1) * a))
}

/// The power 2²¹ − 2.
fn invert(a: u32) -> u32 {
    let step = |(product, power): (u32, u32), _| {
        let power = multiply(power, power);
        (multiply(product, power), power)
    };
    (1..BITS).fold((1, a), step).0
}

/// The value at `point` of the polynomial with these coefficients, from the highest down.
pub fn evaluate(coefficients: impl Iterator<Item = u32>, point: u32) -> u32 {
    // The products of `point` with each third of an element.
    let (mut tables, mut power) = ([[0; 128]; 3], point);
    for table in &mut tables {
        for bit in 0..7 {
            (0..1 << bit).for_each(|low| table[1 << bit | low] = table[low] ^ power);
            power = times_t(power);
        }
    }
    coefficients.fold(0, |sum, coefficient| {
        (0..3).fold(coefficient, |next, i| next ^ tables[i][(sum >> (7 * i)) as usize % 128])
    })
}

#[inline(always)]
fn add(to: &mut [u64], from: &[u64]) {
    to.iter_mut().zip(from).for_each(|(to, from)| *to ^= from);
}

/// `to` += `scalar`·`from`.
#[inline(always)]
fn add_multiple(to: &mut Sliced, scalar: u32, from: &Sliced) {
    let (mut product, mut bits) = ([0; (2 * BITS - 1) * PLANE], scalar);
    while bits != 0 {
        add(&mut product[bits.trailing_zeros() as usize * PLANE..][..from.len()], from);
        bits &= bits - 1;
    }
    // t²¹ = t² + 1. Only the top plane lands above the degree again.
    let (low, high) = product.split_at_mut(BITS * PLANE);
    let (rest, top) = high.split_at_mut((BITS - 2) * PLANE);
    add(rest, top);
    add(&mut low[2 * PLANE..], rest);
    add(low, high);
    add(to, low);
}

/// The values of all polynomials at one point, by Horner's rule.
pub struct Horner<'a>(pub &'a [Sliced], pub u32);

impl Kernel for Horner<'_> {
    type Output = Sliced;
    const MULTIPLIES: bool = false;
    const MAPS_BYTES: bool = false;

    /// Plain loops, which the compiler vectorises with the back end's features.
    #[inline(always)]
    fn run<S: Simd>(self, _: S) -> Sliced {
        let mut sum = [0; _];
        for &(mut next) in self.0.iter().rev() {
            add_multiple(&mut next, self.1, &sum);
            sum = next;
        }
        sum
    }
}

/// Polynomials in the basis of products of the Wᵢ, ready for evaluation on whole cosets.
pub struct Transform {
    /// Wᵢ at each power of t.
    twiddles: Vec<[u32; BITS]>,
    coefficients: Buffer,
}

impl Transform {
    pub fn new(polynomials: &[Sliced]) -> Self {
        let len = polynomials.len().next_power_of_two();
        let mut buffer = Buffer::zeroed(len * BITS * PLANE);
        let coefficients: &mut [Sliced] = buffer.as_chunks_mut().0;
        coefficients[..polynomials.len()].copy_from_slice(polynomials);

        // The monic multiple of each Wᵢ, by its coefficients of X, X², X⁴, …, and its values.
        let mut monic =
            Vec::from([(Vec::from([1]), core::array::from_fn::<u32, BITS, _>(|k| 1 << k))]);
        for i in 1..len.ilog2() as usize {
            // W·(W + W(t^(i−1))) vanishes on one more dimension.
            let (terms, values) = &monic[i - 1];
            let at_next = values[i - 1];
            let term = |k: usize| {
                let square = k.checked_sub(1).map_or(0, |k| multiply(terms[k], terms[k]));
                square ^ terms.get(k).map_or(0, |&term| multiply(term, at_next))
            };
            monic.push((
                (0..=i).map(term).collect(),
                values.map(|value| multiply(value, value ^ at_next)),
            ));
        }

        for (i, (terms, values)) in monic.iter().enumerate().rev() {
            // Long division leaves the remainder in the low half and the quotient in the high one.
            for block in coefficients.chunks_exact_mut(2 << i) {
                for top in (1 << i..2 << i).rev() {
                    let quotient = core::mem::replace(&mut block[top], [0; _]);
                    add_multiple(&mut block[top], values[i], &quotient);
                    for (k, &term) in terms[..i].iter().enumerate() {
                        add_multiple(&mut block[top - (1 << i) + (1 << k)], term, &quotient);
                    }
                }
            }
        }
        let normalise = |(i, (_, values)): (usize, &(_, [u32; BITS]))| {
            let inverse = invert(values[i]);
            values.map(|value| multiply(value, inverse))
        };
        Self { twiddles: monic.iter().enumerate().map(normalise).collect(), coefficients: buffer }
    }

    /// The points in a coset.
    pub fn len(&self) -> usize {
        self.coefficients.len() / (BITS * PLANE)
    }

    /// Writes the values at the [`Self::len`] points from `first` on, which is a multiple of that.
    pub fn evaluate(&self, backend: Backend, first: usize, values: &mut [Sliced]) {
        values.as_flattened_mut().copy_from_slice(&self.coefficients);
        backend.run(Butterflies { twiddles: &self.twiddles, first, values });
    }
}

struct Butterflies<'a> {
    twiddles: &'a [[u32; BITS]],
    first: usize,
    values: &'a mut [Sliced],
}

impl Kernel for Butterflies<'_> {
    type Output = ();
    const MULTIPLIES: bool = false;
    const MAPS_BYTES: bool = false;

    #[inline(always)]
    fn run<S: Simd>(self, _: S) {
        for (i, basis) in self.twiddles.iter().enumerate().rev() {
            for (index, block) in self.values.chunks_exact_mut(2 << i).enumerate() {
                let point = self.first + (index << (i + 1));
                let twiddle =
                    (0..BITS).fold(0, |sum, k| sum ^ ((point >> k & 1) as u32 * basis[k]));
                let (low, high) = block.split_at_mut(1 << i);
                for (low, high) in low.iter_mut().zip(high) {
                    add_multiple(low, twiddle, high);
                    add(high, low);
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use alloc::vec;

    use super::*;

    #[test]
    fn the_three_evaluations_agree() {
        let word =
            |i: usize| (i as u64 + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(i as u32);
        let polynomials: Vec<Sliced> =
            (0..45).map(|i| core::array::from_fn(|k| word(100 * i + k))).collect();
        let lane = |sliced: &Sliced| {
            (0..BITS).map(|k| (sliced[k * PLANE + 1] as u32 & 1) << k).sum::<u32>()
        };
        let transform = Transform::new(&polynomials);
        for (backend, first) in
            Backend::available().flat_map(|backend| [(backend, 0), (backend, 0x3_a5c0)])
        {
            let mut values = vec![[0; _]; transform.len()];
            transform.evaluate(backend, first, &mut values);
            for (point, value) in (first as u32..).zip(&values) {
                let plain =
                    polynomials.iter().rev().fold(0, |sum, a| multiply(sum, point) ^ lane(a));
                assert_eq!(lane(value), plain);
                assert_eq!(evaluate(polynomials.iter().rev().map(lane), point), plain);
                assert_eq!(backend.run(Horner(&polynomials, point)), *value);
            }
        }
    }
}
