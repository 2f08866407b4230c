//! Separating the roots of a product of distinct linear factors: the equal-degree factorization in the
//! paper's Algorithm 2. `roots.md` explains the traces that it uses.

use gf2n::batch::{Run, Workspace};
use simd::secret;
use trapdoor::{Random, SignError};

use super::{Rule, composition::Frobenius, euclid, formulas, request};
use crate::MAX_ATTEMPTS;

/// The roots of `product`, which is destroyed, with the same random requests as GeMSS's own signer.
pub fn roots(
    space: &mut Workspace<'_>,
    product: Run,
    rule: Rule,
    random: &mut dyn Random,
) -> Result<Run, SignError> {
    if matches!(product.len(), 2 | 3) {
        formulas::solve(space, &[product]);
    }
    roots_after_formulas(space, product, rule, random)
}

/// [`roots`] for a product that has been through [`formulas::solve`].
pub fn roots_after_formulas(
    space: &mut Workspace<'_>,
    product: Run,
    rule: Rule,
    random: &mut dyn Random,
) -> Result<Run, SignError> {
    let out = product.slice(..product.len() - 1);
    match out.len() {
        0 | 1 => {}
        2 => {
            if rule == Rule::Round2 || space.field().degree().is_multiple_of(2) {
                draw_until_separated(space, product.at(2), random)?;
            }
        }
        _ => {
            let factors = split_by_trace(space, product, random)?;
            formulas::solve(space, &factors);
            let mut filled = 0;
            for factor in factors {
                let found = roots_after_formulas(space, factor, rule, random)?;
                space.copy(out.slice(filled..filled + found.len()), found);
                filled += found.len();
            }
        }
    }
    Ok(out)
}

/// Sets `out` to a random element.
fn draw(space: &mut Workspace<'_>, out: Run, random: &mut dyn Random) -> Result<(), SignError> {
    let field = space.field();
    let bits = request(random, field.degree().div_ceil(8))?.slice(0, field.degree());
    space.set(out, &bits.0[..field.words()]);
    Ok(())
}

/// Draws elements ρ until one would separate two roots that have this `sum`. The roots are known already,
/// but GeMSS's own signer makes these draws, and known answers depend on them.
fn draw_until_separated(
    space: &mut Workspace<'_>,
    sum: Run,
    random: &mut dyn Random,
) -> Result<(), SignError> {
    let z = space.allocate(1);
    for _ in 0..MAX_ATTEMPTS {
        draw(space, z, random)?;
        space.multiply(z, z, sum);
        // Public: for a secret uniform ρ this is a fair coin, whatever the roots.
        if secret::reveal(space.field().trace(&space.get(z))) {
            return Ok(());
        }
    }
    Err(SignError::Attempts(MAX_ATTEMPTS))
}

/// Two proper factors: those with the roots r where Tr(ρr) is 0, and where it is 1.
fn split_by_trace(
    space: &mut Workspace<'_>,
    product: Run,
    random: &mut dyn Random,
) -> Result<[Run; 2], SignError> {
    euclid::make_monic(space, product);
    let [first, second, trace, shifted] = [product.len(); 4].map(|len| space.allocate(len));
    let mark = space.mark();
    let (frobenius, rho) = (Frobenius::new(space, product), space.allocate(1));
    for _ in 0..MAX_ATTEMPTS {
        draw(space, rho, random)?;
        space.clear(trace);
        frobenius.trace(space, trace.slice(..product.len() - 1), rho);
        space.copy(shifted, trace);
        space.add(shifted.at(0), space.one());
        space.copy(first, product);
        let zeros = euclid::gcd(space, first, trace);
        if 1 < zeros.len() && zeros.len() < product.len() {
            space.copy(second, product);
            let ones = euclid::gcd(space, second, shifted);
            space.release(mark);
            // The degrees add up unless a fault has left `product` with other factors.
            let complete = zeros.len() + ones.len() == product.len() + 1;
            return if complete { Ok([zeros, ones]) } else { Err(SignError::Fault) };
        }
    }
    Err(SignError::Attempts(MAX_ATTEMPTS))
}
