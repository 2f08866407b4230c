//! The carry-less product of two words, made of integer products of operands with holes in them.
//!
//! An integer product differs from a carry-less one only by its carries. So each operand is split into
//! four *classes*, each of which keeps every fourth bit. In the product of two classes, the three empty
//! bits above a position take its carries, as long as at most 15 ones add up there.

const EVERY_FOURTH_BIT: u64 = 0x1111_1111_1111_1111;

/// The carry-less product, in the form that suits the target.
///
/// On a 32-bit target, each integer product of 128 bits would be a slow call to a library.
#[inline]
pub fn carryless(a: u64, b: u64) -> u128 {
    if cfg!(target_pointer_width = "64") { from_words(a, b) } else { from_halves(a, b) }
}

/// The bits of `word` whose position is `index` modulo 4.
#[inline(always)]
fn class(word: u64, index: usize) -> u64 {
    word & (EVERY_FOURTH_BIT << (index % 4))
}

/// Uses integer products of 64 by 64 bits.
///
/// A class of a whole word has 16 bits, which is one too many. So the low four bits of `b` are
/// multiplied separately. Their products with bits that lie four apart never overlap, and so never
/// carry.
#[inline(always)]
fn from_words(a: u64, b: u64) -> u128 {
    let class = |word: u64, index: usize| u128::from(class(word, index));
    let columns = u128::from(EVERY_FOURTH_BIT) << 64 | u128::from(EVERY_FOURTH_BIT);
    let mut product = 0;
    for column in 0..4 {
        let mut sum = 0;
        for index in 0..4 {
            sum ^= class(a, index).wrapping_mul(class(b & !15, 4 + column - index));
        }
        product ^= (sum & (columns << column)) ^ class(a, column).wrapping_mul(u128::from(b & 15));
    }
    product
}

/// Uses integer products of 32 by 32 bits.
///
/// Karatsuba's method needs three products of halves, and not four. The product of the halves' sums
/// holds both cross terms, once the other two products are taken from it.
#[inline(always)]
fn from_halves(a: u64, b: u64) -> u128 {
    let [[a_low, a_high], [b_low, b_high]] = [a, b].map(|word| [word as u32, (word >> 32) as u32]);
    let (low, high) = (multiply_halves(a_low, b_low), multiply_halves(a_high, b_high));
    let middle = multiply_halves(a_low ^ a_high, b_low ^ b_high) ^ low ^ high;
    u128::from(high ^ middle >> 32) << 64 | u128::from(low ^ middle << 32)
}

/// A class of half a word has only 8 bits, so its carries always fit.
#[inline(always)]
fn multiply_halves(a: u32, b: u32) -> u64 {
    let mut product = 0;
    for column in 0..4 {
        let mut sum = 0;
        for index in 0..4 {
            sum ^= class(a.into(), index).wrapping_mul(class(b.into(), 4 + column - index));
        }
        product ^= class(sum, column);
    }
    product
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng, rngs::StdRng};

    use super::*;

    /// The crate's other tests compare the target's own form with the definition.
    #[test]
    fn both_forms_agree() {
        let mut rng = StdRng::seed_from_u64(1);
        // Runs of ones make the most carries.
        let runs = (0..64).flat_map(|shift| [!0 << shift, !0 >> shift]);
        let words = alloc::vec::Vec::from_iter(runs.chain((0..128).map(|_| rng.random())));
        for &a in &words {
            for &b in &words {
                assert_eq!(from_halves(a, b), from_words(a, b), "{a:#x} times {b:#x}");
            }
        }
    }
}
