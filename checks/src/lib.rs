//! What the checks share.

pub mod vinegar;

use std::env;

use mqsig::{
    AnySet, AnySigningKey, Backend, Set,
    kem::{DecapsulationKey, KemSet},
    ring::{AnyRing, Construction},
    signature::Keypair,
};
use mqsig_kat::tiers;
use rand::{SeedableRng, rngs::StdRng};

/// The sets that `MQSIG_SETS` lists, or all of them.
pub fn sets() -> Vec<&'static Set> {
    let sets =
        Vec::from_iter(Set::all().iter().copied().filter(|set| tiers::is_chosen(set.name())));
    assert!(!sets.is_empty(), "MQSIG_SETS names no set");
    sets
}

/// The same without the slowest, unless they are asked for.
pub fn quick_sets() -> Vec<&'static Set> {
    sets().into_iter().filter(|set| tiers::is_chosen_to_repeat(set.name())).collect()
}

/// Whether the set is of MAYO or UOV, whose keys sign in another way once they are expanded.
pub fn is_oil(set: &Set) -> bool {
    ["mayo", "uov"].contains(&set.family())
}

/// The key with this number, whose seed looks random.
pub fn key(set: &'static Set, number: u64) -> AnySigningKey {
    let Ok(key) = AnySigningKey::try_generate_from_rng(set, &mut StdRng::seed_from_u64(number));
    key
}

/// Each set on the fastest back end. The HFEv- sets that reach every kernel, the quick families and
/// what `MQSIG_SETS` lists are on the others too.
pub fn cases() -> Vec<(&'static Set, Backend)> {
    const FEW: [&str; 4] = ["redgemss128", "bluegemss192", "redgemss256", "dualmodems192"];
    let everywhere = |set: &Set| {
        FEW.contains(&set.name())
            || (set.hfev_parameters().is_none() && tiers::is_chosen_to_repeat(set.name()))
            || env::var_os("MQSIG_SETS").is_some()
    };
    let all =
        sets().into_iter().flat_map(|set| Backend::available().map(move |backend| (set, backend)));
    all.filter(|&(set, backend)| backend == Backend::detect() || everywhere(set)).collect()
}

/// The same for key encapsulation.
pub fn kem_key(set: &'static KemSet, number: u64) -> DecapsulationKey<AnySet> {
    let Ok(key) = DecapsulationKey::try_generate_from_rng(set, &mut StdRng::seed_from_u64(number));
    key
}

/// The ring of the keys with the first numbers.
pub fn ring(set: &'static Set, construction: Construction, size: u64) -> AnyRing {
    let ring = AnyRing::new((0..size).map(|number| key(set, number).verifying_key()));
    ring.and_then(|ring| ring.with_construction(construction)).expect("they make a ring")
}

/// A ring of three under each construction, for a quick set over each field.
pub fn rings() -> Vec<AnyRing> {
    let sets = ["redgemss128", "ttsq16n64", "rainbowq31n56", "ringrainbow5"]
        .map(|name| Set::find(name).expect("it is named"));
    sets.into_iter()
        .flat_map(|set| Construction::ALL.iter().map(move |&each| ring(set, each, 3)))
        .collect()
}
