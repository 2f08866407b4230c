//! Applying many squarings to a row at once, as one bit matrix. `rows.md` derives the layout.

use core::fmt;

use simd::{Buffer, Kernel, Simd, Vector};

use super::{Product, Rows, SPREAD, STRIDE, Slot, Sum};
use crate::batch::Workspace;

const MAX_LIMBS: usize = 6;
const EVERY_BYTE: u64 = 0x0101_0101_0101_0101;

/// The number of columns that are bit-sliced, as two groups of eight.
const SLICED: usize = 16;

/// The map a ↦ a^(2^k) of one field, which is k squarings, as a table for [`Rows::frobenius`].
#[derive(Clone)]
pub struct FrobeniusTable {
    /// For each output limb, input limb and class of input bits: eight words of selectors.
    selectors: Buffer,
}

impl fmt::Debug for FrobeniusTable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("FrobeniusTable").finish_non_exhaustive()
    }
}

impl Rows<'_> {
    /// Makes the table for `times` squarings. `space` must have the same field, and is used for
    /// scratch.
    pub fn tabulate_frobenius(
        &mut self,
        space: &mut Workspace<'_>,
        times: usize,
    ) -> FrobeniusTable {
        let form = &self.field.representation;
        let (limbs, limb_bits) = (self.limbs, form.limb_bits);
        let (images, step) = (self.start(SPREAD), self.one().right(1));

        // Columns 0 to 15 each get one of the lowest sixteen bits of the stored form. Column 16 gets
        // the element t¹⁶.
        let mark = space.mark();
        let power = space.allocate(1);
        space.set(power, &[1 << SLICED]);
        self.load(images, Self::WIDTH, space, [(SLICED, power)]);
        space.release(mark);
        for (column, bit) in (form.pad..).take(SLICED).enumerate() {
            let at = self.limb(images.right(column), bit / limb_bits);
            self.words[at] = 1 << (bit % limb_bits);
        }
        self.sum(images, Self::WIDTH, Sum::with_addend(&[], images));
        (0..times).for_each(|_| self.square(images, images));
        self.copy(step, images.right(SLICED));

        // The map respects products. So multiplying the images of sixteen bits by the image of t¹⁶
        // gives the images of the next sixteen.
        let mut selectors = Buffer::zeroed(limbs * limbs * 64);
        let (blocks, _) = selectors.as_chunks_mut::<8>();
        let (mut limb, mut bit) = (form.pad / limb_bits, form.pad % limb_bits);
        for column in (0..form.degree).map(|index| index % SLICED) {
            for out in 0..limbs {
                blocks[(out * limbs + limb) * 8 + bit % 8][bit / 8] =
                    self.words[self.limb(images.right(column), out)];
            }
            (limb, bit) = if bit + 1 == limb_bits { (limb + 1, 0) } else { (limb, bit + 1) };
            if column + 1 == SLICED {
                self.sum(images, SLICED, Sum::of(&[Product::scaled(step, images)]));
            }
        }
        for block in blocks {
            slice::<1>(groups(block));
        }
        FrobeniusTable { selectors }
    }

    /// Applies `table` to each element of the row `source`, into the row `out`.
    pub fn frobenius(&mut self, out: Slot, source: Slot, table: &FrobeniusTable) {
        let shifted = self.start(SPREAD);
        self.frobenius_of_sixteen(shifted, source.right(1), table);
        self.frobenius_of_sixteen(out, source, table);
        self.copy(out.right(SLICED), shifted.right(SLICED - 1));
    }

    /// [`Self::frobenius`] without the last column, in half the time.
    pub fn frobenius_of_sixteen(&mut self, out: Slot, source: Slot, table: &FrobeniusTable) {
        assert_eq!(table.selectors.len(), self.limbs * self.limbs * 64);
        self.backend.run(Apply {
            out: self.limb(out, 0),
            source: self.limb(source, 0),
            limbs: self.limbs,
            selectors: &table.selectors,
            words: &mut self.words,
        });
        self.sum(out, SLICED, Sum::with_addend(&[], out));
    }
}

/// The first words, dealt out in turn to `GROUPS` groups of eight.
#[inline(always)]
fn groups<const GROUPS: usize>(words: &mut [u64]) -> &mut [[u64; GROUPS]; 8] {
    words.as_chunks_mut().0.first_chunk_mut().expect("there are enough words")
}

