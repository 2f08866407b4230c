//! Rainbow, TTS and HiMQ-3. A name gives the field's order q and the number n of variables.

use layered::{ParameterError, Parameters, Scheme};
use scheme::DefinitionError;

use super::{declare, named::named_sets};
use crate::set::{Family, Set};

named_sets! {
    Layered(trapdoor::small::Signatures<Parameters>), [Sha3];
    "**Not secure**" {
        Himq3 "himq3" = set(128, Scheme::Himq3, 256, 31, &[15, 15, 14], "GF(256), layers 31+15+15+14");
        Himq3f "himq3f" =
            set(128, Scheme::Himq3f, 256, 24, &[11, 17, 15], "GF(256), layers 24+11+17+15; also HiMQ-3P");
        RainbowQ16N64 "rainbowq16n64" = set(80, Scheme::Rainbow, 16, 24, &[20, 20], "GF(16), layers 24+20+20");
        RainbowQ31N56 "rainbowq31n56" = set(80, Scheme::Rainbow, 31, 16, &[16, 8, 16], "GF(31), layers 16+16+8+16");
        RainbowQ31N64 "rainbowq31n64" = set(80, Scheme::Rainbow, 31, 24, &[20, 20], "GF(31), layers 24+20+20");
        RainbowQ256N42 "rainbowq256n42" = set(80, Scheme::Rainbow, 256, 18, &[12, 12], "GF(256), layers 18+12+12");
        RainbowQ256N79 "rainbowq256n79" = set(128, Scheme::Rainbow, 256, 36, &[21, 22], "GF(256), layers 36+21+22");
        RingRainbow5 "ringrainbow5" =
            set(128, Scheme::Rainbow, 256, 36, &[23, 20], "GF(256), layers 36+23+20; for rings").for_ring_of(5);
        RingRainbow10 "ringrainbow10" =
            set(128, Scheme::Rainbow, 256, 34, &[26, 23], "GF(256), layers 34+26+23; for rings").for_ring_of(10);
        RingRainbow20 "ringrainbow20" =
            set(128, Scheme::Rainbow, 256, 32, &[33, 29], "GF(256), layers 32+33+29; for rings").for_ring_of(20);
        RingRainbow50 "ringrainbow50" =
            set(128, Scheme::Rainbow, 256, 30, &[64, 58], "GF(256), layers 30+64+58; for rings").for_ring_of(50);
        TtsQ16N64 "ttsq16n64" = set(80, Scheme::Tts, 16, 24, &[20, 20], "GF(16), layers 24+20+20");
        TtsQ31N56 "ttsq31n56" = set(80, Scheme::Tts, 31, 16, &[16, 8, 16], "GF(31), layers 16+16+8+16");
        TtsQ31N64 "ttsq31n64" = set(80, Scheme::Tts, 31, 24, &[20, 20], "GF(31), layers 24+20+20");
        TtsQ256N42 "ttsq256n42" = set(80, Scheme::Tts, 256, 18, &[12, 12], "GF(256), layers 18+12+12");
    }
}

/// HiMQ-3P is HiMQ-3F with a seed for its secret key, and here every secret key is a seed.
pub type Himq3p = Himq3f;

const fn set(
    level: usize,
    scheme: Scheme,
    order: usize,
    vinegar: usize,
    layers: &[usize],
    description: &'static str,
) -> Set {
    Set::described(description, family(Parameters::new(scheme, order, vinegar, layers)), level)
}

const fn family(parameters: Result<Parameters, ParameterError>) -> Family {
    match parameters {
        Ok(parameters) => Family::Layered(parameters.signatures()),
        Err(error) => panic!("{}", error.message()),
    }
}

#[doc(hidden)]
pub const fn __layered(
    name: &str,
    level: usize,
    numbers: Result<Parameters, ParameterError>,
) -> Set {
    declare::custom(name, family(numbers), level)
}

/// Declares a Rainbow, TTS or HiMQ-3 set as a type, with the same traits as a named set. **It is broken.**
///
/// ```
/// use mqsig::signature::{Keypair, Signer, Verifier};
/// use mqsig::{Generate, SigningKey};
///
/// mqsig::layered_set! {
///     pub Toy { name: "toy", level: 40, scheme: Rainbow, field: 31, vinegar: 6, layers: [3, 4, 5] }
/// }
///
/// let key = SigningKey::<Toy>::generate();
/// key.verifying_key().verify(b"message", &key.sign(b"message"))?;
/// # Ok::<(), mqsig::signature::Error>(())
/// ```
///
/// The field has 16, 31 or 256 elements, and HiMQ-3 needs 256. `layers` has the number of equations in each layer. A set
/// has at most 255 variables.
/// The scheme is a [`Scheme`]. The level is reported as the set's claim, and is not checked. Numbers
/// that make no sense do not compile, and the error says why.
#[macro_export]
macro_rules! layered_set {
    ($(#[$attribute:meta])* $visibility:vis $marker:ident {
        name: $name:expr, level: $level:expr, scheme: $scheme:ident, field: $order:expr,
        vinegar: $vinegar:expr, layers: $layers:expr $(,)?
    }) => {
        $crate::__set!($(#[$attribute])* $visibility $marker:
            Layered($crate::trapdoor::small::Signatures<$crate::layered::Parameters>), Sha3 = $crate::__layered(
            $name, $level, $crate::layered::Parameters::new($crate::layered::Scheme::$scheme, $order, $vinegar, &$layers)
        ));
    };
}

impl Set {
    /// Makes a custom Rainbow, TTS or HiMQ-3 set at run time. `claimed_level` is only reported, and not checked.
    pub fn custom_layered(
        name: &str,
        claimed_level: usize,
        parameters: Parameters,
    ) -> Result<Self, DefinitionError> {
        Self::of_family(name, Family::Layered(parameters.signatures()), claimed_level)
    }
}

impl Set {
    /// The numbers of its trapdoor, if that is Rainbow, TTS or HiMQ-3.
    pub const fn layered_parameters(&self) -> Option<&Parameters> {
        if let Family::Layered(scheme) = self.family() { Some(scheme.parameters()) } else { None }
    }
}
