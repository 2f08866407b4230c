//! Counting: binomials, and the degrees at which random systems are solved.

use num_bigint::{BigInt, Sign};

pub(crate) fn log2(value: usize) -> f64 {
    (value as f64).log2()
}

/// log₂ C(n, k), or zero if k is past n.
pub(crate) fn log2_binomial(n: usize, k: usize) -> f64 {
    (0..k.min(n.saturating_sub(k))).map(|i| log2(n - i) - log2(i + 1)).sum()
}

/// log₂(2^a + 2^b).
pub(crate) fn log2_sum(a: f64, b: f64) -> f64 {
    a.max(b) + (1.0 + (-(a - b).abs()).exp2()).log2()
}

pub(crate) fn least(costs: impl Iterator<Item = f64>) -> f64 {
    costs.fold(f64::INFINITY, f64::min)
}

/// The first k with cₖ ≤ 0, where c₀ = 1 and (k + 1)·cₖ₊₁ is `weights(k)` times cₖ, cₖ₋₁ and cₖ₋₂.
/// The terms cancel too much for floating point.
fn first_non_positive(weights: impl Fn(i64) -> [i64; 3]) -> usize {
    let (mut last, mut k) = ([1, 0, 0].map(BigInt::from), 0);
    while last[0].sign() == Sign::Plus {
        let sum: BigInt = last.iter().zip(weights(k)).map(|(c, weight)| c * weight).sum();
        k += 1;
        last.rotate_right(1);
        last[0] = sum / k;
    }
    k as usize
}

/// The degree of regularity of m semi-regular equations in n variables over GF(2): the first
/// coefficient of (1 + z)ⁿ/(1 + z²)ᵐ that is not positive. Panics if there is no equation.
pub fn binary_regularity(variables: usize, equations: usize) -> usize {
    assert!(equations > 0);
    let (n, m) = (variables as i64, equations as i64);
    first_non_positive(|k| [n - k, 1 - k - 2 * m, n - 2 * m - k + 2])
}

/// The same over a large field, from (1 − z²)ᵐ/(1 − z)ⁿ. Panics if n is above m.
pub fn regularity(variables: usize, equations: usize) -> usize {
    assert!(variables <= equations);
    let (n, m) = (variables as i64, equations as i64);
    first_non_positive(|k| [n, n - 2 * m + k - 1, 0])
}
