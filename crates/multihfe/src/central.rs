//! Writing terms over the extension as terms over the base field.
//!
//! Coefficient a of the unknown X_r, counted from zero, is the variable 1 + rℓ + a. The coefficient of
//! a term is a row, with an element for each equation.

use core::ops::Range;

use gfq::extension::{Extension, Row};
use mq::small::QuadraticMap;

/// The variables of an unknown.
pub fn variables(field: &Extension, unknown: usize) -> Range<usize> {
    1 + unknown * field.degree()..1 + (unknown + 1) * field.degree()
}

/// Adds `coefficient`·A·B, where A and B are polynomials in t with these variables as coefficients.
pub fn add_product(
    field: &Extension,
    map: &mut QuadraticMap,
    coefficient: &Row,
    [a, b]: [Range<usize>; 2],
) {
    let (t, mut multiple) = (field.generator(), coefficient.clone());
    for exponent in 0..a.len() + b.len() - 1 {
        let elements = multiple.to_elements();
        for i in (exponent + 1).saturating_sub(b.len())..a.len().min(exponent + 1) {
            field
                .base()
                .add_to(map.coefficient_mut(a.start + i, b.start + exponent - i), &elements);
        }
        multiple = field.sum([t.at(0) * &multiple]);
    }
}
