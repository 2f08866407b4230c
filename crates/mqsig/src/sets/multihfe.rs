//! HMFEv and 3IC-p. An HMFEv name gives the field's order q and the number n of variables.

use multihfe::{ParameterError, Parameters, kem::Kem};
use scheme::DefinitionError;

use super::{declare, named::named_sets};
use crate::set::{Family, Set};

named_sets! {
    Multihfe(trapdoor::small::Signatures<Parameters>), [Sha3];
    "**Not secure**" {
        HmfevQ31N44 "hmfevq31n44" = set(80, Parameters::hmfev(31, 2, 18, 8), "2 unknowns in GF(31^18), 8 vinegar");
        HmfevQ31N68 "hmfevq31n68" = set(128, Parameters::hmfev(31, 2, 28, 12), "2 unknowns in GF(31^28), 12 vinegar");
        HmfevQ31N97 "hmfevq31n97" = set(192, Parameters::hmfev(31, 2, 40, 17), "2 unknowns in GF(31^40), 17 vinegar");
        HmfevQ31N131 "hmfevq31n131" = set(256, Parameters::hmfev(31, 2, 55, 21), "2 unknowns in GF(31^55), 21 vinegar");
        HmfevQ256N39 "hmfevq256n39" = set(80, Parameters::hmfev(256, 3, 9, 12), "3 unknowns in GF(256^9), 12 vinegar");
        HmfevQ256N61 "hmfevq256n61" = set(128, Parameters::hmfev(256, 3, 15, 16), "3 unknowns in GF(256^15), 16 vinegar");
        HmfevQ256N90 "hmfevq256n90" = set(192, Parameters::hmfev(256, 3, 23, 21), "3 unknowns in GF(256^23), 21 vinegar");
        HmfevQ256N119 "hmfevq256n119" = set(256, Parameters::hmfev(256, 3, 31, 26), "3 unknowns in GF(256^31), 26 vinegar");
        ThreeIcP "3icp" = set(80, Parameters::three_ic_p(18), "3 unknowns in GF(31^18)");
    }
}

// The sets for key encapsulation, whose types are in `kem`.
pub(crate) static MULTIHFE_3: Set =
    set(80, Parameters::multi_hfe(3, 9), "3 unknowns in GF(31^9)").called("multihfe3");
pub(crate) static MULTIHFE_4: Set =
    set(80, Parameters::multi_hfe(4, 10), "4 unknowns in GF(31^10)").called("multihfe4");
pub(crate) const KEM_SETS: &[&Set] = &[&MULTIHFE_3, &MULTIHFE_4];

type Checked = Result<Parameters, ParameterError>;

const fn set(level: usize, parameters: Checked, description: &'static str) -> Set {
    Set::described(description, family(parameters), level)
}

const fn family(parameters: Checked) -> Family {
    match parameters {
        Ok(parameters) => match parameters.signatures() {
            Some(scheme) => Family::Multihfe(scheme),
            None => Family::Kem(Kem::new(parameters).expect("what does not sign encrypts")),
        },
        Err(error) => panic!("{}", error.message()),
    }
}

#[doc(hidden)]
pub const fn __multihfe(name: &str, level: usize, parameters: Checked) -> Set {
    declare::custom(name, family(parameters), level)
}

/// Declares an HMFEv or 3IC-p set as a type, with the same traits as a named set. **It is attacked or broken.**
///
/// ```
/// use mqsig::signature::{Keypair, Signer, Verifier};
/// use mqsig::{Generate, SigningKey};
///
/// mqsig::multihfe_set! {
///     pub Toy { name: "toy", level: 40, scheme: Hmfev, field: 31, unknowns: 2, degree: 5, vinegar: 4 }
/// }
/// mqsig::multihfe_set! { Cycle { name: "cycle", level: 40, scheme: ThreeIcP, degree: 7 } }
///
/// let key = SigningKey::<Toy>::generate();
/// key.verifying_key().verify(b"message", &key.sign(b"message"))?;
/// # Ok::<(), mqsig::signature::Error>(())
/// ```
///
/// The field has 31 or 256 elements. The unknowns are in its extension of this degree. A set has at most 255 variables.
/// The level is reported as the set's claim, and is not checked. Numbers that make no sense do not compile,
/// and the error says why.
#[macro_export]
macro_rules! multihfe_set {
    ($(#[$attribute:meta])* $visibility:vis $marker:ident {
        name: $name:expr, level: $level:expr, scheme: Hmfev, field: $order:expr,
        unknowns: $unknowns:expr, degree: $degree:expr, vinegar: $vinegar:expr $(,)?
    }) => {
        $crate::__set!($(#[$attribute])* $visibility $marker:
            Multihfe($crate::trapdoor::small::Signatures<$crate::multihfe::Parameters>), Sha3 =
            $crate::__multihfe($name, $level, $crate::multihfe::Parameters::hmfev($order, $unknowns, $degree, $vinegar)));
    };
    ($(#[$attribute:meta])* $visibility:vis $marker:ident {
        name: $name:expr, level: $level:expr, scheme: ThreeIcP, degree: $degree:expr $(,)?
    }) => {
        $crate::__set!($(#[$attribute])* $visibility $marker:
            Multihfe($crate::trapdoor::small::Signatures<$crate::multihfe::Parameters>), Sha3 =
            $crate::__multihfe($name, $level, $crate::multihfe::Parameters::three_ic_p($degree)));
    };
}

impl Set {
    /// Makes a custom set of HMFEv, 3IC-p or multivariate HFE at run time. `claimed_level` is only reported, and
    /// not checked.
    pub fn custom_multihfe(
        name: &str,
        claimed_level: usize,
        parameters: Parameters,
    ) -> Result<Self, DefinitionError> {
        Self::of_family(name, family(Ok(parameters)), claimed_level)
    }
}

impl Set {
    /// The numbers of its trapdoor, if that is HMFEv, 3IC-p or multivariate HFE.
    pub const fn multihfe_parameters(&self) -> Option<&Parameters> {
        match self.family() {
            Family::Multihfe(scheme) => Some(scheme.parameters()),
            Family::Kem(scheme) => Some(scheme.parameters()),
            _ => None,
        }
    }
}
