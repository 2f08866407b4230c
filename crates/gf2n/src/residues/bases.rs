//! Choosing the small moduli for a field. Degrees are in u unless they are a field's.

use alloc::vec::Vec;

use simd::Buffer;

use super::{constants, modulus::Modulus};

/// The largest degree of a field that these moduli suffice for.
pub const MAX_DEGREE: usize = 369;

/// Smaller fields use the bases of this degree, because a matrix needs at least six outputs.
pub const LEAST_SIZE: usize = 96;

/// The split moduli, by descending degree. They and the unsplit ones are pairwise coprime.
#[rustfmt::skip]
const SPLIT: [Modulus; 30] = moduli([
    // The irreducible ones of degree 8 that lack the term u⁷.
    0x11b, 0x11d, 0x12b, 0x12d, 0x139, 0x13f, 0x14d, 0x15f, 0x163, 0x165, 0x169, 0x171, 0x177, 0x17b,
    // u⁸, (u⁴ + u + 1)², and a product of degree 3 + 5.
    0x100, 0x105, 0x147,
    // Irreducible ones of degree 7 and 6.
    0x83, 0x89, 0x8f, 0x91, 0x9d, 0xa7, 0xab, 0xb9, 0xbf, 0x43, 0x49, 0x57, 0x5b,
]);

/// The unsplit moduli. All have degree 8.
#[rustfmt::skip]
const UNSPLIT: [Modulus; 21] = moduli([
    // The irreducible ones that have the term u⁷.
    0x187, 0x18b, 0x18d, 0x19f, 0x1a3, 0x1a9, 0x1b1, 0x1bd,
    0x1c3, 0x1cf, 0x1d7, 0x1dd, 0x1e7, 0x1f3, 0x1f5, 0x1f9,
    // Powers of those of degree 1, 2 and 4, and a product of degree 3 + 5.
    0x101, 0x111, 0x141, 0x155, 0x153,
]);

const fn moduli<const COUNT: usize>(polynomials: [u32; COUNT]) -> [Modulus; COUNT] {
    let (mut moduli, mut index) = ([Modulus::new(polynomials[0]); COUNT], 0);
    while index < COUNT {
        moduli[index] = Modulus::new(polynomials[index]);
        index += 1;
    }
    moduli
}

/// The two bases for a field of degree `size`. Only the first has unsplit moduli, and it starts with
/// them.
///
/// Each base has few moduli, because their number sets the cost of a reduction. Within that number, few
/// are unsplit, because those have a third plane.
pub fn choose(size: usize) -> [Buffer<Modulus>; 2] {
    // In t, the first product needs degree `size` − 1 and the second `size`.
    let (first_degree, second_degree) = (size / 2, size.div_ceil(2));
    let suffices = |count: usize, start: usize| {
        let moduli = SPLIT.get(start..start + count).unwrap_or_default();
        moduli.iter().map(|modulus| modulus.degree()).sum::<usize>() >= second_degree
    };
    let count = (1..SPLIT.len()).find(|&count| suffices(count, 0)).expect(TOO_FEW);
    // Starting late leaves the largest moduli to the first base.
    let start = (0..SPLIT.len()).rfind(|&start| suffices(count, start)).expect(TOO_FEW);
    let (second, others) = (&SPLIT[start..][..count], [&SPLIT[..start], &SPLIT[start + count..]]);

    let first_with = |count: usize| {
        let mut spare_degree = Some(8 * count - first_degree);
        let fits = |modulus: &&Modulus| {
            spare_degree = spare_degree.and_then(|spare| spare.checked_sub(8 - modulus.degree()));
            spare_degree.is_some()
        };
        let split = Vec::from_iter(others.into_iter().flatten().take(count).take_while(fits));
        Some(constants(count, UNSPLIT.get(..count - split.len())?.iter().chain(split).copied()))
    };
    let first = (first_degree.div_ceil(8)..SPLIT.len()).find_map(first_with).expect(TOO_FEW);
    [first, constants(count, second.iter().copied())]
}

const TOO_FEW: &str = "the moduli suffice up to `MAX_DEGREE`";
