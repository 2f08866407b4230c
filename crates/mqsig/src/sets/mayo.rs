//! MAYO. The sets of round 3 are candidates, and those of round 2, which end in `R2`, are attacked.

use mayo::{ParameterSet, Parameters};
use scheme::Status::{Attacked, Candidate};

use super::{
    declare,
    named::{candidate, named_sets},
};
use crate::set::{Family, Set};

// `docs/references.md` gives the sources of these figures.
named_sets! {
    Mayo(Parameters), [Shake];
    "**A candidate**, and not a standard" {
        Mayo1 "mayo1" = set::<mayo::Mayo1>("MAYO-1 of round 3").standing(Candidate, candidate!(
            "one estimate puts it 17 bits above the 2^143 of category 1, and we know of no cheaper attack of 2026"
        ));
        Mayo2 "mayo2" = set::<mayo::Mayo2>("MAYO-2 of round 3").standing(Candidate, candidate!(
            "its margin is thin or gone: forgery is reported at 2^140 to 2^146, and category 1 needs 2^143 \
             (ePrint 2026/2247, second-hand)"
        ));
        Mayo3 "mayo3" = set::<mayo::Mayo3>("MAYO-3 of round 3").standing(Candidate, candidate!(
            "one estimate puts it 17 bits above the 2^207 of category 3, and we know of no cheaper attack of 2026"
        ));
        Mayo5 "mayo5" = set::<mayo::Mayo5>("MAYO-5 of round 3").standing(Candidate, candidate!(
            "the attacks modelled here cost more than the 2^272 of category 5, and we know of no cheaper attack \
             of 2026"
        ));
    }
    "**Attacked**" {
        Mayo1R2 "mayo1-r2" = set::<mayo::Mayo1R2>("MAYO-1 of round 2").standing(Attacked,
            "round 3 replaced it: forgery is reported at 2^145 (ePrint 2026/1054, second-hand), and so is a \
             claw-finding forgery whose cost we do not know");
        Mayo2R2 "mayo2-r2" = set::<mayo::Mayo2R2>("MAYO-2 of round 2").standing(Attacked,
            "round 3 replaced it: the wedge attack recovers a key in about 2^113 operations (ePrint 2025/1143, \
             second-hand)");
        Mayo3R2 "mayo3-r2" = set::<mayo::Mayo3R2>("MAYO-3 of round 2").standing(Attacked, CLAW);
        Mayo5R2 "mayo5-r2" = set::<mayo::Mayo5R2>("MAYO-5 of round 2").standing(Attacked, CLAW);
    }
}

const CLAW: &str = "round 3 replaced it, to block a claw-finding forgery whose cost we do not know";

const fn set<P: ParameterSet>(description: &'static str) -> Set {
    Set::described(description, Family::Mayo(*P::PARAMETERS), P::PARAMETERS.level().bits())
}

#[doc(hidden)]
pub const fn __mayo<P: ParameterSet>(name: &str) -> Set {
    declare::custom(name, Family::Mayo(*P::PARAMETERS), P::PARAMETERS.level().bits())
}

/// Declares a MAYO set. **Nobody has studied its numbers**, so its status is `Unassessed`.
///
/// ```
/// use mqsig::signature::{Keypair, Signer, Verifier};
/// use mqsig::{Generate, SigningKey};
///
/// mqsig::mayo_set! { pub Toy { name: "toy", level: 128, n: 20, m: 16, o: 4, k: 4 } }
///
/// let key = SigningKey::<Toy>::generate();
/// key.verifying_key().verify(b"message", &key.sign(b"message"))?;
/// # Ok::<(), mqsig::signature::Error>(())
/// ```
///
/// The level is 128, 192 or 256, and selects the lengths of the seed and the digest.
/// There are m equations in n variables, of which o are oil variables. A signature has k vectors. End the
/// list with `round: 2` for the rules of round 2. Numbers that make no sense do not compile, and the error
/// says why.
#[macro_export]
macro_rules! mayo_set {
    ($(#[$attribute:meta])* $visibility:vis $marker:ident {
        name: $name:expr, level: $level:expr, n: $n:expr, m: $m:expr, o: $o:expr, k: $k:expr
        $(, round: $round:expr)? $(,)?
    }) => {
        $crate::__set!($(#[$attribute])* $visibility $marker: Mayo($crate::mayo::Parameters), Shake =
            $crate::__mayo::<$crate::mayo::Mayo<{ $level }, { $n }, { $m }, { $o }, { $k } $(, { $round })?>>($name));
    };
}

#[cfg(feature = "alloc")]
impl Set {
    /// Makes a custom MAYO set at run time.
    pub fn custom_mayo(
        name: &str,
        parameters: Parameters,
    ) -> Result<Self, scheme::DefinitionError> {
        Self::of_family(name, Family::Mayo(parameters), parameters.level().bits())
    }
}

impl Set {
    /// Its numbers, if it is MAYO.
    pub const fn mayo_parameters(&self) -> Option<&Parameters> {
        if let Family::Mayo(parameters) = self.family() { Some(parameters) } else { None }
    }
}
