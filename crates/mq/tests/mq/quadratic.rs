//! Quadratic maps of every shape, against the sum of their coefficients.

use mq::{Bits, DecodeError, EncodedMap, QuadraticMap, QuadraticMapBuilder, Shape};
use proptest::{prelude::*, test_runner::RngSeed};
use rand::{RngExt, SeedableRng, rngs::StdRng};
use simd::Backend;

fn random_bits(rng: &mut StdRng, len: usize) -> Bits {
    Bits(rng.random()).slice(0, len)
}

/// A map, built in pieces of random lengths, and its coefficients.
fn random_map(rng: &mut StdRng, shape: Shape) -> (QuadraticMap, Vec<Bits>) {
    let coefficients: Vec<Bits> =
        (0..shape.monomials()).map(|_| random_bits(rng, shape.equations())).collect();
    let mut builder = QuadraticMapBuilder::new(shape);
    for piece in coefficients.chunks(rng.random_range(1..500)) {
        let words: Vec<u64> =
            (0..Bits::WORDS).flat_map(|w| piece.iter().map(move |c| c.0[w])).collect();
        builder.extend(&words, piece.len(), piece.len());
    }
    (builder.finish(), coefficients)
}

fn evaluate(shape: Shape, coefficients: &[Bits], input: &Bits) -> Bits {
    let (n, set) = (shape.variables(), |i: usize| input.slice(i, 1).any() == 1);
    let present = (0..n).flat_map(|i| (i..n).map(move |j| set(i) && set(j)));
    let terms = coefficients[1..].iter().zip(present).filter(|term| term.1);
    terms.fold(coefficients[0], |sum, (&coefficient, _)| sum ^ coefficient)
}

fn shapes() -> impl Strategy<Value = Shape> {
    let sizes = prop_oneof![
        (9..40usize, 1..40usize),
        (9..200usize, 1..=640usize),
        (600..=640usize, 600..=640usize)
    ];
    sizes.prop_map(|(variables, equations)| Shape::new(variables, equations).unwrap())
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 48, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default()
    })]

    #[test]
    fn evaluation(shape in shapes(), seed: u64) {
        let rng = &mut StdRng::seed_from_u64(seed);
        let (map, coefficients) = random_map(rng, shape);
        let prepared = map.prepare();
        let monomials = (0..shape.variables()).flat_map(|i| (i..shape.variables()).map(move |j| (i, j)));
        prop_assert_eq!(map.constant(), coefficients[0]);
        prop_assert!(monomials.map(|(i, j)| prepared.coefficient(i, j)).eq(coefficients[1..].iter().copied()));
        let ones = Bits([!0; Bits::WORDS]).slice(0, shape.variables());
        for input in [Bits::default(), ones, random_bits(rng, shape.variables())] {
            let expected = evaluate(shape, &coefficients, &input);
            for backend in Backend::available() {
                prop_assert_eq!(map.evaluate(backend, &input), expected);
                prop_assert_eq!(prepared.evaluate(backend, &input), expected);
            }
        }
    }

    #[test]
    fn batches_agree_with_single_inputs(shape in shapes(), count in prop_oneof![0..200usize, 1020..1100usize], seed: u64) {
        let rng = &mut StdRng::seed_from_u64(seed);
        let map = random_map(rng, shape).0;
        let count = if shape.variables() < 200 { count } else { count % 80 };
        let inputs: Vec<Bits> = (0..count).map(|_| random_bits(rng, shape.variables())).collect();
        let expected: Vec<Bits> = inputs.iter().map(|x| map.evaluate(Backend::detect(), x)).collect();
        let map = if rng.random() { map.prepare() } else { map };
        for backend in Backend::available() {
            let mut values = inputs.clone();
            map.evaluate_batch(backend, &mut values);
            prop_assert_eq!(&values, &expected);
        }
    }

    #[test]
    fn all_ways_to_read_an_encoding_agree(shape in shapes(), seed: u64) {
        let rng = &mut StdRng::seed_from_u64(seed);
        let (map, coefficients) = random_map(rng, shape);
        let bytes = map.encode();
        let moved = QuadraticMap::from_writer(shape, |out| out.copy_from_slice(&bytes))?;
        prop_assert!(moved.encode() == bytes);
        let ones = Bits([!0; Bits::WORDS]).slice(0, shape.variables());
        for input in [Bits::default(), ones, random_bits(rng, shape.variables())] {
            let expected = evaluate(shape, &coefficients, &input);
            prop_assert_eq!(moved.evaluate(Backend::detect(), &input), expected);
            for backend in Backend::available() {
                prop_assert_eq!(EncodedMap::new(shape, &bytes)?.evaluate(backend, &input), expected);
            }
        }
    }

    #[test]
    fn there_is_one_encoding(shape in shapes(), seed: u64) {
        let rng = &mut StdRng::seed_from_u64(seed);
        let map = random_map(rng, shape).0;
        let mut bytes = map.encode();
        let (decoded, input) = (QuadraticMap::decode(shape, &bytes)?, random_bits(rng, shape.variables()));
        prop_assert!(decoded.encode() == bytes && decoded.prepare().encode() == bytes);
        prop_assert_eq!(decoded.evaluate(Backend::PORTABLE, &input), map.evaluate(Backend::PORTABLE, &input));
        prop_assert_eq!(QuadraticMap::decode(shape, &bytes[1..]).err(), Some(DecodeError::Length));
        for bit in shape.monomials() * shape.equations()..8 * bytes.len() {
            bytes[bit / 8] ^= 1 << (bit % 8);
            prop_assert_eq!(QuadraticMap::decode(shape, &bytes).err(), Some(DecodeError::Padding));
            bytes[bit / 8] ^= 1 << (bit % 8);
        }
    }
}

/// In the smallest maps, the bits that are cut from the last leftover equation span several columns.
#[test]
fn every_small_shape_is_read_in_place() {
    let rng = &mut StdRng::seed_from_u64(1);
    for shape in (9..26).flat_map(|n| (1..18).map(move |m| Shape::new(n, m).unwrap())) {
        let (map, coefficients) = random_map(rng, shape);
        let (bytes, input) = (map.encode(), random_bits(rng, shape.variables()));
        let expected = evaluate(shape, &coefficients, &input);
        let backend = Backend::detect();
        assert_eq!(EncodedMap::new(shape, &bytes).unwrap().evaluate(backend, &input), expected);
        assert_eq!(
            QuadraticMap::decode(shape, &bytes).unwrap().evaluate(backend, &input),
            expected
        );
    }
}
