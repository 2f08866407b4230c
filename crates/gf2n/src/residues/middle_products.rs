//! The steps of GeMSS's Frobenius map, on residues.
//!
//! To find the roots of an HFE polynomial F, the crate `hfev` raises X to a huge power modulo F. It
//! does that in n steps, each of which takes the middle coefficients of F·a(X²). Its `roots.md` derives
//! the step.
//!
//! Let a have 2H coefficients. F's term fₑ·Xᵉ adds fₑ·a\[H + w − ⌊e/2⌋\] to output 2w if e is even, and
//! to output 2w + 1 if e is odd. Call ⌊e/2⌋ its *shift*. As w runs from 0 to H − 1, each term reads one
//! window of a, and adds to all the even outputs or to all the odd ones.

use simd::{Buffer, Kernel, Simd, Vector};

use super::{
    Residues,
    plain::PlainArray,
    planes::{MIN_LANES, ORIGIN, Plane},
    reduction::Reducer,
    scalars::{self, MAPS_PER_PLANE, MAX_SCALARS},
};
use crate::batch::{Run, Workspace};

/// F's coefficients are held for this many steps at a time, side by side. Then they fill whole vectors,
/// and one matrix takes all their square roots for the next steps.
pub const STEPS_PER_ROOT: usize = 4;

/// Every exponent that F may have, in ascending order. Each has a scalar, which is zero if F lacks it.
fn all_exponents(degree: usize) -> impl Iterator<Item = usize> {
    (0..=degree).filter(|exponent| exponent.count_ones() <= 2)
}

/// The room for the scalars of one step. They number 31 or 48.
const fn scalar_count(degree: usize) -> usize {
    if degree == 129 { 32 } else { 48 }
}

impl Residues<'_> {
    /// Whether [`Self::middle_products`] has code for a polynomial with these ascending exponents.
    ///
    /// Its degree must be 129 or 513, and no exponent may have more than two bits set.
    pub fn supports_exponents(exponents: &[usize]) -> bool {
        matches!(exponents.last(), Some(129 | 513)) && exponents.iter().all(|e| e.count_ones() <= 2)
    }

    /// Takes `steps` steps of the Frobenius map, in the form that `hfev` uses to find the roots of F.
    ///
    /// F = Σ `coefficients[i]`·X^`exponents[i]` has degree D. The polynomial a starts as 1. A step first
    /// takes the square root of each coefficient of F. It then replaces a by the D − 1 coefficients of
    /// F·a(X²) from that of X^(D−1) on. The last a is written to `out`, and nothing else is changed.
    ///
    /// Panics unless [`Self::supports_exponents`] holds, and `out` has D − 1 slots.
    pub fn middle_products(
        &self,
        space: &mut Workspace<'_>,
        out: Run,
        exponents: &[usize],
        coefficients: Run,
        steps: usize,
    ) {
        assert!(Self::supports_exponents(exponents), "no residues for these exponents");
        let degree = exponents[exponents.len() - 1];
        assert!(out.len() == degree - 1 && coefficients.len() == exponents.len());
        let (mut plain, mut reducer) = (PlainArray::new(self.field), Reducer::new(self));
        let [mut state, mut scalars] = [(); 2].map(|()| self.new_planes());
        let (state, scalars) = (state.get_mut(), scalars.get_mut());
        plain.put(space, space.one(), |_| 0);
        plain.store(&mut reducer, state, 0..1);

        let count = scalar_count(degree);
        plain.clear(0..1);
        self.put_scalars(space, &mut plain, exponents, coefficients);
        plain.store(&mut reducer, scalars, 0..STEPS_PER_ROOT * count);

        let (mut tables, mut len) = ([(); 2].map(|()| self.new_scalar_tables()), 1);
        for step in 0..steps {
            let first_scalar = step % STEPS_PER_ROOT * count;
            if first_scalar == 0 {
                reducer.take_roots(scalars, STEPS_PER_ROOT * count);
            }
            let maps = &self.plane_maps;
            let sums = Sums { maps, state, scalars, first_scalar, tables: &mut tables };
            match degree {
                129 => self.backend.run(Step::<129>(sums)),
                _ => self.backend.run(Step::<513>(sums)),
            }
            // A step at most doubles the length of a.
            len = out.len().min(2 * len);
            reducer.reduce(state, len);
        }
        plain.load(self, state, 0, space, out);
    }

    /// Lays out F's coefficients for the steps before the first, which ended with F itself.
    fn put_scalars(
        &self,
        space: &mut Workspace<'_>,
        plain: &mut PlainArray<'_>,
        exponents: &[usize],
        coefficients: Run,
    ) {
        let (degree, mark) = (exponents[exponents.len() - 1], space.mark());
        let count = scalar_count(degree);
        let [factor, all] = [1, STEPS_PER_ROOT * count].map(|len| space.allocate(len));
        let of_step = |step: usize| all.slice(step * count..).slice(..count);
        for (place, exponent) in all_exponents(degree).enumerate() {
            if let Ok(index) = exponents.binary_search(&exponent) {
                space.copy(of_step(STEPS_PER_ROOT - 1).at(place), coefficients.at(index));
            }
        }
        for step in (1..STEPS_PER_ROOT).rev() {
            space.frobenius(of_step(step - 1), of_step(step), 1);
        }
        space.set(factor, &self.divisor.0[..self.field.words()]);
        space.scale(all, factor, all);
        plain.put(space, all, |index| index);
        space.release(mark);
    }
}

