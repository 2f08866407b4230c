//! What the checks share.

pub mod verifier;
pub mod vinegar;

use std::env;

use mqsig::{
    AnySet, AnySigningKey, Backend, Family, Set,
    kem::DecapsulationKey,
    ring::{AnyRing, Construction},
    signature::Keypair,
};
use mqsig_kat::tiers;
use rand::{SeedableRng, rngs::StdRng};

/// The sets that `MQSIG_SETS` lists, or else [the usual ones](tiers::is_chosen_for_costly_checks).
pub fn sets() -> Vec<&'static Set> {
    let is_chosen = |set: &&Set| tiers::is_chosen_for_costly_checks(set.name());
    let sets = Vec::from_iter(Set::all().iter().copied().filter(is_chosen));
    assert!(!sets.is_empty(), "MQSIG_SETS names no set");
    sets
}

/// Whether the set is of MAYO, SNOVA or UOV, whose signatures have secret vinegar.
pub fn is_oil(set: &Set) -> bool {
    matches!(set.family(), Family::Mayo(_) | Family::Snova(_) | Family::Uov(_))
}

/// The key with this number, whose seed looks random.
pub fn key(set: &Set, number: u64) -> AnySigningKey {
    AnySigningKey::try_generate_from_rng(set, &mut StdRng::seed_from_u64(number)).expect("it signs")
}

/// Each of [`sets`] on the fastest back end. The HFEv- sets that reach every kernel, the other families and
/// the sets that `MQSIG_SETS` names are on the others too.
pub fn cases() -> Vec<(&'static Set, Backend)> {
    const FEW: [&str; 4] = ["redgemss128", "bluegemss192", "redgemss256", "dualmodems192"];
    let everywhere = |set: &Set| {
        FEW.contains(&set.name())
            || set.hfev_parameters().is_none()
            || env::var("MQSIG_SETS").is_ok_and(|list| list != "all")
    };
    let all =
        sets().into_iter().flat_map(|set| Backend::available().map(move |backend| (set, backend)));
    all.filter(|&(set, backend)| backend == Backend::detect() || everywhere(set)).collect()
}

/// The key for encapsulation with this number.
pub fn kem_key(set: &Set, number: u64) -> DecapsulationKey<AnySet> {
    DecapsulationKey::try_generate_from_rng(set, &mut StdRng::seed_from_u64(number))
        .expect("it encapsulates")
}

/// The ring of the keys with the first numbers.
pub fn ring(set: &Set, construction: Construction, size: u64) -> AnyRing {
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
