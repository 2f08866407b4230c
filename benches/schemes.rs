//! Every set's key generation, signing and verification, and a few operations that only some have.

mod operations;

use std::hint::black_box;

use criterion::{BatchSize, Criterion, SamplingMode, Throughput};
use mqsig::{Set, kem::DecapsulationKey, signature::Signer};
use operations::key;

/// The same messages in a batch and one by one, for the sets that gain from a batch.
fn signing_batches(criterion: &mut Criterion) {
    let messages = Vec::from_iter((0..128usize).map(usize::to_le_bytes));
    let mut group = criterion.benchmark_group("sign_batch");
    group.sampling_mode(SamplingMode::Flat).throughput(Throughput::Elements(messages.len() as u64));
    let gains = |set: &&&Set| set.hfev_parameters().is_some_and(|numbers| numbers.degree() == 17);
    for &set in Set::all().iter().filter(gains) {
        let key = key(set, 0);
        group.bench_function(set.name(), |bencher| {
            bencher.iter(|| key.sign_batch(&messages).unwrap())
        });
        group.bench_function(format!("{set} one by one"), |bencher| {
            bencher.iter(|| Vec::from_iter(messages.iter().map(|message| key.sign(message))));
        });
    }
}

fn main() {
    let mut criterion = operations::criterion();
    operations::compare(&mut criterion, Set::all());
    signing_batches(&mut criterion);
    for &set in mqsig::kem::SETS {
        let key = DecapsulationKey::from_bytes(set, &[0; 32]).unwrap();
        let (public, mut group) = (key.encapsulation_key(), criterion.benchmark_group(set.name()));
        group.bench_function("encapsulate", |bencher| bencher.iter(|| public.encapsulate()));
        group.bench_function("decapsulate", |bencher| {
            let open = |(ciphertext, sent)| assert_eq!(key.decapsulate(&ciphertext), sent);
            bencher.iter_batched(|| public.encapsulate(), open, BatchSize::SmallInput);
        });
    }
    // What the dual mode's key generation is measured against.
    let (set, leaf) = (Set::find("dualmodefgemss128").unwrap(), [7; 672]);
    criterion.benchmark_group("keygen/128").sampling_mode(SamplingMode::Flat).bench_function(
        "SHA3-256 of dualmodefgemss128's leaves",
        |bencher| {
            bencher.iter(|| {
                let mut hasher = set.hasher();
                (0..1 << 18).for_each(|_| hasher.update(black_box(&leaf)));
                hasher.finalize()
            })
        },
    );
    criterion.final_summary();
}
