//! Arithmetic on residues against the same sums in a workspace.

use gf2n::{
    Backend, Field,
    batch::{Run, Term, Workspace},
    residues::{PolynomialPair, Residues},
};
use rand::{RngExt, SeedableRng, rngs::StdRng};

/// Both ends of the range, the edges of words, pentanomials, and GeMSS's fields.
const DEGREES: [usize; 12] = [17, 64, 65, 163, 174, 177, 178, 216, 265, 354, 364, 369];

/// Calls `check` for each of those fields, on each back end that has residues.
fn for_each_space(mut check: impl FnMut(&Residues<'_>, &mut Workspace<'_>, &mut StdRng)) {
    for degree in DEGREES {
        let field = Field::standard(degree).unwrap();
        for backend in Backend::available() {
            let residues = Residues::new(&field, backend);
            assert_eq!(residues.is_some(), backend.lanes() >= 4);
            if let Some(residues) = residues {
                check(
                    &residues,
                    &mut Workspace::new(&field, backend),
                    &mut StdRng::seed_from_u64(1),
                );
            }
        }
    }
}

/// A new run. One element in eight has all its bits set, which gives products of the top degree.
fn random(space: &mut Workspace<'_>, rng: &mut StdRng, len: usize) -> Run {
    let (run, n) = (space.allocate(len), space.field().degree());
    for i in 0..len {
        let ones = if rng.random_ratio(1, 8) { !0 } else { 0 };
        let word = |w: usize| (rng.random::<u64>() | ones) >> (64 * w + 64).saturating_sub(n);
        space.set(run.at(i), &Vec::from_iter((0..n.div_ceil(64)).map(word)));
    }
    run
}

fn assert_equal(space: &mut Workspace<'_>, a: Run, b: Run) {
    assert_eq!(a.len(), b.len());
    for i in 0..a.len() {
        assert_eq!(space.get(a.at(i)), space.get(b.at(i)), "slot {i} in {space:?}");
    }
}

/// A new run of the low `len` coefficients of Σ `scalars[i]`·X^`shifts[i]`·`source`.
fn product(
    space: &mut Workspace<'_>,
    scalars: Run,
    shifts: &[usize],
    source: Run,
    len: usize,
) -> Run {
    let terms =
        shifts.iter().enumerate().map(|(i, &shift)| Term::new(scalars.at(i), source, shift));
    let out = space.allocate(len);
    space.sum_products(out, &Vec::from_iter(terms));
    out
}

/// Compares [`Residues::middle_products`] with its definition, for a random F with these exponents.
fn check_steps(
    residues: &Residues<'_>,
    space: &mut Workspace<'_>,
    rng: &mut StdRng,
    exponents: &[usize],
    steps: usize,
) {
    let (mark, len) = (space.mark(), exponents[exponents.len() - 1] - 1);
    // Squares are quicker to find than square roots, so F is derived from its last root.
    let root = random(space, rng, exponents.len());
    let [coefficients, found, expected, spread] =
        [exponents.len(), len, len, 2 * len].map(|len| space.allocate(len));
    space.frobenius(coefficients, root, steps);
    residues.middle_products(space, found, exponents, coefficients, steps);

    space.copy(expected.at(0), space.one());
    for later_steps in (0..steps).rev() {
        space.frobenius(coefficients, root, later_steps);
        space.clear(spread);
        space.add_spread(spread, expected);
        let whole = product(space, coefficients, exponents, spread, 2 * len);
        space.copy(expected, whole.slice(len..));
    }
    assert_equal(space, found, expected);
    space.release(mark);
}

#[test]
fn middle_products_match_whole_products() {
    for_each_space(|residues, space, rng| {
        // It takes 7 or 9 steps before every coefficient is in use.
        for (degree, sparse, steps) in
            [(129, false, 10), (513, false, 12), (513, true, 11), (129, true, 1), (129, true, 0)]
        {
            let kept = |e: &usize| e.count_ones() <= 2 && (!sparse || *e == degree || rng.random());
            let exponents = Vec::from_iter((0..=degree).filter(kept));
            check_steps(residues, space, rng, &exponents, steps);
        }
    });
}

#[test]
fn combinations_match_up_to_one_constant() {
    const ROOM: usize = PolynomialPair::FACTOR_LEN;
    for_each_space(|residues, space, rng| {
        // 1·1 + 0·0 shows the constant.
        let [one, zero, constant] = [1; 3].map(|len| space.allocate(len));
        let unit = space.allocate(2 * ROOM);
        [one, unit.at(0)].into_iter().for_each(|slot| space.copy(slot, space.one()));
        let mut pair = PolynomialPair::new(residues, space, [one, zero]);
        pair.combine(space, [unit; 2], 1);
        pair.read(space, 0, [constant; 2]);
        assert_eq!(space.zero_mask(constant), 0);

        let mut plain = [PolynomialPair::MAX_LEN, 500].map(|len| random(space, rng, len));
        let mut pair = PolynomialPair::new(residues, space, plain);
        for len in [PolynomialPair::MAX_LEN, 481, 256, 97, 33, 1] {
            let rows = [2 * ROOM; 2].map(|len| random(space, rng, len));
            pair.combine(space, rows, len);
            let shifts = Vec::from_iter(0..ROOM);
            plain = rows.map(|row| {
                let sum = product(space, row.slice(..ROOM), &shifts, plain[0], len);
                let other = product(space, row.slice(ROOM..), &shifts, plain[1], len);
                space.add(sum, other);
                space.scale(sum, constant, sum);
                sum
            });
            for start in [0, rng.random_range(0..len), len - 1] {
                let outs = [len - start; 2].map(|len| space.allocate(len));
                pair.read(space, start, outs);
                (0..2).for_each(|i| assert_equal(space, outs[i], plain[i].slice(start..)));
            }
        }
    });
}

/// Each degree has its own bases, and only a product of the highest degree needs all their moduli.
#[test]
fn every_field_has_enough_moduli() {
    let (backend, rng) = (Backend::detect(), &mut StdRng::seed_from_u64(1));
    for field in (17..=369).map(|degree| Field::standard(degree).unwrap()) {
        let Some(residues) = Residues::new(&field, backend) else { return };
        check_steps(&residues, &mut Workspace::new(&field, backend), rng, &[0, 128, 129], 8);
    }
}

#[test]
fn other_fields_and_polynomials_are_not_supported() {
    for degree in [16, 370] {
        let field = Field::standard(degree).unwrap();
        assert!(Backend::available().all(|backend| Residues::new(&field, backend).is_none()));
    }
    for exponents in [&[][..], &[0, 17], &[0, 512], &[0, 7, 129], &[0, 514]] {
        assert!(!Residues::supports_exponents(exponents));
    }
}
