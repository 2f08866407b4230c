//! Field laws, and every back end and split against a bit-by-bit product.

use gf2n::{
    Backend, Field, FieldError, MAX_WORDS,
    batch::{Product, Rows, Run, Slot, Sum, Term, Workspace},
    field,
};
use proptest::{prelude::*, test_runner::RngSeed};
use rand::{RngExt, SeedableRng, rngs::StdRng};

type Words = [u64; MAX_WORDS];

fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    }
}

fn add(a: Words, b: Words) -> Words {
    std::array::from_fn(|i| a[i] ^ b[i])
}

fn multiply(field: &Field, a: Words, b: Words) -> Words {
    let bit = |words: &Words, i: usize| words[i / 64] >> (i % 64) & 1;
    let (n, mut product) = (field.degree(), [0; MAX_WORDS]);
    for i in (0..n).rev() {
        let carry = bit(&product, n - 1);
        product[(n - 1) / 64] ^= carry << ((n - 1) % 64);
        product =
            std::array::from_fn(|w| product[w] << 1 | if w > 0 { product[w - 1] >> 63 } else { 0 });
        for tap in field.taps() {
            product[tap / 64] ^= carry << (tap % 64);
        }
        if bit(&b, i) == 1 {
            product = add(product, a);
        }
    }
    product
}

fn widen(words: &[u64]) -> Words {
    std::array::from_fn(|i| words.get(i).copied().unwrap_or(0))
}

macro_rules! field_laws {
    ($($name:ident: $($modulus:literal),+;)*) => {$(
        proptest! {
            #![proptest_config(seeded(24))]
            #[test]
            fn $name(words in any::<[Words; 3]>()) {
                type F = field!($($modulus),+);
                let [a, b, c] = words.map(|words| F::from_low_bits(&words));
                let expected = multiply(F::FIELD, widen(a.words()), widen(b.words()));
                for backend in Backend::available() {
                    prop_assert_eq!(widen(a.mul_on(b, backend).words()), expected);
                }
                prop_assert_eq!((a * b) * c, a * (c * b));
                prop_assert_eq!(a * (b + c), a * b - a * c);
                prop_assert_eq!(a.square(), a * a);
                prop_assert_eq!(a.frobenius(2), a * a * a * a);
                prop_assert_eq!(F::from_words(a.words()), Some(a));
                prop_assert_eq!(a.sqrt().square(), a);
                prop_assert_eq!(a * a.invert(), if a == F::ZERO { a } else { F::ONE });
                let trace = (0..F::FIELD.degree()).fold(F::ZERO, |sum, _| sum.square() + a);
                prop_assert_eq!(widen(trace.words()), widen(&[a.trace()]));
            }
        }
    )*};
}

field_laws! {
    laws_2: 2, 1;
    laws_7: 7, 6;
    laws_8: 8, 4, 3, 1;
    laws_64: 64, 4, 3, 1;
    laws_127: 127, 126;
    laws_174: 174, 13;
    laws_265: 265, 42;
    laws_354: 354, 99;
    laws_544: 544, 128, 3, 1;
    laws_576: 576, 13, 4, 3;
}

#[test]
fn elements_have_one_encoding() {
    assert!(<field!(65, 18)>::from_words([!0, 1]).is_some());
    assert!(<field!(65, 18)>::from_words([0, 2]).is_none());
    assert!(<field!(64, 4, 3, 1)>::from_words([!0]).is_some());
    assert!(<field!(64, 4, 3, 1)>::from_words([0, 1]).is_none());
    assert!(<field!(576, 13, 4, 3)>::from_words([!0; MAX_WORDS + 1]).is_none());
}

#[test]
fn irreducibility_agrees_with_trial_division() {
    let divides = |d: u32, mut p: u32| {
        while p >= 1 << d.ilog2() {
            p ^= d << (p.ilog2() - d.ilog2());
        }
        p == 0
    };
    for n in 2..=14 {
        for polynomial in
            (1u32 << n | 1..2 << n).step_by(2).filter(|p| [3, 5].contains(&p.count_ones()))
        {
            let middle: Vec<usize> = (1..n).rev().filter(|k| polynomial >> k & 1 == 1).collect();
            let reducible = (2..2 << (n / 2)).any(|d| divides(d, polynomial));
            assert_eq!(Field::new(n, &middle).err(), reducible.then_some(FieldError::Reducible));
        }
    }
}

