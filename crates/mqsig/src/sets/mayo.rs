//! MAYO. The sets of round 3 are candidates, and those of round 2, which end in `R2`, are attacked.

use mayo::ParameterSet as _;

use super::candidate;
use crate::{Set, Status, scheme::Mayo};

macro_rules! sets {
    ($($marker:ident $name:literal: $level:literal, $description:literal, $status:ident, $known:expr;)+) => {
        $(crate::__mayo!(
            #[doc = concat!("The set `", $name, "`. **", stringify!($status), "**: ", $known, ".")]
            pub $marker, $name, $description, $level,
            Mayo::new(*mayo::$marker::PARAMETERS).published(Status::$status, $known)
        );)+

        super::list!($($marker),+);
    };
}

// The manual's page on security gives the sources of these figures.
sets! {
    Mayo1 "mayo1": 128, "MAYO-1 of round 3", Candidate, candidate!(
        "one estimate puts it 17 bits above the 2^143 of category 1, and we know of no cheaper attack of 2026"
    );
    Mayo2 "mayo2": 128, "MAYO-2 of round 3", Candidate, candidate!(
        "its margin is thin or gone: forgery is reported at 2^140 to 2^146, and category 1 needs 2^143 \
         (ePrint 2026/2247, second-hand)"
    );
    Mayo3 "mayo3": 192, "MAYO-3 of round 3", Candidate, candidate!(
        "one estimate puts it 17 bits above the 2^207 of category 3, and we know of no cheaper attack of 2026"
    );
    Mayo5 "mayo5": 256, "MAYO-5 of round 3", Candidate, candidate!(
        "the attacks modelled here cost more than the 2^272 of category 5, and we know of no cheaper attack \
         of 2026"
    );
    Mayo1R2 "mayo1-r2": 128, "MAYO-1 of round 2", Attacked,
        "round 3 replaced it: forgery is reported at 2^145 (ePrint 2026/1054, second-hand), and so is a claw-finding \
         forgery whose cost we do not know";
    Mayo2R2 "mayo2-r2": 128, "MAYO-2 of round 2", Attacked,
        "round 3 replaced it: the wedge attack recovers a key in about 2^113 operations (ePrint 2025/1143, second-hand)";
    Mayo3R2 "mayo3-r2": 192, "MAYO-3 of round 2", Attacked,
        "round 3 replaced it, to block a claw-finding forgery whose cost we do not know";
    Mayo5R2 "mayo5-r2": 256, "MAYO-5 of round 2", Attacked,
        "round 3 replaced it, to block a claw-finding forgery whose cost we do not know";
}
