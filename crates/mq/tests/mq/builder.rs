//! What the builder and the encoder make, against an encoding that is written bit by bit.

use mq::{__private::Encoder, Bits, QuadraticMapBuilder, Shape};
use proptest::{prelude::*, test_runner::RngSeed};
use rand::{RngExt, SeedableRng, rngs::StdRng};
use simd::Backend;

fn plain_encoding(shape: Shape, coefficients: &[Bits]) -> Vec<u8> {
    let (n, whole) = (shape.variables(), shape.equations() / 8 * 8);
    let bit = |monomial: usize, k: usize| coefficients[monomial].word_at(k) as u8 & 1;
    let string = |k: usize| -> Vec<u8> {
        let by_columns = (0..n).flat_map(|j| (0..=j).map(move |i| 1 + i * n - i * (i + 1) / 2 + j));
        [0].into_iter().chain(by_columns).map(|monomial| bit(monomial, k)).collect()
    };
    let mut bits: Vec<u8> =
        (0..shape.monomials()).flat_map(|i| (0..whole).map(move |k| bit(i, k))).collect();
    let mut strings: Vec<Vec<u8>> = (whole..shape.equations()).map(string).collect();
    if let Some(mut last) = strings.pop() {
        let gap = last.len().next_multiple_of(8) - last.len();
        let cut = last.split_off(last.len() - gap * strings.len());
        for (k, string) in strings.iter().enumerate() {
            bits.extend(string.iter().chain(&cut[k * gap..][..gap]));
        }
        bits.extend(last);
    }
    bits.chunks(8).map(|bits| bits.iter().rev().fold(0, |byte, bit| byte << 1 | bit)).collect()
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 96, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default()
    })]

    /// The coefficients have junk past their last equation, and come in pieces.
    #[test]
    fn encodings_are_the_plain_ones(
        variables in prop_oneof![9 => 9..50usize, 1 => 60..140usize],
        equations in prop_oneof![1..20usize, 20..=640usize],
        piece in 1..100usize,
        seed: u64,
    ) {
        let (shape, mut rng) = (Shape::new(variables, equations).unwrap(), StdRng::seed_from_u64(seed));
        let coefficients: Vec<Bits> = (0..shape.monomials()).map(|_| Bits(rng.random())).collect();
        let mut builder = QuadraticMapBuilder::new(shape);
        let mut encoders = Vec::from_iter(
            Backend::available().map(|backend| (Encoder::new(backend, shape), vec![0xa5; shape.encoded_len()])),
        );
        for piece in coefficients.chunks(piece) {
            let words: Vec<u64> =
                (0..equations.div_ceil(64)).flat_map(|w| piece.iter().map(move |c| c.0[w])).collect();
            builder.extend(&words, piece.len(), piece.len());
            for (encoder, out) in &mut encoders {
                encoder.extend(out, &words, piece.len(), piece.len());
            }
        }
        let expected = plain_encoding(shape, &coefficients);
        prop_assert!(builder.finish().encode() == expected);
        for (encoder, mut out) in encoders {
            encoder.finish(&mut out);
            prop_assert!(out == expected);
        }
    }
}

/// A builder that has taken `surplus` more coefficients than its shape has monomials.
fn with_surplus(surplus: isize) -> QuadraticMapBuilder {
    let shape = Shape::new(9, 12).unwrap();
    let (mut builder, count) =
        (QuadraticMapBuilder::new(shape), shape.monomials().saturating_add_signed(surplus));
    builder.extend(&vec![0; count], count, count);
    builder
}

#[test]
#[should_panic = "a coefficient is missing"]
fn too_few_coefficients_are_refused() {
    with_surplus(-1).finish();
}

#[test]
#[should_panic = "too many coefficients"]
fn too_many_coefficients_are_refused() {
    with_surplus(1);
}

#[test]
fn the_constant_needs_no_high_words() {
    let shape = Shape::new(9, 130).unwrap();
    let mut builder = QuadraticMapBuilder::new(shape);
    builder.extend(&[5], 1, 1);
    builder.extend(&[0; 3 * 45], 45, 45);
    assert_eq!(builder.finish().constant(), Bits::from_words(&[5]));
}
