//! UOV. The sets of round 3 are candidates, and those of round 2, which end in `R2`, are attacked.
//!
//! A set with `Pkc` in its name has a compact public key. **A seed must serve one set only.**

use uov::ParameterSet as _;

use super::candidate;
use crate::{Set, Status, scheme::Uov};

macro_rules! sets {
    ($($full:ident $full_name:literal, $compact:ident $compact_name:literal:
        $level:literal, $description:literal, $status:ident, $known:expr;)+) => {
        $(
            sets!(@one $full $full_name, $level, $description, $status, $known);
            sets!(@one $compact $compact_name, $level, concat!($description, ", compact key"), $status, $known);
        )+

        super::list!($($full, $compact),+);
    };
    (@one $marker:ident $name:literal, $level:literal, $description:expr, $status:ident, $known:expr) => {
        crate::__uov!(
            #[doc = concat!("The set `", $name, "`. **", stringify!($status), "**: ", $known, ".")]
            pub $marker, $name, $description,
            Uov::new(*uov::$marker::PARAMETERS, $level).published(Status::$status, $known)
        );
    };
}

macro_rules! superseded {
    ($shortfall:literal) => {
        concat!(
            "round 3 replaced these numbers, because ",
            $shortfall,
            " (ePrint 2026/298, second-hand)"
        )
    };
}

// The manual's page on security gives the sources of these figures.
sets! {
    UovIs "uov-is", UovIsPkc "uov-is-pkc": 128, "UOV-Is, in both rounds", Candidate, candidate!(
        "its margin is thin: a collision search that needs much memory is estimated at 2^140.7 to 2^142.7, \
         and category 1 needs 2^143; key recovery is reported at 2^158.1 (ePrint 2026/2181, second-hand)"
    );
    UovIp "uov-ip", UovIpPkc "uov-ip-pkc": 128, "UOV-Ip of round 3", Candidate, candidate!(
        "its margin is thin: a direct forgery is estimated at 2^138.4 to 2^144.3, and category 1 needs \
         2^143; key recovery is reported at 2^143.9 (ePrint 2026/2181, second-hand)"
    );
    UovIii "uov-iii", UovIiiPkc "uov-iii-pkc": 192, "UOV-III of round 3", Candidate, candidate!(
        "key recovery is reported at 2^213.1 (ePrint 2026/298, second-hand), or at 2^209.3 by a review's \
         unproved variant, and category 3 needs 2^207"
    );
    UovV "uov-v", UovVPkc "uov-v-pkc": 256, "UOV-V of round 3", Candidate, candidate!(
        "its margin is thin or gone: key recovery is reported at 2^272.1 (ePrint 2026/298, second-hand), or \
         at 2^267.6 by a review's unproved variant, and category 5 needs 2^272"
    );
    UovIpR2 "uov-ip-r2", UovIpPkcR2 "uov-ip-pkc-r2": 128, "UOV-Ip of round 2", Attacked,
        superseded!("key recovery is reported at 2^128, and category 1 needs 2^143");
    UovIiiR2 "uov-iii-r2", UovIiiPkcR2 "uov-iii-pkc-r2": 192, "UOV-III of round 2", Attacked,
        superseded!("key recovery is reported at 2^182, and category 3 needs 2^207");
    UovVR2 "uov-v-r2", UovVPkcR2 "uov-v-pkc-r2": 256, "UOV-V of round 2", Attacked,
        superseded!("key recovery is reported at 2^223, and category 5 needs 2^272");
}
