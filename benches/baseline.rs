//! Times this checkout in turns with an earlier one, on the same inputs, and checks that both give
//! the same bytes.
//!
//! The file uses only the released API, so an earlier checkout can build it too. Each side then runs
//! as a worker process of its own, with its own allocator. The script `in-node` runs both as WebAssembly.

use std::{
    env,
    hash::{DefaultHasher, Hash, Hasher},
    hint::black_box,
    io::{self, BufRead, BufReader, Write},
    path::{Path, PathBuf},
    process::{Child, ChildStdout, Command, Stdio},
    time::{Duration, Instant},
};

use anyhow::{Context, Result, ensure};
use clap::{Parser, ValueEnum};
use mqsig::{
    AnySigningKey, AnyVerifyingKey, AnyVerifyingKeyRef, Backend, Set,
    kem::{DecapsulationKey, Kem, MultiHfe3, MultiHfe4},
    signature::{Keypair, Signer, Verifier},
};
use rand::{SeedableRng, rngs::StdRng};

#[derive(Parser)]
struct Arguments {
    /// This benchmark, built in the earlier checkout
    #[arg(long, value_name = "PATH", required_unless_present = "worker")]
    earlier: Option<PathBuf>,

    /// This benchmark, built in this checkout for another target [default: this program]
    #[arg(long, value_name = "PATH")]
    now: Option<PathBuf>,

    /// A program that runs both sides, if they are built for another target
    #[arg(long, value_name = "PATH", requires = "now")]
    runner: Option<PathBuf>,

    /// The sets to time
    #[arg(required = true)]
    sets: Vec<String>,

    /// The operations to time
    #[arg(long, value_delimiter = ',', default_value = "keygen,sign,verify")]
    only: Vec<Operation>,

    /// Back ends, each as NAME, or as NAME=EARLIER to compare with another [default: the fastest of each side]
    #[arg(long, value_delimiter = ',')]
    backend: Vec<String>,

    /// How long each comparison takes
    #[arg(long, default_value_t = 1.0)]
    seconds: f64,

    #[arg(long, hide = true)]
    worker: bool,

    /// Passed by Cargo
    #[arg(long, hide = true)]
    bench: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum Operation {
    /// From the seed to the encoded public key
    Keygen,
    /// Signing, or decapsulation, with an expanded key
    Sign,
    /// `from_bytes` and one signature
    SignOnce,
    Verify,
    Prepared,
    Batch,
    /// `from_bytes` and one verification
    Decode,
    /// `from_pem` and one verification
    Pem,
    /// A borrowed key and one verification
    Borrowed,
}

impl Operation {
    fn name(self) -> String {
        self.to_possible_value().expect("none is skipped").get_name().into()
    }
}

/// Does the operation on the input with this number, and returns bytes of its result.
type Work = Box<dyn Fn(usize) -> Result<Vec<u8>>>;

const ROTATION: usize = 16;

fn seed(index: usize, len: usize) -> Vec<u8> {
    index.to_le_bytes().into_iter().cycle().take(len).collect()
}

/// A sample from all over a key, which is cheap to take.
fn sample(encoding: &[u8]) -> Vec<u8> {
    black_box(encoding).iter().step_by(encoding.len() / 64).copied().collect()
}

fn signature_work(set: &'static Set, operation: Operation, backend: Backend) -> Result<Work> {
    let new_key = move |index| -> Result<AnySigningKey> {
        Ok(AnySigningKey::from_bytes(set, &seed(index, set.seed_len()))?.with_backend(backend))
    };
    let key = new_key(0)?;
    // These families' default signatures are different each time.
    let is_hedged =
        ["mayo", "snova", "uov"].iter().any(|family| set.definition().starts_with(family));
    let sign = move |key: &AnySigningKey, index| -> Result<Vec<u8>> {
        let signature = black_box(key.try_sign(&seed(index, 32))?);
        Ok(if is_hedged { Vec::new() } else { signature.as_ref().into() })
    };
    match operation {
        Operation::Keygen => {
            return Ok(Box::new(move |i| Ok(sample(&new_key(i)?.verifying_key().to_vec()))));
        }
        Operation::Sign => {
            key.expand(|_, _| {});
            return Ok(Box::new(move |i| sign(&key, i)));
        }
        Operation::SignOnce => return Ok(Box::new(move |i| sign(&new_key(i)?, i))),
        _ => {}
    }
    let key = key.with_backend(Backend::detect());
    let items = Vec::from_iter((0..ROTATION).map(|i| (seed(i, 32), key.sign(&seed(i, 32)))));
    let batch = Vec::from_iter(items.iter().cycle().take(1024).cloned());
    let bytes = key.verifying_key().to_vec();
    let public = AnyVerifyingKey::from_bytes(set, &bytes)?.with_backend(backend);
    let (prepared, text) = (public.prepare(), public.to_pem());
    Ok(Box::new(move |index| {
        let (message, signature) = &items[index % ROTATION];
        let once = |key: AnyVerifyingKey| key.with_backend(backend).verify(message, signature);
        match operation {
            Operation::Prepared => prepared.verify(message, signature)?,
            Operation::Batch => ensure!(public.verify_batch(&batch) == [true; 1024], "refused"),
            Operation::Decode => once(AnyVerifyingKey::from_bytes(set, &bytes)?)?,
            Operation::Pem => once(AnyVerifyingKey::from_pem(&text)?)?,
            Operation::Borrowed => {
                let key = AnyVerifyingKeyRef::from_bytes(set, &bytes)?;
                key.with_backend(backend).verify(message, signature)?;
            }
            _ => public.verify(message, signature)?,
        }
        Ok(Vec::new())
    }))
}

fn kem_work<K: Kem>(operation: Operation, backend: Backend) -> Result<Work> {
    let new_key = move |index| -> Result<DecapsulationKey<K>> {
        Ok(DecapsulationKey::<K>::from_seed(&seed(index, K::SET.seed_len()))?.with_backend(backend))
    };
    let key = new_key(0)?;
    let public = key.encapsulation_key();
    let encapsulate = move |i| public.encapsulate_with_rng(&mut StdRng::seed_from_u64(i as u64));
    let sent = Vec::from_iter((0..256).map(|i| encapsulate(i).0));
    Ok(Box::new(move |i| match operation {
        Operation::Keygen => Ok(sample(&new_key(i)?.encapsulation_key().to_vec())),
        Operation::Sign => Ok(key.decapsulate(&sent[i % sent.len()]).to_vec()),
        _ => Ok(encapsulate(i).1.to_vec()),
    }))
}

/// Answers each line "FIRST COUNT" with the seconds that those inputs took, and a hash of their results.
fn serve(Arguments { sets, only, backend, .. }: &Arguments) -> Result<()> {
    let backend = backend.first().map(|name| name.parse()).transpose()?.unwrap_or_default();
    let work = match sets[0].as_str() {
        "multihfe3" => kem_work::<MultiHfe3>(only[0], backend)?,
        "multihfe4" => kem_work::<MultiHfe4>(only[0], backend)?,
        name => signature_work(Set::find(name)?, only[0], backend)?,
    };
    for line in io::stdin().lines() {
        let line = line?;
        let (first, count) = line.split_once(' ').context("expected two numbers")?;
        let (first, count): (usize, usize) = (first.parse()?, count.parse()?);
        let (mut results, start) = (DefaultHasher::new(), Instant::now());
        for index in first..first + count {
            work(index)?.hash(&mut results);
        }
        println!("{} {}", start.elapsed().as_secs_f64(), results.finish());
    }
    Ok(())
}

struct Worker(Child, BufReader<ChildStdout>);

impl Worker {
    fn start(mut command: Command, set: &str, operation: Operation, backend: &str) -> Result<Self> {
        command.args(["--worker", set, "--only", &operation.name()]);
        command.args((!backend.is_empty()).then(|| format!("--backend={backend}")));
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let answers = BufReader::new(child.stdout.take().expect("it is piped"));
        Ok(Self(child, answers))
    }

