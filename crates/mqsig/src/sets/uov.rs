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
        concat!("round 3 replaced these numbers, because ", $shortfall, " (ePrint 2026/298)")
    };
}

// The figures for key recovery are second-hand: `mqsig estimate` gives their source.
sets! {
    UovIs "uov-is", UovIsPkc "uov-is-pkc": 128, "UOV-Is, in both rounds", Candidate, candidate!(
        "key recovery is reported at 15.5 bits above the 2^143 of category 1, and one estimate puts \
         a collision search 2 bits below it"
    );
    UovIp "uov-ip", UovIpPkc "uov-ip-pkc": 128, "UOV-Ip of round 3", Candidate, candidate!(
        "its margin is thin: key recovery is reported at 1.7 bits above the 2^143 of category 1, and \
         one estimate puts a direct forgery 4.5 bits below it"
    );
    UovIii "uov-iii", UovIiiPkc "uov-iii-pkc": 192, "UOV-III of round 3", Candidate, candidate!(
        "key recovery is reported at 6.1 bits above the 2^207 of category 3"
    );
    UovV "uov-v", UovVPkc "uov-v-pkc": 256, "UOV-V of round 3", Candidate, candidate!(
        "its margin is thin: key recovery is reported at 0.1 bits above the 2^272 of category 5"
    );
    UovIpR2 "uov-ip-r2", UovIpPkcR2 "uov-ip-pkc-r2": 128, "UOV-Ip of round 2", Attacked,
        superseded!("key recovery is reported at 2^128, and category 1 needs 2^143");
    UovIiiR2 "uov-iii-r2", UovIiiPkcR2 "uov-iii-pkc-r2": 192, "UOV-III of round 2", Attacked,
        superseded!("key recovery is reported at 2^182, and category 3 needs 2^207");
    UovVR2 "uov-v-r2", UovVPkcR2 "uov-v-pkc-r2": 256, "UOV-V of round 2", Attacked,
        superseded!("key recovery is reported at 2^223, and category 5 needs 2^272");
}
