//! Both forms of the arithmetic must agree, whichever of them this CPU would choose.

use alloc::vec::Vec;

use gf2n::{
    Backend, Field,
    batch::{Run, Term, Workspace},
    residues::Residues,
};
use rand::{RngExt, SeedableRng, rngs::StdRng};

use super::{euclid, forward};

fn for_each_space(
    degrees: &[usize],
    mut check: impl FnMut(&Residues<'_>, &mut Workspace<'_>, &mut StdRng),
) {
    for field in degrees.iter().map(|&degree| Field::standard(degree).unwrap()) {
        for backend in Backend::available() {
            if let Some(residues) = Residues::new(&field, backend) {
                check(
                    &residues,
                    &mut Workspace::new(&field, backend),
                    &mut StdRng::seed_from_u64(1),
                );
            }
        }
    }
}

fn random_monic(space: &mut Workspace<'_>, rng: &mut StdRng, len: usize) -> Run {
    let (run, n) = (space.allocate(len), space.field().degree());
    for i in 0..len - 1 {
        let word = |w: usize| rng.random::<u64>() >> (64 * w + 64).saturating_sub(n);
        space.set(run.at(i), &Vec::from_iter((0..n.div_ceil(64)).map(word)));
    }
    space.copy(run.at(len - 1), space.one());
    run
}

fn elements(space: &mut Workspace<'_>, run: Run) -> Vec<[u64; gf2n::MAX_WORDS]> {
    (0..run.len()).map(|i| space.get(run.at(i))).collect()
}

/// X^(2ⁿ) − X mod F, by squaring and dividing n times.
fn textbook_map(space: &mut Workspace<'_>, exponents: &[usize], coefficients: Run) -> Run {
    let degree = exponents[exponents.len() - 1];
    let [power, square, multiple] =
        [degree, 2 * degree - 1, exponents.len()].map(|len| space.allocate(len));
    space.copy(power.at(1), space.one());
    for _ in 0..space.field().degree() {
        space.frobenius(power, power, 1);
        space.clear(square);
        space.add_spread(square, power);
        for shift in (0..degree - 1).rev() {
            space.scale(multiple, square.at(shift + degree), coefficients);
            for (index, exponent) in exponents.iter().enumerate() {
                space.add(square.at(shift + exponent), multiple.at(index));
            }
        }
        space.copy(power, square.slice(..degree));
    }
    space.add(power.at(1), space.one());
    power
}

#[test]
fn the_forward_map_matches_repeated_division() {
    for_each_space(&[17, 70], |residues, space, rng| {
        for (degree, sparse) in [(129usize, false), (129, true), (513, false)] {
            let kept = |e: &usize| e.count_ones() <= 2 && (!sparse || *e == degree || rng.random());
            let exponents = Vec::from_iter((0..=degree).filter(kept));
            let coefficients = random_monic(space, rng, exponents.len());
            let found = forward::frobenius_minus_x(space, &exponents, coefficients, residues);
            let expected = textbook_map(space, &exponents, coefficients);
            assert_eq!(elements(space, found), elements(space, expected), "{degree}, {space:?}");
        }
    });
}

/// A long common factor ends a block early.
#[test]
fn the_gcd_is_the_same_on_residues() {
    for_each_space(&[174, 354], |residues, space, rng| {
        for common_len in [1, 2, 5, 139, 140, 300, 483, 484, 512] {
            let common = random_monic(space, rng, common_len);
            let others = [514, 512].map(|len| random_monic(space, rng, len + 1 - common_len));
            let [plain, on_residues] = [None, Some(residues)].map(|residues| {
                let [a, b] = others.map(|other| {
                    let product = space.allocate(other.len() + common_len - 1);
                    let terms = (0..common_len).map(|i| Term::new(common.at(i), other, i));
                    space.sum_products(product, &Vec::from_iter(terms));
                    product
                });
                let gcd = euclid::gcd_with(space, a, b, residues);
                euclid::make_monic(space, gcd);
                elements(space, gcd)
            });
            assert!(plain.len() >= common_len);
            assert_eq!(plain, on_residues, "a factor of length {common_len} in {space:?}");
        }
    });
}

/// Random remainders lose one degree at a time. These are built backwards from their quotients, of
/// which a few are longer: at the start of a block, inside one, at its end, and twice in a row.
#[test]
fn the_gcd_survives_larger_falls_in_degree() {
    for_each_space(&[174], |residues, space, rng| {
        let common = random_monic(space, rng, 3);
        let (mut older, mut newer) = (common, space.allocate(0));
        for step in (0..300).rev() {
            let len = if [1, 17, 25, 26, 41, 100].contains(&step) { 4 } else { 2 };
            let quotient = random_monic(space, rng, len);
            let next = space.allocate(older.len() + len - 1);
            let terms = (0..len).map(|i| Term::new(quotient.at(i), older, i));
            space.sum_products(next, &Vec::from_iter(terms));
            space.add(next.slice(..newer.len()), newer);
            (older, newer) = (next, older);
        }
        let expected = elements(space, common);
        let gcd = euclid::gcd_with(space, older, newer, Some(residues));
        euclid::make_monic(space, gcd);
        assert_eq!(elements(space, gcd), expected, "{space:?}");
    });
}
