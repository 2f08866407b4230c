//! The heap limits that the manual states.

use allocation_counter::measure;
use mqsig::{
    AnySigningKey, AnyVerifyingKey, Backend, Family, Set,
    ring::Construction,
    signature::{Keypair, Signer, Verifier},
};
use mqsig_checks::{is_oil, sets};

#[test]
fn every_operation_keeps_to_its_limit() {
    mqsig_kat::tiers::on_threads(sets().into_iter().filter(|set| !is_oil(set)), |set| {
        let new_key = || AnySigningKey::from_bytes(set, &vec![5; set.seed_len()]).unwrap();
        let dual_mode = set.public_key_len() < set.signature_len();
        let limit = match set.hfev_parameters() {
            Some(_) if dual_mode => 32 << 20,
            Some(_) => 3 * set.public_key_len() as u64,
            None => (256 << 10) + 8 * set.public_key_len() as u64,
        };
        let wide_field =
            set.hfev_parameters().is_some_and(|numbers| numbers.field().degree() > 372);
        let signing_limit = if dual_mode || set.hfev_parameters().is_none() {
            limit
        } else if wide_field {
            3 << 20
        } else {
            1 << 20
        };
        let mut public = None;
        let keygen = measure(|| drop(public.insert(new_key().verifying_key()).to_vec())).bytes_max;
        assert!(keygen < limit, "{set} keygen takes {keygen}");

        // A fresh key, so that this includes the expansion of the seed.
        let mut signature = None;
        let signing = measure(|| signature = Some(new_key().sign(b"message"))).bytes_max;
        assert!(signing < signing_limit, "{set} signing takes {signing}");

        let (public, signature) = (public.unwrap(), signature.unwrap());
        let preparing = measure(|| drop(public.prepare())).bytes_max;
        assert!(preparing <= limit, "{set} preparing takes {preparing}");
        let items = vec![(b"message", &signature); if dual_mode { 10 } else { 1100 }];
        let batch = measure(|| assert!(!public.verify_batch(&items).contains(&false))).bytes_max;
        assert!(batch < 1 << 20, "{set} a batch takes {batch}");
        for public in [public.prepare(), public] {
            assert_eq!(measure(|| public.verify(b"message", &signature).unwrap()).count_total, 0);
        }
    });
}

#[test]
fn the_candidates_keep_to_their_limits() {
    for set in sets().into_iter().filter(|set| is_oil(set)) {
        let check = |what: &str, limit: u64, work: &mut dyn FnMut()| {
            let used = measure(work).bytes_max;
            assert!(used < limit, "{set}: {what} takes {used}");
        };
        let (key, new_key) = (mqsig_checks::key(set, 0), || mqsig_checks::key(set, 0));
        let public = AnyVerifyingKey::from_bytes(set, &key.verifying_key().to_vec()).unwrap();
        let signature = key.sign(b"");
        let full_key = match set.family() {
            Family::Snova(numbers) => numbers.matrices() * numbers.height().pow(2) / 2,
            _ => public.oil_map().unwrap().shape().full_len(),
        } as u64;
        let [signing, verifying, batch] = match (set.family_name(), set.claimed_level()) {
            ("uov", _) => [128, 128, 1024],
            ("snova", 128) => [1024, 256, 1024],
            ("snova", _) => [3072, 1024, 2048],
            (_, 128) => [384, 64, 1024],
            _ => [768, 384, 2048],
        };
        check("keygen", (1 << 20) + 3 * full_key, &mut || drop(new_key().verifying_key().to_vec()));
        let kept = measure(|| {
            let generated = key.verifying_key();
            generated.verify(b"", &signature).unwrap();
            std::mem::forget(generated);
        });
        assert!(
            (kept.bytes_current as u64) < full_key + 1024,
            "{set}: a generated key keeps {kept:?}"
        );
        check("expanding", (1 << 20) + 4 * full_key, &mut || new_key().expand(|_, _| {}));
        check("signing once", signing << 10, &mut || drop(new_key().sign(b"")));
        for public in Backend::available().map(|backend| public.clone().with_backend(backend)) {
            check("verifying", verifying << 10, &mut || public.verify(b"", &signature).unwrap());
        }
        let preparing = if set.family_name() == "snova" {
            verifying << 10
        } else {
            (16 << 10) + full_key * 11 / 10
        };
        check("preparing", preparing, &mut || drop(public.prepare()));
        let items = vec![(b"", &signature); 300];
        check("a batch", batch << 10, &mut || {
            assert!(!public.verify_batch(&items).contains(&false))
        });
    }
}

#[test]
fn signing_a_batch_keeps_to_its_limit() {
    for name in ["redgemss128", "redgemss256", "magentagemss256"] {
        let key = mqsig_checks::key(Set::find(name).unwrap(), 0);
        let messages = Vec::from_iter((0..300usize).map(usize::to_le_bytes));
        let used = measure(|| drop(key.sign_batch(&messages).unwrap())).bytes_max;
        assert!(used < 1 << 20, "{name} takes {used}");
    }
}

#[test]
fn a_ring_s_memory_grows_linearly() {
    let set = Set::find("redgemss128").unwrap();
    let per_member = [4, 16, 64].map(|size| {
        let mut built = None;
        let kept = measure(|| built = Some(mqsig_checks::ring(set, Construction::Chain, size)))
            .bytes_current;
        let (ring, key) = (built.unwrap(), mqsig_checks::key(set, 0));
        let signer = ring.signer(&key).unwrap();
        let working = measure(|| ring.verify(b"", &signer.sign(b"")).unwrap()).bytes_max;
        assert!(working < (1 << 20) + 1024 * size, "{size} members take {working}");
        kept as f64 / size as f64
    });
    assert!(
        per_member.iter().all(|bytes| (1.0..1.3).contains(&(bytes / set.public_key_len() as f64))),
        "{per_member:?}"
    );
}
