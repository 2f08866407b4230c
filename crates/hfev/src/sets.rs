//! The 24 published sets. **All are broken.** `mqsig` takes their numbers from here.
//!
//! The first nine are in section 3 of the paper, and FGeMSS is in its section 9.4. A *round* is one of
//! NIST's selection of post-quantum schemes.

use crate::{Hfev, ROUND_2};

macro_rules! sets {
    ($($description:literal { $($name:ident = $type:ty;)+ })+) => {
        $($(
            #[doc = concat!($description, " **Broken.**")]
            pub type $name = $type;
        )+)+
    };
}

// Level, degree D, n, Δ, v, iterations.
sets! {
    "A set of GeMSS's second round." {
        Gemss128 = Hfev<128, 513, 174, 12, 12, 4, 0, 0, 0, ROUND_2>;
        Gemss192 = Hfev<192, 513, 265, 22, 20, 4, 0, 0, 0, ROUND_2>;
        Gemss256 = Hfev<256, 513, 354, 30, 33, 4, 0, 0, 0, ROUND_2>;
        BlueGemss128 = Hfev<128, 129, 175, 13, 14, 4, 0, 0, 0, ROUND_2>;
        BlueGemss192 = Hfev<192, 129, 265, 22, 23, 4, 0, 0, 0, ROUND_2>;
        BlueGemss256 = Hfev<256, 129, 358, 34, 32, 4, 0, 0, 0, ROUND_2>;
        RedGemss128 = Hfev<128, 17, 177, 15, 15, 4, 0, 0, 0, ROUND_2>;
        RedGemss192 = Hfev<192, 17, 266, 23, 25, 4, 0, 0, 0, ROUND_2>;
        RedGemss256 = Hfev<256, 17, 358, 34, 35, 4, 0, 0, 0, ROUND_2>;
    }
    "A set of GeMSS's third round, with three iterations." {
        WhiteGemss128 = Hfev<128, 513, 175, 12, 12, 3>;
        WhiteGemss192 = Hfev<192, 513, 268, 21, 21, 3>;
        WhiteGemss256 = Hfev<256, 513, 364, 31, 29, 3>;
        CyanGemss128 = Hfev<128, 129, 177, 14, 13, 3>;
        CyanGemss192 = Hfev<192, 129, 270, 23, 22, 3>;
        CyanGemss256 = Hfev<256, 129, 364, 31, 32, 3>;
        MagentaGemss128 = Hfev<128, 17, 178, 15, 15, 3>;
        MagentaGemss192 = Hfev<192, 17, 271, 24, 24, 3>;
        MagentaGemss256 = Hfev<256, 17, 366, 33, 33, 3>;
    }
    "A set of FGeMSS, with one iteration." {
        Fgemss128 = Hfev<128, 129, 266, 10, 11, 1>;
        Fgemss192 = Hfev<192, 640, 402, 18, 18, 1>;
        Fgemss256 = Hfev<256, 1152, 537, 25, 26, 1>;
    }
    "The inner layer of a set of DualModeMS." {
        DualModeMs128 = Hfev<128, 129, 266, 10, 11, 1>;
        DualModeMs192 = Hfev<192, 129, 402, 18, 18, 1>;
        DualModeMs256 = Hfev<256, 129, 544, 32, 32, 1>;
    }
}
