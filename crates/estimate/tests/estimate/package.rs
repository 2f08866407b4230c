//! UOV and MAYO against version 2.1.1 of the package `cryptographic-estimators`, with its defaults.

use estimate::{Estimate, Model};
use mqsig::{Family, Set, mayo, uov};

/// Zero stands for a figure that the package did not give.
fn compare<const N: usize>(names: [&str; N], rows: &[(&str, [f64; N])]) {
    for (set, figures) in rows {
        let estimate = Estimate::of_set(Set::find(set).unwrap()).unwrap();
        for (name, figure) in names.iter().zip(figures).filter(|pair| *pair.1 > 0.0) {
            let ours =
                estimate.cheapest_of(|attack| attack.name.contains(name)).expect(name).log2_cost;
            assert!((ours - figure).abs() < 1.0, "{set}, {name}: {ours}");
        }
    }
}

#[test]
fn uov_agrees_within_a_bit() {
    compare(
        ["direct", "Kipnis", "collision", "intersection", "wedge"],
        &[
            ("uov-is", [158.49, 152.5, 141.02, 0.0, 0.0]),
            ("uov-ip", [138.45, 257.31, 193.27, 200.02, 152.81]),
            ("uov-iii", [214.08, 419.26, 301.61, 0.0, 225.77]),
            ("uov-v", [280.68, 564.45, 397.81, 0.0, 294.9]),
            ("uov-ip-r2", [134.48, 217.06, 189.25, 164.61, 139.63]),
            ("uov-iii-r2", [214.08, 347.07, 301.61, 0.0, 205.86]),
            ("uov-v-r2", [280.68, 444.21, 397.81, 0.0, 256.72]),
        ],
    );
}

#[test]
fn mayo_agrees_within_a_bit() {
    compare(
        ["claw", "wedge", "reconciliation", "Kipnis", "intersection"],
        &[
            ("mayo1", [174.2, 0.0, 201.9, 311.3, 363.2]),
            ("mayo2", [142.1, 0.0, 167.2, 263.2, 303.7]),
            ("mayo3", [230.5, 0.0, 261.9, 416.4, 481.8]),
            ("mayo1-r2", [170.2, 0.0, 197.3, 303.2, 354.5]),
            ("mayo2-r2", [142.1, 112.6, 167.2, 210.9, 227.6]),
        ],
    );
}

#[test]
fn extreme_numbers_give_finite_costs() {
    let sizes = [1, 2, 4, 9, 10, 128, 160, 256, 384];
    let pairs = || sizes.into_iter().flat_map(|n| sizes.map(|m| (n, m)));
    let uov = pairs().flat_map(|(n, m)| [16, 256].map(|q| uov::Parameters::new(q, n, m)));
    let mayo = pairs().flat_map(|(n, m)| {
        [(4, 1), (2, 2), (32, 16)].map(|(o, k)| mayo::Parameters::new(128, n, m, o, k))
    });
    let families = uov.flatten().map(Family::Uov).chain(mayo.flatten().map(Family::Mayo));
    let estimates = families.map(|family| Model::default().of_family(&family).unwrap());
    let costs = Vec::from_iter(estimates.map(|estimate| estimate.cheapest().log2_cost));
    assert!(costs.len() > 50 && costs.iter().all(|cost| (0.0..1e4).contains(cost)), "{costs:?}");
}
