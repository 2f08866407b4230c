//! Rainbow, TTS and HiMQ-3 against the textbook, and the structure that a round trip cannot show.

use mqsig::{
    AnySigningKey, Backend, Set,
    layered::{Parameters, Scheme},
    signature::{Keypair, Signer},
};
use mqsig_kat::small::{self, Field, Matrix, Stream, layered};
use proptest::{prelude::*, test_runner::RngSeed};
use trapdoor::Level;

fn check_against_textbook(set: &Set, seed: &[u8], messages: u8) {
    let numbers = set.layered_parameters().unwrap();
    let (shape, field) = (numbers.shape(), Field(numbers.shape().field().order()));
    let plain = layered::Parameters {
        scheme: format!("{:?}", numbers.scheme()),
        field,
        vinegar: numbers.vinegar(),
        layers: numbers.layers().collect(),
    };
    let oracle = plain.expand(&mut Stream::of_key(field, set.name(), seed));
    let public = oracle.public_key(shape.variables(), shape.equations());
    let keys: Vec<_> = Backend::available()
        .map(|backend| AnySigningKey::from_bytes(set, seed).unwrap().with_backend(backend))
        .collect();
    assert!(keys.iter().all(|key| key.verifying_key().to_vec() == public), "{set}");
    for message in (0..messages).map(|byte| [byte]) {
        // A toy map can miss a target altogether, where the textbook would never stop.
        if keys[0].try_sign(&message).is_err() && shape.variables() < 30 {
            continue;
        }
        let mut random = Stream::of_signer(field, set.name(), seed, &message);
        let expected =
            plain.sign(&oracle, &small::target(field, shape.equations(), &message), &mut random);
        keys.iter().for_each(|key| assert_eq!(key.sign(&message).as_ref(), expected, "{set}"));
    }
}

#[test]
fn named_sets_match_the_textbook() {
    mqsig_kat::tiers::on_threads(
        Set::all().iter().filter(|set| set.layered_parameters().is_some()),
        |set| {
            check_against_textbook(set, &[1; 32], 3);
        },
    );
}

#[test]
fn a_set_with_more_equations_than_a_digest_has_bytes_matches_the_textbook() {
    let parameters = Parameters::new(Scheme::Rainbow, 31, 3, &[67, 2]).unwrap();
    check_against_textbook(&Set::custom_layered("wide", 1, parameters).unwrap(), &[1; 32], 1);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 150, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn toy_sets_match_the_textbook(
        scheme in 0..4usize, order in 0..3usize, vinegar in 1..9usize,
        mut layers in prop::collection::vec(1..6usize, 1..5), seed: [u8; 32],
    ) {
        let (mut order, mut vinegar) = ([16, 31, 256][order], vinegar);
        if scheme >= 2 {
            layers = vec![layers[0] / 4 * 2 + 3, layers.len() / 3 * 2 + 3, layers[layers.len() - 1]];
            (order, vinegar) = (256, vinegar + 10);
        }
        let scheme = [Scheme::Rainbow, Scheme::Tts, Scheme::Himq3, Scheme::Himq3f][scheme];
        let parameters = Parameters::new(scheme, order, vinegar, &layers);
        prop_assume!(parameters.is_ok());
        check_against_textbook(&Set::custom_layered("toy", 1, parameters.unwrap()).unwrap(), &seed, 4);
    }
}

/// The rank of the polar form of each equation of the product's own central map.
fn polar_ranks(name: &str) -> Vec<usize> {
    let numbers = Set::find(name).unwrap().layered_parameters().unwrap();
    let key = numbers.read_key(&mut Level::L256.xof(&[b"ranks"]), Backend::detect());
    let (map, n, field) =
        (key.disguise.central_map(), numbers.shape().variables(), numbers.shape().field());
    let plain = Field(field.order());
    let rank = |equation: usize| {
        let entry = |i: usize, j: usize| {
            let coefficient = field.number(map.coefficient(i, j)[equation]);
            if i == j { plain.add(coefficient, coefficient) } else { coefficient }
        };
        plain.rank(&(1..=n).map(|i| (1..=n).map(|j| entry(i, j)).collect()).collect::<Matrix>())
    };
    (0..numbers.shape().equations()).map(rank).collect()
}

#[test]
fn polar_forms_have_their_ranks() {
    // The misprints that still sign leave 16 and 12, or 70 and 64.
    assert_eq!(polar_ranks("himq3")[30..], [72; 14]);
    assert_eq!(polar_ranks("himq3f")[28..], [66; 15]);
    // A misprint in TTS leaves a layer's last new variable out, and the rank falls.
    assert_eq!(polar_ranks("ttsq31n64"), [[44; 20], [44; 20]].concat());
    // A dense form is singular about once in 31.
    let ranks = polar_ranks("rainbowq31n64");
    assert!(ranks[..20].iter().all(|rank| (43..=44).contains(rank)));
    assert!(ranks[20..].iter().all(|rank| (63..=64).contains(rank)));
}

#[test]
fn sizes_are_those_of_the_papers() {
    for (name, public, signature) in
        [("himq3", 128_744, 75), ("HiMQ-3P", 100_878, 67), ("rainbowq256n79", 139_320, 79)]
    {
        let set = Set::find(name).unwrap();
        assert_eq!((set.public_key_len(), set.signature_len()), (public, signature));
    }
}
