//! Roots of small polynomials.

use alloc::{vec, vec::Vec};

use super::{Extension, Row, residues::Residues};
use crate::Field;

/// The tries at splitting that each root may take. One succeeds about half of the time.
const TRIES_PER_ROOT: usize = 128;

impl Extension {
    /// The distinct roots of X^d − Σ `wrap[j]`·Xʲ, in no fixed order. Their number is public.
    ///
    /// `random` fills bytes with secret uniform elements of the base field. The result is `None`
    /// only if it is stuck.
    pub fn roots(&self, wrap: Row, random: &mut dyn FnMut(&mut [u8])) -> Option<Vec<Row>> {
        let whole = Residues { field: self, wrap };
        let mut conjugates = Vec::with_capacity(self.degree() + 1);
        conjugates.extend([whole.power_of_x(1), whole.conjugate_of_x()]);
        let table = whole.powers(&conjugates[1]);
        for i in 1..self.degree() {
            conjugates.push(whole.substitute(&self.frobenius(&conjugates[i], 1), &table));
        }
        let mut vanishing = conjugates.pop()?;
        self.add(&mut vanishing, [-(self.constant(1, 1).at(0) * &conjugates[0])]);

        let (mut roots, mut factors) = (vec![], Vec::from_iter(whole.common_factor(&vanishing)));
        for _ in 0..TRIES_PER_ROOT * whole.degree() {
            match factors.pop() {
                None => return Some(roots),
                Some(factor) if factor.degree() == 1 => roots.push(factor.wrap),
                Some(factor) => {
                    let trace = factor.reduce(&self.random_trace(&conjugates, random));
                    // Public: each root's side is a coin that only the secret randomness decides.
                    let sides = sides(&factor, trace);
                    factors.extend(sides.iter().filter_map(|side| factor.common_factor(side)));
                }
            }
        }
        None
    }

    /// Tr(ρX) + c.
    fn random_trace(&self, conjugates: &[Row], random: &mut dyn FnMut(&mut [u8])) -> Row {
        let mut bytes = [0; super::MAX_DEGREE + 1];
        random(&mut bytes[..=self.degree()]);
        let mut images = Vec::with_capacity(self.degree());
        images.push(self.row(&bytes[..self.degree()]));
        (1..self.degree()).for_each(|i| images.push(self.frobenius(&images[i - 1], 1)));
        let mut trace = self.zero(conjugates[0].len());
        self.add(&mut trace, images.iter().zip(conjugates).map(|(rho, x)| rho.at(0) * x));
        self.add_constant(&mut trace, 0, bytes[self.degree()]);
        trace
    }
}

/// Two residues, of which exactly one vanishes at each root. `trace` has its values in GF(q).
fn sides(ring: &Residues<'_>, trace: Row) -> [Row; 2] {
    let (field, one) = (ring.field, ring.field.constant(1, 1));
    let square_plus = |a: &Row, b: &Row| {
        let mut square = ring.multiply(a, a);
        field.add(&mut square, [one.at(0) * b]);
        square
    };
    let (side, minus_other) = if field.base() == Field::Gf31 {
        // T¹⁵ is 0 or ±1, so T³⁰ + T¹⁵ is 0 or 2.
        let step = |power: Row| ring.multiply(&ring.multiply(&power, &power), &trace);
        let character = step(step(step(trace.clone())));
        (square_plus(&character, &character), 29)
    } else {
        // T + T² + T⁴ + … + T¹²⁸ is 0 or 1.
        ((1..8).fold(trace.clone(), |sum, _| square_plus(&sum, &trace)), 1)
    };
    let mut other = side.clone();
    field.add_constant(&mut other, 0, minus_other);
    [side, other]
}
