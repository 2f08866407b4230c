//! GeMSS and its variants. **All are broken.**

use hfev::{Design, ParameterSet};

use super::{declare, named::named_sets};
use crate::set::{Family, Set};

named_sets! {
    Hfev(hfev::Scheme), [Sha3];
    "**Broken**" {
        Gemss128 "gemss128" = round_2::<hfev::Gemss128>([14_520, 417_408]);
        Gemss192 "gemss192" = round_2::<hfev::Gemss192>([40_280, 1_304_192]);
        Gemss256 "gemss256" = round_2::<hfev::Gemss256>([83_688, 3_046_848]);
        BlueGemss128 "bluegemss128" = round_2::<hfev::BlueGemss128>([14_664, 430_944]);
        BlueGemss192 "bluegemss192" = round_2::<hfev::BlueGemss192>([41_720, 1_331_744]);
        BlueGemss256 "bluegemss256" = round_2::<hfev::BlueGemss256>([78_096, 3_094_200]);
        RedGemss128 "redgemss128" = round_2::<hfev::RedGemss128>([13_824, 444_696]);
        RedGemss192 "redgemss192" = round_2::<hfev::RedGemss192>([40_760, 1_359_584]);
        RedGemss256 "redgemss256" = round_2::<hfev::RedGemss256>([78_408, 3_141_912]);
        WhiteGemss128 "whitegemss128" = round_3::<hfev::WhiteGemss128>();
        WhiteGemss192 "whitegemss192" = round_3::<hfev::WhiteGemss192>();
        WhiteGemss256 "whitegemss256" = round_3::<hfev::WhiteGemss256>();
        CyanGemss128 "cyangemss128" = round_3::<hfev::CyanGemss128>();
        CyanGemss192 "cyangemss192" = round_3::<hfev::CyanGemss192>();
        CyanGemss256 "cyangemss256" = round_3::<hfev::CyanGemss256>();
        MagentaGemss128 "magentagemss128" = round_3::<hfev::MagentaGemss128>();
        MagentaGemss192 "magentagemss192" = round_3::<hfev::MagentaGemss192>();
        MagentaGemss256 "magentagemss256" = round_3::<hfev::MagentaGemss256>();
        Fgemss128 "fgemss128" = fgemss::<hfev::Fgemss128>();
        Fgemss192 "fgemss192" = fgemss::<hfev::Fgemss192>();
        Fgemss256 "fgemss256" = fgemss::<hfev::Fgemss256>();
        DualModeMs128 "dualmodems128" = inner_layer::<hfev::DualModeMs128>();
        DualModeMs192 "dualmodems192" = inner_layer::<hfev::DualModeMs192>();
        DualModeMs256 "dualmodems256" = inner_layer::<hfev::DualModeMs256>();
        SparseGemss128 "sparsegemss128" = sparse::<hfev::Gemss128>();
        SparseGemss192 "sparsegemss192" = sparse::<hfev::Gemss192>();
        SparseGemss256 "sparsegemss256" = sparse::<hfev::Gemss256>();
        SparseBlueGemss128 "sparsebluegemss128" = sparse::<hfev::BlueGemss128>();
        SparseBlueGemss192 "sparsebluegemss192" = sparse::<hfev::BlueGemss192>();
        SparseBlueGemss256 "sparsebluegemss256" = sparse::<hfev::BlueGemss256>();
        ProjectedGemss128 "projectedgemss128" =
            set("two variables fewer", variant::<hfev::Gemss128>().projection(2));
        SaltedFgemss128 "saltedfgemss128" =
            set("salted, with uniform preimages", variant::<hfev::Fgemss128>().salted(true));
        DualModeFgemss128 "dualmodefgemss128" =
            set("DualModeMS: a short key and a long signature", variant::<hfev::Fgemss128>().dual_mode(2));
        RingGemss5 "ringgemss5" = ring(5, 178, 12);
        RingGemss10 "ringgemss10" = ring(10, 184, 12);
        RingGemss20 "ringgemss20" = ring(20, 194, 11);
        RingGemss50 "ringgemss50" = ring(50, 227, 11);
        ProjectedRingGemss5 "projectedringgemss5" = projected_ring(5, 178, 12);
        ProjectedRingGemss10 "projectedringgemss10" = projected_ring(10, 184, 12);
        ProjectedRingGemss20 "projectedringgemss20" = projected_ring(20, 194, 11);
        ProjectedRingGemss50 "projectedringgemss50" = projected_ring(50, 227, 11);
    }
}

/// `older_key_lens` are those of SUPERCOP's entries without `v2` in their names.
const fn round_2<P: ParameterSet>(older_key_lens: [usize; 2]) -> Set {
    let mut set = set("round 2", Design::of::<P>());
    set.older_key_lens = Some(older_key_lens);
    set
}

const fn round_3<P: ParameterSet>() -> Set {
    set("round 3, with three iterations", Design::of::<P>())
}

const fn fgemss<P: ParameterSet>() -> Set {
    set("one iteration", Design::of::<P>())
}

const fn inner_layer<P: ParameterSet>() -> Set {
    set("only the inner layer of DualModeMS", Design::of::<P>())
}

const fn sparse<P: ParameterSet>() -> Set {
    set("three terms fewer", variant::<P>().sparse(3))
}

const fn ring(members: usize, n: usize, modifiers: usize) -> Set {
    let design = Design::new(128, 2049, n, modifiers, modifiers, 4).separated(true);
    set("for rings", design).for_ring_of(members)
}

const fn projected_ring(members: usize, n: usize, modifiers: usize) -> Set {
    let design = Design::new(128, 513, n, modifiers, modifiers, 4).projection(2).separated(true);
    set("for rings, with two variables fewer", design).for_ring_of(members)
}

