//! Key generation, signing and verification, with the sets of one level side by side.

use std::{hint::black_box, time::Duration};

use criterion::{BatchSize, Criterion, SamplingMode, Throughput};
use mqsig::{
    AnySigningKey, Set,
    kem::DecapsulationKey,
    signature::{Keypair, Signer, Verifier},
};

fn key(set: &'static Set, index: usize) -> AnySigningKey {
    AnySigningKey::from_bytes(set, &vec![index as u8; set.seed_len()]).unwrap()
}

/// Makes a set's routine, whose argument counts its calls so that it can rotate inputs.
type Prepare = fn(&'static Set) -> Box<dyn FnMut(usize)>;

const OPERATIONS: [(&str, Prepare); 3] = [
    ("keygen", |set| Box::new(move |index| drop(black_box(key(set, index).verifying_key())))),
    ("sign", |set| {
        let key = key(set, 0);
        Box::new(move |index| drop(black_box(key.sign(&index.to_le_bytes()))))
    }),
    ("verify", |set| {
        let key = key(set, 0);
        let signatures: Vec<_> = (0..64usize).map(|index| key.sign(&index.to_le_bytes())).collect();
        let public = key.verifying_key();
        Box::new(move |index| {
            public.verify(&(index % 64).to_le_bytes(), &signatures[index % 64]).unwrap()
        })
    }),
];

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
    let mut criterion = Criterion::default()
        .warm_up_time(Duration::from_secs(1))
        .sample_size(20)
        .configure_from_args();
    for (operation, prepare) in OPERATIONS {
        for level in [80, 128, 192, 256] {
            let mut group = criterion.benchmark_group(format!("{operation}/{level}"));
            group.sampling_mode(SamplingMode::Flat);
            for &set in Set::all().iter().filter(|set| set.claimed_level() == level) {
                let (mut routine, mut calls) = (None, 0);
                group.bench_function(set.name(), |bencher| {
                    let routine = routine.get_or_insert_with(|| prepare(set));
                    bencher.iter(|| {
                        calls += 1;
                        routine(calls);
                    });
                });
            }
        }
    }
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
