//! Toy sets. Each has at least 64 bits of equations, so no edit of a signature is valid by luck.

use std::{env, sync::LazyLock};

use mqsig::{
    Design, Set,
    layered::{
        self,
        Scheme::{Himq3, Himq3f, Rainbow, Tts},
    },
    mayo::{self, Round},
    multihfe, uov,
};
use mqsig_kat::tiers;

/// Every family, small field, solver and mode but the dual one, which has no toy size.
static TOYS: LazyLock<Vec<Set>> = LazyLock::new(|| {
    let hfev = |name, design| Set::custom(name, design).unwrap();
    let layers = |name, scheme, order, vinegar, sizes: &[usize]| {
        let parameters = layered::Parameters::new(scheme, order, vinegar, sizes);
        Set::custom_layered(name, 1, parameters.unwrap()).unwrap()
    };
    let system = |name, parameters: Result<_, multihfe::ParameterError>| {
        Set::custom_multihfe(name, 1, parameters.unwrap()).unwrap()
    };
    let oil = |name, order, n, m, compact| {
        let parameters = uov::Parameters::new(order, n, m).unwrap().with_compact_key(compact);
        Set::custom_uov(name, 1, parameters).unwrap()
    };
    let whipped = |name, n, o, k, round| {
        let parameters = mayo::Parameters::new(128, n, 18, o, k).unwrap().with_round(round);
        Set::custom_mayo(name, parameters).unwrap()
    };
    let blocks = |numbers| Set::define("snova", &format!("snova {numbers}")).unwrap();
    let toys = vec![
        hfev("feistel", Design::new(192, 9, 68, 4, 4, 2).round2(true)),
        hfev(
            "projected",
            Design::new(128, 17, 71, 4, 4, 1).projection(1).sparse(1).separated(true),
        ),
        hfev("salted", Design::new(256, 6, 69, 4, 4, 1).salted(true)),
        layers("rainbowq16", Rainbow, 16, 8, &[8, 9]),
        layers("rainbowq31", Rainbow, 31, 10, &[7, 8]),
        layers("rainbowq256", Rainbow, 256, 6, &[3, 2, 4]),
        layers("tts", Tts, 31, 8, &[7, 7]),
        layers("himq3", Himq3, 256, 7, &[3, 3, 3]),
        layers("himq3f", Himq3f, 256, 6, &[3, 3, 3]),
        system("hmfevq31", multihfe::Parameters::hmfev(31, 2, 7, 4)),
        system("hmfevq256", multihfe::Parameters::hmfev(256, 3, 3, 4)),
        system("3icp", multihfe::Parameters::three_ic_p(7)),
        oil("uovq16", 16, 44, 18, true),
        oil("uovq256", 256, 23, 9, false),
        whipped("mayo", 24, 4, 5, Round::Three),
        whipped("mayor2", 23, 9, 2, Round::Two),
        blocks("n=8 m=3 oil=3 block=2 vectors=3"),
        blocks("n=8 m=4 oil=2 block=3 vectors=3"),
    ];
    for named in Set::all() {
        assert!(
            toys.iter().any(|toy| toy.family_name() == named.family_name()),
            "{named} needs a toy"
        );
    }
    toys
});

/// The toys, or the named sets that `MQSIG_SETS` lists.
pub static SETS: LazyLock<Vec<&'static Set>> = LazyLock::new(|| {
    if env::var_os("MQSIG_SETS").is_none() {
        return TOYS.iter().collect();
    }
    let sets = Vec::from_iter(Set::all().iter().copied().filter(|s| tiers::is_chosen(s.name())));
    assert!(!sets.is_empty(), "MQSIG_SETS names no set");
    sets
});

/// The toy of this name.
pub fn toy(name: &str) -> &'static Set {
    TOYS.iter().find(|toy| toy.name() == name).unwrap()
}
