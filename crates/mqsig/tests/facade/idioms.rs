//! What a Rust programmer tries first.

use std::{collections::HashSet, io};

use mqsig::{
    AnySignature, AnySigningKey, AnyVerifyingKey, Design, Error, Fingerprint, Gemss128,
    ParameterSet, RedGemss128, Set, Signature, SigningKey, VerifyingKey,
    kem::{AnyCiphertext, AnyDecapsulationKey, DecapsulationKey, MultiHfe3, MultiHfe4},
    ring::{AnyRingSignature, Ring, RingSignature},
    signature::{Keypair, RandomizedSigner, Signer},
};
use rand::{SeedableRng, rngs::StdRng};
use serde_json::json;

mqsig::hfev_set! {
    Toy { name: "toy", level: 128, degree: 17, n: 31, delta: 4, vinegar: 4, iterations: 2 }
}

fn key() -> SigningKey<RedGemss128> {
    SigningKey::<RedGemss128>::from_seed(&[7; 16]).unwrap()
}

#[test]
fn sizes_are_constants() {
    const SIZES: [usize; 3] =
        [Gemss128::SEED_LEN, Gemss128::PUBLIC_KEY_LEN, Gemss128::SIGNATURE_LEN];
    assert_eq!(SIZES, [16, 352_188, 33]);
    assert_eq!([0; mqsig::Himq3::SIGNATURE_LEN].len(), 75);
    let signature = SigningKey::<Toy>::from_seed(&[7; Toy::SEED_LEN]).unwrap().sign(b"");
    let array: [u8; 6] = signature.to_array();
    assert_eq!(array, signature.as_ref());
}

#[test]
fn a_run_time_signature_gives_bytes_and_hexadecimal() {
    let set = "Red-GeMSS-128".parse::<&Set>().unwrap();
    let signature = AnySigningKey::from_seed(set, &[7; 16]).unwrap().sign(b"");
    assert_eq!(signature.to_vec(), key().sign(b"").to_array());
    let digits = String::from_iter(signature.as_ref().iter().map(|byte| format!("{byte:02x}")));
    assert_eq!(
        format!("{signature:x} {signature:X}"),
        format!("{digits} {}", digits.to_uppercase())
    );
    assert_eq!("3hfe".parse::<&Set>().unwrap().name(), "multihfe3");
}

#[test]
fn a_reader_is_copied_into_the_hasher() {
    let (key, mut message) = (key(), RedGemss128::SET.hasher());
    io::copy(&mut &b"message"[..], &mut message).unwrap();
    assert_eq!(key.sign_stream(&message).unwrap(), key.sign(b"message"));
    let rng = || StdRng::seed_from_u64(1);
    assert_eq!(
        key.sign_stream_with_rng(&mut rng(), &message).unwrap(),
        key.sign_with_rng(&mut rng(), b"message")
    );
    assert!(key.sign_stream(&Gemss128::SET.hasher()).is_err());
}

#[test]
fn keys_are_compared_by_a_fingerprint_that_is_computed_once() {
    let (public, same) = (key().verifying_key(), key().verifying_key());
    let other = SigningKey::<RedGemss128>::from_seed(&[8; 16]).unwrap().verifying_key();
    assert_eq!(
        public.fingerprint(),
        Fingerprint::new(&public.set().definition(), &public.to_vec())
    );
    let (prepared, keys) = (public.prepare(), HashSet::from([public]));
    assert!(keys.contains(&same) && !keys.contains(&other));
    // Encoding a key again would allocate.
    let again = allocation_counter::measure(|| {
        assert!(keys.contains(&same) && keys.contains(&prepared) && same != other);
    });
    assert_eq!(again.count_total, 0);
}

#[track_caller]
fn round_trip<T>(value: &T) -> serde_json::Value
where
    T: serde::Serialize + serde::de::DeserializeOwned + PartialEq + std::fmt::Debug,
{
    assert_eq!(&postcard::from_bytes::<T>(&postcard::to_allocvec(value).unwrap()).unwrap(), value);
    let text = serde_json::to_string(value).unwrap();
    assert_eq!(&serde_json::from_str::<T>(&text).unwrap(), value);
    serde_json::from_str(&text).unwrap()
}

#[test]
fn serde_writes_the_set_where_the_type_does_not_fix_it() {
    let (key, seed) = (key(), "07".repeat(16));
    assert_eq!(round_trip(&key), json!(seed));
    assert_eq!(
        round_trip(&AnySigningKey::from(key.clone())),
        json!({"set": "redgemss128", "bytes": seed})
    );
    round_trip(&AnyVerifyingKey::from(key.verifying_key()));
    round_trip(&AnySignature::from(key.sign(b"")));

    let toy = SigningKey::<Toy>::from_seed(&[7; 16]).unwrap();
    round_trip::<VerifyingKey<Toy>>(&toy.verifying_key());
    let rng = &mut StdRng::seed_from_u64(1);
    let ring = Ring::new([toy.verifying_key()]).unwrap();
    round_trip::<RingSignature<Toy>>(&ring.signer(&toy).unwrap().sign_with_rng(rng, b""));
    let any = AnySigningKey::from(key);
    let ring = Ring::new([any.verifying_key()]).unwrap();
    let stored =
        round_trip::<AnyRingSignature>(&ring.signer(&any).unwrap().sign_with_rng(rng, b""));
    assert_eq!((&stored["set"], &stored["construction"]), (&json!("redgemss128"), &json!("chain")));

    let kem = DecapsulationKey::<MultiHfe3>::from_seed(&[7; 32]).unwrap();
    round_trip(&kem.encapsulation_key());
    round_trip(&AnyCiphertext::from(kem.encapsulation_key().encapsulate_with_rng(rng).0));
    assert_eq!(round_trip(&AnyDecapsulationKey::from(kem))["set"], "multihfe3");
}

