//! Choosing among solutions, in a way that depends on no algorithm and favours none.

use gfq::extension::Row;
use simd::secret;
use trapdoor::{Random, SignError};

/// A fraction of 2³², drawn before it is known how many solutions there are.
#[derive(Clone, Copy, Default)]
pub struct Choice(u32);

impl Choice {
    pub fn draw(random: &mut dyn Random) -> Result<Self, SignError> {
        let mut bytes = [0; 4];
        random.fill(&mut bytes).map(|()| Self(u32::from_le_bytes(bytes)))
    }

    /// The solution at this fraction of those whose mask is `allowed`, in the lexicographic order
    /// of their first unknowns, which are distinct.
    pub fn pick(self, solutions: &[Row], allowed: impl Fn(usize) -> u64) -> Row {
        let indices = || 0..solutions.len();
        let count = indices().fold(0, |count: u64, index| count.wrapping_sub(allowed(index)));
        let wanted = u64::from(self.0).wrapping_mul(count) >> 32;
        let mut chosen = solutions[0].clone();
        for (index, own) in solutions.iter().enumerate().skip(1) {
            let rank = indices().filter(|&other| other != index).fold(0, |rank: u64, other| {
                rank.wrapping_sub(allowed(other) & precedes(&solutions[other], own))
            });
            let mask = allowed(index) & secret::zero_mask(rank ^ wanted);
            (0..own.len()).for_each(|unknown| chosen.set_if(mask, unknown, own.at(unknown)));
        }
        chosen
    }
}

fn precedes(a: &Row, b: &Row) -> u64 {
    let (mut less, mut undecided) = (0, !0);
    for (a, b) in a.at(0).coefficients().zip(b.at(0).coefficients()) {
        less |= undecided & secret::less_mask(a.into(), b.into());
        undecided &= !secret::nonzero_mask(a ^ b);
    }
    less
}
