//! Montgomery's reduction. `residues.md` derives it.
//!
//! Products need a residue's values, which the planes hold. The two matrices need its digits. So short
//! *stages* before and after each matrix turn one into the other, modulus by modulus.

use core::ops::Range;

use simd::{Kernel, Simd, Vector};

use super::{
    Residues,
    modulus::{Digits, Modulus},
    planes::{CAPACITY, MIN_LANES, ORIGIN, Plane, Planes, WIDEST},
};

/// The elements that pass through all stages together. Their digits stay in the fastest cache.
const STRIP: usize = 2 * WIDEST;

/// The constant maps of one modulus. The first multiplies by its point α. The others are a small matrix,
/// which is listed by input, and has two outputs.
pub const MAPS_PER_MODULUS: usize = 7;

/// The maps of a modulus in the first base. Its matrix takes the planes of c to the digits of c·`factor`.
pub fn first_images(modulus: Modulus, factor: Digits) -> [u64; MAPS_PER_MODULUS] {
    images(modulus, modulus.units().map(|unit| modulus.multiply_residues(unit, factor)))
}

/// The maps of a modulus in the second base. Its matrix takes the digits of q to the planes of
/// q·`factor`.
pub fn second_images(modulus: Modulus, factor: Digits) -> [u64; MAPS_PER_MODULUS] {
    images(modulus, [modulus.evaluate(factor), modulus.evaluate(modulus.times_t(factor)), [0; 2]])
}

fn images(modulus: Modulus, [[a, b], [c, d], [e, f]]: [[u8; 2]; 3]) -> [u64; MAPS_PER_MODULUS] {
    [modulus.point(), a, b, c, d, e, f].map(|digit| modulus.images(digit))
}

/// The memory for reductions, which is wiped on drop.
pub struct Reducer<'a> {
    pub residues: &'a Residues<'a>,
    /// One row for each modulus, with a strip's digits: a vector of x₀, its vector of x₁, and so on.
    digits: Planes,
}

impl<'a> Reducer<'a> {
    pub fn new(residues: &'a Residues<'a>) -> Self {
        let [first, second] = residues.moduli;
        Self { residues, digits: Planes::zeroed(second + first.max(second)) }
    }

    /// Turns the first `len` sums of products into stored elements.
    pub fn reduce(&mut self, planes: &mut [Plane], len: usize) {
        for strip in self.strips(0..len) {
            self.run(Stage::Quotient, planes, &strip);
            let (to_second, [first, second]) = (&self.residues.to_second, self.rows());
            to_second.apply(first, second, 0..2 * strip.len());
            self.run(Stage::AddMultiple, planes, &strip);
            self.restore_first(planes, &strip);
        }
    }

    /// Computes all other planes from those of the second base.
    pub fn complete(&mut self, planes: &mut [Plane], elements: Range<usize>) {
        for strip in self.strips(elements) {
            self.run(Stage::Interpolate, planes, &strip);
            self.restore_first(planes, &strip);
        }
    }

    /// Applies the matrix of roots to the first `len` stored scalars.
    pub fn take_roots(&mut self, planes: &mut [Plane], len: usize) {
        let second = &mut planes[self.residues.second_planes()];
        let roots = &mut self.digits.get_mut()[..second.len()];
        self.residues.to_roots.apply(second, roots, 0..len);
        for (plane, roots) in second.iter_mut().zip(roots) {
            plane[ORIGIN..][..len].copy_from_slice(&roots[ORIGIN..][..len]);
        }
        self.complete(planes, 0..len);
    }

    /// Step 2 of a reduction, from the digits of the second base on.
    fn restore_first(&mut self, planes: &mut [Plane], strip: &Range<usize>) {
        let (to_first, [first, second]) = (&self.residues.to_first, self.rows());
        to_first.apply(second, first, 0..2 * strip.len());
        self.run(Stage::Evaluate, planes, strip);
    }

    /// Cuts the elements into strips. The last is rounded up to whole vectors.
    fn strips(&self, elements: Range<usize>) -> impl Iterator<Item = Range<usize>> + use<> {
        let end =
            elements.start + elements.len().next_multiple_of(8 * self.residues.backend.lanes());
        elements.step_by(STRIP).map(move |start| start..end.min(start + STRIP))
    }

    /// The rows of digits for each base.
    fn rows(&mut self) -> [&mut [Plane]; 2] {
        let [first, second] = self.residues.moduli;
        self.digits.get_mut()[..first + second].split_at_mut(first).into()
    }

    fn run(&mut self, stage: Stage, planes: &mut [Plane], strip: &Range<usize>) {
        let Residues { moduli: [first, second], reduction_maps: maps, backend, .. } = self.residues;
        let (pairs, thirds) = planes.split_at_mut(2 * (first + second));
        let (moduli, thirds) = match stage {
            Stage::Quotient | Stage::Evaluate => (0..*first, thirds),
            Stage::AddMultiple | Stage::Interpolate => (*first..first + second, &mut [][..]),
        };
        let (pairs, digits) = (pairs.as_chunks_mut().0, self.digits.get_mut());
        backend.run(Pass { stage, maps, moduli, pairs, thirds, digits, strip: strip.clone() });
    }
}

