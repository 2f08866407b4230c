//! Attacks on HMFEv, 3IC-p and multivariate HFE.

use mqsig::multihfe::{Parameters, Scheme};

use crate::{
    Attack, Break, Estimate, Model,
    attack::HMFEV,
    generic::System,
    series::{log2, log2_binomial},
    signing::Unsignable,
};

const HIGH_RANK: Break = Break {
    result: "a high-rank attack leaves the claimed levels unsupported",
    source: "Hashimoto, JSIAM Letters 10 (2018)",
};

const WITHOUT_PREFIX: Break = Break {
    result: "its parent without the prefix falls to forgery and key recovery",
    source: "Total Break of the l-IC Signature Scheme",
};

const POLYNOMIAL_TIME: Break =
    Break { result: "keys are recovered in polynomial time", source: "Cryptanalysis of multi-HFE" };

impl Model {
    /// [`Estimate::of_multihfe`] under these assumptions.
    pub(crate) fn of_multihfe(self, parameters: &Parameters) -> Estimate {
        let system = System::from(parameters.shape());
        let (own, unpriced) = match parameters.scheme() {
            Scheme::Hmfev => (hmfev(self, parameters, system), HIGH_RANK),
            Scheme::ThreeIcP => (vec![system.feistel_patarin(1)], WITHOUT_PREFIX),
            Scheme::MultiHfe => (Vec::new(), POLYNOMIAL_TIME),
        };
        Estimate {
            unpriced: Some(unpriced),
            unsignable: Unsignable::of_multihfe(parameters),
            ..Estimate::new(self, [vec![system.direct(self)], own].concat())
        }
    }
}

/// The attacks that the HMFEv paper considers, by its equation numbers, and a collision search.
///
/// - The direct attack solves the public equations (8). The paper finds that this needs at least degree 17.
/// - MinRank recovers the key from a combination of the public matrices that has low rank (4).
/// - Grover's algorithm searches for a solution on a quantum computer (6).
fn hmfev(model: Model, parameters: &Parameters, system: System) -> Vec<Attack> {
    let (n, rank) = (system.equations, parameters.unknowns() + parameters.vinegar());
    let direct = log2(3) + 2.0 * log2_binomial(n + 17, 17) + log2_binomial(n, 2);
    let mut attacks = vec![
        HMFEV.classical("direct attack at degree 17", "(8)", direct),
        HMFEV.classical(
            "MinRank",
            model.place(["(4), with omega = 2", "(4)"]),
            model.omega_or(2.0) * (rank + 1) as f64 * log2(parameters.degree()),
        ),
        system.feistel_patarin(1),
    ];
    // Only a system over GF(256) is also a quadratic one over GF(2).
    if system.order == 256 {
        let bits = system.bits();
        attacks.push(HMFEV.quantum("Grover", "(6)", bits / 2.0 + 1.0 + 3.0 * bits.log2()));
    }
    attacks
}
