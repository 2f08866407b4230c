//! HMFEv and 3IC-p. An HMFEv name gives the field's order q and the number n of variables.

use multihfe::Parameters;

use crate::Set;

macro_rules! sets {
    ($($marker:ident $name:literal: $level:literal, $order:literal, $unknowns:literal,
        $degree:literal, $vinegar:literal;)+) => {
        $(crate::__small!(
            #[doc = concat!("The set `", $name, "`. **Not secure**: see [`Set::attack`].")]
            pub $marker, $name,
            concat!($unknowns, " unknowns in GF(", $order, "^", $degree, "), ", $vinegar, " vinegar"),
            $level, Parameters, Parameters::hmfev($order, $unknowns, $degree, $vinegar)
        );)+

        super::list!($($marker,)+ ThreeIcP);
    };
}

// Claimed level, q, k, ℓ, v.
sets! {
    HmfevQ31N44 "hmfevq31n44": 80, 31, 2, 18, 8;
    HmfevQ31N68 "hmfevq31n68": 128, 31, 2, 28, 12;
    HmfevQ31N97 "hmfevq31n97": 192, 31, 2, 40, 17;
    HmfevQ31N131 "hmfevq31n131": 256, 31, 2, 55, 21;
    HmfevQ256N39 "hmfevq256n39": 80, 256, 3, 9, 12;
    HmfevQ256N61 "hmfevq256n61": 128, 256, 3, 15, 16;
    HmfevQ256N90 "hmfevq256n90": 192, 256, 3, 23, 21;
    HmfevQ256N119 "hmfevq256n119": 256, 256, 3, 31, 26;
}

crate::__small!(
    /// The set `3icp`. **Not secure**: see [`Set::attack`].
    pub ThreeIcP, "3icp", "3 unknowns in GF(31^18)", 80, Parameters, Parameters::three_ic_p(18)
);