#[derive(Clone, Copy)]
enum Stage {
    /// In the first base, from the planes of c to the digits of q.
    Quotient,
    /// In the second base, adds q·N/M² to the planes. Then interpolates.
    AddMultiple,
    /// In the second base, from planes to digits.
    Interpolate,
    /// In the first base, from digits to planes.
    Evaluate,
}

/// One stage for one strip.
struct Pass<'a> {
    stage: Stage,
    /// The base, as indices into the maps, the pairs of planes and the rows of digits.
    moduli: Range<usize>,
    maps: &'a [u64],
    pairs: &'a mut [[Plane; 2]],
    digits: &'a mut [Plane],
    /// The third planes of the moduli that the base starts with.
    thirds: &'a mut [Plane],
    strip: Range<usize>,
}

impl Kernel for Pass<'_> {
    type Output = ();
    const MULTIPLIES: bool = false;

    /// A constant stage keeps the choice out of the loop.
    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        if const { S::LANES < MIN_LANES } {
            unreachable!("residues need wide vectors");
        }
        match self.stage {
            Stage::Quotient => self.each_vector(simd, Stage::Quotient),
            Stage::AddMultiple => self.each_vector(simd, Stage::AddMultiple),
            Stage::Interpolate => self.each_vector(simd, Stage::Interpolate),
            Stage::Evaluate => self.each_vector(simd, Stage::Evaluate),
        }
    }
}

impl Pass<'_> {
    #[inline(always)]
    fn each_vector<S: Simd>(self, simd: S, stage: Stage) {
        let (width, words) = (8 * S::LANES, MAPS_PER_MODULUS * S::BYTE_MAP_WORDS);
        let maps = self.maps[self.moduli.start * words..].chunks_exact(words);
        let (pairs, rows) = (&mut self.pairs[self.moduli.clone()], &mut self.digits[self.moduli]);
        for (v, element) in self.strip.step_by(width).enumerate() {
            // Checking this once keeps checks out of the loop.
            assert!(element <= CAPACITY + WIDEST - width && v < STRIP / width);
            let (at, mut thirds) = (ORIGIN + element, self.thirds.iter_mut());
            for (([p0, p1], row), maps) in pairs.iter_mut().zip(&mut *rows).zip(maps.clone()) {
                let (x0, x1) = row[ORIGIN + 2 * v * width..].split_at_mut(width);
                let third = thirds.next().map(|plane| &mut plane[at..]);
                stage.apply(simd, maps, [&mut p0[at..], &mut p1[at..]], third, [x0, x1]);
            }
        }
    }
}

impl Stage {
    /// Takes the stage for one vector, modulo one modulus.
    #[cfg_attr(not(unoptimised), inline(always))]
    fn apply<S: Simd>(
        self,
        simd: S,
        maps: &[u64],
        planes: [&mut [u8]; 2],
        third: Option<&mut [u8]>,
        digits: [&mut [u8]; 2],
    ) {
        let mut values = [simd.load_bytes(planes[0]), simd.load_bytes(planes[1])];
        let [x0, x1] = [simd.load_bytes(digits[0]), simd.load_bytes(digits[1])];
        match self {
            Self::Quotient => {
                let mut q = [simd.splat(0); 2];
                add_column(simd, maps, 0, values[0], &mut q);
                add_column(simd, maps, 1, values[1], &mut q);
                if let Some(third) = third {
                    add_column(simd, maps, 2, simd.load_bytes(third), &mut q);
                }
                store(q, digits);
            }
            Self::AddMultiple => {
                add_column(simd, maps, 0, x0, &mut values);
                add_column(simd, maps, 1, x1, &mut values);
                store(interpolate(simd, maps, values), digits);
                store(values, planes);
            }
            Self::Interpolate => store(interpolate(simd, maps, values), digits),
            Self::Evaluate => {
                let at_point = x0 ^ simd.map_bytes(maps, &simd.prepare_bytes(x1));
                store([at_point, at_point ^ x1], planes);
                if let Some(third) = third {
                    x1.store_bytes(third);
                }
            }
        }
    }
}

/// The digits of the residue that has these values at α and α + 1.
#[inline(always)]
fn interpolate<S: Simd>(simd: S, maps: &[u64], [p0, p1]: [S::Vector; 2]) -> [S::Vector; 2] {
    [p0 ^ simd.map_bytes(maps, &simd.prepare_bytes(p0 ^ p1)), p0 ^ p1]
}

/// Adds what one input of the modulus's matrix gives to its two outputs.
#[inline(always)]
fn add_column<S: Simd>(
    simd: S,
    maps: &[u64],
    index: usize,
    input: S::Vector,
    outputs: &mut [S::Vector; 2],
) {
    let (input, words) = (simd.prepare_bytes(input), S::BYTE_MAP_WORDS);
    outputs[0] ^= simd.map_bytes(&maps[(1 + 2 * index) * words..], &input);
    outputs[1] ^= simd.map_bytes(&maps[(2 + 2 * index) * words..], &input);
}

#[inline(always)]
fn store<V: Vector>([a, b]: [V; 2], [first, second]: [&mut [u8]; 2]) {
    a.store_bytes(first);
    b.store_bytes(second);
}
