//! `estimate` and `design`.

use serde_json::Value;

use crate::folder::Folder;

fn json(line: &str) -> Value {
    serde_json::from_str(&Folder::new().ok(&format!("{line} --json"))).unwrap()
}

#[test]
fn flags_give_the_attacks_of_the_named_set() {
    for (set, flags) in [
        ("gemss128", "--degree 513 --n 174 --delta 12 --vinegar 12"),
        (
            "projectedringgemss5",
            "--degree 513 --n 178 --delta 12 --vinegar 12 --projection 2 --members 5",
        ),
        (
            "dualmodefgemss128",
            "--degree 129 --n 266 --delta 10 --vinegar 11 --iterations 1 --dual-mode 2",
        ),
        ("rainbowq31n64", "--family rainbow --field 31 --vinegar 24 --layers 20,20"),
        ("himq3", "--family himq3 --field 256 --vinegar 31 --layers 15,15,14"),
        ("hmfevq31n44", "--family hmfev --field 31 --unknowns 2 --degree 18 --vinegar 8"),
        ("multihfe3", "--family multihfe --unknowns 3 --degree 9"),
    ] {
        let named = json(&format!("estimate --scheme {set}"));
        assert!(named["attacks"].as_array().unwrap().contains(&named["cheapest"]));
        assert_eq!(named["attacks"], json(&format!("estimate {flags}"))["attacks"], "{set}");
    }
}

#[test]
fn the_verdict_is_never_the_claim() {
    let folder = Folder::signed();
    let verdict = |set: &str| {
        folder.ok(&format!("estimate --scheme {set}")).lines().last().unwrap().to_owned()
    };
    assert!(
        verdict("gemss128").contains("2^71.8") && verdict("gemss128").contains("our fitted model")
    );
    for set in ["himq3", "hmfevq256n61", "3icp", "multihfe3"] {
        assert!(verdict(set).contains("broken") && !verdict(set).contains("2^"));
        assert!(json(&format!("estimate --scheme {set}"))["estimated_level"].is_null());
    }
    let large = folder.ok("estimate --family rainbow --field 256 --vinegar 96 --layers 36,64");
    assert!(large.contains("not secure"), "{large}");
    let inspected = folder.ok("inspect a.pub");
    assert!(inspected.contains("128 bits") && inspected.contains("at most 2^5"), "{inspected}");
    let first = &json("list")[0];
    assert_eq!(
        (first["claimed_level"].as_u64(), first["estimated_level"].as_f64().map(f64::round)),
        (Some(128), Some(72.0))
    );
}

/// The test fails unless `design` prints this very declaration.
macro_rules! declared {
    ($($line:tt)+) => {
        $($line)+
        const DECLARATION: &str = stringify!($($line)+);
    };
}

declared!(
    mqsig::hfev_set! { pub Custom { name: "custom", level: 128, degree: 513, n: 174, delta: 12, vinegar: 12, iterations: 4 } }
);

#[test]
fn design_prints_a_declaration_that_compiles() {
    let (design, set) = (
        json("design --level 128 --degree 513 --iterations 4"),
        <Custom as mqsig::ParameterSet>::SET,
    );
    let words = |text: &str| String::from_iter(text.split_whitespace());
    assert_eq!(words(design["declaration"].as_str().unwrap()), words(DECLARATION));
    assert_eq!(
        [&design["public_key_bytes"], &design["signature_bytes"]],
        [set.public_key_len(), set.signature_len()].map(Value::from).each_ref()
    );
    let text = Folder::new().ok("design --fgemss 402");
    assert!(text.contains("D = 640, n = 402, delta = 18, v = 18") && text.contains("broken"));
}

#[test]
fn senseless_numbers_are_refused() {
    let refuses = |line: &str, words: &str| Folder::new().fails(line, 2, words);
    refuses("design --level 1000000", "the level must be from 64 to 256");
    refuses("design --level 99999999999999999999999", "--level");
    refuses("design --level 128 --degree 7", "2^i or 2^i + 2^j");
    refuses("design --level 128 --iterations 0", "from 1 to 16");
    refuses("design --fgemss 9", "from 236 to 537");
    refuses(
        "estimate --degree 17 --n 1000000000 --delta 1 --vinegar 1",
        "n must be from 4 to 4096",
    );
    refuses("estimate --degree 17 --n 50 --delta 50 --vinegar 1", "delta must be");
    refuses("estimate --degree 17 --n 50 --vinegar 1", "needs --delta");
    refuses("estimate --family rainbow --field 256 --vinegar 68 --layers 44", "UOV");
    refuses("estimate --field 16 --vinegar 36 --layers 32,32", "needs --family");
    refuses("estimate --degree 513 --n 174 --delta 12 --vinegar 12 --dual-mode 2", "256 equations");
    refuses("estimate --scheme himq3 --members 3", "can form a ring");
    refuses("estimate --scheme gemss128 --members 0", "members must be");
}