#[test]
fn malformed_moduli_are_refused() {
    assert_eq!(Field::new(577, &[25]), Err(FieldError::Degree));
    assert_eq!(Field::new(1, &[]), Err(FieldError::Degree));
    for middle in [&[][..], &[0], &[8], &[4, 3], &[1, 3, 4], &[4, 4, 1]] {
        assert_eq!(Field::new(8, middle), Err(FieldError::Exponents));
    }
}

/// The published fields, both ends of every split, and moduli that fold slowly.
fn fields() -> Vec<Field> {
    let given: [(usize, &[usize]); 13] = [
        (7, &[6]),
        (127, &[126]),
        (174, &[13]),
        (175, &[16]),
        (177, &[8]),
        (265, &[42]),
        (266, &[47]),
        (354, &[99]),
        (358, &[57]),
        (364, &[9]),
        (402, &[171]),
        (537, &[10, 2, 1]),
        (544, &[128, 3, 1]),
    ];
    let any_modulus = |n: usize| {
        let trinomials = (1..=n / 2).map(|k| vec![k]);
        let pentanomials =
            (3..n).flat_map(|a| (2..a).flat_map(move |b| (1..b).map(move |c| vec![a, b, c])));
        trinomials.chain(pentanomials).find_map(|middle| Field::new(n, &middle).ok()).unwrap()
    };
    let edges = [2, 3, 62, 63, 124, 125, 186, 187, 295, 296, 372, 373, 576].map(any_modulus);
    given.iter().map(|(n, middle)| Field::new(*n, middle).unwrap()).chain(edges).collect()
}

/// A run of random elements, the first of them all ones.
fn random_run(space: &mut Workspace, rng: &mut StdRng, len: usize) -> (Run, Vec<Words>) {
    let n = space.field().degree();
    let keep =
        |w: usize| u64::MAX.checked_shr(64 - n.saturating_sub(64 * w).min(64) as u32).unwrap_or(0);
    let elements: Vec<Words> = (0..len)
        .map(|i| std::array::from_fn(|w| keep(w) & if i == 0 { !0 } else { rng.random() }))
        .collect();
    let words: Vec<u64> = (0..MAX_WORDS).flat_map(|w| elements.iter().map(move |e| e[w])).collect();
    let run = space.allocate(len);
    space.import(run, &words, len);
    (run, elements)
}

fn read(space: &mut Workspace, run: Run) -> Vec<Words> {
    let mut words = vec![0; MAX_WORDS * run.len()];
    space.export(run, &mut words, run.len());
    (0..run.len()).map(|i| std::array::from_fn(|w| words[w * run.len() + i])).collect()
}

fn each_workspace(seed: u64, check: impl Fn(&mut Workspace, &mut StdRng)) {
    static FIELDS: std::sync::LazyLock<Vec<Field>> = std::sync::LazyLock::new(fields);
    for field in FIELDS.iter() {
        for backend in Backend::available() {
            check(&mut Workspace::new(field, backend), &mut StdRng::seed_from_u64(seed));
        }
    }
}

/// Fills a row with random elements.
fn random_row(
    rows: &mut Rows,
    space: &mut Workspace,
    rng: &mut StdRng,
    index: usize,
) -> (Slot, Vec<Words>) {
    let (run, elements) = random_run(space, rng, Rows::WIDTH);
    rows.load(rows.row(index), Rows::WIDTH, space, (0..Rows::WIDTH).map(|i| (i, run.at(i))));
    (rows.row(index), elements)
}

fn read_row(rows: &Rows, space: &mut Workspace, row: Slot) -> Vec<Words> {
    let run = space.allocate(Rows::WIDTH);
    (0..Rows::WIDTH).for_each(|i| rows.store(row.right(i), space, run.at(i)));
    read(space, run)
}

/// The fields of RedGeMSS and MagentaGeMSS, and the extremes of each split that has rows.
fn each_workspace_with_rows(seed: u64, check: impl Fn(&mut Workspace, &mut StdRng)) {
    let has_rows = |&n: &usize| Rows::supports(&Field::standard(n).unwrap());
    let extremes = [125..187, 187..296, 296..373]
        .map(|mut degrees| [degrees.find(has_rows).unwrap(), degrees.rfind(has_rows).unwrap()]);
    for &n in [177, 178, 266, 271, 358, 366].iter().chain(extremes.as_flattened()) {
        let field = Field::standard(n).unwrap();
        for backend in Backend::available() {
            check(&mut Workspace::new(&field, backend), &mut StdRng::seed_from_u64(seed));
        }
    }
}

