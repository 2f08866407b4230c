//! What the estimates tell a user.

use estimate::{Derivation, Error, Estimate, Hfev, Model};
use mqsig::{Set, ring::Construction};

#[test]
fn only_candidates_keep_their_claimed_level() {
    for set in Set::all() {
        let estimate = Estimate::of_set(set).unwrap();
        let unpriced = matches!(set.family_name(), "himq3" | "hmfev" | "3icp");
        assert_eq!(estimate.bits().is_none(), unpriced || set.family_name() == "snova", "{set}");
        // An attack on these has no known cost.
        if ["mayo1-r2", "mayo3-r2", "mayo5-r2"].contains(&set.name())
            || set.family_name() == "snova"
        {
            continue;
        }
        let keeps_it = estimate.bits().is_some_and(|bits| bits > set.claimed_level() as f64);
        assert_eq!(keeps_it, set.status() == mqsig::Status::Candidate, "{set}");
    }
    assert!(mqsig::kem::SETS.iter().all(|set| Estimate::of_set(set).unwrap().bits().is_none()));
}

#[test]
fn sums_and_the_dual_mode_fall_without_a_key() {
    let bits =
        |name: String| Estimate::of_set(Set::find(&name).unwrap()).unwrap().bits().unwrap().round();
    assert_eq!([5, 10, 20, 50].map(|k| bits(format!("ringgemss{k}"))), [55.0, 43.0, 37.0, 36.0]);
    assert_eq!(bits("dualmodefgemss128".into()), 64.0);
    let key = || Model::default().of_family(Set::find("ringgemss5").unwrap().family()).unwrap();
    let cheapest = |construction, k| key().with_ring(construction, k).unwrap().cheapest().name;
    assert_eq!(cheapest(Construction::Chain, 200), key().cheapest().name);
    assert_eq!(cheapest(Construction::Sum, 84), "sum ring: linear algebra");
}

#[test]
fn extreme_numbers_give_finite_costs_or_an_error() {
    let values = [0, 1, 3, 4, 17, 4096, usize::MAX];
    let mut accepted = 0;
    for index in 0..values.len().pow(5) {
        let [degree, n, delta, vinegar, projection] =
            [0, 1, 2, 3, 4].map(|digit| values[index / values.len().pow(digit) % values.len()]);
        let mut set = Hfev::new(degree, n, delta, vinegar, 1);
        set.projection = projection;
        // The largest field takes a tenth of a second, so it gets few of the cases.
        if n == 4096 && (degree, delta, projection) != (17, 17, 0) {
            continue;
        }
        if let Ok(estimate) = set.estimate().and_then(|it| it.with_ring(Construction::Sum, 256)) {
            assert!(
                estimate.attacks().iter().all(|attack| (0.0..1e6).contains(&attack.log2_cost)),
                "{set:?}"
            );
            accepted += 1;
        }
    }
    assert!(accepted > 100);
    assert!(matches!(Derivation::new(usize::MAX, 513, 4), Err(Error::Range { .. })));
    assert!(matches!(Derivation::new(128, 7, 4), Err(Error::Definition(_))));
    assert!(Derivation::fgemss(usize::MAX).is_err() && Derivation::new(128, 17, 0).is_err());
}

#[test]
fn a_thin_last_layer_falls_to_high_rank() {
    use mqsig::layered::{Parameters, Scheme};
    let set = Parameters::new(Scheme::Rainbow, 256, 68, &[79, 1]).unwrap();
    let cheapest =
        *Estimate::of_set(&Set::custom_layered("thin", 128, set).unwrap()).unwrap().cheapest();
    assert_eq!((cheapest.name, cheapest.log2_cost.round()), ("HighRank", 27.0));
}

#[test]
fn no_cost_is_below_one_operation() {
    for delta in 0..=2 {
        let estimate = estimate::Hfev::new(3, 4, delta, 4, 1).estimate().unwrap();
        assert!(estimate.attacks().iter().all(|attack| attack.log2_cost.is_sign_positive()));
    }
}
