//! The arguments of the commands that read one key or signature, and show or rewrite it.

use std::path::PathBuf;

use clap::{
    Args, ValueEnum,
    builder::{PossibleValuesParser, Resettable, TypedValueParser},
};
use mqsig::Set;

use super::{Format, Unlock};

#[derive(Args)]
#[command(mut_arg("raw", |raw| raw.requires(Resettable::Reset)))]
pub struct Inspect {
    #[command(flatten)]
    pub format: Format,

    #[command(flatten)]
    pub unlock: Unlock,

    /// Print JSON
    #[arg(long)]
    pub json: bool,

    /// A key, a signature or a ciphertext. For a bare encoding without --scheme, the sets that fit its length are listed
    pub file: PathBuf,
}

#[derive(Args)]
pub struct Convert {
    /// The encoding to write
    #[arg(long, value_name = "ENCODING")]
    pub to: Encoding,

    /// The parameter set: needed for a file that is not PEM, and otherwise checked against it
    #[arg(long, value_name = "SET", value_parser = crate::sets::parse)]
    pub scheme: Option<Set>,

    /// Where to write the result; "-" is standard output
    #[arg(long, value_name = "FILE", default_value = "-")]
    pub out: PathBuf,

    /// Overwrite an existing file
    #[arg(long)]
    pub force: bool,

    #[command(flatten)]
    pub unlock: Unlock,

    /// Write a secret key that is under a password without one
    #[arg(long)]
    pub no_password: bool,

    /// A key, a signature or a ciphertext; "-" is standard input
    pub file: PathBuf,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Encoding {
    /// The bare bytes, as other implementations use them
    Raw,
    /// mqsig's text file, which names the set
    Pem,
    /// The standard key file of MAYO, SNOVA or UOV, as text. A public key becomes a SubjectPublicKeyInfo
    Pkcs8,
}

#[derive(Args)]
pub struct Password {
    /// The secret key's file, which is replaced
    #[arg(long, value_name = "FILE")]
    pub key: PathBuf,

    #[command(flatten)]
    pub unlock: Unlock,

    /// Read the new password from the first line of this file. For a key that has none yet, --password-file does too
    #[arg(long, value_name = "FILE")]
    pub new_password_file: Option<PathBuf>,

    /// Store the key without a password
    #[arg(long, conflicts_with = "new_password_file")]
    pub remove: bool,

    #[command(flatten)]
    pub format: Format,
}

#[derive(Args)]
pub struct Export {
    /// Write the equations of this public key
    #[arg(long = "pub", value_name = "FILE", required_unless_present = "key")]
    pub public: Option<PathBuf>,

    /// Write the trapdoor of this secret key instead. It is as secret as the key
    #[arg(long, value_name = "FILE", conflicts_with_all = ["public", "message", "sig"])]
    pub key: Option<PathBuf>,

    /// The format. msolve holds only prime fields, and anf and cnf only GF(2)
    #[arg(long, value_parser = export_format())]
    pub format: export::Format,

    /// Write the system whose solutions are this message's signatures. HFEv- needs one iteration
    #[arg(long, value_name = "FILE")]
    pub message: Option<PathBuf>,

    /// For a salted set, MAYO, SNOVA or UOV: take the salt from this signature
    #[arg(long, value_name = "FILE", requires = "message")]
    pub sig: Option<PathBuf>,

    /// Where to write; "-" is standard output
    #[arg(long, value_name = "FILE", default_value = "-")]
    pub out: PathBuf,

    /// Overwrite an existing file
    #[arg(long)]
    pub force: bool,

    #[command(flatten)]
    pub encoding: Format,

    #[command(flatten)]
    pub unlock: Unlock,

    /// Write the trapdoor of a key that is under a password, although the output has none
    #[arg(long, requires = "key")]
    pub no_password: bool,
}

fn export_format() -> impl TypedValueParser<Value = export::Format> {
    let all = || export::Format::ALL.iter().copied();
    PossibleValuesParser::new(all().map(export::Format::name))
        .map(move |name| all().find(|known| known.name() == name).expect("it is a possible value"))
}