/// The memory of a step.
struct Sums<'a> {
    maps: &'a [u64],
    state: &'a mut [Plane],
    scalars: &'a [Plane],
    first_scalar: usize,
    /// For the plane that is being summed, and for the next.
    tables: &'a mut [Buffer; 2],
}

/// One step up to its reduction, for F of degree `D`.
struct Step<'a, const D: usize>(Sums<'a>);

impl<const D: usize> Kernel for Step<'_, D> {
    type Output = ();
    const MULTIPLIES: bool = false;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        if const { S::LANES < MIN_LANES } {
            unreachable!("residues need wide vectors");
        }
        match const { D / 2 / (8 * S::LANES) } {
            1 => self.in_blocks::<S, 1, 1>(simd),
            2 => self.in_blocks::<S, 2, 1>(simd),
            4 => self.in_blocks::<S, 4, 1>(simd),
            _ => self.in_blocks::<S, 4, 2>(simd),
        }
    }
}

impl<const D: usize> Step<'_, D> {
    /// Cuts the even outputs, and the odd ones, into `BLOCKS` blocks whose sums fit the registers.
    #[inline(always)]
    fn in_blocks<S: Simd, const VECTORS: usize, const BLOCKS: usize>(self, simd: S) {
        let Sums { maps, state, scalars, first_scalar, tables } = self.0;
        let words = S::BYTE_MAP_WORDS;
        let [mut now, mut next] =
            tables.each_mut().map(|tables| &mut tables[..MAX_SCALARS * words]);
        assert!(first_scalar < STEPS_PER_ROOT * MAX_SCALARS);
        let mut inputs = maps.chunks_exact(MAPS_PER_PLANE * words).zip(scalars);
        // Tables take long to arrive, so each plane's are made one turn before it is summed.
        for turn in 0..=state.len() {
            if let Some((maps, scalars)) = inputs.next() {
                let scalars = &scalars[ORIGIN + first_scalar..];
                scalars::tabulate(simd, maps, scalars, scalar_count(D), next);
            }
            if let Some(plane) = state.get_mut(turn.wrapping_sub(1)) {
                Self::replace_plane::<S, VECTORS, BLOCKS>(simd, now, plane);
            }
            (now, next) = (next, now);
        }
    }

    /// Replaces a plane of a by its sums. Every block reads the old plane, so none is stored early.
    #[cfg_attr(not(unoptimised), inline(always))]
    fn replace_plane<S: Simd, const VECTORS: usize, const BLOCKS: usize>(
        simd: S,
        tables: &[u64],
        plane: &mut Plane,
    ) {
        let width = 8 * S::LANES;
        let mut blocks = [[[simd.splat(0); VECTORS]; 2]; BLOCKS];
        for (index, sums) in blocks.iter_mut().enumerate() {
            let source = &plane[ORIGIN - 16 + index * VECTORS * width..];
            let mut block = Block { simd, tables, sums: *sums };
            block.add_all(D / 2, source);
            *sums = block.sums;
        }
        let mut outs = plane[ORIGIN..][..D - 1].chunks_exact_mut(2 * width);
        for [even, odd] in &blocks {
            for ((&even, &odd), out) in even.iter().zip(odd).zip(&mut outs) {
                let [low, high] = simd.zip_bytes([even, odd]);
                low.store_bytes(out);
                high.store_bytes(&mut out[width..]);
            }
        }
    }
}

