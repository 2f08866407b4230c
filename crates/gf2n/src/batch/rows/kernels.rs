//! The loops over rows, each written once for all back ends and splits.

use core::marker::PhantomData;

use simd::{Kernel, MAX_LANES, Simd, Vector};

use super::{Product, Rows, SPREAD, STRIDE, Slot, Sum, ZEROS};
use crate::batch::{
    Representation,
    toom::{Array, Split, Wide},
};

/// The most points whose sums one pass over the products keeps.
const MAX_GROUP: usize = 5;

/// Work on rows that is generic over the split as well as the back end.
pub trait Operation {
    /// See [`Kernel::MULTIPLIES`].
    const MULTIPLIES: bool;

    fn run<S: Simd, T: Split>(self, simd: S, words: &mut [u64], form: &Representation);
}

/// An [`Operation`] together with its memory and its split, which makes it a [`Kernel`].
pub struct Bound<'a, O, T>(pub O, pub &'a mut [u64], pub &'a Representation, pub PhantomData<T>);

impl<O: Operation, T: Split> Kernel for Bound<'_, O, T> {
    type Output = ();
    const MULTIPLIES: bool = O::MULTIPLIES;
    const MAPS_BYTES: bool = false;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        self.0.run::<S, T>(simd, self.1, self.2);
    }
}

/// The words of `count` planes from `start` on. Planes lie a constant distance apart, so this one
/// bounds check covers them all.
#[inline(always)]
fn planes(words: &[u64], start: usize, count: usize) -> &[u64] {
    &words[start..start + (count - 1) * STRIDE + MAX_LANES]
}

/// Adds to `limbs` those of the vector of elements at `start`.
#[inline(always)]
fn add_limbs<S: Simd, T: Split>(simd: S, words: &[u64], start: usize, limbs: &mut [S::Vector]) {
    let source = planes(words, start + T::POINTS * STRIDE, T::LIMBS);
    for (index, limb) in limbs.iter_mut().enumerate() {
        *limb ^= simd.load(&source[index * STRIDE..]);
    }
}

/// Writes a vector of elements at `start`, as values at the points and as limbs.
#[cfg_attr(not(unoptimised), inline(always))]
fn store<S: Simd, T: Split>(words: &mut [u64], start: usize, limbs: &[S::Vector]) {
    let out = &mut words[start..start + (T::POINTS + T::LIMBS - 1) * STRIDE + MAX_LANES];
    let mut points = T::Points::filled(limbs[0]);
    T::evaluate(limbs, points.as_mut());
    for (index, value) in points.as_ref().iter().enumerate() {
        value.store(&mut out[index * STRIDE..]);
    }
    for (index, limb) in limbs.iter().enumerate() {
        limb.store(&mut out[(T::POINTS + index) * STRIDE..]);
    }
}

/// Copies the limbs from `source` on to the even columns of a scratch row, and returns that row.
#[inline(always)]
fn spread<T: Split>(words: &mut [u64], source: Slot) -> Slot {
    let row = SPREAD * (T::POINTS + T::LIMBS) * STRIDE;
    for limb in (T::POINTS..T::POINTS + T::LIMBS).map(|plane| plane * STRIDE) {
        let values = &words[source.index() + limb..][..Rows::WIDTH.div_ceil(2)];
        let mut plane = [0; STRIDE];
        for (column, &value) in values.iter().enumerate() {
            plane[2 * column] = value;
        }
        words[row + limb..][..STRIDE].copy_from_slice(&plane);
    }
    Slot(row as u32)
}

/// Sets a row to a sum of products and two addends.
pub struct Combine<'a> {
    pub out: Slot,
    pub width: usize,
    /// A copy would read several of its fields in one load, which must wait for their separate stores.
    pub sum: &'a Sum<'a>,
}

impl Operation for Combine<'_> {
    const MULTIPLIES: bool = true;

    #[inline(always)]
    fn run<S: Simd, T: Split>(self, simd: S, words: &mut [u64], form: &Representation) {
        static RAMP: [[u64; MAX_LANES]; 2] = [[!0; MAX_LANES], [0; MAX_LANES]];
        let zero = simd.splat(0);
        let &Sum { products, scalar_products, addend, spread: to_spread } = self.sum;
        let addends = [addend, to_spread.map_or(ZEROS, |source| spread::<T>(words, source))];
        let mut common = T::Points::filled([0; 2]);
        if !scalar_products.is_empty() {
            let (groups, rest) = common.as_mut().as_chunks_mut::<MAX_GROUP>();
            for (pass, sums) in groups.iter_mut().enumerate() {
                let words = &words[pass * MAX_GROUP * STRIDE..];
                sum_scalar_products(simd.narrow(), scalar_products, words, sums);
            }
            if !rest.is_empty() {
                let words = &words[groups.len() * MAX_GROUP * STRIDE..];
                sum_scalar_products(simd.narrow(), scalar_products, words, rest);
            }
        }
        let mut points = T::Points::filled(Wide::from([zero; 2]));
        // The next operation mostly needs the first columns first. In ascending order, it can start while
        // this one is still reducing its last vector.
        for offset in (0..self.width.div_ceil(S::LANES)).map(|block| block * S::LANES) {
            let mut limbs = T::Limbs::filled(zero);
            if !products.is_empty() || !scalar_products.is_empty() {
                self.accumulate_all(simd, words, offset, points.as_mut());
                if !scalar_products.is_empty() {
                    for (point, &[low, high]) in points.as_mut().iter_mut().zip(common.as_ref()) {
                        *point = *point ^ Wide::from([simd.splat(low), simd.splat(high)]);
                    }
                }
                limbs = form.reduce_product_simply::<S, T>(simd, points.as_ref());
            }
            for addend in addends {
                add_limbs::<S, T>(simd, words, addend.index() + offset, limbs.as_mut());
            }
            let count = S::LANES.min(self.width - offset);
            let inside = simd.load(&RAMP.as_flattened()[MAX_LANES - count..]);
            for limb in limbs.as_mut() {
                *limb = *limb & inside;
            }
            store::<S, T>(words, self.out.index() + offset, limbs.as_ref());
        }
    }
}

