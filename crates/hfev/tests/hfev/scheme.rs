//! The scheme as data refuses what is malformed, in every mode.

use hfev::{
    Backend, Hfev, ParameterSet,
    scheme::Scheme,
    trapdoor::{Level, NamedSeed},
};

#[test]
fn a_malformed_signature_is_simply_not_valid() {
    let plain = Scheme::new(*Hfev::<128, 17, 31, 4, 4, 1>::PARAMETERS);
    let (backend, seed) = (Backend::detect(), NamedSeed { set: "toy", bytes: &[7; 16] });
    for scheme in [plain, plain.with_salt().unwrap()] {
        let key = scheme.expand(seed, backend, &mut |_, _| {});
        let (digest, mut valid) = (Level::L128.hash(&[b""]), vec![0; scheme.signature_len()]);
        key.sign(backend, &digest, None, &mut valid).unwrap();
        let (longer, mut padded) = ([&valid[..], &[0]].concat(), valid.clone());
        *padded.last_mut().unwrap() |= 0x80;

        let (public, expected) = (key.public_key(backend), [true, false, false, false]);
        let signatures = [&valid[..], &valid[..2], &longer, &padded];
        assert_eq!(signatures.map(|bytes| public.verify(backend, &digest, bytes)), expected);
        assert_eq!(public.verify_batch(backend, &[digest; 4], &signatures), expected);
        let in_place = |bytes| scheme.verify_encoded(backend, &public.to_vec(), &digest, bytes);
        assert_eq!(signatures.map(in_place), expected.map(Ok));
    }
}

#[test]
#[should_panic(expected = "a digest of another level")]
fn signing_refuses_a_digest_of_another_level() {
    let scheme = Scheme::new(*Hfev::<128, 17, 31, 4, 4, 1>::PARAMETERS);
    let (backend, seed) = (Backend::detect(), NamedSeed { set: "toy", bytes: &[7; 16] });
    let (key, digest) = (scheme.expand(seed, backend, &mut |_, _| {}), Level::L256.hash(&[b""]));
    _ = key.sign(backend, &digest, None, &mut vec![0; scheme.signature_len()]);
}
