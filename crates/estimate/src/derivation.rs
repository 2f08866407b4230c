//! HFEv- parameters by the criteria of GeMSS's paper, which the attacks of 2021 overturned.

use mqsig::{Design, hfev::Parameters};

use crate::{
    Error, check_range,
    generic::BOOLEAN_SOLVE,
    series::{log2, log2_binomial},
};

/// A set that met its level by the criteria of 2019. **It is broken.**
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Derivation {
    /// The level that was asked for, in bits.
    pub level: usize,
    /// The set. Its own level, which selects the hashes, is the next of 128, 192 and 256.
    pub parameters: Parameters,
}

impl Derivation {
    /// Sections 8.5 and 9.6: the fewest equations for this level and these iterations, and then three
    /// modifiers for each degree of regularity that plain HFE of this `degree` lacks. Half of them,
    /// rounded up, are vinegar.
    pub fn new(level: usize, degree: usize, iterations: usize) -> Result<Self, Error> {
        check_range("the level", level, [64, 256])?;
        check_range("the degree D", degree, [3, 8193])?;
        check_range("the iterations", iterations, [1, 16])?;
        let against_solving = (level as f64 / BOOLEAN_SOLVE).ceil() as usize;
        let m = against_solving.max((level * (iterations + 1)).div_ceil(iterations));
        let needed = required_regularity(level, m).expect("a degree below m/2 is enough");
        let modifiers = 3 * needed.saturating_sub(plain_regularity(degree));
        let (delta, hash_level) = (modifiers / 2, level.next_multiple_of(64).max(128));
        let design =
            Design::new(hash_level, degree, m + delta, delta, modifiers - delta, iterations);
        Ok(Self { level, parameters: design.parameters()? })
    }

    /// Section 9.4: FGeMSS(n). Its level is the highest that its one iteration allows.
    pub fn fgemss(n: usize) -> Result<Self, Error> {
        let parameters = Design::fgemss(n).parameters()?;
        Ok(Self { level: parameters.shape().equations() / 2, parameters })
    }
}

/// Table 12: the least degree at which a Groebner basis of m equations costs 2^`level`.
pub fn required_regularity(level: usize, equations: usize) -> Option<usize> {
    (0..=equations / 2).find(|&degree| 2.0 * log2_binomial(equations, degree) >= level as f64)
}

/// Table 11: the degree of regularity that HFE without modifiers was seen to have.
fn plain_regularity(degree: usize) -> usize {
    3 + [17, 129, 513, 4097].iter().filter(|&&step| degree >= step).count()
}

/// Section 8.6's shortcut (22) to Δ + v. It gives about half of what Table 20 asks for.
pub fn approximate_modifiers(level: usize, equations: usize, degree: usize) -> f64 {
    1.5 * level as f64 / log2(equations) - 6.09 - 1.08 * log2(degree)
}
