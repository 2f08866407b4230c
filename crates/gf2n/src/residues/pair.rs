//! Applying a 2 × 2 matrix of short polynomials to two long ones.
//!
//! That is how several steps of Euclid's algorithm are applied at once.

use core::fmt;

use simd::{Buffer, Kernel, Simd, Vector};

use super::{
    Residues,
    plain::PlainArray,
    planes::{CAPACITY, MIN_LANES, ORIGIN, Plane, Planes, prepare},
    reduction::Reducer,
    scalars::{self, MAPS_PER_PLANE, MAX_SCALARS},
};
use crate::batch::{Run, Workspace};

const FACTOR_LEN: usize = MAX_SCALARS / 4;

/// Two polynomials x and y over the field, held as residues. They are wiped on drop.
///
/// [`Self::combine`] applies several steps of Euclid's algorithm to them at once.
pub struct PolynomialPair<'a> {
    residues: &'a Residues<'a>,
    plain: PlainArray<'a>,
    reducer: Reducer<'a>,
    /// The planes of x and y. The spare vector at the end of x's planes holds the factors of a
    /// combination.
    polynomials: [Planes; 2],
    tables: Buffer,
    len: usize,
}

impl<'a> PolynomialPair<'a> {
    /// The most coefficients in x or y.
    pub const MAX_LEN: usize = CAPACITY;

    /// The coefficients in each factor of [`Self::combine`].
    pub const FACTOR_LEN: usize = FACTOR_LEN;

    /// Copies x and y. Panics if one is too long.
    pub fn new(
        residues: &'a Residues<'a>,
        space: &mut Workspace<'_>,
        polynomials: [Run; 2],
    ) -> Self {
        let len = polynomials[0].len().max(polynomials[1].len());
        assert!(len <= Self::MAX_LEN, "the polynomials are too long");
        let (mut plain, mut reducer) = (PlainArray::new(residues.field), Reducer::new(residues));
        let polynomials = polynomials.map(|run| {
            let mut planes = residues.new_planes();
            plain.clear(0..len);
            plain.put(space, run, |index| index);
            plain.store(&mut reducer, planes.get_mut(), 0..len);
            planes
        });
        Self { residues, plain, reducer, polynomials, tables: residues.new_scalar_tables(), len }
    }

    /// Fills `outs` with coefficients of x and of y, from that of X^`start` on.
    ///
    /// Panics if either reaches past the coefficients that are held.
    pub fn read(&mut self, space: &mut Workspace<'_>, start: usize, outs: [Run; 2]) {
        for (planes, out) in self.polynomials.iter().zip(outs) {
            assert!(start + out.len() <= self.len, "the range lies outside the polynomials");
            self.plain.load(self.residues, planes.get(), start, space, out);
        }
    }

    /// Replaces x and y by two combinations c·(u·x + v·y), and keeps the low `len` coefficients of
    /// each.
    ///
    /// The first of the `rows` gives the new x, and the second the new y. A row holds the polynomials u
    /// and then v, in [`Self::FACTOR_LEN`] slots each. The factor c is a nonzero constant of the field,
    /// which does not affect a GCD.
    ///
    /// Panics if `len` is more than the coefficients that are held.
    pub fn combine(&mut self, space: &mut Workspace<'_>, rows: [Run; 2], len: usize) {
        assert!(len <= self.len && rows.iter().all(|row| row.len() == 2 * FACTOR_LEN));
        self.len = len;
        for (row, run) in rows.into_iter().enumerate() {
            self.plain.put(space, run, |index| CAPACITY + 2 * index + row);
        }
        self.plain.store(
            &mut self.reducer,
            self.polynomials[0].get_mut(),
            CAPACITY..CAPACITY + MAX_SCALARS,
        );

        self.residues.backend.run(Combine {
            maps: &self.residues.plane_maps,
            polynomials: self.polynomials.each_mut().map(Planes::get_mut),
            tables: &mut self.tables,
            len,
        });
        for planes in &mut self.polynomials {
            self.reducer.reduce(planes.get_mut(), len);
        }
    }
}

impl fmt::Debug for PolynomialPair<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("PolynomialPair").field("len", &self.len).finish_non_exhaustive()
    }
}

/// The sums of [`PolynomialPair::combine`], before their reduction.
struct Combine<'a> {
    maps: &'a [u64],
    polynomials: [&'a mut [Plane]; 2],
    tables: &'a mut [u64],
    len: usize,
}

impl Kernel for Combine<'_> {
    type Output = ();
    const MULTIPLIES: bool = false;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        if const { S::LANES < MIN_LANES } {
            unreachable!("residues need wide vectors");
        }
        let (width, words) = (8 * S::LANES, S::BYTE_MAP_WORDS);
        let tables = &mut self.tables[..MAX_SCALARS * words];
        let [xs, ys] = self.polynomials;
        let maps = self.maps.chunks_exact(MAPS_PER_PLANE * words);
        for (maps, (x, y)) in maps.zip(xs.iter_mut().zip(ys)) {
            scalars::tabulate(simd, maps, &x[ORIGIN + CAPACITY..], MAX_SCALARS, tables);
            // From the top down, since a sum reads only coefficients at its own place and below.
            let mut vectors = self.len.min(CAPACITY).div_ceil(width);
            while vectors >= 3 {
                vectors -= 3;
                block::<S, 3>(simd, tables, [x, y], vectors * width);
            }
            match vectors {
                2 => block::<S, 2>(simd, tables, [x, y], 0),
                1 => block::<S, 1>(simd, tables, [x, y], 0),
                _ => {}
            }
        }
    }
}

/// Replaces `VECTORS` vectors of both planes by their sums, from element `at` on.
#[cfg_attr(not(unoptimised), inline(always))]
fn block<S: Simd, const VECTORS: usize>(
    simd: S,
    tables: &[u64],
    planes: [&mut Plane; 2],
    at: usize,
) {
    let (width, words) = (8 * S::LANES, S::BYTE_MAP_WORDS);
    // With a constant count, the compiler unrolls the loop, makes all products first, and runs out of
    // registers.
    let shifts = core::hint::black_box(FACTOR_LEN);
    let mut sums = [[simd.splat(0); VECTORS]; 2];
    for (plane, tables) in planes.iter().zip(tables.chunks_exact(2 * FACTOR_LEN * words)) {
        let source = &plane[ORIGIN + at - FACTOR_LEN..][..FACTOR_LEN + VECTORS * width];
        for shift in 0..shifts.min(FACTOR_LEN) {
            let bytes = prepare::<S, VECTORS>(simd, &source[FACTOR_LEN - shift..]);
            for (row, sums) in sums.iter_mut().enumerate() {
                for (sum, bytes) in sums.iter_mut().zip(&bytes) {
                    *sum ^= simd.map_bytes(&tables[(2 * shift + row) * words..], bytes);
                }
            }
        }
    }
    for (plane, sums) in planes.into_iter().zip(sums) {
        let out = &mut plane[ORIGIN + at..][..VECTORS * width];
        for (v, sum) in sums.iter().enumerate() {
            sum.store_bytes(&mut out[v * width..]);
        }
    }
}
