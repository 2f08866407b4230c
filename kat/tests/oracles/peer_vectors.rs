//! Keys and signatures that PQClean and BouncyCastle made, from the folder in `MQSIG_VECTORS`.

use std::{env, fs, path::Path};

use mqsig::{
    AnySignature, AnySigningKey, Backend, Design, Set,
    signature::{Keypair, RandomizedSigner, Verifier},
};
use mqsig_kat::Replay;
use serde::Deserialize;
use sha2::{Digest, Sha256};

#[derive(Deserialize)]
struct File {
    cases: Vec<Case>,
}

#[derive(Deserialize)]
struct Case {
    #[serde(with = "hex")]
    seed: Vec<u8>,
    pk_sha256: String,
    #[serde(with = "hex")]
    message: Vec<u8>,
    signatures: Vec<Signed>,
}

#[derive(Deserialize)]
struct Signed {
    rules: Vec<String>,
    #[serde(with = "hex")]
    random: Vec<u8>,
    request_sizes: Vec<usize>,
    #[serde(with = "hex")]
    signature: Vec<u8>,
}

/// `set` if its rule for random requests is one of `rules`, and else the same with the other rule.
fn following(set: &Set, rules: &[String]) -> Set {
    let numbers = set.hfev_parameters().unwrap();
    if rules.contains(&format!("{:?}", numbers.rule()).to_lowercase()) {
        return *set;
    }
    let design = Design::new(
        set.claimed_level(),
        numbers.degree(),
        numbers.field().degree(),
        numbers.delta(),
        numbers.vinegar(),
        numbers.mode().iterations(),
    );
    Set::custom(set.name(), design.round2(rules == ["round2"])).unwrap()
}

fn check(set: &Set, case: &Case, backend: Backend) {
    let key = AnySigningKey::from_bytes(set, &case.seed).unwrap().with_backend(backend);
    let public = key.verifying_key();
    assert_eq!(hex::encode(Sha256::digest(public.to_vec())), case.pk_sha256, "{set} on {backend}");
    for signed in &case.signatures {
        let signature = AnySignature::from_bytes(set, &signed.signature).unwrap();
        public.verify(&case.message, &signature).unwrap();
        assert!(public.verify(b"another message", &signature).is_err());

        let key = AnySigningKey::from_bytes(&following(set, &signed.rules), &case.seed).unwrap();
        let mut random = Replay::new(&signed.random);
        let ours = key.with_backend(backend).try_sign_with_rng(&mut random, &case.message).unwrap();
        assert_eq!(ours.as_ref(), signed.signature, "{set} on {backend}");
        assert_eq!(random.requests, signed.request_sizes, "{set} on {backend}");
    }
}

#[test]
#[ignore = "needs a folder of vectors in MQSIG_VECTORS"]
fn every_case_matches() {
    let folder = env::var_os("MQSIG_VECTORS").expect("MQSIG_VECTORS is not set");
    let mut cases = 0;
    for line in
        include_str!("../../nistkat-sha256.txt").lines().filter(|line| !line.starts_with('#'))
    {
        let set = Set::find(line.split(' ').next().unwrap()).unwrap();
        let text = fs::read(Path::new(&folder).join(format!("{set}.json"))).unwrap();
        for case in serde_json::from_slice::<File>(&text).unwrap().cases {
            // The known answers cover `portable`, which needs minutes for all of these.
            let wanted =
                |&backend: &Backend| backend != Backend::PORTABLE || backend == Backend::detect();
            Backend::available().filter(wanted).for_each(|backend| check(set, &case, backend));
            cases += 1;
        }
    }
    assert_eq!(cases, 72);
}
