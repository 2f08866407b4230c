//! HMFEv, 3IC-p and multivariate HFE against the textbook.

use gfq::extension::modulus;
use mqsig::{
    AnySigningKey, Backend, Set,
    kem::DecapsulationKey,
    multihfe::{Parameters, Scheme},
    signature::{Keypair, Signer},
};
use mqsig_kat::{
    Replay,
    small::{self, Extension, Field, SecretKey, Stream, multihfe},
};

fn textbook(name: &str, numbers: &Parameters, seed: &[u8]) -> (Extension, SecretKey) {
    let (base, degree) = (numbers.shape().field(), numbers.degree());
    let field =
        Extension { base: Field(base.order()), degree, tail: modulus(base, degree).unwrap() };
    let stream = &mut Stream::of_key(field.base, name, seed);
    let key = match numbers.scheme() {
        Scheme::ThreeIcP => multihfe::three_ic(&field, stream),
        _ => multihfe::hmfev(&field, numbers.unknowns(), numbers.vinegar(), stream),
    };
    (field, key)
}

#[test]
fn public_keys_match_the_textbook() {
    // Those left out take the textbook many seconds, and differ only in their numbers.
    for set in Set::all().iter().filter(|set| set.public_key_len() < 250_000) {
        let Some(numbers) = set.multihfe_parameters() else { continue };
        let (oracle, shape) = (textbook(set.name(), numbers, &[1; 32]).1, numbers.shape());
        let expected = oracle.public_key(shape.variables(), shape.equations());
        for backend in Backend::available() {
            let key = AnySigningKey::from_bytes(set, &[1; 32]).unwrap().with_backend(backend);
            assert!(key.verifying_key().to_vec() == expected, "{set} on {backend}");
        }
    }
}

#[test]
fn toy_signatures_match_the_textbook() {
    for (numbers, messages) in
        [(Parameters::hmfev(31, 2, 2, 2), 2), (Parameters::three_ic_p(2), 20)]
    {
        let (numbers, seed) = (numbers.unwrap(), [1; 32]);
        let (field, oracle) = textbook("toy", &numbers, &seed);
        let key =
            AnySigningKey::from_bytes(&Set::custom_multihfe("toy", 1, numbers).unwrap(), &seed);
        let solve = |vinegar: &[u8], image: &[u8]| {
            let points = field.all(2).map(|x| [&x, vinegar].concat());
            points.filter(|point| oracle.central_value(point) == image).collect()
        };
        mqsig_kat::tiers::on_threads((0..messages).map(|byte| [byte]), |message| {
            let target = small::target(field.base, 4, &message);
            let random = &mut Stream::of_signer(field.base, "toy", &seed, &message);
            let expected = match numbers.scheme() {
                Scheme::Hmfev => multihfe::sign_hmfev(&oracle, &target, random, solve),
                _ => multihfe::sign_three_ic(&field, &oracle, &target, random),
            };
            assert_eq!(key.as_ref().unwrap().sign(&message).as_ref(), expected);
        });
    }
}

#[test]
fn encapsulation_matches_the_textbook() {
    for (set, backend) in
        mqsig::kem::SETS.iter().flat_map(|s| Backend::available().map(move |b| (s, b)))
    {
        let (field, oracle) = textbook(set.name(), set.multihfe_parameters().unwrap(), &[1; 32]);
        let n = set.multihfe_parameters().unwrap().shape().equations();
        let key = DecapsulationKey::from_bytes(set, &[1; 32]).unwrap().with_backend(backend);
        assert!(key.encapsulation_key().to_vec() == oracle.public_key(n - 1, n));

        let stream = |label: &str, rest: &[u8]| {
            Stream::new(field.base, &[format!("mqsig {label}\0{set}\0").as_bytes(), rest])
        };
        let plaintext = stream("plaintext", &[2; 32]).vector(n - 1);
        let value = oracle.public_value(&plaintext);
        let mut derived = stream("kem", &[&plaintext[..], &value].concat());
        let [shared, confirmation] = [(); 2].map(|()| [(); 32].map(|()| derived.byte()));
        let public = key.encapsulation_key();
        let (ciphertext, sent) =
            public.try_encapsulate_with_rng(&mut Replay::new(&[2; 32])).unwrap();
        assert_eq!(ciphertext.as_ref(), [&field.base.pack(&value)[..], &confirmation].concat());
        assert_eq!([*sent, *key.decapsulate(&ciphertext)], [shared; 2]);
    }
}

#[test]
fn sizes_are_those_of_the_paper() {
    let sets = Set::all().iter().filter(|set| set.family_name() == "hmfev");
    let (public, signature): (Vec<_>, Vec<_>) =
        sets.map(|set| (set.public_key_len(), set.signature_len())).unzip();
    assert_eq!(public, [23_288, 84_525, 242_550, 603_488, 22_140, 87_885, 288_834, 675_180]);
    assert_eq!(signature, [28, 43, 61, 82, 39, 61, 90, 119]);
}
