//! Attacks on Rainbow, TTS and HiMQ-3.

use mqsig::layered::{Parameters, Scheme};

use crate::{
    Attack, Break, Error, Estimate, Model,
    attack::{BREAKING_RAINBOW, HIMQ, ODD_FIELDS},
    generic::System,
    series::{log2, log2_binomial, regularity},
};

const SINGULARITY: Break = Break {
    result: "the singularity attack forges at far below the claimed cost",
    source: "doi:10.1007/978-3-030-61078-4_24",
};

impl Model {
    /// [`Estimate::of_layered`] under these assumptions.
    pub(crate) fn of_layered(self, parameters: &Parameters) -> Result<Estimate, Error> {
        let (system, v) = (System::from(parameters.shape()), parameters.vinegar());
        let mut attacks = vec![system.direct(self), system.feistel_patarin(1)];
        match (parameters.scheme(), &Vec::from_iter(parameters.layers())[..]) {
            (Scheme::Himq3 | Scheme::Himq3f, &[o1, o2, o3]) => {
                attacks.extend(himq(self, system, v, [o1, o2, o3]));
                Ok(Estimate { unpriced: Some(SINGULARITY), ..Estimate::new(self, attacks) })
            }
            (_, [_]) => Err(Error::SingleLayer),
            (_, layers) => {
                let cost = high_rank(system, layers[layers.len() - 1]);
                attacks.push(ODD_FIELDS.classical("HighRank", "appendix A.1", cost));
                attacks.push(simple_attack(system, v));
                Ok(Estimate { ring: Some(system), ..Estimate::new(self, attacks) })
            }
        }
    }
}

/// The key recoveries in sections 2.2 to 2.5 of the HiMQ-3 paper.
///
/// - The attack with *good keys* solves equations for secret maps that restore some of the central map's zero
///   coefficients.
/// - MinRank looks for a combination of the public matrices that has low rank.
/// - HighRank looks for a combination that lacks the last layer's variables.
/// - Kipnis-Shamir looks for an oil space among the eigenvectors of combinations.
fn himq(model: Model, system: System, v: usize, [o1, o2, o3]: [usize; 3]) -> [Attack; 4] {
    let System { order, variables: n, equations: m } = system;
    let good_key = System { order, variables: n + o1.min(o2), equations: m + n - 1 };
    let guesses = |count: usize| count as f64 * log2(order);
    [
        HIMQ.classical("key recovery with good keys", "section 2.2", good_key.hybrid_f5(model)),
        HIMQ.classical("MinRank", "section 2.3", log2(o1) + guesses((v + 3).saturating_sub(o1))),
        HIMQ.classical("HighRank", "section 2.4", high_rank(system, o3)),
        HIMQ.classical("Kipnis-Shamir", "section 2.5", guesses(v + o1 + o2 - o3)),
    ]
}

/// The cost of the HighRank attack, which guesses a combination of the equations that lacks the last layer's
/// variables. See section 2.4 of the HiMQ-3 paper, and appendix A.1 of the paper on odd fields.
fn high_rank(System { order, variables, .. }: System, last_layer: usize) -> f64 {
    last_layer as f64 * log2(order) + 3.0 * log2(variables) - log2(6)
}

/// The *simple attack* of Beullens's *Breaking Rainbow Takes a Weekend on a Laptop*, which recovers a key.
/// The formula is our own model of it.
///
/// The attacker makes a guess that is right about once in q tries. Each guess leaves a homogeneous system in
/// v unknowns, which the XL algorithm solves. In characteristic 2, that system has one equation and one
/// unknown fewer.
fn simple_attack(System { order, equations, .. }: System, v: usize) -> Attack {
    let (even, bits) = (usize::from(order % 2 == 0), log2(order));
    let (m, unknowns) = (equations - even, (v - even).max(1));
    let (n, guessed) = (unknowns.min(m), unknowns.saturating_sub(m));
    let degree = regularity(n, m);
    let products = log2(3) + 2.0 * log2_binomial(n - 1 + degree, degree) + log2_binomial(n + 1, 2);
    let gates = (2.0 * bits * bits + bits).log2();
    let gist = "q guesses times one XL solution, in gates; 61 and 69, from memory, for NIST's sets";
    BREAKING_RAINBOW.classical(
        "simple attack of 2022",
        gist,
        (1 + guessed) as f64 * bits + products + gates,
    )
}
