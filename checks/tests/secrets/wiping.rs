//! No secret outlives its key.

use mqsig::{
    AnySigningKey, Backend, ParameterSet, Set, SigningKey,
    signature::{Keypair, RandomizedSigner, Signer},
};
use mqsig_checks::{kem_key, key, rings, sets};
use mqsig_kat::Replay;

use crate::heap::{self, watch};

fn pem_body(key: &AnySigningKey) -> String {
    key.to_pem().lines().nth(1).unwrap().into()
}

#[test]
fn no_freed_block_holds_a_secret() {
    for set in sets() {
        let (text, public) = (pem_body(&key(set, 1)).into(), heap::words_of(set));
        let (_public, record) =
            heap::resume(heap::Record { text, public, ..Default::default() }, || {
                let key = AnySigningKey::from_pem(key(set, 1).to_pem()).unwrap();
                let key = AnySigningKey::from_bytes(set, &key.to_seed()).unwrap();
                // Signing that is cut short. One iteration can be lucky, and its signature is public.
                let cut_short = [0, 1, 2, 3, 4, 5].map(|message| {
                    key.try_sign_with_rng(&mut Replay::new(&[1; 12]), &[message]).ok()
                });
                assert!(cut_short.contains(&None));
                let first = key.sign(b"one");
                // The fault check of such a key expands for itself, at the latest at its 16th signature.
                let repeated = mqsig_checks::is_oil(set)
                    .then(|| [(); 16].map(|()| key.clone().deterministic().sign(b"one")));
                key.expand(|_, _| {});
                drop(
                    key.to_expanded().map(|bytes| AnySigningKey::from_bytes(set, &bytes).unwrap()),
                );
                (key.clone().verifying_key(), first, repeated, key.sign(b"two"), cut_short)
            });
        assert!(record.freed > 20, "{set}: the allocator saw too little");
        assert_eq!(record.unwiped, [0usize; 0], "{set}: the sizes of unwiped blocks");
    }
}

#[test]
fn no_freed_block_holds_a_secret_of_a_batch() {
    let key = key(Set::find("redgemss128").unwrap(), 1);
    let messages = [[0], [1], [2], [3], [4], [5], [6]];
    let (signatures, record) = watch("no secret", || key.sign_batch(&messages).unwrap());
    // Only the messages' digests and the signatures, which are public.
    let digest = key.set().hfev_parameters().unwrap().level().hash(&[]);
    let public =
        [size_of_val(&digest), signatures[0].as_ref().len()].map(|len| len * messages.len());
    assert!(
        record.freed > 20 && record.unwiped.iter().all(|len| public.contains(len)),
        "{:?}",
        record.unwiped
    );
}

#[test]
fn no_freed_block_holds_a_secret_of_a_ring_or_of_encapsulation() {
    for ring in rings() {
        // Finding its place hashes the public key, which looks random.
        let signer = ring.signer(&key(ring.set(), 1)).unwrap();
        let (signature, record) = watch("no secret", move || signer.sign(b"message"));
        // Only the fault check's copy of the signature, if its elements look random.
        assert!(record.unwiped.iter().all(|&len| len >= signature.as_ref().len()), "{ring:?}");
        assert!(record.unwiped.len() <= 1 && record.freed > 5, "{ring:?}: {:?}", record.unwiped);
    }
    for &set in mqsig::kem::SETS {
        let (_public, record) = watch("no secret", || {
            let public = kem_key(set, 1).encapsulation_key();
            let (ciphertext, sent) = public.encapsulate();
            assert_eq!(kem_key(set, 1).decapsulate(&ciphertext), sent);
            (public, ciphertext)
        });
        assert!(record.unwiped.is_empty() && record.freed > 20, "{set}: {:?}", record.unwiped);
    }
}

#[test]
fn the_allocator_notices_an_unwiped_copy() {
    let key = key(sets()[0], 1);
    let text = pem_body(&key);
    for secret in [key.to_seed().to_vec(), key.to_pem().as_bytes().to_vec()] {
        let ((), record) = watch(&text, || drop(std::hint::black_box(secret.clone())));
        assert_eq!(record.unwiped, [secret.len()]);
    }
}

