//! The command line.

mod analysis;
mod files;
mod kem;
mod numbers;
mod parse;
mod release;
mod ring;

use std::path::PathBuf;

pub use analysis::{Design, Estimate};
use clap::{Args, Parser, Subcommand};
pub use files::{Convert, Encoding, Export, Inspect, Password};
pub use kem::{Decapsulate, Encapsulate};
use mqsig::{Backend, Set};
pub use numbers::{Family, Numbers, Options};
pub use parse::parse;
pub use release::{Endorsement, ReleaseCommand, ReleaseCosign, ReleaseSign, ReleaseVerify};
pub use ring::{RingCommand, RingSign, RingVerify};

/// Multivariate signatures. The round-3 sets of MAYO, SNOVA and UOV are NIST candidates, not standards. Every other set is
/// broken or attacked, and is for research and existing keys. This code is unaudited.
#[derive(Parser)]
#[command(name = "mqsig", version)]
#[command(
    after_help = "Exit status: 0 done or valid, 1 the signature or ciphertext is not valid, 2 any other error."
)]
pub struct Arguments {
    /// Force a back end for the arithmetic (hashing picks its own) instead of the CPU's fastest: portable, pclmul, avx2, avx2-vpclmul, avx2-gfni, avx512, neon-basic, neon or neon-sha3
    #[arg(long, global = true, value_name = "NAME")]
    pub backend: Option<Backend>,

    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
#[allow(clippy::large_enum_variant, reason = "a run has one command")]
pub enum Command {
    /// List the parameter sets, with their sizes, claimed levels and what attacks leave of them
    List(List),
    /// Generate a secret key and its public key
    Keygen(Keygen),
    /// Rebuild the public key of a secret key
    Pubkey(Pubkey),
    /// Add, change or remove a secret key's password
    Password(Password),
    /// Sign files of any size
    Sign(Sign),
    /// Check the signatures of files
    Verify(Verify),
    /// Sign a folder with its name and version, add a signature, or check all that
    #[command(subcommand)]
    Release(ReleaseCommand),
    /// Sign as one member of a ring without showing which, or check such a signature
    #[command(subcommand)]
    Ring(RingCommand),
    /// Make a shared key for a public key: write its ciphertext, and print the key
    Encapsulate(Encapsulate),
    /// Print the shared key in a ciphertext
    Decapsulate(Decapsulate),
    /// Say what a key, signature or ciphertext file is
    Inspect(Inspect),
    /// Rewrite a key or a signature in another encoding
    Convert(Convert),
    /// Write a public key's equations for a solver, or a secret key's trapdoor
    Export(Export),
    /// Show what each known attack costs on a parameter set, or compare several sets
    Estimate(Estimate),
    /// Derive HFEv- parameters by the criteria of 2019, and show what is left of them today
    Design(Design),
    /// Time key generation, signing and verification on this machine
    Speed(Speed),
    /// Print a shell's completion script
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
    /// Print the man page
    Man {
        /// Write a page for each command into this folder instead
        #[arg(long, value_name = "FOLDER")]
        out: Option<PathBuf>,

        /// Overwrite existing files even if they are not man pages
        #[arg(long, requires = "out")]
        force: bool,
    },
}

/// How keys and signatures are stored.
#[derive(Args, Clone, Copy)]
pub struct Format {
    /// Use the bare encodings of other implementations instead of PEM
    #[arg(long, requires = "scheme")]
    pub raw: bool,

    /// The parameter set, which the files must have. It is needed with --raw, and to trust a public key of a custom set. That is NAME:DEFINITION, or @FILE for the set of a PEM file
    #[arg(long, value_name = "SET", value_parser = crate::sets::parse)]
    pub scheme: Option<Set>,
}

/// Whose signatures count.
#[derive(Args)]
pub struct Trust {
    /// A file with a public key, or with several one after another; may be repeated
    #[arg(long = "pub", value_name = "FILE", required = true)]
    pub public: Vec<PathBuf>,

