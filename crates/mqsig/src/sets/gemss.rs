//! GeMSS and its variants.

use crate::{Design, ParameterSet, Set};

macro_rules! sets {
    ($($description:literal $options:tt { $($marker:ident $name:literal: $($number:literal),+;)+ })+) => {
        $($(crate::__hfev!(
            #[doc = concat!("The set `", $name, "` (", $description, "). **Broken**: see [`Set::attack`].")]
            pub $marker, $name, $description, sets!(@design Design::new($($number),+), $options)
        );)+)+

        pub(super) const SETS: &[&Set] = &[$($($marker::SET),+),+];
    };
    (@design $design:expr, [$($option:ident: $value:expr),*]) => {
        $design$(.$option($value))*
    };
}

// Level, degree D, n, Δ, v, iterations.
sets! {
    "round 2" [round2: true] {
        Gemss128 "gemss128": 128, 513, 174, 12, 12, 4;
        Gemss192 "gemss192": 192, 513, 265, 22, 20, 4;
        Gemss256 "gemss256": 256, 513, 354, 30, 33, 4;
        BlueGemss128 "bluegemss128": 128, 129, 175, 13, 14, 4;
        BlueGemss192 "bluegemss192": 192, 129, 265, 22, 23, 4;
        BlueGemss256 "bluegemss256": 256, 129, 358, 34, 32, 4;
        RedGemss128 "redgemss128": 128, 17, 177, 15, 15, 4;
        RedGemss192 "redgemss192": 192, 17, 266, 23, 25, 4;
        RedGemss256 "redgemss256": 256, 17, 358, 34, 35, 4;
    }
    "round 3, with three iterations" [] {
        WhiteGemss128 "whitegemss128": 128, 513, 175, 12, 12, 3;
        WhiteGemss192 "whitegemss192": 192, 513, 268, 21, 21, 3;
        WhiteGemss256 "whitegemss256": 256, 513, 364, 31, 29, 3;
        CyanGemss128 "cyangemss128": 128, 129, 177, 14, 13, 3;
        CyanGemss192 "cyangemss192": 192, 129, 270, 23, 22, 3;
        CyanGemss256 "cyangemss256": 256, 129, 364, 31, 32, 3;
        MagentaGemss128 "magentagemss128": 128, 17, 178, 15, 15, 3;
        MagentaGemss192 "magentagemss192": 192, 17, 271, 24, 24, 3;
        MagentaGemss256 "magentagemss256": 256, 17, 366, 33, 33, 3;
    }
    "one iteration" [] {
        Fgemss128 "fgemss128": 128, 129, 266, 10, 11, 1;
        Fgemss192 "fgemss192": 192, 640, 402, 18, 18, 1;
        Fgemss256 "fgemss256": 256, 1152, 537, 25, 26, 1;
    }
    "only the inner layer of DualModeMS" [] {
        DualModeMs128 "dualmodems128": 128, 129, 266, 10, 11, 1;
        DualModeMs192 "dualmodems192": 192, 129, 402, 18, 18, 1;
        DualModeMs256 "dualmodems256": 256, 129, 544, 32, 32, 1;
    }
    "three terms fewer" [sparse: 3, separated: true] {
        SparseGemss128 "sparsegemss128": 128, 513, 174, 12, 12, 4;
        SparseGemss192 "sparsegemss192": 192, 513, 265, 22, 20, 4;
        SparseGemss256 "sparsegemss256": 256, 513, 354, 30, 33, 4;
        SparseBlueGemss128 "sparsebluegemss128": 128, 129, 175, 13, 14, 4;
        SparseBlueGemss192 "sparsebluegemss192": 192, 129, 265, 22, 23, 4;
        SparseBlueGemss256 "sparsebluegemss256": 256, 129, 358, 34, 32, 4;
    }
    "two variables fewer" [projection: 2, separated: true] {
        ProjectedGemss128 "projectedgemss128": 128, 513, 174, 12, 12, 4;
    }
    "salted, with uniform preimages" [salted: true, separated: true] {
        SaltedFgemss128 "saltedfgemss128": 128, 129, 266, 10, 11, 1;
    }
    "DualModeMS: a short key and a long signature" [dual_mode: 2, separated: true] {
        DualModeFgemss128 "dualmodefgemss128": 128, 129, 266, 10, 11, 1;
    }
    "for rings" [separated: true] {
        RingGemss5 "ringgemss5": 128, 2049, 178, 12, 12, 4;
        RingGemss10 "ringgemss10": 128, 2049, 184, 12, 12, 4;
        RingGemss20 "ringgemss20": 128, 2049, 194, 11, 11, 4;
        RingGemss50 "ringgemss50": 128, 2049, 227, 11, 11, 4;
    }
    "for rings, with two variables fewer" [projection: 2, separated: true] {
        ProjectedRingGemss5 "projectedringgemss5": 128, 513, 178, 12, 12, 4;
        ProjectedRingGemss10 "projectedringgemss10": 128, 513, 184, 12, 12, 4;
        ProjectedRingGemss20 "projectedringgemss20": 128, 513, 194, 11, 11, 4;
        ProjectedRingGemss50 "projectedringgemss50": 128, 513, 227, 11, 11, 4;
    }
}
