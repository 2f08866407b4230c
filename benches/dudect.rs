//! Welch's t-test of running times, with one fixed secret against random ones, on the CPU's fastest
//! back end. It covers the back ends that Valgrind cannot run. A |t| above 10 shows a leak.

use std::hint::black_box;

use dudect_bencher::{
    BenchRng, Class, CtRunner, ctbench_main,
    rand::{RngExt, seq::SliceRandom},
};
use gfq::{
    Engine, Field,
    extension::{Extension, SquareRoots},
};
use hfev::{Backend, ParameterSet, Parameters, SecretKey};
use mq::Bits;
use mqsig::{Set, gfq::Elements};
use scheme::{Absorber, Level, Random, SignError, randomness::Randomness};
use trapdoor::Trapdoor;

// The published sets draw random bytes to separate two roots, so `OneGuess` can tell those from one.
const RED_128: &Parameters = hfev::RedGemss128::PARAMETERS;
const BLUE_192: &Parameters = hfev::BlueGemss192::PARAMETERS;
const RED_256: &Parameters = hfev::RedGemss256::PARAMETERS;
const GEMSS_128: &Parameters = hfev::Gemss128::PARAMETERS;

/// Allows one guess and no draw to separate roots, so it succeeds only where there is one root.
struct OneGuess(usize);

impl Random for OneGuess {
    fn fill(&mut self, bytes: &mut [u8]) -> Result<(), SignError> {
        bytes.fill(0x5a);
        self.0 += 1;
        if self.0 <= 2 { Ok(()) } else { Err(SignError::Attempts(1)) }
    }
}

/// Times `work` on the first of `secrets` and on the others, each time from a fresh copy.
fn compare<T: Clone, U>(
    runner: &mut CtRunner,
    rng: &mut BenchRng,
    secrets: &[T],
    samples: usize,
    work: impl Fn(&T) -> U,
) {
    // The classes share one shuffled pool, so that their addresses cannot tell them apart.
    let mut cases = Vec::from_iter((0..secrets.len()).flat_map(|index| [(0, 0), (1, index)]));
    cases.shuffle(rng);
    let pool = Vec::from_iter(cases.iter().map(|&(class, index)| (class, secrets[index].clone())));
    for _ in 0..samples {
        let (class, secret) = pool[rng.random_range(0..pool.len())].clone();
        runner.run_one([Class::Left, Class::Right][class], || work(black_box(&secret)));
    }
}

/// The zero seed, and then random ones.
fn seeds(rng: &mut BenchRng, parameters: &Parameters) -> Vec<Vec<u8>> {
    let seed = |index: usize| {
        (0..parameters.level().seed_len())
            .map(|_| if index == 0 { 0 } else { rng.random() })
            .collect()
    };
    (0..64).map(seed).collect()
}

fn keygen(runner: &mut CtRunner, rng: &mut BenchRng) {
    let (backend, seeds) = (Backend::detect(), seeds(rng, RED_128));
    compare(runner, rng, &seeds, 20_000, |seed| {
        SecretKey::expand(RED_128, seed, backend).public_map(backend)
    });
}

/// The numbers of attempts and roots are public, so every case has one of each.
fn invert(
    runner: &mut CtRunner,
    rng: &mut BenchRng,
    parameters: &'static Parameters,
    samples: usize,
) {
    let backend = Backend::detect();
    let work = |(key, target): &(SecretKey, Bits)| {
        let mut inverter = key.inverter(backend);
        inverter.invert(target, &mut OneGuess(0)).map(|preimage| inverter.evaluate(&preimage))
    };
    let case = |seed: Vec<u8>| {
        let key = SecretKey::expand(parameters, &seed, backend);
        (0..)
            .map(|target| (key.clone(), Bits::from_words(&[target])))
            .find(|case| work(case).is_ok())
    };
    let cases: Vec<_> = seeds(rng, parameters).into_iter().filter_map(case).collect();
    compare(runner, rng, &cases, samples, work);
}

fn invert_red_128(runner: &mut CtRunner, rng: &mut BenchRng) {
    invert(runner, rng, RED_128, 200_000);
}

