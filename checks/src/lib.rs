//! What the checks share.

use std::env;

use mqsig::{AnySigningKey, Set};
use rand::{SeedableRng, rngs::StdRng};

/// The sets that `MQSIG_SETS` lists, or all of them.
pub fn sets() -> Vec<&'static Set> {
    match env::var("MQSIG_SETS") {
        Ok(list) => list.split(',').map(|name| Set::find(name).expect("in MQSIG_SETS")).collect(),
        Err(_) => Set::all().to_vec(),
    }
}

/// The key with this number, whose seed looks random.
pub fn key(set: &'static Set, number: u64) -> AnySigningKey {
    let Ok(key) = AnySigningKey::try_generate_from_rng(set, &mut StdRng::seed_from_u64(number));
    key
}
