//! Field laws, and every back end and split against a bit-by-bit product.

use gf2n::{
    Backend, Field, FieldError, MAX_WORDS,
    batch::{Run, Term, Workspace},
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
                let [a, b, c] = words.map(|words| F::from_low_bits(*words.first_chunk().unwrap()));
                let expected = multiply(F::FIELD, widen(&a.to_words()), widen(&b.to_words()));
                for backend in Backend::available() {
                    prop_assert_eq!(widen(&a.mul_on(b, backend).to_words()), expected);
                }
                prop_assert_eq!((a * b) * c, a * (c * b));
                prop_assert_eq!(a * (b + c), a * b - a * c);
                prop_assert_eq!(a.square(), a * a);
                prop_assert_eq!(a.sqrt().square(), a);
                prop_assert_eq!(a * a.invert(), if a == F::ZERO { a } else { F::ONE });
                let trace = (0..F::FIELD.degree()).fold(F::ZERO, |sum, _| sum.square() + a);
                prop_assert_eq!(widen(&trace.to_words()), widen(&[a.trace()]));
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

proptest! {
    #![proptest_config(seeded(8))]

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
            space.solve_quadratic(run.at(2), run);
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
fn tagged_elements_compute_like_those_with_a_word_count() {
    use gf2n::{Element, Modulus};
    use rand::{RngExt, SeedableRng, rngs::StdRng};
    macro_rules! check {
        ($($n:literal: $($middle:literal),+;)+) => {$({
            type Sized = gf2n::field!($n, $($middle),+);
            let mut rng = StdRng::seed_from_u64($n);
            let [a, b] = [(); 2].map(|()| Sized::from_low_bits(rng.random()));
            let [x, y] = [a, b].map(Element::<Modulus<$n, $($middle),+>>::from);
            assert_eq!(Sized::from(x * y + x.frobenius(5)), a * b + a.frobenius(5));
            assert_eq!((Sized::from(x.invert()), x.trace()), (a.invert(), a.trace()));
            assert_eq!(Element::from_words(&a.to_words()), Some(x));
            assert_eq!(Element::<Modulus<$n>>::from_words(&[!0; 10]), None);
        })+};
    }
    check!(8: 4, 3, 1; 64: 4, 3, 1; 174: 13; 576: 13, 4, 3;);
}
