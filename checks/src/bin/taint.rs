//! Generates keys and signs with a seed that Valgrind takes for uninitialised memory, so that it
//! reports every branch and address that depends on the seed. `--leaky` adds such a branch, and
//! `--verifiers-kernel` gives a secret to the kernel that only a verifier may use.
//!
//! Each key signs MESSAGES messages one by one, and then a batch.
//!
//! `--modified` takes small sets with every modifier, which reach the same code as the named ones.
//! `--rings-and-kem` takes ring signing, with a secret position, and key encapsulation.
//!
//! Usage: taint BACKEND MESSAGES [--leaky | --verifiers-kernel | --modified | --rings-and-kem]

use std::{env, hint::black_box};

use mqsig::{
    AnySigningKey, AnyVerifyingKey, Backend, Design, Set,
    kem::DecapsulationKey,
    signature::{Keypair, Signer, Verifier},
};
use mqsig_kat::Replay;
use simd::secret::Public;

/// Stands for the kind of fault that the check is there to find.
#[inline(never)]
fn leak(seed: &[u8]) {
    for _ in 0..seed[0] % 4 {
        black_box(());
    }
}

/// Stands for a signer that tests its secret against the public key with the verifier's kernel. It has to break the
/// rule that keeps secrets out of that kernel's type.
#[allow(clippy::disallowed_methods)]
fn misuse_the_verifiers_kernel(key: &AnySigningKey, public: &AnyVerifyingKey, backend: Backend) {
    let (space, map) = (mqsig::hazmat::oil_space(key).unwrap(), public.oil_map().unwrap());
    let (shape, mut vector) = (map.shape(), space.columns().next().unwrap().to_vec());
    vector.push(1);
    vector.resize(shape.variables(), 0);
    let (mut packed, mut value) = (vec![0; vector.len()], vec![0; shape.entry_len()]);
    shape.field().pack(&vector, &mut packed);
    map.vartime(backend, 1).unwrap().add_value(backend, Public::declare(&packed), &mut value);
    black_box(value);
}

fn modified_sets() -> Vec<Set> {
    let small = Design::new(128, 17, 61, 4, 4, 1).sparse(1).projection(1).separated(true);
    let dual = Design::new(128, 3, 257, 1, 1, 1).dual_mode(2);
    let designs = [("projected", small), ("salted", small.salted(true)), ("dual", dual)];
    designs.map(|(name, design)| Set::custom(name, design).unwrap()).into()
}

fn secret_key(set: &Set, backend: Backend) -> AnySigningKey {
    let mut seed = mqsig_checks::key(set, 0).to_seed();
    simd::secret::classify(&mut seed);
    AnySigningKey::from_bytes(set, &seed).unwrap().with_backend(backend)
}

fn rings(backend: Backend, messages: u8) {
    for ring in mqsig_checks::rings().into_iter().map(|ring| ring.with_backend(backend)) {
        let signer = ring.signer(&secret_key(ring.set(), backend)).unwrap();
        (0..messages)
            .for_each(|message| ring.verify(&[message], &signer.sign(&[message])).unwrap());
        println!("{ring:?} on {backend}");
    }
}

fn encapsulation(backend: Backend, messages: u8) {
    for &set in mqsig::kem::SETS {
        let secret = |byte: u8| {
            let mut bytes = [byte; 32];
            simd::secret::classify(&mut bytes);
            bytes
        };
        let key = DecapsulationKey::from_bytes(set, &secret(0)).unwrap().with_backend(backend);
        let public = key.encapsulation_key();
        for coins in (0..messages).map(secret) {
            let ciphertext = public.try_encapsulate_with_rng(&mut Replay::new(&coins)).unwrap().0;
            black_box([key.decapsulate(&ciphertext), key.try_decapsulate(&ciphertext).unwrap()]);
        }
        println!("{set} on {backend}");
    }
}

fn main() {
    if !cfg!(mqsig_valgrind) {
        panic!("build this with --cfg mqsig_valgrind, or nothing is marked as secret");
    }
    let arguments: Vec<String> = env::args().collect();
    let (backend, messages): (Backend, u8) =
        (arguments[1].parse().unwrap(), arguments[2].parse().unwrap());
    let has = |flag: &str| arguments.last().is_some_and(|last| last == flag);
    if has("--rings-and-kem") {
        rings(backend, messages);
        return encapsulation(backend, messages);
    }
    let named = || mqsig_checks::sets().into_iter().copied().collect();
    for set in &if has("--modified") { modified_sets() } else { named() } {
        let key = secret_key(set, backend);
        if has("--leaky") {
            leak(&key.to_seed());
        }
        let public = key.verifying_key();
        if has("--verifiers-kernel") {
            misuse_the_verifiers_kernel(&key, &public, backend);
        }
        for message in 0..messages {
            public.verify(&[message], &key.sign(&[message])).unwrap();
        }
        if mqsig_checks::is_oil(set) {
            // Its fault check does all that the default's does, and more.
            let deterministic = key.clone().deterministic();
            public.verify(b"", &deterministic.sign(b"")).unwrap();
            key.expand(|_, _| {});
            public.verify(b"", &deterministic.sign(b"")).unwrap();
        }
        if let Some(expanded) = key.to_expanded() {
            AnySigningKey::from_bytes(set, &expanded).unwrap();
        }
        // Only degree 17 has arithmetic of its own for batches, and it needs three attempts at once.
        let has_lanes = set.hfev_parameters().is_some_and(|numbers| numbers.degree() == 17);
        let count = if has_lanes { messages.max(3) } else { (messages / 2).min(2) };
        let batch = Vec::from_iter((0..count).map(|message| [message, 0]));
        for (message, signature) in batch.iter().zip(key.sign_batch(&batch).unwrap()) {
            public.verify(message, &signature).unwrap();
        }
        println!("{set} on {backend}");
    }
}
