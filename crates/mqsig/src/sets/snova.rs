//! SNOVA's recommended sets of round 3, in their form with SHAKE. They are the least settled of the candidates.

use scheme::Status::Candidate;
use snova::{ParameterSet, Parameters};

use super::{
    declare,
    named::{candidate, named_sets},
};
use crate::set::{Family, Set};

named_sets! {
    Snova(Parameters), [Shake];
    "**A candidate**, and not a standard" {
        SnovaIK "snova-i-k" = set::<snova::SnovaIK>(128, "SNOVA-I of round 3, with a short key");
        SnovaIB "snova-i-b" = set::<snova::SnovaIB>(128, "SNOVA-I of round 3, with balanced sizes");
        SnovaIS "snova-i-s" = set::<snova::SnovaIS>(128, "SNOVA-I of round 3, with a short signature");
        SnovaIiiK "snova-iii-k" = set::<snova::SnovaIiiK>(192, "SNOVA-III of round 3, with a short key");
        SnovaIiiB "snova-iii-b" = set::<snova::SnovaIiiB>(192, "SNOVA-III of round 3, with balanced sizes");
        SnovaIiiS "snova-iii-s" = set::<snova::SnovaIiiS>(192, "SNOVA-III of round 3, with a short signature");
        SnovaVK "snova-v-k" = set::<snova::SnovaVK>(256, "SNOVA-V of round 3, with a short key");
        SnovaVB "snova-v-b" = set::<snova::SnovaVB>(256, "SNOVA-V of round 3, with balanced sizes");
        SnovaVS "snova-v-s" = set::<snova::SnovaVS>(256, "SNOVA-V of round 3, with a short signature");
    }
}

const fn set<P: ParameterSet>(level: usize, description: &'static str) -> Set {
    Set::described(description, Family::Snova(*P::PARAMETERS), level).standing(
        Candidate,
        candidate!(
            "it is the least settled candidate: we know of no attack on this set, but SNOVA's sets changed four \
             times in a year, and we have not read its specification"
        ),
    )
}

#[doc(hidden)]
pub const fn __snova<P: ParameterSet>(name: &str, level: usize) -> Set {
    declare::custom(name, Family::Snova(*P::PARAMETERS), level)
}

/// Declares a SNOVA set. **Nobody has studied its numbers**, so its status is `Unassessed`.
///
/// ```
/// use mqsig::signature::{Keypair, Signer, Verifier};
/// use mqsig::{Generate, SigningKey};
///
/// mqsig::snova_set! { pub Toy { name: "toy", level: 16, n: 8, m: 3, o: 2, l: 2, r: 3 } }
///
/// let key = SigningKey::<Toy>::generate();
/// key.verifying_key().verify(b"message", &key.sign(b"message"))?;
/// # Ok::<(), mqsig::signature::Error>(())
/// ```
///
/// There are m matrices of n × n blocks, and o of the n block rows are oil. A block has l rows, and a signature has r
/// vectors. The level is reported as the set's claim, and is not checked. Numbers that make no sense do not compile, and
/// the error says why.
///
/// l is from 2 to 5, r from l to 8, m at most 8, and o at most half of n. Also n·l is at most 256, (n − o)·l at least 8,
/// and o·l·r at most 192. If l is odd, then m, n − o and o·r must be even. Unless the numbers are those of a published set,
/// they are hashed into the secret, so the authors' code makes other keys from the same seed.
#[macro_export]
macro_rules! snova_set {
    ($(#[$attribute:meta])* $visibility:vis $marker:ident {
        name: $name:expr, level: $level:expr, n: $n:expr, m: $m:expr, o: $o:expr, l: $l:expr, r: $r:expr $(,)?
    }) => {
        $crate::__set!($(#[$attribute])* $visibility $marker: Snova($crate::snova::Parameters), Shake =
            $crate::__snova::<$crate::snova::Snova<{ $n }, { $m }, { $o }, { $l }, { $r }>>($name, $level));
    };
}
