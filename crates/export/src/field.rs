//! The fields that coefficients lie in.

/// A finite field: either the integers modulo a prime, or GF(2^d).
///
/// An element of GF(2^d) is a polynomial in t over GF(2), modulo a fixed polynomial called the *modulus*.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Field {
    characteristic: u8,
    modulus: Vec<usize>,
}

impl Field {
    /// One of the fields that public maps have: GF(2), GF(16), GF(31) or GF(256).
    pub(crate) fn of_order(order: usize) -> Self {
        match order {
            16 => Self::binary(vec![4, 1, 0]),
            256 => Self::binary(vec![8, 4, 3, 1, 0]),
            prime => Self { characteristic: prime as u8, modulus: Vec::new() },
        }
    }

    pub(crate) fn binary(modulus: Vec<usize>) -> Self {
        Self { characteristic: 2, modulus }
    }

    /// The characteristic p, which is the prime that integers are reduced by.
    pub fn characteristic(&self) -> u8 {
        self.characteristic
    }

    /// The degree d. The field has p^d elements.
    pub fn degree(&self) -> usize {
        self.modulus.first().copied().unwrap_or(1)
    }

    /// The exponents of t in the modulus, descending. A prime field has none.
    pub fn modulus(&self) -> &[usize] {
        &self.modulus
    }

    /// The number of elements. Do not call this on the large field of HFEv-, where it would overflow.
    pub(crate) fn order(&self) -> usize {
        usize::from(self.characteristic).pow(self.degree() as u32)
    }

    pub(crate) fn subtract(&self, a: u8, b: u8) -> u8 {
        match self.characteristic {
            2 => a ^ b,
            prime => (a + prime - b) % prime,
        }
    }
}

/// The multiplication table of GF(16).
pub fn gf16_products() -> [[u8; 16]; 16] {
    let scalar =
        |number: usize| mqsig::gfq::Scalar::<16>::new(number as u8).expect("it is below 16");
    std::array::from_fn(|a| std::array::from_fn(|b| (scalar(a) * scalar(b)).number()))
}