proptest! {
    #![proptest_config(seeded(3))]

    #[test]
    fn sums_of_rows_match_schoolbook(seed: u64, width in 1..=Rows::WIDTH) {
        each_workspace_with_rows(seed, |space, rng| {
            let (field, mut rows) = (space.field(), Rows::new(space, 5));
            let [(v, vector), (x, xs), (y, ys)] = [0, 1, 2].map(|i| random_row(&mut rows, space, rng, i));
            let (excess, out) = (rows.row(3), rows.row(4));

            let shifted = |i: usize| ys.get(i + 1).copied().unwrap_or_default();
            rows.sum(out, width, Sum::with_addend(&[Product::scaled(v.right(3), x)], y.right(1)));
            let expected = (0..width).map(|i| add(multiply(field, vector[3], xs[i]), shifted(i)));
            assert_eq!(read_row(&rows, space, out)[..width], Vec::from_iter(expected), "{rows:?}");

            rows.sum(excess, Rows::WIDTH, Sum::of(&[Product::columnwise(x, y)]));
            let pair = [Product::pair([v.right(1), v.right(2)], [x, y])];
            rows.sum(out, Rows::WIDTH, Sum::paired(&pair, excess).with_spread(v.right(8)));
            let expected = (0..Rows::WIDTH).map(|i| {
                let sum = add(multiply(field, vector[1], xs[i]), multiply(field, vector[2], ys[i]));
                if i % 2 == 0 { add(sum, vector[8 + i / 2]) } else { sum }
            });
            assert_eq!(read_row(&rows, space, out), Vec::from_iter(expected), "{rows:?}");
            assert_eq!([out, out.right(Rows::WIDTH)].map(|slot| rows.zero_mask(slot)), [0, !0]);

            let products = Vec::from_iter((0..width).map(|i| Product::of_scalars(x.right(i), y.right(i))));
            rows.sum(out, 1, Sum::dot(&products, v));
            let expected = (0..width).fold(vector[0], |sum, i| add(sum, multiply(field, xs[i], ys[i])));
            assert_eq!(read_row(&rows, space, out)[0], expected, "{rows:?}");
        });
    }

    #[test]
    fn a_table_squares_rows_as_often_as_it_was_made_for(seed: u64, times in 0..40usize) {
        each_workspace_with_rows(seed, |space, rng| {
            let (field, mut rows) = (space.field(), Rows::new(space, 2));
            let table = rows.tabulate_frobenius(space, times);
            let ((row, elements), out) = (random_row(&mut rows, space, rng, 0), rows.row(1));
            rows.square(out, row);
            let squares = Vec::from_iter(elements.iter().map(|&a| multiply(field, a, a)));
            assert_eq!(read_row(&rows, space, out), squares, "{rows:?}");

            rows.frobenius(out, row, &table);
            (0..times).for_each(|_| rows.square(row, row));
            assert_eq!(read_row(&rows, space, out), read_row(&rows, space, row), "{rows:?}");
        });
    }
}

#[test]
fn rows_refuse_fields_that_they_have_no_kernels_for() {
    // Too small, a pentanomial, too much padding, and too large.
    for n in [124, 176, 191, 375] {
        assert!(!Rows::supports(&Field::standard(n).unwrap()), "{n}");
    }
}

