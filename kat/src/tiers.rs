//! Which sets a test takes, and how it spreads them over the cores.

use std::{env, iter, sync::Mutex, thread};

/// Sets that take long to sign, and differ from a quicker one only in their numbers.
const SLOW: [&str; 23] = [
    "gemss256",
    "whitegemss256",
    "sparsegemss256",
    "fgemss192",
    "fgemss256",
    "ringgemss10",
    "ringgemss20",
    "ringgemss50",
    "projectedringgemss10",
    "projectedringgemss20",
    "projectedringgemss50",
    "dualmodems256",
    "mayo1-r2",
    "mayo3-r2",
    "mayo5-r2",
    "uov-iii",
    "uov-v",
    "uov-ip-r2",
    "uov-ip-pkc-r2",
    "uov-iii-r2",
    "uov-iii-pkc-r2",
    "uov-v-r2",
    "uov-v-pkc-r2",
];

/// Together these reach every kernel: each way to cut a binary field, both Frobenius maps, each mode, each
/// small field and each solver, both fields and forms of key of MAYO and UOV, and both sizes of SNOVA's blocks.
const USUAL: [&str; 18] = [
    "gemss128",
    "redgemss128",
    "bluegemss192",
    "redgemss256",
    "saltedfgemss128",
    "dualmodems192",
    "himq3",
    "rainbowq31n56",
    "ttsq16n64",
    "hmfevq31n44",
    "hmfevq256n39",
    "3icp",
    "uov-is-pkc",
    "uov-ip",
    "mayo1",
    "mayo2",
    "snova-i-k",
    "snova-v-s",
];

/// Whether `MQSIG_SETS` lists this set, is `all`, or is not there.
pub fn is_chosen(set: &str) -> bool {
    env::var("MQSIG_SETS")
        .map_or(true, |list| list.split(',').any(|name| name == set || name == "all"))
}

/// The same for a test that signs several times, which takes the slow sets only on request.
pub fn is_chosen_to_repeat(set: &str) -> bool {
    is_chosen(set) && (env::var_os("MQSIG_SETS").is_some() || !SLOW.contains(&set))
}

/// The same for the costliest checks, which take other than the usual sets only on request.
pub fn is_chosen_for_costly_checks(set: &str) -> bool {
    is_chosen(set) && (env::var_os("MQSIG_SETS").is_some() || USUAL.contains(&set))
}

/// Checks each item, on as many threads as there are cores. A slow test would otherwise leave them idle.
pub fn on_threads<T>(items: impl Iterator<Item = T> + Send, check: impl Fn(T) + Sync) {
    if cfg!(target_family = "wasm") {
        // WebAssembly cannot start a thread.
        return items.for_each(check);
    }
    let items = Mutex::new(items);
    let next = || items.lock().expect("no check runs under the lock").next();
    thread::scope(|scope| {
        for _ in 0..thread::available_parallelism().map_or(1, usize::from) {
            scope.spawn(|| iter::from_fn(next).for_each(&check));
        }
    });
}
