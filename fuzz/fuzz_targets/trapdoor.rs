//! Each back end's keys, signatures and evaluation against the textbook, at toy size.

#![no_main]

use gf2n::Field;
use hfev::{Backend, Parameters, SecretKey};
use libfuzzer_sys::fuzz_target;
use mq::Bits;
use mqsig_kat::textbook;

fuzz_target!(|input: ([u8; 6], [u8; 16], [u8; 4])| {
    let (numbers, seed, point) = input;
    let [high, low, n, minus, vinegar, rounds] = numbers.map(usize::from);
    let (degree, n) = (1 << (high % 8) | 1 << (low % 8), 5 + n % 4);
    let (minus, vinegar, rounds) = (minus % 5, 5 + vinegar % 5, 1 + rounds % 3);
    let field = Field::standard(n).unwrap();
    let Ok(parameters) = Parameters::new(128, degree, field, minus, vinegar, rounds) else {
        return;
    };
    let field = textbook::Field { n, taps: field.taps().to_vec() };
    let plain = textbook::Parameters { level: 128, degree, field, minus, vinegar, rounds };
    let oracle = textbook::SecretKey::expand(&plain, &seed);
    let (level, mode, public_key) = (parameters.level(), parameters.mode(), oracle.public_key());
    let value = oracle.evaluate(&textbook::first(n + vinegar, &point)).to_u64_digits();

    let mut expected = None;
    for backend in Backend::available() {
        let key = SecretKey::expand(&parameters, &seed, backend);
        let map = key.public_map(backend);
        assert_eq!(map.encode(), public_key);
        assert_eq!(
            map.evaluate(backend, &Bits::read(&point, 0, n + vinegar)),
            Bits::from_words(&value)
        );

        // A toy map can miss a target altogether, where the textbook would never stop.
        let (digest, mut signature) = (level.hash(&[&point]), vec![0; mode.signature_len()]);
        match mode.sign(
            &mut key.inverter(backend),
            &digest,
            &mut level.xof(&[&point]),
            &mut signature,
        ) {
            Err(mqsig::SignError::Attempts(_)) => continue,
            result => result.unwrap(),
        }
        let mut stream = level.xof(&[&point]);
        let mut request = |len: usize| {
            let mut bytes = vec![0; len];
            stream.read(&mut bytes);
            bytes
        };
        assert_eq!(signature, *expected.get_or_insert_with(|| oracle.sign(&point, &mut request)));
    }
});
