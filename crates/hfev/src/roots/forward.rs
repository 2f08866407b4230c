//! The Frobenius map by squaring, on byte residues. `roots.md` derives it.

use alloc::vec::Vec;

use gf2n::{
    batch::{Run, Term, Workspace},
    residues::Residues,
};

/// A new run of X^(2ⁿ) − X mod F.
pub fn frobenius_minus_x(
    space: &mut Workspace<'_>,
    exponents: &[usize],
    coefficients: Run,
    residues: &Residues<'_>,
) -> Run {
    let len = exponents[exponents.len() - 1] - 1;
    let difference = space.allocate(len + 1);
    let mark = space.mark();
    let quotient = space.allocate(len);
    residues.middle_products(space, quotient, exponents, coefficients, space.field().degree());
    // The quotient of X is 1.
    space.add(quotient.at(0), space.one());

    // The coefficients of F·quotient from that of X^len on, for the terms of F that `keeps` accepts.
    let terms = |keeps: fn(usize) -> bool| {
        let term = |(index, &exponent): (usize, &usize)| {
            let source = quotient.slice(len.saturating_sub(exponent)..);
            Term::new(coefficients.at(index), source, exponent.saturating_sub(len))
        };
        Vec::from_iter(exponents.iter().enumerate().filter(|&(_, &e)| keeps(e)).map(term))
    };
    space.sum_products(difference, &terms(|_| true));
    space.sum_products(difference.at(0), &terms(|exponent| exponent % 2 == 0));
    space.release(mark);
    difference
}
