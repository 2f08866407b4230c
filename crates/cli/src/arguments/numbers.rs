//! The flags that give a set by its parameters.

use anyhow::{Result, ensure};
use clap::{Args, ValueEnum};

#[derive(Args)]
#[command(next_help_heading = "Parameters")]
pub struct Numbers {
    /// The kind of scheme [default: hfev]
    #[arg(long)]
    pub family: Option<Family>,

    /// HFEv-: the secret polynomial's degree. HMFEv, 3IC-p and multivariate HFE: the extension's
    #[arg(long, value_name = "D")]
    pub degree: Option<usize>,

    /// HFEv-: the degree of the field. MAYO and UOV: the variables. SNOVA: the block rows
    #[arg(long)]
    pub n: Option<usize>,

    /// MAYO and UOV: the equations. SNOVA: the public matrices
    #[arg(long, conflicts_with_all = ["degree", "delta", "vinegar", "iterations", "projection", "dual_mode", "layers", "unknowns"])]
    pub m: Option<usize>,

    /// MAYO: the oil variables. SNOVA: the oil block rows
    #[arg(long, value_name = "O", requires = "m", conflicts_with = "field")]
    pub oil: Option<usize>,

    /// MAYO and SNOVA: the vectors in a signature
    #[arg(long, value_name = "K", requires = "m", conflicts_with = "field")]
    pub vectors: Option<usize>,

    /// SNOVA: the rows of a block
    #[arg(long, value_name = "L", requires = "m", conflicts_with = "field")]
    pub block: Option<usize>,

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

    /// HMFEv and multivariate HFE: the unknowns over the extension
    #[arg(long, value_name = "K", conflicts_with = "n")]
    pub unknowns: Option<usize>,
}

impl Numbers {
    pub fn family(&self) -> Result<Family> {
        ensure!(self.family.is_some() || self.field.is_none(), "--field needs --family");
        Ok(self.family.unwrap_or(Family::Hfev))
    }

    /// The definition that these flags make. Each has the name of its parameter.
    pub fn definition(&self) -> Result<String> {
        let flags = [
            ("degree", self.degree.as_slice()),
            ("n", self.n.as_slice()),
            ("m", self.m.as_slice()),
            ("oil", self.oil.as_slice()),
            ("block", self.block.as_slice()),
            ("vectors", self.vectors.as_slice()),
            ("delta", self.delta.as_slice()),
            ("vinegar", self.vinegar.as_slice()),
            ("iterations", self.iterations.as_slice()),
            ("projection", self.projection.as_slice()),
            ("dual-mode", self.dual_mode.as_slice()),
            ("field", self.field.as_slice()),
            ("layers", self.layers.as_deref().unwrap_or_default()),
            ("unknowns", self.unknowns.as_slice()),
        ];
        Ok(self.family()?.name() + &words(&flags))
    }
}

/// The flags that were given, as the words of a definition, each after a space.
fn words(flags: &[(&str, &[usize])]) -> String {
    let word = |(flag, values): &(&str, &[usize])| {
        format!(" {flag}={}", Vec::from_iter(values.iter().map(usize::to_string)).join(","))
    };
    flags.iter().filter(|(_, values)| !values.is_empty()).map(word).collect()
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
    #[value(name = "3icp")]
    ThreeIcP,
    Multihfe,
    Uov,
    Mayo,
    Snova,
}

impl Family {
    pub fn is_oil_and_vinegar(self) -> bool {
        matches!(self, Self::Uov | Self::Mayo | Self::Snova)
    }

    pub fn name(self) -> String {
        self.to_possible_value().expect("none is hidden").get_name().into()
    }
}

/// The parameters that change a set's keys, but not what attacks on it cost.
#[derive(Args)]
#[command(next_help_heading = "Parameters")]
pub struct Options {
    /// The level that the set claims. For HFEv- and MAYO it selects the hash: 128, 192 or 256 [default: 128]
    #[arg(long, value_name = "BITS")]
    pub level: Option<usize>,

    /// The set's name in its files: lower-case letters and digits [default: custom]
    #[arg(long)]
    pub name: Option<String>,

    /// HFEv-: leave out this many of the secret polynomial's highest odd terms
    #[arg(long, value_name = "COUNT")]
    pub sparse: Option<usize>,

    /// HFEv-: the one or three middle exponents of the field's modulus, descending [default: from a table]
    #[arg(long, value_name = "EXPONENTS", value_delimiter = ',')]
    pub modulus: Option<Vec<usize>>,

    /// HFEv-: sign with a salt. Needs one iteration
    #[arg(long)]
    pub salted: bool,

    /// UOV: store a seed in place of most of the public key
    #[arg(long)]
    pub compact: bool,

    /// MAYO: follow this round of NIST's selection, 2 or 3 [default: 3]
    #[arg(long)]
    pub round: Option<usize>,
}

impl Options {
    /// What these flags add to a definition.
    pub fn words(&self) -> String {
        let mut words = words(&[
            ("level", self.level.as_slice()),
            ("sparse", self.sparse.as_slice()),
            ("modulus", self.modulus.as_deref().unwrap_or_default()),
            ("round", self.round.as_slice()),
        ]);
        words.extend(self.salted.then_some(" salted=true"));
        words.extend(self.compact.then_some(" compact=true"));
        words
    }
}
