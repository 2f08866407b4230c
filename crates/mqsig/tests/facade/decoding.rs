//! Each value has one encoding, and anything else gets an error that names the cause.

use mqsig::{
    AnySignature, AnySigningKey, AnyVerifyingKey, Error, Kind, ParameterSet, RedGemss128, Set,
    signature::{Keypair, Signer, Verifier},
};
use mqsig_kat::tiers::is_chosen_for_costly_checks;

fn key(set: &'static Set) -> AnySigningKey {
    AnySigningKey::from_bytes(set, &vec![9; set.seed_len()]).unwrap()
}

#[test]
fn wrong_lengths_are_refused() {
    for &set in Set::all() {
        let zeros = vec![0; 2 * set.public_key_len().max(set.signature_len()) + 1];
        let error = |kind, expected, found| {
            (found != expected).then_some(Error::Length { set: set.into(), kind, expected, found })
        };
        for len in 0..=2 * set.signature_len() {
            let result = AnySignature::from_bytes(set, &zeros[..len]);
            assert_eq!(result.err(), error(Kind::Signature, set.signature_len(), len));
        }
        for len in (0..=2 * set.seed_len()).filter(|&len| Some(len) != set.expanded_key_len()) {
            let result = AnySigningKey::from_bytes(set, &zeros[..len]);
            assert_eq!(result.err(), error(Kind::SecretKey, set.seed_len(), len));
        }
        let right = set.public_key_len();
        for len in [0, 1, right - 1, right, right + 1, 2 * right] {
            let result = AnyVerifyingKey::from_bytes(set, &zeros[..len]);
            assert_eq!(result.err(), error(Kind::PublicKey, right, len));
        }
    }
}

#[test]
fn keys_of_the_older_format_are_named() {
    let set = RedGemss128::SET;
    let secret = AnySigningKey::from_bytes(set, &[0; 13_824]).unwrap_err();
    assert_eq!(secret, Error::OlderFormat { set: set.into(), kind: Kind::SecretKey });
    let public = AnyVerifyingKey::from_bytes(set, &vec![0; 444_696]).unwrap_err();
    assert_eq!(public, Error::OlderFormat { set: set.into(), kind: Kind::PublicKey });
}

#[test]
fn padding_bits_are_refused() {
    let key = key(RedGemss128::SET);
    for bit in 2..8 {
        let (mut public, mut signature) =
            (key.verifying_key().to_vec(), key.sign(b"").as_ref().to_vec());
        *public.last_mut().unwrap() |= 1 << bit;
        *signature.last_mut().unwrap() |= 1 << bit;
        assert_eq!(
            AnyVerifyingKey::from_bytes(key.set(), &public),
            Err(Error::Padding(Kind::PublicKey))
        );
        assert_eq!(
            AnySignature::from_bytes(key.set(), &signature),
            Err(Error::Padding(Kind::Signature))
        );
    }
}

#[test]
#[cfg(feature = "layered")]
fn the_number_31_is_refused() {
    let key = key(mqsig::RainbowQ31N64::SET);
    let (mut public, mut signature) =
        (key.verifying_key().to_vec(), key.sign(b"").as_ref().to_vec());
    public[5000] |= 31;
    signature[5] |= 31;
    assert_eq!(AnyVerifyingKey::from_bytes(key.set(), &public), Err(Error::Range(Kind::PublicKey)));
    assert_eq!(AnySignature::from_bytes(key.set(), &signature), Err(Error::Range(Kind::Signature)));
}

#[test]
fn no_changed_bit_leaves_a_signature_valid() {
    for &set in Set::all().iter().filter(|set| is_chosen_for_costly_checks(set.name())) {
        let key = key(set);
        let (public, signature) = (key.verifying_key(), key.sign(b"message"));
        public.verify(b"message", &signature).unwrap();
        // Every bit of a short signature, and a sample of a long one.
        for bit in (0..8 * set.signature_len()).step_by(set.signature_len() / 100 + 1) {
            let mut bytes = signature.as_ref().to_vec();
            bytes[bit / 8] ^= 1 << (bit % 8);
            let changed = AnySignature::from_bytes(set, &bytes);
            assert!(
                !changed.is_ok_and(|changed| public.verify(b"message", &changed).is_ok()),
                "{set} bit {bit}"
            );
        }
    }
}

#[test]
fn names_ignore_case_and_separators() {
    assert_eq!(Set::find("Red_GeMSS-128"), Ok(RedGemss128::SET));
    assert_eq!(Set::find("redgemss"), Err(Error::UnknownSet("redgemss".into())));
}
