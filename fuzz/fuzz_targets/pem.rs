//! The PEM decoders, on edits of valid files: what they accept survives a round trip.

#![no_main]

use libfuzzer_sys::fuzz_target;
use mqsig::{AnySignature, AnySigningKey, AnyVerifyingKey, Error, Kind, Set, pem::identify};
use mqsig_fuzz::pick_set;

fn named(text: &[u8]) -> Result<(Kind, &'static Set), Error> {
    identify(text).and_then(|(kind, name)| Ok((kind, Set::find(&name)?)))
}

fuzz_target!(|input: (u8, u8, Vec<(u8, u8, &[u8])>)| {
    let (start, set, edits) = input;
    let set = pick_set(set);
    let mut text = match start % 3 {
        0 => AnySigningKey::from_bytes(set, &vec![1; set.seed_len()])
            .unwrap()
            .to_pem()
            .as_bytes()
            .to_vec(),
        1 => AnySignature::from_bytes(set, &vec![0; set.signature_len()])
            .unwrap()
            .to_pem()
            .into_bytes(),
        _ => Vec::new(),
    };
    for (at, len, replacement) in edits {
        let at = usize::from(at).min(text.len());
        text.splice(at..text.len().min(at + usize::from(len)), replacement.iter().copied());
    }

    if let Ok(key) = AnySigningKey::from_pem(&text) {
        assert_eq!(named(&text), Ok((Kind::SecretKey, key.set())));
        assert_eq!(AnySigningKey::from_pem(key.to_pem()), Ok(key));
    }
    if let Ok(key) = AnyVerifyingKey::from_pem(&text) {
        assert_eq!(AnyVerifyingKey::from_pem(key.to_pem()), Ok(key));
    }
    if let Ok(signature) = AnySignature::from_pem(&text) {
        assert_eq!(named(&text), Ok((Kind::Signature, signature.set())));
        assert_eq!(AnySignature::from_pem(signature.to_pem()), Ok(signature));
    }
});
