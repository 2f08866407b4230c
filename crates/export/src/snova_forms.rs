//! SNOVA's forms, and the equations that its signatures solve.

use mqsig::snova::PublicKey;

use crate::{Equation, Monomial, field::gf16_products};

pub struct SnovaForms<'a> {
    key: &'a PublicKey,
    elements: Vec<u8>,
}

impl<'a> SnovaForms<'a> {
    pub fn new(key: &'a PublicKey) -> Self {
        Self { key, elements: key.forms() }
    }

    /// Element (i, j) of each form.
    fn entry(&self, i: usize, j: usize) -> &[u8] {
        let (height, forms) = (self.key.parameters().height(), self.key.parameters().forms());
        &self.elements[(i * height + j) * forms..][..forms]
    }

    /// The polynomial xᵀ·F·x of the form with this index.
    pub fn form(&self, index: usize) -> Equation {
        quadratic(self.key.parameters().height(), |i, j| self.entry(i, j)[index])
    }

    /// One equation of a signature, whose variables are its matrix row after row.
    pub fn equation(&self, index: usize) -> Equation {
        let (parameters, products) = (self.key.parameters(), gf16_products());
        let (r, forms, weights) =
            (parameters.vectors(), parameters.forms(), self.key.weights(index));
        quadratic(parameters.height() * r, |x, y| {
            let terms = weights[(x % r * r + y % r) * forms..].iter().zip(self.entry(x / r, y / r));
            terms.fold(0, |sum, (&a, &b)| sum ^ products[usize::from(a % 16)][usize::from(b % 16)])
        })
    }
}

/// The polynomial xᵀ·M·x, for the matrix with these elements.
fn quadratic(variables: usize, element: impl Fn(usize, usize) -> u8) -> Equation {
    Equation::from_fn(variables, |monomial| match monomial {
        Monomial::Quadratic(i, j) if i == j => element(i, i),
        Monomial::Quadratic(i, j) => element(i, j) ^ element(j, i),
        _ => 0,
    })
}
