//! Times that papers print, as cycles of this machine's clock.

use std::hint::black_box;

use crate::race::Contender;

/// The cycles of an operation in a set's paper, if it gives them.
pub fn cycles(set: &str, operation: &str) -> Option<f64> {
    let [keygen, sign, verify] = match set {
        // Table 6 of *GeMSS: A Great Multivariate Short Signature*: MQsoft, its fastest code, on Skylake.
        "gemss128" => [38.5e6, 750e6, 82e3].map(Some),
        "bluegemss128" => [39.3e6, 106e6, 111e3].map(Some),
        "redgemss128" => [39.2e6, 2.79e6, 109e3].map(Some),
        "gemss192" => [175e6, 2320e6, 239e3].map(Some),
        "bluegemss192" => [172e6, 331e6, 252e3].map(Some),
        "redgemss192" => [171e6, 8.38e6, 255e3].map(Some),
        "gemss256" => [532e6, 3640e6, 566e3].map(Some),
        "bluegemss256" => [529e6, 545e6, 583e3].map(Some),
        "redgemss256" => [523e6, 12.9e6, 588e3].map(Some),
        // Second-hand: we have not seen the authors' own table. These are the Ice Lake cycles that they
        // are reported to publish for round 3 with GFNI. They sign from the seed and verify from a
        // compact key, so only our rows that do the same are compared.
        "mayo1" => {
            return match operation {
                "keygen" => Some(66e3),
                "sign" | "unchecked sign" => Some(166e3),
                "decode+verify" | "borrow+verify" => Some(74e3),
                _ => None,
            };
        }
        // Second-hand: PQShield's nist-sigs-zoo timed the code of SNOVA's authors on a Xeon 8488C.
        "snova-i-k" => [166e3, 621e3, 232e3].map(Some),
        "snova-i-b" => [290e3, 665e3, 212e3].map(Some),
        "snova-i-s" => [230e3, 491e3, 188e3].map(Some),
        "snova-iii-k" => [676e3, 1340e3, 484e3].map(Some),
        "snova-iii-b" => [583e3, 1456e3, 485e3].map(Some),
        "snova-iii-s" => [695e3, 1698e3, 502e3].map(Some),
        "snova-v-k" => [4295e3, 3554e3, 1043e3].map(Some),
        "snova-v-b" => [5671e3, 3515e3, 797e3].map(Some),
        "snova-v-s" => [6976e3, 3758e3, 789e3].map(Some),
        // Table 9 of *HiMQ-3: A High Speed Signature Scheme based on Multivariate Quadratic Equations*.
        "himq3" => [50_593_934., 21_594., 17_960.].map(Some),
        "himq3f" => [79_256_175., 25_613., 14_645.].map(Some),
        "rainbowq256n79" => [641_010_138., 66_179., 23_942.].map(Some),
        // Table 4 of the HMFEv paper, in milliseconds at 3.4 GHz.
        "hmfevq31n44" => timed(3.4, 0.131, 0.0085),
        "hmfevq256n39" => timed(3.4, 0.261, 0.0236),
        "hmfevq31n68" => timed(3.4, 0.259, 0.0259),
        "hmfevq256n61" => timed(3.4, 0.443, 0.063),
        _ if !operation.starts_with("sum") && !operation.starts_with("chain") => return None,
        // Tables 4 to 6 of *Using GeMSS128 in a ring signature scheme*, at 2.4 GHz.
        "ringgemss5" => timed(2.4, 6470., 0.8),
        "ringgemss10" => timed(2.4, 7020., 1.4),
        "ringgemss20" => timed(2.4, 12340., 3.0),
        "ringgemss50" => timed(2.4, 12440., 10.0),
        "projectedringgemss5" => timed(2.4, 3640., 0.8),
        "projectedringgemss10" => timed(2.4, 4080., 1.4),
        "projectedringgemss20" => timed(2.4, 6220., 3.0),
        "projectedringgemss50" => timed(2.4, 7060., 9.4),
        "ringrainbow5" => timed(2.4, 1., 1.2),
        "ringrainbow10" => timed(2.4, 3., 3.0),
        "ringrainbow20" => timed(2.4, 10., 9.6),
        "ringrainbow50" => timed(2.4, 103., 105.0),
        _ => return None,
    };
    match operation {
        "keygen" | "keygen into a slice" => keygen,
        _ if operation.contains("verify") => verify,
        _ if operation.contains("sign") => sign,
        _ => None,
    }
}

/// The cycles of signing and verification, from their milliseconds.
fn timed(gigahertz: f64, sign: f64, verify: f64) -> [Option<f64>; 3] {
    [None, Some(sign * gigahertz * 1e6), Some(verify * gigahertz * 1e6)]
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