/// The start of a set that has no other implementation, and so need not give another's bytes.
const fn variant<P: ParameterSet>() -> Design {
    Design::of::<P>().round2(false).separated(true)
}

const fn set(description: &'static str, design: Design) -> Set {
    Set::described(description, family(design), design.level)
}

const fn family(design: Design) -> Family {
    match design.check() {
        Ok(scheme) => Family::Hfev(scheme),
        Err(error) => panic!("{}", error.message()),
    }
}

#[doc(hidden)]
pub const fn __hfev(name: &str, design: Design) -> Set {
    declare::custom(name, family(design), design.level)
}

/// Declares an HFEv- set as a type. **Every such set is broken.**
///
/// The type has the same traits and the same optimised code as a named set.
///
/// ```
/// use mqsig::signature::{Keypair, Signer, Verifier};
/// use mqsig::{Generate, SigningKey};
///
/// mqsig::hfev_set! {
///     /// Small enough to attack.
///     pub Toy { name: "toy", level: 128, degree: 17, n: 31, delta: 4, vinegar: 4, iterations: 2 }
/// }
/// mqsig::hfev_set! { Fgemss300 { name: "fgemss300", fgemss: 300, sparse: 3 } }
///
/// let key = SigningKey::<Toy>::generate();
/// key.verifying_key().verify(b"message", &key.sign(b"message"))?;
/// # Ok::<(), mqsig::signature::Error>(())
/// ```
///
/// | Field | Meaning | Range |
/// |---|---|---|
/// | `level` | Selects the hash functions and the length of the seed. It does not make the set that strong | 128, 192 or 256 |
/// | `degree` | The degree D of the secret polynomial | 2ⁱ or 2ⁱ + 2ʲ, from 3 to 8193, and below 2ⁿ |
/// | `n` | The secret polynomial is over GF(2ⁿ), the field with 2ⁿ elements | At most 576 |
/// | `delta` | The number Δ of dropped equations | n − Δ must be from 1 to twice the level |
/// | `vinegar` | The number v of vinegar variables | At most 64, and n + v must be at least 9 |
/// | `iterations` | How many times the signer inverts the public map | 1 to 16 |
///
/// These optional fields may follow. Without them, the numbers of a published set give the same keys as that set.
///
/// | Field | Meaning | Range |
/// |---|---|---|
/// | `modulus` | The polynomial that defines GF(2ⁿ) | `[k]` for tⁿ + tᵏ + 1, or `[c, b, a]` for three middle exponents in descending order |
/// | `sparse` | The number of terms to leave out of the secret polynomial | |
/// | `projection` | The number p of variables fixed at zero | At most 16, and at most Δ + v |
/// | `salted` | `true` for the salted mode | Needs one iteration |
/// | `dual_mode` | The number α of equations in a signature of the dual mode | 1 to 8. Needs level 128, one iteration and n − Δ = 256 |
/// | `separated` | `true` for keys that depend on the set's name | |
/// | `round2` | `true` to request random bytes by the rule of round 2, as PQClean does | |
///
/// By default, the modulus is that of a published set with the same n. If there is none, it is the least
/// irreducible polynomial with three terms, or failing that with five.
///
/// FGeMSS is a family from the GeMSS paper in which n alone fixes the other numbers. `fgemss`, with an n from 236 to 537,
/// takes the place of the six required numbers.
///
/// Numbers that make no sense do not compile, and the error says why. An example is `modulus: [2]`
/// with `n: 31`, because t^31 + t^2 + 1 is reducible.
#[macro_export]
macro_rules! hfev_set {
    ($(#[$attribute:meta])* $visibility:vis $marker:ident {
        name: $name:expr, level: $level:expr, degree: $degree:expr, n: $n:expr, delta: $delta:expr,
        vinegar: $vinegar:expr, iterations: $iterations:expr $(, $option:ident: $value:expr)* $(,)?
    }) => {
        $crate::__set!($(#[$attribute])* $visibility $marker: Hfev($crate::hfev::Scheme), Sha3 = $crate::__hfev(
            $name, $crate::Design::new($level, $degree, $n, $delta, $vinegar, $iterations)$(.$option($value))*
        ));
    };
    ($(#[$attribute:meta])* $visibility:vis $marker:ident {
        name: $name:expr, fgemss: $n:expr $(, $option:ident: $value:expr)* $(,)?
    }) => {
        $crate::__set!($(#[$attribute])* $visibility $marker: Hfev($crate::hfev::Scheme), Sha3 =
            $crate::__hfev($name, $crate::Design::fgemss($n)$(.$option($value))*));
    };
}

#[cfg(feature = "alloc")]
impl Set {
    /// Makes a custom HFEv- set from numbers that are known only at run time.
    ///
    /// There is no limit on the work that the numbers ask for. For numbers that you do not trust, use
    /// [`Self::define`].
    ///
    /// ```
    /// use mqsig::{Design, Set};
    ///
    /// let set = Set::custom("toy", Design::new(128, 17, 31, 4, 4, 2))?;
    /// assert_eq!(set.signature_len(), 6);
    /// assert!(Set::custom("toy", Design::new(128, 17, 31, 4, 4, 2).modulus([2])).is_err());
    /// # Ok::<(), mqsig::DefinitionError>(())
    /// ```
    pub fn custom(name: &str, design: Design) -> Result<Self, scheme::DefinitionError> {
        Self::of_family(name, Family::Hfev(design.check()?), design.level)
    }
}

impl Set {
    /// The numbers of its trapdoor, if that is HFEv-.
    pub const fn hfev_parameters(&self) -> Option<&hfev::Parameters> {
        if let Family::Hfev(scheme) = self.family() { Some(scheme.parameters()) } else { None }
    }
}
