//! The readers of PEM and DER, on any bytes: what they accept is what its label says, and survives a round trip.

#![no_main]

use libfuzzer_sys::fuzz_target;
use mqsig::{
    AnySet, AnySignature, AnySigningKey, AnyVerifyingKey, Kind, Set, VerifyingKey,
    kem::{Ciphertext, DecapsulationKey, EncapsulationKey},
    pem::{definition, identify},
    ring::AnyRingSignature,
};

mqsig::hfev_set! {
    /// No named set has a public key that fits in an input.
    Toy { name: "toy", level: 128, degree: 3, n: 9, delta: 1, vinegar: 1, iterations: 1 }
}

fuzz_target!(|text: &[u8]| {
    let label = identify(text);
    macro_rules! check {
        ($type:ty, |$value:ident| $kind:expr) => {
            if let Ok($value) = <$type>::from_pem(text) {
                let (kind, name) = label.as_ref().unwrap();
                // A label may spell a named set's name in several ways.
                let is_custom = $value.set().is_custom();
                let named = Set::find(name).ok().filter(|_| !is_custom);
                let name = named.map_or(&**name, |set| set.name());
                // Only a typed key's own set needs no header.
                let has_header = definition(text).unwrap().is_some();
                assert!(has_header == is_custom || $value.set().name() == "toy");
                let shown = $value.set().name();
                assert_eq!(
                    (*kind, name.trim_start_matches("custom-")),
                    ($kind, shown.trim_start_matches("custom-"))
                );
                assert!(!is_custom || Set::find(shown).is_err());
                assert!(<$type>::from_pem($value.to_pem()).unwrap().to_pem() == $value.to_pem());
            }
        };
    }
    // A standard file of either round is read only as the caller's set.
    if let Err(mqsig::Error::UnknownRound { kind, sets }) = label {
        for set in sets.map(|name| Set::find(&name).unwrap()) {
            let found = match kind {
                Kind::SecretKey => *AnySigningKey::from_pem_with_set(set, text).unwrap().set(),
                _ => *AnyVerifyingKey::from_pem_with_set(set, text).unwrap().set(),
            };
            assert_eq!(found, *set);
        }
    }
    let in_place =
        mqsig::AnyVerifyingKeyRef::from_pem_in_place(&mut text.to_vec()).map(|key| key.to_key());
    assert!(in_place.ok() == AnyVerifyingKey::from_pem(text).ok());
    check!(AnySigningKey, |key| Kind::SecretKey);
    check!(AnyVerifyingKey, |key| Kind::PublicKey);
    check!(VerifyingKey<Toy>, |key| Kind::PublicKey);
    check!(AnySignature, |signature| Kind::Signature);
    check!(AnyRingSignature, |signature| Kind::RingSignature(signature.construction()));
    check!(DecapsulationKey<AnySet>, |key| Kind::SecretKey);
    check!(EncapsulationKey<AnySet>, |key| Kind::PublicKey);
    check!(Ciphertext<AnySet>, |ciphertext| Kind::Ciphertext);
});
