//! Attacks on MAYO, by the formulas of the Python package `cryptographic-estimators`.
//!
//! MAYO *whips* k copies of its public map into one larger map, which a signature must solve. So a forgery
//! attacks the whipped map, and a key recovery attacks the public map itself.
//!
//! Two key recoveries are priced as systems of equations for vectors of the oil space. Reconciliation solves
//! for one such vector. The intersection attack solves a larger system, which has a solution only in some of
//! its tries.

use mqsig::mayo::Parameters;

use crate::{
    Estimate, Model,
    attack::{ESTIMATORS, MAYO_KEY_RECOVERY_2026, STRUCTURAL_FORGERY, UNDERDETERMINED},
    generic::System,
    series::{log2, log2_sum},
    uov::{PACKAGE_OFFSET, direct, kipnis_shamir, sparse_xl, wedge},
};

/// log₂ of the 36 gates that the package counts for a product and a sum over GF(16).
pub const PRODUCT: f64 = 5.17;

/// The cost of Hashimoto's method, a direct attack, for each published (n, m, k). These are the package's
/// figures, because we have no formula for it.
const HASHIMOTO: [([usize; 3], f64); 5] = [
    ([88, 80, 10], 160.4),
    ([86, 64, 5], 148.3),
    ([118, 108, 11], 224.2),
    ([86, 78, 10], 155.7),
    ([81, 64, 4], 155.1),
];

impl Model {
    /// [`Estimate::of_mayo`] under these assumptions.
    pub(crate) fn of_mayo(self, parameters: &Parameters) -> Estimate {
        let (shape, k) = (parameters.shape(), parameters.vectors());
        let (n, m, o) = (shape.variables(), shape.equations(), shape.oil());
        let system =
            |variables: usize, equations: usize| System { order: 16, variables, equations };
        let intersection =
            (n + 1).saturating_sub(3 * o) as f64 * log2(16) + sparse_xl(system(n, 3 * m - 2));
        let quoted =
            HASHIMOTO.iter().find(|row| row.0 == [n, m, k]).map_or(f64::INFINITY, |row| row.1);
        let mut attacks = ESTIMATORS.applicable([
            ("direct attack by polynomial XL", "PXL", direct(system(k * n, m), self) + PRODUCT),
            (
                "direct attack by Hashimoto's method",
                "DirectAttack, quoted for these numbers",
                quoted,
            ),
            ("claw finding", "ClawFinding", claw_finding(m)),
            ("reconciliation", "ReconciliationAttack", sparse_xl(system(n - o, m)) + PRODUCT),
            ("Kipnis-Shamir", "KipnisShamir", kipnis_shamir(system(n, m), o) + PRODUCT),
            ("intersection attack", "IntersectionAttack", intersection + PRODUCT),
            ("wedge attack of 2025", "WedgeAttack", wedge(system(n, m), o) + PRODUCT),
        ]);
        // For these attacks we have only the reported cost on one set, by its (n, m, o, k).
        let reported = [
            ([86, 78, 8, 10], UNDERDETERMINED, "direct attack of 2026", 145.0),
            ([86, 64, 13, 5], STRUCTURAL_FORGERY, "structural forgery of 2026", 140.0),
            ([86, 64, 13, 5], MAYO_KEY_RECOVERY_2026, "key recovery of 2026", 161.3),
        ];
        for (_, source, name, cost) in reported.into_iter().filter(|row| row.0 == [n, m, o, k]) {
            attacks.push(source.classical(name, "we have not read the paper", cost));
        }
        Estimate::new(self, attacks)
    }
}

/// The cost in bit operations of claw finding, which forges by matching a list of values of the whipped map
/// against a list of hashes. This is the package's `ClawFinding`.
pub fn claw_finding(equations: usize) -> f64 {
    const HASH: f64 = 17.0;
    let (bits, evaluation) = (equations as f64 * log2(16), log2(36 * equations));
    let values = (bits + HASH - evaluation) / 2.0;
    log2_sum(evaluation + values, HASH + (bits - values).max(0.0)) - PACKAGE_OFFSET
}
