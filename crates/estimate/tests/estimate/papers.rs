//! The papers' tables, from the formulas. Entries that differ are pinned at both values, and
//! `src/models.md` says why.

use estimate::{
    Computer, Derivation, Estimate, Hfev, approximate_modifiers, grover_qubits,
    required_regularity, series::binary_regularity,
};
use mqsig::Set;

const LEVELS: [(usize, usize); 3] = [(128, 162), (192, 243), (256, 324)];

fn named(name: &str) -> Estimate {
    Estimate::of_set(Set::find(name).unwrap()).unwrap()
}

fn cost(estimate: &Estimate, attack: &str) -> f64 {
    estimate.attacks().iter().find(|known| known.name == attack).unwrap().log2_cost
}

fn gemss_costs(attack: &str) -> [f64; 3] {
    LEVELS.map(|(level, _)| cost(&named(&format!("gemss{level}")), attack))
}

/// The papers round down as often as to the nearest.
#[track_caller]
fn assert_printed<const N: usize>(ours: [f64; N], printed: [f64; N], unit: f64) {
    let agrees = |(ours, printed): (&f64, f64)| (-unit / 2.0..unit).contains(&(ours - printed));
    assert!(ours.iter().zip(printed).all(agrees), "{ours:?} is not {printed:?}");
}

#[test]
fn gemss_sections_8_1_and_8_2_and_tables_8_and_9() {
    // The last is printed as 329.98.
    assert_printed(gemss_costs("exhaustive search"), [166.87, 247.98, 329.06], 0.01);
    assert_printed(gemss_costs("Grover"), [104.56, 146.8, 188.54], 0.01);
    // The second is printed as 146.8.
    assert_printed(gemss_costs("Grover with fewer qubits"), [105.56, 147.8, 189.54], 0.01);
    // The smaller numbers are printed as 173, 254 and 336.
    assert_eq!(LEVELS.map(|(_, m)| grover_qubits(m)), [[328, 174], [490, 255], [652, 337]]);
    assert_printed(gemss_costs("approximation algorithm"), [141.99, 212.98, 283.98], 0.01);
    assert_printed(gemss_costs("BooleanSolve"), [128.3, 192.45, 256.6], 0.01);
    assert_printed(gemss_costs("QuantumBooleanSolve"), [74.84, 112.26, 149.68], 0.01);
}

#[test]
fn gemss_table_10() {
    let starts = [4, 9, 16, 24, 32, 41, 49, 58, 67];
    let small = starts.windows(2).zip(3..).map(|(pair, degree)| (pair[0]..pair[1], degree));
    for (range, degree) in small.chain([(154..164, 20), (234..244, 28), (316..326, 36)]) {
        let found = (1..400).filter(|&m| binary_regularity(m, m) == degree);
        assert_eq!(Vec::from_iter(found), Vec::from_iter(range));
    }
    // The table starts its first row at 3.
    assert_eq!(binary_regularity(3, 3), 2);
}

#[test]
fn gemss_tables_12_and_20_and_equation_22() {
    assert_eq!(LEVELS.map(|(level, m)| required_regularity(level, m).unwrap()), [14, 20, 27]);
    let groebner = gemss_costs("Groebner basis, at the lower bound on its degree");
    assert_printed(groebner, [131.16, 192.52, 260.86], 0.01);
    let sets = LEVELS.map(|(level, _)| Derivation::new(level, 513, 4).unwrap().parameters);
    assert_eq!(sets.map(|set| set.delta() + set.vinegar()), [24, 42, 63]);
    assert_printed(
        LEVELS.map(|(level, m)| approximate_modifiers(level, m, 513)),
        [10.35, 20.53, 30.23],
        0.01,
    );
}

/// The first set with D = 17 and Δ = v on which the attack costs the level.
fn least_vinegar(attack: &str) -> [Hfev; 3] {
    LEVELS.map(|(level, m)| {
        let mut sets = (1..).map(|v| Hfev::new(17, m + v, v, v, 4));
        sets.find(|set| cost(&set.estimate().unwrap(), attack) >= level as f64).unwrap()
    })
}