#[test]
fn debug_output_does_not_depend_on_the_secret() {
    for set in sets() {
        let [a, b] = [1, 2].map(|number| format!("{0:?} {0:#x?}", key(set, number)));
        assert!(a == b && a.contains(set.name()), "{a}");
    }
}

/// The deepest bytes that an operation changes must be those of the wipe that follows it.
#[test]
#[cfg(target_os = "linux")]
#[cfg_attr(debug_assertions, ignore = "the wipe is sized for release builds")]
fn the_wipe_reaches_below_all_stack_that_was_used() {
    const DEPTH: usize = 256 << 10;
    const PAINT: u8 = 0xa5;

    #[inline(never)]
    fn paint() -> usize {
        std::hint::black_box(&[std::hint::black_box(PAINT); DEPTH]).as_ptr().addr()
    }

    let memory = crate::own_memory::OwnMemory::open();
    let check = |what: String, operation: &dyn Fn()| {
        let bottom = paint();
        std::hint::black_box(operation)();
        let stack = memory.read(bottom..bottom + DEPTH);
        let deepest = stack.iter().position(|&byte| byte != PAINT).unwrap();
        // The wipe's own call to `memset` lies just below it.
        let wiped = stack[deepest + 256..].iter().take_while(|&&byte| byte == 0).count();
        assert!(wiped > 16 << 10, "{what} reached {} bytes", DEPTH - deepest);
    };
    // A typed key calls its scheme directly, so its frames differ from those of the keys below.
    fn check_typed<S: ParameterSet>(check: &dyn Fn(String, &dyn Fn())) {
        let key = SigningKey::<S>::from_seed(&vec![7; S::SEED_LEN]).unwrap();
        for number in 1..=17 {
            check(format!("typed {}'s signature {number}", S::SET), &|| drop(key.sign(b"")));
        }
        check(format!("typed {}'s key", S::SET), &|| drop(key.verifying_key()));
    }
    check_typed::<mqsig::RedGemss128>(&check);
    check_typed::<mqsig::Himq3>(&check);
    check_typed::<mqsig::Mayo1>(&check);
    check_typed::<mqsig::SnovaIK>(&check);
    check_typed::<mqsig::UovIp>(&check);
    for (set, backend) in mqsig_checks::cases() {
        // A key that is already expanded may wipe less, so each is used twice.
        let [one, other] = [(); 2].map(|()| key(set, 1).with_backend(backend));
        for _ in 0..2 {
            check(format!("{set}'s key on {backend}"), &|| drop(one.verifying_key()));
            check(format!("{set} on {backend}"), &|| drop(other.sign(b"")));
        }
        if mqsig_checks::is_oil(set) {
            let repeating = key(set, 1).with_backend(backend).deterministic();
            for number in 1..=17 {
                let what = format!("{set}'s deterministic signature {number} on {backend}");
                check(what, &|| drop(repeating.sign(b"")));
            }
            check(format!("{set}'s expansion on {backend}"), &|| other.expand(|_, _| {}));
            check(format!("{set} expanded on {backend}"), &|| drop(other.sign(b"")));
        }
    }
    for backend in Backend::available() {
        for name in ["redgemss128", "redgemss192", "redgemss256"] {
            let key = key(Set::find(name).unwrap(), 1).with_backend(backend);
            check(format!("{name}'s batch on {backend}"), &|| {
                drop(key.sign_batch(&["a", "b", "c"]))
            });
        }
        for ring in rings().into_iter().map(|ring| ring.with_backend(backend)) {
            let signer = ring.signer(&key(ring.set(), 1)).unwrap();
            check(format!("{ring:?} on {backend}"), &|| drop(signer.sign(b"")));
        }
        for &set in mqsig::kem::SETS {
            let [one, other] = [(); 2].map(|()| kem_key(set, 1).with_backend(backend));
            check(format!("{set}'s key on {backend}"), &|| drop(one.encapsulation_key()));
            let public = one.encapsulation_key();
            let ciphertext = public.encapsulate().0;
            check(format!("{set}'s sender on {backend}"), &|| drop(public.encapsulate()));
            check(format!("{set} on {backend}"), &|| drop(other.decapsulate(&ciphertext)));
        }
    }
}