    fn time(&mut self, first: usize, count: usize) -> Result<(f64, String)> {
        writeln!(self.0.stdin.as_mut().expect("it is piped"), "{first} {count}")?;
        let mut line = String::new();
        self.1.read_line(&mut line)?;
        let (seconds, results) = line.split_once(' ').context("a worker failed")?;
        Ok((seconds.parse()?, results.into()))
    }
}

/// The mean microseconds of each side, and the median of the ratios of their turns. Equal inputs
/// take equally many attempts to sign, so a ratio is free of that noise.
fn race(mut sides: [Worker; 2], limit: Duration) -> Result<([f64; 2], f64)> {
    const TURN: f64 = 0.01;
    let mut slowest = 0f64;
    for side in &mut sides {
        side.time(0, 1)?;
        slowest = slowest.max(side.time(1, 1)?.0);
    }
    let (count, start) = ((TURN / slowest).ceil() as usize, Instant::now());
    let (mut totals, mut ratios) = ([0.0; 2], Vec::new());
    while ratios.len() < 5 || start.elapsed() < limit {
        let first = 2 + ratios.len() * count;
        let (earlier, now) = (sides[0].time(first, count)?, sides[1].time(first, count)?);
        ensure!(earlier.1 == now.1, "the two sides gave different bytes");
        totals = [totals[0] + earlier.0, totals[1] + now.0];
        ratios.push(earlier.0 / now.0);
    }
    for Worker(mut child, _) in sides {
        child.wait()?;
    }
    ratios.sort_by(f64::total_cmp);
    Ok((totals.map(|total| 1e6 * total / (count * ratios.len()) as f64), ratios[ratios.len() / 2]))
}

fn main() -> Result<()> {
    let mut arguments = Arguments::parse();
    let Some(earlier) = &arguments.earlier else { return serve(&arguments) };
    let now = arguments.now.clone().map_or_else(env::current_exe, Ok)?;
    let command = |program: &Path| {
        let mut command = Command::new(arguments.runner.as_deref().unwrap_or(program));
        command.args(arguments.runner.is_some().then_some(program));
        command
    };
    if arguments.backend.is_empty() {
        arguments.backend.push(String::new());
    }
    let mut table = comfy_table::Table::new();
    table.load_style(comfy_table::presets::ASCII_MARKDOWN);
    table.set_header(["operation", "back end", "set", "earlier µs", "now µs", "ratio"]);
    for &operation in &arguments.only {
        for backend in &arguments.backend {
            let (ours, theirs) = backend.split_once('=').unwrap_or((backend, backend));
            for set in &arguments.sets {
                let sides = [
                    Worker::start(command(earlier), set, operation, theirs)?,
                    Worker::start(command(&now), set, operation, ours)?,
                ];
                let ([then, now], ratio) = race(sides, Duration::from_secs_f64(arguments.seconds))?;
                let figures = [then, now, ratio].map(|figure| format!("{figure:.2}"));
                table.add_row(
                    [operation.name(), backend.clone(), set.clone()].into_iter().chain(figures),
                );
            }
        }
    }
    println!("{table}");
    Ok(())
}