#[test]
fn sets_that_cannot_sign_every_message_get_a_warning() {
    let warning = |line: &str| {
        let output = Folder::new().piped(line, b"");
        assert!(output.status.success(), "{output:?}");
        String::from_utf8(output.stderr).unwrap()
    };
    let hfev = "estimate --degree 17 --n 31 --delta 3 --vinegar";
    let hmfev = "estimate --family hmfev --field 31 --unknowns 2 --degree 18 --vinegar";
    assert!(warning("design --level 64 --iterations 1").contains("cannot sign about 37%"));
    assert!(warning("design --level 64 --iterations 1 --json").contains("delta + v to 6"));
    assert!(warning(&format!("{hfev} 2")).contains("one in 2^44"));
    assert!(warning(&format!("{hfev} 3 --projection 6")).contains("about 84%"));
    assert!(warning(&format!("{hmfev} 1")).contains("one in 2^45"));
    for line in [&format!("{hfev} 3"), &format!("{hmfev} 2"), "design --level 128"] {
        assert_eq!(warning(line), "");
    }
}

#[test]
fn several_sets_give_each_one_s_own_report() {
    let (both, all) = (json("estimate --scheme gemss128 --scheme himq3"), json("estimate --all"));
    assert_eq!(
        both,
        Value::from([json("estimate --scheme gemss128"), json("estimate --scheme himq3")])
    );
    let list = json("list");
    let column = |rows: &Value, name: &str| {
        Vec::from_iter(rows.as_array().unwrap().iter().map(|row| row[name].clone()))
    };
    assert_eq!(column(&all, "scheme"), column(&list, "name"));
    assert_eq!(column(&all, "estimated_level"), column(&list, "estimated_level"));
    let table = Folder::new().ok("estimate --scheme gemss128 himq3");
    assert!(
        table.lines().count() == 3 && table.contains("2^71.8") && table.contains("broken, with"),
        "{table}"
    );
    Folder::new().fails("estimate --scheme gemss128 himq3 --members 3", 2, "himq3: only HFEv-");
}

#[test]
fn omega_scales_the_formulas_that_have_one() {
    let cost = |flags: &str, name: &str| {
        let report = json(&format!("estimate --scheme {flags}"));
        let attack =
            report["attacks"].as_array().unwrap().iter().find(|attack| attack["name"] == name);
        attack.unwrap()["log2_cost"].as_f64().unwrap()
    };
    for (set, attack, own) in [
        ("gemss128", "rank attack of 2021", 2.81),
        ("gemss128", "Groebner basis, at the lower bound on its degree", 2.0),
        ("hmfevq31n44", "MinRank", 2.0),
    ] {
        let ratio = cost(&format!("{set} --omega 2.5"), attack) / cost(set, attack);
        assert!((ratio - 2.5 / own).abs() < 1e-9, "{attack}: {ratio}");
    }
    assert_eq!(cost("gemss128 --omega 3", "BooleanSolve"), cost("gemss128", "BooleanSolve"));
    let text = Folder::new().ok("estimate --scheme gemss128 --omega 2.5");
    assert!(text.contains("2.5, in every formula") && !text.contains("2.81"), "{text}");
    for omega in ["1.9", "3.1", "NaN", "inf"] {
        Folder::new().fails(&format!("estimate --all --omega {omega}"), 2, "from 2 to 3");
    }
}

#[test]
fn snova_gets_no_figure_that_would_pass_for_its_strength() {
    let folder = Folder::new();
    let report = folder.json("estimate --json --scheme snova-i-k");
    assert!(
        report["estimated_level"].is_null() && report["attacks"].as_array().unwrap().len() == 4
    );
    assert!(report["not_counted"].as_str().unwrap().contains("wedge attack"));
    assert!(folder.ok("estimate --scheme snova-i-k").contains("unknown, and perhaps far below"));
}
