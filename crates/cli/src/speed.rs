//! `speed`.

use std::{
    hint::black_box,
    time::{Duration, Instant},
};

use anyhow::Result;
use indicatif::{ProgressBar, ProgressFinish, ProgressIterator};
use mqsig::{
    AnySigningKey, AnyVerifyingKey, Backend, Set,
    kem::DecapsulationKey,
    signature::{Keypair, Signer, Verifier},
};
use serde::Serialize;

use crate::{arguments::Speed, custom, print};

/// Mean times, in microseconds.
#[derive(Serialize)]
struct Timing {
    name: String,
    backend: &'static str,
    keygen_us: f64,
    #[serde(flatten)]
    operations: Operations,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Operations {
    Signature {
        sign_us: f64,
        verify_us: f64,
        /// How many signatures `sign_us` is the mean of. The time of a single one varies by about 30%.
        signatures: usize,
    },
    Kem {
        decapsulate_us: f64,
        encapsulate_us: f64,
    },
}

const TIME_PER_OPERATION: Duration = Duration::from_millis(100);

pub fn speed(arguments: &Speed, backend: Backend) -> Result<()> {
    let mut sets = arguments.scheme.clone();
    sets.extend(custom::set(&arguments.numbers, &arguments.options)?);
    if sets.is_empty() {
        sets.extend(Set::all_with_kem().iter().map(|&&set| set));
    }
    let bar = ProgressBar::new(sets.len() as u64).with_finish(ProgressFinish::AndClear);
    let timings = sets.into_iter().progress_with(bar).map(|set| {
        let (keygen_us, operations) = match set.is_for_signatures() {
            true => time_signatures(&set, backend)?,
            false => time_encapsulation(&set, backend)?,
        };
        Ok(Timing { name: set.to_string(), backend: backend.name(), keygen_us, operations })
    });
    let timings = timings.collect::<Result<Vec<Timing>>>()?;
    if arguments.json {
        return print::json(&timings);
    }
    let any_kem = timings.iter().any(|timing| matches!(timing.operations, Operations::Kem { .. }));
    let [secret, public] = match any_kem {
        true => ["sign or decapsulate µs", "verify or encapsulate µs"],
        false => ["sign µs", "verify µs"],
    };
    print::table(
        ["name", "back end", "keygen µs", secret, public],
        2..5,
        timings.iter().map(|timing| {
            let (Operations::Signature { sign_us: secret, verify_us: public, .. }
            | Operations::Kem { decapsulate_us: secret, encapsulate_us: public }) =
                timing.operations;
            let [keygen, secret, public] =
                [timing.keygen_us, secret, public].map(|time| format!("{time:.1}"));
            [timing.name.clone(), timing.backend.into(), keygen, secret, public]
        }),
    )
}

fn time_signatures(set: &Set, backend: Backend) -> Result<(f64, Operations)> {
    let new_key = |index: usize| -> Result<AnySigningKey> {
        let key = AnySigningKey::from_bytes(set, &vec![index as u8; set.seed_len()])?;
        Ok(key.with_backend(backend))
    };
    let keygen_us = mean(TIME_PER_OPERATION, |index| {
        black_box(new_key(index)?.verifying_key());
        Ok(())
    })?;
    let key = new_key(0)?;
    // A verifier has a decoded key. A generated one may put off some work until its first use.
    let public = AnyVerifyingKey::from_bytes(set, &key.verifying_key().to_vec())?;
    let (public, mut signatures) = (public.with_backend(backend), Vec::new());
    let sign_us = mean(6 * TIME_PER_OPERATION, |index| {
        signatures.push(key.try_sign(&index.to_le_bytes())?);
        Ok(())
    })?;
    let verify_us = mean(TIME_PER_OPERATION, |index| {
        let index = index % signatures.len();
        Ok(public.verify(&index.to_le_bytes(), &signatures[index])?)
    })?;
    Ok((keygen_us, Operations::Signature { sign_us, verify_us, signatures: signatures.len() }))
}

fn time_encapsulation(set: &Set, backend: Backend) -> Result<(f64, Operations)> {
    let new_key = |index: usize| {
        DecapsulationKey::from_bytes(set, &vec![index as u8; set.seed_len()])
            .map(|key| key.with_backend(backend))
    };
    let keygen_us = mean(TIME_PER_OPERATION, |index| {
        black_box(new_key(index)?.encapsulation_key());
        Ok(())
    })?;
    let key = new_key(0)?;
    let (public, mut ciphertexts) = (key.encapsulation_key(), Vec::new());
    let encapsulate_us = mean(TIME_PER_OPERATION, |_| {
        ciphertexts.push(public.try_encapsulate_with_rng(&mut getrandom::SysRng)?.0);
        Ok(())
    })?;
    let decapsulate_us = mean(TIME_PER_OPERATION, |index| {
        black_box(key.try_decapsulate(&ciphertexts[index % ciphertexts.len()])?);
        Ok(())
    })?;
    Ok((keygen_us, Operations::Kem { decapsulate_us, encapsulate_us }))
}

/// The mean time of `operation` in microseconds, over as many calls as start within `budget`.
fn mean(budget: Duration, mut operation: impl FnMut(usize) -> Result<()>) -> Result<f64> {
    let (start, mut count) = (Instant::now(), 0);
    while count == 0 || start.elapsed() < budget {
        operation(count)?;
        count += 1;
    }
    Ok(start.elapsed().as_secs_f64() * 1e6 / count as f64)
}
