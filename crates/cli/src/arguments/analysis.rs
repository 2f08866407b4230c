//! The arguments of `estimate` and `design`.

use clap::{Args, ValueEnum};
use mqsig::ring::Construction;

use super::ring::construction;
use crate::sets::Named;

#[derive(Args)]
pub struct Estimate {
    /// A named set, in place of the parameters below
    #[arg(
        long,
        value_name = "SET",
        conflicts_with = "Numbers",
        required_unless_present = "Numbers"
    )]
    pub scheme: Option<Named>,

    /// Add the forgeries of a ring of this size [default: the size that the set is made for, if any]
    #[arg(long, value_name = "K")]
    pub members: Option<usize>,

    /// Only this construction of the ring
    #[arg(long, value_parser = construction())]
    pub construction: Option<Construction>,

    /// Print JSON
    #[arg(long)]
    pub json: bool,

    #[command(flatten)]
    pub numbers: Numbers,
}

#[derive(Args)]
#[command(next_help_heading = "Parameters")]
pub struct Numbers {
    /// The kind of scheme [default: hfev]
    #[arg(long)]
    pub family: Option<Family>,

    /// HFEv-: the secret polynomial's degree. HMFEv: the extension's
    #[arg(long, value_name = "D")]
    pub degree: Option<usize>,

    /// HFEv-: the degree of the field. MAYO and UOV: the variables
    #[arg(long)]
    pub n: Option<usize>,

    /// MAYO and UOV: the equations
    #[arg(long, conflicts_with_all = ["degree", "delta", "vinegar", "iterations", "projection", "dual_mode", "layers", "unknowns"])]
    pub m: Option<usize>,

    /// MAYO: the oil variables
    #[arg(long, value_name = "O", requires = "m", conflicts_with = "field")]
    pub oil: Option<usize>,

    /// MAYO: the vectors in a signature
    #[arg(long, value_name = "K", requires = "m", conflicts_with = "field")]
    pub vectors: Option<usize>,

    /// HFEv-: the dropped equations
    #[arg(long, conflicts_with = "field")]
    pub delta: Option<usize>,

    /// The vinegar variables
    #[arg(long, value_name = "V")]
    pub vinegar: Option<usize>,

    /// HFEv-: the inversions in a signature [default: 4]
    #[arg(long, value_name = "COUNT", conflicts_with = "field")]
    pub iterations: Option<usize>,

    /// HFEv-: the variables that are fixed at zero [default: 0]
    #[arg(long, value_name = "P", conflicts_with = "field")]
    pub projection: Option<usize>,

    /// HFEv-: the dual mode, with this many combined equations
    #[arg(long, value_name = "ALPHA", conflicts_with = "field")]
    pub dual_mode: Option<usize>,

    /// The other families: the base field's order, 16, 31 or 256
    #[arg(long, value_name = "Q")]
    pub field: Option<usize>,

    /// Rainbow, TTS and HiMQ-3: the layers' sizes, such as 32,32
    #[arg(long, value_name = "SIZES", value_delimiter = ',', conflicts_with_all = ["degree", "unknowns"])]
    pub layers: Option<Vec<usize>>,

    /// HMFEv: the unknowns over the extension
    #[arg(long, value_name = "K", conflicts_with = "n")]
    pub unknowns: Option<usize>,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Family {
    #[value(alias = "gemss")]
    Hfev,
    Rainbow,
    Tts,
    Himq3,
    Himq3f,
    Hmfev,
    Uov,
    Mayo,
}

#[derive(Args)]
pub struct Design {
    /// The level to aim for, from 64 to 256
    #[arg(long, value_name = "BITS", required_unless_present = "fgemss")]
    pub level: Option<usize>,

    /// The secret polynomial's degree: 2^i or 2^i + 2^j, up to 8193
    #[arg(long, value_name = "D", default_value_t = 513)]
    pub degree: usize,

    /// The inversions in a signature, from 1 to 16
    #[arg(long, value_name = "COUNT", default_value_t = 4)]
    pub iterations: usize,

    /// Derive FGeMSS(N) instead, for N from 236 to 537
    #[arg(long, value_name = "N", conflicts_with_all = ["level", "degree", "iterations"])]
    pub fgemss: Option<usize>,

    /// Print JSON
    #[arg(long)]
    pub json: bool,
}
