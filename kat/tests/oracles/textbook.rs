//! Every back end against the textbook, at toy size and at real size.

use hfev::{Backend, Design, Parameters, SecretKey};
use mq::{Bits, QuadraticMap};
use mqsig_kat::textbook;
use proptest::{prelude::*, test_runner::RngSeed};
use trapdoor::{Level, Trapdoor};

fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    }
}

fn plain(parameters: &Parameters) -> textbook::Parameters {
    let field = parameters.field();
    textbook::Parameters {
        level: parameters.level().bits(),
        degree: parameters.degree(),
        field: textbook::Field { n: field.degree(), taps: field.taps().to_vec() },
        minus: parameters.delta(),
        vinegar: parameters.vinegar(),
        rounds: parameters.mode().iterations(),
    }
}

fn sets(
    n: impl Strategy<Value = usize>,
    degrees: &'static [usize],
    vinegar: impl Strategy<Value = usize>,
) -> impl Strategy<Value = Parameters> {
    let numbers = (prop::sample::select(&[128, 192, 256][..]), prop::sample::select(degrees), n);
    (numbers, 0..9usize, vinegar, 1..5usize).prop_filter_map(
        "no set",
        |((level, d, n), delta, v, iterations)| {
            Design::new(level, d, n, delta, v, iterations).round2(true).parameters().ok()
        },
    )
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn toy_keys_and_signatures_are_the_textbook_s(
        parameters in sets(6..10usize, &[3, 4, 5, 6, 8, 9, 12, 17, 24, 33, 34, 65], 4..8usize),
        seed in any::<[u8; 32]>(),
    ) {
        let (level, mode) = (parameters.level(), parameters.mode());
        let seed = &seed[..level.seed_len()];
        let oracle = textbook::SecretKey::expand(&plain(&parameters), seed);
        let public_key = oracle.public_key();
        let mut stream = Level::L128.xof(&[seed]);
        let expected = oracle.sign(b"message", &mut |len| {
            let mut bytes = vec![0; len];
            stream.read(&mut bytes);
            bytes
        });
        prop_assert!(plain(&parameters).verify(&public_key, b"message", &expected));

        for backend in Backend::available() {
            let key = SecretKey::expand(&parameters, seed, backend);
            prop_assert_eq!(&key.public_map(backend).encode(), &public_key);
            let (digest, mut signature) = (level.hash(&[b"message"]), vec![0; mode.signature_len()]);
            let stream = &mut Level::L128.xof(&[seed]);
            mode.sign(&mut key.inverter(backend), &digest, stream, &mut signature).unwrap();
            prop_assert_eq!(&signature, &expected);
        }
    }

    #[test]
    fn public_and_secret_maps_agree(
        parameters in sets(9..420usize, &[3, 4, 16, 17, 129, 130, 513, 640], 0..65usize),
        seed in any::<[u8; 32]>(),
        input in prop::collection::vec(any::<u8>(), 80),
    ) {
        let (seed, shape) = (&seed[..parameters.level().seed_len()], parameters.shape());
        let point = textbook::first(shape.variables(), &input);
        let expected = textbook::SecretKey::expand(&plain(&parameters), seed).evaluate(&point);
        let value = Bits::from_words(&expected.to_u64_digits());
        let input = Bits::read(&input, 0, shape.variables());

        let encodings: Vec<_> = Backend::available().map(|backend| {
            let key = SecretKey::expand(&parameters, seed, backend);
            let map = key.public_map(backend);
            assert_eq!(key.inverter(backend).evaluate(&input), value);
            assert_eq!(map.evaluate(backend, &input), value);
            assert!(QuadraticMap::decode(shape, &map.encode()).unwrap().encode() == map.encode());
            map.encode()
        }).collect();
        prop_assert!(encodings.iter().all(|encoding| *encoding == encodings[0]));
        prop_assert_eq!(plain(&parameters).evaluate(&encodings[0], &point), expected);
    }
}
