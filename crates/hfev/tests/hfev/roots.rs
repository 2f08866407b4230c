//! Root finding against brute force. Toy fields are full of repeated roots and short remainders.

use gf2n::{Backend, Field, batch::Workspace};
use hfev::roots::Rule;
use proptest::{prelude::*, test_runner::RngSeed};
use trapdoor::Level;

fn multiply(field: &Field, a: u64, b: u64) -> u64 {
    let modulus = field.taps().iter().fold(1 << field.degree(), |sum, tap| sum ^ 1 << tap);
    (0..field.degree()).rev().fold(0, |product, bit| {
        let product: u64 = product << 1;
        product ^ ((product >> field.degree()) * modulus) ^ ((b >> bit & 1) * a)
    })
}

/// `polynomial` is dense and monic, from its constant up. Zero terms are left out if `sparse`.
fn check(field: &Field, polynomial: &[u64], sparse: bool) {
    let value = |x| polynomial.iter().rev().fold(0, |sum, a| multiply(field, sum, x) ^ a);
    let expected: Vec<u64> = (0..1 << field.degree()).filter(|&x| value(x) == 0).collect();
    let terms = polynomial.iter().enumerate().filter(|&(e, &a)| !sparse || a != 0 || e == 0);
    let (exponents, words): (Vec<usize>, Vec<u64>) = terms.unzip();
    for backend in Backend::available() {
        let mut space = Workspace::new(field, backend);
        let coefficients = space.allocate(words.len());
        space.import(coefficients, &words, words.len());
        let random = &mut Level::L128.xof(&[b"roots"]);
        let roots =
            hfev::roots::find(&mut space, &exponents, coefficients, Rule::Round2, random).unwrap();
        let mut found: Vec<u64> = (0..roots.len()).map(|i| space.get(roots.at(i))[0]).collect();
        found.sort();
        assert_eq!(found, expected, "{polynomial:?} over {field} on {backend}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 300, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default()
    })]

    #[test]
    fn any_polynomial(n in 2..11usize, words in prop::collection::vec(any::<u64>(), 2..70)) {
        let mut polynomial: Vec<u64> = words.iter().map(|word| word % (1 << n)).collect();
        polynomial.push(1);
        check(&Field::standard(n).unwrap(), &polynomial, false);
    }

    #[test]
    fn hfe_polynomials(n in 3..12usize, high in 1..10u32, low in 0..10u32, words in any::<[u64; 64]>()) {
        let degree = 1usize << high | 1 << (low % (high + 1));
        let mut words = words.into_iter();
        let mut coefficient = |e: usize| if e.count_ones() <= 2 { words.next().unwrap() % (1 << n) } else { 0 };
        let polynomial: Vec<u64> = (0..degree).map(&mut coefficient).chain([1]).collect();
        check(&Field::standard(n).unwrap(), &polynomial, true);
    }

    #[test]
    fn products_with_repeated_factors(
        n in 2..12usize,
        factors in prop::collection::vec((prop::collection::vec(any::<u64>(), 1..4), 1..5usize), 2..12),
    ) {
        let field = Field::standard(n).unwrap();
        let mut product = vec![1];
        for (low, times) in &factors {
            for _ in 0..*times {
                let mut next = vec![0; product.len() + low.len()];
                for (i, a) in low.iter().map(|word| word % (1 << n)).chain([1]).enumerate() {
                    product.iter().enumerate().for_each(|(j, &b)| next[i + j] ^= multiply(&field, a, b));
                }
                product = next;
            }
        }
        check(&field, &product, true);
    }
}

#[test]
fn every_element_is_a_root() {
    let mut polynomial = vec![0; 33];
    (polynomial[1], polynomial[32]) = (1, 1);
    check(&Field::standard(5).unwrap(), &polynomial, true);
}
