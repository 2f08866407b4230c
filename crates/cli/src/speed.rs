//! `speed`.

use std::{
    hint::black_box,
    time::{Duration, Instant},
};

use anyhow::Result;
use indicatif::{ProgressBar, ProgressFinish, ProgressIterator};
use mqsig::{
    AnySigningKey, Backend, Set,
    signature::{Keypair, Signer, Verifier},
};
use serde::Serialize;

use crate::{arguments::Speed, output};

/// Mean times, in microseconds.
#[derive(Serialize)]
struct Timing {
    name: &'static str,
    backend: &'static str,
    keygen_us: f64,
    sign_us: f64,
    verify_us: f64,
    /// How many signatures `sign_us` is the mean of. One varies by about 30%.
    signatures: usize,
}

pub fn speed(arguments: &Speed, backend: Backend) -> Result<()> {
    let sets = if arguments.scheme.is_empty() { Set::all() } else { &arguments.scheme };
    let bar = ProgressBar::new(sets.len() as u64).with_finish(ProgressFinish::AndClear);
    let timings = sets.iter().progress_with(bar).map(|set| measure(set, backend));
    let timings = timings.collect::<Result<Vec<Timing>>>()?;
    if arguments.json {
        return output::print_json(&timings);
    }
    output::print_table(
        ["name", "back end", "keygen µs", "sign µs", "verify µs"],
        2..5,
        timings.iter().map(|timing| {
            let times = [timing.keygen_us, timing.sign_us, timing.verify_us];
            let [keygen, sign, verify] = times.map(|time| format!("{time:.1}"));
            [timing.name.into(), timing.backend.into(), keygen, sign, verify]
        }),
    )
}

fn measure(set: &'static Set, backend: Backend) -> Result<Timing> {
    let new_key = |index: usize| -> Result<AnySigningKey> {
        let key = AnySigningKey::from_bytes(set, &vec![index as u8; set.seed_len()])?;
        Ok(key.with_backend(backend))
    };
    let keygen_us = mean(Duration::from_millis(100), |index| {
        black_box(new_key(index)?.verifying_key());
        Ok(())
    })?;
    let key = new_key(0)?;
    let (public, mut signatures) = (key.verifying_key(), Vec::new());
    let sign_us = mean(Duration::from_millis(600), |index| {
        signatures.push(key.try_sign(&index.to_le_bytes())?);
        Ok(())
    })?;
    let verify_us = mean(Duration::from_millis(100), |index| {
        let index = index % signatures.len();
        Ok(public.verify(&index.to_le_bytes(), &signatures[index])?)
    })?;
    let (name, backend, signatures) = (set.name(), backend.name(), signatures.len());
    Ok(Timing { name, backend, keygen_us, sign_us, verify_us, signatures })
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
