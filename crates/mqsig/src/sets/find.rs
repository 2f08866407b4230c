//! Finding a named set, by any of the ways to spell its name.

use alloc::{format, string::String};
use core::str::FromStr;

use crate::{error::Error, set::Set};

impl Set {
    /// The named set. Letter case, `-` and `_` do not matter. The names that PQClean, SUPERCOP and BouncyCastle
    /// use work too, and `himq3p` finds `himq3f`.
    ///
    /// A set of a family whose Cargo feature is off is unknown. `str::parse` does the same.
    pub fn find(name: &str) -> Result<&'static Self, Error> {
        Self::spelled(&translated(name)).ok_or_else(|| Error::UnknownSet(name.into()))
    }

    /// The named set that a stored value names. Other implementations' names are not translated here, because
    /// we store a named set under our own.
    #[cfg(any(feature = "pem", feature = "serde"))]
    pub(crate) fn find_stored(name: &str) -> Result<&'static Self, Error> {
        Self::spelled(&plain(name)).ok_or_else(|| Error::UnknownSet(name.into()))
    }

    /// Whether it has this name, in any letter case and with any `-` and `_`.
    #[cfg(feature = "pem")]
    pub(crate) fn is_spelled(&self, name: &str) -> bool {
        self.has_plain_name(&plain(name))
    }

    fn spelled(plain: &str) -> Option<&'static Self> {
        Self::all_with_kem().iter().copied().find(|set| set.has_plain_name(plain))
    }

    fn has_plain_name(&self, plain: &str) -> bool {
        self.name.stored().bytes().filter(|&byte| byte != b'-').eq(plain.bytes())
    }
}

impl FromStr for &'static Set {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        Set::find(name)
    }
}

/// SUPERCOP's names for sets whose numbers we share, though not their encodings.
const SAME_NUMBERS: [(&str, &str); 5] = [
    ("rainbow5640", "rainbowq31n56"),
    ("rainbow6440", "rainbowq31n64"),
    ("tts6440", "ttsq31n64"),
    ("3hfe", "multihfe3"),
    ("4hfe", "multihfe4"),
];

/// A name in the form that is compared: in lower case, and without `-` and `_`. The alias `himq3p` becomes
/// `himq3f`.
fn plain(name: &str) -> String {
    let plain = name.to_ascii_lowercase().replace(['-', '_'], "");
    if plain == "himq3p" { "himq3f".into() } else { plain }
}

/// Like [`plain`], but also turns PQClean's and SUPERCOP's names into ours. BouncyCastle's names for GeMSS
/// are already the same as ours.
fn translated(name: &str) -> String {
    let name = plain(name);
    if name.starts_with("uov") {
        // "skc" means a seed as the secret key, which every set has here. UOV-Is is the same in both rounds.
        let name = name.replacen("pkcskc", "pkc", 1);
        return name
            .strip_suffix("r2")
            .filter(|_| name.starts_with("uovis"))
            .unwrap_or(&name)
            .into();
    }
    for level in ["128", "192", "256"] {
        for colour in ["", "blue", "red"] {
            let ours = format!("{colour}gemss{level}");
            if name == format!("gemss{colour}{level}") || name == format!("{ours}v2") {
                return ours;
            }
        }
    }
    SAME_NUMBERS.iter().find(|known| known.0 == name).map_or(name, |known| known.1.into())
}
