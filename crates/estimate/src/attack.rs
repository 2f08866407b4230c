//! Attacks, and where their costs come from.

use std::fmt;

/// What an attack runs on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Computer {
    /// An ordinary computer.
    Classical,
    /// A quantum computer.
    Quantum,
}

/// How far a figure can be trusted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Basis {
    /// The source prints the formula.
    Published,
    /// Our own model, fitted to values that are quoted from the source. Do not cite it as published.
    Fitted,
    /// Our own analysis, with no publication behind it.
    Own,
    /// A figure that a third party reports from a paper which we have not read.
    SecondHand,
}

/// An attack with a cost.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Attack {
    /// What it is called.
    pub name: &'static str,
    /// The base-2 logarithm of its cost.
    pub log2_cost: f64,
    /// What it runs on.
    pub computer: Computer,
    /// How far the cost can be trusted.
    pub basis: Basis,
    /// The paper or software that the cost comes from, or `mqsig` for our own analysis.
    pub source: &'static str,
    /// The section or equation of the source that gives the cost, or a summary of our own model.
    pub place: &'static str,
}

/// A published attack for whose cost we have no formula.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Break {
    /// What it achieves.
    pub result: &'static str,
    /// Where it is published.
    pub source: &'static str,
}

/// A paper or an analysis that gives costs.
#[derive(Clone, Copy)]
pub struct Source(&'static str, Basis);

pub const GEMSS: Source = Source("GeMSS: A Great Multivariate Short Signature", Basis::Published);
pub const RING: Source = Source("Using GeMSS128 in a ring signature scheme", Basis::Published);
pub const HMFEV: Source = Source("the HMFEv paper", Basis::Published);
pub const HIMQ: Source = Source(
    "HiMQ-3: A High Speed Signature Scheme based on Multivariate Quadratic Equations",
    Basis::Published,
);
pub const ODD_FIELDS: Source =
    Source("Multivariates over Small Odd Prime Fields", Basis::Published);
pub const SUPPORT_MINORS: Source = Source(
    "Improving Support-Minors Rank Attacks: Applications to GeMSS and Rainbow",
    Basis::Fitted,
);
pub const BREAKING_RAINBOW: Source =
    Source("Breaking Rainbow Takes a Weekend on a Laptop", Basis::Fitted);
pub const ESTIMATORS: Source =
    Source("the package cryptographic-estimators 2.1.1", Basis::Published);
pub const UOV_KEY_RECOVERY_2026: Source = Source(
    "Furue and Ikematsu, ePrint 2026/298, as PQShield's nist-sigs-zoo reports it",
    Basis::SecondHand,
);
pub const UNDERDETERMINED: Source = Source(
    "Asanuma, Chen, Furue, Sakata and Takagi, ePrint 2026/1054, as PQShield's nist-sigs-zoo reports it",
    Basis::SecondHand,
);
pub const DIVIDED_POWERS: Source = Source(
    "Merz and Ran, ePrint 2026/2181, as the ngcc-harness review reports it",
    Basis::SecondHand,
);
pub const STRUCTURAL_FORGERY: Source =
    Source("Ostuzzi, ePrint 2026/2247, as the ngcc-harness review reports it", Basis::SecondHand);
pub const MAYO_KEY_RECOVERY_2026: Source = Source(
    "Li and Tao, ePrint 2026/2444, as the ngcc-harness review reports it",
    Basis::SecondHand,
);
pub const OWN: Source = Source("mqsig", Basis::Own);

impl Source {
    pub fn classical(self, name: &'static str, place: &'static str, log2_cost: f64) -> Attack {
        let Self(source, basis) = self;
        // For a tiny set, rounding can make a formula slightly negative.
        let log2_cost = if log2_cost <= 0.0 { 0.0 } else { log2_cost };
        Attack { name, log2_cost, computer: Computer::Classical, basis, source, place }
    }

    /// Makes a classical attack from each name, place and cost. An infinite cost means that the attack does
    /// not apply, so it is left out.
    pub fn applicable<const N: usize>(
        self,
        costs: [(&'static str, &'static str, f64); N],
    ) -> Vec<Attack> {
        let finite = costs.into_iter().filter(|attack| attack.2.is_finite());
        finite.map(|(name, place, cost)| self.classical(name, place, cost)).collect()
    }

    pub fn quantum(self, name: &'static str, place: &'static str, log2_cost: f64) -> Attack {
        Attack { computer: Computer::Quantum, ..self.classical(name, place, log2_cost) }
    }
}

impl Attack {
    /// Whether its cost comes from the GeMSS paper, so that the authors knew it when they chose their
    /// parameters in 2019.
    pub fn is_in_gemss_paper(&self) -> bool {
        self.source == GEMSS.0
    }
}

impl Basis {
    /// One word for it: `published`, `fitted`, `own` or `second-hand`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Published => "published",
            Self::Fitted => "fitted",
            Self::Own => "own",
            Self::SecondHand => "second-hand",
        }
    }
}

/// The cost, the name and the basis.
impl fmt::Display for Attack {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "2^{:.1} ({}; {})", self.log2_cost, self.name, self.basis)
    }
}

impl fmt::Display for Computer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Classical => "classical",
            Self::Quantum => "quantum",
        })
    }
}

impl fmt::Display for Basis {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Published => "published formula",
            Self::Fitted => "our fitted model",
            Self::Own => "our own analysis",
            Self::SecondHand => "second-hand figure",
        })
    }
}
