//! The written public key, against the secret map evaluated point by point.

use hfev::{Backend, Design, Gemss256, ParameterSet, Parameters, RedGemss128, SecretKey};
use mq::{Bits, QuadraticMap};
use proptest::{prelude::*, test_runner::RngSeed};
use rand::{RngExt, SeedableRng, rngs::StdRng};
use trapdoor::Trapdoor;

/// Every split of the field, with odd and even numbers of powers, and vinegar of 0 to 8 bytes.
fn sets() -> impl Strategy<Value = Parameters> {
    let n = prop_oneof![4 => 9..130usize, 1 => 130..400usize];
    let degree = prop::sample::select(&[3, 4, 6, 16, 17, 33, 129, 513][..]);
    let vinegar = prop_oneof![Just(0), Just(64), 1..10usize, 1..64usize];
    (n, degree, 0..9usize, vinegar, 0..3usize, 0..3usize).prop_filter_map(
        "no set",
        |(n, degree, delta, vinegar, sparsity, projection)| {
            let plain = Design::new(256, degree, n, delta, vinegar, 1);
            plain.sparse(sparsity).projection(projection).parameters().ok()
        },
    )
}

fn check(parameters: &Parameters, seed: [u8; 32]) {
    let (shape, mut rng) = (parameters.shape(), StdRng::from_seed(seed));
    let key = SecretKey::expand(parameters, &seed, Backend::detect());
    let expected = key.public_map(Backend::detect()).encode();
    for backend in Backend::available() {
        let mut encoding = vec![0; shape.encoded_len()];
        rng.fill(&mut encoding[..]);
        SecretKey::expand(parameters, &seed, backend).write_public_map(backend, &mut encoding);
        assert!(encoding == expected, "{backend} differs");
    }
    // A wrong coefficient shows at a quarter of all inputs.
    let (map, mut inverter) =
        (QuadraticMap::decode(shape, &expected).unwrap(), key.inverter(Backend::detect()));
    for _ in 0..40 {
        let input = Bits(rng.random()).slice(0, shape.variables());
        assert_eq!(map.evaluate(Backend::detect(), &input), inverter.evaluate(&input));
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 32, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default()
    })]

    #[test]
    fn a_used_slice_gets_the_secret_map(parameters in sets(), seed: [u8; 32]) {
        check(&parameters, seed);
    }
}

#[test]
fn a_large_key_is_written_in_several_tiles() {
    check(Gemss256::PARAMETERS, [7; 32]);
}

#[test]
#[should_panic = "wrong public key length"]
fn a_slice_of_another_length_is_refused() {
    let (parameters, backend) = (RedGemss128::PARAMETERS, Backend::detect());
    let mut encoding = vec![0; parameters.shape().encoded_len() + 1];
    SecretKey::expand(parameters, &[7; 16], backend).write_public_map(backend, &mut encoding);
}
