//! The command line.

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand};
use mqsig::{Backend, Set};

/// Multivariate signatures. Every scheme here is broken: use it for research and existing keys.
#[derive(Parser)]
#[command(name = "mqsig", version)]
#[command(
    after_help = "Exit status: 0 done or valid, 1 the signature is not valid, 2 any other error."
)]
pub struct Arguments {
    /// Force a back end instead of the CPU's fastest: portable, avx2, avx512 or neon
    #[arg(long, global = true, value_name = "NAME")]
    pub backend: Option<Backend>,

    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// List the parameter sets, with their sizes and security status
    List(List),
    /// Generate a secret key and its public key
    Keygen(Keygen),
    /// Rebuild the public key of a secret key
    Pubkey(Pubkey),
    /// Sign files of any size
    Sign(Sign),
    /// Check a file's signature
    Verify(Verify),
    /// Say what a key or signature file is
    Inspect(Inspect),
    /// Time key generation, signing and verification on this machine
    Speed(Speed),
}

/// How keys and signatures are stored.
#[derive(Args)]
pub struct Format {
    /// Use the bare encodings of other implementations instead of PEM
    #[arg(long, requires = "scheme")]
    pub raw: bool,

    /// The parameter set: needed with --raw, and otherwise checked against the files
    #[arg(long, value_name = "SET", value_parser = parse_set)]
    pub scheme: Option<&'static Set>,
}

#[derive(Args)]
pub struct List {
    /// Print JSON
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub struct Keygen {
    /// The parameter set, from `mqsig list`
    #[arg(long, value_name = "SET", value_parser = parse_set)]
    pub scheme: &'static Set,

    /// Write STEM.key, readable by you alone, and STEM.pub
    #[arg(long, value_name = "STEM")]
    pub out: PathBuf,

    /// Use this seed. For test vectors only: other users of a machine can see arguments
    #[arg(long, value_name = "HEX")]
    pub seed: Option<String>,

    /// Write the bare encodings of other implementations instead of PEM
    #[arg(long)]
    pub raw: bool,

    /// Overwrite existing files
    #[arg(long)]
    pub force: bool,
}

#[derive(Args)]
pub struct Pubkey {
    /// The secret key
    #[arg(long, value_name = "FILE")]
    pub key: PathBuf,

    /// Where to write the public key; "-" is standard output
    #[arg(long, value_name = "FILE")]
    pub out: PathBuf,

    /// Overwrite an existing file
    #[arg(long)]
    pub force: bool,

    #[command(flatten)]
    pub format: Format,
}

#[derive(Args)]
pub struct Sign {
    /// The secret key
    #[arg(long, value_name = "FILE")]
    pub key: PathBuf,

    /// Where to write the signature of a single input; "-" is standard output [default: INPUT.sig, or "-" for "-"]
    #[arg(long, value_name = "FILE")]
    pub out: Option<PathBuf>,

    /// Overwrite an existing file even if it is not a signature
    #[arg(long)]
    pub force: bool,

    #[command(flatten)]
    pub format: Format,

    /// The files to sign; "-" is standard input
    #[arg(value_name = "INPUT", required = true)]
    pub inputs: Vec<PathBuf>,
}

#[derive(Args)]
pub struct Verify {
    /// The public key
    #[arg(long = "pub", value_name = "FILE")]
    pub public: PathBuf,

    /// The signature; "-" is standard input [default: INPUT.sig]
    #[arg(long, value_name = "FILE")]
    pub sig: Option<PathBuf>,

    #[command(flatten)]
    pub format: Format,

    /// The signed file; "-" is standard input
    pub input: PathBuf,
}

#[derive(Args)]
pub struct Inspect {
    #[command(flatten)]
    pub format: Format,

    /// A key or a signature
    pub file: PathBuf,
}

#[derive(Args)]
pub struct Speed {
    /// A parameter set to time; may be repeated [default: all]
    #[arg(long, value_name = "SET", value_parser = parse_set)]
    pub scheme: Vec<&'static Set>,

    /// Print JSON
    #[arg(long)]
    pub json: bool,
}

fn parse_set(name: &str) -> Result<&'static Set, String> {
    let say_if_alias = |set: &&Set| {
        if set.name() == "himq3f" && name.ends_with(['p', 'P']) {
            crate::note("HiMQ-3P is himq3f here, because every secret key is a seed");
        }
    };
    Set::find(name).inspect(say_if_alias).map_err(|error| {
        let name = name.to_lowercase();
        let likeness = |set: &Set| strsim::normalized_damerau_levenshtein(&name, set.name());
        let nearest = Set::all().iter().rev().max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
        match nearest.filter(|set| likeness(set) > 0.5) {
            Some(set) => format!("{error}; did you mean {set}?"),
            None => format!("{error}; `mqsig list` shows the sets"),
        }
    })
}
