//! Published digests, and our own vectors, on every back end of this CPU.

use std::{env, io::Write};

use hex::encode_upper as upper;
use mqsig::{
    AnySigningKey, Backend, Set,
    kem::DecapsulationKey,
    ring::{AnyRing, Construction},
    signature::{Keypair, RandomizedSigner, Signer, Verifier},
};
use mqsig_kat::{NistDrbg, Replay, tiers};
use rand_core::Rng;
use sha2::{Digest, Sha256};

type Row = (&'static Set, Vec<&'static str>);

/// The rows of a vector file.
fn all_rows(file: &'static str) -> Vec<Row> {
    let lines = file.lines().filter(|line| !line.starts_with('#'));
    let rows = lines.map(|line| line.split(' ').collect::<Vec<_>>());
    rows.map(|fields| (Set::find(fields[0]).unwrap(), fields[1..].to_vec())).collect()
}

/// Those of the sets that `MQSIG_SETS` lists, if it is there.
fn rows(file: &'static str) -> Vec<Row> {
    assert!(Set::all().iter().any(|set| tiers::is_chosen(set.name())), "MQSIG_SETS names no set");
    all_rows(file).into_iter().filter(|row| tiers::is_chosen(row.0.name())).collect()
}

/// Runs `check` on each back end, and says so past the test harness's capture.
fn on_every_backend(what: &str, check: impl Fn(Backend)) {
    let names: Vec<_> =
        Backend::available().inspect(|&backend| check(backend)).map(Backend::name).collect();
    let mut uncaptured = std::io::stderr();
    writeln!(uncaptured, "{what} reproduced on back ends: {}", names.join(", ")).unwrap();
    if let Ok(required) = env::var("MQSIG_BACKENDS") {
        assert_eq!(names.join(","), required, "the back ends that ran are not those required");
    }
}

/// The records of NIST's known-answer file. UOV's authors put the message before the signature, and
/// two of their variants print the expanded secret key.
fn nist_records(
    set: &'static Set,
    backend: Backend,
    expanded: bool,
) -> impl Iterator<Item = String> {
    let mut inputs = NistDrbg::new(&std::array::from_fn(|i| i as u8));
    (0..100).map(move |count| {
        let (mut seed, mut message) = ([0; 48], vec![0; 33 * (count + 1)]);
        inputs.fill_bytes(&mut seed);
        inputs.fill_bytes(&mut message);

        let mut generator = NistDrbg::new(&seed);
        let key =
            AnySigningKey::try_generate_from_rng(set, &mut generator).unwrap().with_backend(backend);
        let secret = if expanded { key.to_expanded().unwrap() } else { key.to_seed() };
        let (public, signature) = (key.verifying_key(), key.sign_with_rng(&mut generator, &message));
        public.verify(&message, &signature).unwrap();
        let signed = match set.family_name() {
            "uov" => [&message, signature.as_ref()].concat(),
            _ => [signature.as_ref(), &message].concat(),
        };
        format!(
            "count = {count}\nseed = {}\nmlen = {}\nmsg = {}\npk = {}\nsk = {}\nsmlen = {}\nsm = {}\n",
            upper(seed),
            message.len(),
            upper(&message),
            upper(public.to_vec()),
            upper(secret),
            signed.len(),
            upper(&signed),
        )
    })
}

fn first_record_digest(set: &'static Set, backend: Backend, expanded: bool) -> String {
    hex::encode(Sha256::digest(nist_records(set, backend, expanded).next().unwrap()))
}

#[test]
fn nist_digests() {
    let rows = rows(include_str!("../nistkat-sha256.txt"));
    on_every_backend(&format!("{} nistkat digests", rows.len()), |backend| {
        // The slowest cases would take a minute, so they run only if `MQSIG_SETS` asks for them.
        let is_quick = |set: &Set| {
            let is_large = set.hfev_parameters().is_some_and(|numbers| numbers.degree() > 17)
                && set.claimed_level() > 128;
            !is_large
                || backend == Backend::detect()
                || backend.lanes() > 2
                || env::var_os("MQSIG_SETS").is_some()
        };
        tiers::on_threads(rows.iter().filter(|row| is_quick(row.0)), |(set, fields)| {
            assert_eq!(first_record_digest(set, backend, false), fields[0], "{set} on {backend}");
        });
    });
}

#[test]
fn uov_first_records() {
    let rows = rows(include_str!("../uov-sha256.txt"));
    on_every_backend(&format!("{} UOV digests", rows.len()), |backend| {
        for (set, fields) in &rows {
            let digest = first_record_digest(set, backend, fields[0] != "pkc-skc");
            assert_eq!(digest, fields[1], "{set} as {} on {backend}", fields[0]);
        }
    });
}

#[test]
#[ignore = "hashes 7 GB"]
fn uov_whole_files() {
    for (set, fields) in rows(include_str!("../uov-sha256.txt")) {
        let (shape, variant) = (set.uov_parameters().unwrap().shape(), fields[0]);
        let (q, n, m) = (shape.field().order(), shape.variables(), shape.equations());
        let mut file = Sha256::new_with_prefix(format!("# OV({q},{n},{m})-{variant}\n\n"));
        nist_records(set, Backend::detect(), variant != "pkc-skc")
            .for_each(|record| file.update(record + "\n"));
        assert_eq!(hex::encode(file.finalize()), fields[2], "{set} as {variant}");
    }
}