/// Bit-slices groups of eight words, or undoes that: in each byte, bit k of word e changes places
/// with bit e of word k.
#[inline(always)]
fn slice<const GROUPS: usize>(words: &mut [[u64; GROUPS]; 8]) {
    for (distance, mask) in [(1, 0x55 * EVERY_BYTE), (2, 0x33 * EVERY_BYTE), (4, 0x0f * EVERY_BYTE)]
    {
        for pair in 0..4 {
            let upper = pair + (pair & !(distance - 1));
            let (mut first, mut second) = (words[upper], words[upper + distance]);
            for (first, second) in first.iter_mut().zip(&mut second) {
                let difference = ((*first >> distance) ^ *second) & mask;
                *first ^= difference << distance;
                *second ^= difference;
            }
            (words[upper], words[upper + distance]) = (first, second);
        }
    }
}

/// Scratch memory in which no vector crosses a cache line.
#[repr(align(64))]
struct Aligned<T>(T);

/// Maps the limbs at `source` to those at `out`.
struct Apply<'a> {
    out: usize,
    source: usize,
    limbs: usize,
    selectors: &'a [u64],
    words: &'a mut [u64],
}

impl Kernel for Apply<'_> {
    type Output = ();
    const MULTIPLIES: bool = false;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        // An array's length cannot depend on `S`. Always taking the largest would waste time on
        // clearing it.
        if const { S::BYTE_MAP_WORDS == 1 } {
            self.apply(simd, &mut Aligned([0; SLICED * MAX_LIMBS]).0);
        } else if const { S::BYTE_MAP_WORDS <= 4 } {
            self.apply(simd, &mut Aligned([0; SLICED * MAX_LIMBS * 4]).0);
        } else {
            self.apply(simd, &mut Aligned([0; SLICED * MAX_LIMBS * 8]).0);
        }
    }
}

impl Apply<'_> {
    #[cfg_attr(not(unoptimised), inline(always))]
    fn apply<S: Simd>(self, simd: S, maps: &mut [u64]) {
        let Self { out, source, limbs, selectors, words } = self;
        // A load of a whole vector must wait if narrower stores have just written it. So each step goes
        // over all limbs before the next starts.
        let Aligned(sliced) = &mut Aligned([[0; SLICED]; MAX_LIMBS]);
        for (limb, sliced) in sliced[..limbs].iter_mut().enumerate() {
            sliced.copy_from_slice(&words[source + limb * STRIDE..][..SLICED]);
            slice::<2>(groups(sliced));
        }
        let vectors = sliced[..limbs].as_flattened().chunks_exact(S::LANES);
        for (images, maps) in vectors.zip(maps.chunks_exact_mut(S::LANES * S::BYTE_MAP_WORDS)) {
            simd.byte_maps(simd.load(images), maps);
        }

        let (selectors, _) = selectors.as_chunks::<8>();
        for (limb, sliced) in sliced[..limbs].iter_mut().enumerate() {
            // For each vector of output bits, the two groups.
            let mut sums = [[simd.splat(0); 2]; 4];
            let sums = &mut sums[..8 / S::LANES];
            let inputs = selectors[limb * 8 * limbs..][..8 * limbs].as_chunks::<2>().0;
            for (inputs, maps) in inputs.iter().zip(maps.chunks_exact(4 * S::BYTE_MAP_WORDS)) {
                // Two classes at a time, because AVX-512 adds two values to a sum in one instruction.
                for (selectors, maps) in inputs.iter().zip(maps.chunks_exact(2 * S::BYTE_MAP_WORDS))
                {
                    for (vector, sums) in sums.iter_mut().enumerate() {
                        let bytes = simd.prepare_bytes(simd.load(&selectors[vector * S::LANES..]));
                        sums[0] ^= simd.map_bytes(maps, &bytes);
                        sums[1] ^= simd.map_bytes(&maps[S::BYTE_MAP_WORDS..], &bytes);
                    }
                }
            }
            for (vector, [even, odd]) in sums.iter().enumerate() {
                even.store(&mut sliced[vector * S::LANES..]);
                odd.store(&mut sliced[8 + vector * S::LANES..]);
            }
        }
        for (limb, sliced) in sliced[..limbs].iter().enumerate() {
            let row = groups(&mut words[out + limb * STRIDE..]);
            for (class, pair) in row.iter_mut().enumerate() {
                *pair = [sliced[class], sliced[8 + class]];
            }
            slice(row);
        }
    }
}
