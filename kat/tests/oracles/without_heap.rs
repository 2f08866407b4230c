//! The verifier of a build without the feature `alloc`. `MQSIG_BARE` is the path of that program, `checks/bare`.

use std::{env, fs, process::Command};

use mqsig::{
    AnySignature, AnySigningKey, AnyVerifyingKey, Family, Set,
    signature::{Keypair, RandomizedSigner, Signer},
};
use mqsig_kat::{NistDrbg, tiers};
use rand_core::Rng;

pub fn verdicts(key: &AnyVerifyingKey, message: &[u8], signatures: &[AnySignature]) -> Vec<bool> {
    let folder = tempfile::tempdir().unwrap();
    let signatures = Vec::from_iter(signatures.iter().flat_map(|each| each.as_ref()).copied());
    let mut command = Command::new(env::var_os("MQSIG_BARE").expect("MQSIG_BARE is not set"));
    command.current_dir(&folder).arg(key.set().name());
    for (name, bytes) in [("key", &key.to_vec()[..]), ("text", message), ("sig", &signatures)] {
        fs::write(folder.path().join(name), bytes).unwrap();
        command.arg(name);
    }
    let output = command.output().unwrap();
    assert!(output.status.success(), "{}: {}", key.set(), String::from_utf8_lossy(&output.stderr));
    let (digits, fingerprint) = str::from_utf8(&output.stdout).unwrap().split_once(' ').unwrap();
    assert_eq!(fingerprint, key.fingerprint().to_string(), "{}", key.set());
    digits.chars().map(|digit| digit == '1').collect()
}

/// Each signature is that of the first record of NIST's file, which `known_answers` holds to the published digest.
#[test]
#[ignore = "needs MQSIG_BARE"]
fn every_set_accepts_its_known_answer() {
    let needs_heap = |set: &Set| matches!(set.family(), Family::Layered(_) | Family::Multihfe(_));
    tiers::on_threads(Set::all().iter().filter(|set| !needs_heap(set)), |set| {
        let (mut inputs, mut seed, mut message) =
            (NistDrbg::new(&std::array::from_fn(|i| i as u8)), [0; 48], [0; 33]);
        inputs.fill_bytes(&mut seed);
        inputs.fill_bytes(&mut message);
        let mut generator = NistDrbg::new(&seed);
        let key = AnySigningKey::try_generate_from_rng(set, &mut generator).unwrap();
        let signatures = [key.sign_with_rng(&mut generator, &message), key.sign(b"another")];
        assert_eq!(verdicts(&key.verifying_key(), &message, &signatures), [true, false], "{set}");
    });
}