impl Combine<'_> {
    /// Sums the products at every point, in as few passes as the registers allow.
    #[inline(always)]
    fn accumulate_all<S: Simd>(
        &self,
        simd: S,
        words: &[u64],
        offset: usize,
        sums: &mut [Wide<S::Vector>],
    ) {
        let group = S::PRODUCTS_IN_REGISTERS.min(MAX_GROUP);
        let grouped = sums.len() - sums.len() % group;
        for first in (0..grouped / group).map(|pass| pass * group) {
            self.accumulate(simd, &words[first * STRIDE..], offset, &mut sums[first..][..group]);
        }
        if grouped < sums.len() {
            self.accumulate(simd, &words[grouped * STRIDE..], offset, &mut sums[grouped..]);
        }
    }

    /// The inner loop: sums the products in the first planes, as many as `sums` has.
    #[cfg_attr(not(unoptimised), inline(always))]
    fn accumulate<S: Simd>(
        &self,
        simd: S,
        words: &[u64],
        offset: usize,
        sums: &mut [Wide<S::Vector>],
    ) {
        let (count, columns) = (sums.len(), &words[offset..]);
        let mut totals = [simd.no_products(); MAX_GROUP];
        for &Product { scalars: [b, a], rows: [x, y] } in self.sum.products {
            let (a, x) = (planes(words, a.index(), count), planes(columns, x.index(), count));
            // Where pairs pay, the multiplier is the limit, and adding zeros costs less than this branch.
            if !S::PAIRS_TERMS && b == ZEROS && y == ZEROS {
                for (point, total) in totals[..count].iter_mut().enumerate() {
                    *total = simd.add_products(*total, &x[point * STRIDE..], a[point * STRIDE]);
                }
                continue;
            }
            let (b, y) = (planes(words, b.index(), count), planes(columns, y.index(), count));
            for (point, total) in totals[..count].iter_mut().enumerate() {
                let at = point * STRIDE;
                *total = simd.add_offset_products(*total, [&x[at..], &y[at..]], [b[at], a[at]]);
            }
        }
        for (sum, &total) in sums.iter_mut().zip(&totals) {
            *sum = simd.split_products(total).into();
        }
    }
}

/// Sums the products of each product's two scalars, in as many planes as `sums` has. Each sum is a low and
/// a high word.
#[cfg_attr(not(unoptimised), inline(always))]
fn sum_scalar_products<S: Simd>(
    simd: S,
    products: &[Product],
    words: &[u64],
    sums: &mut [[u64; 2]],
) {
    let (count, mut totals) = (sums.len(), [simd.no_products(); MAX_GROUP]);
    for &Product { scalars: [b, a], .. } in products {
        let (b, a) = (planes(words, b.index(), count), planes(words, a.index(), count));
        for (point, total) in totals[..count].iter_mut().enumerate() {
            let at = point * STRIDE;
            *total = simd.first_product(simd.add_products(*total, &a[at..], b[at]));
        }
    }
    for (sum, &total) in sums.iter_mut().zip(&totals) {
        for (word, half) in sum.iter_mut().zip(simd.split_products(total)) {
            let mut lanes = [0; MAX_LANES];
            half.store(&mut lanes);
            *word = lanes[0];
        }
    }
}

/// Squares the first elements of a row.
pub struct Square {
    pub out: Slot,
    pub width: usize,
    pub source: Slot,
}

impl Operation for Square {
    /// The back ends that could share this kernel all square by byte shuffles, not by their multiplier.
    const MULTIPLIES: bool = false;

    #[inline(always)]
    fn run<S: Simd, T: Split>(self, simd: S, words: &mut [u64], form: &Representation) {
        for offset in (0..self.width.div_ceil(S::LANES)).map(|block| block * S::LANES) {
            let mut limbs = T::Limbs::filled(simd.splat(0));
            add_limbs::<S, T>(simd, words, self.source.index() + offset, limbs.as_mut());
            let limbs = form.square_simply::<S, T>(simd, limbs);
            store::<S, T>(words, self.out.index() + offset, limbs.as_ref());
        }
    }
}