#[test]
fn gemss_tables_18_and_19() {
    let sets = least_vinegar("distinguishing attack");
    assert_eq!(sets.map(|set| set.vinegar), [4, 8, 11]);
    // The second numbers are printed as 102, 144 and 193.
    assert_eq!(
        sets.map(|set| set.distinguishing_numbers().unwrap()),
        [[7, 104], [10, 149], [12, 201]]
    );
    assert_eq!(least_vinegar("project-then-MinRank").map(|set| set.vinegar), [3, 6, 8]);
}

#[test]
fn ring_tables_2_and_3() {
    let check = |prefix: &str, attack: &str, printed: [i32; 4]| {
        let ours = [5, 10, 20, 50].map(|k| cost(&named(&format!("{prefix}ringgemss{k}")), attack));
        assert_eq!(ours.map(|cost| cost.floor() as i32), printed, "{prefix} {attack}: {ours:?}");
    };
    let groebner = "Groebner basis, at the lower bound on its degree";
    check("", "BooleanSolve", [131, 136, 144, 171]);
    check("", groebner, [138, 140, 136, 143]);
    check("", "rank attack of 2021", [140, 140, 141, 141]);
    check("", "sum ring: underdetermined system", [128, 128, 128, 128]);
    check("projected", "BooleanSolve", [131, 136, 144, 171]);
    check("projected", groebner, [132, 133, 129, 135]);
    check("projected", "rank attack of 2021, with projection", [135, 135, 136, 136]);
    check("projected", "sum ring: underdetermined system", [128, 128, 128, 129]);
    assert_printed(gemss_costs("rank attack of 2021"), [118.0, 120.0, 121.0], 1.0);
}

#[test]
fn himq_tables_5_and_8() {
    let attacks =
        ["direct attack by hybrid F5", "key recovery with good keys", "MinRank", "HighRank"];
    let costs = |set| attacks.map(|attack| cost(&named(set), attack));
    assert_printed(costs("himq3"), [131.0, 166.0, 155.0, 128.0], 1.0);
    assert_printed(costs("himq3f"), [129.0, 140.0, 131.0, 135.0], 1.0);
    // These are printed as 368 and 280.
    assert_eq!(["himq3", "himq3f"].map(|set| cost(&named(set), "Kipnis-Shamir")), [376.0, 296.0]);
}

#[test]
fn hmfev_s_sets_meet_their_levels_except_at_degree_17() {
    for set in Set::all().iter().filter(|set| set.family_name() == "hmfev") {
        let meets = |attack| cost(&named(set.name()), attack) >= set.claimed_level() as f64;
        assert!(meets("MinRank") && meets("direct attack by hybrid F5"), "{set}");
        // The paper says that this holds for all.
        assert_eq!(meets("direct attack at degree 17"), set.claimed_level() == 80, "{set}");
    }
}

#[test]
fn fitted_models_meet_the_values_they_were_fitted_to() {
    let support_minors = |projection| {
        let mut set = Hfev::new(513, 174, 12, 12, 4);
        set.projection = projection;
        cost(&set.estimate().unwrap(), "support-minors rank attack of 2022")
    };
    assert_printed([0, 14].map(support_minors), [72.0, 128.0], 1.0);
    let rainbow = |vinegar| {
        let set = mqsig::layered::Parameters::new(
            mqsig::layered::Scheme::Rainbow,
            16,
            vinegar,
            &[32, 32],
        );
        Estimate::of_set(&Set::custom_layered("fitted", 128, set.unwrap()).unwrap())
            .unwrap()
            .bits()
            .unwrap()
    };
    assert_printed([32, 36].map(rainbow), [61.0, 69.0], 1.0);
}

#[test]
fn every_derived_set_meets_its_level_by_the_attacks_of_2019() {
    for level in (64..=256).step_by(8) {
        for (degree, iterations) in
            [3, 16, 17, 128, 129, 513, 4097].into_iter().flat_map(|d| [1, 2, 4, 16].map(|i| (d, i)))
        {
            let set = Hfev::from(&Derivation::new(level, degree, iterations).unwrap().parameters);
            let estimate = set.estimate().unwrap();
            let old = estimate
                .cheapest_of(|a| a.is_in_gemss_paper() && a.computer == Computer::Classical);
            assert!(old.unwrap().log2_cost >= level as f64 - 1e-9, "{level} {set:?} {old:?}");
        }
    }
}
