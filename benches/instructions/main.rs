//! Runs each operation between two system calls that `plugin.c` watches for. The script `run` beside this file
//! turns that into a table.
//!
//! It uses only the released API, so an earlier checkout can build it too.

use std::{env, hint::black_box};

use anyhow::{Context, Result};
use mqsig::{
    AnySigningKey, AnyVerifyingKey, Backend, Set,
    signature::{Keypair, Signer, Verifier},
};

/// Nothing else in the program asks for its parent.
fn mark() {
    #[cfg(unix)]
    black_box(std::os::unix::process::parent_id());
}

fn count<T>(rounds: usize, work: impl Fn(usize) -> T) -> Vec<T> {
    mark();
    let results = (0..rounds).map(work).collect();
    mark();
    black_box(results)
}

fn main() -> Result<()> {
    let mut arguments = env::args().skip(1);
    let mut next = || arguments.next().context("the arguments are BACKEND ROUNDS SET...");
    let (backend, rounds): (Backend, usize) = (next()?.parse()?, next()?.parse()?);
    for name in arguments {
        let set = Set::find(&name)?;
        let new_key = |round: usize| {
            let key = AnySigningKey::from_bytes(set, &vec![round as u8; set.seed_len()]);
            key.expect("the seed has the set's length").with_backend(backend)
        };
        let key = new_key(0);
        key.expand(|_, _| {});
        let public = AnyVerifyingKey::from_bytes(set, &key.verifying_key().to_vec())?;
        let public = public.with_backend(backend);

        eprintln!("set {set} {rounds}");
        count(rounds, |round| drop(black_box(new_key(round).verifying_key().to_vec())));
        count(rounds, |round| new_key(round).sign(&[0; 32]));
        let signatures = count(rounds, |round| key.sign(&[round as u8; 32]));
        for public in [&public, &public.prepare()] {
            count(rounds, |round| {
                public.verify(&[round as u8; 32], &signatures[round]).expect("it is valid")
            });
        }
    }
    Ok(())
}
