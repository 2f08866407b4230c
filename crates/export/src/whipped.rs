//! MAYO's whipped map, written out as equations.
//!
//! A signature is k vectors x₀, x₁, … of n elements each. MAYO reads the m values of a map as the coefficients
//! of a polynomial in z, modulo a fixed polynomial of degree m. The whipped map is
//!
//! ```text
//! Σᵢ Σⱼ z^e(i,j) · xᵢᵀ·P·xⱼ  +  Σᵢ z^e(i,0) · Λ(xᵢ)
//! ```
//!
//! Here P is the upper triangular matrix of the public map, e is a table of exponents, and Λ is the linear
//! map of round 3. Multiplying by a power of z is a linear map on the m values. So each whipped equation
//! needs only one row of that map's matrix.

use mqsig::mayo::Parameters;

use crate::{Equation, Monomial, field::gf16_products, oil_forms::OilForms};

pub struct Whipped {
    forms: OilForms,
    parameters: Parameters,
    /// Λ: m coefficients for each variable, or nothing in round 2.
    linear: Vec<u8>,
    /// The m coefficients of each power of z, as far as any product reaches.
    powers: Vec<Vec<u8>>,
    products: [[u8; 16]; 16],
}

impl Whipped {
    pub fn new(forms: OilForms, parameters: Parameters, linear: Vec<u8>) -> Self {
        let products = gf16_products();
        let m = forms.shape.equations();
        let one = Vec::from_iter((0..m).map(|index| u8::from(index == 0)));
        let times_z = |power: &Vec<u8>| {
            let mut next = [&[0], &power[..m - 1]].concat();
            for (coefficient, tail) in next.iter_mut().zip(parameters.modulus_tail()) {
                *coefficient ^= products[usize::from(power[m - 1])][usize::from(tail)];
            }
            Some(next)
        };
        // Every exponent is below m.
        let powers = std::iter::successors(Some(one), times_z).take(2 * m).collect();
        Self { forms, parameters, linear, powers, products }
    }

    pub fn variables(&self) -> usize {
        self.parameters.vectors() * self.forms.shape.variables()
    }

    pub fn equation(&self, index: usize) -> Equation {
        let (n, m) = (self.forms.shape.variables(), self.forms.shape.equations());
        // For each exponent e: which coefficients of a value reach this equation when the value is multiplied
        // by z^e, and with what factor. Only a few do.
        let rows = Vec::from_iter((0..m).map(|exponent| {
            let factors = self.powers[exponent..][..m].iter().map(|power| power[index]);
            Vec::from_iter(factors.enumerate().filter(|&(_, factor)| factor != 0))
        }));
        let shifted = |i: usize, j: usize, value: &[u8]| {
            let row = &rows[usize::from(self.parameters.exponent(i, j))];
            row.iter().fold(0, |sum, &(place, factor)| {
                sum ^ self.products[usize::from(factor)][usize::from(value[place])]
            })
        };
        Equation::from_fn(self.variables(), |monomial| match monomial {
            Monomial::Linear(x) if !self.linear.is_empty() => {
                shifted(x / n, 0, &self.linear[x % n * m..][..m])
            }
            Monomial::Quadratic(x, y) => {
                let ((i, a), (j, b)) = ((x / n, x % n), (y / n, y % n));
                // Between two vectors, xᵢᵀ·P·xⱼ and xⱼᵀ·P·xᵢ cancel on the diagonal.
                let cancels = i != j && a == b;
                if cancels { 0 } else { shifted(i, j, self.forms.entry(a.min(b), a.max(b))) }
            }
            _ => 0,
        })
    }
}
