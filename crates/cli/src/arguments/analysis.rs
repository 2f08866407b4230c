//! The arguments of `estimate` and `design`.

use clap::Args;
use mqsig::{Set, ring::Construction};

use super::{Numbers, ring::construction};

#[derive(Args)]
pub struct Estimate {
    /// A set, in place of the parameters below. Repeat it to compare several
    #[arg(long, value_name = "SET", value_parser = crate::sets::parse, num_args = 1.., conflicts_with = "Numbers", required_unless_present_any = ["Numbers", "all"])]
    pub scheme: Vec<Set>,

    /// Compare all named sets
    #[arg(long, conflicts_with_all = ["scheme", "Numbers", "members", "construction"])]
    pub all: bool,

    /// The exponent of dense linear algebra, from 2 to 3, in every formula that has one [default: each source's own]
    #[arg(long)]
    pub omega: Option<f64>,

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
