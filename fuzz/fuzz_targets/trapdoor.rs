//! Each back end's keys, signatures and evaluation against the textbook, at toy size.

#![no_main]

use hfev::{Design, SecretKey};
use libfuzzer_sys::fuzz_target;
use mq::Bits;
use mqsig_fuzz::{on_some_backends, one_in};
use mqsig_kat::textbook;

fuzz_target!(|input: ([u8; 6], [u8; 16], [u8; 4])| {
    let (numbers, seed, point) = input;
    let [high, low, n, delta, vinegar, iterations] = numbers.map(usize::from);
    // The time to find roots grows with the square of the degree.
    let bits = if one_in(32, (input, "degree")) { 8 } else { 4 };
    let (degree, n) = (1 << (high % bits) | 1 << (low % bits), 5 + n % 4);
    let (delta, vinegar, iterations) = (delta % 5, 5 + vinegar % 5, 1 + iterations % 3);
    let Ok(parameters) =
        Design::new(128, degree, n, delta, vinegar, iterations).round2(true).parameters()
    else {
        return;
    };
    let (level, mode) = (parameters.level(), parameters.mode());
    let (public_key, value, signature) = on_some_backends(input, |backend| {
        let key = SecretKey::expand(&parameters, &seed, backend);
        let map = key.public_map(backend);
        let (digest, mut signature) = (level.hash(&[&point]), vec![0; mode.signature_len()]);
        let mut stream = level.xof(&[&point]);
        let result = mode.sign(&mut key.inverter(backend), &digest, &mut stream, &mut signature);
        // A toy map can miss a target altogether, where the textbook would never stop.
        let signature = match result {
            Err(mqsig::SignError::Attempts(_)) => None,
            result => Some(result.map(|()| signature).unwrap()),
        };
        (map.encode(), map.evaluate(backend, &Bits::read(&point, 0, n + vinegar)), signature)
    });

    let field = textbook::Field { n, taps: parameters.field().taps().to_vec() };
    let plain = textbook::Parameters {
        level: 128,
        degree,
        field,
        minus: delta,
        vinegar,
        rounds: iterations,
    };
    let expected = plain.evaluate(&public_key, &textbook::first(n + vinegar, &point));
    assert_eq!(value, Bits::from_words(&expected.to_u64_digits()));
    assert!(signature.iter().all(|signature| plain.verify(&public_key, &point, signature)));

    // The textbook interpolates its key, and finds roots by trying every element.
    if one_in(256, input) {
        let oracle = textbook::SecretKey::expand(&plain, &seed);
        assert_eq!(public_key, oracle.public_key());
        let mut stream = level.xof(&[&point]);
        let mut request = |len: usize| {
            let mut bytes = vec![0; len];
            stream.read(&mut bytes);
            bytes
        };
        assert!(signature.is_none_or(|signature| signature == oracle.sign(&point, &mut request)));
    }
});
