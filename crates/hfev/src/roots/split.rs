//! Separating the roots of a product of distinct linear factors.

use gf2n::batch::{Run, Workspace};
use simd::secret;
use trapdoor::{Random, SignError};

use super::{Rule, euclid, forward::Frobenius, request};
use crate::MAX_ATTEMPTS;

/// A new run of the roots of `product`, with the same random requests as GeMSS's own signer.
pub fn roots(
    space: &mut Workspace<'_>,
    product: Run,
    rule: Rule,
    random: &mut dyn Random,
) -> Result<Run, SignError> {
    let roots = space.allocate(product.len() - 1);
    separate(space, product, roots, rule, random)?;
    Ok(roots)
}

/// Divides each of `products` that has degree one by its leading coefficient, with one inversion
/// for all. Its root is then its constant term.
pub fn make_linear_ones_monic(space: &mut Workspace<'_>, products: &[Run]) {
    let linear = products.iter().filter(|product| product.len() == 2);
    let mark = space.mark();
    let inverses = space.allocate(linear.clone().count());
    for (index, product) in linear.clone().enumerate() {
        space.copy(inverses.at(index), product.at(1));
    }
    invert_nonzero(space, inverses);
    for (index, &product) in linear.enumerate() {
        space.scale(product, inverses.at(index), product);
    }
    space.release(mark);
}

/// Inverts elements of which none is zero, by Montgomery's trick: 1/a = b/ab, and 1/b = a/ab.
fn invert_nonzero(space: &mut Workspace<'_>, elements: Run) {
    match elements.len() {
        0 => {}
        1 => space.invert(elements, elements),
        len => {
            let (mark, half) = (space.mark(), len / 2);
            let [products, inverses] = [len - half, half].map(|len| space.allocate(len));
            let (first, second) = (elements.slice(..half), elements.slice(len - half..));
            // With an odd length, the middle element has no partner.
            let (paired, single) = (products.slice(..half), products.slice(half..));
            let middle = elements.slice(half..len - half);
            space.multiply(paired, first, second);
            space.copy(single, middle);
            invert_nonzero(space, products);
            space.copy(middle, single);
            space.multiply(inverses, paired, second);
            space.multiply(second, paired, first);
            space.copy(first, inverses);
            space.release(mark);
        }
    }
}

/// Writes the roots of `product` to `roots`.
fn separate(
    space: &mut Workspace<'_>,
    product: Run,
    roots: Run,
    rule: Rule,
    random: &mut dyn Random,
) -> Result<(), SignError> {
    match roots.len() {
        0 => {}
        1 => {
            space.invert(roots, product.at(1));
            space.multiply(roots, roots, product.at(0));
        }
        2 => {
            let sum = solve_quadratic(space, product, roots);
            if rule == Rule::Round2 || space.field().degree().is_multiple_of(2) {
                draw_until_separated(space, sum, random)?;
            }
        }
        _ => {
            let [zeros, ones] = split_by_trace(space, product, random)?;
            separate(space, zeros, roots.slice(..zeros.len() - 1), rule, random)?;
            separate(space, ones, roots.slice(zeros.len() - 1..), rule, random)?;
        }
    }
    Ok(())
}

/// Sets `out` to a random element.
fn draw(space: &mut Workspace<'_>, out: Run, random: &mut dyn Random) -> Result<(), SignError> {
    let field = space.field();
    let bits = request(random, field.degree().div_ceil(8))?.slice(0, field.degree());
    space.set(out, &bits.0[..field.words()]);
    Ok(())
}

/// The roots of aX² + bX + c are (b/a)·Z for the two solutions of Z² + Z = ac/b².
/// Returns a new slot of their sum.
fn solve_quadratic(space: &mut Workspace<'_>, quadratic: Run, roots: Run) -> Run {
    let (ratios, scratch) = (space.allocate(3), space.allocate(2));
    let (c_over_b, sum, a_over_b) = (ratios.at(0), scratch.at(1), ratios.at(2));
    // The roots are distinct, so b is not zero.
    space.copy(scratch, quadratic.slice(1..));
    invert_nonzero(space, scratch);
    space.scale(ratios, scratch.at(0), quadratic);
    space.multiply(sum, sum, quadratic.at(1));

    let z = scratch.at(0);
    space.multiply(z, a_over_b, c_over_b);
    space.solve_quadratic(z, z);
    space.multiply(roots.at(0), z, sum);
    space.copy(roots.at(1), roots.at(0));
    space.add(roots.at(1), sum);
    sum
}

/// Two roots are known already, but known answers depend on drawing until a ρ would separate them.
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