proptest! {
    #![proptest_config(seeded(8))]

    #[test]
    fn single_elements_are_inverted(seed: u64) {
        each_workspace(seed, |space, rng| {
            let (field, (run, mut elements)) = (space.field(), random_run(space, rng, 6));
            let (top, mut highest) = (field.degree() - 1, [0; MAX_WORDS]);
            highest[top / 64] = 1 << (top % 64);
            elements[2..].copy_from_slice(&[widen(&[0]), widen(&[1]), widen(&[2]), highest]);
            for (i, &element) in elements.iter().enumerate() {
                space.set(run.at(i), &element);
                space.invert(run.at(i), run.at(i));
                let (inverse, is_zero) = (space.get(run.at(i)), element == [0; MAX_WORDS]);
                let product = if is_zero { inverse } else { multiply(field, element, inverse) };
                assert_eq!(product, widen(&[u64::from(!is_zero)]), "{space:?}");
            }
        });
    }

    #[test]
    fn runs_of_quadratics_are_solved(seed: u64, len in 1..12usize) {
        each_workspace(seed, |space, rng| {
            let (field, (z, solutions)) = (space.field(), random_run(space, rng, len));
            let image = |z: Words| add(multiply(field, z, z), z);
            let c = space.allocate(len);
            solutions.iter().enumerate().for_each(|(i, &z)| space.set(c.at(i), &image(z)));
            space.solve_quadratics(z, c);
            assert_eq!(Vec::from_iter(read(space, z).into_iter().map(image)), read(space, c), "{space:?}");
        });
    }

    #[test]
    fn sums_of_products_match_schoolbook(seed: u64, len in 1..20usize, shifts in prop::collection::vec(0..25usize, 0..6)) {
        let mut shifts = shifts;
        shifts.sort();
        each_workspace(seed, |space, rng| {
            let (scalars, factors) = random_run(space, rng, shifts.len());
            let (source, elements) = random_run(space, rng, len);
            let (out, mut expected) = random_run(space, rng, 40);
            // The slots around the output must stay as they are.
            expected[1..38].fill([0; MAX_WORDS]);
            let mut terms = vec![];
            for (i, &shift) in shifts.iter().enumerate() {
                terms.push(Term::new(scalars.at(i), source, shift));
                for (sum, &element) in expected[1 + shift..38].iter_mut().zip(&elements) {
                    *sum = add(*sum, multiply(space.field(), factors[i], element));
                }
            }
            space.sum_products(out.slice(1..38), &terms);
            assert_eq!(read(space, out), expected, "{space:?}");
        });
    }

    #[test]
    fn slot_wise_operations_match_schoolbook(seed: u64, len in 1..12usize, times in 0..4usize) {
        each_workspace(seed, |space, rng| {
            let field = space.field();
            let ((a, x), (b, y)) = (random_run(space, rng, len), random_run(space, rng, len));
            space.multiply(b, a, b);
            space.frobenius(b, b, times);
            space.add(b, a);
            let power = |z| (0..times).fold(z, |z, _| multiply(field, z, z));
            let expected: Vec<_> = x.iter().zip(y).map(|(&x, y)| add(power(multiply(field, x, y)), x)).collect();
            assert_eq!(read(space, b), expected, "{space:?}");

            space.invert(b, a);
            for (x, inverse) in x.iter().zip(read(space, b)) {
                assert_eq!(multiply(field, *x, inverse), widen(&[u64::from(*x != [0; MAX_WORDS])]));
            }
        });
    }

    #[test]
    fn quadratics_are_solved_and_zero_is_recognised(seed: u64) {
        each_workspace(seed, |space, rng| {
            let (run, z) = random_run(space, rng, 3);
            let image = |field, z| add(multiply(field, z, z), z);
            let c = image(space.field(), z[1]);
            space.set(run, &c);
            space.solve_quadratics(run.at(2), run.at(0));
            assert_eq!(image(space.field(), space.get(run.at(2))), c, "{space:?}");

            space.frobenius(run.at(1), run.at(0), space.field().degree());
            space.add(run.at(1), run.at(0));
            assert_eq!((space.zero_mask(run.at(1)), space.zero_mask(space.one())), (!0, 0));
        });
    }
}

#[test]
fn every_standard_modulus_is_irreducible() {
    for degree in 2..=gf2n::MAX_DEGREE {
        let field = Field::standard(degree).unwrap();
        let middle: Vec<usize> = field.taps()[1..].iter().rev().copied().collect();
        assert_eq!(Field::new(degree, &middle), Ok(field));
    }
    assert_eq!(Field::standard(175).unwrap().to_string(), "t^175 + t^16 + 1");
    assert_eq!(Field::standard(577), Err(FieldError::Degree));
}

#[test]
fn an_element_keeps_its_value_under_another_tag_of_its_field() {
    let a = <field!(174, 13)>::from_words([5, 6, 7]).unwrap();
    let standard = a.retag::<gf2n::Modulus<174>>();
    assert_eq!(standard.words(), [5, 6, 7]);
    assert_eq!(standard.invert().retag(), a.invert());
}
