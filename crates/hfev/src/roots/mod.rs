#![doc = include_str!("roots.md")]

mod backward;
mod choice;
mod composition;
pub(crate) mod degree17;
mod euclid;
pub(crate) mod formulas;
mod forward;
mod quotient_ring;
pub(crate) mod split;
#[cfg(test)]
mod tests;

pub(crate) use choice::residues as choose_residues;
use gf2n::{
    Backend, Field,
    batch::{Run, Workspace},
    residues::Residues,
};
use mq::Bits;
use trapdoor::{Random, SignError};

pub use crate::parameters::Rule;

/// A new run of the distinct roots of the monic polynomial Σ `coefficients[i]`·X^`exponents[i]`.
///
/// The exponents ascend, and the last is at least 2. `random` serves to separate the roots, and
/// affects only their order. Scratch slots stay allocated until the caller releases them.
pub fn find(
    space: &mut Workspace<'_>,
    exponents: &[usize],
    coefficients: Run,
    rule: Rule,
    random: &mut dyn Random,
) -> Result<Run, SignError> {
    let product = if degree17::Solver::suits(space.field(), exponents) {
        let table = degree17::Solver::tabulate(space);
        degree17::Solver::new(space, &table).linear_factors(space, exponents, coefficients)
    } else {
        let residues = choose_residues(space.field(), space.backend(), exponents);
        linear_factors(space, exponents, coefficients, residues.as_ref())
    };
    split::roots(space, product, rule, random)
}

/// A multiple of the product of X − r over the distinct roots r: gcd(F, X^(2ⁿ) − X).
pub(crate) fn linear_factors(
    space: &mut Workspace<'_>,
    exponents: &[usize],
    coefficients: Run,
    residues: Option<&Residues<'_>>,
) -> Run {
    let polynomial = space.allocate(exponents[exponents.len() - 1] + 1);
    for (index, &exponent) in exponents.iter().enumerate() {
        space.copy(polynomial.at(exponent), coefficients.at(index));
    }
    if composition_wins(space.field().degree(), exponents) {
        return composition::linear_factors(space, polynomial);
    }
    if let Some(residues) = residues {
        let difference = forward::frobenius_minus_x(space, exponents, coefficients, residues);
        return euclid::gcd_with(space, polynomial, difference, Some(residues));
    }
    let difference = backward::frobenius_minus_x(space, exponents, coefficients);
    let common = euclid::gcd(space, polynomial, difference);
    if euclid::is_square_free(space, common) {
        return common;
    }
    euclid::make_monic(space, common);
    composition::linear_factors(space, common)
}

/// Whether modular composition needs fewer products than the backward map. A reduction counts as about
/// four products.
fn composition_wins(n: usize, exponents: &[usize]) -> bool {
    let (n, terms, degree) =
        (n as u64, exponents.len() as u64, exponents[exponents.len() - 1] as u64);
    3 * degree * degree / 4 + 2 * n.isqrt() * degree < n * (terms + 8) / 2
}

/// The slots that [`find`] needs, unless there are unusually many roots.
pub(crate) fn expected_slots(field: &Field, backend: Backend, exponents: &[usize]) -> usize {
    if degree17::Solver::suits(field, exponents) {
        return 512;
    }
    let (n, degree) = (field.degree(), exponents[exponents.len() - 1]);
    let tables = if composition_wins(n, exponents) { 7 * degree * degree / 2 } else { 0 };
    let polynomials = if choice::residues_win(field, backend, exponents) { 3 } else { 6 };
    tables + polynomials * Workspace::footprint(degree + 1) + 512
}

/// One request of `len` random bytes.
pub(crate) fn request(random: &mut dyn Random, len: usize) -> Result<Bits, SignError> {
    let mut bytes = [0; 8 * Bits::WORDS];
    random.fill(&mut bytes[..len])?;
    Ok(Bits::read(&bytes, 0, 8 * len))
}
