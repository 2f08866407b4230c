//! The Frobenius map by square roots. `roots.md` derives it.

use alloc::vec::Vec;

use gf2n::batch::{Run, Term, Workspace};

/// A new run of F′·(X^(2⁻ⁿ) − X) mod F.
pub fn frobenius_minus_x(space: &mut Workspace<'_>, exponents: &[usize], coefficients: Run) -> Run {
    let len = exponents[exponents.len() - 1] / 2 * 2;
    let start = space.allocate(len);
    let mark = space.mark();
    let (current, even, odd) =
        (space.allocate(len), space.allocate(len / 2), space.allocate(len / 2));
    let twisted = space.allocate(coefficients.len());
    represent_x(space, exponents, coefficients, start, current);

    let term = |(index, &e): (usize, &usize)| {
        Term::new(twisted.at(index), if e % 2 == 0 { odd } else { even }, e / 2)
    };
    let terms: Vec<Term> = exponents.iter().enumerate().map(term).collect();
    space.copy(current, start);
    space.copy(twisted, coefficients);
    for _ in 0..space.field().degree() {
        space.unzip(even, odd, current);
        space.sum_products(current, &terms);
        space.frobenius(twisted, twisted, 1);
    }
    space.add(start, current);
    space.release(mark);
    start
}

/// Sets the zero run `out` to F′·(X + c) mod F, where c makes it fit. `scratch` is zero too.
fn represent_x(
    space: &mut Workspace<'_>,
    exponents: &[usize],
    coefficients: Run,
    out: Run,
    scratch: Run,
) {
    let degree = exponents[exponents.len() - 1];
    let terms = || {
        exponents.iter().enumerate().map(|(index, &exponent)| (exponent, coefficients.at(index)))
    };
    if let Some((_, root_sum)) =
        terms().find(|&(exponent, _)| degree % 2 == 1 && exponent == degree - 1)
    {
        for (exponent, coefficient) in
            terms().filter(|&(exponent, _)| exponent % 2 == 1 && exponent < degree)
        {
            space.copy(scratch.at(exponent - 1), coefficient);
        }
        space.scale(out, root_sum, scratch);
    }
    // X·F′ is the odd part of F, which is congruent to the even part. Take the one of lower degree.
    for (exponent, coefficient) in
        terms().filter(|&(exponent, _)| exponent % 2 != degree % 2 && exponent < out.len())
    {
        space.add(out.at(exponent), coefficient);
    }
}