fn invert_red_256(runner: &mut CtRunner, rng: &mut BenchRng) {
    invert(runner, rng, RED_256, 50_000);
}

fn invert_blue_192(runner: &mut CtRunner, rng: &mut BenchRng) {
    invert(runner, rng, BLUE_192, 10_000);
}

fn invert_gemss_128(runner: &mut CtRunner, rng: &mut BenchRng) {
    invert(runner, rng, GEMSS_128, 5_000);
}

/// Hands out the bytes of one vinegar.
struct Vinegar<'a>(&'a [u8]);

impl Random for Vinegar<'_> {
    fn fill(&mut self, bytes: &mut [u8]) -> Result<(), SignError> {
        bytes.copy_from_slice(&self.0[..bytes.len()]);
        Ok(())
    }
}

/// One key, and secret vinegar that makes the first attempt succeed.
fn solve_layers(runner: &mut CtRunner, rng: &mut BenchRng, set: &Set) {
    let (backend, parameters) = (Backend::detect(), set.layered_parameters().unwrap());
    let key = parameters.read_key(&mut Level::L256.xof(&[]), backend);
    let (target, order) =
        (Elements::zero(parameters.shape().equations()), parameters.shape().field().order());
    let work = |vinegar: &Vec<u8>| {
        key.solver.attempt(backend, &key.disguise, &target, &mut Vinegar(vinegar)).unwrap()
    };
    let vinegar =
        |_| Vec::from_iter((0..parameters.vinegar()).map(|_| rng.random_range(0..order) as u8));
    let cases: Vec<_> = (0..64).map(vinegar).filter(|case| work(case).is_some()).collect();
    compare(runner, rng, &cases, 1_000_000, work);
}

fn solve_rainbow_q31(runner: &mut CtRunner, rng: &mut BenchRng) {
    solve_layers(runner, rng, Set::find("rainbowq31n64").unwrap());
}

fn solve_himq3(runner: &mut CtRunner, rng: &mut BenchRng) {
    solve_layers(runner, rng, Set::find("himq3").unwrap());
}

/// What HMFEv, 3IC-p and multivariate HFE solve with, on the element 1 and on random ones. Whether
/// an element has a square root is public, so every case has one.
fn extension_field(runner: &mut CtRunner, rng: &mut BenchRng, base: Field, degree: usize) {
    let field = Extension::new(Engine::new(base, Backend::detect()), degree).unwrap();
    let square_roots = (base == Field::Gf31).then(|| SquareRoots::new(&field));
    let square = |index: usize| {
        let root = field.row(&Vec::from_iter((0..degree).map(|power| match index {
            0 => u8::from(power == 0),
            _ => rng.random_range(0..base.order()) as u8,
        })));
        field.multiply(&root, &root).to_elements()
    };
    let cases: Vec<_> = (0..64).map(square).collect();
    compare(runner, rng, &cases, 500_000, |a| {
        let a = field.row(a);
        let quotient = field.multiply(&field.frobenius(&a, 1), &field.invert(&a));
        let root = match &square_roots {
            Some(roots) => field.multiply(&a, &roots.inverse(&field, &a)),
            None => field.frobenius(&field.power(&a, 128), degree - 1),
        };
        (quotient, root)
    });
}

fn extension_q31(runner: &mut CtRunner, rng: &mut BenchRng) {
    extension_field(runner, rng, Field::Gf31, 18);
}

fn extension_q256(runner: &mut CtRunner, rng: &mut BenchRng) {
    extension_field(runner, rng, Field::Gf256, 15);
}

