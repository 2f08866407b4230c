//! Generates keys and signs with a seed that Valgrind takes for uninitialised memory, so that it
//! reports every branch and address that depends on the seed. `--leaky` adds such a branch.
//!
//! `--modified` takes small sets with every modifier, which reach the same code as the named ones.
//!
//! Usage: taint BACKEND MESSAGES [--leaky | --modified]

use std::{env, hint::black_box};

use mqsig::{
    AnySigningKey, Backend, Design, Set,
    signature::{Keypair, Signer, Verifier},
};

/// Stands for the kind of fault that the check is there to find.
#[inline(never)]
fn leak(seed: &[u8]) {
    for _ in 0..seed[0] % 4 {
        black_box(());
    }
}

fn modified_sets() -> Vec<&'static Set> {
    let small = Design::new(128, 17, 61, 4, 4, 1).sparse(1).projection(1).separated(true);
    let dual = Design::new(128, 3, 257, 1, 1, 1).dual_mode(2);
    let designs = [("projected", small), ("salted", small.salted(true)), ("dual", dual)];
    designs.map(|(name, design)| Set::custom(name, design).unwrap()).into()
}

fn main() {
    if !cfg!(mqsig_valgrind) {
        panic!("build this with --cfg mqsig_valgrind, or nothing is marked as secret");
    }
    let arguments: Vec<String> = env::args().collect();
    let (backend, messages): (Backend, u8) =
        (arguments[1].parse().unwrap(), arguments[2].parse().unwrap());
    let has = |flag: &str| arguments.last().is_some_and(|last| last == flag);
    for set in if has("--modified") { modified_sets() } else { mqsig_checks::sets() } {
        let mut seed = mqsig_checks::key(set, 0).to_seed();
        simd::secret::classify(&mut seed);
        if has("--leaky") {
            leak(&seed);
        }
        let key = AnySigningKey::from_bytes(set, &seed).unwrap().with_backend(backend);
        let public = key.verifying_key();
        for message in 0..messages {
            public.verify(&[message], &key.sign(&[message])).unwrap();
        }
        println!("{set} on {backend}");
    }
}