#[test]
fn serde_refuses_with_the_cause() {
    let refusal = |value| serde_json::from_value::<AnySignature>(value).unwrap_err().to_string();
    assert!(refusal(json!({"set": "pink", "bytes": ""})).contains("unknown parameter set"));
    assert!(refusal(json!({"set": "gemss128", "bytes": "00"})).contains("33 bytes, not 1"));
    let padded = serde_json::from_value::<Signature<Gemss128>>(json!("ff".repeat(33)));
    assert!(padded.unwrap_err().to_string().contains("padding"));

    let impostor = Set::custom("gemss128", Design::new(128, 17, 31, 4, 4, 2)).unwrap();
    let written = serde_json::to_string(&AnySigningKey::from_seed(&impostor, &[7; 16]).unwrap());
    assert!(written.unwrap_err().to_string().contains("custom set"));
}

#[test]
fn keys_for_encapsulation_convert_like_those_for_signatures() {
    let key = DecapsulationKey::<MultiHfe3>::from_seed(&[7; 32]).unwrap();
    let any = AnyDecapsulationKey::from(key.clone());
    assert_eq!(any.encapsulation_key().fingerprint(), key.encapsulation_key().fingerprint());
    assert_eq!(DecapsulationKey::<MultiHfe3>::try_from(any.clone()), Ok(key));
    assert_eq!(
        DecapsulationKey::<MultiHfe4>::try_from(any),
        Err(Error::WrongSet {
            expected: crate::name("multihfe4"),
            found: crate::name("multihfe3")
        })
    );
}

#[test]
fn every_type_in_a_signature_can_be_named_through_the_facade() {
    let parameters = Gemss128::SET.hfev_parameters().unwrap();
    let _: (&mqsig::gf2n::Field, mqsig::trapdoor::Level) = (parameters.field(), parameters.level());
    let _: (mqsig::hfev::roots::Rule, &mqsig::trapdoor::FeistelPatarin) =
        (parameters.rule(), parameters.mode());
    let _: mqsig::Zeroizing<Vec<u8>> = key().to_seed();
    let _: mqsig::sha3::Sha3_256 = <Gemss128 as mqsig::DigestSet>::Hash::default();
    let same: mqsig::ctutils::Choice = mqsig::ctutils::CtEq::ct_eq(&key(), &key());
    let refused = mqsig::mq::QuadraticMap::decode(parameters.shape(), &[]).err();
    assert!(same.to_bool() && refused == Some(mqsig::mq::DecodeError::Length));
}

#[test]
fn hfev_alone_gives_the_facade_s_bytes() {
    fn check<P: hfev::ParameterSet, S: ParameterSet>() {
        assert_eq!(S::SET.hfev_parameters(), Some(P::PARAMETERS));
        let seed = vec![7; S::SEED_LEN];
        let alone = hfev::SigningKey::<P>::from_seed(&seed).unwrap();
        let facade = SigningKey::<S>::from_seed(&seed).unwrap();
        let public = alone.verifying_key();
        assert!(public.to_vec() == facade.verifying_key().to_vec());
        let rng = |message: u8| StdRng::seed_from_u64(message.into());
        for message in 0..8 {
            let signature = alone.sign(&[message], &mut rng(message)).unwrap();
            let expected = facade.sign_with_rng(&mut rng(message), &[message]);
            assert_eq!(signature.as_ref(), expected.as_ref());
            assert!(public.verify(&[message], &signature) && !public.verify(b"no", &signature));
            let items = [([message], &signature), ([!message], &signature)];
            assert_eq!(public.prepare().verify_batch(&items), [true, false]);
        }
    }
    check::<hfev::RedGemss128, RedGemss128>();
    check::<hfev::MagentaGemss192, mqsig::MagentaGemss192>();
    check::<hfev::Hfev<128, 17, 31, 4, 4, 2, 0, 0, 0, { hfev::ROUND_3 }>, Toy>();
}

#[test]
fn the_root_and_hfev_can_both_be_imported_whole() {
    mod globs {
        pub use mqsig::{hfev::*, *};
    }
    let _: Option<&globs::Parameters> =
        <globs::Gemss128 as globs::ParameterSet>::SET.hfev_parameters();
    assert!(globs::SigningKey::<globs::Gemss128>::from_seed(&[7; 16]).is_ok());
}

#[test]
fn a_public_key_is_written_into_a_slice_of_its_length() {
    for name in ["redgemss128", "saltedfgemss128", "himq3"] {
        let set = Set::find(name).unwrap();
        let key = AnySigningKey::from_seed(set, &vec![7; set.seed_len()]).unwrap();
        let mut bytes = vec![0xff; set.public_key_len()];
        key.write_verifying_key(&mut bytes).unwrap();
        assert!(bytes == key.verifying_key().to_vec(), "{set}");
        assert!(matches!(key.write_verifying_key(&mut bytes[1..]), Err(Error::Length { .. })));
    }
}