/// `MQSIG_SETS=all` takes the whole files on every back end. If it names some sets, they get only their first record.
fn check_whole_files(scheme: &str, file: &'static str, expanded: bool) {
    let rows = rows(file);
    let are_all_chosen = rows.len() == all_rows(file).len();
    on_every_backend(&format!("{} {scheme} digests", rows.len()), |backend| {
        tiers::on_threads(rows.iter(), |(set, fields)| {
            assert_eq!(
                first_record_digest(set, backend, expanded),
                fields[0],
                "{set} on {backend}"
            );
            if are_all_chosen
                && (backend == Backend::detect() || env::var_os("MQSIG_SETS").is_some())
            {
                let file = Vec::from_iter(nist_records(set, backend, expanded)).join("\n");
                assert_eq!(hex::encode(Sha256::digest(file)), fields[1], "{set} on {backend}");
            }
        });
    });
}

#[test]
fn mayo_whole_files() {
    check_whole_files("MAYO", include_str!("../mayo-sha256.txt"), false);
}

#[test]
fn snova_whole_files() {
    check_whole_files("SNOVA", include_str!("../snova-sha256.txt"), true);
}

/// These are few, so every CPU runs them all.
#[test]
fn retries() {
    let rows = all_rows(concat!(
        include_str!("../uov-retries.txt"),
        include_str!("../mayo-retries.txt"),
        include_str!("../snova-retries.txt")
    ));
    on_every_backend(&format!("{} signatures with retries", rows.len()), |backend| {
        for (set, fields) in &rows {
            let [seed, message, random] =
                [1, 2, 3].map(|index| hex::decode(fields[index]).unwrap());
            let key = AnySigningKey::from_seed(set, &seed).unwrap().with_backend(backend);
            for form in ["streamed", "expanded"] {
                let signature = key.try_sign_with_rng(&mut Replay::new(&random), &message).unwrap();
                assert_eq!(
                    hex::encode(Sha256::digest(signature)),
                    fields[4],
                    "{set} {form} on {backend}"
                );
                key.expand(|_, _| {});
            }
        }
    });
}

/// The SHA-256 of the public key and of the signature of "mqsig", for the seed 0, 1, 2, …
fn own_vector(set: &'static Set, backend: Backend) -> [String; 2] {
    let seed: Vec<u8> = (0..set.seed_len() as u8).collect();
    let key = AnySigningKey::from_bytes(set, &seed).unwrap().with_backend(backend);
    let (public, signature) = (key.verifying_key(), key.deterministic().sign(b"mqsig"));
    public.verify(b"mqsig", &signature).unwrap();
    [&public.to_vec()[..], signature.as_ref()].map(|bytes| hex::encode(Sha256::digest(bytes)))
}

#[test]
fn deterministic_signer() {
    let rows = rows(include_str!("../deterministic.txt"));
    on_every_backend("deterministic vectors", |backend| {
        // The first test has run the published sets on the portable back end, which is slow.
        let wanted = |set: &Set| {
            backend == Backend::detect()
                || set.hfev_parameters().is_none_or(|numbers| numbers.degree() == 17)
                || ["sparsebluegemss128", "saltedfgemss128"].contains(&set.name())
                || (backend != Backend::PORTABLE
                    && matches!(set.family(), mqsig::Family::Hfev(it) if it.is_separated())
                    && tiers::is_chosen_to_repeat(set.name()))
        };
        for (set, fields) in rows.iter().filter(|row| wanted(row.0)) {
            assert_eq!(own_vector(set, backend), fields[..], "{set} on {backend}");
        }
    });
}

#[test]
fn every_set_is_pinned() {
    let file = include_str!("../deterministic.txt");
    let missing = Set::all().iter().filter(|set| !file.contains(&format!("\n{set} ")));
    let rows: Vec<_> = missing
        .map(|set| format!("{set} {}", own_vector(set, Backend::detect()).join(" ")))
        .collect();
    assert!(rows.is_empty(), "add to deterministic.txt:\n{}\n", rows.join("\n"));
}

#[test]
fn ring_signer() {
    let digests = |set: &'static Set, backend: Backend| {
        let key = |byte| {
            AnySigningKey::from_bytes(set, &vec![byte; set.seed_len()])
                .unwrap()
                .with_backend(backend)
        };
        let digests = Construction::ALL.iter().map(|&construction| {
            let ring = AnyRing::new([0, 1, 2].map(|byte| key(byte).verifying_key())).unwrap();
            let signer = ring.with_construction(construction).unwrap().signer(&key(0)).unwrap();
            hex::encode(Sha256::digest(
                signer.try_sign_with_rng(&mut Replay::new(&[7; 32]), b"mqsig").unwrap(),
            ))
        });
        Vec::from_iter(digests)
    };
    on_every_backend("ring vectors", |backend| {
        let quick = |set: &Set| set.hfev_parameters().is_none_or(|numbers| numbers.degree() == 17);
        for (set, fields) in rows(include_str!("../ring.txt")) {
            if quick(set) || backend == Backend::detect() {
                assert_eq!(digests(set, backend), fields, "{set} on {backend}");
            }
        }
    });
}

#[test]
fn encapsulation() {
    on_every_backend("encapsulation vectors", |backend| {
        let row = |&set: &&'static Set| {
            let key = DecapsulationKey::from_bytes(set, &Vec::from_iter(0..32))
                .unwrap()
                .with_backend(backend);
            let public = key.encapsulation_key();
            let ciphertext = public.try_encapsulate_with_rng(&mut Replay::new(&[7; 32])).unwrap().0;
            let parts = [
                &Sha256::digest(public.to_vec())[..],
                ciphertext.as_ref(),
                &*key.decapsulate(&ciphertext),
            ]
            .map(hex::encode);
            format!("{set} {}", parts.join(" "))
        };
        let pinned = include_str!("../kem.txt").lines().filter(|line| !line.starts_with('#'));
        assert_eq!(Vec::from_iter(mqsig::kem::SETS.iter().map(row)), Vec::from_iter(pinned));
    });
}
