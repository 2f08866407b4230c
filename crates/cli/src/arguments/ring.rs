//! The arguments of ring signatures.

use std::path::PathBuf;

use clap::{
    Args, Subcommand,
    builder::{PossibleValuesParser, TypedValueParser},
};
use mqsig::ring::Construction;

use super::{Format, Unlock};

#[derive(Subcommand)]
pub enum RingCommand {
    /// Sign a file as one of the members
    Sign(RingSign),
    /// Check that one of the members signed a file
    Verify(RingVerify),
}

#[derive(Args)]
pub struct RingSign {
    /// The file of a member's secret key; "-" is standard input
    #[arg(long, value_name = "FILE")]
    pub key: PathBuf,

    #[command(flatten)]
    pub unlock: Unlock,

    /// A member's public key, or a folder of .pub files; repeat it, and include the signer
    #[arg(long, value_name = "FILE")]
    pub member: Vec<PathBuf>,

    /// A hash chain, or the paper's sum, which can be forged without any key
    #[arg(long, value_parser = construction(), default_value_t)]
    pub construction: Construction,

    /// Where to write the signature; "-" is standard output [default: INPUT.sig, or "-" for "-"]
    #[arg(long, value_name = "FILE")]
    pub out: Option<PathBuf>,

    /// Overwrite an existing file even if it holds something other than a signature
    #[arg(long)]
    pub force: bool,

    #[command(flatten)]
    pub format: Format,

    /// The file to sign; "-" is standard input
    pub input: PathBuf,
}

#[derive(Args)]
pub struct RingVerify {
    /// A member's public key, or a folder of .pub files; repeat it, in any order
    #[arg(long, value_name = "FILE")]
    pub member: Vec<PathBuf>,

    /// The signature; "-" is standard input [default: INPUT.sig]
    #[arg(long, value_name = "FILE")]
    pub sig: Option<PathBuf>,

    /// Accept only this construction. A sum can be forged without any key
    #[arg(long, value_parser = construction(), default_value_t)]
    pub construction: Construction,

    #[command(flatten)]
    pub format: Format,

    /// The signed file; "-" is standard input
    pub input: PathBuf,
}

pub fn construction() -> impl TypedValueParser<Value = Construction> {
    PossibleValuesParser::new(Construction::ALL.iter().map(|known| known.name())).map(|name| {
        *Construction::ALL
            .iter()
            .find(|known| known.name() == name)
            .expect("it is a possible value")
    })
}
