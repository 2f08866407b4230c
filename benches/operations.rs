//! Key generation, signing and verification as Criterion benchmarks, with the sets of one level side by
//! side.
//!
//! Inputs rotate, and every result is checked after its clock has stopped.

use std::time::{Duration, Instant};

use criterion::{Criterion, SamplingMode};
use mqsig::{
    AnySigningKey, AnyVerifyingKeyRef, Set,
    signature::{Keypair, Signer, Verifier},
};

/// Does an operation on the input with this number, and returns how long that took.
type Routine = Box<dyn Fn(usize) -> Duration>;

pub fn key(set: &'static Set, index: usize) -> AnySigningKey {
    AnySigningKey::from_bytes(set, &vec![index as u8; set.seed_len()]).unwrap()
}

fn timed<T>(work: impl FnOnce() -> T) -> (T, Duration) {
    let start = Instant::now();
    (work(), start.elapsed())
}

/// From the seed to the encoded public key.
fn keygen(set: &'static Set) -> Routine {
    let signatures = Vec::from_iter((0..4).map(|index| key(set, index).sign(b"")));
    Box::new(move |index| {
        let index = index % signatures.len();
        let (bytes, time) = timed(|| key(set, index).verifying_key().to_vec());
        let public = AnyVerifyingKeyRef::from_bytes(set, &bytes).unwrap();
        public.verify(b"", &signatures[index]).unwrap();
        time
    })
}

/// No message repeats, because the number of attempts depends on it.
fn sign(set: &'static Set) -> Routine {
    let key = key(set, 0);
    let public = key.verifying_key();
    key.expand(|_, _| {});
    Box::new(move |index| {
        let (signature, time) = timed(|| key.sign(&index.to_le_bytes()));
        public.verify(&index.to_le_bytes(), &signature).unwrap();
        time
    })
}

fn verify(set: &'static Set) -> Routine {
    let key = key(set, 0);
    let signatures = Vec::from_iter((0..64usize).map(|index| key.sign(&index.to_le_bytes())));
    let public = key.verifying_key();
    Box::new(move |index| {
        let index = index % signatures.len();
        let (outcome, time) = timed(|| public.verify(&index.to_le_bytes(), &signatures[index]));
        outcome.unwrap();
        time
    })
}

/// Times the three operations of `sets`, in groups with names such as `sign/128`.
pub fn compare(criterion: &mut Criterion, sets: &[&'static Set]) {
    // Signing gets the most seconds, because its number of attempts is random.
    let operations: [(_, fn(_) -> _, _); 3] =
        [("keygen", keygen, 2), ("sign", sign, 6), ("verify", verify, 2)];
    for (operation, prepare, seconds) in operations {
        for level in [80, 128, 192, 256] {
            let mut group = criterion.benchmark_group(format!("{operation}/{level}"));
            // With flat sampling, Criterion reports the mean.
            group.sampling_mode(SamplingMode::Flat).measurement_time(Duration::from_secs(seconds));
            for &set in sets.iter().filter(|set| set.claimed_level() == level) {
                // A set that the filter leaves out is never prepared.
                let (mut routine, mut inputs) = (None, 0..);
                group.bench_function(set.name(), |bencher| {
                    let routine = &*routine.get_or_insert_with(|| prepare(set));
                    bencher.iter_custom(|count| {
                        inputs.by_ref().take(count as usize).map(routine).sum()
                    });
                });
            }
        }
    }
}

/// Criterion with our defaults, and then the options of the command line.
pub fn criterion() -> Criterion {
    Criterion::default()
        .warm_up_time(Duration::from_millis(500))
        .sample_size(20)
        .nresamples(10_000)
        .configure_from_args()
}