/// From the seed to one signature, and to a second after the key has expanded. The number of attempts is public,
/// so every case has one.
fn sign_uov(runner: &mut CtRunner, rng: &mut BenchRng, order: usize) {
    let (backend, message) = (Backend::detect(), Absorber::shake256());
    let parameters = uov::Parameters::new(order, 72, 28).unwrap();
    let seed = |index: usize| std::array::from_fn(|_| if index == 0 { 0 } else { rng.random() });
    let sign = |seed: &[u8; 32]| {
        let (key, mut signature) = (uov::SecretKey::new(parameters, seed), [0; 88]);
        let signature = &mut signature[..parameters.signature_len()];
        key.sign(backend, &message, Randomness::Given(&[0; 16]), signature).unwrap();
        key.expand(backend);
        key.sign(backend, &message, Randomness::Given(&[0; 16]), signature).unwrap();
        signature.to_vec()
    };
    let textbook =
        mqsig_kat::uov::Parameters { field: mqsig_kat::small::Field(order), n: 72, m: 28 };
    let needs_no_retry =
        |seed: &[u8; 32]| mqsig_kat::uov::Key::new(textbook, seed).sign(b"", &[0; 16]).1 == 0;
    let seeds: Vec<_> = (0..64).map(seed).filter(needs_no_retry).collect();
    compare(runner, rng, &seeds, 100_000, sign);
}

fn sign_uov_q16(runner: &mut CtRunner, rng: &mut BenchRng) {
    sign_uov(runner, rng, 16);
}

fn sign_uov_q256(runner: &mut CtRunner, rng: &mut BenchRng) {
    sign_uov(runner, rng, 256);
}

/// The same for MAYO-2 of round 2 with the rules of round 3, which retries once in a million.
fn sign_mayo(runner: &mut CtRunner, rng: &mut BenchRng) {
    let (backend, parameters) =
        (Backend::detect(), mayo::Parameters::new(128, 81, 64, 17, 4).unwrap());
    let seed = |index: usize| std::array::from_fn(|_| if index == 0 { 0 } else { rng.random() });
    let seeds: Vec<[u8; 24]> = (0..64).map(seed).collect();
    compare(runner, rng, &seeds, 50_000, |seed| {
        let (key, mut signature) = (mayo::SecretKey::new(parameters, seed), [0; 186]);
        key.sign(backend, &[0; 32], Randomness::Deterministic, &mut signature).unwrap();
        key.expand(backend);
        key.sign(backend, &[0; 32], Randomness::Deterministic, &mut signature).map(|()| signature)
    });
}

/// The same for a SNOVA set that is small enough for the textbook to find seeds without a retry.
fn sign_snova(runner: &mut CtRunner, rng: &mut BenchRng) {
    let (backend, parameters) =
        (Backend::detect(), snova::Parameters::new(12, 5, 3, 4, 6).unwrap());
    let (textbook, mut digest) =
        (mqsig_kat::snova::Parameters { n: 12, m: 5, o: 3, l: 4, r: 6 }, [0; 64]);
    scheme::shake256(&[], &mut digest);
    let seed = |index: usize| std::array::from_fn(|_| if index == 0 { 0 } else { rng.random() });
    let needs_no_retry =
        |seed: &[u8; 48]| mqsig_kat::snova::Key::new(textbook, seed).sign(b"", &[0; 16]).1 == 1;
    let seeds: Vec<_> = (0..64).map(seed).filter(needs_no_retry).collect();
    compare(runner, rng, &seeds, 50_000, |seed| {
        let (key, mut signature) = (snova::SecretKey::new(parameters, seed), [0; 160]);
        key.sign(backend, &digest, Randomness::Given(&[0; 16]), &mut signature).map(|()| signature)
    });
}

/// Must show a leak: a short delay for each set bit of the seed, beside a key expansion.
fn leaky_control(runner: &mut CtRunner, rng: &mut BenchRng) {
    let (backend, seeds) = (Backend::detect(), seeds(rng, RED_128));
    compare(runner, rng, &seeds, 20_000, |seed| {
        (0..64 * seed.iter().map(|byte| byte.count_ones()).sum::<u32>())
            .for_each(|i| _ = black_box(i));
        SecretKey::expand(RED_128, seed, backend)
    });
}

ctbench_main!(
    keygen,
    invert_red_128,
    invert_red_256,
    invert_blue_192,
    invert_gemss_128,
    solve_rainbow_q31,
    solve_himq3,
    extension_q31,
    extension_q256,
    sign_mayo,
    sign_snova,
    sign_uov_q16,
    sign_uov_q256,
    leaky_control
);
