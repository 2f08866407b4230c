//! The pair values of a signature, with no heap and no multiplier. **Its addresses show its inputs.**
//!
//! Put U, S·U, …, Sˡ⁻¹·U side by side, and call that W. The pair values are then the parts of Wᵀ·Pⱼ·W. A row of Pⱼ·W is a
//! sum of the rows of W, each times an element of Pⱼ. So keep 16 *buckets*, add each row of W to the bucket of its
//! element, and multiply each bucket once. Each matrix is read once, in the order of the stream.

use simd::{Backend, secret::Public};

use crate::{
    PUBLIC_SEED_LEN, Parameters,
    elements::{self, Reader},
    parameters::{MAX_BLOCK, MAX_HEIGHT},
    registers::WritePowers,
    small::{self, Small},
    stream,
};

/// The rows of a block row of Pⱼ·W, as their buckets. A row has a word for each power of S.
type Buckets<const L: usize> = [[[u32; L]; 16]; L];

/// Adds the pair values to `pairs`.
pub fn add_pair_values(
    parameters: &Parameters,
    key: &[u8],
    signature: Public<'_>,
    pairs: &mut [Small],
) {
    match parameters.block() {
        2 => add::<2>(parameters, key, signature, pairs),
        3 => add::<3>(parameters, key, signature, pairs),
        4 => add::<4>(parameters, key, signature, pairs),
        _ => add::<MAX_BLOCK>(parameters, key, signature, pairs),
    }
}

#[inline(never)]
fn add<const L: usize>(
    parameters: &Parameters,
    key: &[u8],
    signature: Public<'_>,
    pairs: &mut [Small],
) {
    let (v, r, mut signature) =
        (parameters.vinegar(), parameters.vectors(), elements::of(&signature));
    let mut w = [[0; L]; MAX_HEIGHT];
    let w = &mut w.as_chunks_mut::<L>().0[..parameters.n()];
    for band in w.iter_mut() {
        let mut powers = [[0; L]; L];
        powers[0].fill_with(|| signature.take(r));
        Backend::PORTABLE.run(WritePowers { l: L, height: L, powers: powers.as_flattened_mut() });
        *band = core::array::from_fn(|row| powers.map(|power| power[row]));
    }

    let (seed, corners) =
        key.split_first_chunk::<PUBLIC_SEED_LEN>().expect("its length was checked");
    let from = |row: usize, is_oil: bool| stream::reader(seed, parameters.start_of(0, row, is_oil));
    let (mut p11, mut p12, mut p21) = (from(0, false), from(0, true), from(v, false));
    let mut p22 = elements::of(corners);
    for pairs in pairs.chunks_exact_mut(L * L) {
        for (row, band) in w.iter().enumerate() {
            let mut buckets = [[[0; L]; 16]; L];
            if row < v {
                sort(&mut p11, &w[..v], &mut buckets);
                sort(&mut p12, &w[v..], &mut buckets);
            } else {
                sort(&mut p21, &w[..v], &mut buckets);
                sort(&mut p22, &w[v..], &mut buckets);
            }
            for (left, buckets) in band.iter().zip(&mut buckets) {
                add_outer_product(r, left, small::sum_of_buckets(buckets), pairs);
            }
        }
    }
}

/// Reads a block for each band of W.
#[inline(never)]
fn sort<const L: usize>(
    blocks: &mut Reader<impl Iterator<Item = u8>>,
    bands: &[[[u32; L]; L]],
    buckets: &mut Buckets<L>,
) {
    for band in bands {
        for buckets in buckets.iter_mut() {
            let elements = blocks.take(L);
            for (column, row) in band.iter().enumerate() {
                let bucket = &mut buckets[small::element(elements, column)];
                *bucket = small::add(*bucket, row);
            }
        }
    }
}

/// Adds the transpose of the row `left` of W, times the row `right`.
fn add_outer_product<const L: usize>(
    r: usize,
    left: &[u32; L],
    right: [u32; L],
    pairs: &mut [Small],
) {
    let multiples = small::multiples(right);
    for (&left, pairs) in left.iter().zip(pairs.as_chunks_mut::<L>().0) {
        for vector in 0..r.min(8) {
            let terms = pairs.iter_mut().zip(&multiples[small::element(left, vector)]);
            terms.for_each(|(pair, term)| pair[vector] ^= term);
        }
    }
}