/// Some even outputs and the odd ones beside them, while their terms are added in ascending order.
struct Block<'a, S: Simd, const VECTORS: usize> {
    simd: S,
    /// The tables of the terms that are still to come.
    tables: &'a [u64],
    sums: [[S::Vector; VECTORS]; 2],
}

/// A shift has a term with an even exponent. With at most one bit set, it has an odd one too.
const EVEN: usize = 1;
const BOTH: usize = 2;

impl<S: Simd, const VECTORS: usize> Block<'_, S, VECTORS> {
    /// Adds the terms of every shift up to `half`. `source` starts 16 bytes before the last one's window.
    ///
    /// Each shift is a multiple of 16 plus a constant, so that [`Simd::load_window`] can share loads.
    #[inline(always)]
    fn add_all(&mut self, half: usize, source: &[u8]) {
        let shifted = |by: usize| &source[half - by..][..16 + VECTORS * 8 * S::LANES];
        self.add::<16, BOTH>(shifted(0));
        self.add::<{ 16 - 1 }, BOTH>(shifted(0));
        self.add::<{ 16 - 2 }, BOTH>(shifted(0));
        self.add::<{ 16 - 3 }, EVEN>(shifted(0));
        self.add::<{ 16 - 4 }, BOTH>(shifted(0));
        self.add::<{ 16 - 5 }, EVEN>(shifted(0));
        self.add::<{ 16 - 6 }, EVEN>(shifted(0));
        self.add::<{ 16 - 8 }, BOTH>(shifted(0));
        self.add::<{ 16 - 9 }, EVEN>(shifted(0));
        self.add::<{ 16 - 10 }, EVEN>(shifted(0));
        self.add::<{ 16 - 12 }, EVEN>(shifted(0));
        for high in 4..half.ilog2() {
            self.add::<16, BOTH>(shifted(1 << high));
            self.add::<{ 16 - 1 }, EVEN>(shifted(1 << high));
            self.add::<{ 16 - 2 }, EVEN>(shifted(1 << high));
            self.add::<{ 16 - 4 }, EVEN>(shifted(1 << high));
            self.add::<{ 16 - 8 }, EVEN>(shifted(1 << high));
            for low in 4..high {
                self.add::<16, EVEN>(shifted(1 << high | 1 << low));
            }
        }
        self.add::<16, BOTH>(shifted(half));
    }

    /// Adds the terms of one shift, whose window begins at `source[START]`.
    #[cfg_attr(not(unoptimised), inline(always))]
    fn add<const START: i32, const TERMS: usize>(&mut self, source: &[u8]) {
        let (simd, words) = (self.simd, S::BYTE_MAP_WORDS);
        let tables;
        (tables, self.tables) = self.tables.split_at(TERMS * words);
        for v in 0..VECTORS {
            let window = simd.prepare_bytes(simd.load_window::<START>(&source[v * 8 * S::LANES..]));
            for (parity, sums) in self.sums[..TERMS].iter_mut().enumerate() {
                sums[v] ^= simd.map_bytes(&tables[parity * words..], &window);
            }
        }
    }
}
