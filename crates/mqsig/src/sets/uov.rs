//! UOV. The sets of round 3 are candidates, and those of round 2, which end in `R2`, are attacked.
//!
//! A set with `Pkc` in its name has a compact public key. **A seed must serve one set only.**

use scheme::Status::{Attacked, Candidate};
use uov::{ParameterSet, Parameters};

use super::{
    declare,
    named::{candidate, named_sets},
};
use crate::set::{Family, Set};

named_sets! {
    Uov(Parameters), [];
    "**A candidate**, and not a standard" {
        UovIs "uov-is" = set::<uov::UovIs>(128, "UOV-Is, in both rounds").standing(Candidate, IS);
        UovIsPkc "uov-is-pkc" = set::<uov::UovIsPkc>(128, "UOV-Is, in both rounds, compact key").standing(Candidate, IS);
        UovIp "uov-ip" = set::<uov::UovIp>(128, "UOV-Ip of round 3").standing(Candidate, IP);
        UovIpPkc "uov-ip-pkc" = set::<uov::UovIpPkc>(128, "UOV-Ip of round 3, compact key").standing(Candidate, IP);
        UovIii "uov-iii" = set::<uov::UovIii>(192, "UOV-III of round 3").standing(Candidate, III);
        UovIiiPkc "uov-iii-pkc" = set::<uov::UovIiiPkc>(192, "UOV-III of round 3, compact key").standing(Candidate, III);
        UovV "uov-v" = set::<uov::UovV>(256, "UOV-V of round 3").standing(Candidate, V);
        UovVPkc "uov-v-pkc" = set::<uov::UovVPkc>(256, "UOV-V of round 3, compact key").standing(Candidate, V);
    }
    "**Attacked**" {
        UovIpR2 "uov-ip-r2" = set::<uov::UovIpR2>(128, "UOV-Ip of round 2").standing(Attacked, IP_R2);
        UovIpPkcR2 "uov-ip-pkc-r2" = set::<uov::UovIpPkcR2>(128, "UOV-Ip of round 2, compact key").standing(Attacked, IP_R2);
        UovIiiR2 "uov-iii-r2" = set::<uov::UovIiiR2>(192, "UOV-III of round 2").standing(Attacked, III_R2);
        UovIiiPkcR2 "uov-iii-pkc-r2" = set::<uov::UovIiiPkcR2>(192, "UOV-III of round 2, compact key").standing(Attacked, III_R2);
        UovVR2 "uov-v-r2" = set::<uov::UovVR2>(256, "UOV-V of round 2").standing(Attacked, V_R2);
        UovVPkcR2 "uov-v-pkc-r2" = set::<uov::UovVPkcR2>(256, "UOV-V of round 2, compact key").standing(Attacked, V_R2);
    }
}

// `docs/references.md` gives the sources of these figures.
const IS: &str = candidate!(
    "its margin is thin: a collision search that needs much memory is estimated at 2^140.7 to 2^142.7, \
     and category 1 needs 2^143; key recovery is reported at 2^158.1 (ePrint 2026/2181, second-hand)"
);
const IP: &str = candidate!(
    "its margin is thin: a direct forgery is estimated at 2^138.4 to 2^144.3, and category 1 needs \
     2^143; key recovery is reported at 2^143.9 (ePrint 2026/2181, second-hand)"
);
const III: &str = candidate!(
    "key recovery is reported at 2^213.1 (ePrint 2026/298, second-hand), or at 2^209.3 by a review's \
     unproved variant, and category 3 needs 2^207"
);
const V: &str = candidate!(
    "its margin is thin or gone: key recovery is reported at 2^272.1 (ePrint 2026/298, second-hand), or \
     at 2^267.6 by a review's unproved variant, and category 5 needs 2^272"
);
const IP_R2: &str = "round 3 replaced these numbers, because key recovery is reported at 2^128, and \
    category 1 needs 2^143 (ePrint 2026/298, second-hand)";
const III_R2: &str = "round 3 replaced these numbers, because key recovery is reported at 2^182, and \
    category 3 needs 2^207 (ePrint 2026/298, second-hand)";
const V_R2: &str = "round 3 replaced these numbers, because key recovery is reported at 2^223, and \
    category 5 needs 2^272 (ePrint 2026/298, second-hand)";

const fn set<P: ParameterSet>(level: usize, description: &'static str) -> Set {
    Set::described(description, Family::Uov(*P::PARAMETERS), level)
}

#[doc(hidden)]
pub const fn __uov<P: ParameterSet>(name: &str, level: usize) -> Set {
    declare::custom(name, Family::Uov(*P::PARAMETERS), level)
}

/// Declares a UOV set. **Nobody has studied its numbers**, so its status is `Unassessed`.
///
/// ```
/// use mqsig::signature::{Keypair, Signer, Verifier};
/// use mqsig::{Generate, SigningKey};
///
/// mqsig::uov_set! { pub Toy { name: "toy", level: 16, field: 16, n: 20, m: 8 } }
/// mqsig::uov_set! { Short { name: "short", level: 16, field: 256, n: 9, m: 4, compact: true } }
///
/// let key = SigningKey::<Toy>::generate();
/// key.verifying_key().verify(b"message", &key.sign(b"message"))?;
/// # Ok::<(), mqsig::signature::Error>(())
/// ```
///
/// The field has 16 or 256 elements. `compact` asks for a compact public key.
/// There are m equations in n variables. The level is reported as the set's claim, and is not checked. The
/// set is no [`DigestSet`](crate::DigestSet), because UOV hashes the message together with a salt. Numbers that
/// make no sense do not compile, and the error says why.
#[macro_export]
macro_rules! uov_set {
    ($(#[$attribute:meta])* $visibility:vis $marker:ident {
        name: $name:expr, level: $level:expr, field: $order:expr, n: $n:expr, m: $m:expr
        $(, compact: $compact:expr)? $(,)?
    }) => {
        $crate::__set!($(#[$attribute])* $visibility $marker: Uov($crate::uov::Parameters) =
            $crate::__uov::<$crate::uov::Uov<{ $order }, { $n }, { $m } $(, { $compact })?>>($name, $level));
    };
}

#[cfg(feature = "alloc")]
impl Set {
    /// Makes a custom UOV set at run time. `claimed_level` is only reported, and not checked.
    pub fn custom_uov(
        name: &str,
        claimed_level: usize,
        parameters: Parameters,
    ) -> Result<Self, scheme::DefinitionError> {
        Self::of_family(name, Family::Uov(parameters), claimed_level)
    }
}

impl Set {
    /// Its numbers, if it is UOV.
    pub const fn uov_parameters(&self) -> Option<&Parameters> {
        if let Family::Uov(parameters) = self.family() { Some(parameters) } else { None }
    }
}
