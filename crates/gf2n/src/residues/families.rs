//! The exponents of an HFE polynomial, sorted by how their terms line up with vectors.
//!
//! Let a vector hold W coefficients, and write an exponent as e = base + 2W·step. The base says
//! which half of the source the term reads, and at which offset within a vector. The step only
//! moves the products by whole vectors. So the terms of one base share all their loads.

use super::planes::WIDEST;

/// The most coefficients in a half.
const HALF_LEN: usize = 256;

/// Where the even and the odd coefficients start in [`Halves`].
pub const HALF_STARTS: [usize; 2] = [WIDEST, 2 * WIDEST + HALF_LEN];

/// A power of two that is above both starts.
const START_BOUND: usize = 512;

/// The even and the odd coefficients of one plane, with a vector of zeros on both sides of each.
pub type Halves = [u8; START_BOUND + HALF_LEN + WIDEST];

/// The number of bases with two bits, when a vector holds 64 coefficients.
const MAX_BASES: usize = 21;

/// The terms that have any of some bases, and any of some steps.
pub struct Family {
    bases: [u8; MAX_BASES],
    sources: [u16; MAX_BASES],
    base_count: usize,
    /// A bit for each step.
    pub steps: u32,
    /// Whether some base has an offset, so that its products spill into one more vector.
    pub overhangs: bool,
}

impl Family {
    /// Shares out the exponents below `degree`, which is 2ᵏ + 1, that have at most two bits.
    pub const fn all(degree: usize, width: usize) -> [Self; 3] {
        let last = (degree - 1) / (2 * width);
        let short = with_bits(last, 0, 1) as u32;
        [
            Self::new(with_bits(2 * width, 0, 1), short),
            Self::new(with_bits(2 * width, 2, 2), 1),
            Self::new(1, with_bits(last + 1, 0, 2) as u32 & !short),
        ]
    }

    const fn new(mut set: u128, steps: u32) -> Self {
        let mut family = Self {
            bases: [0; MAX_BASES],
            sources: [0; MAX_BASES],
            base_count: 0,
            steps,
            overhangs: set > 3,
        };
        while set != 0 {
            let base = set.trailing_zeros() as usize;
            family.bases[family.base_count] = base as u8;
            family.sources[family.base_count] = (HALF_STARTS[1 - base % 2] - base / 2) as u16;
            family.base_count += 1;
            set &= set - 1;
        }
        family
    }

    /// The place in [`Halves`] that lines up with sum 0, for the base at `index` and step 0.
    #[inline(always)]
    pub fn source(&self, index: usize) -> usize {
        // The remainder changes nothing, but spares the kernel a bounds check.
        usize::from(self.sources[index]) % START_BOUND
    }

    /// The number of terms.
    #[inline(always)]
    pub const fn len(&self) -> usize {
        self.base_count * self.steps.count_ones() as usize
    }

    /// The exponents, by base and then by step.
    pub fn exponents(&self, width: usize) -> impl Iterator<Item = usize> {
        self.bases[..self.base_count].iter().flat_map(move |&base| {
            let steps = (0..32).filter(|step| self.steps >> step & 1 == 1);
            steps.map(move |step| usize::from(base) + 2 * width * step)
        })
    }
}

/// The set of numbers below `end` that have from `fewest` to `most` bits.
const fn with_bits(end: usize, fewest: u32, most: u32) -> u128 {
    let (mut set, mut number) = (0, 0);
    while number < end {
        set |= ((fewest <= number.count_ones() && number.count_ones() <= most) as u128) << number;
        number += 1;
    }
    set
}
