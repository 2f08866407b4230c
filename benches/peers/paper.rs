//! Times that papers print, as cycles of this machine's clock.

use std::hint::black_box;

use mqsig::Set;

use crate::race::Contender;

/// The cycles of an operation in a set's paper, if it gives them.
pub fn cycles(set: &Set, operation: &str) -> Option<f64> {
    // Table 9 of *HiMQ-3: A High Speed Signature Scheme based on Multivariate Quadratic Equations*.
    let [keygen, sign, verify] = match set.name() {
        "himq3" => [50_593_934., 21_594., 17_960.].map(Some),
        "himq3f" => [79_256_175., 25_613., 14_645.].map(Some),
        "rainbowq256n79" => [641_010_138., 66_179., 23_942.].map(Some),
        _ => return None,
    };
    match operation {
        "keygen" => keygen,
        "verify" => verify,
        _ if operation.contains("sign") => sign,
        _ => None,
    }
}

/// Takes as long per operation as `cycles` of the clock do at that moment.
pub fn clock(cycles: f64) -> Contender<'static> {
    const STEPS: u32 = 100_000;
    // Each of a step's two instructions waits one cycle for the other.
    Contender::scaled(f64::from(2 * STEPS) / cycles, |_| {
        let (mut word, key) = black_box((1u64, 3u64));
        (0..STEPS).for_each(|_| word = (word ^ key).rotate_left(5));
        black_box(word);
        Ok(())
    })
}