    /// Trust only the key with this whole fingerprint; may be repeated
    #[arg(long, value_name = "sha256:HEX")]
    pub fingerprint: Vec<String>,
}

/// How a secret key's password is given.
#[derive(Args)]
pub struct Unlock {
    /// Read the secret key's password from the first line of this file, instead of asking on the terminal
    #[arg(long, value_name = "FILE")]
    pub password_file: Option<PathBuf>,
}

#[derive(Args)]
pub struct List {
    /// Print JSON
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub struct Keygen {
    /// The parameter set, from `mqsig list`, in place of the parameters below [default: mayo1]
    #[arg(long, value_name = "SET", value_parser = crate::sets::parse, conflicts_with_all = ["Numbers", "Options"])]
    pub scheme: Option<Set>,

    /// Write STEM.key and STEM.pub. On Unix only you can read the first; on Windows it has its folder's permissions
    #[arg(long, value_name = "STEM")]
    pub out: PathBuf,

    /// Use this seed. For test vectors only: other users of a machine can see arguments. A seed must serve one set only
    #[arg(long, value_name = "HEX")]
    pub seed: Option<String>,

    /// Write the bare encodings of other implementations instead of PEM
    #[arg(long)]
    pub raw: bool,

    /// UOV and SNOVA: write the authors' expanded secret key instead of the seed
    #[arg(long, requires = "raw")]
    pub expanded: bool,

    /// Put the secret key under a password
    #[arg(long)]
    pub encrypt: bool,

    /// Read that password from the first line of this file, instead of asking on the terminal
    #[arg(long, value_name = "FILE", requires = "encrypt")]
    pub password_file: Option<PathBuf>,

    /// Overwrite existing files
    #[arg(long)]
    pub force: bool,

    #[command(flatten)]
    pub numbers: Numbers,

    #[command(flatten)]
    pub options: Options,
}

#[derive(Args)]
pub struct Pubkey {
    /// The secret key's file; "-" is standard input
    #[arg(long, value_name = "FILE")]
    pub key: PathBuf,

    #[command(flatten)]
    pub unlock: Unlock,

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
    /// The secret key's file; "-" is standard input
    #[arg(long, value_name = "FILE")]
    pub key: PathBuf,

    #[command(flatten)]
    pub unlock: Unlock,

    /// Where to write the signature of a single input; "-" is standard output [default: INPUT.sig, or "-" for "-"]
    #[arg(long, value_name = "FILE")]
    pub out: Option<PathBuf>,

    /// Overwrite an existing file even if it holds something other than a signature. Also sign a file that starts with "DSSEv1 ", as a release does
    #[arg(long)]
    pub force: bool,

    /// MAYO, SNOVA and UOV: use no fresh random bytes, so that a file always gets the same signature. The other families always do
    #[arg(long)]
    pub deterministic: bool,

    #[command(flatten)]
    pub format: Format,

    /// The files to sign; "-" is standard input. One that is another's signature file is skipped
    #[arg(value_name = "INPUT", required = true)]
    pub inputs: Vec<PathBuf>,
}

#[derive(Args)]
pub struct Verify {
    #[command(flatten)]
    pub trust: Trust,

    /// The signature of a single input; "-" is standard input [default: INPUT.sig]
    #[arg(long, value_name = "FILE")]
    pub sig: Option<PathBuf>,

    /// Check NIST's signed message, which holds both a bare signature and its message; may be repeated
    #[arg(long, value_name = "FILE", conflicts_with_all = ["sig", "inputs"])]
    pub attached: Vec<PathBuf>,

    /// Print no line for a valid signature
    #[arg(long, short, conflicts_with = "json")]
    pub quiet: bool,

    /// Print JSON
    #[arg(long)]
    pub json: bool,

    #[command(flatten)]
    pub format: Format,

    /// The signed files; "-" is standard input
    #[arg(value_name = "INPUT", required_unless_present = "attached")]
    pub inputs: Vec<PathBuf>,
}

impl Verify {
    /// The files that each get a verdict.
    pub fn files(&self) -> &[PathBuf] {
        if self.attached.is_empty() { &self.inputs } else { &self.attached }
    }
}

#[derive(Args)]
pub struct Speed {
    /// The parameter sets to time [default: all, unless the parameters below give one]
    #[arg(long, value_name = "SET", value_parser = crate::sets::parse, num_args = 1..)]
    pub scheme: Vec<Set>,

    /// Print JSON
    #[arg(long)]
    pub json: bool,

    #[command(flatten)]
    pub numbers: Numbers,

    #[command(flatten)]
    pub options: Options,
}
