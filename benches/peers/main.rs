//! Times another implementation in turns with ours, and prints its time over ours.

mod comparison;
mod encapsulation;
mod library;
mod paper;
mod race;
mod rings;
mod signatures;

use std::{fs, path::Path, path::PathBuf, thread, time::Duration};

use anyhow::{Context, Result, ensure};
use clap::{Parser, ValueEnum};
use comparison::{Comparison, Row};
use library::Peer;
use mqsig::{Backend, Set, ring::Construction};
use signatures::Signatures;

/// Compare with shared libraries that export crypto_sign_keypair, crypto_sign and crypto_sign_open,
/// or the same three of crypto_encrypt.
#[derive(Parser)]
struct Arguments {
    /// A parameter set and its library, or "paper" for its authors' published cycles (second-hand for MAYO and SNOVA)
    #[arg(value_name = "SET=PATH", required = true)]
    peers: Vec<String>,

    /// A back end to time; may be repeated [default: all of this CPU]
    #[arg(long)]
    backend: Vec<Backend>,

    /// The operations to time
    #[arg(long, value_delimiter = ',', default_value = "keygen,sign,verify")]
    only: Vec<Operation>,

    /// Stop a comparison after this long, even if its error is still above 5%
    #[arg(long, default_value_t = 120)]
    seconds: u64,

    /// The libraries have other numbers or encodings than the sets, so exchange nothing with them
    #[arg(long)]
    other_formats: bool,

    /// Write the results here. A relative path starts in benches/
    #[arg(long, value_name = "FILE")]
    json: Option<PathBuf>,

    /// Passed by Cargo
    #[arg(long, hide = true)]
    bench: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum Operation {
    Keygen,
    Sign,
    Verify,
    /// Signing and verifying in a ring, as a sum
    Sum,
    /// The same as a chain
    Chain,
}

fn main() -> Result<()> {
    // Some peers keep 18 MB on the stack.
    let worker = thread::Builder::new().stack_size(256 << 20).spawn(|| run(Arguments::parse()))?;
    worker.join().expect("the benchmark does not panic")
}

fn run(mut arguments: Arguments) -> Result<()> {
    if arguments.backend.is_empty() {
        arguments.backend.extend(Backend::available());
    }
    let mut rows = Vec::new();
    for peer in &arguments.peers {
        eprintln!("{peer}");
        rows.extend(compare(peer, &arguments).with_context(|| peer.clone())?);
    }

    let mut table = comfy_table::Table::new();
    table.load_style(comfy_table::presets::ASCII_MARKDOWN);
    table.set_header(["set", "operation", "back end", "peer µs", "ours µs", "ratio", "error"]);
    table.add_rows(rows.iter().map(|row| {
        let [peer, ours, ratio] =
            [row.peer.microseconds, row.ours.microseconds, row.ratio].map(|x| format!("{x:.2}"));
        let error = format!("{:.0}%", 100.0 * row.peer.error.hypot(row.ours.error));
        [row.set.into(), row.operation.into(), row.backend.into(), peer, ours, ratio, error]
    }));
    println!("{table}");
    if let Some(path) = &arguments.json {
        fs::write(path, serde_json::to_string(&rows)?)
            .with_context(|| path.display().to_string())?;
    }
    Ok(())
}

fn compare(peer: &str, arguments: &Arguments) -> Result<Vec<Row>> {
    let (name, path) = peer.split_once('=').context("expected SET=PATH")?;
    let against = |name: &'static str, prefix: &str| -> Result<Comparison<'_>> {
        let library = (path != "paper").then(|| Peer::load(Path::new(path), prefix)).transpose()?;
        let (backends, limit) = (&arguments.backend, Duration::from_secs(arguments.seconds));
        Ok(Comparison { name, library: library.map(Into::into), backends, limit })
    };
    if let Some(set) = mqsig::kem::SETS.iter().find(|set| set.name() == name) {
        return encapsulation::compare(set, &against(set.name(), "crypto_encrypt")?);
    }
    let set = Set::find(name)?;
    let comparison = Signatures {
        set,
        against: &against(set.name(), "crypto_sign")?,
        other_formats: arguments.other_formats,
    };
    let mut rows = Vec::new();
    for operation in &arguments.only {
        rows.extend(match operation {
            Operation::Keygen => comparison.keygen()?,
            Operation::Sign => comparison.sign()?,
            Operation::Verify => comparison.verify()?,
            Operation::Sum => rings::compare(set, Construction::Sum, comparison.against)?,
            Operation::Chain => rings::compare(set, Construction::Chain, comparison.against)?,
        });
    }
    ensure!(!rows.is_empty(), "no paper times this");
    Ok(rows)
}
