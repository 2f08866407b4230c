//! Ring signatures as a user meets them.

use mqsig::{
    AnySigningKey, AnyVerifyingKey, Design, Error, Kind, Set,
    ring::{AnyRing, AnyRingSignature, Construction, MAX_MEMBERS, RingError},
    signature::{Keypair, RandomizedSigner, Signer, Verifier},
};
use rand::{SeedableRng, rngs::StdRng};

fn key(set: &Set, number: usize) -> AnySigningKey {
    AnySigningKey::try_generate_from_rng(set, &mut StdRng::seed_from_u64(number as u64)).unwrap()
}

fn public_keys(set: &Set, numbers: impl IntoIterator<Item = usize>) -> Vec<AnyVerifyingKey> {
    numbers.into_iter().map(|number| key(set, number).verifying_key()).collect()
}

fn ring(
    set: &Set,
    construction: Construction,
    numbers: impl IntoIterator<Item = usize>,
) -> AnyRing {
    AnyRing::new(public_keys(set, numbers)).unwrap().with_construction(construction).unwrap()
}

fn named(name: &str) -> &'static Set {
    Set::find(name).unwrap()
}

fn cases() -> impl Iterator<Item = (Set, Construction)> {
    let projected = Set::custom("toy", Design::new(128, 17, 61, 4, 4, 1).projection(2)).unwrap();
    let sets =
        ["redgemss128", "ringrainbow5", "rainbowq31n56", "ttsq16n64"].map(|name| *named(name));
    sets.into_iter()
        .chain([projected])
        .flat_map(|set| Construction::ALL.iter().map(move |&c| (set, c)))
}

#[test]
fn every_position_signs_for_its_own_ring_and_message_alone() {
    let mut rng = StdRng::seed_from_u64(1);
    for (ref set, construction) in cases() {
        let (own, reordered) =
            (ring(set, construction, 0..5), ring(set, construction, [3, 1, 4, 0, 2]));
        let other =
            if construction == Construction::Sum { Construction::Chain } else { Construction::Sum };
        let strangers =
            [ring(set, construction, 1..6), ring(set, construction, 0..4), ring(set, other, 0..5)];
        assert!(own == reordered && !strangers.contains(&own));
        for number in 0..5 {
            let signature =
                own.signer(&key(set, number)).unwrap().sign_with_rng(&mut rng, b"message");
            reordered.verify(b"message", &signature).unwrap();
            assert!(own.verify(b"another", &signature).is_err());
            assert!(strangers.iter().all(|ring| ring.verify(b"message", &signature).is_err()));
        }
    }
}

#[test]
fn a_signature_has_one_encoding_and_is_fresh_each_time() {
    for (ref set, construction) in cases() {
        let ring = ring(set, construction, 0..3);
        let signer = ring.signer(&key(set, 0)).unwrap();
        let signature = signer.sign(b"");
        assert_ne!(signer.sign(b""), signature);
        let read = |bytes: &[u8]| AnyRingSignature::from_bytes(set, construction, bytes);
        assert_eq!((read(signature.as_ref()).as_ref(), signature.members()), (Ok(&signature), 3));
        assert!(matches!(
            read(&signature.as_ref()[1..]),
            Err(Error::Ring(RingError::Length { .. }))
        ));
        for bit in 0..8 * ring.signature_len() {
            let mut bytes = signature.as_ref().to_vec();
            bytes[bit / 8] ^= 1 << (bit % 8);
            assert!(
                !read(&bytes).is_ok_and(|changed| ring.verify(b"", &changed).is_ok()),
                "{set} {bit}"
            );
        }
    }
}

#[test]
fn the_label_names_the_construction() {
    let set = named("ringrainbow5");
    let signature = ring(set, Construction::Sum, 0..2).signer(&key(set, 0)).unwrap().sign(b"");
    assert!(
        signature.to_pem().starts_with("-----BEGIN MQSIG RINGRAINBOW5 SUM RING SIGNATURE-----\n")
    );
    assert_eq!(AnyRingSignature::from_pem(signature.to_pem()), Ok(signature));
    let error = RingError::NotARingSignature(Kind::Signature);
    assert_eq!(AnyRingSignature::from_pem(key(set, 0).sign(b"").to_pem()), Err(error.into()));
}

