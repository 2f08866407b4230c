//! Matrices on every back end, against sums of rows.

use mq::{BitMatrix, Bits, LinearMap};
use proptest::{prelude::*, test_runner::RngSeed};
use rand::{RngExt, SeedableRng, rngs::StdRng};
use simd::Backend;

fn bit(words: &[u64], index: usize) -> bool {
    words[index / 64] >> (index % 64) & 1 == 1
}

fn matrix(rows: usize, columns: usize, mut entry: impl FnMut(usize, usize) -> bool) -> BitMatrix {
    let mut matrix = BitMatrix::zero(rows, columns);
    for (i, j) in (0..rows).flat_map(|i| (0..columns).map(move |j| (i, j))) {
        matrix.row_mut(i)[j / 64] |= u64::from(entry(i, j)) << (j % 64);
    }
    matrix
}

fn rows(matrix: &BitMatrix) -> Vec<Bits> {
    (0..matrix.rows()).map(|i| Bits::from_words(matrix.row(i))).collect()
}

fn product(a: &BitMatrix, b: &BitMatrix) -> Vec<Bits> {
    let b = rows(b);
    let image =
        |i| (0..b.len()).filter(|&k| bit(a.row(i), k)).fold(Bits::default(), |sum, k| sum ^ b[k]);
    (0..a.rows()).map(image).collect()
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 32, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default()
    })]

    #[test]
    fn products_and_transposes(count in 1..200usize, inner in 1..=640usize, columns in 1..=640usize, seed: u64) {
        let mut rng = StdRng::seed_from_u64(seed);
        let (a, b) = (matrix(count, inner, |_, _| rng.random()), matrix(inner, columns, |_, _| rng.random()));
        let (expected, kept) = (product(&a, &b), rng.random_range(1..=columns));
        let stride = count.next_multiple_of(LinearMap::BLOCK);
        let mut inputs = vec![0; stride * a.row_words()];
        for (i, word) in (0..count).flat_map(|i| (0..a.row_words()).map(move |word| (i, word))) {
            inputs[word * stride + i] = a.row(i)[word];
        }
        for backend in Backend::available() {
            prop_assert_eq!(&rows(&a.multiply(backend, &b)), &expected);
            prop_assert_eq!(b.apply(backend, &Bits::from_words(a.row(0))), expected[0]);
            prop_assert_eq!(rows(&a.transpose(backend)), rows(&matrix(inner, count, |i, j| bit(a.row(j), i))));

            let mut outputs = vec![0; stride * kept.div_ceil(64)];
            LinearMap::new(backend, &b, kept).apply(&inputs, &mut outputs, stride, count);
            for (i, expected) in expected.iter().enumerate() {
                let words: Vec<u64> = outputs[i..].iter().step_by(stride).copied().collect();
                prop_assert_eq!(Bits::from_words(&words), expected.slice(0, kept));
            }
        }
    }

    #[test]
    fn triangular_inverses(size in prop_oneof![0..20usize, 20..=640usize], seed: u64) {
        let mut rng = StdRng::seed_from_u64(seed);
        let lower = matrix(size, size, |i, j| i == j || (j < i && rng.random()));
        let identity = rows(&matrix(size, size, |i, j| i == j));
        // Only what lies below the diagonal is read.
        let cluttered = matrix(size, size, |i, j| if j < i { bit(lower.row(i), j) } else { rng.random() });
        for backend in Backend::available() {
            for given in [&lower, &cluttered] {
                prop_assert_eq!(&product(&lower, &given.invert_lower_triangular(backend)), &identity);
            }
        }
    }
}
