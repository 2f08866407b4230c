//! The solver against the general code, on polynomials that signing would never meet too.

use alloc::{vec, vec::Vec};

use gf2n::{
    Backend, Field, MAX_WORDS,
    batch::{Run, Term, Workspace},
};
use mq::Bits;
use rand::{RngExt, SeedableRng, rngs::StdRng};

use super::{DEGREE, LANES, Solver};
use crate::roots::{euclid, linear_factors};

/// A monic polynomial with random elements below its leading one, or random bits if `binary`.
fn random_monic(space: &mut Workspace<'_>, rng: &mut StdRng, degree: usize, binary: bool) -> Run {
    let (run, field) = (space.allocate(degree + 1), space.field());
    for index in 0..degree {
        let bits = Bits(rng.random()).slice(0, if binary { 1 } else { field.degree() });
        space.set(run.at(index), &bits.0[..field.words()]);
    }
    space.copy(run.at(degree), space.one());
    run
}

/// Has `planted` linear factors. Binary ones repeat, and make remainders skip degrees.
fn polynomial(space: &mut Workspace<'_>, rng: &mut StdRng, planted: usize, binary: bool) -> Run {
    (0..planted).fold(random_monic(space, rng, DEGREE - planted, binary), |product, _| {
        let (factor, out) =
            (random_monic(space, rng, 1, binary), space.allocate(product.len() + 1));
        space.sum_products(out, &[0, 1].map(|shift| Term::new(factor.at(shift), product, shift)));
        out
    })
}

fn monic_words(space: &mut Workspace<'_>, polynomial: Run) -> Vec<[u64; MAX_WORDS]> {
    euclid::make_monic(space, polynomial);
    (0..polynomial.len()).map(|index| space.get(polynomial.at(index))).collect()
}

#[test]
fn the_factors_are_those_of_the_general_code() {
    let exponents = Vec::from_iter(0..=DEGREE);
    for (n, lanes) in [(127, LANES), (177, LANES), (178, 3), (266, 9), (271, 2), (358, 5), (366, 3)]
    {
        let field = Field::standard(n).unwrap();
        assert!(Solver::suits(&field, &exponents));
        for backend in Backend::available() {
            let (space, rng) =
                (&mut Workspace::new(&field, backend), &mut StdRng::seed_from_u64(n as u64));
            let table = Solver::tabulate(space);
            let mut solver = Solver::with_lanes(space, &table);
            let (mut polynomials, mut expected) = (vec![], vec![]);
            for lane in 0..lanes {
                let planted = [1, 0, 2, DEGREE, 3, 16, 5][lane % 7];
                let coefficients = polynomial(space, rng, planted, lane % 3 == 1);
                let general = linear_factors(space, &exponents, coefficients, None);
                let single = solver.linear_factors(space, &exponents, coefficients);
                assert!(lane % 3 == 1 || general.len() > planted);
                expected.push(monic_words(space, general));
                assert_eq!(monic_words(space, single), expected[lane], "{n} {backend} {lane}");
                polynomials.push(coefficients);
            }
            solver.linear_factors_in_lanes(space, &exponents, &mut polynomials);
            let found = Vec::from_iter(polynomials.into_iter().map(|run| monic_words(space, run)));
            assert_eq!(found, expected, "{n} {backend}");
        }
    }
}
