//! Each back end's field kernels against the textbook, in every field.

#![no_main]

use std::sync::OnceLock;

use gf2n::{
    Backend, Field,
    batch::{Run, Term, Workspace},
    residues::{PolynomialPair, Residues},
};
use libfuzzer_sys::fuzz_target;
use mqsig_fuzz::{on_every_backend, one_in, stretch};
use mqsig_kat::textbook;

static FIELDS: [OnceLock<Field>; 577] = [const { OnceLock::new() }; _];

fuzz_target!(|input: (u16, u8, u8, u8, &[u8])| {
    let (degree, len, checked, fill, bytes) = input;
    let (n, len) = (2 + usize::from(degree) % 575, 2 + usize::from(len) % 12);
    let field = FIELDS[n].get_or_init(|| Field::standard(n).unwrap());
    let bytes = stretch(bytes, fill, len * n.div_ceil(8));
    let a: Vec<_> = bytes.chunks(n.div_ceil(8)).map(|bytes| textbook::first(n, bytes)).collect();

    // The squares of the coefficients of (a₀ + a₁X)·a, and at times the inverse of a₀ before them.
    let inverts = one_in(16, input);
    let results = on_every_backend(|backend| {
        let mut space = Workspace::new(field, backend);
        let (source, out) = (space.allocate(len), space.allocate(len));
        a.iter().enumerate().for_each(|(i, a)| space.set(source.at(i), &a.to_u64_digits()));
        space.sum_products(out, &[0, 1].map(|i| Term::new(source.at(i), source, i)));
        space.frobenius(out, out, 1);
        if inverts {
            space.invert(out.at(0), source.at(0));
        }
        let get = |i: usize| {
            textbook::first(n, space.get(out.at(i)).map(u64::to_le_bytes).as_flattened())
        };
        Vec::from_iter((0..len).map(get))
    });

    // The textbook is slow, so it checks one coefficient.
    let plain = textbook::Field { n, taps: field.taps().to_vec() };
    let i = 1 + usize::from(checked) % (len - 1);
    let coefficient = plain.multiply(&a[0], &a[i]) ^ plain.multiply(&a[1], &a[i - 1]);
    assert_eq!(results[i], plain.multiply(&coefficient, &coefficient));
    if inverts {
        assert_eq!(plain.multiply(&results[0], &a[0]), u8::from(a[0].bits() > 0).into());
    }

    if one_in(16, (input, "residues")) {
        let elements = Vec::from_iter(a.iter().map(|a| a.to_u64_digits()));
        for backend in Backend::available() {
            if let Some(residues) = Residues::new(field, backend) {
                let space = &mut Workspace::new(field, backend);
                check_middle_products(&residues, space, &elements, [129, 513][i % 2]);
                check_combination(&residues, space, &elements, 1 + 2 * usize::from(checked));
            }
        }
    }
});

/// A new run of `len` slots, which take the `elements` in turn.
fn cycle(space: &mut Workspace<'_>, elements: &[Vec<u64>], len: usize) -> Run {
    let run = space.allocate(len);
    (0..len).zip(elements.iter().cycle()).for_each(|(i, words)| space.set(run.at(i), words));
    run
}

/// A new run of the low `len` coefficients of Σ `scalars[i]`·X^`shifts[i]`·`source`.
fn product(
    space: &mut Workspace<'_>,
    scalars: Run,
    shifts: &[usize],
    source: Run,
    len: usize,
) -> Run {
    let term = |(i, &shift): (usize, &usize)| Term::new(scalars.at(i), source, shift);
    let out = space.allocate(len);
    space.sum_products(out, &Vec::from_iter(shifts.iter().enumerate().map(term)));
    out
}

/// Enough steps on residues to use every coefficient, against the workspace that the textbook has checked.
fn check_middle_products(
    residues: &Residues<'_>,
    space: &mut Workspace<'_>,
    elements: &[Vec<u64>],
    degree: usize,
) {
    const STEPS: usize = 10;
    let (exponents, len) =
        (Vec::from_iter((0..=degree).filter(|e| e.count_ones() <= 2)), degree - 1);
    let last_root = cycle(space, elements, exponents.len());
    let [coefficients, found, expected, spread] =
        [exponents.len(), len, len, 2 * len].map(|len| space.allocate(len));
    space.frobenius(coefficients, last_root, STEPS);
    residues.middle_products(space, found, &exponents, coefficients, STEPS);
    space.copy(expected.at(0), space.one());
    for later_steps in (0..STEPS).rev() {
        space.frobenius(coefficients, last_root, later_steps);
        space.clear(spread);
        space.add_spread(spread, expected);
        let whole = product(space, coefficients, &exponents, spread, 2 * len);
        space.copy(expected, whole.slice(len..));
    }
    (0..len).for_each(|j| assert_eq!(space.get(found.at(j)), space.get(expected.at(j))));
}

/// u·x + v·1 beside 0·x + 1·1, which shows the constant factor of both.
fn check_combination(
    residues: &Residues<'_>,
    space: &mut Workspace<'_>,
    elements: &[Vec<u64>],
    len: usize,
) {
    const ROOM: usize = PolynomialPair::FACTOR_LEN;
    let (x, row) = (cycle(space, elements, len), cycle(space, &elements[1..], 2 * ROOM));
    let [y, unit, found, constant] = [1, 2 * ROOM, len, 1].map(|len| space.allocate(len));
    [y, unit.at(ROOM)].into_iter().for_each(|slot| space.copy(slot, space.one()));
    let mut pair = PolynomialPair::new(residues, space, [x, y]);
    pair.combine(space, [row, unit], len);
    pair.read(space, 0, [found, constant]);

    let expected = product(space, row, &Vec::from_iter(0..ROOM), x, len);
    space.add(expected.slice(..len.min(ROOM)), row.slice(ROOM..ROOM + len.min(ROOM)));
    space.scale(expected, constant, expected);
    assert_eq!(space.zero_mask(constant), 0);
    (0..len).for_each(|i| assert_eq!(space.get(found.at(i)), space.get(expected.at(i))));
}
