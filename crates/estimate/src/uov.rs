//! Attacks on UOV, by the formulas of the Python package `cryptographic-estimators`.
//!
//! The formulas count products in the field. Each product then counts as (log₂ q)² bit operations.

use mqsig::uov::Parameters;
use num_bigint::{BigInt, Sign};

use crate::{
    Estimate, Model,
    attack::{DIVIDED_POWERS, ESTIMATORS, UOV_KEY_RECOVERY_2026},
    generic::System,
    series::{Series, least, log2, log2_binomial, log2_sum},
};

/// The exponent of linear algebra, by Strassen's method.
const OMEGA: f64 = 2.81;

/// The package reports the collision search and claw finding as one bit cheaper than its formulas give. We do
/// the same, as the cautious choice.
pub const PACKAGE_OFFSET: f64 = 1.0;

/// The reported cost in gates of Furue and Ikematsu's key recovery of 2026, for each published (q, n, m). We
/// have no formula for this attack.
const REPORTED: [([usize; 3], f64); 7] = [
    ([16, 160, 64], 158.5),
    ([256, 119, 45], 144.7),
    ([256, 193, 72], 213.1),
    ([256, 259, 96], 272.1),
    ([256, 112, 44], 128.0),
    ([256, 184, 72], 182.0),
    ([256, 244, 96], 223.0),
];

/// The same for Merz and Ran's key recovery by divided powers.
const REPORTED_FOR_DIVIDED_POWERS: [([usize; 3], f64); 4] = [
    ([16, 160, 64], 158.1),
    ([256, 119, 45], 143.9),
    ([256, 193, 72], 216.6),
    ([256, 259, 96], 280.7),
];

impl Model {
    /// [`Estimate::of_uov`] under these assumptions.
    pub(crate) fn of_uov(self, parameters: &Parameters) -> Estimate {
        let shape = parameters.shape();
        let (q, n, m) = (shape.field().order(), shape.variables(), shape.equations());
        let system = System { order: q, variables: n, equations: m };
        let product = 2.0 * log2(q).log2();
        let costs = [
            ("direct attack by polynomial XL", "DirectAttack", direct(system, self) + product),
            ("Kipnis-Shamir", "KipnisShamir", kipnis_shamir(system, m) + product),
            ("collision search", "CollisionAttack", collision(system)),
            ("intersection attack", "IntersectionAttack", intersection(system) + product),
            ("wedge attack of 2025", "WedgeAttack", wedge(system, m) + product),
        ];
        let mut attacks = ESTIMATORS.applicable(costs);
        for (source, name, costs) in [
            (UOV_KEY_RECOVERY_2026, "key recovery of 2026", &REPORTED[..]),
            (DIVIDED_POWERS, "key recovery by divided powers", &REPORTED_FOR_DIVIDED_POWERS),
        ] {
            let reported = costs.iter().find(|row| row.0 == [q, n, m]);
            attacks.extend(
                reported.map(|row| {
                    source.classical(name, "in gates; we have not read the paper", row.1)
                }),
            );
        }
        Estimate::new(self, attacks)
    }
}

/// The cost of the direct attack by polynomial XL, which forges by solving the public equations as if they
/// were random. This is the package's `DirectAttack`.
///
/// Spare variables first remove a few equations. The remaining system is reduced once, with k variables left
/// as symbols. It is then solved for each guess of those k.
pub fn direct(System { order, variables, equations }: System, model: Model) -> f64 {
    let m = (equations + 1).saturating_sub(variables / equations).max(1);
    let mut series = Series::of_system(m, m);
    least((1..=m).filter_map(|k| {
        series.times(1, 1);
        let degree = series.solving_degree()?;
        let columns = series.log2_positive_sum(degree);
        let reduction = 2.0 * log2(k)
            + columns
            + log2_binomial(m - k + degree, degree)
            + log2_binomial(m + degree, degree);
        let guess = log2_sum(
            2.0 * columns + log2_binomial(k + degree, degree),
            model.omega_or(OMEGA) * columns,
        );
        Some(reduction.max(k as f64 * log2(order) + guess))
    }))
}

