//! GeMSS and its variants. **All are broken.**

use crate::{Design, Set};

macro_rules! sets {
    ($($description:literal $options:tt { $($marker:ident $name:literal: $numbers:tt;)+ })+) => {
        $($(crate::__hfev!(
            #[doc = concat!("The set `", $name, "` (", $description, "). **Broken**: see [`Set::attack`].")]
            pub $marker, $name, $description, sets!(@options sets!(@numbers $numbers), $options)
        );)+)+

        super::list!($($($marker),+),+);
    };
    (@numbers ($published:ident)) => { Design::published::<hfev::$published>() };
    (@numbers ($($number:literal),+)) => { Design::new($($number),+) };
    (@options $design:expr, [$($option:ident: $value:expr),*]) => {
        $design$(.$option($value))*
    };
}

// Each has the numbers of one of `hfev`'s sets, or its own: level, degree D, n, Δ, v, iterations.
sets! {
    "round 2" [] {
        Gemss128 "gemss128": (Gemss128);
        Gemss192 "gemss192": (Gemss192);
        Gemss256 "gemss256": (Gemss256);
        BlueGemss128 "bluegemss128": (BlueGemss128);
        BlueGemss192 "bluegemss192": (BlueGemss192);
        BlueGemss256 "bluegemss256": (BlueGemss256);
        RedGemss128 "redgemss128": (RedGemss128);
        RedGemss192 "redgemss192": (RedGemss192);
        RedGemss256 "redgemss256": (RedGemss256);
    }
    "round 3, with three iterations" [] {
        WhiteGemss128 "whitegemss128": (WhiteGemss128);
        WhiteGemss192 "whitegemss192": (WhiteGemss192);
        WhiteGemss256 "whitegemss256": (WhiteGemss256);
        CyanGemss128 "cyangemss128": (CyanGemss128);
        CyanGemss192 "cyangemss192": (CyanGemss192);
        CyanGemss256 "cyangemss256": (CyanGemss256);
        MagentaGemss128 "magentagemss128": (MagentaGemss128);
        MagentaGemss192 "magentagemss192": (MagentaGemss192);
        MagentaGemss256 "magentagemss256": (MagentaGemss256);
    }
    "one iteration" [] {
        Fgemss128 "fgemss128": (Fgemss128);
        Fgemss192 "fgemss192": (Fgemss192);
        Fgemss256 "fgemss256": (Fgemss256);
    }
    "only the inner layer of DualModeMS" [] {
        DualModeMs128 "dualmodems128": (DualModeMs128);
        DualModeMs192 "dualmodems192": (DualModeMs192);
        DualModeMs256 "dualmodems256": (DualModeMs256);
    }
    "three terms fewer" [sparse: 3, round2: false, separated: true] {
        SparseGemss128 "sparsegemss128": (Gemss128);
        SparseGemss192 "sparsegemss192": (Gemss192);
        SparseGemss256 "sparsegemss256": (Gemss256);
        SparseBlueGemss128 "sparsebluegemss128": (BlueGemss128);
        SparseBlueGemss192 "sparsebluegemss192": (BlueGemss192);
        SparseBlueGemss256 "sparsebluegemss256": (BlueGemss256);
    }
    "two variables fewer" [projection: 2, round2: false, separated: true] {
        ProjectedGemss128 "projectedgemss128": (Gemss128);
    }
    "salted, with uniform preimages" [salted: true, separated: true] {
        SaltedFgemss128 "saltedfgemss128": (Fgemss128);
    }
    "DualModeMS: a short key and a long signature" [dual_mode: 2, separated: true] {
        DualModeFgemss128 "dualmodefgemss128": (Fgemss128);
    }
    "for rings" [separated: true] {
        RingGemss5 "ringgemss5": (128, 2049, 178, 12, 12, 4);
        RingGemss10 "ringgemss10": (128, 2049, 184, 12, 12, 4);
        RingGemss20 "ringgemss20": (128, 2049, 194, 11, 11, 4);
        RingGemss50 "ringgemss50": (128, 2049, 227, 11, 11, 4);
    }
    "for rings, with two variables fewer" [projection: 2, separated: true] {
        ProjectedRingGemss5 "projectedringgemss5": (128, 513, 178, 12, 12, 4);
        ProjectedRingGemss10 "projectedringgemss10": (128, 513, 184, 12, 12, 4);
        ProjectedRingGemss20 "projectedringgemss20": (128, 513, 194, 11, 11, 4);
        ProjectedRingGemss50 "projectedringgemss50": (128, 513, 227, 11, 11, 4);
    }
}
