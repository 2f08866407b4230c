//! A verifier's whipped sum, for the kernels that use no heap. **It is not constant-time.**

use crate::parameters::MAX_EQUATIONS;

/// A polynomial in z over GF(16), with one coefficient in each byte.
pub struct Polynomial([u8; 2 * MAX_EQUATIONS]);

impl Polynomial {
    pub fn new(packed: &[u8]) -> Self {
        let mut polynomial = Self([0; _]);
        polynomial.add(0, packed);
        polynomial
    }

    /// Adds z^`exponent` times the polynomial with these packed coefficients.
    pub fn add(&mut self, exponent: usize, packed: &[u8]) {
        let sums = &mut self.0[exponent..][..2 * packed.len()];
        for ([low, high], byte) in sums.as_chunks_mut().0.iter_mut().zip(packed) {
            *low ^= byte & 15;
            *high ^= byte >> 4;
        }
    }

    /// Whether zᵐ + `tail` divides it. Modulo that, zᵐ equals the tail, so each high term can move down.
    pub fn reduces_to_zero(mut self, m: usize, tail: [u8; 4]) -> bool {
        for exponent in (0..m).rev() {
            let mut multiple = self.0[m + exponent];
            for bit in 0..4 {
                for (sum, coefficient) in self.0[exponent..].iter_mut().zip(tail) {
                    *sum ^= (coefficient >> bit & 1) * multiple;
                }
                multiple = multiple << 1 ^ ((multiple >> 3) * 0x13);
            }
        }
        self.0[..m].iter().all(|&coefficient| coefficient == 0)
    }
}
