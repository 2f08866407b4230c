//! The raw decoders: what they accept encodes back to the same bytes, and can be used.

#![no_main]

use std::sync::LazyLock;

use libfuzzer_sys::fuzz_target;
use mq::{Bits, EncodedMap};
use mqsig::{
    AnySignature, AnySigningKey, AnyVerifyingKey, Design, Set,
    kem::Ciphertext,
    ring::{AnyRingSignature, Construction},
};
use mqsig_fuzz::{SETS, on_every_backend, one_in, pick, stretch};

/// A key over GF(2) is laid out by its equations and monomials modulo 8. These have every case.
static LAYOUTS: LazyLock<Vec<Set>> = LazyLock::new(|| {
    let designs = (0..128).map(|i| Design::new(128, 3, 9 + i % 8, 1, 1 + i / 8, 1));
    designs.map(|design| Set::custom("layout", design).unwrap()).collect()
});

fn public_key(set: &'static Set, bytes: &[u8], point: &[u8]) {
    let Ok(key) = AnyVerifyingKey::from_bytes(set, bytes) else { return };
    assert!(key.to_vec() == bytes);
    if let Some(map) = key.quadratic_map() {
        let variables = map.shape().variables();
        let point = Bits::read(&stretch(point, 0xff, variables.div_ceil(8)), 0, variables);
        let in_place = EncodedMap::new(map.shape(), bytes).unwrap();
        on_every_backend(|backend| {
            let value = map.evaluate(backend, &point);
            assert_eq!(in_place.evaluate(backend, &point), value);
            value
        });
    }
    if let Some(map) = key.oil_map() {
        let mut point = stretch(point, 0xff, map.shape().variables());
        point.iter_mut().for_each(|element| *element &= (map.shape().field().order() - 1) as u8);
        on_every_backend(|backend| map.evaluate(backend, &point));
    }
    if let Some(map) = key.small_field_map() {
        let (shape, order) = (map.shape(), map.shape().field().order());
        let mut point = stretch(point, 0xff, shape.variables());
        point.iter_mut().for_each(|element| *element = (usize::from(*element) % order) as u8);
        on_every_backend(|backend| map.evaluate(backend, &point));
    }
}

fuzz_target!(|input: (u8, u8, u8, i8, &[u8])| {
    let (kind, choice, fill, excess, tail) = input;
    let bytes = |len: usize| stretch(tail, fill, len.saturating_add_signed((excess / 32).into()));
    // Only public keys are slow to read at full size.
    let (toy, named) = (*pick(&SETS, choice), *pick(Set::all(), choice));
    let set = if kind < 128 { toy } else { named };
    match kind % 8 {
        0 => {
            let seed = bytes(set.seed_len());
            if let Ok(key) = AnySigningKey::from_bytes(set, &seed) {
                assert_eq!(*key.to_seed(), seed);
            }
        }
        1 if toy.public_key_len() < 8 << 10 || one_in(8, input) => {
            public_key(toy, &bytes(toy.public_key_len()), tail);
        }
        1 | 2 => {
            let set = pick(&LAYOUTS, choice);
            public_key(set, &bytes(set.public_key_len()), tail);
        }
        3 => {
            let accepted = AnyVerifyingKey::from_bytes(set, tail).is_ok();
            assert!(!accepted || tail.len() == set.public_key_len());
        }
        4 => {
            let construction = *pick(Construction::ALL, fill);
            if let Ok(signature) = AnyRingSignature::from_bytes(set, construction, tail) {
                assert_eq!(signature.as_ref(), tail);
            }
        }
        5 => {
            let set = *pick(mqsig::kem::SETS, choice);
            let bytes = bytes(set.output_len());
            if let Ok(ciphertext) = Ciphertext::from_bytes(set, &bytes) {
                assert_eq!(ciphertext.as_ref(), bytes);
            }
        }
        6 => {
            let signed = bytes(set.signature_len() + usize::from(fill % 4));
            if let Ok((message, signature)) = set.split_signed_message(&signed) {
                let mut parts = [signature.as_ref(), message];
                parts.rotate_left(set.puts_message_first().into());
                assert_eq!(parts.concat(), signed);
            }
        }
        _ => {
            let bytes = bytes(set.signature_len());
            if let Ok(signature) = AnySignature::from_bytes(set, &bytes) {
                assert_eq!(signature.as_ref(), bytes);
            }
        }
    }
});
