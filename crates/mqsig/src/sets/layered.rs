//! Rainbow, TTS and HiMQ-3. A name gives the field's order q and the number n of variables.

use crate::Set;

macro_rules! sets {
    ($($marker:ident $name:literal: $level:literal, $scheme:ident, $order:literal, $vinegar:literal,
        [$($size:literal),+] $(, $remark:literal)?;)+) => {
        $(crate::__layered!(
            #[doc = concat!("The set `", $name, "`. **Not secure**: see [`Set::attack`].")]
            pub $marker, $name, concat!("GF(", $order, "), layers ", $vinegar, $("+", $size),+ $(, $remark)?),
            $level, $scheme, $order, $vinegar, [$($size),+]
        );)+

        super::list!($($marker),+);
    };
}

// Claimed level, scheme, q, vinegar, layers.
sets! {
    Himq3 "himq3": 128, Himq3, 256, 31, [15, 15, 14];
    Himq3f "himq3f": 128, Himq3f, 256, 24, [11, 17, 15], "; also HiMQ-3P";
    RainbowQ16N64 "rainbowq16n64": 80, Rainbow, 16, 24, [20, 20];
    RainbowQ31N56 "rainbowq31n56": 80, Rainbow, 31, 16, [16, 8, 16];
    RainbowQ31N64 "rainbowq31n64": 80, Rainbow, 31, 24, [20, 20];
    RainbowQ256N42 "rainbowq256n42": 80, Rainbow, 256, 18, [12, 12];
    RainbowQ256N79 "rainbowq256n79": 128, Rainbow, 256, 36, [21, 22];
    RingRainbow5 "ringrainbow5": 128, Rainbow, 256, 36, [23, 20], "; for rings";
    RingRainbow10 "ringrainbow10": 128, Rainbow, 256, 34, [26, 23], "; for rings";
    RingRainbow20 "ringrainbow20": 128, Rainbow, 256, 32, [33, 29], "; for rings";
    RingRainbow50 "ringrainbow50": 128, Rainbow, 256, 30, [64, 58], "; for rings";
    TtsQ16N64 "ttsq16n64": 80, Tts, 16, 24, [20, 20];
    TtsQ31N56 "ttsq31n56": 80, Tts, 31, 16, [16, 8, 16];
    TtsQ31N64 "ttsq31n64": 80, Tts, 31, 24, [20, 20];
    TtsQ256N42 "ttsq256n42": 80, Tts, 256, 18, [12, 12];
}

/// HiMQ-3P is HiMQ-3F with a seed for its secret key, and here every secret key is a seed.
pub type Himq3p = Himq3f;