/// The cost of the Kipnis-Shamir attack, which looks for the oil space among the eigenvectors of random
/// combinations of the public matrices. This is the package's `KipnisShamir`.
pub fn kipnis_shamir(System { order, variables, .. }: System, oil: usize) -> f64 {
    variables.saturating_sub(2 * oil) as f64 * log2(order) + 2.8 * log2(variables)
}

/// The cost in bit operations of a collision search, which forges by matching a list of values of the public
/// map against a list of hashes. This is the package's `CollisionAttack`.
fn collision(system: System) -> f64 {
    const HASH: f64 = 17.5;
    /// The product of the two lists' sizes, divided by the number of possible targets.
    const COVER: f64 = 1.25;
    let evaluation = (1.5 * system.bits()).log2();
    let values = (system.bits() + COVER.log2() + HASH - evaluation) / 2.0;
    let hashes = (system.bits() + COVER.log2().log2() - values).max(0.0);
    log2_sum(evaluation + values, HASH + hashes) - (1.0 - (-COVER).exp()).log2() - PACKAGE_OFFSET
}

/// The cost of the intersection attack, which recovers the oil space. This is the package's
/// `IntersectionAttack`.
///
/// Each public matrix maps the oil space to another subspace. The attack takes k of the matrices, and solves
/// equations for a vector that lies in all k of those subspaces.
fn intersection(System { order, variables: n, equations: m }: System) -> f64 {
    least((2..=3).filter_map(|k| {
        let spare = ((2 * k - 1) * m).checked_sub((k - 1) * n)?;
        let variables = n.checked_sub(spare).filter(|&count| count > 0)?;
        let equations =
            (k * (k + 1) / 2 * m).checked_sub(k * (k - 1)).filter(|&count| count > 0)?;
        // Without a spare dimension, such a vector exists only about once in q tries.
        let tries = if spare == 0 { log2(order - 1) } else { 0.0 };
        Some(tries + sparse_xl(System { order, variables, equations }))
    }))
}

/// The cost of solving a system by guessing some variables, and running XL on the rest. XL multiplies the
/// equations by monomials, and here solves the sparse linear system that results by Wiedemann's method.
pub fn sparse_xl(System { order, variables, equations }: System) -> f64 {
    let variables = variables.min(equations);
    let mut series = Series::of_system(variables, equations);
    // Every element satisfies x^q = x.
    series.times(order, variables);
    series.over(2 * order, equations);
    least((0..variables).filter_map(|guessed| {
        let (left, degree) = (variables - guessed, series.solving_degree());
        series.times(1, 1);
        series.over(order, 1);
        let matrix =
            log2(3) + log2_binomial(left + 2, 2) + 2.0 * log2_binomial(left + degree?, left);
        Some(guessed as f64 * log2(order) + matrix)
    }))
}

/// The cost of the wedge attack, from Ran's *Wedges, Oil, and Vinegar*, as the package's `WedgeAttack` has
/// it.
///
/// The attack finds the oil space by linear algebra on exterior powers, which works in characteristic 2. It
/// keeps only as many oil variables as it needs for the solution to be unique. The cost is infinite if no
/// number is enough.
pub fn wedge(System { variables, equations: m, .. }: System, oil: usize) -> f64 {
    let v = variables - oil;
    let binomial = |n: usize, k: usize| {
        (0..k).fold(BigInt::from(1), |product, i| product * n.saturating_sub(i) / (i + 1))
    };
    let leaves_one_solution = |&oil: &usize| {
        let term = |i: usize| {
            let sign = if i.is_multiple_of(2) { 1 } else { -1 };
            binomial(m + i - 1, i) * binomial(v + oil, oil - 2 * i) * sign
        };
        ((0..oil / 2).map(term).sum::<BigInt>() - 1u8).sign() != Sign::Plus
    };
    (2 * v / m + 2..=oil).find(leaves_one_solution).map_or(f64::INFINITY, |oil| {
        log2(3) + log2_binomial(v + 2, 2) + 2.0 * log2_binomial(v + oil, v)
    })
}
