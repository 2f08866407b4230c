//! The 76 parameter sets that the paper tabulates.

use estimate::Derivation;
use mqsig::{
    AnySigningKey, Design, Set,
    signature::{Keypair, Signer, Verifier},
};

/// Each set, and its row's sizes.
fn rows() -> Vec<(Set, [f64; 3])> {
    let lines = include_str!("../../table-26.txt").lines().filter(|line| !line.starts_with('#'));
    let row = |line: &str| {
        let fields: Vec<f64> = line.split(' ').map(|field| field.parse().unwrap()).collect();
        let [level, degree, n, delta, v, iterations, s] =
            std::array::from_fn(|i| fields[i] as usize);
        let design = Design::new(level, degree, n, delta, v, iterations).sparse(s);
        let name = format!("l{level}d{degree}n{n}i{iterations}s{s}");
        (Set::custom(&name, design).unwrap(), [fields[7], fields[8], fields[9]])
    };
    let rows: Vec<_> = lines.map(row).collect();
    assert_eq!(rows.len(), 76);
    rows
}

#[test]
fn sizes_are_the_paper_s() {
    let three_digits =
        |bytes: usize| format!("{:.2e}", bytes as f64 / 1000.0).parse::<f64>().unwrap();
    for (set, expected) in rows() {
        let parameters = set.hfev_parameters().unwrap();
        let (secret, bits) =
            (parameters.expanded_key_bits().div_ceil(8), parameters.mode().signature_bits());
        assert_eq!(
            [three_digits(set.public_key_len()), three_digits(secret), bits as f64],
            expected,
            "{set}"
        );
        assert_eq!(set.signature_len(), bits.div_ceil(8));
    }
}

#[test]
fn the_derivation_gives_each_row() {
    let (mut split_otherwise, mut from_fgemss) = (0, 0);
    for (set, _) in rows() {
        let row = set.hfev_parameters().unwrap();
        let derived = if row.degree() == 640 {
            from_fgemss += 1;
            Derivation::fgemss(402)
        } else {
            Derivation::new(row.level().bits(), row.degree(), row.mode().iterations())
        };
        let derived = derived.unwrap().parameters;
        let numbers =
            |set: &hfev::Parameters| (set.shape().equations(), set.delta() + set.vinegar());
        assert_eq!(numbers(&derived), numbers(row), "{set}");
        assert!(derived.delta().abs_diff(row.delta()) <= 2, "{set}");
        if derived.delta() != row.delta() {
            assert_eq!(row.field().taps().len(), 2, "{set} has no trinomial");
            split_otherwise += 1;
        }
    }
    assert_eq!((split_otherwise, from_fgemss), (30, 2));
}

#[test]
#[ignore = "takes a minute without AVX-512"]
fn every_row_signs_and_verifies() {
    for (set, _) in rows() {
        let key = AnySigningKey::from_bytes(&set, &vec![7; set.seed_len()]).unwrap();
        let (public, signature) = (key.verifying_key(), key.sign(b"message"));
        assert!(public.verify(b"message", &signature).is_ok(), "{set}");
        assert!(public.verify(b"another", &signature).is_err(), "{set}");
    }
}