#[test]
fn rings_of_one_member_and_of_the_most_work() {
    let set = Set::custom("toy", Design::new(128, 17, 61, 4, 4, 1)).unwrap();
    for (construction, size) in
        [(Construction::Sum, 1), (Construction::Chain, 1), (Construction::Chain, MAX_MEMBERS)]
    {
        let ring = ring(&set, construction, 0..size);
        ring.verify(b"", &ring.signer(&key(&set, size - 1)).unwrap().sign(b"")).unwrap();
    }
}

#[test]
fn each_bad_ring_has_its_own_error() {
    let set = named("ttsq16n64");
    let refusal = |keys: Vec<AnyVerifyingKey>| match AnyRing::new(keys) {
        Err(Error::Ring(error)) => error,
        other => panic!("{other:?}"),
    };
    assert_eq!(refusal(vec![]), RingError::Empty);
    assert_eq!(
        refusal(public_keys(set, [0, 1, 2, 1])),
        RingError::Duplicate { first: 1, second: 3 }
    );
    let mixed = [public_keys(set, 0..2), public_keys(named("ringrainbow5"), [0])].concat();
    assert_eq!(
        refusal(mixed),
        RingError::MixedSets {
            index: 2,
            expected: crate::name("ttsq16n64"),
            found: crate::name("ringrainbow5")
        }
    );
    for name in ["himq3", "hmfevq31n44", "3icp"] {
        assert_eq!(
            refusal(public_keys(named(name), [0])),
            RingError::Unsupported(crate::name(name))
        );
    }
    let dual = AnyVerifyingKey::from_bytes(named("dualmodefgemss128"), &[0; 512]).unwrap();
    assert_eq!(refusal(vec![dual]), RingError::Unsupported(crate::name("dualmodefgemss128")));

    let too_many = |construction, set, limit| {
        Err(RingError::TooMany { construction, set: crate::name(set), limit }.into())
    };
    let endless = std::iter::repeat(key(set, 0).verifying_key());
    assert_eq!(AnyRing::new(endless), too_many(Construction::Chain, "ttsq16n64", MAX_MEMBERS));
    for (name, limit) in [("ttsq16n64", 5), ("ringrainbow10", 10)] {
        let ring = ring(named(name), Construction::Chain, 0..=limit);
        assert_eq!(
            ring.with_construction(Construction::Sum),
            too_many(Construction::Sum, name, limit)
        );
    }
    let outsider = ring(set, Construction::Chain, 0..2).signer(&key(set, 2));
    assert_eq!(outsider.err(), Some(RingError::NotAMember.into()));
}

#[test]
fn sizes_follow_the_paper_s_text() {
    let sizes = |prefix: &str, unit: f64| {
        [5, 10, 20, 50].map(|k| {
            let set = named(&format!("{prefix}{k}"));
            assert_eq!(set.ring_size(), Some(k));
            let fits = |len: &usize| {
                AnyRingSignature::from_bytes(set, Construction::Sum, &vec![0; *len])
                    .is_ok_and(|s| s.members() == k)
            };
            (((k * set.public_key_len()) as f64 / unit).round() as usize, (0..).find(fits).unwrap())
        })
    };
    let expected =
        |keys: [usize; 4], bits: [usize; 4]| [0, 1, 2, 3].map(|i| (keys[i], bits[i].div_ceil(8)));
    assert_eq!(
        sizes("ringgemss", 1e3),
        expected([1883, 4151, 9661, 38_397], [950, 1960, 4100, 11_900])
    );
    assert_eq!(
        sizes("projectedringgemss", 1e3),
        expected([1843, 4067, 9473, 37_755], [940, 1940, 4060, 11_800])
    );
    assert_eq!(
        sizes("ringrainbow", 1024.0),
        expected([680, 1708, 5522, 70_180], [3160, 6640, 15_040, 60_800])
    );
}
