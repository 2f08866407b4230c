//! The kernels on each back end, and the hardware rates that bound them.

use std::{hint::black_box, time::Duration};

use criterion::{BenchmarkId, Criterion, Throughput};
use gf2n::{
    Field,
    batch::{Term, Workspace},
};
use mq::{Bits, QuadraticMap, Shape};
use rand::{Rng, RngExt, SeedableRng, rngs::StdRng};
use simd::{Backend, Buffer, Kernel, Simd, Vector};

fn field_kernels(criterion: &mut Criterion, rng: &mut StdRng) {
    const LEN: usize = 256;
    const TERMS: usize = 32;
    for degree in [174, 265, 354] {
        let field = Field::standard(degree).unwrap();
        let mut words: Vec<u64> = (0..LEN * field.words()).map(|_| rng.random()).collect();
        words[LEN * (field.words() - 1)..].iter_mut().for_each(|word| *word >>= 64 - degree % 64);
        let mut group = criterion.benchmark_group(format!("field/{degree}"));
        for backend in Backend::available() {
            let mut space = Workspace::new(&field, backend);
            let (source, out) = (space.allocate(LEN), space.allocate(LEN));
            space.import(source, &words, LEN);
            let terms: Vec<Term> = (0..TERMS).map(|i| Term::new(source.at(i), source, 0)).collect();
            group.throughput(Throughput::Elements((LEN * TERMS) as u64));
            group.bench_function(BenchmarkId::new("sum_products", backend), |bencher| {
                bencher.iter(|| space.sum_products(out, &terms));
            });
            group.throughput(Throughput::Elements(LEN as u64));
            group.bench_function(BenchmarkId::new("multiply", backend), |bencher| {
                bencher.iter(|| space.multiply(out, out, source));
            });
            group.throughput(Throughput::Elements(1));
            group.bench_function(BenchmarkId::new("invert", backend), |bencher| {
                bencher.iter(|| space.invert(out.at(0), source.at(0)));
            });
        }
    }
}

fn evaluation(criterion: &mut Criterion, rng: &mut StdRng) {
    for (variables, equations) in [(186, 162), (285, 243), (387, 324)] {
        let shape = Shape::new(variables, equations).unwrap();
        let mut bytes = vec![0; shape.encoded_len()];
        rng.fill_bytes(&mut bytes[..shape.encoded_len() - 1]);
        let map = QuadraticMap::decode(shape, &bytes).unwrap();
        let inputs: Vec<Bits> = (0..256).map(|_| Bits(rng.random()).slice(0, variables)).collect();
        let expected: Vec<Bits> =
            inputs.iter().map(|x| map.evaluate(Backend::PORTABLE, x)).collect();
        let mut cases = inputs.iter().zip(&expected).cycle();
        let mut group = criterion.benchmark_group(format!("evaluate/{variables}x{equations}"));
        for backend in Backend::available() {
            group.bench_function(backend.name(), |bencher| {
                bencher.iter(|| {
                    cases.next().map(|(x, value)| assert_eq!(map.evaluate(backend, x), *value))
                });
            });
        }
    }
}

/// Accumulates one word product per word, with nothing else to do.
struct Products<'a>(&'a [u64], &'a mut [u64]);

impl Kernel for Products<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        let mut sums = [simd.no_products(); 2];
        for words in self.0.chunks_exact(2 * S::LANES) {
            sums[0] = simd.add_products(sums[0], words, words[1]);
            sums[1] = simd.add_products(sums[1], &words[S::LANES..], words[0]);
        }
        let ([a, b], [c, d]) = (simd.split_products(sums[0]), simd.split_products(sums[1]));
        (a ^ b ^ c ^ d).store(self.1);
    }
}

/// Applies each table to one vector of bytes, with nothing else to do.
struct ByteMaps<'a>(&'a [u64], &'a mut [u64]);

impl ByteMaps<'_> {
    const TABLES: usize = 512;
}

impl Kernel for ByteMaps<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        let (bytes, mut sums) = (simd.prepare_bytes(simd.load(self.1)), [simd.splat(0); 4]);
        for tables in self.0[..Self::TABLES * S::BYTE_MAP_WORDS].chunks_exact(4 * S::BYTE_MAP_WORDS)
        {
            for (i, sum) in sums.iter_mut().enumerate() {
                *sum ^= simd.map_bytes(&tables[i * S::BYTE_MAP_WORDS..], &bytes);
            }
        }
        (sums[0] ^ sums[1] ^ sums[2] ^ sums[3]).store(self.1);
    }
}

/// Reads memory in order, with nothing else to do.
struct Read<'a>(&'a [u64], &'a mut [u64]);

impl Kernel for Read<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        let mut sums = [simd.splat(0); 4];
        for words in self.0.chunks_exact(4 * S::LANES) {
            for (i, sum) in sums.iter_mut().enumerate() {
                *sum ^= simd.load(&words[i * S::LANES..]);
            }
        }
        (sums[0] ^ sums[1] ^ sums[2] ^ sums[3]).store(self.1);
    }
}

fn floors(criterion: &mut Criterion, rng: &mut StdRng) {
    let mut words = Buffer::zeroed(3_040_000 / 8);
    words.fill_with(|| rng.random());
    let out = &mut [0; simd::MAX_LANES];
    let mut group = criterion.benchmark_group("floor");
    for backend in Backend::available() {
        group.throughput(Throughput::Elements(2048));
        group.bench_function(BenchmarkId::new("word_products", backend), |bencher| {
            bencher.iter(|| backend.run(Products(black_box(&words[..2048]), black_box(out))));
        });
        group.throughput(Throughput::Elements((ByteMaps::TABLES * 8 * backend.lanes()) as u64));
        group.bench_function(BenchmarkId::new("byte_maps", backend), |bencher| {
            bencher.iter(|| backend.run(ByteMaps(black_box(&words), black_box(out))));
        });
        for kilobytes in [24, 352, 1240, 3040] {
            group.throughput(Throughput::BytesDecimal(1000 * kilobytes as u64));
            group.bench_function(
                BenchmarkId::new(format!("read_{kilobytes}kB"), backend),
                |bencher| {
                    bencher.iter(|| {
                        backend.run(Read(black_box(&words[..125 * kilobytes]), black_box(out)))
                    });
                },
            );
        }
    }
}

fn main() {
    let mut criterion = Criterion::default()
        .warm_up_time(Duration::from_millis(200))
        .measurement_time(Duration::from_millis(600))
        .nresamples(10_000)
        .configure_from_args();
    let rng = &mut StdRng::seed_from_u64(1);
    field_kernels(&mut criterion, rng);
    evaluation(&mut criterion, rng);
    floors(&mut criterion, rng);
    criterion.final_summary();
}
